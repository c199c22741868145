"""One self-contained HTML page about a network, and its summary for a notebook."""

from dataclasses import dataclass
from typing import Any

from regloom.analysis.enrichment import Enrichment, EnrichmentRequest, enrichment
from regloom.analysis.filtering import EdgeFilter
from regloom.analysis.graph import Graph
from regloom.analysis.indexed import plain
from regloom.analysis.regulators import Regulator, rank_regulators
from regloom.analysis.structure import ModulesRequest, modules
from regloom.analysis.subnetwork import Subnetwork
from regloom.core.errors import InputError
from regloom.io.tables import GeneSets
from regloom.report.methods import methods_text
from regloom.report.network_figure import Look, network_figure
from regloom.report.pages import render

LISTED_REGULONS, LISTED_TARGETS, LISTED_MODULES, LISTED_OVERLAPS, LISTED_EDGES = 25, 30, 15, 25, 50
_MAX_Q = 0.05


@dataclass(frozen=True)
class CitedSets:
    sets: GeneSets
    source: str
    """Their file's name, or their resource's title and citation."""


def network_report(title: str, drawn: Subnetwork, look: Look | None = None, gene_sets: CitedSets | None = None) -> str:
    """The figure is of `drawn`, and the best edges are those of the filtered network that it was taken from.

    Regulons, modules and enrichment are of the selected edges among those, since noise has its hubs and modules too.
    """
    indexed, where = drawn.graph.indexed, drawn.graph.where
    record = indexed.network.record
    chosen = Graph(
        indexed, where.model_copy(update={"selected": True, "include": ()}) if indexed.has_cut_off else where
    )
    found = modules(indexed, ModulesRequest(kind="modules", filter=chosen.where)) if len(chosen.rows) else None
    return render(
        "network.html",
        title=title,
        subtitle=f"regloom {record.version} · {record.method}",
        record=record,
        methods=methods_text(record),
        scope=drawn.graph.scope,
        drawn=drawn,
        figure=network_figure(drawn, look or Look()) if len(drawn.genes) else None,
        chosen=chosen.scope,
        regulons=_regulons(chosen),
        n_regulons=len(chosen.ranked_regulators),
        modules=found,
        most_modules=LISTED_MODULES,
        most_genes=LISTED_TARGETS,
        overlaps={of: _overlaps(chosen, of, gene_sets.sets) for of in ("targets", "modules")}
        if gene_sets and found
        else {},
        sets_source=gene_sets and gene_sets.source,
        most_overlaps=LISTED_OVERLAPS,
        edges=_best_edges(drawn.graph),
    )


def notebook_summary(drawn: Subnetwork) -> str:
    """A piece of HTML: the verdict, the warnings, the leading regulators and the figure."""
    graph, record = drawn.graph, drawn.graph.indexed.network.record
    return render(
        "summary.html",
        record=record,
        regulators=rank_regulators(Graph(graph.indexed, EdgeFilter(selected=True)), slice(8)),
        figure=network_figure(drawn, Look()) if len(drawn.genes) else None,
    )


def _regulons(graph: Graph) -> list[tuple[Regulator, list[tuple[str, int]]]]:
    """The leading regulators, each with the label and sign of its best targets."""
    network, regulators = graph.indexed.network, rank_regulators(graph, slice(LISTED_REGULONS))
    arcs = graph.arcs("targets", graph.ranked_regulators[:LISTED_REGULONS]).best_of_each(LISTED_TARGETS)
    own = (arcs.take(arcs.start == gene) for gene in graph.ranked_regulators[:LISTED_REGULONS])
    targets = [
        [(network.labels[end], network.edges.sign[row]) for end, row in zip(each.end, each.row, strict=True)]
        for each in own
    ]
    return list(zip(regulators, targets, strict=True))


def _overlaps(graph: Graph, of: str, gene_sets: GeneSets) -> Enrichment | str:
    """The enrichment, or why there is none."""
    request = EnrichmentRequest(kind="enrichment", gene_sets="", filter=graph.where, of=of, max_q=_MAX_Q)
    try:
        return enrichment(graph.indexed, request, gene_sets)
    except InputError as error:
        return str(error)


def _best_edges(graph: Graph) -> list[dict[str, Any]]:
    network, rows = graph.indexed.network, graph.rows[:LISTED_EDGES]
    columns = {name: plain(column) for name, column in network.edges.take(rows).columns.items()}
    columns |= {end: [network.labels[gene] for gene in columns[end]] for end in ("regulator", "target")}
    return [{name: columns[name][at] for name in columns} | {"rank": row + 1} for at, row in enumerate(rows.tolist())]
