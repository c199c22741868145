"""A linear model for each row of a matrix, with variances moderated across the rows (Smyth 2004, as in limma)."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from scipy import sparse
from scipy.special import digamma, polygamma, stdtr

from regloom.core.arrays import Floats, Ints
from regloom.core.context import blocks

Contrasts: TypeAlias = Floats | sparse.sparray
"""(n_groups + n_terms, n_contrasts)"""
_VALUES_AT_ONCE = 2**20
"""More than fit in the cache, since each block repeats the work on the contrasts."""


@dataclass(frozen=True)
class Fit:
    effects: Floats
    """(n_rows, n_contrasts), NaN where a row's missing values leave a contrast undetermined."""
    unit_variances: Floats
    """(n_rows, n_contrasts) the variance of each effect, for a residual variance of 1."""
    variances: Floats
    """(n_rows,) residual variances, NaN without a degree of freedom."""
    degrees_of_freedom: Floats
    """(n_rows,) residual degrees of freedom."""

    def of_contrasts(self, columns: slice) -> "Fit":
        return Fit(self.effects[:, columns], self.unit_variances[:, columns], self.variances, self.degrees_of_freedom)


@dataclass(frozen=True)
class ModeratedTest:
    errors: Floats
    """(n_rows, n_contrasts) standard errors; likewise `t` and the two-sided `p_values`."""
    t: Floats
    p_values: Floats
    degrees_of_freedom: Floats
    """(n_rows,) the residual and the prior degrees of freedom together."""
    prior_degrees_of_freedom: float


class LeastSquares:
    """Weighted least squares on the indicators of some groups and on (n_samples, n_terms), which may be redundant.

    The groups are absorbed by taking their means from the values and from the terms (Frisch and Waugh 1933), so that
    the cost is linear in their number. A contrast has a weight for each of `n_groups`, and then one for each term.
    """

    def __init__(
        self, terms: Floats, groups: Ints | None = None, n_groups: int = 0, weights: Floats | None = None
    ) -> None:
        n_samples = len(terms)
        weights = np.ones(n_samples) if weights is None else weights
        members = sparse.csr_array((n_groups, n_samples))
        if groups is not None:
            members = sparse.csr_array((np.ones(n_samples), (groups, np.arange(n_samples))), (n_groups, n_samples))
        totals = members @ weights
        self._empty, self._roots, self._members = totals == 0, np.sqrt(weights), members
        self._inverse_totals = 1 / np.where(self._empty, np.inf, totals)
        self._averaging = sparse.diags_array(self._inverse_totals) @ members @ sparse.diags_array(weights)
        self._term_means = self._averaging @ terms
        centred = (terms - members.T @ self._term_means) * self._roots[:, None]
        left, singular, right = np.linalg.svd(centred, full_matrices=False)
        kept = singular > 1e-9 * np.linalg.norm(terms * self._roots[:, None])
        self._left, self._singular, self._right = left[:, kept], singular[kept], right[kept]
        self.degrees_of_freedom = n_samples - int(np.count_nonzero(totals)) - int(kept.sum())
        """The residual degrees of freedom."""

    def unit_variances(self, contrasts: Contrasts) -> Floats:
        """(n_contrasts,) the variance of each for a residual variance of 1, or NaN if the design leaves it open."""
        of_groups, rest = self._split(contrasts)
        along = self._right @ rest
        determined = np.abs(self._right.T @ along - rest).max(axis=0, initial=0) < 1e-6
        determined &= abs(of_groups).T @ self._empty == 0
        variances = of_groups.power(2).T @ self._inverse_totals + np.square(along / self._singular[:, None]).sum(axis=0)
        return np.where(determined, variances, np.nan)

    def effects(self, values: Floats, contrasts: Contrasts) -> Floats:
        """(n_rows, n_contrasts) for (n_rows, n_samples) values. They mean something where `unit_variances` does."""
        of_groups, rest = self._split(contrasts)
        along = self._right @ rest / self._singular[:, None]
        of_terms = values @ (self._left * self._roots[:, None]) @ along
        return np.asarray((of_groups.T @ (self._averaging @ values.T)).T + of_terms)

    def residuals(self, values: Floats) -> Floats:
        """(n_rows, n_samples), each times the root of its sample's weight."""
        centred = (values - (self._members.T @ (self._averaging @ values.T)).T) * self._roots
        return np.asarray(centred - centred @ self._left @ self._left.T)

    def _split(self, contrasts: Contrasts) -> tuple[sparse.csr_array, Floats]:
        """The weights of the groups, and those of the terms less what the groups' means hold of the terms."""
        every, n_groups = sparse.csr_array(contrasts), len(self._empty)
        return every[:n_groups], every[n_groups:].toarray() - (every[:n_groups].T @ self._term_means).T


def estimable(design: Floats, contrasts: Floats) -> np.ndarray:
    """(n_contrasts,) whether each column of (n_terms, n_contrasts) lies in the row space of (n_samples, n_terms)."""
    return ~np.isnan(LeastSquares(design).unit_variances(contrasts))


def fit(
    values: Floats, design: Floats, contrasts: Contrasts, weights: Floats | None = None, groups: Ints | None = None
) -> Fit:
    """Least squares of (n_rows, n_samples) on (n_samples, n_terms), which may be redundant. NaN is missing.

    A sample's variance is in inverse proportion to its positive weight, as with limma's array weights. With `groups`,
    (n_samples,), each group has a mean of its own, and the contrasts' first rows weigh those.
    """
    n_rows, n_groups = len(values), contrasts.shape[0] - design.shape[1]
    effects, patterns = np.full((n_rows, contrasts.shape[1]), np.nan), _by_missing_pattern(values)
    variances, degrees_of_freedom = np.full(n_rows, np.nan), np.zeros(n_rows)
    by_pattern, pattern_of = np.full((len(patterns) + 1, contrasts.shape[1]), np.nan), np.full(n_rows, -1)
    for number, (alike, present) in enumerate(patterns):
        own_groups, own_weights = (None if part is None else part[present] for part in (groups, weights))
        model = LeastSquares(design[present], own_groups, n_groups, own_weights)
        by_pattern[number] = unit = model.unit_variances(contrasts)
        pattern_of[alike], degrees_of_freedom[alike] = number, model.degrees_of_freedom
        for rows in (alike[part] for part in blocks(len(alike), max(1, _VALUES_AT_ONCE // len(present)))):
            observed = values[rows].take(present, axis=1).astype(np.float64)
            effects[rows] = np.where(np.isnan(unit), np.nan, model.effects(observed, contrasts))
            if model.degrees_of_freedom:
                variances[rows] = np.square(model.residuals(observed)).sum(axis=1) / model.degrees_of_freedom
    unit_variances = by_pattern[pattern_of] if pattern_of.any() else np.broadcast_to(by_pattern[0], effects.shape)
    return Fit(effects, unit_variances, variances, degrees_of_freedom)


def _by_missing_pattern(values: Floats) -> list[tuple[np.ndarray, np.ndarray]]:
    """The rows that lack the same samples, with the samples that they have."""
    present = ~np.isnan(values)
    if present.all():
        return [(np.arange(len(values)), np.arange(values.shape[1]))]
    patterns: dict[bytes, list[int]] = {}
    for row, packed in enumerate(np.packbits(present, axis=1)):
        patterns.setdefault(packed.tobytes(), []).append(row)
    return [(np.array(rows), np.flatnonzero(present[rows[0]])) for rows in patterns.values() if present[rows[0]].any()]


def moderated_t(
    fitted: Fit, trend: Floats | None = None, most_prior_degrees_of_freedom: float = np.inf
) -> ModeratedTest:
    """t = effect / sqrt(unit variance * (d0 s0^2 + d s^2) / (d0 + d)), on d0 + d degrees of freedom.

    The prior variance s0^2 follows `trend`, (n_rows,), if that is given: for counts, the mean logged expression.
    """
    d = fitted.degrees_of_freedom
    prior, d0 = _prior_variance(fitted.variances, d, trend)
    d0 = min(d0, most_prior_degrees_of_freedom)
    own = d / (d + d0 + (d == 0))
    posterior = own * np.nan_to_num(fitted.variances) + (1 - own) * prior
    errors = np.sqrt(fitted.unit_variances * np.maximum(posterior, 1e-300)[:, None])
    t, degrees_of_freedom = fitted.effects / errors, np.minimum(d + d0, d.sum())
    return ModeratedTest(errors, t, 2 * stdtr(degrees_of_freedom[:, None], -np.abs(t)), degrees_of_freedom, d0)


def _prior_variance(variances: Floats, degrees_of_freedom: Floats, trend: Floats | None) -> tuple[Floats, float]:
    """Match the mean and the variance of the logged variances to those of a scaled F distribution."""
    known = degrees_of_freedom > 0
    if known.sum() < 2:
        return np.full(len(variances), variances[known].sum() if known.any() else np.nan), 0.0
    half = degrees_of_freedom[known] / 2
    floor = 1e-5 * (np.median(variances[known]) or 1)
    logged = np.log(np.maximum(variances[known], floor)) - digamma(half) + np.log(half)
    basis = np.ones((len(variances), 1)) if trend is None else _natural_spline(trend, trend[known])
    coefficients, _, rank, _ = np.linalg.lstsq(basis[known], logged, rcond=None)
    centre = basis @ coefficients
    excess = ((logged - centre[known]) ** 2).sum() / max(len(logged) - rank, 1) - polygamma(1, half).mean()
    if excess <= 0:
        return (np.full(len(variances), variances[known].mean()) if trend is None else np.exp(centre)), np.inf
    prior_half = _inverse_trigamma(float(excess))
    return np.exp(centre + digamma(prior_half) - np.log(prior_half)), 2 * prior_half


def _natural_spline(points: Floats, fitted_on: Floats) -> Floats:
    """(n_points, up to 4) a basis of the cubic splines that are straight beyond their outer knots."""
    n_knots = 1 + sum(len(fitted_on) >= enough for enough in (3, 6, 30))
    knots = np.unique(np.quantile(fitted_on, np.linspace(0, 1, n_knots)))
    cubes = np.maximum(points[:, None] - knots, 0) ** 3
    slopes = (cubes[:, :-1] - cubes[:, -1:]) / (knots[-1] - knots[:-1])
    return np.column_stack([np.ones(len(points)), points, slopes[:, :-1] - slopes[:, -1:]])[:, : len(knots)]


def _inverse_trigamma(value: float) -> float:
    """Newton's method on 1 / trigamma, which is nearly straight (Smyth 2004, appendix)."""
    root = 0.5 + 1 / value
    for _ in range(50):
        trigamma = float(polygamma(1, root))
        step = trigamma * (1 - trigamma / value) / float(polygamma(2, root))
        root += step
        if -step < 1e-9 * root:
            break
    return root
