import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regloom import InputError
from regloom.prepare.times import columns_from_names, parse_times


def parse(*cells):
    return parse_times(cells, tuple(f"s{row}" for row in range(len(cells))))


@pytest.mark.parametrize(
    ("cell", "minutes"),
    [
        *[("15min", 15), ("15 Min", 15), ("2h", 120), ("1,5 h", 90), ("1h30", 90), ("1h 30min", 90), ("01:30", 90)],
        *[("day 3", 4320), ("D3", 4320), ("30s", 0.5), ("t15min", 15), ("-10 min", -10), ("0", 0), ("ZT4", 240)],
        *[("1 days 02:30:00", 1590), ("1 day, 2:30:00", 1590)],
    ],
)
def test_times_with_units_become_minutes(cell, minutes):
    times = parse(cell, "1 hour")
    assert times.values.tolist() == [minutes, 60]
    assert times.unit == "min"


def test_plain_times_keep_their_scale_and_empty_cells_have_none():
    times = parse("0", "2.5", "t10", "NA", "")
    np.testing.assert_array_equal(times.values, [0, 2.5, 10, np.nan, np.nan])
    assert times.unit == ""


def test_timestamps_count_from_the_first():
    assert parse("2024-03-02 10:00", "2024/03/01 09:30").values.tolist() == [1470, 0]


@pytest.mark.parametrize(
    ("cells", "cause"), [(("15", "1h"), "no unit"), (("early", "1"), "s0 is 'early'"), (("1,440", "0"), "thousands")]
)
def test_unclear_times_are_refused(cells, cause):
    with pytest.raises(InputError, match=cause):
        parse(*cells)


@given(st.text(max_size=12))
def test_any_text_is_a_finite_time_or_a_refusal(cell):
    with contextlib.suppress(InputError):
        assert not np.isinf(parse(cell).values).any()


def test_timestamps_count_real_time_across_a_change_of_clocks():
    assert parse("2024-03-31T01:30+01:00", "2024-03-31T03:30+02:00").values.tolist() == [0, 60]


def test_names_give_times_and_conditions_but_not_replicates():
    names = [
        f"{strain}_{time}_{r}" for strain in ("WT", "ko") for time in ("0", "15min", "1.5h") for r in ("1", "rep2")
    ]
    columns = columns_from_names(tuple(names), insist=False)
    assert columns["condition"] == ("WT",) * 6 + ("ko",) * 6
    assert parse(*columns["time"]).values.tolist() == [0, 0, 15, 15, 90, 90] * 2


@pytest.mark.parametrize("names", [("T1", "T2", "T3", "T4"), ("0", "1", "2", "3"), ("1", "2", "4", "8")])
def test_names_that_may_be_labels_are_times_only_on_request(names):
    assert not columns_from_names(names, insist=False)
    assert columns_from_names(names, insist=True)["time"] == names


def test_plain_times_from_zero_are_recognised():
    assert columns_from_names(("0", "10", "30", "60"), insist=False)["time"] == ("0", "10", "30", "60")


def test_illumina_sample_numbers_are_no_conditions():
    names = tuple(f"WT_{row // 2}h_S{row + 1}" for row in range(8))
    assert set(columns_from_names(names, insist=False)["condition"]) == {"WT"}
