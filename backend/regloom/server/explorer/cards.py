"""Everything known of one edge or one gene."""

from typing import Any, Literal

import numpy as np

from regloom.analysis.filtering import EdgeFilter, Name
from regloom.analysis.graph import Gene, Graph
from regloom.analysis.indexed import NO_EXPRESSION, GeneName, IndexedNetwork, plain
from regloom.analysis.profiles import Courses, SampleSet, courses, shown_samples
from regloom.core.arrays import Ints
from regloom.core.problem import standardise
from regloom.core.record import Complex, Model, Notice
from regloom.core.result_tables import ResultTable
from regloom.engines.consensus.perturbations import experiments
from regloom.prepare.study import Study
from regloom.regulons.settings import METHOD as ACTIVITY
from regloom.server.explorer.edge_words import Statement, inferred_edge_words, prior_edge_words
from regloom.server.explorer.listing import Edge, edge_rows
from regloom.stats.confounders import best_confounder

LISTED_EDGES = 50
_RESEMBLED = 5
_CHANCE = 0.05
"""A partial correlation with a larger p-value could be chance."""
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
    answer: Literal["probably", "perhaps", "no"]
    """To "could another gene explain it?". The method's own finding counts too, as it may hold several genes fixed."""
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


class ContrastValues(Model):
    """An activity network's edge, in one contrast."""

    contrast: str
    score: float | None
    """The regulator's."""
    q_value: float | None
    selected: bool
    log2_fold_change: float | None
    """The target's."""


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
    contrasts: list[ContrastValues]
    """In an activity run, the edge in each contrast. Its own numbers are those of the first."""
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
    contrasts, is_inferred = _by_contrast(indexed, edge), network.record.method != ACTIVITY
    if is_inferred:
        words = inferred_edge_words(indexed, edge, scatter.correlation if scatter else None)
    else:
        words = prior_edge_words(indexed, edge, contrasts[0].contrast if contrasts else None)
    return EdgeCard(
        edge=edge,
        words=words,
        complex=next((found for found in network.record.complexes if found.name == edge.complex), None),
        scatter=scatter,
        courses=courses(study, [regulator, target]) if study else None,
        rival=_rival(indexed, study, edge) if study and is_inferred else None,
        resembles=_resembled(indexed, study, regulator, target) if study and edge.flags.get("known") is False else [],
        perturbations=_perturbations(study, regulator, target) if study and edge.flags.get("by_perturbation") else [],
        contrasts=contrasts,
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


def _values(study: Study, gene: int) -> GeneValues | None:
    """None for what was not measured, such as a pathway or a silent regulator."""
    (shown, samples), values = shown_samples(study), study.problem.values[gene]
    if np.isnan(values).all():
        return None
    return GeneValues(
        **dict(samples), values=plain(values[shown]), mean=np.nanmean(values), deviation=np.nanstd(values)
    )


def _scatter(study: Study, regulator: int, target: int) -> Scatter:
    (shown, samples), pair = shown_samples(study), study.problem.values[[regulator, target]]
    complete = pair[:, ~np.isnan(pair).any(axis=0)]
    correlation = float(standardise(complete).prod(axis=0).mean().clip(-1, 1)) if complete.shape[1] > 2 else None
    return Scatter(**dict(samples), x=plain(pair[0, shown]), y=plain(pair[1, shown]), correlation=correlation)


def _rival(indexed: IndexedNetwork, study: Study, edge: Edge) -> RivalGene | None:
    rival = best_confounder(study.problem, indexed.gene(edge.regulator), indexed.gene(edge.target))
    if rival is None:
        return None
    name, explains = indexed.name(rival.gene), rival.p_value > _CHANCE
    is_indirect = edge.flags.get("indirect", False)
    if explains:
        meaning = "That could be chance, so in these samples the link cannot be told from one that runs through it."
    elif is_indirect:
        meaning = "It does not explain the link away alone, but several regulators or a broad programme together do."
    elif edge.rival:
        meaning = "By this plain correlation, it does not explain the link away."
    else:
        meaning = "No other single regulator explains the link away."
    return RivalGene(
        **dict(name),
        correlation=rival.correlation,
        partial_correlation=rival.partial_correlation,
        p_value=rival.p_value,
        explains=explains,
        answer="probably" if is_indirect else "perhaps" if explains or edge.rival else "no",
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


def _by_contrast(indexed: IndexedNetwork, edge: Edge) -> list[ContrastValues]:
    """First comes the contrast that the edge's own numbers are from, which is found by its score."""
    tables = indexed.network.tables
    if indexed.network.record.method != ACTIVITY or "activity" not in tables:
        return []
    scores = _rows_with(tables["activity"], "regulator", edge.regulator, edge.regulator_label)
    genes = _rows_with(tables["genes"], "gene", edge.target) if "genes" in tables else []
    changes = {row["contrast"]: row.get("log2_fold_change") for row in genes}
    own = edge.values.get("activity") or 0
    first = min(scores, key=lambda row: abs((row["score"] or 0) - own), default=None)
    return [
        ContrastValues(
            contrast=row["contrast"],
            score=row["score"],
            q_value=row.get("q_value"),
            selected=row["selected"],
            log2_fold_change=changes.get(row["contrast"]),
        )
        for row in sorted(scores, key=lambda row: row is not first)
    ]


def _rows_with(table: ResultTable, column: str, *values: str) -> list[dict[str, Any]]:
    return list(table.take(table.rows({column: values})).data.to_pylist())
