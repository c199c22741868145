"""Regulators in the order of their ranking, as bars."""

import numpy as np
import pandas as pd

from regloom.figures.activity import words
from regloom.figures.activity.results import ActivityResults, Row, best
from regloom.figures.choice import Choice
from regloom.figures.figure import Figure, Spec
from regloom.figures.marks import (
    ROW,
    amount,
    bands,
    keyed,
    layer,
    name_limit,
    present,
    row_names,
    ticks,
    zero_line,
)
from regloom.figures.style import ACCENT, DOWN, LETTER, LINE, MUTED, UP

FEWEST_BARS, MOST_BARS = 10, 30
"""Selected findings are all drawn, up to the most. Others only fill the chart up to the fewest."""
_STANDINGS = {"More active": UP, "Less active": DOWN, "Over-represented": ACCENT, "Not selected": LINE}


def bars(run: ActivityResults, choice: Choice) -> Figure | None:
    """A bar for each of a contrast's leading findings."""
    if not run.contrasts:
        return None
    contrast = run.contrast(choice.contrast)
    name = contrast["contrast"]
    rows = run.ranked(name) if choice.one_by_one else run.findings(name)
    shown = best(rows, choice.count or int(np.clip(rows["selected"].sum(), FEWEST_BARS, MOST_BARS)))
    if not len(shown):
        return None
    letters = int(name_limit(choice.width) / (0.8 * LETTER))
    scores = shown.to_dict("records")
    notes = [", ".join(words.cautions(one)) or words.company(one.get("members", ()), letters) for one in scores]
    named = shown.assign(label=shown["regulator"], pick=shown["regulator"], note=notes)
    every = run.ranked(name)
    drawn = every["regulator" if choice.one_by_one else "group"].isin(shown["regulator"])
    left_out = int(rows["selected"].sum() - shown["selected"].sum())
    caption = [
        words.explained(contrast, run.unit),
        "Regulators that rest on the same targets are one finding, under the first one's name."
        * any(one.get("members") for one in scores),
        words.GREY_BARS * (contrast["tested"] and not shown["selected"].all()),
        f"Another {left_out:,} are selected, and are in the table." * bool(left_out),
    ]
    return Figure(
        f"Regulator activity in {name}",
        " ".join(filter(None, caption)),
        score_bars(
            named, contrast, "Specificity score" if contrast["kind"] == "marker" else "Activity score", choice.width
        ),
        choice.width,
        bars_height(named),
        every[drawn | every["regulator"].isin(shown["regulator"])],
    )


def score_bars(rows: pd.DataFrame, contrast: Row, axis: str, width: int) -> list[Spec]:
    """Rows with a `label`, a `note` to go under it, a `score`, a `q_value` and `selected`."""
    doubted = [bool(words.cautions(one)) for one in rows.to_dict("records")]
    believed = rows["selected"] | (~np.array(doubted) & (not contrast["tested"]))
    rises = "More active" if words.is_directed(contrast) else "Over-represented"
    rows = rows.assign(
        row=range(len(rows)),
        strong=rows["selected"],
        standing=np.where(believed, np.where(rows["score"] > 0, rises, "Less active"), "Not selected"),
        tip=list(map(words.tip, rows["label"], rows["score"], rows["q_value"])),
    )
    has_note = rows["note"] != ""
    small = {"align": "right", "x": -7, "dy": 7, "fontSize": 9.5, "color": MUTED, "limit": name_limit(width)}
    return [
        bands(rows),
        *row_names(rows[has_note], width, {"fontSize": 12, "dy": -5}),
        *row_names(rows[~has_note], width, {"fontSize": 12}),
        layer(rows[has_note], "text", small, y=ROW, text={"field": "note"}),
        layer(
            rows,
            "bar",
            {"size": 13, "cornerRadius": 1.5},
            x=amount("score", axis, ticks(width), zero=True) | {"stack": None},
            y=ROW,
            color=keyed("standing", present(_STANDINGS, rows["standing"]), width - name_limit(width) // 2),
        ),
        zero_line("x"),
    ]


def bars_height(rows: pd.DataFrame) -> int:
    return len(rows) * (30 if (rows["note"] != "").any() else 21)
