"""The graphical lasso by block coordinate descent (Friedman, Hastie and Tibshirani 2008).

It minimises -ln det T + tr(R T) + penalty sum |T_ij|, with the diagonal unpenalised, by solving a lasso for one gene
at a time against the covariance W = T^-1. Each lasso works on the gene's few active neighbours, and looks at the
other genes only to check that none should enter. A thirty-second of the genes is solved against one W, on several
threads, before it is updated. That has the same fixed point, and so few genes seldom interfere.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context, blocks
from regloom.core.kernels import kernel

MAX_SWEEPS = 200
"""A fit that has not converged by then is reported as such."""
_BATCHES, _FEWEST_A_THREAD = 32, 16
"""A sweep updates the genes in so many batches, each shared among threads that get at least so many genes."""


@dataclass(frozen=True)
class Solution:
    precision: Floats
    covariance: Floats
    change: float
    """The last sweep's largest change in a gene's covariances, as a share of their usual size."""


def graphical_lasso(correlation: Floats, penalty: float, tolerance: float, context: Context) -> Solution:
    """`correlation` is (n_genes, n_genes) float64, and may be singular."""
    n_genes = len(correlation)
    covariance = np.abs(correlation)
    np.fill_diagonal(covariance, 0)
    usual_size = max(covariance.sum() / (n_genes - 1), 1e-12)
    # This blend of R and I is positive definite and within the penalty of R, as the method requires.
    np.multiply(correlation, 1 - penalty / max(covariance.max(), penalty), out=covariance)
    np.fill_diagonal(covariance, 1)
    slopes = np.zeros(correlation.shape)
    change = 1.0
    for sweep in range(MAX_SWEEPS):
        # Early lassos need not be exact, as the covariance that they use is about to change.
        accuracy = min(max(change, tolerance), penalty) / 100
        change = _sweep(correlation, covariance, slopes, penalty, accuracy, context.threads) / usual_size
        context.progress(1 - 0.85 ** (sweep + 1))
        if change < tolerance and accuracy <= tolerance:
            break
    diagonal = 1 / (1 - np.einsum("ij,ij->i", covariance, slopes))
    slopes *= -diagonal[:, None] / 2
    precision = slopes + slopes.T
    np.fill_diagonal(precision, diagonal)
    return Solution(precision, covariance, float(change))


def _sweep(
    correlation: Floats, covariance: Floats, slopes: Floats, penalty: float, accuracy: float, threads: int
) -> float:
    """Update every gene once, and return the largest summed change in a gene's covariances."""
    n_genes, largest = len(correlation), 0.0
    for batch in blocks(n_genes, max(n_genes // _BATCHES, 1)):
        genes, rows = np.arange(batch.start, batch.stop), np.empty_like(covariance[batch])
        solve = partial(_solve, correlation, covariance, slopes, penalty, accuracy, batch.start, rows)
        # No lasso of a batch sees another's result, so how they are shared out changes nothing.
        shares = [genes[part] for part in blocks(len(genes), max(-(-len(genes) // threads), _FEWEST_A_THREAD))]
        largest = max(largest, *Context(threads=threads).map(solve, shares))
        rows[:, batch] = (rows[:, batch] + rows[:, batch].T) / 2
        covariance[batch], covariance[:, batch] = rows, rows.T
    return largest


@kernel
def _solve(
    correlation: Floats,
    covariance: Floats,
    slopes: Floats,
    penalty: float,
    accuracy: float,
    first: int,
    rows: Floats,
    genes: Ints,
) -> float:
    """Solve some genes' lassos, and put the new covariances of gene g in rows[g - first]."""
    n_genes = len(correlation)
    active, largest = np.empty(n_genes, dtype=np.int64), 0.0
    for gene in genes:
        wanted, slope, fitted = correlation[gene], slopes[gene], rows[gene - first]
        fitted[:] = wanted
        bar = penalty
        for _ in range(100):
            size = 0
            for other in range(n_genes):
                if slope[other] != 0 or (abs(wanted[other] - fitted[other]) > bar and other != gene):
                    active[size], size = other, size + 1
            _lasso(covariance, active[:size], wanted, slope, penalty, accuracy)
            fitted[:] = 0
            for other in active[:size]:
                weight = slope[other]
                if weight != 0:
                    for column in range(n_genes):
                        fitted[column] += weight * covariance[other, column]
            fitted[gene] = 1
            worst = 0.0
            for other in range(n_genes):
                worst = max(worst, abs(wanted[other] - fitted[other]) - penalty if slope[other] == 0 else 0.0)
            if worst <= accuracy:
                break
            # Correlated genes all look needed until one of them enters, so only the neediest are let in at first.
            bar = penalty + (worst * 0.7 if worst > penalty / 4 else 0)
        change = 0.0
        for other in range(n_genes):
            change += abs(fitted[other] - covariance[gene, other])
        largest = max(largest, change)
    return largest


@kernel
def _lasso(covariance: Floats, active: Ints, wanted: Floats, slope: Floats, penalty: float, accuracy: float) -> None:
    """Coordinate descent on the active slopes, in place."""
    size = len(active)
    gram, gradient = np.empty((size, size)), np.empty(size)
    for row in range(size):
        gradient[row] = wanted[active[row]]
        for column in range(size):
            gram[row, column] = covariance[active[row], active[column]]
            gradient[row] -= gram[row, column] * slope[active[column]]
    for _ in range(1000):
        largest = 0.0
        for row in range(size):
            free = slope[active[row]] + gradient[row]
            shrunk = free - min(max(free, -penalty), penalty)
            step = shrunk - slope[active[row]]
            if step != 0:
                slope[active[row]] = shrunk
                largest = max(largest, abs(step))
                for column in range(size):
                    gradient[column] -= step * gram[row, column]
        if largest < accuracy:
            return
