"""What evidence from elsewhere adds to a method's result: which edges have it and, in the consensus, a better ranking.

It comes after the method and its test, and so cannot change `p_value`, `q_value` or `selected`.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from regloom.core.arrays import Bools, Floats, ordered_keys
from regloom.core.context import Context
from regloom.core.network import Edges
from regloom.core.problem import Problem
from regloom.engines.base import Result
from regloom.pipeline import evidence_text
from regloom.pipeline.evidence_text import EvidenceSummary, LibraryFit
from regloom.pipeline.reranking import NO_EDGES, rank_scores, reranked, rows_among
from regloom.stats import evidence_model
from regloom.stats.evidence_model import EvidenceFeatures, Strengths
from regloom.stats.pairs import regulator_positions
from regloom.stats.prior_features import Similarity


def evidence_cost(problem: Problem, *, ranks: bool) -> tuple[float, int]:
    """Expected seconds on one core, and peak bytes."""
    n_edges = sum(len(library.target) for library in problem.evidence.values())
    if not n_edges or not ranks:
        return n_edges * 2e-7, 50 * n_edges
    seconds = 0.3 + n_edges * 1e-6 + problem.n_genes * len(problem.regulators) * 1.3e-8
    return seconds, 50 * n_edges + 10_000 * problem.n_genes + 100_000_000


def library_strengths(problem: Problem) -> dict[str, Strengths]:
    positions, count = regulator_positions(problem), len(problem.regulators)
    return {name: evidence_model.strengths(library, positions, count) for name, library in problem.evidence.items()}


def with_evidence(
    problem: Problem,
    libraries: Mapping[str, Strengths],
    result: Result,
    context: Context,
    similarity: Callable[[], Similarity] | None,
) -> Result:
    """With the genes' `similarity`, the libraries that agree with the expression reorder the edges and add to them."""
    if not problem.evidence:
        return result
    edges, weight = result.edges, None
    p_values: Mapping[str, float] = {}
    if similarity and any(library.nnz for library in libraries.values()):
        p_values = evidence_model.agreement(libraries, similarity().whitened, problem.regulators, context)
    used = [name for name, p_value in p_values.items() if p_value <= evidence_model.SIGNIFICANCE]
    if similarity and used:
        joined = sum((libraries[name] for name in used[1:]), libraries[used[0]])
        edges, weight = _ranked(problem, edges.best(len(edges)), joined, similarity(), context)
    summary = EvidenceSummary(
        libraries=[
            LibraryFit(name=name, edges=library.nnz, p_value=p_values.get(name), used=name in used)
            for name, library in libraries.items()
        ],
        predicted=int(edges.flag("predicted").sum()),
        expression_weight=weight,
    )
    return replace(
        result,
        edges=edges,
        columns={**result.columns, **evidence_text.columns(summary)},
        fitted={**result.fitted, "evidence": summary.model_dump(mode="json")},
    )


def _ranked(
    problem: Problem, edges: Edges, evidence: Strengths, similarity: Similarity, context: Context
) -> tuple[Edges, float]:
    """The edges in their new order, and the weight that the expression's own ranking had."""
    expression, features = rank_scores(problem, edges), EvidenceFeatures(similarity, evidence)
    weight = evidence_model.expression_weight(evidence, expression)
    cut_off = evidence_model.cut_off(features, evidence, context)

    def score(block: slice) -> tuple[Floats, Bools]:
        values = features(np.arange(block.start, block.stop))
        odds = evidence_model.log_odds(values) + np.float32(weight) * expression[block].toarray()
        return odds, (values[0] > 0) & (evidence_model.co_expression(values) >= cut_off)

    return reranked(problem, NO_EDGES, edges, score, context), round(weight, 3)


def marked(problem: Problem, libraries: Mapping[str, Strengths], result: Result) -> Result:
    """With each edge's own evidence. It is added last, since a prior may bring further edges."""
    if not problem.evidence:
        return result
    edges, by_library = result.edges, []
    for library in libraries.values():
        listed = library.tocoo()
        rows = rows_among(ordered_keys(problem.regulators[listed.col], listed.row), edges)
        by_library.append(np.append(listed.data, np.float32(0))[rows])
    extra = {**edges.extra, "evidence": np.sum(by_library, axis=0)}
    if len(by_library) > 1:
        extra |= {f"evidence_{number}": own for number, own in enumerate(by_library, 1)}
    return replace(result, edges=replace(edges, extra=extra))
