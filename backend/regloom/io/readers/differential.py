"""Tables of differential expression, as DESeq2, edgeR, limma, Seurat and scanpy write them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from regloom.core.arrays import Floats
from regloom.core.errors import InputError
from regloom.core.words import listed
from regloom.io.tables import Columns, GeneTable, Names
from regloom.io.text import names, numbers
from regloom.io.text.headings import plain

FOLD_CHANGE = r"(avg|shrunken)?log2?f(old)?c(hange)?s?|lfc|l2fc|avgdiff"
_MEASURES = {
    "fold_change": FOLD_CHANGE,
    "ratio": r"foldchange|fc",
    "statistic": r"stat|t|z|scores|statistic|tstat|zscore",
    "p_value": r"p(val|value)?s?",
    "adjusted": r"padj|adjpval(ue)?|fdr|pvals?adj|q(val|value)",
    "mean": r"basemean|aveexpr|logcpm",
}
_MOST_COLUMNS = 12
_CONTRAST = r"contrast|comparison|cluster|group|celltype|coef(ficient)?"
_PROGRAMS = {"lfcse": "DESeq2", "logcpm": "edgeR", "aveexpr": "limma", "pct1": "Seurat", "logfoldchanges": "scanpy"}


@dataclass(frozen=True)
class DifferentialTable:
    """A row for each gene and contrast."""

    program: str
    """Empty if the headings do not tell."""
    genes: Names
    contrasts: Names | None
    """None if the table holds a single contrast."""
    measures: Mapping[str, Floats]
    """Those of `fold_change` (log2), `statistic`, `p_value`, `adjusted` and `mean` (log2) that it has."""
    identifiers: Columns


def is_differential(headings: Iterable[str]) -> bool:
    """Whether a table has a fold change, and too few other columns to be a matrix that lists one beside its samples."""
    keys = list(map(plain, headings))
    return len(keys) <= _MOST_COLUMNS and any(re.fullmatch(FOLD_CHANGE, key) for key in keys)


def from_gene_table(table: GeneTable) -> DifferentialTable:
    first = table.understood.id_column or "gene"
    columns = {first: table.genes, **table.columns}

    def find(pattern: str, among: Columns = columns) -> str | None:
        return next((heading for heading in among if re.fullmatch(pattern, plain(heading))), None)

    numeric = {heading: cells for heading, cells in table.columns.items() if numbers.all_numbers(cells[:5000])}
    headings = {measure: heading for measure, pattern in _MEASURES.items() if (heading := find(pattern, numeric))}
    if not headings.keys() & {"fold_change", "ratio", "statistic"}:
        raise InputError(
            "A table of differential expression needs a column of log fold changes (log2FoldChange, logFC, avg_log2FC) "
            f"or of test statistics (stat, t), but its columns are {listed(columns, 12)}."
        )
    measures = {measure: _numbers(columns[heading]) for measure, heading in headings.items()}
    if (ratio := measures.pop("ratio", None)) is not None:
        # A fall is written as 0.5 by some programs, and as -2 by others.
        logged = np.where(ratio < 0, -1, 1) * np.log2(np.maximum(np.abs(ratio), 2.0**-20))
        measures.setdefault("fold_change", logged)
    if plain(headings.get("mean", "")) == "basemean":
        measures["mean"] = np.log2(np.maximum(measures["mean"], 0) + 1)
    contrast = find(_CONTRAST)
    # Seurat makes the row names distinct (CD3D.1), and scanpy's table starts with the group.
    gene = (find("names|gene") if contrast else None) or first
    named = {h: cells for h, cells in table.columns.items() if h != gene and re.fullmatch(names.GENE, plain(h))}
    program = next((program for key, program in _PROGRAMS.items() if find(key)), "DESeq2" if find("basemean") else "")
    return DifferentialTable(
        program, columns[gene], columns[contrast] if contrast and contrast != gene else None, measures, named
    )


def _numbers(cells: Names) -> Floats:
    """An infinite fold change, of a gene that is absent on one side, becomes the largest finite one."""
    values = pd.to_numeric(pd.Series(cells), errors="coerce").to_numpy(dtype=float, na_value=np.nan)
    largest = np.abs(values[np.isfinite(values)]).max(initial=1)
    return np.asarray(np.clip(values, -largest, largest))
