"""Shrunk partial correlations without a genes x genes inverse.

Let X be the predictors' profiles at unit length, R = XX' their correlation matrix with eigenvalues d, and
c = shrinkage / (1 - shrinkage). Inverting (1 - shrinkage) R + shrinkage I is then a ridge regression with penalty c,
and in R's eigenvectors that is a division by c + d. There are at most min(n_predictors, n_samples) of them.
"""

from dataclasses import dataclass
from functools import reduce
from typing import Self

import numpy as np
from scipy.linalg import eigh

from regloom.core.arrays import Floats, Ints
from regloom.core.kernels import kernel


@dataclass(frozen=True)
class Spectrum:
    """The principal axes of the genes that are held fixed."""

    eigenvalues: Floats
    """(n_axes,)"""
    coordinates: Floats
    """(n_predictors, n_axes) of profiles at unit length."""
    factors: tuple[Floats, ...]
    """Their product is the (n_samples, n_axes) axes, which with very many samples are not worth forming."""

    @classmethod
    def of(cls, profiles: Floats) -> Self:
        """Of (n_predictors, n_samples) standardised profiles, which are overwritten, and in their precision.

        The smaller of the predictors' and the samples' cross-products is decomposed.
        """
        unit, (n_predictors, n_samples) = profiles, profiles.shape
        unit /= n_samples**0.5
        wide = n_predictors >= n_samples
        eigenvalues, vectors = eigh(unit.T @ unit if wide else unit @ unit.T, driver="evd", overwrite_a=True)
        kept = eigenvalues > max(1e-10, np.finfo(unit.dtype).eps * eigenvalues[-1])
        eigenvalues, vectors = eigenvalues[kept], vectors[:, kept]
        if wide:
            coordinates, factors = unit @ vectors, [vectors / n_samples**0.5]
        else:
            coordinates, factors = vectors * np.sqrt(eigenvalues), [unit.T, vectors / np.sqrt(n_samples * eigenvalues)]
            if n_samples < 8 * n_predictors:
                factors = [factors[0] @ factors[1]]
        return cls(eigenvalues, coordinates, tuple(factor.astype(np.float32, copy=False) for factor in factors))

    def project(self, profiles: Floats) -> Floats:
        """(n_profiles, n_axes) float32, the coordinates of standardised profiles."""
        return reduce(np.matmul, self.factors, profiles)

    def unexplained(self, ridge: float) -> Floats:
        """(n_predictors,) the diagonal of c (R + cI)^-1."""
        explained = np.einsum("ij,ij,j->i", self.coordinates, self.coordinates, 1 / (ridge + self.eigenvalues))
        return np.asarray(1 - explained)

    def residual(self, coordinates: Floats, ridge: float) -> Floats:
        """What the penalised regression on the predictors leaves of each unit profile's sum of squares."""
        fitted = np.square(coordinates) @ (self.eigenvalues / (ridge + self.eigenvalues))
        return np.asarray(np.maximum(1 - fitted, 1e-7))


class PartialCorrelations:
    """Signed partial correlations of target profiles with each regulator, given the other predictors."""

    def __init__(self, spectrum: Spectrum, positions: Ints, regulators: Ints, shrinkage: float) -> None:
        """`positions` are (n_genes,) each gene's place among the spectrum's predictors, or -1."""
        self._spectrum, self._positions = spectrum, positions
        self._ridge = shrinkage / (1 - shrinkage)
        self._columns = positions[regulators]
        self._coordinates = spectrum.coordinates.astype(np.float32)
        self._weights = (spectrum.coordinates / (self._ridge + spectrum.eigenvalues)).astype(np.float32)
        self._regulator_weights = self._weights[self._columns].T
        self._unexplained = spectrum.unexplained(self._ridge).astype(np.float32)

    def __call__(self, coordinates: Floats, genes: Ints) -> Floats:
        """(n_targets, n_regulators), from the targets' coordinates. A gene is left out of its own predictors."""
        slopes = coordinates @ self._regulator_weights
        noise = (1 + self._spectrum.residual(coordinates, self._ridge) / self._ridge).astype(np.float32)
        own = self._positions[genes]
        inside = own >= 0
        own_slopes = np.einsum("ij,ij->i", coordinates[inside], self._weights[own[inside]])
        couplings = np.zeros((len(own_slopes) + 1, len(self._columns)), dtype=np.float32)
        np.matmul(self._coordinates[own[inside]], self._regulator_weights, out=couplings[:-1])
        diagonal, own_diagonal = self._unexplained[self._columns], self._unexplained[own]
        _to_partial(slopes, noise, diagonal, self._columns, own, own_diagonal, own_slopes, couplings)
        return slopes


@kernel
def _to_partial(
    slopes: Floats,
    noise: Floats,
    diagonal: Floats,
    columns: Ints,
    own: Ints,
    own_diagonal: Floats,
    own_slopes: Floats,
    couplings: Floats,
) -> None:
    """Turn ridge slopes b into b / sqrt(a s + b^2) in place, with a from `diagonal` and s from `noise`.

    A target that is itself a predictor is first taken out of the regression, by a rank-one update. The others use
    the last row of `couplings`, which is 0.
    """
    inside = 0
    for target in range(len(slopes)):
        row, coupling = slopes[target], couplings[-1]
        shift, scale, spread = np.float32(0), np.float32(0), noise[target]
        if own[target] >= 0:
            coupling, scale = couplings[inside], np.float32(1) / own_diagonal[target]
            shift = own_slopes[inside] * scale
            spread += own_slopes[inside] * shift
            inside += 1
        for column in range(len(row)):
            slope = row[column] + coupling[column] * shift
            left = max(diagonal[column] - coupling[column] * coupling[column] * scale, np.float32(1e-9))
            row[column] = slope / np.sqrt(left * spread + slope * slope) if columns[column] != own[target] else 0
