// ODEs, stiff and not, integrals and roots, in the current and the older forms.
functions {
  vector predation(real t, vector y, array[] real k, real drift, int power) {
    return [(k[1] - y[2]) * y[1] + drift * sin(t), (y[1] ^ power - k[2]) * y[2]]';
  }
  array[] real old_decay(real t, array[] real y, array[] real k, array[] real x_r, array[] int x_i) {
    return {-k[1] * y[1], k[1] * y[1] - x_r[1] * k[2] * y[x_i[1]]};
  }
  // Robertson's reactions.
  vector kinetics(real t, vector y, array[] real k) {
    real slow = 0.04 * k[1] * y[1] - 1e4 * y[2] * y[3];
    real fast = 3e7 * k[2] * square(y[2]);
    return [-slow, slow - fast, fast]';
  }
  real bump(real x, real xc, array[] real k, array[] real x_r, array[] int x_i) { return exp(-k[1] * square(x - x_r[1])) * k[2]; }
  real spike(real x, real xc, array[] real k, array[] real x_r, array[] int x_i) { return x ^ (k[1] - 0.9) * (x > 0.5 ? xc : 1 - x) ^ -0.5; }
  vector balance(vector y, array[] real k, real c) { return [y[1] ^ 3 + y[1] - k[1] * c, y[2] * y[1] - k[2]]'; }
  vector old_balance(vector y, vector k, array[] real x_r, array[] int x_i) { return balance(y, to_array_1d(k), x_r[1]); }
}
transformed data {
  array[0] int none;
  vector[2] tight = rep_vector(1e-11, 2);
}
parameters {
  array[2] real<lower=0> k;
  vector<lower=0>[2] y0;
  real<lower=0, upper=1> start;
  real<lower=2> end;
}
transformed parameters {
  array[8] vector[2] orbits;
  array[4, 2] real decays;
  array[3] vector[3] mixture = ode_bdf(kinetics, [1, 0, 0]', 0, {0.4, 40, 4000}, k);
  vector[4] areas;
  array[6] vector[2] roots;
  orbits[1 : 2] = ode_rk45_tol(predation, y0, start, {1.5, end}, 1e-11, 1e-11, 100000, k, start, 1);
  orbits[3] = ode_ckrk_tol(predation, y0, 0, {1.0}, 1e-11, 1e-11, 100000, k, 0.1, 2)[1];
  orbits[4] = ode_adams_tol(predation, y0, 0, {1.0}, 1e-11, 1e-11, 100000, k, 0.2, 1)[1];
  orbits[5] = ode_bdf_tol(predation, [1, 2]', 0, {end}, 1e-11, 1e-11, 100000, k, 0.3, 1)[1];
  orbits[6] = ode_adjoint_tol_ctl(predation, y0, 0, {1.0}, 1e-11, tight, 1e-11, tight, 1e-11, 1e-11, 100000, 50, 1, 2, 2, k, 0.4, 1)[1];
  orbits[7] = ode_rk45(predation, y0, 0, {0.2}, k, 0.1, 1)[1] + ode_ckrk(predation, y0, 0, {0.1}, k, 0.1, 1)[1];
  orbits[8] = ode_adams(predation, y0, 0, {0.2}, k, 0.1, 1)[1];
  decays[1] = integrate_ode_rk45(old_decay, {1, 0.0}, 0, {2.0}, k, {0.5}, {2}, 1e-11, 1e-11, 1e5)[1];
  decays[2] = integrate_ode_bdf(old_decay, to_array_1d(y0), 0, {2.0}, k, {1.5}, {2})[1];
  decays[3] = integrate_ode_adams(old_decay, {1, 0.0}, 0, {1.0}, k, {0.5}, {1})[1];
  decays[4] = integrate_ode(old_decay, {1, 0.0}, 0, {0.1}, k, {0.5}, {2})[1];
  areas[1] = integrate_1d(bump, -start, end, k, {0.3}, none);
  areas[2] = integrate_1d(bump, negative_infinity(), positive_infinity(), k, {1.0}, none);
  areas[3] = integrate_1d(bump, start, positive_infinity(), k, {0.0}, none, 1e-10);
  areas[4] = integrate_1d(spike, 0, 1, k, {0.0}, none);
  roots[1] = solve_newton_tol(balance, [1, 1]', 1e-12, 1e-12, 200, k, end);
  roots[2] = solve_powell(balance, [1, 1]', k, 2.0);
  roots[3] = solve_newton(balance, [1, 1]', k, 3.0);
  roots[4] = solve_powell_tol(balance, [1, 1]', 1e-12, 1e-9, 1000, k, 4.0);
  roots[5] = algebra_solver(old_balance, [1, 1]', to_vector(k), {5.0}, none);
  roots[6] = algebra_solver_newton(old_balance, [1, 1]', to_vector(k), {6.0}, none, 1e-12, 1e-12, 200);
}
model {
  for (n in 1 : 8) target += [sin(n), cos(n)] * orbits[n];
  for (n in 1 : 3) target += [1, 1e4, -n] * mixture[n];
  for (n in 1 : 6) target += [cos(n), sin(n)] * roots[n];
  target += sum(to_matrix(decays) * [1, 2]') + [1, 2, 3, 4] * areas;
}
