"""The units of times and of doses, as people write them in headings, cells and sample names."""

from collections.abc import Iterable

_TIME_UNITS = {
    1 / 60: ("sec", "secs", "second", "seconds"),
    1.0: ("min", "mins", "minute", "minutes"),
    60.0: ("h", "hr", "hrs", "hour", "hours", "hpi", "hpf"),
    1440.0: ("d", "day", "days", "dpi", "dpf"),
    10080.0: ("wk", "wks", "week", "weeks"),
}
_ONLY_AS_TIMES = {"s": 1 / 60, "m": 1.0, "mn": 1.0, "'": 1.0, "zt": 60.0, "ct": 60.0, "w": 10080.0}
"""These count only in what is known to be a time. In a name, 3m is as likely to be the third male."""
MINUTES = {unit: minutes for minutes, units in _TIME_UNITS.items() for unit in units} | _ONLY_AS_TIMES
"""How long each unit of time is."""

_PREFIXES = {"p": 1e-12, "n": 1e-9, "u": 1e-6, "\u00b5": 1e-6, "\u03bc": 1e-6, "m": 1e-3}
DOSES = {
    **{prefix + unit: size for prefix, size in _PREFIXES.items() for unit in ("m", "mol", "g")},
    "gy": 1.0,
    "cgy": 0.01,
    "iu": 1.0,
    "ppm": 1.0,
    "moi": 1.0,
}
"""The size of each unit of dose in lower case, in moles, grams or its own kind. A "/ml" or "/kg" may follow it."""


def _any_of(units: Iterable[str]) -> str:
    return "|".join(sorted(units, key=len, reverse=True))


TIME_UNIT = _any_of(MINUTES.keys() - _ONLY_AS_TIMES.keys())
"""A pattern for the units that mean a time wherever they stand, such as min or hpi."""
DOSE_UNIT = _any_of(DOSES)
