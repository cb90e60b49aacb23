# Arguments: the training and test files (rows of doubles: y, then the inputs), and the count of inputs.
library(ranger)
args <- commandArgs(trailingOnly = TRUE)
read_rows <- function(path) {
  rows <- matrix(readBin(path, "double", file.size(path) / 8), ncol = as.integer(args[3]) + 1, byrow = TRUE)
  colnames(rows) <- paste0("x", seq_len(ncol(rows)))
  list(y = rows[, 1], x = rows[, -1])
}
best_time <- function(work, runs) {
  seconds <- Inf
  for (run in seq_len(runs)) seconds <- min(seconds, system.time(result <- work())[["elapsed"]])
  list(seconds = seconds, result = result)
}
training <- read_rows(args[1])
test <- read_rows(args[2])
# ranger's limit is on the node that is split, so two leaves of 5 need a node of 10.
fit <- best_time(function() ranger(x = training$x, y = factor(training$y), probability = TRUE, num.trees = 300,
  min.node.size = 10, oob.error = FALSE, num.threads = 1, seed = 1), 3)
score <- best_time(function() predict(fit$result, test$x, num.threads = 1, verbose = FALSE)$predictions[, 2], 2)
p <- score$result
positives <- sum(test$y)
auc <- (sum(rank(p)[test$y == 1]) - positives * (positives + 1) / 2) / (positives * (length(p) - positives))
log_loss <- -mean(log(pmax(ifelse(test$y == 1, p, 1 - p), 1e-6)))
cat(sprintf('{"fit": %f, "score": %f, "auc": %f, "logLoss": %f}\n', fit$seconds, score$seconds, auc, log_loss))
