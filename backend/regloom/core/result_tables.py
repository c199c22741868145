"""Named results beside a network's edges. A table declares its columns, so storing and serving it need no more code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pydantic import ConfigDict

from regloom.core.arrays import Floats, Ints
from regloom.core.errors import InputError
from regloom.core.record import Model
from regloom.core.words import listed, quoted

MAX_LEVELS = 200
_ARROW_TYPES: dict[object, pa.DataType] = {
    str: pa.string(),
    bool: pa.bool_(),
    int: pa.int64(),
    float: pa.float64(),
    float | None: pa.float64(),
}


class Column(Model):
    name: str
    type: Literal["text", "number", "boolean"]
    meaning: str
    levels: tuple[str, ...] | None
    """The values of a text column, in the order of their codes, if there are at most 200."""


class Row(Model):
    """The base of the models that declare a table's columns. A large table is made by column, and builds none."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=False)


@dataclass(frozen=True)
class ResultTable:
    """Columns of equal length, held by Arrow: a stored table is mapped, so a column costs nothing until it is used."""

    data: pa.Table

    @classmethod
    def of(
        cls, description: str, columns: Mapping[str, Any] | pd.DataFrame, meanings: Mapping[str, str] | None = None
    ) -> Self:
        """Each column is an array, with NaN where empty, or a sequence of text. `meanings` has a sentence for each.

        A chunked Arrow array is kept as it is, so that a long table can share its parts with the arrays behind it.
        """
        arrays = {str(name): _arrow(column) for name, column in columns.items()}
        fields = [
            pa.field(name, array.type, metadata={"meaning": (meanings or {}).get(name, "")})
            for name, array in arrays.items()
        ]
        return cls(pa.table(list(arrays.values()), schema=pa.schema(fields, {"description": description})))

    @classmethod
    def typed(cls, row: type[Row], columns: Mapping[str, Any], description: str = "") -> Self:
        """A table whose description, order of columns and meanings are those that `row` declares."""
        declared = row.model_fields
        required = {name for name, field in declared.items() if field.is_required()}
        if misfits := (columns.keys() - declared.keys()) | (required - columns.keys()):
            raise TypeError(f"These columns do not fit {row.__name__}: {sorted(misfits)}")
        meanings = {name: " ".join((field.description or "").split()) for name, field in declared.items()}
        ordered = {name: columns[name] for name in declared if name in columns}
        return cls.of(description or " ".join((row.__doc__ or "").split()), ordered, meanings)

    @classmethod
    def from_rows(cls, row: type[Row], rows: Sequence[Row]) -> Self:
        columns = {
            name: pa.array([getattr(one, name) for one in rows], _ARROW_TYPES[field.annotation])
            for name, field in row.model_fields.items()
        }
        return cls.typed(row, columns)

    @classmethod
    def wide(cls, description: str, key: str, rows: Sequence[str], columns: Sequence[str], values: Floats) -> Self:
        """A matrix whose column `key` names its rows. `values` is (n_columns, n_rows), and is not copied."""
        return cls.of(description, {key: rows, **dict(zip(columns, values, strict=True))})

    @classmethod
    def open(cls, path: Path) -> Self:
        with pa.memory_map(str(path)) as file:
            return cls(pa.ipc.open_file(file).read_all())

    def save(self, path: Path) -> None:
        with pa.ipc.new_file(str(path), self.data.schema) as file:
            file.write_table(self.data)

    def __len__(self) -> int:
        return int(self.data.num_rows)

    def __getitem__(self, name: str) -> NDArray[Any]:
        """(n_rows,) one column, which may be read-only. Text comes as objects."""
        return np.asarray(_decoded(self._column(name)).to_numpy(zero_copy_only=False))

    @property
    def description(self) -> str:
        return str(self.data.schema.metadata[b"description"].decode())

    @property
    def names(self) -> list[str]:
        return list(self.data.column_names)

    @property
    def columns(self) -> list[Column]:
        return [self._described(field) for field in self.data.schema]

    @property
    def frame(self) -> pd.DataFrame:
        return self._frame(shared=False)

    @property
    def read_only_frame(self) -> pd.DataFrame:
        """Its numbers are the table's own, so even a million cells by hundreds of regulators take no more memory."""
        return self._frame(shared=True)

    def numbers(self, name: str) -> Floats:
        """(n_rows,) one column as float32. Text comes as its place among the column's levels."""
        column = self._column(name)
        values = column.indices if pa.types.is_dictionary(column.type) else column
        return np.asarray(values.to_numpy(zero_copy_only=False), dtype=np.float32)

    def select(self, names: Sequence[str]) -> Self:
        for name in names:
            self._column(name)
        return type(self)(self.data.select(list(dict.fromkeys(names))))

    def rows(self, where: Mapping[str, Sequence[str]], sort: str | None = None, *, descending: bool = False) -> Ints:
        """The rows whose columns each hold one of the values given as text, in order. Empty values sort last."""
        kept = np.ones(len(self), dtype=bool)
        for name, wanted in where.items():
            try:
                kept &= _is_in(self._column(name), pa.array(wanted, pa.string())).to_numpy(zero_copy_only=False)
            except pa.ArrowInvalid:
                raise InputError(f"The column {quoted(name)} cannot hold {listed(wanted)}.") from None
        rows = np.flatnonzero(kept)
        if sort is None:
            return rows
        keys = _decoded(self._column(sort).take(rows))
        return np.asarray(rows[pc.array_sort_indices(keys, "descending" if descending else "ascending").to_numpy()])

    def take(self, rows: Ints) -> Self:
        in_one_run = len(rows) and (np.diff(rows) == 1).all()  # As one contrast's rows are. They then need no copy.
        return type(self)(self.data.slice(rows[0], len(rows)) if in_one_run else self.data.take(rows))

    def _frame(self, *, shared: bool) -> pd.DataFrame:
        columns = [one if shared and pa.types.is_floating(one.type) else _decoded(one) for one in self.data.columns]
        decoded = pa.table(columns, self.names)
        frame: pd.DataFrame = decoded.to_pandas(split_blocks=shared)
        for name, column in zip(self.names, columns, strict=True):
            if pa.types.is_boolean(column.type) and column.null_count:
                frame[name] = frame[name].astype("boolean")
        return frame

    def _column(self, name: str) -> pa.Array:
        if self.data.schema.get_field_index(name) < 0:
            raise InputError(f"The table has no column {quoted(name)}. It has {listed(self.names, 20)}.")
        column = self.data[name]
        return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()

    def _described(self, field: pa.Field) -> Column:
        name, meaning = field.name, field.metadata[b"meaning"].decode()
        if not pa.types.is_dictionary(field.type):
            return Column(name=name, type="boolean" if field.type == "bool" else "number", meaning=meaning, levels=None)
        levels = self._column(name).dictionary
        shown = levels.to_pylist() if len(levels) <= MAX_LEVELS else None
        return Column(name=name, type="text", meaning=meaning, levels=shown)


def _is_in(column: pa.Array, texts: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(column.type):
        return pc.is_in(column.dictionary, texts).take(column.indices).fill_null(False)
    return pc.is_in(decoded := _decoded(column), texts.cast(decoded.type))


def _arrow(column: Any) -> pa.Array | pa.ChunkedArray:
    if isinstance(column, pa.ChunkedArray):
        return column
    array = pa.array(column)
    if pa.types.is_floating(array.type) or pa.types.is_integer(array.type) or pa.types.is_boolean(array.type):
        return array
    # Malloc grows a long column's table of texts in place, where Arrow's own allocator would copy it.
    return pc.dictionary_encode(array.cast(pa.string()), memory_pool=pa.system_memory_pool())


def _decoded(column: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    if pa.types.is_float16(column.type):
        return column.cast(pa.float32())
    return column.cast(pa.string()) if pa.types.is_dictionary(column.type) else column
