"""The expression matrix as the members see it, with loud samples levelled and broad programmes damped."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context, blocks
from regloom.core.problem import Design, Problem, standardise
from regloom.stats.permutation import sample_spread

N_COMPONENTS = 128
_FEWEST_GENES_IN_A_PROGRAMME = 5
_BLOCK_VALUES = 2**19


class View(Problem):
    """A problem whose values are already standardised, and so need no second copy."""

    @classmethod
    def of(cls, problem: Problem, profiles: Floats, design: Design | None = None) -> Self:
        return cls(profiles, problem.genes, problem.regulators, design or problem.design)

    @property
    def standardised(self) -> Floats:
        return self.values

    def subset(self, samples: Ints) -> Self:
        return self.of(self, standardise(np.take(self.values, samples, axis=1)), self.design.take(samples))


@dataclass(frozen=True)
class Components:
    """The leading principal components of levelled profiles."""

    spread: Floats
    """(n_samples,) what each sample is divided by."""
    axes: Floats
    """(n_samples, n_components), orthonormal."""
    shares: Floats
    """(n_components,) of the total variance."""

    @classmethod
    def of(cls, profiles: Floats, levelling: float, context: Context) -> Self:
        """By subspace iteration, which is exact when there are no more samples or genes than components."""
        spread = sample_spread(profiles) ** np.float32(levelling)
        size = min(*profiles.shape, N_COMPONENTS)

        def times_covariance(axes: Floats) -> Floats:
            def part(rows: slice) -> Floats:
                levelled = standardise(profiles[rows] / spread)
                return np.asarray(levelled.T @ (levelled @ axes))

            return np.asarray(sum(context.span(0, 0).map(part, blocks(len(profiles), 256))) / profiles.size)

        product = context.rng("components").standard_normal((profiles.shape[1], size), dtype=np.float32)
        for _ in range(1 if size == profiles.shape[1] else 3):
            axes = np.linalg.qr(product)[0]
            product = times_covariance(axes)
        shares, rotation = np.linalg.eigh(axes.T @ product)
        return cls(spread, axes @ rotation, np.maximum(shares, 0))

    def damp(self, profiles: Floats, damping: float, context: Context) -> Floats:
        """Level the samples, shrink each component by (1 + damping * share) ** -0.5, and standardise again."""
        # What only a few genes share is a regulator's work, and must stay.
        damping /= 1 + damping * _FEWEST_GENES_IN_A_PROGRAMME / len(profiles)
        removed = (self.axes * (1 - (1 + damping * self.shares) ** -0.5)).astype(np.float32).T
        damped = np.empty_like(profiles)

        def fill(rows: slice) -> None:
            levelled = profiles[rows] / self.spread
            levelled -= levelled.mean(axis=1, keepdims=True)
            damped[rows] = standardise(levelled - (levelled @ self.axes) @ removed)

        list(context.span(0, 0).map(fill, blocks(len(profiles), max(64, _BLOCK_VALUES // profiles.shape[1]))))
        return damped


def induced(profiles: Floats) -> Floats:
    """Only the part of each gene above its mean. Far below it, a measurement is mostly background."""
    return standardise(np.maximum(profiles, 0))
