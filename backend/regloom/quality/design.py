"""What the checks need to know of a study's design."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.io.tables import Names

_MOST_BLOCK_TERMS = 100
"""The checks refit their model often. Beyond this, as with hundreds of paired patients, they use the groups alone."""


@dataclass(frozen=True)
class SampleDesign:
    groups: Ints
    """(n_samples,) samples of one group are expected to be alike. -1 is no group."""
    labels: Names
    """(n_samples,) each one's group in words."""
    blocks: Floats
    """(n_samples, n_terms) what else sets samples apart, such as indicators of donors and batches."""
    replicates: Ints
    """(n_samples,) samples that share a number are known to come from one source, as two lanes of a library do."""

    def take(self, rows: Ints) -> Self:
        labels = tuple(self.labels[row] for row in rows.tolist())
        return type(self)(self.groups[rows], labels, self.blocks[rows], self.replicates[rows])

    def group_terms(self) -> Floats:
        """(n_samples, n_groups) indicators."""
        return np.asarray(self.groups[:, None] == np.unique(self.groups), dtype=np.float64)

    def terms(self) -> Floats:
        """(n_samples, n_terms) the groups and then the blocks. They may be redundant."""
        own = self.group_terms()
        return own if self.blocks.shape[1] > _MOST_BLOCK_TERMS else np.hstack([own, self.blocks])


@dataclass(frozen=True)
class Projection:
    """Least squares on some terms, in an orthonormal basis."""

    basis: Floats
    """(n_samples, rank)"""
    to_basis: Floats
    """(n_terms, rank) takes a row of terms to its row in the basis."""
    row_space: Floats
    """(n_terms, rank) orthonormal. A row of terms can be predicted only if it lies in this space."""

    @classmethod
    def of(cls, terms: Floats) -> Self:
        left, singular, right = np.linalg.svd(terms, full_matrices=False)
        kept = singular > 1e-9 * singular[0]
        return cls(left[:, kept], right[kept].T / singular[kept], right[kept].T)

    @property
    def degrees_of_freedom(self) -> int:
        return int(self.basis.shape[0] - self.basis.shape[1])

    @property
    def residual_shares(self) -> Floats:
        """(n_samples,) one less the leverage: the share of a sample's variance that shows in its residual.

        It is NaN for a sample that the terms fit exactly, such as the only one of its group.
        """
        shares = 1 - (self.basis**2).sum(axis=1)
        return np.where(shares > 1e-6, shares, np.nan)

    def residuals(self, values: Floats) -> Floats:
        """Of (n_rows, n_samples), or of (n_samples,)."""
        return np.asarray(values - values @ self.basis @ self.basis.T)
