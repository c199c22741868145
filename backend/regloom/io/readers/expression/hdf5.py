"""Matrices in HDF5: AnnData's h5ad, loom, and Cell Ranger's h5. What is sparse stays sparse."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from scipy import sparse

from regloom.core.arrays import Floats
from regloom.core.errors import InputError
from regloom.core.words import listed
from regloom.io import limits
from regloom.io.cell_rows import LEFT_IN_PLACE_FROM, CellRows
from regloom.io.containers.hdf5_files import damage_explained
from regloom.io.containers.hdf5_heaps import CheckedHeaps
from regloom.io.containers.source import Scratch, Source
from regloom.io.options import ReadOptions
from regloom.io.readers.expression import cells
from regloom.io.readers.expression.layers import choose_layer, choose_unscaled_layer
from regloom.io.readers.expression.matrix import Side
from regloom.io.tables import Expression, Names
from regloom.io.text.headings import numbered
from regloom.io.text.typed import cell_text


def read(source: Source, options: ReadOptions) -> Expression:
    with Scratch() as stack, damage_explained():
        file = stack.enter_context(h5py.File(CheckedHeaps(source.seekable(stack))))
        if "mod" in file:
            return _h5ad(rna_part(file), source.path, options)
        if "obs" in file and "var" in file:
            return _h5ad(file, source.path, options)
        if "row_attrs" in file and "matrix" in file:
            return _loom(file, options)
        genomes = {name: group for name, group in file.items() if isinstance(group, h5py.Group) and "barcodes" in group}
        if genomes:
            return _cell_ranger(genomes, options)
        raise InputError("It is an HDF5 file, but not h5ad, loom or Cell Ranger's.")


def goes_by_number(group: Any) -> bool:
    return "keys" in group and group.attrs.get("encoding-version") == "0.2.0"


def members(group: Any) -> dict[str, Any]:
    """What an AnnData mapping holds, by name. From anndata 0.14 on, the names may be in an array of their own."""
    if goes_by_number(group):
        return {name: group[f"item_{place}"] for place, name in enumerate(_column(group, "keys"))}
    return dict(group)


def rna_part(file: Any) -> Any:
    """MuData holds an AnnData for each kind of measurement."""
    parts = members(file["mod"])
    fits = [name for name in parts if re.fullmatch(r"(?i)(s[cn])?rna(.?seq)?|gex|gene.?expression", name)]
    if not fits and len(parts) != 1:
        raise InputError(f"None of its parts is called RNA: it has {listed(parts)}. Save the one with genes as h5ad.")
    return parts[next(iter(fits or parts))]


def _h5ad(file: Any, path: Path | None, options: ReadOptions) -> Expression:
    raw = "raw/X" if "raw/X" in file else "raw.X"
    found = {"X": file.get("X"), "raw": file.get(raw)} | members(file.get("layers", {}))
    nodes = {
        name: node for name, node in found.items() if node is not None and node.attrs.get("encoding-type") != "null"
    }
    layer = choose_unscaled_layer(list(nodes), options, lambda name: _first_values(nodes[name]))
    var = read_frame(file, raw.replace("X", "var") if layer == "raw" else "var")
    unread = _left_in_place(nodes[layer], path) if options.orientation != "genes_in_rows" else None
    values = unread or _matrix(nodes[layer]).T
    expression = cells.to_expression(values, var, read_frame(file, "obs"), "h5ad", list(nodes), layer, options)
    return replace(expression, embeddings=_embeddings(file, len(expression.samples)))


def _left_in_place(node: Any, path: Path | None) -> CellRows | None:
    """A large matrix with a row for each cell, in a file that will still be there."""
    dense = isinstance(node, h5py.Dataset)
    if path is None or not (node.ndim == 2 if dense else _texts([node.attrs.get("encoding-type")]) == ("csr_matrix",)):
        return None
    parts = [node] if dense else [node[part] for part in ("data", "indices", "indptr")]
    if parts[0].size < LEFT_IN_PLACE_FROM:
        return None
    for part in parts:
        _refuse_outside_data(part)
    n_cells, n_genes = node.shape if dense else node.attrs["shape"]
    return CellRows.of((n_cells, n_genes), parts[0].size, path=str(path.resolve()), node=node.name)


def _embeddings(file: Any, n_cells: int) -> dict[str, Floats]:
    stored = members(file["obsm"]) if isinstance(file.get("obsm"), h5py.Group) else {}
    arrays = {name: node for name, node in stored.items() if isinstance(node, h5py.Dataset)}
    return cells.embeddings(
        {name: node for name, node in arrays.items() if not (node.is_virtual or node.external)}, n_cells
    )


def read_frame(file: Any, path: str, *, index_only: bool = False) -> Side:
    node = file[path]
    if isinstance(node, h5py.Dataset):  # Before anndata 0.7, a table was one array of records.
        records = read_array(node, limits.MAX_NAMES)
        columns = {
            name: _decoded(records[name], file.get(f"uns/{name}_categories"))
            for name in records.dtype.names
            if records[name].ndim == 1
        }
        index = records.dtype.names[0]
    elif "df:index" in node.attrs:  # From anndata 0.14 on, columns may go by number.
        headings = numbered(_column(node, "columns"))
        columns = {name: _column(node, f"column_{place}") for place, name in enumerate(headings)}
        index = headings[np.ravel(node.attrs["df:index"])[0]]
    else:
        index = _texts([node.attrs.get("_index", "_index")])[0]
        order = _texts(np.atleast_1d(node.attrs.get("column-order", [])))
        wanted = [name for name in order if not index_only and name in node and cells.is_read(name, node[name])]
        columns = {name: _column(node, name) for name in (index, *wanted)}
    return Side(columns.pop(index), columns, "" if index in ("_index", "index") else index)


def _column(frame: Any, name: str) -> Names:
    node = frame[name]
    if isinstance(node, h5py.Dataset):
        return _decoded(read_array(node, limits.MAX_NAMES), frame.get(f"__categories/{name}"))
    if "codes" in node:
        categories = _column(node, "categories")
        return tuple(np.array([*categories, ""], dtype=object)[read_array(node["codes"], limits.MAX_NAMES)])
    values, absent = (read_array(node[part], limits.MAX_NAMES) for part in ("values", "mask"))
    return tuple("" if hidden else text for text, hidden in zip(_texts(values), absent, strict=True))


def _decoded(values: Any, categories: Any) -> Names:
    if categories is None:
        return _texts(values)
    return tuple(np.array([*_texts(read_array(categories, limits.MAX_NAMES)), ""], dtype=object)[values])


def _texts(values: Any) -> Names:
    if isinstance(values, np.ndarray) and values.dtype.kind in "iub" and values.ndim == 1:
        distinct, places = np.unique(values, return_inverse=True)  # So that equal cells share one string.
        return tuple(np.array(_texts(distinct.tolist()), dtype=object)[places])
    items = values.tolist() if isinstance(values, np.ndarray) else values
    return tuple(item.decode(errors="replace") if isinstance(item, bytes) else cell_text(item) for item in items)


def _refuse_outside_data(dataset: Any) -> None:
    if dataset.is_virtual or dataset.external:
        raise InputError("It refers to data in other files. Save it as one file.")


def read_array(dataset: Any, limit: int) -> Any:
    """Sizes are checked first, because a small compressed file can declare a huge array."""
    _refuse_outside_data(dataset)
    limits.check_count(dataset.size, limit, "values in one array")
    limits.check_size(dataset.nbytes, limits.MAX_BYTES)
    return dataset[()]


def _matrix(node: Any) -> Any:
    if isinstance(node, h5py.Dataset):
        return read_array(node, limits.MAX_VALUES)
    encoding = _texts([node.attrs.get("encoding-type", node.attrs.get("h5sparse_format"))])[0]
    shape = node.attrs.get("shape", node.attrs.get("h5sparse_shape"))
    return _compressed(node, sparse.csc_array if encoding.startswith("csc") else sparse.csr_array, shape)


def _first_values(node: Any) -> Any:
    dataset = node if isinstance(node, h5py.Dataset) else node["data"]
    _refuse_outside_data(dataset)
    return dataset[(slice(100_000),) if dataset.ndim == 1 else (slice(50), slice(2000))]


def _compressed(node: Any, layout: Any, shape: Sequence[int]) -> Any:
    limits.check_count(max(shape), limits.MAX_NAMES, "genes or samples")
    data, indices, pointers = (read_array(node[part], limits.MAX_VALUES) for part in ("data", "indices", "indptr"))
    matrix = layout((cells.as_floats(data), indices, pointers), shape=tuple(map(int, shape)))
    matrix.check_format(full_check=True)  # An index out of range would otherwise corrupt memory.
    return matrix


def _loom(file: Any, options: ReadOptions) -> Expression:
    layers = ["X", *file.get("layers", ())]
    layer = choose_layer(layers, options)
    dataset = file["matrix" if layer == "X" else f"layers/{layer}"]
    _refuse_outside_data(dataset)
    limits.check_count(max(dataset.shape), limits.MAX_NAMES, "genes or samples")
    limits.check_count(dataset.size, 10 * limits.MAX_VALUES, "values, zeros included")
    # Loom stores its zeros, so it is made sparse a band of genes at a time.
    band = max(64, 2**23 // max(dataset.shape[1], 1) // 64 * 64)
    bands, stored = [], 0
    for start in range(0, dataset.shape[0], band):
        bands.append(sparse.csr_array(cells.as_floats(dataset[start : start + band])))
        stored += bands[-1].nnz
        limits.check_count(stored, limits.MAX_VALUES, "values")
    genes = _attributes(file["row_attrs"], ("Gene", "var_names", "gene_names", "Accession"))
    samples = _attributes(file["col_attrs"], ("CellID", "obs_names", "cell_names"))
    return cells.to_expression(sparse.vstack(bands), genes, samples, "loom", layers, layer, options)


def _attributes(group: Any, usual: Sequence[str]) -> Side:
    simple = {name: node for name, node in group.items() if getattr(node, "ndim", 0) == 1 and not node.dtype.names}
    columns = {name: _texts(read_array(node, limits.MAX_NAMES)) for name, node in simple.items()}
    if not columns:
        raise InputError("It does not name its genes and cells.")
    heading = next((name for name in usual if name in columns), None) or max(
        columns, key=lambda name: len(set(columns[name]))
    )
    return Side(columns.pop(heading), columns, heading)


def _cell_ranger(genomes: Mapping[str, Any], options: ReadOptions) -> Expression:
    """Cell Ranger 3 and later have one group, 'matrix'. Earlier ones have a group for each genome."""
    layer = choose_layer(list(genomes), options)
    group = genomes[layer]
    paths = {"gene_id": "genes", "gene_name": "gene_names"}
    if "features" in group:
        paths = {"gene_id": "features/id", "gene_name": "features/name", "feature_type": "features/feature_type"}
    columns = {name: _texts(read_array(group[path], limits.MAX_NAMES)) for name, path in paths.items()}
    genes = Side(columns.pop("gene_id"), columns, "gene_id")
    barcodes = Side(_texts(read_array(group["barcodes"], limits.MAX_NAMES)))
    values = _compressed(group, sparse.csc_array, read_array(group["shape"], 2))
    return cells.to_expression(values, genes, barcodes, "10x HDF5", list(genomes), layer, options)
