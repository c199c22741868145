"""Samples that lie far from all the others, or too near one."""

import numpy as np

from regloom.core.arrays import Bools, Ints
from regloom.core.problem import Problem, standardise
from regloom.core.words import counted, examples
from regloom.prepare.clusters import FEWEST_GENES
from regloom.prepare.description import design_sentence
from regloom.prepare.history import History
from regloom.prepare.matrix import Matrix
from regloom.prepare.settings import Preparation

_GENES = 2000
"""Evenly spaced. More hardly change a sample's mean distance."""
_MOST_COMPARED = 2000
"""Samples, since every pair is compared."""
_NEAR = 0.05
"""The mean squared difference of two samples' z-scores, which is 2 for unrelated samples."""


def outlying_samples(problem: Problem) -> Bools:
    """Flag a sample whose mean squared z-score is over 3 times the median and 4 robust deviations above it."""
    scores = standardise(problem.values[:: max(1, problem.n_genes // _GENES)])
    distance = np.log(np.mean(scores**2, axis=0) + 1e-9)
    excess = distance - np.median(distance)
    return np.asarray(excess > max(np.log(3), 4 * 1.4826 * float(np.median(np.abs(excess)))))


def duplicated_samples(problem: Problem) -> Ints:
    """The samples that nearly equal another, as when a library is listed twice. Each stands beside its twin."""
    if problem.n_genes < FEWEST_GENES or problem.n_samples > _MOST_COMPARED or problem.design.n_transitions:
        return np.empty(0, dtype=np.int64)
    scores, group = standardise(problem.values[:: max(1, problem.n_genes // 500)]), problem.design.group
    products = scores.T @ scores / len(scores)
    near = np.add.outer(np.diag(products), np.diag(products)) - 2 * products < _NEAR
    pairs = np.argwhere(np.triu(near & (group[:, None] != group)))
    return np.array(list(dict.fromkeys(pairs.ravel().tolist())), dtype=np.int64)


def advise(problem: Problem, matrix: Matrix, settings: Preparation, history: History, *, single_cell: bool) -> None:
    """Say how the samples were understood, and what to bear in mind about them."""
    if single_cell:
        history.warn(
            "cells_not_independent",
            "The samples are single cells. Cells from one culture or donor are not independent replicates, so the "
            "error rates describe these cells, and not new cultures or donors.",
        )
    elif len(outliers := np.flatnonzero(outlying_samples(problem))):
        history.tell(
            "outlying_samples",
            f"Far from the rest, but kept: {counted(len(outliers), 'sample')} "
            f"({examples(matrix.samples[row] for row in outliers)}). A failed sample can create false edges.",
        )
    if not single_cell and len(twins := duplicated_samples(problem)):
        names = examples(matrix.samples[row] for row in twins)
        history.tell("copied_samples", f"{counted(len(twins), 'sample')} nearly equal another ({names}), and are kept.")
    history.tell("design", design_sentence(problem.design, matrix.columns, settings, single_cell=single_cell))
