"""A time course made ready for the engine: what all the tasks of a run share."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context, blocks
from regloom.core.problem import Problem
from regloom.engines.pairs import regulator_positions
from regloom.engines.statespace.evidence import Evidence, Examiner
from regloom.engines.statespace.scope import Scope
from regloom.engines.statespace.separate import interpolate
from regloom.engines.statespace.settings import StateSpaceSettings
from regloom.engines.statespace.timeline import Measurements, Timeline


@dataclass(frozen=True)
class Course:
    problem: Problem
    settings: StateSpaceSettings
    scope: Scope
    timeline: Timeline
    data: Measurements
    replicates: Ints
    """As in the timeline, but 0 at any held-out nodes."""

    @cached_property
    def positions(self) -> Ints:
        return regulator_positions(self.problem)

    @cached_property
    def regulator_paths(self) -> Floats:
        return self.paths(self.problem.regulators)

    @cached_property
    def examiner(self) -> Examiner:
        return Examiner(self.timeline, self.replicates, self.regulator_paths, self.settings.sigmoid, self.scope.effort)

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
        """The evidence for each gene's regulators. With `nodes`, the genes' values are first taken from those."""
        examiner, effort = self.examiner, self.scope.effort
        draws = context.rng("statespace", "chain").random((effort.sweeps, effort.width))
        order = slice(None) if nodes is None else nodes

        def examine_block(block: slice) -> Evidence:
            targets = genes[block]
            paths, kept = self.paths(targets)[:, order], self._regulated(targets)[:, order]
            return examiner.examine(paths, self.positions[targets], kept, draws, resamples)

        parts = list(context.map(examine_block, blocks(len(genes), self.scope.block_size)))
        return Evidence(**{name: np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])})

    def _regulated(self, genes: Ints) -> Floats:
        """(n_genes, n_nodes) 0 where a gene was deleted or overexpressed, and so deaf to its regulators."""
        samples, forced = np.vstack([self.problem.design.deleted, self.problem.design.overexpressed]).T
        nodes = self.timeline.sample_nodes[samples]
        rows, entries = np.nonzero((genes[:, None] == forced) & (nodes >= 0))
        kept = np.ones((len(genes), self.timeline.n_nodes), dtype=np.float32)
        kept[rows, nodes[entries]] = 0
        return kept
