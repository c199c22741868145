"""How many independent samples the correlation of two genes is worth.

Between unrelated genes with n independent samples, r has variance 1 / (n - 1). Replicates, time courses and shared
outliers make it larger, and a test that ignores this calls thousands of false edges.

A nested analysis of variance splits a gene's variance into bands: between series, between the halves of a series,
between its quarters, and so on down to between replicates. If two genes have the shares a and b in a band of d
dimensions, and point in unrelated directions within it, r has variance sum(a b / d). That variance, read as
1 / (n - 1), gives the pair's effective n.

Factors with few groups make no bands: `stats.stratified` removes them, which costs less power.
"""

from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy.special import chdtri

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.context import DEFAULT_MAX_EDGES, blocks, row_blocks
from regloom.core.problem import Design, Problem
from regloom.core.record import Notice
from regloom.stats.design import groups_of, indicators, nested, unit_factors
from regloom.stats.pairs import pair_products
from regloom.stats.projection import SparseProduct

GENES_TO_TELL_LOUDNESS = 30
"""With fewer, a sample in which most genes swing widely may be one real response."""


class EffectiveSamples:
    """Call it with two arrays of genes to get each pair's effective number of samples."""

    def __init__(
        self, problem: Problem, profiles: Floats, groupings: Sequence[Ints] = (), loud: Ints | None = None
    ) -> None:
        """`profiles` are the standardised values, or ranks, that the test is made on.

        Each of `groupings` gives (n_samples,) large groups, in some of which a gene may vary more than in others. Where
        these are only some of the genes, give the `loud_samples` of all.
        """
        self.profiles = profiles
        self._bands = [_band_weights(profiles, nesting) for nesting in _nestings(problem.design)]
        self.observed = np.full(problem.n_genes, problem.n_samples)
        gapped = np.flatnonzero(np.isnan(problem.values.max(axis=1)))
        self.observed[gapped] -= np.count_nonzero(np.isnan(problem.values[gapped]), axis=1)
        self._heavy_tailed = _heavy_tailed(profiles)
        self.n_samples = problem.n_samples
        self.dependent = bool(self._bands)
        variance = max((np.square(bands.mean(axis=0)).sum() for bands in self._bands), default=0.0)
        self.typical = min(float(self.n_samples), 1 + 1 / max(float(variance), 1e-12))
        """For two genes of average behaviour."""
        self._bands += _loud_bands(profiles, loud_samples(profiles) if loud is None else loud)
        self._bands += [_group_bands(profiles, codes) for codes in groupings]

    def __call__(self, first: Ints, second: Ints, others: Self | None = None) -> Floats:
        """`second` may count among `others`, which are other genes in the same samples."""
        others = others or self
        variance = 1 / np.maximum(np.minimum(self.observed[first], others.observed[second]) - 1, 1)
        for bands, their_bands in zip(self._bands, others._bands, strict=True):
            variance = np.maximum(variance, np.einsum("ij,ij->i", bands[first], their_bands[second]))
        # The t test is exact if either gene is normal. If neither is, each sample counts as a band of its own.
        both = np.flatnonzero(self._heavy_tailed[first] & others._heavy_tailed[second])
        by_sample = _sample_variance(self.profiles, first[both], others.profiles, second[both])
        variance[both] = np.maximum(variance[both], by_sample)
        effective: Floats = 1 + 1 / variance
        return effective

    def worth(self, first: Ints, second: Ints, others: Self | None = None) -> Floats:
        """Each pair's effective degrees of freedom, as a share of those of independent samples."""
        return (self(first, second, others) - 1) / (self.n_samples - 1)

    @property
    def notices(self) -> tuple[Notice, ...]:
        if self.typical > 0.9 * self.n_samples:
            return ()
        message = (
            f"Replicates, time points or removed batches tie samples together, so for a typical pair of genes the "
            f"{self.n_samples:,} samples are worth about {self.typical:,.0f} independent ones. The tests allow for "
            "this pair by pair, which makes their p-values approximate."
        )
        return (Notice(code="dependent_samples", message=message),)


def testing_seconds(problem: Problem, n_pairs: int) -> float:
    """Expected time to sort and test this many pairs. Heavy-tailed ones each take a pass over the samples."""
    return n_pairs * 1e-6 + min(n_pairs, DEFAULT_MAX_EDGES) * problem.n_samples * 3e-10


def _nestings(design: Design) -> list[Ints]:
    """Each way in which samples may resemble each other, as (n_levels, n_samples) keys from coarse to fine."""
    timed = design.series >= 0
    units = [groups_of(factor.codes) for factor in unit_factors(design)]
    nestings = [[*(outer for outer in units[:rank] if nested(inner, outer)), inner] for rank, inner in enumerate(units)]
    if design.removed_batch is not None:
        nestings.append([design.removed_batch])
    if timed.any():
        nestings.append([np.where(timed, design.condition, -1), np.where(timed, design.group, -1)])
        moment = np.unique(np.where(timed, design.time, np.inf), return_inverse=True)[1]
        step = np.zeros_like(moment)
        for series in np.unique(design.series[timed]):
            members = design.series == series
            step[members] = np.unique(moment[members], return_inverse=True)[1]
        nestings.append([design.series, *_halvings(step), design.group])
        # Series may also share a response to time, as repeats of one experiment do.
        nestings.append([*_halvings(moment), design.condition, design.group])
    return [np.array([*keys, np.arange(len(timed))]) for keys in nestings]


def _halvings(steps: Ints) -> list[Ints]:
    return [steps >> shift for shift in reversed(range(int(steps.max()).bit_length()))]


def _band_weights(profiles: Floats, nesting: Ints) -> Floats:
    """(n_genes, n_bands) shares of variance, each over the square root of its band's dimension."""
    n_samples = profiles.shape[1]
    order = np.lexsort(nesting[::-1])
    opens_cell = np.logical_or.accumulate(np.diff(nesting[:, order], axis=1, prepend=-2) != 0)
    weights = []
    for genes in blocks(len(profiles), max(1, 2**20 // n_samples)):
        rows = profiles[genes][:, order].T
        parent_starts, parent_sizes, parent_means = np.array([0]), np.array([n_samples]), np.zeros_like(rows[:1])
        bands = []
        for opens in opens_cell:
            starts = np.flatnonzero(opens)
            sizes = np.diff(starts, append=n_samples)
            means = np.add.reduceat(rows, starts) / sizes[:, None].astype(np.float32)
            parents = np.searchsorted(parent_starts, starts, side="right") - 1
            squares, dimensions = np.square(means - parent_means[parents]), 1 - sizes / parent_sizes[parents]
            # A large cell outweighs a small one, so only cells of about one size make a band.
            classes = np.log2(sizes).astype(int)
            for size_class in np.unique(classes[dimensions > 0]):
                cells = classes == size_class
                bands.append(sizes[cells] @ squares[cells] / n_samples / np.sqrt(dimensions[cells].sum()))
            parent_starts, parent_sizes, parent_means = starts, sizes, means
        weights.append(np.column_stack(bands))
    return np.concatenate(weights)


def _group_bands(profiles: Floats, codes: Ints) -> Floats:
    members = indicators(codes)
    sums = SparseProduct(members)
    squares = np.concatenate([sums(np.square(profiles[genes])) for genes in row_blocks(profiles.shape)])
    return np.asarray(squares / profiles.shape[1] / np.sqrt(np.maximum(members.sum(axis=0) - 1, 1)))


def loud_samples(profiles: Floats) -> Ints:
    """The samples in which most genes swing widely, such as a failed library.

    They are louder than a normal factor would make any sample, even one that drove every gene.
    """
    n_genes, n_samples = profiles.shape
    loud = np.einsum("ij,ij->j", profiles, profiles) > n_genes * chdtri(1, 1 / max(n_samples, 6))
    return np.flatnonzero(loud & (n_genes >= GENES_TO_TELL_LOUDNESS))


def _loud_bands(profiles: Floats, loud: Ints) -> list[Floats]:
    """Loud samples are a band apart from the rest."""
    if not len(loud):
        return []
    n_samples = profiles.shape[1]
    inside = np.square(profiles[:, loud]).sum(axis=1) / n_samples
    return [np.column_stack([inside / np.sqrt(len(loud)), (1 - inside) / np.sqrt(n_samples - len(loud) - 1)])]


def _heavy_tailed(profiles: Floats) -> Bools:
    """The genes whose kurtosis is over two standard errors above that of a normal sample."""
    genes = np.arange(len(profiles))
    n = profiles.shape[1]
    error = np.sqrt(24 * n * (n - 2) * (n - 3) / ((n + 1) ** 2 * (n + 3) * (n + 5)))
    heavy: Bools = n * _sample_variance(profiles, genes, profiles, genes) > 3 * (n - 1) / (n + 1) + 2 * error
    return heavy


def _sample_variance(profiles: Floats, first: Ints, others: Floats, second: Ints) -> Floats:
    """The variance of r if each sample's product were as likely to have the other sign: sum((x y)^2) / n^2."""
    return np.asarray(pair_products(profiles, first, second, others=others, squared=True) / profiles.shape[1] ** 2)
