"""The one way that part of a ranking is named."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeVar

import numpy as np
from pydantic import Field

from regloom.analysis.indexed import IndexedNetwork
from regloom.core.arrays import Bools, Ints
from regloom.core.errors import InputError
from regloom.core.record import Model

Column = TypeVar("Column")

MAX_LISTED_GENES, MAX_PAGE = 20_000, 10_000
_BEST_WITHOUT_SELECTION = 50
Name = Annotated[str, Field(max_length=1000)]
GeneNames = Annotated[tuple[Name, ...], Field(max_length=MAX_LISTED_GENES)]
ColumnNames = Annotated[tuple[Name, ...], Field(max_length=50)]
Share = Annotated[float, Field(ge=0, le=1)]
Rank = Annotated[int, Field(ge=1, le=10**9)]


class EdgeFilter(Model):
    """Keeps the edges that meet every condition given."""

    selected: bool | None = None
    """True keeps the network that the method stands behind; false, the rest of the ranking."""
    top: Rank | None = None
    """Only this many best edges of the whole ranking."""
    min_score: Annotated[float, Field(ge=-1e38, le=1e38)] | None = None
    max_q: Share | None = None
    min_stability: Share | None = None
    sign: Literal["positive", "negative"] | None = None
    methods: ColumnNames = ()
    """Member methods that must each agree."""
    min_methods: int = Field(default=0, ge=0, le=100)
    """How many member methods must agree."""
    method_top: Rank | None = None
    """A member agrees when it ranks the edge this well. By default, the number of selected edges."""
    flags: ColumnNames = ()
    """Columns that must be true, such as `ppi` or `directed`."""
    without: ColumnNames = ()
    """Columns that must be false."""
    genes: GeneNames = ()
    role: Literal["either", "both", "regulator", "target"] = "either"
    """Which end of an edge must be among `genes`. Either end of an undirected edge counts as regulator and target."""


def default_filter(indexed: IndexedNetwork) -> EdgeFilter:
    """The selected edges or, where there are none, the best ones below the cut-off."""
    anything_selected = indexed.network.edges.selected.any()
    return EdgeFilter(selected=True) if anything_selected else EdgeFilter(top=_BEST_WITHOUT_SELECTION)


def matching_rows(indexed: IndexedNetwork, where: EdgeFilter) -> Ints:
    """The rows that pass, best first."""
    return np.flatnonzero(passing(indexed, filter_masks(indexed, where)))


def describe(where: EdgeFilter) -> str:
    """The filter in words, for a result to say what it was computed on."""
    roles = {"either": "touching", "both": "among", "regulator": "from", "target": "into"}
    parts = [
        where.top and f"within the best {where.top:,}",
        where.min_score is not None and f"with a score of at least {where.min_score:g}",
        where.max_q is not None and f"with a q-value of at most {where.max_q:g}",
        where.min_stability is not None and f"with a stability of at least {where.min_stability:g}",
        where.sign and f"of {where.sign} sign",
        where.methods and f"backed by {' and '.join(where.methods)}",
        where.min_methods and f"backed by at least {where.min_methods} of the methods",
        where.flags and f"marked {' and '.join(where.flags)}",
        where.without and f"not marked {' or '.join(where.without)}",
        where.genes and f"{roles[where.role]} {len(where.genes):,} listed genes",
    ]
    subject = {None: "all ranked edges", True: "the selected edges", False: "the unselected edges"}[where.selected]
    return f"{subject} {', '.join(part for part in parts if isinstance(part, str))}".strip()


def named(columns: Mapping[str, Column], name: str, what: str) -> Column:
    if name not in columns:
        choices = f"Choose from {', '.join(columns)}." if columns else "It has none."
        raise InputError(f"This network has no {what} {name!r}. {choices}")
    return columns[name]


def passing(indexed: IndexedNetwork, conditions: Mapping[str, Bools], but: str = "") -> Bools:
    """(n_edges,) the edges that meet every condition, other than the one named `but`."""
    kept = np.ones(len(indexed.network.edges), dtype=bool)
    for name, mask in conditions.items():
        if name != but:
            kept &= mask
    return kept


def filter_masks(indexed: IndexedNetwork, where: EdgeFilter) -> dict[str, Bools]:
    """(n_edges,) for each condition of the filter, the edges that meet it."""
    edges = indexed.network.edges
    masks: dict[str, Bools] = {}
    if where.selected is not None:
        masks["selected"] = edges.selected == where.selected
    if where.top is not None:
        masks["top"] = np.zeros(len(edges), dtype=bool)
        masks["top"][: where.top] = True
    if where.min_score is not None:
        masks["score"] = edges.score >= where.min_score
    if where.max_q is not None:
        masks["q_value"] = edges.q_value <= where.max_q
    if where.min_stability is not None:
        masks["stability"] = named(edges.columns, "stability", "column") >= where.min_stability
    if where.sign:
        masks["sign"] = edges.sign == (1 if where.sign == "positive" else -1)
    if where.methods or where.min_methods:
        agreement = member_agreement(indexed, where)
        masks |= {f"method {name}": named(agreement, name, "member method") for name in where.methods}
        masks["min_methods"] = number_agreeing(indexed, agreement) >= where.min_methods
    for names, wanted in ((where.flags, True), (where.without, False)):
        for name in names:
            mask = named(indexed.flags, name, "true-or-false column") == wanted
            masks[f"flag {name}"] = mask & masks.get(f"flag {name}", True)
    if where.genes:
        listed = indexed.among(indexed.genes(where.genes))
        first, second = listed[edges.regulator], listed[edges.target]
        if where.role == "target":
            first, second = second, first
        if where.role == "both":
            masks["genes"] = first & second
        else:
            masks["genes"] = first | (second if where.role == "either" else second & ~edges.directed)
    return masks


def member_agreement(indexed: IndexedNetwork, where: EdgeFilter) -> dict[str, Bools]:
    return {name: ranks <= (where.method_top or indexed.method_top) for name, ranks in indexed.ranks.items()}


def number_agreeing(indexed: IndexedNetwork, agreement: Mapping[str, Bools]) -> Ints:
    number = np.zeros(len(indexed.network.edges), dtype=np.int16)
    for agrees in agreement.values():
        number += agrees
    return number
