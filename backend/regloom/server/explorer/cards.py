"""Everything known of one edge or one gene."""

from collections.abc import Iterator

import numpy as np

from regloom.analysis.filtering import EdgeFilter, Name
from regloom.analysis.graph import Gene, Graph
from regloom.analysis.indexed import NO_EXPRESSION, GeneName, IndexedNetwork, plain
from regloom.core.arrays import Ints
from regloom.core.problem import standardise
from regloom.core.record import Complex, Model, Notice
from regloom.prepare.study import Study
from regloom.server.explorer.listing import Edge, edge_rows
from regloom.server.explorer.profiles import Courses, SampleSet, courses, shown_samples
from regloom.stats.confounders import best_rival

LISTED_EDGES = 50
_NO_DATA = Notice(code="no_expression", message=f"{NO_EXPRESSION} to plot.")


class Scatter(SampleSet):
    x: list[float | None]
    """The regulator's prepared values."""
    y: list[float | None]
    correlation: float | None
    """Pearson's, over all samples in which both were measured."""


class RivalGene(GeneName):
    """The other regulator that, held fixed, leaves the least of the link."""

    correlation: float
    partial_correlation: float
    p_value: float
    explains: bool
    """Whether what is left could be chance."""
    words: str


class Statement(Model):
    topic: str
    """The column that it puts into words."""
    text: str


class EdgeCard(Model):
    edge: Edge
    words: list[Statement]
    complex: Complex | None
    scatter: Scatter | None
    courses: Courses | None
    rival: RivalGene | None
    notices: list[Notice]


class GeneCardQuery(EdgeFilter):
    id: Name


class GeneValues(SampleSet):
    values: list[float | None]
    mean: float
    deviation: float


class EdgeGroup(Model):
    total: int
    edges: list[Edge]
    """The best 50."""


class GeneCard(Model):
    gene: Gene
    aliases: list[str]
    expression: GeneValues | None
    courses: Courses | None
    regulators: EdgeGroup
    targets: EdgeGroup
    partners: EdgeGroup
    """Edges of unknown direction."""
    complexes: list[Complex]
    notices: list[Notice]


def edge_card(indexed: IndexedNetwork, row: int) -> EdgeCard:
    network, study = indexed.network, indexed.study
    [edge] = edge_rows(indexed, np.array([row]))
    regulator, target = int(network.edges.regulator[row]), int(network.edges.target[row])
    return EdgeCard(
        edge=edge,
        words=[Statement(topic=topic, text=text) for topic, text in _words(indexed, edge)],
        complex=next((found for found in network.record.complexes if found.name == edge.complex), None),
        scatter=_scatter(study, regulator, target) if study else None,
        courses=courses(study, [regulator, target]) if study else None,
        rival=_rival(indexed, study, regulator, target) if study else None,
        notices=[] if study else [_NO_DATA],
    )


def gene_card(indexed: IndexedNetwork, query: GeneCardQuery) -> GeneCard:
    graph, gene, study = Graph(indexed, query), indexed.gene(query.id), indexed.study
    leaves, enters, name = graph.regulator == gene, graph.target == gene, indexed.name(gene)

    def group(rows: Ints) -> EdgeGroup:
        return EdgeGroup(total=len(rows), edges=edge_rows(indexed, rows[:LISTED_EDGES]))

    return GeneCard(
        gene=graph.with_degrees(np.array([gene]))[0],
        aliases=[alias for alias in indexed.all_names(gene) if alias not in (name.id, name.label)],
        expression=_values(study, gene) if study else None,
        courses=courses(study, [gene]) if study else None,
        regulators=group(graph.rows[enters & graph.directed]),
        targets=group(graph.rows[leaves & graph.directed]),
        partners=group(graph.rows[(leaves | enters) & ~graph.directed]),
        complexes=[found for found in indexed.network.record.complexes if name.id in found.members],
        notices=[] if study else [_NO_DATA],
    )


def _values(study: Study, gene: int) -> GeneValues:
    (shown, samples), values = shown_samples(study), study.problem.values[gene]
    return GeneValues(
        **dict(samples), values=plain(values[shown]), mean=np.nanmean(values), deviation=np.nanstd(values)
    )


def _scatter(study: Study, regulator: int, target: int) -> Scatter:
    (shown, samples), pair = shown_samples(study), study.problem.values[[regulator, target]]
    complete = pair[:, ~np.isnan(pair).any(axis=0)]
    correlation = float(standardise(complete).prod(axis=0).mean().clip(-1, 1)) if complete.shape[1] > 2 else None
    return Scatter(**dict(samples), x=plain(pair[0, shown]), y=plain(pair[1, shown]), correlation=correlation)


def _rival(indexed: IndexedNetwork, study: Study, regulator: int, target: int) -> RivalGene | None:
    rival = best_rival(study.problem, regulator, target)
    if rival is None:
        return None
    name, explains = indexed.name(rival.gene), rival.p_value > 0.05
    meaning = (
        "That could be chance, so in these samples the link cannot be told from one that runs through it."
        if explains
        else "No other single regulator explains the link away."
    )
    return RivalGene(
        **dict(name),
        correlation=rival.correlation,
        partial_correlation=rival.partial_correlation,
        p_value=rival.p_value,
        explains=explains,
        words=f"With {name.label} held fixed, the correlation goes from {rival.correlation:.2f} to "
        f"{rival.partial_correlation:.2f}. {meaning}",
    )


def _words(indexed: IndexedNetwork, edge: Edge) -> Iterator[tuple[str, str]]:
    first, second = edge.regulator_label, edge.target_label
    record, standing = indexed.network.record, "passes" if edge.selected else "does not pass"
    cut_off = f" and {standing} the cut-off" if record.method != "imported" or record.selected else ""
    yield "selected", f"It ranks {edge.rank:,} of {len(indexed.network.edges):,}{cut_off}."
    if edge.sign is None:
        yield "sign", "The method gives this link no sign."
    else:
        way, kind = ("more", "activation") if edge.sign > 0 else ("less", "repression")
        yield "sign", f"More {first} goes with {way} {second}" + (f", as in {kind}." if edge.directed else ".")
    if not edge.directed:
        yield "directed", "The data do not say which gene acts on the other."
    if edge.q_value is not None:
        share = "under 0.1%" if edge.q_value < 0.001 else f"about {edge.q_value:.{0 if edge.q_value >= 0.1 else 1}%}"
        limit = "This measures dependence, and does not prove regulation."
        yield "q_value", f"Of the edges at least this significant, {share} are expected by chance. {limit}"
    if edge.stability is not None:
        yield "stability", f"It was found again in {edge.stability:.0%} of the refits on resampled data."
    if edge.ranks:
        agreeing = sum(rank is not None and rank <= indexed.method_top for rank in edge.ranks.values())
        yield "ranks", f"It is among the best {indexed.method_top:,} for {agreeing} of the {len(edge.ranks)} methods."
    if edge.flags.get("ppi"):
        scored = "" if (score := edge.values.get("ppi_score")) is None else f", with a score of {score:.2f}"
        yield "ppi", f"The interaction file lists their proteins{scored}. An interaction is not itself regulation."
    elif "ppi" in edge.flags:
        yield "ppi", "The interaction file does not list their proteins, as is usual for a regulator and its target."
    if edge.flags.get("needs_ppi"):
        yield "needs_ppi", "The Bayesian network selects this edge only when it is given the interaction file."
    if edge.complex:
        yield "complex", f"{first} acts here as a member of the complex {edge.complex}."
    if edge.rival:
        rival = indexed.name(indexed.gene(edge.rival)).label
        yield "rival", f"The method finds that the link may instead run through {rival}."
