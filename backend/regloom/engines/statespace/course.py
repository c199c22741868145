"""A time course made ready for the engine: what all the tasks of a run share."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context, blocks
from regloom.core.problem import Problem
from regloom.engines.statespace.hubs import hub_prior
from regloom.engines.statespace.selection import EdgeOdds, SamplerSize, Targets, VariableSelection
from regloom.engines.statespace.separate import interpolate
from regloom.engines.statespace.settings import StateSpaceSettings
from regloom.engines.statespace.sizes import ModelSizes
from regloom.engines.statespace.timeline import Measurements, Timeline
from regloom.stats.pairs import regulator_positions


@dataclass(frozen=True)
class TimeCourse:
    problem: Problem
    settings: StateSpaceSettings
    sizes: ModelSizes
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
    def selection(self) -> VariableSelection:
        log_varies = self.data.log_varies[self.problem.regulators]
        return VariableSelection(
            self.timeline, self.replicates, self.regulator_paths, log_varies, self.settings.sigmoid
        )

    def paths(self, genes: Ints, *, causal: bool = False) -> Floats:
        """(n_genes, n_nodes) the measurements with their gaps filled; from earlier times alone if `causal`."""
        filled = np.empty((len(genes), self.timeline.n_nodes), dtype=np.float32)
        for block in blocks(len(genes), 1 + 2**17 // self.timeline.n_nodes):
            paths = interpolate(self.timeline, self.data.take(genes[block]))
            filled[block] = paths.filtered if causal else paths.mean
        return filled

    def edge_odds(
        self, genes: Ints, context: Context, *, nodes: Ints | None = None, resamples: Floats | None = None
    ) -> EdgeOdds:
        """The evidence for each gene's regulators. With `nodes`, the genes' values are first taken from those.

        Each shuffle learns its own hubs: a regulator that tracks alike targets by chance must gain there too.
        """
        sizes, flat = self.sizes, np.zeros(len(self.problem.regulators))
        first = self._edge_odds(sizes.pilot_targets, sizes.pilot, flat, context.span(0, 0.2), nodes, None)
        shortlist = np.s_[:, sizes.pilot.inputs :]
        hubs = hub_prior(first.sources[shortlist], first.log_odds[shortlist], len(flat))
        return self._edge_odds(genes, sizes.sampler, hubs, context.span(0.2, 1), nodes, resamples)

    def _edge_odds(
        self,
        genes: Ints,
        sampler: SamplerSize,
        hubs: Floats,
        context: Context,
        nodes: Ints | None,
        resamples: Floats | None,
    ) -> EdgeOdds:
        selection, order = self.selection, slice(None) if nodes is None else nodes
        draws = context.rng("statespace", "chain").random((sampler.sweeps, sampler.width + 1))

        def of_block(block: slice) -> EdgeOdds:
            some = genes[block]
            paths, kept = self.paths(some)[:, order], self._informative(some)[:, order]
            targets = Targets(paths, kept, self.positions[some], self.data.log_varies[some])
            return selection.edge_odds(targets, sampler, hubs, draws, resamples)

        parts = list(context.map(of_block, blocks(len(genes), self.sizes.block_size)))
        return EdgeOdds(**{name: np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])})

    def _informative(self, genes: Ints) -> Floats:
        """(n_genes, n_nodes) 0 where a gene is missing, or deleted or overexpressed and so free of its regulators."""
        samples, forced = self.problem.design.perturbed.T
        nodes = self.timeline.sample_nodes[samples]
        rows, entries = np.nonzero((genes[:, None] == forced) & (nodes >= 0))
        kept = (self.data.count[genes] > 0).astype(np.float32)
        kept[rows, nodes[entries]] = 0
        return kept
