"""Reads any input. A file is known by its content, never by its name."""

import errno
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from regloom.core.errors import InputError
from regloom.core.record import Notice
from regloom.core.words import listed, quoted
from regloom.io import frames, recognition, tables
from regloom.io.containers import source
from regloom.io.containers.source import Scratch, Source
from regloom.io.options import ReadOptions
from regloom.io.readers import (
    evidence,
    gene_table,
    genes,
    interactions,
    networks,
    orthologs,
    priors,
    samples,
    weighted_sets,
)
from regloom.io.readers.expression import per_sample, text_table
from regloom.io.readers.genomic import description as genomic
from regloom.io.tables import ChoiceNeeded, Choices, Kind, Table
from regloom.io.text.tokenizer import Text
from regloom.io.text.typed import TypedCells, text_of

Input = Any
"""A path, the bytes of a file, a DataFrame, an AnnData object, a list of names or pairs, or a mapping."""

_TEXT_READERS: Mapping[Kind, Callable[[Text, ReadOptions], Table]] = {
    "expression": text_table.read,
    "ppi": interactions.read,
    "samples": samples.read,
    "regulators": genes.read_list,
    "id_map": genes.read_id_map,
    "reference": networks.read_reference,
    "gene_sets": weighted_sets.read,
    "gene_table": gene_table.read,
    "edges": networks.read_edges,
    "prior": priors.read,
    "evidence": evidence.read,
    "orthologs": orthologs.read,
}
_MATRIX_MARKET = b"%%MatrixMarket"
_COMPANIONS = r"(features|genes|barcodes)\.tsv"
"""The files beside 10x's matrix.mtx."""
_MOST_SHEETS_TRIED = 50
"""Each must be opened to tell what it holds."""
_R_DATA = (b"X\n\0\0\0", b"RDX2\n", b"RDX3\n")
"""How RDS and RData files start, once decompressed."""
_EXPORT_FROM_R = """It is an R object (RDS or RData), which only R can read. Export a Seurat object with:

  x <- readRDS("FILE.rds"); rna <- x[["RNA"]]
  if (inherits(rna, "Assay5")) rna <- SeuratObject::JoinLayers(rna)
  m <- SeuratObject::LayerData(rna, "counts")
  dir.create("cells"); Matrix::writeMM(m, "cells/matrix.mtx")
  writeLines(rownames(m), "cells/features.tsv"); writeLines(colnames(m), "cells/barcodes.tsv")
  write.csv(x[[]], "samples.csv")

Then give the folder 'cells' as the expression, and samples.csv as the sample sheet. For a DESeqDataSet or another
SummarizedExperiment: write.csv(as.matrix(assay(x)), "counts.csv"); write.csv(colData(x), "samples.csv")."""


def read(path: Input, kind: Kind, options: ReadOptions | None = None, name: str | None = None) -> Table:
    """Read one input, or raise an InputError that starts with `name` (by default, the file's)."""
    options = options or ReadOptions()
    if kind in ("down_genes", "background"):
        return tables.TYPES[kind](**vars(read(path, "regulators", options, name or _name(path, kind))))
    with explained(name or _name(path, kind)), Scratch() as stack:
        if not isinstance(path, str | os.PathLike | bytes):
            if kind in tables.GENOMIC_KINDS:
                raise InputError("It must be given as a file.")
            if kind == "expression":
                return frames.to_expression(path, options)
            if kind == "regulators" and isinstance(path, Iterable) and getattr(path, "ndim", 1) == 1:
                return frames.to_gene_list(path)
            rows, header = frames.to_rows(path, kind)
            known = {} if header is None else {"header": header, "skip_lines": 0, "separator": "tab"}
            unset = {name: value for name, value in known.items() if getattr(options, name) is None}
            return _TEXT_READERS[kind](TypedCells(rows), options.model_copy(update=unset))
        files = _files(path, stack)
        if kind in tables.GENOMIC_KINDS:
            return genomic.read(files, kind, name or _name(path, kind))
        if kind == "expression" and not options.sheet and not any(map(_is_single_cell, files)):
            joined = per_sample.merge(files, options)
            if joined is not None:
                return joined
        return _read_one_of(files, kind, options)


def recognise(path: Input, name: str | None = None, options: ReadOptions | None = None) -> Kind:
    """The likeliest kind of a file. Of a workbook or archive that holds a matrix among other things, 'expression'."""
    options = options or ReadOptions()
    with explained(name or _name(path, "file")), Scratch() as stack:
        files = _files(path, stack)
        if options.sheet:
            files = [_sheet(files, options.sheet)]
        kinds = [
            kind for file in files[:_MOST_SHEETS_TRIED] if len(files) > 1 and (kind := _kind_if_any(file, options))
        ]
        # Notes and a README look like a list of names or a loose table, so those come last.
        loose = ("regulators", "gene_table", "id_map")
        first = ("expression", "motifs")
        ranked = sorted(kinds, key=lambda kind: (kind not in first, kind == "regulators", kind in loose))
        if len(kinds) > 1 and set(kinds) == {"gene_table"} and all(map(_is_ranking, files[:_MOST_SHEETS_TRIED])):
            return "expression"  # A file of log ratios for each sample.
        return ranked[0] if ranked else _kind(files[0], options)


def _name(path: Input, role: str) -> str:
    return (
        (Path(path).name or str(path)) if isinstance(path, str | os.PathLike) else f"The {role.replace('_', ' ')} input"
    )


@contextmanager
def explained(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.args = (f"{name}: {error}",)
        raise
    except PermissionError:
        raise InputError(f"{name}: You do not have permission to read it.") from None
    except source.DAMAGE as error:
        # A damaged archive can ask for a place before its start. Any other error number is the machine's fault.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise
        raise source.DamagedFile(f"{name}: It is cut off or damaged ({error}). Copy or download it again.") from None


def _files(path: Input, stack: Scratch) -> list[Source]:
    if isinstance(path, bytes):
        files = source.from_bytes(path, stack)
    else:
        path = Path(path).expanduser()
        files = source.from_path(path, stack)
        if len(files) == 1 and not files[0].name and files[0].start.startswith(_MATRIX_MARKET):
            files = [replace(files[0], name=path.name), *source.beside(path, _COMPANIONS, stack)]
    if not files:
        raise InputError("It holds no files.")
    return files


def _is_single_cell(file: Source) -> bool:
    return file.start.startswith((source.HDF5, _MATRIX_MARKET))


def _kind(file: Source, options: ReadOptions) -> Kind:
    if _is_single_cell(file):
        return "expression"
    return genomic.recognised(file) or recognition.kind_of_text(_text(file), options)


def _text(file: Source) -> Text:
    if file.start.startswith(_R_DATA):
        raise InputError(_EXPORT_FROM_R)
    return text_of(file)


def _is_ranking(file: Source) -> bool:
    return _kind_if_any(file, ReadOptions()) is None or recognition.is_ranking(_text(file))


def _kind_if_any(file: Source, options: ReadOptions) -> Kind | None:
    try:
        return _kind(file, options)
    except InputError:
        return None


def _sheet(files: Sequence[Source], wanted: str) -> Source:
    fits = [file for file in files if file.name == wanted] or [
        file for file in files if file.name.lower() == wanted.lower()
    ]
    if fits:
        return fits[0]
    if wanted in map(str, range(1, len(files) + 1)):
        return files[int(wanted) - 1]
    names = [file.name for file in files if file.name]
    raise InputError(
        f"It has no sheet {quoted(wanted)}. " + (f"It has {listed(names, 12)}." if names else "It is a single table.")
    )


def _is_matrix(file: Source, options: ReadOptions) -> bool:
    if _is_single_cell(file) or _kind_if_any(file, options) != "expression":
        return False
    return recognition.has_several_samples(text_of(file), options)


def _likeliest(files: Sequence[Source], kind: Kind, options: ReadOptions) -> Source:
    # Cell Ranger's folder has the matrix of all droplets beside that of the cells.
    tried = sorted(files, key=lambda file: _is_single_cell(file) and "raw_" in file.name)[:_MOST_SHEETS_TRIED]
    matrices = [file for file in tried if kind == "expression" and len(tried) > 1 and _is_matrix(file, options)]
    if len(matrices) > 1:
        names = tuple(file.name for file in matrices)
        refusal = ChoiceNeeded(f"It holds several matrices: {listed(names, 12)}. Pick one with the option 'sheet'.")
        refusal.choices = Choices(sheets=tuple(file.name for file in files))
        raise refusal
    if matrices:
        return matrices[0]
    kinds = []
    for file in tried if len(tried) > 1 else ():
        kinds.append(_kind_if_any(file, options))
        if kinds[-1] == kind:
            return file
    return next(
        (file for file, found in zip(tried, kinds, strict=False) if found not in (None, "regulators")), tried[0]
    )


def _read_one_of(files: Sequence[Source], kind: Kind, options: ReadOptions) -> Table:
    candidates = [file for file in files if kind == "expression" and _is_single_cell(file)] or files
    chosen = _sheet(files, options.sheet) if options.sheet else _likeliest(candidates, kind, options)
    with source.blamed_on(chosen) if len(candidates) > 1 else nullcontext():
        table = _read_file(chosen, files, kind, options)
    if not chosen.name:
        return table
    notices = table.notices
    if len(candidates) > 1 and not options.sheet:
        others = listed(file.name for file in candidates if file is not chosen)
        message = f"Only {quoted(chosen.name)} was read. The option 'sheet' can pick {others} instead."
        notices += (Notice(code="sheet", message=message, level="warning"),)
    return replace(
        table,
        notices=notices,
        understood=table.understood.model_copy(update={"sheet": chosen.name}),
        choices=table.choices.model_copy(update={"sheets": tuple(file.name for file in candidates)}),
    )


def _read_file(file: Source, files: Sequence[Source], kind: Kind, options: ReadOptions) -> Table:
    if not _is_single_cell(file):
        genomic.refuse_as(kind, file)
        return _TEXT_READERS[kind](_text(file), options)
    if kind != "expression":
        raise InputError("It is an expression matrix, but another kind of file is expected here.")
    # These two are imported late because h5py and scipy.sparse take longer to load than most tables take to read.
    if file.start.startswith(source.HDF5):
        from regloom.io.readers.expression import hdf5

        return hdf5.read(file, options)
    from regloom.io.readers.expression import matrix_market

    return matrix_market.read(file, files, options)


def read_reference(path: Input, options: ReadOptions | None = None) -> tables.Reference:
    return cast(tables.Reference, read(path, "reference", options))


def read_edges(path: Input) -> tables.EdgeList:
    return cast(tables.EdgeList, read(path, "edges"))
