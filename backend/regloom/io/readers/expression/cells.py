"""What the single-cell formats share: feature types, and a look at whether the values are scaled."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from regloom.core.arrays import Floats
from regloom.core.errors import InputError
from regloom.core.record import Notice
from regloom.core.words import counted, listed, quoted
from regloom.io.cell_rows import CellRows, loaded
from regloom.io.options import ReadOptions
from regloom.io.readers.expression import matrix
from regloom.io.readers.expression.matrix import Grid, Side
from regloom.io.tables import Choices, Expression

_GENE_EXPRESSION = "Gene Expression"
_FEWEST_CELLS = 100
"""AnnData holds bulk studies too. With fewer observations than this, they are not taken for cells."""
_MOST_MEASURED_CELLS = 200_000
"""See `is_read`."""
_MOST_EMBEDDINGS = 8
"""Each is stored with the matrix."""


def is_read(heading: str, column: Any) -> bool:
    """Of very many cells, measurements other than times are not read: as text they take more memory than the rest."""
    measured = getattr(getattr(column, "dtype", None), "kind", "") == "f"
    return not measured or column.size <= _MOST_MEASURED_CELLS or "time" in heading.lower()


def embeddings(arrays: Mapping[str, Any], n_cells: int) -> dict[str, Floats]:
    """The first two columns of the arrays in `obsm` that place the cells in a plane, or else of their PCA."""
    fits = {name: array for name, array in arrays.items() if array.ndim == 2 and array.dtype.kind in "fiu"}
    fits = {name: array for name, array in fits.items() if array.shape[0] == n_cells and array.shape[1] >= 2}
    flat = [name for name, array in fits.items() if array.shape[1] <= 3] or [
        name for name in fits if "pca" in name.lower()
    ]
    chosen = sorted(flat, key=lambda name: ("umap" not in name.lower(), len(name), name))[:_MOST_EMBEDDINGS]
    return {name: np.array(fits[name][:, :2], dtype=np.float32) for name in chosen}


def as_floats(values: Any) -> Any:
    """Single precision stays so, to halve the memory of large matrices."""
    if values.dtype.kind not in "fiub":
        raise InputError(f"Its values are not numbers, but of the type {values.dtype}.")
    return values if values.dtype in (np.float32, np.float64) else values.astype(np.float64)


def to_expression(
    values: Any, genes: Side, cells: Side, format_: str, layers: Sequence[str], layer: str | None, options: ReadOptions
) -> Expression:
    """`values` is (n_genes, n_cells)."""
    shape = (len(genes.names), len(cells.names))
    lengths = [{len(side.names), *map(len, side.labels.values())} for side in (genes, cells)]
    if values.shape != shape or any(len(length) > 1 for length in lengths):
        size = " by ".join(f"{length:,}" for length in values.shape)
        raise InputError(
            f"It names {counted(shape[0], 'gene')} and {counted(shape[1], 'cell')}, but its matrix is {size}."
        )
    values, genes, notices = _only_genes(values if isinstance(values, CellRows) else as_floats(values), genes)
    if others := [name for name in layers if name != layer]:
        notices.append(_layer_notice(values, layer or "", others, chosen=bool(options.layer)))
    genes = Side(genes.names, genes.labels, genes.heading or "gene")
    grid = Grid(
        values,
        matrix.with_id(genes, options.id_column),
        cells,
        format_,
        "genes_in_rows",
        single_cell=format_.startswith("10x") or shape[1] >= _FEWEST_CELLS,
        notices=tuple(notices),
        choices=Choices(layers=tuple(layers), id_columns=(genes.heading, *genes.labels)),
    )
    understood = options.model_copy(update={"layer": layer, "id_column": grid.rows.heading})
    if format_ in ("h5ad", "AnnData"):  # The option 'orientation' speaks of the file, where a row is a cell.
        grid = replace(grid, values=values.T, rows=grid.columns, columns=grid.rows, orientation="samples_in_rows")
    return matrix.to_expression(grid, understood)


def _only_genes(values: Any, features: Side) -> tuple[Any, Side, list[Notice]]:
    """Without the antibodies, guides or peaks that 10x lists among its features."""
    types = features.labels.get("feature_type", features.labels.get("feature_types", ()))
    others = sorted(set(types) - {_GENE_EXPRESSION})
    if _GENE_EXPRESSION not in types or not others:
        return values, features, []
    rows = [row for row, type_ in enumerate(types) if type_ == _GENE_EXPRESSION]
    message = f"{counted(len(types) - len(rows), 'feature')} other than genes left out: {listed(others)}."
    labels = {name: tuple(column[row] for row in rows) for name, column in features.labels.items()}
    genes = Side(tuple(features.names[row] for row in rows), labels, features.heading)
    kept = (values if isinstance(values, CellRows | np.ndarray) else values.tocsr())[rows]
    return kept, genes, [Notice(code="other_features", message=message)]


def _layer_notice(values: Any, layer: str, others: Sequence[str], *, chosen: bool) -> Notice:
    """Which of several layers was read, and why if the user had not `chosen` it."""
    seen = loaded(values[:, :_FEWEST_CELLS]) if isinstance(values, CellRows) else values
    scaled = bool(((seen if isinstance(seen, np.ndarray) else seen.data) < 0).any())
    remark = ", which look scaled, as some are negative" if scaled else ""
    if not chosen and "X" in others:
        remark = ", since those of 'X' are scaled"
    message = (
        f"The values are those of {quoted(layer)}{remark}. The option 'layer' can pick {listed(others, 12)} instead."
    )
    return Notice(code="layer", message=message, level="warning" if scaled else "info")
