"""Test whether two genes depend on each other, whether a better regulator explains it, and whether a few samples do.

The p-values are those of t tests within the study's design, so they hold no random numbers, and a pair's own does not
depend on the ranking that listed it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np

from regloom.core.arrays import Floats, Ints, LazyRows, Rows, ordered_keys, pair_ends
from regloom.core.context import Context, row_blocks
from regloom.core.problem import Design, Problem, standardise
from regloom.engines.boost.regression import can_lag
from regloom.engines.boost.scoring import curvature
from regloom.engines.consensus.ranking import Ranking
from regloom.engines.consensus.recipe import Recipe
from regloom.stats.calibration import Null, genes_to_permute
from regloom.stats.design import factors_of, missing_as, standardised_residuals, zero_filled
from regloom.stats.fdr import benjamini_hochberg
from regloom.stats.pairs import count_pairs, map_by_target, regulator_positions
from regloom.stats.permutation import Shuffler
from regloom.stats.projection import Projection
from regloom.stats.shortlists import score_permuted
from regloom.stats.stratified import Ends, StratifiedTest, previous_values
from regloom.stats.subsampling import subsample, subsample_units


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
        return missing_as(values, curvature(zero_filled(values.copy())))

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
    """A regulator may act by its level, by its distance from its mean, or with a delay."""

    def __init__(self, problem: Problem, levels: Rows, places: Ints, recipe: Recipe, context: Context) -> None:
        """`levels` are as `tested_profiles` takes them. Only regulators at `places` can be tested, and are held."""
        self._n_samples, self._lags = problem.n_samples, can_lag(problem.design)
        self._n_genes, self._first_past = problem.n_genes, problem.n_genes + len(problem.regulators)
        self._places = np.unique(places)
        regulators = problem.regulators[self._places]
        shapes = [regulators, self._n_genes + self._places, *[self._first_past + regulators] * self._lags]
        self._shares = np.array([1 - recipe.other_shapes, *[recipe.other_shapes / (len(shapes) - 1)] * len(shapes[1:])])
        self._test = StratifiedTest(problem, tested_profiles(levels, problem.regulators, problem.design))
        self._rows = np.concatenate(shapes)
        self._held = self._test.split(self._rows, context)

    def alone(self, places: Ints, targets: Ints, context: Context) -> Dependence:
        """Test (n_pairs,) places among the regulators against genes, by weighted Bonferroni over the shapes."""

        def test(genes: Ints, pairs: Ints, among: Ints) -> tuple[Floats, Floats, Ints]:
            return self._best_shapes(places[pairs], Ends(self._test.split(genes), among))

        p_values, correlations, held_rows = map_by_target(test, targets, self._n_samples, context)
        return Dependence(p_values, correlations, self._rows[held_rows])

    def given(self, places: Ints, targets: Ints, others: Ints, context: Context) -> Floats:
        """(n_pairs,) p-values given (n_pairs, k) other places, or -1 for none, and the target's previous level.

        Each regulator enters by the shape that suits the target best.
        """

        def test(genes: Ints, pairs: Ints, among: Ints) -> tuple[Floats]:
            levels, regulators = self._test.split(genes), np.column_stack([others[pairs], places[pairs]])
            listed, held_rows = regulators >= 0, np.full(regulators.shape, -1)
            keys, repeats = np.unique(ordered_keys(among[:, None], regulators)[listed], return_inverse=True)
            their_targets, their_places = pair_ends(keys)
            held_rows[listed] = self._best_shapes(their_places, Ends(levels, their_targets))[2][repeats]
            ends = [Ends(self._held, rows) for rows in held_rows.T]
            if self._lags:
                pasts, changes = (self._test.split(self._first_past + genes + shift) for shift in (0, self._n_genes))
                ends = [Ends(pasts, among), *ends, Ends(changes, among)]
            else:
                ends.append(Ends(levels, among))
            n_given = listed[:, :-1].sum(axis=1) + self._lags
            return self._test.test(ends[-2], ends[-1], partial(_partial_correlations, ends), n_given)[:1]

        return map_by_target(test, targets, self._n_samples, context)[0]

    def _best_shapes(self, places: Ints, targets: Ends) -> tuple[Floats, Floats, Ints]:
        """Each pair's corrected p-value, the correlation of its levels, and the held row of its best shape."""
        rows = np.searchsorted(self._places, places) + len(self._places) * np.arange(len(self._shares))[:, None]
        p_values, correlations = np.stack([self._test.test(Ends(self._held, each), targets) for each in rows], axis=1)
        p_values /= self._shares[:, None]
        chosen = p_values.argmin(axis=0), np.arange(len(places))
        return np.minimum(p_values[chosen], 1), correlations[0], rows[chosen]


def conditional_p_values(
    problem: Problem, whitened: Rows, places: Ints, targets: Ints, ranking: Ranking, recipe: Recipe, context: Context
) -> Floats:
    """(n_pairs,) the test of some pairs in whitened data, with the target's better-ranked regulators held fixed."""
    if not len(places):
        return np.empty(0)
    best, scores = (column[targets, : recipe.conditioning_set] for column in (ranking.places, ranking.scores))
    better = (np.cumsum(best == places[:, None], axis=1) == 0) & (scores > 0)
    test = DependenceTest(problem, whitened, np.append(places, best[better]), recipe, context)
    return test.given(places, targets, np.where(better, best, -1), context)


def q_values_among(p_values: Floats, family: Floats, n_tests: int) -> Floats:
    """The q-value of each p-value, as one of the listed `family` of `n_tests` tests or as one more."""
    family = np.sort(family)
    lower = np.searchsorted(family, p_values)
    next_higher = np.append(benjamini_hochberg(family, n_tests), 1)[lower]
    return np.asarray(np.minimum(next_higher, p_values * n_tests / (lower + 1)))


def _partial_correlations(ends: list[Ends], stratum: int) -> Floats:
    """(n_pairs,) the correlation of the last two ends, given the others. A row of -1 is none."""
    size = len(ends)
    matrix = np.zeros((size, size, len(ends[0].rows)))
    matrix[np.arange(size), np.arange(size)] = 1
    for first, second in combinations(range(size), 2):
        both = np.flatnonzero((ends[first].rows >= 0) & (ends[second].rows >= 0))
        one, other = (Ends(end.among, end.rows[both]) for end in (ends[first], ends[second]))
        matrix[first, second, both] = matrix[second, first, both] = one.products(other, stratum)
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
    rows, first = np.unique(first, return_inverse=True)

    def correlations(standardised: Callable[[Floats], Floats]) -> Floats:
        def measured(wanted: Ints) -> tuple[Floats, Floats, Floats]:
            """The rows, and their means and spreads in each subsample."""
            values = np.empty((len(wanted), n_samples), dtype=np.float32)
            means, squares = np.empty((2, len(wanted), count + 1), dtype=np.float32)
            for block in row_blocks(values.shape):
                values[block] = standardised(profiles[wanted[block]])
                means[block], squares[block] = values[block] @ weights, np.square(values[block]) @ weights
            return values, means, np.sqrt(np.maximum(squares - np.square(means), 1e-5))

        held, held_means, held_spreads = measured(rows)

        def correlate(targets: Ints, pairs: Ints, places: Ints) -> tuple[Floats]:
            (values, means, spreads), own = measured(targets), first[pairs]
            products = np.empty((len(pairs), count + 1), dtype=np.float32)
            for block in row_blocks((len(pairs), n_samples)):
                products[block] = (held[own[block]] * values[places[block]]) @ weights
            return ((products - held_means[own] * means[places]) / held_spreads[own] / spreads[places],)

        return map_by_target(correlate, second, n_samples, context)[0]

    found = correlations(zero_filled)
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
