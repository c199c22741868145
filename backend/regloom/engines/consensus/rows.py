"""Which pairs of a ranking are listed, and how to look them up in the members' tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.network import Edges
from regloom.core.problem import Problem
from regloom.engines.consensus.ranking import Ranking, edge_rows, pair_table, values_at
from regloom.engines.consensus.recipe import Recipe
from regloom.stats.pairs import regulator_positions


@dataclass(frozen=True)
class ListedPairs:
    """The pairs that are listed, best first. Arrays are (n_rows,)."""

    places: Ints
    targets: Ints
    scores: Floats
    directed: Bools
    opposite: Ints
    """The row of the other direction, or -1."""
    reverses: Ints
    """(2, n_undirected) the target and place of each undirected row's other direction."""

    @classmethod
    def of(cls, problem: Problem, ranking: Ranking, required: csr_array, recipe: Recipe, count: int) -> Self:
        """The best `count` pairs and all those in `required`. Two other directions of about one score make one row."""
        table = pair_table(ranking.places, ranking.scores, len(problem.regulators))
        table.sort_indices()
        if required.nnz:
            # They rank no lower than the cut-off does, so that a shorter table holds them too.
            rank = min(int(recipe.selected_per_gene * problem.n_genes), count // 2, table.nnz)
            table = table.maximum(required * (np.partition(table.data, -rank)[-rank] if rank else 1)).astype(np.float32)
        floor = np.partition(table.data, -2 * count)[-2 * count] if table.nnz > 2 * count else 0
        (targets, places), scores = table.nonzero(), table.data
        needed = values_at(required, targets, places) > 0
        order = np.flatnonzero((scores >= floor) | needed)
        order = order[np.argsort(-scores[order], kind="stable")]
        targets, places, scores, needed = targets[order], places[order], scores[order], needed[order]

        own = regulator_positions(problem)[targets]
        mutual, opposed = np.flatnonzero((own >= 0) & ~needed), np.zeros_like(scores)
        reverse = problem.regulators[places[mutual]], own[mutual]
        opposed[mutual] = values_at(table, *reverse) * (values_at(required, *reverse) == 0)
        directed = np.minimum(opposed, scores) < recipe.undirected_ratio * np.maximum(opposed, scores)
        kept = directed | (scores > opposed) | ((scores == opposed) & (places < own))
        kept &= (np.cumsum(kept) <= count) | needed
        places, targets, own = (each[kept].astype(np.int64) for each in (places, targets, own))
        scores, directed = scores[kept], directed[kept]

        numbers = csr_array((np.arange(1, len(places) + 1), (targets, places)), table.shape)
        mutual, opposite = np.flatnonzero(own >= 0), np.full(len(places), -1)
        opposite[mutual] = values_at(numbers, problem.regulators[places[mutual]], own[mutual]) - 1
        return cls(
            places, targets, scores, directed, opposite, np.array([problem.regulators[places], own])[:, ~directed]
        )

    def largest(self, table: csr_array) -> Floats:
        """A table's value for each row, or the larger of the two for an undirected one."""
        values = values_at(table, self.targets, self.places)
        values[~self.directed] = np.maximum(values[~self.directed], values_at(table, *self.reverses))
        return values

    def ranks(self, terms: csr_array) -> Floats:
        """By one member's terms alone, and NaN where it has none. Tied pairs get the worst of their ranks."""
        values = self.largest(terms)
        return np.where(values > 0, terms.nnz - np.searchsorted(np.sort(terms.data), values), np.nan).astype(np.float32)

    def columns(self, problem: Problem, edges: Edges, absent: Mapping[str, float]) -> dict[str, NDArray[Any]]:
        """Some columns of a member's table, whose best rows come last, with their values where it has no such edge."""
        found = self.largest(edge_rows(problem, edges)).astype(np.int64)
        return {
            name: np.append(value, edges.columns[name])[found]
            for name, value in absent.items()
            if name in edges.columns
        }
