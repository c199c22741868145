"""Activities in each sample or cell."""

import numpy as np
import pandas as pd

from regloom.core.arrays import Bools, Floats
from regloom.core.problem import standardise
from regloom.figures.activity.results import ActivityResults, Row, best, free_heading
from regloom.figures.choice import Choice
from regloom.figures.figure import Figure
from regloom.figures.heat import HEAT_ROW, heat_layers
from regloom.figures.marks import palette, shaded
from regloom.figures.strips import strips
from regloom.io.text.headings import numbered

_MOST_GROUPS = 12
_HEAT_ROWS = 30
_MOST_HEAT_COLUMNS = 120


def by_group(run: ActivityResults, choice: Choice) -> Figure | None:
    """One regulator's activity in each group."""
    if not run.sample_regulators:
        return None
    regulator = choice.regulator or run.score("", choice.contrast)["regulator"]
    if regulator not in run.sample_regulators:
        return None
    return in_groups(run, regulator, run.activities(regulator), choice)


def in_groups(run: ActivityResults, name: str, values: Floats, choice: Choice) -> Figure | None:
    """Of many groups, those in the level that the contrast was made in."""
    contrast = run.contrast(choice.contrast) if choice.contrast else {}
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


def _within(run: ActivityResults, contrast: Row, count: int) -> tuple[str, Bools]:
    """The level that a contrast was made in, and its samples. The level "WT, 2h" of `genotype` is WT."""
    if run.is_grouping(contrast.get("within")):
        outer = run.levels(contrast["within"])
        if fitting := [name for name in outer.categories if f"{contrast['level']}, ".startswith(f"{name}, ")]:
            level = max(fitting, key=len)
            return level, np.asarray(outer == level)
    return "", np.ones(count, dtype=bool)


def heat_map(run: ActivityResults, choice: Choice) -> Figure | None:
    """The leading regulators by samples. Many samples are averaged with their neighbours in a group."""
    names = _heat_rows(run, choice)
    if not names:
        return None
    activities = np.array([run.activities(name) for name in names])
    scaled, samples = standardise(activities), run.network.tables["per_sample"]["sample"]
    groups = run.conditions if choice.column is None else run.levels(choice.column) if choice.column else None
    is_grouped = groups is not None and (choice.column is None or run.is_grouping(choice.column))
    codes = np.zeros(len(samples), int) if groups is None else groups.codes.astype(int)
    order = np.argsort(codes, kind="stable")
    # A measurement such as age has too many values to keep apart, and only orders the samples.
    blocks = codes[order] if is_grouped else codes * 0
    pooled = -(-len(samples) // _MOST_HEAT_COLUMNS)
    if run.unit == "cells" and is_grouped:
        pooled = len(samples)
    starts = np.flatnonzero((np.arange(len(order)) - np.searchsorted(blocks, blocks)) % pooled == 0)
    sizes, firsts = np.diff(starts, append=len(order)), order[starts]
    levels = None if groups is None else groups[firsts].tolist()
    columns = [
        f"{samples[at]} and {size - 1:,} more" if size > 1 else samples[at]
        for at, size in zip(firsts, sizes, strict=True)
    ]
    if levels and pooled == len(samples):
        columns = levels
    means, shades = (np.add.reduceat(each[:, order], starts, axis=1) / sizes for each in (activities, scaled))
    table = pd.DataFrame(means.T, columns=numbered(["sample", *names])[1:])
    table.insert(0, "sample", columns)
    if levels:
        table.insert(1, free_heading(choice.column or "group", list(table.columns)), levels)
    shade = shaded("value", "Activity, in SD from the regulator's mean", 2 if pooled == 1 else _reach(shades))
    strip = levels if is_grouped and columns != levels else None
    layers = heat_layers(shades, pd.DataFrame({"label": names, "pick": names}), columns, strip, shade, choice.width)
    which = "The regulators that differ most"
    if run.contrasts:
        which = f"The leading findings of {run.contrast(choice.contrast)['contrast']}, with the most raised at the top"
    averaged = f" A column is the mean of up to {sizes.max():,} {run.unit}." if pooled > 1 else ""
    return Figure(
        f"Heat map of regulators by {run.unit}",
        f"{which}. Red is above the regulator's mean over all {run.unit}, and blue is below.{averaged}",
        layers,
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
        return sorted(known, key=lambda name: -np.nanstd(run.activities(name)))[:count]
    rows = run.ranked(choice.contrast) if choice.one_by_one else run.findings(choice.contrast)
    shown = best(rows[rows["regulator"].isin(list(known))], count)
    return shown.sort_values("score", ascending=False, kind="stable")["regulator"].tolist()
