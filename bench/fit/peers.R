# C5.0 or Cubist with their defaults on each table, whose last column is the target. Row i is in fold i mod 5.
# Prints a line for each: the file, the accuracy or R², and the mean number of leaves or rules.
suppressMessages({ library(C50); library(Cubist) })
for (file in commandArgs(trailingOnly = TRUE)) {
  table <- read.csv(file, na.strings = "", stringsAsFactors = TRUE)
  x <- table[, -ncol(table), drop = FALSE]
  y <- table[[ncol(table)]]
  folds <- (seq_along(y) - 1) %% 5
  predicted <- y
  sizes <- c()
  for (fold in 0:4) {
    held <- folds == fold
    model <- (if (is.factor(y)) C5.0 else cubist)(x[!held, , drop = FALSE], y[!held])
    predicted[held] <- predict(model, x[held, , drop = FALSE])
    sizes <- c(sizes, if (is.factor(y)) model$size else nrow(model$coefficients))
  }
  score <- if (is.factor(y)) mean(predicted == y) else 1 - sum((predicted - y)^2) / sum((y - mean(y))^2)
  cat(file, score, mean(sizes), sep = "\t", fill = 1000)
}
