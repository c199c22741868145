"""What log odds the search gives to the parents of permuted genes, and so which edges of the real graph to select."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.context import Context
from regloom.engines.bayes import prior
from regloom.engines.bayes.moves import regressions
from regloom.engines.bayes.nodes import Nodes
from regloom.engines.bayes.search import ParentGraph, search
from regloom.engines.bayes.shortlist import shortlist
from regloom.engines.bayes.vertices import Vertices, sample_weight
from regloom.stats.calibration import LEAST_LOG_ODDS, Null
from regloom.stats.permutation import Shuffler

FALSE_DISCOVERY_RATE = 0.05
"""Of the selected edges, against no dependence at all."""
_PERMUTED_TARGETS, _MOST_PERMUTATIONS = 4000, 20
"""So many permuted targets place the cut-off well. A small network is permuted several times to come near that,
and a large one only in part."""
_ROUNDS = (3, 2, 2)
"""The candidates that a permuted target takes in each round of `shortlist`. They are fewer than a real target's,
which saves time, because only its few best chance parents bear on the cut-off."""


@dataclass(frozen=True)
class PermutationNull:
    """Arrays are (n_permutations, n_vertices, n_candidates). In a large problem, only some genes have candidates."""

    vertices: Vertices
    nodes: Ints
    evidence: Floats
    """Each candidate's log Bayes factor, given the parents that were chosen, or minus infinity."""
    partners: Bools
    """The candidates that are there only because a list names them."""
    n_permutations: float
    """How many targets were scored, in multiples of the real ones."""

    @classmethod
    def of(cls, vertices: Vertices, genes: Nodes, max_parents: int, n_partners: int, context: Context) -> Self:
        """Let permuted targets choose their parents among the real regulators. Gaps stay where they are."""
        count = min(-(-_PERMUTED_TARGETS // len(vertices)), _MOST_PERMUTATIONS)
        shuffler, step = Shuffler(vertices.design, vertices.filled), max(len(vertices) // _PERMUTED_TARGETS, 1)
        parts, weight = [], 0.0
        for index in range(count):
            targets = shuffler(np.nan_to_num(vertices.targets), context.rng("permutation", index))
            weight = weight or sample_weight(targets, vertices.design)
            targets[np.isnan(vertices.targets)] = np.nan
            part = context.span(index / count, (index + 1) / count)
            nodes, partners = shortlist(vertices, genes, targets, _ROUNDS, part, n_partners, step)
            odds = np.where(partners, -prior.CERTAIN, prior.base_log_odds(vertices))
            data = regressions(genes.features, genes.members, targets, weight)
            graph = search(data, nodes, odds, max_parents, acyclic=False, threads=context.threads)
            parts.append((nodes, np.where(graph.open, graph.log_odds - odds, -np.inf), partners))
        nodes, evidence, partners = map(np.array, zip(*parts, strict=True))
        scored = count if step == 1 else max(int((nodes[..., 0] >= 0).sum()), 1) / len(vertices)
        return cls(vertices, nodes, evidence, partners, scored)

    def cutoff(self, graph: ParentGraph, strengths: prior.Strengths) -> float:
        """The least log odds at which the graph's edges pass the false discovery rate. Required edges always pass.

        The permuted edges get the same priors as the real ones.
        """
        odds = self.evidence + np.array([prior.soft_log_odds(self.vertices, nodes, strengths) for nodes in self.nodes])
        odds[self.partners & (strengths == prior.Strengths())] = -np.inf
        n_pairs = len(self.vertices) * len(self.vertices.regulators)
        real = graph.log_odds[graph.chosen & (graph.log_odds < prior.CERTAIN / 2)]
        _, q_values = Null.of(odds.ravel(), self.n_permutations * n_pairs, LEAST_LOG_ODDS).test(real, n_pairs)
        return float(real[q_values <= FALSE_DISCOVERY_RATE].min(initial=prior.CERTAIN / 2))
