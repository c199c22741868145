"""The graphical lasso as an engine: choose the penalty, then rank and select."""

from dataclasses import replace

import numpy as np

from regloom.core.arrays import Arrays, Floats
from regloom.core.context import Context
from regloom.core.errors import InputError
from regloom.core.problem import Problem
from regloom.core.record import Notice
from regloom.engines.base import Plan, Result
from regloom.engines.ggm.lasso_solver import MAX_SWEEPS, graphical_lasso
from regloom.engines.ggm.settings import GgmSettings
from regloom.stats.confounders import COPY_VARIANCE
from regloom.stats.effective_samples import EffectiveSamples
from regloom.stats.imputation import imputation_cost, impute
from regloom.stats.pairs import Pairs
from regloom.stats.significance import correlation_p_values, critical_square, symmetric_edges
from regloom.stats.top_k import best_pairs

MAX_GENES = 7_000


def plan(problem: Problem, settings: GgmSettings) -> Plan:
    """One step, which holds several (n_genes, n_genes) matrices."""
    n_genes = problem.n_genes
    if n_genes > MAX_GENES:
        raise InputError(
            f"The graphical lasso holds every pair of genes in memory, so it takes at most {MAX_GENES:,} genes, not "
            f"{n_genes:,}. Keep only the most variable genes, or use estimator=shrinkage."
        )
    seconds, memory = imputation_cost(problem, np.arange(n_genes))
    seconds += n_genes**2 * (problem.n_samples / 4e10 + 5e-7) + n_genes * 3e-4
    memory += 40 * n_genes**2 + 12 * problem.values.size
    return Plan(lambda context, _: _infer(problem, settings, context), seconds, memory)


def _infer(problem: Problem, settings: GgmSettings, context: Context) -> Result:
    imputed = impute(problem, np.arange(problem.n_genes), context.span(0, 0.05))
    samples = EffectiveSamples(problem, imputed.problem.standardised)
    correlation = _correlation(imputed.problem)
    penalty = settings.penalty or _noise_penalty(problem.n_genes, samples.typical)
    lasso = graphical_lasso(correlation, penalty, settings.tolerance, context.span(0.05, 0.9).progress)
    precision = lasso.precision
    scale = 1 / np.sqrt(np.diag(precision))

    def score_block(targets: slice) -> Arrays:
        cells = targets, problem.regulators
        partial = -precision[cells] * scale[targets, None] * scale[problem.regulators]
        pull = correlation[cells] - lasso.covariance[cells]
        absent = partial == 0
        score = np.where(absent, np.minimum(np.abs(pull) - penalty, 0), np.abs(partial))
        return {"score": score.astype(np.float32), "signed": np.where(absent, pull, partial)}

    pairs = best_pairs(problem, context.span(0.9, 1), score_block, symmetric=True)
    present = pairs["score"] > 0
    if settings.penalty is None:
        worth = samples.worth(pairs["regulator"], pairs["target"])
        evidence = _refitted_p_values(correlation, precision, pairs, worth, problem.n_samples)
        rule = "The graphical lasso keeps the edge, and it still stands out when refitted without the penalty."
    else:
        evidence = np.zeros(len(present))
        rule = f"The graphical lasso keeps the edge at the penalty {penalty:g}. No error rate is controlled."
    edges = symmetric_edges(problem, pairs, sign=pairs["signed"], p_values=evidence, fdr=settings.fdr, eligible=present)
    # The refit tests a graph that the same data chose, so it serves as a filter but is not to be quoted.
    unknown = np.full(len(edges), np.nan)
    unconverged = Notice(
        code="not_converged",
        level="warning",
        message=f"The graphical lasso stopped after {MAX_SWEEPS} sweeps, still changing by {lasso.change:.2g} against "
        f"a tolerance of {settings.tolerance:g}. A higher penalty converges sooner.",
    )
    return Result(
        replace(edges, p_value=unknown, q_value=unknown),
        columns={
            "score": "The size of the penalised partial correlation; below zero, how far a pair is from entering.",
            "selected": rule,
        },
        fitted={"penalty": penalty, "nonzero_pairs": _count_edges(precision), "last_change": lasso.change},
        notices=samples.notices + imputed.notices + ((unconverged,) if lasso.change >= settings.tolerance else ()),
    )


def _correlation(problem: Problem) -> Floats:
    profiles = problem.standardised.astype(np.float64)
    correlation = profiles @ profiles.T
    correlation /= problem.n_samples
    np.fill_diagonal(correlation, 1)
    return correlation


def _count_edges(precision: Floats) -> int:
    return int(np.count_nonzero(precision) - len(precision)) // 2


def _noise_penalty(n_genes: int, n_samples: float) -> float:
    """The correlation that one in `n_genes` unrelated pairs reaches, so about one chance neighbour a gene.

    The extended BIC of the penalised fit often prefers no edge at all on graphs that this recovers. It can afford to
    be generous because the refit removes what chance lets in.
    """
    squared = critical_square(max(n_samples - 2, 1), 1 / max(n_genes, 20))
    return min(float(np.sqrt(squared)), 0.99)


def _refitted_p_values(correlation: Floats, precision: Floats, pairs: Pairs, worth: Floats, n_samples: int) -> Floats:
    """Test each kept pair again with no penalty, given the other neighbours of the end that has fewer.

    The penalty leaves part of every strong link unexplained, and the lasso makes up for it with weak false edges.
    `worth` is each pair's effective share of the samples.
    """
    partial, freedom = np.zeros(len(worth)), np.zeros(len(worth))
    kept = np.flatnonzero(pairs["score"] > 0)
    first, second, degrees = pairs["regulator"][kept], pairs["target"][kept], np.count_nonzero(precision, axis=1)
    ends = np.where(degrees[first] <= degrees[second], first, second)
    others = first + second - ends
    for gene in np.unique(ends):
        members, mine = np.flatnonzero(precision[gene]), np.flatnonzero(ends == gene)
        inverse = np.linalg.inv(correlation[np.ix_(members, members)] + COPY_VARIANCE * np.eye(len(members)))
        own, places = np.searchsorted(members, gene), np.searchsorted(members, others[mine])
        partial[kept[mine]] = inverse[own, places] / np.sqrt(inverse[own, own] * inverse[places, places])
        freedom[kept[mine]] = n_samples - len(members) + 1
    return correlation_p_values(partial, freedom * worth - 1)
