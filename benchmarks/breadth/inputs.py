"""Writes the inputs of the breadth benchmark. No constant was tuned on any of them."""

import json
from pathlib import Path

import numpy as np

COLUMNS = 40
GROUPS = 50
SEARCHED = 6

MULTILEVEL = """
data {
  int N; int K; int G;
  matrix[N, K] X;
  array[N] int<lower=1, upper=G> g;
  array[N] int<lower=0, upper=1> y;
}
parameters { vector[K] beta; vector[G] a; real<lower=0> tau; }
model {
  beta ~ std_normal();
  a ~ normal(0, tau);
  tau ~ lognormal(0, 0.5);
  y ~ bernoulli_logit(X * beta + a[g]);
}
"""
PREDICTIVE = "generated quantities { int ones = sum(bernoulli_logit_rng(X * beta + a[g])); }"

SERIES = """
data { int D; }
parameters { vector[D] x; }
model {
  x[1] ~ student_t(8, 0, 1);
  x[2:D] ~ student_t(8, 0.6 * x[1:D - 1], 1);
}
"""

# A curved valley, for a persistent process. Its posterior is a bent normal.
VALLEY = """
import json, sys
for line in sys.stdin:
    x = list(json.loads(line).values())
    print(sum((b - 0.2 * a * a) ** 2 + 0.3 * a * a for a, b in zip(x, x[1:])), flush=True)
"""


def valley(x: list[float]) -> float:
    return sum((b - 0.2 * a * a) ** 2 + 0.3 * a * a for a, b in zip(x, x[1:]))


def fixed(folder: Path) -> None:
    (folder / "multilevel.stan").write_text(MULTILEVEL)
    (folder / "predictive.stan").write_text(MULTILEVEL + PREDICTIVE)
    (folder / "series.stan").write_text(SERIES)
    (folder / "valley.py").write_text(VALLEY)
    space = [{"name": f"x{i}", "low": -4, "high": 5} for i in range(SEARCHED)]
    (folder / "space.json").write_text(json.dumps({"parameters": space}))


def table(folder: Path, rows: int) -> None:
    """The same rows as a table and as Stan's data."""
    random = np.random.default_rng(rows)
    x = (random.normal(size=(rows, COLUMNS)) + 0.5 * random.normal(size=(rows, 1))).round(5)
    g = random.integers(GROUPS, size=rows)
    odds = x @ random.normal(0, 0.2, COLUMNS) + random.normal(0, 0.7, GROUPS)[g]
    y = (random.logistic(size=rows) < odds).astype(int)
    header = ",".join([*(f"x{j}" for j in range(COLUMNS)), "y"])
    np.savetxt(folder / f"{rows}.csv", np.c_[x, y], "%.6g", ",", header=header, comments="")
    sizes = {"N": rows, "K": COLUMNS, "G": GROUPS}
    data = {**sizes, "X": x.tolist(), "g": (g + 1).tolist(), "y": y.tolist()}
    (folder / f"{rows}.json").write_text(json.dumps(data))


def results(folder: Path, count: int) -> None:
    points = np.random.default_rng(count).uniform(-4, 5, (count, SEARCHED))
    rows = np.c_[points, [valley(point) for point in points.tolist()]]
    header = ",".join([*(f"x{i}" for i in range(SEARCHED)), "value"])
    np.savetxt(folder / f"results-{count}.csv", rows, "%.10g", ",", header=header, comments="")


def polytope(folder: Path, dimension: int) -> None:
    """Five random facets for each dimension, within a box."""
    a = np.random.default_rng(dimension).normal(size=(5 * dimension, dimension)).round(4)
    box = {"lower": [-3] * dimension, "upper": [3] * dimension}
    body = {"A": a.tolist(), "b": [1] * len(a), **box}
    (folder / f"body-{dimension}.json").write_text(json.dumps(body))
