"""Columns of numbers that describe the genes, such as an id or GC content, under a heading that does not say so."""

import re
from collections import Counter

import numpy as np

from regloom.core.arrays import Bools, Floats
from regloom.io.tables import Names
from regloom.io.text.headings import plain

_AT_EACH_END = 15
"""Annotations stand before or after the samples, so only these columns are compared."""
_ALIKE = 0.6
"""Samples of expression levels rank the genes at least this much alike. Samples of log ratios do not."""
_OTHER_RANGE, _NO_OVERLAP = 0.4, 0.95
"""Kolmogorov-Smirnov distances from the usual sample. The second is needed where the ranks cannot tell."""
_MOST_GENES = 2000
"""Evenly spaced rows that are compared, which is plenty for a correlation."""


def find(values: Floats, headings: Names, is_gene: Bools, is_sample: Bools) -> list[int]:
    """The columns of `values` (n_genes, n_columns) that are not samples by their heading and by their values.

    Samples are numbered alike, spread over the same range, or rank the genes alike. A column is odd when it does none
    of these. A failed library may do none either, but it is a sample, and is known by its whole numbers and zeros.
    """
    columns, rows = np.flatnonzero(is_sample), np.flatnonzero(is_gene)
    stems = [re.sub(r"\d+", "", plain(heading)) for heading in headings]
    uses = Counter(stems)
    columns = np.union1d(columns[:_AT_EACH_END], columns[-_AT_EACH_END:])
    part = values[np.ix_(rows[:: max(1, len(rows) // _MOST_GENES)], columns)]
    part = part[np.isfinite(part).all(axis=1)]
    if len(columns) < 4 or len(part) < 30:
        return []
    ordered = np.sort(part, axis=0)
    usual_values, usual_profile = np.median(ordered, axis=1), _ranks(np.median(part, axis=1))
    agreement = np.array([_ranks(column) @ usual_profile for column in part.T])
    distance = np.array([_distance(column, usual_values) for column in ordered.T])
    usual = np.median(agreement)
    unlike = (agreement < usual / 2) & (distance > _OTHER_RANGE) if usual > _ALIKE else distance > _NO_OVERLAP
    shallow = (part == np.round(part)).all(axis=0) & ((part == 0).mean(axis=0) > 0.02)
    odd = [int(column) for column in columns[unlike & ~shallow] if uses[stems[column]] == 1]
    return odd if 3 * len(odd) <= len(columns) else []


def _ranks(values: Floats) -> Floats:
    """Centred and of length 1, so that the product of two is Spearman's correlation."""
    ordered = np.sort(values)
    ranks = np.searchsorted(ordered, values) + np.searchsorted(ordered, values, "right") - len(values)
    return np.asarray(ranks / max(np.linalg.norm(ranks), 1))


def _distance(first: Floats, second: Floats) -> float:
    """The Kolmogorov-Smirnov distance of two sorted arrays of one length."""
    both = np.concatenate([first, second])
    return float(
        np.abs(np.searchsorted(first, both, "right") - np.searchsorted(second, both, "right")).max() / len(first)
    )
