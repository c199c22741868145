"""Tables of differential expression, as DESeq2, edgeR, limma, Seurat and scanpy write them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from regloom.core.arrays import Floats
from regloom.core.errors import InputError
from regloom.core.words import listed
from regloom.io.options import ReadOptions
from regloom.io.readers.expression.matrix import describes_genes
from regloom.io.tables import Columns, GeneTable, Names
from regloom.io.text import names, numbers
from regloom.io.text.headings import plain

_MEASURES = {
    "fold_change": names.FOLD_CHANGE,
    "ratio": r"foldchange|fc",
    "statistic": r"(test|wald|t)?stat(istic|s)?|t|z|scores|zscore",
    "p_value": r"p(val|value)?s?",
    "adjusted": r"padj|adj(usted)?pval(ue)?|fdr(pvalue)?|pvals?adj|q(val|value)",
    "mean": r"basemean|aveexpr|logcpm",
}
_MOST_NUMERIC_COLUMNS, _FEWEST_SAMPLES = 8, 4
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


def is_differential(numeric: Sequence[str]) -> bool:
    """From the headings of the columns of numbers: a fold change, and too little else for a matrix that lists one."""
    numeric = numeric[:200]
    contrasts = _contrast_columns(numeric)
    if not any("fold_change" in found for found in contrasts.values()):
        return False
    # Many fold changes without their tests are a matrix of log ratios.
    used = {heading for found in contrasts.values() for heading in found.values() if len(found) > 1}
    others = [heading for heading in numeric if heading not in used and not describes_genes(heading, ReadOptions())]
    return len(numeric) <= _MOST_NUMERIC_COLUMNS or len(others) < _FEWEST_SAMPLES


def from_gene_table(table: GeneTable) -> DifferentialTable:
    first = table.understood.id_column or "gene"
    columns = {first: table.genes, **table.columns}

    def find(pattern: str) -> str | None:
        return next((heading for heading in columns if re.fullmatch(pattern, plain(heading))), None)

    wide = _contrast_columns(h for h, cells in table.columns.items() if numbers.all_numbers(cells[:5000]))
    if not wide:
        raise InputError(
            "A table of differential expression needs a column of log fold changes (log2FoldChange, logFC, avg_log2FC) "
            f"or of test statistics (stat, t), but its columns are {listed(columns, 12)}."
        )
    parts = [_measures(columns, headings) for headings in wide.values()]
    unknown = np.full(len(table.genes), np.nan)
    measures = {m: np.concatenate([part.get(m, unknown) for part in parts]) for m in set().union(*parts)}
    contrast = find(_CONTRAST) if len(wide) == 1 else None
    # Seurat makes the row names distinct (CD3D.1), and scanpy's table starts with the group.
    gene = (find("names|gene") if contrast else None) or first
    contrasts: Names | None = None
    if len(wide) > 1:
        contrasts = tuple(name or next(iter(found.values())) for name, found in wide.items() for _ in table.genes)
    elif contrast and contrast != gene and not _sorts_by_direction(columns[contrast], columns[gene], measures):
        contrasts = columns[contrast]
    named = {h: cells * len(wide) for h, cells in columns.items() if re.fullmatch(names.GENE, plain(h)) and h != gene}
    program = next((program for key, program in _PROGRAMS.items() if find(key)), "DESeq2" if find("basemean") else "")
    return DifferentialTable(program, columns[gene] * len(wide), contrasts, measures, named)


def _contrast_columns(headings: Iterable[str]) -> dict[str, dict[str, str]]:
    """The heading of each measure, for each contrast. Contrasts side by side are named in theirs: KO_vs_WT_log2FC."""
    found: dict[str, dict[str, str]] = {}
    for heading in headings:
        if parts := _contrast_and_measure(heading):
            found.setdefault(parts[0], {}).setdefault(parts[1], heading)
    bare = found.pop("", {})
    is_whole = bool(bare.keys() & {"fold_change", "ratio", "statistic"})
    # Beside a whole table, a fold change without a test of its own is the same contrast again, as when it is shrunken.
    named = {name: each for name, each in found.items() if "fold_change" in each and len(each) > is_whole}
    if is_whole:
        return {"": bare, **named}
    return {name: bare | each for name, each in named.items()} if len(named) == 1 else named


def _contrast_and_measure(heading: str) -> tuple[str, str] | None:
    """The measure is the longest start or end of the heading that names one."""
    cuts = [(heading[: gap.start()], heading[gap.end() :]) for gap in re.finditer(r"[\W_]+", heading[:200])]
    for word, rest in sorted([(heading, ""), *cuts, *(cut[::-1] for cut in cuts)], key=lambda cut: -len(cut[0])):
        for measure, pattern in _MEASURES.items():
            if re.fullmatch(pattern, plain(word)):
                return rest.strip("()[]"), measure
    return None


def _measures(columns: Columns, headings: Mapping[str, str]) -> dict[str, Floats]:
    measures = {measure: _numbers(columns[heading]) for measure, heading in headings.items()}
    if (ratio := measures.pop("ratio", None)) is not None:
        # A fall is written as 0.5 by some programs, and as -2 by others.
        logged = np.where(ratio < 0, -1, 1) * np.log2(np.maximum(np.abs(ratio), 2.0**-20))
        measures.setdefault("fold_change", logged)
    if "basemean" in plain(headings.get("mean", "")):
        measures["mean"] = np.log2(np.maximum(measures["mean"], 0) + 1)
    return measures


def _sorts_by_direction(groups: Names, genes: Names, measures: Mapping[str, Floats]) -> bool:
    """Whether the groups are a volcano plot's Up and Down: each gene is in one, and one only rises and one falls."""
    change, labels = measures.get("fold_change", measures.get("statistic")), np.array(groups)
    if change is None or len(set(groups)) > 5 or len(set(zip(genes, groups, strict=True))) > 1.1 * len(set(genes)):
        return False
    directions = [set(np.sign(change[(labels == group) & ~np.isnan(change)])) for group in set(groups)]
    return {1} in directions and {-1} in directions


def _numbers(cells: Names) -> Floats:
    """An infinite fold change, of a gene that is absent on one side, becomes the largest finite one."""
    import pandas as pd  # Late, since recognising a file does not need it.

    values = pd.to_numeric(pd.Series(cells), errors="coerce").to_numpy(dtype=float, na_value=np.nan)
    largest = np.abs(values[np.isfinite(values)]).max(initial=1)
    return np.asarray(np.clip(values, -largest, largest))
