"""Times Ergode's methods in turns on one core, each as a whole process. See docs/methods.md."""

from __future__ import annotations

import argparse
import os
import statistics
from pathlib import Path

import side_by_side
import yardstick
from yardstick import Record

METHODS = ["nuts", "auto", "hmc", "walnuts", "mams", "mala", "uhmc", "underdamped", "mclmc"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for data and draws")
    parser.add_argument("--case", choices=yardstick.TABLES, default="logistic_square")
    parser.add_argument("--methods", nargs="+", default=METHODS)
    parser.add_argument("--seeds", type=int, default=3)
    args = parser.parse_args()
    work = args.work.resolve()
    work.mkdir(parents=True, exist_ok=True)
    yardstick.execute([side_by_side.ERGODE, "--version"], work)  # builds it, untimed
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    case = yardstick.CASES[args.case]
    table = side_by_side.write_table(yardstick.checked_data_file(case, work))
    results: dict[str, list[Record]] = {method: [] for method in args.methods}
    for seed in range(1, args.seeds + 1):
        for method, runs in results.items():
            run = side_by_side.run_ergode(table, seed, work, method)
            runs.append(side_by_side.scored(case, run))
    print(f"{'method':12}{'seconds':>9}{'gradients':>11}{'ESS/s':>9}  accurate")
    for method, runs in results.items():
        seconds = statistics.median(run["seconds"] for run in runs)
        gradients = statistics.median(run["gradients"] for run in runs)
        rate = statistics.median(min(run["ess_per_s"], run["spread_ess_per_s"]) for run in runs)
        failures = [failure for run in runs for failure in run["failures"]]
        print(f"{method:12}{seconds:9.2f}{gradients:11.0f}{rate:9.0f}  {failures or 'all'}")


if __name__ == "__main__":
    main()
