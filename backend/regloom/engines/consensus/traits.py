"""The properties of a data set that move the recipe, measured on evenly spaced genes and samples."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from threadpoolctl import threadpool_limits

from regloom.core.arrays import Floats, Ints
from regloom.core.problem import Problem, standardise
from regloom.engines.boost.regression import Regression
from regloom.stats.pairs import regulator_positions
from regloom.stats.permutation import means_by

HALFWAY_PROGRAMME = 50
"""The programme size at which data counts as half direct, if its regulators are as close to genes as any other gene."""
_CLEAN, _NOISY = 0.25, 0.65
_BLURRED, _CLEAR = 0.15, 0.45
_SAMPLES_TO_TELL_NOISE = 40
"""With fewer, the signal fills the whole spectrum and would pass for noise."""
_SETTLED = 2
_PROBES = 512
_SPECTRUM_SHAPE = (1500, 256)
_MOST_VALUES = 4_000_000
_PRIOR_PARTNERS = 5


@dataclass(frozen=True)
class Traits:
    programme_size: float
    """How many genes move with a gene: the sum of its squared correlations beyond chance, over the largest."""
    regulator_enrichment: float
    """How many times more often than by chance a gene's closest partner is a listed regulator. 1 with no list."""
    regulator_excess: float
    """The share of genes whose closest partner is a listed regulator, beyond chance. 0 with no list."""
    noise: float
    """The share of a gene's variance that no other gene shares."""
    simultaneity: float
    """In a time course, how much better genes are predicted at the same time than from the time before. Else 0."""

    @classmethod
    def of(cls, problem: Problem) -> Self:
        samples = _spaced(problem.n_samples, max(_SPECTRUM_SHAPE[1], _MOST_VALUES // problem.n_genes))
        profiles = standardise(np.take(problem.values, samples, axis=1))
        # A plan must be the same in every process, whatever its BLAS threads.
        with threadpool_limits(1, user_api="blas"):
            measured = (*_partners(problem, profiles), _noise(profiles), _simultaneity(problem))
        return cls(*(round(value, 3) for value in measured))

    @property
    def directness(self) -> float:
        """From 0, where programmes and hidden activities move the genes, to 1, where the regulators' own levels do."""
        in_favour = self.regulator_enrichment**8
        return in_favour / (in_favour + (self.programme_size / HALFWAY_PROGRAMME) ** 2)

    @property
    def noisiness(self) -> float:
        return float(np.interp(self.noise, (_CLEAN, _NOISY), (0, 1)))

    @property
    def settled(self) -> bool:
        """The course was sampled so slowly that genes follow their regulators within one step."""
        return self.simultaneity > _SETTLED

    @property
    def clarity(self) -> float:
        return float(np.interp(self.regulator_excess, (_BLURRED, _CLEAR), (0, 1)))


def _spaced(count: int, most: int) -> Ints:
    return np.arange(min(count, most)) * count // min(count, most)


def _partners(problem: Problem, profiles: Floats) -> tuple[float, float, float]:
    n_genes, n_samples = profiles.shape
    probes, listed = _spaced(n_genes, _PROBES), regulator_positions(problem) >= 0
    squares = (profiles[probes] / np.float32(n_samples)) @ profiles.T
    np.square(squares, out=squares)
    squares[np.arange(len(probes)), probes] = 0
    partners = squares.argmax(axis=1)
    closest = squares[np.arange(len(probes)), partners]
    shared = max(float(squares.sum(axis=1).mean()) - (n_genes - 1) / (n_samples - 1), 0)
    weights = ~listed[probes] * closest / (closest.mean() or 1)
    found, expected = float(weights @ listed[partners]), float(weights.sum() * listed.mean())
    enrichment = (found + _PRIOR_PARTNERS) / (expected + _PRIOR_PARTNERS)
    excess = max(found - expected, 0) / (float(weights.sum()) - expected + _PRIOR_PARTNERS)
    return shared / float(closest.mean() or 1), enrichment, excess


def _simultaneity(problem: Problem) -> float:
    steps = Regression.of(problem, lagged=True)
    if steps.state is None or steps.before is None or steps.after is None:
        return 0
    genes, moving = _spaced(problem.n_genes, _SPECTRUM_SHAPE[0]), steps.before != steps.after
    states = means_by(standardise(problem.values[genes]), steps.state)
    before, after = (standardise(states[:, rows[moving]]) for rows in (steps.before, steps.after))
    together, lagged = np.square(after @ after.T), np.square(after @ before.T)
    np.fill_diagonal(together, 0)
    return float(together.max(axis=1).mean() / (lagged.max(axis=1).mean() or 1))


def _noise(profiles: Floats) -> float:
    """The median eigenvalue, over that of pure noise, which is about 1 - aspect / 3 by the Marchenko-Pastur law."""
    sampled = standardise(profiles[np.ix_(*map(_spaced, profiles.shape, _SPECTRUM_SHAPE))])
    wide = sampled if len(sampled) < sampled.shape[1] else sampled.T
    eigenvalues = np.linalg.eigvalsh(wide @ wide.T)
    floor = float(np.median(eigenvalues)) / wide.shape[1] / (1 - len(wide) / wide.shape[1] / 3)
    return min(floor, 1.0) * min(profiles.shape[1] / _SAMPLES_TO_TELL_NOISE, 1) ** 0.5
