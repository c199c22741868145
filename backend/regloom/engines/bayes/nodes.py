"""Possible parents: single regulators, and complexes summarised by their first principal component."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from regloom.core.arrays import Floats, Ints
from regloom.engines.bayes.splines import spline_features
from regloom.engines.bayes.vertices import Vertices

MAX_MEMBERS = 12
"""Of a complex. It fixes the width of the arrays that the compiled search reads."""

Members = tuple[int, ...]
"""The sorted vertices of a complex."""


@dataclass(frozen=True)
class Nodes:
    members: Ints
    """(n_nodes, MAX_MEMBERS) vertices, padded with -1."""
    features: Floats
    """(n_nodes, width, n_samples)"""

    def __len__(self) -> int:
        return len(self.members)

    def __add__(self, other: Self) -> "Nodes":
        if not len(other):
            return self
        return Nodes(np.concatenate([self.members, other.members]), np.concatenate([self.features, other.features]))

    def membership(self, n_vertices: int) -> sparse.csr_array:
        """(n_vertices, n_nodes)"""
        nodes, places = np.nonzero(self.members >= 0)
        cells = (np.ones(len(nodes)), (self.members[nodes, places], nodes))
        return sparse.csr_array(cells, shape=(n_vertices, len(self)))


def gene_nodes(vertices: Vertices, basis_size: int) -> Nodes:
    """A node for each regulator, in their order."""
    members = np.full((len(vertices.regulators), MAX_MEMBERS), -1)
    members[:, 0] = vertices.regulators
    return Nodes(members, spline_features(vertices.profiles[vertices.regulators], basis_size))


def complex_nodes(vertices: Vertices, complexes: Sequence[Members], basis_size: int) -> Nodes:
    """A node for each complex, whose profile is the score on its members' first principal component."""
    profiles = np.empty((len(complexes), vertices.profiles.shape[1]), dtype=np.float32)
    for row, members in enumerate(complexes):
        values = vertices.profiles[list(members)]
        loadings, _ = first_component(values)
        # Where some members are missing, this is the least-squares score from the others.
        seen = np.square(loadings) @ ~np.isnan(values)
        profiles[row] = loadings @ np.nan_to_num(values) / np.where(seen > 0, seen, np.nan)
    return Nodes(member_table(complexes), spline_features(profiles, basis_size))


def first_component(profiles: Floats) -> tuple[Floats, float]:
    """Unit loadings with a positive sum, and the share of the standardised profiles' variance that they explain."""
    values = np.nan_to_num(profiles).astype(np.float64)
    variances, axes = np.linalg.eigh(values @ values.T)
    return axes[:, -1] * (1 if axes[:, -1].sum() >= 0 else -1), float(variances[-1] / variances.sum())


def member_table(complexes: Sequence[Members]) -> Ints:
    """(n_complexes, MAX_MEMBERS) vertices, padded with -1."""
    rows = [(*members, *[-1] * (MAX_MEMBERS - len(members))) for members in complexes]
    return np.array(rows, dtype=np.int64).reshape(-1, MAX_MEMBERS)


def member_lists(members: Ints) -> list[Members]:
    """The inverse of `member_table`."""
    return [tuple(row[row >= 0].tolist()) for row in members]
