"""Samples that lie far from all the others, or at different levels."""

import numpy as np

from regloom.core.arrays import Bools
from regloom.core.problem import Problem, standardise
from regloom.core.words import counted, examples
from regloom.io.readers.samples import label
from regloom.prepare.journal import Journal
from regloom.prepare.matrix import Matrix
from regloom.prepare.settings import Preparation

_UNEVEN_SHARE = 0.25
_GENES = 2000
_FEWEST_GENES_FOR_A_LEVEL = 200


def shared_level(problem: Problem) -> float:
    """The share of variance in which all genes rise and fall together. A small panel may do so of itself."""
    if problem.n_genes < _FEWEST_GENES_FOR_A_LEVEL:
        return 0.0
    return float(np.mean(standardise(problem.values[:: max(1, problem.n_genes // _GENES)]).mean(axis=0) ** 2))


def outlying_samples(problem: Problem) -> Bools:
    """Flag a sample whose mean squared z-score is over 3 times the median and 4 robust deviations above it."""
    scores = standardise(problem.values[:: max(1, problem.n_genes // _GENES)])
    distance = np.log(np.mean(scores**2, axis=0) + 1e-9)
    excess = distance - np.median(distance)
    return np.asarray(excess > max(np.log(3), 4 * 1.4826 * float(np.median(np.abs(excess)))))


def advise(problem: Problem, matrix: Matrix, settings: Preparation, journal: Journal, *, single_cell: bool) -> None:
    if single_cell:
        journal.warn(
            "cells_not_independent",
            "The samples are single cells. Cells from one culture or donor are not independent replicates, so the "
            "error rates describe these cells, and not new cultures or donors.",
        )
    elif len(outliers := np.flatnonzero(outlying_samples(problem))):
        journal.tell(
            "outlying_samples",
            f"Far from the rest, but kept: {counted(len(outliers), 'sample')} "
            f"({examples(matrix.samples[row] for row in outliers)}). A failed sample can create false edges.",
        )
    if (share := shared_level(problem)) > _UNEVEN_SHARE:
        journal.warn(
            "samples_not_level",
            f"Nearly all genes are high in some samples and low in others, which explains {share:.0%} of their "
            "variation and can look like co-expression. If the samples were not normalised, do that first, or give "
            "raw counts.",
        )
    if not settings.remove_batch and len(set(map(label, matrix.columns.get("batch", ())))) > 1:
        journal.warn(
            "batch_not_removed",
            "The samples come from several batches, whose differences can look like co-expression. "
            "Set remove_batch=batch to remove them.",
        )
