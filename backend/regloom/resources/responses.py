"""Simulated counts in which some regulators change their activity, and an imperfect prior of their targets."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from regloom.core.arrays import Floats, Ints


@dataclass(frozen=True)
class Genome:
    genes: tuple[str, ...]
    """The regulators come first."""
    effects: Floats
    """(n_genes, n_regulators) the log2 change of a gene for a unit of a regulator's activity."""
    known: Ints
    """(n_genes, n_regulators) the prior's signs. It lacks a third of the true edges, and a fifth are false."""
    abundance: Floats
    """(n_genes,) log2, at rest."""

    @property
    def prior(self) -> pd.DataFrame:
        names, (regulator, target) = np.array(self.genes), np.nonzero(self.known.T)
        return pd.DataFrame(
            {"regulator": names[regulator], "target": names[target], "sign": self.known[target, regulator]}
        )


def random_genome(n_genes: int, n_regulators: int, rng: np.random.Generator) -> Genome:
    """The second and the third regulator share most of the first one's targets, as the members of a family do."""
    shape = (n_genes, n_regulators)
    sizes = np.append([60, 60, 60], rng.integers(25, 70, n_regulators - 3))
    true = (rng.random(shape) < sizes / n_genes) * rng.choice([1, -1], shape, p=[0.8, 0.2])
    true[:, 1:3] = np.where(rng.random((n_genes, 2)) < 0.6, true[:, :1], true[:, 1:3])
    true[:n_regulators] = 0
    known = np.where(true != 0, true * (rng.random(shape) < 2 / 3), rng.random(shape) < sizes / n_genes / 6)
    np.fill_diagonal(known, 0)
    effects = true * rng.uniform(0.4, 1.4, shape)
    np.fill_diagonal(effects, 0.8)
    names = [f"TF{number + 1:02}" for number in range(n_regulators)]
    names += [f"G{number + 1:04}" for number in range(n_genes - n_regulators)]
    return Genome(tuple(names), effects, known, rng.normal(0, 1.5, n_genes))


def counts(
    genome: Genome,
    activity: Floats,
    donors: Ints,
    depths: Floats,
    rng: np.random.Generator,
    libraries: Ints | None = None,
) -> Ints:
    """(n_genes, n_samples) counts for (n_regulators, n_samples) activities.

    Each donor, and each library (by default each sample), has activities and gene levels of its own on top of those.
    """
    n_genes, n_regulators = genome.effects.shape
    logged = genome.abundance[:, None] + genome.effects @ activity
    for codes, spread in ((donors, 0.25), (np.arange(len(donors)) if libraries is None else libraries, 0.12)):
        count = codes.max() + 1
        own = genome.effects @ rng.normal(0, spread, (n_regulators, count)) + rng.normal(0, spread, (n_genes, count))
        logged = logged + own[:, codes]
    shares = 2**logged
    return np.asarray(rng.poisson(shares / shares.sum(axis=0) * depths))
