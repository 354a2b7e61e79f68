// Distributions of one int, on the same terms as those of one real.

int poisson_draw__(real lambda, real uniform);
int binomial_draw__(real N, real theta, real uniform);

real bernoulli_lpmf(binary y, probability theta) { return y ? log(theta) : log1m(theta); }
real bernoulli_lcdf(int y, probability theta) { return y < 0 ? negative_infinity() : y > 0 ? 0 : log1m(theta); }
real bernoulli_lccdf(int y, probability theta) { return y < 0 ? 0 : y > 0 ? negative_infinity() : log(theta); }
int bernoulli_rng(probability theta) { return uniform__() < theta; }

real bernoulli_logit_lpmf(binary y, number alpha) { return -log_sum_exp((1 - 2 * y) * alpha, 0); }
int bernoulli_logit_rng(finite alpha) { return bernoulli_rng(inv_logit(alpha)); }
real bernoulli_logit_glm_lpmf(any y, any x, any alpha, vector beta) { return bernoulli_logit_lupmf(y | x * beta + alpha); }
array[] int bernoulli_logit_glm_rng(any x, vector alpha, vector beta) { return bernoulli_logit_rng(x * beta + alpha); }

real ways__(int n, int N) {
  if (n > N) reject("the count is ", n, ", but must be at most the number of trials, ", N);
  return lchoose(N, n);
}
real binomial_lpmf(count n, count N, probability theta) { return ways__(n, N) + lmultiply(n, theta) + times_log1m__(N - n, theta); }
real binomial_lcdf(int n, count N, probability theta) { return n < 0 ? negative_infinity() : n >= N ? 0 : log_inc_beta__(N - n, n + 1.0, 1 - theta); }
real binomial_lccdf(int n, count N, probability theta) { return n < 0 ? 0 : n >= N ? negative_infinity() : log_inc_beta__(n + 1.0, N - n, theta); }
int binomial_rng(count N, probability theta) { return binomial_draw__(N, theta, uniform__()); }

real binomial_logit_lpmf(count n, count N, finite alpha) {
  return ways__(n, N) + (n == N ? N * log_inv_logit(alpha) : n * alpha - N * log1p_exp(alpha));
}
real binomial_logit_glm_lpmf(any n, any N, any x, any alpha, vector beta) { return binomial_logit_lupmf(n | N, x * beta + alpha); }

real beta_binomial_lpmf(int n, count N, positive alpha, positive beta) {
  if (n < 0 || n > N) return negative_infinity();
  return lchoose(N, n) + lbeta(n + alpha, N - n + beta) - lbeta(alpha, beta);
}
real beta_binomial_lcdf(int n, count N, positive alpha, positive beta) {
  if (n < 0 || n >= N) return n < 0 ? negative_infinity() : 0;
  vector[n + 1] terms = rep_vector(beta_binomial_lpmf(0 | N, alpha, beta), n + 1);
  for (k in 1 : n) terms[k + 1] = log((N - k + 1.0) / k * (k - 1 + alpha) / (N - k + beta));
  return log_sum_exp(cumulative_sum(terms));
}
real beta_binomial_lccdf(int n, count N, positive alpha, positive beta) { return beta_binomial_lcdf(N - n - 1 | N, beta, alpha); }
int beta_binomial_rng(count N, positive alpha, positive beta) { return binomial_rng(N, beta_rng(alpha, beta)); }

real hypergeometric_lpmf(count n, count N, count a, count b) {
  if (n > N || n > a || N - n > b) reject(n, " successes in ", N, " draws from ", a, " and ", b, " cannot happen");
  return lchoose(a, n) + lchoose(b, N - n) - lchoose(a + b, N);
}
int hypergeometric_rng(count N, count a, count b) {
  if (N > a + b) reject(N, " draws from ", a, " and ", b, " cannot happen");
  int n = 0;
  for (drawn in 0 : N - 1) n += uniform__() * (a + b - drawn) < a - n;
  return n;
}

real poisson_lpmf(count n, nonnegative lambda) { return lmultiply(n, lambda) - lambda - lgamma(n + 1.0); }
real poisson_lcdf(int n, nonnegative lambda) { return n < 0 ? negative_infinity() : log_gamma_q__(n + 1.0, lambda); }
real poisson_lccdf(int n, nonnegative lambda) { return n < 0 ? 0 : log_gamma_p__(n + 1.0, lambda); }
int poisson_rng(nonnegative lambda) {
  if (!(lambda < 1073741824)) reject("the rate is ", lambda, ", but must be below 2^30 for the count to fit in an int");
  return poisson_draw__(lambda, uniform__());
}

real poisson_log_lpmf(count n, number alpha) { return (n == 0 ? 0 : n * alpha) - exp(alpha) - lgamma(n + 1.0); }
int poisson_log_rng(finite alpha) { return poisson_rng(exp(alpha)); }
real poisson_log_glm_lpmf(any y, any x, any alpha, vector beta) { return poisson_log_lupmf(y | x * beta + alpha); }

// log C(n + r − 1, n), in a form that keeps its digits for an r that is tiny or huge.
real multisets__(int n, real r) { return n == 0 ? 0 : -log(n) - lbeta(r, n); }
real neg_binomial_lpmf(count n, positive alpha, positive beta) { return multisets__(n, alpha) - alpha * log1p(1 / beta) - n * log1p(beta); }
real neg_binomial_lcdf(int n, positive alpha, positive beta) { return n < 0 ? negative_infinity() : log_inc_beta__(alpha, n + 1.0, beta / (1 + beta)); }
real neg_binomial_lccdf(int n, positive alpha, positive beta) { return n < 0 ? 0 : log_inc_beta__(n + 1.0, alpha, 1 / (1 + beta)); }
int neg_binomial_rng(positive alpha, positive beta) { return poisson_rng(gamma_rng(alpha, beta)); }

real neg_binomial_2_lpmf(count n, positive mu, positive phi) {
  return multisets__(n, phi) + n * log(mu) - n * log(phi) - (n + phi) * log1p(mu / phi);
}
real neg_binomial_2_lcdf(int n, positive mu, positive phi) { return neg_binomial_lcdf(n | phi, phi / mu); }
real neg_binomial_2_lccdf(int n, positive mu, positive phi) { return neg_binomial_lccdf(n | phi, phi / mu); }
int neg_binomial_2_rng(positive mu, positive phi) { return neg_binomial_rng(phi, phi / mu); }

real neg_binomial_2_log_lpmf(count n, finite eta, positive phi) {
  return multisets__(n, phi) + n * eta - n * log(phi) - (n + phi) * log1p_exp(eta - log(phi));
}
int neg_binomial_2_log_rng(finite eta, positive phi) { return neg_binomial_2_rng(exp(eta), phi); }
real neg_binomial_2_log_glm_lpmf(any y, any x, any alpha, vector beta, any phi) { return neg_binomial_2_log_lupmf(y | x * beta + alpha, phi); }

real beta_neg_binomial_lpmf(count n, positive r, positive alpha, positive beta) {
  return lbeta(n + r, alpha + beta) - lbeta(r, alpha) + (lgamma(n + beta) - lgamma(beta)) - lgamma(n + 1.0);
}
real beta_neg_binomial_lcdf(int n, positive r, positive alpha, positive beta) {
  if (n < 0) return negative_infinity();
  vector[n + 1] terms = rep_vector(beta_neg_binomial_lpmf(0 | r, alpha, beta), n + 1);
  for (k in 1 : n) terms[k + 1] = log((k - 1 + r) * (k - 1 + beta) / (k * (k - 1 + r + alpha + beta)));
  return log_sum_exp(cumulative_sum(terms));
}
real beta_neg_binomial_lccdf(int n, positive r, positive alpha, positive beta) { return log1m_exp(beta_neg_binomial_lcdf(n | r, alpha, beta)); }
int beta_neg_binomial_rng(positive r, positive alpha, positive beta) { return neg_binomial_rng(r, gamma_rng(alpha, 1) / gamma_rng(beta, 1)); }

real yule_simon_lpmf(natural n, positive alpha) { return log(alpha) + (lbeta(n, alpha + 1) - lgamma(n)) + lgamma(n); }
real yule_simon_lcdf(int n, positive alpha) { return n < 1 ? negative_infinity() : log1m_exp(yule_simon_lccdf(n | alpha)); }
real yule_simon_lccdf(int n, positive alpha) { return n < 1 ? 0 : log(n) + lbeta(n, alpha + 1); }
int yule_simon_rng(positive alpha) { return 1 + to_int(log(uniform__()) / log1m_exp(-exponential_rng(alpha))); }

real choices__(int lower, int upper) {
  if (lower > upper) reject("the lower end, ", lower, ", is above the upper one, ", upper);
  return 1.0 + upper - lower;
}
real discrete_range_lpmf(int y, int lower, int upper) { return y < lower || y > upper ? negative_infinity() : -log(choices__(lower, upper)); }
real discrete_range_lcdf(int y, int lower, int upper) { return log(min(max((1.0 + y - lower) / choices__(lower, upper), 0), 1)); }
real discrete_range_lccdf(int y, int lower, int upper) { return log(min(max((1.0 * upper - y) / choices__(lower, upper), 0), 1)); }
int discrete_range_rng(int lower, int upper) { return as_int__(lower + floor(uniform__() * choices__(lower, upper))); }

int category__(int y, int K) {
  if (y < 1 || y > K) reject("the category is ", y, ", but must be from 1 to ", K);
  return min(max(y, 1), K);
}
real categorical_lpmf(int y, simplex theta) { return log(theta[category__(y, size(theta))]); }
int categorical_rng(simplex theta) {
  vector[size(theta)] below = cumulative_sum(theta);
  real u = uniform__() * below[size(theta)];
  int y = 1;
  for (k in 1 : size(theta) - 1) y += u >= below[k];
  return y;
}

real categorical_logit_lpmf(int y, vector beta) { return beta[category__(y, size(beta))] - log_sum_exp(beta); }
int categorical_logit_rng(vector beta) { return categorical_rng(softmax(beta)); }
real categorical_logit_glm_lpmf(any y, row_vector x, vector alpha, matrix beta) { return categorical_logit_lupmf(y | (x * beta)' + alpha); }
real categorical_logit_glm_lpmf(any y, matrix x, vector alpha, matrix beta) {
  matrix[rows(x), cols(beta)] products = x * beta;
  array[rows(x)] vector[cols(beta)] logits;
  for (n in 1 : rows(x)) logits[n] = products[n]' + alpha;
  return categorical_logit_lupmf(y | logits);
}

real ordered_logistic_lpmf(int y, finite eta, ordered c) {
  int k = category__(y, size(c) + 1);
  return (k > 1 ? log_inv_logit(eta - c[k - 1]) : 0) + (k <= size(c) ? log1m_inv_logit(eta - c[k]) : 0)
         + (k > 1 && k <= size(c) ? log1m_exp(c[k - 1] - c[k]) : 0);
}
int cuts_below__(real x, vector c) {
  int below = 0;
  for (cut in c) below += cut < x;
  return below;
}
int ordered_logistic_rng(finite eta, ordered c) { return 1 + cuts_below__(logistic_rng(eta, 1), c); }
real ordered_logistic_glm_lpmf(any y, any x, vector beta, vector c) { return ordered_logistic_lupmf(y | x * beta, c); }

real ordered_probit_lpmf(int y, finite eta, ordered c) {
  int k = category__(y, size(c) + 1);
  if (k == 1 || k > size(c)) return log_phi__(k == 1 ? c[1] - eta : eta - c[k - 1]);
  // By symmetry, both ends can be put in the lower tail, where the logs keep their digits.
  real centre = -abs((c[k - 1] + c[k]) / 2 - eta);
  real half = (c[k] - c[k - 1]) / 2;
  return log_diff_exp(log_phi__(centre + half), log_phi__(centre - half));
}
int ordered_probit_rng(finite eta, ordered c) { return 1 + cuts_below__(normal_rng(eta, 1), c); }
