"""The size rule: which genes share a Kalman filter, and how long the sampler and the cross-validation run."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from regloom.core.arrays import Ints
from regloom.core.problem import Problem
from regloom.engines.statespace.folds import N_FOLDS, many_series
from regloom.engines.statespace.joint import covariance_patterns
from regloom.engines.statespace.selection import SamplerSize
from regloom.engines.statespace.settings import StateSpaceSettings
from regloom.engines.statespace.timeline import Measurements, Timeline

LARGEST_STATE = 300
"""Genes in one Kalman filter, whose steps cost the cube of their number."""
MOST_WORK, MOST_FOLD_WORK = 4e8, 3e6
"""Covariance matrices x genes^3 in a joint filter, and in one that the folds use too. The sigmoid model is asked for by
name, and may take twice and four times as much."""
PERMUTED_TARGETS, MOST_PERMUTATIONS = 1000, 30
"""A small network is permuted until the null holds this many targets."""
MOST_PILOT_TARGETS = 2500
"""Enough for the first pass to tell which regulators are hubs."""
HELD_OUT_GENES = 300
"""Enough for their mean held-out error to choose the penalty."""


@dataclass(frozen=True)
class ModelSizes:
    sampler: SamplerSize
    pilot: SamplerSize
    pilot_targets: Ints
    """The targets that are first scored by the shorter `pilot` sampler, to learn the priors."""
    state: Ints
    """The genes in the joint filter: all, the regulators, or none. The others follow, each in a filter of its own."""
    n_covariances: int
    """The matrices in one pass of that filter: the longest series' nodes, for each pattern of steps and gaps."""
    joint_folds: bool
    """Whether the held-out fits use the joint filter too."""
    n_permutations: int
    n_folds: int
    """How many of the `N_FOLDS` folds are run."""
    block_size: int
    """Targets scored at once."""

    def for_folds(self) -> Self:
        """A large run's folds fit only a sample of the genes, so their pilot takes no more."""
        pilot_targets = self.pilot_targets[:: -(-len(self.pilot_targets) // HELD_OUT_GENES)]
        return replace(self, pilot_targets=pilot_targets, state=self.state if self.joint_folds else self.state[:0])


def choose_sizes(problem: Problem, timeline: Timeline, data: Measurements, settings: StateSpaceSettings) -> ModelSizes:
    """Apply the rule, where the settings leave the choice."""
    n_genes, n_regulators, n_steps = problem.n_genes, len(problem.regulators), len(timeline.arrivals)
    small = n_genes * n_steps <= 100_000 and n_genes <= 1000
    sampler = SamplerSize(
        regulators=min(settings.candidates or (32 if small else 16), n_regulators),
        inputs=min(13 if small else 5, len(timeline.inputs)),
        sweeps=50 if small else 20,
    )
    state, n_covariances = _joint_state(problem, timeline, data, settings)
    joint_folds = n_covariances * len(state) ** 3 <= MOST_FOLD_WORK * (4 if settings.sigmoid else 1)
    return ModelSizes(
        sampler=sampler,
        pilot=SamplerSize(min(sampler.regulators, 24 if small else 10), sampler.inputs, sweeps=16 if small else 10),
        pilot_targets=np.arange(0, n_genes, -(-n_genes // MOST_PILOT_TARGETS)),
        state=state,
        n_covariances=n_covariances,
        joint_folds=joint_folds,
        # A few short series can be permuted in only so many ways, and a repeated draw is no new evidence.
        n_permutations=int(np.clip(PERMUTED_TARGETS // n_genes, 1, np.clip(n_steps // 2, 1, MOST_PERMUTATIONS))),
        n_folds=N_FOLDS if many_series(timeline) and n_genes <= 15 else N_FOLDS // 2,
        block_size=int(np.clip(min(2**21 // (sampler.width * n_steps), 2**21 // n_regulators), 4, 128)),
    )


def _joint_state(
    problem: Problem, timeline: Timeline, data: Measurements, settings: StateSpaceSettings
) -> tuple[Ints, int]:
    length = max(len(nodes) for nodes in timeline.courses)
    for genes in (np.arange(problem.n_genes), problem.regulators):
        if len(genes) <= (LARGEST_STATE if settings.max_state is None else settings.max_state):
            count = length * (1 + int(covariance_patterns(timeline, data.count[genes], settings.sigmoid).max()))
            if settings.max_state is not None or count * len(genes) ** 3 <= MOST_WORK * (1 + settings.sigmoid):
                return genes, count
    return problem.regulators[:0], 0
