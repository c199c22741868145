"""Start the matrix, and choose the samples that stay in it."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from regloom.core.arrays import Ints
from regloom.core.context import Context
from regloom.core.errors import InputError
from regloom.core.words import counted, examples
from regloom.io.cell_rows import CellRows, loaded
from regloom.io.limits import MAX_MAGNITUDE
from regloom.io.tables import Expression
from regloom.prepare.columns import cell_type_column, label_codes
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.prepare.matrix import Matrix, name_order
from regloom.prepare.samples import chosen_rows, sample_columns
from regloom.prepare.scale import Survey
from regloom.prepare.settings import Preparation

MIN_SAMPLES = 4
MOST_CELLS = 30_000
"""More add little to a network, and cost genes, since the matrix must fit in memory."""
_FEWEST_GENES_FOR_DEPTH = 50
"""In a smaller panel, a low total may be the biology."""


def read_matrix(expression: Expression, inputs: Inputs, settings: Preparation, history: History) -> Matrix:
    """The values as read, with every sample column, and the files' own notices passed on."""
    for table in (expression, inputs.regulators, inputs.samples, inputs.ppi, inputs.id_map, inputs.groups):
        history.notices.extend(table.notices if table else ())
    values = expression.values
    if not isinstance(values, CellRows):
        _refuse_huge(values, expression)
        values = values.astype(np.float32, copy=False)
    columns = sample_columns(expression, inputs.samples, settings, history)
    matrix = Matrix(values, expression.genes, expression.samples, columns)
    history.step("read", f"Read the matrix ({expression.layout.format}).", matrix.shape)
    return matrix


def _refuse_huge(values: Any, expression: Expression) -> None:
    stored = values if isinstance(values, np.ndarray) else values.data
    if max(np.fmax.reduce(stored, None, initial=0), -np.fmin.reduce(stored, None, initial=0)) > MAX_MAGNITUDE:
        genes, samples = (abs(values) > MAX_MAGNITUDE).nonzero()
        raise InputError(
            f"Gene {expression.genes[genes[0]]} is {values[genes[0], samples[0]]:g} in sample "
            f"{expression.samples[samples[0]]}, and values may be at most {MAX_MAGNITUDE:g} in size. If it stands "
            "for a missing value, leave the cell empty."
        )


def choose_samples(matrix: Matrix, settings: Preparation, context: Context, history: History) -> Matrix:
    """The subset and the subsample that the settings ask for, with samples and genes sorted by name."""
    require_samples(matrix, history)
    order = name_order(matrix.samples)
    order = order[np.isin(order, chosen_rows(matrix.samples, len(matrix.genes), matrix.columns, settings, history))]
    if settings.max_cells and len(order) > settings.max_cells:
        order = order[np.sort(context.rng("subsample").choice(len(order), settings.max_cells, replace=False))]
        history.step("subsample", f"Drew {len(order):,} samples at random.", (len(matrix.genes), len(order)))
    if not (settings.max_cells or settings.pool_size or settings.pool_by) and len(order) > MOST_CELLS:
        order = _even_sample(matrix, order, context, history)
    matrix = matrix.with_samples(order).with_genes(name_order(matrix.genes))
    matrix = replace(matrix, values=loaded(matrix.values))
    require_samples(matrix, history)
    if sparse.issparse(matrix.values):
        return matrix
    return _without_samples(matrix, np.flatnonzero(np.isnan(matrix.values).all(axis=0)), "no values", history)


def _even_sample(matrix: Matrix, order: Ints, context: Context, history: History) -> Ints:
    """As many cells of each type as of any other, or all that it has, so that rare types keep their say."""
    heading = cell_type_column(matrix.columns)
    types = label_codes(matrix.columns[heading])[order] if heading else np.zeros_like(order)
    shuffled = context.rng("subsample").permutation(len(order))
    by_type, turns = np.argsort(types[shuffled], kind="stable"), np.empty(len(order), dtype=np.int64)
    ranked = types[shuffled][by_type]
    turns[by_type] = np.arange(len(order)) - np.searchsorted(ranked, ranked)
    how = f"evenly across '{heading}'" if heading else "at random"
    description = f"Drew {MOST_CELLS:,} of the {len(order):,} cells {how}."
    history.step("subsample", description, (len(matrix.genes), MOST_CELLS))
    history.tell("cells_sampled", f"{description} Set max_cells for another number, or pool_size to pool them all.")
    return order[np.sort(shuffled[np.argsort(turns, kind="stable")[:MOST_CELLS]])]


def without_failed_libraries(matrix: Matrix, found: Survey, settings: Preparation, history: History) -> Matrix:
    """Leave out samples with no counts, and bulk libraries with under `min_depth` of the median's."""
    totals = matrix.totals()
    matrix = _without_samples(matrix, np.flatnonzero(totals == 0), "no counts", history)
    if found.shallow or found.sparse or len(matrix.genes) < _FEWEST_GENES_FOR_DEPTH:
        return matrix
    totals = totals[totals != 0]
    failed = np.flatnonzero(totals < settings.min_depth * np.median(totals))
    reason = f"under {100 * settings.min_depth:g}% of the median library's counts"
    return _without_samples(matrix, failed, reason, history, "failed_libraries", " Set min_depth=0 to keep all.")


def _without_samples(
    matrix: Matrix, samples: Ints, reason: str, history: History, code: str = "empty_samples", advice: str = ""
) -> Matrix:
    if len(samples):
        names = examples(matrix.samples[row] for row in samples)
        description = f"Left out {counted(len(samples), 'sample')} with {reason} ({names})."
        history.warn(code, description + advice)
        matrix = matrix.with_samples(np.setdiff1d(np.arange(len(matrix.samples)), samples))
        history.step(code, description, matrix.shape)
        require_samples(matrix, history)
    return matrix


def require_samples(matrix: Matrix, history: History) -> None:
    """Refuse a matrix with too few samples, naming the step that left it so."""
    if len(matrix.samples) < MIN_SAMPLES:
        names = f" ({examples(matrix.samples)})" if matrix.samples else ""
        after = f" after this step: {history.steps[-1].description}" if len(history.steps) > 1 else "."
        raise InputError(
            f"Too few samples: a network needs at least {MIN_SAMPLES}, and the matrix has "
            f"{len(matrix.samples)}{names}{after}"
        )
