"""One Kalman filter and smoother over all the genes in the state. It is the extended filter for the sigmoid model.

The backward pass is Durbin and Koopman's (Time Series Analysis by State Space Methods, 2012, chapter 4), which gives
the Rauch-Tung-Striebel result without a second inverse at each step. All series advance together, and those with the
same steps and the same gaps in their data share every covariance.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.linalg.lapack import dpotrf, dtrtri

from regloom.core.arrays import Floats, Ints, factorise
from regloom.engines.statespace.em import Dynamics, Posterior, changes, respond
from regloom.engines.statespace.timeline import Measurements, Timeline


def covariance_patterns(timeline: Timeline, count: Floats, sigmoid: bool) -> Ints:
    """(n_series,) codes that are equal for series whose covariances are. A sigmoid's depend on the values."""
    if sigmoid:
        return np.arange(len(timeline.courses))
    return factorise(timeline.step[nodes].tobytes() + count[:, nodes].tobytes() for nodes in timeline.courses)


@dataclass(frozen=True)
class _FilterStep:
    """What the forward pass leaves at one time. Means are (n_series, n), matrices (n_patterns, n, n)."""

    predicted: Floats
    filtered: Floats
    weighted_error: Floats
    """S^-1 e."""
    covariance: Floats
    """P, before the measurement."""
    precision: Floats
    """S^-1, with zeros for the genes that were not measured."""
    carry: Floats
    """L = A (I - P S^-1), which takes this prediction's error to the next."""
    carried: Floats
    """L P."""


class _CovarianceSums:
    """What the smoothed covariances add to the M step's sums, with f(x) taken as straight about the smoothed mean."""

    def __init__(self, n_genes: int, sigmoid: bool) -> None:
        self.sigmoid = sigmoid
        self.spread = np.zeros((3 if sigmoid else 1, n_genes, n_genes))
        """h Cov(x, x), then h Cov(x, f) and h Cov(f, f) if they differ from it."""
        self.drift = np.zeros((2 if sigmoid else 1, n_genes, n_genes))
        """Cov(d, x), then Cov(d, f), where d is the change over a step."""
        self.jitter = np.zeros(n_genes)
        """Var(d) / h."""

    def add(self, series: Ints, step: Floats, slopes: Floats, now: Floats, lagged: Floats, following: Floats) -> None:
        """One time's covariances, for each pattern: Cov(x, x), Cov(x', x) and Cov(x', x')."""
        drift = lagged - now
        self.spread[0] += _total(series * step, now)
        self.drift[0] += _total(series, drift)
        if self.sigmoid:
            sloped = now * slopes[:, None]
            self.spread[1] += _total(series * step, sloped)
            self.spread[2] += _total(series * step, sloped * slopes[:, :, None])
            self.drift[1] += _total(series, drift * slopes[:, None])
        variance = _diagonals(following) - _diagonals(now) - 2 * _diagonals(drift)
        self.jitter += series / np.where(step > 0, step, 1) @ variance

    def among(self, regulators: Ints) -> tuple[Floats, Floats]:
        """`spread` and `drift` over every gene's level, and then the regulators' responses."""
        mixed, responses = self.spread[int(self.sigmoid)][:, regulators], self.spread[-1][regulators][:, regulators]
        spread = np.block([[self.spread[0], mixed], [mixed.T, responses]])
        return spread, np.hstack([self.drift[0], self.drift[-1][:, regulators]])


class JointSmoother:
    """`regulators` are rows of `data`. Each series starts from N(0, I)."""

    def __init__(self, timeline: Timeline, data: Measurements, regulators: Ints, sigmoid: bool) -> None:
        self.timeline, self.data, self.regulators, self.sigmoid = timeline, data, regulators, sigmoid
        self._pattern = covariance_patterns(timeline, data.count, sigmoid)
        _, self._leaders, self._n_series = np.unique(self._pattern, return_index=True, return_counts=True)
        lengths = np.array([len(nodes) for nodes in timeline.courses])
        self._real = np.arange(lengths.max()) < lengths[:, None]
        self._step = self._padded(timeline.step[None])[:, :, 0]
        self._values, self._count, self._inputs = map(self._padded, (data.mean, data.count, timeline.inputs))

    def _padded(self, paths: Floats) -> Floats:
        """(n, n_nodes) as (n_times, n_series, n). A short series ends in unmeasured steps of length 0."""
        padded = np.zeros((*self._real.shape, len(paths)))
        padded[self._real] = paths.T
        return padded.swapaxes(0, 1)

    def _paths(self, padded: list[Floats] | Floats) -> Floats:
        return np.swapaxes(padded, 0, 1)[self._real].T

    def _apply(self, matrices: Floats, vectors: Floats) -> Floats:
        """Multiply each series' vector by its pattern's matrix."""
        if len(matrices) == 1:
            return np.asarray(vectors @ matrices[0].T)
        return np.asarray(np.matvec(matrices[self._pattern], vectors))

    def _slopes(self, mean: Floats) -> Floats:
        """(n_patterns, n_genes) f' at the means."""
        level = mean[self._leaders]
        return 1 - np.square(np.tanh(level)) if self.sigmoid else np.ones_like(level)

    def smooth(self, dynamics: Dynamics) -> Posterior:
        """The E step: the paths, their log likelihood and the sums that the M step needs."""
        steps, log_likelihood = self.forward(dynamics)
        n_genes = len(dynamics.rate)
        mean, variance = np.empty((2, *self._values.shape))
        sums = _CovarianceSums(n_genes, self.sigmoid)
        following = np.zeros_like(steps[0].covariance)
        for time, smoothed, covariance, lagged in self.backward(steps):
            mean[time], variance[time] = smoothed, _diagonals(covariance)[self._pattern]
            step = self._step[time, self._leaders]
            sums.add(self._n_series * (step > 0), step, self._slopes(mean[time]), covariance, lagged, following)
            following = covariance

        path = self._paths(mean)
        terms = np.vstack([path, respond(path[self.regulators], self.sigmoid), self.timeline.inputs])
        change, total = changes(self.timeline, path)
        gram, cross = (terms * self.timeline.step) @ terms.T, change @ terms.T
        spread, drift = sums.among(self.regulators)
        gram[: len(spread), : len(spread)] += spread
        cross[:, : len(spread)] += drift
        own = np.column_stack([np.arange(n_genes), n_genes + dynamics.sources])
        return Posterior(
            predicted=self._paths([step.predicted for step in steps]),
            filtered=self._paths([step.filtered for step in steps]),
            mean=path,
            variance=self._paths(variance),
            log_likelihood=log_likelihood,
            gram=gram[own[:, :, None], own[:, None]],
            cross=np.take_along_axis(cross, own, axis=1),
            total=total + sums.jitter,
        )

    def backward(self, steps: list[_FilterStep]) -> Iterator[tuple[int, Floats, Floats, Floats]]:
        """From the last time to the first: the time, the smoothed means, Cov(x, x) and Cov(x', x)."""
        pull = np.zeros_like(steps[0].predicted)
        information = later = np.zeros_like(steps[0].covariance)
        for time, now in reversed(list(enumerate(steps))):
            lagged = now.carried - later @ now.carried
            pull = now.weighted_error + self._apply(now.carry.mT, pull)
            information = now.precision + now.carry.mT @ information @ now.carry
            later = now.covariance @ information
            mean = now.predicted + self._apply(now.covariance, pull)
            yield time, mean, now.covariance - later @ now.covariance, lagged

    def forward(self, dynamics: Dynamics) -> tuple[list[_FilterStep], float]:
        """The filter, and the log likelihood."""
        n_genes, n_regulators = len(dynamics.rate), len(self.regulators)
        genes = np.arange(n_genes)
        table = np.zeros((n_genes, n_regulators + len(self.timeline.inputs)))
        np.add.at(table, (genes[:, None], dynamics.sources), dynamics.weights)
        regulation = np.zeros((n_genes, n_genes))
        regulation[:, self.regulators] = table[:, :n_regulators]
        forcing = self._inputs @ table[:, n_regulators:].T

        mean = np.zeros_like(self._values[0])
        covariance = np.tile(np.eye(n_genes), (len(self._leaders), 1, 1))
        steps, deviance = [], 0.0
        for time, step in enumerate(self._step):
            count = self._count[time, self._leaders]
            precision, log_determinant = _precision(covariance, count / dynamics.measurement_noise)
            error = self._values[time] - mean
            weighted_error = self._apply(precision, error)
            filtered = mean + self._apply(covariance, weighted_error)
            deviance += self._n_series @ log_determinant + np.vdot(error, weighted_error)

            length = step[self._leaders, None]
            transition = regulation * (length * self._slopes(filtered))[:, None]
            _diagonals(transition)[:] += 1 + length * dynamics.rate
            carry = transition - transition @ covariance @ precision
            carried = carry @ covariance
            steps.append(_FilterStep(mean, filtered, weighted_error, covariance, precision, carry, carried))

            drive = dynamics.rate * filtered + respond(filtered, self.sigmoid) @ regulation.T + forcing[time]
            mean = filtered + step[:, None] * drive
            covariance = carried @ transition.mT
            covariance = (covariance + covariance.mT) / 2
            _diagonals(covariance)[:] += length * dynamics.process_noise
        return steps, -float(deviance) / 2


def _diagonals(matrices: Floats) -> Floats:
    """A view that can be written to."""
    return np.asarray(np.einsum("pii->pi", matrices))


def _total(weights: Floats | Ints, matrices: Floats) -> Floats:
    return np.asarray(np.einsum("p,pij->ij", weights.astype(np.float64), matrices))


def _precision(covariance: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """S^-1 and ln det(2 pi S) for S = P + diag(1 / weights), over the genes whose weight is not 0.

    S^-1 = W (I + W P W)^-1 W with W = diag(sqrt(weights)), in which a missing value needs no special case.
    """
    root = np.sqrt(weights)
    factors = covariance * root[:, None] * root[:, :, None]
    _diagonals(factors)[:] += 1
    for factor in factors:
        factor.T[:] = dtrtri(dpotrf(factor.T, lower=1, overwrite_a=1)[0], lower=1, overwrite_c=1)[0]
    scales = np.where(weights > 0, weights, 2 * np.pi) / (2 * np.pi)
    log_determinant = -np.log(np.square(_diagonals(factors)) * scales).sum(axis=1)
    factors *= root[:, :, None]
    return factors @ factors.mT, log_determinant
