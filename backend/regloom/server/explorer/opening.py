"""What a result opens on."""

import numpy as np

from regloom.analysis.dynamics import has_dynamics
from regloom.analysis.filtering import EdgeFilter, default_filter
from regloom.analysis.graph import Graph
from regloom.analysis.indexed import IndexedNetwork, plain
from regloom.analysis.regulators import Regulator, rank_regulators
from regloom.analysis.subnetwork import OPENING_EDGES, OPENING_GENES, SubgraphRequest, subnetwork
from regloom.core.network import Edges
from regloom.core.record import Model, Record
from regloom.server.explorer.subgraph import Subgraph, drawn


class Rung(Model):
    """The edge at one rank, as a stop for a cut-off slider."""

    rank: int
    score: float
    q_value: float | None


class Opening(Model):
    record: Record
    has_expression: bool
    has_time: bool
    has_dynamics: bool
    """Whether a state-space model was fitted, which gives smoothed trajectories and what-if predictions."""
    sample_columns: dict[str, list[str]]
    """The sample columns, each with its values if it has few."""
    flags: list[str]
    methods: list[str]
    method_top: int
    filter: EdgeFilter
    """The selected edges or, where there are none, the best ones below the cut-off."""
    ladder: list[Rung]
    top_regulators: list[Regulator]
    opening: Subgraph


def opening(indexed: IndexedNetwork) -> Opening:
    where, study = default_filter(indexed), indexed.study
    levels = {name: set(values) - {""} for name, values in study.annotations.items()} if study else {}
    first_view = SubgraphRequest(filter=where, max_genes=OPENING_GENES, max_edges=OPENING_EDGES)
    return Opening(
        record=indexed.network.record,
        has_expression=study is not None,
        has_time=study is not None and study.problem.design.n_transitions > 0,
        has_dynamics=has_dynamics(indexed.network),
        sample_columns={name: sorted(values) if len(values) <= 100 else [] for name, values in levels.items()},
        flags=list(indexed.flags),
        methods=list(indexed.ranks),
        method_top=indexed.method_top,
        filter=where,
        ladder=_ladder(indexed.network.edges),
        top_regulators=rank_regulators(Graph(indexed, where), slice(20)),
        opening=drawn(subnetwork(indexed, first_view)),
    )


def _ladder(edges: Edges) -> list[Rung]:
    ranks = np.unique(np.geomspace(1, max(len(edges), 1), 120).round().astype(np.int64))[: len(edges)]
    rungs = zip(ranks.tolist(), plain(edges.score[ranks - 1]), plain(edges.q_value[ranks - 1]), strict=True)
    return [Rung(rank=rank, score=score, q_value=q_value) for rank, score, q_value in rungs]
