"""One self-contained HTML page about a network."""

from typing import Any

from regloom.analysis.graph import Graph
from regloom.analysis.indexed import plain
from regloom.analysis.regulators import rank_regulators
from regloom.analysis.subnetwork import Subnetwork
from regloom.report.methods import methods_text
from regloom.report.network_figure import Look, network_figure
from regloom.report.pages import render

LISTED_REGULATORS, LISTED_EDGES = 15, 50


def network_report(title: str, drawn: Subnetwork, look: Look) -> str:
    """The figure is of `drawn`, and the tables are of the filtered network that it was taken from."""
    graph, record = drawn.graph, drawn.graph.indexed.network.record
    return render(
        "network.html",
        title=title,
        subtitle=f"regloom {record.version} · {record.method}",
        record=record,
        methods=methods_text(record),
        scope=graph.scope,
        drawn=drawn,
        figure=network_figure(drawn, look) if len(drawn.genes) else None,
        regulators=rank_regulators(graph, slice(LISTED_REGULATORS)),
        edges=_best_edges(graph),
    )


def _best_edges(graph: Graph) -> list[dict[str, Any]]:
    network, rows = graph.indexed.network, graph.rows[:LISTED_EDGES]
    columns = {name: plain(column) for name, column in network.edges.take(rows).columns.items()}
    columns |= {end: [network.labels[gene] for gene in columns[end]] for end in ("regulator", "target")}
    return [{name: columns[name][at] for name in columns} | {"rank": row + 1} for at, row in enumerate(rows.tolist())]
