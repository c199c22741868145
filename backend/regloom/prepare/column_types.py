"""What a sample column holds, judged by its cells: groups, numbers, times or doses. A heading only tips the balance."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.design_spec import ColumnType
from regloom.core.missing import is_missing
from regloom.io.text.units import DOSE_UNIT, DOSES, MINUTES, TIME_UNIT
from regloom.prepare.times import read_time
from regloom.prepare.vocabulary import Hint, find_control

_NUMBER = r"[+-]?(?:\d+[.,]?\d*|\.\d+)(?:e[+-]?\d\d?)?"
_DOSE = re.compile(rf"({_NUMBER})[ _]?({DOSE_UNIT})(?: ?/ ?[a-z]+)?")  # 10 nM or 2.5mg/kg
_TIME = re.compile(rf"t?{_NUMBER}[ _]?(?:{TIME_UNIT})|(?:day|week)[ _]?\d+")  # 30min or day 3, but not D3
_AMOUNT = re.compile(rf"(\d{{1,15}}(?:\.\d+)?)(?: ?({TIME_UNIT}|{DOSE_UNIT})(?![a-z]))?")
_MEASURE = re.compile(rf"({_NUMBER}) ?(%|°?[a-z]\D*)")  # 75% or 54 years
_NAMED_DOSE = re.compile(rf"(\D+?)[ _-]({_DOSE.pattern})")  # dex_10nM
LONGEST_LABEL = 50
_MOST_ODD = 0.1
"""Up to this share of a column's cells, or one, may be slips such as '>60'. With more, it is a column of labels."""
_MOST_ODD_AMONG_MANY = 1 / 3
"""So many may be among more than a few different numbers, as where all ages from 90 are written '90+'."""
_FEW_VALUES = 12
"""So few whole numbers, each of them repeated, more often number plates or stages than measure something."""
_DOSE_RANGE = 9
"""A series of round numbers from zero that spans this factor, with about as many samples at each, is a dilution
series."""


@dataclass(frozen=True)
class Reading:
    type: ColumnType
    amounts: Floats | None = None
    """(n_labels,) if the labels can be read as amounts, even those that number groups. NaN for one that cannot."""
    unit: str = ""


def natural_key(label: str) -> tuple[list[float | str], str]:
    """So that 'dose 2' comes before 'dose 10', 'LPS 30min' before 'LPS 2h', and '100 nM' before '1 uM'."""
    parts = _AMOUNT.split(label.casefold())
    key: list[float | str] = [parts[0]]
    for number, unit, rest in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        key += [float(number) * (MINUTES.get(unit) or DOSES.get(unit) or 1), rest]
    return key, label


def read_labels(labels: Sequence[str], sizes: Ints, hint: Hint) -> Reading:
    """`labels` are distinct and not empty, and `sizes` says how many samples have each."""
    if not labels:
        return Reading("constant")
    reading = _as_times(labels, sizes, hint) or _as_doses(_without_drug(labels), sizes, hint)
    reading = reading or _as_numbers(labels, sizes, hint) or _as_measures(labels, sizes, hint)
    if reading:
        return reading
    if max(map(len, labels)) > LONGEST_LABEL and len(labels) > sizes.sum() / 2:
        return Reading("text")
    return Reading("identifiers" if sizes.max() == 1 and len(labels) > 2 else "groups")


def stray_labels(labels: Sequence[str]) -> list[str]:
    """The few labels that keep a column of numbers, or of times with units, from being read as one."""
    for pattern in (re.compile(_NUMBER), _TIME):
        strays = [label for label in labels if not pattern.fullmatch(label.casefold()) and label != "0"]
        if 2 * len(strays) < len(labels) and not any(map(_names_a_control, strays)):
            return strays[:3]
    return []


def _amounts(labels: Sequence[str], read: Callable[[str], float | None]) -> Floats:
    return np.array([read(label.strip().casefold()) for label in labels], dtype=float)


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(_NUMBER, text) else None


def _few_are_odd(labels: Sequence[str], amounts: Floats, sizes: Ints) -> bool:
    """Whether the labels that are no amounts are slips or marks of a missing value, and so no groups."""
    odd = [place for place in np.flatnonzero(np.isnan(amounts)).tolist() if not is_missing(labels[place])]
    count = np.isfinite(amounts).sum()
    share = _MOST_ODD_AMONG_MANY if count > _FEW_VALUES else _MOST_ODD
    return bool(2 * len(odd) < count and sizes[odd].sum() <= max(1, share * sizes.sum()))


def _names_a_control(label: str) -> bool:
    return find_control(["other", label]) == (1, True)


def _as_times(labels: Sequence[str], sizes: Ints, hint: Hint) -> Reading | None:
    """A plain number among times with units is a slip, unless it is zero. Times in words, such as pre, are groups."""
    written = np.array([bool(_TIME.fullmatch(label.casefold())) for label in labels])
    if hint != "time" and (hint or written.sum() < max(2, len(labels) - 2)):
        return None
    times = [read_time(label) or (np.nan, False) for label in labels]
    amounts, with_unit = np.array([time for time, _ in times]), np.array([has_unit for _, has_unit in times])
    plain = ~with_unit & (amounts != 0) & ~np.isnan(amounts)
    in_minutes = with_unit.any() and sizes[with_unit].sum() >= sizes[plain].sum()
    amounts[plain if in_minutes else with_unit & (amounts != 0)] = np.nan
    words = [label for label, time in zip(labels, amounts, strict=True) if np.isnan(time) and not is_missing(label)]
    if not _few_are_odd(labels, amounts, sizes) or any(map(_names_a_control, words)):
        return None
    if all(re.match(r"\s*\d{4}[-/]", label) for label, time in zip(labels, amounts, strict=True) if time == time):
        amounts -= np.nanmin(amounts)  # Dates count from the first.
    return Reading("times", np.round(amounts, 9), "min" if in_minutes else "")


def _as_doses(labels: Sequence[str], sizes: Ints, hint: Hint) -> Reading | None:
    """Amounts with units, or numbers under such a heading or in a dilution series. The control is the dose zero."""

    def with_unit(text: str) -> float | None:
        match = _DOSE.fullmatch(text)
        return float(match[1].replace(",", ".")) * DOSES[match[2]] if match else 0.0 if _number(text) == 0 else None

    amounts, unit = _amounts(labels, with_unit), "base unit"
    if np.count_nonzero(amounts > 0) < 2:
        amounts, unit = _amounts(labels, _number), ""
        known = ~np.isnan(amounts)
        if hint != "dose" and (hint or not _is_dilution(amounts[known], sizes[known])):
            return None
    unread = np.flatnonzero(np.isnan(amounts))
    if len(unread) <= 2 and not (amounts == 0).any():
        amounts[[place for place in unread.tolist() if _names_a_control(labels[place])][:1]] = 0
    fits = np.isfinite(amounts).sum() > 1 and np.nanmin(amounts) >= 0 and _few_are_odd(labels, amounts, sizes)
    return Reading("doses", amounts, unit) if fits else None


def _without_drug(labels: Sequence[str]) -> Sequence[str]:
    """10nM for dex_10nM, if the labels are several doses of one drug and at most a control."""
    found = [_NAMED_DOSE.fullmatch(label.casefold()) for label in labels]
    others = [label for label, match in zip(labels, found, strict=True) if not match]
    one_drug = len({match[1] for match in found if match}) == 1 and len(labels) - len(others) > 2
    if not one_drug or others[1:] or not all(map(_names_a_control, others)):
        return labels
    return [match[2] if match else label for label, match in zip(labels, found, strict=True)]


def _is_dilution(amounts: Floats, sizes: Ints) -> bool:
    given = np.sort(amounts[amounts > 0])
    if not 3 <= len(given) == len(amounts) - 1 <= 2 * _FEW_VALUES or given[-1] < _DOSE_RANGE * given[0]:
        return False
    if sizes[amounts > 0].max() > 2 * sizes.min():
        return False
    steps = given[1:] / given[:-1]
    return bool(steps.min() >= 1.4 and (np.ptp(steps) < 0.1 or all(float(f"{dose:.2g}") == dose for dose in given)))


def _as_numbers(labels: Sequence[str], sizes: Ints, hint: Hint) -> Reading | None:
    amounts = _amounts(labels, _number)
    if not np.isfinite(amounts).any() or np.isinf(amounts).any() or not _few_are_odd(labels, amounts, sizes):
        return None
    known = ~np.isnan(amounts)
    count, whole = int(known.sum()), bool(np.all(amounts[known] % 1 == 0))
    even = sizes[known].max() <= 2 * sizes[known].min()
    repeated = count <= sizes.sum() / 2 and (count <= _FEW_VALUES or even)
    names_groups = whole and (repeated or hint not in ("", "pseudotime")) and hint != "age"
    if count > 3 and not names_groups:
        return Reading("numbers", amounts)
    return Reading("identifiers" if sizes.max() == 1 and count > 2 else "groups", amounts if known.all() else None)


def _as_measures(labels: Sequence[str], sizes: Ints, hint: Hint) -> Reading | None:
    """Numbers that are all followed by one unit, whatever it is."""
    found = [_MEASURE.fullmatch(label.casefold()) for label in labels]
    units = Counter(match[2] for match in found if match)
    if hint not in ("", "age", "time") or not units:
        return None
    unit = units.most_common(1)[0][0]
    bare = [match[1] if match and match[2] == unit else label for label, match in zip(labels, found, strict=True)]
    reading = _as_numbers(bare, sizes, "age" if hint == "age" else "") if len(set(bare)) == len(bare) else None
    # One letter more often ends an identifier, as in 12T beside 13N.
    is_unit = unit in ("%", "y") or len(unit) > 1
    return reading if reading and reading.type == "numbers" and is_unit else None
