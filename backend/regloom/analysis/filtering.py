"""The one way that part of a ranking is named."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from regloom.analysis.indexed import IndexedNetwork, Support
from regloom.core.arrays import Bools, Ints
from regloom.core.errors import InputError
from regloom.core.network import GENE_COLUMNS
from regloom.core.record import Model

Column = TypeVar("Column")

MAX_LISTED_GENES, MAX_PAGE = 20_000, 10_000
"""About a genome's genes; and the rows that one request may ask for."""
_BEST_WITHOUT_SELECTION = 50
"""Edges shown where none is selected: few enough to read as mere candidates."""
Name = Annotated[str, Field(max_length=1000)]
GeneNames = Annotated[tuple[Name, ...], Field(max_length=MAX_LISTED_GENES)]
ColumnNames = Annotated[tuple[Name, ...], Field(max_length=50)]
Share = Annotated[float, Field(ge=0, le=1)]
Rank = Annotated[int, Field(ge=1, le=10**9)]


class EdgeFilter(Model):
    """Keeps the edges that meet every condition given."""

    selected: bool | None = None
    """True keeps the network that the method stands behind; false, the rest of the ranking."""
    include: ColumnNames = ()
    """Columns, such as `predicted` or `between_groups`, whose edges count as selected too."""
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
    support: Support | None = None
    """Known edges that the data support, contradict in sign, or do not show."""
    genes: GeneNames = ()
    role: Literal["either", "both", "regulator", "target"] = "either"
    """Which end of an edge must be among `genes`. Either end of an undirected edge counts as regulator and target."""


class SortedFilter(EdgeFilter):
    sort: Name = "rank"
    """`rank` or any column. Genes sort by label, and empty values come last."""
    descending: bool = False


def default_filter(indexed: IndexedNetwork) -> EdgeFilter:
    """The selected and predicted edges or, where there are none, the best ones below the cut-off."""
    if "predicted" in indexed.flags and indexed.flags["predicted"].any():
        return EdgeFilter(selected=True, include=("predicted",))
    anything_selected = indexed.network.edges.selected.any()
    return EdgeFilter(selected=True) if anything_selected else EdgeFilter(top=_BEST_WITHOUT_SELECTION)


def selected_unless_given(indexed: IndexedNetwork, where: EdgeFilter) -> EdgeFilter:
    """The filter or, if it sets no condition, the selected edges. A table without a cut-off is taken whole."""
    is_given = where.model_dump(include=set(EdgeFilter.model_fields) - {"include"}, exclude_defaults=True)
    return where if is_given or not indexed.has_cut_off else where.model_copy(update={"selected": True})


def matching_rows(indexed: IndexedNetwork, where: EdgeFilter) -> Ints:
    """The rows that pass, best first."""
    return np.flatnonzero(passing(indexed, filter_masks(indexed, where)))


def sorted_rows(indexed: IndexedNetwork, query: SortedFilter, page: slice = slice(0, 10**9)) -> tuple[Ints, int]:
    """One page of the filtered edges' rows, and how many pass the filter."""
    rows = matching_rows(indexed, query)
    keys = rows if query.sort == "rank" else named(indexed.network.edges.columns, query.sort, "column")[rows]
    if query.sort in GENE_COLUMNS:
        keys = np.where(keys >= 0, indexed.label_order[keys], np.nan)
    return rows[sorted_page(keys, page, query.descending)], len(rows)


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
        where.support and f"known and {where.support.replace('_', ' ')} in this data",
        where.genes and f"{roles[where.role]} {len(where.genes):,} listed genes",
    ]
    chosen = " and ".join(["selected", *(name.replace("_", "-") for name in where.include)])
    subject = {None: "all ranked edges", True: f"the {chosen} edges", False: "the unselected edges"}[where.selected]
    return f"{subject} {', '.join(part for part in parts if isinstance(part, str))}".strip()


def named(columns: Mapping[str, Column], name: str, what: str) -> Column:
    if name not in columns:
        choices = f"Choose from {', '.join(columns)}." if columns else "It has none."
        raise InputError(f"This network has no {what} {name!r}. {choices}")
    return columns[name]


def passing(indexed: IndexedNetwork, conditions: Mapping[str, Bools]) -> Bools:
    """(n_edges,) the edges that meet every condition."""
    kept = np.ones(len(indexed.network.edges), dtype=bool)
    for mask in conditions.values():
        kept &= mask
    return kept


def filter_masks(indexed: IndexedNetwork, where: EdgeFilter) -> dict[str, Bools]:
    """(n_edges,) for each condition of the filter, the edges that meet it."""
    edges = indexed.network.edges
    masks: dict[str, Bools] = {}
    if where.selected is not None:
        included = [named(indexed.flags, name, "true-or-false column") for name in where.include]
        masks["selected"] = np.logical_or.reduce([edges.selected, *included]) == where.selected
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
    if where.support:
        if not indexed.support:
            raise InputError("This network was made without a prior, so it has no known edges to support.")
        masks["support"] = indexed.support[where.support]
    if where.genes:
        masks["genes"] = _with_listed_genes(indexed, where)
    return masks


def _with_listed_genes(indexed: IndexedNetwork, where: EdgeFilter) -> Bools:
    edges, listed = indexed.network.edges, indexed.among(indexed.genes(where.genes))
    from_listed, into_listed = listed[edges.regulator], listed[edges.target]
    if where.role == "both":
        return np.asarray(from_listed & into_listed)
    if where.role == "either":
        return np.asarray(from_listed | into_listed)
    named_end, other_end = (from_listed, into_listed) if where.role == "regulator" else (into_listed, from_listed)
    return np.asarray(named_end | (other_end & ~edges.directed))


def member_agreement(indexed: IndexedNetwork, where: EdgeFilter) -> dict[str, Bools]:
    return {name: ranks <= (where.method_top or indexed.method_top) for name, ranks in indexed.ranks.items()}


def number_agreeing(indexed: IndexedNetwork, agreement: Mapping[str, Bools]) -> Ints:
    number = np.zeros(len(indexed.network.edges), dtype=np.int16)
    for agrees in agreement.values():
        number += agrees
    return number


def sorted_page(values: NDArray[Any], page: slice, descending: bool) -> Ints:
    """One page of a stable sort, without sorting the rows that lie on other pages."""
    if page.start >= len(values):
        return np.arange(0)
    keys = values * (-1.0 if descending else 1.0)
    keys[np.isnan(keys)] = np.inf
    stop = min(page.stop, len(keys))
    low, high = np.sort(keys)[[page.start, stop - 1]]
    before = np.count_nonzero(keys < low)
    between = np.flatnonzero((keys >= low) & (keys <= high))
    return between[np.argsort(keys[between], stable=True)][page.start - before : stop - before]
