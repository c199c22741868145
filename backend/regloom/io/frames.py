"""Objects in memory, read by the same rules as files. They are known by what they can do, not by their class."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np

from regloom.core.errors import InputError
from regloom.core.words import quoted
from regloom.io.cell_rows import LEFT_IN_PLACE_FROM, CellRows
from regloom.io.containers.workbook import Rows
from regloom.io.options import ReadOptions
from regloom.io.readers import gene_lists
from regloom.io.readers.differential.headings import is_differential
from regloom.io.readers.expression import cells, matrix
from regloom.io.readers.expression.layers import choose_unscaled_layer, one_measure
from regloom.io.readers.expression.matrix import Grid, Side
from regloom.io.tables import Choices, Expression, GeneList, Kind, Names
from regloom.io.text.typed import cell_text


def kind_of_object(data: Any) -> Kind:
    """Whether it is a matrix, a table of results or of lists of genes, or one list of names."""
    if hasattr(data, "select_dtypes"):
        numeric = data.select_dtypes("number")
        is_ranking = numeric.shape[1] == 1 and data.shape[1] < 3 and bool((numeric < 0).any(axis=None))
        are_lists = numeric.shape[1] == 0 and any(map(gene_lists.names_a_list, map(str, data.columns)))
        return "gene_table" if is_ranking or are_lists or is_differential([*map(str, numeric)]) else "expression"
    if isinstance(data, Mapping) or (hasattr(data, "iloc") and data.dtype.kind == "f"):
        return "gene_table"
    is_list = isinstance(data, list | tuple | set | frozenset) or getattr(data, "ndim", 0) == 1
    return (
        "regulators"
        if is_list and all(isinstance(name, str | Integral) or name != name for name in data)
        else "expression"
    )


def to_expression(data: Any, options: ReadOptions) -> Expression:
    if hasattr(data, "obs") and hasattr(data, "var"):
        return from_anndata(data, options)
    if hasattr(data, "iloc") and hasattr(data, "columns"):
        return from_frame(data, options)
    raise InputError(
        f"Expression must be a path, a DataFrame or an AnnData object, not {type(data).__name__}. "
        "Put an array in a DataFrame, to name its genes and samples."
    )


def from_frame(frame: Any, options: ReadOptions | None = None) -> Expression:
    """Names are in the index, or in a column if the index only counts the rows."""
    options = options or ReadOptions()
    headings = _texts(frame.columns)
    labels: dict[str, Names] = {}
    measured: list[int] = []
    for index, (heading, dtype) in enumerate(zip(headings, frame.dtypes, strict=True)):
        is_label = heading == options.id_column or matrix.describes_genes(heading, options)
        if is_label or (dtype.kind not in "fiub" and not _holds_numbers(frame.iloc[:, index], heading, bool(measured))):
            labels[heading] = _texts(frame.iloc[:, index])
        else:
            measured.append(index)
    rows = Side(_texts(frame.index), labels, cell_text(frame.index.name))
    id_column = options.id_column
    counts_rows = frame.index.name is None and frame.index.dtype.kind in "iu"
    if id_column is None and counts_rows and headings[:1] == tuple(labels)[:1]:
        id_column = next(iter(labels), None)
    if id_column in labels and id_column is not None and counts_rows:
        rows = Side(labels.pop(id_column), labels, id_column)
    part = frame if len(measured) == len(headings) else frame.iloc[:, measured]
    values = part.to_numpy(dtype=np.float64, na_value=np.nan, copy=True)
    columns = Side(tuple(headings[index] for index in measured))
    unnamed = counts_rows and not rows.heading and rows.names == tuple(map(str, range(len(values))))
    grid = Grid(
        values,
        matrix.with_id(rows, id_column),
        columns,
        "DataFrame",
        unnamed_rows=unnamed and has_headings(frame),
        set_aside=tuple(labels),
        choices=Choices(id_columns=tuple(labels)),
    )
    return matrix.to_expression(*one_measure(grid, options))


def _holds_numbers(column: Any, heading: str, among_values: bool) -> bool:
    words = {}
    filled = column.dropna()
    for name, value in filled.items():
        try:
            float(value)
        except (TypeError, ValueError):
            words[name] = value
    if words and 2 * len(words) <= len(filled) and (among_values or column.index.dtype.kind not in "iu"):
        name, value = next(iter(words.items()))
        raise InputError(f"Row {quoted(str(name))}, column {quoted(heading)}: {quoted(str(value))} is not a number.")
    return not words


def from_anndata(data: Any, options: ReadOptions | None = None) -> Expression:
    options = options or ReadOptions()
    present = {"X": data.X is not None, "raw": data.raw is not None}
    layers = [name for name, is_present in present.items() if is_present] + [name for name in data.layers if name]

    def stored(layer: str) -> Any:
        return (data.raw if layer == "raw" else data).X if layer in present else data.layers[layer]

    def peek(layer: str) -> Any:
        rows = stored(layer)[:50]
        return rows.toarray() if hasattr(rows, "toarray") else rows

    layer = choose_unscaled_layer(layers, options, peek)
    holder, values = data.raw if layer == "raw" else data, stored(layer)
    expression = cells.to_expression(
        _by_gene(values, options), _side(holder.var), _side(data.obs), "AnnData", layers, layer, options
    )
    arrays = {str(name): array for name, array in getattr(data, "obsm", {}).items() if isinstance(array, np.ndarray)}
    return replace(expression, embeddings=cells.embeddings(arrays, len(expression.samples)))


def _by_gene(values: Any, options: ReadOptions) -> Any:
    """A copy of an AnnData's matrix, turned. A large one with a row for each cell, backed or not, stays where it is."""
    by_cell = getattr(values, "format", "csr") == "csr" and options.orientation != "genes_in_rows"
    size = values.group["data"].size if hasattr(values, "to_memory") else values.size
    if by_cell and size >= LEFT_IN_PLACE_FROM:
        return CellRows.of(values.shape, size, held=values)
    values = values.to_memory() if hasattr(values, "to_memory") else values
    if hasattr(values, "tocsr"):
        from scipy import sparse

        return sparse.csr_array(values.T, copy=True)
    return np.array(values).T


def _side(frame: Any) -> Side:
    columns = {str(name): _texts(column) for name, column in frame.items() if cells.is_read(str(name), column)}
    return Side(_texts(frame.index), columns, cell_text(frame.index.name))


def _texts(values: Any) -> Names:
    if hasattr(values, "levels"):
        return tuple("_".join(map(cell_text, parts)) for parts in values)
    return tuple(
        "" if absent else cell_text(value) for value, absent in zip(values.tolist(), values.isna(), strict=True)
    )


def to_gene_list(names: Any) -> GeneList:
    """Each item is one name, so none is a heading and none is split."""
    items = sorted(names, key=str) if isinstance(names, set | frozenset) else names
    present = items.dropna() if hasattr(items, "dropna") else items
    genes = tuple(dict.fromkeys(filter(None, (cell_text(item).strip() for item in present))))
    if not genes:
        raise InputError("It lists no gene.")
    return GeneList(genes)


def has_headings(frame: Any) -> bool:
    return frame.columns.dtype.kind not in "iu"


def to_rows(data: Any, kind: Kind) -> tuple[Rows, bool | None]:
    """The cells of any other kind of input, and whether the first row holds headings, where that is known."""
    if hasattr(data, "iloc"):
        return (_frame_rows(data), has_headings(data)) if data.ndim == 2 else to_rows(data.dropna().to_dict(), kind)
    if isinstance(data, Mapping):
        return _mapping_rows(data, kind), True
    if not isinstance(data, Iterable):
        raise InputError(f"It must be a path, a DataFrame or a list, not {type(data).__name__}.")
    items = sorted(data, key=str) if isinstance(data, set | frozenset) else data
    return [list(_cells(item)) for item in items], None


def _frame_rows(frame: Any) -> Rows:
    """The index comes first, unless it only counts the rows."""
    named = frame.index.name is not None or frame.index.dtype.kind not in "iu"
    levels = [(name, frame.index.get_level_values(level)) for level, name in enumerate(frame.index.names) if named]
    columns = [*levels, *frame.items()]
    rows = list(zip(*(_typed(column) for _, column in columns), strict=True))
    return [[heading for heading, _ in columns], *rows] if has_headings(frame) else rows


def _mapping_rows(data: Mapping[Any, Any], kind: Kind) -> Rows:
    """A row for each key and each of its values, under the headings that the kind of input implies."""
    rows = [(key, value) for key, values in data.items() for value in _cells(values)]
    if kind == "gene_table" and all(gene_lists.list_named(str(key)) for key in data):
        return [("gene", gene_lists.LIST_COLUMN), *(row[::-1] for row in rows)]
    headings = {
        "gene_sets": ("group", "gene"),
        "reference": ("regulator", "target"),
        "prior": ("regulator", "target"),
        "evidence": ("regulator", "target"),
        "samples": ("sample", "condition"),
        "id_map": ("gene", "name"),
    }
    return [headings.get(kind, ("gene", "value")), *rows]


def _typed(column: Any) -> list[object]:
    if column.dtype.kind == "f" and column.dtype.itemsize < 8:  # So that 0.1 does not become 0.10000000149.
        return list(column.to_numpy(np.float32, na_value=np.nan).astype(str).astype(float).tolist())
    cells = np.array(column, dtype=object)
    cells[np.asarray(column.isna())] = None
    return list(cells.tolist())


def _cells(item: object) -> Iterable[object]:
    return item if isinstance(item, Iterable) and not isinstance(item, str) else [item]
