"""How long a run should take on one core, and in how much memory. Nothing that is fitted depends on these figures."""

from dataclasses import dataclass

from regloom.engines.statespace.course import TimeCourse
from regloom.engines.statespace.screening import ROUNDS
from regloom.engines.statespace.selection import RESAMPLE_SWEEPS, RESAMPLED_REGULATORS, SamplerSize
from regloom.engines.statespace.sizes import HELD_OUT_GENES

JOINT_ITERATIONS, SEPARATE_ITERATIONS, FOLD_PASSES = 10, 20, 42
"""The typical numbers of smoother passes."""


@dataclass(frozen=True)
class StepCosts:
    pilot: float
    """Spent by every task that scores edges, beyond its share of `edges`."""
    edges: float
    fold: float
    fit: float
    memory: int


def estimate(course: TimeCourse) -> StepCosts:
    """The seconds of each step, and the peak bytes."""
    sizes, n_genes, n_regulators = course.sizes, course.problem.n_genes, len(course.problem.regulators)
    n_nodes, n_steps, n_tested = course.timeline.n_nodes, len(course.timeline.arrivals), min(n_genes, HELD_OUT_GENES)

    def chain(size: SamplerSize) -> float:
        return 6e-6 + size.width * (size.sweeps * 8e-8 + n_steps * (2e-9 + size.width * 1.5e-10))

    screen = n_regulators * (ROUNDS * (n_steps * 5e-11 + 2.5e-9) + 8e-9) + n_nodes * 1.5e-7
    pilot, target = screen + chain(sizes.pilot), screen + chain(sizes.sampler)
    resample = chain(SamplerSize(RESAMPLED_REGULATORS, sizes.sampler.inputs, RESAMPLE_SWEEPS))
    state, length = len(sizes.state), max(map(len, course.timeline.courses))
    joint = bool(state) * length * 3e-4 + sizes.n_covariances * (1.5e-5 + state**2 * (4e-8 + state * 7e-10))
    separate, setup = 5e-6 + n_nodes * 9e-8, 1.5e-7 * n_regulators * n_nodes
    fold_pass = 5e-4 + sizes.joint_folds * joint + n_tested * separate
    memory = 32 * state**2 * (sizes.n_covariances + 8) + 25 * 2**20 + n_regulators * n_nodes * 30
    return StepCosts(
        pilot=setup + (1 + sizes.n_permutations) * (0.003 + len(sizes.pilot_targets) * pilot),
        edges=n_genes * ((1 + sizes.n_permutations) * target + course.settings.resamples * resample),
        fold=setup + n_tested * (pilot + target) + FOLD_PASSES * fold_pass,
        fit=0.02 + JOINT_ITERATIONS * joint + SEPARATE_ITERATIONS * n_genes * separate,
        memory=memory + n_genes * (n_nodes * 22 + sizes.sampler.width * 120),
    )
