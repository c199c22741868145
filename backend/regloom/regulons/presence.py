"""Whether a regulator is there to act. It is called silent only on positive evidence: unknown is not silent."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints
from regloom.prepare.counts import MIN_COUNT
from regloom.regulons.comparisons import Contrast

Sides = list[Bools]
"""For each side of a contrast, its (n_samples,) members."""
_RARE = 0.05
"""Of the mean gene's count: about 3 reads in a million. A shallow library cannot show that a gene is rarer."""
_TRACE = 0.01
"""Of the mean gene's count. Among very many cells, ambient RNA alone gives every gene some counts."""
_UNSEEN = 3
"""A gene with no reads may still be expected to have this many, at 95% confidence."""
_CLEAR_CHANGE = 0.01
"""A gene with so small a p-value has reads on one side at least."""
_WHOLE_GENOMES = ((12_000, 2 / 3), (4_000, 0.9))
"""Genes in the matrix, and the share of the known targets among them: an animal or plant, and a microbe."""
_LEAST_MEASURED = 0.6
"""Of the regulators. If fewer are in the matrix, they go by other names or were taken out."""
_SMALL_RNA = re.compile(r"(?:[a-z]{3}-)?(?:mir|let)-?\d|mirlet", re.IGNORECASE)
"""As in MIR21 and hsa-let-7a. Ordinary libraries do not capture these."""


@dataclass(frozen=True)
class Presence:
    """Of one contrast. Every array is (n_regulators,)."""

    expression: Floats
    """On the side where it is higher, or NaN."""
    expressed: Bools
    silent: Bools
    """A regulator that is neither is not known."""
    share: Floats
    """Its count over the mean gene's, where there are counts, and NaN otherwise."""

    @classmethod
    def unknown(cls, count: int) -> "Presence":
        blank, neither = np.full(count, np.nan), np.zeros(count, dtype=bool)
        return cls(blank, neither, neither, blank)


def covers_genome(n_genes: int, share_of_targets: float, share_of_regulators: float) -> bool:
    """Such a matrix lacks only genes with next to no reads. A panel, or a table that was cut, lacks others too."""
    whole = any(n_genes >= least and share_of_targets >= share for least, share in _WHOLE_GENOMES)
    return whole and share_of_regulators >= _LEAST_MEASURED


def is_small_rna(name: str) -> bool:
    return bool(_SMALL_RNA.match(name))


def sides_of(contrast: Contrast) -> Sides:
    """The samples of each group that it compares. A level that is set against the rest is judged by itself."""
    groups = contrast.members[contrast.weights > 0] if contrast.kind == "marker" else contrast.members
    sides = [side for group in groups if (side := contrast.groups == group).any()]
    return sides or [contrast.groups >= 0]


def in_counts(counts: Floats, factors: Floats, contrasts: Sequence[Sides], own: Ints, missing: Bools) -> list[Presence]:
    """From (n_genes, n_samples) counts and their size factors. One side is enough, so a knockout is expressed."""
    rows, known = _rows(counts, own), ~np.isnan(counts)
    typical = counts.sum(axis=0, where=known) / max(np.count_nonzero(counts.sum(axis=1, where=known)), 1)
    reaching = rows >= MIN_COUNT * factors

    def judged(sides: Sides) -> Presence:
        level = np.fmax.reduce([np.mean(rows[:, side] / factors[side], axis=1) for side in sides])
        expressed = np.any([2 * reaching[:, side].sum(axis=1) > side.sum() for side in sides], axis=0)
        expressed |= level >= 2 * MIN_COUNT
        share = np.max([(rows[:, side].sum(axis=1) + _UNSEEN) / typical[side].sum() for side in sides], axis=0)
        return Presence(np.where(missing, 0, level), expressed, ((share < _RARE) & ~expressed) | missing, share)

    return list(map(judged, contrasts))


def in_cells(sums: Floats, own: Ints) -> Presence:
    """From (n_genes, n_sides) counts summed over cells, in which dropout has averaged out if there are enough."""
    rows, totals = _rows(sums, own), np.maximum(sums.sum(axis=0), 1)
    typical = totals / max(np.count_nonzero(sums.sum(axis=1)), 1)
    expressed = np.any(rows >= np.maximum(MIN_COUNT, _TRACE * typical), axis=1)
    share = np.max((rows + _UNSEEN) / typical, axis=1)
    return Presence(np.max(rows / totals * 1e6, axis=1), expressed, (share < _RARE) & ~expressed, share)


def in_levels(values: Floats, contrasts: Sequence[Sides], own: Ints, unit: float | None) -> list[Presence]:
    """From (n_genes, n_samples) values other than counts: TPM and the like, whose filter is `unit`, or logarithms.

    Genes are often active at a little under one TPM. An array's intensities have no zero, so none is silent there.
    """
    rows = _rows(values, own)
    present, from_zero = ~np.isnan(rows), np.nanmin(values) == 0
    low = np.nanquantile(np.fmax.reduce(values, axis=1), 0.25)

    def judged(sides: Sides) -> Presence:
        with np.errstate(invalid="ignore"):
            level = np.fmax.reduce([np.nansum(rows[:, side], axis=1) / present[:, side].sum(axis=1) for side in sides])
        if unit is None:
            return Presence(level, level > max(low, 1), (level == 0) & from_zero, level * np.nan)
        return Presence(level, level >= unit, level < unit / 2, level * np.nan)

    return list(map(judged, contrasts))


def in_table(means: Floats, p_values: Floats, own: Ints, *, of_counts: bool) -> Presence:
    """From a table's (n_genes,) log2 means over all samples, of which one side of several may hold the whole.

    Only means `of_counts`, as DESeq2 gives them, have a known zero.
    """
    level, unknown = _rows(means, own), Presence.unknown(len(own))
    if np.isnan(means).all():
        return unknown
    if not of_counts:
        return replace(unknown, expression=level, expressed=level > np.nanquantile(means, 0.25))
    level = 2**level - 1
    share = 2 * level / np.mean(2 ** means[means > 0] - 1)
    silent = (level < MIN_COUNT / 2) & (share < _RARE) & ~(_rows(p_values, own) < _CLEAR_CHANGE)
    return Presence(level, level >= MIN_COUNT, silent, share)


def _rows(values: Floats, own: Ints) -> Floats:
    """The row -1 is all NaN."""
    rows = values[own].astype(np.float64)
    rows[own < 0] = np.nan
    return rows
