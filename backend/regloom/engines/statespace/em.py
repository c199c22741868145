"""Expectation-maximisation with a lasso M step, for either smoother.

Over a step of length h, the true level x of a gene changes by

    h (rate x + sum_k weight_k driver_k) + N(0, h process_noise)

where a driver is a regulator's response f(x) or a known input, and a measurement is x + N(0, measurement_noise).
With h = 1 and f(x) = x this is x' = A x + c + v, with 1 + rate on the diagonal of A.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol, Self

import numpy as np

from regloom.core.arrays import Floats, Ints, ParallelArrays
from regloom.core.kernels import kernel
from regloom.engines.statespace.timeline import Measurements, Timeline

FORBIDDEN = 1e30
"""A penalty that no weight overcomes. Infinity would turn a zero weight's cost into NaN."""
TOLERANCE = 2e-4
"""The gain in the objective, per measurement, under which EM has converged."""
STARTING_NOISE, FAVOURED_NOISE = 0.2, 0.04
"""Where both noise variances start, and what their prior favours, as shares of the gene's variance."""
NOISE_PRIOR = 1.0
"""The prior's weight in measurements. Without it, a short series lets one noise level swallow the other."""
LONGEST_STRIDE = 6.0
"""EM creeps, so its step is lengthened while that helps, up to this many times."""
SLOWEST_RATE, FASTEST_RATE = -0.01, -1.0
"""Left alone, a gene returns to rest, and does not overshoot."""


def respond(level: Floats, sigmoid: bool) -> Floats:
    """The drive that a regulator exerts. tanh is the logistic curve, centred and given slope 1 at the mean."""
    return np.tanh(level) if sigmoid else level


@dataclass(frozen=True)
class Dynamics(ParallelArrays):
    """A row for each gene."""

    sources: Ints
    """(n_genes, n_sources) rows of the table of drivers: the regulators in order, then the inputs."""
    weights: Floats
    rate: Floats
    process_noise: Floats
    measurement_noise: Floats

    @classmethod
    def unregulated(cls, sources: Ints) -> Self:
        """The start of EM: every weight 0, with (n_genes, n_sources) `sources`."""
        noise = np.full(len(sources), STARTING_NOISE)
        return cls(sources, np.zeros(sources.shape), np.full(len(sources), -0.4), noise, noise)


@dataclass(frozen=True)
class Posterior:
    """What the E step knows of the true levels. Paths are (n_genes, n_nodes).

    The moments are expected sums over all steps, with d a gene's change and z its own level, then its drivers.
    """

    predicted: Floats
    """From earlier nodes only."""
    filtered: Floats
    """From this and earlier nodes."""
    mean: Floats
    variance: Floats
    log_likelihood: float
    """Of the replicates' means."""
    gram: Floats
    """(n_genes, 1 + n_sources, 1 + n_sources) h z z'."""
    cross: Floats
    """(n_genes, 1 + n_sources) d z."""
    total: Floats
    """(n_genes,) d d / h."""


class Smoother(Protocol):
    """The E step, over one joint state or gene by gene."""

    timeline: Timeline
    data: Measurements

    def smooth(self, dynamics: Dynamics) -> Posterior:
        """The posterior of the true levels under these dynamics."""


@dataclass(frozen=True)
class EmFit:
    dynamics: Dynamics
    posterior: Posterior
    objectives: tuple[float, ...]
    """At the start, and after each iteration."""
    converged: bool


def fit(
    smoother: Smoother,
    start: Dynamics,
    penalties: Floats,
    iterations: int,
    progress: Callable[[float], None] | None = None,
    tolerance: float = TOLERANCE,
) -> EmFit:
    """Maximise the log likelihood plus the noise prior, less `penalties` times the absolute weights.

    EM moves variance between the two noises very slowly, so their steps are lengthened for as long as that pays.
    The sigmoid model's E step is approximate, so even a plain step can lose ground. The fit then ends where it was.
    """
    dynamics, posterior, stride = start, smoother.smooth(start), 1.0
    objectives = [objective(smoother.data, dynamics, posterior, penalties)]
    enough = tolerance * max(float(smoother.data.count.sum()), 1)
    for iteration in range(iterations):
        plain = maximise(smoother, dynamics, posterior, penalties)
        for tried in dict.fromkeys((stride, 1.0)):
            proposal = _lengthened(dynamics, plain, tried)
            outcome = smoother.smooth(proposal)
            reached = objective(smoother.data, proposal, outcome, penalties)
            if reached - objectives[-1] >= max(enough, 0):
                break
        stride = min(1.6 * tried, LONGEST_STRIDE)
        objectives.append(reached)
        gain = objectives[-1] - objectives[-2]
        if gain > 0:
            dynamics, posterior = proposal, outcome
        if not gain >= enough:
            return EmFit(dynamics, posterior, tuple(objectives), converged=True)
        if progress:
            progress((iteration + 1) / iterations)
    return EmFit(dynamics, posterior, tuple(objectives), converged=False)


def _lengthened(old: Dynamics, new: Dynamics, stride: float) -> Dynamics:
    """`new`, with each noise's step from `old` taken `stride` times, on a log scale."""

    def onward(before: Floats, after: Floats) -> Floats:
        return after * np.clip((after / before) ** (stride - 1), 0.5, 2)

    return replace(
        new,
        process_noise=onward(old.process_noise, new.process_noise),
        measurement_noise=onward(old.measurement_noise, new.measurement_noise),
    )


def objective(data: Measurements, dynamics: Dynamics, posterior: Posterior, penalties: Floats) -> float:
    """ln likelihood + ln noise prior - sum(penalties |weights|), with (n_genes, n_sources) `penalties`."""
    r = dynamics.measurement_noise
    noises = np.append(dynamics.process_noise, r)
    scatter = np.sum(data.degrees_of_freedom * np.log(r) + data.scatter / r)
    prior = NOISE_PRIOR * np.sum(np.log(noises) + FAVOURED_NOISE / noises)
    return float(posterior.log_likelihood - (scatter + prior) / 2 - np.sum(penalties * np.abs(dynamics.weights)))


def maximise(
    smoother: Smoother, dynamics: Dynamics, posterior: Posterior, penalties: Floats, noise_prior: float = NOISE_PRIOR
) -> Dynamics:
    """The M step: the lasso at the present process noise, and then both noise levels."""
    data, gram, cross = smoother.data, posterior.gram, posterior.cross
    terms = np.column_stack([dynamics.rate, dynamics.weights])
    _descend(gram, cross, penalties * dynamics.process_noise[:, None], terms)
    unexplained = posterior.total + np.einsum("gi,gi->g", terms, np.matvec(gram, terms) - 2 * cross)
    seen = data.count > 0
    errors = np.einsum("gt,gt->g", data.count, np.square(data.mean - posterior.mean) + posterior.variance)
    prior = noise_prior * FAVOURED_NOISE
    return Dynamics(
        sources=dynamics.sources,
        weights=terms[:, 1:],
        rate=terms[:, 0].copy(),
        process_noise=(np.maximum(unexplained, 0) + prior) / (np.count_nonzero(smoother.timeline.step) + noise_prior),
        measurement_noise=(errors + data.scatter + prior) / (seen.sum(axis=1) + data.degrees_of_freedom + noise_prior),
    )


@kernel
def _descend(gram: Floats, cross: Floats, thresholds: Floats, terms: Floats) -> None:
    """Coordinate descent from `terms`, in place. The first term is the rate, which is bounded and not penalised."""
    n_genes, n_terms = terms.shape
    for gene in range(n_genes):
        for _ in range(50):
            largest = 0.0
            for term in range(n_terms):
                curvature, old = gram[gene, term, term], terms[gene, term]
                pull = cross[gene, term] + curvature * old
                for other in range(n_terms):
                    pull -= gram[gene, term, other] * terms[gene, other]
                if curvature <= 0:
                    continue
                if term == 0:
                    new = min(max(pull / curvature, FASTEST_RATE), SLOWEST_RATE)
                else:
                    threshold = thresholds[gene, term - 1]
                    new = (pull - min(max(pull, -threshold), threshold)) / curvature
                terms[gene, term] = new
                largest = max(largest, abs(new - old))
            if largest < 1e-9:
                break


def changes(timeline: Timeline, path: Floats) -> tuple[Floats, Floats]:
    """The change d over each step, 0 at the end of a series, and each gene's sum of d d / h."""
    moves = timeline.step > 0
    change = np.diff(path, axis=1, append=0) * moves
    return change, np.square(change) @ (1 / np.where(moves, timeline.step, 1))
