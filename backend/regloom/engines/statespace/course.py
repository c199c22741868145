"""A time course made ready for the engine: what all the tasks of a run share."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context, blocks
from regloom.core.problem import Design, Problem, standardise
from regloom.engines.statespace.hubs import hub_prior
from regloom.engines.statespace.selection import EdgeOdds, SamplerSize, TargetPaths, VariableSelection
from regloom.engines.statespace.separate import interpolate
from regloom.engines.statespace.settings import StateSpaceSettings
from regloom.engines.statespace.sizes import ModelSizes
from regloom.engines.statespace.timeline import Measurements, Timeline
from regloom.stats.edge_prior import fit_strength, known_edges
from regloom.stats.pairs import regulator_positions
from regloom.stats.permutation import Shuffler
from regloom.stats.subsampling import subsample, subsample_units


@dataclass(frozen=True)
class EdgePrior:
    """What is added to an edge's prior log odds."""

    hubs: Floats
    """(n_regulators,) for each of a regulator's edges."""
    strength: float
    """For an edge of the prior network, at confidence 1."""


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

    @cached_property
    def measured(self) -> Ints:
        return np.flatnonzero(self.timeline.replicates)

    @cached_property
    def node_design(self) -> Design:
        """The design of the measured nodes, each as its first sample."""
        nodes, samples = np.unique(self.timeline.sample_nodes, return_index=True)
        return replace(self.problem.design.take(samples[nodes >= 0]), group=np.arange(len(self.measured)))

    @cached_property
    def known(self) -> sparse.csr_array:
        """(n_genes, n_regulators) confidence of the prior network's edges."""
        return sparse.csr_array(known_edges(self.problem)[:, self.problem.regulators])

    def subsamples(self, context: Context) -> Floats:
        """(n_resamples, n_nodes) 1 at the nodes in each subsample."""
        kept = np.zeros((self.settings.resamples, self.timeline.n_nodes), dtype=np.float32)
        _, units = subsample_units(self.node_design)
        for index, row in enumerate(kept):
            row[self.measured[subsample(units, index, context)]] = 1
        return kept

    def learn_prior(self, context: Context, permutation: int | None = None) -> EdgePrior:
        """The hubs, and the strength of the prior network, from a short pilot run over some targets.

        Each permutation learns its own hubs: a regulator that tracks alike targets by chance must gain there too.
        """
        sizes, n_regulators, strength = self.sizes, len(self.problem.regulators), self.settings.prior_strength
        flat, genes = EdgePrior(np.zeros(n_regulators), 0), sizes.pilot_targets
        pilot = self.edge_odds(genes, flat, context, permutation, sampler=sizes.pilot)
        sources, log_odds = pilot.sources[:, sizes.pilot.inputs :], pilot.log_odds[:, sizes.pilot.inputs :]
        hubs, known = hub_prior(sources, log_odds, n_regulators), self.known[genes].tocoo()
        if strength is None and permutation is None and known.nnz:
            base = self.selection.log_prior[known.col] + self.data.log_varies[genes[known.row]]
            scored = log_odds[known.row].max(axis=1, where=sources[known.row] == known.col[:, None], initial=-np.inf)
            strength = fit_strength(scored - base, base + hubs[known.col], known.data)
        return EdgePrior(hubs, strength or 0.0)

    def edge_odds(
        self,
        genes: Ints,
        prior: EdgePrior,
        context: Context,
        permutation: int | None = None,
        *,
        sampler: SamplerSize | None = None,
        resamples: Floats | None = None,
    ) -> EdgeOdds:
        """The posterior odds of each gene's regulators. With a `permutation`, all genes first get that one draw."""
        selection, size, shuffler = self.selection, sampler or self.sizes.sampler, self._shuffler
        draws = context.rng("statespace", "chain").random((size.sweeps, size.width + 1))

        def of_block(block: slice) -> EdgeOdds:
            some = genes[block]
            paths, gain = self.paths(some), prior.strength * self.known[some].toarray()
            if permutation is not None:
                rng = context.rng("statespace", "permutation", permutation)
                paths[:, self.measured] = shuffler(paths[:, self.measured], rng, together=True)
            targets = TargetPaths(
                paths, self._informative(some), self.positions[some], self.data.log_varies[some], gain
            )
            return selection.edge_odds(targets, size, prior.hubs, draws, resamples)

        return EdgeOdds.stacked(context.map(of_block, blocks(len(genes), self.sizes.block_size)))

    @cached_property
    def _shuffler(self) -> Shuffler:
        return Shuffler(self.node_design, standardise(self.data.mean[:, self.measured]))

    def _informative(self, genes: Ints) -> Floats:
        """(n_genes, n_nodes) 0 where a gene is missing, or deleted or overexpressed and so free of its regulators."""
        samples, forced = self.problem.design.perturbed.T
        nodes = self.timeline.sample_nodes[samples]
        rows, entries = np.nonzero((genes[:, None] == forced) & (nodes >= 0))
        kept = (self.data.count[genes] > 0).astype(np.float32)
        kept[rows, nodes[entries]] = 0
        return kept
