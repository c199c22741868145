"""What a prior network adds to a method's result: which edges are known and, in the consensus, a better ranking.

It comes after the method and its test, and so cannot change `p_value`, `q_value` or `selected`.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit

from regloom.core.arrays import Arrays, Bools, Floats, Ints, find_keys, ordered_keys, pair_ends
from regloom.core.context import DEFAULT_MAX_EDGES, Context
from regloom.core.network import SUPPORT, Edges
from regloom.core.problem import KnownEdges, Problem
from regloom.core.result_tables import ResultTable
from regloom.engines.base import Result
from regloom.pipeline import prior_text
from regloom.stats.activity import weight_matrix
from regloom.stats.pairs import pair_products, pairs_to_keep, regulated_pairs, regulator_positions
from regloom.stats.prior_features import NAMES, Features, Similarity
from regloom.stats.prior_model import FEWEST_EDGES, PriorModel, Recovery, learn
from regloom.stats.prior_support import EdgeSupport, support
from regloom.stats.top_k import best_pairs


def prior_cost(problem: Problem, *, ranks: bool) -> tuple[float, int]:
    """Expected seconds on one core, and peak bytes."""
    if problem.prior is None:
        return 0, 0
    n_edges, n_genes = len(problem.prior.target), problem.n_genes
    seconds = n_edges * (1e-6 + problem.n_samples * 1e-9)
    if ranks:
        seconds += 0.3 + n_genes**2 * (2e-9 + min(problem.n_samples, 1024) * 2e-11) + n_edges * 5e-6
        seconds += n_genes * len(problem.regulators) * 3e-8
    return seconds, 200 * n_edges + 3 * problem.values.nbytes + ranks * 150_000_000


def with_prior(problem: Problem, result: Result, fdr: float, context: Context, *, ranks: bool) -> Result:
    """`ranks` lets the prior reorder the edges and add to them, if it fits the data."""
    known = problem.prior
    if known is None or not len(known.target):
        return result
    edges, recovery, weights = result.edges, None, None
    if ranks:
        edges = edges.best(len(edges))
        listed = regulator_positions(problem)[known.regulator] >= 0
        usable = KnownEdges(*(column[listed] for column in vars(known).values()))
        if len(usable.target) >= FEWEST_EDGES:
            scorer = _Scorer(problem, usable, edges, context)
            model, recovery = scorer.learn()
            weights = dict(zip(NAMES, model.both.weights.astype(float).round(3).tolist(), strict=True))
        if recovery and recovery.fits:
            edges = _reranked(problem, usable, edges, scorer, model, context)
        else:
            edges = _with_known(problem, usable, edges, context)
    judged = support(problem, known, fdr)
    row = _rows_of(ordered_keys(known.regulator, known.target), edges)
    extra = {**edges.extra, "known": row >= 0, "support": np.append(judged.state, np.int8(0))[row]}
    summary = prior_text.PriorSummary(
        edges=len(known.target),
        supported=int((judged.state > 0).sum()),
        contradicted=int((judged.state < 0).sum()),
        ranks=ranks,
        predicted=int(np.sum(edges.extra.get("predicted", 0))),
        recovery=recovery,
        weights=weights if recovery and recovery.fits else None,
    )
    return replace(
        result,
        edges=replace(edges, extra=extra),
        columns={**result.columns, **prior_text.columns(summary)},
        fitted={**result.fitted, "known_edges": summary.model_dump(mode="json")},
        tables={**result.tables, "known_edges": _known_table(problem, known, judged)},
    )


def _rows_of(keys: Ints, edges: Edges) -> Ints:
    """Each edge's place among `keys`, or -1. An undirected edge may be there either way round."""
    rows = find_keys(keys, ordered_keys(edges.regulator, edges.target))
    either = np.flatnonzero(~edges.directed & (rows < 0))
    rows[either] = find_keys(keys, ordered_keys(edges.target[either], edges.regulator[either]))
    return rows


class _Scorer:
    """The features of every pair, given the whole prior."""

    def __init__(self, problem: Problem, known: KnownEdges, edges: Edges, context: Context) -> None:
        positions, self._context = regulator_positions(problem), context
        self.regulators, row = np.unique(known.regulator, return_inverse=True)
        """Those with a known target."""
        self.columns = positions[self.regulators]
        self._weights = weight_matrix(row, known.target, known.weight, (len(self.regulators), problem.n_genes))
        # Only as many edges as every run has, so that max_edges does not change the scores.
        pairs, count = (
            regulated_pairs(problem, edges.take(slice(DEFAULT_MAX_EDGES))),
            min(len(edges), DEFAULT_MAX_EDGES),
        )
        evidence = np.log((count + 1) / (pairs.row + 1), dtype=np.float32)
        shape = problem.n_genes, len(problem.regulators)
        self.expression = sparse.csr_array((evidence, (pairs.target, positions[pairs.regulator])), shape)
        self._similarity = Similarity.of(problem.standardised, context.span(0, 0.5))
        self._inputs = self._similarity, self._weights, self.expression[:, self.columns]

    def learn(self) -> tuple[PriorModel, Recovery]:
        return learn(*self._inputs, self.regulators, self._context.span(0.5, 0.7))

    def features(self) -> Features:
        return Features(*self._inputs)


def _reranked(
    problem: Problem, known: KnownEdges, edges: Edges, scorer: _Scorer, model: PriorModel, context: Context
) -> Edges:
    """Score every pair. The table keeps the selected edges, then the predicted, the known and the best of the rest."""
    positions, features = regulator_positions(problem), scorer.features()
    pairs = regulated_pairs(problem, edges)
    fixed = _is_finding(edges)[pairs.row]
    # The known and the selected pairs, by target, get their scores whether or not they are among the best.
    wanted = np.unique(
        np.append(ordered_keys(known.target, known.regulator), ordered_keys(pairs.target, pairs.regulator)[fixed])
    )
    targets, regulators = pair_ends(wanted)
    odds, passes = np.empty(len(wanted), dtype=np.float32), np.empty(len(wanted), dtype=bool)

    def score_block(block: slice) -> Arrays:
        values = features(np.arange(block.start, block.stop))
        scores = model.expression(scorer.expression[block].toarray()[None])
        predicted = np.zeros(scores.shape, dtype=bool)
        scores[:, scorer.columns], predicted[:, scorer.columns] = model(values)
        rows = slice(*np.searchsorted(targets, [block.start, block.stop]))
        cells = targets[rows] - block.start, positions[regulators[rows]]
        odds[rows], passes[rows], scores[cells] = scores[cells], predicted[cells], -np.inf
        return {"score": scores, "predicted": predicted}

    best = best_pairs(problem, context.span(0.7, 1), score_block, symmetric=False)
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
        # The prior lifts pairs whose own correlation is noise, and so is its sign.
        sign=table.sign * (stays | ~(table.p_value > 0.05)),
        score=expit(odds.astype(np.float64)),
    )
    is_known = _rows_of(ordered_keys(known.regulator, known.target), table) >= 0
    table = replace(table, extra={**table.extra, "predicted": np.append(passes, best["predicted"]) & ~is_known})
    order = np.argsort(-odds, kind="stable")
    order = order[np.sort(np.unique(ordered_keys(table.regulator, table.target)[order], return_index=True)[1])]
    return _trimmed(table.take(order), is_known[order], context)


def _is_finding(edges: Edges) -> Bools:
    """The rows that stay whatever the prior says: selected, holding between groups, or of a complex."""
    return edges.selected | edges.flag("between_groups") | (edges.extra.get("complex", np.array(-1)) >= 0)


def _with_known(problem: Problem, known: KnownEdges, edges: Edges, context: Context) -> Edges:
    """The ranking as it was, followed by the known edges that it lacks."""
    pairs, keys = regulated_pairs(problem, edges), ordered_keys(known.regulator, known.target)
    absent = find_keys(pairs.keys, keys) < 0
    source = np.append(np.arange(len(edges)), np.full(absent.sum(), -1))
    ends = np.append(edges.regulator, known.regulator[absent]), np.append(edges.target, known.target[absent])
    table = _rows(problem, edges, source, *ends)
    table = replace(
        table,
        score=np.where(source < 0, min(edges.score.min(initial=0), 0), table.score),
        extra={**table.extra, "predicted": np.zeros(len(table), dtype=bool)},
    )
    return _trimmed(table, _rows_of(keys, table) >= 0, context)


def _rows(problem: Problem, edges: Edges, source: Ints, regulators: Ints, targets: Ints) -> Edges:
    """Rows of `edges`. Where `source` is -1 the pair was not tested: its columns are empty, and its sign that of r."""
    table = {name: np.append(column, _empty(name, column))[source] for name, column in edges.columns.items()}
    new = source < 0
    table["regulator"][new], table["target"][new], table["directed"][new] = regulators[new], targets[new], True
    correlations = pair_products(problem.standardised, regulators[new], targets[new]) / problem.n_samples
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


def _known_table(problem: Problem, known: KnownEdges, judged: EdgeSupport) -> ResultTable:
    genes = np.array(problem.genes, dtype=object)
    columns: dict[str, Floats | NDArray[np.object_]] = {
        "regulator": genes[known.regulator],
        "target": genes[known.target],
        "prior_sign": np.where(known.signed, np.sign(known.weight), np.nan).astype(np.float32),
        "correlation": judged.correlation.astype(np.float32),
        "q_value": judged.q_value,
        "support": np.array(SUPPORT, dtype=object)[judged.state],
    }
    return ResultTable.of("Each edge of the prior, and whether this data shows it.", columns, prior_text.KNOWN_COLUMNS)
