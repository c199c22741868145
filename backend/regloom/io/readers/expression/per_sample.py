"""A folder or archive with a file for each sample, as HTSeq, STAR, salmon, kallisto and RSEM write them."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from regloom.core.errors import InputError
from regloom.core.record import Notice
from regloom.core.words import counted, listed, quoted
from regloom.io import limits
from regloom.io.containers.source import Source, blamed_on
from regloom.io.options import ReadOptions
from regloom.io.readers.expression import text_table
from regloom.io.readers.expression.matrix import Grid, Side, to_expression
from regloom.io.tables import Expression
from regloom.io.text.headings import shared_start
from regloom.io.text.typed import text_of

_RESULTS = (
    r"quant\.genes\.sf",
    r"quant\.sf",
    r"\.genes\.results",
    r"abundance\.tsv",
    r"ReadsPerGene\.out\.tab",
    r"genes\.fpkm_tracking",
)
"""These tools write other tables beside the one that is wanted. Genes come before transcripts."""


def merge(files: Sequence[Source], options: ReadOptions) -> Expression | None:
    """None unless there are several files that each hold one sample."""
    chosen = _files_of_values(files)
    if len(chosen) < 2 or chosen[0].rows:
        return None
    try:
        first = _grid(chosen[0], options)
    except InputError:
        return None
    if first.values.shape[1] != 1:
        return None
    limits.check_count(len(first.values) * len(chosen), limits.MAX_VALUES, "values")
    values = np.empty((len(first.values), len(chosen)))
    for column, file in enumerate(chosen):
        grid = _grid(file, options) if column else first
        in_order = grid.rows.names == first.rows.names
        if grid.values.shape[1] != 1 or not (in_order or sorted(grid.rows.names) == sorted(first.rows.names)):
            raise InputError(
                f"{quoted(file.name)} is not one sample with the same genes as {quoted(chosen[0].name)}, so the files "
                "cannot be joined. Remove it, or pick one file with the option 'sheet'."
            )
        rows, theirs = (slice(None), slice(None)) if in_order else (_order(first), _order(grid))
        values[rows, column] = grid.values[theirs, 0]
    samples = _sample_names([file.name for file in chosen])
    message = f"{counted(len(chosen), 'file')} were joined, as samples named after the files: {listed(samples, 3)}."
    if others := [file.name for file in files if file not in chosen]:
        message += f" Not read: {listed(others, 3)}."
    notices = (Notice(code="files_joined", message=message),)
    return to_expression(
        replace(first, values=values, columns=Side(samples), orientation="genes_in_rows", notices=notices), options
    )


def _files_of_values(files: Sequence[Source]) -> list[Source]:
    """A known tool's results, or else everything but notes and logs."""
    named = ([file for file in files if re.search(pattern, file.name)] for pattern in _RESULTS)
    return next(filter(None, named), None) or [
        file for file in files if not re.search(r"(?i)readme|filelist|md5|\.(summary|log|json|html|pdf)$", file.name)
    ]


def _grid(file: Source, options: ReadOptions) -> Grid:
    with blamed_on(file):
        return text_table.read_grid(text_of(file), options)[0]


def _order(grid: Grid) -> list[int]:
    return sorted(range(len(grid.rows.names)), key=grid.rows.names.__getitem__)


def _sample_names(paths: Sequence[str]) -> tuple[str, ...]:
    """The paths without the folders and the ending that they all share."""
    start = shared_start(paths).rfind("/") + 1
    ending = re.search(r"[./].*|_?ReadsPerGene.*", shared_start([path[start:][::-1] for path in paths])[::-1])
    return tuple(path[start:].removesuffix(ending[0] if ending else "") or path for path in paths)
