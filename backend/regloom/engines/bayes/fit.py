"""The best graph: first from expression alone, then with the priors and complexes."""

from dataclasses import dataclass, replace

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.context import Context
from regloom.engines.bayes import prior
from regloom.engines.bayes.complexes import ComplexRule
from regloom.engines.bayes.moves import regressions
from regloom.engines.bayes.nodes import Members, Nodes, complex_nodes, gene_nodes, member_table
from regloom.engines.bayes.null import PermutationNull
from regloom.engines.bayes.prior import Strengths
from regloom.engines.bayes.search import ParentGraph, search
from regloom.engines.bayes.settings import BayesSettings
from regloom.engines.bayes.shortlist import padding_last, shortlist
from regloom.engines.bayes.sizes import SearchSizes
from regloom.engines.bayes.vertices import Vertices

COMPLEXES_A_GENE = 5
"""The complexes that join each gene's shortlist of parents."""


@dataclass(frozen=True)
class GraphFit:
    """The first five arrays are (n_vertices, n_candidates). Nodes count the regulators first, then `complexes`."""

    nodes: Ints
    prior: Floats
    chosen: Bools
    selected: Bools
    """Chosen, and with stronger evidence than permuted data give."""
    belief: Floats
    complexes: Ints
    """Packed members."""
    expression_only: Ints
    """(n, 2) rows of (regulator, target) vertices: what is selected without the interactions and the prior network."""
    strengths: Strengths
    cutoff: float
    """The least log odds of a selected edge."""
    n_pairs: int
    """The interacting pairs that were first offered as complexes."""


def fit_graph(vertices: Vertices, settings: BayesSettings, sizes: SearchSizes, context: Context) -> GraphFit:
    """Maximise sum over genes of ln marginal likelihood + the prior log odds of its edges, and select among those."""
    partners = sizes.candidates - settings.candidates
    first, second = context.span(0, 0.4 if partners else 1), context.span(0.4 if partners else 1, 1)
    genes, flat = gene_nodes(vertices, sizes.splines), Strengths()
    later = settings.candidates // 4
    rounds = (settings.candidates - 2 * later, later, later)
    candidates, waiting = shortlist(vertices, genes, vertices.targets, rounds, first.span(0, 0.4), partners)
    null = PermutationNull.of(vertices, genes, settings.max_parents, partners, first.span(0.4, 0.6))

    # The extra partners are scored, since the priors' strengths are read from them, but may not yet be chosen.
    odds = np.where(waiting, -prior.CERTAIN, prior.log_odds(vertices, candidates, flat))
    searches = _Searches(vertices, genes, candidates, settings.max_parents, sizes)
    graph = searches.among(genes, candidates, odds, context, restarted=True)
    rows, slots = np.nonzero(graph.chosen & (graph.log_odds >= null.cutoff(graph, flat)))
    expression_only = np.column_stack([vertices.regulators[candidates[rows, slots]], rows])
    first.progress(1)

    strengths, n_pairs, kept = _strengths(vertices, settings, graph, odds), 0, list[Members]()
    if sizes.finalists < candidates.shape[1]:
        promise = graph.log_odds - odds + prior.log_odds(vertices, candidates, strengths)
        slots = np.argsort(-np.where(graph.chosen, np.inf, promise), axis=1, kind="stable")[:, : sizes.finalists]
        graph, odds = graph.narrowed(slots), np.take_along_axis(odds, slots, axis=1)
        searches = replace(searches, candidates=graph.nodes)
    if vertices.interactions.nnz and settings.complexes:
        rule = ComplexRule.learn(vertices, settings.complex_correlation, context.rng("background"))
        if pairs := sorted(rule.seeds([], set())):
            kept, n_pairs = searches.settle(rule, pairs, strengths, second.span(0, 0.7)), len(pairs)
    if strengths != flat or kept:
        graph = searches.run(kept, strengths, second.span(0.7, 0.8), restarted=True)
        odds = prior.log_odds(vertices, graph.nodes, strengths)
    context.progress(1)
    cutoff = null.cutoff(graph, strengths)
    return GraphFit(
        nodes=graph.nodes,
        prior=odds,
        chosen=graph.chosen,
        selected=graph.chosen & (graph.log_odds >= cutoff),
        belief=graph.belief,
        complexes=member_table(kept),
        expression_only=expression_only,
        strengths=strengths,
        cutoff=cutoff,
        n_pairs=n_pairs,
    )


def _strengths(vertices: Vertices, settings: BayesSettings, graph: ParentGraph, odds: Floats) -> Strengths:
    ppi, known = settings.ppi_strength, settings.prior_strength
    if vertices.interactions.nnz and ppi is None:
        ppi = prior.ppi_strength(vertices, graph, odds)
    if vertices.known.nnz and known is None:
        known = prior.known_strength(vertices, graph, odds)
    return Strengths((ppi or 0.0) * bool(vertices.interactions.nnz), (known or 0.0) * bool(vertices.known.nnz))


@dataclass(frozen=True)
class _Searches:
    vertices: Vertices
    genes: Nodes
    candidates: Ints
    max_parents: int
    sizes: SearchSizes

    def run(self, offered: list[Members], strengths: Strengths, context: Context, *, restarted: bool) -> ParentGraph:
        """Each search starts from the empty graph, in which no edge from a target to a member shuts a complex out."""
        vertices, extra = self.vertices, complex_nodes(self.vertices, offered, self.sizes.splines)
        best, _ = shortlist(vertices, extra, vertices.targets, [COMPLEXES_A_GENE], context)
        nodes, _ = padding_last(np.hstack([self.candidates, np.where(best >= 0, best + len(self.genes), -1)]))
        odds = prior.log_odds(vertices, nodes, strengths)
        return self.among(self.genes + extra, nodes, odds, context, restarted=restarted)

    def among(self, nodes: Nodes, candidates: Ints, odds: Floats, context: Context, *, restarted: bool) -> ParentGraph:
        vertices = self.vertices
        data = regressions(nodes.features, nodes.members, vertices.targets, vertices.weight)
        orders = [context.rng("restart", k).permutation(len(vertices)) for k in range(self.sizes.restarts * restarted)]
        return search(data, candidates, odds, self.max_parents, restarts=orders, threads=context.threads)

    def settle(
        self, rule: ComplexRule, offered: list[Members], strengths: Strengths, context: Context
    ) -> list[Members]:
        """Offer pairs, then ever larger complexes beside the winners so far. No two winners share a gene."""
        kept, tried, rounds = list[Members](), set[Members](), self.sizes.complex_rounds
        for step in range(rounds):
            part = context.span(step / rounds, (step + 0.5) / rounds)
            kept = rule.winners(offered, self.run(offered, strengths, part, restarted=False))
            tried.update(offered)
            fresh = step + 1 < rounds and {*rule.grown(kept), *rule.seeds(kept, tried)} - tried
            if not fresh:
                break
            offered = sorted({*kept, *fresh})
        return kept
