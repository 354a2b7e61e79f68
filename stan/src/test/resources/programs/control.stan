// User functions, and branches, loops and indexes that depend on the parameters.
functions {
  real twice(real x) { return 2 * x; }
  real twice(int n) { return 20 * n; }
  vector twice(vector x) { return x + x; }
  int is_odd(int n);
  int is_even(int n) { return n == 0 ? 1 : is_odd(n - 1); }
  int is_odd(int n) { return n == 0 ? 0 : is_even(n - 1); }
  real halved(real x) {
    if (abs(x) < 0.1) return x;
    return 1 + halved(x / 2);
  }
  real huber(real x, real k) {
    if (x > k) {
      return k * (x - k / 2);
    } else if (x < -k) {
      return -k * (x + k / 2);
    }
    return square(x) / 2;
  }
  vector first_negative(vector x) {
    vector[2] found = [0, 0]';
    for (n in 1 : size(x)) {
      found += [1, x[n]]';
      if (x[n] < 0) return found;
    }
    return -found;
  }
  tuple(real, int) largest(vector x) {
    int best = 1;
    for (n in 2 : size(x)) {
      if (x[n] > x[best]) best = n;
    }
    return (x[best], best);
  }
  real shifted_lpdf(real y, real mu, data real scale) { return normal_lupdf(y | mu + 1, scale); }
  real shifted_lcdf(real y, real mu, data real scale) { return normal_lcdf(y | mu + 1, scale); }
  real shifted_lccdf(real y, real mu, data real scale) { return normal_lccdf(y | mu + 1, scale); }
  real tally_lpmf(array[] int y, real rate) { return poisson_lupmf(y | rate); }
  real part_lpmf(array[] int y, int start, int end, vector rates) { return poisson_lupmf(y | rates[start : end]); }
  real plain_part(array[] real y, int start, int end, real mu) { return normal_lpdf(y | mu, 1) + end - start + 1; }
  vector job(vector shared, vector own, data array[] real reals, data array[] int ints) { return own * shared[ints[1]] + reals[1]; }
  real centred_lp(real x) {
    x ~ normal(0, 3);
    return x - 1;
  }
  real positive_jacobian(real x) {
    jacobian += x;
    return exp(x);
  }
  void require_small(real x) {
    if (x > 100) reject("too large: ", x);
  }
}
transformed data {
  array[3] int counts = {2, 0, 5};
  real two = 2;
}
parameters {
  vector[6] x;
  real<lower=0> rate;
  real<lower=-1, upper=2> cut;
}
transformed parameters {
  real scale = positive_jacobian(x[1]);
  real centred = centred_lp(x[2]);
  vector[2] found = first_negative(x);
}
model {
  real total = twice(x[1]) + twice(3) + sum(twice(x)) + is_even(7) + halved(x[3]) + largest(x).1 * largest(x).2;
  real width = x[4] > 0 ? 1 : 2;
  int turns = 0;
  require_small(total / 10);
  profile("loops") {
    for (n in 1 : 6) {
      if (x[n] > 0.6) break;
      if (x[n] < -0.5 || x[n] * x[1] > 0.2) continue;
      total += huber(3 * x[n], rate);
    }
  }
  while (1) {
    turns += 1;
    if (turns * rate > 3) break;
  }
  for (n in 1 : turns) total += x[1] / n;
  total += x[5] > 0 ? sqrt(x[5]) : log(-x[5]);
  target += total + found[1] * found[2] + scale * centred;
  x[6] ~ normal(0, width);
  x[1] ~ shifted(x[2], two);
  target += shifted_lpdf(x[1] | x[3], two);
  counts ~ tally(rate);
  target += reduce_sum(part_lupmf, counts, 1, exp(x[1 : 3])) + reduce_sum_static(plain_part, to_array_1d(x), 2, rate);
  target += map_rect(job, x, {x[1 : 2], x[3 : 4]}, {{0.5}, {1.5}}, {{6}, {5}});
  rate ~ normal(x[1], 2) T[0, ];
  cut ~ student_t(4, x[2], scale) T[-1, 2];
  cut ~ shifted(x[1], two) T[ , 2];
  x ~ cauchy(cut, 1) T[-3, 3 + rate];
  x[1 : 3] ~ normal(x[4 : 6], scale) T[-4, ];
  counts[1] ~ poisson(rate) T[1, 6];
  counts[3] ~ neg_binomial_2(rate, scale) T[2, ];
  counts ~ binomial(9, inv_logit(cut)) T[ , 7];
  target += 0.001 * target();
}
