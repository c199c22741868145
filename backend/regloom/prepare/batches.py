"""Remove batch differences with a linear model that keeps the differences between conditions."""

from dataclasses import replace

import numpy as np

from regloom.core.arrays import Floats, Ints, factorise
from regloom.core.context import blocks
from regloom.core.errors import InputError
from regloom.core.words import counted
from regloom.io.readers.samples import label
from regloom.prepare.history import History
from regloom.prepare.matrix import Matrix
from regloom.prepare.samples import column_named
from regloom.stats.design import indicators

_MAX_LEVELS = 2000
"""Each batch is a term of a dense model."""


def _batch_codes(matrix: Matrix, column: str) -> Ints:
    cells = column_named(matrix.columns, column, "remove as a batch")
    for sample, cell in zip(matrix.samples, cells, strict=True):
        if not label(cell):
            raise InputError(f"Sample {sample} has no value in the batch column '{column}'.")
    return factorise([label(cell) for cell in cells])


def remove_batches(matrix: Matrix, column: str, history: History) -> Matrix:
    """Subtract each gene's batch effects, fitted by least squares within each condition and time."""
    batches = _batch_codes(matrix, column)
    n_batches = int(batches.max()) + 1
    if n_batches == 1:
        history.tell("one_batch", f"All samples share one value of '{column}', so there is no batch to remove.")
        return matrix
    if n_batches > min(len(batches) / 2, _MAX_LEVELS):
        raise InputError(
            f"The batch column '{column}' has {n_batches:,} values for {len(batches):,} samples. Removing that many "
            "batches would remove most of the data's variation."
        )
    batch_columns = indicators(batches).toarray().astype(np.float64)[:, 1:]
    batch_columns -= batch_columns.mean(axis=0)
    within = batch_columns.copy()
    protected = [name for name in ("condition", "time") if name in matrix.columns]
    if protected:
        states = factorise(list(zip(*(map(label, matrix.columns[name]) for name in protected), strict=True)))
        totals = np.zeros((states.max() + 1, n_batches - 1))
        np.add.at(totals, states, within)
        within -= (totals / np.bincount(states)[:, None])[states]
    if np.linalg.matrix_rank(within, tol=1e-8) < n_batches - 1:
        raise InputError(
            f"The batch column '{column}' is confounded with the {' and '.join(protected)}: some batch shares none "
            "with the others, so removing it would remove the biology too. Run without batch removal."
        )
    solver = np.linalg.pinv(within).T
    values = np.empty_like(matrix.values)
    for rows in blocks(len(values), 256):
        part = matrix.values[rows].astype(np.float64)
        values[rows] = part - _filled(part, batches) @ solver @ batch_columns.T
    history.step("batch", f"Removed the differences between {counted(n_batches, 'level')} of '{column}'.", matrix.shape)
    return replace(matrix, values=values, removed_batch=batches)


def _filled(part: Floats, batches: Ints) -> Floats:
    """Missing values take their batch's mean, so that they do not dilute its effect."""
    missing = np.isnan(part)
    if not missing.any():
        return part
    members = indicators(batches).toarray().astype(np.float64)
    present = ~missing @ members
    means = np.where(present > 0, np.nan_to_num(part) @ members / np.maximum(present, 1), np.nanmean(part, 1)[:, None])
    return np.where(missing, means[:, batches], part)
