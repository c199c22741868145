"""Pathways and gene sets, drawn as regulators are."""

import pandas as pd

from regloom.core.errors import InputError
from regloom.core.words import counted, listed, quoted
from regloom.figures.activity import samples, timing, words
from regloom.figures.activity.dots import DOT_ROW, score_dots
from regloom.figures.activity.ranking import bars_height, score_bars
from regloom.figures.activity.results import ActivityResults, best
from regloom.figures.choice import Choice
from regloom.figures.figure import Figure
from regloom.figures.marks import palette
from regloom.regulons.pathways.wording import pathway_label

_BARS, _MOST_DOT_ROWS, _CURVES = 14, 200, 6


def collections(run: ActivityResults) -> list[str]:
    return list(dict.fromkeys(run.network.tables["pathways"]["collection"])) if run.has("pathways") else []


def _collection(run: ActivityResults, choice: Choice) -> str:
    known = collections(run)
    if choice.collection not in ("", *known):
        raise InputError(f"There is no collection {quoted(choice.collection)}. The run has {listed(known) or 'none'}.")
    return choice.collection or next(iter(known), "")


def leading(run: ActivityResults, contrast: str, collection: str) -> pd.DataFrame:
    """The pathways, best first, without those that rest on the same genes as a stronger one.

    Each has its `label`, and the number that are `similar` to it.
    """
    rows = run.rows("pathways", contrast=contrast, collection=collection)
    follows = (rows["group"] != "") & (rows["group"] != rows["pathway"])
    leaders = rows[~follows]
    similar = leaders["pathway"].map(rows["group"][follows].value_counts()).fillna(0).astype(int)
    return leaders.assign(label=leaders["pathway"].map(pathway_label), similar=similar)


def bars(run: ActivityResults, choice: Choice) -> Figure | None:
    """A collection's leading pathways in one contrast."""
    if not (collection := _collection(run, choice)):
        return None
    contrast = run.contrast(choice.contrast)
    shown = best(leading(run, contrast["contrast"], collection), choice.count or _BARS)
    if not len(shown):
        return None
    notes = [f"and {counted(count, 'similar set')}" * bool(count) for count in shown["similar"]]
    rows = shown.assign(pick=shown["pathway"], note=notes)
    return Figure(
        f"{collection} pathways in {contrast['contrast']}",
        words.explained(contrast, run.unit)
        + f" {words.GREY_BARS}" * (contrast["tested"] and not shown["selected"].all()),
        score_bars(rows, contrast, "Pathway score", choice.width),
        choice.width,
        bars_height(rows),
        shown.drop(columns="label"),
    )


def by_group(run: ActivityResults, choice: Choice) -> Figure | None:
    """One pathway's activity in each group."""
    if not run.has("pathway_per_sample"):
        return None
    activities, name = run.network.tables["pathway_per_sample"], choice.pathway
    # A set goes by its own name, unless an earlier collection has taken that.
    heading = next(
        (each for each in (f"{name} ({_collection(run, choice)})", name) if each in activities.names[1:]), ""
    )
    return samples.in_groups(run, pathway_label(name), activities.numbers(heading), choice) if heading else None


def dot_plot(run: ActivityResults, choice: Choice) -> Figure | None:
    """A collection's leading pathways in every contrast."""
    if not (collection := _collection(run, choice)) or len(run.contrasts) < 2:
        return None
    names: dict[str, None] = {}
    for contrast in run.drawn_contrasts:
        first = best(leading(run, contrast, collection), choice.count or 4)
        names |= dict.fromkeys(first["pathway"][first["selected"] | (not run.contrasts[contrast]["tested"])])
    shown = list(names)[:_MOST_DOT_ROWS]
    if not shown:
        return None
    table = run.rows("pathways", contrast=run.drawn_contrasts, collection=collection, pathway=shown)
    rows = pd.DataFrame({"label": list(map(pathway_label, shown)), "pick": shown})
    layers = score_dots(table.assign(pick=table["pathway"]), rows, run, "Pathway score", choice.width)
    caption = f"The leading pathways of each contrast. {words.dot_colours(run)}"
    return Figure(f"{collection} pathways by contrast", caption, layers, choice.width, DOT_ROW * len(rows), table)


def curves(run: ActivityResults, choice: Choice) -> Figure | None:
    """The pathways that change most in a time course."""
    if not run.has("pathway_timing"):
        return None
    where = {"course": timing.chosen_course(run, choice), "collection": _collection(run, choice)}
    rows = run.rows("pathway_time_course", **where, pathway=run.rows("pathway_timing", **where)["pathway"].tolist())
    names = rows["activity"].abs().groupby(rows["pathway"]).max().nlargest(choice.count or _CURVES).index
    if not len(names):
        return None
    rows = rows[rows["pathway"].isin(names)].assign(name=rows["pathway"].map(pathway_label))
    title = f"{where['collection']} pathways over time in {where['course']}"
    return timing.over_time(run, rows, "name", palette(map(pathway_label, names)), title, choice)
