"""Put a method's edges in another order, and add pairs that it did not list, without changing its selection."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit

from regloom.core.arrays import Arrays, Bools, Floats, Ints, find_keys, ordered_keys, pair_ends
from regloom.core.context import DEFAULT_MAX_EDGES, Context
from regloom.core.network import Edges
from regloom.core.problem import KnownEdges, Problem
from regloom.stats.pairs import pair_correlations, pairs_to_keep, regulated_pairs, regulator_positions
from regloom.stats.top_k import best_pairs

BlockScorer = Callable[[slice], tuple[Floats, Bools]]
"""For some targets, the (n_targets, n_regulators) log odds of each pair, and whether it is predicted."""
NO_EDGES = KnownEdges(np.empty(0, dtype=np.int64), np.empty(0, dtype=np.int64), np.empty(0), np.empty(0, dtype=bool))


def rank_scores(problem: Problem, edges: Edges) -> sparse.csr_array:
    """(n_genes, n_regulators) ln(n / rank) of each pair among `edges`, which come best first."""
    # Only as many edges as every run has, so that max_edges does not change the scores.
    best = edges.take(slice(DEFAULT_MAX_EDGES))
    pairs = regulated_pairs(problem, best)
    scores = np.log((len(best) + 1) / (pairs.row + 1), dtype=np.float32)
    cells = pairs.target, regulator_positions(problem)[pairs.regulator]
    return sparse.csr_array((scores, cells), (problem.n_genes, len(problem.regulators)))


def rows_among(keys: Ints, edges: Edges) -> Ints:
    """Each edge's place among `keys`, or -1. An undirected edge may be there either way round."""
    rows = find_keys(keys, ordered_keys(edges.regulator, edges.target))
    either = np.flatnonzero(~edges.directed & (rows < 0))
    rows[either] = find_keys(keys, ordered_keys(edges.target[either], edges.regulator[either]))
    return rows


def reranked(problem: Problem, known: KnownEdges, edges: Edges, scorer: BlockScorer, context: Context) -> Edges:
    """Score every pair. The table keeps the selected edges, then the predicted, the known and the best of the rest."""
    positions, pairs = regulator_positions(problem), regulated_pairs(problem, edges)
    fixed = _is_finding(edges)[pairs.row]
    # The known and the selected pairs, by target, get their scores whether or not they are among the best.
    wanted = np.unique(
        np.append(ordered_keys(known.target, known.regulator), ordered_keys(pairs.target, pairs.regulator)[fixed])
    )
    targets, regulators = pair_ends(wanted)
    odds, passes = np.empty(len(wanted), dtype=np.float32), np.empty(len(wanted), dtype=bool)

    def score_block(block: slice) -> Arrays:
        scores, predicted = scorer(block)
        rows = slice(*np.searchsorted(targets, [block.start, block.stop]))
        cells = targets[rows] - block.start, positions[regulators[rows]]
        odds[rows], passes[rows], scores[cells] = scores[cells], predicted[cells], -np.inf
        return {"score": scores, "predicted": predicted}

    best = best_pairs(problem, context, score_block, symmetric=False)
    regulators, targets = np.append(regulators, best["regulator"]), np.append(targets, best["target"])
    odds, keys = np.append(odds, best["score"]), ordered_keys(regulators, targets)
    source = np.append(pairs.row, -1)[find_keys(pairs.keys, keys)]
    table = _rows(problem, edges, source, regulators, targets)
    # A selected edge stays as it was, so an undirected one is still one row. Other pairs now have a score each way.
    stays = (source >= 0) & _is_finding(table)
    table = replace(
        table,
        regulator=np.where(stays, table.regulator, regulators),
        target=np.where(stays, table.target, targets),
        directed=table.directed | ~stays,
        # Pairs are lifted whose own correlation is noise, and so is its sign.
        sign=table.sign * (stays | ~(table.p_value > 0.05)),
        score=expit(odds.astype(np.float64)),
    )
    is_known = rows_among(ordered_keys(known.regulator, known.target), table) >= 0
    table = replace(table, extra={**table.extra, "predicted": np.append(passes, best["predicted"]) & ~is_known})
    order = np.argsort(-odds, kind="stable")
    order = order[np.sort(np.unique(ordered_keys(table.regulator, table.target)[order], return_index=True)[1])]
    return _trimmed(table.take(order), is_known[order], context)


def _is_finding(edges: Edges) -> Bools:
    """The rows that stay whatever their new rank: selected, holding between groups, or of a complex."""
    return edges.selected | edges.flag("between_groups") | (edges.extra.get("complex", np.array(-1)) >= 0)


def with_known(problem: Problem, known: KnownEdges, edges: Edges, context: Context) -> Edges:
    """The ranking as it was, followed by the known edges that it lacks."""
    pairs, keys = regulated_pairs(problem, edges), ordered_keys(known.regulator, known.target)
    absent = find_keys(pairs.keys, keys) < 0
    source = np.append(np.arange(len(edges)), np.full(absent.sum(), -1))
    ends = np.append(edges.regulator, known.regulator[absent]), np.append(edges.target, known.target[absent])
    table = _rows(problem, edges, source, *ends)
    predicted = table.flag("predicted") & (rows_among(keys, table) < 0)
    table = replace(
        table,
        score=np.where(source < 0, min(edges.score.min(initial=0), 0), table.score),
        extra={**table.extra, "predicted": predicted},
    )
    return _trimmed(table, rows_among(keys, table) >= 0, context)


def _rows(problem: Problem, edges: Edges, source: Ints, regulators: Ints, targets: Ints) -> Edges:
    """Rows of `edges`. Where `source` is -1 the pair was not tested: its columns are empty, and its sign that of r."""
    table = {name: np.append(column, _empty(name, column))[source] for name, column in edges.columns.items()}
    new = source < 0
    table["regulator"][new], table["target"][new], table["directed"][new] = regulators[new], targets[new], True
    correlations = pair_correlations(problem, regulators[new], targets[new], Context())
    table["sign"][new] = np.sign(correlations) * (np.abs(correlations) * np.sqrt(problem.n_samples) > 2)
    return Edges.from_columns(table)


def _empty(name: str, column: NDArray[Any]) -> NDArray[Any]:
    return np.array([{"f": np.nan, "b": False}.get(column.dtype.kind, -(name != "sign"))]).astype(column.dtype)


def _trimmed(edges: Edges, is_known: Bools, context: Context) -> Edges:
    """`edges` come best first. Known edges are kept whatever their rank, in up to half of the table."""
    count = pairs_to_keep(context)
    reserved = edges.extra["predicted"] | _is_finding(edges)
    reserved |= is_known & (np.cumsum(is_known) <= count // 2)
    return edges.take(np.sort(np.lexsort((~reserved, ~edges.selected))[: max(count, edges.selected.sum())]))
