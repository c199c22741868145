"""Match the names in another file to the genes of the matrix."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, compress

import numpy as np

from regloom.core.arrays import Ints
from regloom.core.errors import InputError
from regloom.core.record import NameMatch, Notice
from regloom.core.words import counted, examples
from regloom.io.tables import Columns, Names

ROLE_TITLES = {
    "regulators": "regulator list",
    "ppi": "interaction file",
    "id_map": "identifier map",
    "groups": "gene groups",
    "perturbations": "sample sheet's perturbed genes",
}
_PREFIX = re.compile(r"^(?:\d+\.(?=\D)|[A-Za-z][\w /-]*:(?=\w))")
"""As in 9606.ENSP00000269305 and uniprotkb:P04637."""
# Only accessions carry versions: in a name such as F10B5.1, the number after the dot tells genes apart.
_VERSIONED = re.compile(r"^(ENS[A-Z]*\d+|[NXWY][MRP]_\d+|AT[1-5CM]G\d+|FB[a-z]{2}\d+)\.\d+$", re.IGNORECASE)
"""As in ENSG00000141510.17 and NM_000546.6."""
FROM_MAP = " (map)"
"""Ends the heading of a column of names that an identifier map gave the genes."""
_STRING_ID = re.compile(r"\d+\.[A-Za-z]")
"""As in 9606.ENSP00000269305."""
_SEPARATOR = re.compile(r"\s*(?:///|\|)\s*")
"""As in 'DDR1 /// MIR4640' and 'TP53|7157'."""
_TWO_NAMES = re.compile(r"(\S+) \((\d{3,}|ENS\w+)\)|(ENS[A-Z]*G\d+(?:\.\d+)?)[_: ](?!PAR_Y)([^\s|]+)")
"""As in 'TP53 (7157)' and 'ENSG00000141510_TP53'."""
_SYMBOL_HEADER = re.compile(r"symbol|gene.?name|feature.?name|preferred.?name|^(?:name|gene)$", re.IGNORECASE)


def _bare(name: str) -> str:
    if "." not in name and ":" not in name:
        return name
    if name.endswith(".0") and name[:-2].isdigit():  # An Entrez id that has been a float.
        return name[:-2]
    return _VERSIONED.sub(r"\1", _PREFIX.sub("", name))


@dataclass(frozen=True)
class _Spelling:
    words: str
    apply: Callable[[str], str]


_EXACT = _Spelling("exactly", str)
_BARE = _Spelling("without a prefix or version", _bare)
_CASELESS = _Spelling("ignoring case", lambda name: _bare(name).casefold())


@dataclass(frozen=True)
class Match:
    index: Ints
    """For each name, its gene, or -1. A name that several genes share gives the first."""
    genes: Ints
    """Every gene that some name matched, sorted."""
    summary: NameMatch
    notices: tuple[Notice, ...]
    caseless: Names
    """The names that matched only when letter case was ignored."""


@dataclass(frozen=True)
class _Attempt:
    """Some names, looked up in one column under one spelling."""

    column: str
    spelling: _Spelling
    names: Names
    found: dict[int, list[int]]
    """By row, the genes of those names that were still wanted and are there."""

    @property
    def rule(self) -> str:
        return f"{self.spelling.words}, by {self.column or 'gene id'}"


class GeneIndex:
    """Every name of every gene, under each spelling."""

    def __init__(self, genes: Names, identifiers: Columns) -> None:
        self.genes = genes
        self._columns = {"": genes, **identifiers}
        self._lookups: dict[tuple[str, _Spelling], dict[str, list[int]]] = {}
        self._matches: dict[tuple[str, tuple[Names, ...]], Match] = {}

    def match(self, names: Sequence[str], role: str, aliases: Columns | None = None) -> Match:
        """Take the strictest spelling that matches each name, trying first the columns that match most.

        `aliases` are other names for the same entries, such as the symbols beside a file's accessions.
        """
        key = role, (tuple(names), *map(tuple, (aliases or {}).values()))
        if key not in self._matches:  # A file is matched once to check it, and again to use it.
            self._matches[key] = self._match(*key)
        return self._matches[key]

    def _match(self, role: str, columns: Sequence[Names]) -> Match:
        names = columns[0]
        found: dict[int, list[int]] = {}
        used: dict[str, int] = {}
        caseless: list[str] = []
        for attempt in self._attempts(columns, found):
            # Numbers from unrelated columns (probe ids, Entrez ids) coincide, so only the best column may match them.
            rows = sorted(attempt.found.keys() - found.keys())
            rows = [row for row in rows if not attempt.names[row].isdigit()] if used else rows
            found.update(zip(rows, map(attempt.found.__getitem__, rows), strict=True))
            if rows:
                used[attempt.rule] = used.get(attempt.rule, 0) + len(rows)
            if attempt.spelling is _CASELESS:
                caseless += [attempt.names[row] for row in rows]
        misses = [name for row, name in enumerate(names) if row not in found]
        rule = "; ".join(rule if len(used) == 1 else f"{count:,} {rule}" for rule, count in used.items())
        summary = NameMatch(
            role=role,
            total=len(names),
            matched=len(names) - len(misses),
            rule=rule or "none",
            misses=tuple(misses[:10]),
        )
        index = np.full(len(names), -1, dtype=np.int64)
        index[list(found)] = [genes[0] for genes in found.values()]
        return Match(
            index=index,
            genes=np.array(sorted(set(chain.from_iterable(found.values()))), dtype=np.int64),
            summary=summary,
            notices=tuple(_notices(summary, caseless)),
            caseless=tuple(caseless),
        )

    def differing_in_case(self, names: Sequence[str], match: Match) -> Names:
        """The matched names that the matrix itself spells in another letter case, even if a map has their spelling."""
        own = [cells for column, cells in self._columns.items() if not column.endswith(FROM_MAP)]
        caseless, differing = set(match.caseless), []
        for name, gene in zip(names, match.index.tolist(), strict=True):
            if gene < 0 or (name == self.genes[gene] and name not in caseless):
                continue
            spellings = [cells[gene] for cells in own]
            if name in caseless or (name not in spellings and name.casefold() in map(str.casefold, spellings)):
                differing.append(name)
        return tuple(differing)

    def names(self) -> set[str]:
        """Every name that matches a gene with its letter case, as it is or without a prefix or version."""
        return set().union(*(self._lookup(column, one) for column in self._columns for one in (_EXACT, _BARE)))

    def require(self, names: Sequence[str], role: str, aliases: Columns | None = None) -> Match:
        """Match, and refuse a file that names no gene."""
        match = self.match(names, role, aliases)
        if not match.summary.matched:
            advice = "add an identifier map that links the two kinds of name"
            if any(map(_STRING_ID.match, names[:10])):
                advice = "add STRING's protein.info file for it as the identifier map, which names these proteins"
            raise InputError(
                f"No name in the {ROLE_TITLES.get(role, role)} matches a gene of the matrix. It has names such as "
                f"{examples(names)}; the matrix has {examples(self.genes)}. Check the organism, or {advice}."
            )
        return match

    def _attempts(self, columns: Sequence[Names], found: Container[int]) -> Iterator[_Attempt]:
        """From the strictest spelling to the loosest, each for the rows that the caller has not `found` by then."""
        for spelling in (_EXACT, _BARE, _CASELESS):
            wanted = [row for row in range(len(columns[0])) if row not in found]
            attempts = []
            for names in columns if wanted else ():
                spelled = [spelling.apply(names[row]) for row in wanted]
                for column in self._columns:
                    genes = list(map(self._lookup(column, spelling).get, spelled))
                    if hits := dict(zip(compress(wanted, genes), filter(None, genes), strict=True)):
                        attempts.append(_Attempt(column, spelling, names, hits))
            yield from self._widest_first(attempts) if attempts[1:] else attempts

    def _widest_first(self, attempts: Sequence[_Attempt]) -> list[_Attempt]:
        """By how many of all their names, wanted or not, are in their columns."""
        spelled = cache(lambda names: list(map(attempts[0].spelling.apply, names)))

        def reach(attempt: _Attempt) -> int:
            if attempt.spelling is _EXACT:
                return len(attempt.found)
            return sum(map(self._lookup(attempt.column, attempt.spelling).__contains__, spelled(attempt.names)))

        return sorted(attempts, key=reach, reverse=True)

    def _lookup(self, column: str, spelling: _Spelling) -> dict[str, list[int]]:
        if (column, spelling) not in self._lookups:
            if spelling is _EXACT:
                self._lookups[column, spelling] = _genes_by_name(self._columns[column])
            else:
                self._lookups[column, spelling] = _respelled(self._lookup(column, _EXACT), spelling)
        return self._lookups[column, spelling]


def _genes_by_name(cells: Names) -> dict[str, list[int]]:
    lookup: dict[str, list[int]] = {}
    for gene, cell in enumerate(cells):
        for name in [cell] if cell.isalnum() or not cell else {cell, *_split(cell)}:
            lookup.setdefault(name, []).append(gene)
    lookup.pop("", None)
    return lookup


def _respelled(exact: dict[str, list[int]], spelling: _Spelling) -> dict[str, list[int]]:
    lookup: dict[str, list[int]] = {}
    for name, genes in zip(map(spelling.apply, exact), exact.values(), strict=True):
        if (earlier := lookup.setdefault(name, genes)) is not genes:
            lookup[name] = sorted(earlier + genes)
    return lookup


def _split(cell: str) -> list[str]:
    if both := _TWO_NAMES.fullmatch(cell):
        return list(filter(None, both.groups()))
    return _SEPARATOR.split(cell) if "|" in cell or "///" in cell else [cell]


def _notices(summary: NameMatch, caseless: list[str]) -> Iterator[Notice]:
    title = ROLE_TITLES.get(summary.role, summary.role.replace("_", " "))
    if summary.misses:
        yield Notice(
            code="unmatched_names",
            level="warning" if summary.matched < summary.total / 2 else "info",
            message=f"{summary.matched:,} of the {counted(summary.total, 'name')} in the {title} matched a gene. "
            f"Not matched: {examples(summary.misses)}.",
        )
    if caseless:
        # Another species' file differs in most names. Any file may spell a few otherwise, such as those of microRNAs.
        suspect = len(caseless) > summary.matched / 20
        yield Notice(
            code="matched_ignoring_case",
            level="warning" if suspect else "info",
            message=f"{counted(len(caseless), 'name')} in the {title} matched only when letter case was ignored "
            f"({examples(caseless)})." + suspect * " Check that the file is for the same species as the matrix.",
        )


def gene_symbols(genes: Names, identifiers: Columns, mapped: Names | None) -> Names:
    """The symbol of each gene, from the matrix or else from the map, and "" where it only repeats the id."""
    sources = [names for column, names in identifiers.items() if _SYMBOL_HEADER.search(column)]
    sources += [mapped] if mapped else []
    firsts = (next((_split(names[row])[0] for names in sources if names[row]), "") for row in range(len(genes)))
    return tuple("" if symbol == gene else symbol for gene, symbol in zip(genes, firsts, strict=True))
