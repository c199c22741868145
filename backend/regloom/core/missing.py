"""The ways in which a table says that a value is missing.

How much counts as missing depends on what the cell should hold. 'ND' is no number, but it is a label (normal diet),
and 'na' is no label, but it is a gene of the fly (narrow abdomen).
"""

BLANKS = frozenset({"", "NA", "N/A", "n/a", "n.a.", "#N/A", "#NA", "<NA>", "NaN", "nan", "-nan", "NULL", "null"})
"""What R, pandas, spreadsheets and databases write for an empty cell, in their own letter case."""
DASHES = frozenset({"-", "--", "---", "\u2013", "\u2014", "."})
"""What annotation files and people put in a cell that has nothing to hold."""
_REMARKS = frozenset({"?", "none", "nd", "n.d.", "missing"})

MISSING_LABELS = frozenset(blank.lower() for blank in BLANKS)
"""In lower case. A label such as '-' or 'none' is a group: the untreated one."""
MISSING = MISSING_LABELS | DASHES | _REMARKS
"""In lower case, for a cell that should hold a number, a time or a list."""
MISSING_NAMES = BLANKS | DASHES | {"None"}
"""As written, for a cell that should hold the name of a gene or of a set."""


def is_missing(cell: str) -> bool:
    """Whether a cell that should hold a number, a time or a list holds none."""
    return cell.lower() in MISSING
