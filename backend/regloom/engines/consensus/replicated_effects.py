"""A t test of each gene's shift, wherever one regulator was perturbed in replicate.

Shuffling whole conditions cannot confirm such an effect, since it rests on one condition. But that condition was made
on purpose, so its replicates are evidence enough.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import stdtr

from regloom.core.arrays import Bools, Floats
from regloom.core.problem import Problem
from regloom.engines.consensus.perturbations import NORMAL_MAD, Experiments
from regloom.engines.consensus.ranking import Evidence
from regloom.stats.fdr import benjamini_hochberg

_LARGEST_LISTED_P = 0.05


@dataclass(frozen=True)
class ReplicatedEffects:
    """Each pair's result in its clearest experiment."""

    p_values: Evidence
    q_values: Evidence
    signs: Evidence

    @classmethod
    def of(cls, problem: Problem) -> Self | None:
        experiments = Experiments.of(problem)
        treated, controls = experiments.contrasts > 0, experiments.contrasts < 0
        usable = (experiments.blame == 1).any(axis=1) & (treated.sum(axis=0) > 1) & (controls.sum(axis=0) > 1)
        if not usable.any():
            return None
        t, freedom = _t_statistics(problem, treated[:, usable], controls[:, usable])
        p_values, places = 2 * stdtr(freedom, -np.abs(t)), experiments.blame[usable].argmax(axis=1)
        own = np.arange(problem.n_genes)[:, None] == problem.regulators[places]
        targets, tested = np.nonzero((p_values <= _LARGEST_LISTED_P) & ~own)
        signs, listed = np.sign(t[targets, tested]) * experiments.directions[usable][tested], p_values[targets, tested]
        order = np.argsort(listed, kind="stable")
        keys, first = np.unique((targets * len(problem.regulators) + places[tested])[order], return_index=True)
        columns = listed, benjamini_hochberg(listed, int(np.sum(~own))), signs
        return cls(*(Evidence(keys, column[order[first]]) for column in columns))


def _t_statistics(problem: Problem, treated: Bools, controls: Bools) -> tuple[Floats, Floats]:
    """(n_genes, n_experiments), and each experiment's degrees of freedom."""
    values = problem.standardised * np.nanstd(problem.values, axis=1, keepdims=True, dtype=np.float64)
    sizes = [group.sum(axis=0) for group in (treated, controls)]
    means = [values @ group / size for group, size in zip((treated, controls), sizes, strict=True)]
    # The replicates of every experiment tell how noisy a gene is.
    scatter = (values**2 @ treated - sizes[0] * means[0] ** 2).sum(axis=1, keepdims=True)
    freedom = np.sum(sizes[0] - 1.0) + sizes[1] - 1
    variances = (scatter + values**2 @ controls - sizes[1] * means[1] ** 2) / freedom
    # A few replicates often agree by chance, so no gene counts as steadier than the typical one.
    variances = np.maximum(variances, np.maximum(np.median(variances, axis=0), 1e-6 * values.var(axis=1)[:, None]))
    t = (means[0] - means[1]) / np.sqrt(variances * (1 / sizes[0] + 1 / sizes[1]))
    # Most genes are no targets. If they shift too, the strain or the batch differs, and the bar rises to match.
    t -= np.median(t, axis=0)
    return t / np.maximum(np.median(np.abs(t), axis=0) / NORMAL_MAD, 1), freedom
