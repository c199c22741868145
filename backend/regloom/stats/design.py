"""The linear model of a study's design: which factors relate its samples.

Factors add up, crossed or nested. They are never removed from what a method ranks, only from the evidence on which an
edge is selected. Time is no factor: it shapes the permutation null.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from regloom.core.arrays import Floats, Ints, LazyRows
from regloom.core.context import row_blocks
from regloom.core.problem import Design, Factor, Problem

MANY_GROUPS = 20
"""From this many groups, their means are a sample in which two genes can be tested. A few are fixed kinds, such as cell
types, in which any two markers of one kind agree."""
_SAMPLES_PER_KNOT = 40
"""Each knot of a trend costs a degree of freedom, so a small study gets a straight line."""
_MOST_KNOTS = 12
"""Enough for any smooth trend."""
_MOST_UNLABELLED = 1000
"""More samples without a label share one group, since a group for each would make the model too large."""


def factors_of(design: Design) -> tuple[Factor, ...]:
    """The design's factors. Where none were looked for, its replicates outside time courses and its removed batches."""
    if design.factors is not None:
        return design.factors
    replicates = np.where(design.series < 0, design.group, -1)
    factors = [Factor("condition", replicates)] if 1 < n_levels(replicates) < np.count_nonzero(replicates >= 0) else []
    return (*factors, *([] if design.removed_batch is None else [Factor("batch", design.removed_batch)]))


def n_levels(codes: Ints) -> int:
    """How many distinct codes there are, besides -1."""
    return len(np.unique(codes[codes >= 0]))


def codes(*keys: Ints | Floats) -> Ints:
    """Number the distinct combinations of some keys from 0, in sorted order."""
    numbers = np.zeros(len(keys[0]), dtype=np.int64)
    for key in keys:
        ranks = np.unique(key, return_inverse=True)[1] if key.dtype.kind == "f" else key - key.min(initial=0)
        numbers = np.unique(numbers * (ranks.max(initial=0) + 1) + ranks, return_inverse=True)[1]
    return numbers


def groups_of(codes: Ints) -> Ints:
    """(n_samples,) codes from 0 with no gap, in which each sample without a label is a group of its own."""
    return np.unique(np.where(codes < 0, -1 - np.arange(len(codes)), codes), return_inverse=True)[1]


def levels_of(factor: Factor) -> Ints:
    """(n_samples,) codes from 0 with no gap. Unlabelled samples share one, or have one each among many groups."""
    if n_levels(factor.codes) >= MANY_GROUPS and np.count_nonzero(factor.codes < 0) <= _MOST_UNLABELLED:
        return groups_of(factor.codes)
    return np.unique(factor.codes, return_inverse=True)[1]


def nested(inner: Ints, outer: Ints) -> bool:
    """Whether the samples that share a code of `inner` always share one of `outer`."""
    return len(np.unique(inner * (outer.max() + 2) + outer + 1)) == len(np.unique(inner))


def same_groups(first: Ints, second: Ints) -> bool:
    """Whether two sets of codes divide the samples alike."""
    return nested(first, second) and nested(second, first)


def has_units(factor: Factor) -> bool:
    """Whether a factor has enough independent groups to count each as one observation, as donors may."""
    return factor.values is None and factor.independent and n_levels(factor.codes) >= MANY_GROUPS


def unit_factors(design: Design) -> list[Factor]:
    """The factors whose groups count as observations, the coarsest first."""
    return sorted(filter(has_units, factors_of(design)), key=lambda factor: levels_of(factor).max())


def outside(factor: Factor, factors: Sequence[Factor]) -> list[Factor]:
    """The factors that are coarser than one, or cross it. Removing those inside it would remove its own means."""
    levels = levels_of(factor)
    return [other for other in factors if other.values is not None or not nested(levels_of(other), levels)]


def indicators(codes: Ints) -> sparse.csr_array:
    """(n_samples, n_levels) 1 where a sample has a level. The samples without a label share one."""
    levels = np.unique(codes, return_inverse=True)[1]
    return sparse.csr_array((np.ones(len(codes), dtype=np.float32), (np.arange(len(codes)), levels)))


def usual_knots(n_samples: int) -> int:
    """Of a trend through so many samples."""
    return int(np.clip(n_samples // _SAMPLES_PER_KNOT, 2, _MOST_KNOTS))


def model_columns(factor: Factor) -> sparse.csr_array:
    """(n_samples, k) a factor's indicators or, for a measurement, a linear spline in each of its groups."""
    if factor.values is None:
        return indicators(levels_of(factor))
    known = ~np.isnan(factor.values)
    groups = indicators(factor.codes)
    shares = np.linspace(0, 1, factor.knots or usual_knots(int(known.sum()) // groups.shape[1]))
    knots = np.unique(np.quantile(factor.values[known], shares)) if known.any() else np.zeros(0)
    hats = [np.where(known, np.interp(factor.values, knots, peak), 0) for peak in np.eye(len(knots))]
    return sparse.hstack([groups * hat[:, None].astype(np.float32) for hat in (*hats, ~known)], format="csr")


def with_missing(problem: Problem) -> LazyRows:
    """(n_genes, n_samples) the standardised values, with NaN where one is missing."""
    moments = problem.moments

    def compute(genes: Ints) -> Floats:
        rows = problem.values[genes]
        rows -= moments.means[genes, None]
        rows *= moments.scales[genes, None]
        return rows

    return LazyRows(problem.values.shape, compute)


def without_missing(problem: Problem) -> LazyRows:
    """(n_genes, n_samples) `problem.standardised`, without holding it."""
    profiles = with_missing(problem)
    return LazyRows(profiles.shape, lambda genes: zero_filled(profiles[genes]))


def missing_as(source: Floats, values: Floats) -> Floats:
    """`values`, with NaN where `source` has it."""
    missing = np.isnan(source)
    return np.where(missing, source, values) if missing.any() else values


def zero_filled(profiles: Floats) -> Floats:
    """In place, with 0 for each missing value."""
    np.copyto(profiles, 0, where=np.isnan(profiles))
    return profiles


def standardised_residuals(residuals: Floats) -> Floats:
    """Standardise the residuals of standardised genes in place. Those that are only rounding error become 0."""
    residuals, n_samples = np.asarray(residuals, dtype=np.float32), residuals.shape[1]
    for block in row_blocks(residuals.shape):
        rows = residuals[block]
        rows -= np.einsum("ij->i", rows)[:, None] / n_samples
        variances = np.einsum("ij,ij->i", rows, rows)[:, None] / n_samples
        rows *= (variances >= 1e-9) / np.sqrt(np.maximum(variances, 1e-9))
    return residuals
