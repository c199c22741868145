"""Times as people write them, in a sheet or inside sample names."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import takewhile

import numpy as np

from regloom.core.arrays import Floats
from regloom.core.errors import InputError
from regloom.core.missing import MISSING
from regloom.io.tables import Columns, Names
from regloom.io.text.units import MINUTES, TIME_UNIT
from regloom.prepare.sample_names import REPLICATE

_NUMBER = r"(?:\d+(?:\.\d*)?|\.\d+)"
_AMOUNT = re.compile(rf"({_NUMBER})([a-z']+)")
"""Each part of 1h30min."""
_TOKEN = r"(?<![a-z\d])(?:{})(?![a-z\d])"
_TIME_WITH_UNIT = re.compile(_TOKEN.format(rf"t?\d+(?:\.\d+)? ?(?:{TIME_UNIT})|(?:day|week|zt)[ _]?\d+"), re.I)
"""As in WT_15min_rep2, KO day 3 and ZT06."""
_ZERO = re.compile(_TOKEN.format(r"t?0"), re.I)
"""The start of a course needs no unit, as in WT_0 and WT_t0."""
_T_NUMBER = re.compile(_TOKEN.format(r"(?:t|time)[ _=]?\d+(?:\.\d+)?"), re.I)
"""As in WT_T2 and time=5."""
_LAST_NUMBER = re.compile(r"(?<![a-z\d])\d+(?:\.\d+)?$", re.I)
"""As in WT_24."""
_TRAILING_REPLICATE = re.compile(r"[ _.#-]+\(?(?:s?\d+|[a-f])\)?$", re.I)
"""Illumina's software numbers the samples of a run S1, S2 and so on."""


@dataclass(frozen=True)
class Times:
    values: Floats
    unit: str


def parse_times(cells: Names, samples: Names) -> Times:
    """Minutes when units are given. A plain number among times with units is ambiguous unless it is zero."""
    values = np.full(len(cells), np.nan)
    plain, with_unit = [], []
    for row, cell in enumerate(cells):
        if cell.strip().lower() in MISSING:
            continue
        if re.search(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)", cell):  # 1,440
            raise InputError(
                f"The time of sample {samples[row]} is '{cell}', whose comma may mark thousands or decimals. "
                "Write it without a comma."
            )
        time = read_time(cell)
        if time is None:
            raise InputError(
                f"The time of sample {samples[row]} is '{cell}', which is not a time. Write a number, or a number "
                "with a unit, such as 15min, 2h or 3d."
            )
        values[row], has_unit = time
        if has_unit:
            with_unit.append(row)
        elif values[row] != 0:
            plain.append(row)
    if plain and with_unit:
        raise InputError(
            f"The time of sample {samples[plain[0]]} is '{cells[plain[0]]}', with no unit, while that of "
            f"{samples[with_unit[0]]} is '{cells[with_unit[0]]}'. Give every time a unit, or none."
        )
    if with_unit and all(_timestamp(cells[row]) is not None for row in with_unit):
        values -= np.nanmin(values)
    return Times(np.round(values, 9), "min" if with_unit else "")


def read_time(cell: str) -> tuple[float, bool] | None:
    """A time and whether it has a unit, in which case it is in minutes; or None if the cell is no time."""
    if (minutes := _timestamp(cell)) is not None:
        return minutes, True
    text = re.sub(r"^(?:time|t)=?|[\s_]", "", cell.strip().lower()).replace(",", ".")
    sign = -1 if text.startswith("-") else 1
    text = text.lstrip("+-")
    if re.fullmatch(rf"{_NUMBER}(?:e[+-]?\d\d?)?", text):
        return sign * float(text), False
    if span := re.fullmatch(r"(\d+)days?\.?(\d\d?):([0-5]\d):([0-5]\d)", text):  # 1 day 02:30:00
        days, hours, minutes, seconds = map(int, span.groups())
        return sign * (1440 * days + 60 * hours + minutes + seconds / 60), True
    if clock := re.fullmatch(r"(\d+)[:h]([0-5]\d)(?::([0-5]\d))?", text):  # 2:30 or 2h30
        return sign * (60 * int(clock[1]) + int(clock[2]) + int(clock[3] or 0) / 60), True
    text = re.sub(rf"^([a-z]+)({_NUMBER})$", r"\2\1", text)  # day3 becomes 3day.
    amounts = _AMOUNT.findall(text)
    if not amounts or _AMOUNT.sub("", text) or any(unit not in MINUTES for _, unit in amounts):
        return None
    return sign * sum(float(number) * MINUTES[unit] for number, unit in amounts), True


def _timestamp(cell: str) -> float | None:
    if not re.match(r"\s*\d{4}[-/]\d\d[-/]\d\d", cell):
        return None
    try:
        moment = datetime.fromisoformat(cell.strip().replace("/", "-"))
    except ValueError:
        return None
    return (moment - datetime(2000, 1, 1, tzinfo=UTC if moment.tzinfo else None)).total_seconds() / 60


def columns_from_names(samples: Names, *, insist: bool) -> Columns:
    """The `time` and `condition` in names such as WT_15min_rep2, or nothing unless every name holds a time.

    T1, T2 and 0, 1, 2 are as often labels as times, so they count only when the caller insists.
    """
    if all(re.fullmatch(_NUMBER, name) for name in samples):
        plain = list(map(float, samples))
        counting = np.median(np.diff(np.sort(plain))) == 1 and max(plain) < 2 * len(plain)
        return {"time": samples} if insist or (min(plain) == 0 and not counting) else {}
    for patterns in [(_TIME_WITH_UNIT, _ZERO), *([(_T_NUMBER,), (_LAST_NUMBER,)] if insist else [])]:
        searches = (next(filter(None, (pattern.search(name) for pattern in patterns)), None) for name in samples)
        tokens = list(filter(None, takewhile(bool, searches)))
        times = tuple(token[0] for token in tokens)
        if len(tokens) == len(samples) and len({time.lower() for time in times}) >= 3:
            return {"time": times, "condition": tuple(map(_condition, tokens))}
    return {}


def _condition(time: re.Match[str]) -> str:
    before, after = time.string[: time.start()], time.string[time.end() :]
    rest = REPLICATE.sub("", before + after)
    if rest == before + after:
        rest = before + _TRAILING_REPLICATE.sub("", after)
    return re.sub(r"[ _.-]+", "_", rest).strip("_")
