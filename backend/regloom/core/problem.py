"""What an engine is given: arrays, with genes and samples each sorted by name."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints, Rows, places_in
from regloom.core.context import blocks


@dataclass(frozen=True)
class Factor:
    """Something that makes samples resemble each other, such as their donor, batch or cell type."""

    name: str
    codes: Ints
    """(n_samples,) each sample's group, or -1 where it has no label."""
    origin: Literal["column", "names", "data"] = "column"
    """A sample column, the samples' names or titles, or groups seen in the expression values."""
    values: Floats | None = None
    """(n_samples,) for a measurement, such as age, which acts by a smooth trend and not by groups. NaN if unknown.
    Each group of `codes` has a trend of its own."""
    independent: bool = True
    """False where the groups are combinations of a few kinds, and so cannot each count as an observation."""
    knots: int = 0
    """Of a measurement's trend, which two make straight. With 0, their number follows from that of the samples."""

    def take(self, samples: Ints) -> Self:
        return replace(self, codes=self.codes[samples], values=None if self.values is None else self.values[samples])


@dataclass(frozen=True)
class Design:
    """How the samples relate. Every array is (n_samples,) unless stated; codes count from 0."""

    series: Ints
    """The course that a sample lies on, or -1. Samples of one series and time measure one state."""
    time: Floats
    """NaN exactly where `series` is -1. In minutes when the times were written with units."""
    condition: Ints
    """-1 where none is given."""
    group: Ints
    """Replicates share a code; a sample with no replicate has its own."""
    perturbation_on: Floats
    """A known input that acts over the interval starting at this sample; 0 where none is given."""
    deleted: Ints
    """(n, 2) rows of (sample, gene)."""
    overexpressed: Ints
    """(n, 2) rows of (sample, gene)."""
    series_names: tuple[str, ...] = ()
    time_unit: str = ""
    removed_batch: Ints | None = None
    """The batches whose differences were removed. Each took a degree of freedom with it, which tests must allow for."""
    factors: tuple[Factor, ...] | None = None
    """What relates the samples besides time, or None if none was looked for. See `stats.design.factors_of`."""

    @classmethod
    def independent(cls, n_samples: int) -> Self:
        none, nothing = np.full(n_samples, -1), np.empty((0, 2), dtype=np.int64)
        return cls(none, np.full(n_samples, np.nan), none, np.arange(n_samples), np.zeros(n_samples), nothing, nothing)

    @property
    def perturbed(self) -> Ints:
        """(n, 2) rows of (sample, gene), for deletions and overexpressions alike."""
        return np.concatenate([self.deleted, self.overexpressed]).astype(np.int64)

    def take(self, samples: Ints) -> Self:
        """The design of some samples. Codes keep their values, so some may fall out of use."""
        place = places_in(samples, len(self.group))

        def moved(rows: Ints) -> Ints:
            kept = rows[place[rows[:, 0]] >= 0]
            return np.column_stack([place[kept[:, 0]], kept[:, 1]])

        by_sample = ("series", "time", "condition", "group", "perturbation_on", "removed_batch")
        columns = {name: column[samples] for name in by_sample if (column := getattr(self, name)) is not None}
        columns |= {"deleted": moved(self.deleted), "overexpressed": moved(self.overexpressed)}
        return replace(self, **columns, factors=self.factors and tuple(factor.take(samples) for factor in self.factors))

    @cached_property
    def n_transitions(self) -> int:
        """Steps from one measured time to the next, summed over the series."""
        timed = self.series >= 0
        states = np.unique(np.column_stack([self.series[timed], self.time[timed]]), axis=0)
        return len(states) - len(np.unique(self.series[timed]))


@dataclass(frozen=True)
class ProteinPairs:
    """Distinct interactions among the analysed genes, sorted, with `first < second`."""

    first: Ints
    second: Ints
    score: Floats | None = None
    """From 0 to 1, when the file has scores."""


@dataclass(frozen=True)
class KnownEdges:
    """A prior's distinct edges among the analysed genes, sorted by regulator and then target. None is a loop."""

    regulator: Ints
    target: Ints
    weight: Floats
    """Negative for repression. Its size is the prior's confidence, about 1 on average."""
    signed: Bools
    """False where the prior does not say which way the edge acts. Its weight is then positive."""


@dataclass(frozen=True)
class Problem:
    values: Floats
    """(n_genes, n_samples) float32, NaN where missing. No gene is constant."""
    genes: tuple[str, ...]
    regulators: Ints
    """Sorted indices of the genes that may regulate: all of them when there is no list."""
    design: Design
    ppi: ProteinPairs | None = None
    groups: Mapping[str, Ints] = field(default_factory=dict)
    """Named sets of genes, such as cell-cycle phases. They may overlap."""
    prior: KnownEdges | None = None
    samples: tuple[str, ...] = ()
    """The samples' names, for messages. Empty where they are not known."""
    evidence: Mapping[str, KnownEdges] = field(default_factory=dict)
    """Possible edges, such as from motifs, by library."""

    @property
    def n_genes(self) -> int:
        return len(self.values)

    @property
    def n_samples(self) -> int:
        return int(self.values.shape[1])

    @cached_property
    def standardised(self) -> Floats:
        """(n_genes, n_samples) float32 with mean 0 and mean square 1. A missing value is the gene's mean."""
        return standardise(self.values)

    @cached_property
    def moments(self) -> "Moments":
        """To standardise a few genes at a time, where a copy of the whole matrix would be too large."""
        return Moments.of(self.values)


def standardise(values: Floats) -> Floats:
    """Give each row mean 0 and mean square 1, in float32. Missing values and constant rows become 0."""
    result = np.empty(values.shape, dtype=np.float32)
    for rows, block in _centred_blocks(values):
        np.multiply(block.values, block.scales[:, None], out=result[rows])
    return result


@dataclass(frozen=True)
class Moments:
    """Of each row of a matrix, as (n_rows,) arrays."""

    means: Floats
    scales: Floats
    """What `standardise` multiplies a row by, once the mean is subtracted. Both are float32."""
    variances: Floats
    """Of the values that are present."""

    @classmethod
    def of(cls, values: Rows) -> Self:
        means, scales, variances = np.empty((3, len(values)))
        for rows, block in _centred_blocks(values):
            means[rows], scales[rows] = block.means, block.scales
            variances[rows] = np.square(block.spreads) * values.shape[1] / np.maximum(block.n_present, 1)
        # A row that varies too little for float32 to scale it counts as constant.
        return cls(means.astype(np.float32), np.where(scales < 1e35, scales, 0).astype(np.float32), variances)


@dataclass(frozen=True)
class _Centred:
    """Some rows in float64, less their means, and with 0 where a value is missing."""

    values: Floats
    means: Floats
    n_present: Ints

    @cached_property
    def spreads(self) -> Floats:
        return np.asarray(np.sqrt(np.einsum("ij,ij->i", self.values, self.values) / self.values.shape[1]))

    @property
    def scales(self) -> Floats:
        return 1 / np.where(self.spreads > 0, self.spreads, np.inf)


def _centred_blocks(values: Rows) -> Iterator[tuple[slice, _Centred]]:
    for rows in blocks(len(values), max(1, 2**16 // values.shape[1])):
        block = values[rows].astype(np.float64)
        means, n_present = block.mean(axis=1), np.full(len(block), block.shape[1])
        if len(gapped := np.flatnonzero(np.isnan(means))):
            present = ~np.isnan(block[gapped])
            n_present[gapped] = present.sum(axis=1)
            means[gapped] = np.nansum(block[gapped], axis=1) / np.maximum(n_present[gapped], 1)
            block[gapped] = np.where(present, block[gapped], means[gapped, None])
        block -= means[:, None]
        yield rows, _Centred(block, means, n_present)
