// Distributions of vectors and of matrices. An array of vectors may stand in for any vector.

real arrangements__(array[] int y) { return lgamma(sum(y) + 1.0) - sum(lgamma(to_vector(y) + 1)); }
real multinomial_lpmf(array[] count y, simplex theta) { return arrangements__(y) + sum(lmultiply(to_vector(y), theta)); }
array[] int multinomial_rng(simplex theta, count N) {
  vector[size(theta)] remaining = reverse(cumulative_sum(reverse(theta)));
  array[size(theta)] int y;
  int left = N;
  for (k in 1 : size(theta)) {
    y[k] = binomial_draw__(left, remaining[k] > 0 ? theta[k] / remaining[k] : 0, uniform__());
    left -= y[k];
  }
  return y;
}
real multinomial_logit_lpmf(array[] count y, vector gamma) { return arrangements__(y) + dot_product(y, log_softmax(gamma)); }
array[] int multinomial_logit_rng(vector gamma, count N) { return multinomial_rng(softmax(gamma), N); }

real dirichlet_lpdf(simplex theta, positives alpha) { return sum(lmultiply(alpha - 1, theta)) + lgamma(sum(alpha)) - sum(lgamma(alpha)); }
vector dirichlet_rng(positives alpha) {
  vector[size(alpha)] logs;
  for (k in 1 : size(alpha)) logs[k] = log_gamma_draw__(alpha[k], uniform__());
  return softmax(logs);
}

real dirichlet_multinomial_lpmf(array[] count y, positives alpha) {
  require_size__(size(alpha), size(y));
  real total = -multisets__(sum(y), sum(alpha));
  for (k in 1 : size(y)) total += multisets__(y[k], alpha[k]);
  return total;
}
array[] int dirichlet_multinomial_rng(positives alpha, count N) { return multinomial_rng(dirichlet_rng(alpha), N); }

vector std_normals_rng__(int K) { return to_vector(normal_rng(zeros_vector(K), 1)); }
real multi_normal_cholesky_lpdf(vector y, vector mu, matrix L) {
  return -0.5 * dot_self(mdivide_left_tri_low(L, y - mu)) - log_diagonal__(L) - 0.9189385332046728 * size(y);
}
vector multi_normal_cholesky_rng(vector mu, matrix L) { return mu + L * std_normals_rng__(size(mu)); }
real multi_normal_lpdf(vector y, vector mu, matrix Sigma) { return multi_normal_cholesky_lupdf(y | mu, cholesky_decompose(Sigma)); }
vector multi_normal_rng(vector mu, matrix Sigma) { return multi_normal_cholesky_rng(mu, cholesky_decompose(Sigma)); }
real multi_normal_prec_lpdf(vector y, vector mu, matrix Omega) {
  return -0.5 * quad_form(Omega, y - mu) + 0.5 * log_determinant_spd(Omega) - 0.9189385332046728 * size(y);
}

real multi_gp_cholesky_lpdf(matrix y, matrix L, positives w) {
  return -0.5 * dot_product(w, columns_dot_self(mdivide_left_tri_low(L, y'))) - rows(y) * log_diagonal__(L)
         + 0.5 * cols(y) * sum(log(w)) - 0.9189385332046728 * size(y);
}
real multi_gp_lpdf(matrix y, matrix Sigma, positives w) { return multi_gp_cholesky_lupdf(y | cholesky_decompose(Sigma), w); }

real multi_student_t_cholesky_lpdf(vector y, positive nu, vector mu, matrix L) {
  int K = size(y);
  return -(nu + K) / 2 * log1p(dot_self(mdivide_left_tri_low(L, y - mu)) / nu) - log_diagonal__(L)
         + (lgamma((nu + K) / 2) - lgamma(nu / 2) - K * log(nu) / 2) - K * log(pi()) / 2;
}
vector multi_student_t_cholesky_rng(positive nu, vector mu, matrix L) { return mu + sqrt(nu / chi_square_rng(nu)) * (L * std_normals_rng__(size(mu))); }
real multi_student_t_lpdf(vector y, positive nu, vector mu, matrix Sigma) { return multi_student_t_cholesky_lupdf(y | nu, mu, cholesky_decompose(Sigma)); }
vector multi_student_t_rng(positive nu, vector mu, matrix Sigma) { return multi_student_t_cholesky_rng(nu, mu, cholesky_decompose(Sigma)); }

// Lewandowski, Kurowicka and Joe (2009).
real lkj_constant__(int K, real eta) { return (K - 1) * lgamma(eta + (K - 1) / 2.0) - lmgamma(K - 1, eta + (K - 2) / 2.0) - (K - 1) * log(pi()) / 2; }
real lkj_corr_cholesky_lpdf(matrix L, positive eta) {
  int K = rows(L);
  real total = 0;
  for (k in 2 : K) total += (K - k + 2 * eta - 2) * log(L[k, k]);
  return total + lkj_constant__(K, eta);
}
matrix lkj_corr_cholesky_rng(count K, positive eta) {
  matrix[K, K] L = identity_matrix(K);
  for (m in 2 : K) {
    real squared_radius = beta_rng((m - 1) / 2.0, eta + (K - m) / 2.0);
    vector[m - 1] direction = std_normals_rng__(m - 1);
    L[m, : m] = append_row(sqrt(squared_radius) * direction / norm2(direction), sqrt(1 - squared_radius))';
  }
  return L;
}
real lkj_corr_lpdf(corr_matrix y, positive eta) { return (eta - 1) * log_determinant_spd(y) + lkj_constant__(rows(y), eta); }
matrix lkj_corr_rng(count K, positive eta) { return tcrossprod(lkj_corr_cholesky_rng(K, eta)); }
real lkj_cov_lpdf(matrix y, vector mu, vector sigma, positive eta) {
  vector[rows(y)] scales = sqrt(diagonal(y));
  return lognormal_lupdf(scales | mu, sigma) + lkj_corr_lupdf(quad_form_diag(y, 1 ./ scales) | eta);
}

// The terms of both Wisharts' constants that depend on the degrees of freedom alone.
real wishart_constant__(int K, real nu) {
  if (!(nu > K - 1)) reject("nu is ", nu, ", but must be above ", K - 1);
  return -nu * K / 2 * log(2) - lmgamma(K, nu / 2);
}
real wishart_of_factors___lpdf(matrix L_W, real nu, matrix L_S) {
  return (nu - rows(L_W) - 1) * log_diagonal__(L_W) - nu * log_diagonal__(L_S)
         - 0.5 * sum(square(mdivide_left_tri_low(L_S, L_W))) + wishart_constant__(rows(L_W), nu);
}
real wishart_lpdf(matrix W, real nu, matrix Sigma) { return wishart_of_factors___lupdf(cholesky_decompose(W) | nu, cholesky_decompose(Sigma)); }
real wishart_cholesky_lpdf(cholesky_factor_cov L_W, real nu, cholesky_factor_cov L_S) {
  return wishart_of_factors___lupdf(L_W | nu, L_S) + squaring_jacobian__(L_W);
}
// Bartlett's decomposition.
matrix wishart_cholesky_rng(real nu, cholesky_factor_cov L_S) {
  matrix[rows(L_S), cols(L_S)] A = rep_matrix(0, rows(L_S), cols(L_S));
  for (m in 1 : rows(A)) A[m, : m] = append_row(std_normals_rng__(m - 1), sqrt(chi_square_rng(nu - m + 1)))';
  return L_S * A;
}
matrix wishart_rng(real nu, matrix Sigma) { return tcrossprod(wishart_cholesky_rng(nu, cholesky_decompose(Sigma))); }

real inv_wishart_of_factors___lpdf(matrix L_W, real nu, matrix L_S) {
  return -(nu + rows(L_W) + 1) * log_diagonal__(L_W) + nu * log_diagonal__(L_S)
         - 0.5 * sum(square(mdivide_left_tri_low(L_W, L_S))) + wishart_constant__(rows(L_W), nu);
}
real inv_wishart_lpdf(matrix W, real nu, matrix Sigma) { return inv_wishart_of_factors___lupdf(cholesky_decompose(W) | nu, cholesky_decompose(Sigma)); }
real inv_wishart_cholesky_lpdf(cholesky_factor_cov L_W, real nu, cholesky_factor_cov L_S) {
  return inv_wishart_of_factors___lupdf(L_W | nu, L_S) + squaring_jacobian__(L_W);
}
matrix inv_wishart_rng(real nu, matrix Sigma) { return inverse_spd(wishart_rng(nu, inverse_spd(Sigma))); }
matrix inv_wishart_cholesky_rng(real nu, cholesky_factor_cov L_S) { return cholesky_decompose(inv_wishart_rng(nu, tcrossprod(L_S))); }
