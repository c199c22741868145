"""Tables of pairs, such as STRING's, and SIF."""

import re
from collections.abc import Iterator

from regloom.core.errors import InputError
from regloom.core.words import quoted
from regloom.io import limits
from regloom.io.readers import pairs
from regloom.io.readers.interactions.rows import NOT_PHYSICAL, Rows, fits, named_in
from regloom.io.text import names
from regloom.io.text.delimited import Delimited

_REPRESSING = {"-1", "-1.0", "repression", "repressor"}
_OTHER_EFFECTS = {"1", "1.0", "activation", "activator", "unknown", ""}


def rows(table: Delimited) -> Iterator[Rows]:
    chosen = bool(table.options.pair_columns)
    ends = pairs.end_columns(table)
    if not chosen and _is_regulatory(table, ends):
        raise InputError(
            "It lists regulators and their targets, not proteins that bind each other. Give it as a prior or a "
            "reference. If these are pairs of proteins, name their columns with the option 'pair_columns'."
        )
    if (group := table.find("complex(name|id)?")) in ends:
        raise InputError(
            f"Column {quoted(table.headings[group or 0])} names complexes, but two proteins are needed on each row."
        )
    score = pairs.score_column(table, ends)
    decimal = "point" if score is None else table.decimal([score])
    relation = table.find("(interaction|experimentalsystem|edge)?type|interaction|relation|mode", besides=ends)
    others = _other_name_columns(table, ends)
    for block in table.blocks(limits.MAX_INTERACTION_ROWS, complete="combinedscore" in table.keys):
        yield Rows(
            (block.take([ends[0]]), block.take([ends[1]])),
            score=None if score is None else table.numbers(block, [score], decimal)[:, 0],
            physical=None if relation is None else ~fits(block.take([relation]), NOT_PHYSICAL),
            other_names=named_in(block, others) if others else None,
        )


def _is_regulatory(table: Delimited, ends: tuple[int, int]) -> bool:
    """'Source' and 'target' alone do not tell, since Cytoscape calls the ends of any edge so."""
    if re.match("regulat|tf|transcriptionfactor", table.keys[ends[0]]):
        return True
    others = (set(map(str.lower, table.first_cells(index))) for index in table.content()[:20] if index not in ends)
    return any(cells & _REPRESSING and cells <= _REPRESSING | _OTHER_EFFECTS for cells in others)


def sif_rows(table: Delimited) -> Iterator[Rows]:
    for block in pairs.sif_blocks(table):
        yield Rows((block.take([0]), block.take([2])), physical=~fits(block.take([1]), NOT_PHYSICAL))


def _other_name_columns(table: Delimited, ends: tuple[int, int]) -> dict[str, tuple[int, int]]:
    """Further pairs of columns that name the two ends, such as SymbolA and SymbolB."""
    found = {}
    for index, key in enumerate(table.keys[:100]):
        if index not in ends and re.fullmatch(f"{names.FIRST_END}|node1stringid", key):
            partner = table.find(
                key.replace("1", "2") if "1" in key else re.sub("a$", "b", key).replace("bait", "prey"), besides=[index]
            )
            if partner is not None:
                found[table.headings[index]] = (index, partner)
    return found
