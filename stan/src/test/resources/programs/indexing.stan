// Every kind of index, read and assigned, with the aliasing that an assignment must survive.
parameters {
  matrix[3, 4] m;
  array[2, 3] vector[2] a;
  row_vector[4] r;
}
transformed parameters {
  matrix[2, 2] picked = m[{3, 1}, 2 : 3];
  row_vector[2] tail_of_row = m[2, 3 : ];
  vector[2] head_of_column = m[ : 2, 4];
  array[2] vector[2] slice = a[ : , 2];
  array[2, 2] real firsts = a[ : , {3, 3}, 1];
  vector[2] chained = a[2][2 : 3][1];
  real transposed = (m')[4][2];
  row_vector[0] empty = r[3 : 2];
  matrix[3, 4] changed = m;
  row_vector[4] rotated = r;
  array[2, 3] vector[2] edited = a;
  tuple(vector[2], array[2] real) t = (head_of_column, {1, 2});
  vector[2] left;
  real right;
  changed[1] = r;
  changed[2 : 3, {4, 1}] = picked;
  changed[ : , 2] += changed[ : , 3];
  changed[2 : 3] = changed[1 : 2];
  changed[3][1] *= 2;
  changed[ , 1] .*= m[ , 2];
  rotated[{2, 3, 4, 1}] = rotated;
  rotated[1 : 2] /= transposed;
  edited[1, 2 : 3] = slice;
  edited[ : , 1, 2] = firsts[ : , 1];
  edited[2, 3] ./= chained;
  edited[2, 2, 1] -= transposed;
  t.2[2] = t.1[1];
  t.1 = reverse(t.1);
  (left, right) = (t.1, t.2[2]);
}
model {
  real place = 0;
  for (x in changed) {
    place += 1;
    target += sin(place) * x;
  }
  for (pair in edited) {
    for (v in pair) {
      place += 1;
      target += cos(place) * v[1] * v[2];
    }
  }
  target += rotated * m' * rep_vector(right, 3) + tail_of_row * left + sum(empty);
}
