"""How long a run takes, and how much of the data and how many resamples it can afford by default."""

from dataclasses import dataclass

import numpy as np

from regloom.core.problem import Problem
from regloom.engines.bayes.constraints import Constraints
from regloom.engines.bayes.settings import BayesSettings
from regloom.engines.bayes.shortlist import PARTNERS, screened_columns

SHARE = 0.8
"""Of the samples, in a resample. No sample is drawn twice: repeats would pass for evidence and fill the graph."""
_MOST_VALUES = 20_000_000
_SPLINES = (5, 7, 13)
"""The fewest in a large problem, and the fewest and most in a small one."""
_FINALISTS = (10, 200_000)
"""The fewest for one gene, and how many for all genes: twice the usual length of the edge table."""
_SEARCH_SECONDS = 1
_RESTART_SECONDS = 0.8
_MOST_RESTARTS = 12
_RESAMPLE_SECONDS = 6
_RESAMPLE_RANGE = (6, 20)


@dataclass(frozen=True)
class Costs:
    """Seconds are on one core, and from the sizes alone, so that the defaults are the same on every machine."""

    n_samples: int
    splines: int
    """2 for the linear model."""
    finalists: int
    """The candidates of each gene that stay after the first search."""
    restarts: int
    complex_rounds: int
    resamples: int
    resample_restarts: int
    setup: float
    resample: float
    graph: float
    table: float
    memory: int


def estimate(problem: Problem, constraints: Constraints, settings: BayesSettings) -> Costs:
    sizes = np.array([(len(g), np.isin(g, problem.regulators).sum()) for g in constraints.groups.values()])
    n_vertices, n_nodes = sizes.sum(axis=0).tolist()
    n_pairs = int(sizes[:, 0] @ sizes[:, 1])
    n = min(problem.n_samples, settings.max_samples or max(_MOST_VALUES // n_vertices, 500))
    parents = min(settings.max_parents, np.log10(n) * 1.5 - 0.7)

    def searching(splines: int, candidates: int = settings.candidates) -> float:
        move = 3e-7 + parents * (splines - 1) ** 2 * (1.2e-8 + 2.5e-11 * n)
        return float(n_vertices * (min(candidates, n_pairs / n_vertices) + 4) * (parents + 1) * move)

    # What shapes the graph from expression alone is chosen without regard to the interactions.
    wanted = int(np.clip(round(0.75 * np.sqrt(n)), *_SPLINES[1:]))
    affordable = max([_SPLINES[0], *(m for m in range(wanted + 1) if searching(m) <= _SEARCH_SECONDS)])
    splines = 2 if settings.model == "linear" else settings.splines or affordable
    restarts = min(int(_RESTART_SECONDS / searching(splines)), _MOST_RESTARTS)
    rounds = 4 if searching(splines) <= 2 * _SEARCH_SECONDS else 2

    width, n_links = splines - 1, 0 if problem.ppi is None else len(problem.ppi.first)
    candidates = settings.candidates + (PARTNERS if n_links else 0)
    finalists = min(candidates, max(_FINALISTS[0], settings.max_parents + 2, _FINALISTS[1] // n_vertices))
    # The curves of a whole genome's regulators no longer fit in the processor's cache.
    slowdown = 1 + min(width * n * n_nodes / 3e6, 1)
    first, search = (slowdown * searching(splines, count) for count in (candidates, finalists + 2 * bool(n_links)))
    setup = 0.01 + 1e-8 * n * (2 * n_vertices + 3 * width * n_nodes) + 3e-7 * n_links
    screen = n_pairs * (4e-9 + screened_columns(width) * (5e-10 + 3e-11 * n)) + 3e-8 * n_vertices * n
    graph = 0.1 + setup + 4 * screen + first * (1 + restarts)
    if n_links:
        graph += search * (1 + restarts + settings.complexes * rounds) + n_links * (1e-6 + 5e-10 * n)
    resamples = settings.resamples
    if resamples is None:
        resamples = int(np.clip(_RESAMPLE_SECONDS / search, *_RESAMPLE_RANGE))
    # It takes strong evidence to trap a search, so resamples are restarted more as the samples grow.
    resample_restarts = min(int(min(n / 200, 3) / max(resamples, 1) / searching(splines)), _MOST_RESTARTS)
    resample = SHARE * search * (1 + resample_restarts + (resample_restarts > 0))
    cells = n_vertices * (finalists + 4)
    table = setup + 5e-7 * cells + min(cells, 1e5) * (2e-6 + 2e-9 * width * n)
    memory = 3e7 + 4 * n * (4 * n_vertices + 3 * width * n_nodes) + 150 * cells + 120 * n_links
    return Costs(
        n_samples=n,
        splines=splines,
        finalists=finalists,
        restarts=restarts,
        complex_rounds=rounds,
        resamples=resamples,
        resample_restarts=resample_restarts,
        setup=setup,
        resample=resample,
        graph=graph,
        table=table,
        memory=int(memory),
    )
