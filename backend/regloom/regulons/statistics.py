"""How far each regulator's targets in one library stand out in a signature, once a background is allowed for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints
from regloom.regulons.background import Background
from regloom.regulons.libraries import Library
from regloom.stats.activity import Weights, orthonormal, pattern, residuals, with_values

_RANDOM_SETS = 20
"""A library's regulators are compared with each other and with this many random sets of genes, whose statistics have a
mean of 0 and a variance of 1. So a large library sets its own scale, and one with a single regulator still has one."""
_LEAST_OWN = 0.1
"""The least share of a regulon that is taken to lie outside the background, lest a remnant be blown up."""
_OUTLYING = 4.0
"""Standard deviations."""
_NORMAL_MAD = 0.6745


@dataclass(frozen=True)
class Statistics:
    """Every array is (n_libraries, n_regulators, n_contrasts), with 0 where a library lacks the regulator."""

    signed: Floats
    """The t value of the signature on the weights; `unsigned` is that of its size, on the weights' sizes."""
    unsigned: Floats
    present: Bools


def statistics(
    libraries: Sequence[Library], background: Background, signatures: Floats, sizes: Floats, min_targets: int
) -> Statistics:
    """`signatures` and their `sizes` are (n_genes, n_contrasts), with NaN for genes that were not measured."""
    measured = ~np.isnan(signatures)
    shape = (len(libraries), libraries[0].weights.shape[0], signatures.shape[1])
    found = Statistics(np.zeros(shape, np.float32), np.zeros(shape, np.float32), np.zeros(shape, bool))
    weighting = background.gene_weights
    unexplained = np.zeros((2, *signatures.shape), dtype=np.float32)
    kinds, which = _distinct_columns(measured)
    for number, rows in enumerate(kinds.T):
        columns, root = np.flatnonzero(which == number), np.sqrt(weighting[rows])[:, None]
        axes = orthonormal(background.terms[rows] * root)
        for part, values in zip(unexplained, (signatures, sizes), strict=True):
            part[np.ix_(rows, columns)] = _standard_residuals(values[np.ix_(rows, columns)] * root, axes) * root
    anywhere = weighting * measured.any(axis=1)
    root = np.sqrt(anywhere)[:, None]
    axes = (orthonormal(background.terms * root) * root).astype(np.float32)
    for place, library in enumerate(libraries):
        weights = with_values(library.weights, library.weights.data.astype(np.float32))
        found.present[place] = (pattern(weights) @ kinds.astype(np.float32) >= min_targets)[:, which]
        squares = with_values(weights, weights.data**2) @ np.column_stack([anywhere, kinds * weighting[:, None]])
        for out, part, (own, explained) in zip(
            (found.signed, found.unsigned), unexplained, _with_explained(weights, axes), strict=True
        ):
            outside = np.maximum(1 - explained / np.maximum(squares[:, 0], 1e-30), _LEAST_OWN)
            norms = np.sqrt(np.maximum(squares[:, 1:] * outside[:, None], 1e-30))
            out[place] = own @ part / norms[:, which] * found.present[place]
    return found


def _with_explained(weights: Weights, axes: Floats) -> Iterator[tuple[Weights, Floats]]:
    """The weights and then their sizes, each with its rows' squared lengths along the background."""
    explained = np.sum((weights @ axes) ** 2, axis=1)
    yield weights, explained
    if (weights.data < 0).any():
        weights = abs(weights)
        explained = np.sum((weights @ axes) ** 2, axis=1)
    yield weights, explained


def _distinct_columns(measured: Bools) -> tuple[Bools, Ints]:
    number: dict[bytes, int] = {}
    which = np.array([number.setdefault(column.tobytes(), len(number)) for column in measured.T])
    return measured[:, np.unique(which, return_index=True)[1]], which


def _standard_residuals(values: Floats, axes: Floats) -> Floats:
    left = residuals(values, axes)
    squares = np.sum(left**2, axis=0)
    flat = squares <= 1e-12 * np.sum(values**2, axis=0)
    return np.asarray(left / np.sqrt(np.where(flat, np.inf, squares) / max(len(values) - axes.shape[1], 1)))


def standardised(t: Floats, present: Bools) -> Floats:
    """Across the regulators of each library, in each contrast. The few that are truly active do not set the scale."""
    typical = present & (np.abs(t) <= _OUTLYING * spreads(t, present))
    count = typical.sum(axis=1, keepdims=True) + _RANDOM_SETS
    mean = np.sum(t * typical, axis=1, keepdims=True) / count
    variance = (np.sum((t - mean) ** 2 * typical, axis=1, keepdims=True) + _RANDOM_SETS) / count
    return np.asarray((t - mean) * present / np.sqrt(variance))


def spreads(t: Floats, present: Bools) -> Floats:
    """(n_libraries, 1, n_contrasts) the standard deviation that a library's median regulator implies, at least 1.

    Genes respond together, so in a strong response most large sets have a large t (the empirical null of Efron 2004).
    """
    found = np.ones((len(t), 1, t.shape[2]))
    for library, contrast in np.ndindex(len(t), t.shape[2]):
        sizes = np.abs(t[library, present[library, :, contrast], contrast])
        found[library, 0, contrast] = np.median(np.append(sizes / _NORMAL_MAD, np.ones(_RANDOM_SETS)))
    return np.maximum(found, 1)
