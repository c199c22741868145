"""Samples that lie far from all the others, or at different levels."""

import numpy as np

from regloom.core.arrays import Bools
from regloom.core.problem import Problem, standardise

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
