"""Samples that fit another sample's labels, and not their own.

Labels are exchanged, and then changed singly, wherever that most lowers the residual sum of squares. Chance always
offers some such change, so each is then put to three tests. Along the line from a sample's old labels' mean to its new
ones', the two must lie many standard deviations apart. The sample must lie at the new end. And once it has moved, the
labels as given must explain nothing more: otherwise they are right, and something else, such as an unnamed batch,
splits the samples too.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr

from regloom.core.arrays import Floats, Ints
from regloom.quality.design import Projection, SampleDesign

CHANCE = 0.05
"""The chance, in a study, that a sample lies so far from its own group. See benchmarks/quality.py."""
_RARER = 10
"""A single sample must be this much less likely, since it has no partner to bear it out, and may just not respond."""
_MOST_LEAVING = 0.1
"""The share of a group that may be mislabelled singly."""
_LEAST_POSITION = 0.7
"""On the line from the old labels' mean, at 0, to the new ones', at 1."""
_MOST_LEFT_TO_EXPLAIN = 3.0
"""The mean square of the labels as given over the residual's, after the move. It is about 1 for a true swap."""
_LEAST_LENGTH, _LEAST_F = 1.5, 4.0
"""The squared line, in units of a sample's sum of squares and of the line's own noise. Of the many ways to split a few
samples, one follows their leading component, and would seem sharp however little that component explains."""
_LEAST_GAIN = 0.5
"""A change is worth testing if it saves this share of a typical sample's sum of squares."""
_MOST_CHANGES, _MOST_LABELS = 12, 500
_MOST_EXCHANGED = 250
"""Among more samples, groups are large enough for each half of a swap to be found alone."""


@dataclass(frozen=True)
class Move:
    sample: int
    fits: int
    """A sample whose labels, as they were given, it fits."""
    or_else: tuple[int, ...] = ()
    """Two other samples whose swap would look just the same, as in two groups of two."""


def find_swaps(profiles: Floats, design: SampleDesign) -> list[Move]:
    """`profiles` is (n_genes, n_samples)."""
    terms = design.terms()
    if len(np.unique(terms, axis=0)) > _MOST_LABELS:
        terms = design.group_terms()
    owners: Ints = np.arange(len(terms))
    ties: dict[int, tuple[int, ...]] = {}
    if len(terms) <= _MOST_EXCHANGED:
        exchanged, ties = _exchanged(profiles, terms)
        owners = _convincing(profiles, terms, design.groups, exchanged)
    with_singles = _convincing(profiles, terms, design.groups, _relabelled(profiles, terms, owners))
    if (with_singles == owners)[_moved(owners)].all():
        owners = with_singles
    return [Move(sample, int(owners[sample]), ties.get(sample, ())) for sample in _moved(owners)]


def _moved(owners: Ints) -> list[int]:
    """`owners` has, for each sample, the sample whose row of terms it is given: itself, unless another fits better."""
    return [int(sample) for sample in np.flatnonzero(owners != np.arange(len(owners)))]


def _exchanged(profiles: Floats, terms: Floats) -> tuple[Ints, dict[int, tuple[int, ...]]]:
    """The owners after the best exchanges of two samples, and for each sample any other pair that would do as well.

    With M the projection on the residuals, u = e_i - e_j and G the samples' inner products, exchanging i and j saves
    2 u'GMu - u'Gu u'Mu.
    """
    projection, owners = Projection.of(terms), np.arange(len(terms))
    inner, to_residuals = profiles.T @ profiles, projection.residuals(np.eye(len(terms)))
    ties: dict[int, tuple[int, ...]] = {}
    for _ in range(min(_MOST_CHANGES, max(1, len(terms) // 5))):
        # Each place in the design holds the sample that has its labels.
        holders = np.argsort(owners)
        placed = inner[np.ix_(holders, holders)]
        left = placed @ to_residuals
        gains = np.triu(2 * _of_pairs(left) - _of_pairs(placed) * _of_pairs(to_residuals))
        if gains.max() * projection.degrees_of_freedom <= _LEAST_GAIN * np.trace(left) + 1e-6:
            break
        best, *others = holders[np.argwhere(gains >= (1 - 1e-6) * gains.max())]
        owners[best] = owners[best[::-1]]
        ties |= dict.fromkeys(best.tolist(), tuple(others[0].tolist()) if others else ())
    return owners, ties


def _of_pairs(matrix: Floats) -> Floats:
    """u'Au for every u = e_i - e_j."""
    return np.asarray(np.add.outer(np.diag(matrix), np.diag(matrix)) - matrix - matrix.T)


def _relabelled(profiles: Floats, terms: Floats, owners: Ints) -> Ints:
    """The owners after the best changes to the labels of single samples."""
    _, offered, kinds = np.unique(terms, axis=0, return_index=True, return_inverse=True)
    owners = owners.copy()
    for _ in range(min(2 * _MOST_CHANGES, max(1, len(terms) // 5))):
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


def _convincing(profiles: Floats, terms: Floats, groups: Ints, owners: Ints) -> Ints:
    """The owners without the moves that fail a test. The slightest goes first, since it may have spoiled others."""
    owners, alone = owners.copy(), np.isnan(Projection.of(terms).residual_shares).sum()
    while moved := _moved(owners):
        projection = Projection.of(terms[owners])
        residuals = projection.residuals(profiles)
        mean_square = float((residuals**2).sum()) / max(projection.degrees_of_freedom, 1)
        changes = terms[owners[moved]] - terms[moved]
        lines = [
            _Line.of(profiles, residuals, mean_square, projection, *each) for each in zip(moved, changes, strict=True)
        ]
        singles = [line for line in lines if owners[owners[line.sample]] != line.sample]
        leaving = groups[[line.sample for line in singles]]
        # Beside a bad library, its sound replicate would fit elsewhere, and leave it nothing to be checked against.
        deserted = np.isnan(projection.residual_shares).sum() > alone or _are_many(leaving, groups)
        failing = [line for line in lines if line.chance > CHANCE]
        failing += [line for line in singles if deserted or line.chance > CHANCE / _RARER]
        if not failing and _left_to_explain(profiles, terms, owners, mean_square) <= _MOST_LEFT_TO_EXPLAIN:
            break
        slightest = min(failing or lines, key=lambda line: line.length).sample
        owners[slightest] = slightest
    return owners


def _are_many(leaving: Ints, groups: Ints) -> bool:
    """Several samples that leave one group are no slip of the pen, but a subtype or an interaction with a block."""
    sizes = [(np.sum(leaving == group), np.sum(groups == group)) for group in np.unique(leaving)]
    return any(left > max(1, _MOST_LEAVING * size) or 2 * left >= size for left, size in sizes)


@dataclass(frozen=True)
class _Line:
    """From the mean of a sample's old labels to that of its new ones."""

    sample: int
    length: float
    """Squared."""
    chance: float = 1.0
    """That some sample would lie so far along it. It is 1 for a short line, or a sample that is not at its end."""

    @classmethod
    def of(
        cls, profiles: Floats, residuals: Floats, mean_square: float, new: Projection, sample: int, change: Floats
    ) -> "_Line":
        weights, shares = new.basis @ (change @ new.to_basis), new.residual_shares
        line = profiles @ weights
        # Noise lengthens the line, by as much as is taken off here.
        length = float(line @ line - mean_square * (weights @ weights))
        is_short = length <= mean_square * max(_LEAST_LENGTH, _LEAST_F * float(weights @ weights))
        if is_short or new.degrees_of_freedom < 2 or np.isnan(shares[sample]):
            return cls(sample, length)
        along = line @ residuals
        # The two groups concerned may vary more along the line than the others do.
        nearby = (weights * along) @ (weights * along) / (weights**2 @ np.nan_to_num(shares))
        deviation = np.sqrt(max(along @ along / new.degrees_of_freedom, nearby) * (2 - shares[sample]))
        position = 1 + along[sample] / shares[sample] / length
        chance = len(shares) * stdtr(new.degrees_of_freedom, -min(position, 1) * length / max(deviation, 1e-12))
        return cls(sample, length, float(chance) if position >= _LEAST_POSITION else 1.0)


def _left_to_explain(profiles: Floats, terms: Floats, owners: Ints, mean_square: float) -> float:
    """The F ratio, pooled over the genes, of the labels as given when they are added to the new ones."""
    new, both = Projection.of(terms[owners]), Projection.of(np.hstack([terms[owners], terms]))
    added = new.degrees_of_freedom - both.degrees_of_freedom
    if not added or not both.degrees_of_freedom:
        return 1.0
    left = float((both.residuals(profiles) ** 2).sum())
    return (mean_square * new.degrees_of_freedom - left) / added / max(left / both.degrees_of_freedom, 1e-12)
