"""What is known of a pair apart from its own scores: the target's similar genes, and the regulator's abundance."""

import numpy as np

from regloom.core.arrays import Arrays, Floats, Ints
from regloom.core.context import Context, blocks
from regloom.core.problem import Problem
from regloom.stats.top_k import top_columns

N_NEIGHBOURS = 8


def neighbours(profiles: Floats, context: Context) -> Arrays:
    """Each gene's most similar genes, weighted by the squared correlation beyond what the best of so many reaches."""
    n_genes, n_samples = profiles.shape
    chance = min(np.log(n_genes) / n_samples, 0.99)

    def nearest(rows: slice) -> tuple[Ints, Floats]:
        squares = profiles[rows] @ profiles.T
        np.square(squares, out=squares)
        np.fill_diagonal(squares[:, rows], 0)
        genes = top_columns(squares, min(N_NEIGHBOURS, n_genes))
        return genes, np.maximum(np.take_along_axis(squares, genes, axis=1) / n_samples**2 - chance, 0)

    genes, weights = map(np.concatenate, zip(*context.map(nearest, blocks(n_genes, 256)), strict=True))
    return {"neighbours": genes, "similarity": weights.astype(np.float32)}


def abundance(problem: Problem) -> Floats:
    """(n_regulators,) from -1 for the least expressed to 1 for the most.

    It is near 0 throughout for centred values or ratios, whose means differ little beside the variation of a gene.
    """
    values = problem.values[problem.regulators]
    means = np.nanmean(values, axis=1, dtype=np.float64)
    scale = np.sqrt(means.var() + np.median(np.nanvar(values, axis=1)))
    return np.asarray(np.tanh((means - np.median(means)) / (scale or 1)))
