import os
from pathlib import Path

import cmdstanpy
import numpy as np
import pytest

PROGRAM = """
functions {
#include twice.stan
}
data { int n; vector[n] y; }
parameters { real mu; real<lower=0> s; matrix[2, 3] m; }
model { y ~ normal(mu, 1); s ~ gamma(4, 2); to_vector(m) ~ normal([1, 2, 3, 4, 5, 6]', 1); }
generated quantities { real again = twice(mu); real fresh = normal_rng(mu, 1); }
"""
DATA = {"n": 4, "y": [1.0, 2.0, 3.0, 4.0]}


@pytest.fixture(scope="module")
def model(ergode, tmp_path_factory):
    """All that an existing script changes is the path."""
    cmdstanpy.set_cmdstan_path(ergode("cmdstan", "path").strip())
    folder = tmp_path_factory.mktemp("my model")
    (folder / "twice.stan").write_text("real twice(real x) { return 2 * x; }")
    (folder / "normal.stan").write_text(PROGRAM)
    return cmdstanpy.CmdStanModel(stan_file=folder / "normal.stan")


@pytest.fixture(scope="module")
def fit(model):
    return model.sample(DATA, seed=1)


def test_sampling_and_its_summary(fit):
    assert fit.draws().shape[:2] == (1000, 4)
    assert np.allclose(fit.m.mean(axis=0), [[1, 3, 5], [2, 4, 6]], atol=0.1)
    summary = fit.summary(percentiles=(2, 50))
    assert list(summary.index[:5]) == ["lp__", "mu", "s", "m[1,1]", "m[1,2]"]
    assert summary.loc["mu", "Mean"] == pytest.approx(2.5, abs=0.05)
    assert summary.loc["mu", "2%"] == pytest.approx(np.quantile(fit.mu, 0.02), rel=1e-5)
    assert summary.loc["m[1,2]", "StdDev"] == pytest.approx(fit.m[:, 0, 1].std(ddof=1), rel=1e-5)
    assert summary["R_hat"].max() < 1.01
    assert fit.diagnose().startswith("4 chains")
    assert "no problems detected" in fit.diagnose()
    assert fit.inv_metric.shape == (4, 8)


def test_a_process_for_each_chain_gives_the_same_draws(model, fit):
    apart = model.sample(DATA, seed=1, chains=2, force_one_process_per_chain=True)
    assert np.array_equal(apart.draws(), fit.draws()[:, :2])


def test_warmup_thinning_inits_and_a_given_metric(model):
    options = dict(chains=2, chain_ids=5, iter_warmup=25, iter_sampling=50, thin=4, sig_figs=3)
    still = dict(adapt_engaged=False, step_size=1e-9, max_treedepth=1, inv_metric=np.ones(8))
    fit = model.sample(DATA, save_warmup=True, inits=[{"mu": 7}, {"mu": -7}], **options, **still)
    draws = fit.draws(inc_warmup=True)
    assert draws.shape[:2] == (7 + 13, 2)
    assert np.array_equal(draws[-1, :, fit.column_names.index("mu")], [7, -7])
    adapted = model.sample(DATA, save_warmup=True, metric="dense_e", **options)
    generated = model.generate_quantities(DATA, adapted)
    assert generated.draws(inc_warmup=True).shape == (20, 2, 2)
    assert np.allclose(generated.again, 2 * adapted.mu)


def test_optimization_laplace_and_pathfinder(model):
    mode = model.optimize(DATA, seed=1)
    assert (mode.mu, mode.s) == pytest.approx((2.5, 1.5), abs=1e-3)
    assert model.optimize(DATA, jacobian=True).s == pytest.approx(2, abs=1e-3)
    laplace = model.laplace_sample(DATA, draws=4000, seed=1)
    assert np.log(laplace.s).std() == pytest.approx(0.5, abs=0.03)
    path = model.pathfinder(DATA, draws=1500, seed=1, num_threads=2)
    assert path.mu.shape == (1500,)
    assert path.mu.mean() == pytest.approx(2.5, abs=0.1)
    assert len(path.create_inits()) == 4


def test_generated_quantities_differ_between_chains(model, fit):
    noise = (model.generate_quantities(DATA, fit, seed=1).fresh - fit.mu).reshape(4, -1)
    assert noise.std() == pytest.approx(1, abs=0.05)
    assert abs(np.corrcoef(noise)[0, 1]) < 0.15


def test_log_prob(model):
    point = {"mu": 0, "s": 1, "m": [[1, 3, 5], [2, 4, 8]]}
    row = model.log_prob(point, DATA).iloc[0]
    assert dict(row[["lp__", "g_mu", "g_s", "g_m.2.3"]]) == pytest.approx(
        {"lp__": -15 - 2 - 2, "g_mu": 10, "g_s": 2, "g_m.2.3": -2}
    )
    assert model.log_prob(point, DATA, jacobian=False)["g_s"][0] == pytest.approx(1)


def test_an_executable_without_parameters_and_without_cmdstan(ergode, monkeypatch):
    monkeypatch.delitem(os.environ, "CMDSTAN", raising=False)
    Path("die.stan").write_text("generated quantities { int face = discrete_range_rng(1, 6); }")
    ergode("compile", "die.stan", "--executable", "die")
    Path("die.stan").unlink()
    for fixed in (True, None):
        fit = cmdstanpy.CmdStanModel(exe_file="die").sample(chains=2, seed=1, fixed_param=fixed)
        assert set(fit.face) == {1, 2, 3, 4, 5, 6}


def test_mistakes_reach_the_script(model):
    with pytest.raises(RuntimeError, match="vector\\[n\\] y"):
        model.sample({"n": 5, "y": [1]})
    with pytest.raises(RuntimeError, match="pathfinder is the nearest"):
        model.variational(DATA)


def test_each_reads_the_others_draws(ergode, fit):
    schools = ergode.home / "examples" / "schools"
    ergode("sample", f"{schools}.stan", "--data", f"{schools}.json", "--output", "run")
    assert cmdstanpy.from_csv("run").stan_variable("effect").shape == (4000, 8)
    fit.save_csvfiles("saved")
    assert "can be trusted" in ergode("summary", "saved")
    assert "report.html" in ergode("report", "saved")
