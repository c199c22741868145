import numpy as np
import pytest
from pydantic import ValidationError
from scipy.stats import t
from sklearn.covariance import graphical_lasso as reference_lasso

from regloom.core.context import Context
from regloom.core.errors import InputError
from regloom.engines.ggm import ENGINE, GgmSettings, lasso, lasso_solver
from regloom.stats.pairs import count_pairs
from support.problems import edge, make_problem, noise, notice_codes, planted, recovery, run_engine, with_gaps


def shrunk_partial_correlations(values, shrinkage):
    precision = np.linalg.inv((1 - shrinkage) * np.corrcoef(values) + shrinkage * np.eye(len(values)))
    return -precision / np.sqrt(np.outer(np.diag(precision), np.diag(precision)))


def given_regulators(problem, regulator, target, shrinkage):
    genes = np.union1d(problem.regulators, [target])
    partial = shrunk_partial_correlations(problem.values[genes], shrinkage)
    return partial[np.searchsorted(genes, regulator), np.searchsorted(genes, target)], len(genes) - 2


def test_shrinkage_golden_values():
    samples = np.array([(1, 2, 1), (2, 1, 3), (3, 4, 2), (4, 3, 6), (5, 7, 4), (6, 5, 8)])
    result = run_engine(ENGINE, make_problem(samples.T))
    assert result.fitted["shrinkage"] == pytest.approx(0.2098461344, abs=1e-6)
    rows = [edge(result.edges, *pair) for pair in ((0, 1), (0, 2), (1, 2))]
    assert [row.sign * row.score for row in rows] == pytest.approx([0.59627131, 0.65655821, -0.20463189], abs=1e-6)


@pytest.mark.parametrize(("n_samples", "regulators"), [(12, None), (200, None), (12, 20)])
def test_given_all_genes_matches_the_full_inverse(n_samples, regulators):
    problem, _ = planted(40, n_samples, regulators)
    edges = run_engine(ENGINE, problem, given="all", shrinkage=0.3).edges
    expected = shrunk_partial_correlations(problem.values, 0.3)[edges.regulator, edges.target]
    np.testing.assert_allclose(edges.sign * edges.score, expected, atol=1e-5)


@pytest.mark.parametrize("n_samples", [8, 200])
def test_given_the_regulators_matches_one_inverse_a_target(n_samples):
    problem = make_problem(planted(30, n_samples)[0].values, regulators=np.arange(1, 30, 3))
    edges = run_engine(ENGINE, problem, shrinkage=0.3).edges
    expected = [given_regulators(problem, *pair, 0.3)[0] for pair in zip(edges.regulator, edges.target, strict=True)]
    np.testing.assert_allclose(edges.sign * edges.score, expected, atol=1e-5)
    np.testing.assert_array_equal(edges.directed, ~np.isin(edges.target, problem.regulators))


def test_with_enough_samples_the_test_is_exact():
    problem = make_problem(np.random.default_rng(0).uniform(size=(20, 60)), regulators=8)
    result = run_engine(ENGINE, problem)
    pairs = zip(result.edges.regulator, result.edges.target, strict=True)
    partial, held = np.array([given_regulators(problem, *pair, 0) for pair in pairs]).T
    degrees_of_freedom = 60 - held - 2
    expected = 2 * t.sf(np.abs(partial) * np.sqrt(degrees_of_freedom / (1 - partial**2)), degrees_of_freedom)
    np.testing.assert_allclose(result.edges.p_value, expected, rtol=1e-3)
    assert not notice_codes(result)


@pytest.mark.parametrize("settings", [{}, {"given": "all"}, {"estimator": "glasso"}], ids=str)
def test_selected_edges_recover_a_planted_network(settings):
    problem, truth = planted(60, 400, 15)
    edges = run_engine(ENGINE, problem, **settings).edges
    assert min(recovery(edges, truth)) > 0.88
    assert all(edge(edges, *pair).sign == sign for pair, sign in truth.items() if edge(edges, *pair).selected)


def test_far_more_regulators_than_samples():
    values = noise(600, 60).values
    values[300:320] += 2 * values[:20]
    result = run_engine(ENGINE, make_problem(values, regulators=300))
    assert min(recovery(result.edges, [(gene, 300 + gene) for gene in range(20)])) >= 0.85
    assert "approximate_p_values" in notice_codes(result)


def test_missing_values_do_not_let_indirect_links_through():
    problem, truth = planted(60, 2000, 15)
    assert min(recovery(run_engine(ENGINE, with_gaps(problem, 0.2)).edges, truth)) > 0.85


@pytest.mark.parametrize(("n_samples", "penalty"), [(200, 0.03), (200, 0.3), (15, 0.1), (15, 0.99)])
def test_the_lasso_meets_its_optimality_conditions(n_samples, penalty):
    correlation = np.corrcoef(planted(100, n_samples)[0].values)
    precision = lasso_solver.graphical_lasso(correlation, penalty, 1e-8, Context()).precision
    assert np.linalg.eigvalsh(precision).min() > 0
    pull, present = np.linalg.inv(precision) - correlation, precision != 0
    np.testing.assert_allclose(pull[present], (penalty * (np.sign(precision) - np.eye(100)))[present], atol=1e-5)
    assert np.abs(pull).max() <= penalty + 1e-5


def test_the_lasso_agrees_with_scikit_learn():
    problem, _ = planted(15, 200)
    precision = reference_lasso(np.corrcoef(problem.values), 0.1, tol=1e-8, enet_tol=1e-10)[1]
    expected = -precision / np.sqrt(np.outer(np.diag(precision), np.diag(precision)))
    edges = run_engine(ENGINE, problem, estimator="glasso", penalty=0.1).edges
    found = np.where(edges.selected, edges.sign * edges.score, 0)
    np.testing.assert_allclose(found, expected[edges.regulator, edges.target], atol=1e-4)
    assert np.isnan(edges.p_value).all()


def test_an_unconverged_lasso_says_so(monkeypatch):
    monkeypatch.setattr(lasso_solver, "MAX_SWEEPS", 1)
    assert "not_converged" in notice_codes(run_engine(ENGINE, planted()[0], estimator="glasso"))


@pytest.mark.parametrize("regulators", [None, [3, 200, 201, 599]])
def test_fitting_the_components_apart_is_exact(regulators):
    values = np.vstack([planted(size, 150, seed=size)[0].values for size in (220, 150, 120, 110)])
    correlation, penalty = np.corrcoef(values), 0.45
    whole = lasso_solver.graphical_lasso(correlation, penalty, 1e-7, Context())
    partial = np.abs(whole.precision) / np.sqrt(np.outer(*[np.diag(whole.precision)] * 2))
    expected = np.where(partial > 0, partial, np.abs(correlation - whole.covariance) - penalty)
    problem = make_problem(values, regulators)
    edges = run_engine(ENGINE, problem, estimator="glasso", penalty=penalty, tolerance=1e-7).edges
    assert len(edges) == min(count_pairs(problem, symmetric=True), 100_000)
    np.testing.assert_allclose(edges.score, expected[edges.regulator, edges.target], atol=1e-5)


def test_a_component_too_large_raises_the_penalty_unless_the_user_set_it(monkeypatch):
    monkeypatch.setattr(lasso, "MAX_COMPONENT", 20)
    problem, truth = planted(60, 300)
    result = run_engine(ENGINE, problem, estimator="glasso")
    assert "penalty_raised" in notice_codes(result)
    assert recovery(result.edges, truth)[0] > 0.9
    with pytest.raises(InputError, match=r"Set penalty=0\.\d+ or more"):
        run_engine(ENGINE, problem, estimator="glasso", penalty=0.1)


@pytest.mark.parametrize("settings", [{"penalty": 0.1}, {"estimator": "glasso", "shrinkage": 0.1}], ids=str)
def test_a_setting_of_the_other_estimator_is_refused(settings):
    with pytest.raises(ValidationError, match="graphical lasso"):
        GgmSettings(**settings)
