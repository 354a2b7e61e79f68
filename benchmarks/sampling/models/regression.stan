// The model of `ergode regress` with its default priors, stated on the user's own columns.
data {
  int<lower=1> N;
  int<lower=1> D;
  int<lower=1, upper=3> family; // logistic, linear, Poisson
  matrix[N, D] X;
  vector[N] y;
}
transformed data {
  array[N] int counts = to_int(to_array_1d(family == 2 ? rep_vector(0, N) : y));
  real unit = family == 2 ? sd(y) : 1;
  real centre = family == 1 ? 0 : family == 2 ? mean(y) : log(mean(y));
  row_vector[D] means;
  vector[D] sds;
  for (j in 1:D) {
    means[j] = mean(X[:, j]);
    sds[j] = sd(X[:, j]);
  }
}
parameters {
  real at_means;
  vector<multiplier=unit ./ sds>[D] theta;
  real<lower=0> sigma;
}
transformed parameters {
  real intercept = at_means - means * theta;
}
model {
  at_means ~ normal(centre, 2.5 * unit);
  theta ~ normal(0, 2.5 * unit ./ sds);
  sigma ~ exponential(1 / unit);
  if (family == 1) {
    counts ~ bernoulli_logit(intercept + X * theta);
  } else if (family == 2) {
    y ~ normal(intercept + X * theta, sigma);
  } else {
    counts ~ poisson_log(intercept + X * theta);
  }
}
