"""Intervals in BED, narrowPeak and broadPeak, and the tables that MACS, HOMER and R make of them."""

import re
from dataclasses import dataclass

import numpy as np

from regloom.core.arrays import Ints
from regloom.core.errors import InputError
from regloom.core.words import quoted
from regloom.io import limits
from regloom.io.containers.source import Source
from regloom.io.readers.genomic import formats
from regloom.io.readers.genomic.annotation import MAX_POSITION
from regloom.io.tables import Names

MAX_PEAKS = 5_000_000
_SEPARATOR = re.compile(r'"?(?: *[\t,;] *| +)"?')
_POSITION = re.compile(r"\d{1,12}(\.0*)?|\d(\.\d+)?[eE]\+?0?\d")
"""R writes 100000 as 1e+05."""
_LOCUS = re.compile(r"([\w.]+):(\d+)-(\d+)")
_CHROMOSOME_HEADINGS = ("chr", "chrom", "chromosome", "seqnames")
_MOST_TITLE_LINES = 5
_NARROW_PEAK_COLUMNS = 10


@dataclass(frozen=True)
class Peaks:
    """Distinct intervals. The arrays are (n_peaks,), and count from 0."""

    chromosomes: Names
    chromosome: Ints
    start: Ints
    end: Ints
    """The first base beyond it."""
    summit: Ints
    """Where narrowPeak gives one, and otherwise the middle."""


def read(source: Source) -> Peaks:
    formats.require(source, "peaks")
    chromosomes: dict[str, int] = {}
    rows: list[tuple[int, int, int, int]] = []
    first, titles, has_headings = 0, 0, False
    for number, line in formats.lines(source):
        limits.check_count(number, MAX_PEAKS, "lines")
        cells = _SEPARATOR.split(line.strip(' "'))
        if locus := _LOCUS.fullmatch(cells[0]):
            cells = list(locus.groups())
        heading = next((place for place, cell in enumerate(cells[:3]) if cell.lower() in _CHROMOSOME_HEADINGS), None)
        if heading is not None:
            first, has_headings = heading, True
        elif line.startswith(("#", "track", "browser")) or not any(cells):
            continue
        elif len(cells) >= first + 3 and all(map(_POSITION.fullmatch, cells[first + 1 : first + 3])):
            span = _span(cells[first:], number, has_summit=not has_headings and len(cells) == _NARROW_PEAK_COLUMNS)
            rows.append((chromosomes.setdefault(cells[first], len(chromosomes)), *span))
        elif rows or (titles := titles + 1) > _MOST_TITLE_LINES:
            raise InputError(
                f"Line {number:,} is {quoted(line)}, but a peak is a chromosome, a start and an end, as in BED."
            )
    if not rows:
        raise InputError("It holds no peak. A line of BED is a chromosome, a start and an end.")
    return Peaks(tuple(chromosomes), *np.unique(np.array(rows, dtype=np.int64), axis=0).T)


def _span(cells: list[str], number: int, *, has_summit: bool) -> tuple[int, int, int]:
    start, end = int(float(cells[1])), int(float(cells[2]))
    if not start <= end <= MAX_POSITION:
        raise InputError(f"On line {number:,}, the peak ends at {end:,}, which cannot follow its start at {start:,}.")
    offset = int(cells[-1]) if has_summit and cells[-1].isdecimal() else -1
    return start, max(end, start + 1), start + offset if 0 <= offset < end - start else (start + end) // 2
