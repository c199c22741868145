"""Tell single cells from bulk samples. Taking cells for replicates is the worse mistake, so any file may hold them."""

from dataclasses import replace

import numpy as np

from regloom.io.cell_rows import CellRows
from regloom.io.readers.expression.matrix import BARCODE
from regloom.io.tables import Expression
from regloom.prepare.matrix import Matrix
from regloom.prepare.scale import Survey
from regloom.prepare.vocabulary import heading_hint

_FEWEST_CELLS = 20
"""Fewer are taken for cells only if their file is of a single-cell format."""
_SURELY_CELLS = 1000
"""In such a file. Hardly a bulk study has this many samples."""
_PROBED_CELLS, _PROBED_GENES = 500, 300
_NEARLY_ALL = 0.95
_MORE_THAN_STRAY = 0.25
_STEADY_MARGIN = 4
"""Cells have fewer genes that are always detected than are so now and then. This many times more is surely bulk."""
_STEADY_SHARE = 0.15
"""In bulk data, well over this share of the detected genes is detected in nearly all samples. In cells, under it."""


def probed(matrix: Matrix) -> Matrix:
    """The matrix or, if it is streamed from its file, enough of its first cells to judge the values by."""
    if not isinstance(matrix.values, CellRows):
        return matrix
    return replace(matrix, values=matrix.values[:, :_PROBED_CELLS].load(), samples=matrix.samples[:_PROBED_CELLS])


def holds_cells(matrix: Matrix, expression: Expression, found: Survey, *, has_pseudotime: bool = False) -> bool:
    """`matrix` is as read, `found` is its survey, and `has_pseudotime` says that the user named such a column."""
    in_cell_format = expression.layout.single_cell
    # AnnData holds bulk studies too, so besides the format the names, values or number must look like cells'.
    barcoded = expression.layout.format.startswith("10x") or bool(BARCODE.search(expression.samples[0]))
    if in_cell_format and (barcoded or len(expression.samples) >= _SURELY_CELLS or found.sparse or found.shallow):
        return True
    if len(matrix.samples) < _FEWEST_CELLS:
        return False
    hints = set(map(heading_hint, matrix.columns))
    ordered, typed = has_pseudotime or "pseudotime" in hints, bool(hints & {"cell_type", "cluster"})
    # Scaling or imputing has filled in the zeros by which cells are otherwise known.
    filled_in = in_cell_format and (found.scale == "z_scaled" or (typed and found.scale != "counts"))
    return ordered or filled_in or (typed and found.sparse) or _is_patchy(matrix)


def _is_patchy(matrix: Matrix) -> bool:
    """Whether few genes are detected in nearly all samples."""
    values = matrix.dense(np.arange(0, len(matrix.genes), 1 + len(matrix.genes) // _PROBED_GENES))
    detected = np.mean(values != 0, axis=1)
    steady = int(np.sum(detected >= _NEARLY_ALL))
    # Stray reads in many silent genes are no dropout. Cells also have many genes that are detected only now and then.
    now_and_then = int(np.sum(detected >= _MORE_THAN_STRAY)) - steady
    return steady < _STEADY_SHARE * int(np.count_nonzero(detected)) and steady <= _STEADY_MARGIN * (now_and_then + 1)
