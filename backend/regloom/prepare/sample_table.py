"""The sample columns, typed, for networks and for activity: what each holds, with no guess at what to do with it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.design_spec import ColumnType, DerivedColumn
from regloom.core.errors import InputError
from regloom.core.missing import is_missing
from regloom.core.words import examples, quoted
from regloom.io.readers.samples import CONDITION_PARTS, label, standard_columns
from regloom.io.tables import Columns, Names
from regloom.io.text.headings import heading_key, numbered
from regloom.prepare.column_types import natural_key, read_labels
from regloom.prepare.times import read_time
from regloom.prepare.vocabulary import Hint, are_sexes, find_control, has_control, heading_hint
from regloom.stats.design import codes as combined

_MOST_READ = 5000
"""A column with more labels than this, such as the cells' barcodes or depths, is typed by its first ones."""
_ORDERED: tuple[ColumnType, ...] = ("numbers", "times", "doses")
SEPARATOR = " / "


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    codes: Ints
    """(n_samples,) indices of `levels`, with -1 where the value is missing."""
    levels: Names
    """As first spelled, and in their own order: amounts by size, and words alphabetically."""
    type: ColumnType = "groups"
    hint: Hint = ""
    """What its heading suggests."""
    amounts: Floats | None = None
    """(n_levels,) if every level reads as a number. Times with units are in minutes."""
    unit: str = ""
    odd: tuple[tuple[int, str], ...] = ()
    """The rows and cells that are no amount though the others are. They count as missing."""

    @classmethod
    def of(cls, name: str, cells: Sequence[str]) -> Self:
        places, spellings = pd.factorize(np.array(cells, dtype=object))
        hint = heading_hint(name)
        if len(spellings) > _MOST_READ:
            return cls._of_many(name, places, tuple(spellings), hint)
        keys = {spelling: _key(spelling) for spelling in sorted(spellings, key=natural_key)}
        first: dict[str, str] = {}
        for spelling, key in keys.items():
            first.setdefault(key, spelling)
        first.pop("", None)
        code = {key: number for number, key in enumerate(first)}
        codes = np.array([code.get(keys[spelling], -1) for spelling in spellings], dtype=np.int64)[places]
        levels = tuple(first.values())
        reading = read_labels(levels, np.bincount(codes + 1, minlength=len(levels) + 1)[1:], hint)
        if hint == "time" and reading.type != "times":
            hint = "condition"
        hint = hint or ("sex" if are_sexes(levels) else "")
        column = cls(name, codes, levels, reading.type, hint, reading.amounts, reading.unit)
        column = column._by_amount() if reading.type in _ORDERED else column
        return column if len(np.unique(column.codes)) > 1 else replace(column, type="constant")

    @classmethod
    def _of_many(cls, name: str, places: Ints, spellings: Names, hint: Hint) -> Self:
        start = [cell for cell in spellings[:_MOST_READ] if _key(cell)]
        if read_labels(start, np.ones(len(start), dtype=np.int64), "").type == "numbers" and hint in ("", "pseudotime"):
            return cls(name, places, spellings, "numbers", hint, as_numbers(spellings))._by_amount()
        filled = np.array([bool(cell) for cell in spellings])
        codes = np.where(filled, np.cumsum(filled) - 1, -1)[places]
        kind: ColumnType = "identifiers" if len(spellings) > len(places) / 2 else "groups"
        return cls(name, codes, tuple(filter(None, spellings)), kind, hint)

    def _by_amount(self) -> Self:
        """With one level for each amount, so that 60min is 1h, and without the labels that are none."""
        assert self.amounts is not None
        known = np.flatnonzero(~np.isnan(self.amounts))
        amounts, firsts, places = np.unique(self.amounts[known], return_index=True, return_inverse=True)
        recoded = np.full(len(self.levels) + 1, -1)
        recoded[known] = places
        codes = recoded[self.codes]
        lost = np.flatnonzero((codes < 0) & (self.codes >= 0)).tolist()
        odd = tuple((row, self.levels[self.codes[row]]) for row in lost if not is_missing(self.levels[self.codes[row]]))
        levels = tuple(self.levels[place] for place in known[firsts].tolist())
        return replace(self, codes=codes, levels=levels, amounts=amounts, odd=odd)

    @property
    def cells(self) -> Names:
        return tuple(np.array([*self.levels, ""], dtype=object)[self.codes].tolist())

    @property
    def values(self) -> Floats:
        """(n_samples,) each one's amount, or NaN."""
        if self.amounts is None:
            raise InputError(f"The column {quoted(self.name)} must hold numbers, but holds {examples(self.levels)}.")
        return np.append(self.amounts, np.nan)[self.codes]

    @cached_property
    def repeats(self) -> bool:
        """Whether some samples share a level."""
        return len(self.present()) < int(np.count_nonzero(self.codes >= 0))

    @cached_property
    def is_numbered(self) -> bool:
        """Whether its labels read like identifiers, such as P07, N61311 or B, and not like the names of kinds."""
        return all(len(level) == 1 or re.search(r"\d", level) for level in self.levels)

    @cached_property
    def is_set(self) -> bool:
        """Whether the experimenter set it, as with a time, a dose or a treatment. Such levels are no replicates."""
        worded = self.type == "groups" and not self.hint and not self.is_numbered and has_control(self.levels)
        return (
            worded
            or self._is_series
            or self.type in ("times", "doses")
            or self.hint in ("condition", "dose", "tissue", "cell_type")
        )

    @property
    def _is_series(self) -> bool:
        """Whether it holds round numbers that grow by factors, as 2, 6 and 24 do, or t0, t1 and so on."""
        if self.hint or self.type != "groups":
            return False
        if self.amounts is None:
            return all(re.fullmatch(r"(?i)t\d+", level) for level in self.levels) and self.levels[0][1:] == "0"
        amounts = np.sort(self.amounts)
        growing = np.all(amounts[1:] >= 1.5 * amounts[:-1]) and np.any(np.diff(amounts) != 1)
        return bool(
            growing and all(float(f"{one:.2g}") == one for one in amounts) and (amounts[0] == 0 or len(amounts) > 2)
        )

    @cached_property
    def control(self) -> tuple[int, bool]:
        """The level that is most like a control, and whether its name or its amount of zero tells so."""
        return (0, True) if self.type == "doses" else find_control(self.levels)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {_key(level).replace(" ", ""): code for code, level in reversed(list(enumerate(self.levels)))} | {
            level: code for code, level in enumerate(self.levels)
        }

    def find(self, written: str) -> int | None:
        """A level's code. Case and spaces do not matter, and nor does a time's spelling or the unit in its heading."""
        code = self._places.get(written, self._places.get(_key(written).replace(" ", "")))
        if code is not None or self.type != "times":
            return code
        time = read_time(written)
        same = (code for code, level in enumerate(self.levels) if time and time in _readings(level))
        return next(same, None)

    def level(self, written: str) -> int:
        if (code := self.find(written)) is None:
            raise InputError(
                f"No sample has {quoted(written)} in the column {quoted(self.name)}. It holds "
                f"{examples(self.levels, 20)}."
            )
        return code

    def present(self, among: Bools | Ints | slice = slice(None)) -> list[int]:
        """The levels that some of these samples have."""
        return [code for code in np.unique(self.codes[among]).tolist() if code >= 0]

    def take(self, samples: Ints) -> Self:
        return replace(self, codes=self.codes[samples])


def _readings(level: str) -> tuple[tuple[float, bool] | None, ...]:
    return read_time(level), read_time(level.partition(" ")[0])


def _key(cell: str) -> str:
    """Elsewhere 'null' is an empty cell, but here it is usually a genotype."""
    return "null" if cell in ("null", "Null") else label(cell)


def as_numbers(cells: Names) -> Floats:
    """(n_samples,) with NaN for a cell that is no finite number."""
    values = np.asarray(pd.to_numeric(pd.Series(cells).str.replace(",", "."), errors="coerce"), dtype=float)
    return np.where(np.isfinite(values), values, np.nan)


def crossed(*columns: Column) -> Ints:
    """(n_samples,) the combinations of some columns, numbered in their order, with -1 where any is missing."""
    known = np.all([column.codes >= 0 for column in columns], axis=0)
    codes = np.full(len(known), -1)
    codes[known] = combined(*(column.codes[known] for column in columns))
    return codes


def condition_sources(columns: Columns) -> Names:
    """The columns that `condition` only joins or copies, as it does if the sheet has none of its own."""
    if "condition" not in columns:
        return ()
    parts = {name: cells for name, cells in columns.items() if re.fullmatch(CONDITION_PARTS, heading_key(name))}
    if parts and standard_columns(parts)[0]["condition"] == columns["condition"]:
        return tuple(parts)
    return tuple(name for name, cells in columns.items() if name != "condition" and cells == columns["condition"])[:1]


def heading_of(columns: Mapping[str, object], name: str, purpose: str) -> str:
    """A column's own heading, from a name in any case. `purpose` ends the sentence that refuses an unknown one."""
    heading = name if name in columns else {column.casefold(): column for column in columns}.get(name.casefold())
    if heading is None:
        known = f"The columns are {examples(columns, 20)}." if columns else "Add a sample sheet that has it."
        raise InputError(f"There is no sample column '{name}' to {purpose}. {known}")
    return heading


class SampleTable(Mapping[str, Column]):
    """The sheet's columns by heading, and then any that were derived from them."""

    def __init__(
        self,
        samples: Names,
        columns: Sequence[Column],
        derived: Sequence[DerivedColumn] = (),
        made: Mapping[str, Names] | None = None,
    ) -> None:
        self.samples = samples
        self.made = made or {}
        """The sources of `condition`, if the reader made it from other columns."""
        self.derived = {recipe.name: recipe for recipe in derived}
        self._columns = {column.name: column for column in columns}

    @classmethod
    def of(cls, samples: Names, columns: Columns) -> Self:
        sources = condition_sources(columns)
        typed = [Column.of(name, cells) for name, cells in columns.items()]
        if len(sources) == 1:
            typed = [replace(one, hint=one.hint or "condition") if one.name in sources else one for one in typed]
        return cls(samples, typed, made={"condition": sources} if sources else None)

    def __getitem__(self, name: str) -> Column:
        return self._columns[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    @property
    def given(self) -> list[Column]:
        """The sheet's own columns."""
        return [column for name, column in self._columns.items() if name not in self.derived]

    def named(self, name: str, purpose: str) -> Column:
        """The column that the user means, which the reader may have given a standard heading: 'Day' is 'time'."""
        known = name in self or any(heading.casefold() == name.casefold() for heading in self)
        standard = name if known else next(iter(standard_columns({name: ()})[0]))
        column = self[heading_of(self, standard if standard in self else name, purpose)]
        if not column.levels:
            raise InputError(f"The sample column {quoted(name)} is empty.")
        return column

    def take(self, rows: Ints) -> "SampleTable":
        samples = tuple(self.samples[row] for row in rows.tolist())
        return SampleTable(
            samples, [column.take(rows) for column in self.values()], list(self.derived.values()), self.made
        )

    def copy(self) -> "SampleTable":
        return SampleTable(self.samples, list(self.values()), list(self.derived.values()), self.made)

    def derive(
        self,
        name: str,
        sources: Sequence[str] = (),
        labels: Mapping[str, str] | None = None,
        cuts: tuple[float, ...] | None = None,
    ) -> Column:
        """Add a column that is made from others, as `DerivedColumn` describes. A name that is taken gains a number."""
        recipe = DerivedColumn(name=name, sources=tuple(sources), labels=dict(labels or {}), cuts=cuts)
        if self.derived.get(name) == recipe:
            return self[name]
        recipe = recipe.model_copy(update={"name": numbered([*self, name])[-1]})
        if sources and cuts:
            values = self.named(sources[0], "cut").values
            cells = np.select([values <= cuts[0], values >= cuts[1]], ["low", "high"], "").tolist()
        elif sources:
            parts = [self.named(source, "derive a column from") for source in sources]
            _, firsts, places = np.unique(
                combined(*(part.codes for part in parts)), return_index=True, return_inverse=True
            )
            rows = zip(*(part.take(firsts).cells for part in parts), strict=True)
            made = [labels.get(SEPARATOR.join(row), "") if labels else " ".join(filter(None, row)) for row in rows]
            cells = np.array(made, dtype=object)[places].tolist()
        else:
            cells = [recipe.labels.get(sample, "") for sample in self.samples]
        self.derived[recipe.name] = recipe
        self._columns[recipe.name] = column = replace(Column.of("", cells), name=recipe.name)
        return column

    def sources_of(self, name: str) -> list[str]:
        """The columns of the sheet, or those made from the samples' names, on which a column rests."""
        sources = self.derived[name].sources if name in self.derived else self.made.get(name, ())
        return [origin for source in sources for origin in self.sources_of(source)] or [name]
