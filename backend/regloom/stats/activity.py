"""The activity of regulators, from the expression of their known targets.

The univariate linear model (ULM; Badia-i-Mompel et al. 2022) regresses a profile, across genes, on a regulator's
weights, which are zero for genes that are not its targets. The activity is the t value of the slope.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from regloom.core.arrays import Floats, Ints
from regloom.core.context import blocks

Weights = Any
"""(n_regulators, n_genes) scipy.sparse.csr_array."""
_VALUES_AT_ONCE = 2**21
_TREND_TERMS = 5


def weight_matrix(regulator: Ints, target: Ints, weight: Floats, shape: tuple[int, int]) -> Weights:
    """(n_regulators, n_genes) weights, from (n_edges,) rows, columns and values."""
    return sparse.csr_array((weight.astype(np.float64), (regulator, target)), shape=shape)


@dataclass(frozen=True)
class Sums:
    """The sums over genes that a correlation needs of one side. The arrays broadcast against each other."""

    total: Floats
    squares: Floats


def t_values(products: Floats, weights: Sums, values: Sums, n_genes: Floats | int) -> Floats:
    """t = r sqrt((n - 2) / (1 - r^2)), where r correlates weights with values over n genes. 0 where either is flat."""
    precision = products.dtype
    products = products - (weights.total / n_genes).astype(precision) * values.total.astype(precision)
    products *= _inverse_norm(weights, n_genes).astype(precision)
    products *= _inverse_norm(values, n_genes).astype(precision)
    unexplained = np.maximum(1 - products * products, 1e-6)
    unexplained /= np.maximum(np.asarray(n_genes) - 2, 1).astype(precision)
    return np.asarray(products / np.sqrt(unexplained))


def _inverse_norm(sums: Sums, n_genes: Floats | int) -> Floats:
    spread = sums.squares - sums.total**2 / n_genes
    return np.asarray(1 / np.sqrt(np.where(spread > 1e-9 * sums.squares, spread, np.inf)))


def ulm(weights: Weights, values: Floats) -> Floats:
    """(n_regulators, n_profiles) activities in (n_genes, n_profiles) values. A profile's missing genes are left out."""
    step = max(16, _VALUES_AT_ONCE // len(values))
    if values.shape[1] > step:
        return np.hstack([ulm(weights, values[:, part]) for part in blocks(values.shape[1], step)])
    present = ~np.isnan(values)
    filled = np.where(present, values, 0).astype(np.float64)
    if (present == present[:, :1]).all():  # Profiles that lack the same genes share the sums of the weights.
        present = present[:, :1]
    counted = present.astype(np.float64)
    return t_values(
        weights @ filled,
        Sums(weights @ counted, with_values(weights, weights.data**2) @ counted),
        Sums(filled.sum(axis=0), np.einsum("ij,ij->j", filled, filled)),
        np.maximum(counted.sum(axis=0), 1),
    )


def with_values(weights: Weights, values: Floats) -> Weights:
    """The same targets with other (n_edges,) weights. The indices are shared, not copied."""
    return sparse.csr_array((values, weights.indices, weights.indptr), weights.shape)


def pattern(weights: Weights) -> Weights:
    """1 for every target."""
    return with_values(weights, np.ones_like(weights.data))


def scaled_rows(weights: Weights, factors: Floats) -> Weights:
    """Each row times its own of (n_rows,) factors."""
    return with_values(weights, weights.data * np.repeat(factors, np.diff(weights.indptr)).astype(weights.dtype))


def unit_rows(weights: Weights) -> Weights:
    """Each row at a length of 1, so that a regulon counts the same whatever its size and units."""
    squares = with_values(weights, weights.data**2).sum(axis=1)
    return scaled_rows(weights, 1 / np.sqrt(np.where(squares > 0, squares, 1)))


def orthonormal(terms: Floats) -> Floats:
    """(n_genes, rank) a basis of terms that may be redundant or empty."""
    terms = terms / np.maximum(np.linalg.norm(terms, axis=0), 1e-30)
    variances, rotation = np.linalg.eigh(terms.T @ terms)
    kept = variances > 1e-8
    return np.asarray(terms @ (rotation[:, kept] / np.sqrt(variances[kept])))


def remove_trends(values: Floats, abundance: Floats) -> None:
    """Take from each profile of (n_genes, n_profiles) its own trend with (n_genes,) abundances, in place."""
    curve = orthonormal(np.vander(abundance - abundance.mean(), _TREND_TERMS)).astype(values.dtype)
    along = curve.T @ values
    values -= curve @ (along - along.mean(axis=1, keepdims=True))


def residuals(values: Floats, axes: Floats) -> Floats:
    """(n_genes, n_profiles) values less their projection on `orthonormal` axes."""
    return np.asarray(values - axes @ (axes.T @ values))
