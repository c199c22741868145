"""The edges that two networks share, and those that only one has."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from pydantic import Field

from regloom.analysis.alignment import Alignment, align, rows_of
from regloom.analysis.filtering import EdgeFilter, Name, describe, matching_rows
from regloom.analysis.indexed import GeneName, IndexedNetwork
from regloom.analysis.subnetwork import MAX_DRAWN_EDGES
from regloom.core.arrays import Bools, Ints
from regloom.core.record import Model, Notice

Presence = Literal["shared", "first", "second"]
_PRESENCES: tuple[Presence, ...] = ("shared", "first", "second")


class ComparisonQuery(EdgeFilter):
    """The filter applies to each network."""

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
    """The filtered edges of either network, best first. An undirected edge matches one in either direction."""

    aligned: Alignment
    regulator: Ints
    target: Ints
    directed: Bools
    passes: Bools
    """(2, n_edges): whether the edge passes the filter in each network."""


def union(first: IndexedNetwork, second: IndexedNetwork, where: EdgeFilter) -> Union:
    networks = (first.network, second.network)
    aligned = align(networks, ["the first network", "the second network"])
    # Listed genes go by the first network's names, and the second may lack some.
    listed = np.flatnonzero(np.isin(aligned.places[1], first.genes(where.genes)))
    theirs = where.model_copy(update={"genes": tuple(second.network.genes[gene] for gene in listed)})
    lacks_all = bool(where.genes) and not len(listed)
    rows = matching_rows(first, where), matching_rows(second, theirs)[: 0 if lacks_all else None]
    kept = [aligned.pairs(which, networks[which], rows[which]) for which in (0, 1)]
    keys = np.union1d(kept[0].index, kept[1].index)
    at = np.array([rows_of(pairs, keys) for pairs in kept])
    oriented = np.any([np.append(networks[which].edges.directed, False)[at[which]] for which in (0, 1)], axis=0)
    regulator, target = aligned.ends(keys)
    mirrored = np.isin(aligned.key(target, regulator), keys[oriented])
    once = np.flatnonzero(oriented | (~mirrored & (regulator < target)))
    once = once[np.argsort(np.where(at < 0, np.inf, at).min(axis=0)[once], stable=True)]
    return Union(aligned, regulator[once], target[once], oriented[once], at[:, once] >= 0)


def compare(first: IndexedNetwork, second: IndexedNetwork, query: ComparisonQuery) -> Comparison:
    both = union(first, second, query)
    aligned, in_first, in_second = both.aligned, *both.passes
    keys = aligned.key(both.regulator, both.target)
    ranks, signs = [], []
    for which, network in enumerate((first.network, second.network)):
        rows = rows_of(aligned.pairs(which, network, np.arange(len(network.edges))), keys)
        ranks.append(rows + 1)
        signs.append(np.append(network.edges.sign, 0)[rows])
    shared = in_first & in_second
    kinds = dict(zip(_PRESENCES, map(np.flatnonzero, (shared, ~in_second, ~in_first)), strict=True))
    edges = [
        ComparedEdge(
            regulator=aligned.genes[both.regulator[edge]],
            target=aligned.genes[both.target[edge]],
            directed=both.directed[edge].item(),
            presence=presence,
            first_rank=ranks[0][edge].item() or None,
            second_rank=ranks[1][edge].item() or None,
            first_sign=signs[0][edge].item() or None,
            second_sign=signs[1][edge].item() or None,
        )
        for presence, found in kinds.items()
        for edge in found[: query.limit]
    ]
    shown = np.concatenate([found[: query.limit] for found in kinds.values()])
    message = (
        "An edge near the cut-off can be in one network and not the other by chance alone. "
        "Only the test for differing edges says whether the data differ."
    )
    return Comparison(
        description=describe(query),
        shared=len(kinds["shared"]),
        only_first=len(kinds["first"]),
        only_second=len(kinds["second"]),
        jaccard=shared.mean() if len(shared) else None,
        opposite_sign=np.count_nonzero(shared & (signs[0] == -signs[1]) & (signs[0] != 0)),
        genes=[
            GeneName(id=aligned.genes[gene], label=aligned.symbols[gene] or aligned.genes[gene])
            for gene in np.union1d(both.regulator[shown], both.target[shown])
        ],
        edges=edges,
        notices=[*aligned.notices, Notice(code="overlap_is_no_test", message=message)],
    )
