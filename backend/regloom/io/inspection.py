"""What was understood of a file, for a person to check before anything runs."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, assert_never

import numpy as np

from regloom.core.record import Model, Notice
from regloom.io import tables
from regloom.io.cell_rows import CellRows, loaded
from regloom.io.options import ReadOptions
from regloom.io.tables import Choices, Kind, Layout, Names, Table

SHOWN = 10
"""Rows and columns of a preview."""


class Preview(Model):
    """The corner of an expression matrix."""

    genes: Names
    samples: Names
    values: tuple[tuple[float | None, ...], ...]
    """A row for each gene, with null where a value is missing."""


class FirstRows(Model):
    columns: Names
    rows: tuple[Names, ...]


class Summary(Model):
    """A file as read, before any filter. Counts that do not apply to its kind are null."""

    kind: Kind
    format: str | None = None
    genes: int | None = None
    samples: int | None = None
    missing: int | None = None
    rows: int | None = None
    pairs: int | None = None
    """Distinct and undirected, without self pairs, before any score floor."""
    pairs_used: int | None = None
    """Those that reach the score floor."""
    proteins: int | None = None
    edges: int | None = None
    regulators: int | None = None
    sets: int | None = None
    layout: Layout | None = None
    identifiers: Names | None = None
    """The columns that hold other names of each gene or protein."""
    annotations: Names | None = None
    """The columns that describe each sample."""
    preview: Preview | None = None
    table: FirstRows | None = None
    """The first rows of any other kind of file."""
    understood: ReadOptions = ReadOptions()
    """The reading options, with what was worked out from the file filled in."""
    choices: Choices = Choices()
    notices: tuple[Notice, ...] = ()


def summarise(table: Table) -> Summary:
    common = {"understood": table.understood, "choices": table.choices, "notices": table.notices}
    return Summary.model_validate({"kind": tables.kind_of(table), **common, **_particulars(table)})


def _particulars(table: Table) -> dict[str, Any]:
    match table:
        case tables.Expression():
            return _expression(table)
        case tables.Interactions():
            return _interactions(table)
        case tables.SampleSheet(samples, columns):
            return {
                "samples": len(samples),
                "annotations": tuple(columns),
                "table": _first_rows({"sample": samples}, columns),
            }
        case tables.GeneList(genes):
            return {"genes": len(genes), "regulators": len(genes), "table": _first_rows({"gene": genes})}
        case tables.IdMap(columns):
            return {
                "rows": max(map(len, columns.values())),
                "identifiers": tuple(columns),
                "table": _first_rows(columns),
            }
        case tables.Reference() | tables.EdgeList():
            ends = {"regulator": table.regulators, "target": table.targets}
            return {
                "edges": len(table.targets),
                "regulators": len(set(table.regulators)),
                "genes": len({*table.regulators, *table.targets}),
                "table": _first_rows(ends, table.columns if isinstance(table, tables.EdgeList) else {}),
            }
        case tables.Prior():
            return _prior(table)
        case tables.GeneSets(sets):
            shown = list(sets.values())[:SHOWN]
            starts = [", ".join(members[:5]) + ", ..." * (len(members) > 5) for members in shown]
            return {
                "sets": len(sets),
                "genes": len(set().union(*sets.values())),
                "table": _first_rows({"set": list(sets), "size": list(map(len, shown)), "genes": starts}),
            }
        case tables.Orthologs(species):
            sizes = [len(own.names) for own in species.values()]
            starts = [", ".join(own.names[:5]) for own in species.values()]
            return {
                "genes": sum(sizes),
                "identifiers": tuple(species),
                "table": _first_rows({"species": list(species), "size": sizes, "genes": starts}),
            }
        case tables.GeneTable(genes, columns):
            return {"genes": len(genes), "table": _first_rows({"gene": genes}, columns)}
        case tables.GenomicFile(_, format_, count, first):
            return {"format": format_, "rows": count, "table": _first_rows(first)}
        case _:
            assert_never(table)


def _expression(table: tables.Expression) -> dict[str, Any]:
    values = table.values
    dense = isinstance(values, np.ndarray)
    corner = loaded(values[:SHOWN, :SHOWN])
    # Through text, so that the single-precision 0.8032 is not shown as 0.8032000064849854.
    rows = [
        [None if np.isnan(value) else float(str(value)) for value in row]
        for row in (corner if dense else corner.toarray())
    ]
    return {
        "format": table.layout.format,
        "genes": len(table.genes),
        "samples": len(table.samples),
        "missing": None if isinstance(values, CellRows) else int(np.isnan(values if dense else values.data).sum()),
        "layout": table.layout,
        "identifiers": tuple(table.identifiers),
        "annotations": tuple(table.annotations),
        "preview": {"genes": table.genes[:SHOWN], "samples": table.samples[:SHOWN], "values": rows},
    }


def _interactions(table: tables.Interactions) -> dict[str, Any]:
    ends = {
        heading: [table.proteins[index] for index in end[:SHOWN]]
        for heading, end in (("protein A", table.first), ("protein B", table.second))
    }
    return {
        "format": table.format,
        "rows": table.rows,
        "pairs": len(table.first) + table.below_floor,
        "pairs_used": len(table.first),
        "proteins": len(table.proteins),
        "identifiers": tuple(table.identifiers),
        "table": _first_rows(ends, {} if table.score is None else {"score": table.score}),
    }


def _prior(table: tables.Prior) -> dict[str, Any]:
    edges = table.edges
    shown = edges.take(np.arange(min(SHOWN, len(edges))))
    ends = {end: [table.names[index] for index in getattr(shown, end)] for end in ("regulator", "target")}
    return {
        "format": table.format,
        "edges": len(edges),
        "regulators": len(np.unique(edges.regulator)),
        "genes": len(table.names),
        "table": _first_rows(ends, {"sign": shown.sign.tolist(), "weight": shown.strength.tolist()}),
    }


def _first_rows(*parts: Mapping[str, Sequence[object] | Any]) -> FirstRows:
    columns = [[_shown(cell) for cell in column[:SHOWN]] for part in parts for column in part.values()]
    return FirstRows(columns=tuple(name for part in parts for name in part), rows=tuple(zip(*columns, strict=True)))


def _shown(cell: object) -> str:
    if isinstance(cell, float):
        return "" if math.isnan(cell) else f"{cell:.6g}"
    return str(cell)
