// Products, divisions and decompositions.

row_vector transpose(vector x);
vector transpose(row_vector x);
matrix transpose(matrix x);
real product__(row_vector x, vector y);
matrix product__(vector x, row_vector y);
vector product__(matrix x, vector y);
row_vector product__(row_vector x, matrix y);
matrix product__(matrix x, matrix y);

real dot_product(reals x, reals y) {
  require_size__(size(y), size(x));
  return x' * y;
}
real dot_self(reals x) { return x' * x; }
vector rows_dot_product(any x, any y) { return to_matrix(x .* y) * ones_vector(cols(x)); }
row_vector columns_dot_product(any x, any y) { return ones_row_vector(rows(x)) * to_matrix(x .* y); }
vector rows_dot_self(any x) { return rows_dot_product(x, x); }
row_vector columns_dot_self(any x) { return columns_dot_product(x, x); }
// Both triangles are the same numbers, so that no check of symmetry can fail by rounding.
matrix tcrossprod(matrix x) { return symmetrize_from_lower_tri(x * x'); }
matrix crossprod(matrix x) { return tcrossprod(x'); }
matrix multiply_lower_tri_self_transpose(matrix x) { return tcrossprod(lower_triangle__(x)); }
matrix diag_pre_multiply(reals v, matrix x) { return rep_matrix(v, cols(x)) .* x; }
matrix diag_post_multiply(matrix x, reals v) { return x .* rep_matrix(v', rows(x)); }
matrix quad_form_diag(matrix x, reals v) { return x .* (v * v'); }
real quad_form(matrix A, vector B) { return B' * (A * B); }
matrix quad_form(matrix A, matrix B) { return B' * (A * B); }
real quad_form_sym(matrix A, vector B) { return quad_form(A, B); }
matrix quad_form_sym(matrix A, matrix B) {
  matrix[cols(B), cols(B)] form = quad_form(A, B);
  return (form + form') / 2;
}
real trace(matrix A) { return sum(diagonal(A)); }
real trace_dot(matrix A, matrix B) { return sum(A .* B'); }
real trace_quad_form(matrix A, any B) { return sum(B .* (A * B)); }
real trace_gen_quad_form(matrix D, matrix A, matrix B) { return trace_dot(D, quad_form(A, B)); }
matrix matrix_power(matrix A, count n) {
  if (n <= 1) return n == 0 ? identity_matrix(rows(A)) : A;
  matrix[rows(A), cols(A)] half = matrix_power(A, n / 2);
  return n % 2 ? half * half * A : half * half;
}
matrix matrix_exp(matrix A);
matrix matrix_exp_multiply(matrix A, matrix B) { return matrix_exp(A) * B; }
matrix scale_matrix_exp_multiply(real t, matrix A, matrix B) { return matrix_exp(t * A) * B; }

// Diagonals and triangles.
vector diagonal(matrix x) {
  vector[min(rows(x), cols(x))] entries;
  for (n in 1 : size(entries)) entries[n] = x[n, n];
  return entries;
}
matrix add_diag(matrix x, reals d) {
  require_size__(size(d), min(rows(x), cols(x)));
  matrix[rows(x), cols(x)] sums = x;
  for (n in 1 : size(d)) sums[n, n] += d[n];
  return sums;
}
matrix add_diag(matrix x, real d) { return add_diag(x, rep_vector(d, min(rows(x), cols(x)))); }
matrix diag_matrix(vector x) { return add_diag(rep_matrix(0, size(x), size(x)), x); }
matrix identity_matrix(int k) { return diag_matrix(ones_vector(k)); }
matrix lower_triangle__(matrix x) {
  matrix[rows(x), cols(x)] kept = x;
  for (m in 1 : min(rows(x), cols(x) - 1)) kept[m, m + 1 : ] = zeros_row_vector(cols(x) - m);
  return kept;
}
matrix symmetrize_from_lower_tri(matrix x) {
  require_size__(cols(x), rows(x));
  matrix[rows(x), cols(x)] whole = x;
  for (m in 2 : rows(x)) whole[ : m - 1, m] = x[m, : m - 1]';
  return whole;
}

// Division. After the solution, lu_solve__ gives the log of the determinant's size, and its sign.
tuple(vector, real, real) lu_solve__(matrix A, vector b);
tuple(matrix, real, real) lu_solve__(matrix A, matrix B);
matrix cholesky_decompose(matrix A);
vector mdivide_left_tri_low(matrix A, vector b);
matrix mdivide_left_tri_low(matrix A, matrix B);
any mdivide_left(matrix A, any b) { return lu_solve__(A, b).1; }
any mdivide_right(any b, matrix A) { return (A' \ b')'; }
// Lᵀ with its rows and its columns reversed is a lower triangle too.
any divide_by_transpose__(matrix L, any b) {
  array[rows(L)] int back = reverse(linspaced_int_array(rows(L), 1, max(rows(L), 1)));
  require_size__(rows(b), rows(L));
  return mdivide_left_tri_low(L'[back, back], b[back])[back];
}
any mdivide_right_tri_low(any b, matrix A) { return divide_by_transpose__(A, b')'; }
any mdivide_left_spd(matrix A, any b) {
  matrix[rows(A), cols(A)] L = cholesky_decompose(A);
  return divide_by_transpose__(L, mdivide_left_tri_low(L, b));
}
any mdivide_right_spd(any b, matrix A) { return mdivide_left_spd(A, b')'; }
matrix inverse(matrix A) { return A \ identity_matrix(rows(A)); }
matrix chol2inv(matrix L) { return crossprod(mdivide_left_tri_low(L, identity_matrix(rows(L)))); }
matrix inverse_spd(matrix A) { return chol2inv(cholesky_decompose(A)); }
matrix generalized_inverse(matrix A) {
  if (rows(A) < cols(A)) return generalized_inverse(A')';
  return rows(A) == cols(A) ? inverse(A) : mdivide_left_spd(crossprod(A), A');
}
real log_determinant(matrix A) { return lu_solve__(A, rep_matrix(0, rows(A), 0)).2; }
real determinant(matrix A) { return lu_solve__(A, rep_matrix(0, rows(A), 0)).3 * exp(log_determinant(A)); }
real log_diagonal__(matrix L) { return sum(log(diagonal(L))); }
real log_determinant_spd(matrix A) { return 2 * log_diagonal__(cholesky_decompose(A)); }

tuple(matrix, vector) eigen__(matrix A);
tuple(matrix, vector) eigendecompose_sym(matrix A) { return eigen__(A); }
matrix eigenvectors_sym(matrix A) { return eigen__(A).1; }
vector eigenvalues_sym(matrix A) { return eigen__(A).2; }

// Householder's QR, with this many columns of Q, and a diagonal of R that is not negative.
tuple(matrix, matrix) householder__(matrix A, int kept) {
  int M = rows(A);
  int steps = min(M, cols(A));
  matrix[M, cols(A)] R = A;
  matrix[M, kept] Q = add_diag(rep_matrix(0, M, kept), 1);
  array[steps] vector[M] mirrors;
  for (k in 1 : steps) {
    vector[M - k + 1] v = R[k : , k];
    v[1] += v[1] < 0 ? -norm2(v) : norm2(v);
    mirrors[k, k : ] = dot_self(v) > 0 ? v * sqrt(2 / dot_self(v)) : v;
    R[k : , k : ] -= mirrors[k, k : ] * (mirrors[k, k : ]' * R[k : , k : ]);
    R[k + 1 : , k] = zeros_vector(M - k);
    if (R[k, k] < 0) {
      R[k] = 0 - R[k];
      Q[k, k] = -1;
    }
  }
  for (back in 1 : steps) {
    int k = steps + 1 - back;
    Q[k : , k : ] -= mirrors[k, k : ] * (mirrors[k, k : ]' * Q[k : , k : ]);
  }
  return (Q, R);
}
tuple(matrix, matrix) qr(matrix A) { return householder__(A, rows(A)); }
matrix qr_Q(matrix A) { return qr(A).1; }
matrix qr_R(matrix A) { return householder__(A, min(rows(A), cols(A))).2; }
matrix qr_thin_Q(matrix A) { return householder__(A, min(rows(A), cols(A))).1; }
matrix qr_thin_R(matrix A) { return qr_R(A)[ : min(rows(A), cols(A))]; }
tuple(matrix, matrix) qr_thin(matrix A) { return (qr_thin_Q(A), qr_thin_R(A)); }

// [0 R; Rᵀ 0] has the eigenvalues ±σ. Unlike RᵀR it keeps the digits of the small ones.
tuple(matrix, vector, matrix) svd(matrix A) {
  int N = cols(A);
  if (rows(A) < N) {
    tuple(matrix[N, rows(A)], vector[rows(A)], matrix[rows(A), rows(A)]) flipped = svd(A');
    return (flipped.3, flipped.2, flipped.1);
  }
  matrix[2 * N, 2 * N] doubled = rep_matrix(0, 2 * N, 2 * N);
  doubled[N + 1 : , : N] = qr_thin_R(A)';
  tuple(matrix[2 * N, 2 * N], vector[2 * N]) eigen = eigen__(symmetrize_from_lower_tri(doubled));
  array[N] int largest = reverse(linspaced_int_array(N, N + 1, max(2 * N, 1)));
  return (sqrt(2) * (qr_thin_Q(A) * eigen.1[ : N, largest]), eigen.2[largest], sqrt(2) * eigen.1[N + 1 : , largest]);
}
matrix svd_U(matrix A) { return svd(A).1; }
vector singular_values(matrix A) { return svd(A).2; }
matrix svd_V(matrix A) { return svd(A).3; }

// Compressed rows: the values, their columns, and where each row starts.
tuple(vector, array[] int, array[] int) csr_extract(matrix a) {
  vector[size(a)] w;
  array[size(a)] int v;
  array[rows(a) + 1] int u;
  int found = 0;
  for (m in 1 : rows(a)) {
    u[m] = found + 1;
    for (n in 1 : cols(a)) {
      if (a[m, n] != 0) {
        found += 1;
        w[found] = a[m, n];
        v[found] = n;
      }
    }
  }
  u[rows(a) + 1] = found + 1;
  return (w[ : found], v[ : found], u);
}
vector csr_extract_w(matrix a) { return csr_extract(a).1; }
array[] int csr_extract_v(matrix a) { return csr_extract(a).2; }
array[] int csr_extract_u(matrix a) { return csr_extract(a).3; }
matrix csr_to_dense_matrix(int m, int n, vector w, array[] int v, array[] int u) {
  require_size__(size(u) - 1, m);
  matrix[m, n] dense = rep_matrix(0, m, n);
  for (i in 1 : m) dense[i, v[u[i] : u[i + 1] - 1]] = w[u[i] : u[i + 1] - 1]';
  return dense;
}
vector csr_matrix_times_vector(int m, int n, vector w, array[] int v, array[] int u, vector b) {
  require_size__(size(u) - 1, m);
  require_size__(size(b), n);
  vector[m] product;
  for (i in 1 : m) product[i] = w[u[i] : u[i + 1] - 1]' * b[v[u[i] : u[i + 1] - 1]];
  return product;
}
