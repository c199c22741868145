"""The design's linear model, and the test that allows for it."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse, stats

from regloom.core.context import Context
from regloom.core.network import Edges
from regloom.core.problem import Design, Factor
from regloom.stats.design import model_columns
from regloom.stats.projection import Projection, SparseProduct
from regloom.stats.stratified import StratifiedTest, allow_for_design, normal_scores
from regloom.stats.subsampling import subsample, subsample_units
from support.problems import make_problem

SAMPLES = np.arange(120)
DESIGNS = {
    "two groups": [SAMPLES // 60],
    "pairs": [SAMPLES // 2],
    "donors": [SAMPLES // 4],
    "donors by visit": [SAMPLES // 3, SAMPLES % 3],
    "donors in sites": [SAMPLES // 3, SAMPLES // 30],
    "samples in donors": [SAMPLES // 2, SAMPLES // 4],
    "donors by plate": [SAMPLES // 4, SAMPLES % 23],
    "uneven groups": [np.sqrt(8 * SAMPLES).astype(int)],
}


def related(factors, n_genes=200, effect=2.0, seed=0):
    """Unrelated genes, each with effects of its own size for each factor."""
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(n_genes, len(SAMPLES)))
    for codes in factors:
        values += effect * rng.random((n_genes, 1)) * rng.normal(size=(n_genes, codes.max() + 1))[:, codes]
    named = tuple(Factor(f"factor{number}", codes) for number, codes in enumerate(factors))
    return make_problem(values, design=replace(Design.independent(len(SAMPLES)), factors=named))


def all_selected(problem):
    first, second = np.triu_indices(problem.n_genes, 1)
    ones, zeros = np.ones(len(first)), np.zeros(len(first))
    return Edges(first, second, ones, ones.astype(int), zeros > 0, ones > 0, zeros, zeros)


def pairs(edges, rows):
    return set(zip(edges.regulator[rows].tolist(), edges.target[rows].tolist(), strict=True))


def test_the_projection_is_least_squares():
    rng = np.random.default_rng(0)
    factors = [Factor("a", SAMPLES // 4), Factor("b", SAMPLES % 7), Factor("c", SAMPLES // 40)]
    factors.append(Factor("age", SAMPLES, values=rng.random(120)))
    model, values = np.hstack([model_columns(factor).toarray() for factor in factors]), rng.normal(size=(5, 120))
    projection = Projection(factors, 120)
    assert projection.degrees_of_freedom == 120 - np.linalg.matrix_rank(model, tol=1e-4)
    assert np.allclose(projection(values), values - values @ model @ np.linalg.pinv(model, 1e-5), atol=1e-4)


def test_a_missing_value_stays_out_of_the_projection():
    factors, values = (
        [Factor("a", SAMPLES // 30), Factor("b", SAMPLES % 7)],
        np.random.default_rng(0).normal(size=(6, 120)),
    )
    gapped, projection = values.copy(), Projection(factors, 120)
    gapped[4, :3] = np.nan
    residuals = projection(gapped)
    without = Projection([factor.take(SAMPLES[3:]) for factor in factors], 117)(values[4:5, 3:])
    np.testing.assert_allclose(residuals[4], np.append(np.zeros(3), without), atol=1e-4)
    np.testing.assert_allclose(np.delete(residuals, 4, axis=0), np.delete(projection(values), 4, axis=0), atol=1e-6)


@pytest.mark.parametrize("n_rows", [0, 1, 4, 7])
def test_a_sparse_product_is_the_dense_one(n_rows):
    rng = np.random.default_rng(n_rows)
    rows, matrix = rng.normal(size=(n_rows, 30)), rng.normal(size=(30, 9)) * (rng.random((30, 9)) < 0.1)
    np.testing.assert_allclose(SparseProduct(sparse.csr_array(matrix))(rows), rows @ matrix, atol=1e-5)


@pytest.mark.parametrize("name", ["two groups", "donors by plate"])
def test_a_pair_s_p_value_does_not_depend_on_the_pairs_beside_it(name):
    problem, rng = related(DESIGNS[name], n_genes=2500), np.random.default_rng(1)
    problem.values[:, 7] *= 8
    problem.values[rng.random(problem.values.shape) < 0.01] = np.nan
    first, second, test = rng.integers(20, size=2480), rng.permutation(2480) + 20, StratifiedTest(problem)
    np.testing.assert_allclose(test(first[:9], second[:9]), test(first, second)[:9], rtol=1e-3)


def test_normal_scores_follow_the_t_test():
    for degrees_of_freedom in (5, 20, 500):
        r = np.array([0.1, 0.3, 0.6, 0.8])
        exact = stats.norm.isf(stats.t.sf(r * np.sqrt(degrees_of_freedom / (1 - r**2)), degrees_of_freedom))
        assert np.allclose(normal_scores(r, degrees_of_freedom), exact, rtol=0.015)


@pytest.mark.parametrize("missing", [0, 0.1])
@pytest.mark.parametrize("name", DESIGNS)
def test_unrelated_genes_have_valid_p_values(name, missing):
    problem = related(DESIGNS[name])
    problem.values[np.random.default_rng(1).random(problem.values.shape) < missing] = np.nan
    p_values = StratifiedTest(problem)(*np.triu_indices(problem.n_genes, 1))
    assert 0.002 < np.mean(p_values < 0.01) < 0.014
    assert np.mean(p_values < 0.001) < 0.002


def test_an_edge_needs_evidence_within_groups_or_across_many():
    donors, sex = SAMPLES // 3, SAMPLES // 60
    problem, rng = related([donors, sex], n_genes=40), np.random.default_rng(5)
    values = problem.values
    values[1] += 3 * values[0]
    values[2:4] += 6 * rng.normal(size=40)[donors]
    values[4:6] += 20 * sex
    values[6] = rng.normal(size=120)
    values[7] = values[6] ** 2 + 0.3 * rng.normal(size=120)
    edges = allow_for_design(problem, all_selected(problem), 0.01)
    assert pairs(edges, edges.selected) == {(0, 1), (2, 3), (6, 7)}
    assert (4, 5) in pairs(edges, edges.extra["between_groups"])
    assert np.array_equal(edges.q_value <= 0.01, edges.selected)


@pytest.mark.parametrize(("least", "count"), [(0.004, 2), (0.02, 0)])
def test_a_network_needs_one_edge_well_past_the_cut_off(least, count):
    problem = related(DESIGNS["donors"], n_genes=3)
    rates, tested = np.array([least, 0.04, 0.5]), {"between_groups": np.zeros(3, dtype=bool)}
    edges = replace(all_selected(problem), q_value=rates, selected=rates < 0.05, extra=tested)
    edges = allow_for_design(problem, edges, 0.05)
    assert edges.selected.sum() == np.sum(edges.q_value <= 0.05) == count


def test_subsamples_keep_a_donor_together():
    name, units = subsample_units(related(DESIGNS["donors by visit"]).design)
    drawn = [subsample(units, index, Context()) for index in range(3)]
    assert name == "groups by factor0"
    assert all(set(np.bincount(samples // 3)) <= {0, 3} for samples in drawn)
    assert set(np.bincount(np.concatenate(drawn))) == {2}


def test_one_row_under_two_names_is_no_edge():
    problem = related([], n_genes=5)
    problem.values[3] = problem.values[1]
    edges = allow_for_design(problem, all_selected(problem), 0.05)
    assert pairs(edges, ~edges.selected) == pairs(edges, edges.q_value == 1) == {(1, 3)}
