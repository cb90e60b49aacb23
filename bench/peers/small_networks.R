# Arguments: a CSV file (y, then the inputs), the count of fits, and our decay, which is twice nnet's.
library(nnet)
args <- commandArgs(trailingOnly = TRUE)
data <- as.matrix(read.csv(args[1], header = FALSE))
y <- data[, 1]
x <- data[, -1]
softmax <- max(y) > 1
if (softmax) y <- class.ind(y)
decay <- as.numeric(args[3])
set.seed(1)
best <- Inf
for (run in 1:3) {
  start <- Sys.time()
  fits <- lapply(seq_len(as.integer(args[2])), function(i) {
    nnet(x, y,
      size = 9, entropy = !softmax, softmax = softmax, decay = decay / 2, maxit = 200, abstol = 0, reltol = 0,
      trace = FALSE
    )
  })
  best <- min(best, as.numeric(Sys.time() - start, units = "secs"))
}
# nnet also decays the biases, so its weights are scored by our objective, which does not.
biases <- c(seq(1, by = ncol(x) + 1, length.out = 9), seq(9 * (ncol(x) + 1) + 1, by = 10, length.out = NCOL(y)))
objective <- sapply(fits, function(fit) fit$value - decay / 2 * sum(fit$wts[biases]^2))
cat(sprintf('{"seconds": %f, "objective": %f}\n', best, mean(objective)))
