// The frame of each case in this folder. CASES stands for statements that add a probe of an expression to the target.
functions {
  // One number that depends on every element, on their order, and on the shape.
  real probe(real x) { return x; }
  real probe(vector x) {
    real total = 0;
    for (n in 1 : size(x)) total += sin(n + 0.5) * x[n];
    return total + size(x);
  }
  real probe(row_vector x) { return 2 * probe(x'); }
  real probe(matrix x) { return probe(to_vector(x)) + rows(x); }
  real probe(array[] real x) { return 3 * probe(to_vector(x)); }
  real probe(array[,] real x) { return 4 * probe(to_matrix(x)); }
  real probe(array[] vector x) {
    real total = 0;
    for (n in 1 : size(x)) total += n * probe(x[n]);
    return total;
  }
  matrix wide(vector x, int m, int n) {
    matrix[m, n] y;
    for (i in 1 : m) {
      for (j in 1 : n) y[i, j] = sin(i * j + x[1] * i + x[2] * j) + (i == j) * (4 + x[3]);
    }
    return y;
  }
}
data {
  int which;
}
transformed data {
  array[4] int counts = {0, 3, 1, 7};
  array[4] int flags = {1, 0, 0, 1};
  array[4] int kinds = {2, 1, 3, 2};
  vector[4] ys = [0.3, 1.7, 0.9, 2.4]';
}
parameters {
  real a, b, c;
  real<lower=0> r, s, t;
  real<lower=0, upper=1> p, q;
  vector[3] u, v;
  row_vector[3] z;
  vector<lower=0>[3] w;
  vector[4] m;
  simplex[3] theta;
  ordered[3] cuts;
  matrix[3, 3] A, B;
  matrix[4, 3] X;
  cov_matrix[3] S, C;
  corr_matrix[3] R;
  cholesky_factor_corr[3] L;
  cholesky_factor_cov[3] F, G;
  row_stochastic_matrix[3, 3] P;
  array[3] real xs;
  array[2] vector[3] us;
}
model {
  CASES
}
