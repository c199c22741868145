"""What is left of the genes without the factors of a study's design."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from regloom.core.arrays import Floats, Ints, Rows
from regloom.core.context import row_blocks
from regloom.core.kernels import kernel
from regloom.core.problem import Factor, Problem
from regloom.stats.design import (
    factors_of,
    indicators,
    levels_of,
    model_columns,
    nested,
    standardised_residuals,
    with_missing,
)

_SWEEPS_FOR_MISSING = 10
"""Missing values are filled with their fitted values and the fit is repeated, which converges to leaving them out."""


class SparseProduct:
    """Call it on float32 rows for their product with a sparse matrix. SciPy would transpose them, there and back."""

    def __init__(self, matrix: sparse.sparray) -> None:
        columns = sparse.csc_array(matrix, dtype=np.float32, copy=True)
        columns.eliminate_zeros()
        self._columns = columns.indptr.astype(np.uint32), columns.indices.astype(np.uint32), columns.data

    def __call__(self, rows: Floats) -> Floats:
        products = np.empty((len(rows), len(self._columns[0]) - 1), dtype=np.float32)
        _multiply(np.ascontiguousarray(rows, dtype=np.float32), *self._columns, products)
        return products


@kernel
def _multiply(
    rows: Floats, starts: NDArray[np.uint32], indices: NDArray[np.uint32], weights: Floats, products: Floats
) -> None:
    """Four rows at a time, which share the reading of each entry. The last row fills up the last four."""
    last = len(rows) - 1
    for first in range(0, len(rows), 4):
        a, b = np.uint64(first), np.uint64(min(first + 1, last))
        c, d = np.uint64(min(first + 2, last)), np.uint64(min(first + 3, last))
        for column in range(len(starts) - 1):
            sum_a = sum_b = sum_c = sum_d = 0.0
            entry = starts[column]
            while entry < starts[column + 1]:
                index, weight = indices[entry], weights[entry]
                sum_a += weight * rows[a, index]
                sum_b += weight * rows[b, index]
                sum_c += weight * rows[c, index]
                sum_d += weight * rows[d, index]
                entry += np.uint32(1)
            products[a, column], products[b, column] = sum_a, sum_b
            products[c, column], products[d, column] = sum_c, sum_d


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
        groups = indicators(finest[0] if finest else np.zeros(n_samples, dtype=np.int64))
        blocks = [*map(indicators, finest[1:]), *(model_columns(one) for one in factors if one.values is not None)]
        others = sparse.hstack([sparse.csr_array((n_samples, 0)), *blocks], format="csr", dtype=np.float64)
        self._sizes, shared = groups.sum(axis=0), (groups.T @ others).toarray()
        group_means = shared / self._sizes[:, None]
        variances, axes = np.linalg.eigh((others.T @ others).toarray() - shared.T @ group_means)
        kept = variances > 1e-7 * n_samples
        self._whitening = axes[:, kept] / np.sqrt(variances[kept])
        self._group_means = group_means @ self._whitening
        columns = sparse.hstack([groups, others])
        self._sums, self._fitted = SparseProduct(columns), SparseProduct(columns.T)
        self.degrees_of_freedom = n_samples - len(self._sizes) - int(kept.sum())
        """The dimension of the residuals: n_samples - 1 with no factor."""
        self.varying = np.flatnonzero(groups @ self._sizes > 1)
        """The samples that can have a residual, which one alone in its group cannot."""

    def __call__(self, values: Rows) -> Floats:
        """A missing value stays out of the fit, and has the residual 0."""
        residuals = np.empty(values.shape, dtype=np.float32)
        for rows in row_blocks(values.shape):
            part = values[rows]
            np.subtract(part, self._fit(part), out=residuals[rows])
            # One missing value leaves its whole group without a fit.
            if len(gapped := np.flatnonzero(np.isnan(residuals[rows].max(axis=1)))):
                residuals[rows.start + gapped] = self._with_missing(part[gapped])
        return residuals

    def _with_missing(self, values: Floats) -> Floats:
        missing = np.isnan(values)
        means = np.nansum(values, axis=1, keepdims=True) / np.maximum((~missing).sum(axis=1, keepdims=True), 1)
        residuals = np.where(missing, 0, values - means).astype(np.float32)
        for _ in range(_SWEEPS_FOR_MISSING):
            residuals = np.where(missing, 0, residuals - self._fit(residuals))
        return residuals

    def _fit(self, values: Floats) -> Floats:
        in_groups, in_others = np.hsplit(self._sums(values).astype(np.float64), [len(self._sizes)])
        effects = in_others @ self._whitening - in_groups @ self._group_means
        means = in_groups / self._sizes - effects @ self._group_means.T
        return self._fitted(np.hstack([means, effects @ self._whitening.T]))


def within_groups(problem: Problem) -> Floats:
    """(n_genes, n_samples) standardised residuals from all the factors. A gene that they explain wholly is 0."""
    factors = factors_of(problem.design)
    if not factors:
        return problem.standardised
    return standardised_residuals(Projection(factors, problem.n_samples)(with_missing(problem)))
