"""Match the names in another file to the genes of the matrix."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, filterfalse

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
# Only accessions carry versions: in a name such as F10B5.1, the number after the dot tells genes apart.
_VERSIONED = re.compile(r"^(ENS[A-Z]*\d+|[NXWY][MRP]_\d+|AT[1-5CM]G\d+|FB[a-z]{2}\d+)\.\d+$", re.IGNORECASE)
FROM_MAP = " (map)"
"""Ends the heading of a column of names that an identifier map gave the genes."""
_STRING_ID = re.compile(r"\d+\.[A-Za-z]")
_SEPARATOR = re.compile(r"\s*(?:///|\|)\s*")
# As in 'TP53 (7157)' and 'ENSG00000141510_TP53'.
_TWO_NAMES = re.compile(r"(\S+) \((\d{3,}|ENS\w+)\)|(ENS[A-Z]*G\d+(?:\.\d+)?)[_: ](?!PAR_Y)([^\s|]+)")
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
    column: str
    spelling: _Spelling
    names: Sequence[str]
    found: dict[int, list[int]]
    """The genes of each row that matched."""

    @property
    def rule(self) -> str:
        return f"{self.spelling.words}, by {self.column or 'gene id'}"


class GeneIndex:
    """Every name of every gene, under each spelling."""

    def __init__(self, genes: Names, identifiers: Columns) -> None:
        self.genes = genes
        self._columns = {"": genes, **identifiers}
        self._lookups: dict[tuple[str, _Spelling], dict[str, list[int]]] = {}
        self._matches: dict[tuple[object, ...], Match] = {}

    def match(self, names: Sequence[str], role: str, aliases: Columns | None = None) -> Match:
        """Take the strictest spelling that matches each name, trying first the columns that match most.

        `aliases` are other names for the same entries, such as the symbols beside a file's accessions.
        """
        key = (role, tuple(names), *(aliases or {}).values())
        if key not in self._matches:
            self._matches[key] = self._match(names, role, aliases or {})
        return self._matches[key]

    def _match(self, names: Sequence[str], role: str, aliases: Columns) -> Match:
        found: list[list[int] | None] = [None] * len(names)
        used: dict[str, int] = {}
        caseless: list[str] = []
        for attempt in self._attempts(names, aliases):
            # Numbers from unrelated columns (probe ids, Entrez ids) coincide, so only the best column may match them.
            rows = [row for row in attempt.found if found[row] is None and not (used and attempt.names[row].isdigit())]
            for row in rows:
                found[row] = attempt.found[row]
            if rows:
                used[attempt.rule] = used.get(attempt.rule, 0) + len(rows)
            if attempt.spelling is _CASELESS:
                caseless += [attempt.names[row] for row in rows]
        misses = [name for name, genes in zip(names, found, strict=True) if genes is None]
        rule = "; ".join(rule if len(used) == 1 else f"{count:,} {rule}" for rule, count in used.items())
        summary = NameMatch(
            role=role,
            total=len(names),
            matched=len(names) - len(misses),
            rule=rule or "none",
            misses=tuple(misses[:10]),
        )
        return Match(
            index=np.array([genes[0] if genes else -1 for genes in found], dtype=np.int64),
            genes=np.array(sorted({gene for genes in found if genes for gene in genes}), dtype=np.int64),
            summary=summary,
            notices=tuple(_notices(summary, caseless)),
            caseless=tuple(caseless),
        )

    def differing_in_case(self, names: Sequence[str], match: Match) -> Names:
        """The matched names that the matrix itself spells in another letter case, even if a map has their spelling."""
        own = [cells for column, cells in self._columns.items() if not column.endswith(FROM_MAP)]
        caseless, differing = set(match.caseless), []
        for name, gene in zip(names, match.index.tolist(), strict=True):
            spellings = [cells[gene] for cells in own] if gene >= 0 else []
            if name in caseless or (name not in spellings and name.casefold() in map(str.casefold, spellings)):
                differing.append(name)
        return tuple(differing)

    def names(self) -> set[str]:
        """Every name that matches a gene with its letter case, as it is or without a prefix or version."""
        return {
            name for column in self._columns for spelling in (_EXACT, _BARE) for name in self._lookup(column, spelling)
        }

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

    def _attempts(self, names: Sequence[str], aliases: Columns) -> Iterator[_Attempt]:
        """Each looser spelling is tried only on the names that are left."""
        unmatched = list(range(len(names)))
        for spelling in (_EXACT, _BARE, _CASELESS):
            if not unmatched:
                return
            attempts = []
            for written in (names, *aliases.values()):
                spelled = list(map(spelling.apply, map(written.__getitem__, unmatched)))
                for column in self._columns:
                    genes = list(map(self._lookup(column, spelling).get, spelled))
                    found = dict(zip(compress(unmatched, genes), filter(None, genes), strict=True))
                    attempts.append(_Attempt(column, spelling, written, found))
            yield from sorted(attempts, key=lambda attempt: -len(attempt.found))
            reached = set().union(*(attempt.found for attempt in attempts))
            unmatched = list(filterfalse(reached.__contains__, unmatched))

    def _lookup(self, column: str, spelling: _Spelling) -> dict[str, list[int]]:
        if (column, spelling) not in self._lookups:
            lookup: dict[str, list[int]] = {}
            if spelling is _EXACT:
                for gene, cell in enumerate(self._columns[column]):
                    for name in [cell] if cell.isalnum() or not cell else {cell, *_split(cell)}:
                        lookup.setdefault(name, []).append(gene)
                lookup.pop("", None)
            else:
                stricter = self._lookup(column, _EXACT if spelling is _BARE else _BARE)
                keys = list(map(_bare if spelling is _BARE else str.casefold, stricter))
                lookup = dict(zip(keys, stricter.values(), strict=True))
                for key, genes in zip(keys, stricter.values(), strict=True) if len(lookup) < len(keys) else ():
                    if lookup[key] is not genes:
                        lookup[key] = sorted({*lookup[key], *genes})
            self._lookups[column, spelling] = lookup
        return self._lookups[column, spelling]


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
