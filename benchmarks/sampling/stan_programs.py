"""Times `ergode sample`, CmdStan and NumPyro from model text to draws. See docs/performance.md."""

import argparse
import os
import statistics
import sys
from pathlib import Path

import side_by_side
import yardstick
from yardstick import Case, Record

LARGE = ["irt_2pl", "gauss_mix", "stochastic_volatility", "logistic_tall", "logistic_square"]


def measure(case: Case, seeds: int, work: Path) -> dict[str, list[Record]]:
    data = yardstick.checked_data_file(case, work)
    words: list[object] = [
        "sample",
        yardstick.HERE / "models" / f"{case.model}.stan",
        "--data",
        data,
    ]
    results: dict[str, list[Record]] = {}
    for seed in range(1, seeds + 1):
        runs = {
            name: peer(case, data, range(seed, seed + 1), work)[0]
            for name, peer in yardstick.PEERS.items()
        }
        runs["ergode"] = side_by_side.run_command(words, seed, work)
        for name, run in runs.items():
            results.setdefault(name, []).append(side_by_side.scored(case, run))
    return results


def ratio(results: dict[str, list[Record]], with_compiling: bool) -> float:
    speeds = {
        name: statistics.median(
            run["min_ess_bulk"] / (run["seconds"] + with_compiling * run["compile_s"])
            for run in runs
        )
        for name, runs in results.items()
    }
    return float(speeds["ergode"] / max(speeds[peer] for peer in yardstick.PEERS))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="holds posteriordb's data as CASE.json; reuse it")
    parser.add_argument("--case", choices=yardstick.CASES, action="append", help="default: all")
    parser.add_argument("--seeds", type=int, default=3)
    args = parser.parse_args()
    work = args.work.resolve()
    yardstick.execute([side_by_side.ERGODE, "--version"], work)  # builds it, untimed
    yardstick.cmdstan_home(work)
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    whole, running, accurate = [], [], True
    for name in args.case or yardstick.CASES:
        results = measure(yardstick.CASES[name], args.seeds, work)
        whole.append(ratio(results, True))
        running += [ratio(results, False)] if name in LARGE else []
        accurate &= not any(run["failures"] for run in results["ergode"])
        print(f"{name}: {whole[-1]:.1f}x, or {ratio(results, False):.1f}x without their compiling")
        for sampler, runs in results.items():
            keys = ("compile_s", "seconds", "min_ess_bulk", "rss_mb")
            medians = (f"{key} {statistics.median(run[key] for run in runs):.2f}" for key in keys)
            passed = sum(not run["failures"] for run in runs)
            print(f"  {sampler:<8}", *medians, f"accurate {passed} of {len(runs)}", flush=True)
    print(f"geometric mean: {statistics.geometric_mean(whole):.1f}x")
    if running:
        print(f"large cases, without their compiling: {statistics.geometric_mean(running):.1f}x")
    return 0 if accurate else 1


if __name__ == "__main__":
    sys.exit(main())
