"""Samples that are near copies of each other, as when a library is listed twice or split over lanes."""

from dataclasses import replace

import numpy as np
from scipy.sparse.csgraph import connected_components

from regloom.core.arrays import Ints
from regloom.core.problem import Problem, standardise
from regloom.core.words import counted, examples
from regloom.io.tables import Names
from regloom.prepare.journal import Journal

_GENES = 500
_FEWEST_GENES = 30
_MOST_SAMPLES = 2000
_NEAR = 0.05
"""The mean squared difference of two samples' z-scores, which is 2 for unrelated samples."""
_HARMLESS_SHARE = 0.1


def group_copies(problem: Problem, samples: Names, journal: Journal) -> Problem:
    """Make undeclared copies replicates. Taken as independent, they turn chance correlations into edges."""
    design = problem.design
    if problem.n_genes < _FEWEST_GENES or problem.n_samples > _MOST_SAMPLES or (design.series >= 0).any():
        return problem
    group = _joined_groups(problem)
    merged = np.bincount(group)[group] > np.bincount(design.group)[design.group]
    # Nearness that chains through most of the samples is a smooth trend, and not copying.
    if not merged.any() or np.bincount(group).max() > problem.n_samples / 2:
        return problem
    copies = [samples[row] for row in np.argsort(group, kind="stable") if merged[row]]
    found = f"{counted(len(copies), 'sample')} are near copies of one another ({examples(copies)})."
    if len(copies) < _HARMLESS_SHARE * problem.n_samples:
        journal.tell("copied_samples", f"{found} They are too few to change the error rates much, and are kept.")
        return problem
    journal.warn("copied_samples", f"{found} They count as replicates, and not as independent samples.")
    return replace(problem, design=replace(design, group=group))


def _joined_groups(problem: Problem) -> Ints:
    scores, group = standardise(problem.values[:: max(1, problem.n_genes // _GENES)]), problem.design.group
    products = scores.T @ scores / len(scores)
    squares = np.diag(products)
    near = squares[:, None] + squares - 2 * products < _NEAR
    return np.asarray(connected_components(near | (group[:, None] == group), directed=False)[1], dtype=np.int64)
