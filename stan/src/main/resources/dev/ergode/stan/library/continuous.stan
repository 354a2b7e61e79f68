// Distributions of one real number. Each function also takes vectors and arrays in place of any argument.
// A density returns a sum: ~ and _lupdf drop each of its terms that does not depend on parameters.
// A _cdf function is the exponential of its _lcdf.

real log_gamma_draw__(real shape, real uniform);
real von_mises_draw__(real kappa, real uniform);
real von_mises_mass__(real angle, real kappa);

real std_normal_lpdf(number y) { return -0.5 * square(y) - 0.9189385332046728; }
real std_normal_lcdf(number y) { return log_phi__(y); }
real std_normal_lccdf(number y) { return log_phi__(-y); }
real std_normal_rng() { return -sqrt(2) * inv_erfc(2 * uniform__()); }

real normal_lpdf(number y, finite mu, positive sigma) { return -0.5 * square((y - mu) / sigma) - log(sigma) - 0.9189385332046728; }
real normal_lcdf(number y, finite mu, positive sigma) { return log_phi__((y - mu) / sigma); }
real normal_lccdf(number y, finite mu, positive sigma) { return log_phi__((mu - y) / sigma); }
real normal_rng(finite mu, positive sigma) { return mu + sigma * std_normal_rng(); }
real normal_id_glm_lpdf(any y, any x, any alpha, vector beta, any sigma) { return normal_lupdf(y | x * beta + alpha, sigma); }

// The log of the exponential's rate times its part of the density.
real exp_mod_normal_tail__(real y, real mu, real sigma, real lambda) {
  return lambda * (mu - y + lambda * square(sigma) / 2) + log_phi__((y - mu) / sigma - lambda * sigma);
}
real exp_mod_normal_lpdf(number y, finite mu, positive sigma, positive lambda) {
  return log(lambda) + (exp_mod_normal_tail__(y, mu, sigma, lambda) + log(2)) - log(2);
}
real exp_mod_normal_lcdf(number y, finite mu, positive sigma, positive lambda) {
  return log_diff_exp(log_phi__((y - mu) / sigma), exp_mod_normal_tail__(y, mu, sigma, lambda));
}
real exp_mod_normal_lccdf(number y, finite mu, positive sigma, positive lambda) {
  return log_sum_exp(log_phi__((mu - y) / sigma), exp_mod_normal_tail__(y, mu, sigma, lambda));
}
real exp_mod_normal_rng(finite mu, positive sigma, positive lambda) { return normal_rng(mu, sigma) + exponential_rng(lambda); }

real log_skew_normal_cdf__(real z, real alpha);
real skew_normal_lpdf(number y, finite xi, positive omega, finite alpha) {
  real z = (y - xi) / omega;
  return -0.5 * square(z) - log(omega) + (log_phi__(alpha * z) + log(2)) - 0.9189385332046728;
}
real skew_normal_lcdf(number y, finite xi, positive omega, finite alpha) { return log_skew_normal_cdf__((y - xi) / omega, alpha); }
real skew_normal_lccdf(number y, finite xi, positive omega, finite alpha) { return log_skew_normal_cdf__((xi - y) / omega, -alpha); }
real skew_normal_rng(finite xi, positive omega, finite alpha) {
  return xi + omega * (alpha * abs(std_normal_rng()) + std_normal_rng()) / hypot(1, alpha);
}

real student_t_lpdf(number y, positive nu, finite mu, positive sigma) {
  return -(nu + 1) / 2 * log1p(square((y - mu) / sigma) / nu) - log(sigma)
         + (lgamma((nu + 1) / 2) - lgamma(nu / 2) - log(nu) / 2) - 0.5723649429247001;
}
real student_t_lcdf(number y, positive nu, finite mu, positive sigma) {
  real z = (y - mu) / sigma;
  if (abs(z) < 1e-4) return log(0.5 + z * (1 - square(z) * (nu + 1) / (6 * nu)) * exp(-lbeta(nu / 2, 0.5)) / sqrt(nu));
  // Near the centre the tail's own argument would round to 1.
  int central = square(z) < fmin(1, nu);
  real part = log_inc_beta__(central ? 0.5 : nu / 2, central ? nu / 2 : 0.5, 1 / (1 + (central ? nu / square(z) : square(z) / nu)));
  real log_tail = (central ? log1m(exp(part)) : part) - log(2);
  return z < 0 ? log_tail : log1m(exp(log_tail));
}
real student_t_lccdf(number y, positive nu, finite mu, positive sigma) { return student_t_lcdf(-y | nu, -mu, sigma); }
real student_t_rng(positive nu, finite mu, positive sigma) { return mu + sigma * std_normal_rng() * sqrt(nu / chi_square_rng(nu)); }

real cauchy_lpdf(number y, finite mu, positive sigma) { return -log1p(square((y - mu) / sigma)) - log(sigma) - 1.1447298858494002; }
real cauchy_lcdf(number y, finite mu, positive sigma) { return log(atan2(sigma, mu - y) / pi()); }
real cauchy_lccdf(number y, finite mu, positive sigma) { return log(atan2(sigma, y - mu) / pi()); }
real cauchy_rng(finite mu, positive sigma) { return mu + sigma * tan(pi() * (uniform__() - 0.5)); }

real double_exponential_lpdf(finite y, finite mu, positive sigma) { return -abs(y - mu) / sigma - log(sigma) - log(2); }
real double_exponential_lcdf(number y, finite mu, positive sigma) { return skew_double_exponential_lcdf(y | mu, sigma, 0.5); }
real double_exponential_lccdf(number y, finite mu, positive sigma) { return skew_double_exponential_lccdf(y | mu, sigma, 0.5); }
real double_exponential_rng(finite mu, positive sigma) { return skew_double_exponential_rng(mu, sigma, 0.5); }

real skew_double_exponential_lpdf(number y, finite mu, positive sigma, probability tau) {
  return -2 * ((y < mu ? tau - 1 : tau) * (y - mu)) / sigma - log(sigma) + (log(tau) + log1m(tau)) + log(2);
}
real skew_double_exponential_lcdf(number y, finite mu, positive sigma, probability tau) {
  real z = 2 * (y - mu) / sigma;
  return z < 0 ? log(tau) + (1 - tau) * z : log1m((1 - tau) * exp(-tau * max(z, 0)));
}
real skew_double_exponential_lccdf(number y, finite mu, positive sigma, probability tau) {
  return skew_double_exponential_lcdf(-y | -mu, sigma, 1 - tau);
}
real skew_double_exponential_rng(finite mu, positive sigma, probability tau) {
  return mu + sigma / 2 * (exponential_rng(tau) - exponential_rng(1 - tau));
}

real logistic_lpdf(finite y, finite mu, positive sigma) {
  real z = (y - mu) / sigma;
  return z - 2 * log1p_exp(z) - log(sigma);
}
real logistic_lcdf(number y, finite mu, positive sigma) { return log_inv_logit((y - mu) / sigma); }
real logistic_lccdf(number y, finite mu, positive sigma) { return log1m_inv_logit((y - mu) / sigma); }
real logistic_rng(finite mu, positive sigma) { return mu + sigma * logit(uniform__()); }

real gumbel_lpdf(number y, finite mu, positive beta) {
  real z = (mu - y) / beta;
  return z - exp(z) - log(beta);
}
real gumbel_lcdf(number y, finite mu, positive beta) { return -exp((mu - y) / beta); }
real gumbel_lccdf(number y, finite mu, positive beta) { return log_inv_cloglog__((mu - y) / beta); }
real gumbel_rng(finite mu, positive beta) { return mu - beta * log(exponential_rng(1)); }
real log_inv_cloglog__(real x) { return x < -40 ? x : log1m_exp(-exp(max(x, -40))); }

real lognormal_lpdf(nonnegative y, finite mu, positive sigma) {
  if (y == 0) return negative_infinity();
  return -0.5 * square((log(y) - mu) / sigma) - log(sigma) - log(y) - 0.9189385332046728;
}
real lognormal_lcdf(nonnegative y, finite mu, positive sigma) { return y == 0 ? negative_infinity() : log_phi__((log(y) - mu) / sigma); }
real lognormal_lccdf(nonnegative y, finite mu, positive sigma) { return y == 0 ? 0 : log_phi__((mu - log(y)) / sigma); }
real lognormal_rng(finite mu, positive sigma) { return exp(normal_rng(mu, sigma)); }

real gamma_lpdf(nonnegative y, positive alpha, positive beta) {
  return lmultiply(alpha - 1, y) - beta * y + alpha * log(beta) - lgamma(alpha);
}
real gamma_lcdf(nonnegative y, positive alpha, positive beta) { return y == 0 ? negative_infinity() : log_gamma_p__(alpha, beta * y); }
real gamma_lccdf(nonnegative y, positive alpha, positive beta) { return y == 0 ? 0 : log_gamma_q__(alpha, beta * y); }
real gamma_rng(positive alpha, positive beta) { return exp(log_gamma_draw__(alpha, uniform__())) / beta; }

real inv_gamma_lpdf(number y, positive alpha, positive beta) {
  if (y <= 0) return negative_infinity();
  return -(alpha + 1) * log(y) - beta / y + alpha * log(beta) - lgamma(alpha);
}
real inv_gamma_lcdf(nonnegative y, positive alpha, positive beta) { return y == 0 ? negative_infinity() : log_gamma_q__(alpha, beta / y); }
real inv_gamma_lccdf(nonnegative y, positive alpha, positive beta) { return y == 0 ? 0 : log_gamma_p__(alpha, beta / y); }
real inv_gamma_rng(positive alpha, positive beta) { return 1 / gamma_rng(alpha, beta); }

real chi_square_lpdf(nonnegative y, positive nu) { return gamma_lupdf(y | nu / 2, 0.5); }
real chi_square_lcdf(nonnegative y, positive nu) { return gamma_lcdf(y | nu / 2, 0.5); }
real chi_square_lccdf(nonnegative y, positive nu) { return gamma_lccdf(y | nu / 2, 0.5); }
real chi_square_rng(positive nu) { return gamma_rng(nu / 2, 0.5); }

real inv_chi_square_lpdf(number y, positive nu) { return inv_gamma_lupdf(y | nu / 2, 0.5); }
real inv_chi_square_lcdf(nonnegative y, positive nu) { return inv_gamma_lcdf(y | nu / 2, 0.5); }
real inv_chi_square_lccdf(nonnegative y, positive nu) { return inv_gamma_lccdf(y | nu / 2, 0.5); }
real inv_chi_square_rng(positive nu) { return inv_gamma_rng(nu / 2, 0.5); }

real scaled_inv_chi_square_lpdf(number y, positive nu, positive sigma) { return inv_gamma_lupdf(y | nu / 2, nu / 2 * square(sigma)); }
real scaled_inv_chi_square_lcdf(nonnegative y, positive nu, positive sigma) { return inv_gamma_lcdf(y | nu / 2, nu / 2 * square(sigma)); }
real scaled_inv_chi_square_lccdf(nonnegative y, positive nu, positive sigma) { return inv_gamma_lccdf(y | nu / 2, nu / 2 * square(sigma)); }
real scaled_inv_chi_square_rng(positive nu, positive sigma) { return inv_gamma_rng(nu / 2, nu / 2 * square(sigma)); }

real exponential_lpdf(nonnegative y, positive beta) { return log(beta) - beta * y; }
real exponential_lcdf(nonnegative y, positive beta) { return log1m_exp(-beta * y); }
real exponential_lccdf(nonnegative y, positive beta) { return -beta * y; }
real exponential_rng(positive beta) { return -log(uniform__()) / beta; }

// The log of the cumulative hazard, (y / sigma)^alpha.
real log_hazard__(real y, real alpha, real sigma) { return alpha * (log(y) - log(sigma)); }
real weibull_lpdf(finite y, positive alpha, positive sigma) {
  if (y < 0) return negative_infinity();
  return log(alpha) + lmultiply(alpha - 1, y) - alpha * log(sigma) + weibull_lccdf(y | alpha, sigma);
}
real weibull_lcdf(nonnegative y, positive alpha, positive sigma) { return y == 0 ? negative_infinity() : log_inv_cloglog__(log_hazard__(y, alpha, sigma)); }
real weibull_lccdf(nonnegative y, positive alpha, positive sigma) { return y == 0 ? 0 : -exp(log_hazard__(y, alpha, sigma)); }
real weibull_rng(positive alpha, positive sigma) { return sigma * exponential_rng(1) ^ (1 / alpha); }

real frechet_lpdf(positive y, positive alpha, positive sigma) {
  return log(alpha) - (alpha + 1) * log(y) + alpha * log(sigma) - exp(-log_hazard__(y, alpha, sigma));
}
real frechet_lcdf(positive y, positive alpha, positive sigma) { return -exp(-log_hazard__(y, alpha, sigma)); }
real frechet_lccdf(positive y, positive alpha, positive sigma) { return log_inv_cloglog__(-log_hazard__(y, alpha, sigma)); }
real frechet_rng(positive alpha, positive sigma) { return sigma * exponential_rng(1) ^ (-1 / alpha); }

real rayleigh_lpdf(positive y, positive sigma) { return -0.5 * square(y / sigma) - 2 * log(sigma) + log(y); }
real rayleigh_lcdf(nonnegative y, positive sigma) { return log1m_exp(rayleigh_lccdf(y | sigma)); }
real rayleigh_lccdf(nonnegative y, positive sigma) { return -0.5 * square(y / sigma); }
real rayleigh_rng(positive sigma) { return sigma * sqrt(exponential_rng(0.5)); }

real loglogistic_lpdf(positive y, positive alpha, positive beta) {
  return log(beta) + (log_hazard__(y, beta, alpha) - log(y)) - 2 * log1p_exp(log_hazard__(y, beta, alpha));
}
real loglogistic_lcdf(nonnegative y, positive alpha, positive beta) { return y == 0 ? negative_infinity() : log_inv_logit(log_hazard__(y, beta, alpha)); }
real loglogistic_lccdf(nonnegative y, positive alpha, positive beta) { return y == 0 ? 0 : log1m_inv_logit(log_hazard__(y, beta, alpha)); }
real loglogistic_rng(positive alpha, positive beta) { return alpha * exp(logit(uniform__()) / beta); }

real pareto_lpdf(number y, positive y_min, positive alpha) {
  if (y < y_min) return negative_infinity();
  return log(alpha) - (alpha + 1) * log(y) + alpha * log(y_min);
}
real pareto_lcdf(nonnegative y, positive y_min, positive alpha) { return y <= y_min ? negative_infinity() : log1m_exp(pareto_lccdf(y | y_min, alpha)); }
real pareto_lccdf(nonnegative y, positive y_min, positive alpha) { return y < y_min ? 0 : -log_hazard__(y, alpha, y_min); }
real pareto_rng(positive y_min, positive alpha) { return y_min * exp(exponential_rng(alpha)); }

real pareto_type_2_lpdf(number y, finite mu, positive lambda, positive alpha) {
  return log(alpha) - log(lambda) + pareto_type_2_lccdf(y | mu, lambda, alpha + 1);
}
real pareto_type_2_lcdf(number y, finite mu, positive lambda, positive alpha) { return log1m_exp(pareto_type_2_lccdf(y | mu, lambda, alpha)); }
real pareto_type_2_lccdf(number y, finite mu, positive lambda, positive alpha) {
  if (y < mu) reject("y is ", y, ", but must be at least mu, ", mu);
  return -alpha * log1p((y - mu) / lambda);
}
real pareto_type_2_rng(finite mu, positive lambda, positive alpha) { return mu + lambda * expm1(exponential_rng(alpha)); }

// x·log(1 − y), with 0 for 0·log 0.
real times_log1m__(real x, real y) { return x == 0 && y == 1 ? 0 : x * log1m(y); }
real beta_lpdf(probability theta, positive alpha, positive beta) {
  return lmultiply(alpha - 1, theta) + times_log1m__(beta - 1, theta) + lgamma(alpha + beta) - lgamma(alpha) - lgamma(beta);
}
real beta_lcdf(probability theta, positive alpha, positive beta) {
  return theta == 0 ? negative_infinity() : theta == 1 ? 0 : log_inc_beta__(alpha, beta, theta);
}
real beta_lccdf(probability theta, positive alpha, positive beta) { return beta_lcdf(1 - theta | beta, alpha); }
real beta_rng(positive alpha, positive beta) { return inv_logit(log_gamma_draw__(alpha, uniform__()) - log_gamma_draw__(beta, uniform__())); }

real beta_proportion_lpdf(probability theta, proportion mu, positive kappa) {
  return (lmultiply(mu * kappa - 1, theta) + times_log1m__((1 - mu) * kappa - 1, theta))
         + lgamma(kappa) - lgamma(mu * kappa) - lgamma((1 - mu) * kappa);
}
real beta_proportion_lcdf(probability theta, proportion mu, positive kappa) { return beta_lcdf(theta | mu * kappa, (1 - mu) * kappa); }
real beta_proportion_lccdf(probability theta, proportion mu, positive kappa) { return beta_lccdf(theta | mu * kappa, (1 - mu) * kappa); }
real beta_proportion_rng(proportion mu, positive kappa) { return beta_rng(mu * kappa, (1 - mu) * kappa); }

real width__(real alpha, real beta) {
  if (!(alpha < beta)) reject("alpha is ", alpha, ", but must be below beta, ", beta);
  return beta - alpha;
}
real uniform_lpdf(number y, finite alpha, finite beta) {
  real width = width__(alpha, beta);
  if (y < alpha || y > beta) return negative_infinity();
  return -log(width);
}
real uniform_lcdf(number y, finite alpha, finite beta) { return log(min(max((y - alpha) / width__(alpha, beta), 0), 1)); }
real uniform_lccdf(number y, finite alpha, finite beta) { return log(min(max((beta - y) / width__(alpha, beta), 0), 1)); }
real uniform_rng(finite alpha, finite beta) { return alpha + width__(alpha, beta) * uniform__(); }

real von_mises_lpdf(finite y, finite mu, nonnegative kappa) { return kappa * cos(y - mu) - log_bessel_i__(0, kappa) - log(2 * pi()); }
// The mass from −π up to any angle, which gains 1 with each turn.
real von_mises_turns__(real angle, real kappa) {
  real turns = floor((angle + pi()) / (2 * pi()));
  return turns + von_mises_mass__(angle - 2 * pi() * turns, kappa);
}
real von_mises_lcdf(number y, finite mu, positive kappa) {
  if (abs(y) > pi()) reject("y is ", y, ", but must be from -pi to pi");
  return log(von_mises_turns__(y - mu, kappa) - von_mises_turns__(-pi() - mu, kappa));
}
real von_mises_lccdf(number y, finite mu, positive kappa) { return von_mises_lcdf(-y | -mu, kappa); }
real von_mises_rng(finite mu, nonnegative kappa) { return mu - 2 * pi() * floor((mu + pi()) / (2 * pi())) + von_mises_draw__(kappa, uniform__()); }

// The time to the upper boundary. Navarro and Fuss's (2009) two series, each where a few terms reach full precision.
real wiener_lpdf(positive y, positive alpha, nonnegative tau, proportion beta, finite delta, nonnegative var_delta) {
  if (!(y > tau)) reject("y is ", y, ", but must be above tau, ", tau);
  real t = y - tau;
  real u = t / square(alpha);
  real w = 1 - beta;
  real short = 0;
  real long = 0;
  for (k in -3 : 3) short += (w + 2 * k) * exp(-2 * k * (w + k) / min(u, 0.5));
  for (k in 1 : 4) long += k * sin(k * pi() * w) * exp((1 - k * k) * square(pi()) * max(u, 0.5) / 2);
  real spread = 1 + square(var_delta) * t;
  return (u < 0.5 ? log(short) - square(w) / (2 * u) - log(2 * pi() * u ^ 3) / 2 : log(pi() * long) - square(pi()) * u / 2)
         + (square(alpha * w * var_delta) + 2 * alpha * w * delta - square(delta) * t) / (2 * spread) - log(spread) / 2 - 2 * log(alpha);
}
real wiener_lpdf(positive y, positive alpha, nonnegative tau, proportion beta, finite delta) { return wiener_lpdf(y | alpha, tau, beta, delta, 0); }
