"""Turn a parent's profile into the columns that it adds to a child's regression."""

import numpy as np

from regloom.core.arrays import Floats
from regloom.core.context import blocks

_TINY = 1e-9
"""A range or a length under this is rounding error, and is not divided by."""


def spline_features(profiles: Floats, splines: int) -> Floats:
    """(n_profiles, splines - 1, n_samples): the linear term, then the nonlinear ones, the most probable first.

    With B the cubic B-splines on equal knots and D their second differences, the nonlinear terms are B D'(D D')^-1, so
    that independent coefficients give the usual roughness prior. They are made orthogonal to the constant, the linear
    term and each other. The linear term has mean square 1, as have the others together. A missing value gets 0, each
    column's mean. `splines` = 2 gives the linear term alone.
    """
    features = np.empty((len(profiles), splines - 1, profiles.shape[1]), dtype=profiles.dtype)
    for rows in blocks(len(profiles), max(1, 2**14 // profiles.shape[1])):
        observed = ~np.isnan(profiles[rows, None, :])
        line = _unit(_centred(np.nan_to_num(profiles[rows, None, :]).astype(np.float64), observed))
        features[rows, :1] = line
        if splines > 2:
            nonlinear = _centred(_nonlinear_basis(line, splines), observed)
            nonlinear -= (nonlinear * line).mean(axis=2, keepdims=True) * line
            _, axes = np.linalg.eigh(nonlinear @ nonlinear.mT)
            features[rows, 1:] = _unit(axes[:, :, ::-1].mT @ nonlinear)
    return features


def _nonlinear_basis(line: Floats, splines: int) -> Floats:
    low, high = line.min(axis=2, keepdims=True), line.max(axis=2, keepdims=True)
    position = (line - low) * (splines - 3) / np.maximum(high - low, _TINY)
    outer = np.maximum(2 - np.abs(position - np.arange(-1, splines - 1)[:, None]), 0)
    inner = np.maximum(outer - 1, 0)
    basis = (outer * outer * outer - 4 * inner * inner * inner) / 6
    return np.asarray(np.linalg.pinv(np.diff(np.eye(splines), 2, axis=0)).T @ basis)


def _centred(columns: Floats, observed: np.ndarray) -> Floats:
    means = (columns * observed).sum(axis=2, keepdims=True) / np.maximum(observed.sum(axis=2, keepdims=True), 1)
    return np.asarray((columns - means) * observed)


def _unit(columns: Floats) -> Floats:
    # A gene with two distinct values has no nonlinear terms: what is left of them is rounding error, and must stay 0.
    size = np.sqrt(np.square(columns).sum(axis=(1, 2), keepdims=True) / columns.shape[2])
    return np.asarray(columns / np.where(size > _TINY, size, np.inf))
