"""What a prior network adds to a method's result: which edges are known and, in the consensus, a better ranking.

It comes after the method and its test, and so cannot change `p_value`, `q_value` or `selected`.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from regloom.core.arrays import Bools, Floats, ordered_keys
from regloom.core.context import Context
from regloom.core.network import SUPPORT, Edges
from regloom.core.problem import KnownEdges, Problem
from regloom.core.result_tables import ResultTable
from regloom.engines.base import Result
from regloom.pipeline import prior_text
from regloom.pipeline.reranking import BlockScorer, rank_scores, reranked, rows_among, with_known
from regloom.stats.activity import weight_matrix
from regloom.stats.pairs import regulator_positions
from regloom.stats.prior_features import NAMES, Features, Similarity
from regloom.stats.prior_model import FEWEST_EDGES, PriorModel, Recovery, learn
from regloom.stats.prior_support import EdgeSupport, support

_LEARNING_SHARE = 0.7
"""Of the time that a prior takes. Scoring every pair takes the rest."""


def prior_cost(problem: Problem, *, ranks: bool) -> tuple[float, int]:
    """Expected seconds on one core, and peak bytes."""
    if problem.prior is None:
        return 0, 0
    n_edges, n_genes = len(problem.prior.target), problem.n_genes
    # Each known edge is checked against the data, on a copy of the matrix.
    seconds, memory = n_edges * (1e-6 + problem.n_samples * 1e-9), 200 * n_edges + problem.values.nbytes
    if ranks:
        learning, scoring = 0.3 + n_edges * 5e-6, n_genes * len(problem.regulators) * 1.6e-8
        seconds, memory = seconds + learning + scoring, memory + 150_000_000
    return seconds, memory


def with_prior(
    problem: Problem, result: Result, fdr: float, context: Context, similarity: Callable[[], Similarity] | None
) -> Result:
    """With the genes' `similarity`, the prior may reorder the edges and add to them, if it fits the data."""
    known = problem.prior
    if known is None or not len(known.target):
        return result
    edges, recovery, weights = result.edges, None, None
    if similarity:
        edges = edges.best(len(edges))
        listed = regulator_positions(problem)[known.regulator] >= 0
        usable = KnownEdges(*(column[listed] for column in vars(known).values()))
        if len(usable.target) >= FEWEST_EDGES:
            scorer = _Scorer(problem, usable, edges, similarity, context)
            model, recovery = scorer.learn()
            weights = dict(zip(NAMES, model.both.weights.astype(float).round(3).tolist(), strict=True))
        if recovery and recovery.fits:
            edges = reranked(problem, usable, edges, scorer.by_block(model), context.span(_LEARNING_SHARE, 1))
        else:
            edges = with_known(problem, usable, edges, context)
    reordered = recovery is not None and recovery.fits
    judged = support(problem, known, fdr)
    row = rows_among(ordered_keys(known.regulator, known.target), edges)
    extra = {**edges.extra, "known": row >= 0, "support": np.append(judged.state, np.int8(0))[row]}
    summary = prior_text.PriorSummary(
        edges=len(known.target),
        supported=int((judged.state > 0).sum()),
        contradicted=int((judged.state < 0).sum()),
        ranks=similarity is not None,
        predicted=int(edges.flag("predicted").sum()) if reordered else 0,
        recovery=recovery,
        after_evidence="predicted" in result.edges.extra,
        weights=weights if reordered else None,
    )
    return replace(
        result,
        edges=replace(edges, extra=extra),
        columns={**result.columns, **prior_text.columns(summary)},
        fitted={**result.fitted, "known_edges": summary.model_dump(mode="json")},
        tables={**result.tables, "known_edges": _known_table(problem, known, judged)},
    )


class _Scorer:
    """The features of every pair, given the whole prior."""

    def __init__(
        self, problem: Problem, known: KnownEdges, edges: Edges, similarity: Callable[[], Similarity], context: Context
    ) -> None:
        positions, self._context = regulator_positions(problem), context
        self.regulators, row = np.unique(known.regulator, return_inverse=True)
        """Those with a known target."""
        self.columns = positions[self.regulators]
        self._weights = weight_matrix(row, known.target, known.weight, (len(self.regulators), problem.n_genes))
        self.expression = rank_scores(problem, edges)
        self._similarity = similarity()
        self._inputs = self._similarity, self._weights, self.expression[:, self.columns]

    def learn(self) -> tuple[PriorModel, Recovery]:
        return learn(*self._inputs, self.regulators, self._context.span(0, _LEARNING_SHARE))

    def by_block(self, model: PriorModel) -> BlockScorer:
        features = Features(*self._inputs)

        def score(block: slice) -> tuple[Floats, Bools]:
            scores = model.expression(self.expression[block].toarray()[None])
            predicted = np.zeros(scores.shape, dtype=bool)
            scores[:, self.columns], predicted[:, self.columns] = model(features(np.arange(block.start, block.stop)))
            return scores, predicted

        return score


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
    return ResultTable.typed(prior_text.KnownEdgeRow, columns)
