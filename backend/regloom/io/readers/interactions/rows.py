"""Rows of interactions, in the form that every format is read into."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from regloom.core.arrays import Bools, Floats
from regloom.io.text import arrow
from regloom.io.text.arrow import Cells
from regloom.io.text.tokenizer import Block

NOT_PHYSICAL = (
    r"(?i)genetic|dosage|MI:237[6-8]|suppress|synthetic|phenotypic|epistatic|colocali|co.?express|predicted"
    r"|functional association"
    r"|regulat|activat|repress|inhibit|controls|catalysis|protein.dna|^(expression|pd|pr|rc|cr|g[il]|pm|mp)$"
)
"""As in 'Synthetic Lethality', 'colocalization', or SIF's 'pd' for protein-DNA."""


@dataclass(frozen=True)
class Rows:
    """A block of rows, each of which supports one pair."""

    ends: tuple[Cells, Cells]
    score: Floats | None = None
    physical: Bools | None = None
    refuted: Bools | None = None
    organisms: tuple[Cells, Cells] | None = None
    """A taxon id, then any names of it."""
    other_names: Callable[[int, int], Mapping[str, str]] | None = None
    """Of the protein at a row and an end (0 or 1)."""


def fits(cells: Cells, pattern: str) -> Bools:
    """Whether each cell holds the pattern."""
    distinct, places = arrow.distinct(cells)
    return np.array([bool(re.search(pattern, cell)) for cell in distinct], dtype=bool)[places]


def named_in(block: Block, columns: Mapping[str, tuple[int, int]]) -> Callable[[int, int], Mapping[str, str]]:
    """`other_names` from pairs of columns, one for each end."""

    def other_names(row: int, end: int) -> Mapping[str, str]:
        cells = block.row(row)
        found = {name: cells[both[end]].split("|")[0] for name, both in columns.items() if both[end] < len(cells)}
        return {name: cell for name, cell in found.items() if cell != "-"}

    return other_names
