"""Match the names in another file to the genes of the matrix."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress, count, repeat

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
    if name.endswith(".0") and name[:-2].isdigit():  # An Entrez id that has been a float.
        return name[:-2]
    return _VERSIONED.sub(r"\1", _PREFIX.sub("", name))


def _all_bare(names: Sequence[str]) -> list[str]:
    return [_bare(name) if "." in name or ":" in name else name for name in names]


@dataclass(frozen=True)
class _Spelling:
    words: str
    apply: Callable[[Sequence[str]], list[str]]
    """To names in the spelling before it."""


_SPELLINGS = _EXACT, _BARE, _CASELESS = (
    _Spelling("exactly", list),
    _Spelling("without a prefix or version", _all_bare),
    _Spelling("ignoring case", lambda names: list(map(str.casefold, names))),
)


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


class _Lookup:
    """The genes' names under one spelling. An entry is one name of one gene in one column, and a code a first entry."""

    def __init__(self, names: list[str], column: Ints, gene: Ints) -> None:
        self.names, self.column, self.gene = names, column, gene
        self._code_of: dict[str, int] = {}
        self.entry_codes = np.fromiter(map(self._code_of.setdefault, names, count()), np.int64, len(names))

    def respelled(self, spelling: _Spelling) -> "_Lookup":
        names = spelling.apply(self.names)
        return self if names == self.names else _Lookup(names, self.column, self.gene)

    def codes(self, names: Sequence[str]) -> Ints:
        """-1 for a name that no gene has."""
        return np.fromiter(map(self._code_of.get, names, repeat(-1)), np.int64, len(names))

    @cached_property
    def first_genes(self) -> dict[int, Ints]:
        """For each column, by code, the first gene with that name, or -1. The code -1 has none."""
        found: dict[int, Ints] = {}
        for column in np.flatnonzero(np.bincount(self.column)).tolist():
            own = np.flatnonzero(self.column == column)
            firsts = np.full(len(self.names) + 1, none := self.gene.max() + 1)
            np.minimum.at(firsts, self.entry_codes[own], self.gene[own])
            found[column] = np.where(firsts < none, firsts, -1).astype(np.int32)
        return found

    def genes_named(self, column: int, codes: Ints) -> Ints:
        """Every gene that has one of these names in the column."""
        return np.asarray(self.gene[(self.column == column) & np.isin(self.entry_codes, codes, kind="table")])


@dataclass(frozen=True)
class _Attempt:
    """Some names, looked up in one column under one spelling."""

    names: Names
    column: int
    spelling: _Spelling
    codes: Ints
    genes: Ints
    """For each name, its first gene, or -1."""


class GeneIndex:
    """Every name of every gene, under each spelling."""

    def __init__(self, genes: Names, identifiers: Columns) -> None:
        self.genes = genes
        self._columns = {"": genes, **identifiers}
        self._lookups: dict[_Spelling, _Lookup] = {}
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
        index, reached = np.full(len(names), -1, dtype=np.int64), np.zeros(len(self.genes), dtype=bool)
        used: dict[str, int] = {}
        caseless: list[str] = []
        for attempt in self._attempts(columns, index):
            rows = np.flatnonzero((attempt.genes >= 0) & (index < 0))
            # Numbers from unrelated columns (probe ids, Entrez ids) coincide, so only the best column may match them.
            rows = rows[[not attempt.names[row].isdigit() for row in rows.tolist()]] if used else rows
            if not len(rows):
                continue
            index[rows] = attempt.genes[rows]
            reached[self._lookup(attempt.spelling).genes_named(attempt.column, attempt.codes[rows])] = True
            rule = f"{attempt.spelling.words}, by {list(self._columns)[attempt.column] or 'gene id'}"
            used[rule] = used.get(rule, 0) + len(rows)
            if attempt.spelling is _CASELESS:
                caseless += [attempt.names[row] for row in rows.tolist()]
        misses = np.flatnonzero(index < 0)
        rule = "; ".join(rule if len(used) == 1 else f"{size:,} {rule}" for rule, size in used.items())
        summary = NameMatch(
            role=role,
            total=len(names),
            matched=len(names) - len(misses),
            rule=rule or "none",
            misses=tuple(names[row] for row in misses[:10].tolist()),
        )
        return Match(index, np.flatnonzero(reached), summary, tuple(_notices(summary, caseless)), tuple(caseless))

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
        return {*self._lookup(_EXACT).names, *self._lookup(_BARE).names}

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

    def _attempts(self, columns: Sequence[Names], index: Ints) -> Iterator[_Attempt]:
        """From the strictest spelling to the loosest, while the caller's `index` has gaps; in each, widest first."""
        searches = [_Search(names) for names in columns]
        for spelling in _SPELLINGS:
            if (index >= 0).all():
                return
            lookup, attempts = self._lookup(spelling), []
            for names, search in zip(columns, searches, strict=True):
                codes = search.codes(spelling, lookup)
                for column, genes in lookup.first_genes.items():
                    attempts.append(_Attempt(names, column, spelling, codes, genes[codes]))
            yield from sorted(attempts, key=lambda attempt: np.count_nonzero(attempt.genes < 0))

    def _lookup(self, spelling: _Spelling) -> _Lookup:
        if spelling not in self._lookups:
            self._lookups[spelling] = (
                _exact_lookup(list(self._columns.values()))
                if spelling is _EXACT
                else self._lookup(_SPELLINGS[_SPELLINGS.index(spelling) - 1]).respelled(spelling)
            )
        return self._lookups[spelling]


class _Search:
    """Some names on their way through the spellings. One that is found keeps its entry, and is not looked up again."""

    def __init__(self, names: Names) -> None:
        self._codes, self._unknown = np.full(len(names), -1), list(names)

    def codes(self, spelling: _Spelling, lookup: _Lookup) -> Ints:
        """Their codes under the next spelling."""
        known, spelled = self._codes >= 0, spelling.apply(self._unknown)
        codes = np.empty_like(self._codes)
        codes[known] = lookup.entry_codes[self._codes[known]]
        codes[~known] = found = lookup.codes(spelled)
        self._codes, self._unknown = codes, list(compress(spelled, (found < 0).tolist()))
        return codes


def _exact_lookup(columns: Sequence[Names]) -> _Lookup:
    """A cell that holds several names is found by each of them, and as a whole."""
    names: list[str] = []
    entries = []
    for cells in columns:
        genes = list(compress(range(len(cells)), cells))
        names += filter(None, cells)
        for gene in [gene for gene in genes if not cells[gene].isalnum()]:
            if (parts := _split(cells[gene])) != [cells[gene]]:
                names += (parts := list(filter(None, parts)))
                genes += [gene] * len(parts)
        entries.append(genes)
    column = np.repeat(np.arange(len(columns)), list(map(len, entries)))
    return _Lookup(names, column, np.fromiter(chain.from_iterable(entries), np.int64, len(names)))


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
    firsts = [""] * len(genes)
    for names in reversed(sources):
        firsts = [
            (name if name.isalnum() else _split(name)[0]) if name else later
            for name, later in zip(names, firsts, strict=True)
        ]
    return tuple("" if symbol == gene else symbol for gene, symbol in zip(genes, firsts, strict=True))
