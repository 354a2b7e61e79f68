"""Runs Ergode on the yardstick's problems through `ergode serve`, and adds its runs to a file.

The overhead is the CPU time of Ergode's whole process, which is pinned to one core: the JVM's start
and its compiler, the search and the journal.
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections import deque
from dataclasses import asdict
from pathlib import Path
from typing import Any

import results
from problems import Problem, load

ERGODE = Path(__file__).resolve().parents[2] / "ergode"


def run(problem: Problem, seed: int, workers: int, options: list[str]) -> tuple[list[float], float]:
    """The values, and the CPU seconds. Each result comes back after all that were asked earlier."""
    with tempfile.TemporaryDirectory() as folder:
        space = Path(folder, "space.json")
        space.write_text(json.dumps({"parameters": [asdict(p) for p in problem.parameters]}))
        command = [str(ERGODE), "serve", f"{folder}/study", "--space", str(space)]
        command += ["--budget", str(problem.budget), "--seed", str(seed), *options]
        ergode = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        assert ergode.stdin

        def request(line: str) -> Any:
            assert ergode.stdin and ergode.stdout
            print(line, file=ergode.stdin, flush=True)
            return json.loads(ergode.stdout.readline())

        pending: deque[Any] = deque()
        values: list[float] = []
        while len(values) < problem.budget:
            while len(pending) < min(workers, problem.budget - len(values)):
                pending.append(request("ask"))
            trial = pending.popleft()
            values.append(problem(list(trial["parameters"].values())))
            request(f"tell {trial['trial']} {values[-1]!r}")
        ergode.stdin.close()
        usage = os.wait4(ergode.pid, 0)[2]
        return values, usage.ru_utime + usage.ru_stime


def main() -> None:
    problems = load()
    core = [name for name, problem in problems.items() if problem.core]
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to Ergode.")
    parser.add_argument("results", type=Path)
    parser.add_argument("--problems", nargs="+", choices=list(problems), default=core)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--workers", type=int, default=1)
    arguments, options = parser.parse_known_args()
    method = " ".join(["ergode", *options, f"--workers {arguments.workers}"])
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    for name in arguments.problems:
        for seed in range(arguments.seeds):
            values, seconds = run(problems[name], seed, arguments.workers, options)
            overheads = [seconds / len(values)] * len(values)
            results.append(arguments.results, (name, method, seed), values, overheads)


if __name__ == "__main__":
    main()
