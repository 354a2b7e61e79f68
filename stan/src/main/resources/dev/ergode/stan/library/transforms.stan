// The constrained types: each one's check, its map from unconstrained numbers, and the inverse of that.
// A _constrain function is its _jacobian function, with the Jacobian left out by the checker.

real lower_bound_jacobian(real y, real lb) {
  if (lb == negative_infinity()) return y;
  jacobian += y;
  return lb + exp(y);
}
real lower_bound_unconstrain(real x, real lb) { return lb == negative_infinity() ? x : log(x - lb); }
real upper_bound_jacobian(real y, real ub) {
  if (ub == positive_infinity()) return y;
  jacobian += y;
  return ub - exp(y);
}
real upper_bound_unconstrain(real x, real ub) { return ub == positive_infinity() ? x : log(ub - x); }
real lower_upper_bound_jacobian(real y, real lb, real ub) {
  if (!(lb < ub)) reject("the lower bound, ", lb, ", is not below the upper one, ", ub);
  if (lb == negative_infinity()) return upper_bound_jacobian(y, ub);
  if (ub == positive_infinity()) return lower_bound_jacobian(y, lb);
  jacobian += log(ub - lb) - y - 2 * log1p_exp(-y);
  return lb + (ub - lb) * inv_logit(y);
}
real lower_upper_bound_unconstrain(real x, real lb, real ub) {
  if (lb == negative_infinity()) return upper_bound_unconstrain(x, ub);
  return ub == positive_infinity() ? log(x - lb) : log(x - lb) - log(ub - x);
}
real offset_multiplier_jacobian(real y, real offset, real multiplier) {
  if (!(multiplier > 0)) reject("the multiplier is ", multiplier, ", but must be positive");
  jacobian += log(multiplier);
  return offset + multiplier * y;
}
real offset_multiplier_unconstrain(real x, real offset, real multiplier) { return (x - offset) / multiplier; }

void ordered_check__(vector x) {
  for (k in 2 : size(x)) {
    if (!(x[k - 1] < x[k])) reject("element ", k, " is ", x[k], ", which is not above the one before it, ", x[k - 1]);
  }
}
vector ordered_jacobian(vector y) {
  if (size(y) == 0) return y;
  jacobian += y[2 : ];
  return cumulative_sum(append_row(y[1], exp(y[2 : ])));
}
vector ordered_unconstrain(vector x) { return size(x) == 0 ? x : append_row(x[1], log(x[2 : ] - x[ : size(x) - 1])); }

void positive_ordered_check__(vector x) {
  if (size(x) > 0 && !(x[1] >= 0)) reject("its first element is ", x[1]);
  ordered_check__(x);
}
vector positive_ordered_jacobian(vector y) {
  jacobian += y;
  return cumulative_sum(exp(y));
}
vector positive_ordered_unconstrain(vector x) { return ordered_unconstrain(append_row(0, x))[2 : ]; }

void unit_vector_check__(vector x) {
  if (!(abs(dot_self(x) - 1) <= 1e-8)) reject("its squares miss a sum of 1 by ", dot_self(x) - 1);
}
vector unit_vector_jacobian(vector y) {
  jacobian += -dot_self(y) / 2;
  return y / norm2(y);
}
vector unit_vector_unconstrain(vector x) { return x; }

// Helmert's orthonormal basis of the vectors that sum to 0.
void sum_to_zero_vector_check__(vector x) {
  if (!(abs(sum(x)) <= 1e-8)) reject("it sums to ", sum(x));
}
vector sum_to_zero_jacobian(vector y) {
  vector[size(y) + 1] x;
  real later = 0;
  for (back in 1 : size(y)) {
    int k = size(y) + 1 - back;
    real weight = y[k] / sqrt(k * (k + 1.0));
    x[k + 1] = later - k * weight;
    later += weight;
  }
  x[1] = later;
  return x;
}
vector sum_to_zero_unconstrain(vector x) {
  vector[size(x) - 1] y = cumulative_sum(x[ : size(x) - 1]);
  for (k in 1 : size(y)) y[k] = (y[k] - k * x[k + 1]) / sqrt(k * (k + 1.0));
  return y;
}

void sum_to_zero_matrix_check__(matrix x) {
  for (m in 1 : rows(x)) sum_to_zero_vector_check__(x[m]');
  for (n in 1 : cols(x)) sum_to_zero_vector_check__(x[ : , n]);
}
// Stan puts the first row and the first column of this basis last.
matrix sum_to_zero_jacobian(matrix y) {
  matrix[rows(y) + 1, cols(y) + 1] x;
  for (n in 1 : cols(y)) x[ : , n] = sum_to_zero_jacobian(y[ : , n]);
  for (m in 1 : rows(x)) x[m] = sum_to_zero_jacobian(x[m, : cols(y)]')';
  return rotated__(x, 1);
}
matrix rotated__(matrix x, int by) {
  array[2] int cut = {(rows(x) + by) % rows(x), (cols(x) + by) % cols(x)};
  matrix[rows(x), cols(x)] down = append_row(x[cut[1] + 1 : ], x[ : cut[1]]);
  return append_col(down[ : , cut[2] + 1 : ], down[ : , : cut[2]]);
}
matrix sum_to_zero_unconstrain(matrix z) {
  matrix[rows(z), cols(z)] x = rotated__(z, -1);
  matrix[rows(x), cols(x) - 1] y;
  for (m in 1 : rows(x)) y[m] = sum_to_zero_unconstrain(x[m]')';
  for (n in 1 : cols(y)) y[ : rows(x) - 1, n] = sum_to_zero_unconstrain(y[ : , n]);
  return y[ : rows(x) - 1];
}

void simplex_check__(vector x) {
  if (!(abs(sum(x) - 1) <= 1e-8)) reject("it misses a sum of 1 by ", sum(x) - 1);
  for (k in 1 : size(x)) {
    if (!(x[k] >= 0)) reject("element ", k, " is ", x[k]);
  }
}
vector simplex_jacobian(vector y) {
  vector[size(y) + 1] z = sum_to_zero_jacobian(y);
  real shift = shift__(z);
  real total = sum(exp(z - shift));
  jacobian += log(size(z)) / 2 - size(z) * (shift + log(total));
  return exp(z - shift) / total;
}
vector simplex_unconstrain(vector x) { return sum_to_zero_unconstrain(log(x)); }

void row_stochastic_matrix_check__(matrix x) {
  for (m in 1 : rows(x)) simplex_check__(x[m]');
}
matrix stochastic_row_jacobian(matrix y) {
  matrix[rows(y), cols(y) + 1] x;
  for (m in 1 : rows(y)) x[m] = simplex_jacobian(y[m]')';
  return x;
}
matrix stochastic_row_unconstrain(matrix x) {
  matrix[rows(x), cols(x) - 1] y;
  for (m in 1 : rows(x)) y[m] = simplex_unconstrain(x[m]')';
  return y;
}
void column_stochastic_matrix_check__(matrix x) { row_stochastic_matrix_check__(x'); }
matrix stochastic_column_jacobian(matrix y) { return stochastic_row_jacobian(y')'; }
matrix stochastic_column_unconstrain(matrix x) { return stochastic_row_unconstrain(x')'; }

void cholesky_factor_cov_check__(matrix x) {
  if (rows(x) < cols(x)) reject("it has more columns than rows");
  for (m in 1 : cols(x)) {
    if (!(x[m, m] > 0)) reject("its diagonal has ", x[m, m], " in row ", m);
    for (n in m + 1 : cols(x)) {
      if (x[m, n] != 0) reject("it has ", x[m, n], " above its diagonal, at [", m, ", ", n, "]");
    }
  }
}
matrix cholesky_factor_cov_jacobian(vector y, int M, int N) {
  require_size__(size(y), N * (N + 1) / 2 + (M - N) * N);
  matrix[M, N] x = rep_matrix(0, M, N);
  int used = 0;
  for (m in 1 : M) {
    x[m, : min(m, N)] = segment(y, used + 1, min(m, N))';
    used += min(m, N);
    if (m <= N) x[m, m] = lower_bound_jacobian(x[m, m], 0);
  }
  return x;
}
vector cholesky_factor_cov_unconstrain(matrix x) {
  vector[size(x)] y;
  int used = 0;
  for (m in 1 : rows(x)) {
    for (n in 1 : min(m, cols(x))) {
      used += 1;
      y[used] = m == n ? log(x[m, n]) : x[m, n];
    }
  }
  return y[ : used];
}

void cov_matrix_check__(matrix x) { matrix[rows(x), cols(x)] L = cholesky_decompose(x); }
matrix cov_matrix_jacobian(vector y, int K) {
  matrix[K, K] L = cholesky_factor_cov_jacobian(y, K, K);
  jacobian += squaring_jacobian__(L);
  return tcrossprod(L);
}
vector cov_matrix_unconstrain(matrix x) { return cholesky_factor_cov_unconstrain(cholesky_decompose(x)); }
// Of the map from L to L·Lᵀ.
real squaring_jacobian__(matrix L) {
  real total = rows(L) * log(2);
  for (k in 1 : rows(L)) total += (rows(L) - k + 1) * log(L[k, k]);
  return total;
}

// Each row is a unit vector, and each entry takes a share, tanh y, of the length that is left.
matrix from_partial_correlations__(matrix y) {
  matrix[rows(y), cols(y)] L = rep_matrix(0, rows(y), cols(y));
  for (m in 1 : rows(y)) {
    real log_left = 0;
    for (n in 1 : m - 1) {
      real log_kept = log(2) - log_sum_exp(y[m, n], -y[m, n]);
      L[m, n] = tanh(y[m, n]) * exp(log_left);
      jacobian += log_left + 2 * log_kept;
      log_left += log_kept;
    }
    L[m, m] = exp(log_left);
  }
  return L;
}
real partial_correlation__(matrix L, int m, int n) { return atanh(L[m, n] / norm2(L[m, n : m])); }

void cholesky_factor_corr_check__(matrix x) {
  require_size__(cols(x), rows(x));
  cholesky_factor_cov_check__(x);
  for (m in 1 : rows(x)) {
    if (!(abs(dot_self(x[m]) - 1) <= 1e-8)) reject("the squares of row ", m, " miss a sum of 1 by ", dot_self(x[m]) - 1);
  }
}
matrix cholesky_factor_corr_jacobian(vector y, int K) {
  require_size__(size(y), K * (K - 1) / 2);
  matrix[K, K] by_rows;
  for (m in 2 : K) by_rows[m, : m - 1] = segment(y, (m - 1) * (m - 2) / 2 + 1, m - 1)';
  return from_partial_correlations__(by_rows);
}
vector cholesky_factor_corr_unconstrain(matrix x) {
  vector[rows(x) * (rows(x) - 1) / 2] y;
  for (m in 2 : rows(x)) {
    for (n in 1 : m - 1) y[(m - 1) * (m - 2) / 2 + n] = partial_correlation__(x, m, n);
  }
  return y;
}

void corr_matrix_check__(matrix x) {
  cov_matrix_check__(x);
  for (k in 1 : rows(x)) {
    if (!(abs(x[k, k] - 1) <= 1e-8)) reject("its diagonal misses 1 by ", x[k, k] - 1, " in row ", k);
  }
}
matrix corr_matrix_jacobian(vector y, int K) {
  require_size__(size(y), K * (K - 1) / 2);
  matrix[K, K] by_columns;
  for (n in 1 : K - 1) by_columns[n + 1 : , n] = segment(y, (n - 1) * (2 * K - n) / 2 + 1, K - n);
  matrix[K, K] L = from_partial_correlations__(by_columns);
  matrix[K, K] x = tcrossprod(L);
  for (k in 1 : K) {
    jacobian += (K - k) * log(L[k, k]);
    x[k, k] = 1;
  }
  return x;
}
vector corr_matrix_unconstrain(matrix x) {
  int K = rows(x);
  matrix[K, K] L = cholesky_decompose(x);
  vector[K * (K - 1) / 2] y;
  for (n in 1 : K - 1) {
    for (m in n + 1 : K) y[(n - 1) * (2 * K - n) / 2 + m - n] = partial_correlation__(L, m, n);
  }
  return y;
}
