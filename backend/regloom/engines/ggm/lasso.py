"""The graphical lasso as an engine: choose the penalty, then rank and select."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from regloom.core.arrays import Arrays, Floats, Ints
from regloom.core.context import Context, blocks
from regloom.core.errors import InputError
from regloom.core.problem import Problem
from regloom.core.record import Notice
from regloom.engines.base import Plan, Result
from regloom.engines.ggm.components import label_components, pool_components
from regloom.engines.ggm.lasso_solver import MAX_SWEEPS, Solution, graphical_lasso
from regloom.engines.ggm.settings import GgmSettings
from regloom.stats.confounders import COPY_VARIANCE
from regloom.stats.effective_samples import EffectiveSamples
from regloom.stats.imputation import imputation_cost, impute
from regloom.stats.pairs import Pairs, pairs_to_keep
from regloom.stats.significance import correlation_p_values, critical_square, symmetric_edges
from regloom.stats.top_k import BestPairs, best_pairs

MAX_COMPONENT = 7_000
"""The most genes of one connected component, since its fit holds several matrices of all their pairs."""


def plan(problem: Problem, settings: GgmSettings) -> Plan:
    """One step. The components are not yet known, so the costs are those of the largest that may form."""
    n_genes, size = problem.n_genes, min(problem.n_genes, MAX_COMPONENT)
    seconds, memory = imputation_cost(problem, np.arange(n_genes))
    seconds += n_genes**2 * (problem.n_samples / 2e10 + 1e-8) + size**2 * 4e-7 + size * 3e-4
    memory += 36 * size**2 + 12 * problem.values.size
    return Plan(lambda context, _: _infer(problem, settings, context), seconds, memory)


def _infer(problem: Problem, settings: GgmSettings, context: Context) -> Result:
    imputed = impute(problem, np.arange(problem.n_genes), context.span(0, 0.05))
    problem, samples = imputed.problem, EffectiveSamples(problem, imputed.problem.standardised)
    wanted = settings.penalty or _noise_penalty(problem.n_genes, samples.typical)
    penalty, labels = _split(problem, settings, wanted, Context(threads=context.threads))
    pools, best = pool_components(labels), BestPairs(pairs_to_keep(context))
    shares = 0.1 + 0.8 * np.cumsum([0, *(len(genes) ** 2 for genes in pools)]) / max(sum(len(g) ** 2 for g in pools), 1)
    n_edges, change = 0, 0.0
    for genes, start, stop in zip(pools, shares, shares[1:], strict=False):
        profiles = problem.standardised[genes].astype(np.float64)
        correlation = profiles @ profiles.T
        correlation /= problem.n_samples
        np.fill_diagonal(correlation, 1)
        lasso = graphical_lasso(correlation, penalty, settings.tolerance, context.span(start, stop))
        n_edges, change = (
            n_edges + (int(np.count_nonzero(lasso.precision)) - len(genes)) // 2,
            max(change, lasso.change),
        )
        best.add(_inside(problem, genes, labels[genes], correlation, lasso, penalty, context.span(stop, stop)))
    best.add(_across(problem, labels, penalty, context.span(0.9, 1)))
    pairs = best.result()

    present = pairs["score"] > 0
    if settings.penalty is None:
        worth = samples.worth(pairs["regulator"], pairs["target"])
        evidence = correlation_p_values(pairs["refitted"], (problem.n_samples - 1 - pairs["n_given"]) * worth - 1)
        rule = "The graphical lasso keeps the edge, and it still stands out when refitted without the penalty."
    else:
        evidence = np.zeros(len(present))
        rule = f"The graphical lasso keeps the edge at the penalty {penalty:g}. No error rate is controlled."
    edges = symmetric_edges(problem, pairs, sign=pairs["signed"], p_values=evidence, fdr=settings.fdr, eligible=present)
    # The refit tests a graph that the same data chose, so it serves as a filter but is not to be quoted.
    unknown = np.full(len(edges), np.nan)
    notices = [*samples.notices, *imputed.notices]
    if change >= settings.tolerance:
        message = (
            f"The graphical lasso stopped after {MAX_SWEEPS} sweeps, still changing by {change:.2g} against a "
            f"tolerance of {settings.tolerance:g}. A higher penalty converges sooner."
        )
        notices.append(Notice(code="not_converged", level="warning", message=message))
    if penalty > wanted:
        message = (
            f"The penalty was raised from {wanted:.3g} to {penalty:.3g}, so that no more than {MAX_COMPONENT:,} genes "
            "are joined. Pairs that correlate less cannot be selected; estimator=shrinkage tests them all."
        )
        notices.append(Notice(code="penalty_raised", level="warning", message=message))
    return Result(
        replace(edges, p_value=unknown, q_value=unknown),
        columns={
            "score": "The size of the penalised partial correlation; below zero, how far a pair is from entering.",
            "selected": rule,
        },
        fitted={"penalty": penalty, "nonzero_pairs": n_edges, "last_change": change, "raised": penalty > wanted},
        notices=tuple(notices),
    )


def _split(problem: Problem, settings: GgmSettings, wanted: float, context: Context) -> tuple[float, Ints]:
    """The penalty and each gene's component. A penalty that is not the user's rises until every component fits."""
    penalty = wanted
    while (labels := label_components(problem.standardised, penalty, MAX_COMPONENT, context)) is None:
        penalty += max(0.1 * (1 - penalty), 0.002)
    if settings.penalty is not None and penalty > wanted:
        raise InputError(
            f"At the penalty {wanted:g}, correlations join more than {MAX_COMPONENT:,} genes, which is too many for "
            f"the graphical lasso. Set penalty={min(penalty + 0.001, 1):.3f} or more, keep only the most variable "
            "genes, or use estimator=shrinkage."
        )
    return penalty, labels


def _across(problem: Problem, labels: Ints, penalty: float, context: Context) -> Pairs:
    """The best pairs of different components. Their fitted covariance is 0, so they fall short by penalty - |r|."""
    regulators = problem.standardised[problem.regulators].T / np.float32(problem.n_samples)

    def score_block(targets: slice) -> Arrays:
        correlation = problem.standardised[targets] @ regulators
        score = np.minimum(np.abs(correlation) - np.float32(penalty), 0)
        score[labels[targets, None] == labels[problem.regulators]] = -np.inf
        return {"score": score, "signed": correlation}

    pairs = best_pairs(problem, context, score_block, symmetric=True)
    return pairs | dict.fromkeys(("refitted", "n_given"), np.zeros(len(pairs["score"])))


def _inside(
    problem: Problem, genes: Ints, labels: Ints, correlation: Floats, lasso: Solution, penalty: float, context: Context
) -> Pairs:
    """The best pairs within the components of one fit, whose matrices follow `genes`."""
    order, scale = np.argsort(genes), 1 / np.sqrt(np.diag(lasso.precision))
    listed = np.flatnonzero(np.isin(genes[order], problem.regulators))
    part = replace(problem, values=problem.values[genes[order], :1], regulators=listed)

    def score_block(targets: slice) -> Arrays:
        cells = rows, columns = order[targets, None], order[listed]
        partial, pull = (
            -lasso.precision[cells] * scale[rows] * scale[columns],
            correlation[cells] - lasso.covariance[cells],
        )
        score = np.where(partial == 0, np.minimum(np.abs(pull) - penalty, 0), np.abs(partial)).astype(np.float32)
        score[labels[rows] != labels[columns]] = -np.inf
        return {"score": score, "signed": np.where(partial == 0, pull, partial)}

    pairs = best_pairs(part, context, score_block, symmetric=True)
    first, second = order[pairs["regulator"]], order[pairs["target"]]
    refitted, n_given = _refit(correlation, lasso.precision, first, second, context)
    return pairs | {"regulator": genes[first], "target": genes[second], "refitted": refitted, "n_given": n_given}


def _noise_penalty(n_genes: int, n_samples: float) -> float:
    """The correlation that one in `n_genes` unrelated pairs reaches, so about one chance neighbour a gene.

    The extended BIC of the penalised fit often prefers no edge at all on graphs that this recovers. It can afford to
    be generous because the refit removes what chance lets in.
    """
    squared = critical_square(max(n_samples - 2, 1), 1 / max(n_genes, 20))
    return min(float(np.sqrt(squared)), 0.99)


def _refit(correlation: Floats, precision: Floats, first: Ints, second: Ints, context: Context) -> tuple[Floats, Ints]:
    """Each pair's unpenalised partial correlation, which is 0 if the lasso left it out, and the genes held fixed.

    The penalty leaves part of every strong link unexplained, and the lasso makes up for it with weak false edges. So
    the other neighbours of the end that has fewer are held fixed again, with no penalty.
    """
    graph = sparse.csr_array(precision)
    sizes = np.diff(graph.indptr)
    ends = np.where(sizes[first] <= sizes[second], first, second)

    def refit(genes: Ints) -> None:
        """Overwrite the rows of some genes that have equally many neighbours."""
        cells = graph.indptr[genes, None] + np.arange(sizes[genes[0]])
        members = graph.indices[cells]
        inverse = np.linalg.inv(
            correlation[members[..., None], members[:, None]] + COPY_VARIANCE * np.eye(cells.shape[1])
        )
        own, diagonal = members == genes[:, None], np.diagonal(inverse, axis1=1, axis2=2)
        graph.data[cells] = inverse[own] / np.sqrt(diagonal[own][:, None] * diagonal)

    needed = np.unique(ends[precision[first, second] != 0])
    alike = [needed[sizes[needed] == size] for size in np.unique(sizes[needed])]
    list(
        context.map(
            refit, [genes[part] for genes in alike for part in blocks(len(genes), 1 + 2**20 // sizes[genes[0]] ** 2)]
        )
    )
    return (graph[ends, first + second - ends] if len(ends) else np.zeros(0)), sizes[ends] - 2
