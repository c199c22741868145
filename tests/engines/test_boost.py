"""Boosted regression: its arithmetic, and the networks that it recovers."""

from dataclasses import replace

import numpy as np
import pytest

from regloom.core.problem import standardise
from regloom.engines.boost import ENGINE
from regloom.engines.boost.regression import without_own_perturbations
from regloom.engines.boost.stumps import N_CUTS, Stumps
from support.problems import make_problem, noise, planted, planted_series, recovery, run_engine, selected_pairs


@pytest.mark.parametrize("n_samples", [30, 64, 150, 300])
def test_the_gram_form_equals_boosting_on_residuals(n_samples):
    rng, rate = np.random.default_rng(n_samples), 0.2
    regulators = rng.normal(size=(6, n_samples)).astype(np.float32)
    target = standardise(regulators[:1] - np.abs(regulators[1]) + rng.normal(size=n_samples))
    stumps = Stumps.draw(regulators, np.arange(n_samples), rng)
    credit = stumps.boost(target, np.arange(6)[None], np.full((12, 6 * N_CUTS), -1, dtype=np.int32), rate)

    above = stumps.bins[:, None, :n_samples] > np.arange(N_CUTS)[:, None]
    values = standardise(above.reshape(6 * N_CUTS, -1)) / np.sqrt(n_samples)
    residual, expected = target[0] / np.linalg.norm(target), np.zeros(6)
    for _ in range(12):
        best = np.flatnonzero((fits := np.abs(values @ residual)) > fits.max() - 1e-6)[-1]
        left = residual - rate * (values[best] @ residual) * values[best]
        expected[best // N_CUTS] += residual @ residual - left @ left
        residual = left
    np.testing.assert_allclose(credit[0], expected, atol=1e-4)


@pytest.mark.parametrize("make", [planted, planted_series])
def test_a_planted_network_is_selected_with_its_signs(make):
    problem, truth = make(n_genes=30, regulators=8)
    edges = run_engine(ENGINE, problem).edges
    precision, recall = recovery(edges, truth)
    assert precision > 0.75
    assert recall > 0.85
    signs = dict(zip(zip(edges.regulator.tolist(), edges.target.tolist(), strict=True), edges.sign, strict=True))
    assert {pair: signs[pair] for pair in truth} == truth


def test_a_link_with_no_correlation_is_found():
    values = np.random.default_rng(0).normal(size=(20, 300))
    values[10] = 0.5 * values[10] + np.abs(values[3])
    assert selected_pairs(run_engine(ENGINE, make_problem(values, 8)).edges) == {frozenset((3, 10))}


def test_with_few_samples_a_regulators_name_does_not_decide():
    edges = run_engine(ENGINE, noise(600, 8, regulators=100)).edges
    totals = np.bincount(edges.regulator, edges.score)
    assert totals[:50].sum() == pytest.approx(totals[50:].sum(), rel=0.15)


def test_time_order_gives_the_direction():
    problem, truth = planted_series()
    best = run_engine(ENGINE, problem).edges.best(len(truth))
    assert np.mean([pair in truth for pair in zip(best.regulator.tolist(), best.target.tolist(), strict=True)]) > 0.8


def test_a_deleted_gene_is_not_explained_in_those_samples():
    problem = noise(3, 20)
    design = replace(problem.design, deleted=np.array([[4, 1], [5, 1]]))
    profiles = without_own_perturbations(problem.standardised, np.arange(3), design)
    assert (profiles[1, 4:6] == 0).all()
    np.testing.assert_array_equal(profiles[[0, 2]], problem.standardised[[0, 2]])
