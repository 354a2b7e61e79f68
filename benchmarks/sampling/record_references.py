"""Records what the Java tests compare with: ArviZ's diagnostics and CmdStan's posterior moments."""

from __future__ import annotations

import argparse
import csv
import json
from importlib.metadata import version
from pathlib import Path

import numpy as np
from arviz_stats.base import array_stats

import yardstick
from yardstick import Array, Record

RESOURCES = yardstick.HERE.parents[1] / "sampling" / "src" / "test" / "resources"
ROWS = 40  # few enough for the priors to show


def autoregression(rng: np.random.RandomState, rho: float, chains: int, length: int) -> Array:
    values = rng.standard_normal((chains, length))
    for t in range(1, length):
        values[:, t] = rho * values[:, t - 1] + np.sqrt(1 - rho**2) * values[:, t]
    return values


def record_diagnostics() -> None:
    rng = np.random.RandomState(1)
    cases = {
        "independent": autoregression(rng, 0, 4, 100),
        "sticky": autoregression(rng, 0.9, 4, 200),
        "antithetic": autoregression(rng, -0.6, 4, 100),
        "odd length": autoregression(rng, 0.3, 3, 101),
        "one wide chain": autoregression(rng, 0, 4, 100) * np.array([[1], [1], [1], [3]]),
        "apart for long": autoregression(rng, 0.5, 2, 700) + np.array([[0], [2]]),
        "heavy tail": rng.standard_cauchy((4, 150)) ** 3,
        "ties": rng.poisson(2, (4, 100)).astype(float),
        "short": autoregression(rng, 0, 2, 6),
    }
    lines = []
    for name, unrounded in cases.items():
        draws = unrounded.round(4)
        figures = {key: value.item() for key, value in yardstick.summarise(draws[None]).items()}
        figures["ess_tail"] = float(array_stats.ess(draws, method="tail", prob=(0.05, 0.95)))
        figures["quantiles"] = np.quantile(draws, [0.05, 0.5, 0.95]).tolist()
        figures["ebfmi"] = array_stats.bfmi(draws).tolist()
        del figures["ess_spread"]
        lines.append(json.dumps({"name": name, **figures, "draws": draws.tolist()}))
    source = json.dumps(f"arviz-stats {version('arviz-stats')}, by record_references.py")
    text = f'{{"source": {source}, "cases": [\n' + ",\n".join(lines) + "\n]}\n"
    (RESOURCES / "arviz.json").write_text(text)


def make_table() -> tuple[Array, dict[str, Array]]:
    """Made-up clinic visits: columns far from 0, of unlike sizes, and one of text."""
    rng = np.random.RandomState(2)
    age = rng.normal(55, 12, ROWS).round()
    income = (400 * age + rng.normal(20_000, 6000, ROWS)).round(-1)
    dose = rng.uniform(0.001, 0.009, ROWS).round(5)
    site = rng.choice(["east", "north", "west"], ROWS)
    effect = 0.05 * (age - 55) + 250 * (dose - 0.005) + 0.6 * (site == "west")
    responses = {
        "cured": (rng.logistic(size=ROWS) < 2 * effect).astype(int),
        "pressure": (130 + 9 * effect + rng.normal(0, 6, ROWS)).round(1),
        "visits": rng.poisson(np.exp(1.2 + 0.5 * effect)),
    }
    with (RESOURCES / "clinic.csv").open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["age", "income", "dose", "site", *responses])
        writer.writerows(zip(age, income, dose, site, *responses.values(), strict=True))
    return np.column_stack([age, income, dose, site == "north", site == "west"]), responses


def record_regressions(work: Path) -> None:
    x, responses = make_table()
    program, _ = yardstick.cmdstan_build("regression", work)
    record: Record = {"source": "CmdStan 2.39, 4 chains of 50,000, by record_references.py"}
    for family, (response, y) in enumerate(responses.items(), start=1):
        data = work / f"{response}.json"
        fields = {"N": ROWS, "D": x.shape[1], "family": family, "X": x.tolist(), "y": y.tolist()}
        data.write_text(json.dumps(fields))
        stem = work / response
        yardstick.cmdstan_sample(program, data, 1, stem, "num_samples=50000", "adapt", "delta=0.9")
        chains = [yardstick.read_stan_csv(file) for file in yardstick.chain_files(stem)]
        names = ["intercept", *(f"theta.{j + 1}" for j in range(x.shape[1]))]
        names += ["sigma"] if response == "pressure" else []
        summary = yardstick.summarise(yardstick.stack(chains, names))
        record[response] = {
            name: {key: float(summary[key][i]) for key in ("mean", "sd", "mcse_mean", "mcse_sd")}
            for i, name in enumerate(names)
        }
    (RESOURCES / "cmdstan.json").write_text(json.dumps(record, indent=1) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for builds and draws")
    folder = parser.parse_args().work.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    record_diagnostics()
    record_regressions(folder)
