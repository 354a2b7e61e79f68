// Differential-algebraic equations, and hypergeometric series.
functions {
  // Robertson's reactions, with the conservation of mass in place of the third rate.
  vector kinetics(real t, vector y, vector rate, array[] real k) {
    real slow = 0.04 * k[1] * y[1] - 1e4 * y[2] * y[3];
    return [rate[1] + slow, rate[2] - slow + 3e7 * k[2] * square(y[2]), sum(y) - 1]';
  }
  vector spring(real t, vector y, vector rate, real mass, real push) {
    return [rate[1] - y[2], mass * rate[2] + y[1] - push * sin(t)]';
  }
}
parameters {
  array[2] real<lower=0> k;
  vector[2] y0;
  real<lower=-1, upper=1> z;
}
transformed parameters {
  array[2] vector[3] mixture = dae(kinetics, [1, 0, 0]', [-0.04 * k[1], 0.04 * k[1], 0]', 0, {0.4, 40}, k);
  array[2] vector[2] swings = dae_tol(spring, y0, [y0[2], -y0[1] / k[1]]', 0, {1, 3}, 1e-11, 1e-11, 100000, k[1], 0.5);
  // Below z = -1, CmdStan's slope by the second argument of 2F1 is wrong, so that one is constant.
  vector[4] series = [hypergeometric_2F1(k[1], k[2], 2.5, z), hypergeometric_2F1(k[2], 0.5, k[1], -3 + z),
                      hypergeometric_3F2([k[1], 1, k[2]]', [2, 1 + k[1]]', z), hypergeometric_pFq([k[1]]', [k[2], 1.5]', 3 * z)]';
}
model {
  for (n in 1 : 2) target += [1, 1e4, -n] * mixture[n] + [sin(n), cos(n)] * swings[n];
  target += [1, 2, 3, 4] * series;
}
