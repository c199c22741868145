"""The activity of regulators, from the expression of their known targets.

The univariate linear model (ULM; Badia-i-Mompel et al. 2022) regresses a profile, across genes, on a regulator's
weights, which are zero for genes that are not its targets. The activity is the t value of the slope.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from regloom.core.arrays import Floats, Ints

Weights = Any
"""(n_regulators, n_genes) scipy.sparse.csr_array."""


def weight_matrix(regulator: Ints, target: Ints, weight: Floats, shape: tuple[int, int]) -> Weights:
    return sparse.csr_array((weight.astype(np.float64), (regulator, target)), shape=shape)


@dataclass(frozen=True)
class Sums:
    """The sums over genes that a correlation needs of one side. The arrays broadcast against each other."""

    total: Floats
    squares: Floats


def t_values(products: Floats, weights: Sums, values: Sums, n_genes: Floats | int) -> Floats:
    """t = r sqrt((n - 2) / (1 - r^2)), where r correlates weights with values over n genes. 0 where either is flat."""
    spread = (weights.squares - weights.total**2 / n_genes) * (values.squares - values.total**2 / n_genes)
    covariance = products - weights.total * values.total / n_genes
    flat = spread <= 1e-12 * weights.squares * values.squares
    unexplained = np.where(flat, np.inf, np.maximum(spread - covariance**2, 1e-12 * spread))
    return np.asarray(covariance * np.sqrt(np.maximum(n_genes - 2, 0) / unexplained))


def ulm(weights: Weights, values: Floats) -> Floats:
    """(n_regulators, n_profiles) activities in (n_genes, n_profiles) values. A profile's missing genes are left out."""
    present = ~np.isnan(values)
    filled = np.where(present, values, 0).astype(np.float64)
    counted = np.ones((len(values), 1)) if present.all() else present.astype(np.float64)
    return t_values(
        weights @ filled,
        Sums(weights @ counted, weights.power(2) @ counted),
        Sums(filled.sum(axis=0), np.einsum("ij,ij->j", filled, filled)),
        np.maximum(counted.sum(axis=0), 1),
    )
