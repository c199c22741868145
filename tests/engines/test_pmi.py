from itertools import combinations

import numpy as np
import pytest
from pydantic import ValidationError
from scipy.stats import chi2_contingency, pearsonr

from regloom.engines.pmi import ENGINE, PmiSettings, gaussian
from regloom.engines.pmi.binned import count_table, mantel_haenszel, table_information
from regloom.stats.confounders import best_confounder
from support.problems import (
    edge,
    make_problem,
    noise,
    notice_codes,
    planted,
    recovery,
    run_engine,
    selected_pairs,
    with_covariance,
    with_gaps,
)


def near_copy(eps, direct=1):
    """The covariance of X = Z + eps e1, Y = direct X + Z + e2 and Z."""
    loadings = np.array([[1, eps, 0], [1 + direct, direct * eps, 1], [1, 0, 0]])
    return loadings @ loadings.T


GAUSSIAN = {
    "equal correlation": ([[1, 0.5, 0.5], [0.5, 1, 0.5], [0.5, 0.5, 1]], 0.1438410362, 0.0588915178, 0.0952591620),
    "chain": ([[1, 0.48, 0.8], [0.48, 1, 0.6], [0.8, 0.6, 1]], 0.1309421898, 0, 0),
    "irrelevant": ([[1, 0.6, 0], [0.6, 1, 0], [0, 0, 1]], 0.2231435513, 0.2231435513, 0.2231435513),
    "collider": ([[1, 0, 0.6], [0, 1, 0.6], [0.6, 0.6, 1]], 0, 0.1901957353, 0.3539955823),
    "unscaled": ([[4, 1.2, -1], [1.2, 2, 0.3], [-1, 0.3, 1]], 0.0992254694, 0.2493416185, 0.3200109525),
    "two held fixed": (
        [[1, 0.6, 0.5, 0.3], [0.6, 1, 0.4, 0.2], [0.5, 0.4, 1, 0.1], [0.3, 0.2, 0.1, 1]],
        0.2231435513,
        0.1314858298,
        0.2073180988,
    ),
    "eps 1": (near_copy(1), 0.6931471806, 0.3465735903, 0.8958797346),
    "eps 0.1": (near_copy(0.1), 0.8007918093, 0.0049751654, 0.3682986518),
    "eps 0.01": (near_copy(0.01), 0.8046789636, 0.0000499975, 0.3467985097),
    "eps 0.01, no edge": (near_copy(0.01, direct=0), 0.3465235978, 0, 0),
}
COUNTS = {
    "generic": ([30, 5, 10, 5, 5, 10, 10, 25], 0.0822828785, 0.0478260942, 0.0653713895),
    "independent given z": ([32, 2, 8, 8, 8, 8, 2, 32], 0.0662777230, 0, 0),
    "x nearly z": ([449, 1, 49, 1, 1, 49, 1, 449], 0.3680642072, 0.0020576504, 0.1206654065),
    "empty cells": ([40, 0, 10, 0, 0, 10, 0, 40], 0.1927447570, 0, 0),
}


@pytest.mark.parametrize(("covariance", "mi", "cmi", "pmi"), GAUSSIAN.values(), ids=GAUSSIAN)
def test_gaussian_golden_values(covariance, mi, cmi, pmi):
    spread = np.sqrt(np.diag(covariance))
    correlation = covariance / np.outer(spread, spread)
    others = list(range(2, len(spread)))
    among = correlation[np.ix_(others, [*others, 0, 1])]
    direct = correlation[1, [*others, 0]]
    for part, expected in (False, cmi), (True, pmi):
        ratios = gaussian.try_sets(np.ascontiguousarray(among), len(others), direct, len(others), part)[0]
        assert np.log(ratios[-1]) / 2 == pytest.approx(expected, abs=1e-9)
    unconditioned = run_engine(ENGINE, with_covariance(covariance), max_order=0)
    assert edge(unconditioned.edges, 0, 1).score == pytest.approx(mi, abs=1e-5)


def test_pmi_tends_to_half_ln_2_as_the_copy_gets_closer():
    covariance = near_copy(0.001)
    left = covariance[:2, :2] - np.outer(covariance[2, :2], covariance[2, :2])
    terms = left[0, 1] ** 2 / np.prod(np.diag(left)), *(np.diag(left) / np.diag(covariance)[:2])
    assert np.log(gaussian.information_ratio(*terms, True)) / 2 == pytest.approx(0.3465758403, abs=1e-9)
    assert np.log(gaussian.information_ratio(*terms, False)) / 2 == pytest.approx(0.0000005, abs=1e-9)


@pytest.mark.parametrize(("counts", "mi", "cmi", "pmi"), COUNTS.values(), ids=COUNTS)
def test_binned_golden_values(counts, mi, cmi, pmi):
    x, y, z = np.repeat(np.indices((2, 2, 2), dtype=np.uint8).reshape(3, -1), counts, axis=1).copy()
    assert table_information(count_table(0 * z, x, y, 2), True) == pytest.approx(mi, abs=1e-9)
    assert table_information(count_table(z, x, y, 2), False) == pytest.approx(cmi, abs=1e-9)
    assert table_information(count_table(z, x, y, 2), True) == pytest.approx(pmi, abs=1e-9)


def test_mantel_haenszel_of_one_stratum_is_pearsons_statistic():
    x, y = np.random.default_rng(0).integers(4, size=(2, 200), dtype=np.uint8)
    table = count_table(0 * x, x, y, 4)
    assert mantel_haenszel(table) == pytest.approx(chi2_contingency(table[0, :4, :4]).statistic * 199 / 200)


def test_the_p_value_is_the_largest_over_all_sets():
    problem = with_covariance(np.full((5, 5), 0.5) + np.diag([0.5, 0.6, 0.7, 0.8, 0.9]), n_samples=400)
    values, p_values = problem.values.astype(float), []
    for held in (list(held) for order in range(4) for held in combinations([2, 3, 4], order)):
        partial = np.linalg.inv(np.corrcoef(values[[0, 1, *held]]))
        correlation = partial[0, 1] / np.sqrt(partial[0, 0] * partial[1, 1])
        # The partial test is the plain one with a sample fewer for each gene held fixed.
        pair = with_covariance([[1, correlation], [correlation, 1]], n_samples=400 - len(held))
        p_values.append(pearsonr(*pair.values.astype(float)).pvalue)
    assert edge(run_engine(ENGINE, problem).edges, 0, 1).p_value == pytest.approx(max(p_values), rel=1e-3)


def test_an_edge_hidden_by_a_near_copy_ranks_high_and_names_its_rival():
    covariance = np.eye(13)
    covariance[:3, :3] = near_copy(0.01)
    covariance[3, 4] = covariance[4, 3] = 0.3
    problem = with_covariance(covariance)
    by_pmi, by_cmi = (run_engine(ENGINE, problem, measure=measure).edges for measure in ("pmi", "cmi"))
    hidden, modest = edge(by_pmi, 0, 1), edge(by_pmi, 3, 4)
    assert hidden.score == pytest.approx(0.3468, abs=0.01)
    assert edge(by_cmi, 0, 1).score < modest.score / 100 < modest.score < hidden.score
    assert (hidden.selected, hidden.rival, hidden.p_value > 0.5) == (False, 2, True)
    assert (modest.selected, modest.rival) == (True, -1)
    assert edge(by_pmi, 7, 8).rival == -1


@pytest.mark.parametrize("estimator", ["gaussian", "binned"])
def test_a_chain_loses_its_shortcut_to_the_middle_gene(estimator):
    problem = with_covariance(GAUSSIAN["chain"][0], n_samples=1000, seed=1)
    edges = run_engine(ENGINE, problem, estimator=estimator).edges
    assert selected_pairs(edges) == {frozenset({0, 2}), frozenset({1, 2})}
    assert edge(edges, 0, 1).rival == 2


@pytest.mark.parametrize("estimator", ["gaussian", "binned"])
def test_conditional_tests_keep_their_size(estimator):
    rng = np.random.default_rng(0)
    driver = rng.normal(size=400)
    values = np.vstack([driver, driver + 0.7 * rng.normal(size=(1001, 400))])
    edges = run_engine(ENGINE, make_problem(values, regulators=2), estimator=estimator).edges
    indirect = edges.take((edges.regulator == 1) & (edges.target > 1))
    assert 0.03 < np.mean(indirect.p_value < 0.05) < 0.075
    assert indirect.selected.sum() < 0.05 * edges.selected.sum()


@pytest.mark.parametrize("regulators", [None, 15])
@pytest.mark.parametrize(("estimator", "least"), [("gaussian", 0.93), ("binned", 0.83)])
def test_selected_edges_recover_a_planted_network(estimator, least, regulators):
    problem, truth = planted(60, 400, regulators)
    edges = run_engine(ENGINE, problem, estimator=estimator).edges
    assert min(recovery(edges, truth)) >= least
    assert np.mean([edge(edges, *pair).sign == sign for pair, sign in truth.items()]) > 0.93


def test_only_the_binned_estimator_finds_a_u_shape():
    values = noise(10, 500).values
    values[1] += 2 * values[0] ** 2
    binned, linear = (run_engine(ENGINE, make_problem(values), estimator=name).edges for name in ("binned", "gaussian"))
    assert selected_pairs(binned) == {frozenset({0, 1})}
    assert edge(binned, 0, 1).sign == 0
    assert not linear.selected.any()


def test_missing_values_do_not_let_indirect_links_through():
    problem, truth = planted(60, 2000, 15)
    result = run_engine(ENGINE, with_gaps(problem, 0.2))
    assert min(recovery(result.edges, truth)) > 0.93
    assert "missing_values_drawn" in notice_codes(result)


def test_a_shortlist_finds_the_same_network_and_says_so():
    problem, _ = planted(120, 300, 60)
    short, full = (run_engine(ENGINE, problem, neighbours=count) for count in (20, 60))
    assert len(selected_pairs(short.edges) ^ selected_pairs(full.edges)) <= 3
    assert notice_codes(short) - notice_codes(full) == {"regulators_shortlisted"}


def test_too_many_regulators_for_one_table_changes_nothing(monkeypatch):
    problem, _ = planted(50, 200)
    tabled = run_engine(ENGINE, problem, neighbours=10).edges
    monkeypatch.setattr(gaussian, "MAX_TABLE", 0)
    afresh = run_engine(ENGINE, problem, neighbours=10).edges
    assert selected_pairs(afresh) == selected_pairs(tabled)
    np.testing.assert_allclose(afresh.score, tabled.score, atol=1e-5)


def test_few_samples_limit_the_order_and_say_so():
    assert run_engine(ENGINE, noise(20, 4)).fitted["max_order"] == 1
    assert {"order_limited", "few_samples_for_bins"} <= notice_codes(
        run_engine(ENGINE, noise(20, 24), estimator="binned")
    )


def test_related_genes_that_cannot_be_separated_are_reported():
    values = noise(61, 20).values
    assert "links_unresolved" in notice_codes(run_engine(ENGINE, make_problem(values[1:] + 3 * values[0])))


def test_bins_without_the_binned_estimator_are_refused():
    with pytest.raises(ValidationError, match="estimator=binned"):
        PmiSettings(bins=4)


def test_the_best_confounder_of_one_pair():
    rival = best_confounder(with_covariance(GAUSSIAN["two held fixed"][0]), 0, 1)
    assert (rival.gene, rival.correlation) == (2, pytest.approx(0.6, abs=1e-5))
    assert rival.partial_correlation == pytest.approx(0.4 / np.sqrt(0.75 * 0.84), abs=1e-5)
    assert best_confounder(noise(5, 20, regulators=1), 0, 3) is None
