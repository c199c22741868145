"""Shortlist each target's drivers: those that come closest to being picked at any round of forward selection.

Later rounds find the regulators that show only once a stronger cause has been accounted for.
"""

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.kernels import kernel
from regloom.stats.top_k import ranked_columns

ROUNDS = 5
"""Of forward selection. Each looks at what the earlier ones left, so that look-alikes do not fill the shortlist."""


class Screen:
    """Forward selection among (n_drivers, n_transitions) columns, for many targets at once."""

    def __init__(self, columns: Floats, ridge: Floats, constant: int) -> None:
        """The drivers are the regulators, the `constant`, and the other inputs."""
        self._n_regulators = constant
        self._constant = columns[constant] / np.linalg.norm(columns[constant])
        self._columns = self._centred(columns)
        self._pivots = (np.square(self._columns).sum(axis=1) + ridge).astype(np.float32)

    def _centred(self, rows: Floats) -> Floats:
        return np.asarray(rows - np.outer(rows @ self._constant, self._constant))

    def shortlist(self, targets: Floats, own: Ints, offsets: Floats, n_inputs: int, n_regulators: int) -> Ints:
        """(n_targets, n_inputs + n_regulators) drivers: the constant, other inputs, then regulators.

        A driver's merit is the share of a target's residual that it explains, plus its (n_targets, n_drivers) offset.
        """
        regulating = np.flatnonzero(own >= 0)
        residual = self._centred(targets)
        pull = residual @ self._columns.T
        pivots = np.tile(self._pivots, (len(targets), 1))
        pivots[regulating, own[regulating]] = np.inf
        merit, overlap = np.full_like(pull, -np.inf), np.zeros_like(pull)
        weight, best = np.zeros(len(targets), dtype=np.float32), np.zeros(len(targets), dtype=np.int64)
        basis: list[Floats] = []
        for index in range(ROUNDS):
            if index:
                direction = self._columns[best]
                for earlier in basis:
                    direction -= np.vecdot(direction, earlier)[:, None] * earlier
                direction /= np.sqrt(np.vecdot(direction, direction) + 1e-3)[:, None]
                basis.append(direction)
                np.matmul(direction, self._columns.T, out=overlap)
                weight = np.vecdot(direction, residual)
                residual -= weight[:, None] * direction
            _advance(pull, pivots, overlap, weight, np.vecdot(residual, residual) + 1e-3, offsets, merit, best)
        constant = self._n_regulators
        merit[regulating, own[regulating]] = -np.inf
        merit[:, constant] = np.inf
        return np.hstack(
            [
                constant + ranked_columns(merit[:, constant:], n_inputs),
                ranked_columns(merit[:, :constant], n_regulators),
            ]
        )


@kernel
def _advance(
    pull: Floats,
    pivots: Floats,
    overlap: Floats,
    weight: Floats,
    unexplained: Floats,
    offsets: Floats,
    merit: Floats,
    best: Ints,
) -> None:
    """Take the last pick out of every driver, raise their merits, and note the next pick. `overlap` is overwritten."""
    for target in range(len(pull)):
        pulls, spreads, gains, merits = pull[target], pivots[target], overlap[target], merit[target]
        taken, left = weight[target], unexplained[target]
        for driver in range(len(pulls)):
            pulls[driver] -= taken * gains[driver]
            spreads[driver] -= gains[driver] * gains[driver]
            gains[driver] = pulls[driver] * pulls[driver] / (spreads[driver] * left) + offsets[target, driver]
            merits[driver] = gains[driver] if gains[driver] > merits[driver] else merits[driver]
        highest = gains[0]
        best[target] = 0
        for driver in range(1, len(gains)):
            if gains[driver] > highest:
                highest, best[target] = gains[driver], driver
