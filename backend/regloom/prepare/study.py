"""Prepared data: the problem for the engines, with the names and the history that people need beside it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

import numpy as np

from regloom.core import codec
from regloom.core.arrays import Arrays, Ints, array_text, factorise, load_arrays
from regloom.core.problem import Design, Problem
from regloom.core.record import InputFile, NameMatch, Notice, Step
from regloom.io.tables import Columns, Names
from regloom.prepare.samples import take


@dataclass(frozen=True)
class Study:
    problem: Problem
    samples: Names
    symbols: Names
    annotations: Columns = field(default_factory=dict)
    identifiers: Columns = field(default_factory=dict)
    removed: Mapping[str, str] = field(default_factory=dict)
    """Why each gene of the file that is not in the problem was left out."""
    removed_symbols: Mapping[str, str] = field(default_factory=dict)
    """The symbol of each removed gene that has one."""
    scale: str = "other"
    raw_quantiles: tuple[float, ...] = ()
    single_cell: bool = False
    steps: tuple[Step, ...] = ()
    matches: tuple[NameMatch, ...] = ()
    notices: tuple[Notice, ...] = ()
    inputs: tuple[InputFile, ...] = ()

    def subset(self, samples: Ints) -> Self:
        """The study of some samples, given as ascending indices. A gene may be constant among them."""
        problem = self.problem
        names, design = tuple(self.samples[sample] for sample in samples), _renumbered(problem.design.take(samples))
        smaller = replace(problem, values=problem.values.take(samples, axis=1), design=design, samples=names)
        return replace(self, problem=smaller, samples=names, annotations=take(self.annotations, samples))

    def extended(self, genes: Names, symbols: Names) -> Self:
        """With an empty row for each of a network's nodes beyond the study's genes, such as a pathway."""
        added = len(genes) - self.problem.n_genes
        if not added:
            return self
        values = np.pad(self.problem.values, ((0, added), (0, 0)), constant_values=np.nan)
        identifiers = {name: (*cells, *[""] * added) for name, cells in self.identifiers.items()}
        return replace(
            self, problem=replace(self.problem, values=values, genes=genes), symbols=symbols, identifiers=identifiers
        )

    def save(self, path: Path) -> None:
        codec.save(self, path)

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = load_arrays(path)
        return codec.unpack(cls, _upgraded(arrays) if "words" in arrays else arrays)


def _upgraded(arrays: Arrays) -> Arrays:
    """A study as 0.1 stored it, with every part under its present path."""

    def path(name: str) -> str:
        if name in ("values", "genes", "regulators") or name.startswith("ppi_"):
            return f"problem.{name.replace('_', '.')}"
        return f"problem.design.{name}" if name in arrays or name in ("series_names", "time_unit") else name

    words = json.loads(array_text(arrays["words"]))
    groups = words.pop("groups")
    moved = {path(name): array for name, array in arrays.items() if name != "words"}
    moved |= {f"problem.groups.{place}": np.array(genes, np.int64) for place, genes in enumerate(groups.values())}
    objects = dict.fromkeys(name.rpartition(".")[0] for name in moved)
    plain = {path(name): value for name, value in words.items()}
    return codec.with_contents(
        moved, {"plain": plain, "mappings": {"problem.groups": list(groups)}, "objects": objects}
    )


def _renumbered(design: Design) -> Design:
    """With codes that count from 0 again, without gaps."""

    def recoded(old: Ints) -> Ints:
        return factorise([None if code < 0 else code for code in old.tolist()])

    kept_series = dict.fromkeys(code for code in design.series.tolist() if code >= 0)
    return replace(
        design,
        series=recoded(design.series),
        condition=recoded(design.condition),
        group=recoded(design.group),
        series_names=tuple(design.series_names[code] for code in kept_series if design.series_names),
    )
