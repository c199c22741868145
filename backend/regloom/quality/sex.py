"""Each sample's sex, in human, mouse or rat, from the genes that only one sex expresses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from math import comb

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.missing import MISSING
from regloom.io.tables import Columns, Names

FEMALE, MALE, UNKNOWN = 0, 1, -1
WORDS = {FEMALE: "female", MALE: "male", UNKNOWN: ""}

_Y_GENES = {
    "DDX3Y",
    "RPS4Y1",
    "EIF2S3Y",
    "ENSG00000067048",
    "ENSG00000129824",
    "ENSMUSG00000069045",
    "ENSMUSG00000069049",
}
"""Expressed in every male tissue. Others, such as Kdm5d and Uty, also collect reads from their copies on the X."""
_XIST = {"XIST", "ENSG00000229807", "ENSMUSG00000086503"}
_LEAST_GAP, _SURE_GAP = 3.0, 5.0
"""In log2, between the two sexes' levels of the Y genes. Male tissues may differ by the first, but not the second."""
_MARGIN = 0.15
"""A sample this near the middle of that gap, as a share of it, is given no sex."""
_SAID = {
    FEMALE: {"f", "w", "female", "females", "woman", "women", "xx", "weiblich", "femme", "femelle", "mujer", "hembra"},
    MALE: {"m", "male", "males", "man", "men", "xy", "männlich", "homme", "mâle", "hombre", "macho"},
}
_NOT_STATED = {*MISSING, "unknown", "u"}
_HEADING = re.compile(r"sex|gender|geschlecht", re.I)
_LEAST_AGREEMENT = 0.75
_LEAST_DIFFERENCE = 0.75
"""Between two groups' shares of males."""
_CHANCE = 0.1
"""Three females against three males just reach this."""
_MOST_LEVELS = 12


@dataclass(frozen=True)
class SexGenes:
    """Rows of the matrix."""

    y: Ints
    xist: Ints

    @classmethod
    def among(cls, *namings: Names) -> "SexGenes":
        """Each naming has a name for every gene: a symbol, or an Ensembl id with or without its version."""
        names = [(row, name.upper().partition(".")[0]) for naming in namings for row, name in enumerate(naming)]
        y, xist = (np.unique([row for row, name in names if name in wanted]) for wanted in (_Y_GENES, _XIST))
        return cls(y.astype(np.int64), xist.astype(np.int64))


@dataclass(frozen=True)
class Imbalance:
    """Two levels of a column that differ in sex."""

    column: str
    levels: tuple[str, str]
    males: tuple[int, int]
    totals: tuple[int, int]


def infer_sex(y: Floats, xist: Floats, typical: float | None) -> Ints:
    """(n_samples,) from the (n_genes, n_samples) log2 levels of the Y genes and of XIST.

    Where both sexes are present, the Y genes fall into two levels. Otherwise they are set against the `typical` level
    of an expressed gene, if the values have one. A sample with neither Y genes nor XIST gets no sex.
    """
    sexes = np.full(y.shape[1], UNKNOWN)
    y, xist = (genes[~np.isnan(genes).any(axis=1)] for genes in (y, xist))
    if not len(y):
        return sexes
    level = y.mean(axis=0)
    middle = (level.min() + level.max()) / 2
    low, high = np.median(level[level <= middle]), np.median(level[level >= middle])
    is_silent = typical is None or low < typical - 1 or high - low >= _SURE_GAP
    if high - low >= _LEAST_GAP and is_silent and (typical is None or high > typical - _LEAST_GAP):
        position = (level - low) / (high - low)
        sexes[position < 0.5 - _MARGIN], sexes[position > 0.5 + _MARGIN] = FEMALE, MALE
        if len(xist) and typical is not None:
            # A tumour may have lost its Y.
            sexes[(sexes == FEMALE) & (xist.max(axis=0) < typical - _LEAST_GAP)] = UNKNOWN
    elif typical is not None:
        sexes[level > typical - 1] = MALE
        if len(xist):
            sexes[(level < typical - _LEAST_GAP) & (xist.max(axis=0) > typical - 1)] = FEMALE
    return sexes


def stated_sex(columns: Columns, inferred: Ints) -> tuple[str, Ints] | None:
    """The column that states the sex, with what it says of each sample."""
    for name, cells in columns.items():
        labels = [cell.strip().casefold() for cell in cells]
        readings = _readings(sorted(set(labels) - _NOT_STATED), is_headed=bool(_HEADING.search(name)))
        for reading in readings:
            stated = np.array([reading.get(label, UNKNOWN) for label in labels])
            known = (stated != UNKNOWN) & (inferred != UNKNOWN)
            if len(readings) == 1 or (stated == inferred)[known].sum() >= _LEAST_AGREEMENT * max(known.sum(), 1):
                return name, stated
    return None


def _readings(levels: list[str], *, is_headed: bool) -> list[dict[str, int]]:
    """The ways to read a column's levels as sexes: by their words or, under a heading that says sex, as two codes."""
    read = {level: sex for level in levels for sex, words in _SAID.items() if level in words}
    # Alone, M may be a mock and W a wild type.
    is_plain = is_headed or levels == ["f", "m"] or all(len(level) > 1 for level in levels)
    if levels and len(read) == len(levels) and is_plain:
        return [read]
    if is_headed and len(levels) == 2:
        return [dict(zip(levels, sexes, strict=True)) for sexes in ((FEMALE, MALE), (MALE, FEMALE))]
    return []


def imbalances(columns: Columns, sexes: Ints, counted: Bools) -> Iterator[Imbalance]:
    """For each column, the first two of its levels that differ in sex, among the `counted` samples."""
    known = counted & (sexes != UNKNOWN)
    for name, cells in columns.items():
        labels = np.array(cells)
        levels = [level for level in dict.fromkeys(labels[known].tolist()) if level]
        pairs = list(combinations(levels, 2)) if len(levels) <= _MOST_LEVELS else []
        for pair in pairs:
            first, second = (sexes[known & (labels == level)] for level in pair)
            males, totals = (int(first.sum()), int(second.sum())), (len(first), len(second))
            if (
                abs(first.mean() - second.mean()) >= _LEAST_DIFFERENCE
                and len(pairs) * _chance(males, totals) <= _CHANCE
            ):
                yield Imbalance(name, pair, males, totals)
                break


def _chance(males: tuple[int, int], totals: tuple[int, int]) -> float:
    """Fisher's exact test, two-sided."""
    ways = [comb(totals[0], first) * comb(totals[1], sum(males) - first) for first in range(sum(males) + 1)]
    return sum(one for one in ways if one <= ways[males[0]]) / sum(ways)
