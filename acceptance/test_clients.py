import json
import subprocess
import sys
from pathlib import Path

import arviz
import cmdstanpy
import getdist
import numpy as np
import optuna
import pandas
import pytest
from optuna.storages.journal import JournalFileBackend, JournalStorage
from scipy import special, stats

LINE = """
data { vector[40] x; vector[40] y; real degrees; }
parameters { real a; real b; real<lower=0> s; }
model { y ~ student_t(degrees, a + b * x, s); }
generated quantities {
  vector[40] log_lik;
  for (i in 1:40) log_lik[i] = student_t_lpdf(y[i] | degrees, a + b * x[i], s);
}
"""


def assert_loo_agrees(ours, theirs):
    assert (ours["elpd_loo"], ours["se"], ours["p_loo"]) == pytest.approx(
        (theirs.elpd, theirs.se, theirs.p), abs=1e-4
    )
    assert ours["pareto_k"] == pytest.approx(theirs.pareto_k.values, abs=1e-4)


def test_loo_and_comparison_agree_with_arviz(ergode):
    random = np.random.default_rng(1)
    x = random.normal(size=40)
    y = x + random.standard_t(4, 40)
    Path("line.stan").write_text(LINE)
    trees = {}
    for name, degrees in (("robust", 1), ("normal", 1000)):
        Path("data.json").write_text(json.dumps({"x": list(x), "y": list(y), "degrees": degrees}))
        ergode("sample", "line.stan", "--data", "data.json", "--seed", 1, "--output", name)
        fit = cmdstanpy.from_csv(sorted(map(str, Path(name).glob("*.csv"))))
        trees[name] = arviz.from_cmdstanpy(fit, log_likelihood="log_lik")
    table = arviz.compare(trees, round_to="none")
    for ours in json.loads(ergode("loo", *trees, "--json", "--pointwise"))["models"]:
        assert_loo_agrees(ours, arviz.loo(trees[ours["folder"]], pointwise=True))
        row = table.loc[ours["folder"]]
        assert (-ours["elpd_diff"], ours["se_diff"], ours["weight"]) == pytest.approx(
            (abs(row["elpd_diff"]), row["dse"], row["weight"]), abs=2e-3
        )


@pytest.mark.parametrize("family", ["logistic", "linear", "poisson"])
@pytest.mark.parametrize("engine", ["h5netcdf", "netcdf4"])
def test_arviz_opens_a_regression_with_its_likelihood(ergode, family, engine):
    random = np.random.default_rng(1)
    table = pandas.DataFrame({"dose µg": random.normal(size=50), "age": random.normal(size=50)})
    table["y"] = random.integers(2 if family == "logistic" else 9, size=50)
    table.to_csv("table.csv", index=False)
    options = ["--response", "y", "--family", family, "--seed", 1, "--output", "run", "--json"]
    ours = json.loads(ergode("regress", "table.csv", *options))["variables"][1]
    ergode("export", "run", "--format", "arviz", "--to", "run.nc")
    tree = arviz.from_netcdf("run.nc", engine=engine)
    theirs = arviz.summary(tree, var_names="theta", round_to="none").iloc[0]
    assert tree.posterior["theta_dim_0"].values[0] in ("dose µg", "dose µg".encode())
    assert (ours["mean"], ours["ess_bulk"]) == pytest.approx((theirs["mean"], theirs["ess_bulk"]))
    assert tree.sample_stats["diverging"].dtype == bool

    draws = tree.posterior
    eta = draws["intercept"].values[..., None] + draws["theta"].values @ table.values[:, :2].T
    if family == "linear":
        truth = stats.norm.logpdf(table["y"], eta, draws["sigma"].values[..., None])
    elif family == "poisson":
        truth = stats.poisson.logpmf(table["y"], np.exp(eta))
    else:
        truth = stats.bernoulli.logpmf(table["y"], special.expit(eta))
    assert np.allclose(tree.log_likelihood["log_lik"], truth)
    ours = json.loads(ergode("loo", "run", "--json", "--pointwise"))
    assert_loo_agrees(ours, arviz.loo(tree, pointwise=True))


def test_getdist_and_pandas_read_an_inference(ergode):
    space = {"parameters": [{"name": n, "low": 0, "high": 2} for n in ("w_0", "Omega m")]}
    Path("space.json").write_text(json.dumps(space))
    program = ["awk", "-v", "a={w_0}", "-v", "b={Omega m}", "BEGIN { print 8*a*a + 8*(b-1)^2 }"]
    options = ["--budget", 60, "--seed", 1, "--output", "run", "--json"]
    ours = json.loads(ergode("infer", "space.json", *options, "--", *program))["variables"]
    means = pytest.approx([each["mean"] for each in ours])
    ergode("export", "run", "--format", "getdist", "--to", "chains/fit")
    samples = getdist.loadMCSamples("./chains/fit", no_cache=True)
    assert samples.getMeans() == means
    assert samples.getParamNames().list() == ["w_0", "Omega_m"]
    assert samples.getLower("w_0") == 0
    assert samples.getLikeStats().parWithName("Omega_m").bestfit_sample == pytest.approx(1, abs=0.1)
    ergode("export", "run", "--format", "csv")
    assert pandas.read_csv("run.csv")[["w_0", "Omega m"]].mean().values == means
    assert "part of the run" in ergode(
        "export", "run", "--format", "csv", "--to", "run/a.csv", status=2
    )


def test_optuna_opens_a_study_that_python_drove_and_we_read_its_own(ergode):
    example = ergode.home / "examples" / "ask_tell.py"
    best = json.loads(subprocess.check_output([sys.executable, example, "run"]))
    assert best["value"] < 1e-3
    storage = JournalStorage(JournalFileBackend("run/study.journal"))
    study = optuna.load_study(study_name="ergode", storage=storage)
    assert (len(study.trials), study.best_params) == (30, best["parameters"])

    own = optuna.create_study(storage=JournalStorage(JournalFileBackend("own.log")))
    own.optimize(lambda t: -t.suggest_float("x", -5, 10) - t.suggest_float("y", 5, 15) - 9, 8)
    ergode("report", "own.log")
    assert f"in trial {own.best_trial.number}." in Path("own.log.html").read_text()
    assert "Imported 8" in ergode("import", "run", "own.log")
    assert json.loads(ergode("summary", "run", "--json"))["best"]["value"] == own.best_value
