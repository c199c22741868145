"""A network's figures, one by one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from regloom.analysis.filtering import EdgeFilter, default_filter
from regloom.analysis.graph import Graph
from regloom.analysis.indexed import IndexedNetwork
from regloom.analysis.regulators import rank_regulators
from regloom.analysis.subnetwork import SubgraphRequest, Subnetwork, overview, subnetwork
from regloom.core.errors import InputError
from regloom.core.validation import validated
from regloom.report.charts import scatter
from regloom.report.network_figure import MAX_LAID_OUT, Look, network_figure
from regloom.report.svg import Svg, bars


@dataclass(frozen=True)
class NetworkFigures:
    indexed: IndexedNetwork

    def network(self, genes: str | Sequence[str] = (), where: Mapping[str, Any] | None = None) -> Svg:
        """One gene with its best neighbours, a list of genes, or else the leading regulators.

        `where` filters the edges. By default they are those that the explorer opens on.
        """
        drawn = self.part(genes, where)
        if not len(drawn.genes):
            raise InputError(f"There is nothing to draw in {drawn.graph.scope.description}.")
        return network_figure(drawn, Look())

    def regulators(self, count: int = 20) -> Svg:
        """A bar for each of the regulators with most selected edges."""
        leading = rank_regulators(Graph(self.indexed, EdgeFilter(selected=True)), slice(count))
        if not leading:
            raise InputError("No edge is selected, so there are no leading regulators to draw.")
        sizes = [each.targets + each.partners for each in leading]
        return bars([each.label for each in leading], sizes, "Selected edges")

    def edge(self, regulator: str, target: str) -> Svg:
        """The prepared values of one gene against another's, with a point for each sample."""
        ends = self.indexed.genes([regulator, target])
        x, y = self.indexed.data("a scatter plot").problem.values[ends]
        return scatter(x, y, (self.indexed.name(ends[0]).label, self.indexed.name(ends[1]).label))

    def part(self, genes: str | Sequence[str] = (), where: Mapping[str, Any] | None = None) -> Subnetwork:
        """The genes and edges that `network` draws."""
        chosen = default_filter(self.indexed) if where is None else validated(EdgeFilter, where, "where")
        if not len(genes):
            return overview(self.indexed, chosen)
        named = {"expand": [genes]} if isinstance(genes, str) else {"genes": list(genes)}
        request = validated(SubgraphRequest, {"filter": chosen, "max_genes": MAX_LAID_OUT, **named}, "genes")
        return subnetwork(self.indexed, request)
