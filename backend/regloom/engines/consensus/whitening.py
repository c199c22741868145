"""Shrink the leading principal components: broad programmes, such as growth, that correlate unrelated genes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from regloom.core.arrays import Floats, Ints, LazyRows, Rows
from regloom.core.context import Context, Outcome, blocks
from regloom.core.kernels import kernel
from regloom.core.problem import Moments, Problem
from regloom.engines.consensus.recipe import Recipe
from regloom.stats.components import GENES_IN_A_PRODUCT, leading_components
from regloom.stats.pairs import pair_products
from regloom.stats.permutation import spread_from_squares

N_COMPONENTS = 128
"""Later components each hold so little of the variance that they would hardly be shrunk."""
_LEAST_REMOVED = 0.005
"""A component that would lose less is left alone. In single cells that is most of them."""
_STRETCH, _MOST_STRETCHES = 512, 4
"""Samples of every gene that a thread holds, and the threads that may do so at once."""
MOST_HELD = 2**25
"""Values, or 134 MB."""


@dataclass(frozen=True)
class Whitening:
    """A whitened value is (max(value, floor) - mean) scale / spread - offset - loadings . axes.

    A missing value counts as the mean. Arrays are (n_genes,) unless stated.
    """

    floors: Floats
    means: Floats
    scales: Floats
    offsets: Floats
    """They centre the genes again, once the samples are divided."""
    spread: Floats
    """(n_samples,) so that no sample counts more because all genes vary more in it."""
    loadings: Floats
    """(n_genes, n_components) what is taken out of each."""
    axes: Floats
    """(n_samples, n_components), orthonormal."""

    @classmethod
    def fit(
        cls, problem: Problem, recipe: Recipe, directness: float, context: Context, *, rectified: bool = False
    ) -> "Whitening":
        """The whitened genes are standardised.

        If `rectified`, only the part of each gene above its mean is kept. Far below it, a value is mostly background.
        """
        values, (n_genes, n_samples) = problem.values, problem.values.shape
        floors, moments = np.full(n_genes, -np.inf, dtype=np.float32), problem.moments
        if rectified:
            floors = moments.means
            moments = Moments.of(LazyRows(values.shape, lambda rows: np.maximum(values[rows], floors[rows, None])))
        means, scales = moments.means, moments.scales
        no_loadings, no_axes = (np.zeros((count, 0), dtype=np.float32) for count in values.shape)
        plain = cls(floors, means, scales, np.zeros_like(means), np.ones(n_samples, np.float32), no_loadings, no_axes)
        equalised = _equalised(Whitened(values, plain), recipe.equalise_samples * (1 - directness), context)
        strength = recipe.whitening * (1 - directness)
        strength /= 1 + strength * recipe.smallest_programme / n_genes
        return _shrunk(Whitened(values, equalised), strength, context)


class Whitened(LazyRows):
    """The whitened matrix, indexed by genes or by genes and samples. Only that part is worked out."""

    def __init__(self, values: Floats, whitening: Whitening) -> None:
        self.shape, self.values, self.whitening = values.shape, values, whitening

    def __getitem__(self, index: slice | Ints | tuple[slice | Ints, slice]) -> Floats:
        own, (genes, samples) = self.whitening, index if isinstance(index, tuple) else (index, slice(None))
        whitened: Floats = np.dot(own.loadings[genes], own.axes[samples].T)
        by_gene = np.array([own.floors[genes], own.means[genes], own.scales[genes], own.offsets[genes]])
        _whiten(np.ascontiguousarray(self.values[genes, samples]), by_gene, 1 / own.spread[samples], whitened)
        return whitened

    def held_if_small(self, context: Context) -> Rows:
        """A matrix of bulk samples costs less to hold than to work out again for each member."""
        if self.values.size > MOST_HELD:
            return self
        held = np.empty(self.shape, dtype=np.float32)
        _each_block(lambda genes: np.copyto(held[genes], self[genes]), len(self), context)
        return held


def map_stretches(function: Callable[[Floats], Outcome], profiles: Rows, context: Context) -> Iterator[Outcome]:
    """The function of all the genes in each stretch of samples, for work that needs any gene beside any other."""
    stretches = blocks(profiles.shape[1], _STRETCH)
    few = replace(context, threads=min(context.threads, _MOST_STRETCHES))
    return few.map(lambda samples: function(np.ascontiguousarray(profiles[:, samples])), stretches)


def products_of_pairs(profiles: Rows, first: Ints, second: Ints, context: Context) -> Floats:
    """(n_pairs,) the dot products of any pairs of genes, without holding the matrix."""
    return np.asarray(sum(map_stretches(lambda stretch: pair_products(stretch, first, second), profiles, context)))


@kernel
def _whiten(values: Floats, by_gene: Floats, weights: Floats, removed: Floats) -> None:
    """The result replaces what is `removed` along the components."""
    for gene in range(len(values)):
        floor, mean, scale, offset = by_gene[0, gene], by_gene[1, gene], by_gene[2, gene], by_gene[3, gene]
        for sample in range(len(weights)):
            value = values[gene, sample]
            centred = (floor if value < floor else value) - mean if value == value else np.float32(0)
            removed[gene, sample] = centred * scale * weights[sample] - offset - removed[gene, sample]


def _equalised(profiles: Whitened, power: float, context: Context) -> Whitening:
    """Divide each sample by a power of its spread, and standardise the genes again."""
    if not power:
        return profiles.whitening
    n_genes, n_samples = profiles.shape
    squares = _each_block(lambda genes: np.einsum("ij,ij->j", rows := profiles[genes], rows), n_genes, context)
    spread = spread_from_squares(np.sum(squares, axis=0), n_genes)
    divided = replace(profiles.whitening, spread=spread ** np.float32(power))

    def sums(genes: slice) -> Floats:
        rows = Whitened(profiles.values, divided)[genes]
        return np.array([np.einsum("ij->i", rows), np.einsum("ij,ij->i", rows, rows)])

    means, mean_squares = np.hstack(_each_block(sums, n_genes, context)) / np.float32(n_samples)
    gains = np.maximum(mean_squares - np.square(means), 1e-12) ** np.float32(-0.5)
    return replace(divided, scales=divided.scales * gains, offsets=means * gains)


def _shrunk(profiles: Whitened, strength: float, context: Context) -> Whitening:
    """Scale a component with the share v of the variance by (1 + strength v) ** -0.5, and standardise again."""
    before, least_share = profiles.whitening, ((1 - _LEAST_REMOVED) ** -2 - 1) / max(strength, 1e-9)
    if least_share > 1:
        return before
    shares, axes, loadings = leading_components(profiles, N_COMPONENTS, context, least_share)
    remaining = (1 + strength * shares) ** -0.5
    variances = 1 - np.square(loadings) @ (1 - remaining**2) / profiles.shape[1]
    gains = (np.maximum(variances, 1e-6) ** -0.5).astype(np.float32)
    removed = (loadings * (1 - remaining) * gains[:, None]).astype(np.float32)
    return replace(before, scales=before.scales * gains, offsets=before.offsets * gains, loadings=removed, axes=axes)


def _each_block(function: Callable[[slice], Outcome], n_genes: int, context: Context) -> list[Outcome]:
    return list(context.span(0, 0).map(function, blocks(n_genes, GENES_IN_A_PRODUCT)))
