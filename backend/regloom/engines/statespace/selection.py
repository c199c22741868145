"""How strongly the data support each regulator of a target.

Given the regulators' paths and the target's decay and noise, the state-space model is a linear regression: the Kalman
filter turns the target, and the effect that each regulator would have on it, into independent innovations. So sets of
regulators can be compared by marginal likelihood. The regulators' paths come from their own measurements alone, so a
real target and a permuted one are judged on equal terms.
"""

from dataclasses import dataclass

import numpy as np

from regloom.core.arrays import Floats, Ints, ParallelArrays
from regloom.core.context import blocks
from regloom.core.problem import standardise
from regloom.engines.statespace.em import respond
from regloom.engines.statespace.sampler import TEMPER, Inclusion, sample_subsets
from regloom.engines.statespace.screening import Screen
from regloom.engines.statespace.separate import KalmanPaths, smooth_each
from regloom.engines.statespace.timeline import Timeline
from regloom.stats.edge_prior import raised
from regloom.stats.top_k import ranked_columns

RATE = -0.6
"""Every target is filtered with this decay and with equal noises, so that all share their drivers' innovations. A
target's own level is one of its candidates, which lets it decay faster or slower where the data insist."""
NOISE = 0.2
"""Both of those noises, as a share of a gene's variance."""
BUILD_UP = -0.4
"""The decay of the unmeasured genes through which an input may act."""
EXPECTED_REGULATORS = 1.5
"""Of a gene, a priori. Known networks are sparse."""
INPUT_ODDS = 0.15
"""The prior odds that a treatment acts on a given gene directly."""
REGULATOR_RIDGE, OWN_RIDGE, INPUT_RIDGE, CONSTANT_RIDGE = 1.5, 3.0, 0.6, 0.01
"""The prior precisions of the four kinds of coefficient. The constant's is nearly flat."""
RESAMPLED_REGULATORS, RESAMPLE_SWEEPS = 8, 6
"""Each resample runs a short chain over the leading candidates."""


@dataclass(frozen=True)
class SamplerSize:
    """How many candidates the Gibbs sampler takes, and how many sweeps it makes over them."""

    regulators: int
    """How many are shortlisted for each target; likewise `inputs`, which counts the constant."""
    inputs: int
    sweeps: int

    @property
    def width(self) -> int:
        return self.inputs + self.regulators


@dataclass(frozen=True)
class EdgeOdds(ParallelArrays):
    """Arrays are (n_targets, sampler.width): the constant, the other shortlisted inputs, then the regulators."""

    sources: Ints
    """Rows of the table of drivers."""
    log_odds: Floats
    gain: Floats
    """How much of `log_odds` comes from the prior network."""
    sign: Ints
    stability: Floats
    """The share of resamples in which the odds were better than even, with the same sign."""


@dataclass(frozen=True)
class TargetPaths:
    paths: Floats
    """(n_targets, n_nodes), as is `kept`, which is 1 at the nodes to use and 0 elsewhere."""
    kept: Floats
    own: Ints
    """(n_targets,) their places among the regulators, or -1."""
    log_varies: Floats
    gain: Floats
    """(n_targets, n_regulators) what the prior network adds to each edge's prior log odds."""


class VariableSelection:
    """Bayesian variable selection on Kalman innovations. It holds those of every driver, for all targets to share."""

    def __init__(
        self, timeline: Timeline, replicates: Ints, regulators: Floats, log_varies: Floats, sigmoid: bool
    ) -> None:
        """`regulators` is (n_regulators, n_nodes) paths. Nodes with no `replicates` are not used."""
        self.timeline, self._log_varies = timeline, log_varies
        self._count = replicates / replicates[replicates > 0].mean()
        self._nodes = nodes = np.flatnonzero((replicates > 0) & ~timeline.first)
        variance = self._filter(np.zeros((1, timeline.n_nodes)), 0.0).predicted_variance[0]
        self._spread = np.sqrt(variance[nodes] / NOISE + 1 / self._count[nodes])

        constant, inputs = len(regulators), timeline.inputs
        self._columns = np.empty((constant + len(inputs), 2, len(nodes)), dtype=np.float32)
        for block in blocks(constant, 1 + 2**17 // timeline.n_nodes):
            level = regulators[block]
            # Promoters fill up, so each regulator is also tried with a response that levels off when it is high.
            for shape, response in enumerate((respond(level, sigmoid), -np.logaddexp(0, -2 * level))):
                self._columns[block, shape] = self._effects(standardise(response))
        gradual = -BUILD_UP * smooth_each(timeline, np.zeros(inputs.shape), np.zeros(1), inputs, BUILD_UP, 1, 1).mean
        gradual[0] = inputs[0]
        for shape, drive in enumerate((inputs, gradual)):
            self._columns[constant:, shape] = self._effects(drive)

        odds = min(EXPECTED_REGULATORS / np.exp(log_varies).sum(), 0.2)
        self.log_prior = np.concatenate([np.log(odds) + log_varies, [30], np.full(len(inputs) - 1, np.log(INPUT_ODDS))])
        self._ridge = np.repeat([REGULATOR_RIDGE, CONSTANT_RIDGE, INPUT_RIDGE], [constant, 1, len(inputs) - 1])
        self._screen = Screen(self._columns[:, 0], self._ridge, constant)

    def _filter(self, values: Floats, drive: Floats | float) -> KalmanPaths:
        return smooth_each(self.timeline, values, self._count, drive, RATE, NOISE, NOISE)

    def _scaled(self, errors: Floats) -> Floats:
        return np.ascontiguousarray(errors[:, self._nodes] / self._spread, dtype=np.float32)

    def _effects(self, drive: Floats) -> Floats:
        return self._scaled(self._filter(np.zeros(drive.shape), drive).predicted)

    def edge_odds(
        self, targets: TargetPaths, sampler: SamplerSize, hubs: Floats, draws: Floats, resamples: Floats | None
    ) -> EdgeOdds:
        """`hubs` is added to the regulators' prior log odds, and `draws` has a row for each sweep.

        `resamples` (n_resamples, n_nodes) is 1 at the nodes in each.
        """
        padding = (0, len(self.timeline.inputs))
        prior = self.log_prior + np.pad(hubs, padding)
        gains = np.pad(targets.gain, ((0, 0), padding))
        offsets = np.add(np.pad(self._log_varies + hubs, padding), gains, dtype=np.float32)
        offsets /= TEMPER * len(self._nodes) / 2
        filtered, kept = self._filter(targets.paths, 0.0), targets.kept[:, self._nodes]
        innovations, memory = self._scaled(targets.paths - filtered.predicted), self._effects(filtered.filtered)
        sources = self._screen.shortlist(innovations * kept, targets.own, offsets, sampler.inputs, sampler.regulators)

        plain = prior[sources] + targets.log_varies[:, None] * (sources != sources[:, :1])
        informed = raised(plain, np.take_along_axis(gains, sources, axis=1))

        def sample(chosen: Ints, log_prior: Floats, used: Floats, sweeps: int) -> Inclusion:
            """The target's own level stands second, after the constant, and is left out of the answer."""
            chosen, log_prior = np.column_stack([chosen[:, 0], chosen]), np.column_stack([log_prior[:, 0], log_prior])
            columns, ridge = self._columns[chosen], self._ridge[chosen]
            log_prior[chosen == targets.own[:, None]] = -np.inf
            columns[:, 1], ridge[:, 1], log_prior[:, 1] = memory[:, None], OWN_RIDGE, 0
            found = sample_subsets(columns, innovations, used, ridge, log_prior, draws[:sweeps])
            return Inclusion(np.delete(found.log_odds, 1, axis=1), np.delete(found.direction, 1, axis=1))

        found = sample(sources, informed, kept, sampler.sweeps)
        stability = np.zeros(sources.shape, dtype=np.float32)
        if resamples is not None:
            leading = (
                np.arange(len(kept))[:, None],
                ranked_columns(found.log_odds, RESAMPLED_REGULATORS + sampler.inputs),
            )
            for resample in resamples[:, self._nodes]:
                again = sample(sources[leading], informed[leading], kept * resample, RESAMPLE_SWEEPS)
                stability[leading] += (again.log_odds > 0) & (again.direction * found.direction[leading] > 0)
            stability /= len(resamples)
        return EdgeOdds(sources, found.log_odds, informed - plain, np.sign(found.direction).astype(np.int8), stability)
