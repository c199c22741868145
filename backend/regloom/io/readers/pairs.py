"""What tables of pairs share: finding the two ends, and numbering names as blocks go by."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from regloom.core.arrays import Bools, Ints
from regloom.core.errors import InputError
from regloom.core.words import counted, listed, quoted
from regloom.io import limits
from regloom.io.text import arrow, names, numbers
from regloom.io.text.arrow import Cells
from regloom.io.text.delimited import Delimited, Row, headed_by
from regloom.io.text.headings import plain
from regloom.io.text.tokenizer import Block

_is_headed = headed_by(
    names.REGULATOR + "(?<!^tf)", names.TARGET, names.FIRST_END + "(?<!^id1)", "protein|gene|interaction"
)
_RELATION = re.compile(
    r"p[pdr]|rc|cr|g[li]|pm|mp|[-+]|->|--|-\||(interacts|in.complex|reacts|controls|catalysis|neighbor|regulat|activat"
    r"|repress|inhibit|bind|associat|genetic|physical|co.?express|undirected)[-\w ]*",
)
"""The middle of a line of SIF: 'pp', '-|', 'interacts-with', 'controls-expression-of'."""


def is_header(row: Row, below: Sequence[Row]) -> bool:
    """A first pair without a score would pass for R's short header, but fractions are not names."""
    if len(row) == 2 and re.fullmatch(names.SCORE, plain(row[1])):
        return True
    unscored = len(row) == 2 and any(numbers.is_fraction(cell) for other in below[:5] for cell in other[1:])
    return _is_headed(row, () if unscored else below)


class Numbering:
    """Gives each name a number, in order of first appearance."""

    def __init__(self, limit: int | None = None) -> None:
        self._limit = limit or limits.MAX_NAMES
        self.numbers: dict[str, int] = {}

    def __call__(self, cells: Cells) -> Ints:
        distinct, places = arrow.distinct(cells)
        codes = np.array([self.numbers.setdefault(name, len(self.numbers)) for name in distinct], dtype=np.int32)
        limits.check_count(len(self.numbers), self._limit, "different names")
        return codes[places]


def both_named(table: Delimited, ends: Ints, unnamed: int) -> Bools:
    """The rows of (n, 2) numbered ends that have both names. The others are reported."""
    named = np.asarray((ends != unnamed).all(axis=1))
    if count := int((~named).sum()):
        table.tell("incomplete_edges", f"{counted(count, 'row')} without both names had to be left out.", warn=True)
    return named


def is_sif(table: Delimited) -> bool:
    """Cytoscape's format: a node, a relation, then any number of nodes."""
    if table.has_header or table.width < 3 or table.options.pair_columns:
        return False
    relations = list(filter(None, table.first_cells(1)))
    return 2 * sum(bool(_RELATION.fullmatch(relation)) for relation in relations) > len(relations)


def sif_blocks(table: Delimited) -> Iterator[Block]:
    """A row for each pair, as first end, relation, second end."""
    for block in table.blocks(limits.MAX_INTERACTION_ROWS):
        yield fanned_out(block, shared=2, each=1)


def fanned_out(block: Block, *, shared: int, each: int) -> Block:
    """Rows that hold some shared cells and then several groups of cells, as a row for each group."""
    counts = np.maximum(block.extents() - shared, 0) // each
    starts = np.repeat(block.starts, counts)
    groups = np.arange(len(starts)) - np.repeat(np.cumsum(counts) - counts, counts)
    width = shared + each
    positions = starts[:, None] + np.arange(width) + np.outer(groups * each, np.arange(width) >= shared)
    cells = block.at(positions)
    return Block(cells, width * np.arange(len(starts)), np.full(len(starts), width), np.repeat(block.lines, counts))


def end_columns(table: Delimited) -> tuple[int, int]:
    if {"contrast", "score", "selected"} <= set(table.keys) and "target" not in table.keys:
        raise InputError(
            "It is a table of activities, with a row for each contrast and regulator or pathway. A network is needed "
            "here, with a row for each edge, as inference writes one."
        )
    if table.options.pair_columns:
        if len(set(table.options.pair_columns)) != 2:
            raise InputError("The option 'pair_columns' takes two different columns.")
        first, second = map(table.named, table.options.pair_columns)
        return first, second
    start = table.find("regulator|tf", names.REGULATOR_NAME, names.FIRST_END, names.REGULATOR)
    # Both ends must be named in the same way, so the target's symbol goes with the regulator's.
    by_name = start is not None and re.fullmatch(names.REGULATOR_NAME, table.keys[start])
    end = table.find(*[names.TARGET_NAME] * bool(by_name), "target", names.TARGET, names.SECOND_END, besides=[start])
    if start is None and end is None and has_names_beside_ids(table):
        start, end = 0, 2
    content = [index for index in table.content() if index not in (start, end)]
    ends = [index if index is not None else content.pop(0) if content else None for index in (start, end)]
    if ends[0] is None or ends[1] is None:
        raise InputError(
            f"It needs two columns of names, but has only one, starting with {listed(table.first_cells(0), 2)}."
        )
    _refuse_numbers(table, ends[0], ends[1])
    _refuse_numbers(table, ends[1], ends[0])
    table.settle(pair_columns=(table.headings[ends[0]], table.headings[ends[1]]))
    return ends[0], ends[1]


def _refuse_numbers(table: Delimited, end: int, other_end: int) -> None:
    """Entrez ids are whole numbers, but then they are at both ends."""
    cells = table.first_cells(end)
    odd = [cell for cell in cells if numbers.is_fraction(cell)]
    odd += cells if len(cells) > 1 and all(map(numbers.is_word, table.first_cells(other_end))) else []
    if odd and (numbers.all_numbers(cells) or 2 * sum(map(numbers.is_fraction, cells)) >= len(cells)):
        raise InputError(
            f"Column {quoted(table.headings[end])} should hold names, but holds numbers such as "
            f"{quoted(odd[0])}. If the names are in other columns, set the option 'pair_columns'."
        )


def has_names_beside_ids(table: Delimited) -> bool:
    """As in HIPPIE and RegNetwork: a name and its id, then the other name and its id."""
    if table.width < 4:
        return False
    first, first_id, second = (table.first_cells(index) for index in range(3))
    ids = sum(map(str.isdecimal, first_id))
    return numbers.mostly_words(first) and numbers.mostly_words(second) and 2 * ids > len(first_id)


def score_column(table: Delimited, ends: tuple[int, int]) -> int | None:
    if table.options.score_column:
        return table.named(table.options.score_column)
    found = table.find("combinedscore", "score", names.SCORE, besides=ends)
    if found is None and not table.has_header:
        after = 4 if ends == (0, 2) and has_names_beside_ids(table) else max(ends) + 1
        cites = after < table.width and all(re.fullmatch("[0-9]{7,8}", cell) for cell in table.first_cells(after))
        found = after if after < table.width and not cites else None  # Numbers that long are PubMed ids.
    if (
        found is None
        or not any(map(numbers.is_number, table.first_cells(found)))
        or numbers.mostly_words(table.first_cells(found))
    ):
        return None
    table.settle(score_column=table.headings[found])
    return found
