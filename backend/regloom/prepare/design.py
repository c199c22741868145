"""Turn the sample columns into series, replicate groups and perturbations."""

import re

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

    # Series 1 of the mutant is not series 1 of the wild type, but a culture may change condition as it goes.
    states = list(zip(cultures, times.values.tolist(), timed.tolist(), strict=True))
    measured = {
        (culture, time, strain) for (culture, time, ok), strain in zip(states, strains, strict=True) if ok and culture
    }
    reused = len(measured) > len({state[:2] for state in measured})
    courses = [
        (culture, strain if reused or not culture else None) for culture, strain in zip(cultures, strains, strict=True)
    ]
    series = factorise([course if ok else None for course, ok in zip(courses, timed, strict=True)])
    groups = [
        (course, time) if ok else (culture, strain) if culture or strain[0] else sample
        for sample, ((culture, time, ok), course, strain) in enumerate(zip(states, courses, strains, strict=True))
    ]
    perturbed = sorted({name for names in deleted + overexpressed for name in names})
    gene_of: dict[str, int] = {}
    if perturbed:
        match = genes.match(perturbed, "perturbations")
        history.matched(match.summary, match.notices)
        gene_of = {name: int(gene) for name, gene in zip(perturbed, match.index, strict=True) if gene >= 0}
    firsts = [int(np.argmax(series == code)) for code in range(series.max() + 1)]
    named_by = [columns.get(name, blank) for name in ("series", "condition", "deleted_genes", "overexpressed_genes")]
    return Design(
        series=series,
        time=times.values,
        condition=factorise([condition or None for condition in conditions]),
        group=factorise(groups),
        perturbation_on=_switches(columns.get("perturbation_on", blank), samples),
        deleted=_pairs(deleted, gene_of),
        overexpressed=_pairs(overexpressed, gene_of),
        series_names=tuple(
            " ".join(cells[row] for cells in named_by[: 4 if courses[row][1] else 1] if cells[row]) or "all samples"
            for row in firsts
        ),
        time_unit=times.unit,
    )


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
