"""What the Bayesian network recovers, and how it follows what the user tells it."""

from dataclasses import replace
from graphlib import TopologicalSorter

import numpy as np
import pytest

from regloom.core.errors import InputError
from regloom.core.problem import Design
from regloom.engines.bayes.engine import ENGINE
from support.curved import CURVES, planted_curves
from support.problems import make_problem, noise, planted, recovery, replicated_noise, run_engine, selected_pairs


def fit(problem, resamples=0, **settings):
    return run_engine(ENGINE, problem, resamples=resamples, **settings)


def arrows(edges):
    chosen = edges.take(edges.selected)
    return set(zip(chosen.regulator.tolist(), chosen.target.tolist(), strict=True))


def written(problem, *edges):
    return ", ".join(f"{problem.genes[regulator]}>{problem.genes[target]}" for regulator, target in edges)


def codes(notices):
    return {notice.code for notice in notices}


@pytest.mark.parametrize(
    ("seed", "curves", "scatter"), [(0, CURVES, 0.5), (1, CURVES, 1), (2, CURVES, 0.3), (3, (*CURVES, np.tanh), 0.5)]
)
def test_non_monotone_links_are_recovered_with_their_directions(seed, curves, scatter):
    problem, truth = planted_curves(seed=seed, curves=curves, noise=scatter)
    edges = fit(problem).edges
    assert min(recovery(edges, truth)) >= 0.9
    assert len(arrows(edges) & truth) >= 0.85 * len(truth)


def test_the_linear_model_recovers_lines_with_their_signs_and_misses_curves():
    problem, truth = planted(40, 300)
    edges = fit(problem, model="linear").edges
    assert min(recovery(edges, truth)) >= 0.9
    signs = {(r, t): sign for r, t, sign in zip(edges.regulator, edges.target, edges.sign, strict=True)}
    assert all(signs[edge] == truth[edge] for edge in arrows(edges) & truth.keys())
    problem, truth = planted_curves()
    assert recovery(fit(problem, model="linear").edges, truth)[1] < 0.7


def test_only_a_collider_a_curve_or_the_regulator_list_directs_an_edge():
    values = np.random.default_rng(0).normal(size=(12, 400))
    values[1] += values[0]
    values[4] += values[2] - values[3]
    values[6] += values[5] ** 2
    values[7] += values[4]
    edges = fit(make_problem(values), resamples=None).edges
    chosen = edges.take(edges.selected)
    assert selected_pairs(edges) == set(map(frozenset, [(0, 1), (2, 4), (3, 4), (4, 7), (5, 6)]))
    assert arrows(chosen.take(chosen.directed)) == {(2, 4), (3, 4), (4, 7), (5, 6)}
    assert (chosen.extra["stability"] == 1).all()
    assert chosen.extra["direction_support"][~chosen.directed] < 0.8
    assert chosen.sign[chosen.target == 6] == 0

    edges = fit(make_problem(values, [1, 2])).edges
    assert set(edges.regulator) == {1, 2}
    assert (1, 0) in arrows(edges.take(edges.directed))


def test_missing_values_cost_little():
    problem, truth = planted_curves(seed=4, noise=0.8)
    problem.values[np.random.default_rng(0).random(problem.values.shape) < 0.1] = np.nan
    assert min(recovery(fit(problem).edges, truth)) >= 0.85


def test_a_knockout_is_left_out_of_the_deleted_genes_own_regression():
    values = np.random.default_rng(0).normal(size=(20, 60))
    values[1] += 2 * values[0]
    values[1, :20] = -40
    deleted = np.column_stack([np.arange(20), np.ones(20, dtype=int)])
    design = replace(Design.independent(60), deleted=deleted)
    assert arrows(fit(make_problem(values, 1)).edges) == set()
    assert arrows(fit(make_problem(values, 1, design)).edges) == {(0, 1)}


@pytest.mark.parametrize(
    "problem",
    [
        noise(200, 24),
        noise(60, 300, seed=1),
        make_problem(np.random.default_rng(2).standard_t(2, size=(100, 50))),
        replicated_noise(100, 15, 3),
    ],
    ids=["few samples", "many samples", "outliers", "replicates"],
)
def test_noise_selects_next_to_nothing(problem):
    assert fit(problem).edges.selected.sum() <= 1


def test_required_and_forbidden_edges_are_obeyed():
    problem, truth = planted_curves(15, 150)
    linked = set(map(frozenset, truth))
    absent = next((0, gene) for gene in range(1, 15) if frozenset((0, gene)) not in linked)
    barred, turned = sorted(truth)[-2:]
    required, forbidden = written(problem, absent, turned[::-1]), written(problem, barred, barred[::-1])
    edges = fit(problem, resamples=4, required=required.lower(), forbidden=forbidden).edges
    assert {absent, turned[::-1]} <= arrows(edges.take(edges.directed))
    assert set(barred) not in [set(pair) for pair in zip(edges.regulator, edges.target, strict=True)]
    order = TopologicalSorter()
    for regulator, target in arrows(edges):
        order.add(target, regulator)
    order.prepare()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"required": "G00000>G00001, G00001>G00000"}, "cycle"),
        ({"required": "G00000>G00001", "forbidden": "G00000->G00001"}, "both required and forbidden"),
        ({"required": "G00007>G00001"}, "not in the regulator list"),
        ({"required": "G00000>G00003; G00001>G00003", "max_parents": 1}, "2 required parents"),
        ({"required": "G00000>G00003", "genes": "G00000,G00001"}, "not fitted together"),
        ({"forbidden": "G00000 G00001"}, "REGULATOR>TARGET"),
        ({"forbidden": "G00000>G00000"}, "its own parent"),
        ({"forbidden": "G00000>CLN2"}, "'CLN2', which is not among"),
        ({"genes": "G00006,G00007"}, "needs a regulator"),
        ({"compare_ppi": True}, "needs a file"),
    ],
)
def test_impossible_settings_are_refused_with_their_cause(settings, cause):
    with pytest.raises(InputError, match=cause):
        ENGINE.plan(noise(8, 20, regulators=4), ENGINE.settings(**settings))


def test_groups_are_fitted_apart_and_united():
    values = np.random.default_rng(0).normal(size=(10, 200))
    for parent, child in [(0, 1), (3, 4), (6, 7), (0, 8), (2, 9)]:
        values[child] += values[parent]
    groups = {"G1": np.arange(5), "S": np.arange(3, 9), "lone": np.array([9])}
    problem = make_problem(values, groups=groups)
    result = fit(problem, resamples=4)
    assert selected_pairs(result.edges) == set(map(frozenset, [(0, 1), (3, 4), (6, 7)]))
    assert result.edges.selected.sum() == 3
    assert result.fitted["groups"] == {"G1": {"genes": 5, "selected": 2}, "S": {"genes": 6, "selected": 2}}
    assert codes(ENGINE.plan(problem, ENGINE.settings()).notices) == {"groups_skipped", "bayes_genes_limited"}


def test_a_subset_of_samples_is_announced():
    problem, truth = planted(15, 2000)
    assert codes(ENGINE.plan(problem, ENGINE.settings(max_samples=400)).notices) == {"bayes_samples_limited"}
    result = fit(problem, max_samples=400)
    assert result.fitted["samples_used"] == 400
    assert recovery(result.edges, truth)[1] >= 0.9


@pytest.mark.parametrize("model", ["linear", "spline"])
def test_a_tree_of_straight_links_has_no_direction(model):
    values = np.random.default_rng(0).normal(size=(30, 300))
    tree = [((child - 1) // 2, child) for child in range(1, 30)]
    for parent, child in tree:
        values[child] += values[parent] / values[parent].std()
    edges = fit(make_problem(values), resamples=None, model=model).edges
    assert min(recovery(edges, tree)) >= 0.9
    assert not edges.directed.any()
