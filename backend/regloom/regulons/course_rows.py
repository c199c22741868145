"""The rows of the tables about time, for regulators and pathways alike. A row's last base gives its first columns."""

from regloom.core.result_tables import Row


class _OfRegulator(Row):
    course: str
    regulator: str


class _OfPathway(Row):
    course: str
    collection: str
    pathway: str


class _Timed(Row):
    time_unit: str = ""
    """Of the times in this row: min, pseudotime, or "as given" for the sheet's plain numbers."""


class _Curve(Row):
    time: float
    activity: float
    """The change since the first time."""
    low: float | None
    """With high, its 95% interval."""
    high: float | None


class _Events(Row):
    direction: int
    """1 if it rises, -1 if it falls."""
    onset: float | None
    """When it first reaches half of its largest change."""
    onset_low: float | None
    """With onset_high, the 95% interval; likewise for the peak. Empty without replicates."""
    onset_high: float | None
    peak: float | None
    """The measured time of its largest change."""
    peak_low: float | None
    peak_high: float | None


class TimeCourseRow(_Timed, _Curve, _OfRegulator):
    """Each regulator's activity over time."""


class PathwayTimeCourseRow(_Timed, _Curve, _OfPathway):
    """Each pathway's activity over time."""


class TimingRow(_Timed, _Events, _OfRegulator):
    """The regulators that change, in order of onset."""

    score: float | None = None
    """Its score at the time when that is largest."""
    rank: int | None = None
    """1 for the strongest of its course."""
    group: str = ""
    """The regulator that leads its finding."""


class PathwayTimingRow(_Timed, _Events, _OfPathway):
    """The pathways that change: by collection, and then in order of onset."""
