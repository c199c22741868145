"""Two coordinates for each cell, to draw activities on."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from regloom.core.arrays import Floats, Ints
from regloom.io.tables import Columns
from regloom.io.text.headings import plain
from regloom.regulons.cell_values import Block

_PREFERRED = ("umap", "tsne", "drawgraph", "phate", "spatial", "diffmap", "pc")
_GENES_FOR_AXES = 500


def own_embedding(stored: Mapping[str, Floats], columns: Columns, rows: Ints) -> tuple[str, Floats] | None:
    """The file's own: an AnnData object's, cut to `rows`, or a pair of sample columns such as UMAP_1 and UMAP_2."""
    for kind in (*_PREFERRED, ""):
        if names := [name for name in stored if kind in plain(name)]:
            name = min(names, key=len)
            return name, stored[name][rows]
        pair = sorted(name for name in columns if kind and re.fullmatch(f"x?{kind}a?[12]", plain(name)))
        if len(pair) == 2:
            values = [pd.to_numeric(pd.Series(columns[name]), errors="coerce") for name in pair]
            return pair[0].rstrip("1_ .-"), np.column_stack(values).astype(np.float32)
    return None


def principal_axes(sample: Block, mean: Floats, inverse_sd: Floats) -> Floats:
    """(2, n_genes) the first principal axes of the most variable genes, scaled, in some cells' logged values."""
    detected = np.flatnonzero(inverse_sd)
    # Among genes of a like mean, so that noise in the highly expressed ones is not taken for variation.
    by_mean = detected[np.argsort(mean[detected], kind="stable")]
    excess = np.zeros(len(mean))
    for band in np.array_split(by_mean, max(1, len(by_mean) // 200)):
        dispersion = -2 * np.log(inverse_sd[band]) - np.log(np.abs(mean[band]) + 1e-3)
        excess[band] = dispersion - np.median(dispersion) if len(band) else 0
    seen = np.bincount(sample.indices, minlength=len(mean)) >= sample.shape[0] / 50
    chosen = detected[np.lexsort((-excess[detected], ~seen[detected]))][:_GENES_FOR_AXES]
    scaled = np.minimum((sample[:, chosen].toarray() - mean[chosen]) * inverse_sd[chosen], 10).astype(np.float32)
    vectors = np.linalg.eigh(scaled.T @ scaled)[1][:, :-3:-1].T
    axes = np.zeros((2, len(mean)))
    axes[: len(vectors), chosen] = vectors * np.where(vectors.sum(axis=1, keepdims=True) < 0, -1, 1)
    return axes
