"""From the members' scores to one ranking: Fisher's weighted statistic, shared between similar targets."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from regloom.core.arrays import Arrays, Bools, Floats, Ints
from regloom.core.network import Edges
from regloom.core.problem import Problem
from regloom.engines.consensus.recipe import Recipe
from regloom.stats.pairs import regulator_positions
from regloom.stats.shortlists import Shortlists

MOST_CANDIDATES = 250
"""A tail share counts at most this many regulators a target, so that the priors weigh the same at any size."""
SHARING_POWER = 3
"""Above 1, a mean over similar targets keeps more of an edge that only one of them has."""
_LEAST_REACH = 0.05
_CLEAR_EFFECT = 2


@dataclass(frozen=True)
class Evidence:
    """A value for some pairs; all the others have 0."""

    keys: Ints
    """Ascending: target * n_regulators + the regulator's place."""
    values: Floats

    @classmethod
    def total(cls, parts: Iterable[Self]) -> Self:
        keys, values = map(np.concatenate, zip(*((part.keys, part.values) for part in parts), strict=True))
        # A stable sort merges runs that are already in order.
        order = np.argsort(keys, kind="stable")
        keys = keys[order]
        starts = np.flatnonzero(np.diff(keys, prepend=-1))
        return cls(keys[starts], np.add.reduceat(values[order], starts))

    def at(self, keys: Ints, absent: float = 0) -> Floats:
        rows = np.searchsorted(self.keys, keys)
        return np.where(np.append(self.keys, -1)[rows] == keys, np.append(self.values, 0)[rows], absent)

    def take(self, rows: Bools | Ints) -> "Evidence":
        return Evidence(self.keys[rows], self.values[rows])

    def best(self, count: int) -> "Evidence":
        """At least `count` pairs, and more where the last ones tie."""
        if len(self.keys) <= count:
            return self
        return self.take(self.values >= np.partition(self.values, -count)[-count])

    def ranks(self) -> "Evidence":
        """1 is best. Tied pairs all get the worst of their ranks."""
        order = np.argsort(self.values)
        ascending, ranks = self.values[order], np.empty(len(order), dtype=np.float32)
        first = np.where(np.diff(ascending, prepend=-np.inf) > 0, np.arange(len(order)), 0)
        ranks[order] = len(order) - np.maximum.accumulate(first)
        return Evidence(self.keys, ranks)


def from_lists(problem: Problem, lists: Mapping[str, Shortlists], recipe: Recipe, depth: int | None = None) -> Evidence:
    """The terms of the statistic for some sources, from the best `depth` pairs of each."""
    terms = []
    for source, found in lists.items():
        scores = found.scores
        # A perturbation's effect is measured, so it needs no prior on who causes it.
        if source != "perturbation":
            reach = found.reach / (found.reach.mean() or 1) + np.float32(_LEAST_REACH)
            scores = scores / (found.totals**recipe.competition)[:, None] * (reach**recipe.hub)[found.places]
        listed = Evidence(found.keys, scores.ravel()).take(scores.ravel() > 0)
        terms.append(fisher_term(problem, listed.best(depth or scores.size), recipe.weight(source)))
    return Evidence.total(terms)


def edge_rows(problem: Problem, edges: Edges) -> tuple[Ints, Ints]:
    """Ascending keys, and the first row of `edges` for each. An undirected edge has a key for each direction."""
    both = np.flatnonzero(~edges.directed)
    places = regulator_positions(problem)[np.append(edges.regulator, edges.target[both])]
    keys = np.append(edges.target, edges.regulator[both]).astype(np.int64) * len(problem.regulators) + places
    keys, rows = keys[places >= 0], np.append(np.arange(len(edges)), both)[places >= 0]
    order = np.argsort(rows, kind="stable")
    keys, first = np.unique(keys[order], return_index=True)
    return keys, rows[order[first]]


def from_edges(problem: Problem, edges: Edges) -> Evidence:
    keys, rows = edge_rows(problem, edges)
    return Evidence(keys, edges.score[rows])


def fisher_term(problem: Problem, scores: Evidence, weight: float) -> Evidence:
    """-2 ln of each pair's upper-tail share, times the weight."""
    n_candidates = max(problem.n_genes * min(len(problem.regulators), MOST_CANDIDATES), len(scores.keys)) + 1
    return Evidence(scores.keys, np.float32(2 * weight) * np.log(n_candidates / scores.ranks().values))


def combine(
    problem: Problem, terms: Iterable[Evidence], recipe: Recipe, priors: Arrays, effects: Shortlists | None
) -> Evidence:
    """Add the terms and apply the priors. `effects` are the squared z-scores of perturbations, if there are any."""
    n_regulators, positions = len(problem.regulators), regulator_positions(problem)
    total = Evidence.total(terms)
    if effects is not None:
        moved = Evidence(effects.keys, effects.scores.ravel()).at(total.keys)
        unmoved = (effects.reach > 0)[total.keys % n_regulators] / (1 + moved / _CLEAR_EFFECT**2)
        total = Evidence(total.keys, total.values * (1 - recipe.doubt * unmoved))
    if recipe.sharing:
        total = _shared(total, priors["neighbours"], recipe.sharing * priors["similarity"], n_regulators)
    targets, places = np.divmod(total.keys, n_regulators)
    by_regulator = (1 + recipe.abundance * priors["abundance"]).astype(np.float32)
    by_target = np.where(positions >= 0, recipe.mutual, 1).astype(np.float32)
    scores = (total.values * by_regulator[places] * by_target[targets]).astype(np.float32)
    scores[positions[targets] == places] = 0
    best = np.full(problem.n_genes, 1e-9, dtype=np.float32)
    np.maximum.at(best, targets, scores)
    return Evidence(total.keys, scores * (scores / best[targets]) ** np.float32(recipe.focus)).take(scores > 0)


def _shared(evidence: Evidence, neighbours: Ints, similarity: Floats, n_regulators: int) -> Evidence:
    """A power mean over each target and its neighbours, since genes that move together share their regulators."""
    n_genes = len(neighbours)
    weights = np.column_stack([np.ones(n_genes, dtype=np.float32), similarity])
    weights /= weights.sum(axis=1, keepdims=True)
    genes = np.column_stack([np.arange(n_genes), neighbours])
    mixing = csr_array((weights.ravel(), genes.ravel(), np.arange(n_genes + 1) * genes.shape[1]), (n_genes, n_genes))
    starts = np.searchsorted(evidence.keys, np.arange(n_genes + 1) * n_regulators)
    table = csr_array((evidence.values**SHARING_POWER, evidence.keys % n_regulators, starts), (n_genes, n_regulators))
    # Two transpositions put each row in order faster than a sort does.
    mixed = (mixing @ table).tocsc().tocsr()
    keys = np.repeat(np.arange(n_genes) * n_regulators, np.diff(mixed.indptr)) + mixed.indices
    return Evidence(keys, mixed.data ** (1 / SHARING_POWER))
