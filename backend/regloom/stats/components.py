"""The samples' principal components."""

import numpy as np
from scipy.linalg import eigh

from regloom.core.arrays import Floats
from regloom.core.context import row_blocks

_GENES = 1000
"""The most variable genes carry the leading components, and the rest add only time."""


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


def _centred(values: Floats) -> Floats:
    """With 0 where missing."""
    present = ~np.isnan(values)
    means = np.nansum(values, axis=1, keepdims=True) / np.maximum(present.sum(axis=1, keepdims=True), 1)
    return np.where(present, values - means.astype(np.float32), 0)
