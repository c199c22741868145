"""Pathways and protein interactions in an activity run's network. Neither gets a direction: none was measured."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from regloom.core.network import Edges, Network
from regloom.regulons.outcome import Outcome, PlannedScoring
from regloom.regulons.pathways.leading import findings_of
from regloom.regulons.pathways.links import Link
from regloom.regulons.pathways.wording import pathway_label

_GENES_DRAWN = 3
"""Of each link."""
_COLUMNS = {
    "directed": "True where the prior names the regulator. A link to a pathway or a binding partner has no direction.",
    "pathway": "The other end is a leading pathway, whose genes the regulator's targets carry. Either may act first.",
    "ppi": "Both are leading regulators, and the interaction file lists their proteins.",
}


@dataclass(frozen=True)
class _Edge:
    regulator: int
    target: int
    contrast: int
    scored: Any
    """The regulator's row of the activity table."""
    flag: str = ""
    """`pathway` or `ppi`; or none, for a known target."""
    sign: int = 0
    fold_change: float = np.nan


def with_links(network: Network, work: PlannedScoring, outcome: Outcome, links: Sequence[Link]) -> Network:
    """With a node for each linked pathway, the genes that make each link, and the selected regulators' interactions."""
    pathways = {_node_name(link): f"{pathway_label(link.pathway)} ({link.collection.title})" for link in links}
    nodes = {name: place for place, name in enumerate(pathways, len(network.genes))}
    rows = {(row.contrast, row.regulator): row for row in findings_of(network.tables["activity"]).itertuples()}
    added = [*_link_edges(work, outcome, links, nodes, rows), *_interaction_edges(network, work, rows)]
    if not added:
        return network
    edges = _merged(network.edges, added).best(network.record.max_edges)
    meanings = network.record.columns | {name: text for name, text in _COLUMNS.items() if name in edges.columns}
    counts = {"edges": len(edges), "selected": int(edges.selected.sum()), "columns": meanings}
    return replace(
        network,
        genes=(*network.genes, *pathways),
        symbols=(*network.symbols, *pathways.values()),
        edges=edges,
        record=network.record.model_copy(update=counts),
    )


def _node_name(link: Link) -> str:
    """With its collection, since pathways such as EGFR are named after a gene."""
    return f"{link.collection.title}: {link.pathway}"


def _link_edges(
    work: PlannedScoring, outcome: Outcome, links: Sequence[Link], nodes: dict[str, int], rows: dict[Any, Any]
) -> Iterator[_Edge]:
    targets = work.targets
    for link in links:
        regulator = int(targets.nodes[2][link.regulator])
        scored = rows[work.contrasts[link.contrast].name, targets.regulators[link.regulator]]
        yield _Edge(regulator, nodes[_node_name(link)], link.contrast, scored, "pathway")
        fold_changes = outcome.scores[link.contrast].changes.fold_change
        for gene in link.genes[:_GENES_DRAWN].tolist():
            sign = int(np.sign(targets.weights[link.regulator, gene]))
            yield _Edge(regulator, gene, link.contrast, scored, sign=sign, fold_change=fold_changes[gene])


def _interaction_edges(network: Network, work: PlannedScoring, rows: dict[Any, Any]) -> Iterator[_Edge]:
    if "interactions" not in network.tables:
        return
    node = dict(zip(work.targets.regulators, work.targets.nodes[2].tolist(), strict=True))
    number = {contrast.name: place for place, contrast in enumerate(work.contrasts)}
    table = network.tables["interactions"]
    for contrast, first, second in zip(table["contrast"], table["regulator"], table["partner"], strict=True):
        yield _Edge(node[first], node[second], number[contrast], rows[contrast, first], "ppi")


def _merged(edges: Edges, added: Sequence[_Edge]) -> Edges:
    """Each pair once. Where a regulator binds one of its own targets, that edge stays, and gets the flag."""
    pairs = list(zip(edges.regulator.tolist(), edges.target.tolist(), strict=True))
    seen, new = set(pairs), []
    for edge in sorted(added, key=lambda edge: (bool(edge.flag), not edge.scored.selected, -abs(edge.scored.score))):
        pair = edge.regulator, edge.target
        if pair not in seen and not (edge.flag and pair[::-1] in seen):
            seen.add(pair)
            pairs.append(pair)
            new.append(edge)
    columns = {
        name: np.concatenate([column, _column(name, new, column.dtype)]) for name, column in edges.columns.items()
    }
    for flag in sorted({edge.flag for edge in added} - {""}):
        flagged = {frozenset((edge.regulator, edge.target)) for edge in added if edge.flag == flag}
        columns[flag] = np.array([frozenset(pair) in flagged for pair in pairs])
    return Edges.from_columns(columns)


def _column(name: str, edges: Sequence[_Edge], dtype: np.dtype[Any]) -> Any:
    def values(edge: _Edge) -> dict[str, Any]:
        return {
            "regulator": edge.regulator,
            "target": edge.target,
            "score": abs(edge.scored.score),
            "sign": edge.sign,
            "directed": not edge.flag,
            "selected": edge.scored.selected,
            "p_value": edge.scored.p_value,
            "q_value": edge.scored.q_value,
            "activity": edge.scored.score,
            "log2_fold_change": edge.fold_change,
            "contrast": edge.contrast,
        }

    empty = {"b": False, "f": np.nan}.get(dtype.kind, -1)
    return np.array([values(edge).get(name, empty) for edge in edges], dtype=dtype)
