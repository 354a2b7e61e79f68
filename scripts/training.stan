// The launcher's build runs this to learn which classes a Stan program loads. It touches each part of the compiler.
functions {
  real bent(real x) {
    if (x > 1) return 2 * x - 1;
    return square(x);
  }
}
data {
  int<lower=1> J;
  vector[J] estimate;
}
transformed data {
  matrix[300, J] X;
  for (n in 1 : 300) X[n] = to_row_vector(normal_rng(zeros_vector(J), 1));
  array[300] int y = bernoulli_logit_rng(X[ : , 1]);
}
parameters {
  vector[J] beta;
  real<lower=0> sigma;
  real<lower=0, upper=1> share;
  simplex[3] weights;
}
transformed parameters {
  vector<lower=0>[300] scales = sigma * exp(share * X[ : , 2] / 10);
}
model {
  beta ~ multi_normal(estimate / 100, add_diag(gp_exp_quad_cov(to_array_1d(estimate), 1, 1 + share), 1));
  y ~ bernoulli_logit(X * beta);
  X[ : , 3] ~ normal(weights[1], scales);
  X[ : , 4] ~ normal(weights[2] * X[ : , 5], sigma);
  share ~ beta(2, 2) T[0, ];
  target += -bent(sigma);
}
generated quantities {
  real again = student_t_rng(3, 0, sigma);
}
