"""The linear model of a study's design: which factors relate its samples, and what is left without them.

Factors add up, crossed or nested. They are never removed from what a method ranks, only from the evidence on which an
edge is selected. Time is no factor: it shapes the permutation null.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from regloom.core.arrays import Floats, Ints, LazyRows, Rows
from regloom.core.context import row_blocks
from regloom.core.problem import Design, Factor, Problem, standardise

MANY_GROUPS = 20
"""From this many groups, their means are a sample in which two genes can be tested. A few are fixed kinds, such as cell
types, in which any two markers of one kind agree."""
_SAMPLES_PER_KNOT = 40
"""Each knot of a trend costs a degree of freedom, so a small study gets a straight line."""
_MOST_KNOTS = 12
"""Enough for any smooth trend."""
_MOST_UNLABELLED = 1000
"""More samples without a label share one group, since a group for each would make the model too large."""
_SWEEPS_FOR_MISSING = 10
"""Missing values are filled with their fitted values and the fit is repeated, which converges to leaving them out."""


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


class Projection:
    """Call it on (n_genes, n_samples) values for their least-squares residuals from a mean and some factors.

    The factor with the most levels is removed by subtracting its means (M), and the columns Z of the others by
    Frisch and Waugh's theorem, as M Z (Z' M Z)^+ Z' M y. So thousands of donors need no large matrix.
    """

    def __init__(self, factors: Sequence[Factor], n_samples: int) -> None:
        finest: list[Ints] = []
        for levels in sorted((levels_of(factor) for factor in factors if factor.values is None), key=np.max)[::-1]:
            if not any(nested(finer, levels) for finer in finest):
                finest.append(levels)
        self._groups = indicators(finest[0] if finest else np.zeros(n_samples, dtype=np.int64))
        self._sizes = self._groups.sum(axis=0)
        others = [*map(indicators, finest[1:]), *(model_columns(one) for one in factors if one.values is not None)]
        self._others = sparse.hstack([sparse.csr_array((n_samples, 0), dtype=np.float32), *others], format="csr")
        exact = self._others.astype(np.float64)
        shared = (self._groups.T @ exact).toarray()
        variances, axes = np.linalg.eigh((exact.T @ exact).toarray() - shared.T @ (shared / self._sizes[:, None]))
        kept = variances > 1e-7 * n_samples
        self._columns = sparse.hstack([self._groups, self._others], format="csr")
        self._group_means = (shared / self._sizes[:, None]).astype(np.float32)
        self._whitening = (axes[:, kept] / np.sqrt(variances[kept])).astype(np.float32)
        self.freedom = n_samples - len(self._sizes) - int(kept.sum())
        """The dimension of the residuals: n_samples - 1 with no factor."""
        self.varying = np.flatnonzero(self._groups @ self._sizes > 1)
        """The samples that can have a residual, which one alone in its group cannot."""

    def __call__(self, values: Rows) -> Floats:
        """A missing value stays out of the fit, and has the residual 0."""
        residuals = np.empty(values.shape, dtype=np.float32)
        for rows in row_blocks(values.shape):
            part = np.array(values[rows].T, dtype=np.float32, order="C")
            missing = np.isnan(part)
            if missing.any():
                part = np.where(missing, 0, part - np.nansum(part, axis=0) / np.maximum((~missing).sum(axis=0), 1))
                for _ in range(_SWEEPS_FOR_MISSING):
                    part = np.where(missing, 0, self._remove(part))
                residuals[rows] = part.T
            else:
                residuals[rows] = self._remove(part).T
        return residuals

    def _remove(self, columns: Floats) -> Floats:
        """In place."""
        columns -= self._groups @ (self._groups.T @ columns / self._sizes[:, None])
        if self._whitening.size:
            effects = self._whitening @ (self._whitening.T @ (self._others.T @ columns))
            columns -= self._columns @ np.concatenate([-self._group_means @ effects, effects])
        return columns


def within_groups(problem: Problem) -> Floats:
    """(n_genes, n_samples) standardised residuals from all the factors. A gene that they explain wholly is 0."""
    factors = factors_of(problem.design)
    if not factors:
        return problem.standardised
    return standardised_residuals(Projection(factors, problem.n_samples)(with_missing(problem)))


def with_missing(problem: Problem) -> LazyRows:
    """(n_genes, n_samples) the standardised values, with NaN where one is missing."""
    return LazyRows(problem.values.shape, lambda genes: missing_as(rows := problem.values[genes], standardise(rows)))


def missing_as(source: Floats, values: Floats) -> Floats:
    """`values`, with NaN where `source` has it."""
    missing = np.isnan(source)
    return np.where(missing, source, values) if missing.any() else values


def standardised_residuals(residuals: Floats) -> Floats:
    """Standardise the residuals of standardised genes, without magnifying those that are only rounding error."""
    residuals[np.einsum("ij,ij->i", residuals, residuals) < 1e-9 * residuals.shape[1]] = 0
    return standardise(residuals)
