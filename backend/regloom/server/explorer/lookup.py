"""Finding genes by what people type, paste or upload."""

import re
from collections.abc import Sequence
from itertools import islice

import numpy as np
import pandas as pd
from pydantic import Field

from regloom.analysis.filtering import MAX_LISTED_GENES, named
from regloom.analysis.indexed import GeneName, IndexedNetwork, RemovedGene, plain
from regloom.core.errors import InputError
from regloom.core.missing import MISSING
from regloom.core.record import Model, NameMatch, Notice
from regloom.core.words import counted
from regloom.io.tables import GeneTable, Names
from regloom.server.networks.views.schemas import GeneColumn, OwnValues


class Hit(GeneName):
    matched: str
    """The id, symbol or alias that holds the text."""
    is_regulator: bool


class SearchResult(Model):
    hits: list[Hit]
    """Whole names first, then names that start with the text, then the rest; regulators first in each."""
    total: int
    removed: list[RemovedGene]
    """Matching genes of the expression file that preparation left out."""


class PastedList(Model):
    text: str = Field(max_length=1_000_000)


class MatchedList(Model):
    genes: list[GeneName]
    removed: list[RemovedGene]
    missing: list[str]
    notices: list[Notice]


class MatchedTable(OwnValues):
    match: NameMatch
    notices: list[Notice]


def search(indexed: IndexedNetwork, text: str, limit: int) -> SearchResult:
    text = " ".join(text.lower().split())

    def misfit(lines: str) -> int:
        """Of names, a line each: 0 if one is the text, 1 if one starts with it, and 2 if one holds it."""
        forms = (f"\n{text}\n", f"\n{text}", text)
        return next((place for place, form in enumerate(forms) if form in lines), len(forms))

    genes = np.array([gene for gene, names in enumerate(indexed.spellings) if text and text in names], dtype=np.int64)
    misfits = np.array([misfit(indexed.spellings[gene]) for gene in genes.tolist()])
    hits = []
    for gene in genes[np.lexsort((indexed.label_order[genes], ~indexed.is_regulator[genes], misfits))[:limit]]:
        matched = min(indexed.all_names(gene), key=lambda name: misfit(f"\n{name.lower()}\n"))
        hits.append(Hit(**dict(indexed.name(gene)), matched=matched, is_regulator=bool(indexed.is_regulator[gene])))
    gone = sorted(name for name in indexed.removed if text and name.startswith(text))
    removed = dict.fromkeys(found for name in islice(gone, limit) if (found := indexed.removed_gene(name)))
    return SearchResult(hits=hits, total=len(genes), removed=list(removed))


def match_list(indexed: IndexedNetwork, text: str) -> MatchedList:
    """Names separated by lines, tabs, commas, semicolons or spaces. A name that holds spaces stays whole."""
    entries = (entry.strip(" \"'[]") for entry in re.split(r"[\r\n\t,;]", text))
    words = (word for entry in entries for word in ([entry] if entry in indexed.place else entry.split()))
    names = list(dict.fromkeys(word if word in indexed.place else word.strip("\"'") for word in words))
    if len(names) > MAX_LISTED_GENES:
        raise InputError(f"The list has {len(names):,} names, and the limit is {MAX_LISTED_GENES:,}.")
    match = indexed.names.match(names, "pasted list")
    missed = {name: indexed.removed_gene(name) for name, gene in zip(names, match.index, strict=True) if gene < 0}
    return MatchedList(
        genes=[indexed.name(gene) for gene in pd.unique(np.concatenate([match.index[match.index >= 0], match.genes]))],
        removed=[gene for gene in missed.values() if gene],
        missing=[name for name, gene in missed.items() if not gene],
        notices=list(match.notices),
    )


def match_table(indexed: IndexedNetwork, table: GeneTable) -> MatchedTable:
    numbers = {name: _numbers(values) for name, values in table.columns.items()}
    other_names = {name: values for name, values in table.columns.items() if numbers[name] is None}
    match = indexed.names.require(table.genes, "gene table", other_names)
    matched = np.flatnonzero(match.index >= 0)
    genes, first = np.unique(match.index[matched], return_index=True)
    rows, notices = matched[first], [*table.notices, *match.notices]
    if repeats := len(matched) - len(rows):
        message = f"{counted(repeats, 'row')} of the gene table named a gene again. Each gene's first row is used."
        notices.append(Notice(code="repeated_genes", message=message))
    columns = [
        GeneColumn(name=name, kind="text", labels=[table.columns[name][row] for row in rows])
        if values is None
        else GeneColumn(name=name, kind="number", numbers=plain(values.to_numpy(float)[rows]))
        for name, values in numbers.items()
    ]
    ids = [indexed.network.genes[gene] for gene in genes]
    return MatchedTable(genes=ids, columns=columns, match=match.summary, notices=notices)


def _numbers(cells: Names) -> "pd.Series[float] | None":
    """The column as numbers, if every cell that holds anything is one."""
    text = pd.Series(cells, dtype=object)
    numbers = pd.to_numeric(text, errors="coerce")
    unread = {cell.lower() for cell in text[numbers.isna()]}
    return numbers if unread <= MISSING and numbers.notna().any() else None


def fold_change_columns(indexed: IndexedNetwork) -> dict[str, str]:
    """Each contrast that has log2 fold changes, by the name of its column of values."""
    table = indexed.network.tables.get("genes")
    if table is None or "log2_fold_change" not in table.names:
        return {}
    return {f"log2 fold change, {contrast}": contrast for contrast in table.data["contrast"].unique().to_pylist()}


def fold_changes(indexed: IndexedNetwork, wanted: Sequence[str] = ()) -> OwnValues:
    """The log2 fold changes of a run that compared groups of samples: the wanted columns, or one for each contrast."""
    contrasts = fold_change_columns(indexed)
    if wanted:
        contrasts = {name: named(contrasts, name, "column of fold changes") for name in wanted}
    if not contrasts:
        return OwnValues(genes=[], columns=[])
    table = indexed.network.tables["genes"].select(["gene", "contrast", "log2_fold_change"])
    table = table.take(table.rows({"contrast": list(contrasts.values())}))
    wide = table.frame.pivot(index="gene", columns="contrast")
    wide = wide[wide.index.isin(indexed.network.genes)].droplevel(0, axis=1)
    columns = [
        GeneColumn(name=name, kind="number", numbers=plain(wide[contrast].to_numpy()))
        for name, contrast in contrasts.items()
    ]
    return OwnValues(genes=wide.index.tolist(), columns=columns)
