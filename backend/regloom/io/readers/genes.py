"""Files about genes: lists, identifier maps, sets, and tables of anything else."""

import re
from collections.abc import Sequence
from itertools import compress, zip_longest

from regloom.core.errors import InputError
from regloom.core.missing import MISSING_NAMES
from regloom.core.words import counted, listed, quoted
from regloom.io import limits
from regloom.io.options import ReadOptions
from regloom.io.readers import gene_info
from regloom.io.tables import GeneList, GeneSets, IdMap, Names
from regloom.io.text import names, numbers
from regloom.io.text.dates import date_notices
from regloom.io.text.delimited import Delimited, Row, headed_by
from regloom.io.text.headings import plain
from regloom.io.text.tokenizer import MARKS, Text

_LIST_HEADING = rf"{names.GENE}|{names.REGULATOR}|{names.NAME}|(tf|gene|regulator)list|v1"
"""As in 'Symbol', 'TF list' or R's 'V1'."""
_MAP_HEADING = rf"{names.GENE}|{names.NAME}|{names.ALIAS}|stringproteinid|hgncid|from|to|entry"
"""As in 'Gene stable ID', or UniProt's 'From' and 'Entry'."""
_NOT_NAMES = (
    r"\w*(size|length|date|type|status|source|location|description|annotation|title|sequence|start|stop|end|strand|count"
    r"|group|family|pubmed|ontology|species|chromosome|taxid)\w*|go\w*|approvedname"
)
"""Headings of columns that describe a gene without naming it: 'protein_size', 'Locus type', 'GO terms'."""
_SEVERAL = re.compile(r"\s*(?:///|[|,;])\s*")
"""Between names in one cell: 'DDR1 /// MIR4640', 'P53|LFS1'."""
_MARKER = re.compile(r"^((\[\d+\]|\d+[.)]|[-*\u2022])\s+|([\w.]+\s*(<-|=)\s*)?(c\((?!\d+\)\w)|\[(?=['\"])))")
"""What stands before the names in a list pasted from a document, R or Python."""
_LONG_LIST = 30
is_map_header = headed_by(_MAP_HEADING)
is_gene_header = headed_by(_MAP_HEADING, names.GROUP)


def read_list(text: Text, options: ReadOptions) -> GeneList:
    """One name a line, names as they are pasted, or a column of a table."""
    table = Delimited(text, options, _is_list_header)
    if options.id_column or (table.width > 1 and (table.has_header or _is_table(table))):
        genes = _list_column(table)
    else:
        genes = _loose_names(table)
    distinct = tuple(dict.fromkeys(filter(None, genes)))
    if not distinct:
        raise InputError("It lists no gene.")
    if repeats := sum(map(bool, genes)) - len(distinct):
        table.tell("repeated_names", f"{counted(repeats, 'repeated name')} counted once.")
    return GeneList(distinct, table.notices + date_notices(distinct), understood=table.options, choices=table.choices)


def _is_list_header(row: Row, below: Sequence[Row]) -> bool:
    return bool(below) and (not row[0] or any(re.fullmatch(_LIST_HEADING, plain(cell)) for cell in row if cell != "X"))


def _is_table(table: Delimited) -> bool:
    """Whether columns without headings describe the first one, rather than go on with the list."""
    second = table.first_cells(1)
    if len(second) < 2 or not all(second) or all(_MARKER.match(f"{cell} ") for cell in table.first_cells(0)):
        return False
    described = numbers.all_numbers(second) != numbers.all_numbers(table.first_cells(0))
    return (
        table.separator == "tab" or described or len(set(second)) < len(second) or all(" " in cell for cell in second)
    )


def _list_column(table: Delimited) -> Names:
    key = gene_column(table, names.REGULATOR, names.SYMBOL, names.GENE)
    verdict = table.find("is(a)?tf")
    genes, *verdicts = table.columns([key] if verdict is None else [key, verdict])
    table.tell(
        "column_used", f"The names were taken from {quoted(table.headings[key])}. The option 'id_column' picks another."
    )
    if verdicts:
        genes = tuple(
            gene for gene, cell in zip(genes, verdicts[0], strict=True) if cell.lower() not in ("no", "false", "0")
        )
        table.tell("rows_left_out", f"Rows marked 'no' under {quoted(table.headings[verdict or 0])} were left out.")
    return genes


def _loose_names(table: Delimited) -> Names:
    if table.has_header:
        table.tell("heading_skipped", f"The first line, {quoted(table.headings[0])}, was read as a heading.")
    first_line = table.first_line if table.has_header else min(table.text.head)
    lines = [_MARKER.sub("", " ".join(row).strip()) for row in table.rows(first_line)]
    words = list(map(names_in, lines))
    if 2 * sum(len(line) == 1 for line in words) > len(words):
        words = _without_prose(table, lines, words)
    return tuple(word for line in words for word in line)


def _without_prose(table: Delimited, lines: Sequence[str], words: list[list[str]]) -> list[list[str]]:
    """Among single names, a line of ordinary words is a title or a note. `words` are those of each line."""
    words = [line[:1] if _is_described(line) else line for line in words]
    prose = [len(line) > 1 and any(re.fullmatch("[a-z]+|.*:", word) for word in line) for line in words]
    if any(prose):
        table.tell("lines_skipped", f"Lines of text were skipped: {listed(compress(lines, prose))}.")
    words = [line for line, skip in zip(words, prose, strict=True) if not skip]
    has_heading_below_title = len(words) > 1 and prose[0] and _is_list_header(words[0], words[1:])
    return words[1:] if has_heading_below_title else words


def names_in(line: str) -> list[str]:
    """The names on a line of a pasted list."""
    return [word.strip("'\"") for word in re.split(r"[\s,;]+", _unbracketed(line)) if word]


def _unbracketed(line: str) -> str:
    """Without the brackets around a pasted list. Those of a name, such as the fly's Su(H), stay."""
    line = line.lstrip("[(")
    for opening, closing in ("[]", "()"):
        line = line.removesuffix(closing) if line.count(closing) > line.count(opening) else line
    return line


def _is_described(words: Sequence[str]) -> bool:
    """As in 'TP53 tumour protein'."""
    return len(words) > 1 and bool(
        re.fullmatch(r"[A-Za-z]+\d\w*|[A-Z]{3,}", words[0]) and re.match(r"[(#]|[a-z]+$", words[1])
    )


def gene_column(table: Delimited, *patterns: str, besides: Sequence[int] = ()) -> int:
    found = table.named(table.options.id_column) if table.options.id_column else table.find(*patterns, besides=besides)
    if found is None:
        found = _unheaded_gene_column(table, besides)
    table.settle(id_column=table.headings[found])
    return found


def _unheaded_gene_column(table: Delimited, besides: Sequence[int]) -> int:
    """The first column of different words or, without one, of whole numbers, as Entrez ids are."""

    def unlikeness(index: int) -> tuple[bool, bool, bool]:
        cells = list(filter(None, table.first_cells(index)))
        is_words = numbers.mostly_words(cells)
        is_prose = 2 * sum(cell.count(" ") > 1 for cell in cells) > len(cells)
        return not (is_words or "".join(cells).isdecimal()), 5 * len(set(cells)) < len(cells) or is_prose, not is_words

    index = min((index for index in range(min(table.width, 100)) if index not in besides), key=unlikeness, default=0)
    if unlikeness(index)[0]:
        raise InputError(f"No column names the genes. Its columns are {listed(table.headings, 12)}.")
    return index


def read_id_map(text: Text, options: ReadOptions) -> IdMap:
    if line := gene_info.heading_line(text):
        return gene_info.read(text, options, line)
    table = Delimited(text, options, is_map_header)
    assignment = table.find("geneassignment")
    content = table.content()
    wanted = [
        index
        for index in content
        if len(content) == 2 or index in (content[0], assignment) or holds_names(table, index)
    ]
    if len(wanted) < 2:
        raise InputError(f"An identifier map needs two columns of names. Its columns are {listed(table.headings, 12)}.")
    if unused := [table.headings[index] for index in content if index not in wanted]:
        table.tell("set_aside", f"Not read as names of genes: {listed(unused, 12)}.")
    columns = dict(zip((table.headings[index] for index in wanted), table.columns(wanted), strict=True))
    if assignment is not None:  # Affymetrix: accession // symbol // title // ...
        heading = table.headings[assignment]
        columns[heading] = tuple([*cell.split(" // "), ""][1].strip() for cell in columns[heading])
    symbol = _symbol_column(table, wanted, assignment)
    columns = dict(zip(columns, _one_name_a_cell(list(columns.values())), strict=True))
    symbol_column = None if symbol is None else table.headings[symbol]
    notices = table.notices + date_notices(columns.get(symbol_column or "", ()))
    return IdMap(columns, symbol_column, notices, understood=table.options, choices=table.choices)


def _symbol_column(table: Delimited, wanted: Sequence[int], assignment: int | None) -> int | None:
    """By its heading or, of two columns without any, the one with fewer digits."""
    symbol = table.find(names.SYMBOL, "name", besides=[index for index in range(table.width) if index not in wanted])
    if not table.has_header and len(wanted) == 2:
        return min(reversed(wanted), key=lambda index: sum(map(str.isdigit, "".join(table.first_cells(index)))))
    return assignment if symbol is None else symbol


def holds_names(table: Delimited, index: int) -> bool:
    key = table.keys[index]
    cells = [_parts(cell)[0] for cell in table.first_cells(index) if cell not in MISSING_NAMES]
    if re.fullmatch(f"{names.GENE}|{names.ALIAS}", key) and (key != "genename" or table.find("(gene)?symbol") is None):
        return True
    if re.fullmatch(_NOT_NAMES, key) or 2 * sum(" " in cell for cell in cells) > len(cells):
        return False
    is_id = not table.has_header or bool(re.search("id$|entrez|gene", key))
    return (is_id or not numbers.all_numbers(cells)) and 2 * len(set(cells)) > len(cells)


def _parts(cell: str) -> list[str]:
    """A description is not a list of names, whatever commas it has."""
    parts = [cell] if re.fullmatch(r"\d{1,3}(,\d{3})+", cell) else _SEVERAL.split(cell)
    return [cell] if len(parts) > 1 and "///" not in cell and any(" " in part for part in parts) else parts


def _one_name_a_cell(columns: Sequence[Names]) -> list[Names]:
    """Further names in a cell go to further rows, which repeat the first column."""
    result = [["" if cell in MISSING_NAMES else cell for cell in column] for column in columns]
    for column in result:  # pandas writes 7157.0 in a column of Entrez ids that has a gap.
        if all(re.fullmatch(r"(\d+\.0)?", cell) for cell in column):
            column[:] = [cell.removesuffix(".0") for cell in column]
    crowded = {
        row for column in result[1:] for row, cell in enumerate(column) if not cell.isalnum() and len(_parts(cell)) > 1
    }
    for row in sorted(crowded):
        first, *further = zip_longest(*(_parts(column[row]) for column in result[1:]), fillvalue="")
        result[0] += [result[0][row]] * len(further)
        for place, column in enumerate(result[1:]):
            column[row] = first[place]
            column += [extra[place] for extra in further]
        limits.check_count(len(result[0]), limits.MAX_ROWS, "rows")
    return [tuple(column) for column in result]


def read_sets(text: Text, options: ReadOptions) -> GeneSets:
    """GMT, the Gene Ontology's GAF, a column for each set, or a table with genes and their group on each row."""
    table = Delimited(text, options, is_gene_header)
    if is_gaf(table):
        return _read_gaf(Delimited(text, options.model_copy(update={"header": False}), is_gene_header))
    if by_column := sets_in_columns(table):
        return GeneSets(by_column, table.notices)
    if not options.header and is_gmt(table) and (by_row := _gmt_sets(table)):
        return GeneSets(by_row)
    sets: dict[str, dict[str, None]] = {}
    if len(table.content()) < 2:
        raise InputError("It needs a column of genes and a column of groups, or the GMT format.")
    group = _group_column(table)
    genes, groups = table.columns([gene_column(table, names.GENE, names.TARGET, besides=[group]), group])
    for gene, name in zip(genes, groups, strict=True):
        if gene and name not in MISSING_NAMES:
            sets.setdefault(name, {}).update(dict.fromkeys(filter(None, _parts(gene))))
    if not any(sets.values()):
        raise InputError(f"No gene has a group under {quoted(table.headings[group])}.")
    table.settle(group_column=table.headings[group])
    table.tell(
        "column_used", f"Genes are grouped by {quoted(table.headings[group])}. The option 'group_column' picks another."
    )
    found = {name: tuple(members) for name, members in sets.items()}
    return GeneSets(found, table.notices, understood=table.options, choices=table.choices)


def _gmt_sets(table: Delimited) -> dict[str, Names]:
    rows: list[Sequence[str]] = list(table.rows(min(table.text.head)))
    if len(rows) > 2 and {cell.lower() for cell in rows[1]} == {"na"}:  # GMX has a column for each set.
        rows = list(zip_longest(*rows, fillvalue=""))
    sets: dict[str, dict[str, None]] = {}
    for name, _, *members in (row for row in rows if len(row) > 2):
        # Enrichr writes a weight after each gene.
        sets.setdefault(name, {}).update(dict.fromkeys(member.split(",")[0] for member in members if member))
    return {name: tuple(members) for name, members in sets.items() if members}


def sets_in_columns(table: Delimited) -> dict[str, Names]:
    """Lists side by side, each under its name, as they are kept in a spreadsheet. Empty if the table is not that."""
    chosen = table.options.group_column or table.options.pair_columns
    if chosen or table.find(names.GENE, names.GROUP, names.REGULATOR, names.TARGET, names.FIRST_END) is not None:
        return {}
    top, *rows = [table.written, *table.sample] if table.has_header else table.sample
    if not 1 < table.width <= len(rows) or not all(top):
        return {}
    for name, *cells in zip(top, *rows, strict=True):
        genes = list(filter(None, cells))
        if (name in genes and len(genes) < 3) or cells[0].lower() == "na":  # A short list of pairs, or GMX.
            return {}
        # A set does not repeat a gene, and has neither gaps nor descriptions.
        if not genes or not all(cells[: len(genes)]) or len(set(genes)) < 0.9 * len(genes):
            return {}
        if not all(re.fullmatch(r"\d*[A-Za-z][\w.-]*", gene) for gene in genes):
            return {}
    table.tell("sets_in_columns", "Each column was read as a list of genes, named by its first row.")
    columns = (column[not table.has_header :] for column in table.columns(range(table.width)))
    return {name: tuple(dict.fromkeys(filter(None, genes))) for name, genes in zip(top, columns, strict=True)}


def is_gaf(table: Delimited) -> bool:
    terms = table.first_cells(4) if table.width >= 15 else []
    return 2 * sum(bool(re.fullmatch(r"GO:\d{7}", cell)) for cell in terms) > len(terms)


def _read_gaf(table: Delimited) -> GeneSets:
    """The columns are fixed by the standard: the third is the symbol, then come the relation and the term."""
    sets: dict[str, dict[str, None]] = {}
    for gene, relation, term, evidence in zip(*table.columns([2, 3, 4, 6]), strict=True):
        if gene and term and "NOT" not in relation and evidence != "ND":
            sets.setdefault(term, {})[gene] = None
    if not sets:
        raise InputError("Every annotation in it is negated, or says that nothing is known.")
    table.tell(
        "direct_annotations",
        "Each GO term holds the genes annotated to it directly. A GAF file has neither the terms' names nor their "
        "hierarchy: a GMT file of GO has both.",
    )
    return GeneSets({term: tuple(members) for term, members in sets.items()}, table.notices)


def _head_rows(table: Delimited) -> list[Row]:
    mark = MARKS[table.separator]
    return [line.rstrip(mark).split(mark) for line in table.text.head.values()]


def is_ragged(table: Delimited) -> bool:
    return len(set(map(len, _head_rows(table)))) > 1


def long_lists(table: Delimited) -> list[Row]:
    """The first rows, if each is a long list of different names, as no table's row is. Otherwise none."""
    rows = _head_rows(table)
    return rows if len(rows) > 1 and are_long_lists(rows) else []


def are_long_lists(rows: Sequence[Row]) -> bool:
    def is_list(row: Row) -> bool:
        start = row[2 : 2 + _LONG_LIST]
        return len(set(start)) == _LONG_LIST and all(numbers.is_word(cell) and " " not in cell for cell in start)

    return 4 * sum(map(is_list, rows)) > 3 * len(rows)


def is_gmt(table: Delimited) -> bool:
    """A set's name, a description, then its genes: rows have no headings and, as a rule, differ in length."""
    rows = _head_rows(table)
    fewest = 3 if table.separator == "tab" or is_ragged(table) else 5
    if table.options.group_column or max(map(len, rows)) < fewest or table.separator == "space":
        return False
    if long_lists(table):  # Whatever their first row holds: SET and ID are genes too.
        return True
    top = next(row for row in rows if len(row) > 2)
    is_heading = re.compile(f"{names.GENE}|{names.GROUP}|source").fullmatch
    # Headings have rows below them, and none is blank as a description may be.
    headed = len(rows) > 1 and bool(top[1]) and any(is_heading(plain(cell)) for cell in (top[0], *top[2:4]))
    headed |= len(rows[0]) == 2 and all(is_heading(plain(cell)) for cell in rows[0])
    return not headed and not any(re.fullmatch(r"-?\d*\.\d+", cell) for row in rows for cell in row[2:5])


def _group_column(table: Delimited) -> int:
    if table.options.group_column:
        return table.named(table.options.group_column)
    content = table.content()
    measures = [
        index for index in content if any(re.fullmatch(r"-?\d*[.,]\d+", cell) for cell in table.first_cells(index))
    ]
    found = table.find("group", names.GROUP, *["source"] * (table.find("target") is not None), besides=measures)
    if found is not None:
        return found
    usable = [index for index in content if index not in measures and not re.fullmatch(names.GENE, table.keys[index])]
    return min(reversed(usable or content), key=lambda index: len(set(table.first_cells(index))))
