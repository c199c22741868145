"""`regloom.activity` and its result."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from regloom.api.results import RunResult
from regloom.core.context import Progress, ignore_progress
from regloom.core.errors import InputError
from regloom.core.memory import release_freed_memory, set_aside
from regloom.core.network import Network
from regloom.core.stages import DRAWING, begin_stage
from regloom.io import writers
from regloom.io.output_files import format_of, write_file
from regloom.io.tables import Expression
from regloom.io.writers import delimited, excel
from regloom.pipeline.goals import Prepared, parse_options
from regloom.pipeline.loading import ReadingOptions, Sources
from regloom.pipeline.options import RunOptions
from regloom.prepare.inputs import Inputs
from regloom.regulons.scoring import precision
from regloom.regulons.settings import METHOD

if TYPE_CHECKING:
    from regloom.report.figures import ActivityFigures

SUFFIXES = (*writers.TABLE_SUFFIXES, "h5ad", "gmt", "html")


@dataclass(frozen=True, repr=False)
class Activity(RunResult):
    """The activity of regulators in some contrasts, and in each sample or cell."""

    source: Any
    """The file that was read, or else the matrix."""

    suffixes = SUFFIXES

    @staticmethod
    def _held(inputs: Inputs, sources: Sources, options: RunOptions) -> Inputs:
        """A large file's values in the precision in which they are scored, so that they are not held in both."""
        data, is_file = inputs.expression, isinstance(sources["expression"], str | os.PathLike)
        if not (is_file and isinstance(data, Expression) and isinstance(data.values, np.ndarray)):
            return inputs
        if options.settings["signatures"]:  # Finished contrasts are scored as they were read.
            return inputs
        try:
            with np.errstate(over="raise"):
                values = data.values.astype(precision(data.values.size), copy=False)
        except FloatingPointError:  # Preparation refuses so large a value, and names it as it was written.
            return inputs
        return replace(inputs, expression=replace(data, values=values))

    @staticmethod
    def _kept_input(sources: Sources, inputs: Inputs) -> object:
        given, data = sources["expression"], inputs.expression
        if not isinstance(data, Expression) or not isinstance(given, str | os.PathLike):
            return data
        if data.layout.format == "h5ad":
            return Path(given).expanduser()
        return replace(data, values=set_aside(data.values)) if isinstance(data.values, np.ndarray) else data

    @classmethod
    def _of(cls, network: Network, prepared: Prepared, kept_input: object) -> Self:
        return cls(network, kept_input)

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each contrast and regulator, strongest first."""
        return self.network.tables["activity"].frame

    @property
    def selected(self) -> pd.DataFrame:
        return self.table[self.table["selected"]]

    @cached_property
    def pathways(self) -> pd.DataFrame:
        """A row for each contrast and pathway or gene set: by collection, and then strongest first."""
        if "pathways" not in self.network.tables:
            raise InputError("The run had no gene sets. Give gene_sets, or resources for human or mouse.")
        return self.network.tables["pathways"].frame

    @cached_property
    def per_sample(self) -> pd.DataFrame:
        """Samples or cells by regulators."""
        if "per_sample" not in self.network.tables:
            raise InputError("The input holds finished contrasts, so there is no activity for each sample.")
        return self.network.tables["per_sample"].frame.set_index("sample")

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Every result but `per_sample`, by name: `genes`, `contrasts`, `regulons`, `timing` and others."""
        return {name: table.frame for name, table in self.network.tables.items() if name != "per_sample"}

    def write(self, path: str | os.PathLike[str]) -> None:
        """By the suffix: the activity table (.tsv, .csv), every table (.xlsx), the input with the results added
        (.h5ad), the regulons (.gmt) or the report (.html)."""
        path = Path(path).expanduser()
        format = format_of(path, SUFFIXES)
        if format == "h5ad":
            from regloom.io.writers import anndata

            if path.suffix.lower() != ".h5ad":
                raise InputError(f"Cannot write {path}: an h5ad file is not compressed as a whole.")
            release_freed_memory()
            anndata.write(self.network, self.source, path)
        elif format == "gmt":
            writers.save(self.network, path)
        elif format == "html":
            write_file(path, [self.report().encode()])
        elif format == "xlsx":
            write_file(path, excel.results_xlsx(self.network))
        else:
            write_file(path, delimited.results_text(self.network.tables["activity"], "," if format == "csv" else "\t"))

    def add_to(self, adata: Any) -> None:
        """Fill `obsm["regloom_activity"]` and any `obsm["regloom_pathways"]`, and `uns["regloom"]` with the rest."""
        from regloom.io.writers import anndata

        anndata.add_to(self.network, adata)

    @cached_property
    def figures(self) -> "ActivityFigures":
        """For a notebook or a file: `bars`, `dot_plot`, `heat_map`, `by_group`, `volcano` and `curves`."""
        from regloom.figures.activity.results import ActivityResults
        from regloom.report.figures import ActivityFigures

        return ActivityFigures(ActivityResults(self.network))

    def report(self, title: str = "Regulator activity") -> str:
        """One HTML page with the figures and the methods."""
        from regloom.report.activity import activity_report

        begin_stage(DRAWING)
        return activity_report(title, self.network)

    def _repr_html_(self) -> str:
        figure = self.figures.bars() if len(self.table) else ""
        return f"<p><strong>{escape(self.record.verdict.headline)}</strong></p>{figure}"

    def __repr__(self) -> str:
        return f"<regloom activity of {self.record.regulators:,} regulators: {self.record.verdict.headline}>"


def activity(
    expression: Any,
    prior: Any = None,
    *,
    contrast: str | Sequence[str] | Sequence[Sequence[str]] = (),
    by: str | None = None,
    signatures: bool = False,
    settings: Mapping[str, Any] | None = None,
    preparation: Mapping[str, Any] | None = None,
    reading: ReadingOptions | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = ignore_progress,
    **inputs: Any,
) -> Activity:
    """Score the activity of regulators through their known targets.

    `expression` is a path, a DataFrame (genes in rows) or an AnnData object, or a table of differential expression.
    `prior` is a path, a DataFrame, a mapping of regulators to targets, a result of `infer`, or a list of those. The
    other `inputs`, such as `samples`, `gene_sets` and `ppi`, have the names of the command line's flags.
    A `contrast` is "COLUMN:CASE:CONTROL" or those three as a tuple, and a
    list gives several. `settings` holds the rest: `design` (a formula), `roles`, `spec`,
    `blocks`, `donor`, `pseudotime`, `unit`, `fdr` and `min_targets`.

    Raises InputError, before any scoring, when a file, a setting or the design cannot be used.
    """
    given = {"contrasts": _contrasts(inputs.pop("contrasts", contrast)), "by": by, "signatures": signatures}
    chosen = {**(settings or {}), **{name: value for name, value in given.items() if value}}
    options = parse_options(method=METHOD, settings=chosen, preparation=preparation, seed=seed)
    return Activity.run({"expression": expression, "prior": prior, **inputs}, reading or {}, options, threads, progress)


def _contrasts(given: Any) -> list[str]:
    """From "dose:high:low", ("dose", "high", "low"), or a list of either."""
    is_triple = isinstance(given, tuple) and len(given) == 3 and isinstance(given[0], str) and ":" not in given[0]
    several = [given] if isinstance(given, str) or is_triple else list(given or ())
    return [one if isinstance(one, str) else ":".join(map(str, one)) for one in several]
