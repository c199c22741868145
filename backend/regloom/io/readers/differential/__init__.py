"""Tables of differential expression, as DESeq2, edgeR, limma, Seurat, scanpy and their peers write them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints, factorise
from regloom.core.errors import InputError
from regloom.core.missing import MISSING_NAMES
from regloom.core.record import Notice
from regloom.core.words import counted, listed, quoted
from regloom.io import limits
from regloom.io.limits import MAX_CONTRASTS
from regloom.io.readers.differential.headings import Measured, contrast_columns
from regloom.io.readers.differential.measures import Tell, standard_measures
from regloom.io.readers.differential.stacking import contrast_headings, contrast_names, refuse_unnamed_stacks
from regloom.io.readers.edge_words import effect
from regloom.io.tables import Columns, GeneTable, Names
from regloom.io.text import names, numbers
from regloom.io.text.headings import plain

_PROGRAMS = {
    "lfcse": "DESeq2",
    "padjloc": "muscat",
    "logcpm": "edgeR",
    "aveexpr": "limma",
    "pct1": "Seurat",
    "minimumppval": "Seurat",
    "logfoldchanges": "scanpy",
    "primerid": "MAST",
    "meanobs": "sleuth",
    "value1": "Cuffdiff",
    "basemean": "DESeq2",
}
"""By a plain heading that gives each away. The first that fits counts."""
_GENE = re.compile(rf"{names.GENE}|(ext|ens)gene|names")
"""With sleuth's 'ext_gene' and scanpy's 'names'."""
_SUMMARY = re.compile(r"(grand|sub|column|overall)?(total|sum|mean|average|median)s?|stdev")
"""As in 'Grand total'."""
_EXACT = 1e-3
"""How closely a row must equal the sum of the others, relative to it, allowing for rounding."""
_PROBED_ROWS = 5000
"""Enough to tell what a column holds, even where its first rows are empty."""


@dataclass(frozen=True)
class GivenContrast:
    name: str
    """Empty for a table's only contrast, unless the table names it."""
    rows: Ints
    """Its rows of the table. A gene may have several."""
    measures: Mapping[str, Floats]
    """For each of those: `fold_change` (log2), a signed `statistic`, `p_value`, `adjusted` and `mean` (log2)."""


@dataclass(frozen=True)
class DifferentialTable:
    program: str
    """Empty if the headings do not tell."""
    genes: Names
    """Of each row of the table; likewise `identifiers`."""
    identifiers: Columns
    contrasts: tuple[GivenContrast, ...]
    notices: tuple[Notice, ...]


def from_gene_table(table: GeneTable, wanted: Bools | None = None, by: str | None = None) -> DifferentialTable:
    """Only the `wanted` rows are used. `by` is a column that names contrasts, whether or not it would be found to."""
    notices: list[Notice] = []

    def tell(code: str, message: str) -> None:
        notices.append(Notice(code=code, message=message))

    columns = {table.understood.id_column or "gene": table.genes, **table.columns}
    key, wide = _gene_heading(columns), _measured(table)
    written = {heading: _numbers(columns[heading]) for found in wide.values() for heading in found.values()}
    rows, genes = _gene_rows(columns[key], written, table.understood.keep, tell), factorise(columns[key])
    labels = {h: _at(cells, rows) for h, cells in columns.items() if h != key and h not in written}
    results = [column[rows] for column in _first_results(wide, written)]
    stacked = _contrast_of_each_row(genes[rows], labels, results, by, tell)
    direction = _direction(table, columns)
    contrasts = []
    for level, own in _levels(stacked, rows, wanted, most=MAX_CONTRASTS // len(wide)):
        for side, found in wide.items():
            values = {measure: written[heading][own] for measure, heading in found.items()}
            measures = standard_measures(values, found, None if direction is None else direction[own], tell)
            refuse_unnamed_stacks(
                genes[own], np.nan_to_num(measures["fold_change"]) + np.nan_to_num(measures["statistic"])
            )
            name = ": ".join(filter(None, (level, _side_name(side, found) if len(wide) > 1 else "")))
            contrasts.append(GivenContrast(name, own, measures))
    identifiers = {h: cells for h, cells in columns.items() if h != key and _GENE.fullmatch(plain(h))}
    program = next((name for mark, name in _PROGRAMS.items() if mark in map(plain, columns)), "")
    return DifferentialTable(program, columns[key], identifiers, tuple(contrasts), tuple(dict.fromkeys(notices)))


def _contrast_of_each_row(genes: Ints, labels: Columns, results: Sequence[Floats], by: str | None, tell: Tell) -> Names:
    """`results` are the rows' changes and p-values."""
    if by is not None and by not in labels:
        raise InputError(f"{quoted(by)} cannot name the contrasts, since it holds the genes or their results.")
    headings = tuple(dict.fromkeys((*filter(None, [by]), *contrast_headings(genes, labels, *results))))
    stacked = contrast_names(labels, headings, len(genes)) or ("",) * len(genes)
    if len(set(stacked)) > 1:
        tell("stacked_contrasts", f"The table holds {counted(len(set(stacked)), 'comparison')}, by {listed(headings)}.")
    return stacked


def has_results(table: GeneTable) -> bool:
    """Unlike a list of genes, which may come with descriptions or directions but has no numbers to rank by."""
    return any(numbers.all_numbers(cells[:_PROBED_ROWS]) for h, cells in table.columns.items() if _is_value(h))


def _is_value(heading: str) -> bool:
    return not re.fullmatch(rf"{_GENE.pattern}|{names.DIRECTION}", plain(heading))


def _gene_heading(columns: Columns) -> str:
    """R makes the row names of stacked tables distinct (CD3D.1), so a column that repeats the names is the truer."""
    first, *others = columns
    if first == "column 1":
        for heading in (heading for heading in others if _GENE.fullmatch(plain(heading))):
            pairs = zip(columns[first][:_PROBED_ROWS], columns[heading], strict=False)
            if all(gene in row_name or row_name.isdecimal() for row_name, gene in pairs):
                return heading
    return first


def _measured(table: GeneTable) -> dict[str, Measured]:
    numeric = [heading for heading, cells in table.columns.items() if numbers.all_numbers(cells[:_PROBED_ROWS])]
    if chosen := table.understood.score_column:
        if chosen not in numeric:
            raise InputError(f"{quoted(chosen)} does not hold numbers, so it cannot rank the genes.")
        return {"": {"statistic": chosen}}
    if found := contrast_columns(numeric):
        return found
    values = [heading for heading in numeric if _is_value(heading)]
    if len(values) == 1 and (_numbers(table.columns[values[0]]) < 0).any():  # A ranking, as in GSEA's RNK files.
        return {"": {"statistic": values[0]}}
    raise InputError(
        "The table does not say which genes go up and which down. That takes a column of log fold changes "
        f"(log2FoldChange, logFC, avg_log2FC) or of signed statistics (stat, t), but its columns are "
        f"{listed(table.columns, 12)}. The option 'score_column' names one."
    )


def _side_name(side: str, found: Measured) -> str:
    return side or next(iter(found.values()))


def _first_results(wide: Mapping[str, Measured], written: Mapping[str, Floats]) -> Iterator[Floats]:
    """The first contrast's changes and its p-values, as written."""
    found = next(iter(wide.values()))
    for measures in (("fold_change", "statistic", "effect", "natural_log_change"), ("p_value", "adjusted")):
        unknown = np.full(len(next(iter(written.values()))), np.nan)
        yield next((written[found[measure]] for measure in measures if measure in found), unknown)


def _levels(stacked: Names, rows: Ints, wanted: Bools | None, most: int) -> list[tuple[str, Ints]]:
    levels, codes = tuple(dict.fromkeys(stacked)), factorise(stacked)
    if wanted is not None:
        codes, rows = codes[wanted[rows]], rows[wanted[rows]]
    present, sizes = np.unique(codes, return_counts=True)
    if not 0 < len(present) <= most:
        raise InputError(f"The table holds {len(present):,} comparisons, and must hold from 1 to {most:,}.")
    parts = np.split(rows[np.argsort(codes, kind="stable")], np.cumsum(sizes)[:-1])
    return [(levels[code], part) for code, part in zip(present.tolist(), parts, strict=True)]


def _signs(cells: Names) -> Floats:
    """1 for words such as 'up', -1 for 'down', and 0 for any other."""
    signs = {cell: np.sign(float(cell)) if cell in ("1", "+1", "-1") else effect(cell) for cell in set(cells)}
    return np.array([signs[cell] if signs[cell] in (1, -1) else 0.0 for cell in cells])


def _direction(table: GeneTable, columns: Columns) -> Floats | None:
    """Some programs write the size of each change, and 'up' or 'down' beside it."""
    chosen = table.understood.sign_column
    for heading in (
        [chosen] if chosen else filter(lambda heading: re.fullmatch(names.DIRECTION, plain(heading)), columns)
    ):
        signs = _signs(columns[heading])
        if chosen or ((signs < 0).any() and ((signs > 0).any() or "-" not in columns[heading])):
            return signs
    return None


def _gene_rows(genes: Names, written: Mapping[str, Floats], keep: Names, tell: Tell) -> Ints:
    is_summary = _summary_rows(genes, written, keep)
    if is_summary.any():
        summaries = listed(dict.fromkeys(genes[row] for row in np.flatnonzero(is_summary)))
        tell("set_aside", f"Not read as genes, since they sum up the other rows: {summaries}.")
    unnamed = np.array([gene in MISSING_NAMES and gene != "nan" for gene in genes])  # The fly has a gene named nan.
    if unnamed.any():
        tell("unnamed_genes", f"{counted(int(unnamed.sum()), 'row')} without a gene name had to be left out.")
    if (is_summary | unnamed).all():
        raise InputError("No row of the table names a gene.")
    return np.flatnonzero(~is_summary & ~unnamed)


def _summary_rows(genes: Names, written: Mapping[str, Floats], keep: Names) -> Bools:
    """Rows that a spreadsheet added, known by a name such as 'Total' or by being the sum of the others."""
    named = {gene for gene in set(genes) if _SUMMARY.fullmatch(plain(gene)) or re.match(r"(?i)total .|.+ total$", gene)}
    found = np.array([gene in named for gene in genes])
    for row in (0, len(genes) - 1) if len(genes) > 10 else ():
        totals = [
            (column[row], np.nansum(column) - column[row]) for column in map(_without_infinities, written.values())
        ]
        sums = [abs(cell - rest) <= _EXACT * abs(rest) for cell, rest in totals if cell and not np.isnan(cell)]
        found[row] |= sum(sums) >= min(2, len(totals))
    return found & ~np.isin(np.array(genes, dtype=object), keep) if keep else found


def _without_infinities(column: Floats) -> Floats:
    return np.where(np.abs(column) < limits.MAX_MAGNITUDE, column, np.nan)


def _at(cells: Names, rows: Ints) -> Names:
    return cells if len(rows) == len(cells) else tuple(cells[row] for row in rows.tolist())


def _numbers(cells: Names) -> Floats:
    import pandas as pd  # Late, since recognising a file does not need it.

    return np.asarray(pd.to_numeric(pd.Series(cells), errors="coerce").to_numpy(dtype=float, na_value=np.nan))
