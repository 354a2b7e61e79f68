N <- 3L
"g" = c(1:2, TRUE); y <- c(0.5, -1e-2, Inf) # a remark
X <- structure(c(1, 0, 1, 0, 1, 1), .Dim = 3:2)
z <- integer(0)
u <- NA_real_
