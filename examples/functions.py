"""Test functions, whose minimum is 0 where every coordinate is 1. Answers each line of JSON."""

import json
import math
import sys
from itertools import pairwise


def ackley(z: list[float]) -> float:
    radius = math.sqrt(sum(x * x for x in z) / len(z))
    ripple = sum(math.cos(2 * math.pi * x) for x in z) / len(z)
    return 20 * (1 - math.exp(-0.2 * radius)) + math.e - math.exp(ripple)


def rastrigin(z: list[float]) -> float:
    return sum(x * x + 10 * (1 - math.cos(2 * math.pi * x)) for x in z)


def rosenbrock(z: list[float]) -> float:
    return sum(100 * (b + 1 - (a + 1) ** 2) ** 2 + a * a for a, b in pairwise(z))


function = {"ackley": ackley, "rastrigin": rastrigin, "rosenbrock": rosenbrock}[sys.argv[1]]
for line in sys.stdin:
    print(function([x - 1 for x in json.loads(line).values()]), flush=True)
