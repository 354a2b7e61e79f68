// Every constrained type, alone and in arrays and tuples.
transformed data {
  vector[3] floors = [-1, negative_infinity(), 2]';
}
parameters {
  real<lower=1> low;
  real<upper=low> high;
  real<lower=high, upper=low> between;
  real<offset=between, multiplier=low> moved;
  real<multiplier=2> stretched;
  vector<lower=floors>[3] floored;
  array[2] row_vector<lower=-1, upper=positive_infinity()>[2] strips;
  array[2] matrix<upper=0>[2, 3] grids;
  vector<offset=floored>[3] shifted;
  ordered[3] rising;
  array[2] positive_ordered[2] gaps;
  array[2, 2] simplex[3] shares;
  simplex[1] whole;
  unit_vector[3] direction;
  sum_to_zero_vector[4] effects;
  sum_to_zero_matrix[3, 4] interactions;
  row_stochastic_matrix[2, 3] by_rows;
  column_stochastic_matrix[3, 2] by_columns;
  cholesky_factor_cov[4, 2] tall;
  cholesky_factor_cov[2] square_factor;
  array[2] cholesky_factor_corr[4] roots;
  corr_matrix[4] correlations;
  cov_matrix[3] covariances;
  tuple(real<lower=0>, array[2] simplex[2]) pair;
  array[2, 2] tuple(vector<upper=1>[2], tuple(real, ordered[2])) nested;
  vector[0] nothing;
}
transformed parameters {
  real<lower=0> spread = low - high;
  array[2] tuple(real, vector[2]) copies = {(low, gaps[1]), (pair.1, pair.2[2])};
  cov_matrix[4] scaled = quad_form_diag(correlations, rep_vector(low, 4));
}
model {
  target += moved * stretched + between + dot_product(floored, shifted) + strips[2, 1] * grids[2, 1, 3];
  target += rising[3] * gaps[2, 2] + shares[2, 1, 3] * direction[2] + effects[4] * interactions[3, 4] + interactions[1, 2];
  target += by_rows[2, 3] * by_columns[3, 1] + tall[4, 2] * square_factor[2, 2] + roots[2, 4, 3] * scaled[3, 4];
  target += covariances[3, 2] * copies[2].2[1] + nested[2, 1].1[2] * nested[1, 2].2.2[2] + sum(nothing);
}
