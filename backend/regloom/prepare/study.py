"""Prepared data: the problem for the engines, with the names and the history that people need beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from regloom.core.arrays import Ints, array_text, load_arrays, save_arrays, text_array
from regloom.core.problem import Design, Problem, ProteinPairs
from regloom.core.record import InputFile, Model, NameMatch, Notice, Step
from regloom.formats.tables import Columns, Names
from regloom.prepare.design import codes
from regloom.prepare.matching import GeneIndex, Match
from regloom.prepare.samples import take

_DESIGN_ARRAYS = ("series", "time", "condition", "group", "perturbation_on", "deleted", "overexpressed")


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

    @cached_property
    def _index(self) -> GeneIndex:
        return GeneIndex(self.problem.genes, self.identifiers)

    def match(self, names: Sequence[str], role: str) -> Match:
        return self._index.match(names, role)

    def find(self, names: Sequence[str]) -> Ints:
        """The gene that each id, symbol or alias names, or -1."""
        return self.match(names, "genes").index

    def subset(self, *, genes: Ints | None = None, samples: Ints | None = None) -> Self:
        """The study of some genes and samples, given as indices. The caller checks that the genes still vary."""
        problem = self.problem
        rows = np.arange(problem.n_genes) if genes is None else np.unique(genes)
        columns = np.arange(problem.n_samples) if samples is None else np.unique(samples)
        new_gene, new_sample = _positions(rows, problem.n_genes), _positions(columns, problem.n_samples)
        ppi = problem.ppi
        if ppi is not None:
            inside = (new_gene[ppi.first] >= 0) & (new_gene[ppi.second] >= 0)
            score = None if ppi.score is None else ppi.score[inside]
            ppi = ProteinPairs(new_gene[ppi.first[inside]], new_gene[ppi.second[inside]], score)
        smaller = Problem(
            values=problem.values[np.ix_(rows, columns)],
            genes=tuple(problem.genes[row] for row in rows),
            regulators=np.flatnonzero(np.isin(rows, problem.regulators)),
            design=_design_of(problem.design, columns, new_sample, new_gene),
            ppi=ppi,
            groups={name: np.flatnonzero(np.isin(rows, members)) for name, members in problem.groups.items()},
        )
        return replace(
            self,
            problem=smaller,
            samples=tuple(self.samples[column] for column in columns),
            symbols=tuple(self.symbols[row] for row in rows),
            annotations=take(self.annotations, columns),
            identifiers=take(self.identifiers, rows),
        )

    def save(self, path: Path) -> None:
        problem, design = self.problem, self.problem.design
        words = _Words(
            genes=problem.genes,
            series_names=design.series_names,
            time_unit=design.time_unit,
            groups={name: tuple(members.tolist()) for name, members in problem.groups.items()},
            **{name: getattr(self, name) for name in _WORD_FIELDS},
        )
        arrays = {
            "words": text_array(words.model_dump_json()),
            "values": problem.values,
            "regulators": problem.regulators,
        }
        arrays |= {name: getattr(design, name) for name in _DESIGN_ARRAYS}
        if problem.ppi is not None:
            arrays |= {f"ppi_{name}": array for name, array in vars(problem.ppi).items() if array is not None}
        save_arrays(path, arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = load_arrays(path)
        words = _Words.model_validate_json(array_text(arrays["words"]))
        design = Design(
            **{name: arrays[name] for name in _DESIGN_ARRAYS},
            series_names=words.series_names,
            time_unit=words.time_unit,
        )
        ppi = None
        if "ppi_first" in arrays:
            ppi = ProteinPairs(arrays["ppi_first"], arrays["ppi_second"], arrays.get("ppi_score"))
        groups = {name: np.array(members, dtype=np.int64) for name, members in words.groups.items()}
        problem = Problem(arrays["values"], words.genes, arrays["regulators"], design, ppi, groups)
        return cls(problem, **{name: getattr(words, name) for name in _WORD_FIELDS})


_WORD_FIELDS = tuple(item.name for item in fields(Study) if item.name != "problem")


class _Words(Model):
    """The part of a stored study that is not arrays. A new field needs a default, so that older files open."""

    genes: Names
    series_names: Names
    time_unit: str
    groups: dict[str, tuple[int, ...]]
    samples: Names
    symbols: Names
    annotations: dict[str, Names]
    identifiers: dict[str, Names]
    removed: dict[str, str]
    removed_symbols: dict[str, str]
    scale: str
    raw_quantiles: tuple[float, ...]
    single_cell: bool
    steps: tuple[Step, ...]
    matches: tuple[NameMatch, ...]
    notices: tuple[Notice, ...]
    inputs: tuple[InputFile, ...]


def _positions(kept: Ints, count: int) -> Ints:
    positions = np.full(count, -1)
    positions[kept] = np.arange(len(kept))
    return positions


def _design_of(design: Design, columns: Ints, new_sample: Ints, new_gene: Ints) -> Design:
    def recoded(old: Ints) -> Ints:
        return codes([None if code < 0 else code for code in old[columns].tolist()])

    def moved(pairs: Ints) -> Ints:
        new = np.column_stack([new_sample[pairs[:, 0]], new_gene[pairs[:, 1]]])
        return np.asarray(new[(new >= 0).all(axis=1)])

    kept_series = dict.fromkeys(code for code in design.series[columns].tolist() if code >= 0)
    return Design(
        series=recoded(design.series),
        time=design.time[columns],
        condition=recoded(design.condition),
        group=recoded(design.group),
        perturbation_on=design.perturbation_on[columns],
        deleted=moved(design.deleted),
        overexpressed=moved(design.overexpressed),
        series_names=tuple(design.series_names[code] for code in kept_series if design.series_names),
        time_unit=design.time_unit,
    )
