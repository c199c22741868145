"""The verdict and the methods paragraph say what ran, and no more."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import regloom
from regloom.core.problem import Factor
from regloom.engines.relevance import correlation
from regloom.pipeline.goals import parse_options
from regloom.pipeline.inference import plan_inference
from regloom.pipeline.running import run
from regloom.pipeline.verdict import chance_correlation, verdict
from regloom.prepare.inputs import Inputs
from regloom.prepare.workflow import prepare
from support.problems import edge, planted, run_engine, series_design
from support.tables import expression, logged, sheet


def judged(problem, single_cell=False, **columns):
    edges = run_engine(correlation.ENGINE, problem).edges
    extra = {name: np.arange(len(edges)) < count for name, count in columns.items()}
    return verdict(problem, replace(edges, extra=edges.extra | extra), "correlation", single_cell=single_cell)


def frame(values):
    return pd.DataFrame(values + 10).add_prefix("g", axis=0).add_prefix("sample")


def test_the_same_edges_are_worth_less_in_cells_and_in_a_few_series():
    problem = planted(40, 300)[0]
    bulk, cells = judged(problem), judged(problem, single_cell=True)
    course = judged(replace(problem, design=series_design(3, 100)))
    assert [one.level for one in (bulk, cells, course)] == ["strong", "weak", "weak"]
    assert "dependence among many genes" in bulk.headline
    assert ("single-cell" in cells.detail, "time courses" in course.detail) == (True, True)
    assert "regloom activity" not in bulk.detail


def test_few_samples_are_pointed_to_activities():
    assert "regloom activity" in judged(planted(40, 12)[0]).detail


def test_perturbed_genes_give_direction():
    found = judged(planted(40, 300)[0], by_perturbation=7)
    assert found.headline.endswith("give the direction of 7.")
    assert "the direction is known" in found.detail


def test_edges_between_groups_are_counted():
    problem, kinds = planted(40, 300)[0], np.arange(300) % 2
    values = np.random.default_rng(0).normal(size=(40, 300)) + 4 * np.outer(np.arange(40) < 4, kinds)
    design = replace(problem.design, factors=(Factor("type", kinds),))
    found = judged(replace(problem, values=values.astype(np.float32), design=design))
    assert found.level == "none"
    assert "between groups" in found.headline
    assert "chance. More" not in found.detail
    assert "6 listed edges hold only between groups" in found.detail


@pytest.mark.parametrize(
    ("method", "settings", "authors"),
    [
        ("correlation", {}, []),
        ("correlation", {"correction": "clr"}, ["Faith"]),
        ("mi", {"correction": "aracne"}, ["Margolin"]),
        ("ggm", {}, ["Schäfer"]),
        ("ggm", {"estimator": "glasso"}, ["Friedman"]),
    ],
)
def test_only_what_ran_is_cited(method, settings, authors):
    ppi = pd.DataFrame({"protein_a": ["g0"], "protein_b": ["g1"]})
    text = regloom.infer(frame(planted(12, 60)[0].values), method, ppi=ppi, settings=settings).methods
    assert [line.split()[0] for line in text.splitlines()[2:]] == authors
    assert "only marked the edges" in text


def test_p_values_beyond_the_permutations_are_said_to_be_extrapolated():
    result = regloom.infer(frame(planted(12, 200)[0].values), "boost")
    marked = result.edges.extrapolated
    assert result.edges.p_value[marked].max() < result.edges.p_value[~marked].min()
    assert "extrapolated" in result.methods


@pytest.mark.parametrize("method", ["correlation", "ggm", "pmi", "boost"])
def test_a_u_shaped_link_has_no_sign_and_one_that_levels_off_has(method):
    values = np.random.default_rng(0).normal(size=(8, 200))
    values[1] = 0.4 * values[1] + (values[0] - 0.3) ** 2
    values[3] = 0.1 * values[3] - np.maximum(values[2], 0)
    values[2, ::9] = np.nan
    edges = regloom.infer(frame(values), method, regulators=["g0", "g2"]).network.edges
    assert (edge(edges, 0, 1).sign, edge(edges, 2, 3).sign) == (0, -1)


def test_one_unrelated_pair_is_expected_beyond_the_chance_correlation():
    scores = prepare(Inputs(expression(logged(500, 12)))).problem.standardised
    correlations = np.abs(scores @ scores.T / 12)[np.triu_indices(500, 1)]
    assert np.mean(correlations > chance_correlation(12, 100)) == pytest.approx(0.01, rel=0.1)


def test_the_verdict_calls_one_link_no_network():
    values = logged(150, 120)
    values[1] += 3 * values[0] - 24
    options = parse_options(method="correlation")
    record = run(plan_inference(prepare(Inputs(expression(values))), options), options).record
    assert (record.selected, record.verdict.level) == (1, "weak")


def test_the_chance_correlation_of_a_verdict_allows_for_replicates():
    matrix = expression(logged(20, 8).repeat(5, axis=1) + logged(20, 40, seed=1) / 100)
    study = prepare(Inputs(matrix, samples=sheet(matrix.samples, condition=np.arange(40) // 5)))
    options = parse_options(method="correlation")
    detail = run(plan_inference(study, options), options).record.verdict.detail
    assert f"a correlation of {chance_correlation(8, 190):.2f}" in detail
