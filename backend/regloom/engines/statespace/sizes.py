"""How much of the work a problem can afford, and what it will cost."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from regloom.core.arrays import Ints
from regloom.core.problem import Problem
from regloom.engines.statespace.joint import covariance_patterns
from regloom.engines.statespace.resampling import N_FOLDS, many_series
from regloom.engines.statespace.screening import ROUNDS
from regloom.engines.statespace.selection import RESAMPLE_SWEEPS, RESAMPLED_REGULATORS, SamplerSize
from regloom.engines.statespace.settings import StateSpaceSettings
from regloom.engines.statespace.timeline import Measurements, Timeline

LARGEST_STATE = 300
SLOWEST_ITERATION = 0.35
"""Seconds. A joint filter that would take longer gives way to a smaller one."""
SHUFFLED_TARGETS, MOST_SHUFFLES = 1000, 30
"""A small network is shuffled until the null holds this many targets, or it could never reach a low q-value."""
MOST_PILOT_TARGETS = 2500
HELD_OUT_GENES = 300
SLOWEST_FOLD_ITERATION = 0.012
JOINT_ITERATIONS, SEPARATE_ITERATIONS, FOLD_PASSES = 10, 20, 42
"""The typical numbers of smoother passes."""


@dataclass(frozen=True)
class ModelSizes:
    sampler: SamplerSize
    pilot: SamplerSize
    pilot_targets: Ints
    """The targets that are first scored by the shorter `pilot` sampler, to find the hubs."""
    state: Ints
    """The genes in the joint filter: all, the regulators, or none. The others follow, each in a filter of its own."""
    joint_folds: bool
    """Whether the held-out fits can afford the joint filter too."""
    n_shuffles: int
    n_folds: int
    """How many of the `N_FOLDS` folds are run."""
    block_size: int
    """Targets scored at once."""
    pilot_seconds: float
    """Spent by every task that gathers evidence, beyond its share of `edge_seconds`."""
    edge_seconds: float
    fold_seconds: float
    fit_seconds: float
    memory: int

    def for_folds(self) -> Self:
        """A large run's folds fit only a sample of the genes, so their pilot takes no more."""
        pilot_targets = self.pilot_targets[:: -(-len(self.pilot_targets) // HELD_OUT_GENES)]
        return replace(self, pilot_targets=pilot_targets, state=self.state if self.joint_folds else self.state[:0])


def choose_sizes(problem: Problem, timeline: Timeline, data: Measurements, settings: StateSpaceSettings) -> ModelSizes:
    n_genes, n_regulators, n_steps = problem.n_genes, len(problem.regulators), len(timeline.arrivals)
    small = n_genes * n_steps <= 100_000 and n_genes <= 1000
    sampler = SamplerSize(
        regulators=min(settings.candidates or (32 if small else 16), n_regulators),
        inputs=min(13 if small else 5, len(timeline.inputs)),
        sweeps=50 if small else 20,
    )
    pilot = SamplerSize(min(sampler.regulators, 24 if small else 10), sampler.inputs, sweeps=16 if small else 10)
    pilot_targets = np.arange(0, n_genes, -(-n_genes // MOST_PILOT_TARGETS))
    # A few short series can be shuffled in only so many ways, and a repeated shuffle is no new evidence.
    n_shuffles = int(np.clip(SHUFFLED_TARGETS // n_genes, 1, np.clip(n_steps // 2, 1, MOST_SHUFFLES)))

    state, iteration, joint_memory = problem.regulators[:0], 0.0, 0
    for genes in (np.arange(n_genes), problem.regulators):
        if len(genes) <= (LARGEST_STATE if settings.max_state is None else settings.max_state):
            seconds, memory = _joint_cost(timeline, data.take(genes), settings.sigmoid)
            # The sigmoid model is asked for by name, so it is given longer.
            if settings.max_state is not None or seconds <= SLOWEST_ITERATION * (1 + settings.sigmoid):
                state, iteration, joint_memory = genes, seconds, memory
                break

    def per_target(sampler: SamplerSize) -> float:
        screen = n_regulators * (ROUNDS * (n_steps * 5e-11 + 2.5e-9) + 8e-9) + n_nodes * 1.5e-7
        return screen + _chain_seconds(sampler.width, n_steps, sampler.sweeps)

    joint_folds = iteration <= SLOWEST_FOLD_ITERATION * (1 + 3 * settings.sigmoid)
    n_nodes, n_tested = timeline.n_nodes, min(n_genes, HELD_OUT_GENES)
    per_resample = _chain_seconds(min(RESAMPLED_REGULATORS + sampler.inputs, sampler.width), n_steps, RESAMPLE_SWEEPS)
    follow = 5e-6 + n_nodes * 9e-8
    prepare = 3 * n_regulators * n_nodes * 5e-8
    block_size = int(np.clip(min(2**21 // (sampler.width * n_steps), 2**21 // n_regulators), 4, 128))
    return ModelSizes(
        sampler=sampler,
        pilot=pilot,
        pilot_targets=pilot_targets,
        state=state,
        joint_folds=joint_folds,
        n_shuffles=n_shuffles,
        n_folds=N_FOLDS if many_series(timeline) and n_genes <= 50 and iteration < 0.008 else N_FOLDS // 2,
        block_size=block_size,
        pilot_seconds=prepare + (1 + n_shuffles) * (0.003 + len(pilot_targets) * per_target(pilot)),
        edge_seconds=n_genes * ((1 + n_shuffles) * per_target(sampler) + settings.resamples * per_resample),
        fold_seconds=prepare
        + n_tested * (per_target(pilot) + per_target(sampler))
        + FOLD_PASSES * (5e-4 + joint_folds * iteration + n_tested * follow),
        fit_seconds=0.02 + JOINT_ITERATIONS * iteration + SEPARATE_ITERATIONS * n_genes * follow,
        memory=joint_memory + 25 * 2**20 + n_genes * (n_nodes * 22 + sampler.width * 110) + n_regulators * n_nodes * 30,
    )


def _chain_seconds(width: int, n_steps: int, sweeps: int) -> float:
    return 6e-6 + width * (sweeps * 8e-8 + n_steps * (2e-9 + width * 1.5e-10))


def _joint_cost(timeline: Timeline, data: Measurements, sigmoid: bool) -> tuple[float, int]:
    """The seconds and bytes of one pass of the joint smoother."""
    size, length = len(data.count), max(len(nodes) for nodes in timeline.courses)
    matrices = length * (1 + int(covariance_patterns(timeline, data.count, sigmoid).max()))
    return length * 3e-4 + matrices * (1.5e-5 + size**2 * (4e-8 + size * 7e-10)), 32 * size**2 * (matrices + 8)
