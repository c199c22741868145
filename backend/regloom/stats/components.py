"""The samples' principal components."""

import numpy as np
from scipy.linalg import eigh, qr

from regloom.core.arrays import Floats, Rows
from regloom.core.context import Context, blocks, row_blocks, spaced

_GENES = 1000
"""The most variable genes carry the leading components, and the rest add only time."""
_STARTING_SAMPLES = 4096
"""Enough to find roughly which genes make up each component."""
_SPARE_COMPONENTS = 16
"""Beyond those that seem strong enough, since the iteration finds its last ones least exactly."""
GENES_IN_A_PRODUCT = 256
"""Enough for BLAS to run at full speed."""


def principal_components(values: Floats) -> tuple[Floats, Floats]:
    """(n_samples, up to 3) places on the components of the most variable genes, and each one's share of variance.

    `values` is (n_genes, n_samples), with NaN where missing.
    """
    parts = (_centred(values[rows]) for rows in row_blocks(values.shape))
    variance = np.concatenate([np.einsum("ij,ij->i", part, part, dtype=np.float64) for part in parts])
    centred = _centred(values[np.argsort(-variance, kind="stable")[:_GENES]]).astype(np.float64)
    wide = centred.shape[1] > len(centred)
    gram = centred @ centred.T if wide else centred.T @ centred
    variances, vectors = eigh(gram, subset_by_index=(max(0, len(gram) - 3), len(gram) - 1))
    variances = np.maximum(variances, 0)
    places = centred.T @ vectors if wide else vectors * np.sqrt(variances)
    return places[:, ::-1], variances[::-1] / max(np.trace(gram), 1e-300)


def leading_components(
    profiles: Rows, count: int, context: Context, least_share: float = 1e-9
) -> tuple[Floats, Floats, Floats]:
    """Of (n_genes, n_samples) standardised profiles, up to `count` components with at least this share of the variance.

    Returns their shares, their (n_samples, k) axes and the (n_genes, k) loadings. It takes two steps of subspace
    iteration (Halko 2011), which is exact when there are no more samples or genes than `count`.
    """
    (n_genes, n_samples), some, every = profiles.shape, spaced(profiles.shape[1], _STARTING_SAMPLES), slice(None)
    size, cuts = (
        min(n_genes, n_samples, count, int(1 / least_share) + _SPARE_COMPONENTS),
        blocks(n_genes, GENES_IN_A_PRODUCT),
    )

    def loadings_on(axes: Floats, samples: slice) -> Floats:
        parts = context.span(0, 0).map(lambda genes: np.ascontiguousarray(profiles[genes, samples]) @ axes, cuts)
        return np.concatenate(list(parts))

    def axes_from(loadings: Floats, samples: slice) -> Floats:
        parts = context.span(0, 0).map(
            lambda genes: loadings[genes].T @ np.ascontiguousarray(profiles[genes, samples]), cuts
        )
        return np.asarray(qr(np.transpose(sum(parts)), mode="economic", check_finite=False)[0])

    def spectrum(loadings: Floats, n_used: int) -> tuple[Floats, Floats]:
        shares, rotation = np.linalg.eigh(loadings.T @ loadings / (n_genes * n_used))
        return shares[::-1], rotation[:, ::-1]

    axes: Floats = np.eye(size, dtype=np.float32)
    if size < n_samples:
        n_some = len(range(n_samples)[some])
        # The start is part of the solver, not of the method, so no seed changes it.
        start = np.random.default_rng(0).standard_normal((n_some, size), dtype=np.float32)
        loadings = loadings_on(axes_from(loadings_on(start, some), some), some)
        shares, rotation = spectrum(loadings, n_some)
        promising = np.count_nonzero(shares >= least_share) + _SPARE_COMPONENTS
        axes = axes_from(loadings @ rotation[:, :promising], every)
    loadings = loadings_on(axes, every)
    shares, rotation = spectrum(loadings, n_samples)
    strong = rotation[:, shares >= least_share]
    return shares[: strong.shape[1]], axes @ strong, loadings @ strong


def _centred(values: Floats) -> Floats:
    """With 0 where missing."""
    present = ~np.isnan(values)
    means = np.nansum(values, axis=1, keepdims=True) / np.maximum(present.sum(axis=1, keepdims=True), 1)
    return np.where(present, values - means.astype(np.float32), 0)
