"""Networks and tables as files that other programs open."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from regloom.core.arrays import Ints
from regloom.core.network import Network
from regloom.io.output_files import format_of, write_file
from regloom.io.writers import cytoscape, delimited, excel, gmt, graphml
from regloom.io.writers.excerpt import Excerpt, Positions

FormatName = Literal["tsv", "graphml", "sif", "cx2", "cyjs", "xlsx", "gmt"]


@dataclass(frozen=True)
class Format:
    media_type: str
    chunks: Callable[[Excerpt], Iterator[bytes]]
    marks_selected: bool = True
    """Whether it can tell selected edges from the rest. If not, it holds only those by default."""


FORMATS: dict[FormatName, Format] = {
    "tsv": Format("text/tab-separated-values; charset=utf-8", delimited.tsv),
    "graphml": Format("application/graphml+xml", graphml.graphml),
    "sif": Format("text/plain; charset=utf-8", delimited.sif, marks_selected=False),
    "cx2": Format("application/json", cytoscape.cx2),
    "cyjs": Format("application/json", cytoscape.cyjs),
    "xlsx": Format("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", excel.xlsx),
    "gmt": Format("text/plain; charset=utf-8", gmt.gmt, marks_selected=False),
}
"""A format's name is also its file suffix."""
SUFFIXES = (*FORMATS, "csv")
TABLE_SUFFIXES = ("tsv", "csv", "xlsx")


def stream(
    network: Network,
    format: FormatName,
    rows: Ints | None = None,
    positions: Positions | None = None,
    gene_values: pd.DataFrame | None = None,
) -> Iterator[bytes]:
    """The file in pieces. `rows` picks edges (all by default), and `positions` places the genes of a drawn view.

    `gene_values`, indexed by the genes' places in the network, are written with the genes.
    """
    picked = np.arange(len(network.edges)) if rows is None else rows
    return FORMATS[format].chunks(Excerpt(network, picked, positions or {}, gene_values))


def save(network: Network, path: Path, selected_only: bool | None = None) -> int:
    """Write the edges in the format that the suffix names, and count them.

    By default that is the whole ranking, or the selected edges in a format that cannot mark them.
    """
    suffix = format_of(path, SUFFIXES)
    format: FormatName = next((name for name in FORMATS if name == suffix), "tsv")
    rows = rows_to_write(network, format, selected_only)
    write_file(
        path, delimited.table_text(network.to_frame(rows), ",") if suffix == "csv" else stream(network, format, rows)
    )
    return len(rows)


def rows_to_write(network: Network, format: FormatName, selected_only: bool | None = None) -> Ints:
    """The selected edges if they are asked for, or if the format cannot mark them. Otherwise all."""
    if selected_only is None:
        selected_only = not FORMATS[format].marks_selected
    return np.flatnonzero(network.edges.selected) if selected_only else np.arange(len(network.edges))


def save_table(table: pd.DataFrame, path: Path) -> None:
    """Write any other table, without its index, in the format that the suffix names."""
    write_file(path, stream_table(table, format_of(path, TABLE_SUFFIXES)))


def stream_table(table: pd.DataFrame, format: str = "tsv") -> Iterator[bytes]:
    """A table in pieces, in one of TABLE_SUFFIXES."""
    return (
        excel.table_xlsx(table) if format == "xlsx" else delimited.table_text(table, "," if format == "csv" else "\t")
    )
