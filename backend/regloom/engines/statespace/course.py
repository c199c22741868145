"""A time course made ready for the engine: what all the tasks of a run share."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context, blocks
from regloom.core.problem import Problem
from regloom.engines.statespace.evidence import Effort, Evidence, Examiner, Targets
from regloom.engines.statespace.hubs import hub_prior
from regloom.engines.statespace.scope import Scope
from regloom.engines.statespace.separate import interpolate
from regloom.engines.statespace.settings import StateSpaceSettings
from regloom.engines.statespace.timeline import Measurements, Timeline
from regloom.stats.pairs import regulator_positions


@dataclass(frozen=True)
class Course:
    problem: Problem
    settings: StateSpaceSettings
    scope: Scope
    timeline: Timeline
    data: Measurements
    replicates: Ints
    """As in the timeline, but 0 at any held-out nodes."""
    switch: float | None
    """When an undeclared treatment was found to end."""

    @cached_property
    def positions(self) -> Ints:
        return regulator_positions(self.problem)

    @cached_property
    def regulator_paths(self) -> Floats:
        return self.paths(self.problem.regulators)

    @cached_property
    def examiner(self) -> Examiner:
        log_varies = self.data.log_varies[self.problem.regulators]
        return Examiner(self.timeline, self.replicates, self.regulator_paths, log_varies, self.settings.sigmoid)

    def paths(self, genes: Ints, *, causal: bool = False) -> Floats:
        """(n_genes, n_nodes) the measurements with their gaps filled; from earlier times alone if `causal`."""
        filled = np.empty((len(genes), self.timeline.n_nodes), dtype=np.float32)
        for block in blocks(len(genes), 1 + 2**17 // self.timeline.n_nodes):
            paths = interpolate(self.timeline, self.data.take(genes[block]))
            filled[block] = paths.filtered if causal else paths.mean
        return filled

    def examine(
        self, genes: Ints, context: Context, *, nodes: Ints | None = None, resamples: Floats | None = None
    ) -> Evidence:
        """The evidence for each gene's regulators. With `nodes`, the genes' values are first taken from those.

        Each shuffle learns its own hubs: a regulator that tracks alike targets by chance must gain there too.
        """
        scope, flat = self.scope, np.zeros(len(self.problem.regulators))
        first = self._examine(scope.scouts, scope.scouting, flat, context.span(0, 0.2), nodes, None)
        shortlist = np.s_[:, scope.scouting.inputs :]
        hubs = hub_prior(first.sources[shortlist], first.log_odds[shortlist], len(flat))
        return self._examine(genes, scope.effort, hubs, context.span(0.2, 1), nodes, resamples)

    def _examine(
        self, genes: Ints, effort: Effort, hubs: Floats, context: Context, nodes: Ints | None, resamples: Floats | None
    ) -> Evidence:
        examiner, order = self.examiner, slice(None) if nodes is None else nodes
        draws = context.rng("statespace", "chain").random((effort.sweeps, effort.width + 1))

        def examine_block(block: slice) -> Evidence:
            some = genes[block]
            paths, kept = self.paths(some)[:, order], self._telling(some)[:, order]
            targets = Targets(paths, kept, self.positions[some], self.data.log_varies[some])
            return examiner.examine(targets, effort, hubs, draws, resamples)

        parts = list(context.map(examine_block, blocks(len(genes), self.scope.block_size)))
        return Evidence(**{name: np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])})

    def _telling(self, genes: Ints) -> Floats:
        """(n_genes, n_nodes) 0 where a gene is missing, or deleted or overexpressed and so deaf to regulators."""
        samples, forced = self.problem.design.perturbed.T
        nodes = self.timeline.sample_nodes[samples]
        rows, entries = np.nonzero((genes[:, None] == forced) & (nodes >= 0))
        kept = (self.data.count[genes] > 0).astype(np.float32)
        kept[rows, nodes[entries]] = 0
        return kept
