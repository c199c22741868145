"""Correct values other than counts for unequal loading, which raises or lowers all of a sample's genes together.

On the log scale it is an offset for each sample. A programme of genes, however large, must not be taken for one, so
the offsets are those of the typical gene, and are removed only if nearly all genes follow them.
"""

import numpy as np

from regloom.core.arrays import Floats
from regloom.core.context import blocks
from regloom.prepare.counts import remove_depth_trend
from regloom.prepare.scale import Survey

FEWEST_GENES = 200
"""A smaller panel may rise and fall together of itself."""
_FOLLOWING_SHARE = 0.85
"""Of the genes, which must rise with the offsets of the others. Even a large programme moves fewer."""
_PROBE_VALUES = 300_000
_PROGRAMMES = 5
"""Principal components that are kept out of the offsets."""
_LARGEST_LOG = 50
"""No logarithm of expression is larger, so larger values are not logged."""


def correct_loading(values: Floats, found: Survey) -> Floats | None:
    """Correct (n_genes, n_samples) values in place. Returns each sample's relative loading, or None if equal."""
    if len(values) < FEWEST_GENES:
        return None
    if found.sparse:
        remove_depth_trend(values, depths := _cell_depths(values))
        return depths
    lowest = float(np.nanmin(values))
    linear = lowest >= 0 and np.nanmax(values) > _LARGEST_LOG
    near_floor = len(values) // 4 if lowest == 0 else 0  # The weakest genes cannot fall with the others.
    rows = np.argsort(np.nansum(values, axis=1), kind="stable")[near_floor:]
    probe = values[rows[:: 1 + len(rows) // max(2 * FEWEST_GENES, _PROBE_VALUES // values.shape[1])]]
    offsets = sample_offsets(np.log2(probe + (lowest == 0)) if linear else probe)
    if offsets is None:
        return None
    for block in blocks(len(values), 1024):
        part = values[block]
        if linear:
            part /= np.exp2(offsets)
        elif found.scale == "z_scaled":
            part -= np.outer(np.nan_to_num(part) @ offsets / (offsets @ offsets), offsets)
        elif lowest == 0:
            # These are logs of a value plus 1. An undetected gene stays undetected.
            part[:] = np.log2((np.exp2(part, dtype=np.float64) - 1) / np.exp2(offsets) + 1)
        else:
            part -= offsets
    return np.exp2(offsets)


def sample_offsets(logs: Floats) -> Floats | None:
    """(n_samples,) the offsets in (n_genes, n_samples) logs, or None if the genes share none."""
    present = ~np.isnan(logs)
    centred = np.where(present, logs - np.nanmean(logs, axis=1, keepdims=True), 0).astype(np.float64)
    offsets = np.median(centred, axis=0)
    for _ in range(3):
        residuals = np.where(present, centred - offsets, 0)
        variance = np.mean(residuals**2, axis=1)
        # A gene's variance is uncertain with few samples, and no one gene may decide.
        weights = 1 / (variance + np.median(variance) * max(0.05, 4 / logs.shape[1]) + 1e-12)
        totals = np.maximum(weights @ present, 1e-30)
        offsets += weights @ residuals / totals
    others = offsets - weights[:, None] * residuals / totals
    if np.mean(np.einsum("ij,ij->i", centred, others) > 0) < _FOLLOWING_SHARE:
        return None
    # The mean takes in a share of each programme, which shows as a loading common to the genes outside it.
    residuals = np.where(present, centred - offsets, 0)
    scaled = residuals * np.sqrt(weights)[:, None]
    axes = scaled[np.argsort(-variance, kind="stable")[: min(_PROGRAMMES, logs.shape[1] // 4)]].T
    for _ in range(6):
        axes = np.linalg.qr(scaled.T @ (scaled @ axes))[0]
    axes = axes @ np.linalg.svd(scaled @ axes, full_matrices=False)[2].T
    offsets += axes @ [_mode(loadings) for loadings in (residuals @ axes).T]
    return np.asarray(offsets - offsets.mean(), dtype=np.float32)


def _mode(values: Floats) -> float:
    """The mean of the shortest half."""
    ordered, half = np.sort(values), len(values) // 2
    start = int(np.argmin(ordered[half:] - ordered[: len(values) - half]))
    return float(ordered[start : start + half + 1].mean())


def _cell_depths(values: Floats) -> Floats:
    """(n_cells,) relative depths of normalised cells.

    A cell's least value above zero is one count over its depth. Where that does not hold, its detected genes stand in.
    """
    detected, least = np.zeros(values.shape[1]), np.full(values.shape[1], np.inf)
    for rows in blocks(len(values), 256):
        seen = values[rows] > np.nanmin(values[rows], axis=1, keepdims=True)
        detected += seen.sum(axis=0)
        least = np.minimum(least, np.where(seen, values[rows], np.inf).min(axis=0))
    depths = np.maximum(detected, 1)
    if np.isfinite(least).all() and 0 < least.min() < least.max() and np.ptp(depths) > 0:
        single = 1 / np.expm1(least)
        if np.corrcoef(np.log(single), np.log(depths))[0, 1] > 0.5:
            depths = single
    return np.asarray(depths / np.median(depths), dtype=np.float32)
