"""Compares Ergode with CmdStan on a corpus of Stan programs. See docs/performance.md.

The folder is a checkout of posteriordb or, for `gradients`, any tree of NAME.stan files with
NAME.data.json or NAME.data.R beside them.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

import cmdstan

ROOT = cmdstan.HERE.parents[1]
sys.path.append(str(ROOT / "benchmarks" / "sampling"))
import yardstick  # noqa: E402

TOLERANCE = 1e-8
SOLVER_TOLERANCE = 1e-3  # the loosest that a program in posteriordb asks for
SECONDS = 0.4


def unzipped(archive: Path, work: Path) -> Path:
    with zipfile.ZipFile(archive) as file:
        return Path(file.extract(file.namelist()[0], work / "data"))


def posteriors(database: Path, work: Path) -> list[tuple[dict[str, Any], Path, Path]]:
    """Each posterior's record, program and data. A small MNIST stands in for an absent one."""
    found = []
    for file in sorted(database.glob("posteriors/*.json")):
        record = json.loads(file.read_text())
        archive = database / "data" / "data" / f"{record['data_name']}.json.zip"
        archive = archive if archive.exists() else archive.with_name("mnist_100.json.zip")
        program = database / "models" / "stan" / f"{record['model_name']}.stan"
        found.append((record, program, unzipped(archive, work)))
    return found


def pairs(folder: Path, work: Path) -> dict[Path, Path]:
    """Each program with its data; in posteriordb, that of its first posterior."""
    database = folder / "posterior_database"
    if database.exists():
        return {program: data for _, program, data in reversed(posteriors(database, work))}
    endings = (".data.R", ".data.json")
    candidates = ((p, p.with_suffix(end)) for p in folder.rglob("*.stan") for end in endings)
    return {program: data for program, data in candidates if data.exists()}


def gradients(folder: Path, work: Path) -> None:
    """One JVM serves all programs, and takes turns with CmdStan on each."""
    java = subprocess.check_output([ROOT / "scripts" / "find-jdk"], text=True).strip()
    command = [f"{java}/bin/java", f"@{ROOT}/cli/src/main/jvm.options", "-cp"]
    command += [f"{ROOT}/benchmarks/target/ergode-benchmarks.jar"]
    command += ["dev.ergode.benchmarks.StanCorpus", str(SECONDS)]
    results, agreeing = [], 0
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as jvm:
        assert jvm.stdin and jvm.stdout
        for program, data in sorted(pairs(folder, work).items()):
            text = program.read_text(errors="replace")
            try:
                oracle = cmdstan.run(
                    cmdstan.build(program.stem, text, work, cmdstan.FAST), data, 3, SECONDS
                )
            except RuntimeError:
                print(f"{program.stem}: CmdStan cannot run it", flush=True)
                continue
            (work / "oracle.json").write_text(json.dumps(oracle))
            print(program, data, work / "oracle.json", sep="\t", file=jvm.stdin, flush=True)
            ours = json.loads(jvm.stdout.readline())
            errors = [ours.get(f"{kind}_error") for kind in ("density", "gradient")]
            worst = max(np.inf if error is None else error for error in errors)
            agreeing += worst <= (SOLVER_TOLERANCE if "ode_" in text else TOLERANCE)
            speedup = oracle["microseconds"] / ours.get("microseconds", np.inf)
            results.append((speedup, ours.get("compile_ms", np.inf)))
            print(
                f"{program.stem}: {speedup:.1f}x, error {worst:.1e}",
                ours.get("error", ""),
                flush=True,
            )
    speedups, compiles = zip(*results, strict=True)
    print(
        f"{agreeing} of {len(results)} agree; compiling takes {statistics.median(compiles):.0f} ms"
    )
    print(f"gradients: median {statistics.median(speedups):.1f}x, least {min(speedups):.1f}x")


def reference(archive: Path, work: Path) -> dict[str, dict[str, float]]:
    chains = [
        {yardstick.dotted(name): np.array(values) for name, values in chain.items()}
        for chain in json.loads(unzipped(archive, work / "reference").read_text())
    ]
    summary = yardstick.summarise(yardstick.stack(chains, list(chains[0])))
    return {name: {key: summary[key][i] for key in summary} for i, name in enumerate(chains[0])}


def draws(folder: Path, work: Path, seed: int) -> None:
    database = folder / "posterior_database"
    outcomes = []
    for record, program, data in posteriors(database, work):
        name = record["reference_posterior_name"]
        archive = database / "reference_posteriors" / "draws" / "draws" / f"{name}.json.zip"
        if archive.exists():
            shutil.rmtree(work / "run", ignore_errors=True)
            words = ["sample", program, "--data", data, "--seed", seed, "--output", work / "run"]
            _, seconds, _ = yardstick.execute([ROOT / "ergode", *words], work)
            chains = [yardstick.read_stan_csv(file) for file in (work / "run").glob("chain-*.csv")]
            score = yardstick.score_against(reference(archive, work), chains, seconds)
            outcomes.append(not score["failures"])
            print(
                f"{name}: {seconds:.1f} s, ESS {score['min_ess_bulk']:.0f}",
                *score["failures"],
                flush=True,
            )
    print(f"{sum(outcomes)} of {len(outcomes)} pass")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["gradients", "draws"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("work", type=Path, help="a folder for builds; reuse it")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    args.work.mkdir(exist_ok=True)
    if args.measure == "gradients":
        gradients(args.folder.resolve(), args.work.resolve())
    else:
        draws(args.folder.resolve(), args.work.resolve(), args.seed)


if __name__ == "__main__":
    main()
