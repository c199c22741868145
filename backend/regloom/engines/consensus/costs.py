"""Expected seconds on one core, and bytes, of each part of a run."""

from dataclasses import dataclass

from regloom.core.problem import Problem
from regloom.engines.boost import scoring
from regloom.engines.consensus.lineup import Lineup
from regloom.engines.consensus.sources import for_resample, with_levels
from regloom.engines.consensus.stability import DEPTH, SHARE
from regloom.engines.consensus.views import N_COMPONENTS
from regloom.stats.shortlists import count_listed

_PRODUCT = 2.5e-11
"""One multiplication and addition in a large float32 matrix product."""
_PASS = 4e-9
"""To standardise one value."""


@dataclass(frozen=True)
class Costs:
    problem: Problem
    lineup: Lineup

    @property
    def _listed(self) -> int:
        return count_listed(self.problem)

    @property
    def _view(self) -> float:
        return self.problem.values.size * (1.5 * _PASS + 2 * _PRODUCT * min(N_COMPONENTS, self.problem.n_samples))

    @property
    def components(self) -> float:
        return 0.005 + 8 * self._view

    @property
    def priors(self) -> float:
        return self._view + self.problem.n_genes**2 * (self.problem.n_samples * _PRODUCT + 1.2e-9)

    def member(self, name: str) -> float:
        return sum(self._sweep(source, self.problem.n_genes) for source in self.lineup.scored[name])

    def shuffled(self, name: str) -> float:
        return self.lineup.n_copies * self.problem.n_samples * 8 * _PASS + self._sweep(name, self.lineup.n_copies)

    @property
    def resample(self) -> float:
        sources = with_levels(self.lineup.resampled)
        sweeps = sum(self._sweep(source, self.problem.n_genes, resampled=True) for source in sources)
        ranking = min(self._listed, DEPTH * self.problem.n_genes) * (2e-7 + 1e-7 * len(sources))
        return 0.004 + 2 * _PASS * self.problem.values.size + sweeps + ranking

    @property
    def finish(self) -> float:
        return 0.01 + self._listed * 4e-6 + self._view

    @property
    def memory(self) -> int:
        problem = self.problem
        listed = self._listed * (600 + 100 * self.lineup.n_copies // problem.n_genes)
        return 4 * problem.values.nbytes + max(self.lineup.memory, listed)

    def _sweep(self, name: str, n_targets: int, *, resampled: bool = False) -> float:
        share, boosting = (SHARE, for_resample(self.lineup.boosting)) if resampled else (1, self.lineup.boosting)
        n_regulators, n_samples = len(self.problem.regulators), int(share * self.problem.n_samples)
        seconds = 0.001 + n_targets * n_regulators * 2e-9
        if name == "boost":
            return seconds + scoring.seconds(boosting, n_targets, n_regulators, n_samples)
        if name == "perturbation":
            return seconds
        rank = min(n_regulators, n_samples)
        seconds += n_targets * (n_regulators * (n_samples * _PRODUCT + 1.5e-9) + (name == "pmi") * 2e-5)
        return seconds + n_regulators * n_samples * (rank * 1e-10 + 2e-8) + rank**3 * 2e-10
