"""What the steps of a consensus are expected to take. `benchmarks/jobs.py --only estimates` checks them."""

from dataclasses import dataclass
from typing import Self

from regloom.core.context import DEFAULT_MAX_EDGES
from regloom.core.problem import Problem
from regloom.engines.consensus.ranking import SCREENED_SAMPLES
from regloom.engines.consensus.whitening import MOST_HELD, N_COMPONENTS
from regloom.stats.shortlists import count_listed

_PRODUCT = 1.8e-11
"""Seconds for one multiplication and addition in a large float32 matrix product."""


@dataclass(frozen=True)
class Costs:
    """Seconds on one core. Which steps the data will spare is not yet known, so each counts in full."""

    whitening: float
    neighbours: float
    view: float
    """Of `ggm`."""
    finish: float
    memory: int
    """Bytes, at the peak."""

    @classmethod
    def of(cls, problem: Problem) -> Self:
        n_genes, n_samples, n_regulators = problem.n_genes, problem.n_samples, len(problem.regulators)
        size, listed, rank = problem.values.size, count_listed(problem), min(n_regulators, n_samples)
        components, probed = min(N_COMPONENTS, n_samples), n_genes * min(n_samples, 2 * SCREENED_SAMPLES)
        compared = n_samples if n_samples <= 2 * SCREENED_SAMPLES else SCREENED_SAMPLES
        products = (n_genes + rank) * rank * (n_samples + n_regulators)
        tests = min(listed, DEFAULT_MAX_EDGES) * (2e-6 + n_samples * 1e-9)
        return cls(
            whitening=0.002 + size * (4e-9 + components * _PRODUCT) + probed * (640 + 4 * components) * _PRODUCT,
            neighbours=n_genes**2 / 2 * (compared * _PRODUCT + 1e-9) + size * 3e-9,
            view=0.001 + products * _PRODUCT + n_genes * n_regulators * 4e-9,
            finish=0.02 + listed * 5e-7 + n_genes * n_regulators * 3e-9 + size * 1.2e-8 + tests,
            # The regulators' profiles in three forms, and a few blocks of targets.
            memory=4 * (min(size, MOST_HELD) + n_samples * (3 * n_regulators + 1000)) + 250 * listed,
        )
