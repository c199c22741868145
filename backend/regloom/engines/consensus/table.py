"""The edge table of a consensus: which pairs are selected, by which test, and in which order."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from regloom.core.arrays import Bools, Floats, Rows
from regloom.core.context import Context
from regloom.core.network import Edges
from regloom.core.problem import Problem
from regloom.engines.boost.regression import Regression
from regloom.engines.consensus.perturbations import PerturbationTest
from regloom.engines.consensus.ranking import Ranking, edge_rows
from regloom.engines.consensus.recipe import Recipe
from regloom.engines.consensus.rows import ListedPairs
from regloom.engines.consensus.selection import (
    DependenceTest,
    conditional_p_values,
    q_values_among,
    stability,
    tested_profiles,
)
from regloom.engines.consensus.settings import CommonSettings
from regloom.stats.calibration import Null
from regloom.stats.design import factors_of, with_missing
from regloom.stats.fdr import benjamini_hochberg
from regloom.stats.pairs import count_pairs, pair_correlations, pairs_to_keep, regulator_positions
from regloom.stats.stratified import only_between_groups

PASSED_ON = {"complex": -1, "needs_ppi": False}
"""A member's columns that the consensus carries, with their values where it has no such edge."""


@dataclass(frozen=True)
class Findings:
    """All that the members found."""

    whitened: Rows
    """(n_genes, n_samples)"""
    directness: float
    ranking: Ranking
    terms: Mapping[str, csr_array]
    """Each member's own part of Fisher's statistic."""
    networks: Mapping[str, Edges]
    """Of the members that ran by their own plan."""
    perturbations: PerturbationTest | None
    null: Null | None
    """Of squared correlations, where shuffles were asked for."""
    dynamic: bool
    """The state-space model holds over half of the weight, so its test counts and signs are of delayed effects."""


def edge_table(problem: Problem, found: Findings, settings: CommonSettings, recipe: Recipe, context: Context) -> Edges:
    """List the best pairs, test them, and put no selected one below one that is probably chance."""
    rows = ListedPairs.of(
        problem, found.ranking, _required(problem, found, settings.fdr), recipe, pairs_to_keep(context)
    )
    n_tests = 1 + found.dynamic + bool(found.perturbations and found.perturbations.replicated)
    level = settings.fdr / n_tests
    edges, between_groups = _dependent_edges(problem, found, rows, settings, level, recipe, context)
    if found.dynamic:
        edges = _with_dynamics(problem, edges, rows, found.networks["statespace"], settings.min_stability, level)
    if found.perturbations:
        edges = _with_perturbations(edges, found.perturbations, level)
    extra = {**edges.extra, "indirect": edges.extra["indirect"] & ~edges.selected}
    # This column spares the pipeline its own test within the design, which only the state-space model's edges need.
    if factors_of(problem.design) and not found.dynamic:
        extra["between_groups"] = between_groups & ~edges.selected
    ranks = context.span(1, 1).map(rows.ranks, list(found.terms.values()))
    extra |= {f"rank_{name}": column for name, column in zip(found.terms, ranks, strict=True)}
    for network in found.networks.values():
        extra |= rows.columns(problem, _complexes_directed(network), PASSED_ON)

    # An edge with several tests to pass by has Bonferroni's correction of the best.
    p_values, q_values = (np.minimum(n_tests * rates, 1) for rates in (edges.p_value, edges.q_value))
    # A design with factors gets a wider margin from the pipeline.
    if not factors_of(problem.design):
        q_values = np.maximum(q_values, min(recipe.any_edge_margin * q_values.min(initial=1), 1))
        edges = replace(edges, selected=edges.selected & (q_values <= settings.fdr))
    few = edges.selected.sum() <= recipe.few_selected
    doubtful = q_values > settings.fdr if few else (q_values > 1 / 2) & ~between_groups
    # Where activities are hidden, a regulator that another explains away is still often a true one.
    if found.directness > 1 / 2:
        doubtful |= extra["indirect"]
    scores = _reordered(edges.score, edges.selected, doubtful & ~edges.selected)
    return replace(edges, score=scores, p_value=p_values, q_value=q_values, extra=extra)


def _required(problem: Problem, found: Findings, fdr: float) -> csr_array:
    """The table of pairs that are listed whatever their score: a complex's edges, and a knockout's clear effects."""
    required = csr_array((problem.n_genes, len(problem.regulators)), dtype=np.float32)
    for edges in found.networks.values():
        if "complex" in edges.extra:
            required += edge_rows(problem, _complexes_directed(edges).take(edges.extra["complex"] >= 0))
    if test := found.perturbations:
        targets, columns = np.nonzero(test.q_values <= fdr)
        places = regulator_positions(problem)[test.regulators[columns]]
        required += csr_array((np.ones(len(targets)), (targets, places)), required.shape)
    return required.sign()


def _complexes_directed(edges: Edges) -> Edges:
    """A complex is the regulator of its edges, even where the direction is uncertain."""
    return replace(edges, directed=edges.directed | (edges.extra.get("complex", np.array(-1)) >= 0))


def _dependent_edges(
    problem: Problem,
    found: Findings,
    rows: ListedPairs,
    settings: CommonSettings,
    level: float,
    recipe: Recipe,
    context: Context,
) -> tuple[Edges, Bools]:
    """The rows as edges, selected by the test of dependence, and those that hold only between groups."""
    regulators, n_pairs = problem.regulators[rows.places], count_pairs(problem, symmetric=True)
    levels = with_missing(problem)
    # No test is kept past its use, since each holds copies of the regulators' profiles.
    dependence = DependenceTest(problem, levels, rows.places, recipe, context).alone(
        rows.places, rows.targets, context.span(0, 0.4)
    )
    overall = pair_correlations(problem, regulators, rows.targets, context.span(0.4, 0.4))
    p_values, extra = dependence.p_values, {}
    if found.null:
        squares = np.square(dependence.correlations)
        shuffled = found.null.test(squares, count_pairs(problem, symmetric=False))[0]
        extra["extrapolated"] = found.null.extrapolated(squares) & (shuffled > p_values)
        p_values = np.maximum(p_values, shuffled)
    most_selected, numbers = int(recipe.selected_per_gene * problem.n_genes), np.arange(len(p_values))
    # A pair that is listed in both directions counts once.
    weaker = (rows.opposite >= 0) & (rows.opposite < numbers)
    q_values = q_values_among(p_values, p_values[~weaker], n_pairs)
    dependent = q_values <= level

    # An edge must pass alone and given better regulators, so it is judged by the larger of the two p-values.
    pairs = rows.places[dependent], rows.targets[dependent]
    conditional = conditional_p_values(problem, found.whitened, *pairs, found.ranking, recipe, context.span(0.4, 0.9))
    larger = p_values.copy()
    larger[dependent] = np.maximum(p_values[dependent], conditional)
    passing = q_values_among(larger, larger[~weaker], n_pairs) <= level
    extra["indirect"] = dependent & ~passing & (larger > p_values)

    # A correlation cannot show that a pair acts both ways, so only its better direction is selected.
    passing &= ~(weaker & passing[rows.opposite])
    # Where a time course shows what acts on what, genes that only move together are mostly targets of one regulator.
    ordered = found.dynamic and (found.networks["statespace"].q_value <= level).any()
    passing &= (numbers < most_selected) if ordered else (np.cumsum(passing) <= most_selected)
    measured, stable = np.flatnonzero(passing | (numbers < most_selected)), np.full(len(p_values), np.nan)
    stable[measured] = stability(
        problem,
        tested_profiles(levels, problem.regulators, problem.design),
        dependence.rows[measured],
        rows.targets[measured],
        settings.resamples,
        context.span(0.9, 1),
    )
    passing &= stable >= settings.min_stability
    # The rate must hold among these edges, which are fewer than all that pass.
    dropped = np.flatnonzero(passing)[benjamini_hochberg(larger[passing], n_pairs) > level]
    passing[dropped], extra["indirect"][dropped] = False, larger[dropped] > p_values[dropped]

    edges = Edges(
        regulator=regulators,
        target=rows.targets,
        score=rows.scores,
        sign=np.sign(np.where(dependent, dependence.correlations, overall)).astype(np.int8),
        directed=rows.directed,
        selected=passing,
        p_value=p_values,
        q_value=q_values,
        extra={"stability": stable, **extra},
    )
    return edges, ~dependent & only_between_groups(problem, overall, dependence.correlations, settings.fdr)


def _with_dynamics(
    problem: Problem, edges: Edges, rows: ListedPairs, model: Edges, least: float, level: float
) -> Edges:
    """Let an edge pass by the state-space model's test. Its sign and stability are then the model's too."""
    absent = {"p_value": 1, "q_value": 1, "sign": 0, "stability": np.nan, "extrapolated": False}
    own = {"stability": np.nan, "extrapolated": False} | rows.columns(problem, model, absent)
    passes, lower = (own["q_value"] <= level) & ~np.less(own["stability"], least), own["p_value"] < edges.p_value
    delayed = Regression.of(problem, lagged=True).signs(rows.places, rows.targets)
    return replace(
        edges,
        sign=np.where(passes, own["sign"], np.where(edges.selected, edges.sign, delayed)).astype(np.int8),
        selected=edges.selected | passes,
        p_value=np.fmin(edges.p_value, own["p_value"]),
        q_value=np.fmin(edges.q_value, own["q_value"]),
        extra={
            **edges.extra,
            "stability": np.where(passes, own["stability"], edges.extra["stability"]),
            "extrapolated": np.where(lower, own["extrapolated"], edges.extra.get("extrapolated", False)),
        },
    )


def _with_perturbations(edges: Edges, test: PerturbationTest, level: float) -> Edges:
    """Let an edge pass by its regulator's perturbation, which then gives its direction and sign."""
    pairs = edges.regulator, edges.target
    passes = test.at(test.q_values, *pairs) <= level
    return replace(
        edges,
        sign=np.where(passes, test.at(test.signs, *pairs), edges.sign).astype(np.int8),
        selected=edges.selected | passes,
        p_value=np.fmin(edges.p_value, test.at(test.p_values, *pairs)),
        q_value=np.fmin(edges.q_value, test.at(test.q_values, *pairs)),
        extra={
            **edges.extra,
            "stability": np.where(passes & ~edges.selected, np.nan, edges.extra["stability"]),
            "by_perturbation": passes,
            "perturbation_effect": test.at(test.effects, *pairs).astype(np.float32),
        },
    )


def _reordered(scores: Floats, selected: Bools, doubtful: Bools) -> Floats:
    """Deal out the descending scores again, so that no selected edge follows a doubtful one.

    At a cut, the selected edges below it are moved up to it and the doubtful ones above it are moved down to it. The
    cut is the one that moves the fewest.
    """
    cut = np.argmin(np.cumsum(np.append(0, doubtful.astype(np.int64) - selected)))
    tiers = np.where(np.arange(len(scores)) < cut, 2 * doubtful, 3 - 2 * selected)
    dealt = np.empty_like(scores)
    dealt[np.argsort(tiers, kind="stable")] = scores
    return dealt
