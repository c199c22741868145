"""Activities over time, and the order of events."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from regloom.core.errors import InputError
from regloom.core.words import listed, quoted
from regloom.figures.activity.results import ActivityResults, Row
from regloom.figures.choice import Choice
from regloom.figures.curves import curve_layers, time_title
from regloom.figures.figure import Figure
from regloom.figures.marks import ROW, amount, bands, keyed, layer, palette, present, row_names, short, ticks, zero_line
from regloom.figures.style import DOWN, LINE, MUTED, UP

_MOST_EVENTS, _MOST_CURVES = 30, 6
_HEIGHT = 230
_TIMES = ["onset", "onset_low", "onset_high", "peak", "peak_low", "peak_high"]
_HOUR, _DAY = 60, 24 * 60


@dataclass(frozen=True)
class Clock:
    """The unit that times are shown in."""

    unit: str
    size: float
    """How many of the stored unit it is."""
    title: str


def clock(run: ActivityResults) -> Clock:
    """Times with units are stored in minutes, which nobody would use for a course of days."""
    if any(one["kind"] == "pseudotime" for one in run.contrasts.values()):
        return Clock("", 1, "Pseudotime")
    unit, size, longest = run.time_unit, 1, run.network.tables["time_course"]["time"].max()
    if unit == "min" and longest > 2 * _HOUR:
        unit, size = ("h", _HOUR) if longest <= 3 * _DAY else ("d", _DAY)
    return Clock(unit, size, time_title(unit))


def courses(run: ActivityResults) -> list[str]:
    """The control's comes first."""
    names = list(dict.fromkeys(run.network.tables["time_course"]["course"])) if run.has("time_course") else []
    controls = {one["control"] for one in run.contrasts.values() if one["kind"] == "groups"}
    return sorted(names, key=lambda name: name not in controls)


def chosen_course(run: ActivityResults, choice: Choice) -> str:
    known = courses(run)
    if choice.course not in ("", *known):
        raise InputError(f"There is no time course {quoted(choice.course)}. The run has {listed(known, 12)}.")
    return choice.course or known[0]


def timed_findings(run: ActivityResults, course: str, *, one_by_one: bool = False) -> pd.DataFrame:
    """The findings that change in a course, strongest first: their timing, and the `score` where it is largest."""
    rows = run.rows("timing", course=course)
    rows = rows.sort_values("rank").drop(columns="rank") if "rank" in rows else _ranked(run, course, rows)
    follows = (rows["group"] != rows["regulator"]) & rows["group"].isin(rows["regulator"]) & (not one_by_one)
    members = rows[follows].groupby("group")["regulator"].agg(",".join)
    leaders = rows[~follows | rows["regulator"].isin(members.index)].drop(columns="group")
    return leaders.assign(members=leaders["regulator"].map(members).fillna("")).reset_index(drop=True)


def _ranked(run: ActivityResults, course: str, timing: pd.DataFrame) -> pd.DataFrame:
    """Release 0.2.0 stored no strength or finding with the times, so they are taken from the course's contrasts."""
    own = [name for name, one in run.contrasts.items() if one["kind"] == "time" and one["level"] == course]
    scores = run.rows("activity", contrast=own or list(run.contrasts), regulator=timing["regulator"].tolist())
    best = scores.iloc[np.lexsort((-scores["score"].abs(), ~scores["selected"]))].drop_duplicates("regulator")
    return best[["regulator", "score", "group"]].merge(timing, on="regulator")


def events(run: ActivityResults, choice: Choice) -> Figure | None:
    """When each of the strongest findings sets in and peaks."""
    if not run.has("time_course"):
        return None
    course, time = chosen_course(run, choice), clock(run)
    every = timed_findings(run, course, one_by_one=choice.one_by_one)
    table = every.head(choice.count or _MOST_EVENTS).sort_values(["onset", "peak"], kind="stable")
    if not len(table):
        return None
    table[_TIMES] /= time.size
    rows = table.assign(
        row=range(len(table)),
        label=table["regulator"],
        pick=table["regulator"],
        strong=table["score"].abs() >= table["score"].abs().max() / 2,
        way=np.where(table["direction"] > 0, "Rises", "Falls"),
        strength=table["score"].abs().fillna(1),
        shown=[short(score, 2) for score in table["score"]],
        tip=[
            f"{one['regulator']}: onset {short(one['onset'])}, peak {short(one['peak'])} {time.unit}"
            + (f", with {one['members'].replace(',', ', ')}" if one["members"] else "")
            for one in table.to_dict("records")
        ],
    )
    colour = keyed("way", present({"Rises": UP, "Falls": DOWN}, rows["way"]), choice.width)
    across = amount("onset", time.title, ticks(choice.width) | {"grid": True})
    thickness = {"field": "strength", "type": "quantitative", "scale": {"range": [0, 13], "zero": True}, "legend": None}
    beside = {"x": "width", "dx": 6, "align": "left", "color": MUTED}
    layers = [
        bands(rows),
        *row_names(rows, choice.width),
        layer(
            rows, "rule", {"opacity": 0.35}, x=across, x2={"field": "peak"}, y=ROW, color=colour, strokeWidth=thickness
        ),
        *(
            layer(rows.dropna(subset=low), "rule", x=amount(low), x2={"field": high}, y=ROW, color=colour)
            for low, high in (("onset_low", "onset_high"), ("peak_low", "peak_high"))
        ),
        layer(rows, "circle", {"size": 70, "opacity": 1}, x=amount("onset"), y=ROW, color=colour),
        layer(rows, "circle", {"size": 28, "opacity": 1, "color": "white"}, x=amount("onset"), y=ROW),
        layer(rows, "circle", {"size": 70, "opacity": 1}, x=amount("peak"), y=ROW, color=colour),
        layer(rows, "text", beside, y=ROW, text={"field": "shown"}),
        layer(pd.DataFrame({"word": ["Score"]}), "text", beside | {"y": -6}, text={"field": "word"}),
    ]
    caption = (
        "Each bar runs from a finding's onset (open dot), when it reaches half of its largest change, to its peak "
        "(filled dot). A thicker bar has a larger score."
        + " Thin lines are 95% intervals: where two overlap, the order is not settled."
        * rows["onset_low"].notna().any().item()
        + f" These are the {len(table)} strongest of {len(every):,}." * (len(every) > len(table))
    )
    table = table.assign(unit=time.unit) if time.unit else table
    return Figure(f"Onset and peak of each finding in {course}", caption, layers, choice.width, 19 * len(rows), table)


def curves(run: ActivityResults, choice: Choice) -> Figure | None:
    """The strongest findings of a course."""
    if not run.has("time_course"):
        return None
    course = chosen_course(run, choice)
    names = timed_findings(run, course)["regulator"].head(choice.count or _MOST_CURVES).tolist()
    if not names:
        return None
    rows = run.rows("time_course", course=course, regulator=names)
    return over_time(run, rows, "regulator", palette(names), f"The strongest findings over time in {course}", choice)


def regulator_curves(run: ActivityResults, choice: Choice) -> Figure | None:
    """One regulator in the chosen course, beside the other courses."""
    if not run.has("time_course"):
        return None
    course, every = chosen_course(run, choice), courses(run)
    regulator = choice.regulator or next(iter(timed_findings(run, course)["regulator"]), run.score("")["regulator"])
    shown = list(dict.fromkeys([course, *every]))[:_MOST_CURVES]
    rows, time = run.rows("time_course", course=shown, regulator=regulator), clock(run)
    if not len(rows):
        return None
    figure = over_time(
        run, rows, "course", present(palette(every), shown), f"Activity of {regulator} over time", choice
    )
    figure = replace(figure, chosen={"course": course, "regulator": regulator})
    timed = run.rows("timing", course=course, regulator=regulator)[_TIMES] / time.size
    if not len(timed):
        return figure
    moments = pd.DataFrame({"time": timed.iloc[0][["onset", "peak"]]})
    onset, peak = (when(timed.to_dict("records")[0], event, time) for event in ("onset", "peak"))
    return replace(
        figure,
        layers=[layer(moments, "rule", {"color": LINE, "strokeDash": [4, 3]}, x=amount("time")), *figure.layers],
        caption=f"{figure.caption} Dashed lines{f', for {course},' * (len(shown) > 1)} mark the onset at {onset}, when "
        f"it first reaches half of its largest change, and the peak at {peak}.",
    )


def when(timing: Row, event: str, time: Clock) -> str:
    """The onset or the peak, with its interval: "3.1 h (2.5 to 4)"."""
    at, low, high = (short(timing[f"{event}{end}"], 2) for end in ("", "_low", "_high"))
    return f"{at} {time.unit}".strip() + f" ({low} to {high})" * (low != high)


def over_time(
    run: ActivityResults,
    rows: pd.DataFrame,
    by: str,
    colours: dict[str, str],
    title: str,
    choice: Choice,
) -> Figure:
    time = clock(run)
    table = rows.assign(time=rows["time"] / time.size)
    lines = table.assign(curve=table[by], level=table["activity"])
    colour = keyed("curve", colours, choice.width, legend=len(colours) > 1 or by != "course")
    layers = [
        zero_line("y"),
        *curve_layers(
            lines,
            lines if lines["time"].nunique() <= 15 else lines[:0],
            colour,
            (time.title, "Change in activity"),
            choice.width,
        ),
    ]
    caption = (
        "Above 0 is more active than at the first time."
        + " Bands are 95% intervals." * rows["low"].notna().any().item()
    )
    return Figure(title, caption, layers, choice.width, _HEIGHT, table.assign(unit=time.unit) if time.unit else table)
