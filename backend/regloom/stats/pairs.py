"""Which pairs are candidates, and tables of pairs.

A symmetric score cannot orient a pair, but a regulator list can: a regulator and another gene make a directed edge,
whereas two regulators make one undirected edge, the lower index first. With no list every pair is undirected.
"""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regloom.core.arrays import Bools, Floats, Ints, ordered_keys, pair_ends, places_in
from regloom.core.context import DEFAULT_MAX_EDGES, Context, blocks
from regloom.core.kernels import kernel
from regloom.core.network import DirectedPairs, Edges
from regloom.core.problem import Problem
from regloom.stats.design import without_missing

BLOCK_CELLS = 2**20
"""Scores in a block of targets: enough for BLAS to run at full speed, few enough to stay in the cache."""
_STRETCH = 1024
"""Samples that are summed at a time. So many of every row stay in the cache, and their sum is precise in float32."""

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


def map_by_target(
    function: Callable[[Ints, Ints, Ints], tuple[NDArray[Any], ...]], targets: Ints, n_samples: int, context: Context
) -> list[NDArray[Any]]:
    """The (n_pairs,) columns that `function` gives for pairs with these targets, a block of targets at a time.

    So each target's profile is worked out once, and few are held. `function` takes the block's distinct targets, the
    numbers of their pairs, and each such pair's place among those targets.
    """
    distinct, places = np.unique(targets, return_inverse=True)
    distinct, order = distinct if len(distinct) else np.zeros(1, dtype=np.int64), np.argsort(places, kind="stable")
    ascending = places[order]

    def call(block: slice) -> tuple[NDArray[Any], ...]:
        pairs = order[slice(*np.searchsorted(ascending, [block.start, block.stop]))]
        return function(distinct[block], pairs, places[pairs] - block.start)

    parts = context.map(call, blocks(len(distinct), int(np.clip(BLOCK_CELLS // n_samples, 192, 2048))))
    unsorted = places_in(order, len(order))
    return [np.concatenate(column)[unsorted] for column in zip(*parts, strict=True)]


def pair_correlations(problem: Problem, regulators: Ints, targets: Ints, context: Context) -> Floats:
    """(n_pairs,) Pearson's r of two arrays of genes, without a standardised copy of the whole matrix."""
    (genes, rows), profiles = np.unique(regulators, return_inverse=True), without_missing(problem)
    held = profiles[genes]

    def products(block: Ints, pairs: Ints, places: Ints) -> tuple[Floats]:
        return (pair_products(held, rows[pairs], places, others=profiles[block]),)

    return np.asarray(map_by_target(products, targets, problem.n_samples, context)[0] / problem.n_samples)


def pair_products(
    rows: Floats, first: Ints, second: Ints, *, others: Floats | None = None, squared: bool = False
) -> Floats:
    """The dot product of each pair of rows or, if `squared`, of their squares. `second` may count among `others`."""
    pairs, which = np.array([first, second], dtype=np.int64), np.arange(len(first))
    if rows.shape[1] > _STRETCH:
        # Long rows are worth a sort, so that each pair is done once, and beside the others of its first row.
        keys, which = np.unique(ordered_keys(*pairs), return_inverse=True)
        pairs = np.array(pair_ends(keys))
    products = np.zeros(pairs.shape[1])
    # For one pair, as on an edge's card, the server need not load compiled code.
    add = inspect.unwrap(_add_products) if len(first) == 1 else _add_products
    add(rows, rows if others is None else others, pairs, squared, products)
    return products[which]


@kernel
def _add_products(rows: Floats, others: Floats, pairs: Ints, squared: bool, products: Floats) -> None:
    for start in range(0, rows.shape[1], _STRETCH):
        columns = range(np.uint64(start), np.uint64(min(start + _STRETCH, rows.shape[1])))
        for pair in range(len(products)):
            first, second, total = np.uint64(pairs[0, pair]), np.uint64(pairs[1, pair]), rows.dtype.type(0)
            for column in columns:
                product = rows[first, column] * others[second, column]
                total += product * product if squared else product
            products[pair] += total
