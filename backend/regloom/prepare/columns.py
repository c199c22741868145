"""What each sample column is, judged by its heading and its labels, with no look at the expression values."""

import re
from typing import Literal

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.io.readers.samples import label
from regloom.io.tables import Columns, Names
from regloom.io.text.headings import plain
from regloom.stats.design import n_levels, nested, same_groups

ColumnRole = Literal["condition", "block", "measurement", "time", "unique", "constant", "restates", "text"]

_CONTROL = re.compile(
    r"(?<![a-z])(?:(?:si|sh|sg)?(?:control|ctrl|ctl|scr|scrambled?)|(?:si|sh|sg)(?:nc|nt|luc|gfp)|wt|wild ?type|mock"
    r"|veh|vehicle|dmso|pbs|saline|etoh|placebo|sham|baseline|normal|healthy|normoxia|parental"
    r"|(?:un|non|not) ?(?:trt|treated|stim|stimulated|infected|induced|exposed))(?![a-z])"
)
_BLOCK = re.compile(
    r"(?:\w*(?:donor|subject|patient|individual|participant|person|animal|mouse|litter|cage|family|pair|block|batch"
    r"|plate|lane|run|flowcell|chip|slide|library|site|cent(?:er|re)|lab|operator|date|replicate|series|line|clone)s?"
    r"|cell|sex|gender|sample|origident)(?:id|no|number|name)?"
)
_CELL_TYPE = (r"celltype", r"annotation|labels", r"cluster|louvain|leiden")
_LONGEST_LABEL = 50
_NUMBER = re.compile(r"[+-]?(?:\d+[.,]?\d*|\.\d+)(?:e[+-]?\d\d?)?")


def _label(cell: str) -> str:
    return cell if _NUMBER.fullmatch(cell) else label(cell)


def label_codes(cells: Names) -> Ints:
    """(n_samples,) the labels numbered in order of first appearance, with -1 for none."""
    numbers: dict[str, int] = {"": -1}
    code = {cell: numbers.setdefault(_label(cell), len(numbers) - 1) for cell in dict.fromkeys(cells)}
    return np.array([code[cell] for cell in cells], dtype=np.int64)


def measurements(cells: Names) -> Floats | None:
    """(n_samples,) a column of numbers with over three values, NaN where it is empty. None for any other column."""
    numbers = {}
    for cell in dict.fromkeys(cells):
        text = _label(cell)
        if text and not _NUMBER.fullmatch(text):
            return None
        numbers[cell] = float(text.replace(",", ".") or "nan")
    values = np.array([numbers[cell] for cell in cells])
    return values if len(np.unique(values[np.isfinite(values)])) > 3 and not np.isinf(values).any() else None


def has_groups(codes: Ints) -> bool:
    """Whether some samples share a label, and others lack it."""
    return bool(n_levels(codes) < np.count_nonzero(codes >= 0) and np.ptp(codes))


def is_control(cell: str) -> bool:
    """Whether a label names the control, as WT, DMSO and untreated do."""
    return bool(_CONTROL.search(re.sub(r"[_-]", " ", cell.casefold())))


def _has_control(cells: Names) -> bool:
    return len({is_control(cell) for cell in set(cells) if cell}) == 2


def column_roles(columns: Columns) -> dict[str, ColumnRole]:
    """A block is a nuisance such as the donor or the plate. A column restates an earlier one with the same groups."""
    roles: dict[str, ColumnRole] = {}
    seen: list[Ints] = []
    for name in sorted(columns, key=lambda name: name not in ("condition", "time")):
        cells, codes = columns[name], label_codes(columns[name])
        if codes.min() == codes.max():
            roles[name] = "constant"
        elif name in ("time", "condition"):
            roles[name] = "time" if name == "time" else "condition"
        elif max(map(len, cells)) > _LONGEST_LABEL:
            roles[name] = "text"
        elif any(same_groups(codes, other) for other in seen) and has_groups(codes):
            roles[name] = "restates"
        elif _BLOCK.fullmatch(plain(name)) and has_groups(codes) and not (n_levels(codes) <= 3 and _has_control(cells)):
            roles[name] = "block"
        elif measurements(cells) is not None and not _crossed_once(codes, seen):
            roles[name] = "measurement"
        else:
            roles[name] = "condition" if has_groups(codes) else "unique"
        if roles[name] in ("time", "condition", "block"):
            seen.append(codes)
    conditions = [label_codes(columns[name]) for name, role in roles.items() if role == "condition"]
    for name, role in roles.items():
        unnamed = role == "condition" and name != "condition" and not _has_control(columns[name])
        if unnamed and _crossed_once(label_codes(columns[name]), conditions):
            roles[name] = "block"
    return {name: roles[name] for name in columns}


def _crossed_once(codes: Ints, others: list[Ints]) -> bool:
    """Whether each group has at most one sample at each level of a coarser column, as a donor of pairs has."""
    return n_levels(codes) <= len(codes) * 2 / 3 and any(
        n_levels(other) < n_levels(codes) and nested(codes * (other.max() + 2) + other + 1, np.arange(len(codes)))
        for other in others
    )


def cell_type_column(columns: Columns) -> str | None:
    """The column of cell types or, failing that, of clusters."""
    fits = (name for pattern in _CELL_TYPE for name in sorted(columns) if re.search(pattern, plain(name)))
    return next((name for name in fits if has_groups(label_codes(columns[name]))), None)


def treatment_column(columns: Columns) -> str | None:
    """The column that holds a control beside other groups, under a heading of the user's own such as `dex`."""
    for name, role in column_roles(columns).items():
        if role == "condition" and _has_control(columns[name]):
            return name
    return None
