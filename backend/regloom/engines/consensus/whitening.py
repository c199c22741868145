"""Shrink the leading principal components: broad programmes, such as growth, that correlate unrelated genes."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from regloom.core.arrays import Floats
from regloom.core.context import Context, blocks
from regloom.engines.consensus.recipe import Recipe
from regloom.stats.permutation import sample_spread

N_COMPONENTS = 128
_BLOCK = 256


@dataclass(frozen=True)
class Whitening:
    """Call it on the (n_genes, n_samples) standardised profiles that it was fitted to."""

    spread: Floats
    """(n_samples,) what each sample is divided by, so that none counts more because all genes vary more in it."""
    axes: Floats
    """(n_samples, n_components), orthonormal."""
    removed: Floats
    """(n_components,) the share of each component that is taken out."""

    @classmethod
    def fit(cls, profiles: Floats, recipe: Recipe, directness: float, context: Context) -> Self:
        """By subspace iteration, which is exact when there are no more samples or genes than components."""
        n_genes, n_samples = profiles.shape
        spread = sample_spread(profiles) ** np.float32(recipe.equalise_samples * (1 - directness))

        def times_covariance(axes: Floats) -> Floats:
            def part(rows: slice) -> Floats:
                equalised = _restandardised(profiles[rows] / spread)
                return np.asarray(equalised.T @ (equalised @ axes))

            return np.asarray(sum(context.span(0, 0).map(part, blocks(n_genes, _BLOCK))) / profiles.size)

        size = min(n_genes, n_samples, N_COMPONENTS)
        # The start is part of the solver, not of the method, so no seed changes it.
        product = np.random.default_rng(0).standard_normal((n_samples, size), dtype=np.float32)
        for _ in range(1 if size == n_samples else 3):
            axes = np.linalg.qr(product)[0]
            product = times_covariance(axes)
        shares, rotation = np.linalg.eigh(axes.T @ product)
        strength = recipe.whitening * (1 - directness)
        strength /= 1 + strength * recipe.smallest_programme / n_genes
        return cls(spread, axes @ rotation, (1 - (1 + strength * np.maximum(shares, 0)) ** -0.5).astype(np.float32))

    def __call__(self, profiles: Floats, context: Context) -> Floats:
        """The whitened profiles, standardised again."""
        whitened, removed = np.empty_like(profiles), (self.axes * self.removed).T

        def fill(rows: slice) -> None:
            equalised = _restandardised(profiles[rows] / self.spread)
            whitened[rows] = _restandardised(equalised - (equalised @ self.axes) @ removed)

        list(context.span(0, 0).map(fill, blocks(len(profiles), _BLOCK)))
        return whitened


def _restandardised(rows: Floats) -> Floats:
    """In place and in float32, which is enough for rows that are nearly standardised and have no missing value."""
    rows -= rows.mean(axis=1, keepdims=True)
    rows /= np.sqrt(np.maximum(np.einsum("ij,ij->i", rows, rows) / rows.shape[1], 1e-12))[:, None]
    return rows
