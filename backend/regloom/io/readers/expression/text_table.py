"""Expression tables in text: plain ones, and the layouts of GEO, GCT, PCL, DREAM and the RNA-seq quantifiers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from regloom.core.arrays import Floats
from regloom.core.errors import InputError
from regloom.core.words import listed, quoted
from regloom.io import limits
from regloom.io.options import ReadOptions
from regloom.io.readers import geo
from regloom.io.readers.expression import long_form
from regloom.io.readers.expression.layers import one_measure
from regloom.io.readers.expression.matrix import GENE_FACT, NO_SAMPLES, Grid, Side, describes_genes, to_expression
from regloom.io.readers.expression.orientation import gene_likeness
from regloom.io.tables import Choices, Columns, Expression, Names
from regloom.io.text import names, numbers
from regloom.io.text.delimited import Delimited, Row
from regloom.io.text.headings import numbered, plain
from regloom.io.text.tokenizer import Text

_TIME = r"time(points?)?(s|min|minutes|h|hr|hours|days?)?"
"""As in 'Time (min)'."""
_CORNER = re.compile(rf"|{names.GENE}|{names.SAMPLE}|{names.NAME}|{_TIME}")
"""What may head the column of row names, which includes nothing."""
_NEAR_NUMBER = re.compile(r"[<>~(]?-?[0-9.,]+( \S{1,5}|[%*)])?")
"""As in '<0.1', '12 ng' or '5%'."""
_FORMATS = {
    "featureCounts": {"geneid", "chr", "start", "end", "strand", "length"},
    "cBioPortal": {"hugosymbol", "entrezgeneid"},
    "CDT": {"gid", "gweight"},
    "PCL": {"gweight"},
}
_ONE_SAMPLE = {
    "RSEM": ("expectedcount", "tpm"),
    "salmon": ("numreads", "tpm"),
    "kallisto": ("estcounts", "tpm"),
    "STAR": ("unstranded", "strandedfirst"),
    "GDC miRNA": ("readcount", "readspermillionmirnamapped"),
    "StringTie": ("tpm", "fpkm", "coverage"),
    "Cufflinks": ("fpkm", "fpkmconflo"),
}
"""Quantifiers that write several measures of one sample: the heading of the one to read, then of others."""


def read(text: Text, options: ReadOptions) -> Expression:
    return to_expression(*read_grid(text, options))


def read_grid(text: Text, options: ReadOptions) -> tuple[Grid, ReadOptions]:
    if is_gct(text):
        return _read_gct(text, options)
    table = Delimited(text, options, is_header)
    if geo.is_series_matrix(text):
        if not table.sample:
            raise InputError(geo.why_empty(text))
        grid = _read_table(table, [0], 0)
        if not table.ended:
            table.tell("table_end", "The line that ends a GEO table is missing, so the file may be cut off.", warn=True)
        columns = Side(grid.columns.names, geo.annotations(text, len(grid.columns.names)))
        return replace(
            grid, columns=columns, format="GEO series matrix", orientation="genes_in_rows", notices=table.notices
        ), table.options
    if any(line.startswith("!platform_table_begin") for line in text.comments.values()):
        raise InputError(
            "It is a GEO platform or family (SOFT) file, whose first table describes probes. It can serve as the "
            "identifier map. For the expression values, download the series matrix."
        )
    if keys := long_form.key_columns(table):
        return long_form.read(table, *keys), table.options
    if table.width == 1:
        raise InputError(
            f"It has one column only, starting with {quoted(next(iter(text.head.values())))}. An expression matrix has "
            "gene names and a column for each sample. If the cells were not told apart, set the option 'separator'."
        )
    return _read_any(table), table.options


def is_gct(text: Text) -> bool:
    return any(re.match(r'"?#1\.[23]\W*$', line) for line in text.comments.values())


def is_header(row: Row, below: Sequence[Row]) -> bool:
    if _CORNER.fullmatch(plain(row[0])) and (len(row[0]) > 1 or not row[0]):
        return True
    rows = [other for other in below[:20] if len(other) >= len(row)]
    measured = [
        index for index in range(min(len(row), 200)) if not numbers.mostly_words([other[index] for other in rows])
    ]
    tops = [row[index] for index in measured]
    if numbers.mostly_words(tops[1:] or tops) or not measured:
        return True
    return _are_numbered_samples(tops, [[other[index] for index in measured] for other in rows])


def _are_numbered_samples(tops: Row, below: Sequence[Row]) -> bool:
    """Samples may be named by numbers, such as times. Those are whole and rise, which a row of data seldom does."""
    if len(tops) < 3 or not all(re.fullmatch("[0-9]{1,9}", cell) for cell in tops):
        return False
    fractions = all(any(re.search("[.,]", cell) for cell in row) for row in below)
    return all(int(a) < int(b) for a, b in pairwise(tops)) and (fractions or len(tops) >= 8)


def _read_any(table: Delimited) -> Grid:
    for tool, keys in _ONE_SAMPLE.items():
        if set(keys) <= set(table.keys):
            wanted = table.named(table.options.layer) if table.options.layer else table.keys.index(keys[0])
            grid = _read_table(table, [index for index in range(table.width) if index != wanted])
            advice = "Put the files of all samples in one folder or archive to read them as a matrix."
            table.tell(
                "one_sample",
                f"This {tool} file holds one sample, and its {quoted(table.headings[wanted])} was read. {advice}",
            )
            return replace(grid, format=tool, orientation="genes_in_rows", notices=table.notices)
    if (
        table.short_header
        and re.fullmatch("genes?(name|symbol)?|id", table.keys[1])
        and numbers.all_numbers(table.first_cells(1))
    ):
        raise InputError(
            f"Line {table.first_line} has {table.width} cells, but there are only {table.width - 1} headings."
        )
    grid = _read_table(table, _label_columns(table))
    grid, table.options = one_measure(grid, table.options)
    if grid.rows.heading == "Status" and "Unassigned_Ambiguity" in grid.rows.names:
        raise InputError("It is featureCounts' summary. The counts are in the file of the same name without .summary.")
    if re.fullmatch(_TIME, plain(grid.rows.heading)) and numbers.all_numbers(grid.rows.names):
        return replace(grid, rows=_time_points(grid.rows), format="time series", orientation="samples_in_rows")
    if "__no_feature" in grid.rows.names[-10:]:
        return replace(grid, format="HTSeq", orientation="genes_in_rows")
    if not table.has_header and grid.rows.names[0] == "N_unmapped" and len(grid.columns.names) == 3:
        table.tell("one_sample", "This STAR file holds one sample, of which the unstranded counts were read.")
        one = Side(grid.columns.names[:1])
        return Grid(grid.values[:, :1], grid.rows, one, "STAR", "genes_in_rows", notices=table.notices)
    for format_, headings in _FORMATS.items():
        if headings <= set(table.keys):
            return replace(grid, format=format_, orientation="genes_in_rows")
    return grid


def _label_columns(table: Delimited) -> list[int]:
    """The columns that do not hold expression values."""
    rows = table.sample[_count_label_rows(table, range(1, table.width)) :] or table.sample
    labels: list[int] = []
    for index in range(table.width):
        cells = [row[index] for row in rows]
        if table.headings[index] in table.options.keep:
            continue
        # A sample whose numbers carry a unit or a stray mark must be refused, not set aside.
        n_marked = sum(bool(_NEAR_NUMBER.fullmatch(cell)) for cell in cells)
        near_numbers = index > len(labels) and 5 * n_marked > len(cells)
        if describes_genes(table.headings[index], table.options) or (index == 0 and _names_rows(table, cells)):
            labels.append(index)
        elif numbers.mostly_words(cells) and not near_numbers:
            labels.append(index)
            if (
                index >= len(labels)
                and index < table.width - 1
                and numbers.all_numbers([row[index + 1] for row in rows])
            ):
                message = f"Column {quoted(table.headings[index])} lies among the values but holds text such as"
                table.tell("text_column", f"{message} {quoted(max(cells, key=numbers.is_word))}.", warn=True)
    return labels


def _names_rows(table: Delimited, cells: Sequence[str]) -> bool:
    """Whether the first column holds names, even if they are numbers such as Entrez ids."""
    if table.has_header and _CORNER.fullmatch(table.keys[0]):
        return True
    if 5 * sum(numbers.is_word(cell) or bool(re.match("0[0-9]", cell)) for cell in cells) > len(cells):
        return True
    if not all(cell.isdecimal() for cell in cells) or len(set(cells)) < 0.9 * len(cells):
        return False
    if table.find(names.GENE, names.SAMPLE) not in (None, 1) and numbers.all_numbers(table.first_cells(1)):
        return False
    stems = [re.sub(r"\d+", "", key) for key in table.keys]
    return not table.has_header or (stems[0] not in stems[1:] and gene_likeness(table.written) < 0.5)


def _count_label_rows(table: Delimited, columns: Sequence[int]) -> int:
    """Rows of words between the headings and the numbers, such as each sample's group."""
    some = columns[-50:]
    for top, row in enumerate(table.sample[:10]):
        if not numbers.mostly_words([row[index] for index in some]):
            return top
    return 0


def _id_column(table: Delimited, labels: Sequence[int]) -> int | None:
    if table.options.id_column:
        return table.named(table.options.id_column)
    usable = [
        i for i in labels if not GENE_FACT.fullmatch(table.keys[i]) and table.headings[i] not in table.options.set_aside
    ]
    if (
        0 in usable
        and table.find(names.GENE, names.SAMPLE) != 0
        and 1 in usable
        and len(set(table.first_cells(1))) > 0.8 * len(table.sample)
    ):
        first = table.first_cells(0)
        if any(first == [str(start + row) for row in range(len(first))] for start in (0, 1)):
            return 1
    samples = table.find(names.SAMPLE)
    if samples in usable and table.find(names.GENE) is None:
        return samples
    if not usable:
        return None
    # Whatever the order of the columns, an accession is a better key than a symbol, and any name than a description.
    others = set(range(table.width)) - {i for i in usable if all(map(numbers.is_word, table.first_cells(i)))}
    better = None
    if re.fullmatch(names.SYMBOL, table.keys[usable[0]]):
        better = table.find("(ensembl)?gene(stable)?id|ensembl(id)?", besides=others)
    elif re.search("description|title", table.keys[usable[0]]):
        better = table.find(names.GENE, besides=others)
    return usable[0] if better is None else better


def _read_table(table: Delimited, labels: Sequence[int], label_rows: int | None = None) -> Grid:
    key = _id_column(table, labels)
    labelled = {*labels} if key is None else {*labels, key}
    measured = [index for index in range(table.width) if index not in labelled]
    _refuse_without_values(table, measured)
    if label_rows is None:
        label_rows = _count_label_rows(table, measured) if table.has_header and len(measured) > 1 else 0
    values, cells, above = _read_rows(table, sorted(labelled), measured, label_rows)
    used = [
        place for place, index in enumerate(measured) if table.written[index] or not np.isnan(values[:, place]).all()
    ]
    if len(used) < len(measured):
        values, measured = values[:, used], [measured[place] for place in used]
    row_side = _row_side(table, key, cells, len(values))
    column_side, column_labels = _column_side(table, key, measured, above)
    unnamed_rows = key is None and table.has_header
    if unnamed_rows and gene_likeness(column_side.names) <= -0.5 and table.options.orientation is None:
        raise InputError(
            f"It has no gene names: its headings ({listed(column_side.names, 3)}) look like samples, and no column "
            "names the rows. Save it with its row names, or set the option 'id_column' or 'orientation'."
        )
    choices = Choices(
        id_columns=tuple(table.headings[i] for i in sorted({0, *labelled})), columns=table.choices.columns
    )
    set_aside = (*row_side.labels, *column_labels)
    return Grid(
        values,
        row_side,
        column_side,
        "table",
        unnamed_rows=unnamed_rows,
        set_aside=set_aside,
        notices=table.notices,
        choices=choices,
    )


def _refuse_without_values(table: Delimited, measured: Sequence[int]) -> None:
    if not table.sample:
        raise InputError("It has headings but no rows below them.")
    if not measured and table.find(f".*({names.STATISTIC})") is not None:
        raise InputError(NO_SAMPLES)
    if not measured:
        raise InputError(
            f"It has no column of numbers, so it is not an expression matrix. It starts with {listed(table.sample[0])}."
        )


def _read_rows(
    table: Delimited, labelled: Sequence[int], measured: Sequence[int], label_rows: int
) -> tuple[Floats, dict[int, list[str]], list[Row]]:
    """The values, the cells of each column of labels, and the rows of labels above the values."""
    decimal = table.decimal(measured)
    cells: dict[int, list[str]] = {index: [] for index in labelled}
    above: list[Row] = []
    values = np.empty((0, len(measured)))
    for block in table.blocks(limits.MAX_NAMES, complete="gweight" not in table.keys):
        skipped = min(label_rows - len(above), len(block))
        above += [block[index : index + 1].take(range(table.width)).to_pylist() for index in range(skipped)]
        rows = block[skipped:]
        for index, column in cells.items():
            column += rows.take([index]).to_pylist()
        done = len(values)
        limits.check_count((done + len(rows)) * len(measured), limits.MAX_VALUES, "values")
        # Growing in place avoids holding the matrix twice, as joining the blocks would.
        values.resize((done + len(rows), len(measured)), refcheck=False)
        values[done:] = table.numbers(rows, measured, decimal)
    return values, cells, above


def _column_side(
    table: Delimited, key: int | None, measured: Sequence[int], above: Sequence[Row]
) -> tuple[Side, Columns]:
    """With the labels that the rows above the values give."""
    label_names = numbered([row[key or 0] or "label" for row in above])
    column_labels = {
        name: tuple(row[index] for index in measured) for name, row in zip(label_names, above, strict=True)
    }
    column_side = Side(tuple(table.written[index] or table.headings[index] for index in measured), column_labels)
    if not table.has_header:
        column_side = Side(_counted_names("sample", len(measured)))
        table.tell("no_header", "The table has no headings, so its columns are named sample_1, sample_2 and so on.")
    return column_side, column_labels


def _row_side(table: Delimited, key: int | None, cells: dict[int, list[str]], count: int) -> Side:
    others = {table.headings[index]: tuple(column) for index, column in cells.items() if index != key}
    if key is None:
        way = table.options.orientation or ("samples_in_rows" if table.has_header else "genes_in_rows")
        stem = "sample" if way == "samples_in_rows" else "row"
        table.tell("no_row_names", f"No column names the rows, so they are named {stem}_1, {stem}_2 and so on.")
        return Side(_counted_names(stem, count), others)
    table.settle(id_column=table.headings[key])
    ids = cells[key]
    spare = table.find(names.GENE, besides=[key])
    if spare in cells and spare is not None and "" in ids:
        ids = [name or other for name, other in zip(ids, cells[spare], strict=True)]
        table.tell("names_filled", f"Rows without a name took theirs from {quoted(table.headings[spare])}.")
    return Side(tuple(ids), others, table.written[key])


def _counted_names(stem: str, count: int) -> Names:
    return tuple(f"{stem}_{number + 1}" for number in range(count))


def _time_points(rows: Side) -> Side:
    """Rows that are named by their time alone. As in DREAM's files, a new series starts where time goes back."""
    if not all(re.fullmatch(r"-?[0-9]+([.,][0-9]*)?(e[-+]?[0-9]+)?", name, re.I) for name in rows.names):
        raise InputError(f"Column {quoted(rows.heading)} names the samples, but some of its cells are not times.")
    steps = np.diff([float(name.replace(",", ".")) for name in rows.names])
    labels = {rows.heading: rows.names, **rows.labels}
    repeats = len(set(rows.names)) < len(rows.names)
    if not repeats or (steps == 0).any() or any(plain(name) == "series" for name in labels):
        return Side(rows.names, labels)
    series = tuple(f"series{number}" for number in np.cumsum([1, *(steps < 0)]))
    return Side(tuple(map("_".join, zip(rows.names, series, strict=True))), {"series": series, **labels})


def _read_gct(text: Text, options: ReadOptions) -> tuple[Grid, ReadOptions]:
    line, sizes = next(iter(text.head.items()))
    if not re.fullmatch(r"([0-9]{1,9}\W+){1,3}[0-9]{1,9}\W*", sizes):
        raise InputError(f"Line {line} of a GCT file gives its numbers of rows and columns, but it is {quoted(sizes)}.")
    n_genes, n_samples, n_label_columns, n_label_rows = [*map(int, re.findall("[0-9]+", sizes)), 1, 0][:4]
    table = Delimited(text, options.model_copy(update={"skip_lines": line, "header": True}), is_header)
    if table.width != 1 + n_label_columns + n_samples:
        raise InputError(
            f"Line {line} promises {n_samples:,} samples, but there are {table.width - 1 - n_label_columns:,}."
        )
    grid = _read_table(table, range(1 + n_label_columns), n_label_rows)
    if len(grid.values) != n_genes:
        message = (
            f"Line {line} promises {n_genes:,} genes, but there are {len(grid.values):,}. The file may be cut off."
        )
        table.tell("row_count", message, warn=True)
    return replace(grid, format="GCT", orientation="genes_in_rows", notices=table.notices), table.options
