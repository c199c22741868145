"""Test whether two genes depend on each other, whether a better regulator explains it, and whether a few samples do.

The p-values are those of t tests within the study's design, so they hold no random numbers, and a pair's own does not
depend on the ranking that listed it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regloom.core.arrays import Floats, Ints, LazyRows, Rows, places_in
from regloom.core.context import Context, blocks
from regloom.core.problem import Design, Problem, standardise
from regloom.engines.boost.regression import can_lag
from regloom.engines.boost.scoring import curvature
from regloom.engines.consensus.ranking import Ranking
from regloom.engines.consensus.recipe import Recipe
from regloom.stats.calibration import Null, genes_to_permute
from regloom.stats.design import Projection, factors_of, missing_as, standardised_residuals
from regloom.stats.fdr import benjamini_hochberg
from regloom.stats.pairs import count_pairs, pair_products, regulator_positions
from regloom.stats.permutation import Shuffler
from regloom.stats.shortlists import score_permuted
from regloom.stats.stratified import StratifiedTest, previous_values
from regloom.stats.subsampling import subsample, subsample_units

_PAIRS_IN_A_BLOCK = 8192
"""Enough to outweigh the cost of a call, and few enough for threads to share."""


@dataclass(frozen=True)
class Dependence:
    """Arrays are (n_pairs,)."""

    p_values: Floats
    correlations: Floats
    """Of the two genes' levels, within the design."""
    rows: Ints
    """The row of `tested_profiles` that stands for the regulator: its shape with the least p-value."""


def tested_profiles(levels: Rows, regulators: Ints, design: Design) -> LazyRows:
    """(n_rows, n_samples) the genes' standardised `levels` and then the regulators' curvatures, with NaN where missing.

    In a time course, each gene's previous level and what that leaves unexplained follow.
    """

    def curved(values: Floats) -> Floats:
        return missing_as(values, curvature(np.nan_to_num(values)))

    def past(values: Floats) -> Floats:
        previous = previous_values(values, design)
        return missing_as(previous, standardise(previous))

    def new(values: Floats) -> Floats:
        now, before = np.nan_to_num(values), np.nan_to_num(past(values))
        return missing_as(values, standardise(now - before * np.mean(now * before, axis=1, keepdims=True)))

    genes = np.arange(len(levels))
    parts: list[tuple[Ints, Callable[[Floats], Floats]]] = [(genes, np.asarray), (regulators, curved)]
    if can_lag(design):
        parts += [(genes, past), (genes, new)]
    gene_of = np.concatenate([members for members, _ in parts])
    part_of = np.repeat(np.arange(len(parts)), [len(members) for members, _ in parts])

    def compute(rows: Ints) -> Floats:
        profiles = levels[gene_of[rows]]
        for number in np.setdiff1d(part_of[rows], [0]):
            inside = part_of[rows] == number
            profiles[inside] = parts[number][1](profiles[inside])
        return profiles

    return LazyRows((len(gene_of), levels.shape[1]), compute)


class DependenceTest:
    """Call it with any pairs. A regulator may act by its level, by its distance from its mean, or with a delay."""

    def __init__(self, problem: Problem, levels: Rows, regulators: Ints, recipe: Recipe, context: Context) -> None:
        """`levels` and `regulators` are as `tested_profiles` takes them. The problem gives the design."""
        n_genes, genes = len(levels), np.arange(len(levels))
        shapes = [regulators, n_genes + np.arange(len(regulators))]
        self._responses, self._pasts = genes, np.full(n_genes, -1)
        if can_lag(problem.design):
            self._pasts = genes + n_genes + len(regulators)
            self._responses = self._pasts + n_genes
            shapes.append(self._pasts[regulators])
        self._shapes = np.array(shapes)
        self._test = StratifiedTest(problem, tested_profiles(levels, regulators, problem.design), context)
        self._shares = np.array([1 - recipe.other_shapes, *[recipe.other_shapes / (len(shapes) - 1)] * len(shapes[1:])])

    def __call__(self, places: Ints, targets: Ints, context: Context) -> Dependence:
        """Test (n_pairs,) places among the regulators against genes, by weighted Bonferroni over the shapes."""

        def test(pairs: Ints) -> tuple[Floats, Floats, Ints]:
            rows = self._shapes[:, places[pairs]]
            p_values, correlations = np.stack([self._test.test(each, targets[pairs]) for each in rows], axis=1)
            p_values /= self._shares[:, None]
            chosen = p_values.argmin(axis=0), np.arange(rows.shape[1])
            return np.minimum(p_values[chosen], 1), correlations[0], rows[chosen]

        return Dependence(*_map_by_target(test, targets, context))

    def given(self, rows: Ints, targets: Ints, others: Ints, context: Context) -> Floats:
        """(n_pairs,) p-values given (n_pairs, k) other rows, or -1 for none, and the target's previous level."""
        given = np.column_stack([self._pasts[targets], others])
        every = np.column_stack([given, rows, self._responses[targets]])

        def test(pairs: Ints) -> tuple[Floats, Floats]:
            own, n_given = every[pairs], (given[pairs] >= 0).sum(axis=1)
            return self._test.test(own[:, -2], own[:, -1], lambda profiles: _partial(profiles, own), n_given)

        return _map_by_target(test, targets, context)[0]


def conditional_p_values(
    problem: Problem, whitened: Rows, places: Ints, targets: Ints, ranking: Ranking, recipe: Recipe, context: Context
) -> Floats:
    """(n_pairs,) the test of some pairs in whitened data, with the target's better-ranked regulators held fixed."""
    genes, quiet = np.union1d(problem.regulators, targets), context.span(0, 0)
    levels = LazyRows((len(genes), problem.n_samples), lambda rows: whitened[genes[rows]])
    test = DependenceTest(problem, levels, np.searchsorted(genes, problem.regulators), recipe, context)

    distinct, which = np.unique(targets, return_inverse=True)
    best = ranking.places[distinct, : recipe.conditioning_set]
    their_targets = np.searchsorted(genes, distinct).repeat(best.shape[1])
    best_rows = test(best.ravel(), their_targets, quiet).rows.reshape(best.shape)
    best_rows[ranking.scores[distinct, : recipe.conditioning_set] == 0] = -1

    better, targets = np.cumsum(best[which] == places[:, None], axis=1) == 0, np.searchsorted(genes, targets)
    return test.given(test(places, targets, quiet).rows, targets, np.where(better, best_rows[which], -1), context)


def q_values_among(p_values: Floats, family: Floats, n_tests: int) -> Floats:
    """The q-value of each p-value, as one of the listed `family` of `n_tests` tests or as one more."""
    family = np.sort(family)
    lower = np.searchsorted(family, p_values)
    next_higher = np.append(benjamini_hochberg(family, n_tests), 1)[lower]
    return np.asarray(np.minimum(next_higher, p_values * n_tests / (lower + 1)))


def _map_by_target(
    test: Callable[[Ints], tuple[NDArray[Any], ...]], targets: Ints, context: Context
) -> list[NDArray[Any]]:
    """The (n_pairs,) columns that `test` gives for blocks of pairs. A target's pairs go together, to read it once."""
    order = np.argsort(targets, kind="stable")
    parts = context.map(test, [order[block] for block in blocks(len(order), _PAIRS_IN_A_BLOCK)] or [order])
    places = places_in(order, len(order))
    return [np.concatenate(column)[places] for column in zip(*parts, strict=True)]


def _partial(profiles: Floats, rows: Ints) -> Floats:
    """(n_pairs,) the correlation of the last two of (n_pairs, k) rows, given the others. A row of -1 is none."""
    size = rows.shape[1]
    matrix = np.zeros((size, size, len(rows)))
    matrix[np.arange(size), np.arange(size)] = 1
    for first, second in combinations(range(size), 2):
        both = np.flatnonzero((rows[:, first] >= 0) & (rows[:, second] >= 0))
        products = pair_products(profiles, rows[both, first], rows[both, second])
        matrix[first, second, both] = matrix[second, first, both] = products / profiles.shape[1]
    for _ in range(size - 2):
        matrix = matrix[1:, 1:] - matrix[1:, :1] * matrix[:1, 1:] / np.maximum(matrix[0, 0], 1e-5)
    # What is left of a copy of a given gene is rounding error.
    return np.asarray(matrix[0, 1] / np.sqrt(np.maximum(matrix[0, 0], 1e-5) * np.maximum(matrix[1, 1], 1e-5)))


def stability(problem: Problem, profiles: Rows, first: Ints, second: Ints, count: int, context: Context) -> Floats:
    """(n_pairs,) the share of `count` subsamples in which two rows keep their correlation's sign and half its square.

    Where the design has groups, it is the correlation over all samples or within the groups, whichever is stronger.
    """
    units, n_samples = subsample_units(problem.design)[1], problem.n_samples
    weights = np.zeros((n_samples, count + 1), dtype=np.float32)
    for index in range(count):
        weights[subsample(units, index, context), index] = 1
    weights[:, count] = 1
    weights /= weights.sum(axis=0)
    rows, places = np.unique([first, second], return_inverse=True)
    (first, second), size = places.reshape(2, -1), max(16, 2**18 // n_samples)
    values = np.empty((len(rows), n_samples), dtype=np.float32)
    means, squares = np.empty((2, len(rows), count + 1), dtype=np.float32)

    def correlations(standardised: Callable[[Floats], Floats]) -> Floats:
        def fill(block: slice) -> None:
            values[block] = standardised(profiles[rows[block]])
            means[block], squares[block] = values[block] @ weights, np.square(values[block]) @ weights

        list(context.span(0, 0).map(fill, blocks(len(rows), size)))
        spreads, cuts = np.sqrt(np.maximum(squares - np.square(means), 1e-5)), blocks(len(first), size) or [slice(0)]
        products = context.map(lambda pairs: (values[first[pairs]] * values[second[pairs]]) @ weights, cuts)
        return np.asarray(
            (np.concatenate(list(products)) - means[first] * means[second]) / spreads[first] / spreads[second]
        )

    found = correlations(standardise)
    if factors := factors_of(problem.design):
        projection = Projection(factors, n_samples)
        within = correlations(lambda block: standardised_residuals(projection(block)))
        found = np.where(np.abs(within[:, count:]) > np.abs(found[:, count:]), within, found)
    whole = found[:, count:]
    return np.asarray(np.mean(found[:, :count] * np.sign(whole) >= np.abs(whole) / np.sqrt(2), axis=1).round(3))


def shuffled_null(problem: Problem, n_shuffles: int, context: Context) -> Null:
    """The squared correlations of the regulators with copies of every gene that are shuffled within the design."""
    regulators, positions = problem.standardised[problem.regulators] / problem.n_samples, regulator_positions(problem)

    def squares(profiles: Floats, genes: Ints) -> Floats:
        return np.asarray(np.square(profiles @ regulators.T) * (positions[genes, None] != np.arange(len(regulators))))

    genes = genes_to_permute(problem.n_genes, n_shuffles * problem.n_genes, context)
    lists = score_permuted(problem, squares, Shuffler(problem.design, problem.standardised), genes, context)
    return Null.of(lists.scores.ravel(), n_shuffles * count_pairs(problem, symmetric=False))
