"""How each source of protein interactions lays out its rows."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np
import pyarrow.compute as pc

from regloom.core.arrays import Bools, Floats
from regloom.core.errors import InputError
from regloom.core.words import quoted
from regloom.io import limits
from regloom.io.readers import pairs
from regloom.io.text import arrow, names
from regloom.io.text.arrow import Cells
from regloom.io.text.delimited import Delimited
from regloom.io.text.tokenizer import Block

_NOT_PHYSICAL = (
    r"(?i)genetic|suppress|synthetic|phenotypic|epistatic|colocali|co.?express|predicted|functional association"
    r"|regulat|activat|repress|inhibit|controls|catalysis|protein.dna|^(expression|pd|pr|rc|cr|g[il]|pm|mp)$"
)
_MITAB_NAMES = {
    "accession": r"^[^:|]*:\"?([^|(\"]+)",
    "gene name": r":\"?([^|:()\"]+)\"?\(gene name\)",
    "locus name": r":\"?([^|:()\"]+)\"?\((?:locus|orf) name\)",
    "Ensembl gene": r"(ENS[A-Z]*G\d+)",
    "Entrez symbol": r"locuslink:([A-Za-z][^|(\t]*)(?:[|\t]|$)",
}


@dataclass(frozen=True)
class Evidence:
    """A block of rows, each of which supports one pair."""

    ends: tuple[Cells, Cells]
    score: Floats | None = None
    physical: Bools | None = None
    refuted: Bools | None = None
    organisms: tuple[Cells, Cells] | None = None
    """A taxon id, then any names of it."""
    other_names: Callable[[int, int], Mapping[str, str]] | None = field(default=None)
    """Of the protein at a row and an end (0 or 1)."""


def evidence(table: Delimited) -> tuple[str, Iterator[Evidence]]:
    """The name of the format, and its rows."""
    if not table.options.pair_columns:
        if (
            table.find("officialsymbol(interactor|for)a") is not None
            and table.find("officialsymbol(interactor|for)b") is not None
        ):
            return "BioGRID", _biogrid(table)
        if (
            table.width >= 15
            and table.sample
            and re.match(r"taxid:|-$", table.sample[0][9])
            and ":" in table.sample[0][0]
        ):
            return "PSI-MITAB", _mitab(table)
        if pairs.is_sif(table):
            return "SIF", _sif(table)
    return "STRING" if "combinedscore" in table.keys else "pairs", _plain(table)


def _fits(cells: Cells, pattern: str) -> Bools:
    distinct, places = arrow.distinct(cells)
    return np.array([bool(re.search(pattern, cell)) for cell in distinct], dtype=bool)[places]


def _named_in(block: Block, columns: Mapping[str, tuple[int, int]]) -> Callable[[int, int], Mapping[str, str]]:
    def other_names(row: int, end: int) -> Mapping[str, str]:
        cells = block.row(row)
        found = {name: cells[both[end]].split("|")[0] for name, both in columns.items() if both[end] < len(cells)}
        return {name: cell for name, cell in found.items() if cell != "-"}

    return other_names


def _both(table: Delimited, pattern: str) -> tuple[int, int] | None:
    first, second = (table.find(pattern.format(end)) for end in "ab")
    return None if first is None or second is None else (first, second)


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


def _plain(table: Delimited) -> Iterator[Evidence]:
    ends = pairs.end_columns(table)
    if (group := table.find("complex(name|id)?")) in ends:
        raise InputError(
            f"Column {quoted(table.headings[group or 0])} names complexes, but two proteins are needed on each row."
        )
    score = pairs.score_column(table, ends)
    decimal = "point" if score is None else table.decimal([score])
    relation = table.find("(interaction|experimentalsystem|edge)?type|interaction|relation|mode", besides=ends)
    others = _other_name_columns(table, ends)
    for block in table.blocks(limits.MAX_INTERACTION_ROWS, complete="combinedscore" in table.keys):
        yield Evidence(
            (block.take([ends[0]]), block.take([ends[1]])),
            score=None if score is None else table.numbers(block, [score], decimal)[:, 0],
            physical=None if relation is None else ~_fits(block.take([relation]), _NOT_PHYSICAL),
            other_names=_named_in(block, others) if others else None,
        )


def _sif(table: Delimited) -> Iterator[Evidence]:
    for block in pairs.sif_blocks(table):
        yield Evidence((block.take([0]), block.take([2])), physical=~_fits(block.take([1]), _NOT_PHYSICAL))


def _biogrid(table: Delimited) -> Iterator[Evidence]:
    found = {
        "symbol": _both(table, "officialsymbol(interactor|for){}"),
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
        yield Evidence(
            (name(block, 0), name(block, 1)),
            physical=None if system is None else ~_fits(block.take([system]), _NOT_PHYSICAL + "|dosage"),
            organisms=(organism(block, 0), organism(block, 1)) if taxa else None,
            other_names=_named_in(block, {name: both for name, both in columns.items() if name != "symbol"}),
        )


def _mitab(table: Delimited) -> Iterator[Evidence]:
    """The columns are fixed by the standard, and their headings are optional."""

    def names_in(block: Block) -> Callable[[int, int], Mapping[str, str]]:
        def other_names(row: int, end: int) -> Mapping[str, str]:
            text = "\t".join(block.row(row)[end:6:2])
            found = {name: re.search(pattern, text) for name, pattern in _MITAB_NAMES.items()}
            return {name: match[1].split("\t")[0] for name, match in found.items() if match}

        return other_names

    def organism(block: Block, end: int) -> Cells:
        return pc.replace_substring_regex(
            block.take([9 + end]), r'^taxid:(-?\d+)(?:.*\|taxid:-?\d+)?\(?"?(.*?)"?\)?$', r"\1 \2"
        )

    for block in table.blocks(limits.MAX_INTERACTION_ROWS, complete=True):
        first, second = block.take([0]), block.take([1])
        score = pc.extract_regex(block.take([14]), r"(?:miscore|^score):(?P<score>0(?:\.[0-9]+)?|1(?:\.0*)?)(?:$|[|(])")
        yield Evidence(
            # A molecule that acts on itself has '-' as its partner.
            (arrow.replaced(first, ["-"], second), arrow.replaced(second, ["-"], first)),
            score=arrow.floats(pc.struct_field(score, "score")),
            physical=~_fits(block.take([11]), _NOT_PHYSICAL),
            refuted=_fits(block.take([35]), "(?i)^true$"),
            organisms=(organism(block, 0), organism(block, 1)),
            other_names=names_in(block),
        )
