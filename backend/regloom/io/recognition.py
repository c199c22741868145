"""What kind of file this is, from its first lines."""

import re
from collections.abc import Sequence

from regloom.io.options import ReadOptions
from regloom.io.readers import (
    evidence,
    gene_info,
    gene_lists,
    gene_table,
    genes,
    geo,
    interactions,
    networks,
    orthologs,
    pairs,
    priors,
    samples,
    weighted_sets,
)
from regloom.io.readers.differential.headings import is_differential
from regloom.io.readers.expression import long_form, matrix, orientation, text_table
from regloom.io.tables import Kind
from regloom.io.text import names, numbers
from regloom.io.text.delimited import Delimited, Row, headed_by
from regloom.io.text.tokenizer import Text

_FLAG = re.compile(r"-?[01]([.,]0*)?(e[-+]?0+)?", re.IGNORECASE)
"""A cell of a reference that says whether a pair is an edge: 1, 0, -1.0 or 1.000e+00."""
_PROBED_COLUMNS = 200
"""A matrix may have a million, and its kind shows in the first."""
_WIDE = 100
"""Columns of numbers that no sample sheet or table of pairs has."""
_is_headed = headed_by(
    names.GENE,
    names.SAMPLE,
    names.NAME,
    names.TARGET,
    names.FIRST_END,
    names.GROUP,
    samples.STANDARD,
    "stringproteinid",
)


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    return _is_headed(row, below) or gene_lists.is_header(row, below)


def kind_of_text(text: Text, options: ReadOptions) -> Kind:
    if geo.is_series_matrix(text) or text_table.is_gct(text):
        return "expression"
    if gene_info.heading_line(text):
        return "id_map"
    if priors.is_scenic(text):
        return "prior"
    table = Delimited(text, options, _is_header)
    return _known_format(table, options) or _by_columns(table, options)


def _known_format(table: Delimited, options: ReadOptions) -> Kind | None:
    if priors.is_database(table):
        return "prior"
    if gene_lists.has_named_lists(table) or gene_table.is_galaxy_deseq2(table):
        return "gene_table"
    if genes.is_gaf(table) or weighted_sets.is_weighted(table):
        return "gene_sets"
    if lists := genes.long_lists(table):
        return "evidence" if evidence.is_named_by_regulators(lists) else "gene_sets"
    if orthologs.is_orthologs(table.text, options):
        return "orthologs"
    return None


def _by_columns(table: Delimited, options: ReadOptions) -> Kind:
    content = table.content()
    if gene_table.is_plain_list(table):
        return "regulators"
    if long_form.key_columns(table):
        return "expression"
    numeric = [index for index in content[:_PROBED_COLUMNS] if _is_numeric(table.first_cells(index))]
    if any(map(numbers.is_word, table.sample[-1][1:] if table.sample else ())) and samples.turned_rows(
        table.text, options
    ):
        return "samples"
    if _is_results(table, numeric):
        return "gene_table"
    # Among a hundred columns of numbers, a heading such as TF or ID1 is a gene's name.
    is_wide = len(numeric) >= _WIDE and 10 * len(numeric) >= 9 * len(content[:_PROBED_COLUMNS])
    return (None if is_wide else _by_headings(table, numeric)) or _by_cells(table, content, numeric)


def is_ranking(text: Text) -> bool:
    return gene_table.is_ranking(Delimited(text, ReadOptions(), _is_header))


def has_several_samples(text: Text, options: ReadOptions) -> bool:
    """Whether an expression table is more than one number a gene, as a list of half-lives or of settings is."""
    table = Delimited(text, options, _is_header)
    return sum(_is_numeric(table.first_cells(index)) for index in table.content()[1:_PROBED_COLUMNS]) > 1 or bool(
        long_form.key_columns(table)
    )


def _is_numeric(cells: list[str]) -> bool:
    return any(map(numbers.is_number, cells)) and not numbers.mostly_words(cells)


def _has(table: Delimited, *patterns: str) -> bool:
    return table.find(*patterns) is not None


def _is_results(table: Delimited, numeric: list[int]) -> bool:
    """Of genes, and not of pairs: Pando's and CellOracle's edges have coefficients and p-values too."""
    if _kind_of_pairs(table, numeric):
        return False
    return is_differential([table.headings[index] for index in numeric]) or gene_table.is_ranking(table)


def _by_headings(table: Delimited, numeric: list[int]) -> Kind | None:
    if kind := _kind_of_pairs(table, numeric):
        return kind
    if _is_sample_sheet(table, numeric):
        return "samples"
    is_platform = any("platform" in line.lower() for line in table.text.comments.values())
    if is_platform or _has(table, "stringproteinid", "hgncid", "geneassignment"):
        return "id_map"
    if _has(table, names.STATISTIC) and len(numeric) < 9:
        return "gene_table"
    if _has(table, names.DIRECTION, gene_lists.LIST_COLUMN) and _has(table, names.GENE) and table.width < 4:
        return "gene_table"
    if _has(table, names.GROUP) and _has(table, names.GENE) and len(numeric) < 4:
        return "gene_sets"
    lists_regulators = table.find(names.REGULATOR) == 0 and not numeric
    return "regulators" if lists_regulators or (_has(table, "is(a)?tf|(tf)?family|dbd") and len(numeric) < 3) else None


def _kind_of_pairs(table: Delimited, numeric: list[int]) -> Kind | None:
    if interactions.format_and_rows(table)[0] != "pairs":
        return "ppi"
    first = table.find(names.REGULATOR, names.REGULATOR_NAME, names.FIRST_END)
    second = table.find(names.TARGET, names.TARGET_NAME, names.SECOND_END, *["gene"] * _has(table, "regulator|tf"))
    if first is None or second is None:
        return None
    # Entrez ids are numbers, but so are the values of genes named TF or ID1.
    numbered = [_is_numeric(table.first_cells(end)) for end in (first, second)]
    if (numbered[1] and not (numbered[0] and table.width <= 3)) or (numbered[0] and len(numeric) > 8):
        return None
    if not _has(table, names.REGULATOR, "edgeweight", "type", names.TARGET, names.TARGET_NAME):
        return "ppi"
    return "edges" if table.find(names.SCORE, "pvalue") in numeric else "reference"


def _is_sample_sheet(table: Delimited, numeric: list[int]) -> bool:
    measures = [index for index in numeric if not re.fullmatch(samples.STANDARD, table.keys[index])]
    if _has(table, "prevcol", "deletedgenes"):  # Inferelator's and DREAM's.
        return True
    if _has(table, "origident|ncountrna|ngenesbycounts|sizefactor") and table.width < _WIDE:  # As Seurat saves it.
        return True
    if table.find(names.SAMPLE) == 0 and 2 * len(measures) < min(table.width, _PROBED_COLUMNS):
        return True
    if _describes_samples(table, measures):
        return True
    has_design = _has(table, samples.STANDARD, samples.CONDITION_PARTS) and not _has(table, names.GENE)
    return has_design and len(measures) < 3 and (_has(table, names.SAMPLE) or not measures)


def _describes_samples(table: Delimited, measures: list[int]) -> bool:
    """Under any headings: its rows are named as samples are, such as SRR1039508 or WT_rep1, and hold mostly words."""
    if not table.has_header or 2 * len(measures) >= min(table.width, _PROBED_COLUMNS) - 1:
        return False
    return orientation.gene_likeness(table.first_cells(0)) < -orientation.LEANING


def _by_cells(table: Delimited, content: list[int], numeric: list[int]) -> Kind:
    values = [index for index in numeric if index != content[0] and not re.search("id$|entrez", table.keys[index])]
    cells = {cell for index in values for cell in table.first_cells(index)}
    if not table.has_header and (kind := _unheaded_format(table, content, values, cells)):
        return kind
    if len(values) > 1 or (values and len(content) == 2):
        return "reference" if _is_matrix_of_signs(table, cells) else "expression"
    if table.has_header:
        is_map = not values and sum(genes.holds_names(table, index) for index in content[:100]) > 1
        return "id_map" if is_map else "gene_table"
    return "reference" if len(content) > 2 else _two_columns_of_names(*map(table.first_cells, content))


def _unheaded_format(table: Delimited, content: list[int], values: list[int], cells: set[str]) -> Kind | None:
    """HIPPIE's interactions, DREAM's two genes and a number, or GMT. `cells` are those of the columns of `values`."""
    if pairs.has_names_beside_ids(table) and len(values) < 4 < table.width:
        return "ppi"
    if len(content) == 3 and values == [content[2]]:
        return "reference" if all(_FLAG.fullmatch(cell) for cell in cells if numbers.is_number(cell)) else "edges"
    return "gene_sets" if not values and genes.is_gmt(table) and genes.is_ragged(table) else None


def _two_columns_of_names(first: list[str], second: list[str]) -> Kind:
    """The ends of interactions are names of one kind. Otherwise each gene has its other name or its group beside it."""
    each_once = len(set(first)) == len(first) and not set(first) & set(second)
    if each_once and _are_accessions(first) != _are_accessions(second):
        return "gene_sets" if 3 * len(set(second)) <= len(second) else "id_map"
    return "ppi"


def _is_matrix_of_signs(table: Delimited, cells: set[str]) -> bool:
    """Shallow single-cell counts may start with nothing but 0 and 1 too. Barcodes give them away."""
    return (
        cells <= {"0", "1", "-1", "0.0", "1.0", "-1.0"}
        and networks.is_matrix(Delimited(table.text, table.options, pairs.is_header))
        and not matrix.BARCODE.search(table.written[-1] + table.sample[0][0])
    )


def _are_accessions(cells: list[str]) -> bool:
    """Unlike symbols, they are mostly digits."""
    text = "".join(cells)
    return 5 * sum(map(str.isdigit, text)) > 2 * len(text)
