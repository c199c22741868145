"""An activity run's results added to its input, in AnnData's h5ad format (anndata's on-disk specification 0.1)."""

import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from regloom.core.arrays import Ints
from regloom.core.context import row_blocks
from regloom.core.errors import InputError
from regloom.core.network import Network
from regloom.core.result_tables import ResultTable
from regloom.core.words import listed
from regloom.io import limits
from regloom.io.cell_rows import loaded
from regloom.io.containers import source
from regloom.io.output_files import replacing
from regloom.io.readers.expression import hdf5
from regloom.io.readers.expression.orientation import TURNED, transposed
from regloom.io.tables import Expression, Names
from regloom.io.text.headings import numbered

RESULTS_KEY = "regloom"
"""In `uns`."""
_OBSM_KEYS = {"per_sample": "regloom_activity", "pathway_per_sample": "regloom_pathways"}
_BY_SAMPLE = ("samples", *_OBSM_KEYS)


def shared_tables(network: Network) -> dict[str, ResultTable]:
    """The tables that go under `uns`: all but those with a row for each sample."""
    return {name: table for name, table in network.tables.items() if name not in _BY_SAMPLE}


def per_sample(network: Network) -> ResultTable:
    if "per_sample" not in network.tables:
        raise InputError("The input holds finished contrasts, so there is no activity for each sample.")
    return network.tables["per_sample"]


def rows_among(table: ResultTable, names: Names) -> Ints | None:
    """For each of an AnnData's observations, its row of the table or -1; or None where they are the same."""
    scored = table["sample"].tolist()
    if scored == list(names):
        return None
    place = {name: row for row, name in enumerate(scored)}
    rows = np.array([place.get(name, -1) for name in numbered(names)])
    if not (rows >= 0).any():
        raise InputError("None of the AnnData's observations is among the samples that were scored.")
    return rows


def write(network: Network, data: Path | Expression, path: Path) -> None:
    """`data` is the h5ad file that was read, all of which is kept, or else the matrix. A cell left out gets NaN."""
    activities = per_sample(network)
    with replacing(path) as draft:
        if isinstance(data, Path):
            _copy(data, draft)
        else:
            _write_matrix(data, network, draft)
        # Through a stream, as in reading: given a path, HDF5 would follow the input's links and write to other files.
        with draft.open("r+b") as stream, h5py.File(stream, "r+") as file:
            obs = hdf5.read_frame(file, "obs", index_only=True)
            rows = rows_among(activities, obs.names)
            for name, key in _OBSM_KEYS.items():
                if table := network.tables.get(name):
                    frame = _frame(*_place(file, "obsm", key), obs.names, table.names[1:], obs.heading)
                    _match_index(frame, file["obs"])
                    _add_activities(frame, table, rows)
            results = _group(*_place(file, "uns", RESULTS_KEY), "dict", "0.1.0")
            for name, table in shared_tables(network).items():
                _table(results, name, range(len(table)), table)
            _encoded(results.create_dataset("record", data=network.record.model_dump_json()), "string", "0.2.0")


def _match_index(frame: Any, obs: Any) -> None:
    """anndata refuses a frame in `obsm` whose index is of another type than that of `obs`, such as nullable strings."""
    own = obs.get(obs.attrs.get("_index", "_index")) if isinstance(obs, h5py.Group) else None
    if isinstance(own, h5py.Group):
        del frame[frame.attrs["_index"]]
        frame.copy(own, frame.attrs["_index"])


def add_to(network: Network, adata: Any) -> None:
    """What `write` adds to a file, in an AnnData object."""
    rows = rows_among(per_sample(network), tuple(map(str, adata.obs_names)))
    for table, key in _OBSM_KEYS.items():
        if table in network.tables:
            frame = network.tables[table].frame.iloc[:, 1:]
            adata.obsm[key] = (frame if rows is None else frame.reindex(rows)).set_axis(adata.obs_names)
    tables = {name: as_frame(table) for name, table in shared_tables(network).items()}
    adata.uns[RESULTS_KEY] = tables | {"record": network.record.model_dump_json()}


def _add_activities(frame: Any, activities: ResultTable, rows: Ints | None) -> None:
    for name, key in zip(activities.names[1:], frame.attrs["column-order"], strict=True):
        _array(frame, key, activities[name] if rows is None else np.append(activities[name], np.float32(np.nan))[rows])


def _copy(original: Path, draft: Path) -> None:
    """Without any compression around the file and, of MuData, only the part that was read."""
    with source.Scratch() as stack:
        stored = next(
            file for file in source.from_path(original, stack) if file.start.startswith(source.HDF5)
        ).seekable(stack)
        with h5py.File(stored) as file:
            if "mod" in file:
                part = hdf5.rna_part(file)
                with h5py.File(draft, "w") as copy:
                    copy.attrs.update(part.attrs)
                    for name in part:
                        part.copy(name, copy)
                return
        stored.seek(0)
        with draft.open("wb") as copy:
            shutil.copyfileobj(stored, copy, 2**22)


def _write_matrix(expression: Expression, network: Network, path: Path) -> None:
    if any(notice.code == TURNED for notice in network.record.notices):
        expression = transposed(expression)
    samples = network.tables["samples"]
    rows = rows_among(samples, expression.samples)
    values = loaded(expression.values if rows is None else expression.values[:, rows >= 0]).T
    with h5py.File(path, "w") as file:
        _encoded(file, "anndata", "0.1.0")
        if isinstance(values, np.ndarray):
            _stacked(file, "X", len(values), (values[rows] for rows in row_blocks(values.shape)))
        else:
            matrix, group = sparse.csr_array(values), _group(file, "X", "csr_matrix", "0.1.0")
            group.attrs["shape"] = matrix.shape
            group.update({part: getattr(matrix, part) for part in ("data", "indices", "indptr")})
        placed = [name for name in samples.names if name in ("embedding_1", "embedding_2")]
        _table(file, "obs", samples["sample"], samples.select([n for n in samples.names[1:] if n not in placed]))
        _table(file, "var", expression.genes, ResultTable.of("", dict(expression.identifiers)))
        if placed:
            name = "X_" + str(network.record.fitted["embedding"]).lower().removeprefix("x_").replace("/", "_")
            _array(*_place(file, "obsm", name), np.column_stack([samples[axis] for axis in placed]))


def _encoded(node: Any, kind: str, version: str) -> Any:
    node.attrs.update({"encoding-type": kind, "encoding-version": version})
    return node


def _group(parent: Any, name: str, kind: str, version: str) -> Any:
    """In place of the results of an earlier run."""
    if name in parent:
        del parent[name]
    return _encoded(parent.create_group(name), kind, version)


def _place(file: Any, mapping: str, name: str) -> tuple[Any, str]:
    """The group, and the key in it, under which to store a member of `obsm` or `uns`."""
    group = _mapping(file, mapping)
    if not hdf5.goes_by_number(group):
        return group, name
    names = list(dict.fromkeys((*hdf5.members(group), name)))
    del group["keys"]
    _array(group, "keys", names)
    return group, f"item_{names.index(name)}"


def _can_name_members(names: Iterable[str]) -> bool:
    """HDF5 takes a slash for a path."""
    return all("/" not in name and name.strip(".") for name in names)


def _mapping(file: Any, name: str) -> Any:
    """`obsm` or `uns` as a group with a member for each name, unless that would mean renaming one of the user's."""
    if isinstance(file.get(name, getlink=True), h5py.ExternalLink | h5py.SoftLink):
        raise InputError(f"The input's {name} is only a link. Save it as one file, without links.")
    node = file.get(name)
    if isinstance(node, h5py.Group) and not hdf5.goes_by_number(node):
        return node
    parts: Mapping[str, Any] = {}
    if isinstance(node, h5py.Group):  # From anndata 0.14 on, its members may go by number.
        parts = hdf5.members(node)
        if not _can_name_members(parts):
            return node
    elif node is not None:  # Before anndata 0.7 it was one array of records.
        records = hdf5.read_array(node, limits.MAX_NAMES)
        parts = {key: records[key] for key in records.dtype.names or ()}
    group = _group(file, f"{name}.new", "dict", "0.1.0")
    if not _can_name_members(parts):
        raise InputError(f"The input's {name} has names that h5ad cannot hold. Save it again with a recent anndata.")
    group.update(parts)
    file.pop(name, None)
    file.move(group.name, name)
    return group


def _array(parent: Any, name: str, values: Any) -> None:
    if isinstance(values, range):
        parts = (np.arange(rows.start, rows.stop) for rows in row_blocks((len(values), 1)))
        _stacked(parent, name, len(values), parts if values else [np.arange(0)])
    elif isinstance(values, np.ndarray) and values.dtype != object:
        _encoded(parent.create_dataset(name, data=values), "array", "0.2.0")
    else:
        texts = np.asarray(values, dtype=object)
        _encoded(parent.create_dataset(name, data=texts, dtype=h5py.string_dtype()), "string-array", "0.2.0")


def _stacked(parent: Any, name: str, length: int, parts: Iterable[NDArray[Any]]) -> None:
    """An array of numbers from at least one block of its rows, which are never joined in memory."""
    start, stored = 0, None
    for part in parts:
        if stored is None:
            stored = _encoded(parent.create_dataset(name, (length, *part.shape[1:]), part.dtype), "array", "0.2.0")
        stored[start : start + len(part)] = part
        start += len(part)


def _frame(parent: Any, name: str, index: Any, columns: list[str], heading: str = "", *, own: bool = False) -> Any:
    """A data frame that awaits its columns.

    HDF5 takes a slash for a path, so in a regulator's name it becomes an underscore. The user's `own` columns keep
    theirs, and are stored along that path, as anndata stores them.
    """
    names = (heading or "_index", *columns)
    if not own:
        names = tuple(text.replace("/", "_") for text in names)
    paths = {text[:place] for text in names for place, letter in enumerate(text) if letter == "/"}
    if clashing := [
        text for text in names if ("/" in text and not _can_name_members(text.split("/"))) or text in paths
    ]:
        raise InputError(f"An h5ad file cannot hold a column named {listed(clashing)} here, for its slash. Rename it.")
    heading, *keys = numbered([text if text.strip(".") else "_" for text in names])
    frame = _group(parent, name, "dataframe", "0.2.0")
    frame.attrs["_index"] = heading
    frame.attrs["column-order"] = np.array(keys, dtype=h5py.string_dtype())
    _array(frame, heading, index)
    return frame


def as_frame(table: ResultTable) -> Any:
    """With text as categories. A column of booleans with gaps would otherwise hold objects, which AnnData refuses."""
    frame = table.data.to_pandas()
    return frame.astype({name: "boolean" for name in table.names if frame[name].dtype == object})


def _table(parent: Any, name: str, index: Any, table: ResultTable) -> None:
    frame = _frame(parent, name, index, table.names, own=name in ("obs", "var"))
    for key, values in zip(frame.attrs["column-order"], table.data.columns, strict=True):
        if pa.types.is_dictionary(values.type):
            chunks = values.unify_dictionaries().chunks or [values.combine_chunks()]
            categorical = _group(frame, key, "categorical", "0.2.0")
            categorical.attrs["ordered"] = False
            _array(categorical, "categories", chunks[0].dictionary.to_numpy(zero_copy_only=False))
            _stacked(categorical, "codes", len(values), (chunk.indices.fill_null(-1).to_numpy() for chunk in chunks))
        elif pa.types.is_boolean(values.type) and values.null_count:
            nullable = _group(frame, key, "nullable-boolean", "0.1.0")
            _array(nullable, "values", values.fill_null(False).to_numpy(zero_copy_only=False))
            _array(nullable, "mask", values.is_null().to_numpy(zero_copy_only=False))
        elif pa.types.is_floating(values.type) and len(values):
            _stacked(frame, key, len(values), (chunk.to_numpy(zero_copy_only=False) for chunk in values.chunks))
        else:
            _array(frame, key, values.to_numpy(zero_copy_only=False))
