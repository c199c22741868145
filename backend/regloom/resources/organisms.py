"""Which organism a table is from, judged by its gene names alone."""

import re
from collections.abc import Iterable, Sequence

from regloom.core.errors import InputError
from regloom.core.words import joined
from regloom.io.tables import Expression, GeneList, GeneTable, Table
from regloom.resources.catalogue import ORGANISMS, defaults

_MOST_NAMES = 20_000
_FEWEST_SIGNS = 4
_OWN_NAME = 3
"""The signs that a name counts for if no relative has it."""
_WORD = re.compile(r"ENS[A-Z]*G\d{11}|[^\s|()]+")
"""An Ensembl id without its version, or any other name, of which a cell may hold several."""
_OFFERED = {
    "regulators": "regulators",
    "prior": "known targets",
    "evidence": "binding evidence",
    "id_map": "gene names",
    "gene_sets": "pathways",
}


def recognise(table: Table) -> str | None:
    """The organism of a matrix or a gene table, or None if its names do not tell."""
    if isinstance(table, Expression):
        return organism_of(table.genes, *table.identifiers.values())
    return organism_of(table.genes) if isinstance(table, GeneTable | GeneList) else None


def organism_of(genes: Sequence[str], *other_names: Sequence[str]) -> str | None:
    signs = _signs(genes, other_names)
    best = max(signs, key=signs.__getitem__)
    return best if signs[best] >= _FEWEST_SIGNS else None


def check(found: str | None, asked: str) -> None:
    """Refuse another organism's resources. Symbols often differ in case only, so they would match and mislead."""
    if found is None or found == asked.lower():
        return
    shared = ORGANISMS[found].shared_names
    if not shared or shared != ORGANISMS[asked.lower()].shared_names:  # Symbols alone do not tell rat from mouse.
        raise InputError(
            f"These look like {found} genes, but the resources asked for are for {asked}. Ask for {found}, or name "
            "each resource that you want as an input."
        )


def offer(organism: str) -> str:
    """What its resources would add, as in 'regulators, known targets and gene sets'."""
    kinds = {each.kind for each in defaults(organism)}
    return joined([words for kind, words in _OFFERED.items() if kind in kinds])


def hint(organism: str) -> str:
    """The offer, as the command line makes it."""
    terms = " Some may not be used commercially: `regloom resources` lists the licences."
    restricted = any(each.noncommercial for each in defaults(organism))
    return f"These look like {organism} genes. --resources {organism} adds their {offer(organism)}.{terms * restricted}"


def _signs(genes: Sequence[str], other_names: Iterable[Sequence[str]]) -> dict[str, int]:
    """How many names speak for each organism."""
    step = len(genes) // _MOST_NAMES + 1
    words = {word for names in (genes, *other_names) for word in _WORD.findall(" ".join(names[::step]))}
    numbers = {int(gene) for gene in genes if gene.isdecimal() and len(gene) < 10}
    if max(numbers, default=0) < 2 * len(numbers):  # Row numbers, not Entrez ids.
        numbers = set()

    def count(pattern: str) -> int:
        return sum(map(bool, map(re.compile(pattern).fullmatch, words)))

    signs = {
        name: _OWN_NAME * count(each.names) + count(each.shared_names) + len(numbers.intersection(each.entrez))
        for name, each in ORGANISMS.items()
    }
    # Pigs and monkeys have human symbols, but Ensembl ids of their own.
    ensembl = count(r"ENS[A-Z]*G\d{11}")
    return signs if max(signs.values()) >= _OWN_NAME * ensembl / 2 else dict.fromkeys(signs, 0)
