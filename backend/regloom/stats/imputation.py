"""Draw the missing values of genes that will be held fixed.

Where a gene is filled with its mean it explains nothing, so the links that run through it leak into the partial
correlations, and enough samples make them significant. Values drawn from its regression on the genes most related to it
(chained equations) keep the joint distribution instead.
"""

from dataclasses import dataclass, replace

import numpy as np

from regloom.core.arrays import Ints
from regloom.core.context import Context, blocks
from regloom.core.problem import Problem
from regloom.core.record import Notice
from regloom.core.words import counted
from regloom.stats.effective_samples import EffectiveSamples
from regloom.stats.pairs import BLOCK_CELLS
from regloom.stats.significance import critical_square

MAX_PREDICTORS = 24
"""The related genes from which a missing value is drawn. More add little, and cost their square."""
SAMPLES_PER_PREDICTOR = 10
"""The usual rule of thumb against overfitting a regression."""
SWEEPS = 3
"""A gene's predictors may have gaps too, so the draws are repeated."""


@dataclass(frozen=True)
class Imputed:
    problem: Problem
    notices: tuple[Notice, ...] = ()


def imputation_cost(problem: Problem, genes: Ints) -> tuple[float, int]:
    """Expected seconds and bytes."""
    count = np.count_nonzero(np.isnan(problem.values.sum(axis=1))[genes])
    per_gene = problem.n_genes * (problem.n_samples / 5e10 + 2e-9) + SWEEPS * (1e-4 + problem.n_samples * 1e-7)
    return float(count * per_gene), problem.values.size * (9 if count else 1)


def impute(problem: Problem, genes: Ints, context: Context) -> Imputed:
    """Complete those of `genes` that are clearly related to some other gene. The rest keep their gaps."""
    missing = np.isnan(problem.values)
    genes = genes[missing[genes].any(axis=1)]
    related_to = (
        _predictors(problem, genes, problem.n_samples - missing[genes].sum(axis=1), context) if len(genes) else {}
    )
    if not related_to:
        return Imputed(problem)
    profiles, rng = problem.standardised.copy(), context.rng("filling")
    for gene in [*related_to] * SWEEPS:
        gaps = missing[gene]
        predictors = np.vstack([np.ones(len(gaps)), profiles[related_to[gene]]])
        known, observed = predictors[:, ~gaps], profiles[gene, ~gaps]
        slopes = np.linalg.solve(known @ known.T + 1e-3 * np.eye(len(known)), known @ observed)
        spread = np.linalg.norm(observed - slopes @ known) / np.sqrt(len(observed) - len(known))
        profiles[gene, gaps] = rng.normal(slopes @ predictors[:, gaps], spread)
    message = (
        f"The missing values of {counted(len(related_to), 'gene')} were drawn from the genes most related to each, "
        "since a gene filled with its mean cannot explain an indirect link away. The p-values are approximate."
    )
    return Imputed(replace(problem, values=profiles), (Notice(code="missing_values_drawn", message=message),))


def _predictors(problem: Problem, genes: Ints, n_observed: Ints, context: Context) -> dict[int, Ints]:
    """Each gene's most correlated others, of those beyond chance: drawing from a chance neighbour would confirm it."""
    profiles = problem.standardised
    worth = EffectiveSamples(problem, profiles).typical / problem.n_samples
    bars = np.sqrt(critical_square(np.maximum(n_observed * worth - 2, 1), 0.01 / problem.n_genes))

    def choose(rows: slice) -> dict[int, Ints]:
        chosen: dict[int, Ints] = {}
        correlations = np.abs(profiles[genes[rows]] @ profiles.T) / problem.n_samples
        for gene, row, bar, count in zip(genes[rows], correlations, bars[rows], n_observed[rows], strict=True):
            row[gene] = 0
            related = np.flatnonzero(row > bar)
            related = related[np.argsort(-row[related])[: min(MAX_PREDICTORS, count // SAMPLES_PER_PREDICTOR)]]
            if len(related):
                chosen[int(gene)] = related
        return chosen

    parts = context.map(choose, blocks(len(genes), max(64, BLOCK_CELLS // problem.n_genes)))
    return {gene: related for part in parts for gene, related in part.items()}
