// Sizes, reductions, slices and conversions.

int size(any x);
array[] int dims(any x);
int rows(vector x) { return size(x); }
int rows(row_vector x) { return 1; }
int rows(matrix x) { return dims(x)[1]; }
int cols(vector x) { return 1; }
int cols(row_vector x) { return size(x); }
int cols(matrix x) { return dims(x)[2]; }
int num_elements(any x) {
  int total = 1;
  for (length in dims(x)) total *= length;
  return total;
}

void require_size__(int found, int wanted) {
  if (found != wanted) fatal_error("the sizes ", wanted, " and ", found, " must match");
}

// Reductions.
int sum(integers x);
real sum(values x);
int prod(integers x) { return to_int(prod(to_vector(x))); }
real prod(values x) {
  real product = 1;
  for (n in 1 : size(x)) product *= x[n];
  return product;
}
real min_real__(values x) {
  real least = size(x) > 0 ? x[1] : positive_infinity();
  for (n in 2 : size(x)) least = min(least, x[n]);
  return least;
}
real max_real__(values x) {
  real most = size(x) > 0 ? x[1] : negative_infinity();
  for (n in 2 : size(x)) most = max(most, x[n]);
  return most;
}
void require_some__(values x) {
  if (size(x) == 0) fatal_error("there must be at least one element");
}
real min(values x) { return min_real__(x); }
real max(values x) { return max_real__(x); }
int min(integers x) {
  require_some__(x);
  return as_int__(min_real__(x));
}
int max(integers x) {
  require_some__(x);
  return as_int__(max_real__(x));
}
real mean(values x) {
  require_some__(x);
  return sum(x) / size(x);
}
real variance(values x) { return dot_self(x - mean(x)) / max(size(x) - 1, 1); }
real sd(values x) { return sqrt(variance(x)); }
real norm1(reals x) { return sum(abs(x)); }
real norm2(reals x) { return sqrt(dot_self(x)); }
real squared_distance(real x, real y) { return square(x - y); }
real squared_distance(reals x, reals y) { return dot_self(x - y); }
real distance(real x, real y) { return abs(x - y); }
real distance(reals x, reals y) { return sqrt(squared_distance(x, y)); }

// What to take from logs so that their exponentials cannot overflow. It cancels, so it needs no derivative.
real shift__(values x) { return detach__(max(max(x), -1e300)); }
real log_sum_exp(values x) {
  if (size(x) <= 2) return size(x) == 2 ? log_sum_exp(x[1], x[2]) : max(x);
  real shift = shift__(x);
  return shift + log(sum(exp(x - shift)));
}
reals log_softmax(reals x) { return x - log_sum_exp(x); }
reals softmax(reals x) {
  vector[size(x)] weights = exp(x - shift__(x));
  return weights / sum(weights);
}
real log_mix(reals theta, reals lp) {
  for (weight in theta) {
    if (!(weight >= 0 && weight <= 1)) reject("a weight is ", weight, ", but must be from 0 to 1");
  }
  return log_sum_exp(log(theta) + lp);
}
real log_mix(reals theta, sequence lp) {
  real total = 0;
  for (each in lp) total += log_mix(theta, to_vector(each));
  return total;
}
array[] int cumulative_sum(array[] int x) { return to_int(to_array_1d(cumulative_sum(to_vector(x)))); }
reals cumulative_sum(reals x) {
  vector[size(x)] sums = x;
  for (n in 2 : size(x)) sums[n] += sums[n - 1];
  return sums;
}

// Order. The rows of sort__ are the sorted numbers and where they were.
matrix sort__(values x);
array[] int sort_indices_asc(reals x) { return as_int__(to_array_1d(sort__(x)[2])); }
array[] int sort_indices_desc(reals x) { return sort_indices_asc(-x); }
reals sort_asc(reals x) { return sort__(x)[1]'; }
reals sort_desc(reals x) { return -sort_asc(-x); }
array[] int sort_asc(array[] int x) { return as_int__(sort_asc(to_array_1d(to_vector(x)))); }
array[] int sort_desc(array[] int x) { return reverse(sort_asc(x)); }
int rank(reals v, int s) {
  int smaller = 0;
  for (x in v) smaller += x < v[s];
  return smaller;
}
real quantile(reals x, probability p) {
  require_some__(x);
  vector[size(x)] sorted = sort_asc(x);
  real place = 1 + p * (size(x) - 1);
  int below = to_int(place);
  return sorted[below] + (place - below) * (sorted[min(below + 1, size(x))] - sorted[below]);
}
array[] real quantile(reals x, array[] real p) {
  array[size(p)] real quantiles;
  for (n in 1 : size(p)) quantiles[n] = quantile(x, p[n]);
  return quantiles;
}

// Slices.
any head(sequence x, count n) { return x[1 : n]; }
any tail(sequence x, count n) { return x[size(x) - n + 1 : size(x)]; }
any segment(sequence x, int i, count n) { return x[i : i + n - 1]; }
any reverse(sequence x) {
  array[size(x)] int backwards;
  for (n in 1 : size(x)) backwards[n] = size(x) + 1 - n;
  return x[backwards];
}
vector col(matrix x, int n) { return x[ : , n]; }
row_vector row(matrix x, int m) { return x[m]; }
matrix block(matrix x, int i, int j, count n_rows, count n_cols) { return x[i : i + n_rows - 1, j : j + n_cols - 1]; }
vector sub_col(matrix x, int i, int j, count n_rows) { return x[i : i + n_rows - 1, j]; }
row_vector sub_row(matrix x, int i, int j, count n_cols) { return x[i, j : j + n_cols - 1]; }

// Joining.
any append_array(sequence x, sequence y);
vector append_row(vector x, vector y) { return to_vector(append_array(to_array_1d(x), to_array_1d(y))); }
vector append_row(real x, vector y) { return append_row([x]', y); }
vector append_row(vector x, real y) { return append_row(x, [y]'); }
matrix append_row(row_vector x, row_vector y) { return [x, y]; }
matrix append_row(matrix x, row_vector y) { return append_row(x, [y]); }
matrix append_row(row_vector x, matrix y) { return append_row([x], y); }
matrix append_row(matrix x, matrix y) {
  require_size__(cols(y), cols(x));
  return as_matrix__(append_row(flat__(x), flat__(y)), {rows(x) + rows(y), cols(x)});
}
any append_col(any x, any y) { return append_row(flipped__(x), flipped__(y))'; }
real flipped__(real x) { return x; }
any flipped__(any x) { return x'; }

// Filling.
array[] any rep_array(any x, int n);
array[,] any rep_array(any x, int m, int n);
array[,,] any rep_array(any x, int k, int m, int n);
vector rep_vector(real x, int m) { return to_vector(rep_array(x, m)); }
row_vector rep_row_vector(real x, int n) { return rep_vector(x, n)'; }
matrix rep_matrix(real x, int m, int n) { return to_matrix(rep_array(x, m, n)); }
matrix rep_matrix(row_vector x, int m) { return to_matrix(rep_array(x, m)); }
matrix rep_matrix(vector x, int n) { return rep_matrix(x', n)'; }
array[] int zeros_int_array(int n) { return rep_array(0, n); }
array[] real zeros_array(int n) { return rep_array(0, n); }
vector zeros_vector(int n) { return rep_vector(0, n); }
row_vector zeros_row_vector(int n) { return rep_row_vector(0, n); }
array[] int ones_int_array(int n) { return rep_array(1, n); }
array[] real ones_array(int n) { return rep_array(1, n); }
vector ones_vector(int n) { return rep_vector(1, n); }
row_vector ones_row_vector(int n) { return rep_row_vector(1, n); }
vector uniform_simplex(natural n) { return rep_vector(1.0 / n, n); }
array[] int one_hot_int_array(natural n, int k) {
  array[n] int flags = rep_array(0, n);
  flags[k] = 1;
  return flags;
}
array[] real one_hot_array(int n, int k) { return one_hot_int_array(n, k); }
vector one_hot_vector(int n, int k) { return to_vector(one_hot_int_array(n, k)); }
row_vector one_hot_row_vector(int n, int k) { return one_hot_vector(n, k)'; }
array[] real linspaced_array(count n, finite low, finite high) {
  if (high < low) reject("high is ", high, ", but must be at least low, ", low);
  array[n] real points = rep_array(high, n);
  for (k in 1 : n - 1) points[k] = low + (k - 1) * ((high - low) / (n - 1));
  return points;
}
vector linspaced_vector(int n, real low, real high) { return to_vector(linspaced_array(n, low, high)); }
row_vector linspaced_row_vector(int n, real low, real high) { return linspaced_vector(n, low, high)'; }
// The steps are equal and whole, or else the values repeat equally often, so the last may fall short of high.
array[] int linspaced_int_array(count n, int low, int high) {
  if (high < low) reject("high is ", high, ", but must be at least low, ", low);
  array[n] int points = rep_array(high, n);
  int repeats = (n + high - low) / (high - low + 1);
  for (k in 0 : (n > 1 ? n - 1 : -1)) points[k + 1] = low + (repeats > 1 ? k / repeats : k * ((high - low) / (n - 1)));
  return points;
}

// Conversions. A matrix is read by columns, and an array by rows.
vector flat__(values x);
matrix as_matrix__(values x, array[] int shape);
vector to_vector(values x);
vector to_vector(matrix x) { return flat__(x'); }
row_vector to_row_vector(any x) { return to_vector(x)'; }
array[] int to_array_1d(integers x);
array[] real to_array_1d(values x);
array[] real to_array_1d(matrix x) { return to_array_1d(to_vector(x)); }
array[,] real to_array_2d(matrix x);
matrix to_matrix(matrix x);
matrix to_matrix(array[,] real x);
matrix to_matrix(array[] row_vector x);
matrix to_matrix(vector x) { return as_matrix__(x, {size(x), 1}); }
matrix to_matrix(row_vector x) { return [x]; }
matrix to_matrix(any x, int m, int n) { return as_matrix__(to_vector(x), {n, m})'; }
matrix to_matrix(any x, int m, int n, int col_major) { return col_major ? to_matrix(x, m, n) : as_matrix__(to_vector(x), {m, n}); }
