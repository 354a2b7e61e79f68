"""Runs the jar on Spark's local cluster, whose executors are processes of their own."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pandas
import pytest

from conftest import ROOT

SPARK = ROOT / "spark" / "target" / "spark"
EXECUTOR = "CoarseGrainedExecutorBackend"


def submit(*words):
    """Starts what Spark's bin/spark-submit would, which its jars alone do not have."""
    jdk = subprocess.check_output(ROOT / "scripts" / "find-jdk", text=True).strip()
    (SPARK / "RELEASE").touch()
    environment = os.environ | {"JAVA_HOME": jdk, "SPARK_HOME": str(SPARK)}
    environment |= {"SPARK_SCALA_VERSION": "2.13", "SPARK_LOCAL_IP": "127.0.0.1"}
    launcher = [f"{jdk}/bin/java", "-cp", f"{SPARK}/jars/*", "org.apache.spark.launcher.Main"]
    launcher += ["org.apache.spark.deploy.SparkSubmit", "--master", "local-cluster[2,1,1024]"]
    for setting in (
        "ui.enabled=false",
        "driver.host=127.0.0.1",
        "scheduler.minRegisteredResourcesRatio=1",
    ):
        launcher += ["--conf", f"spark.{setting}"]
    launcher += [str(ROOT / "dist" / "ergode-spark.jar"), *map(str, words)]
    printed = subprocess.check_output(launcher, env=environment, text=True)
    command = printed.removeprefix("\0\n").split("\0")[:-1]
    with open("spark.log", "w") as log:
        return subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=log, text=True
        )


def finish(driver, status=0):
    try:
        printed = driver.communicate(timeout=600)[0]
    finally:
        driver.kill()
    assert driver.returncode == status, Path("spark.log").read_text()[-3000:]
    return printed


def kill_an_executor(driver, ready):
    """Of this driver's own, once the condition holds."""
    while not ready():
        assert driver.poll() is None, Path("spark.log").read_text()[-3000:]
        time.sleep(0.02)
    tasks = Path(f"/proc/{driver.pid}/task").iterdir()
    for child in (pid for task in tasks for pid in children(task)):
        if EXECUTOR in Path(f"/proc/{child}/cmdline").read_text():
            os.kill(int(child), signal.SIGKILL)
            return
    pytest.fail("the driver has no executor")


def children(task):
    try:
        return (task / "children").read_text().split()
    except (FileNotFoundError, ProcessLookupError):
        return []


def rows(folder, chain=1):
    file = Path(folder, f"chain-{chain}.csv")
    lines = file.read_text().splitlines() if file.exists() else []
    return [line for line in lines if not line.startswith("#")]


def lost_an_executor():
    return "Lost executor" in Path("spark.log").read_text()


def test_chains_equal_local_ones_though_an_executor_dies(ergode):
    schools = ergode.home / "examples" / "schools"
    job = [
        "sample",
        f"{schools}.stan",
        "--data",
        f"{schools}.json",
        "--seed",
        1,
        "--until-ess",
        60000,
    ]
    driver = submit(*job, "--output", "away")
    kill_an_executor(driver, lambda: len(rows("away")) > 1)
    finish(driver)
    assert lost_an_executor()
    ergode(*job, "--output", "home")
    assert all(rows("away", chain) == rows("home", chain) for chain in (1, 2, 3, 4))
    counts = [
        json.loads(Path(run, "run.json").read_text())["gradients"] for run in ("away", "home")
    ]
    assert counts[0] == counts[1]
    ergode("resume", "away", "--until-ess", 100000)


def test_each_trial_counts_once_though_an_executor_dies(ergode):
    Path("f.sh").write_text('echo "$1" >> started; sleep 0.3; echo noise >&2; echo "$1"')
    job = ["optimize", ergode.home / "examples" / "branin.json", "--budget", 16, "--workers", 2]
    driver = submit(*job, "--output", "run", "--json", "--", "sh", "f.sh", "{x}")
    kill_an_executor(
        driver, lambda: Path("started").exists() and len(Path("started").read_text().split()) > 5
    )
    trials = json.loads(finish(driver))["trials"]
    assert lost_an_executor()
    assert [trial["state"] for trial in trials] == ["complete"] * 16
    assert all(trial["value"] == trial["parameters"]["x"] for trial in trials)
    assert Path("run/logs/15.err").read_text() == "noise\n"


def visits(count):
    random = np.random.default_rng(1)
    table = pandas.DataFrame({"age": random.normal(50, 10, count).round(1)})
    table["site"] = random.choice(["north", "South/East"], count)
    table["y"] = np.where(random.random(count) < table["age"] / 100, "yes", "no")
    return table


def test_each_group_gets_the_run_of_its_own_rows(ergode):
    table = visits(300)
    table.loc[0, ["site", "y"]] = ["broken", "perhaps"]
    table.to_csv("all.csv", index=False)
    options = ["--response", "y", "--seed", 1, "--draws", 300]
    driver = submit("regress", "all.csv", "--by", "site", *options, "--output", "runs", "--json")
    groups = {each["group"]: each for each in json.loads(finish(driver, 1))["groups"]}
    assert "perhaps" in groups["broken"]["error"]
    own = Path("runs", groups["South/East"]["folder"])
    table[table["site"] == "South/East"].drop(columns="site").to_csv("own.csv", index=False)
    ergode("regress", "own.csv", *options, "--output", "own")
    assert rows(own) == rows("own")
    ergode("resume", own, "--draws", 400)


def test_a_sharded_regression_matches_one_machine_though_an_executor_dies(ergode, monkeypatch):
    table = visits(40000)
    table.loc[:19, "site"] = "rare"
    table.to_csv("all.csv", index=False)
    Path("parts").mkdir()
    for part in range(4):
        table[part::4].to_csv(f"parts/{part}.csv", index=False)
    options = ["--response", "y", "--seed", 1, "--json"]
    driver = submit("regress", "parts", "--sharded", *options, "--draws", 60, "--output", "run")
    kill_an_executor(driver, lambda: len(rows("run")) > 1)
    away = json.loads(finish(driver))["variables"]
    assert lost_an_executor()
    assert "40000 rows" in Path("spark.log").read_text()
    home = json.loads(ergode("regress", "all.csv", *options))["variables"]
    assert [each["label"] for each in away] == [each["label"] for each in home]
    for one, other in zip(away, home):
        assert one["mean"] == pytest.approx(other["mean"], abs=0.2 * other["sd"])
        assert one["sd"] == pytest.approx(other["sd"], rel=0.2)
    assert len(ergode("predict", "run", "parts/0.csv").splitlines()) == 10001

    before = rows("run")
    assert "only on a cluster" in ergode("resume", "run", status=2)
    monkeypatch.chdir("run")
    finish(submit("resume", ".", "--draws", 65))
    assert rows(".")[:-5] == before


def test_repeated_rows_do_not_distort_the_priors_of_a_sharded_regression(ergode):
    Path("all.csv").write_text("x,y\n" + "0,10\n1,20\n0,20\n" * 2000)
    options = ["--response", "y", "--family", "linear", "--seed", 1, "--json", "--draws", 60]
    away = json.loads(finish(submit("regress", "all.csv", "--sharded", *options)))["variables"]
    # Least squares: the means of the two groups are 15 and 20.
    for each, truth in zip(away, (15, 5)):
        assert each["mean"] == pytest.approx(truth, abs=0.2 * each["sd"])


def test_files_whose_columns_differ_are_refused_without_a_stack_trace():
    Path("parts").mkdir()
    Path("parts/a.csv").write_text("x,y\n1,0\n2,1\n")
    Path("parts/b.csv").write_text("y,x\n0,1\n1,0\n")
    finish(submit("regress", "parts", "--sharded", "--response", "y"), 2)
    log = Path("spark.log").read_text()
    assert "header does not conform" in log and "\tat " not in log
