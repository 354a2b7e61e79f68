transformed data { array[2] tuple(int, vector[2]) t = {(1, [1, 2]'), (2, [3, 4]')}; int k = 7 %/% 2; }
parameters { matrix[2, 2] M; cholesky_factor_corr[2] L; array[2] simplex[2] w; }
transformed parameters { row_vector[2] r = M[1] / L; r[{2, 1}] += (M \ t[1].2)'; jacobian += r[1]; }
generated quantities { int<lower=0> c = poisson_rng(k); for (v in w) print("v", v[:1], !c); if (c < 0) reject(c); }
