"""What stands beside each job: another tool's call, without its imports, or a physical bound."""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import arviz
import numpy as np
import optuna
import pandas
from scipy.special import expit, log_expit

import inputs

# Dropping the range checks also makes CmdStan build its main object for this processor.
CMDSTAN_FLAGS = [
    "PRECOMPILED_HEADERS=true",
    "STAN_NO_RANGE_CHECKS=true",
    "STANCFLAGS+=--O1",
    "CXXFLAGS+=-march=native",
]

optuna.logging.disable_default_handler()


def timed(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def read_table(file: str) -> float:
    return timed(lambda: pandas.read_csv(file))


def read_json(file: str) -> float:
    return timed(lambda: json.loads(Path(file).read_bytes()))


def products(rows: int, columns: int, count: float) -> float:
    """So many matrix-vector products by the BLAS, each of which reads the matrix once."""
    matrix, vector = np.ones((rows, columns)), np.ones(columns)
    repeats = 1 + 10**8 // (rows * columns + 10**4)
    return count * timed(lambda: [matrix @ vector for _ in range(repeats)]) / repeats


def gradients(run: str) -> int:
    return int(json.loads(Path(run, "run.json").read_text())["gradients"])


@cache
def build(model: str) -> float:
    """CmdStan's time to build a program, once its own libraries are built."""
    home = Path("cmdstan")
    if not home.exists():
        shutil.copytree(os.environ["CMDSTAN"], home)
        with (home / "make" / "local").open("a") as local:
            local.write("\n".join(CMDSTAN_FLAGS) + "\n")
        build.__wrapped__(model)
    Path(model).unlink(missing_ok=True)
    make: list[str | Path] = ["make", Path(model).resolve()]
    # conda's compiler flags would replace CmdStan's -O3 with -O2.
    env = {key: value for key, value in os.environ.items() if key not in ("CXXFLAGS", "CPPFLAGS")}
    return timed(lambda: subprocess.run(make, cwd=home, env=env, check=True, capture_output=True))


def cmdstan(model: str, method: str, data: str, chains: int = 1) -> float:
    """Without the build. Each chain is a process, and as many run at once as there are cores."""
    build(model)

    def run(chain: int) -> None:
        words = f"./{model} {method} id={chain} data file={data} random seed=1"
        output = f"output file=cmdstan-{chain}.csv"
        subprocess.run(f"{words} {output}".split(), check=True, capture_output=True)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return timed(lambda: list(pool.map(run, range(1, chains + 1))))


def laplace(model: str, data: str) -> float:
    mode = cmdstan(model, "optimize jacobian=1", data)
    shutil.copy("cmdstan-1.csv", "mode.csv")
    return mode + cmdstan(model, "laplace mode=mode.csv draws=100", data)


@cache
def gradient_of_cmdstan(model: str, data: str) -> float:
    """Its NUTS's time for each gradient, the warm-up and the writing included."""
    seconds = cmdstan(model, "sample save_warmup=true", data, chains=4)
    files = [pandas.read_csv(f"cmdstan-{chain}.csv", comment="#") for chain in range(1, 5)]
    return seconds / int(sum(file["n_leapfrog__"].sum() for file in files))


def _chains(run: str) -> list[Any]:
    files = sorted(Path(run).glob("chain-*.csv"))
    return [pandas.read_csv(file, comment="#").filter(regex="[^_]$") for file in files]


def _tree(run: str) -> Any:
    return arviz.from_dict({"posterior": {"x": np.stack(_chains(run))}})


def read_draws(run: str) -> float:
    return timed(lambda: _chains(run))


@cache
def summary(run: str) -> float:
    return timed(lambda: arviz.summary(_tree(run)))


def netcdf(run: str) -> float:
    return timed(lambda: _tree(run).to_netcdf("peer.nc", engine="h5netcdf"))


@cache
def copy_draws(run: str) -> float:
    return timed(lambda: pandas.concat(_chains(run)).to_csv("peer.csv"))


def _predictors(run: str, file: str) -> tuple[Any, Any]:
    """By row and draw, and the outcomes."""
    draws = pandas.concat(_chains(run)).to_numpy()
    rows = pandas.read_csv(file).to_numpy()
    return rows[:, :-1] @ draws[:, 1:].T + draws[:, 0], rows[:, -1]


def predict(run: str, file: str) -> float:
    def call() -> object:
        means = expit(_predictors(run, file)[0])
        return means.mean(axis=1), np.quantile(means, [0.05, 0.95], axis=1)

    return timed(call)


def loo(run: str, file: str) -> float:
    """ArviZ's one call, on likelihoods that are already in memory."""
    predictors, outcomes = _predictors(run, file)
    logs = log_expit(predictors.T * (2 * outcomes - 1)).reshape(4, -1, len(outcomes))
    groups = {"posterior": {"x": np.stack(_chains(run))}, "log_likelihood": {"y": logs}}
    tree = arviz.from_dict(groups)
    return timed(lambda: arviz.loo(tree))


def _suggest(trial: Any) -> list[float]:
    return [trial.suggest_float(f"x{i}", -4, 5) for i in range(inputs.SEARCHED)]


def _storage(journal: str) -> Any:
    return optuna.storages.JournalStorage(optuna.storages.journal.JournalFileBackend(journal))


def with_study(folder: str, action: Callable[[Any], object]) -> float:
    """Optuna opens a copy of our journal, with its default sampler."""
    shutil.copy(Path(folder, "study.journal"), "peer.journal")
    return timed(
        lambda: action(optuna.load_study(study_name=None, storage=_storage("peer.journal")))
    )


def ask(folder: str) -> float:
    return with_study(folder, lambda study: _suggest(study.ask()))


@cache
def search(sampler: str, budget: int) -> float:
    """A whole study with a journal. The first call of a sampler imports what it needs."""

    def call(trials: int) -> None:
        Path("peer.journal").unlink(missing_ok=True)
        chosen = getattr(optuna.samplers, sampler)(seed=1)
        study = optuna.create_study(sampler=chosen, storage=_storage("peer.journal"))
        study.optimize(lambda trial: inputs.valley(_suggest(trial)), trials)

    call(12)
    return timed(lambda: call(budget))
