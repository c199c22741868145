"""From numbers with labels on two sides to an expression matrix: which side is which, and what is not data."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from regloom.core.arrays import Bools
from regloom.core.errors import InputError
from regloom.core.missing import BLANKS, DASHES
from regloom.core.record import Notice
from regloom.core.words import counted, listed, quoted
from regloom.io import limits
from regloom.io.cell_rows import CellRows
from regloom.io.options import Orientation, ReadOptions
from regloom.io.readers.expression import measures, odd_columns, orientation
from regloom.io.readers.expression.name_checks import with_name_checks
from regloom.io.readers.samples import standard_columns
from regloom.io.tables import Choices, Columns, Expression, Layout, Names, offered
from regloom.io.text import names, numbers
from regloom.io.text.headings import plain
from regloom.io.text.typed import cell_text

GENE_FACT = re.compile(
    r"(gene|transcript|exon|effective|eff|tx)?_?(length|start|end|strand|width|biotype)(position|bp)?|chr|chrom|seqnames?"
    r"|chromosome(name)?|(gene|transcript)type|gweight|gorder|gid|gc(content|percent)|ncbi|(map)?position|tss|(num|n)(exons|transcripts)|featuretypes?|genome"
    r"|basemean\w*|lfcse|logcpm|aveexpr|stat|pval|detectionpval\w*"
    r"|\w*(log2?fc|foldchange|padj|pvalue|adjpval|fdr|qvalue)"
)
"""Headings of numbers that describe a gene, and are no sample: 'Length', 'chr', 'baseMean', 'KO_log2FC'."""
_SUMMARY = re.compile(
    r"(grand|row|column|col)?(total|sum|mean|average|median)s?(reads|counts?)?|stdev|eweight|eorder|librarysize"
    r"|n(unmapped|multimapping|nofeature|ambiguous)|nofeature|ambiguous|toolowaqual|notaligned|alignmentnotunique"
)
"""Rows or columns that sum up others: 'Total', STAR's 'N_unmapped', HTSeq's '__no_feature'."""
_SAMPLE_FACT = re.compile(
    r"time(points?)?(min|minutes|h|hr|hours|days?)?|series|replicate|batch|condition|group|pseudotime"
    r"|days?|hours?|dose|age|cluster|label|ncount(s|rna)|ngenes|nfeaturerna|percentm(t|ito)"
)
"""Numbers that describe a sample, and are no gene: 'time', 'dose', 'nCount_RNA'."""
NO_SAMPLES = (
    "It is a table of differential expression, with statistics but no samples. A network needs the counts of each "
    "sample. For the regulators behind these changes, use regulator activity (regloom activity)."
)
BARCODE = re.compile(r"[ACGT]{12}")
"""As in the name of a cell, AAACCTGAGAAGGCCT-1."""


@dataclass(frozen=True)
class Side:
    """The labels along one side of a matrix."""

    names: Names
    labels: Columns = field(default_factory=dict)
    heading: str = ""


@dataclass(frozen=True)
class Grid:
    values: Any
    """(rows, columns), dense or sparse."""
    rows: Side
    columns: Side
    format: str
    orientation: Orientation | None = None
    """If the format fixes it."""
    unnamed_rows: bool = False
    """Genes need names and samples do not, so unnamed rows are likelier to be samples."""
    set_aside: Names = ()
    """The labels that stood among the values."""
    single_cell: bool = False
    notices: tuple[Notice, ...] = ()
    choices: Choices = field(default_factory=Choices)


def to_expression(grid: Grid, options: ReadOptions) -> Expression:
    way, certain = _orientation(grid, options)
    values, genes, samples = grid.values, grid.rows, grid.columns
    if way == "samples_in_rows":
        values, genes, samples = values.T, samples, genes
    limits.check_count(max(values.shape), limits.MAX_NAMES, "genes or samples")
    if not isinstance(values, np.ndarray | CellRows):
        values = values.tocsr()
        values.sum_duplicates()
    _refuse_unknown_names(genes, samples, options)
    is_gene = np.array([_is_data(name, _SAMPLE_FACT, options) for name in genes.names], dtype=bool)
    is_sample = _are_samples(samples.names, genes, options, only_cells=isinstance(values, CellRows))
    is_plain = certain and grid.format in ("table", "DataFrame") and way == "genes_in_rows"
    found = odd_columns.find(values, samples.names, is_gene, is_sample) if is_plain else []
    odd = [index for index in found if samples.names[index] not in options.keep]
    is_sample[odd] = False
    annotations = {**samples.labels, **_facts_among_genes(values, genes.names, is_gene)}
    set_aside = tuple(filter(None, (*grid.set_aside, *_kept(samples.names, ~is_sample), *_kept(genes.names, ~is_gene))))
    _refuse_empty(genes.names, is_gene, is_sample, set_aside)
    values = values if is_gene.all() else values[is_gene]
    values = values if is_sample.all() else values[:, is_sample]

    sample_names = _kept(samples.names, is_sample)
    mostly_barcodes = sum(bool(BARCODE.search(name)) for name in sample_names[:200]) > 100
    layout = Layout(
        format=grid.format,
        orientation=way,
        orientation_certain=certain,
        id_column=genes.heading or "gene",
        set_aside=set_aside,
        single_cell=grid.single_cell or mostly_barcodes,
    )
    left_out = _left_out_notices([samples.names[index] for index in odd], genes.names.count(""), set_aside)
    expression = Expression(
        values=np.ascontiguousarray(values) if isinstance(values, np.ndarray) else values,
        genes=_kept(genes.names, is_gene),
        samples=sample_names,
        layout=layout,
        identifiers=_identifiers(genes, is_gene),
        annotations=standard_columns({name: _kept(cells, is_sample) for name, cells in annotations.items()})[0],
        notices=(*grid.notices, *left_out),
        understood=options.model_copy(update={"orientation": way}),
        choices=grid.choices.model_copy(update={"samples": () if layout.single_cell else offered(samples.names)}),
    )
    _refuse_infinite(expression)
    return with_name_checks(expression)


def _orientation(grid: Grid, options: ReadOptions) -> tuple[Orientation, bool]:
    """Which way round the matrix is, and whether that is certain."""
    if stated := options.orientation or grid.orientation:
        return stated, True
    if grid.unnamed_rows:
        return "samples_in_rows", orientation.gene_likeness(grid.columns.names) > orientation.LEANING
    return orientation.judge(grid.rows.heading, grid.rows.names, grid.columns.names)


def _refuse_unknown_names(genes: Side, samples: Side, options: ReadOptions) -> None:
    known = {*genes.names, *samples.names, *genes.labels, *samples.labels, genes.heading, samples.heading}
    if unknown := [name for name in (*options.set_aside, *options.keep) if name not in known]:
        raise InputError(f"It has no row or column {listed(unknown)} to set aside or keep.")


def _identifiers(genes: Side, is_gene: Bools) -> Columns:
    naming = {heading: cells for heading, cells in genes.labels.items() if _identifies(heading, cells)}
    return {heading: _without_placeholders(_kept(cells, is_gene)) for heading, cells in naming.items()}


def _facts_among_genes(values: Any, genes: Names, is_gene: Bools) -> Columns:
    """Rows such as 'time' or 'dose', as sample columns."""
    rows = np.flatnonzero(~is_gene) if isinstance(values, np.ndarray) else ()
    facts = [row for row in rows if _SAMPLE_FACT.fullmatch(plain(genes[row]))]
    return {genes[row]: tuple(map(cell_text, values[row].tolist())) for row in facts}


def _left_out_notices(odd: Sequence[str], n_unnamed: int, set_aside: Names) -> Iterator[Notice]:
    if odd:
        message = f"Set aside, since the values are unlike a sample's: {listed(odd)}."
        advice = "The option 'keep' reads a column as a sample."
        yield Notice(code="odd_columns", message=f"{message} {advice}", level="warning")
    if n_unnamed:
        message = f"{counted(n_unnamed, 'row')} without a gene name had to be left out."
        yield Notice(code="unnamed_genes", message=message, level="warning")
    if set_aside:
        yield Notice(code="set_aside", message=f"Not read as expression values: {listed(set_aside, 12)}.")


def _refuse_empty(genes: Names, is_gene: Bools, is_sample: Bools, set_aside: Names) -> None:
    if not is_sample.any() and any(re.fullmatch(names.STATISTIC, plain(name)) for name in set_aside):
        raise InputError(NO_SAMPLES)
    if not (is_gene.any() and is_sample.any()):
        raise InputError(
            f"It has no {'genes' if is_sample.any() else 'samples'}."
            + (f" Set aside: {listed(set_aside)}." if set_aside else "")
            + ("" if any(genes) else " No row has a name.")
        )


def _are_samples(headings: Names, genes: Side, options: ReadOptions, *, only_cells: bool) -> Any:
    """A table may have facts about its genes among its samples. A large matrix of cells has none."""
    if only_cells:
        return np.array([bool(name) and name not in options.set_aside for name in headings])
    derived = (measures.averages(headings) | measures.statistics((*headings, *genes.labels))) - set(options.keep)
    return np.array([_is_data(name, GENE_FACT, options) and name not in derived for name in headings], bool)


def describes_genes(heading: str, options: ReadOptions) -> bool:
    """Whether a column is not a sample, whatever it holds."""
    key = plain(heading)
    known = GENE_FACT.fullmatch(key) or re.fullmatch(f"{names.GENE}|description", key)
    return heading in options.set_aside or (bool(known) and heading not in options.keep)


def with_id(side: Side, heading: str | None) -> Side:
    """The side named by another of its labels."""
    if heading is None or heading == side.heading:
        return side
    if heading not in side.labels:
        raise InputError(
            f"It has no column {quoted(heading)}. The choices are {listed([side.heading, *side.labels], 12)}."
        )
    labels = {side.heading: side.names, **side.labels}
    return Side(labels.pop(heading), labels, heading)


def _is_data(name: str, fact: re.Pattern[str], options: ReadOptions) -> bool:
    if name in options.keep:
        return True
    key = plain(name)
    return not (
        not name or name in options.set_aside or name.startswith("__") or _SUMMARY.fullmatch(key) or fact.fullmatch(key)
    )


def _identifies(heading: str, cells: Names) -> bool:
    if re.fullmatch(names.GENE, plain(heading)):
        return True
    filled = [cell for cell in cells[:2000] if cell]
    return (
        not GENE_FACT.fullmatch(plain(heading)) and numbers.mostly_words(filled) and 2 * len(set(filled)) > len(filled)
    )


def _without_placeholders(cells: Names) -> Names:
    """'NA' may be a gene's name once. Where it repeats, it stands for no name."""
    placeholders = DASHES | {word for word in (BLANKS | {"na"}).intersection(cells) if cells.count(word) > 1}
    return tuple("" if cell in placeholders else cell for cell in cells)


def _kept(cells: Sequence[str], keep: Any) -> Names:
    return tuple(cell for cell, kept in zip(cells, keep.tolist(), strict=True) if kept)


def _refuse_infinite(expression: Expression) -> None:
    values = expression.values
    if isinstance(values, CellRows):  # Each block is checked as it is read.
        return
    if np.isinf(values if isinstance(values, np.ndarray) else values.data).any():
        genes, samples = (abs(values) == np.inf).nonzero()
        place = f"{quoted(expression.genes[genes[0]])} in sample {quoted(expression.samples[samples[0]])}"
        raise InputError(f"The value of {place} is infinite. {numbers.INFINITE_ADVICE}")
