"""Lists of genes that changed: one without a direction, or one of up and one of down, with a background."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from regloom.core.errors import InputError
from regloom.core.missing import DASHES
from regloom.core.words import listed, quoted
from regloom.io.readers import genes
from regloom.io.tables import GeneList, GeneTable, Names
from regloom.io.text import names, numbers
from regloom.io.text.delimited import Delimited, Row
from regloom.io.text.headings import plain

LIST_COLUMN = "list"
"""Lists are stored as a table of genes, whose only other column says `up`, `down`, `genes` or `background`."""
_LISTS = {
    "up": r"(genes)?(up(regulated|reg)?|induced|increased)(genes|list|degs?)?",
    "down": r"(genes)?((down|dn)(regulated|reg)?|repressed|decreased)(genes|list|degs?)?",
    "background": r"(background|universe)(genes|list)?|allgenes",
    "genes": r"genes|genelist|hits|degs",
}
"""Plain headings, as of 'Up-regulated genes:'."""
_UNCHANGED = re.compile(r"n\.?s\.?|no|none|not?[ ._-]?(sig|change|de\b|diff).*|unchanged|stable|0", re.IGNORECASE)
"""As in 'NS' or 'not significant'."""
_DIRECTION = re.compile(rf"{names.DIRECTION}|{LIST_COLUMN}")
_MOST_COLUMNS = 20
"""That are looked at, of a file that may be a matrix of a million cells."""
_SIGNS = {"+": "up", "1": "up", "+1": "up", "-": "down", "-1": "down"}


@dataclass(frozen=True)
class GeneLists:
    """Each is distinct, in the order given."""

    genes: Names = ()
    """Those that changed in no stated direction."""
    up: Names = ()
    down: Names = ()
    background: Names = ()


def list_named(heading: str) -> str | None:
    return next((name for name, pattern in _LISTS.items() if re.fullmatch(pattern, plain(heading))), None)


def names_a_list(heading: str) -> bool:
    """Whether a column of words with this heading is a list, or says which list each gene is in."""
    return bool(list_named(heading) or _DIRECTION.fullmatch(plain(heading)) or re.fullmatch(names.GENE, plain(heading)))


def as_table(pairs: Iterable[tuple[str, str]]) -> GeneTable:
    """From each gene with the name of its list."""
    rows = list(dict.fromkeys(pair for pair in pairs if pair[0] and pair[0] not in DASHES and pair[0] != "NA"))
    if not rows:
        raise InputError("It lists no gene.")
    members, lists = zip(*rows, strict=True)
    return GeneTable(members, {LIST_COLUMN: lists})


def from_list(found: GeneList) -> GeneTable:
    table = as_table((gene, "genes") for gene in found.genes)
    return replace(table, notices=found.notices, understood=found.understood, choices=found.choices)


def has_named_lists(table: Delimited) -> bool:
    """Whether it has lists under names such as 'up' and 'down': side by side, or one below the other."""
    return _side_by_side(table) or _in_sections(table)


def read(table: Delimited) -> GeneTable:
    if not _side_by_side(table):
        return as_table(_sections(table))
    lists = [list_named(heading) for heading in table.written]
    if unused := [heading for heading in table.written if heading and not list_named(heading)]:
        table.tell("unused_columns", f"Not read as lists of genes: {listed(unused)}.", warn=True)
    rows = table.rows(table.first_line)
    return as_table((gene, name) for row in rows for gene, name in zip(row, lists, strict=False) if name)


def is_header(row: Row, below: Sequence[Row]) -> bool:
    return sum(list_named(cell) is not None for cell in row[:5]) > 1


def _side_by_side(table: Delimited) -> bool:
    """Notes may stand to the right of the lists. With anything to their left, they are values that it names."""
    content = table.content()[:_MOST_COLUMNS]
    places = [index for index in content if list_named(table.written[index])]
    if len({list_named(table.written[index]) for index in places}) < max(len(places), 2) or places[0] != content[0]:
        return False
    columns = [list(filter(None, table.first_cells(index))) for index in places]
    # Entrez ids are numbers too, but unlike scores or counts they are whole, and do not repeat within a list.
    return not any(
        numbers.all_numbers(cells) and (len(set(cells)) < len(cells) or not all(map(str.isdecimal, cells)))
        for cells in columns
    )


def _in_sections(table: Delimited) -> bool:
    """The first line names a list, as 'up' or 'Up: FOS, JUN' does, or a set's name ends in _UP or _DN."""
    first, *others = (_section(line)[0] for line in table.text.head.values())
    return first is not None and (first != "genes" or any(name not in (None, "up") for name in others))


def _section(line: str) -> tuple[str | None, str]:
    """The list that a line opens, if any, and the rest of the line."""
    line = line.strip(' \t,;"')
    if in_gmt := re.match(r"\S+_(UP|DN|DOWN)\t[^\t]*\t(.+)", line):
        return list_named(in_gmt[1]), in_gmt[2]
    heading, _, rest = line.partition(":")
    name = list_named(re.sub(r"\(.*?\)", "", heading)) if len(heading) < 40 else None
    return (name, rest) if name else (None, line)


def _sections(table: Delimited) -> Iterator[tuple[str, str]]:
    current, opened = "genes", set()
    for row in table.rows(min(table.text.head)):
        name, rest = _section("\t".join(row))
        if name in opened:
            if row != ["up"]:
                raise InputError(f"It has several lists of the kind {quoted(name or '')}. Give one of each.")
            name, rest = None, "up"  # A gene of the fly.
        if name:
            current = name
            opened.add(name)
        yield from ((gene, current) for gene in genes.names_in(rest))


def from_gene_table(table: GeneTable) -> tuple[GeneLists, Names]:
    """The lists in a table of genes without results, and the headings of the columns that were not used."""
    chosen = table.understood.sign_column
    heading = chosen or next((name for name in table.columns if _DIRECTION.fullmatch(plain(name))), None)
    members: dict[str, dict[str, None]] = {name: {} for name in _LISTS}
    cells = table.columns[heading] if heading else ("genes",) * len(table.genes)
    lists = {cell: _list_of(cell) for cell in set(cells)}
    if unknown := sorted(cell for cell, name in lists.items() if name is None):
        raise InputError(f"Under {quoted(heading or '')}, {listed(unknown)} should be 'up', 'down' or 'background'.")
    for gene, cell in zip(table.genes, cells, strict=True):
        members[lists[cell] or ""][gene] = None
    unused = tuple(name for name in table.columns if name != heading)
    return GeneLists(**{name: tuple(found) for name, found in members.items()}), unused


def _list_of(cell: str) -> str | None:
    return _SIGNS.get(cell) or list_named(cell) or ("background" if not cell or _UNCHANGED.fullmatch(cell) else None)
