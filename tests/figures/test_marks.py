import pandas as pd
import pytest

from regloom.figures.figure import Figure
from regloom.figures.marks import ROW, layer


@pytest.mark.parametrize(
    ("name", "has_limit", "is_cut"), [("NR3C1", False, False), ("i" * 12, True, False), ("W" * 12, True, True)]
)
def test_a_limit_is_dropped_only_where_no_letters_could_reach_it(name, has_limit, is_cut):
    rows = pd.DataFrame({"row": [0], "label": [name]})
    names = layer(rows, "text", {"limit": 110}, y=ROW, text={"field": "label"})
    assert bool(names["mark"]["limit"]) == has_limit
    assert (name not in Figure("", "", [names], 300, 20, rows).svg()) == is_cut
