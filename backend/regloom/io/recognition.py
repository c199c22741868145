"""What kind of file this is, from its first lines."""

import re

from regloom.io.options import ReadOptions
from regloom.io.readers import (
    differential,
    evidence,
    gene_info,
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
from regloom.io.readers.expression import long_form, matrix, text_table
from regloom.io.tables import Kind
from regloom.io.text import names, numbers
from regloom.io.text.delimited import Delimited, headed_by
from regloom.io.text.tokenizer import Text

_FLAG = re.compile(r"-?[01]([.,]0*)?(e[-+]?0+)?", re.IGNORECASE)
_is_header = headed_by(
    names.GENE,
    names.SAMPLE,
    names.NAME,
    names.TARGET,
    names.FIRST_END,
    names.GROUP,
    samples.STANDARD,
    "stringproteinid",
)


def kind_of_text(text: Text, options: ReadOptions) -> Kind:
    if geo.is_series_matrix(text) or text_table.is_gct(text):
        return "expression"
    if gene_info.heading_line(text):
        return "id_map"
    if priors.is_scenic(text):
        return "prior"
    table = Delimited(text, options, _is_header)
    if priors.is_database(table):
        return "prior"
    if genes.is_gaf(table) or weighted_sets.is_weighted(table):
        return "gene_sets"
    if lists := genes.long_lists(table):
        return "evidence" if evidence.is_named_by_regulators(lists) else "gene_sets"
    if orthologs.is_orthologs(text, options):
        return "orthologs"
    content = table.content()
    if len(content) < 2 or (len(text.head) == 1 and "\t" not in "".join(text.head.values())):
        return "regulators"
    if long_form.key_columns(table):
        return "expression"
    numeric = [index for index in content[:200] if _is_numeric(table.first_cells(index))]
    if any(map(numbers.is_word, table.sample[-1][1:] if table.sample else ())) and samples.turned_rows(text, options):
        return "samples"
    return _by_headings(table, numeric) or _by_cells(table, content, numeric)


def has_several_samples(text: Text, options: ReadOptions) -> bool:
    """Whether an expression table is more than one number a gene, as a list of half-lives or of settings is."""
    table = Delimited(text, options, _is_header)
    return sum(_is_numeric(table.first_cells(index)) for index in table.content()[1:200]) > 1 or bool(
        long_form.key_columns(table)
    )


def _is_numeric(cells: list[str]) -> bool:
    return any(map(numbers.is_number, cells)) and not numbers.mostly_words(cells)


def _by_headings(table: Delimited, numeric: list[int]) -> Kind | None:
    def has(*patterns: str) -> bool:
        return table.find(*patterns) is not None

    format_, _ = interactions.format_and_rows(table)
    if format_ != "pairs":
        return "ppi"
    measures = [index for index in numeric if not re.fullmatch(samples.STANDARD, table.keys[index])]
    first = table.find(names.REGULATOR, names.REGULATOR_NAME, names.FIRST_END)
    second = table.find(names.TARGET, names.TARGET_NAME, names.SECOND_END, *["gene"] * has("regulator|tf"))
    if first is not None and second is not None and (second not in numeric or (first in numeric and table.width <= 3)):
        if not has(names.REGULATOR, "edgeweight", "type") and not has(names.TARGET, names.TARGET_NAME):
            return "ppi"
        return "edges" if table.find(names.SCORE, "pvalue") in numeric else "reference"
    if has("prevcol", "deletedgenes") or (
        has(samples.STANDARD, samples.CONDITION_PARTS)
        and len(measures) < 3
        and not has(names.GENE)
        and (has(names.SAMPLE) or not measures)
    ):
        return "samples"
    if has("origident|ncountrna|ngenesbycounts|sizefactor") and table.width < 100:  # As Seurat and its peers save them.
        return "samples"
    if table.find(names.SAMPLE) == 0 and 2 * len(measures) < min(table.width, 200):
        return "samples"
    if has("stringproteinid", "hgncid", "geneassignment") or any(
        "platform" in line.lower() for line in table.text.comments.values()
    ):
        return "id_map"
    if (has(names.STATISTIC) and len(numeric) < 9) or differential.is_differential(
        [table.headings[i] for i in numeric]
    ):
        return "gene_table"
    if has(names.GROUP) and has(names.GENE) and len(numeric) < 4:
        return "gene_sets"
    if has("is(a)?tf|(tf)?family|dbd") and len(numeric) < 3:
        return "regulators"
    if table.find(names.REGULATOR) == 0 and not numeric:
        return "regulators"
    return None


def _by_cells(table: Delimited, content: list[int], numeric: list[int]) -> Kind:
    values = [index for index in numeric if index != content[0] and not re.search("id$|entrez", table.keys[index])]
    cells = {cell for index in values for cell in table.first_cells(index)}
    if not table.has_header and pairs.has_names_beside_ids(table) and len(values) < 4 < table.width:
        return "ppi"
    if not table.has_header and len(content) == 3 and values == [content[2]]:
        return "reference" if all(_FLAG.fullmatch(cell) for cell in cells if numbers.is_number(cell)) else "edges"
    if not table.has_header and not values and genes.is_gmt(table) and genes.is_ragged(table):
        return "gene_sets"
    if len(values) > 1 or (values and len(content) == 2):
        return "reference" if _is_matrix_of_signs(table, cells) else "expression"
    if table.has_header:
        if not values and sum(genes.holds_names(table, index) for index in content[:100]) > 1:
            return "id_map"
        return "gene_table"
    first, second = (table.first_cells(index) for index in content[:2])
    if len(content) > 2:
        return "reference"
    if (
        len(set(first)) == len(first)
        and not set(first) & set(second)
        and _are_accessions(first) != _are_accessions(second)
    ):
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
