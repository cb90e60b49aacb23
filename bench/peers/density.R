x <- readBin(commandArgs(trailingOnly = TRUE)[1], "double", 1e6)
best <- Inf
for (run in 1:10) {
  start <- Sys.time()
  estimate <- density(x, bw = "SJ", n = 1024)
  best <- min(best, as.numeric(Sys.time() - start, units = "secs"))
}
cat(sprintf('{"seconds": %f, "bandwidth": %f}\n', best, estimate$bw))
