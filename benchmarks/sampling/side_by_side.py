"""Times Ergode, CmdStan and NumPyro in turns on the same posteriors. See docs/performance.md."""

from __future__ import annotations

import argparse
import csv
import json
import os
import shutil
import statistics
import sys
from pathlib import Path

import yardstick
from yardstick import Case, Record, Run

ERGODE = yardstick.HERE.parents[1] / "ergode"
RIDGE = ["--response", "label", "--no-intercept", "--prior-sd", "0.7071"]
MEDIANS = ["seconds", "gradients", "min_ess_bulk", "ess_per_s", "spread_ess_per_s"]


def write_table(data_file: Path) -> Path:
    data = json.loads(data_file.read_text())
    path = data_file.with_suffix(".csv")
    with path.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow([f"x{j + 1}" for j in range(data["D"])] + ["label"])
        writer.writerows([*x, y] for x, y in zip(data["X"], data["y"], strict=True))
    return path


def run_ergode(table: Path, seed: int, work: Path, method: str = "nuts") -> Run:
    return run_command(["regress", table, *RIDGE, "--method", method], seed, work)


def run_command(words: list[object], seed: int, work: Path) -> Run:
    """The whole process counts as sampling time: the launcher, the JVM and the summary too."""
    folder = work / "ergode-run"
    shutil.rmtree(folder, ignore_errors=True)
    command = [ERGODE, *words, "--seed", seed, "--output", folder]
    _, seconds, rss = yardstick.execute(command, work)
    gradients = json.loads((folder / "run.json").read_text())["gradients"]
    return Run(0.0, 0.0, seconds, gradients, rss, sorted(folder.glob("chain-*.csv")))


def scored(case: Case, run: Run) -> Record:
    seconds = run.warmup_s + run.sampling_s
    chains = [yardstick.read_stan_csv(file) for file in run.files]
    measured = {"seconds": seconds, "gradients": run.gradients, "rss_mb": run.peak_rss_mb}
    measured["compile_s"] = run.compile_s
    return yardstick.score(case, chains, seconds) | measured


def measure(case: Case, seeds: int, work: Path) -> dict[str, list[Record]]:
    """The samplers take turns within each seed, so that a busy spell falls on all of them."""
    cores = sorted(os.sched_getaffinity(0))
    data = yardstick.checked_data_file(case, work)
    table = write_table(data)
    results: dict[str, list[Record]] = {}
    for seed in range(1, seeds + 1):
        os.sched_setaffinity(0, cores[:1])
        for name, peer in yardstick.PEERS.items():
            [run] = peer(case, data, range(seed, seed + 1), work)
            results.setdefault(name, []).append(scored(case, run))
        for name, count in (("ergode", 1), ("ergode, 2 cores", 2)):
            os.sched_setaffinity(0, cores[:count])
            results.setdefault(name, []).append(scored(case, run_ergode(table, seed, work)))
    os.sched_setaffinity(0, cores)
    return results


def report(case: Case, results: dict[str, list[Record]]) -> None:
    medians = {
        name: {key: statistics.median(run[key] for run in runs) for key in MEDIANS}
        for name, runs in results.items()
    }
    print(f"\n{case.name:<17}", *(f"{key:>16}" for key in [*MEDIANS, "peak_mb", "accurate"]))
    for name, runs in results.items():
        passed = sum(not run["failures"] for run in runs)
        cells = [f"{medians[name][key]:.{2 if key == 'seconds' else 0}f}" for key in MEDIANS]
        cells += [f"{max(run['rss_mb'] for run in runs):.0f}", f"{passed} of {len(runs)}"]
        print(f"{name:<17}", *(f"{cell:>16}" for cell in cells))
    for key in ("ess_per_s", "spread_ess_per_s"):
        best = max(medians[peer][key] for peer in yardstick.PEERS)
        print(f"{key} against the best peer: {medians['ergode'][key] / best:.2f}")
    gain = medians["ergode"]["seconds"] / medians["ergode, 2 cores"]["seconds"]
    print(f"two cores against one: {gain:.2f}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for builds and draws; reuse it")
    parser.add_argument("--case", choices=yardstick.TABLES, action="append", help="default: all")
    parser.add_argument("--seeds", type=int, default=5)
    args = parser.parse_args()
    work = args.work.resolve()
    work.mkdir(parents=True, exist_ok=True)
    yardstick.execute([ERGODE, "--version"], work)  # builds it, untimed
    accurate = True
    for name in args.case or yardstick.TABLES:
        results = measure(yardstick.CASES[name], args.seeds, work)
        report(yardstick.CASES[name], results)
        accurate &= not any(run["failures"] for runs in results.values() for run in runs)
    return 0 if accurate else 1


if __name__ == "__main__":
    sys.exit(main())
