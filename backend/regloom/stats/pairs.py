"""Which pairs are candidates, and how the best are kept without ever holding all their scores.

A symmetric score cannot orient a pair, but a regulator list can: a regulator and another gene make a directed edge,
whereas two regulators make one undirected edge, the lower index first. With no list every pair is undirected.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regloom.core.arrays import Arrays, Bools, Floats, Ints, places_in
from regloom.core.context import DEFAULT_MAX_EDGES, Context, blocks
from regloom.core.kernels import kernel
from regloom.core.problem import Problem

BLOCK_CELLS = 2**20
"""Scores in a block of targets: enough for BLAS to run at full speed, few enough to stay in the cache."""

Pairs = dict[str, NDArray[Any]]
"""Columns of equal length: `regulator` and `target` (gene indices), `score`, and any others."""


def count_pairs(problem: Problem, *, symmetric: bool) -> int:
    n_regulators = len(problem.regulators)
    repeated = n_regulators * (n_regulators - 1) // 2 if symmetric else 0
    return n_regulators * (problem.n_genes - 1) - repeated


def regulator_positions(problem: Problem) -> Ints:
    """(n_genes,) each gene's place among the regulators, or -1."""
    return places_in(problem.regulators, problem.n_genes)


def oriented(problem: Problem, targets: Ints) -> Bools:
    """The `directed` column of pairs with a symmetric score."""
    return regulator_positions(problem)[targets] < 0


def target_blocks(problem: Problem) -> list[slice]:
    return blocks(problem.n_genes, int(np.clip(BLOCK_CELLS // len(problem.regulators), 64, 256)))


def pairs_to_keep(context: Context) -> int:
    """Never fewer than the default, so that asking for a shorter table leaves the q-values as they were."""
    return max(context.max_edges, DEFAULT_MAX_EDGES)


class BestPairs:
    """The best `count` of all the pairs added, in whatever order they come. Ties go to the lower gene indices."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.floor = float(np.finfo(np.float32).min)
        """No lower score can still be among the best, so callers need not add it."""
        self._parts: list[Pairs] = []

    def add(self, pairs: Pairs) -> None:
        self._parts.append(pairs)
        if sum(len(part["score"]) for part in self._parts) > 2 * self.count:
            self._parts = [self._trimmed()]

    def result(self) -> Pairs:
        """Best first."""
        pairs = self._trimmed()
        order = np.argsort(-pairs["score"])
        # Sorting again on one nearly ordered key settles the ties, several times faster than a lexsort.
        score, width = pairs["score"][order], 1 + int(pairs["target"].max(initial=0))
        names = pairs["regulator"] * width + pairs["target"]
        keys = np.cumsum(score != np.roll(score, 1)) * (1 + names.max(initial=0)) + names[order]
        return take_pairs(pairs, order[np.argsort(keys, kind="stable")])

    def _trimmed(self) -> Pairs:
        pairs = join_pairs(self._parts)
        score = pairs["score"]
        if len(score) <= self.count:
            return pairs
        self.floor = float(np.partition(score, -self.count)[-self.count])
        above, tied = np.flatnonzero(score > self.floor), np.flatnonzero(score == self.floor)
        tied = tied[np.lexsort((pairs["target"][tied], pairs["regulator"][tied]))]
        return take_pairs(pairs, np.concatenate([above, tied[: self.count - len(above)]]))


def join_pairs(parts: Sequence[Pairs]) -> Pairs:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def take_pairs(pairs: Pairs, rows: Ints | Bools | slice) -> Pairs:
    return {name: column[rows] for name, column in pairs.items()}


def best_pairs(
    problem: Problem,
    context: Context,
    score_block: Callable[[slice], Arrays],
    *,
    symmetric: bool,
    count: int | None = None,
) -> Pairs:
    """Score all targets, a block at a time on the context's threads, and return the best candidate pairs, best first.

    `score_block` takes a slice of the genes and returns (n_targets, n_regulators) arrays: `score`, and any others
    whose values should follow the pairs that are kept. A score of NaN or minus infinity drops its pair.
    """
    best = BestPairs(pairs_to_keep(context) if count is None else count)
    positions = regulator_positions(problem)

    def candidates(targets: slice) -> Pairs:
        block = score_block(targets)
        width = block["score"].shape[1]
        rows, columns = np.divmod(np.flatnonzero(block["score"] >= best.floor), width)
        own = positions[targets][rows]
        allowed = (own < 0) | (columns < own if symmetric else columns != own)
        rows, columns = rows[allowed], columns[allowed]
        values = {name: array[rows, columns] for name, array in block.items()}
        return {"regulator": problem.regulators[columns], "target": rows + targets.start, **values}

    for pairs in context.map(candidates, target_blocks(problem)):
        best.add(pairs)
    return best.result()


def map_pairs(context: Context, function: Callable[[Pairs], Floats], pairs: Pairs) -> Floats:
    """Compute a value for each pair, on the context's threads."""
    chunks = [take_pairs(pairs, rows) for rows in blocks(len(pairs["score"]), 8192)]
    return np.concatenate(list(context.map(function, chunks or [pairs])))


@kernel
def pair_products(rows: Floats, first: Ints, second: Ints) -> Floats:
    """The dot product of each pair of rows."""
    products = np.empty(len(first))
    for pair in range(len(first)):
        left, right = rows[first[pair]], rows[second[pair]]
        total = 0.0
        for column in range(len(left)):
            total += left[column] * right[column]
        products[pair] = total
    return products
