"""Join what is known of each sample, and choose the samples to use."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import product

import numpy as np

from regloom.core.arrays import Ints
from regloom.core.errors import InputError
from regloom.core.record import NameMatch
from regloom.core.words import counted, examples, listed
from regloom.io.readers.samples import label
from regloom.io.tables import Columns, Expression, Names, SampleSheet
from regloom.prepare.columns import column_roles, treatment_column
from regloom.prepare.history import History
from regloom.prepare.sample_names import conditions_from_names, conditions_from_numbering, namings
from regloom.prepare.sample_table import heading_of
from regloom.prepare.settings import Preparation
from regloom.prepare.times import columns_from_names, parse_times

_MOST_NUMBERED = 5000
"""More are cells, whose names hold no conditions."""


def _loosely(name: str) -> str:
    # R puts an X before a leading digit and turns other punctuation into dots.
    return re.sub(r"[\W_]+", ".", re.sub(r"^X(?=\d)", "", name)).casefold()


def _file_stem(name: str) -> str:
    return _loosely(
        re.sub(r"([._](sorted|Aligned.*out))?\.(bam|sam|cel|cel\.gz)$", "", name.split("/")[-1], flags=re.I)
    )


_SPELLINGS: dict[str, Callable[[str], str]] = {
    "exactly": str,
    "ignoring case and punctuation": _loosely,
    "without folders and file endings": _file_stem,
}


def sample_columns(
    expression: Expression, sheet: SampleSheet | None, settings: Preparation, history: History
) -> Columns:
    """The matrix's own annotations, overridden by the sheet, with times from the names when neither has any."""
    columns = dict(expression.annotations)
    if "time" in columns and not (sheet and "time" in sheet.columns):
        try:
            parse_times(columns["time"], expression.samples)
        except InputError as error:
            columns["time (as written)"] = columns.pop("time")
            history.tell("times_not_understood", f"The file's own times are not used. {error}")
    if sheet is not None:
        rows = _sheet_rows(expression, sheet, history)
        columns |= {
            name: tuple(cells[row] if row >= 0 else "" for row in rows) for name, cells in sheet.columns.items()
        }
    if "condition" not in columns and (treatment := treatment_column(columns)):
        columns["condition"] = columns[treatment]
        history.tell("columns_understood", f"Read '{treatment}' as condition, since it names a control.")
    if "time" not in columns and settings.times_from_names != "never":
        named = columns_from_names(expression.samples, insist=settings.times_from_names == "always")
        if named:
            columns = {name: cells for name, cells in named.items() if any(cells)} | columns
            history.tell(
                "times_from_names",
                f"Times were read from the sample names ({examples(dict.fromkeys(named['time']))}). Samples whose "
                "names differ only in a replicate label are repeated measurements. A sample sheet overrides this.",
            )
    if not columns.keys() & {"time", "condition", "series"} and (found := _named_conditions(expression, columns)):
        columns["condition"] = found
        history.tell(
            "replicates_from_names",
            f"Samples whose names or titles differ only in a replicate label are taken as replicates of one condition "
            f"({examples(sorted(set(found)))}). A sample sheet's condition column overrides this.",
        )
    return columns


def _named_conditions(expression: Expression, columns: Columns) -> Names:
    """A bare number is the weaker hint, so it counts only where no column could be the condition."""
    rules = [conditions_from_names]
    if len(expression.samples) <= _MOST_NUMBERED and "condition" not in column_roles(columns).values():
        rules.append(conditions_from_numbering)
    return next(filter(None, (rule(names) for rule in rules for names in namings(expression.samples, columns))), ())


def _best_naming(expression: Expression, sheet: SampleSheet) -> tuple[str, list[int]]:
    """The rule that matches most samples to the sheet without ambiguity, in words, and each sample's row or -1."""
    sources = {"name": expression.samples} | {
        column: cells for column, cells in expression.annotations.items() if "title" in column.lower()
    }
    # A sheet may name its samples twice, as SRA's does. A column of numbers would match numbered samples by chance.
    keys = {"": sheet.samples} | {
        f" and the sheet's {column}": cells
        for column, cells in sheet.columns.items()
        if len(set(cells)) == len(cells) and not any(cell.isdigit() for cell in cells)
    }
    attempts = {}
    for (key, in_sheet), (source, names), (words, spell) in product(keys.items(), sources.items(), _SPELLINGS.items()):
        lookup = {spell(name): row for row, name in enumerate(in_sheet)}
        spelled = [spell(name) for name in names]
        if len(lookup) == len(set(in_sheet)) and len(set(spelled)) == len(spelled):
            attempts[f"{words}, by sample {source}{key}"] = [lookup.get(name, -1) for name in spelled]
    return min(attempts.items(), key=lambda attempt: attempt[1].count(-1))


def _sheet_rows(expression: Expression, sheet: SampleSheet, history: History) -> list[int]:
    """The sheet's row for each sample, or -1. Samples that only one of the two files has are reported."""
    rule, rows = _best_naming(expression, sheet)
    unlisted = [name for name, row in zip(expression.samples, rows, strict=True) if row < 0]
    if len(unlisted) == len(rows):
        raise InputError(
            f"No sample in the sample sheet is in the matrix. The sheet has {examples(sheet.samples)}; "
            f"the matrix has {examples(expression.samples)}."
        )
    used = {sheet.samples[row] for row in rows if row >= 0}
    absent = [name for name in sheet.samples if name not in used]
    summary = NameMatch(
        role="samples", total=len(sheet.samples), matched=len(used), rule=rule, misses=tuple(absent[:10])
    )
    history.matches.append(summary)
    if absent:
        history.tell(
            "samples_not_in_matrix",
            f"The matrix lacks {counted(len(absent), 'sample')} of the sample sheet ({examples(absent)}).",
        )
    if unlisted:
        history.warn(
            "samples_not_in_sheet",
            f"The sample sheet lacks {counted(len(unlisted), 'sample')} of the matrix ({examples(unlisted)}). "
            "They are used as independent samples with no time or condition.",
        )
    return rows


def column_named(columns: Columns, name: str, purpose: str) -> Names:
    """The cells under `heading_of` a name."""
    return columns[heading_of(columns, name, purpose)]


def chosen_rows(samples: Names, n_genes: int, columns: Columns, settings: Preparation, history: History) -> Ints:
    """The samples that are in the subset, and are not left out by name."""
    rows = in_subset(columns, settings.subset, len(samples))
    if settings.subset:
        wanted = "; ".join(f"{name} {' or '.join(values)}" for name, values in settings.subset.items())
        history.step("subset", f"Kept the samples with {wanted}.", (n_genes, len(rows)))
    if settings.leave_out:
        named = _rows_named(samples, settings.leave_out)
        rows = np.setdiff1d(rows, named)
        said = f"Left out {counted(len(named), 'sample')} as asked ({examples((samples[row] for row in named), 20)})."
        history.step("leave_out", said, (n_genes, len(rows)))
        history.tell("samples_left_out", said)
    return rows


def _rows_named(samples: Names, names: Sequence[str]) -> list[int]:
    """A name may be spelled as a sample sheet's may, or be several names with commas between them."""
    lookups = [
        (spell, Counter(map(spell, samples)), {spell(name): row for row, name in enumerate(samples)})
        for spell in _SPELLINGS.values()
    ]

    def row_of(name: str) -> int | None:
        return next((rows[spell(name)] for spell, counts, rows in lookups if counts[spell(name)] == 1), None)

    parts = [part.strip() for name in names for part in (name.split(",") if row_of(name) is None else [name])]
    rows = {part: row_of(part) for part in parts if part}
    if unknown := [part for part, row in rows.items() if row is None]:
        raise InputError(f"There is no sample {listed(unknown)} to leave out. The samples are {examples(samples, 20)}.")
    return sorted({row for row in rows.values() if row is not None})


def in_subset(columns: Columns, subset: Mapping[str, Sequence[str]], n_samples: int) -> Ints:
    """The samples that have one of the wanted values in each named column."""
    keep = np.ones(n_samples, dtype=bool)
    for name, wanted in subset.items():
        cells = column_named(columns, name, "choose samples by")
        labels = np.array([label(cell) for cell in cells])
        for value in wanted:
            if label(value) not in labels:
                raise InputError(
                    f"No sample has '{value}' in the column '{name}'. It holds {examples(sorted(set(cells)), 20)}."
                )
        keep &= np.isin(labels, [label(value) for value in wanted])
    return np.flatnonzero(keep)


def take(columns: Columns, rows: Ints) -> Columns:
    """The columns at some rows."""
    indices = rows.tolist()
    return {name: tuple(cells[row] for row in indices) for name, cells in columns.items()}
