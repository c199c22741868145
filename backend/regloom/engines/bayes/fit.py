"""The best graph: first from expression alone, then with the interaction prior and complexes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.context import Context
from regloom.engines.bayes import prior
from regloom.engines.bayes.complexes import ComplexRule
from regloom.engines.bayes.costs import Costs
from regloom.engines.bayes.moves import regressions
from regloom.engines.bayes.nodes import Members, Nodes, complex_nodes, gene_nodes, member_table
from regloom.engines.bayes.search import Graph, search
from regloom.engines.bayes.settings import BayesSettings
from regloom.engines.bayes.shortlist import PARTNERS, shortlist
from regloom.engines.bayes.vertices import Vertices

FALSE_DISCOVERY_RATE = 0.05
COMPLEXES_A_GENE = 5
_SHUFFLED_TARGETS = 4000
_MOST_SHUFFLES = 20
"""With fewer, one edge alone could not pass."""
_SAFE_MARGIN = 10
_SHUFFLED_ROUNDS = (3, 2, 2)


@dataclass(frozen=True)
class GraphFit:
    """The first five arrays are (n_vertices, n_candidates). Nodes count the regulators first, then `complexes`."""

    nodes: Ints
    prior: Floats
    chosen: Bools
    selected: Bools
    """Chosen, and with stronger evidence than shuffled data give."""
    belief: Floats
    complexes: Ints
    """Packed members."""
    expression_only: Ints
    """(n, 2) rows of (regulator, target) vertices: what is selected without the interactions."""
    ppi_strength: float
    cutoff: float
    """The least log odds of a selected edge."""
    n_pairs: int
    """The interacting pairs that were first offered as complexes."""


def fit_graph(vertices: Vertices, settings: BayesSettings, costs: Costs, context: Context) -> GraphFit:
    """Maximise sum over genes of ln marginal likelihood + the prior log odds of its edges, and select among those."""
    has_ppi = vertices.interactions.nnz > 0
    first, second = context.span(0, 0.4 if has_ppi else 1), context.span(0.4 if has_ppi else 1, 1)
    genes = gene_nodes(vertices, costs.splines)
    later = settings.candidates // 4
    rounds = (settings.candidates - 2 * later, later, later)
    candidates = shortlist(vertices, genes, vertices.targets, rounds, first.span(0, 0.4), PARTNERS if has_ppi else 0)
    shuffled = _shuffled_edges(vertices, genes, settings, first.span(0.4, 0.6))

    # The extra partners are scored, since the prior's strength is read from them, but may not yet be chosen.
    order = _filled_first(candidates)
    candidates = np.take_along_axis(candidates, order, axis=1)
    odds = np.where(order < settings.candidates, prior.log_odds(vertices, candidates, 0), -prior.CERTAIN)
    searches = _Searches(vertices, genes, candidates, settings.max_parents, costs)
    graph = searches.among(genes, candidates, odds, context, restarted=True)
    rows, slots = np.nonzero(graph.chosen & (graph.log_odds >= _cutoff(graph, shuffled)))
    expression_only = np.column_stack([vertices.regulators[candidates[rows, slots]], rows])
    first.progress(1)

    strength, n_pairs, kept = 0.0, 0, list[Members]()
    if has_ppi:
        strength = (
            prior.choose_strength(vertices, graph, odds) if settings.ppi_strength is None else settings.ppi_strength
        )
    if costs.finalists < candidates.shape[1]:
        promise = np.where(graph.chosen, np.inf, graph.log_odds - odds + prior.log_odds(vertices, candidates, strength))
        slots = np.argsort(-promise, axis=1, kind="stable")[:, : costs.finalists]
        graph, odds = graph.narrowed(slots), np.take_along_axis(odds, slots, axis=1)
        searches = replace(searches, candidates=graph.nodes)
    if has_ppi:
        if settings.complexes:
            rule = ComplexRule.learn(vertices, settings.complex_correlation, context.rng("background"))
            if pairs := sorted(rule.seeds([], set())):
                kept, n_pairs = searches.settle(rule, pairs, strength, second.span(0, 0.7)), len(pairs)
        if strength or kept:
            graph = searches.run(kept, strength, second.span(0.7, 0.8), restarted=True)
            odds = prior.log_odds(vertices, graph.nodes, strength)
    context.progress(1)
    cutoff = _cutoff(graph, shuffled)
    return GraphFit(
        nodes=graph.nodes,
        prior=odds,
        chosen=graph.chosen,
        selected=graph.chosen & (graph.log_odds >= cutoff),
        belief=graph.belief,
        complexes=member_table(kept),
        expression_only=expression_only,
        ppi_strength=strength,
        cutoff=cutoff,
        n_pairs=n_pairs,
    )


@dataclass(frozen=True)
class _Searches:
    vertices: Vertices
    genes: Nodes
    candidates: Ints
    max_parents: int
    costs: Costs

    def run(self, complexes: Sequence[Members], strength: float, context: Context, *, restarted: bool) -> Graph:
        """Each search starts from the empty graph, in which no edge from a target to a member shuts a complex out."""
        vertices, extra = self.vertices, complex_nodes(self.vertices, complexes, self.costs.splines)
        best = shortlist(vertices, extra, vertices.targets, [COMPLEXES_A_GENE], context)
        nodes = np.hstack([self.candidates, np.where(best >= 0, best + len(self.genes), -1)])
        nodes = np.take_along_axis(nodes, _filled_first(nodes), axis=1)
        return self.among(
            self.genes + extra, nodes, prior.log_odds(vertices, nodes, strength), context, restarted=restarted
        )

    def among(self, nodes: Nodes, candidates: Ints, odds: Floats, context: Context, *, restarted: bool) -> Graph:
        data = regressions(nodes.features, nodes.members, self.vertices.targets, self.vertices.weight)
        restarts = [
            context.rng("shake", k).permutation(len(self.vertices)) for k in range(self.costs.restarts * restarted)
        ]
        return search(data, candidates, odds, self.max_parents, restarts=restarts)

    def settle(self, rule: ComplexRule, offered: list[Members], strength: float, context: Context) -> list[Members]:
        """Offer pairs, then ever larger complexes beside the winners so far. No two winners share a gene."""
        kept, tried, rounds = list[Members](), set[Members](), self.costs.complex_rounds
        for step in range(rounds):
            part = context.span(step / rounds, (step + 0.5) / rounds)
            kept = rule.winners(offered, self.run(offered, strength, part, restarted=False))
            tried.update(offered)
            fresh = step + 1 < rounds and {*rule.grown(kept), *rule.seeds(kept, tried)} - tried
            if not fresh:
                break
            offered = sorted({*kept, *fresh})
        return kept


def _filled_first(nodes: Ints) -> Ints:
    return np.argsort(nodes < 0, axis=1, kind="stable")


@dataclass(frozen=True)
class _Chance:
    log_odds: Floats
    """Of the edges found in shuffled data, sorted."""
    copies: float
    """How much shuffled data that was, in copies of the real data."""


def _shuffled_edges(vertices: Vertices, genes: Nodes, settings: BayesSettings, context: Context) -> _Chance:
    """The parents that genes choose once their samples are shuffled. In a large problem, a sample of the genes.

    This is what the score gives to chance with these very distributions, outliers and zeros included. Shuffled samples
    are independent, so only as many are used as the real ones are worth.
    """
    n_shuffles = min(-(-_SHUFFLED_TARGETS // len(vertices)), _MOST_SHUFFLES)
    odds = np.tile(prior.base_log_odds(vertices), sum(_SHUFFLED_ROUNDS))
    found, n_targets, step = [], 0, max(len(vertices) // _SHUFFLED_TARGETS, 1)
    for shuffle in range(n_shuffles):
        rng, part = context.rng("shuffle", shuffle), context.span(shuffle / n_shuffles, (shuffle + 1) / n_shuffles)
        samples = rng.permutation(vertices.targets.shape[1])[: max(round(vertices.effective_samples), 3)]
        targets = rng.permuted(vertices.targets[:, samples], axis=1)
        parents = Nodes(genes.members, genes.features.take(samples, axis=2))
        data = regressions(parents.features, parents.members, targets, 1.0)
        nodes = shortlist(vertices, parents, targets, _SHUFFLED_ROUNDS, part, step=step)
        graph = search(data, nodes, odds, settings.max_parents, acyclic=False)
        found.append(graph.log_odds[graph.chosen])
        n_targets += len(vertices) if step == 1 else int((nodes[:, 0] >= 0).sum())
    return _Chance(np.sort(np.concatenate(found)), max(n_targets, 1) / len(vertices))


def _cutoff(graph: Graph, shuffled: _Chance) -> float:
    """The lowest log odds at which few of the graph's edges can be put down to chance. Required edges always pass.

    A large problem is shuffled once at most, which cannot vouch for a handful of edges. So an edge far beyond the
    strongest shuffled one passes too.
    """
    real = np.sort(graph.log_odds[graph.chosen & (graph.log_odds < prior.CERTAIN / 2)])
    by_chance = (1 + len(shuffled.log_odds) - np.searchsorted(shuffled.log_odds, real)) / shuffled.copies
    passing = real[by_chance <= FALSE_DISCOVERY_RATE * np.arange(len(real), 0, -1)]
    return float(passing.min(initial=2 * shuffled.log_odds.max(initial=0) + _SAFE_MARGIN))
