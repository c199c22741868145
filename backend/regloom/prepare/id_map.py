"""Give the genes of the matrix the names that an identifier map has for them."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import compress

import numpy as np

from regloom.core.arrays import Ints
from regloom.core.record import NameMatch, Notice
from regloom.core.words import counted, examples
from regloom.io.tables import Columns, IdMap, Names
from regloom.io.text import names
from regloom.io.text.headings import plain
from regloom.prepare.matching import FROM_MAP, GeneIndex, Match

_COMPLEXES = {"ap1", "nfkb"}
"""Regulators in CollecTRI that are not genes, although a member of each may have that synonym."""


@dataclass(frozen=True)
class MappedNames:
    identifiers: Columns
    symbols: Names
    summary: NameMatch
    notices: tuple[Notice, ...]


def apply_map(genes: Names, identifiers: Columns, id_map: IdMap) -> MappedNames:
    """Give each gene the names on its rows of the map, joined by whichever column of the map reaches most genes.

    A gene that this leaves out is joined by a synonym, and every gene gains its synonyms, so that an outdated symbol
    matches whether it is in the matrix or in another file.
    """
    symbol = id_map.symbol_column
    columns = {name: cells for name, cells in id_map.columns.items() if not (symbol and _holds_synonyms(name))}
    synonyms = _unambiguous_synonyms(id_map, columns)
    index = GeneIndex(genes, identifiers)
    key, match = _key_column(genes, columns, index)
    owners = _owners(columns[key], match)
    renamed = _outdated(genes, owners, columns[symbol], synonyms) if symbol else {}
    if symbol and renamed:
        owners |= {row: renamed[name] for row, name in enumerate(columns[symbol]) if name in renamed}
    if not owners:
        index.require([name for row in zip(*columns.values(), strict=True) for name in row if name], "id_map")

    added = _names_by_gene(len(genes), columns, symbol, owners, synonyms)
    reached = set(owners.values())
    summary = NameMatch(
        role="id_map",
        total=len(genes),
        matched=len(reached),
        rule=f"the map's {key}, {match.summary.rule}" + (f"; {len(renamed):,} by a synonym" if renamed else ""),
        misses=tuple(name for gene, name in enumerate(genes) if gene not in reached)[:10],
    )
    notices = _notices(genes, match, len(reached), renamed)
    symbols = added[symbol] if symbol else ("",) * len(genes)
    return MappedNames({name + FROM_MAP: cells for name, cells in added.items()}, symbols, summary, tuple(notices))


def regulator_symbols(regulators: Names, own_genes: Ints, identifiers: Columns, id_map: IdMap | None) -> Names:
    """The map's symbols for regulators that a prior names by id, such as MSN2 for YMR037C.

    `own_genes` are their rows of `identifiers`, or -1. A prior of symbols keeps its own, outdated or not.
    """
    symbols = identifiers.get(f"{id_map.symbol_column} (map)") if id_map else None
    if id_map is None or symbols is None:
        return regulators
    known = [(name, symbols[gene]) for name, gene in zip(regulators, own_genes.tolist(), strict=True) if gene >= 0]
    by_id = [name.casefold() not in symbol.casefold().split("|") for name, symbol in known if symbol]
    if 2 * sum(by_id) <= len(by_id):
        return regulators
    symbol_of = _symbols_in_map(set(regulators) - dict(known).keys(), id_map) | dict(known)
    found = [symbol_of.get(name, "").partition("|")[0] for name in regulators]
    uses = Counter(symbol or name for name, symbol in zip(regulators, found, strict=True))
    return tuple(
        symbol if symbol and uses[symbol] == 1 else name for name, symbol in zip(regulators, found, strict=True)
    )


def _symbols_in_map(wanted: set[str], id_map: IdMap) -> dict[str, str]:
    """Of names that are no gene of the matrix, whichever column of the map has them."""
    symbols = id_map.columns[id_map.symbol_column or ""]
    rows = (pair for cells in id_map.columns.values() for pair in zip(cells, symbols, strict=True))
    return {name: symbol for name, symbol in rows if name in wanted}


def _key_column(genes: Names, columns: Columns, index: GeneIndex) -> tuple[str, Match]:
    """The column of the map that reaches most genes."""
    # A column that has most of the genes letter for letter spares the others the slow, looser spellings.
    own = set(genes)
    likely = [column for column, cells in columns.items() if 2 * len(own.intersection(cells)) > len(own)]
    matches = {column: index.match(columns[column], "id_map") for column in likely or columns}
    key = max(matches, key=lambda column: len(matches[column].genes))
    return key, matches[key]


def _names_by_gene(
    n_genes: int, columns: Columns, symbol: str | None, owners: dict[int, int], synonyms: dict[str, str]
) -> dict[str, Names]:
    """Each column of the map, and the synonyms, with a cell for each gene of the matrix."""
    added = {}
    for column, cells in columns.items():
        added[column] = _by_gene(n_genes, [(gene, cells[row]) for row, gene in owners.items()])
    if symbol and synonyms:
        gene_of = {columns[symbol][row]: gene for row, gene in owners.items()}
        pairs = [(gene_of[current], old) for old, current in synonyms.items() if current in gene_of]
        added["synonym"] = _by_gene(n_genes, pairs)
    return added


def _notices(genes: Names, match: Match, n_reached: int, renamed: dict[str, int]) -> list[Notice]:
    notices = [n for n in match.notices if n.code == "matched_ignoring_case"]
    notices = notices if 2 * len(match.caseless) > n_reached else []
    if renamed:
        pairs_shown = examples(f"{genes[gene]} is now {current}" for current, gene in renamed.items())
        message = f"{counted(len(renamed), 'outdated symbol')} matched through a synonym ({pairs_shown})."
        notices.append(Notice(code="outdated_symbols", message=message))
    return notices


def _holds_synonyms(heading: str) -> bool:
    return bool(re.fullmatch(names.ALIAS, plain(heading)))


def _owners(cells: Names, match: Match) -> dict[int, int]:
    """The gene of each row that has one. Letter case is ignored only for genes that no row names exactly."""
    rows, caseless = np.flatnonzero(match.index >= 0), set(match.caseless)
    owners = dict(zip(rows.tolist(), match.index[rows].tolist(), strict=True))
    exact = {gene for row, gene in owners.items() if cells[row] not in caseless}
    return {row: gene for row, gene in owners.items() if cells[row] not in caseless or gene not in exact}


def _unambiguous_synonyms(id_map: IdMap, columns: Columns) -> dict[str, str]:
    """Each synonym that is one gene's alone and is no gene's symbol, in any letter case, with that gene's symbol."""
    if id_map.symbol_column is None:
        return {}
    # A gene's further rows may repeat only the map's first column.
    firsts, symbols = next(iter(id_map.columns.values())), columns[id_map.symbol_column]
    currents = list(symbols)
    if not all(symbols):
        symbol_of = {first: symbol for first, symbol in zip(firsts, symbols, strict=True) if first and symbol}
        currents = [symbol or symbol_of.get(first, "") for first, symbol in zip(firsts, symbols, strict=True)]
    synonyms: list[str] = []
    owners: list[str] = []
    for cells in (cells for heading, cells in id_map.columns.items() if heading not in columns and any(cells)):
        synonyms += "|".join(filter(None, cells)).split("|")
        counts = [cell.count("|") + 1 if cell else 0 for cell in cells]
        owners += np.repeat(np.array(currents, dtype=object), counts).tolist()
    keys = list(map(str.casefold, synonyms))
    last_owner = dict(zip(keys, owners, strict=True))
    unusable = {"", *_COMPLEXES, *map(str.casefold, symbols), *filter(str.isdecimal, keys)}
    unusable.update(compress(keys, map(str.__ne__, map(last_owner.__getitem__, keys), owners)))
    return {
        name: owner for name, key, owner in zip(synonyms, keys, owners, strict=True) if owner and key not in unusable
    }


def _outdated(genes: Names, owners: dict[int, int], symbols: Names, synonyms: dict[str, str]) -> dict[str, int]:
    """By its symbol, each gene that goes by a synonym, unless another gene of the matrix has a claim to that symbol."""
    reached, claimed = set(owners.values()), {symbols[row] for row in owners}
    found = {gene: synonyms[name] for gene, name in enumerate(genes) if gene not in reached and name in synonyms}
    claims = Counter(found.values())
    return {symbol: gene for gene, symbol in found.items() if claims[symbol] == 1 and symbol not in claimed}


def _by_gene(n_genes: int, pairs: list[tuple[int, str]]) -> Names:
    """Each gene's names in one cell, sorted. Most genes have one."""
    cells, several = [""] * n_genes, dict[int, set[str]]()
    for gene, name in pairs:
        if not cells[gene]:
            cells[gene] = name
        elif name:
            several.setdefault(gene, {cells[gene]}).add(name)
    for gene, own in several.items():
        cells[gene] = "|".join(sorted(own))
    return tuple(cells)
