"""BioGRID's TAB2 and TAB3."""

from collections.abc import Iterator

import pyarrow.compute as pc

from regloom.io import limits
from regloom.io.readers.interactions.rows import NOT_PHYSICAL, Rows, fits, named_in
from regloom.io.text import arrow
from regloom.io.text.arrow import Cells
from regloom.io.text.delimited import Delimited
from regloom.io.text.tokenizer import Block

_SYMBOL = "officialsymbol(interactor|for){}"
"""As in 'Official Symbol Interactor A'."""


def is_biogrid(table: Delimited) -> bool:
    return _both(table, _SYMBOL) is not None


def rows(table: Delimited) -> Iterator[Rows]:
    found = {
        "symbol": _both(table, _SYMBOL),
        "systematic name": _both(table, "systematicnameinteractor{0}|interactor{0}"),
        "Entrez id": _both(table, "entrezgeneinteractor{}"),
        "UniProt": _both(table, "swissprotaccessionsinteractor{}"),
    }
    columns = {name: both for name, both in found.items() if both}
    taxa = [
        both for pattern in ("organism(id)?interactor{}", "organismnameinteractor{}") if (both := _both(table, pattern))
    ]
    system = table.find("experimentalsystemtype", "experimentalsystem")

    def name(block: Block, end: int) -> Cells:
        cells, *spares = (block.take([both[end]]) for both in columns.values())
        for spare in spares:
            cells = arrow.replaced(cells, ["-"], spare)
        return cells

    def organism(block: Block, end: int) -> Cells:
        return pc.binary_join_element_wise(*(block.take([both[end]]) for both in taxa), arrow.strings([" "])[0])

    for block in table.blocks(limits.MAX_INTERACTION_ROWS, complete=True):
        yield Rows(
            (name(block, 0), name(block, 1)),
            physical=None if system is None else ~fits(block.take([system]), NOT_PHYSICAL),
            organisms=(organism(block, 0), organism(block, 1)) if taxa else None,
            other_names=named_in(block, {name: both for name, both in columns.items() if name != "symbol"}),
        )


def _both(table: Delimited, pattern: str) -> tuple[int, int] | None:
    first, second = (table.find(pattern.format(end)) for end in "ab")
    return None if first is None or second is None else (first, second)
