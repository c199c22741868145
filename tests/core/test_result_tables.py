import numpy as np
import pytest

from regloom import InputError
from regloom.core.result_tables import ResultTable

COLUMNS = {
    "regulator": ["TP53", "NA", "=STAT1", "TP53"],
    "score": np.array([1.5, np.nan, -2, 3]),
    "selected": np.array([True, False, True, False]),
    "targets": np.array([5, 6, 7, 8]),
}


@pytest.fixture
def table(tmp_path):
    ResultTable.of("Scores.", COLUMNS, {"score": "How active."}).save(tmp_path / "table")
    return ResultTable.open(tmp_path / "table")


def test_a_stored_table_keeps_its_values_and_says_what_they_mean(table):
    np.testing.assert_equal({name: list(table[name]) for name in table.names}, {k: list(v) for k, v in COLUMNS.items()})
    assert table.frame.regulator.tolist() == COLUMNS["regulator"]
    assert [column.type for column in table.columns] == ["text", "number", "boolean", "number"]
    assert (table.description, table.columns[1].meaning) == ("Scores.", "How active.")
    assert [table.columns[0].levels[int(code)] for code in table.numbers("regulator")] == COLUMNS["regulator"]


@pytest.mark.parametrize(
    ("where", "sort", "descending", "rows"),
    [
        ({}, "score", False, [2, 0, 3, 1]),
        ({}, "score", True, [3, 0, 2, 1]),
        ({"regulator": ["TP53", "NA"]}, "regulator", False, [1, 0, 3]),
        ({"selected": ["true"], "targets": ["7", "8"]}, None, False, [2]),
        ({"regulator": ["MYC"]}, "score", False, []),
    ],
)
def test_rows_are_filtered_and_sorted_with_empty_values_last(table, where, sort, descending, rows):
    assert table.rows(where, sort, descending=descending).tolist() == rows


@pytest.mark.parametrize(("where", "cause"), [({"scor": ["1"]}, "no column 'scor'"), ({"score": ["x"]}, "cannot hold")])
def test_a_wrong_filter_is_refused(table, where, cause):
    with pytest.raises(InputError, match=cause):
        table.rows(where)


def test_an_empty_table_can_be_stored_and_read(tmp_path):
    ResultTable.of("Nothing.", {"regulator": [], "score": np.empty(0)}).save(tmp_path / "table")
    table = ResultTable.open(tmp_path / "table")
    assert table.frame.shape == (0, 2)
    assert table.columns[0].levels == ()
    assert len(table.take(table.rows({"regulator": ["A"]}, "score"))) == 0


def test_a_wide_table_shares_its_matrix():
    values = np.arange(6, dtype=np.float32).reshape(2, 3)
    table = ResultTable.wide("Activity.", "sample", ["a", "b", "c"], ["MYC", "JUN"], values)
    assert np.shares_memory(table["JUN"], values)
    assert np.shares_memory(table.read_only_frame["JUN"].to_numpy(), values)
    assert table.frame.set_index("sample").loc["b"].tolist() == [1, 4]
