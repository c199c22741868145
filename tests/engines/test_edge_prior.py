"""A prior network as a prior on the edges of bayes and statespace."""

from dataclasses import replace

import numpy as np
import pytest

from regloom.core.problem import KnownEdges
from regloom.engines.registry import ENGINES
from regloom.stats.edge_prior import fit_strength
from support.courses import linear_course
from support.problems import noise, notice_codes, planted, recovery, run_engine, selected_pairs, series_noise

QUICK = {"bayes": {"resamples": 0}, "statespace": {"max_state": 0, "penalty": 0.2, "iterations": 20}}
FEW_SAMPLES = {"bayes": lambda: planted(60, 30), "statespace": lambda: linear_course(60, 4, 10)[:2]}
UNRELATED = {
    "bayes": lambda seed: noise(60, 30, seed=seed),
    "statespace": lambda seed: series_noise(60, 4, 10, seed=seed),
}


def fit(method, problem, known=(), **settings):
    if len(known):
        ends = np.array(sorted({(first, second) for first, second in known if first != second})).T
        problem = replace(problem, prior=KnownEdges(*ends, np.ones(ends.shape[1]), np.zeros(ends.shape[1], dtype=bool)))
    return run_engine(ENGINES[method], problem, **QUICK[method], **settings)


def random_edges(count):
    return np.random.default_rng(0).integers(60, size=(count, 2)).tolist()


def test_the_fitted_strength_is_the_log_odds_ratio_of_a_listed_edge():
    evidence = np.where(np.arange(1000) < 200, 30.0, -np.inf)
    assert fit_strength(evidence, np.full(1000, np.log(0.25) - 3), np.ones(1000)) == 3


@pytest.mark.parametrize("method", QUICK)
def test_a_true_prior_finds_more_and_says_so_and_a_random_one_changes_nothing(method):
    problem, truth = FEW_SAMPLES[method]()
    half = sorted(truth)[::2]
    alone, helped, misled = (fit(method, problem, known) for known in ((), half, random_edges(len(half))))
    precision, recall = recovery(helped.edges, truth)
    assert precision > 0.85
    assert recall > recovery(alone.edges, truth)[1] + 0.05
    needed = selected_pairs(replace(helped.edges, selected=helped.edges.extra["needs_prior"]))
    assert needed & set(map(frozenset, half)) - selected_pairs(alone.edges)
    assert "prior_changes_selection" in notice_codes(helped)
    assert "depends on that network" in ENGINES[method].describe(ENGINES[method].settings(), helped.fitted)
    assert (misled.fitted["prior_strength"], selected_pairs(misled.edges)) == (0, selected_pairs(alone.edges))
    assert "prior_unhelpful" in notice_codes(misled)


@pytest.mark.parametrize("method", QUICK)
def test_a_prior_that_is_trusted_fully_seldom_selects_among_unrelated_genes(method):
    runs = (fit(method, UNRELATED[method](seed), random_edges(200), prior_strength=10) for seed in range(5))
    assert sum(run.edges.selected.any() for run in runs) <= 1
