"""Unrelated genes, measured in every way that fools a plain test, must give valid p-values and no network."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import false_discovery_control

from regloom.core.problem import Design, Factor
from regloom.engines import ggm, pmi
from regloom.engines.relevance import correlation, mi
from regloom.prepare.counts import remove_depth_trend
from regloom.stats.effective_samples import EffectiveSamples
from regloom.stats.fdr import benjamini_hochberg
from support.problems import (
    make_problem,
    noise,
    notice_codes,
    replicated_noise,
    run_engine,
    selected_pairs,
    series_noise,
    with_gaps,
)

ESTIMATORS = {
    "ggm": (ggm.ENGINE, {}),
    "ggm given all": (ggm.ENGINE, {"given": "all"}),
    "glasso": (ggm.ENGINE, {"estimator": "glasso"}),
    "pmi": (pmi.ENGINE, {}),
    "binned pmi": (pmi.ENGINE, {"estimator": "binned"}),
    "pearson": (correlation.ENGINE, {}),
    "spearman": (correlation.ENGINE, {"measure": "spearman"}),
    "mi": (mi.ENGINE, {}),
}
GENES, REGULATORS, RUNS = 100, 25, 4


def distorted(n_samples, function):
    def make(seed):
        problem = noise(GENES, n_samples, REGULATORS, seed)
        return replace(problem, values=function(problem.values, np.random.default_rng([seed, 1])).astype(np.float32))

    return make


NULLS = {
    "6 samples": lambda seed: noise(GENES, 6, REGULATORS, seed),
    "100 samples": lambda seed: noise(GENES, 100, REGULATORS, seed),
    "no regulator list": lambda seed: noise(70, 24, seed=seed),
    "missing values": lambda seed: with_gaps(noise(GENES, 80, REGULATORS, seed), 0.3, seed + 10),
    "half the samples lost": distorted(80, lambda values, _: np.where(np.arange(80) % 2, values, np.nan)),
    "triplicates": lambda seed: replicated_noise(GENES, 20, 3, REGULATORS, seed),
    "one time course": lambda seed: series_noise(GENES, 1, 40, REGULATORS, seed),
    "several time courses": lambda seed: series_noise(GENES, 8, 12, REGULATORS, seed),
    "skewed": distorted(60, lambda values, _: np.exp(values)),
    "mostly zeros": distorted(300, lambda values, rng: np.log1p(rng.poisson(np.exp(values - 3)))),
    "a failed sample": distorted(40, lambda values, _: values * np.append(6, np.ones(39))),
}


@pytest.mark.parametrize("null", NULLS)
@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_unrelated_genes(estimator, null):
    engine, settings = ESTIMATORS[estimator]
    runs = [run_engine(engine, NULLS[null](seed), **settings).edges for seed in range(RUNS)]
    p_values = np.concatenate([edges.p_value for edges in runs])
    assert np.mean(p_values < 0.05) < 0.07
    assert np.mean(p_values < 0.002) < 0.004
    assert sum(edges.selected.sum() for edges in runs) <= 2


@pytest.mark.parametrize("estimator", ["ggm", "ggm given all", "pearson", "spearman", "mi"])
def test_single_tests_are_not_needlessly_cautious(estimator):
    engine, settings = ESTIMATORS[estimator]
    assert np.mean(run_engine(engine, noise(300, 100, 30), **settings).edges.p_value < 0.05) > 0.04


def test_exact_replicates_are_worth_one_sample_and_the_run_says_so():
    problem = replicated_noise(50, 20, 3, scatter=0)
    assert EffectiveSamples(problem, problem.standardised).typical == pytest.approx(20, rel=1e-4)
    assert "dependent_samples" in notice_codes(run_engine(correlation.ENGINE, problem))


def test_replicates_that_are_all_noise_are_worth_their_number():
    problem = replicated_noise(200, 20, 3, scatter=100)
    assert EffectiveSamples(problem, problem.standardised).typical > 58


@pytest.mark.parametrize("estimator", ["spearman", "mi", "binned pmi"])
def test_the_zeros_of_cells_of_uneven_depth_do_not_rank_alike(estimator):
    rng = np.random.default_rng(0)
    depths = rng.lognormal(0, 0.6, 600)
    values = np.log1p(rng.poisson(0.5 * depths, (60, 600)) / depths).astype(np.float32)
    values[1] += values[0] / 2
    remove_depth_trend(values, depths)
    design = replace(Design.independent(600), factors=(Factor("depth", np.zeros(600, int), "data", np.log(depths)),))
    engine, settings = ESTIMATORS[estimator]
    edges = run_engine(engine, make_problem(values, design=design), **settings).edges.best(2)
    assert (edges.regulator[0], edges.target[0], *edges.selected) == (0, 1, True, False)
    assert edges.score[0] > 2 * edges.score[1]


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_links_that_donors_hide_are_found_within_them(estimator):
    rng, donors = np.random.default_rng(0), np.arange(160) // 4
    values = rng.normal(size=(GENES, 160))
    values[50:55] = 2 * values[:5] + values[50:55]
    values += 5 * rng.normal(size=(GENES, 40))[:, donors]
    design = replace(Design.independent(160), factors=(Factor("donor", donors),))
    engine, settings = ESTIMATORS[estimator]
    edges = run_engine(engine, make_problem(values, REGULATORS, design), **settings).edges.best(10)
    assert selected_pairs(edges) == {frozenset((gene, 50 + gene)) for gene in range(5)}
    assert edges.extra["within_groups"].sum() == 5


@given(st.lists(st.floats(0, 1), min_size=1), st.integers(0, 20))
def test_q_values_treat_unlisted_pairs_as_p_of_one(p_values, unlisted):
    expected = false_discovery_control(p_values + [1] * unlisted)[: len(p_values)]
    found = benjamini_hochberg(np.array(p_values), len(p_values) + unlisted)
    np.testing.assert_allclose(found, expected, atol=1e-12)
