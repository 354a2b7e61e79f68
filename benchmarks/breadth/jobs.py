"""Each job of the breadth benchmark: its words, its three sizes, and what stands beside it.

In the words, {n} is the size and {out} a folder of the job's own, which is absent or a copy.
"""

import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import inputs
import peers

ROWS = (200, 50_000, 500_000)
FEWER_ROWS = (200, 5_000, 50_000)
VARIABLES = (4, 300, 3_000)
DIMENSIONS = (4, 100, 1_000)
FEW_DIMENSIONS = (4, 10, 100)
TRIALS = (10, 1_000, 10_000)
BUDGETS = (12, 30, 300)
SIDES = (3, 20, 200)
METHODS = "nuts walnuts hmc uhmc mala ula underdamped rwm mclmc mams".split()
VALLEY = f"--persistent -- {sys.executable} -S valley.py"


@dataclass(frozen=True)
class Job:
    name: str
    sizes: tuple[int, int, int]
    words: str
    peer: str
    beside: Callable[[int], float]
    copy_of: str = ""


def prepare(ergode: Callable[[str], object]) -> None:
    """Makes the inputs, and the runs that jobs read, in the current folder."""
    here = Path()
    inputs.fixed(here)
    for rows in {*ROWS, *FEWER_ROWS}:
        inputs.table(here, rows)
    for rows in FEWER_ROWS:
        ergode(f"regress {rows}.csv --response y --seed 1 --output fit-{rows}")
    for rows in ROWS:
        ergode(f"laplace multilevel.stan --data {rows}.json --draws 25 --output few-{rows}")
    for size in {*VARIABLES, *DIMENSIONS, *FEW_DIMENSIONS}:
        Path(f"series-{size}.json").write_text(f'{{"D": {size}}}')
    for size in VARIABLES:
        ergode(f"sample series.stan --data series-{size}.json --seed 1 --output run-{size}")
        others = shutil.ignore_patterns("run.json", "checkpoints")
        shutil.copytree(f"run-{size}", f"bare-{size}", ignore=others)
    for count in TRIALS:
        inputs.results(here, count)
        ergode(f"import study-{count} results-{count}.csv --space space.json --seed 1")
        ergode(f"ask study-{count}")
    for dimension in SIDES:
        inputs.polytope(here, dimension)


def _passes(rows: int) -> float:
    """At best, one read of the data serves a gradient of each of four chains."""
    return peers.products(rows, inputs.COLUMNS, peers.gradients("out") / 4)


def tables() -> list[Job]:
    fit = "regress {n}.csv --response y --seed 1 --output {out}"

    def read(rows: int) -> float:
        return peers.read_table(f"{rows}.csv")

    def fitted(call: Callable[[str, str], float]) -> Callable[[int], float]:
        return lambda rows: call(f"fit-{rows}", f"{rows}.csv")

    return [
        Job("read a table", ROWS, "read-table {n}.csv", "pandas", read),
        Job("regress", ROWS, f"{fit} --draws 100", "the BLAS", _passes),
        Job("online", FEWER_ROWS, f"{fit} --online --every 1000", "pandas, only reading", read),
        Job("predict", FEWER_ROWS, "predict fit-{n} {n}.csv", "NumPy", fitted(peers.predict)),
        Job("loo", FEWER_ROWS, "loo fit-{n}", "ArviZ", fitted(peers.loo)),
    ]


def programs() -> list[Job]:
    given = "multilevel.stan --data {n}.json"
    run = f"{given} --seed 1 --output {{out}}"

    def theirs(method: str, model: str = "multilevel", chains: int = 1) -> Callable[[int], float]:
        return lambda n: peers.cmdstan(model, method.format(n=n), f"{n}.json", chains)

    return [
        Job(
            "read JSON", ROWS, "read-json {n}.json", "json", lambda n: peers.read_json(f"{n}.json")
        ),
        Job("compile", ROWS, f"compile {given}", "CmdStan", lambda _: peers.build("multilevel")),
        Job("sample", ROWS, f"sample {run} --draws 100", "the BLAS", _passes),
        Job("mode", ROWS, f"mode {run} --chains 1", "CmdStan, built", theirs("optimize")),
        Job(
            "laplace",
            ROWS,
            f"laplace {run} --draws 25",
            "CmdStan, built",
            lambda n: peers.laplace("multilevel", f"{n}.json"),
        ),
        Job(
            "pathfinder",
            FEWER_ROWS,
            f"pathfinder {run} --draws 250",
            "CmdStan, built",
            theirs("pathfinder"),
        ),
        Job(
            "generate",
            ROWS,
            "generate predictive.stan few-{n} --data {n}.json --output {out}",
            "CmdStan, built",
            theirs("generate_quantities fitted_params=few-{n}/chain-1.csv", "predictive", 4),
        ),
    ]


def samplers() -> list[Job]:
    def theirs(n: int) -> float:
        return peers.gradients("out") * peers.gradient_of_cmdstan("series", f"series-{n}.json")

    run = "sample series.stan --data series-{n}.json --seed 1 --output {out} --method"
    peer = "CmdStan's gradients"
    return [
        Job(
            method,
            FEW_DIMENSIONS if method == "rwm" else DIMENSIONS,
            f"{run} {method}",
            peer,
            theirs,
        )
        for method in METHODS
    ]


def draws() -> list[Job]:
    def job(name: str, words: str, peer: str, call: Callable[[str], float], of: str = "run") -> Job:
        return Job(name, VARIABLES, words, peer, lambda n: call(f"run-{n}"), of + "-{n}")

    export = "export {out} --to {out}/exported/draws --format"
    return [
        job("summary", "summary {out}", "ArviZ", peers.summary),
        job("summary of bare CSV", "summary {out}", "ArviZ", peers.summary, "bare"),
        job("resume", "resume {out} --draws 1010", "ArviZ's summary", peers.summary),
        job("report", "report {out}", "ArviZ's summary", peers.summary),
        job("export arviz", f"{export} arviz", "ArviZ", peers.netcdf),
        job("export getdist", f"{export} getdist", "pandas", peers.copy_draws),
        job("export csv", f"{export} csv", "pandas", peers.copy_draws),
    ]


def studies() -> list[Job]:
    def opening(n: int) -> float:
        return peers.with_study(f"study-{n}", lambda study: study.best_trial)

    def job(name: str, words: str, beside: Callable[[int], float] = opening) -> Job:
        return Job(name, TRIALS, words, "Optuna", beside, "study-{n}")

    return [
        job("ask", "ask {out}", lambda n: peers.ask(f"study-{n}")),
        job("tell", "tell {out} {n} 1.5"),
        job("summary of a study", "summary {out}"),
        job("report of a study", "report {out}"),
        job("export of a study", "export {out} --format csv --to {out}/exported/trials.csv"),
        Job("import", TRIALS, "import {out} results-{n}.csv --space space.json", "Optuna", opening),
    ]


def searches() -> list[Job]:
    run = "space.json --budget {n} --seed 1 --output {out}"
    acquisitions = [f"--acquisition {name}" for name in ("dlo", "ei", "ucb", "thompson")]
    choices = ["--surrogate gp", "--surrogate network", *acquisitions, "--plain"]

    def gp(n: int) -> float:
        return peers.search("GPSampler", n)

    return [
        *(
            Job(f"optimize {each}", BUDGETS, f"optimize {run} {each} {VALLEY}", "Optuna's GP", gp)
            for each in choices
        ),
        Job(
            "optimize --method anneal",
            TRIALS,
            f"optimize {run} --method anneal {VALLEY}",
            "Optuna at random",
            lambda n: peers.search("RandomSampler", n),
        ),
        Job("infer", (30, 60, 300), f"infer {run} --spend-all {VALLEY}", "Optuna's GP", gp),
    ]


def polytopes() -> list[Job]:
    def bound(dimension: int) -> float:
        """The products of hit-and-run, with as many steps to a draw as there are dimensions."""
        return peers.products(5 * dimension, dimension, 4000 * dimension)

    peer = "the BLAS"
    return [
        Job("polytope sample", SIDES, "polytope sample body-{n}.json --output {out}", peer, bound),
        Job("polytope volume", SIDES, "polytope volume body-{n}.json", peer, bound),
    ]


ALL = [*tables(), *programs(), *samplers(), *draws(), *studies(), *searches(), *polytopes()]
