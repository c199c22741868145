"""A result's figures, one by one, for Python."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from regloom.analysis.filtering import EdgeFilter, default_filter
from regloom.analysis.indexed import IndexedNetwork
from regloom.analysis.subnetwork import SubgraphRequest, Subnetwork, overview, subnetwork
from regloom.core.errors import InputError
from regloom.core.validation import validated
from regloom.core.words import listed, quoted
from regloom.figures.activity.catalogue import OF_ACTIVITY
from regloom.figures.activity.results import ActivityResults
from regloom.figures.choice import Choice
from regloom.figures.figure import Svg
from regloom.figures.network import expression, structure
from regloom.report.network_figure import MAX_LAID_OUT, Look, network_figure


@dataclass(frozen=True)
class ActivityFigures:
    """Each gives None where the run has nothing to draw. Without a contrast, each draws the headline's."""

    run: ActivityResults

    def draw(self, name: str, **choices: Any) -> Svg | None:
        """Any figure that the browser or the report shows, with the fields of `Choice`, such as `width` or `count`."""
        if name not in OF_ACTIVITY:
            raise InputError(f"There is no figure {quoted(name)}. There are {listed(OF_ACTIVITY, 30)}.")
        given = {key: value for key, value in choices.items() if value is not None}
        figure = OF_ACTIVITY[name](self.run, validated(Choice, given, "a figure"))
        return figure.svg() if figure else None

    def bars(self, contrast: str | None = None, **choices: Any) -> Svg | None:
        """The leading findings' scores."""
        return self.draw("bars", contrast=contrast, **choices)

    def dot_plot(self, **choices: Any) -> Svg | None:
        """The leading regulators in every contrast or cell type."""
        return self.draw("dot_plot", **choices)

    def heat_map(self, contrast: str | None = None, **choices: Any) -> Svg | None:
        """The leading regulators by samples."""
        return self.draw("heat_map", contrast=contrast, **choices)

    def by_group(self, regulator: str, **choices: Any) -> Svg | None:
        """A regulator's activity in each group."""
        return self.draw("by_group", regulator=regulator, **choices)

    def volcano(self, regulator: str | None = None, contrast: str | None = None, **choices: Any) -> Svg | None:
        """A contrast's genes or, with a regulator, its targets among them."""
        return self.draw("volcano" if regulator else "genes", regulator=regulator, contrast=contrast, **choices)

    def curves(self, course: str | None = None, **choices: Any) -> Svg | None:
        """The activity over time of the strongest findings."""
        return self.draw("curves", course=course, **choices)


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
        figure = structure.regulators(self.indexed, Choice().model_copy(update={"count": count}))
        if figure is None:
            raise InputError("No edge is selected, so there are no leading regulators to draw.")
        return figure.svg()

    def edge(self, regulator: str, target: str) -> Svg:
        """The prepared values of one gene against another's, with a point for each sample."""
        return expression.edge(self.indexed, Choice(gene=[regulator, target], width=400)).svg()

    def part(self, genes: str | Sequence[str] = (), where: Mapping[str, Any] | None = None) -> Subnetwork:
        """The genes and edges that `network` draws."""
        chosen = default_filter(self.indexed) if where is None else validated(EdgeFilter, where, "where")
        if not len(genes):
            return overview(self.indexed, chosen)
        named = {"expand": [genes]} if isinstance(genes, str) else {"genes": list(genes)}
        request = validated(SubgraphRequest, {"filter": chosen, "max_genes": MAX_LAID_OUT, **named}, "genes")
        return subnetwork(self.indexed, request)
