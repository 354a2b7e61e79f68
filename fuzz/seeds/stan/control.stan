functions { real f(data real x, array[] int n) { if (x > 0) return f(-x, n); else return n[1] ? x : 2^x; } real d_lpdf(vector v, real m) { return -sum(v .* v) / m; } }
data { int N; array[N] int g; vector[N] y; }
parameters { vector<lower=0>[2] a; real<offset=1, multiplier=2> m; }
model { for (n in 1:N) { if (m > n) break; y[n] ~ normal(a[g[n]], 1) T[-5, ]; } a ~ d(2); target += f(1, g[2:]); }
