// Functions of scalars. Each also applies to every number of a container.
// One without a body is an operation of the graph, or is in Native. A name that ends in __ is hidden from programs.

real target();
real uniform__();
real detach__(real x);
int as_int__(real x);

real pi() { return 3.141592653589793; }
real e() { return 2.718281828459045; }
real sqrt2() { return sqrt(2); }
real log2() { return log(2); }
real log10() { return log(10); }
real not_a_number() { return 0.0 / 0.0; }
real positive_infinity() { return 1.0 / 0.0; }
real negative_infinity() { return -1.0 / 0.0; }
real machine_precision() { return 2.220446049250313e-16; }

// The operators by name.
any add(any x, any y) { return x + y; }
any subtract(any x, any y) { return x - y; }
any multiply(any x, any y) { return x * y; }
any divide(any x, any y) { return x / y; }
any elt_multiply(any x, any y) { return x .* y; }
any elt_divide(any x, any y) { return x ./ y; }
any minus(any x) { return -x; }
any plus(any x) { return x; }
int modulus(int x, int y) { return x % y; }
int logical_negation(real x) { return !x; }
int logical_and(real x, real y) { return x && y; }
int logical_or(real x, real y) { return x || y; }
int logical_eq(real x, real y) { return x == y; }
int logical_neq(real x, real y) { return x != y; }
int logical_lt(real x, real y) { return x < y; }
int logical_lte(real x, real y) { return x <= y; }
int logical_gt(real x, real y) { return x > y; }
int logical_gte(real x, real y) { return x >= y; }

// Steps and rounding.
int abs(int x);
real abs(real x);
int min(int x, int y);
real min(real x, real y);
int max(int x, int y);
real max(real x, real y);
real floor(real x);
real round(real x);
real fmod(real x, real y);
real ceil(real x) { return 0 - floor(-x); }
real trunc(real x) { return x < 0 ? ceil(x) : floor(x); }
real step(real x) { return !(x < 0); }
int int_step(real x) { return x > 0; }
int is_nan(real x) { return x != x; }
int is_inf(real x) { return abs(x) == positive_infinity(); }
real fmin(real x, real y) { return x < y || y != y ? x : y; }
real fmax(real x, real y) { return x > y || y != y ? x : y; }
real fdim(real x, real y) { return x <= y ? 0 : x - y; }
int to_int(real x) {
  if (!(abs(x) < 2147483648.0)) reject(x, " is beyond the range of an int");
  return as_int__(trunc(x) + 0.0);
}

// Powers and logarithms.
real square(real x);
real sqrt(real x);
real cbrt(real x);
real pow(real x, real y);
real hypot(real x, real y);
real exp(real x);
real expm1(real x);
real log(real x);
real log1p(real x);
real log1m_exp(real x);
real log_sum_exp(real x, real y);
real exp2(real x) { return 2 ^ x; }
real log2(real x) { return log(x) / log(2); }
real log10(real x) { return log(x) / log(10); }
real inv(real x) { return 1 / x; }
real inv_sqrt(real x) { return 1 / sqrt(x); }
real inv_square(real x) { return 1 / square(x); }
real ldexp(real x, int y) { return x * 2 ^ y; }
real fma(real x, real y, real z) { return x * y + z; }
real log1m(real x) { return log1p(-x); }
real log1p_exp(real x) { return log_sum_exp(x, 0); }
real lmultiply(real x, real y) { return x == 0 && y == 0 ? 0 : x * log(y); }
real log_diff_exp(real x, real y) { return y == negative_infinity() ? x : x + log1m_exp(y - x); }
real log_mix(probability theta, number lp1, number lp2) { return log_sum_exp(log(theta) + lp1, log1m(theta) + lp2); }

// Angles.
real sin(real x);
real cos(real x);
real tan(real x);
real asin(real x);
real acos(real x);
real atan(real x);
real atan2(real y, real x);
real sinh(real x);
real cosh(real x);
// By the exponential, which has vector code; near 0 that would lose digits, and the series does not.
real tanh(real x) {
  real s = square(x);
  return s < 0.003 ? x + x * s * (-1.0 / 3 + s * (2.0 / 15 + s * (-17.0 / 315 + s * 62 / 2835))) : 1 - 2 / (1 + exp(2 * min(x, 300)));
}
real asinh(real x);
real acosh(real x) { return log(x + sqrt(x - 1) * sqrt(x + 1)); }
real atanh(real x) { return (log1p(x) - log1m(x)) / 2; }

// Links.
real logit(real p) { return log(p / (1 - p)); }
real inv_logit(real x) { return 1 / (1 + exp(-x)); }
real inv_cloglog(real x) { return -expm1(-exp(x)); }
real log_inv_logit(real x) { return -log_sum_exp(-x, 0); }
real log1m_inv_logit(real x) { return -log_sum_exp(x, 0); }
real log_inv_logit_diff(real x, real y) { return log_inv_logit(x) + log1m_inv_logit(y) + log1m_exp(y - x); }
real binary_log_loss(binary y, real y_hat) { return y ? -log(y_hat) : -log1m(y_hat); }

// The normal's tails.
real erf(real x);
real erfc(real x);
real inv_erfc(real x);
real owens_t(real h, real a);
real log_phi__(real x);
real log_phi_inverse__(real log_p);
real Phi(number x) { return erfc(-x / sqrt(2)) / 2; }
real Phi_approx(real x) { return inv_logit(0.07056 * x ^ 3 + 1.5976 * x); }
real inv_Phi(probability p) { return -sqrt(2) * inv_erfc(2 * p); }
real std_normal_qf(probability p) { return inv_Phi(p); }
real std_normal_log_qf(real log_p) { return log_phi_inverse__(log_p); }

// Gamma and beta.
real tgamma(real x);
real lgamma(real x);
real digamma(real x);
real trigamma(real x);
real lbeta(real alpha, real beta);
real log_gamma_p__(real a, real z);
real log_gamma_q__(real a, real z);
real log_inc_beta__(real alpha, real beta, real x);
real inv_inc_beta(positive alpha, positive beta, probability p);
real beta(real alpha, real beta) { return exp(lbeta(alpha, beta)); }
real gamma_p(positive a, nonnegative z) { return exp(log_gamma_p__(a, z)); }
real gamma_q(positive a, nonnegative z) { return exp(log_gamma_q__(a, z)); }
real inc_beta(positive alpha, positive beta, probability x) { return exp(log_inc_beta__(alpha, beta, x)); }
real lchoose(real x, real y) { return y == 0 ? 0 : -log1p(x) - lbeta(x - y + 1, y + 1); }
int choose(count x, count y) { return y > x ? 0 : to_int(round(exp(lchoose(x, y)))); }
real log_falling_factorial(real x, real n) { return lgamma(x + 1) - lgamma(x - n + 1); }
real log_rising_factorial(real x, real n) { return lgamma(x + n) - lgamma(x); }
real falling_factorial(real x, count n) { return rising_factorial(x - n + 1, n); }
int falling_factorial(int x, count n) { return rising_factorial(x - n + 1, n); }
int rising_factorial(int x, count n) { return to_int(rising_factorial(1.0 * x, n)); }
real rising_factorial(real x, count n) {
  real product = 1;
  for (k in 0 : n - 1) product *= x + k;
  return product;
}
real lmgamma(int n, real x) {
  real total = n * (n - 1.0) / 4 * log(pi());
  for (k in 1 : n) total += lgamma(x + (1.0 - k) / 2);
  return total;
}

// Bessel and others.
real bessel_j__(real v, real x);
real bessel_y__(real v, real x);
real log_bessel_i__(real v, real x);
real log_bessel_k__(real v, real x);
real lambert_w__(real branch, real x);
real bessel_first_kind(int v, real x) { return bessel_j__(v, x); }
real bessel_second_kind(int v, positive x) { return bessel_y__(v, x); }
real log_modified_bessel_first_kind(nonnegative v, nonnegative z) { return log_bessel_i__(v, z); }
real modified_bessel_first_kind(int v, real z) { return (v % 2 && z < 0 ? -1 : 1) * exp(log_bessel_i__(abs(v), abs(z))); }
real modified_bessel_second_kind(int v, positive z) { return exp(log_bessel_k__(v, z)); }
real lambert_w0(real x) { return lambert_w__(0, x); }
real lambert_wm1(real x) { return lambert_w__(-1, x); }
real hypergeometric_1F0(real a, real z) {
  if (!(abs(z) < 1)) reject("z is ", z, ", but must be between -1 and 1");
  return (1 - z) ^ -a;
}
real hypergeometric_pFq(reals a, reals b, real z) {
  real term = 1;
  real total = 1;
  real largest = 1;
  real ratio = 1;
  int k = 0;
  // A term may be tiny and the later ones large, until k has passed every negative b.
  while (term != 0 && (abs(term) > 1e-17 * abs(total) || abs(ratio) >= 1 || (size(b) && k < -min(b)))) {
    ratio = z * prod(a + k) / (prod(b + k) * (k + 1));
    term *= ratio;
    total += term;
    largest = fmax(largest, abs(term));
    k += 1;
    if (k > 100000 || !(abs(total) < positive_infinity())) reject("the series does not converge at z = ", z);
  }
  if (term != 0 && largest > 1e9 * abs(total)) reject("the terms of the series cancel at z = ", z);
  return total;
}
real hypergeometric_3F2(reals a, reals b, real z) {
  require_size__(size(a), 3);
  require_size__(size(b), 2);
  return hypergeometric_pFq(a, b, z);
}
real hypergeometric_2F1(real a1, real a2, real b1, real z) {
  if (z == 1 && b1 > a1 + a2) return tgamma(b1) * tgamma(b1 - a1 - a2) / (tgamma(b1 - a1) * tgamma(b1 - a2));
  if (z < 0) return hypergeometric_pFq([b1 - a1, a2]', [b1]', z / (z - 1)) * (1 - z) ^ -a2;
  return hypergeometric_pFq([a1, a2]', [b1]', z);
}
