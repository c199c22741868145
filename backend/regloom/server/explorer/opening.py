"""What a result opens on."""

import re
from collections import Counter

import numpy as np

from regloom.analysis.differential import FEWEST_SAMPLES
from regloom.analysis.dynamics import has_dynamics
from regloom.analysis.filtering import EdgeFilter, default_filter
from regloom.analysis.graph import Graph
from regloom.analysis.indexed import IndexedNetwork, plain
from regloom.analysis.regulators import Regulator, rank_regulators
from regloom.analysis.subnetwork import overview
from regloom.core.network import Edges
from regloom.core.record import Model, Record
from regloom.server.explorer.lookup import fold_change_columns
from regloom.server.explorer.subgraph import Subgraph, drawn

_MOST_CONDITIONS = 1000
_MOST_LISTED_VALUES = 100
_TOP_REGULATORS = 20
_SLIDER_STOPS = 120
"""They are spaced by ratio, since the best ranks need the finest steps."""
_LISTED_GENE = re.compile(r"[^,;| ]+")
"""One gene of a cell such as "b0683, b1275"."""


class Rung(Model):
    """The edge at one rank, as a stop for a cut-off slider."""

    rank: int
    score: float
    q_value: float | None


class Condition(Model):
    """The samples that share a value of a sample column."""

    value: str
    label: str
    """With symbols for the genes that it names."""
    samples: int


class Opening(Model):
    record: Record
    has_expression: bool
    has_time: bool
    has_dynamics: bool
    """Whether a state-space model was fitted, which gives smoothed trajectories and what-if predictions."""
    sample_columns: dict[str, list[str]]
    """The sample columns, each with its values if it has few."""
    conditions: dict[str, list[Condition]]
    """The columns in which two values or more have enough samples to compare, with those values, largest first."""
    between_groups: int
    """The edges that hold between groups of samples, but not within them."""
    has_cut_off: bool
    has_fold_changes: bool
    fold_changes: list[str]
    """The columns that `/fold-changes` has."""
    flags: list[str]
    methods: list[str]
    method_top: int
    filter: EdgeFilter
    """The selected and predicted edges or, where there are none, the best ones below the cut-off."""
    ladder: list[Rung]
    top_regulators: list[Regulator]
    opening: Subgraph


def opening(indexed: IndexedNetwork) -> Opening:
    where, study = default_filter(indexed), indexed.study
    levels = {name: set(values) - {""} for name, values in study.annotations.items()} if study else {}
    return Opening(
        record=indexed.network.record,
        has_expression=study is not None,
        has_time=study is not None and study.problem.design.n_transitions > 0,
        has_dynamics=has_dynamics(indexed.network),
        sample_columns={
            name: sorted(values) if len(values) <= _MOST_LISTED_VALUES else [] for name, values in levels.items()
        },
        conditions=_conditions(indexed),
        between_groups=np.count_nonzero(indexed.flags.get("between_groups", False)),
        has_cut_off=indexed.has_cut_off,
        has_fold_changes="genes" in indexed.network.tables,
        fold_changes=list(fold_change_columns(indexed)),
        flags=list(indexed.flags),
        methods=list(indexed.ranks),
        method_top=indexed.method_top,
        filter=where,
        ladder=_ladder(indexed.network.edges),
        top_regulators=rank_regulators(Graph(indexed, where), slice(_TOP_REGULATORS)),
        opening=drawn(overview(indexed, where)),
    )


def _conditions(indexed: IndexedNetwork) -> dict[str, list[Condition]]:
    def with_symbol(name: re.Match[str]) -> str:
        return indexed.network.labels[indexed.place[name[0]]] if name[0] in indexed.place else name[0]

    columns = {}
    for column, values in indexed.study.annotations.items() if indexed.study else ():
        # Elsewhere a value such as 1 may be a gene's id by chance.
        names_genes = column in ("deleted_genes", "overexpressed_genes")
        columns[column] = [
            Condition(value=value, label=_LISTED_GENE.sub(with_symbol, value) if names_genes else value, samples=size)
            for value, size in Counter(sorted(values)).most_common(_MOST_CONDITIONS)
            if size >= FEWEST_SAMPLES
        ]
    return {column: found for column, found in columns.items() if len(found) > 1}


def _ladder(edges: Edges) -> list[Rung]:
    ranks = np.unique(np.geomspace(1, max(len(edges), 1), _SLIDER_STOPS).round().astype(np.int64))[: len(edges)]
    rungs = zip(ranks.tolist(), plain(edges.score[ranks - 1]), plain(edges.q_value[ranks - 1]), strict=True)
    return [Rung(rank=rank, score=score, q_value=q_value) for rank, score, q_value in rungs]
