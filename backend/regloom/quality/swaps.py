"""Samples that fit another sample's labels, and not their own.

Labels are changed one at a time, wherever that most lowers the residual sum of squares. Chance always offers some such
change, so each is then put to three tests. Along the line from its old labels' mean to its new ones', the two must lie
many standard deviations apart. The sample must lie at the new end. And once it has moved, the labels as given must
explain nothing more: otherwise they are right, and something else, such as an unnamed batch, splits the samples too.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr

from regloom.core.arrays import Floats, Ints
from regloom.quality.design import Projection, SampleDesign

CHANCE = 0.01
"""The chance, in a study, that a sample lies so far from its own group. See benchmarks/quality.py."""
_LEAST_POSITION = 0.75
"""On the line from the old labels' mean, at 0, to the new ones', at 1."""
_MOST_LEFT_TO_EXPLAIN = 2.0
"""The mean square of the labels as given over the residual's, after the move. It is about 1 for a true swap."""
_LEAST_GAIN = 0.05
"""A move is worth testing if it saves this share of a typical sample's sum of squares."""
_MOST_MOVES, _MOST_LABELS = 24, 500


@dataclass(frozen=True)
class Move:
    sample: int
    fits: int
    """A sample whose labels, as they were given, it fits."""


def find_swaps(profiles: Floats, design: SampleDesign) -> list[Move]:
    """`profiles` is (n_genes, n_samples)."""
    terms = design.terms()
    if len(np.unique(terms, axis=0)) > _MOST_LABELS:
        terms = design.group_terms()
    owners = _relabelled(profiles, terms)
    while len(moved := np.flatnonzero(owners != np.arange(len(owners)))):
        failing = [sample for sample in moved.tolist() if not _is_convincing(profiles, terms, owners, sample)]
        if not failing:
            return [Move(sample, int(owners[sample])) for sample in moved.tolist()]
        owners[failing] = failing
    return []


def _relabelled(profiles: Floats, terms: Floats) -> Ints:
    """(n_samples,) for each, the sample whose row of terms it is given: itself, unless another fits better."""
    count = len(terms)
    _, offered, kinds = np.unique(terms, axis=0, return_index=True, return_inverse=True)
    owners = np.arange(count)
    for _ in range(min(_MOST_MOVES, max(2, count // 3))):
        gains = _gains(profiles, terms[owners], terms[offered])
        sample, kind = np.unravel_index(np.argmax(gains), gains.shape)
        if gains[sample, kind] < _LEAST_GAIN:
            break
        owners[sample] = sample if kind == kinds[sample] else offered[kind]
    return owners


def _gains(profiles: Floats, terms: Floats, offered: Floats) -> Floats:
    """(n_samples, n_offered) the fall in the residual sum of squares if a sample took an offered row of terms.

    Leaving a sample out saves |r|^2 / (1 - h), and adding it with new terms costs |d|^2 / (1 + h'), where d is its
    error when predicted from the others, and h and h' are leverages. The unit is the residual mean square.
    """
    projection = Projection.of(terms)
    rows, shares = offered @ projection.to_basis, projection.residual_shares[:, None]
    predicted, residuals = profiles @ projection.basis @ rows.T, projection.residuals(profiles)
    own = (residuals**2).sum(axis=0)[:, None]
    if not projection.degrees_of_freedom or not own.sum():
        return np.zeros((len(terms), len(offered)))
    influence = projection.basis @ rows.T
    distances = (profiles**2).sum(axis=0)[:, None] - 2 * profiles.T @ predicted + (predicted**2).sum(axis=0)
    errors = distances + 2 * influence / shares * (
        (residuals * profiles).sum(axis=0)[:, None] - residuals.T @ predicted
    )
    errors += (influence / shares) ** 2 * own
    gains = own / shares - errors / (1 + (rows**2).sum(axis=1) + influence**2 / shares)
    predictable = np.abs(offered - offered @ projection.row_space @ projection.row_space.T).max(axis=1) < 1e-6
    return np.asarray(np.nan_to_num(gains) * predictable / (own.sum() / projection.degrees_of_freedom))


def _is_convincing(profiles: Floats, terms: Floats, owners: Ints, sample: int) -> bool:
    projection = Projection.of(terms[owners])
    residuals, degrees_of_freedom = projection.residuals(profiles), projection.degrees_of_freedom
    shares, mean_square = projection.residual_shares, (residuals**2).sum() / max(degrees_of_freedom, 1)
    if degrees_of_freedom < 2 or np.isnan(shares[sample]):
        return False
    weights = projection.basis @ ((terms[owners[sample]] - terms[sample]) @ projection.to_basis)
    line = profiles @ weights
    # Noise lengthens the line, by as much as is taken off here.
    length = line @ line - mean_square * (weights @ weights)
    along = line @ residuals
    if length <= 0:
        return False
    # The two groups concerned may vary more along the line than the others do.
    nearby = (weights * along) @ (weights * along) / (weights**2 @ np.nan_to_num(shares))
    deviation = np.sqrt(max(along @ along / degrees_of_freedom, nearby) * (2 - shares[sample]))
    position = 1 + along[sample] / shares[sample] / length
    chance = len(terms) * stdtr(degrees_of_freedom, -min(position, 1) * length / max(deviation, 1e-12))
    return bool(
        position >= _LEAST_POSITION
        and chance <= CHANCE
        and _left_to_explain(profiles, terms, owners, mean_square) <= _MOST_LEFT_TO_EXPLAIN
    )


def _left_to_explain(profiles: Floats, terms: Floats, owners: Ints, mean_square: float) -> float:
    """The F ratio, pooled over the genes, of the labels as given when they are added to the new ones."""
    new, both = Projection.of(terms[owners]), Projection.of(np.hstack([terms[owners], terms]))
    added = new.degrees_of_freedom - both.degrees_of_freedom
    if not added or not both.degrees_of_freedom:
        return 1.0
    left = float((both.residuals(profiles) ** 2).sum())
    return (mean_square * new.degrees_of_freedom - left) / added / max(left / both.degrees_of_freedom, 1e-12)
