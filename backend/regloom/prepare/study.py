"""Prepared data: the problem for the engines, with the names and the history that people need beside it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Self

import numpy as np

from regloom.core.arrays import Ints, array_text, load_arrays, save_arrays, text_array
from regloom.core.problem import Design, Problem, ProteinPairs
from regloom.core.record import InputFile, Model, NameMatch, Notice, Step
from regloom.io.tables import Columns, Names
from regloom.prepare.design import codes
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

    def subset(self, samples: Ints) -> Self:
        """The study of some samples, given as ascending indices. A gene may be constant among them."""
        problem = self.problem
        smaller = replace(
            problem, values=problem.values.take(samples, axis=1), design=_renumbered(problem.design.take(samples))
        )
        names = tuple(self.samples[sample] for sample in samples)
        return replace(self, problem=smaller, samples=names, annotations=take(self.annotations, samples))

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
        if design.removed_batch is not None:
            arrays["removed_batch"] = design.removed_batch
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
            removed_batch=arrays.get("removed_batch"),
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


def _renumbered(design: Design) -> Design:
    """With codes that count from 0 again, without gaps."""

    def recoded(old: Ints) -> Ints:
        return codes([None if code < 0 else code for code in old.tolist()])

    kept_series = dict.fromkeys(code for code in design.series.tolist() if code >= 0)
    return replace(
        design,
        series=recoded(design.series),
        condition=recoded(design.condition),
        group=recoded(design.group),
        series_names=tuple(design.series_names[code] for code in kept_series if design.series_names),
    )
