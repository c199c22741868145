"""A run's notices as lines for the terminal: few, by subject, and with the warnings last, where they are read."""

from collections.abc import Sequence

from regloom.cli.progress import notice_line
from regloom.core.record import Notice, Record
from regloom.core.words import counted

_SUBJECTS = (
    ("columns_understood", "values_counts", "samples_sound"),
    ("contrasts",),
    ("formula", "blocks", "replicates_joined"),
    ("column",),
    ("regulators_scored", "unmatched_names"),
)
"""In this order, and before any other. The notes of one subject share a line, but each column has its own."""
_ROUTINE = (
    "low_expression",
    "outdated_symbols",
    "sets_credited",
    "evidence_used",
    "most_responsive",
    "gene_sets_scored",
)
"""Counts of genes and sets that nearly every run has, and that call for no decision."""


def warnings_last(notices: Sequence[Notice]) -> list[str]:
    return [notice_line(notice) for notice in sorted(notices, key=lambda notice: notice.level == "warning")]


def activity_notes(record: Record) -> list[str]:
    """Without the notes that the verdict repeats, and with the routine ones only counted."""
    notes = [one for one in record.notices if one.level != "warning" and one.message not in record.verdict.detail]
    lines: list[str] = []
    for codes in _SUBJECTS:
        messages = [one.message for code in codes for one in notes if one.code == code]
        lines += messages if codes == ("column",) else filter(None, [" ".join(messages)])
    placed = {*_ROUTINE, *(code for codes in _SUBJECTS for code in codes)}
    lines += [one.message for one in notes if one.code not in placed]
    routine = [one.message for one in notes if one.code in _ROUTINE]
    if len(routine) > 1:
        routine = [f"--dry-run and --record give {counted(len(routine), 'more note')}, on the genes and sets used."]
    warnings = [one for one in record.notices if one.level == "warning"]
    return [*(f"note: {line}" for line in (*lines, *routine)), *map(notice_line, warnings)]
