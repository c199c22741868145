"""`regloom.infer` and its result."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

import pandas as pd

from regloom.analysis.filtering import EdgeFilter
from regloom.analysis.indexed import IndexedNetwork
from regloom.api.results import RunResult
from regloom.core.context import Progress, ignore_progress
from regloom.core.errors import InputError
from regloom.core.network import Network
from regloom.core.record import Model
from regloom.core.stages import DRAWING, begin_stage
from regloom.core.validation import validated
from regloom.engines.registry import ENGINES
from regloom.io import writers
from regloom.io.options import ReadOptions
from regloom.io.output_files import write_file
from regloom.io.reading import read, read_edges, read_reference
from regloom.io.tables import GeneSets, Prior
from regloom.pipeline.goals import Prepared, parse_options
from regloom.pipeline.loading import ReadingOptions, described
from regloom.prepare.study import Study
from regloom.resources.downloads import located

if TYPE_CHECKING:
    from regloom.analysis import dynamics, evaluation
    from regloom.analysis.graph import Graph
    from regloom.report.figures import NetworkFigures

Where = Mapping[str, Any] | None
"""A filter on the ranking, such as `{"top": 1000}`. By default, the selected edges."""
Request = TypeVar("Request", bound=Model)


@dataclass(frozen=True, repr=False)
class Inference(RunResult):
    """A finished network, with the prepared data behind it. An analysis is imported when it is asked for."""

    study: Study

    suffixes = (*writers.SUFFIXES, "html")

    @classmethod
    def _of(cls, network: Network, prepared: Prepared, kept_input: object) -> Self:
        assert prepared.study
        return cls(network, prepared.study)

    @cached_property
    def edges(self) -> pd.DataFrame:
        """The whole ranking, best first."""
        return self.network.to_frame()

    @property
    def selected(self) -> pd.DataFrame:
        """The edges that pass the method's cut-off."""
        return self.edges[self.edges["selected"]]

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The run's other results, by name."""
        from regloom.analysis.tables import result_tables

        return {name: table.frame for name, table in result_tables(self.network, self.study).items()}

    @property
    def trajectories(self) -> pd.DataFrame:
        """The denoised time courses, from a run that fitted the state-space model."""
        from regloom.analysis import dynamics

        return dynamics.trajectory_table(self.network, self.study.problem)

    def what_if(self, gene: str, **options: Any) -> "dynamics.Prediction":
        """The state-space model's prediction for a clamped gene. Options: `kind`, `level`, `series`, `max_genes`."""
        from regloom.analysis import dynamics

        gene_id = self.network.genes[self._indexed.gene(gene)]
        clamp = validated(dynamics.Clamp, options | {"gene": gene_id}, "what_if")
        return dynamics.what_if(self.network, self.study.problem, clamp)

    def evaluate(self, reference: Any, *, exclude: Any = None, **options: Any) -> "evaluation.Evaluation":
        """Score the ranking against known edges. Options: `pairs`, `top`, `keep_prior`.

        The run's prior and the edges in `exclude` count neither as right nor as wrong. Each input is a path or a table.
        """
        from regloom.analysis import evaluation

        settings = validated(evaluation.EvaluationSettings, options, "evaluate")
        excluded = None if exclude is None else cast(Prior, read(located(exclude), "prior"))
        return evaluation.evaluate(self._indexed, read_reference(located(reference)), settings, excluded)

    def regulators(self, where: Where = None) -> pd.DataFrame:
        """Regulators by their number of linked genes."""
        from regloom.analysis import frames, regulators

        return frames.frame_of(regulators.rank_regulators(self._graph(where), slice(None)), regulators.Regulator)

    def regulons(self, where: Where = None) -> pd.DataFrame:
        """Each regulator's targets, in the columns that decoupler takes: `source`, `target` and `weight`."""
        from regloom.analysis import frames

        return frames.regulon_frame(self._graph(where))

    def modules(self, where: Where = None, **options: Any) -> pd.DataFrame:
        """A row for each gene in a module, largest module first. Options: `resolution`, `min_size`, `seed`."""
        from regloom.analysis import frames, structure

        request = self._request(structure.ModulesRequest, "modules", where, options)
        return frames.module_frame(structure.modules(self._indexed, request))

    def enrichment(self, gene_sets: Any, where: Where = None, **options: Any) -> pd.DataFrame:
        """The gene sets that are over-represented in each module, best first.

        `gene_sets` is a GMT file, a resource's name or a mapping of names to genes. `of="targets"` tests each
        regulator's targets, and `genes=[...]` a list. Other options: `resolution`, `min_size`, `max_q`, `seed`.
        """
        from regloom.analysis import enrichment

        given = {"gene_sets": "", "of": "genes" if "genes" in options else "modules", **options}
        request = self._request(enrichment.EnrichmentRequest, "enrichment", where, given)
        return enrichment.enrichment_table(self._indexed, request, read_gene_sets(gene_sets))

    def compare(self, other: Any, where: Where = None) -> pd.DataFrame:
        """The edges of either network, with their `presence`: shared, first or second.

        `other` is another result, or an edge table as a path or a DataFrame. Overlap is no test: see `differing_edges`.
        """
        from regloom.analysis import comparison, importing

        theirs = (
            other._indexed if isinstance(other, Inference) else IndexedNetwork(importing.imported(read_edges(other)))
        )
        both = comparison.union(self._indexed, theirs, self._filter(where))
        frame = comparison.compared_edges(self._indexed, theirs, both)
        frame.attrs = {"notices": [notice.message for notice in both.notices]}
        return frame

    def differing_edges(self, other: "Inference | None" = None, where: Where = None, **options: Any) -> pd.DataFrame:
        """Test each edge's correlation against that in another result's samples, or between two conditions of this one.

        Conditions are named by `first` and `second`, and by `column` if that is not `condition`.
        """
        from regloom.analysis import differential

        if not isinstance(other, Inference | None):
            raise InputError("Give another result of regloom.infer, or name two conditions with first= and second=.")
        request = self._request(differential.DifferentialRequest, "differential", where, options)
        return differential.differential_table(self._indexed, request, other._indexed if other else None)

    def to_networkx(self, where: Where = None) -> Any:
        """A networkx DiGraph, with the edge table's columns. An undirected edge runs both ways."""
        from regloom.analysis import frames

        return frames.networkx_graph(self._graph(where))

    @cached_property
    def figures(self) -> "NetworkFigures":
        """SVG for a notebook or a file: `network`, `regulators` and `edge`."""
        from regloom.report.figures import NetworkFigures

        return NetworkFigures(self._indexed)

    def report(self, title: str = "Gene regulatory network", gene_sets: Any = None) -> str:
        """One HTML page with the figure, regulons, modules, their enrichment in any `gene_sets`, and the methods."""
        from regloom.report.network import CitedSets, network_report

        begin_stage(DRAWING)
        sets = None
        if gene_sets is not None:
            file = described("gene_sets", located(gene_sets), ReadOptions())
            source = f"{file.resource.title}: {file.resource.citation}" if file.resource else file.name
            sets = CitedSets(read_gene_sets(gene_sets), source)
        return network_report(title, self.figures.part(), gene_sets=sets)

    def write(self, path: str | os.PathLike[str], *, selected_only: bool | None = None) -> None:
        """Write the edges in the format that the suffix names, or the report as .html.

        By default that is all edges, but as SIF only the selected ones.
        """
        path = Path(path).expanduser()
        if path.suffix.lower() == ".html":
            write_file(path, [self.report().encode()])
        else:
            writers.save(self.network, path, selected_only)

    def _filter(self, where: Where) -> EdgeFilter:
        return validated(EdgeFilter, {"selected": True} if where is None else where, "where")

    def _graph(self, where: Where) -> "Graph":
        from regloom.analysis.graph import Graph

        return Graph(self._indexed, self._filter(where))

    def _request(self, model: type[Request], kind: str, where: Where, options: Mapping[str, Any]) -> Request:
        return validated(model, {**options, "kind": kind, "filter": self._filter(where)}, kind)

    def _repr_html_(self) -> str:
        from regloom.report.network import notebook_summary

        return notebook_summary(self.figures.part())

    @cached_property
    def _indexed(self) -> IndexedNetwork:
        return IndexedNetwork(self.network, self.study)

    def __repr__(self) -> str:
        return f"<regloom {self.record.method} network of {self.record.genes:,} genes: {self.record.verdict.headline}>"


def infer(
    expression: Any,
    method: str | None = None,
    *,
    settings: Mapping[str, Any] | None = None,
    preparation: Mapping[str, Any] | None = None,
    reading: ReadingOptions | None = None,
    seed: int | None = None,
    max_edges: int | None = None,
    threads: int | None = None,
    progress: Progress = ignore_progress,
    **inputs: Any,
) -> Inference:
    """Infer a gene regulatory network.

    `expression` is a path, a DataFrame (genes in rows) or an AnnData object. The other `inputs` have the names of
    the command line's flags, such as `regulators`, `samples` and `id_map`, and are paths or DataFrames; `regulators`
    may also be a list of names. `resources="mouse"` fetches public files for those that are not given.
    `settings` are the method's, `preparation` says how to filter and normalise, and
    `reading` holds reading options by input, such as `{"expression": {"layer": "raw"}}`.

    Raises InputError, before any engine starts, when a file or setting cannot be used.
    """
    options = parse_options(method=method, settings=settings, preparation=preparation, seed=seed, max_edges=max_edges)
    if options.method not in ENGINES:
        raise InputError(f"{options.method} is no method of inference. Use regloom.{options.method}.")
    return Inference.run({"expression": expression, **inputs}, reading or {}, options, threads, progress)


def read_gene_sets(source: Any) -> GeneSets:
    """From a path, a resource's name or a table in memory."""
    return cast(GeneSets, read(located(source), "gene_sets"))
