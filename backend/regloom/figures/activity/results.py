"""An activity run's tables, as figures and reports read them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from regloom.core.arrays import Floats
from regloom.core.errors import InputError
from regloom.core.network import Network
from regloom.core.words import listed, quoted
from regloom.figures.levels import as_levels, in_order
from regloom.figures.marks import NO_VALUE
from regloom.io.text.headings import numbered

Row = dict[Any, Any]
MOST_DRAWN_CONTRASTS = 100


@dataclass(frozen=True)
class ActivityResults:
    """A run of an earlier release lacks some tables and columns, and they read as empty."""

    network: Network
    _genes: dict[str, pd.DataFrame] = field(default_factory=dict, init=False, repr=False)

    def has(self, table: str) -> bool:
        return table in self.network.tables and len(self.network.tables[table]) > 0

    def rows(self, table: str, **where: str | list[str]) -> pd.DataFrame:
        """A table's rows that hold these values, in its order."""
        found = self.network.tables[table]
        wanted = {name: [value] if isinstance(value, str) else value for name, value in where.items()}
        return (found.take(found.rows(wanted)) if where else found).frame

    @cached_property
    def contrasts(self) -> dict[str, Row]:
        return {row["contrast"]: row for row in self.rows("contrasts").to_dict("records")}

    @cached_property
    def drawn_contrasts(self) -> list[str]:
        """As many as fit side by side, in their order. Those that select something get their places first."""
        rows = self.rows("contrasts")
        return list(best(rows.assign(selected=rows["selected"] > 0), MOST_DRAWN_CONTRASTS)["contrast"])

    def contrast(self, name: str = "") -> Row:
        """By default the headline's, which in release 0.2.0 was the first that selects anything, or the largest."""
        name = name or self.network.record.fitted.get("leading_contrast", "")
        if not self.contrasts or (name and name not in self.contrasts):
            known = listed(self.contrasts, 12) or "none"
            raise InputError(f"There is no contrast {quoted(name)}. The run has {known}.")
        every = self.contrasts.values()
        design = self.network.record.design
        strongest_first = design and design.spec and design.spec.is_screen
        largest = next(iter(every)) if strongest_first else max(every, key=lambda one: one["n_case"])
        return self.contrasts[name] if name else next((one for one in every if one["selected"]), largest)

    def ranked(self, contrast: str = "") -> pd.DataFrame:
        """A contrast's regulators, best first."""
        return self.rows("activity", contrast=self.contrast(contrast)["contrast"])

    def findings(self, contrast: str = "") -> pd.DataFrame:
        """The leader of each finding with its other `members`, and the regulators that are in none, best first."""
        rows = self.ranked(contrast)
        members: dict[str, list[str]] = {}
        for group, regulator in zip(rows["group"], rows["regulator"], strict=True):
            members.setdefault(group or regulator, []).append(regulator)
        led = {group if group in names else names[0]: names for group, names in members.items()}
        others = {leader: [name for name in names if name != leader] for leader, names in led.items()}
        leaders = rows[rows["regulator"].isin(list(others))].reset_index(drop=True)
        return leaders.assign(members=pd.Series([others[name] for name in leaders["regulator"]], dtype=object))

    def genes(self, contrast: str) -> pd.DataFrame:
        """A contrast's genes, surest first, each with its `name` and its `change`: up, down or empty."""
        if contrast not in self._genes:
            genes = self.rows("genes", contrast=contrast)
            passes, change = genes["q_value"] <= self.fdr, genes["log2_fold_change"].fillna(genes["t"])
            genes["name"] = genes["symbol"].where(genes["symbol"] != "", genes["gene"])
            genes["change"] = np.select([passes & (change > 0), passes & (change < 0)], ["up", "down"], "")
            self._genes[contrast] = genes.iloc[np.lexsort((-change.abs(), genes["p_value"]))]
        return self._genes[contrast]

    def score(self, regulator: str, contrast: str = "") -> Row:
        """A regulator's row. By default that of the first that is selected, or else of the first."""
        rows = self.ranked(contrast)
        own = rows[rows["regulator"] == regulator] if regulator else best(rows, 1)
        if not len(own):
            raise InputError(f"The regulator {quoted(regulator)} was not scored in this contrast.")
        return own.head(1).to_dict("records")[0]

    def first_regulator(self, contrast: str = "") -> str:
        """The one to draw when none is named."""
        return str(self.score("", contrast)["regulator"]) if self.contrasts else next(iter(self.most_variable()), "")

    def most_variable(self) -> list[str]:
        """The regulators, by how much their activity differs among the samples."""
        return sorted(self.sample_regulators, key=lambda name: -np.nanstd(self.activities(name)))

    @property
    def unit(self) -> str:
        """samples, cells or signatures."""
        return self.network.record.fitted["unit"]

    @property
    def fdr(self) -> float:
        return float(str(self.network.record.settings["fdr"]))

    @property
    def group_column(self) -> str:
        """The sample column that the run was about, if there is one."""
        return self.network.record.fitted.get("group_column") or ""

    @property
    def time_unit(self) -> str:
        return self.network.record.fitted.get("time_unit", "")

    @cached_property
    def sample_regulators(self) -> dict[str, str]:
        """The regulators that have an activity in each sample, with their columns. One named `sample` has another."""
        if not self.has("per_sample"):
            return {}
        columns, known = self.network.tables["per_sample"].names[1:], set(self.network.tables["regulons"]["regulator"])
        return {column if column in known else "sample": column for column in columns}

    def activities(self, regulator: str) -> Floats:
        """(n_samples,)"""
        return self.network.tables["per_sample"].numbers(self.sample_regulators[regulator])

    def levels(self, column: str) -> "pd.Categorical[str]":
        """Each sample's value in a column. The categories are in the order to show them: controls before cases."""
        codes, written = pd.factorize(self.network.tables["samples"][column], use_na_sentinel=False)
        names = as_levels(written)
        compared = (one for one in self.contrasts.values() if one["column"] == column and one["kind"] == "groups")
        sides = [one[side] for one in compared for side in ("control", "case")]
        # In a time course, a condition that is compared with no other is the start that the others share.
        shared = in_order(set(names) - {*sides, NO_VALUE}) if sides and self.has("time_course") else []
        order = in_order(names, [*shared, *sides])
        return pd.Categorical.from_codes(pd.Index(order).get_indexer(pd.Index(names))[codes], pd.Index(order))

    @cached_property
    def conditions(self) -> "pd.Categorical[str] | None":
        """Each sample's condition: its values in the columns that were compared, or compared within, as "KO, 2h"."""
        compared = [one[part] for part in ("within", "column") for one in self.contrasts.values()]
        times = {one["column"] for one in self.contrasts.values() if one["kind"] == "time"}
        compared.sort(key=times.__contains__)
        columns = [
            self.levels(name) for name in dict.fromkeys([*compared, self.group_column]) if self.is_grouping(name)
        ]
        if not columns:
            return None
        sizes = [len(column.categories) for column in columns]
        found, codes = np.unique(np.ravel_multi_index([column.codes for column in columns], sizes), return_inverse=True)
        parts = [column.categories[at] for column, at in zip(columns, np.unravel_index(found, sizes), strict=True)]
        names = numbered([", ".join(levels) for levels in zip(*parts, strict=True)])
        return pd.Categorical.from_codes(codes, pd.Index(names))

    def is_grouping(self, column: str | None) -> bool:
        """Whether a sample column holds labels, and few enough to draw."""
        samples = self.network.tables["samples"]
        return column in samples.names and samples.select([column or ""]).columns[0].levels is not None


def best(rows: pd.DataFrame, count: int) -> pd.DataFrame:
    """This many rows of a ranking, in its order. Those that are selected get their places first."""
    return rows.iloc[np.sort(np.argsort(~rows["selected"].to_numpy(), kind="stable")[:count])]


def free_heading(name: str, taken: list[str]) -> str:
    """A user's name as the heading of one more column."""
    return numbered([*taken, name])[-1]


def names_in(cell: str | None) -> list[str]:
    return cell.split(",") if isinstance(cell, str) and cell else []
