suppressMessages(library(glmnet))
args <- commandArgs(trailingOnly = TRUE)
rows <- as.integer(args[3])
columns <- as.integer(args[4])
x <- matrix(readBin(args[1], "double", 2 * rows * columns), 2 * rows)
y <- readBin(args[2], "double", 2 * rows)
train <- x[1:rows, ]
best <- c(Inf, Inf)
for (run in 1:3) {
  set.seed(1)
  time <- system.time(model <- cv.glmnet(train, y[1:rows], family = "binomial", nfolds = 5))
  best <- pmin(best, c(time[["elapsed"]], time[["user.self"]] + time[["sys.self"]]))
}
risk <- predict(model, x[-(1:rows), ], s = "lambda.min", type = "response")[, 1]
cat(sprintf('{"seconds": %f, "cpu": %f, "lasso": %f, "risk": [%s]}\n', best[1], best[2], rows * model$lambda.min, toString(risk)))
