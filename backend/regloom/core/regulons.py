"""Known regulator-target edges, as they are read and as they are matched to a matrix."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints, ordered_keys
from regloom.core.citations import Citation, Citations
from regloom.core.record import Model, Record

GMT_REPRESSED = "repressed="
"""GMT has no signs, so our description of a regulon lists the repressed targets after this: repressed=BAX;MYC."""
GMT_KNOWN = " origin=prior"
"""It ends with this if the targets were known beforehand, and not learned from expression."""
INTERACTIONS = ("associates", "represses", "regulates", "activates")
"""Our words for an edge in SIF and Cytoscape's formats: without a direction, and then by its sign."""


class LearnedFrom(Model):
    """What a network's record says of the data behind it."""

    checksum: str
    """Of the expression file, or empty."""
    samples: tuple[str, ...]
    """Those that were used. Empty if the record does not list them as the file names them."""
    shape: tuple[int, int] | None
    """The genes and samples that were read."""
    quantiles: tuple[float, ...] = ()
    """Of the values as they were read, by which a matrix is known again under other sample names."""

    @classmethod
    def of(cls, record: Record, quantiles: tuple[float, ...] = ()) -> Self:
        checksum = next((file.sha256 for file in record.inputs if file.role == "expression"), "")
        pooled = any(step.name == "pool" for step in record.steps)
        return cls(
            checksum=checksum,
            samples=record.design.samples if record.design and not pooled else (),
            shape=(record.steps[0].genes, record.steps[0].samples) if record.steps else None,
            quantiles=quantiles,
        )


@dataclass(frozen=True)
class Claims:
    """What a prior says of some pairs. Every array is (n_edges,)."""

    regulator: Ints
    target: Ints
    strength: Floats
    """Above 0."""
    activates: Bools
    represses: Bools
    """An edge that does neither has no known sign, and one that does both has no usable sign."""
    citations: Citations | None = None
    """None if the prior does not say where its edges come from."""

    @classmethod
    def unsigned(cls, regulator: Ints, target: Ints, strength: Floats) -> Self:
        neither = np.zeros(len(target), dtype=bool)
        return cls(regulator, target, strength.astype(np.float32), neither, neither)

    @classmethod
    def signed(cls, regulator: Ints, target: Ints, weight: Floats) -> Self:
        return replace(cls.unsigned(regulator, target, np.abs(weight)), activates=weight > 0, represses=weight < 0)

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

    def citation(self, row: int) -> Citation:
        """The databases and papers behind one edge, as far as the prior names them."""
        return Citation() if self.citations is None else self.citations.of(row)

    def take(self, rows: Ints | Bools) -> Self:
        rows = np.flatnonzero(rows) if rows.dtype == bool else rows  # A mask would be searched for each array.
        regulator, target, strength = self.regulator[rows], self.target[rows], self.strength[rows]
        citations = None if self.citations is None else self.citations.take(rows)
        return type(self)(regulator, target, strength, self.activates[rows], self.represses[rows], citations)

    @classmethod
    def stacked(cls, parts: Iterable[Self]) -> Self:
        parts = list(parts)
        return cls(
            np.concatenate([part.regulator for part in parts]),
            np.concatenate([part.target for part in parts]),
            np.concatenate([part.strength for part in parts]),
            np.concatenate([part.activates for part in parts]),
            np.concatenate([part.represses for part in parts]),
            Citations.stacked([part.citations for part in parts], [len(part) for part in parts]),
        )

    def distinct(self) -> Self:
        """Each pair once, sorted, with its greatest strength, the sign that most rows give, and every citation."""
        keys = ordered_keys(self.regulator, self.target)
        order = np.argsort(keys, kind=None if self.citations is None else "stable")  # Citations keep their order.
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        up, down = (np.add.reduceat(votes[order], starts, dtype=np.int32) for votes in (self.activates, self.represses))
        return replace(
            self.take(order[starts]),
            strength=np.maximum.reduceat(self.strength[order], starts),
            activates=(up >= down) & (up > 0),
            represses=(down >= up) & (down > 0),
            citations=None if self.citations is None else self.citations.take(order).merged(starts),
        )
