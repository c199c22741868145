"""Start the matrix, and choose the samples that stay in it."""

import numpy as np
from scipy import sparse

from regloom.core.arrays import Ints
from regloom.core.context import Context
from regloom.core.errors import InputError
from regloom.core.words import counted, examples
from regloom.io.tables import Expression
from regloom.prepare.inputs import Inputs
from regloom.prepare.journal import Journal
from regloom.prepare.matrix import Matrix, name_order
from regloom.prepare.samples import in_subset, sample_columns
from regloom.prepare.settings import Preparation

MIN_SAMPLES = 4
_LARGEST_VALUE = 1e15
"""Sums of squares of larger values overflow single precision."""


def read_matrix(expression: Expression, inputs: Inputs, settings: Preparation, journal: Journal) -> Matrix:
    """The values as read, with every sample column, and the files' own notices passed on."""
    for table in (expression, inputs.regulators, inputs.samples, inputs.ppi, inputs.id_map, inputs.groups):
        journal.notices.extend(table.notices if table else ())
    _refuse_huge(expression)
    columns = sample_columns(expression, inputs.samples, settings, journal)
    matrix = Matrix(expression.values.astype(np.float32, copy=False), expression.genes, expression.samples, columns)
    journal.step("read", f"Read the matrix ({expression.layout.format}).", matrix.shape)
    return matrix


def _refuse_huge(expression: Expression) -> None:
    values = expression.values
    stored = values if isinstance(values, np.ndarray) else values.data
    if max(np.fmax.reduce(stored, None, initial=0), -np.fmin.reduce(stored, None, initial=0)) > _LARGEST_VALUE:
        genes, samples = (abs(values) > _LARGEST_VALUE).nonzero()
        raise InputError(
            f"Gene {expression.genes[genes[0]]} is {values[genes[0], samples[0]]:g} in sample "
            f"{expression.samples[samples[0]]}, and values may be at most {_LARGEST_VALUE:g} in size. If it stands "
            "for a missing value, leave the cell empty."
        )


def choose_samples(matrix: Matrix, settings: Preparation, context: Context, journal: Journal) -> Matrix:
    """The subset and the subsample that the settings ask for, with samples and genes sorted by name."""
    require_samples(matrix, journal)
    order = name_order(matrix.samples)
    if settings.subset:
        order = order[np.isin(order, in_subset(matrix.columns, settings.subset, len(order)))]
        wanted = "; ".join(f"{name} {' or '.join(values)}" for name, values in settings.subset.items())
        journal.step("subset", f"Kept the samples with {wanted}.", (len(matrix.genes), len(order)))
    if settings.max_cells and len(order) > settings.max_cells:
        order = order[np.sort(context.rng("subsample").choice(len(order), settings.max_cells, replace=False))]
        journal.step("subsample", f"Drew {len(order):,} samples at random.", (len(matrix.genes), len(order)))
    matrix = matrix.with_samples(order).with_genes(name_order(matrix.genes))
    require_samples(matrix, journal)
    if sparse.issparse(matrix.values):
        return matrix
    return _without_samples(matrix, np.flatnonzero(np.isnan(matrix.values).all(axis=0)), "no values", journal)


def without_empty_libraries(matrix: Matrix, journal: Journal) -> Matrix:
    seen = np.logical_or.reduce([(part > 0).any(axis=0) for part in matrix.parts()])
    return _without_samples(matrix, np.flatnonzero(~seen), "no counts", journal)


def _without_samples(matrix: Matrix, empty: Ints, reason: str, journal: Journal) -> Matrix:
    if len(empty):
        description = f"Left out {counted(len(empty), 'sample')} with {reason}"
        journal.warn("empty_samples", f"{description} ({examples(matrix.samples[row] for row in empty)}).")
        matrix = matrix.with_samples(np.setdiff1d(np.arange(len(matrix.samples)), empty))
        journal.step("empty_samples", f"{description}.", matrix.shape)
        require_samples(matrix, journal)
    return matrix


def require_samples(matrix: Matrix, journal: Journal) -> None:
    if len(matrix.samples) < MIN_SAMPLES:
        names = f" ({examples(matrix.samples)})" if matrix.samples else ""
        after = f" after this step: {journal.steps[-1].description}" if len(journal.steps) > 1 else "."
        raise InputError(
            f"Too few samples: a network needs at least {MIN_SAMPLES}, and the matrix has "
            f"{len(matrix.samples)}{names}{after}"
        )
