"""How strongly the data support each regulator of a target.

Given the regulators' paths and the target's decay and noise, the state-space model is a linear regression: the Kalman
filter turns the target, and the effect that each regulator would have on it, into independent innovations. So sets of
regulators can be compared by marginal likelihood. The regulators' paths come from their own measurements alone, so a
real target and a shuffled one are judged on equal terms.
"""

from dataclasses import dataclass

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.context import blocks
from regloom.core.problem import standardise
from regloom.engines.statespace.em import respond
from regloom.engines.statespace.sampler import Inclusion, sample_subsets
from regloom.engines.statespace.separate import Paths, smooth_each
from regloom.engines.statespace.timeline import Timeline

RATE, NOISE = -0.45, 0.2
"""Every target is judged with this decay and with equal noises. Fitted to each gene, they ranked edges worse: a slow
decay explains away what the regulators did."""
EXPECTED_REGULATORS = 1.5
INPUT_ODDS = 0.1
DELAY = -0.4
REGULATOR_RIDGE, INPUT_RIDGE, CONSTANT_RIDGE = 3.0, 0.6, 0.01
SCREENING_ROUNDS = 4
RETRIED_REGULATORS, RETRY_SWEEPS = 8, 6
"""Each resample runs a short chain over the leading candidates."""


@dataclass(frozen=True)
class Effort:
    regulators: int
    """How many are shortlisted for each target; likewise `inputs`, which counts the constant."""
    inputs: int
    sweeps: int

    @property
    def width(self) -> int:
        return self.inputs + self.regulators


@dataclass(frozen=True)
class Evidence:
    """Arrays are (n_targets, effort.width): the constant, the other shortlisted inputs, then the regulators."""

    sources: Ints
    """Rows of the table of drivers."""
    log_odds: Floats
    sign: Ints
    stability: Floats
    """The share of resamples in which the odds were better than even, with the same sign."""


class Examiner:
    """Holds the innovations of every driver."""

    def __init__(self, timeline: Timeline, replicates: Ints, regulators: Floats, sigmoid: bool, effort: Effort) -> None:
        """`regulators` is (n_regulators, n_nodes) paths. Nodes with no `replicates` are not used."""
        self.timeline, self.effort, self.n_regulators = timeline, effort, len(regulators)
        self._count = replicates / replicates[replicates > 0].mean()
        self._nodes = nodes = np.flatnonzero((replicates > 0) & ~timeline.first)
        doubt = self._filter(np.zeros((1, timeline.n_nodes)), 0.0).predicted_variance[0]
        self._spread = np.sqrt(doubt[nodes] / NOISE + 1 / self._count[nodes])

        constant, n_drivers = len(regulators), len(regulators) + len(timeline.inputs)
        self._columns = np.empty((n_drivers, 2, len(nodes)), dtype=np.float32)
        for block in blocks(len(regulators), 1 + 2**17 // timeline.n_nodes):
            level = regulators[block]
            # Promoters fill up, so each regulator is also tried with a response that levels off when it is high.
            for shape, response in enumerate((respond(level, sigmoid), -np.logaddexp(0, -2 * level))):
                self._columns[block, shape] = self._effects(standardise(response))
        # An input acts at once, or builds up, as it does when it works through genes that were not measured.
        gradual = (
            -DELAY
            * smooth_each(timeline, np.zeros(timeline.inputs.shape), np.zeros(1), timeline.inputs, DELAY, 1, 1).mean
        )
        for shape, drive in enumerate((timeline.inputs, gradual)):
            self._columns[constant:, shape] = self._effects(drive)
        self._columns[constant, 1] = self._columns[constant, 0]

        is_regulator = np.arange(n_drivers) < constant
        self._ridge = np.where(is_regulator, REGULATOR_RIDGE, INPUT_RIDGE)
        self._log_prior = np.log(np.where(is_regulator, min(EXPECTED_REGULATORS / constant, 0.2), INPUT_ODDS))
        self._ridge[constant], self._log_prior[constant] = CONSTANT_RIDGE, 30

        self._constant = self._columns[constant, 0] / np.linalg.norm(self._columns[constant, 0])
        self._screen = self._centred(self._columns[:, 0])
        self._pivots = (np.square(self._screen).sum(axis=1) + self._ridge).astype(np.float32)

    def _centred(self, rows: Floats) -> Floats:
        return rows - np.outer(rows @ self._constant, self._constant)

    def _filter(self, values: Floats, drive: Floats | float) -> Paths:
        return smooth_each(self.timeline, values, self._count, drive, RATE, NOISE, NOISE)

    def _innovations(self, values: Floats, drive: Floats | float) -> Floats:
        errors = values - self._filter(values, drive).predicted
        return (errors[:, self._nodes] / self._spread).astype(np.float32, order="C")

    def _effects(self, drive: Floats) -> Floats:
        return -self._innovations(np.zeros(drive.shape), drive)

    def examine(self, paths: Floats, own: Ints, kept: Floats, draws: Floats, resamples: Floats | None) -> Evidence:
        """Judge the (n_targets, n_nodes) `paths`, whose places among the regulators are `own` (or -1).

        `kept` (n_targets, n_nodes) and `resamples` (n_resamples, n_nodes) are 1 at the nodes to use and 0 elsewhere.
        """
        targets, kept = self._innovations(paths, 0.0), kept[:, self._nodes]
        sources = self._shortlist(targets * kept, own)

        def sample(chosen: Ints, used: Floats, sweeps: int) -> Inclusion:
            log_prior = np.where(chosen == own[:, None], -np.inf, self._log_prior[chosen])
            return sample_subsets(self._columns[chosen], targets, used, self._ridge[chosen], log_prior, draws[:sweeps])

        found = sample(sources, kept, self.effort.sweeps)
        stability = np.zeros(sources.shape, dtype=np.float32)
        if resamples is not None:
            retried = np.arange(len(paths))[:, None], leading(found.log_odds, RETRIED_REGULATORS + self.effort.inputs)
            for resample in resamples[:, self._nodes]:
                again = sample(sources[retried], kept * resample, RETRY_SWEEPS)
                stability[retried] += (again.log_odds > 0) & (again.direction * found.direction[retried] > 0)
            stability /= len(resamples)
        return Evidence(sources, found.log_odds, np.sign(found.direction).astype(np.int8), stability)

    def _shortlist(self, targets: Floats, own: Ints) -> Ints:
        """The drivers that come closest to being picked at any round of forward selection.

        Later rounds find the regulators that show only once a stronger cause has been accounted for.
        """
        regulating = np.flatnonzero(own >= 0)
        residual = self._centred(targets)
        basis: list[Floats] = []
        pull = residual @ self._screen.T
        pivots = np.tile(self._pivots, (len(targets), 1))
        pivots[regulating, own[regulating]] = np.inf
        merit = np.zeros_like(pull)
        for remaining in reversed(range(SCREENING_ROUNDS)):
            gain = np.square(pull)
            gain /= pivots
            gain /= np.square(residual).sum(axis=1, keepdims=True) + 1e-3
            np.maximum(merit, gain, out=merit)
            if remaining:
                best = gain.argmax(axis=1)
                direction = self._screen[best]
                for earlier in basis:
                    direction -= np.vecdot(direction, earlier)[:, None] * earlier
                direction /= np.sqrt(np.square(direction).sum(axis=1, keepdims=True) + 1e-3)
                basis.append(direction)
                overlap, weight = direction @ self._screen.T, np.vecdot(direction, residual)[:, None]
                residual -= weight * direction
                pull -= weight * overlap
                pivots -= np.square(overlap, out=overlap)
        constant = self.n_regulators
        merit[:, constant] = np.inf
        inputs = constant + leading(merit[:, constant:], self.effort.inputs)
        return np.hstack([inputs, leading(merit[:, :constant], self.effort.regulators)])


def leading(merit: Floats, count: int) -> Ints:
    """The places of each row's `count` highest values, highest first."""
    count = min(count, merit.shape[1])
    top = np.argpartition(merit, -count, axis=1)[:, -count:]
    return np.take_along_axis(top, np.argsort(-np.take_along_axis(merit, top, axis=1), axis=1), axis=1)
