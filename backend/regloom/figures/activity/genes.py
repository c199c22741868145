"""Volcano plots: a contrast's genes, and a regulator's targets among them."""

import numpy as np
import pandas as pd

from regloom.figures.activity import words
from regloom.figures.activity.results import ActivityResults, Row, names_in
from regloom.figures.choice import Choice
from regloom.figures.figure import Figure, Spec
from regloom.figures.marks import amount, keyed, layer, point_names, present, short, ticks, zero_line
from regloom.figures.style import DOWN, PALE, UP

_HEIGHT = 230
_LEAST_P = 1e-300
_NAMED = 8
_MOST_POINTS = 250
"""Those that can be hovered over. The rest are merged where they overlap, which keeps a report small."""
_GRAIN = 2.5
"""Pixels. Points that are nearer than this cannot be told apart."""


def gene_volcano(run: ActivityResults, choice: Choice) -> Figure | None:
    """Every gene of a contrast, red where it goes up and blue where it goes down."""
    if not run.has("genes"):
        return None
    contrast = run.contrast(choice.contrast)
    genes = run.genes(contrast["contrast"])
    points, axis = _placed(genes, words.change_title(run, contrast))
    if not len(points):
        return None
    counts, fdr = genes["change"].value_counts(), run.fdr
    up, down = (f"{way.capitalize()} ({counts.get(way, 0):,})" for way in ("up", "down"))
    tested = genes["q_value"].notna().any()
    rest = "No clear change" if tested else "Genes"
    points["kind"] = points["change"].map({"up": up, "down": down, "": rest})
    sides = [points[points["x"] * sign > 0].head(_NAMED // 2 + 1) for sign in (1, -1)]
    layers = _volcano(
        points, points.head(_MOST_POINTS), pd.concat(sides), {up: UP, down: DOWN, rest: PALE}, axis, choice
    )
    passing = f"Coloured genes pass a false discovery rate of {fdr}." if tested else "They have no error rate."
    return Figure(
        f"Genes in {contrast['contrast']}",
        f"Genes to the right are higher {words.higher(contrast)}. {passing}",
        layers,
        choice.width,
        _HEIGHT,
        genes.drop(columns="name"),
    )


def target_volcano(run: ActivityResults, choice: Choice) -> Figure | None:
    """A regulator's targets among all genes."""
    if not run.has("genes"):
        return None
    contrast, score = run.contrast(choice.contrast), run.score(choice.regulator, choice.contrast)
    known = run.rows("regulons", regulator=score["regulator"]).drop_duplicates("target")
    genes = run.genes(contrast["contrast"])
    genes = genes.assign(weight=genes["gene"].map(known.set_index("target")["weight"]))
    points, axis = _placed(genes, words.change_title(run, contrast))
    if not len(points):
        return None
    colours = {"Activated": UP, "Repressed": DOWN, "Other genes": PALE}
    activated, repressed, other = colours
    points["kind"] = np.select([points["weight"] > 0, points["weight"] < 0], [activated, repressed], other)
    targets = points[points["weight"].notna()]
    layers = _volcano(points, targets.head(_MOST_POINTS), _leading(targets, score), colours, axis, choice)
    return Figure(
        f"Targets of {score['regulator']} in {contrast['contrast']}",
        f"Genes to the right are higher {words.higher(contrast)}. If it is more active, its red targets lie to the "
        "right and its blue ones to the left. A target of unknown sign is red.",
        layers,
        choice.width,
        _HEIGHT,
        genes[genes["weight"].notna()].drop(columns=["name", "change"]),
    )


def _leading(targets: pd.DataFrame, score: Row) -> pd.DataFrame:
    by_name = targets.drop_duplicates("name").set_index("name", drop=False)
    return by_name.loc[[name for name in names_in(score["leading_targets"]) if name in by_name.index][:_NAMED]]


def _placed(genes: pd.DataFrame, change: str) -> tuple[pd.DataFrame, tuple[str, str]]:
    """The genes that have an `x` and a `y`, and the axes' titles. Without p-values, the height is the gene's level."""
    has_changes = genes["log2_fold_change"].notna().any()
    x = genes["log2_fold_change" if has_changes else "t"]
    heights = {
        "\N{MINUS SIGN}log10 p-value": -np.log10(genes["p_value"].clip(lower=_LEAST_P)),
        "Mean log2 expression": genes["mean_expression"],
    }
    title = next((title for title, values in heights.items() if pd.notna(values).any()), "Size of the change")
    points = genes.assign(x=x, y=heights.get(title, x.abs()), label=genes["name"])
    drawn = np.isfinite(points["x"]) & np.isfinite(points["y"])
    return points[drawn].copy(), (change if has_changes else "Test statistic", title)


def _volcano(
    points: pd.DataFrame,
    single: pd.DataFrame,
    named: pd.DataFrame,
    colours: dict[str, str],
    titles: tuple[str, str],
    choice: Choice,
) -> list[Spec]:
    """The last of `colours` is the background's."""
    frame = choice.width - 60
    colour = keyed("kind", present(colours, points["kind"]), choice.width)
    runs = _merged(points.drop(single.index), points, frame)
    runs = runs.sort_values("kind", key=lambda kinds: kinds != list(colours)[-1], kind="stable")
    tips = [f"{name}: {short(x)}" for name, x in zip(single["name"], single["x"], strict=True)]
    across, up = amount("x", titles[0], ticks(choice.width)), amount("y", titles[1])
    return [
        layer(
            runs, "rule", {"strokeWidth": 3.4, "strokeCap": "round"}, x=across, x2={"field": "end"}, y=up, color=colour
        ),
        zero_line("x"),
        layer(
            single.assign(tip=tips), "circle", {"size": 17, "opacity": 0.9}, x=amount("x"), y=amount("y"), color=colour
        ),
        *point_names(named.drop(columns="name"), points, frame, _HEIGHT),
    ]


def _merged(some: pd.DataFrame, among: pd.DataFrame, width: int) -> pd.DataFrame:
    """Points that touch from left to right, as one stroke from `x` to `end`: hundreds, for any number of genes."""
    across, up = (
        np.ptp(among[axis].to_numpy()) / pixels * _GRAIN or 1 for axis, pixels in (("x", width), ("y", _HEIGHT))
    )
    rows = some[["kind", "x", "y"]].assign(line=some["y"] // up).sort_values(["kind", "line", "x"])
    starts = (rows["x"].diff() > across) | (rows["line"].diff() != 0) | (rows["kind"] != rows["kind"].shift())
    strokes = rows.groupby(starts.cumsum())
    return strokes.agg(kind=("kind", "first"), x=("x", "min"), end=("x", "max"), y=("y", "mean"))
