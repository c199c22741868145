"""One self-contained HTML page about a network."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from regloom.analysis.filtering import EdgeFilter
from regloom.analysis.graph import Graph
from regloom.analysis.indexed import IndexedNetwork
from regloom.analysis.listing import edge_rows
from regloom.analysis.regulators import rank_regulators
from regloom.analysis.report.figure import Positions, figure
from regloom.analysis.subgraph import Subgraph
from regloom.core.record import Model

LISTED_REGULATORS, LISTED_EDGES = 15, 50

_TEMPLATES = Environment(
    loader=PackageLoader(__name__, "."), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)
_TEMPLATES.filters["count"] = "{:,}".format
_TEMPLATES.filters["number"] = lambda value: "" if value is None else f"{value:.3g}"


class MethodsText(Model):
    paragraph: str
    citations: list[str]
    command: str
    """Empty when no command can repeat the network."""


def report(
    indexed: IndexedNetwork, title: str, methods: MethodsText, where: EdgeFilter, drawn: Subgraph, positions: Positions
) -> str:
    """The tables are of the filtered network, and the figure is of `drawn`."""
    graph = Graph(indexed, where)
    return _TEMPLATES.get_template("page.html").render(
        title=title,
        record=indexed.network.record,
        methods=methods,
        scope=graph.scope,
        drawn=drawn,
        figure=figure(drawn, positions) if drawn.genes else None,
        regulators=rank_regulators(graph, slice(LISTED_REGULATORS)),
        edges=edge_rows(indexed, graph.rows[:LISTED_EDGES]),
    )
