"""Turn the sample columns into series, replicate groups and perturbations."""

import re
from collections.abc import Hashable, Sequence

import numpy as np

from regloom.core.arrays import Floats, Ints, factorise
from regloom.core.errors import InputError
from regloom.core.missing import MISSING
from regloom.core.problem import Design
from regloom.io.readers.samples import label
from regloom.io.tables import Columns, Names
from regloom.prepare.history import History
from regloom.prepare.matching import GeneIndex
from regloom.prepare.times import parse_times

DESIGN_COLUMNS = ("series", "time", "condition", "deleted_genes", "overexpressed_genes", "perturbation_on")
_SWITCH = dict.fromkeys(("true", "yes", "y", "on", "+"), 1.0) | dict.fromkeys(
    ("false", "no", "n", "off", *MISSING), 0.0
)
_UNPERTURBED = MISSING | {"wt", "wildtype", "wild-type", "control", "ctrl"}

Strain = tuple[str, Names, Names]
"""A sample's condition, deleted genes and overexpressed genes."""
Course = tuple[str, Strain | None]
"""A culture, with its strain where the culture's label alone does not tell it from another."""


def build_design(samples: Names, columns: Columns, genes: GeneIndex, history: History) -> Design:
    """Series, times, replicates and perturbed genes, from the standard columns."""
    blank = ("",) * len(samples)
    times = parse_times(columns.get("time", blank), samples)
    timed = ~np.isnan(times.values)
    conditions = [label(cell) for cell in columns.get("condition", blank)]
    cultures = [label(cell) for cell in columns.get("series", blank)]
    deleted = [_gene_names(cell) for cell in columns.get("deleted_genes", blank)]
    overexpressed = [_gene_names(cell) for cell in columns.get("overexpressed_genes", blank)]
    strains = list(zip(conditions, deleted, overexpressed, strict=True))

    courses = _courses(cultures, strains, times.values)
    series = factorise([course if ok else None for course, ok in zip(courses, timed, strict=True)])
    gene_of = _perturbed_genes(deleted + overexpressed, genes, history)
    firsts = [int(np.argmax(series == code)) for code in range(series.max() + 1)]
    named_by = [columns.get(name, blank) for name in ("series", "condition", "deleted_genes", "overexpressed_genes")]
    return Design(
        series=series,
        time=times.values,
        condition=factorise([condition or None for condition in conditions]),
        group=_replicate_groups(samples, courses, strains, times.values),
        perturbation_on=_switches(columns.get("perturbation_on", blank), samples),
        deleted=_pairs(deleted, gene_of),
        overexpressed=_pairs(overexpressed, gene_of),
        series_names=tuple(
            " ".join(cells[row] for cells in named_by[: 4 if courses[row][1] else 1] if cells[row]) or "all samples"
            for row in firsts
        ),
        time_unit=times.unit,
    )


def _courses(cultures: Sequence[str], strains: Sequence[Strain], times: Floats) -> list[Course]:
    """Series 1 of the mutant is not series 1 of the wild type, but a culture may change condition as it goes."""
    rows = zip(cultures, times.tolist(), strains, strict=True)
    measured = {(culture, time, strain) for culture, time, strain in rows if culture and not np.isnan(time)}
    reused = len(measured) > len({(culture, time) for culture, time, _ in measured})
    return [
        (culture, strain if reused or not culture else None) for culture, strain in zip(cultures, strains, strict=True)
    ]


def _replicate_groups(samples: Names, courses: Sequence[Course], strains: Sequence[Strain], times: Floats) -> Ints:
    """Replicates share a course and a time or, without a time, a culture and a strain."""

    def key(sample: str, course: Course, strain: Strain, time: float) -> Hashable:
        culture, condition = course[0], strain[0]
        if not np.isnan(time):
            return course, time
        return (culture, strain) if culture or condition else sample

    return factorise(map(key, samples, courses, strains, times.tolist()))


def _perturbed_genes(named: Sequence[Names], genes: GeneIndex, history: History) -> dict[str, int]:
    perturbed = sorted({name for names in named for name in names})
    if not perturbed:
        return {}
    match = genes.match(perturbed, "perturbations")
    history.matched(match.summary, match.notices)
    return {name: int(gene) for name, gene in zip(perturbed, match.index, strict=True) if gene >= 0}


def _gene_names(cell: str) -> tuple[str, ...]:
    if cell.strip().lower() in _UNPERTURBED | {"wild type"}:
        return ()
    return tuple(sorted(set(re.split(r"[\s,;|+]+", cell)) - {""}))


def _pairs(names: list[tuple[str, ...]], gene_of: dict[str, int]) -> Ints:
    pairs = {(sample, gene_of[name]) for sample, cell in enumerate(names) for name in cell if name in gene_of}
    return np.array(sorted(pairs), dtype=np.int64).reshape(-1, 2)


def _switches(cells: Names, samples: Names) -> Floats:
    values = np.empty(len(cells))
    for row, cell in enumerate(cells):
        text = cell.strip().lower().replace(",", ".")
        if text not in _SWITCH and not re.fullmatch(r"-?\d{1,12}(\.\d*)?", text):
            raise InputError(
                f"perturbation_on of sample {samples[row]} is '{cell}'. Write 1 or 0, yes or no, or a dose."
            )
        values[row] = _SWITCH[text] if text in _SWITCH else float(text)
    return values
