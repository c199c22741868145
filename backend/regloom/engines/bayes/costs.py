"""How long a run takes, and how much of the data and how many resamples it can afford by default."""

from dataclasses import dataclass

import numpy as np

from regloom.core.problem import Problem
from regloom.engines.bayes.constraints import Constraints
from regloom.engines.bayes.fit import COMPLEX_ROUNDS, PARTNERS
from regloom.engines.bayes.settings import BayesSettings
from regloom.engines.bayes.shortlist import SCREENED_COLUMNS

_MOST_VALUES = 20_000_000
_RESAMPLE_SECONDS = 20
_RESAMPLE_RANGE = (6, 30)


@dataclass(frozen=True)
class Costs:
    """Seconds on one core, from the sizes alone, so that the defaults are the same on every machine."""

    n_samples: int
    resamples: int
    setup: float
    search: float
    graph: float
    table: float
    memory: int


def estimate(problem: Problem, constraints: Constraints, settings: BayesSettings) -> Costs:
    sizes = np.array([(len(g), np.isin(g, problem.regulators).sum()) for g in constraints.groups.values()])
    n_vertices, n_nodes = sizes.sum(axis=0).tolist()
    n_pairs = int(sizes[:, 0] @ sizes[:, 1])
    n = min(problem.n_samples, settings.max_samples or max(_MOST_VALUES // n_vertices, 500))
    width, has_ppi = settings.basis_size - 1, problem.ppi is not None
    lanes = min(settings.candidates + has_ppi * PARTNERS, n_pairs / n_vertices) + 4
    parents = min(settings.max_parents, np.log10(n) * 1.5 - 0.7)

    setup = 0.01 + 1e-8 * n * (2 * n_vertices + 3 * width * n_nodes)
    search = n_vertices * lanes * (parents + 1) * (3e-7 + parents * width**2 * (1.2e-8 + 2.5e-11 * n))
    screen = n_pairs * (4e-9 + min(width, SCREENED_COLUMNS) * (5e-10 + 2e-11 * n)) + 3e-8 * n_vertices * n
    graph = 0.1 + setup + 4 * screen + search * (1 + has_ppi * COMPLEX_ROUNDS / 2)
    resamples = settings.resamples
    if resamples is None:
        resamples = int(np.clip(_RESAMPLE_SECONDS / search, *_RESAMPLE_RANGE))
    table = setup + 5e-7 * n_vertices * lanes + min(n_vertices * lanes, 1e5) * (2e-6 + 2e-9 * width * n)
    memory = 3e7 + 4 * n * (4 * n_vertices + 3 * width * n_nodes) + 150 * n_vertices * lanes
    return Costs(n, resamples, setup, search, graph, table, int(memory))
