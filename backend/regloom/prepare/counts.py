"""Correct counts for sequencing depth.

Size factors follow Anders and Huber (2010). Dividing by them is not enough: the logged count of a weakly expressed gene
is both lower and noisier in a shallow library, and since all such genes share that pattern, they look co-expressed.
"""

import numpy as np

from regloom.core.arrays import Floats
from regloom.core.context import row_blocks
from regloom.prepare.matrix import Matrix

MIN_COUNT = 10
"""At the typical depth. It is edgeR's default for an expressed gene too."""
_STEADY_GENES = 20
"""Genes seen in every sample, from which a median ratio is more reliable than the totals."""
_GENES_PER_BAND = 50
"""Of similar expression, so that their own differences between samples average out."""
SAMPLES_FOR_OWN_TREND = 100
"""From so many, a curve fitted to one gene takes little of its signal."""


def size_factors(matrix: Matrix) -> Floats:
    """(n_samples,) each sample's relative depth, with a geometric mean of 1."""
    return depth_estimates(matrix)[0]


def depth_estimates(matrix: Matrix) -> tuple[Floats, str]:
    """Each sample's median ratio to the average sample, or its total where too few genes are seen in all samples.

    With them comes their name, for the record.
    """
    ratios = []
    for _, part in matrix.parts(matrix.stored_in(len(matrix.samples))):
        logs = np.log(part[(part > 0).all(axis=1)])
        ratios.append(logs - logs.mean(axis=1, keepdims=True))
    enough = sum(map(len, ratios)) >= min(_STEADY_GENES, len(matrix.genes) / 2)
    log_factors = _column_medians(ratios) if enough else np.log(np.maximum(matrix.totals(), 1))
    factors = np.asarray(np.exp(log_factors - log_factors.mean()), dtype=np.float32)
    return factors, "size factors" if enough else "relative library totals"


def _column_medians(parts: list[Floats]) -> Floats:
    """Of blocks of rows, a few columns at a time, so that they are never copied whole."""
    columns = row_blocks((parts[0].shape[1], sum(map(len, parts))))
    return np.concatenate([np.median(np.concatenate([part[:, own] for part in parts]), axis=0) for own in columns])


def samples_needed(n_samples: int, *, shallow: bool) -> int:
    """In how many samples a gene must be seen: a small condition's worth, or 1% of cells."""
    return max(3, n_samples // 100) if shallow else max(2, min(n_samples // 4, 10), n_samples // 20)


def logged(values: Floats, factors: Floats) -> Floats:
    """log2(value / factor + 1) of (n_genes, n_samples), with a factor for each sample."""
    scaled = values / factors
    scaled += 1
    return np.asarray(np.log2(scaled, out=scaled))


def enough_counts(factors: Floats, fewest_reads: int = 0) -> Floats:
    """(n_samples,) the count from which a gene is expressed: MIN_COUNT at the typical depth."""
    return np.asarray(np.maximum(MIN_COUNT * factors, fewest_reads))


def remove_depth_trend(logged: Floats, factors: Floats) -> None:
    """Remove, in place, what is left of depth in the mean and the spread of (n_genes, n_samples) logged counts.

    Both trends are fitted within bands of similarly expressed genes, where biology averages out. With many samples each
    gene can afford its own trend of the mean.
    """
    if factors.max() < 1.2 * factors.min():
        return
    n_genes, n_samples = logged.shape
    depth = np.log(factors.astype(np.float64))
    degree = min(3, 1 + n_samples // 16, len(np.unique(depth)) - 1)
    basis = np.linalg.qr(np.vander((depth - depth.mean()) / depth.std(), degree + 1, increasing=True))[0]
    basis = basis.astype(logged.dtype)
    levels = logged.mean(axis=1, dtype=np.float64)
    gapped = np.isnan(levels)
    levels[gapped] = np.nanmean(logged[gapped], axis=1, dtype=np.float64)
    for band in np.array_split(np.argsort(levels, kind="stable"), max(1, min(n_genes // _GENES_PER_BAND, 100))):
        means = levels[band, None].astype(logged.dtype)
        scores = logged[band] - means
        missing = np.isnan(scores)
        scores[missing] = 0
        observed = n_samples - np.count_nonzero(missing, axis=1) if gapped[band].any() else n_samples
        spreads = np.sqrt(np.einsum("ij,ij->i", scores, scores) / observed, dtype=logged.dtype)[:, None]
        scores /= np.where(spreads > 0, spreads, 1)
        drifting = scores if n_samples >= SAMPLES_FOR_OWN_TREND else scores.mean(axis=0)
        scores -= drifting @ basis @ basis.T
        variance = np.exp(np.log(np.einsum("ij,ij->j", scores, scores) / len(band) + 1e-6) @ basis @ basis.T)
        scores /= np.sqrt(variance / variance.mean())
        scores *= spreads
        scores += means
        scores[missing] = np.nan
        logged[band] = scores
