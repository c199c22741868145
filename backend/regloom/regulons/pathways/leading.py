"""The rows of the `activity` and `pathways` tables that a run puts forward."""

import numpy as np
import pandas as pd

from regloom.core.result_tables import ResultTable


def findings_of(activity: ResultTable) -> pd.DataFrame:
    """The regulators that are `put_forward`, which all have a group. The whole table would be large as text."""
    columns = ["contrast", "regulator", "score", "p_value", "q_value", "selected", "group"]
    return put_forward(activity.select(columns).take(np.flatnonzero(activity.data["group"].to_pandas() != "")).frame)


def put_forward(table: pd.DataFrame) -> pd.DataFrame:
    """Those that are selected or, in a contrast with no error rate, among the best few, which have a group."""
    untested = table["q_value"].isna().groupby(table["contrast"]).transform("all")
    return table[table["selected"] | (untested & (table["group"] != ""))]


def leading_pathways(pathways: pd.DataFrame) -> pd.DataFrame:
    """The leader of each group. With no error rate, only those at least half as strong as their collection's best."""
    rows = put_forward(pathways)
    rows = rows[rows["group"] == rows["pathway"]]
    strength = rows["score"].abs()
    best = strength.groupby([rows["contrast"], rows["collection"]]).transform("first")
    return rows[rows["selected"] | (2 * strength >= best)]
