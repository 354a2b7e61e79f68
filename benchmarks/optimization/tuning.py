"""Scores Ergode on the tuning problems of Problems.java, against peers whose regrets a file keeps.

A run's regret is the true regret of the point whose observed value was lowest.
"""

import argparse
import csv
import json
import math
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import IO, Any

import numpy as np

import peers
from problems import Array, Constants, Parameter, Problem
from scoring import BEST_RATIO, geometric_mean

ROOT = Path(__file__).resolve().parents[2]
OFFSET = 7  # as in Problem.java
LARGEST_FOR_GAUSSIAN_PROCESSES = 20
CHEAP = ("random", "cma-es")


def as_parameter(spec: dict[str, Any]) -> Parameter:
    """The peers' adapters know no choices, so they search those as integers."""
    if "choices" in spec:
        return Parameter(spec["name"], 0, len(spec["choices"]) - 1, integer=True)
    return Parameter(spec["name"], spec["low"], spec["high"], spec["log"], spec["integer"])


def regret(
    method: str, seed: int, index: int, spec: dict[str, Any], pipe: tuple[IO[str], IO[str]]
) -> float:
    parameters = tuple(map(as_parameter, spec["parameters"]))
    noise = np.random.default_rng(seed)
    seen: list[tuple[float, float]] = []

    def observe(x: Array, _: Constants) -> float:
        point = {p.name: value for p, value in zip(parameters, x.tolist(), strict=True)}
        print(json.dumps({"problem": index, "point": point}), file=pipe[0], flush=True)
        truth = float(pipe[1].readline())
        observed = float(OFFSET + truth + spec["noise"] * noise.normal())
        if math.isfinite(observed):
            seen.append((observed, truth))
        return observed

    # A failure before any success reads as this check value.
    checks = (([0.0], 1e3),)
    problem = Problem(
        spec["name"], parameters, spec["budget"], False, 0, "exact", 0, checks, observe, {}
    )
    peers.run(peers.PEERS[method], problem, seed)
    return float(max(min(seen)[1], spec["floor"]))


def score(ours: list[str], theirs: list[str]) -> None:
    regrets: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for name, method, _, value in csv.reader(theirs):
        regrets[name][method].append(float(value))
    ratios = []
    for name, by_method in regrets.items():
        own = geometric_mean(float(row[2]) for row in csv.reader(ours) if row[0] == name)
        millis = geometric_mean(float(row[3]) for row in csv.reader(ours) if row[0] == name)
        ratios.append(own / min(map(geometric_mean, by_method.values())))
        print(
            f"{name:16} regret {own:9.3g}, {ratios[-1]:8.2g} of the best peer's; {millis:5.1f} ms"
        )
    print(f"regret / best peer's: {geometric_mean(max(r, BEST_RATIO) for r in ratios):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--methods", nargs="+", default=["cma-es", "optuna-tpe", "optuna-gp"])
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    peers.use_one_thread()
    jdk = subprocess.check_output([ROOT / "scripts/find-jdk"], text=True).strip()
    jar = ROOT / "benchmarks/target/ergode-benchmarks.jar"
    java_main = [f"{jdk}/bin/java", "--add-modules=jdk.incubator.vector", "-cp", str(jar)]
    command = [*java_main, "dev.ergode.benchmarks.ProblemServer"]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as java,
        arguments.results.open("a+") as results,
    ):
        assert java.stdin and java.stdout
        specs = json.loads(java.stdout.readline())["problems"]
        results.seek(0)
        done = {line.rsplit(",", 1)[0] for line in results}
        for seed in range(arguments.seeds):
            for method in arguments.methods:
                for index, spec in enumerate(specs):
                    run = f"{spec['name']},{method},{seed}"
                    small = len(spec["parameters"]) <= LARGEST_FOR_GAUSSIAN_PROCESSES
                    if run not in done and (small or method in CHEAP):
                        value = regret(method, seed, index, spec, (java.stdin, java.stdout))
                        print(f"{run},{value:.4g}", file=results, flush=True)
    ours = subprocess.check_output(
        [*java_main, "dev.ergode.benchmarks.Tuning", "1000", str(1000 + arguments.seeds)], text=True
    )
    score(ours.splitlines(), arguments.results.read_text().splitlines())


if __name__ == "__main__":
    main()
