"""Shrink the leading principal components: broad programmes, such as growth, that correlate unrelated genes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.linalg import qr

from regloom.core.arrays import Floats
from regloom.core.context import Context, blocks, spaced
from regloom.engines.consensus.recipe import Recipe
from regloom.stats.permutation import sample_spread

N_COMPONENTS = 128
"""Later components each hold so little of the variance that they would hardly be shrunk."""
_LEAST_REMOVED = 0.005
"""A component that would lose less is left alone. In single cells that is most of them."""
_STARTING_SAMPLES = 4096
"""Enough to find roughly which genes make up each component."""
_BLOCK = 256
"""Genes in a matrix product: enough for BLAS to run at full speed."""


@dataclass(frozen=True)
class Whitening:
    """Call it on some of the standardised profiles that it was fitted to, which it overwrites."""

    spread: Floats
    """(n_samples,) what each sample is divided by, so that none counts more because all genes vary more in it."""
    axes: Floats
    """(n_samples, n_components), orthonormal."""
    removed: Floats
    """(n_components,) the share of each component that is taken out."""

    @classmethod
    def fit_in_place(cls, profiles: Floats, recipe: Recipe, directness: float, context: Context) -> Self:
        """Fit it to (n_genes, n_samples) standardised profiles, and whiten them as `apply_in_place` would."""
        spread = sample_spread(profiles) ** np.float32(recipe.equalise_samples * (1 - directness))
        _each_block(lambda block: _equalised(block, spread), profiles, context)
        shares, axes = _leading_components(profiles, context)
        strength = recipe.whitening * (1 - directness)
        strength /= 1 + strength * recipe.smallest_programme / len(profiles)
        removed = (1 - (1 + strength * np.maximum(shares, 0)) ** -0.5).astype(np.float32)
        kept = removed >= _LEAST_REMOVED
        whitening = cls(spread, np.ascontiguousarray(axes[:, kept]), removed[kept])
        _each_block(whitening._shrunk, profiles, context)
        return whitening

    def apply_in_place(self, profiles: Floats, context: Context) -> None:
        """Whiten all the genes, on the context's threads."""
        _each_block(self, profiles, context)

    def __call__(self, profiles: Floats) -> Floats:
        """The whitened profiles, standardised again."""
        return self._shrunk(_equalised(profiles, self.spread))

    def _shrunk(self, equalised: Floats) -> Floats:
        equalised -= (equalised @ self.axes * self.removed) @ self.axes.T
        return _restandardised(equalised)


def _leading_components(profiles: Floats, context: Context) -> tuple[Floats, Floats]:
    """Their shares of the variance and their axes, by two steps of subspace iteration.

    That is exact when there are no more samples or genes than components.
    """

    def per_gene(matrix: Floats, axes: Floats) -> Floats:
        return np.concatenate(_each_block(lambda block: block @ axes, matrix, context))

    def axes_of(matrix: Floats, loadings: Floats) -> Floats:
        parts = context.span(0, 0).map(lambda rows: loadings[rows].T @ matrix[rows], blocks(len(matrix), _BLOCK))
        return np.asarray(qr(np.transpose(sum(parts)), mode="economic", check_finite=False)[0])

    n_samples, size = profiles.shape[1], min(*profiles.shape, N_COMPONENTS)
    if size == n_samples:
        axes: Floats = np.eye(size, dtype=np.float32)
    else:
        some = np.ascontiguousarray(profiles[:, spaced(n_samples, _STARTING_SAMPLES)])
        # The start is part of the solver, not of the method, so no seed changes it.
        start = np.random.default_rng(0).standard_normal((some.shape[1], size), dtype=np.float32)
        axes = axes_of(profiles, per_gene(some, axes_of(some, per_gene(some, start))))
    loadings = per_gene(profiles, axes)
    shares, rotation = np.linalg.eigh(loadings.T @ loadings / profiles.size)
    return shares, axes @ rotation


def _each_block(function: Callable[[Floats], Floats], profiles: Floats, context: Context) -> list[Floats]:
    return list(context.span(0, 0).map(lambda rows: function(profiles[rows]), blocks(len(profiles), _BLOCK)))


def _equalised(profiles: Floats, spread: Floats) -> Floats:
    profiles /= spread
    return _restandardised(profiles)


def _restandardised(rows: Floats) -> Floats:
    """In place and in float32, which is enough for rows that are nearly standardised and have no missing value."""
    rows -= rows.mean(axis=1, keepdims=True)
    rows /= np.sqrt(np.maximum(np.einsum("ij,ij->i", rows, rows) / rows.shape[1], 1e-12))[:, None]
    return rows
