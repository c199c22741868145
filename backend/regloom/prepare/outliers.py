"""Samples that lie far from all the others."""

import numpy as np

from regloom.core.arrays import Bools
from regloom.core.problem import Problem, standardise
from regloom.core.words import counted, examples
from regloom.prepare.description import design_sentence
from regloom.prepare.journal import Journal
from regloom.prepare.matrix import Matrix

_GENES = 2000


def outlying_samples(problem: Problem) -> Bools:
    """Flag a sample whose mean squared z-score is over 3 times the median and 4 robust deviations above it."""
    scores = standardise(problem.values[:: max(1, problem.n_genes // _GENES)])
    distance = np.log(np.mean(scores**2, axis=0) + 1e-9)
    excess = distance - np.median(distance)
    return np.asarray(excess > max(np.log(3), 4 * 1.4826 * float(np.median(np.abs(excess)))))


def advise(problem: Problem, matrix: Matrix, journal: Journal, *, single_cell: bool) -> None:
    """Say how the samples were understood, and what to bear in mind about them."""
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
    journal.tell("design", design_sentence(problem.design, single_cell=single_cell))
