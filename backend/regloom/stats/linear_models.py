"""A linear model for each row of a matrix, with variances moderated across the rows (Smyth 2004, as in limma)."""

from dataclasses import dataclass

import numpy as np
from scipy.special import digamma, polygamma, stdtr

from regloom.core.arrays import Floats


@dataclass(frozen=True)
class Fit:
    effects: Floats
    """(n_rows, n_contrasts), NaN where a row's missing values leave a contrast undetermined."""
    unit_variances: Floats
    """(n_rows, n_contrasts) the variance of each effect, for a residual variance of 1."""
    variances: Floats
    """(n_rows,) residual variances, NaN without a degree of freedom."""
    freedom: Floats
    """(n_rows,) residual degrees of freedom."""


@dataclass(frozen=True)
class ModeratedTest:
    errors: Floats
    """(n_rows, n_contrasts) standard errors; likewise `t` and the two-sided `p_values`."""
    t: Floats
    p_values: Floats
    freedom: Floats
    """(n_rows,) the residual and the prior degrees of freedom together."""
    prior_freedom: float


def estimable(design: Floats, contrasts: Floats) -> np.ndarray:
    """(n_contrasts,) whether each column of (n_terms, n_contrasts) lies in the row space of (n_samples, n_terms)."""
    return np.asarray(np.abs(np.linalg.pinv(design, 1e-9) @ (design @ contrasts) - contrasts).max(axis=0) < 1e-6)


def fit(values: Floats, design: Floats, contrasts: Floats) -> Fit:
    """Least squares of (n_rows, n_samples) on (n_samples, n_terms), which may be redundant. NaN is missing."""
    n_rows = len(values)
    effects, unit_variances = (np.full((n_rows, contrasts.shape[1]), np.nan) for _ in range(2))
    variances, freedom = np.full(n_rows, np.nan), np.zeros(n_rows)
    for rows, present in _by_missing_pattern(values):
        left, singular, right = np.linalg.svd(design[present], full_matrices=False)
        rank = int((singular > 1e-9 * singular.max(initial=0)).sum())
        left, singular, right = left[:, :rank], singular[:rank], right[:rank]
        along = right @ contrasts
        determined = np.abs(right.T @ along - contrasts).max(axis=0) < 1e-6
        observed = values[np.ix_(rows, present)].astype(np.float64)
        projected = observed @ left
        effects[rows] = np.where(determined, projected @ (along / singular[:, None]), np.nan)
        unit_variances[rows] = np.where(determined, ((along / singular[:, None]) ** 2).sum(axis=0), np.nan)
        freedom[rows] = len(present) - rank
        if len(present) > rank:
            variances[rows] = ((observed - projected @ left.T) ** 2).sum(axis=1) / (len(present) - rank)
    return Fit(effects, unit_variances, variances, freedom)


def _by_missing_pattern(values: Floats) -> list[tuple[np.ndarray, np.ndarray]]:
    """The rows that lack the same samples, with the samples that they have."""
    present = ~np.isnan(values)
    if present.all():
        return [(np.arange(len(values)), np.arange(values.shape[1]))]
    patterns: dict[bytes, list[int]] = {}
    for row, packed in enumerate(np.packbits(present, axis=1)):
        patterns.setdefault(packed.tobytes(), []).append(row)
    return [(np.array(rows), np.flatnonzero(present[rows[0]])) for rows in patterns.values() if present[rows[0]].any()]


def moderated_t(fitted: Fit, trend: Floats | None = None, most_prior_freedom: float = np.inf) -> ModeratedTest:
    """t = effect / sqrt(unit variance * (d0 s0^2 + d s^2) / (d0 + d)), on d0 + d degrees of freedom.

    The prior variance s0^2 follows `trend`, (n_rows,), if that is given: for counts, the mean logged expression.
    """
    prior, prior_freedom = _prior_variance(fitted.variances, fitted.freedom, trend)
    prior_freedom = min(prior_freedom, most_prior_freedom)
    own = fitted.freedom / (fitted.freedom + prior_freedom + (fitted.freedom == 0))
    posterior = own * np.nan_to_num(fitted.variances) + (1 - own) * prior
    errors = np.sqrt(fitted.unit_variances * np.maximum(posterior, 1e-300)[:, None])
    t = fitted.effects / errors
    freedom = np.minimum(fitted.freedom + prior_freedom, fitted.freedom.sum())
    return ModeratedTest(errors, t, 2 * stdtr(freedom[:, None], -np.abs(t)), freedom, prior_freedom)


def _prior_variance(variances: Floats, freedom: Floats, trend: Floats | None) -> tuple[Floats, float]:
    """Match the mean and the variance of the logged variances to those of a scaled F distribution."""
    known = freedom > 0
    if known.sum() < 2:
        return np.full(len(variances), variances[known].sum() if known.any() else np.nan), 0.0
    half = freedom[known] / 2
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
