"""The cases, the scorer and the peers of the sampling benchmark. See docs/performance.md."""

from __future__ import annotations

import csv
import hashlib
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from arviz_stats.base import array_stats
from numpy.typing import NDArray

Array = NDArray[np.float64]
Record = dict[str, Any]

HERE = Path(__file__).resolve().parent
EXAMPLE = HERE.parents[1] / "examples" / "breast_cancer.csv"
CHAINS = 4
ITERATIONS = 1000  # of warm-up, then as many draws
MIN_ESS = 100
MAX_RHAT = 1.05
FALSE_ALARM_RATE = 0.001
MCSE_MARGIN = 1.2  # an MCSE is itself an estimate, and too small for heavy tails
CMDSTAN_FLAGS = """
PRECOMPILED_HEADERS=true
STAN_NO_RANGE_CHECKS=true
STANCFLAGS+=--O1
CXXFLAGS+=-march=native
"""

# Cases and data


def synthetic_logistic(n: int, d: int, *, unit_rows: bool, seed: int) -> Record:
    """Gaussian features; the true logits have a standard deviation of about 1."""
    rng = np.random.RandomState(seed)  # unlike Generator, its stream is frozen across versions
    x = rng.standard_normal((n, d))
    theta = rng.standard_normal(d)
    if unit_rows:
        x /= np.linalg.norm(x, axis=1, keepdims=True)
    else:
        theta /= np.sqrt(d)
    x = x.round(6)
    y = rng.logistic(size=n) < x @ theta
    return {"N": n, "D": d, "X": x.tolist(), "y": y.astype(int).tolist()}


def breast_cancer() -> Record:
    table = np.loadtxt(EXAMPLE, delimiter=",", skiprows=1)
    x, y = table[:, :-1], table[:, -1]
    return {"N": len(y), "D": x.shape[1], "X": x.tolist(), "y": y.astype(int).tolist()}


def synthetic_returns(length: int, *, seed: int) -> Record:
    """A draw from the stochastic volatility model."""
    rng = np.random.RandomState(seed)
    mu, phi, sigma = -1.0, 0.95, 0.25
    deviation = rng.standard_normal(length)
    deviation[0] /= np.sqrt(1 - phi**2)
    for t in range(1, length):
        deviation[t] += phi * deviation[t - 1]
    y = np.exp(0.5 * (mu + sigma * deviation)) * rng.standard_normal(length)
    return {"T": length, "y": y.round(6).tolist()}


@dataclass(frozen=True)
class Case:
    name: str
    model: str
    generate: Callable[[], Record] | None = None  # None: posteriordb has the data


CASES = {
    case.name: case
    for case in (
        Case("breast_cancer", "logistic_ridge", breast_cancer),
        Case(
            "logistic_tall",
            "logistic_ridge",
            partial(synthetic_logistic, 10_000, 100, unit_rows=False, seed=1),
        ),
        Case(
            "logistic_square",
            "logistic_ridge",
            partial(synthetic_logistic, 1000, 1000, unit_rows=True, seed=2),
        ),
        Case(
            "stochastic_volatility",
            "stochastic_volatility",
            partial(synthetic_returns, 500, seed=3),
        ),
        Case("sblrc", "linear_regression"),
        *(
            Case(name, name)
            for name in ("eight_schools", "radon", "irt_2pl", "garch", "gauss_mix", "gp_regression")
        ),
    )
}


TABLES = [name for name, case in CASES.items() if case.model == "logistic_ridge"]


def data_file(case: Case, folder: Path) -> Path:
    """The case's Stan JSON file in the folder, which is written there if it can be generated."""
    path = folder / f"{case.name}.json"
    if case.generate:
        path.write_text(json.dumps(case.generate(), separators=(",", ":")))
    return path


def sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def load_reference(case: Case) -> Record:
    reference: Record = json.loads((HERE / "reference" / f"{case.name}.json").read_text())
    return reference


def checked_data_file(case: Case, folder: Path) -> Path:
    path = data_file(case, folder)
    if sha256(path) != load_reference(case)["data_sha256"]:
        raise ValueError(f"{path} is not the data that the reference was computed from")
    return path


# Draws and scores


def read_stan_csv(path: Path) -> dict[str, Array]:
    """Columns of one chain by name (theta[1] becomes theta.1), without saved warm-up."""
    rows: list[str] = []
    for line in path.read_text().splitlines():
        if line.startswith("# Adaptation terminated"):
            del rows[1:]
        elif line.strip() and not line.startswith("#"):
            rows.append(line)
    if len(rows) < 9:
        raise ValueError(f"{path}: need a header and at least 8 draws")
    names = [dotted(name.strip()) for name in next(csv.reader(rows[:1]))]
    table = np.loadtxt(rows[1:], delimiter=",", ndmin=2)
    if table.shape[1] != len(names):
        raise ValueError(f"{path}: {len(names)} names but {table.shape[1]} columns")
    return dict(zip(names, table.T))


def dotted(name: str) -> str:
    return name.replace("[", ".").replace(",", ".").replace("]", "")


def stack(chains: Sequence[dict[str, Array]], names: Sequence[str]) -> Array:
    """Draws as (parameter, chain, draw). Chains are cut to the shortest; a lone one is halved."""
    missing = [name for name in names if any(name not in chain for chain in chains)]
    if missing:
        raise ValueError(f"{len(missing)} column(s) missing, such as {', '.join(missing[:5])}")
    length = min(len(chain[names[0]]) for chain in chains)
    draws = np.array([[chain[name][-length:] for chain in chains] for name in names])
    if not np.isfinite(draws).all():
        raise ValueError("the draws contain NaN or infinity")
    return draws[..., length % 2 :].reshape(len(names), 2, -1) if len(chains) == 1 else draws


def summarise(draws: Array) -> dict[str, Array]:
    return {
        "mean": draws.mean(axis=(1, 2)),
        "sd": draws.std(axis=(1, 2), ddof=1),
        "mcse_mean": array_stats.mcse(draws, method="mean"),
        "mcse_sd": array_stats.mcse(draws, method="sd"),
        "ess_bulk": array_stats.ess(draws, method="bulk"),
        "ess_spread": np.minimum(
            array_stats.ess(draws, method="tail", prob=(0.05, 0.95)),
            array_stats.ess(draws, method="sd"),
        ),
        "rhat": array_stats.rhat(draws),
    }


def z_limit(parameters: int) -> float:
    """Two-sided Bonferroni limit over one mean and one sd per parameter."""
    return -MCSE_MARGIN * statistics.NormalDist().inv_cdf(FALSE_ALARM_RATE / (4 * parameters))


def score(case: Case, chains: Sequence[dict[str, Array]], seconds: float) -> Record:
    return score_against(load_reference(case)["parameters"], chains, seconds)


def score_against(reference: Record, chains: Sequence[dict[str, Array]], seconds: float) -> Record:
    names = list(reference)
    with np.errstate(all="ignore"):  # a stuck chain gives NaN, which fails the checks below
        summary = summarise(stack(chains, names))
    ess, rhat = float(summary["ess_bulk"].min()), float(summary["rhat"].max())
    limit = z_limit(len(names))
    result: Record = {
        "min_ess_bulk": ess,
        "ess_per_s": ess / seconds,
        "spread_ess_per_s": float(summary["ess_spread"].min()) / seconds,
        "max_rhat": rhat,
        "divergences": int(sum(np.sum(chain.get("divergent__", 0)) for chain in chains)),
        "z_limit": limit,
    }
    checks = {
        f"bulk ESS below {MIN_ESS}": ess >= MIN_ESS,
        f"R-hat above {MAX_RHAT}": rhat <= MAX_RHAT,
    }
    for moment in ("mean", "sd"):
        expected = np.array([reference[name][moment] for name in names])
        mcse = np.array([reference[name][f"mcse_{moment}"] for name in names])
        z = np.abs(summary[moment] - expected) / np.hypot(summary[f"mcse_{moment}"], mcse)
        worst = int(z.argmax())
        result[f"worst_z_{moment}"] = float(z[worst])
        checks[f"{moment} of {names[worst]} is off the reference"] = z[worst] <= limit
    result["failures"] = [message for message, passed in checks.items() if not passed]
    return result


# Peers


@dataclass(frozen=True)
class Run:
    """All chains of one seed. Gradients are leapfrog steps, warm-up included."""

    compile_s: float
    warmup_s: float
    sampling_s: float
    gradients: int
    peak_rss_mb: float
    files: list[Path]


def execute(command: Sequence[object], cwd: Path) -> tuple[str, float, float]:
    """Run single-threaded under GNU time: standard output, wall seconds, peak RSS in MiB."""
    # conda's compiler flags would replace CmdStan's -O3 with -O2.
    env = {k: v for k, v in os.environ.items() if k not in ("CXXFLAGS", "CPPFLAGS")}
    env |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "JAX_PLATFORMS": "cpu"}
    words = ["time", "-f", "\n%M", *map(str, command)]
    began = time.perf_counter()
    done = subprocess.run(words, cwd=cwd, env=env, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - began
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{done.stdout[-2000:]}\n{done.stderr[-2000:]}")
    return done.stdout, seconds, int(done.stderr.split()[-1]) / 1024


def cmdstan_home(work: Path) -> Path:
    """A private CmdStan with its main object and precompiled header built, once and untimed."""
    home = work / "cmdstan"
    if not (home / "ready").exists():
        if "CMDSTAN" not in os.environ:
            raise RuntimeError("CMDSTAN is not set: activate the environment in environment.yml")
        shutil.copytree(os.environ["CMDSTAN"], home, dirs_exist_ok=True)
        with (home / "make" / "local").open("a") as local:
            local.write(CMDSTAN_FLAGS)
        execute(["make", "examples/bernoulli/bernoulli"], home)
        (home / "ready").touch()
    return home


def cmdstan_build(model: str, work: Path) -> tuple[Path, float]:
    """The model's program and its compile time, both cached by the model text."""
    source = HERE / "models" / f"{model}.stan"
    folder = work / "build" / f"{model}-{sha256(source)[:12]}"
    timing = folder / "compile_s"
    if not timing.exists():
        home = cmdstan_home(work)
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / source.name)
        timing.write_text(str(execute(["make", folder / model], home)[1]))
    return folder / model, float(timing.read_text())


def chain_files(stem: Path) -> list[Path]:
    return [stem.with_name(f"{stem.name}_{chain + 1}.csv") for chain in range(CHAINS)]


def cmdstan_sample(
    program: Path, data: Path, seed: int, stem: Path, *options: str
) -> tuple[str, float, float]:
    """One process runs the chains in turn and writes chain_files(stem)."""
    method = ["sample", f"num_chains={CHAINS}", f"num_warmup={ITERATIONS}", *options]
    inputs = ["data", f"file={data}", "random", f"seed={seed}"]
    return execute([program, *method, *inputs, "output", f"file={stem}.csv"], stem.parent)


def warmup_gradients(program: Path, data: Path, seed: int, folder: Path) -> int:
    """Replay the warm-up to count its steps; saving it in the timed run would slow that run."""
    stem = folder / "warmup"
    cmdstan_sample(program, data, seed, stem, "num_samples=0", "save_warmup=true")
    total = 0
    for file in chain_files(stem):
        rows = csv.DictReader(r for r in file.read_text().splitlines() if not r.startswith("#"))
        total += sum(int(row["n_leapfrog__"]) for row in rows)
        file.unlink()
    return total


def run_cmdstan(case: Case, data: Path, seeds: range, work: Path) -> list[Run]:
    program, compile_s = cmdstan_build(case.model, work)
    runs = []
    for seed in seeds:
        stem = work / f"{case.name}-cmdstan-{seed}"
        log, seconds, rss = cmdstan_sample(program, data, seed, stem, f"num_samples={ITERATIONS}")
        sampling_s = sum(map(float, re.findall(r"(\S+) seconds \(Sampling\)", log)))
        files = chain_files(stem)
        gradients = sum(int(read_stan_csv(file)["n_leapfrog__"].sum()) for file in files)
        gradients += warmup_gradients(program, data, seed, work)
        runs.append(Run(compile_s, seconds - sampling_s, sampling_s, gradients, rss, files))
    return runs


def run_numpyro(case: Case, data: Path, seeds: range, work: Path) -> list[Run]:
    files = {seed: chain_files(work / f"{case.name}-numpyro-{seed}") for seed in seeds}
    job = {"model": case.model, "data": data, "iterations": ITERATIONS, "files_by_seed": files}
    worker = [sys.executable, HERE / "numpyro_models.py", json.dumps(job, default=str)]
    log, _, rss = execute(worker, work)
    report = json.loads(log.splitlines()[-1])
    return [
        Run(report["compile_s"], **run, peak_rss_mb=rss, files=files[seed])
        for seed, run in zip(seeds, report["runs"])
    ]


PEERS = {"cmdstan": run_cmdstan, "numpyro": run_numpyro}
