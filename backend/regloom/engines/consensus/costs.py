"""Expected seconds on one core, and bytes, of each part of a run."""

from dataclasses import dataclass

from regloom.core.problem import Problem
from regloom.engines.boost import BoostSettings, scoring
from regloom.engines.consensus.sources import BOOST, RESAMPLE_BOOST, SOURCES
from regloom.engines.consensus.stability import SHARE
from regloom.engines.consensus.views import N_COMPONENTS
from regloom.engines.shortlists import SHORTEST

_PRODUCT = 2e-11
"""One multiplication and addition in a large float32 matrix product."""
_PASS = 4e-9
"""To standardise one value."""


@dataclass(frozen=True)
class Costs:
    problem: Problem

    @property
    def _listed(self) -> int:
        n_genes = self.problem.n_genes
        return min(n_genes * len(self.problem.regulators), max(SHORTEST * n_genes, 200_000))

    @property
    def _view(self) -> float:
        return self.problem.values.size * (1.5 * _PASS + 2 * _PRODUCT * min(N_COMPONENTS, self.problem.n_samples))

    @property
    def components(self) -> float:
        return 0.005 + 8 * self._view + min(self.problem.n_genes, 1000) ** 2 * self.problem.n_samples * _PRODUCT

    @property
    def priors(self) -> float:
        return self._view + self.problem.n_genes**2 * (self.problem.n_samples * _PRODUCT + 1.2e-9)

    def member(self, name: str) -> float:
        return self._view + len(SOURCES[name]) * self._sweep(name, 1, self.problem.n_samples, BOOST)

    def shuffled(self, name: str, n_shuffles: int) -> float:
        shuffling = n_shuffles * self.problem.values.size * 4 * _PASS
        return self._view + shuffling + self._sweep(name, n_shuffles, self.problem.n_samples, BOOST)

    def resample(self, members: tuple[str, ...]) -> float:
        n_samples = int(SHARE * self.problem.n_samples) + 1
        sweeps = sum(len(SOURCES[name]) * self._sweep(name, 1, n_samples, RESAMPLE_BOOST) for name in members)
        return 2 * _PASS * self.problem.values.size + sweeps + self._ranking(members)

    def finish(self, members: tuple[str, ...], n_shuffles: int) -> float:
        return 2 * self._ranking(members) + self._listed * (1.5e-6 + 3e-7 * n_shuffles) + self._view

    def memory(self, n_shuffles: int) -> int:
        problem = self.problem
        boosting = scoring.memory(BOOST, len(problem.regulators), problem.n_samples)
        return 4 * problem.values.nbytes + max(boosting, self._listed * (600 + 100 * n_shuffles))

    def _ranking(self, members: tuple[str, ...]) -> float:
        return 0.002 + self._listed * (1e-7 + 6e-8 * sum(len(SOURCES[name]) for name in members))

    def _sweep(self, name: str, n_copies: int, n_samples: int, boosting: BoostSettings) -> float:
        n_targets, n_regulators = n_copies * self.problem.n_genes, len(self.problem.regulators)
        seconds = 0.001 + n_targets * n_regulators * 1.5e-9
        if name == "boost":
            return seconds + scoring.seconds(boosting, n_targets, n_regulators, n_samples)
        if name == "perturbation":
            return seconds
        rank = min(n_regulators, n_samples)
        seconds += n_targets * (n_regulators * (n_samples * _PRODUCT + 1.5e-9) + (name == "pmi") * 8e-6)
        return seconds + n_regulators * n_samples * (rank * 1e-10 + 2e-8)
