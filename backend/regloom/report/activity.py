"""One self-contained HTML page about an activity run, and its figures."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from regloom.core.errors import InputError
from regloom.core.network import Network
from regloom.core.words import listed, quoted
from regloom.report import charts
from regloom.report.methods import methods_text
from regloom.report.pages import render
from regloom.report.svg import Svg, bars

_CONTRASTS, _BARS, _CARDS, _HEAT_ROWS, _HEAT_COLUMNS, _CURVES, _TIMED = 12, 20, 3, 30, 70, 8, 30
_FEWEST_HEAT_ROWS = 5


@dataclass(frozen=True)
class ActivityFigures:
    """Each takes a contrast's name, and without one draws the first."""

    network: Network

    @cached_property
    def _activity(self) -> pd.DataFrame:
        return self.network.tables["activity"].frame

    def ranked(self, contrast: str | None = None) -> pd.DataFrame:
        """A contrast's selected regulators and then the others, strongest first."""
        names = self.network.tables["contrasts"]["contrast"].tolist()
        if not names or contrast not in (None, *names):
            raise InputError(
                f"There is no contrast {quoted(contrast or '')}. The run has {listed(names, 12) or 'none'}."
            )
        rows = self._activity[self._activity["contrast"] == (contrast or names[0])]
        return rows.sort_values("selected", ascending=False, kind="stable")

    def bars(self, contrast: str | None = None) -> Svg:
        """The strongest regulators' scores. A star marks those that are selected."""
        rows = self.ranked(contrast).head(_BARS).sort_values("score", ascending=False)
        labels = [f"{name}{' *' * chosen}" for name, chosen in zip(rows["regulator"], rows["selected"], strict=True)]
        return bars(labels, rows["score"].round(1).tolist(), "Score")

    def heat_map(self) -> Svg | None:
        """The leading regulators by samples or, where those are many, by groups. None for finished contrasts."""
        tables = self.network.tables
        if "per_sample" not in tables:
            return None
        activities, groups = tables["per_sample"], self._groups
        by_group = len(activities) > _HEAT_COLUMNS and groups is not None
        shown = np.arange(len(activities)) if groups is None else np.argsort(groups[1], kind="stable")
        shown = shown[:: -(-len(shown) // _HEAT_COLUMNS)]
        names = self._leaders()
        if groups and by_group:
            columns, sizes = groups[0][:_HEAT_COLUMNS], np.maximum(np.bincount(groups[1]), 1)
            values = np.array([np.bincount(groups[1], activities[name]) / sizes for name in names])[:, :_HEAT_COLUMNS]
        else:
            columns, values = (
                activities["sample"][shown].tolist(),
                np.array([activities[name][shown] for name in names]),
            )
            if groups:
                columns = [f"{groups[0][code]} · {name}" for code, name in zip(groups[1][shown], columns, strict=True)]
        order = np.argsort(
            values.argmax(axis=1) if by_group else values @ np.linspace(-1, 1, len(columns)), kind="stable"
        )
        return charts.heat_map([names[row] for row in order], columns, values[order], "Activity")

    def _leaders(self) -> list[str]:
        """Each contrast's best, then each one's second best, and so on; without a contrast, those that vary most."""
        activities = self.network.tables["per_sample"]
        if not len(self._activity):
            return sorted(activities.names[1:], key=lambda name: -activities[name].std())[:_HEAT_ROWS]
        rows = self._activity.sort_values("selected", ascending=False, kind="stable")
        rows = rows[rows["selected"]] if rows["selected"].sum() >= _FEWEST_HEAT_ROWS else rows
        in_turn = rows["regulator"].iloc[np.argsort(rows.groupby("contrast").cumcount().to_numpy(), kind="stable")]
        known = set(activities.names)
        return [name for name in dict.fromkeys(in_turn) if name in known][:_HEAT_ROWS]

    @cached_property
    def _groups(self) -> tuple[list[str], Any] | None:
        """The levels of the column that samples are shown by, and each sample's level."""
        column, tables = self.network.record.fitted.get("group_column"), self.network.tables
        if not isinstance(column, str) or "group_activity" not in tables:
            return None
        written = tables["samples"][column]
        known = {level: code for code, level in enumerate(dict.fromkeys(tables["group_activity"]["level"]))}
        codes, levels = pd.factorize(written, use_na_sentinel=False)
        order = np.argsort([known.get(level, len(known)) for level in levels], kind="stable")
        return [str(levels[code]) or "(none)" for code in order], np.argsort(order)[codes]

    def by_group(self, regulator: str) -> Svg | None:
        """A regulator's activity in each group. None if the samples have no groups."""
        activities = self.network.tables.get("per_sample")
        if activities is None or self._groups is None or regulator not in activities.names:
            return None
        return charts.by_group(*self._groups, activities[regulator], "Activity")

    def volcano(self, regulator: str, contrast: str | None = None) -> Svg | None:
        """Its targets among all genes: blue where it activates them, and orange where it represses them."""
        tables, rows = self.network.tables, self.ranked(contrast)
        own = rows[rows["regulator"] == regulator]
        if not len(own):
            raise InputError(f"The regulator {quoted(regulator)} was not scored in this contrast.")
        if "genes" not in tables:
            return None
        genes = tables["genes"].take(tables["genes"].rows({"contrast": [own["contrast"].iloc[0]]})).frame
        known = tables["regulons"].take(tables["regulons"].rows({"regulator": [regulator]}))
        signs = pd.Series(known["weight"], known["target"]).reindex(genes["gene"], fill_value=0).to_numpy()
        labels = pd.Index(genes["symbol"].where(genes["symbol"] != "", genes["gene"]))
        leading = [name for name in own["leading_targets"].iloc[0].split(",") if name in labels]
        named = {int(np.argmax((labels == name) & (signs != 0))): name for name in leading}
        heights: dict[str, Any] = {
            "-log10 p": -np.log10(np.maximum(genes["p_value"], 1e-300)),
            "Mean log2 expression": genes["mean_expression"],
        }
        title = next((title for title, values in heights.items() if values.notna().any()), None)
        if title is None or genes["log2_fold_change"].isna().all():
            return None
        change = genes["log2_fold_change"].to_numpy()
        return charts.volcano(change, heights[title].to_numpy(), signs, named, ("log2 fold change", title))

    def curves(self, course: str) -> Svg | None:
        """The activity over time of the regulators that change most, in order of onset."""
        tables, where = self.network.tables, {"course": [course]}
        timed = tables["timing"].take(tables["timing"].rows(where))["regulator"].tolist()
        if not timed:
            return None
        rows = tables["time_course"].take(tables["time_course"].rows(where | {"regulator": timed})).frame
        wide: Any = rows.set_index(["regulator", "time"])[["activity", "low", "high"]].unstack()
        largest = set(wide["activity"].abs().max(axis=1).nlargest(_CURVES).index)
        names = [name for name in timed if name in largest]
        values = np.array([wide[part].loc[names] for part in ("activity", "low", "high")], dtype=float)
        unit = self.network.record.fitted.get("time_unit")
        axis = f"Time ({unit})" if unit else "Time" if "time_unit" in self.network.record.fitted else course
        return charts.curves(names, wide["activity"].columns.to_numpy(), values, (axis, "Change in activity"))


def activity_report(title: str, network: Network) -> str:
    figures, record, tables = ActivityFigures(network), network.record, network.tables
    contrasts = tables["contrasts"].frame.to_dict("records")
    timing = tables["timing"].frame.groupby("course", sort=False) if "timing" in tables else ()
    return render(
        "activity.html",
        title=title,
        subtitle=f"regloom {record.version} · regulator activity",
        record=record,
        methods=methods_text(record),
        heat_map=figures.heat_map(),
        n_contrasts=len(contrasts),
        sections=[
            _section(figures, contrast, _CARDS if len(contrasts) <= 4 else 1) for contrast in contrasts[:_CONTRASTS]
        ],
        courses=[
            {"name": name, "figure": figures.curves(str(name)), "rows": _rows(rows, _TIMED)} for name, rows in timing
        ],
    )


def _rows(table: pd.DataFrame, most: int) -> list[dict[Any, Any]]:
    first = table.head(most)
    return first.astype(object).where(first.notna(), None).to_dict("records")  # type: ignore[call-overload, no-any-return, unused-ignore]


def _section(figures: ActivityFigures, contrast: dict[Any, Any], n_cards: int) -> dict[str, Any]:
    name = contrast["contrast"]
    rows = figures.ranked(name)
    leaders = rows[rows["group"] == rows["regulator"]]
    findings = [
        row | {"members": rows["regulator"][rows["group"] == row["regulator"]].tolist()[1:]}
        for row in _rows(leaders, _BARS)
    ]
    cards = [
        row
        | {"figures": list(filter(None, (figures.by_group(row["regulator"]), figures.volcano(row["regulator"], name))))}
        for row in findings[:n_cards]
    ]
    return {"contrast": contrast, "bars": figures.bars(name), "findings": findings, "cards": cards}
