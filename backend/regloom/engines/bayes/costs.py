"""How long a run should take on one core, and in how much memory. Nothing that is fitted depends on these figures."""

from dataclasses import dataclass

import numpy as np

from regloom.core.problem import Problem
from regloom.engines.bayes.constraints import Constraints
from regloom.engines.bayes.settings import BayesSettings
from regloom.engines.bayes.shortlist import screened_columns
from regloom.engines.bayes.sizes import SearchSizes
from regloom.stats.subsampling import SHARE


@dataclass(frozen=True)
class Costs:
    setup: float
    resample: float
    graph: float
    table: float
    memory: int


def estimate(problem: Problem, constraints: Constraints, settings: BayesSettings, sizes: SearchSizes) -> Costs:
    """The seconds of each step, and the peak bytes."""
    groups = np.array([(len(g), np.isin(g, problem.regulators).sum()) for g in constraints.groups.values()])
    (n_vertices, n_nodes), n_pairs = groups.sum(axis=0).tolist(), int(groups[:, 0] @ groups[:, 1])
    n, width, n_links = sizes.n_samples, sizes.splines - 1, 0 if problem.ppi is None else len(problem.ppi.first)
    parents = min(settings.max_parents, np.log10(n) * 1.5 - 0.7)
    # The curves of a whole genome's regulators no longer fit in the processor's cache.
    move = (3e-7 + parents * width**2 * (1.2e-8 + 2.5e-11 * n)) * (1 + min(width * n * n_nodes / 3e6, 1))
    first, search = (
        float(n_vertices * (min(count, n_pairs / n_vertices) + 4) * (parents + 1) * move)
        for count in (sizes.candidates, sizes.finalists + 2 * bool(n_links))
    )
    setup = 0.01 + 1e-8 * n * (2 * n_vertices + 3 * width * n_nodes) + 3e-7 * n_links
    screen = n_pairs * (4e-9 + screened_columns(width) * (5e-10 + 3e-11 * n)) + 3e-8 * n_vertices * n
    graph = 0.1 + setup + 4 * screen + first * (1 + sizes.restarts) + n_links * (1e-6 + 5e-10 * n)
    if n_links or problem.prior is not None:
        graph += search * (1 + sizes.restarts + bool(n_links and settings.complexes) * sizes.complex_rounds)
    cells = n_vertices * (sizes.finalists + 4)
    return Costs(
        setup=setup,
        resample=SHARE * search * (1 + sizes.resample_restarts + (sizes.resample_restarts > 0)),
        graph=graph,
        table=setup + 5e-7 * cells + min(cells, 1e5) * (2e-6 + 2e-9 * width * n),
        memory=int(3e7 + 4 * n * (4 * n_vertices + 3 * width * n_nodes) + 150 * cells + 120 * n_links),
    )
