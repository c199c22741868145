"""Activities in each sample or cell."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.problem import standardise
from regloom.figures.activity.results import ActivityResults, Row, best, free_heading
from regloom.figures.choice import Choice
from regloom.figures.figure import Figure
from regloom.figures.heat import HEAT_ROW, heat_layers
from regloom.figures.marks import palette, shaded
from regloom.figures.points import scatter_layers
from regloom.figures.strips import strips
from regloom.io.text.headings import numbered

_MOST_GROUPS, _MOST_POINTS = 12, 2000
_HEAT_ROWS = 30
_MOST_HEAT_COLUMNS = 120


def by_group(run: ActivityResults, choice: Choice) -> Figure | None:
    """One regulator's activity in each group."""
    if not run.sample_regulators:
        return None
    regulator = choice.regulator or run.first_regulator(choice.contrast)
    if regulator not in run.sample_regulators:
        return None
    return in_groups(run, regulator, run.activities(regulator), choice)


def in_groups(run: ActivityResults, name: str, values: Floats, choice: Choice) -> Figure | None:
    """Of many groups, those in the level that the contrast was made in."""
    if choice.column:
        run.network.tables["samples"].select([choice.column])  # It refuses a column that the samples lack.
    contrast = run.contrast(choice.contrast) if choice.contrast or len(run.contrasts) == 1 else {}
    if contrast.get("kind") == "slope" and not choice.column and (along := _along(run, name, values, contrast, choice)):
        return along
    groups = run.levels(choice.column) if choice.column and run.is_grouping(choice.column) else run.conditions
    if groups is None:
        groups = pd.Categorical.from_codes(np.zeros(len(values), int), pd.Index(["All"]))
    level, inside = _within(run, contrast if len(groups.categories) > _MOST_GROUPS else {}, len(values))
    samples = pd.DataFrame({"group": groups, "activity": values})[inside]
    names = run.network.tables["per_sample"].select(["sample"])
    return strips(
        samples.dropna(),
        lambda rows: names.take(rows)["sample"],
        palette(groups.categories),
        title=f"Activity of {name} by group" + (f", in {level}" if level else ""),
        axis=f"Activity of {name}",
        unit=run.unit.removesuffix("s"),
        width=choice.width,
    )


def _along(run: ActivityResults, name: str, values: Floats, contrast: Row, choice: Choice) -> Figure | None:
    """Against the numbers that a slope was fitted on. None for doses with units, which are drawn as groups."""
    samples, column = run.network.tables["samples"], contrast["column"]
    if column not in samples.names:
        return None
    numbers = pd.to_numeric(pd.Series(samples[column]), errors="coerce")
    if 2 * numbers.count() < len(numbers):
        return None
    table = pd.DataFrame({"name": samples["sample"], "x": numbers, "y": values})
    points = table.iloc[:: -(-len(table) // _MOST_POINTS)]
    thinned = f" An even {len(points):,} of {len(table):,} are drawn." * (len(points) < len(table))
    return Figure(
        f"Activity of {name} by {column}",
        f"A point is a {run.unit.removesuffix('s')}.{thinned}",
        scatter_layers(points, (column, f"Activity of {name}"), None, choice.width),
        choice.width,
        150,
        table.set_axis(list(numbered(["sample", column, "activity"])), axis=1),
    )


def _within(run: ActivityResults, contrast: Row, count: int) -> tuple[str, Bools]:
    """The level that a contrast was made in, and its samples. The level "WT, 2h" of `genotype` is WT."""
    if run.is_grouping(contrast.get("within")):
        outer = run.levels(contrast["within"])
        if fitting := [name for name in outer.categories if f"{contrast['level']}, ".startswith(f"{name}, ")]:
            level = max(fitting, key=len)
            return level, np.asarray(outer == level)
    return "", np.ones(count, dtype=bool)


@dataclass(frozen=True)
class _Columns:
    """The columns of a heat map, each of one sample or of some neighbours in a group."""

    order: Ints
    """(n_samples,) from left to right."""
    starts: Ints
    """(n_columns,) places in `order`."""
    names: list[str]
    levels: list[str] | None
    is_grouped: bool
    """False for a measurement such as age, which has too many values to keep apart and only orders the samples."""

    @property
    def sizes(self) -> Ints:
        return np.diff(self.starts, append=len(self.order))

    def means(self, values: Floats) -> Floats:
        return np.asarray(np.add.reduceat(values[:, self.order], self.starts, axis=1) / self.sizes)


def _columns(run: ActivityResults, column: str | None) -> _Columns:
    samples = run.network.tables["per_sample"]["sample"]
    groups = run.conditions if column is None else run.levels(column) if column else None
    is_grouped = groups is not None and (column is None or run.is_grouping(column))
    codes = np.zeros(len(samples), int) if groups is None else groups.codes.astype(int)
    order = np.argsort(codes, kind="stable")
    blocks = codes[order] * is_grouped
    is_whole_groups = run.unit == "cells" and is_grouped
    pooled = len(samples) if is_whole_groups else -(-len(samples) // _MOST_HEAT_COLUMNS)
    starts = np.flatnonzero((np.arange(len(order)) - np.searchsorted(blocks, blocks)) % pooled == 0)
    firsts, others = order[starts], np.diff(starts, append=len(order)) - 1
    levels = None if groups is None else groups[firsts].tolist()
    names = [name + f" and {more:,} more" * bool(more) for name, more in zip(samples[firsts], others, strict=True)]
    return _Columns(order, starts, levels if levels and is_whole_groups else names, levels, is_grouped)


def heat_map(run: ActivityResults, choice: Choice) -> Figure | None:
    """The leading regulators by samples. Many samples are averaged with their neighbours in a group."""
    names = _heat_rows(run, choice)
    if not names:
        return None
    activities, columns = np.array([run.activities(name) for name in names]), _columns(run, choice.column)
    shades, pooled = columns.means(standardise(activities)), columns.sizes.max()
    table = pd.DataFrame(columns.means(activities).T, columns=numbered(["sample", *names])[1:])
    table.insert(0, "sample", columns.names)
    if columns.levels:
        table.insert(1, free_heading(choice.column or "group", list(table.columns)), columns.levels)
    shade = shaded("value", "Activity, in SD from the regulator's mean", 2 if pooled == 1 else _reach(shades))
    strip = columns.levels if columns.is_grouped and columns.names != columns.levels else None
    rows = pd.DataFrame({"label": names, "pick": names})
    which = "The regulators that differ most"
    if run.contrasts:
        name = run.contrast(choice.contrast)["contrast"]
        rows["strong"] = rows["label"].isin(run.ranked(name).query("selected")["regulator"])
        bold = ", with the selected in bold" * any(rows["strong"])
        which = f"The leading regulators of {name}{bold}: first those that rise, then those that fall"
    averaged = f" A column is the mean of up to {pooled:,} {run.unit}." if pooled > 1 else ""
    return Figure(
        f"Heat map of regulators by {run.unit}",
        f"{which}. Red is above the regulator's mean over all {run.unit}, and blue is below.{averaged}",
        heat_layers(shades, rows, columns.names, strip, shade, choice.width),
        choice.width,
        HEAT_ROW * len(names),
        table,
        {"color": "independent"},
    )


def _reach(shades: Floats) -> float:
    """Means vary less than samples do."""
    return float(np.clip(np.ceil(2 * np.abs(shades).max()) / 2, 0.5, 2))


def _heat_rows(run: ActivityResults, choice: Choice) -> list[str]:
    count, known = choice.count or _HEAT_ROWS, run.sample_regulators
    if not run.contrasts:
        return run.most_variable()[:count]
    rows = run.ranked(choice.contrast) if choice.one_by_one else run.findings(choice.contrast)
    shown = best(rows[rows["regulator"].isin(list(known))], count)
    return shown.sort_values("score", key=lambda scores: scores < 0, kind="stable")["regulator"].tolist()
