"""Whether some terms explain more of the expression than chance would, and how alike the samples of a group are."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import betainc, fdtri

from regloom.core.arrays import Floats
from regloom.stats.fdr import benjamini_hochberg


@dataclass(frozen=True, eq=False)
class Residuals:
    """What a linear model leaves of some genes."""

    values: Floats
    """(n_genes, n_samples)"""
    degrees_of_freedom: int

    @cached_property
    def squares(self) -> Floats:
        return np.asarray(np.einsum("ij,ij->i", self.values, self.values))

    @cached_property
    def varying(self) -> np.ndarray:
        return np.flatnonzero(self.squares > 1e-10)

    @cached_property
    def spectrum(self) -> Floats:
        """(freedom,) descending: the share of an average gene's variance that lies along each principal axis."""
        rows = self.values[self.varying] / np.sqrt(self.squares[self.varying])[:, None]
        gram = rows.T @ rows if rows.shape[1] <= len(rows) else rows @ rows.T
        shares = np.maximum(np.linalg.eigvalsh(gram)[::-1][: self.degrees_of_freedom], 0) / len(rows)
        return np.pad(shares, (0, self.degrees_of_freedom - len(shares)))


def p_explains(before: Residuals, after: Residuals, fewest: int = 2) -> float:
    """The chance that terms with no effect would lower the residuals so far, on average or in `fewest` rows.

    Such terms span k random directions among the d of the residuals. The share of one row that they take is then
    Beta(k / 2, (d - k) / 2). The mean share over all rows has the mean k / d and the variance
    2 k (d - k) (d sum(s^2) - 1) / (d^2 (d - 1) (d + 2)), where s is the `spectrum`, however the rows are correlated.
    It is matched by a beta distribution between the least and the most that k directions can take.
    """
    d, k = before.degrees_of_freedom, before.degrees_of_freedom - after.degrees_of_freedom
    if not 0 < k < d or len(before.varying) < fewest:
        return 1.0
    left = np.minimum(after.squares[before.varying] / before.squares[before.varying], 1)
    in_rows = np.sort(benjamini_hochberg(betainc((d - k) / 2, k / 2, left), len(left)))[fewest - 1]
    spectrum = before.spectrum
    least, span = spectrum[-k:].sum(), spectrum[:k].sum() - spectrum[-k:].sum()
    if span < 1e-9:
        return float(in_rows)
    mean = (k / d - least) / span
    variance = 2 * k * (d - k) * (d * spectrum @ spectrum - 1) / (d**2 * (d - 1) * (d + 2)) / span**2
    size = max(mean * (1 - mean) / variance - 1, 1e-6)
    on_average = betainc((1 - mean) * size, mean * size, np.clip(1 - (1 - left.mean() - least) / span, 0, 1))
    return float(min(1, 2 * in_rows, 2 * on_average))


def typical_correlation(before: Residuals, after: Residuals, group_size: float) -> float:
    """The median gene's correlation between samples of one group, from the residuals without and with the groups.

    Aliquots of one subject are alike in most genes. Subjects of one subtype are alike in some, and not in the median.
    """
    between, within = before.degrees_of_freedom - after.degrees_of_freedom, after.degrees_of_freedom
    if min(between, within) < 1 or not len(before.varying):
        return 0.0
    old, new = before.squares[before.varying], after.squares[before.varying]
    ratio = np.median((old - new) / between / np.maximum(new / within, 1e-12)) / fdtri(between, within, 0.5)
    return float(max(0, (ratio - 1) / (ratio - 1 + group_size)))
