"""The edges that two networks share, and those that only one has."""

from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import Field

from regloom.analysis.alignment import Alignment, align, rows_of
from regloom.analysis.filtering import EdgeFilter, Name, describe, matching_rows
from regloom.analysis.indexed import GeneName, IndexedNetwork
from regloom.analysis.subnetwork import MAX_DRAWN_EDGES
from regloom.core.arrays import Bools, Ints, ordered_keys
from regloom.core.record import Model, Notice

Presence = Literal["shared", "first", "second"]
_NAMES, _ENDS = ("the first network", "the second network"), ("regulator", "target")


class ComparisonQuery(EdgeFilter):
    """The filter applies to each network, as far as that has the columns for it."""

    other: Name
    """The id of the second network."""
    limit: int = Field(default=50, ge=1, le=MAX_DRAWN_EDGES // 3)
    """How many edges of each of the three kinds to list."""


class ComparedEdge(Model):
    regulator: str
    target: str
    directed: bool
    presence: Presence
    first_rank: int | None
    """In the whole ranking, so an edge that just missed the filter shows it."""
    second_rank: int | None
    first_sign: Literal[1, -1] | None
    second_sign: Literal[1, -1] | None


class Comparison(Model):
    description: str
    shared: int
    only_first: int
    only_second: int
    jaccard: float | None
    opposite_sign: int
    """Shared edges to which the networks give opposite signs."""
    genes: list[GeneName]
    edges: list[ComparedEdge]
    notices: list[Notice]


@dataclass(frozen=True)
class Union:
    """The filtered edges of either network, best first. Each is listed once, alone or with its match in the other."""

    aligned: Alignment
    regulator: Ints
    target: Ints
    directed: Bools
    rows: Ints
    """(2, n_edges): the edge's row in each network, or -1 where it does not pass the filter."""
    notices: tuple[Notice, ...]


def union(first: IndexedNetwork, second: IndexedNetwork, where: EdgeFilter) -> Union:
    """An undirected edge matches one edge in either direction: the better, if the other network has both."""
    networks = (first.network, second.network)
    aligned = align(networks, _NAMES)
    (ours, our_notices), (theirs, their_notices) = map(_answerable, (first, second), (where, where), _NAMES)
    # Listed genes go by the first network's names, and the second may lack some.
    listed = np.flatnonzero(np.isin(aligned.places[1], first.genes(where.genes)))
    theirs = theirs.model_copy(update={"genes": tuple(second.network.genes[gene] for gene in listed)})
    lacks_all = bool(where.genes) and not len(listed)
    kept = matching_rows(first, ours), matching_rows(second, theirs)[: 0 if lacks_all else None]

    pairs = {name: aligned.pairs(which, networks[which], kept[which]) for which, name in enumerate(_NAMES)}
    matches = pd.concat(pairs, axis=1, join="inner").sort_values(list(_NAMES))
    matched = matches.drop_duplicates(_NAMES[0]).drop_duplicates(_NAMES[1]).to_numpy(np.int64).T
    alone = [np.setdiff1d(kept[which], matched[which]) for which in (0, 1)]
    rows = np.hstack([matched, [alone[0], np.full_like(alone[0], -1)], [np.full_like(alone[1], -1), alone[1]]])
    rows = rows[:, np.argsort(np.where(rows < 0, np.inf, rows).min(axis=0), stable=True)]

    def column(name: str, which: int) -> NDArray[Any]:
        return np.asarray(np.append(networks[which].edges.columns[name], 0)[rows[which]])

    directed = column("directed", 0) > 0, column("directed", 1) > 0
    by_first = (rows[0] >= 0) & (directed[0] | ~directed[1])
    regulator, target = (
        np.where(by_first, aligned.places[0][column(end, 0)], aligned.places[1][column(end, 1)])
        for end in ("regulator", "target")
    )
    notices = (*aligned.notices, *our_notices, *their_notices)
    return Union(aligned, regulator, target, directed[0] | directed[1], rows, notices)


def compared_edges(first: IndexedNetwork, second: IndexedNetwork, both: Union) -> pd.DataFrame:
    """Every edge of the union, in the columns of `ComparedEdge`, with its genes' labels."""
    aligned = both.aligned
    genes = np.array(aligned.genes, dtype=object)
    labels = np.where(np.array(aligned.symbols, dtype=object) == "", genes, np.array(aligned.symbols, dtype=object))
    table = pd.DataFrame({"regulator": genes[both.regulator], "target": genes[both.target], "directed": both.directed})
    table["presence"] = np.select([both.rows[1] < 0, both.rows[0] < 0], ["first", "second"], "shared")
    for which, (side, network) in enumerate({"first": first.network, "second": second.network}.items()):
        whole = aligned.pairs(which, network, np.arange(len(network.edges)))
        rows = rows_of(whole, ordered_keys(both.regulator, both.target))
        rows = np.where(both.rows[which] < 0, rows, both.rows[which])
        signs = np.append(network.edges.sign, 0)[rows].astype(np.int64)
        table[f"{side}_rank"] = pd.arrays.IntegerArray(rows + 1, rows < 0)
        table[f"{side}_sign"] = pd.arrays.IntegerArray(signs, signs == 0)
    return table.assign(regulator_label=labels[both.regulator], target_label=labels[both.target])


def compare(first: IndexedNetwork, second: IndexedNetwork, query: ComparisonQuery) -> Comparison:
    """How many edges are shared and specific, and the best of each kind."""
    both = union(first, second, query)
    table = compared_edges(first, second, both)
    kinds = {presence: table[table["presence"] == presence] for presence in get_args(Presence)}
    shared, listed = kinds["shared"], pd.concat(kind.head(query.limit) for kind in kinds.values())
    labels = {gene: label for end in _ENDS for gene, label in zip(listed[end], listed[f"{end}_label"], strict=True)}
    message = (
        "An edge near the cut-off can be in one network and not the other by chance alone. "
        "Only the test for differing edges says whether the data differ."
    )
    return Comparison(
        description=describe(query),
        shared=len(shared),
        only_first=len(kinds["first"]),
        only_second=len(kinds["second"]),
        jaccard=len(shared) / len(table) if len(table) else None,
        opposite_sign=(shared["first_sign"] != shared["second_sign"]).sum(),
        genes=[GeneName(id=gene, label=label) for gene, label in sorted(labels.items())],
        edges=listed[list(ComparedEdge.model_fields)].to_dict("records"),
        notices=[*both.notices, Notice(code="overlap_is_no_test", message=message)],
    )


def _answerable(indexed: IndexedNetwork, where: EdgeFilter, name: str) -> tuple[EdgeFilter, list[Notice]]:
    """The filter without the conditions on what this network does not give, which none of its edges could meet."""
    edges = indexed.network.edges
    lacks = {
        "selected": not indexed.has_cut_off and "cut-off",
        "max_q": bool(np.isnan(edges.q_value).all()) and "q-values",
        "sign": not edges.sign.any() and "signs",
        "min_stability": "stability" not in edges.extra and "stability",
        "support": not indexed.support and "known edges",
        "min_methods": not indexed.ranks and "member methods",
    }
    given = where.model_dump(include=set(EdgeFilter.model_fields), exclude_defaults=True)
    missing = [what for condition, what in lacks.items() if what and condition in given]
    given = {condition: value for condition, value in given.items() if not lacks.get(condition)}
    for condition in ("methods", "flags", "without", "include"):
        columns = indexed.ranks if condition == "methods" else indexed.flags
        missing += [f"`{column}`" for column in given.get(condition, ()) if column not in columns]
        given[condition] = [column for column in given.get(condition, ()) if column in columns]
    message = f"{name.capitalize()} has no {' or '.join(missing)}, so that part of the filter does not apply to it."
    return EdgeFilter(**given), [Notice(code="filter_lifted", message=message)] if missing else []
