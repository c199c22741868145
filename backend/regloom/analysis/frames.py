"""Analyses' results as DataFrames. What is true of a whole result, such as its notices, is in the frame's `attrs`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from regloom.analysis.graph import Graph
from regloom.analysis.structure import Modules
from regloom.core.record import Model


def frame_of(rows: Sequence[Model], row_type: type[Model]) -> pd.DataFrame:
    """A column for each field. A list of genes becomes their labels, with commas between."""

    def cell(value: Any) -> Any:
        return ", ".join(gene.label for gene in value) if isinstance(value, list) else value

    return pd.DataFrame([[cell(value) for _, value in row] for row in rows], columns=list(row_type.model_fields))


def module_frame(found: Modules) -> pd.DataFrame:
    """A row for each gene in a module."""
    rows = [(each.number, *gene) for each in found.modules for gene in zip(each.genes, each.labels, strict=True)]
    frame = pd.DataFrame(rows, columns=["module", "gene", "label"])
    frame.attrs = {"modularity": found.modularity, "edges": found.scope.description}
    return frame


def regulon_frame(graph: Graph) -> pd.DataFrame:
    """`source`, `target` and `weight` (the sign, or 1 without one). An undirected edge serves each regulator in it.

    `learned` is always true. It tells a later activity run that these are no independent knowledge.
    """
    network, arcs = graph.indexed.network, graph.arcs("targets", graph.ranked_regulators)
    arcs = arcs.best_of_each(len(graph.rows))
    genes, weight = np.array(network.genes, dtype=object), np.where(network.edges.sign[arcs.row] < 0, -1.0, 1.0)
    frame = pd.DataFrame({"source": genes[arcs.start], "target": genes[arcs.end], "weight": weight, "learned": True})
    return frame.drop_duplicates(["source", "target"], ignore_index=True)


def networkx_graph(graph: Graph) -> Any:
    """A DiGraph with the edge table's columns on its edges. An undirected edge runs both ways, marked as such."""
    import networkx

    network, result = graph.indexed.network, networkx.DiGraph()
    for gene in graph.with_degrees(np.flatnonzero(graph.degree)):
        result.add_node(gene.id, label=gene.label, is_regulator=gene.is_regulator)
    # Worst first, so that of two rows for one pair the better is kept.
    for row in network.to_frame(graph.rows[::-1]).to_dict("records"):
        ends = row.pop("regulator"), row.pop("target")
        values = {name: value for name, value in row.items() if pd.notna(value)}
        result.add_edges_from((*pair, values) for pair in ([ends] if row["directed"] else [ends, ends[::-1]]))
    return result
