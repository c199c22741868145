"""Known regulator-target edges, as they are read and as they are matched to a matrix."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints, ParallelArrays, ordered_keys


@dataclass(frozen=True)
class Claims(ParallelArrays):
    """What a prior says of some pairs. Every array is (n_edges,)."""

    regulator: Ints
    target: Ints
    strength: Floats
    """Above 0."""
    activates: Bools
    represses: Bools
    """An edge that does neither has no known sign, and one that does both has no usable sign."""

    def __len__(self) -> int:
        return len(self.target)

    @property
    def sign(self) -> Ints:
        """1, -1, or 0 where it is unknown or goes both ways."""
        return self.activates.astype(np.int8) - self.represses

    @property
    def both_ways(self) -> Bools:
        return self.activates & self.represses

    @property
    def weight(self) -> Floats:
        """The strength with its sign. Most regulation activates, so an edge without a sign is taken to."""
        return np.where(self.sign < 0, -self.strength, self.strength)

    def distinct(self) -> Self:
        """Each pair once, sorted, with its greatest strength and the sign that most of its rows give."""
        keys = ordered_keys(self.regulator, self.target)
        order = np.argsort(keys, kind="stable")
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        up, down = (np.add.reduceat(votes[order], starts, dtype=np.int32) for votes in (self.activates, self.represses))
        return replace(
            self.take(order[starts]),
            strength=np.maximum.reduceat(self.strength[order], starts),
            activates=(up >= down) & (up > 0),
            represses=(down >= up) & (down > 0),
        )
