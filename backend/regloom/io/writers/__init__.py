"""Networks as files that other programs open."""

import gzip
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from regloom.core.arrays import Ints
from regloom.core.network import Network
from regloom.io.writers import cytoscape, delimited, excel, graphml
from regloom.io.writers.excerpt import Excerpt, Positions

FormatName = Literal["tsv", "graphml", "sif", "cx2", "cyjs", "xlsx"]


@dataclass(frozen=True)
class Format:
    media_type: str
    chunks: Callable[[Excerpt], Iterator[bytes]]


FORMATS: dict[FormatName, Format] = {
    "tsv": Format("text/tab-separated-values; charset=utf-8", delimited.tsv),
    "graphml": Format("application/graphml+xml", graphml.graphml),
    "sif": Format("text/plain; charset=utf-8", delimited.sif),
    "cx2": Format("application/json", cytoscape.cx2),
    "cyjs": Format("application/json", cytoscape.cyjs),
    "xlsx": Format("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", excel.xlsx),
}
"""A format's name is also its file suffix."""
SUFFIXES = (*FORMATS, "csv")


def stream(
    network: Network, format: FormatName, rows: Ints | None = None, positions: Positions | None = None
) -> Iterator[bytes]:
    """The file in pieces. `rows` picks edges (all by default), and `positions` places the genes of a drawn view."""
    picked = np.arange(len(network.edges)) if rows is None else rows
    return FORMATS[format].chunks(Excerpt(network, picked, positions or {}))


def save(network: Network, path: Path) -> None:
    """Write the whole ranking in the format that the suffix names, or else as TSV."""
    if _suffix(path) == "csv":
        save_table(network.to_frame(), path)
    else:
        _write(path, stream(network, next((name for name in FORMATS if name == _suffix(path)), "tsv")))


def save_table(table: pd.DataFrame, path: Path) -> None:
    _write(path, delimited.table_text(table, "," if _suffix(path) == "csv" else "\t"))


def _suffix(path: Path) -> str:
    return path.name.lower().removesuffix(".gz").rpartition(".")[2]


def _write(path: Path, chunks: Iterator[bytes]) -> None:
    # Without a time in its header, the same network gives the same compressed bytes.
    with (
        gzip.GzipFile(path, "wb", compresslevel=3, mtime=0) if path.suffix.lower() == ".gz" else path.open("wb") as file
    ):
        file.writelines(chunks)
