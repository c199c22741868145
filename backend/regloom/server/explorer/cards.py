"""Everything known of one edge or one gene."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from regloom.analysis.filtering import EdgeFilter, Name
from regloom.analysis.graph import Gene, Graph
from regloom.analysis.indexed import NO_EXPRESSION, GeneName, IndexedNetwork, plain
from regloom.analysis.profiles import Courses, SampleSet, courses, shown_samples
from regloom.core.arrays import Ints
from regloom.core.problem import standardise
from regloom.core.record import Complex, Model, Notice
from regloom.engines.consensus.perturbations import experiments
from regloom.prepare.study import Study
from regloom.regulons.settings import METHOD as ACTIVITY
from regloom.server.explorer.listing import Edge, edge_rows
from regloom.stats.confounders import best_confounder

LISTED_EDGES, _RESEMBLED = 50, 5
_SUPPORT = {
    "supported": " Here {target} follows the activity of {regulator}, as measured on its other known targets.",
    "contradicted": " Here {target} follows the activity of {regulator}, but with the opposite sign to the prior's.",
    "not_seen": " Here {target} does not follow the activity of {regulator}, as measured on its other known targets. "
    "That does not make it false: the condition may not have been studied.",
}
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


class SimilarTarget(GeneName):
    correlation: float
    """With the edge's target, over all samples."""


class Perturbation(Model):
    """An experiment in which the edge's regulator alone was deleted or overexpressed."""

    kind: Literal["deleted", "overexpressed"]
    samples: list[str]
    controls: int
    change: float
    """The target's mean prepared value in `samples`, less that in the controls."""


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
    resembles: list[SimilarTarget]
    """For an edge that is not in the prior, the regulator's known targets that its target is most like."""
    perturbations: list[Perturbation]
    """Where the sign came from them."""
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
    scatter = _scatter(study, regulator, target) if study else None
    return EdgeCard(
        edge=edge,
        words=[Statement(topic=topic, text=text) for topic, text in _words(indexed, edge, scatter)],
        complex=next((found for found in network.record.complexes if found.name == edge.complex), None),
        scatter=scatter,
        courses=courses(study, [regulator, target]) if study else None,
        rival=_rival(indexed, study, regulator, target) if study and network.record.method != ACTIVITY else None,
        resembles=_resembled(indexed, study, regulator, target) if study and edge.flags.get("known") is False else [],
        perturbations=_perturbations(study, regulator, target) if study and edge.flags.get("by_perturbation") else [],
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
    rival = best_confounder(study.problem, regulator, target)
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


def _resembled(indexed: IndexedNetwork, study: Study, regulator: int, target: int) -> list[SimilarTarget]:
    problem, prior = study.problem, study.problem.prior
    if prior is None:
        return []
    known = np.setdiff1d(prior.target[prior.regulator == regulator], [target])
    correlation = standardise(problem.values[known]) @ standardise(problem.values[[target]])[0] / problem.n_samples
    best = np.argsort(-correlation, stable=True)[: min(_RESEMBLED, np.count_nonzero(correlation > 0))]
    return [SimilarTarget(**dict(indexed.name(known[at])), correlation=min(correlation[at], 1)) for at in best]


def _perturbations(study: Study, regulator: int, target: int) -> list[Perturbation]:
    """The largest change first."""
    values, found = study.problem.values[target], []
    for each in experiments(study.problem):
        samples, controls = (group[~np.isnan(values[group])] for group in (each.samples, each.controls))
        if each.genes == (regulator,) and len(samples) and len(controls):
            experiment = Perturbation(
                kind="deleted" if each.deleted else "overexpressed",
                samples=[study.samples[sample] for sample in samples],
                controls=len(controls),
                change=values[samples].mean() - values[controls].mean(),
            )
            found.append(experiment)
    return sorted(found, key=lambda experiment: -abs(experiment.change))


def _sign_words(edge: Edge, correlation: float | None) -> str:
    """What the sign says and where it came from. It claims no trend that the scatter plot would belie."""
    if edge.sign is None:
        return "The method gives this link no sign."
    first, second = edge.regulator_label, edge.target_label
    way, kind = ("more", "activation") if edge.sign > 0 else ("less", "repression")
    disagrees = correlation is not None and correlation * edge.sign < 0
    overall = f" Over all samples the two correlate the other way, at {correlation:.2f}." if disagrees else ""
    if edge.flags.get("by_perturbation"):
        return f"It comes from perturbing {first}, to which {second} responds as in {kind}.{overall}"
    if disagrees:
        return f"It is the method's own, and not that of the plain correlation.{overall}"
    return f"More {first} goes with {way} {second}" + (f", as in {kind}." if edge.directed else ".")


def _words(indexed: IndexedNetwork, edge: Edge, scatter: Scatter | None) -> Iterator[tuple[str, str]]:
    first, second = edge.regulator_label, edge.target_label
    standing = "passes" if edge.selected else "does not pass"
    cut_off = f" and {standing} the cut-off" if indexed.has_cut_off else ""
    yield "selected", f"It ranks {edge.rank:,} of {len(indexed.network.edges):,}{cut_off}."
    if indexed.network.record.method == ACTIVITY:
        kind = "represses" if edge.sign == -1 else "activates, or does not say how it acts on,"
        yield "sign", f"The prior says that {first} {kind} {second}. The link itself was not tested."
        yield "q_value", f"It is that of the change in the activity of {first}, and not of this link."
        return
    yield "sign", _sign_words(edge, scatter.correlation if scatter else None)
    if edge.flags.get("by_perturbation") and (effect := edge.values.get("perturbation_effect")) is not None:
        change = f"{abs(effect):.2f} {'higher' if effect > 0 else 'lower'}"
        yield "perturbation", f"In the clearest experiment, {second} is {change} than in the controls, as prepared."
    if edge.flags.get("between_groups"):
        yield (
            "between_groups",
            "The two differ together between groups of samples, but show no link within the groups. "
            "It may be real, but any two markers of a group would look the same, so it is not selected.",
        )
    if edge.flags.get("known"):
        yield (
            "known",
            "The prior lists it." + _SUPPORT.get(edge.support or "", "").format(regulator=first, target=second),
        )
    elif "known" in edge.flags:
        yield "known", "The prior does not list it."
    if edge.flags.get("predicted"):
        yield "predicted", "The prior and the data together rank it high. That is a prediction, and not a test."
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
