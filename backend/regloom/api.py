"""The Python interface."""

import os
import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from regloom.analysis.indexed import IndexedNetwork
from regloom.core.context import available_cores, ignore_progress
from regloom.core.errors import InputError
from regloom.core.network import Network
from regloom.core.record import Record
from regloom.core.validation import validated
from regloom.io import writers
from regloom.io.reading import read_reference
from regloom.pipeline.loading import ReadingOptions, Sources, load_inputs
from regloom.pipeline.methods_text import citations, methods_paragraph
from regloom.pipeline.options import RunOptions
from regloom.pipeline.running import Progress, run
from regloom.prepare.study import Study
from regloom.prepare.workflow import prepare

if TYPE_CHECKING:
    from regloom.analysis import dynamics, evaluation

MAX_THREADS = 1024


@dataclass(frozen=True, repr=False)
class Inference:
    """A finished network, with the prepared data behind it. An analysis is imported when it is asked for."""

    network: Network
    study: Study

    @cached_property
    def edges(self) -> pd.DataFrame:
        """The whole ranking, best first."""
        return self.network.to_frame()

    @property
    def selected(self) -> pd.DataFrame:
        """The edges that pass the method's cut-off."""
        return self.edges[self.edges["selected"]]

    @property
    def record(self) -> Record:
        return self.network.record

    @property
    def methods(self) -> str:
        """A paragraph for a paper, followed by its references."""
        return "\n".join([methods_paragraph(self.record), "", *citations(self.record)])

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

    def evaluate(self, reference: Any, **options: Any) -> "evaluation.Evaluation":
        """Score the ranking against known edges, given as a path or a DataFrame. Options: `pairs`, `top`."""
        from regloom.analysis import evaluation

        settings = validated(evaluation.EvaluationSettings, options, "evaluate")
        return evaluation.evaluate(self._indexed, read_reference(reference), settings)

    def write(self, path: str | os.PathLike[str], *, selected_only: bool | None = None) -> None:
        """Write the edges in the format that the suffix names: by default all, but as SIF only the selected ones."""
        writers.save(self.network, Path(path), selected_only)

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
    if threads is not None and threads not in range(1, MAX_THREADS + 1):
        raise InputError(f"threads must be from 1 to {MAX_THREADS:,}, but is {threads!r}.")
    options = RunOptions.parse(
        method=method, settings=settings, preparation=preparation, seed=seed, max_edges=max_edges
    )
    study, timings = prepared({"expression": expression, **inputs}, reading or {}, options)
    network = run(study, options, threads=threads or available_cores(), progress=progress)
    return Inference(network.with_timings(timings), study)


def prepared(sources: Sources, reading: ReadingOptions, options: RunOptions) -> tuple[Study, dict[str, float]]:
    """The study, and the seconds that reading and preparing took."""
    started = time.perf_counter()
    inputs = load_inputs(sources, reading)
    read = time.perf_counter()
    study = prepare(inputs, options.preparation, options.seed)
    return study, {"read": read - started, "prepare": time.perf_counter() - read}
