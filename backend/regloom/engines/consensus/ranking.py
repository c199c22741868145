"""From the members' scores to one ranking: Fisher's weighted statistic, averaged over similar targets.

A table of pairs is a sparse (n_genes, n_regulators) matrix, with a row for each target.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from regloom.core.arrays import Floats, Ints, Rows
from regloom.core.context import Context, blocks, spaced
from regloom.core.network import Edges
from regloom.core.problem import Problem
from regloom.engines.consensus.recipe import Recipe
from regloom.engines.consensus.whitening import products_of_pairs
from regloom.stats.combining import fisher_terms
from regloom.stats.design import standardised_residuals
from regloom.stats.neighbours import nearest
from regloom.stats.pairs import count_pairs, regulated_pairs, regulator_positions
from regloom.stats.shortlists import IDLE_TOTAL, Shortlists, list_length
from regloom.stats.top_k import ranked_columns

_BLOCK = 256
"""Targets whose scores against every regulator are held at once."""
SCREENED_SAMPLES, _CANDIDATES = 2048, 3
"""With over twice as many samples, so many shortlist three times the neighbours, and all of them choose among
those. The shortlist sees correlations to about 0.03, and a neighbour that weak has next to no weight."""


@dataclass(frozen=True)
class Ranking:
    """Each target's best regulators by the consensus of the expression data, best first."""

    places: Ints
    """(n_genes, length) among the regulators."""
    scores: Floats
    """(n_genes, length), and 0 past a target's last candidate."""


@dataclass(frozen=True)
class Neighbours:
    """Each gene's most correlated genes."""

    genes: Ints
    """(n_genes, count)"""
    weights: Floats
    """(n_genes, count) the squared correlation, less ln(n_genes) / n_samples, which so many reach by chance."""

    @classmethod
    def of(cls, profiles: Rows, count: int, context: Context) -> Self:
        n_genes, n_samples = profiles.shape
        if n_samples <= 2 * SCREENED_SAMPLES:
            genes, products = nearest(profiles[:], count, context, signed=False)
        else:
            some = standardised_residuals(np.ascontiguousarray(profiles[:, spaced(n_samples, SCREENED_SAMPLES)]))
            genes, found = nearest(some, _CANDIDATES * count, context, signed=False)
            pairs = genes.ravel(), np.arange(n_genes).repeat(genes.shape[1])
            products = products_of_pairs(profiles, *pairs, context.span(1, 1))
            products = (np.abs(products).reshape(genes.shape) * (found > 0)).astype(np.float32)
            best = ranked_columns(products, count)
            genes, products = np.take_along_axis(genes, best, axis=1), np.take_along_axis(products, best, axis=1)
        squares = np.square(products / np.float32(n_samples))
        return cls(genes, np.maximum(squares - np.float32(np.log(n_genes) / n_samples), 0))

    @property
    def averaging(self) -> csr_array:
        """(n_genes, n_genes) rows that sum to 1, in which a gene itself weighs as a perfect neighbour would."""
        n_genes = len(self.genes)
        weights = np.column_stack([np.ones(n_genes, dtype=np.float32), self.weights])
        genes = np.column_stack([np.arange(n_genes), self.genes])
        return pair_table(genes, weights / weights.sum(axis=1, keepdims=True), n_genes)


def pair_table(places: Ints, values: Floats, n_columns: int) -> csr_array:
    """The table that holds (n_genes, length) values in these columns, without the zeros."""
    starts = np.arange(len(places) + 1, dtype=np.int32) * places.shape[1]
    table = csr_array((values.flatten(), places.astype(np.int32).ravel(), starts), (len(places), n_columns))
    table.eliminate_zeros()
    return table


def values_at(table: csr_array, targets: Ints, places: Ints) -> Floats:
    """(n_pairs,) a table's values, or 0."""
    return np.asarray(table[targets, places]) if len(targets) else np.empty(0, dtype=table.dtype)


def edge_rows(problem: Problem, edges: Edges) -> csr_array:
    """The table of each pair's row in `edges`, counted from 1. An undirected edge stands for both directions."""
    pairs = regulated_pairs(problem, edges)
    places = regulator_positions(problem)[pairs.regulator]
    return csr_array((pairs.row + 1, (pairs.target, places)), (problem.n_genes, len(problem.regulators)))


def normalised(found: Shortlists, recipe: Recipe, directness: float) -> csr_array:
    """A regulator's share of its target's total score, times its own total over all targets to the hub power."""
    n_regulators = len(found.reach)
    if not recipe.adaptive:
        return pair_table(found.places, found.scores, n_regulators)
    power = recipe.hub_hidden + directness * (recipe.hub_direct - recipe.hub_hidden)
    hubs = (found.reach / (found.reach.mean() or 1) + np.float32(IDLE_TOTAL)) ** np.float32(power)
    return pair_table(found.places, found.shares * hubs[found.places], n_regulators)


def fisher_table(problem: Problem, scores: csr_array, weight: float) -> csr_array:
    """The weight times -2 ln u, where u is the share of all candidate pairs that score at least as high."""
    order = np.argsort(scores.data)
    ascending, ranks = scores.data[order], np.empty(len(order), dtype=np.float32)
    first_tied = np.where(np.diff(ascending, prepend=-np.inf) > 0, np.arange(len(order)), 0)
    ranks[order] = len(order) - np.maximum.accumulate(first_tied)
    terms = fisher_terms(ranks / np.float32(count_pairs(problem, symmetric=False) + 1))
    return csr_array((np.float32(weight) * terms, scores.indices, scores.indptr), scores.shape)


def combine(
    problem: Problem,
    smoothed: list[csr_array],
    added: list[csr_array],
    neighbours: Neighbours | None,
    effects: Shortlists | None,
    recipe: Recipe,
    context: Context,
) -> Ranking:
    """Sum the members' terms, and weigh them by the priors.

    The sum of `smoothed` is replaced by its power mean over a target and its neighbours, since genes that move
    together share their regulators, and is weighed by the regulator's abundance. The `added` terms come from models of
    the whole network, and count as they are. `effects` are the squared z-scores of perturbations.
    """
    shape, power = (problem.n_genes, len(problem.regulators)), recipe.smoothing_power
    powers, rest = (sum(terms, csr_array(shape, dtype=np.float32)) for terms in (smoothed, added))
    if effects:
        moved = values_at(pair_table(effects.places, effects.scores, shape[1]), powers.tocoo().row, powers.indices)
        powers.data *= 1 - np.float32(recipe.unmoved) * (effects.reach > 0)[powers.indices] / (1 + np.sqrt(moved))
    powers.data **= np.float32(power)
    averaging = neighbours.averaging if neighbours else None
    gains = (1 + recipe.abundance * abundance(problem)).astype(np.float32)
    positions, length = regulator_positions(problem), list_length(problem, context)

    def best(rows: slice) -> tuple[Ints, Floats]:
        means = powers[rows] if averaging is None else averaging[rows] @ powers
        means.data = means.data ** np.float32(1 / power) * gains[means.indices]
        scores, regulating = means.toarray(), np.flatnonzero(positions[rows] >= 0)
        if rest.nnz:
            scores += rest[rows].toarray()
        scores[regulating, positions[rows][regulating]] = 0
        places = ranked_columns(scores, length)
        kept = np.take_along_axis(scores, places, axis=1)
        kept[regulating] *= recipe.between_regulators
        return places, kept

    return Ranking(*map(np.concatenate, zip(*context.map(best, blocks(problem.n_genes, _BLOCK)), strict=True)))


def abundance(problem: Problem) -> Floats:
    """(n_regulators,) from -1 for the least expressed to 1 for the most.

    It is near 0 throughout for centred values or ratios, whose means differ little beside the variation of a gene.
    """
    means = problem.moments.means[problem.regulators].astype(np.float64)
    scale = np.sqrt(means.var() + np.median(problem.moments.variances[problem.regulators]))
    return np.asarray(np.tanh((means - np.median(means)) / (scale or 1)))
