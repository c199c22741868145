"""Tables with a row for each gene: results of a test, or anything else that is known of genes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from regloom.core.errors import InputError
from regloom.core.missing import is_missing
from regloom.core.words import counted, listed, quoted
from regloom.io.options import ReadOptions
from regloom.io.readers import gene_lists
from regloom.io.readers.genes import gene_column, is_gene_header, read_list
from regloom.io.tables import Columns, GeneTable, Names
from regloom.io.text import names, numbers
from regloom.io.text.dates import date_notices
from regloom.io.text.delimited import Delimited, Row
from regloom.io.text.tokenizer import Text
from regloom.io.text.typed import TypedCells

_GALAXY_DESEQ2 = ("gene", "baseMean", "log2FoldChange", "lfcSE", "stat", "pvalue", "padj")
"""Galaxy's DESeq2 tool writes these columns without their headings."""


def read(text: Text, options: ReadOptions) -> GeneTable:
    table = Delimited(text, options, _is_header)
    if gene_lists.has_named_lists(table):
        lists = gene_lists.read(table)
        return replace(lists, notices=table.notices, understood=table.options)
    if is_plain_list(table):
        return gene_lists.from_list(read_list(text, options))
    if is_galaxy_deseq2(table):
        table.name_columns(_GALAXY_DESEQ2)
        table.tell("no_header", f"It has no headings, and was read as DESeq2's columns: {', '.join(_GALAXY_DESEQ2)}.")
    content = table.content()
    key = gene_column(table, *(() if content[:1] == [0] and not table.keys[0] else (names.GENE,)))
    others = [index for index in content if index != key and table.headings[index] not in options.set_aside]
    if not others:
        raise InputError("It needs a column of genes and at least one more, such as a fold change.")
    _settle_named_columns(table, others)
    genes, *cells = table.columns([key, *others])
    rows = _rows_used(table, genes)
    named = tuple(genes[row] for row in rows)
    kept = {index: tuple(column[row] for row in rows) for index, column in zip(others, cells, strict=True)}
    columns = _with_tidy_numbers(table, named, kept)
    return GeneTable(
        named, columns, table.notices + date_notices(named), understood=table.options, choices=table.choices
    )


def _settle_named_columns(table: Delimited, values: Sequence[int]) -> None:
    """The user may name a column by its number or in another case. What reads the table later goes by headings."""
    for option in ("score_column", "sign_column", "group_column"):
        if chosen := getattr(table.options, option):
            if table.named(chosen) not in values:
                raise InputError(f"The option '{option}' cannot be {quoted(chosen)}, which is not read as values.")
            table.settle(**{option: table.headings[table.named(chosen)]})


def _with_tidy_numbers(table: Delimited, genes: Names, columns: Mapping[int, Names]) -> Columns:
    """The columns by heading, with their numbers written as Python reads them."""
    numeric = [index for index in columns if _is_measured(table.first_cells(index))]
    commas, typed = table.decimal(numeric) == "comma", isinstance(table.text, TypedCells)
    tidied = dict(columns)
    for index in numeric:
        tidied[index] = tuple(_tidy_number(cell, commas and ("," in cell or not typed)) for cell in columns[index])
        _refuse_words(table.headings[index], genes, tidied[index])
    return {table.headings[index]: cells for index, cells in tidied.items()}


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    return is_gene_header(row, below) or gene_lists.is_header(row, below)


def is_plain_list(table: Delimited) -> bool:
    """One name a line, or one line of names."""
    lines = table.text.head.values()
    return len(table.content()) < 2 or (len(lines) == 1 and "\t" not in "".join(lines))


def is_galaxy_deseq2(table: Delimited) -> bool:
    """Known by how the columns agree: changes with statistics in sign, and p-values with adjusted ones."""
    if table.has_header or table.width < len(_GALAXY_DESEQ2):
        return False
    rows = [row[1:7] for row in table.sample if all(map(numbers.is_number, row[1:6]))]
    if len(rows) < 3 or not all(numbers.all_numbers(table.first_cells(index)) for index in range(1, 6)):
        return False
    commas = any("," in cell for row in rows for cell in row)
    tidied = [[_tidy_number(cell, commas) if numbers.is_number(cell) else "1" for cell in row] for row in rows]
    try:
        mean, change, error, statistic, p_value, adjusted = np.array(tidied, dtype=float).T
    except ValueError:  # Marks that fit no way of writing numbers are for the reader of a matrix to name.
        return False
    agree = (statistic >= 0).all() or (change * statistic >= 0).all()
    in_range = (mean >= 0) & (error > 0) & (p_value >= 0) & (p_value <= adjusted) & (adjusted <= 1)
    return bool(agree and in_range.all() and ((change < 0).any() or np.ptp(p_value) > 0))


def is_ranking(table: Delimited) -> bool:
    """Whether it is names beside one column of numbers of both signs, as in GSEA's RNK files. No sample is."""
    content = table.content()
    if len(content) != 2 or not _is_measured(table.first_cells(content[1])):
        return False
    if not numbers.mostly_words(table.first_cells(content[0])) and not any(
        map(numbers.is_fraction, table.first_cells(1))
    ):
        return False
    # It is sorted as a rule, so the negative values may all be far down.
    return any(cell.startswith(("-", "\u2212")) and numbers.is_number(cell) for cell in table.columns(content[1:])[0])


def _rows_used(table: Delimited, genes: Names) -> list[int]:
    options = table.options
    if unknown := sorted({*options.set_aside, *options.keep}.difference(genes, table.headings)):
        raise InputError(f"It has no row or column {listed(unknown)} to set aside or keep.")
    if unnamed := genes.count(""):
        table.tell("unnamed_genes", f"{counted(unnamed, 'row')} without a gene name had to be left out.")
    if options.set_aside:
        table.tell("set_aside", f"Set aside, as asked: {listed(options.set_aside, 12)}.")
    unwanted = {"", *options.set_aside}
    return [row for row, gene in enumerate(genes) if gene not in unwanted]


def _is_measured(cells: Sequence[str]) -> bool:
    return numbers.all_numbers(cells) or 3 * sum(map(numbers.is_fraction, cells)) > len(cells)


def _refuse_words(heading: str, genes: Names, cells: Names) -> None:
    """Among whole numbers a word is at home, as chromosome X is. Among fractions it is a mistake."""
    if any(map(numbers.is_fraction, cells[:200])):
        for gene, cell in zip(genes, cells, strict=True):
            if numbers.is_word(cell):
                raise InputError(f"Gene {quoted(gene)}, column {quoted(heading)}: {quoted(cell)} is not a number.")


def _tidy_number(cell: str, decimal_comma: bool) -> str:
    if not numbers.is_number(cell):
        return "" if is_missing(cell) or numbers.is_error(cell) else cell
    # The other mark is dropped only where it can separate thousands: beside 1,5 a p-value may be written as 0.002.
    other = "[.' ]" if decimal_comma else "[,' ]"
    if re.match(rf"\D?[1-9]\d{{0,2}}{other}\d{{3}}(?![\de])", cell):
        cell = re.sub(other, "", cell)
    return cell.replace(",", ".").replace("\u2212", "-")
