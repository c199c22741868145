"""Recognise what kind of numbers a matrix holds."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from regloom.core.arrays import Floats
from regloom.prepare.matrix import Matrix

Scale = Literal["counts", "abundances", "logged", "z_scaled", "other"]

DESCRIPTIONS: dict[Scale, str] = {
    "counts": "counts",
    "abundances": "unlogged abundances with a long tail, such as TPM, FPKM or intensities",
    "logged": "logged values or log ratios",
    "z_scaled": "z-scaled values",
    "other": "neither counts nor long-tailed abundances of zero or more",
}
_PROBE_VALUES = 500_000
_FEWEST_CELLS = 50
"""Among fewer samples, genes that are off in one group would pass for dropout."""


@dataclass(frozen=True)
class Survey:
    scale: Scale
    shallow: bool
    """Most counts are a handful or none, as in single cells."""
    quantiles: Floats
    """Evenly spaced quantiles of the values, to draw their distribution."""
    unit: float = 1.0
    """What counts as small when taking logs. It is under 1 for fractions, which adding 1 would leave unlogged."""
    sparse: bool = False
    """Few genes are detected in nearly every sample, as in single cells on any scale."""


def survey(matrix: Matrix) -> Survey:
    """Judge from evenly spaced genes. Only the numbers count, never the format that they came in."""
    n_genes, n_samples = matrix.shape
    probe = matrix.dense(np.arange(0, n_genes, max(1, min(n_genes * n_samples // _PROBE_VALUES, n_genes // 100))))
    values = probe[~np.isnan(probe)]
    positive = values[values > 0]
    if not len(positive):
        return Survey("other", False, np.quantile(values, [0, 1]) if len(values) else np.zeros(2))
    scale = _signed_scale(probe, values) if matrix.least < 0 else _unsigned_scale(probe, values, positive)
    shallow = bool(np.median(positive) < 5 and len(positive) < 0.6 * len(values))
    fractions = _seldom_zero(values, positive) and np.median(positive) < 1
    unit = 10.0 ** np.floor(np.log10(float(np.quantile(positive, 0.01)))) if fractions else 1.0
    return Survey(scale, shallow, np.quantile(values, np.linspace(0, 1, 1001)), float(unit), _sparse(probe))


def _sparse(probe: Floats) -> bool:
    undetected = np.mean(probe == np.fmin.reduce(probe, axis=1, keepdims=True), axis=1)
    varying = undetected[undetected < 1]
    return probe.shape[1] >= _FEWEST_CELLS and len(varying) > 0 and bool(np.mean(varying > 0.1) > 0.75)


def _seldom_zero(values: Floats, positive: Floats) -> bool:
    return len(positive) > 0.9 * len(values)


def _signed_scale(probe: Floats, values: Floats) -> Scale:
    filled = np.nan_to_num(probe)
    means, spreads = filled.mean(axis=1), filled.std(axis=1)
    if np.median(np.abs(means)) < 0.15 and np.quantile(np.abs(spreads - 1), 0.5) < 0.15:
        return "z_scaled"
    return "logged" if np.abs(values).max() < 50 else "other"


def _unsigned_scale(probe: Floats, values: Floats, positive: Floats) -> Scale:
    has_zeros = len(positive) < len(values)
    if np.array_equal(positive, np.round(positive)):
        # A few whole levels are categories, unless they are the rare hits of a shallow count.
        few_levels = positive.max() < 20 and len(positive) > len(values) / 2
        return "other" if positive.max() <= 2 or few_levels else "counts"
    if positive.max() < 50:
        # Relative quantities, as from qPCR, can be as small as logs, but logs have no such tail.
        middle, high, highest = np.quantile(positive, [0.5, 0.9, 0.99])
        long_tail = high > 3 * middle and highest > 2.5 * high
        return "abundances" if long_tail and _seldom_zero(values, positive) else "logged"
    if np.quantile(positive, 0.99) < 4 * np.median(positive):
        return "other"
    # Estimated counts (salmon, RSEM) are whole for genes without shared reads, or else betray unequal depths.
    # Intensities may be as uneven, but are never zero.
    small = positive[positive < 100]
    often_whole = has_zeros and len(small) > 0 and np.mean(small == np.round(small)) > 0.3
    totals = np.nansum(probe, axis=0)
    uneven = has_zeros and len(probe) >= 100 and totals.max() > 2 * totals.min() and _depth_spread(probe) > 2
    return "counts" if often_whole or uneven else "abundances"


def _depth_spread(probe: Floats) -> float:
    """The ratio of a deep to a shallow sample, by the typical gene and not by the few largest."""
    logs = np.log(probe[(probe > 0).all(axis=1)])
    if len(logs) < 20:
        return 1.0
    low, high = np.quantile(np.median(logs - logs.mean(axis=1, keepdims=True), axis=0), [0.05, 0.95])
    return float(np.exp(high - low))
