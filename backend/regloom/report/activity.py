"""One self-contained HTML page about an activity run."""

from typing import Any

import pandas as pd

from regloom.core.network import Network
from regloom.figures.activity import timing
from regloom.figures.activity.results import ActivityResults
from regloom.figures.catalogue import OF_ACTIVITY
from regloom.figures.choice import Choice
from regloom.report.methods import methods_text
from regloom.report.pages import render


def activity_report(title: str, network: Network) -> str:
    run, record = ActivityResults(network), network.record
    return render(
        "activity.html",
        title=title,
        subtitle=f"regloom {record.version} · regulator activity",
        record=record,
        methods=methods_text(record),
        run=run,
        courses=timing.courses(run),
        rows=_rows,
        draw=lambda name, **choices: OF_ACTIVITY[name](run, Choice(**choices)),
    )


def _rows(table: pd.DataFrame) -> list[dict[Any, Any]]:
    return table.astype(object).where(table.notna(), None).to_dict("records")  # type: ignore[call-overload, no-any-return, unused-ignore]
