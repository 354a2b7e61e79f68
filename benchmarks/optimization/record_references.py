"""Records what Optuna makes of the stored study, and what it writes itself, for the Java tests."""

import csv
import json
import math
import shutil
import tempfile
from pathlib import Path

import optuna
from optuna.storages.journal import JournalFileBackend, JournalStorage

RESOURCES = Path(__file__).resolve().parents[2] / "optimization/src/test/resources"
NAMES = ("rate", "depth", "kernel", "degree")


def objective(trial: optuna.Trial) -> float:
    rate = trial.suggest_float("rate", 1e-4, 1, log=True)
    depth = trial.suggest_int("depth", 1, 12)
    if trial.suggest_categorical("kernel", ["rbf", "poly"]) == "poly":
        trial.suggest_int("degree", 2, 5)
    if trial.number == 2:
        raise optuna.TrialPruned
    return math.nan if trial.number == 5 else float(rate + depth)


def storage(journal: Path) -> JournalStorage:
    return JournalStorage(JournalFileBackend(str(journal)))


def main() -> None:
    output = RESOURCES / "optuna"
    shutil.rmtree(output, ignore_errors=True)
    output.mkdir()
    sampler = optuna.samplers.RandomSampler(seed=1)
    stored = RESOURCES / "stored/1-study/study.journal"
    with tempfile.TemporaryDirectory() as folder:
        journal = Path(shutil.copy(stored, folder))
        ours = optuna.load_study(study_name="ergode", storage=storage(journal), sampler=sampler)
        ours.optimize(objective, n_trials=3)
        trials = [{"params": trial.params, "value": trial.value} for trial in ours.trials]
        (output / "trials.json").write_text(json.dumps(trials) + "\n")
        (output / "appended.journal").write_bytes(journal.read_bytes()[stored.stat().st_size :])

    own = optuna.create_study(
        study_name="own", storage=storage(output / "own.journal"), sampler=sampler
    )
    own.optimize(objective, n_trials=8)
    with (output / "own.csv").open("w", newline="") as file:
        # The columns of Study.trials_dataframe.
        table = csv.writer(file)
        table.writerow(["number", "value", *(f"params_{name}" for name in NAMES), "state"])
        for trial in own.trials:
            table.writerow(
                [trial.number, trial.value, *map(trial.params.get, NAMES), trial.state.name]
            )


if __name__ == "__main__":
    main()
