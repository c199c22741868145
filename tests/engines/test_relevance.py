import numpy as np
import pytest
from pydantic import ValidationError
from scipy.stats import pearsonr, rankdata, spearmanr
from sklearn.metrics import mutual_info_score

from regloom.core.context import Context
from regloom.engines.relevance import correlation, mi, network
from support.problems import edge, make_problem, noise, notice_codes, planted, recovery, run_engine, selected_pairs


def strengths(problem):
    table = np.abs(np.corrcoef(problem.values))
    np.fill_diagonal(table, np.nan)
    return table


def test_pearson_agrees_with_scipy():
    problem = make_problem(np.random.default_rng(0).uniform(size=(12, 40)))
    edges = run_engine(correlation.ENGINE, problem).edges
    expected = pearsonr(problem.values[edges.regulator], problem.values[edges.target], axis=1)
    np.testing.assert_allclose(edges.sign * edges.score, expected.statistic, atol=1e-6)
    np.testing.assert_allclose(edges.p_value, expected.pvalue, rtol=1e-4)


def test_spearman_agrees_with_scipy_despite_ties():
    problem = make_problem(np.round(planted(12, 40)[0].values * 2))
    edges = run_engine(correlation.ENGINE, problem, measure="spearman").edges
    expected = spearmanr(problem.values.T).statistic[edges.regulator, edges.target]
    np.testing.assert_allclose(edges.sign * edges.score, expected, atol=1e-6)


def test_a_perfect_rank_match_of_five_samples_is_no_rarer_than_it_can_be():
    edges = run_engine(correlation.ENGINE, make_problem([range(5), np.exp(range(5))]), measure="spearman").edges
    assert edges.p_value[0] >= 2 / 120


@pytest.mark.parametrize(("n_samples", "bins"), [(64, 2), (130, 5)])
def test_mutual_information_agrees_with_scikit_learn(n_samples, bins):
    problem = make_problem(np.round(planted(6, n_samples)[0].values * 3), regulators=4)
    levels = ((rankdata(problem.values, axis=1) - 0.5) * bins // n_samples).astype(int)
    edges = run_engine(mi.ENGINE, problem, bins=bins).edges
    expected = [mutual_info_score(*levels[list(pair)]) for pair in zip(edges.regulator, edges.target, strict=True)]
    np.testing.assert_allclose(edges.score, expected, atol=1e-6)


def test_mutual_information_finds_any_shape_and_signs_only_a_trend():
    values = noise(10, 500).values
    values[1] += 2 * values[0] ** 2
    values[3] -= 2 * values[2]
    edges = run_engine(mi.ENGINE, make_problem(values)).edges
    assert selected_pairs(edges) == {frozenset({0, 1}), frozenset({2, 3})}
    assert (edge(edges, 0, 1).sign, edge(edges, 2, 3).sign) == (0, -1)


def test_mutual_information_warns_of_few_samples():
    assert "few_samples_for_bins" in notice_codes(run_engine(mi.ENGINE, noise(10, 24)))
    assert not notice_codes(run_engine(mi.ENGINE, noise(10, 100)))


@pytest.mark.parametrize("regulators", [None, 10])
def test_clr_follows_its_definition(regulators):
    problem, _ = planted(300, 50, regulators)
    table = strengths(problem)
    table[len(problem.regulators) :, len(problem.regulators) :] = np.nan
    z = np.maximum((table - np.nanmean(table, axis=1)[:, None]) / np.nanstd(table, axis=1)[:, None], 0)
    edges = run_engine(correlation.ENGINE, problem, correction="clr").edges
    np.testing.assert_allclose(edges.score, np.hypot(z, z.T)[edges.regulator, edges.target], atol=1e-4)


@pytest.mark.parametrize(("regulators", "tolerance"), [(None, 0), (None, 0.2), (12, 0)])
def test_aracne_follows_its_definition(regulators, tolerance):
    problem, _ = planted(40, 80, regulators)
    table = np.nan_to_num(strengths(problem))
    edges = run_engine(correlation.ENGINE, problem, correction="aracne", tolerance=tolerance).edges
    detours = np.minimum(table[edges.regulator], table[edges.target])[:, problem.regulators]
    removed = table[edges.regulator, edges.target] < (1 - tolerance) * detours.max(axis=1)
    np.testing.assert_array_equal(edges.score < 0, removed)
    np.testing.assert_array_equal(edges.extra["rival"], np.where(removed, detours.argmax(axis=1), -1))
    assert not edges.selected[removed].any()


def test_aracne_on_the_strongest_pairs_decides_them_as_on_all(monkeypatch):
    problem, _ = planted(40, 200)
    whole = run_engine(mi.ENGINE, problem, correction="aracne").edges
    monkeypatch.setattr(network, "ARACNE_PAIRS", 200)
    result = run_engine(mi.ENGINE, problem, Context(max_edges=10), correction="aracne")
    part = result.edges
    assert [edge(whole, *pair).score for pair in zip(part.regulator, part.target, strict=True)] == list(part.score)
    assert "weak_pairs_left_out" in notice_codes(result)


@pytest.mark.parametrize("engine", [correlation.ENGINE, mi.ENGINE], ids=["correlation", "mi"])
def test_aracne_recovers_a_planted_tree(engine):
    problem, truth = planted(40, 600, n_parents=1)
    assert min(recovery(run_engine(engine, problem, correction="aracne").edges, truth)) > 0.9


def test_a_tolerance_without_aracne_is_refused():
    with pytest.raises(ValidationError, match="correction=aracne"):
        mi.MiSettings(tolerance=0.1)
