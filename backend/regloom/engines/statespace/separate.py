"""A Kalman filter and smoother for each gene on its own, given its regulators' paths. The cost is linear in genes."""

from dataclasses import dataclass

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.kernels import kernel
from regloom.engines.statespace.em import Dynamics, Posterior, changes
from regloom.engines.statespace.timeline import Measurements, Timeline


@dataclass(frozen=True)
class KalmanPaths:
    """(n_genes, n_nodes) estimates from earlier nodes, from those and the present one, and from all."""

    predicted: Floats
    predicted_variance: Floats
    filtered: Floats
    mean: Floats
    variance: Floats
    next_covariance: Floats
    """Between a node and the next."""


def smooth_each(
    timeline: Timeline,
    values: Floats,
    count: Floats,
    drive: Floats | float,
    rate: Floats | float,
    process_noise: Floats | float,
    measurement_noise: Floats | float,
) -> KalmanPaths:
    """`count` and `drive` broadcast against the (n_genes, n_nodes) `values`; the parameters are per gene or shared."""
    given = np.empty((3, *values.shape))
    given[0], given[1], given[2] = values, count, drive
    parameters = np.empty((3, len(values)))
    parameters[0], parameters[1], parameters[2] = rate, process_noise, measurement_noise
    paths = np.empty((6, *values.shape))
    _smooth_each(timeline.step, given, parameters, paths)
    return KalmanPaths(*paths)


@kernel
def _smooth_each(step: Floats, given: Floats, parameters: Floats, paths: Floats) -> None:
    for gene in range(given.shape[1]):
        rate, process_noise, measurement_noise = parameters[0, gene], parameters[1, gene], parameters[2, gene]
        values, count, drive = given[0, gene], given[1, gene], given[2, gene]
        predicted, predicted_variance, filtered = paths[0, gene], paths[1, gene], paths[2, gene]
        mean, variance, next_covariance = paths[3, gene], paths[4, gene], paths[5, gene]
        level, uncertainty = 0.0, 1.0
        for node in range(len(step)):
            predicted[node], predicted_variance[node] = level, uncertainty
            gain = uncertainty * count[node] / (uncertainty * count[node] + measurement_noise)
            level += gain * (values[node] - level)
            uncertainty *= 1 - gain
            filtered[node], mean[node], variance[node], next_covariance[node] = level, level, uncertainty, 0.0
            if step[node] > 0:
                kept = 1 + step[node] * rate
                level, uncertainty = (
                    kept * level + step[node] * drive[node],
                    kept * kept * uncertainty + step[node] * process_noise,
                )
            else:
                level, uncertainty = 0.0, 1.0
        for node in range(len(step) - 2, -1, -1):
            if step[node] > 0:
                gain = variance[node] * (1 + step[node] * rate) / predicted_variance[node + 1]
                mean[node] += gain * (mean[node + 1] - predicted[node + 1])
                variance[node] += gain * gain * (variance[node + 1] - predicted_variance[node + 1])
                next_covariance[node] = gain * variance[node + 1]


def interpolate(timeline: Timeline, data: Measurements) -> KalmanPaths:
    """Fill the gaps and all but keep the measurements: smoothing more would blur which gene moved first."""
    return smooth_each(timeline, data.mean, data.count, 0.0, rate=-0.1, process_noise=0.2, measurement_noise=0.005)


class SeparateSmoother:
    """`drivers` is (n_drivers, n_nodes), and is taken as known."""

    def __init__(self, timeline: Timeline, data: Measurements, drivers: Floats, sources: Ints) -> None:
        self.timeline, self.data = timeline, data
        self._drivers = drivers[sources].astype(np.float64, copy=False)
        self._gram = np.zeros((len(sources), 1 + sources.shape[1], 1 + sources.shape[1]))
        self._gram[:, 1:, 1:] = (self._drivers * timeline.step) @ self._drivers.mT

    def paths(self, dynamics: Dynamics) -> KalmanPaths:
        """Filter and smooth each gene under its weighted drivers."""
        drive = np.vecmat(dynamics.weights, self._drivers)
        noises = dynamics.process_noise, dynamics.measurement_noise
        return smooth_each(self.timeline, self.data.mean, self.data.count, drive, dynamics.rate, *noises)

    def smooth(self, dynamics: Dynamics) -> Posterior:
        """The E step: the paths, their log likelihood and the sums that the M step needs."""
        paths, step, data = self.paths(dynamics), self.timeline.step, self.data
        change, total = changes(self.timeline, paths.mean)
        drift = paths.next_covariance - paths.variance
        change_variance = np.diff(paths.variance, axis=1, append=0) - 2 * drift
        gram = self._gram.copy()
        gram[:, 0, 0] = (np.square(paths.mean) + paths.variance) @ step
        gram[:, 0, 1:] = gram[:, 1:, 0] = np.matvec(self._drivers, paths.mean * step)
        own_cross = (change * paths.mean + drift) @ (step > 0)

        spread = paths.predicted_variance + dynamics.measurement_noise[:, None] / np.maximum(data.count, 1)
        deviance = np.log(2 * np.pi * spread) + np.square(data.mean - paths.predicted) / spread
        return Posterior(
            predicted=paths.predicted,
            filtered=paths.filtered,
            mean=paths.mean,
            variance=paths.variance,
            log_likelihood=-float(deviance.sum(where=data.count > 0)) / 2,
            gram=gram,
            cross=np.column_stack([own_cross, np.matvec(self._drivers, change)]),
            total=total + change_variance @ ((step > 0) / np.where(step > 0, step, 1)),
        )
