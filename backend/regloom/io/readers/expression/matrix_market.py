"""The three files of a 10x matrix: values in Matrix Market format, features and barcodes."""

import re
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from regloom.core.errors import InputError
from regloom.core.words import quoted
from regloom.io import limits
from regloom.io.containers.source import Source, blamed_on
from regloom.io.options import ReadOptions
from regloom.io.readers.expression import cells
from regloom.io.readers.expression.matrix import Side
from regloom.io.tables import Expression, Names
from regloom.io.text import numbers
from regloom.io.text.delimited import Delimited
from regloom.io.text.headings import shared_start
from regloom.io.text.tokenizer import Text


def read(matrix: Source, files: Sequence[Source], options: ReadOptions) -> Expression:
    features, barcodes = (_companion(matrix, files, pattern) for pattern in ("features|genes", "barcodes|cells"))
    values = _values(Text(matrix))
    ids, *others = _columns(features, values.shape)
    names = _columns(barcodes, values.shape)[0]
    if values.shape == (len(names), len(ids)) and len(names) != len(ids):
        values = values.T
    genes = Side(ids, dict(zip(("gene_name", "feature_type"), others, strict=False)), "gene_id")
    return cells.to_expression(values, genes, Side(names), "10x Matrix Market", (), None, options)


def _companion(matrix: Source, files: Sequence[Source], pattern: str) -> Source:
    fits = [
        file for file in files if file is not matrix and re.search(pattern, file.name.rsplit("/")[-1], re.IGNORECASE)
    ]
    if not fits:
        raise InputError(
            f"A Matrix Market file has no names, and there is no {pattern.split('|')[0]}.tsv with it. Give the folder, "
            "or a zip or tar archive, that holds matrix.mtx, features.tsv and barcodes.tsv."
        )
    return max(fits, key=lambda file: len(shared_start([file.name, matrix.name])))


def _columns(file: Source, shape: tuple[int, int]) -> list[Names]:
    with blamed_on(file):
        table = Delimited(Text(file), ReadOptions(header=False, skip_lines=0), lambda row, below: False)
        columns = table.columns(range(min(table.width, 3)))
    has_header = len(columns[0]) not in shape and len(columns[0]) - 1 in shape
    return [column[has_header:] for column in columns]


def _values(text: Text) -> sparse.coo_array:
    banner = next(iter(text.head.values())).lower().split()
    line, sizes = next(((number, line) for number, line in text.head.items() if not line.startswith("%")), (0, ""))
    if banner[2:3] != ["coordinate"] or banner[3:] not in (["integer", "general"], ["real", "general"]):
        raise InputError(
            f"Only general coordinate matrices of numbers can be read, and this is {quoted(' '.join(banner[1:]))}."
        )
    if not re.fullmatch(r"\s*([0-9]{1,12}\s+){2}[0-9]{1,12}\s*", sizes):
        raise InputError(f"The matrix should start with its numbers of rows, columns and values, not {quoted(sizes)}.")
    n_rows, n_columns, promised = map(int, sizes.split())
    limits.check_count(max(n_rows, n_columns), limits.MAX_NAMES, "genes or samples")
    limits.check_count(promised, limits.MAX_VALUES, "values")
    places, values = np.empty((2, promised), dtype=np.int32), np.empty(promised)
    done = 0
    for whole in text.blocks("space", line + 1):
        limits.check_count(int(whole.lines[0]) - done, limits.MAX_IDLE_LINES, "blank and comment lines")
        block = whole[whole.extents() > 0]
        entries = numbers.parse(block, range(3), ("row", "column", "value"), "point")
        at = entries[:, :2]
        inside = ((at >= 1) & (at <= (n_rows, n_columns)) & (at == np.floor(at))).all(axis=1) & (block.widths == 3)
        if not inside.all():
            raise InputError(f"Line {block.lines[inside.argmin()]:,} is not a place in the matrix followed by a value.")
        if done + len(block) > promised:
            raise InputError(f"The matrix holds more than the {promised:,} values that it promises on line {line}.")
        places[:, done : done + len(block)] = at.T - 1
        values[done : done + len(block)] = entries[:, 2]
        done += len(block)
    if done < promised:
        raise InputError(f"The matrix promises {promised:,} values but holds {done:,}. The file may be cut off.")
    return sparse.coo_array((values, tuple(places)), shape=(n_rows, n_columns))
