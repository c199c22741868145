"""The edge schema that every method returns, and the finished network."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regloom.core.arrays import Arrays, Bools, Floats, Ints, ParallelArrays, ordered_keys
from regloom.core.context import DEFAULT_MAX_EDGES
from regloom.core.record import Notice, Record
from regloom.core.result_tables import ResultTable

GENE_COLUMNS = ("regulator", "target", "rival")
"""Columns that hold gene indices, with -1 for none."""
SUPPORT = ("not_seen", "supported", "contradicted")
"""The words for 0, 1 and -1 in the column `support`, which only a known edge has."""


@dataclass(frozen=True)
class DirectedPairs(ParallelArrays):
    regulator: Ints
    target: Ints
    row: Ints
    """Of the edge that each comes from."""

    @property
    def keys(self) -> Ints:
        return ordered_keys(self.regulator, self.target)


@dataclass(frozen=True)
class Edges:
    """Columns of equal length. An undirected pair is listed once; no gene regulates itself."""

    regulator: Ints
    target: Ints
    score: Floats
    sign: Ints
    """1, -1, or 0 where the method cannot tell."""
    directed: Bools
    selected: Bools
    p_value: Floats
    """NaN where the method cannot honestly give one; likewise `q_value`."""
    q_value: Floats
    extra: Arrays = field(default_factory=dict)
    """The method's own numeric or boolean columns, NaN where empty.

    Names that the explorer understands: `stability` (0 to 1), `direction_support` (0 to 1), `rank_<method>` (1 is
    best), `ppi` and `needs_ppi` (boolean), `ppi_score`, `rival` (a gene index or -1), `complex` (an index or -1).
    """

    def __len__(self) -> int:
        return len(self.score)

    @property
    def columns(self) -> dict[str, NDArray[Any]]:
        return {name: getattr(self, name) for name in STANDARD_COLUMNS} | dict(self.extra)

    @classmethod
    def from_columns(cls, columns: Arrays) -> Self:
        extra = {name: column for name, column in columns.items() if name not in STANDARD_COLUMNS}
        return cls(**{name: columns[name] for name in STANDARD_COLUMNS}, extra=extra)

    def take(self, rows: Ints | Bools | slice) -> Self:
        return self.from_columns({name: column[rows] for name, column in self.columns.items()})

    def both_ways(self, rows: Ints | Bools | slice = slice(None)) -> DirectedPairs:
        """The pairs of some distinct rows, in their order. An undirected edge is followed by its reverse."""
        rows = np.arange(len(self))[rows].repeat(2 - self.directed[rows])
        back, regulator, target = np.diff(rows, prepend=-1) == 0, self.regulator[rows], self.target[rows]
        return DirectedPairs(np.where(back, target, regulator), np.where(back, regulator, target), rows)

    def flag(self, name: str) -> Bools:
        """One of the method's true-or-false columns, all false if it has none such."""
        return self.extra.get(name, np.zeros(len(self), dtype=bool))

    def best(self, count: int) -> Self:
        """The strongest edges, best first, as `cut` keeps them. Ties go by gene name, so the order is reproducible.

        A run that is asked to rank fewer edges than usual ranks no more than that, even if more are selected.
        """
        order = np.lexsort((self.target, self.regulator, -self.score))
        rows = order[rows_kept(self.selected[order], count)]
        return self.take(rows if count >= DEFAULT_MAX_EDGES else rows[:count])

    def cut(self, count: int) -> Self:
        """The selected edges, and the first of the others up to `count` in all."""
        return self.take(rows_kept(self.selected, count))


def rows_kept(selected: Bools, count: int) -> Ints:
    """The rows of a ranking that a cut keeps: every selected one, however low, and the best others up to `count`."""
    return np.sort(np.argsort(~selected, kind="stable")[: max(count, int(selected.sum()))])


STANDARD_COLUMNS = tuple(column.name for column in fields(Edges) if column.name != "extra")


@dataclass(frozen=True)
class Network:
    genes: tuple[str, ...]
    symbols: tuple[str, ...]
    """A gene's symbol, or "" where none is known."""
    regulators: Ints
    edges: Edges
    """Best first, so that a row's position is its rank."""
    record: Record
    model: Arrays = field(default_factory=dict)
    """Fitted arrays that outlive the run, named `<method>.<array>`, such as smoothed trajectories."""
    tables: Mapping[str, ResultTable] = field(default_factory=dict)
    """The run's other results, by name."""

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(symbol or gene for gene, symbol in zip(self.genes, self.symbols, strict=True))

    def with_timings(self, seconds: Mapping[str, float]) -> Self:
        timings = {**{stage: round(spent, 3) for stage, spent in seconds.items()}, **self.record.timings}
        return replace(self, record=self.record.model_copy(update={"timings": timings}))

    def with_notices(self, notices: Iterable[Notice]) -> Self:
        """These come before the run's own."""
        return replace(self, record=self.record.model_copy(update={"notices": (*notices, *self.record.notices)}))

    def to_frame(self, rows: Ints | Bools | slice = slice(None)) -> pd.DataFrame:
        """The edge table as users see it, with genes and complexes by name and empty values as NA."""
        edges = self.edges.take(rows)
        names = dict.fromkeys(GENE_COLUMNS, _names(self.genes)) | {
            "complex": _names(c.name for c in self.record.complexes)
        }
        table: dict[str, Any] = {
            name: names[name][column] if name in names else column for name, column in edges.columns.items()
        }
        table["sign"] = pd.arrays.IntegerArray(edges.sign.astype(np.int8), edges.sign == 0)
        table |= {name: pd.array(table[name], dtype="Int64") for name in table if name.startswith("rank_")}
        if "support" in table:
            table["support"] = np.where(table["known"], np.array(SUPPORT, dtype=object)[table["support"]], None)
        if any(self.symbols):
            symbols = _names(self.symbols)
            table["regulator_symbol"], table["target_symbol"] = symbols[edges.regulator], symbols[edges.target]
        return pd.DataFrame(table)


def _names(names: Iterable[str]) -> NDArray[np.object_]:
    # The None at the end is what the index -1 picks.
    return np.array([name or None for name in (*names, "")], dtype=object)
