"""Shrink the leading principal components: broad programmes, such as growth, that correlate unrelated genes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np
from scipy.linalg import qr

from regloom.core.arrays import Floats, Ints, LazyRows, Rows
from regloom.core.context import Context, blocks, spaced
from regloom.core.kernels import kernel
from regloom.core.problem import Problem
from regloom.engines.consensus.recipe import Recipe
from regloom.stats.permutation import spread_from_squares

N_COMPONENTS = 128
"""Later components each hold so little of the variance that they would hardly be shrunk."""
_LEAST_REMOVED = 0.005
"""A component that would lose less is left alone. In single cells that is most of them."""
_STARTING_SAMPLES = 4096
"""Enough to find roughly which genes make up each component."""
_SPARE_COMPONENTS = 16
"""Beyond those that seem strong enough to shrink, since the iteration finds its last ones least exactly."""
_BLOCK = 256
"""Genes in a matrix product: enough for BLAS to run at full speed."""
MOST_HELD = 2**25
"""Values, or 134 MB."""


@dataclass(frozen=True)
class Whitening:
    """A whitened value is (value - mean) scale / spread - offset - loadings . axes, where a missing value is the mean.

    So any part of the whitened matrix can be worked out alone, and a large one need never be held.
    """

    means: Floats
    """(n_genes,)"""
    scales: Floats
    """(n_genes,)"""
    offsets: Floats
    """(n_genes,) which centre the genes again, once the samples are divided."""
    spread: Floats
    """(n_samples,) so that no sample counts more because all genes vary more in it."""
    loadings: Floats
    """(n_genes, n_components) what is taken out of each."""
    axes: Floats
    """(n_samples, n_components), orthonormal."""

    @classmethod
    def fit(cls, problem: Problem, recipe: Recipe, directness: float, context: Context) -> Self:
        """The whitened genes are standardised."""
        equalised = cls._equalising(problem, recipe.equalise_samples * (1 - directness), context)
        strength = recipe.whitening * (1 - directness)
        strength /= 1 + strength * recipe.smallest_programme / problem.n_genes
        least_share = ((1 - _LEAST_REMOVED) ** -2 - 1) / max(strength, 1e-9)
        if least_share > 1:
            return equalised
        shares, axes, loadings = _leading_components(partial(equalised, problem.values), problem, least_share, context)
        remaining = (1 + strength * shares) ** -0.5
        variances = 1 - np.square(loadings) @ (1 - remaining**2) / problem.n_samples
        gains = (np.maximum(variances, 1e-6) ** -0.5).astype(np.float32)
        return replace(
            equalised,
            scales=equalised.scales * gains,
            offsets=equalised.offsets * gains,
            loadings=(loadings * (1 - remaining) * gains[:, None]).astype(np.float32),
            axes=axes,
        )

    @classmethod
    def _equalising(cls, problem: Problem, power: float, context: Context) -> Self:
        """The one that divides each sample by a power of its spread, and shrinks no component."""
        (n_genes, n_samples), zeros = problem.values.shape, partial(np.zeros, dtype=np.float32)
        plain = cls(*problem.moments, zeros(n_genes), zeros(n_samples) + 1, zeros((n_genes, 0)), zeros((n_samples, 0)))
        if not power:
            return plain
        squares = _each_block(lambda genes: _column_squares(plain(problem.values, genes)), n_genes, context)
        divided = replace(plain, spread=spread_from_squares(np.sum(squares, axis=0), n_genes) ** np.float32(power))

        def sums(genes: slice) -> Floats:
            rows = divided(problem.values, genes)
            return np.array([np.einsum("ij->i", rows), np.einsum("ij,ij->i", rows, rows)])

        means, mean_squares = np.hstack(_each_block(sums, n_genes, context)) / np.float32(n_samples)
        gains = np.maximum(mean_squares - np.square(means), 1e-12) ** np.float32(-0.5)
        return replace(divided, scales=divided.scales * gains, offsets=means * gains)

    def __call__(self, values: Floats, genes: slice | Ints, samples: slice = slice(None)) -> Floats:
        """A part of the whitened matrix, given all the `values` that it was fitted to."""
        whitened: Floats = np.dot(self.loadings[genes], self.axes[samples].T)
        part = np.ascontiguousarray(values[genes, samples])
        _whiten(part, self.means[genes], self.scales[genes], self.offsets[genes], 1 / self.spread[samples], whitened)
        return whitened

    def of(self, values: Floats) -> LazyRows:
        """The whole whitened matrix, of the values that it was fitted to."""
        return LazyRows(values.shape, partial(self, values))


@kernel
def _whiten(values: Floats, means: Floats, scales: Floats, offsets: Floats, weights: Floats, removed: Floats) -> None:
    """The result replaces what is `removed` along the components."""
    for gene in range(len(values)):
        mean, scale, offset = means[gene], scales[gene], offsets[gene]
        for sample in range(len(weights)):
            centred = values[gene, sample] - mean
            present = centred if centred == centred else np.float32(0)
            removed[gene, sample] = present * scale * weights[sample] - offset - removed[gene, sample]


def _leading_components(
    profiles: Callable[[slice, slice], Floats], problem: Problem, least_share: float, context: Context
) -> tuple[Floats, Floats, Floats]:
    """The shares, axes and genes' loadings of those with at least this share of the variance.

    It takes two steps of subspace iteration, which is exact when there are no more samples or genes than components.
    """
    (n_genes, n_samples), some, every = problem.values.shape, spaced(problem.n_samples, _STARTING_SAMPLES), slice(None)
    size = min(n_genes, n_samples, N_COMPONENTS, int(1 / least_share) + _SPARE_COMPONENTS)

    def loadings_on(axes: Floats, samples: slice) -> Floats:
        return np.concatenate(_each_block(lambda genes: profiles(genes, samples) @ axes, n_genes, context))

    def axes_from(loadings: Floats, samples: slice) -> Floats:
        parts = context.span(0, 0).map(
            lambda genes: loadings[genes].T @ profiles(genes, samples), blocks(n_genes, _BLOCK)
        )
        return np.asarray(qr(np.transpose(sum(parts)), mode="economic", check_finite=False)[0])

    def spectrum(loadings: Floats, n_used: int) -> tuple[Floats, Floats]:
        shares, rotation = np.linalg.eigh(loadings.T @ loadings / (n_genes * n_used))
        return shares[::-1], rotation[:, ::-1]

    axes: Floats = np.eye(size, dtype=np.float32)
    if size < n_samples:
        n_some = len(range(n_samples)[some])
        # The start is part of the solver, not of the method, so no seed changes it.
        start = np.random.default_rng(0).standard_normal((n_some, size), dtype=np.float32)
        loadings = loadings_on(axes_from(loadings_on(start, some), some), some)
        shares, rotation = spectrum(loadings, n_some)
        promising = np.count_nonzero(shares >= least_share) + _SPARE_COMPONENTS
        axes = axes_from(loadings @ rotation[:, :promising], every)
    loadings = loadings_on(axes, every)
    shares, rotation = spectrum(loadings, n_samples)
    strong = rotation[:, shares >= least_share]
    return shares[: strong.shape[1]], axes @ strong, loadings @ strong


def _each_block(function: Callable[[slice], Floats], n_genes: int, context: Context) -> list[Floats]:
    return list(context.span(0, 0).map(function, blocks(n_genes, _BLOCK)))


def _column_squares(rows: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->j", rows, rows))


def held_if_small(profiles: LazyRows, context: Context) -> Rows:
    """A matrix of bulk samples costs less to hold than to work out again for each member."""
    if np.prod(profiles.shape) > MOST_HELD:
        return profiles
    held = np.empty(profiles.shape, dtype=np.float32)

    def fill(genes: slice) -> None:
        held[genes] = profiles[genes]

    list(context.span(0, 0).map(fill, blocks(len(held), _BLOCK)))
    return held
