"""A small cell with a known network: regulators drive their targets through saturating responses."""

from dataclasses import dataclass

import numpy as np

from regloom.core.arrays import Floats, Ints

_SUBSTEPS = 10


@dataclass(frozen=True)
class Cell:
    genes: tuple[str, ...]
    n_regulators: int
    """The regulators come first, and each is driven only by those before it."""
    weights: Floats
    """(n_genes, n_genes): the effect of the column's gene on the row's."""
    baseline: Floats

    @property
    def edges(self) -> Ints:
        """(n_edges, 2) rows of (regulator, target)."""
        return np.argwhere(self.weights.T)


def random_cell(n_genes: int, n_regulators: int, rng: np.random.Generator) -> Cell:
    """A few hubs have many targets, a target has one or two regulators, and about a third of the links repress."""
    weights = np.zeros((n_genes, n_genes))
    reach = 1 / np.sqrt(np.arange(1, n_regulators + 1))
    for gene in range(2, n_genes):
        choices = min(gene, n_regulators)
        count = int(rng.random() < 0.5) if gene < n_regulators else 1 + int(rng.random() < 0.3)
        parents = rng.choice(choices, count, replace=False, p=reach[:choices] / reach[:choices].sum())
        weights[gene, parents] = rng.uniform(0.7, 1.3, count) * rng.choice([1, -1], count, p=[0.7, 0.3])
    names = [f"TF{number + 1:02}" for number in range(n_regulators)]
    names += [f"G{number + 1:03}" for number in range(n_genes - n_regulators)]
    return Cell(tuple(names), n_regulators, weights, rng.uniform(6, 11, n_genes))


def steady_states(cell: Cell, n_samples: int, rng: np.random.Generator) -> Floats:
    """(n_genes, n_samples) log2 expression, each sample under its own random conditions."""
    drive = rng.normal(size=(len(cell.genes), n_samples)) * _own_variation(cell)
    state = drive
    for _ in range(cell.n_regulators + 1):
        state = drive + _response(cell, state)
    return _measured(cell, state, rng)


def time_courses(cell: Cell, n_series: int, n_times: int, rng: np.random.Generator) -> Floats:
    """(n_genes, n_series * n_times) log2 expression, series by series, as cultures relax from a random shock."""
    state = rng.normal(size=(len(cell.genes), n_series)) * 2 * _own_variation(cell)
    frames = []
    for _ in range(n_times):
        frames.append(state)
        for _ in range(_SUBSTEPS):
            jitter = rng.normal(size=state.shape) * _own_variation(cell) * np.sqrt(0.8 / _SUBSTEPS)
            state = state + 0.6 * (_response(cell, state) - state) / _SUBSTEPS + jitter
    return _measured(cell, np.stack(frames, axis=2).reshape(len(cell.genes), -1), rng)


def _own_variation(cell: Cell) -> Floats:
    return np.where(np.arange(len(cell.genes)) < cell.n_regulators, 1.0, 0.6)[:, None]


def _response(cell: Cell, state: Floats) -> Floats:
    return np.asarray(cell.weights @ (1.5 * np.tanh(state / 1.5)))


def _measured(cell: Cell, state: Floats, rng: np.random.Generator) -> Floats:
    return np.asarray(cell.baseline[:, None] + state + rng.normal(scale=0.15, size=state.shape))
