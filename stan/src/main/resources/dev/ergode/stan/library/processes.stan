// Gaussian processes, hidden Markov models and dynamic linear models.

// Between all pairs of points, in units of the length scale. Equal distances become one node, and so are computed once.
matrix gp_squares__(sequence x1, sequence x2, real length_scale) {
  matrix[size(x1), size(x2)] squares;
  for (m in 1 : size(x1)) {
    for (n in 1 : size(x2)) squares[m, n] = squared_distance(x1[m], x2[n]);
  }
  return squares * inv_square(gp_scale__(length_scale));
}
matrix gp_squares__(array[] vector x1, array[] vector x2, array[] positive length_scale) {
  vector[size(length_scale)] precisions = inv_square(to_vector(length_scale));
  matrix[size(x1), size(x2)] squares;
  for (m in 1 : size(x1)) {
    for (n in 1 : size(x2)) squares[m, n] = dot_product(square(x1[m] - x2[n]), precisions);
  }
  return squares;
}
real gp_scale__(positive scale) { return scale; }
matrix gp_distances__(sequence x1, sequence x2, real length_scale) { return sqrt(gp_squares__(x1, x2, 1)) / gp_scale__(length_scale); }
matrix gp_distances__(sequence x1, sequence x2, array[] real length_scale) { return sqrt(gp_squares__(x1, x2, length_scale)); }

matrix gp_exp_quad_cov(sequence x1, sequence x2, positive sigma, any length_scale) {
  return square(sigma) * exp(-0.5 * gp_squares__(x1, x2, length_scale));
}
matrix gp_exponential_cov(sequence x1, sequence x2, positive sigma, any length_scale) {
  return square(sigma) * exp(-gp_distances__(x1, x2, length_scale));
}
matrix gp_matern32_cov(sequence x1, sequence x2, positive sigma, any length_scale) {
  matrix[size(x1), size(x2)] r = sqrt(3) * gp_distances__(x1, x2, length_scale);
  return square(sigma) * (1 + r) .* exp(-r);
}
matrix gp_matern52_cov(sequence x1, sequence x2, positive sigma, any length_scale) {
  matrix[size(x1), size(x2)] r = sqrt(5) * gp_distances__(x1, x2, length_scale);
  return square(sigma) * (1 + r + square(r) / 3) .* exp(-r);
}
matrix gp_periodic_cov(sequence x1, sequence x2, positive sigma, positive length_scale, positive period) {
  return square(sigma) * exp(-2 * square(sin(pi() * gp_distances__(x1, x2, period)) / length_scale));
}
matrix gp_dot_prod_cov(array[] real x1, array[] real x2, nonnegative sigma) { return square(sigma) + to_vector(x1) * to_row_vector(x2); }
matrix gp_dot_prod_cov(array[] vector x1, array[] vector x2, nonnegative sigma) {
  return square(sigma) + as_matrix__(x1, dims(x1)) * as_matrix__(x2, dims(x2))';
}
matrix gp_exp_quad_cov(sequence x, positive sigma, any length_scale) { return gp_exp_quad_cov(x, x, sigma, length_scale); }
matrix gp_exponential_cov(sequence x, positive sigma, any length_scale) { return gp_exponential_cov(x, x, sigma, length_scale); }
matrix gp_matern32_cov(sequence x, positive sigma, any length_scale) { return gp_matern32_cov(x, x, sigma, length_scale); }
matrix gp_matern52_cov(sequence x, positive sigma, any length_scale) { return gp_matern52_cov(x, x, sigma, length_scale); }
matrix gp_periodic_cov(sequence x, positive sigma, positive length_scale, positive period) { return gp_periodic_cov(x, x, sigma, length_scale, period); }
matrix gp_dot_prod_cov(sequence x, nonnegative sigma) { return gp_dot_prod_cov(x, x, sigma); }

// The forward algorithm: each step's state probabilities given the observations so far, and the log of the whole density.
tuple(matrix, real) hmm_filter__(matrix log_omega, matrix Gamma, vector rho) {
  int K = rows(log_omega);
  matrix[K, cols(log_omega)] filtered;
  real total = 0;
  for (t in 1 : cols(log_omega)) {
    real shift = shift__(log_omega[ : , t]);
    vector[K] joint = exp(log_omega[ : , t] - shift) .* (t == 1 ? rho : (filtered[ : , t - 1]' * Gamma)');
    filtered[ : , t] = joint / sum(joint);
    total += shift + log(sum(joint));
  }
  return (filtered, total);
}
real hmm_marginal(matrix log_omega, row_stochastic_matrix Gamma, simplex rho) { return hmm_filter__(log_omega, Gamma, rho).2; }
matrix hmm_hidden_state_prob(matrix log_omega, row_stochastic_matrix Gamma, simplex rho) {
  matrix[rows(log_omega), cols(log_omega)] smoothed = hmm_filter__(log_omega, Gamma, rho).1;
  for (back in 1 : cols(log_omega) - 1) {
    int t = cols(log_omega) - back;
    smoothed[ : , t] .*= Gamma * (smoothed[ : , t + 1] ./ max(Gamma' * smoothed[ : , t], 1e-300));
  }
  return smoothed;
}
array[] int hmm_latent_rng(matrix log_omega, row_stochastic_matrix Gamma, simplex rho) {
  int T = cols(log_omega);
  matrix[rows(log_omega), T] filtered = hmm_filter__(log_omega, Gamma, rho).1;
  array[T] int states;
  for (back in 0 : T - 1) {
    vector[rows(log_omega)] weights = back == 0 ? filtered[ : , T] : filtered[ : , T - back] .* Gamma[ : , states[T - back + 1]];
    states[T - back] = categorical_rng(weights / sum(weights));
  }
  return states;
}

// Kalman's filter.
real gaussian_dlm_obs_lpdf(matrix y, matrix F, matrix G, matrix V, matrix W, vector m0, matrix C0) {
  vector[size(m0)] m = m0;
  matrix[rows(C0), cols(C0)] C = C0;
  real total = 0;
  for (t in 1 : cols(y)) {
    m = G * m;
    C = quad_form_sym(C, G') + W;
    matrix[rows(y), rows(y)] L = cholesky_decompose(quad_form_sym(C, F) + V);
    vector[rows(y)] surprise = mdivide_left_tri_low(L, y[ : , t] - F' * m);
    matrix[rows(y), size(m)] gain = mdivide_left_tri_low(L, F' * C);
    total -= 0.5 * dot_self(surprise) + log_diagonal__(L);
    m += gain' * surprise;
    C -= crossprod(gain);
  }
  return total - 0.9189385332046728 * size(y);
}
real gaussian_dlm_obs_lpdf(matrix y, matrix F, matrix G, vector V, matrix W, vector m0, matrix C0) {
  return gaussian_dlm_obs_lupdf(y | F, G, diag_matrix(V), W, m0, C0);
}
