"""What a network makes of each sample column, judged by the sample table, with no look at the expression values."""

from typing import Literal

import numpy as np

from regloom.core.arrays import Floats, Ints, factorise
from regloom.core.words import examples, quoted
from regloom.io.tables import Columns, Names
from regloom.prepare.column_types import LONGEST_LABEL
from regloom.prepare.history import History
from regloom.prepare.sample_table import Column
from regloom.prepare.vocabulary import NUISANCES, has_control, heading_hint
from regloom.stats.design import n_levels, nested, same_groups

ColumnRole = Literal["condition", "block", "measurement", "time", "unique", "constant", "restates", "text"]


def label_codes(cells: Names) -> Ints:
    """(n_samples,) the labels numbered in order of first appearance, with -1 for none."""
    return factorise([None if code < 0 else code for code in Column.of("", cells).codes.tolist()])


def measurements(cells: Names) -> Floats | None:
    """(n_samples,) a column of plain numbers with over three values, NaN where missing. None for any other column."""
    column = Column.of("", cells)
    return column.values if _is_measured(column) else None


def _is_measured(column: Column) -> bool:
    return column.amounts is not None and not column.unit and len(column.levels) > 3


def has_groups(codes: Ints) -> bool:
    """Whether some samples share a label, and others lack it."""
    return bool(n_levels(codes) < np.count_nonzero(codes >= 0) and np.ptp(codes))


def column_roles(columns: Columns) -> dict[str, ColumnRole]:
    """A block is a nuisance such as the donor or the plate. A column restates an earlier one with the same groups."""
    table = {name: Column.of(name, cells) for name, cells in columns.items()}
    roles: dict[str, ColumnRole] = {}
    seen: list[Ints] = []
    for name in sorted(table, key=lambda name: name not in ("condition", "time")):
        roles[name] = _role(table[name], seen)
        if roles[name] in ("time", "condition", "block"):
            seen.append(table[name].codes)
    conditions = [table[name].codes for name, role in roles.items() if role == "condition"]
    for name, role in roles.items():
        unnamed = role == "condition" and name != "condition" and not has_control(table[name].levels)
        if unnamed and _crossed_once(table[name].codes, conditions):
            roles[name] = "block"
    return {name: roles[name] for name in columns}


def _role(column: Column, seen: list[Ints]) -> ColumnRole:
    codes, grouped = column.codes, has_groups(column.codes)
    if column.type == "constant":
        return "constant"
    if column.name in ("time", "condition"):
        return "time" if column.name == "time" else "condition"
    if max(map(len, column.levels)) > LONGEST_LABEL:
        return "text"
    if grouped and any(same_groups(codes, other) for other in seen):
        return "restates"
    if column.hint in NUISANCES and grouped and not (len(column.levels) <= 3 and has_control(column.levels)):
        return "block"
    if _is_measured(column) and not _crossed_once(codes, seen):
        return "measurement"
    return "condition" if grouped else "unique"


def _crossed_once(codes: Ints, others: list[Ints]) -> bool:
    """Whether each group has at most one sample at each level of a coarser column, as a donor of pairs has."""
    return n_levels(codes) <= len(codes) * 2 / 3 and any(
        n_levels(other) < n_levels(codes) and nested(codes * (other.max() + 2) + other + 1, np.arange(len(codes)))
        for other in others
    )


def cell_type_column(columns: Columns) -> str | None:
    """The column of cell types or, failing that, of clusters."""
    fits = (name for hint in ("cell_type", "cluster") for name in sorted(columns) if heading_hint(name) == hint)
    return next((name for name in fits if has_groups(label_codes(columns[name]))), None)


def treatment_column(columns: Columns) -> str | None:
    """The column that holds a control beside other groups, under a heading of the user's own such as `dex`."""
    for name, role in column_roles(columns).items():
        if role == "condition" and _names_a_treatment(Column.of(name, columns[name])):
            return name
    return None


def _names_a_treatment(column: Column) -> bool:
    """Labels such as ctrl1, ctrl2, dex1 and dex2 name subjects."""
    return has_control(column.levels) and not (column.is_numbered and len(column.levels) > 3)


def name_odd_cells(columns: Columns, samples: Names, history: History) -> None:
    """A cell such as '>60' among numbers counts as missing, which must not go unsaid."""
    for name, cells in columns.items():
        if odd := Column.of(name, cells).odd:
            shown = examples(f"{quoted(cell)} of {samples[row]}" for row, cell in odd)
            history.tell(
                "odd_cells", f"In {quoted(name)}, what is no amount like the others counts as missing: {shown}."
            )
