"""Which pairs are candidates, and tables of pairs.

A symmetric score cannot orient a pair, but a regulator list can: a regulator and another gene make a directed edge,
whereas two regulators make one undirected edge, the lower index first. With no list every pair is undirected.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regloom.core.arrays import Bools, Floats, Ints, places_in
from regloom.core.context import DEFAULT_MAX_EDGES, Context, blocks
from regloom.core.kernels import kernel
from regloom.core.network import DirectedPairs, Edges
from regloom.core.problem import Problem

BLOCK_CELLS = 2**20
"""Scores in a block of targets: enough for BLAS to run at full speed, few enough to stay in the cache."""

Pairs = dict[str, NDArray[Any]]
"""Columns of equal length: `regulator` and `target` (gene indices), `score`, and any others."""


def count_pairs(problem: Problem, *, symmetric: bool) -> int:
    """The candidate pairs: R (G - 1) of R regulators among G genes, less R (R - 1) / 2 if the score is symmetric."""
    n_regulators = len(problem.regulators)
    repeated = n_regulators * (n_regulators - 1) // 2 if symmetric else 0
    return n_regulators * (problem.n_genes - 1) - repeated


def regulator_positions(problem: Problem) -> Ints:
    """(n_genes,) each gene's place among the regulators, or -1."""
    return places_in(problem.regulators, problem.n_genes)


def oriented(problem: Problem, targets: Ints) -> Bools:
    """The `directed` column of pairs with a symmetric score."""
    return regulator_positions(problem)[targets] < 0


def regulated_pairs(problem: Problem, edges: Edges) -> DirectedPairs:
    """`Edges.both_ways`, without the directions that start at a gene that may not regulate."""
    pairs = edges.both_ways()
    return pairs.take(regulator_positions(problem)[pairs.regulator] >= 0)


def target_blocks(problem: Problem) -> list[slice]:
    """Slices of the genes, each to be scored against all regulators at once."""
    return blocks(problem.n_genes, int(np.clip(BLOCK_CELLS // max(len(problem.regulators), 1), 64, 256)))


def pairs_to_keep(context: Context) -> int:
    """Never fewer than the default, so that asking for a shorter table leaves the q-values as they were."""
    return max(context.max_edges, DEFAULT_MAX_EDGES)


def join_pairs(parts: Sequence[Pairs]) -> Pairs:
    """The rows of all the parts, in order."""
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def take_pairs(pairs: Pairs, rows: Ints | Bools | slice) -> Pairs:
    """Some rows of every column."""
    return {name: column[rows] for name, column in pairs.items()}


def map_pairs(context: Context, function: Callable[[Pairs], Floats], pairs: Pairs) -> Floats:
    """Compute a value for each pair, on the context's threads."""
    chunks = [take_pairs(pairs, rows) for rows in blocks(len(pairs["score"]), 8192)]
    return np.concatenate(list(context.map(function, chunks or [pairs])))


def pair_products(rows: Floats, first: Ints, second: Ints) -> Floats:
    """The dot product of each pair of rows."""
    products = np.empty(len(first))
    _pair_products(rows, np.array([first, second], dtype=np.int64), products)
    return products


@kernel
def _pair_products(rows: Floats, pairs: Ints, products: Floats) -> None:
    for pair in range(len(products)):
        first, second, total = pairs[0, pair], pairs[1, pair], 0.0
        for column in range(rows.shape[1]):
            total += rows[first, column] * rows[second, column]
        products[pair] = total
