"""Where the edges of a prior come from: the databases that list each, and the papers that report it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from regloom.core.arrays import Bools, Ints
from regloom.core.missing import is_missing

_BETWEEN_ITEMS = re.compile(r"[;,|]|(?<=\d) +(?=\d+\b)")
"""As in 'ExTRI;HTRI', or '10022128 10491298'."""
_PUBMED_ID = re.compile(r"(?:(?!doi)[\w .-]+:|pmid|\S*pubmed\S*/)? *([1-9]\d{0,8})(?:\.0|/)?", re.IGNORECASE)
"""As in '10022128', OmniPath's 'TRRUST:10022128', 'PMID 10022128' or a link to PubMed, but no DOI."""


@dataclass(frozen=True)
class Citation:
    sources: tuple[str, ...] = ()
    """Such as TRRUST, in the order of the file."""
    pubmed_ids: tuple[str, ...] = ()


@dataclass(frozen=True)
class Citations:
    """The citation of each edge. Few are ever looked at, so the file's cells are taken apart only then."""

    texts: tuple[str, ...]
    """A line for each row of the file that gave the edge: its sources, a tab, and its references."""
    codes: Ints
    """(n_edges,) places in `texts`."""

    @staticmethod
    def text(sources: Iterable[str], references: Iterable[str]) -> str:
        """One row's cells as an item of `texts`."""
        return "\t".join(" ".join(";".join(cells).split()) for cells in (sources, references))

    def of(self, row: int) -> Citation:
        lines = [line.partition("\t") for line in self.texts[self.codes[row]].split("\n")]
        sources = _items(cell for cell, _, _ in lines)
        papers = map(_PUBMED_ID.fullmatch, _items(_ungrouped(cell) for _, _, cell in lines))
        return Citation(tuple(dict.fromkeys(sources)), tuple(dict.fromkeys(found[1] for found in papers if found)))

    def take(self, rows: Ints | Bools) -> Self:
        return type(self)(self.texts, self.codes[rows])

    @classmethod
    def stacked(cls, parts: Sequence["Citations | None"], sizes: Sequence[int]) -> Self | None:
        """End to end. A part that is None stands for that many edges without a citation."""
        if all(part is None for part in parts):
            return None
        texts, codes = [""], []
        for part, size in zip(parts, sizes, strict=True):
            codes.append(np.zeros(size, dtype=np.int32) if part is None else part.codes + len(texts))
            texts += () if part is None else part.texts
        return cls(tuple(texts), np.concatenate(codes))

    def merged(self, starts: Ints) -> Self:
        """One citation for each run of rows, given where the runs start."""
        codes, ends = self.codes[starts], np.append(starts[1:], len(self.codes))
        mixed = np.flatnonzero(np.minimum.reduceat(self.codes, starts) < np.maximum.reduceat(self.codes, starts))
        joined: dict[tuple[int, ...], int] = {}
        for run in mixed.tolist():
            members = tuple(dict.fromkeys(self.codes[starts[run] : ends[run]].tolist()))
            codes[run] = joined.setdefault(members, len(self.texts) + len(joined))
        added = ("\n".join(self.texts[code] for code in members) for members in joined)
        return type(self)((*self.texts, *added), codes)


def _ungrouped(cell: str) -> str:
    """A spreadsheet may write a lone PubMed id as 22,909,821."""
    return re.sub(r"\D", "", cell) if re.fullmatch(r"\d{1,2}([,.' ]\d{3}){2}", cell) else cell


def _items(cells: Iterable[str]) -> Iterator[str]:
    items = (item.strip() for cell in cells for item in _BETWEEN_ITEMS.split(cell))
    return (item for item in items if not is_missing(item))
