// The effect of coaching on test scores in eight schools, in the non-centred form.
data {
  int<lower=1> J;
  vector[J] estimate;
  vector<lower=0>[J] std_error;
}
parameters {
  real mu;
  real<lower=0> tau;
  vector[J] z;
}
transformed parameters {
  vector[J] effect = mu + tau * z;
}
model {
  mu ~ normal(0, 5);
  tau ~ normal(0, 5);
  z ~ std_normal();
  estimate ~ normal(effect, std_error);
}
generated quantities {
  real new_school = normal_rng(mu, tau);
}
