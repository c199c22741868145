"""Expression with a row for each gene in each sample, as tidy tables hold it."""

import numpy as np

from regloom.core.arrays import Ints
from regloom.core.errors import InputError
from regloom.core.words import counted, quoted
from regloom.io import limits
from regloom.io.readers import samples
from regloom.io.readers.expression.matrix import Grid, Side
from regloom.io.readers.pairs import Numbering
from regloom.io.tables import Choices, Names
from regloom.io.text import names, numbers
from regloom.io.text.delimited import Delimited

_VALUES = (
    r"(raw|read)?counts?",
    r"value|expr(ession)?(value|level)?|abundance|intensity",
    r"(log2?)?(n?tpm|[fr]pkm|cpm)",
)
"""Headings of the values, best first: 'counts', 'expression', 'log2TPM'."""


def key_columns(table: Delimited) -> tuple[int, int, int] | None:
    """The columns of genes, samples and values, if the table is in long form."""
    gene, sample = table.find(names.GENE), table.find(names.SAMPLE, "tissue|cellline")
    if gene is None or sample is None or table.width > 100:
        return None
    numeric = [
        index
        for index in table.content()
        if index not in (gene, sample) and numbers.all_numbers(table.first_cells(index))
    ]
    value = table.find(*_VALUES, besides=[index for index in range(table.width) if index not in numeric])
    if value is None and table.width == 3 and numeric and table.find(samples.STANDARD) is None:
        value = numeric[0]
    repeats = any(len(set(table.first_cells(index))) < len(table.sample) for index in (gene, sample))
    return (gene, sample, value) if value is not None and repeats else None


def read(table: Delimited, gene: int, sample: int, value: int) -> Grid:
    gene = table.named(table.options.id_column) if table.options.id_column else gene
    value = table.named(table.options.layer) if table.options.layer else value
    table.settle(id_column=table.headings[gene], layer=table.headings[value])
    decimal = table.decimal([value])
    others = [index for index in table.content() if index not in (gene, sample, value)]
    measures = [index for index in others if _is_measure(table, index, gene, sample)]
    numberings = {index: Numbering() for index in (gene, sample, *others) if index not in measures}
    parts: dict[int, list[Ints]] = {index: [] for index in numberings}
    measured = []
    for block in table.blocks(limits.MAX_ROWS, complete=True):
        measured.append(table.numbers(block, [value], decimal)[:, 0])
        for index, numbering in numberings.items():
            parts[index].append(numbering(block.take([index])))
    codes = {index: np.concatenate(part) for index, part in parts.items()}
    words = {index: tuple(numbering.numbers) for index, numbering in numberings.items()}

    shape = (len(words[gene]), len(words[sample]))
    limits.check_count(shape[0] * shape[1], limits.MAX_VALUES, "values")
    places = codes[gene].astype(np.int64) * shape[1] + codes[sample]
    ordered = np.sort(places)
    if len(repeated := ordered[1:][np.diff(ordered) == 0]):
        row, column = divmod(int(repeated[0]), shape[1])
        raise InputError(
            f"Gene {quoted(words[gene][row])} has more than one value in sample {quoted(words[sample][column])}. "
            "Give each replicate its own sample name."
        )
    values = np.full(shape, np.nan)
    values.flat[places] = np.concatenate(measured)
    table.tell("long_form", f"Each row was read as one gene in one sample, with its {quoted(table.headings[value])}.")
    if absent := values.size - len(places):
        message = f"There is no row for {counted(absent, 'pair')} of gene and sample. They count as missing, not as 0."
        table.tell("absent_rows", message, warn=True)

    def side(key: int) -> Side:
        """With the columns that have one value for each of its names."""
        labels: dict[str, Names] = {}
        for index in (index for index in others if index in codes):
            by_name = np.zeros(len(words[key]), dtype=np.int32)
            by_name[codes[key]] = codes[index]
            if (by_name[codes[key]] == codes[index]).all():
                labels[table.headings[index]] = tuple(words[index][code] for code in by_name.tolist())
        return Side(words[key], labels, table.headings[key])

    layers = tuple(table.headings[index] for index in sorted((value, *measures)))
    choices = Choices(layers=layers, id_columns=table.choices.id_columns)
    return Grid(values, side(gene), side(sample), "long table", "genes_in_rows", notices=table.notices, choices=choices)


def _is_measure(table: Delimited, index: int, gene: int, sample: int) -> bool:
    """Whether a column holds numbers that change both within a gene and within a sample."""
    varies = (
        len({(row[key], row[index]) for row in table.sample}) > len(set(table.first_cells(key)))
        for key in (gene, sample)
    )
    return numbers.all_numbers(table.first_cells(index)) and all(varies)
