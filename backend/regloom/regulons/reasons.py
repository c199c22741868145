"""The tables that say why: each library's part in a score, the sources of the leading targets, and the shortlist."""

from collections.abc import Sequence
from functools import cache
from itertools import compress

import numpy as np

from regloom.core.arrays import Bools, Ints, ordered_keys
from regloom.core.citations import Citation
from regloom.core.result_tables import ResultTable, Row
from regloom.core.words import counted, joined
from regloom.regulons.columns import Part, stacked, texts
from regloom.regulons.evidence import Evidence
from regloom.regulons.libraries import listing
from regloom.regulons.outcome import ContrastSummary
from regloom.regulons.rows import LeadingTargetRow, ShortlistRow, SupportRow
from regloom.regulons.scoring import Scores
from regloom.regulons.targets import Targets

_ALWAYS_EXPLAINED = 20
_AGREES_FROM = 2.0
"""Standard deviations above the library's other regulators, in either statistic."""
_MOST_SHORTLISTED = 5
_LEAST_SELECTED, _LEAST_UNTESTED = 0.25, 0.5
"""The share of the best score that is still worth an experiment, with replicates behind it and without."""
_CLOSE = 0.75
"""A member with this share of its leader's score may as well be the one."""


def agreeing(scores: Scores) -> Bools:
    """(n_libraries, n_regulators) whether a library alone speaks for the regulator, and not for the other direction."""
    if (support := scores.support) is None:
        return np.zeros((0, len(scores.score)), dtype=bool)
    towards = support.signed * np.sign(scores.score)
    return np.asarray((towards >= _AGREES_FROM) | ((support.unsigned >= _AGREES_FROM) & (towards > -1)))


def agreeing_kinds(targets: Targets, scores: Scores, rows: Ints) -> list[list[str]]:
    kinds, agrees = [one.kind for one in targets.sources], agreeing(scores)
    named = cache(lambda agree: list[str](dict.fromkeys(compress(kinds, agree))))
    return list(map(named, map(tuple, agrees[:, rows].T.tolist())))


def reason_tables(
    targets: Targets,
    contrasts: Sequence[ContrastSummary],
    scores: Sequence[Scores],
    evidence: Sequence[Evidence],
    fdr: float,
) -> dict[str, ResultTable]:
    support, leading, shortlist = [], [], []
    for contrast, own, found in zip(contrasts, scores, evidence, strict=True):
        rows = own.order[(np.arange(len(own.order)) < _ALWAYS_EXPLAINED) | (found.group[own.order] >= 0)]
        leading.append(_named(contrast, _leading(targets, own, found, rows)))
        shortlist.append(_named(contrast, _shortlist(targets, contrast, own, found, fdr)))
        if own.support is not None:
            support.append(_named(contrast, _support(targets, own, rows)))
    made: dict[str, tuple[type[Row], list[Part]]] = {
        "support": (SupportRow, support),
        "leading_targets": (LeadingTargetRow, leading),
        "shortlist": (ShortlistRow, shortlist),
    }
    return {name: ResultTable.typed(row, stacked(parts, parts[0])) for name, (row, parts) in made.items() if parts}


def _named(contrast: ContrastSummary, part: Part) -> Part:
    return {"contrast": np.full(len(part["regulator"]), contrast.name, dtype=object), **part}


def _support(targets: Targets, scores: Scores, rows: Ints) -> Part:
    support, measured = scores.support, ~np.isnan(scores.changes.signature)
    assert support is not None
    place, library = np.nonzero(support.present[:, rows].T)
    row = rows[place]
    sizes = np.array([(one.weights[rows] != 0) @ measured.astype(int) for one in targets.sources])
    return {
        "regulator": texts(targets.regulators, row),
        "library": texts([one.title for one in targets.sources], library),
        "kind": texts([one.kind for one in targets.sources], library),
        "targets": sizes[library, place],
        "signed": support.signed[library, row],
        "unsigned": support.unsigned[library, row],
        "contribution": support.contribution[library, row],
        "agrees": agreeing(scores)[library, row],
    }


def _leading(targets: Targets, scores: Scores, evidence: Evidence, rows: Ints) -> Part:
    pairs = [(row, gene) for row in rows.tolist() for gene in evidence.leading[row]]
    regulator, gene = np.array(pairs, dtype=np.int64).reshape(-1, 2).T
    citations = _citations(targets, regulator, gene)
    return {
        "regulator": texts(targets.regulators, regulator),
        "target": np.array([targets.genes[row] for row in gene.tolist()], dtype=object),
        "symbol": np.array([targets.symbols[row] for row in gene.tolist()], dtype=object),
        "log2_fold_change": scores.changes.fold_change[gene],
        "sign": np.sign(targets.joined[regulator, gene] if pairs else gene).astype(np.int8),
        "libraries": np.array(listing(targets.sources, regulator, gene), dtype=object),
        "sources": np.array([",".join(one.sources) for one in citations], dtype=object),
        "pubmed_ids": np.array([",".join(one.pubmed_ids) for one in citations], dtype=object),
    }


def _citations(targets: Targets, regulator: Ints, gene: Ints) -> list[Citation]:
    edges = targets.sources[0].edges
    if edges is None or not len(edges):
        return [Citation()] * len(gene)
    known, wanted = ordered_keys(edges.regulator, edges.target), ordered_keys(regulator, gene)
    rows = np.minimum(np.searchsorted(known, wanted), len(known) - 1)
    return [
        edges.citation(row) if found else Citation() for row, found in zip(rows, known[rows] == wanted, strict=True)
    ]


def _shortlist(targets: Targets, contrast: ContrastSummary, scores: Scores, evidence: Evidence, fdr: float) -> Part:
    """The leaders of the findings. Where replicates could have confirmed one and did not, none is worth the work."""
    selected, order = scores.selected(fdr), scores.order
    leaders = order[(evidence.group[order] == order) & (selected[order] | bool(contrast.untested))]
    if contrast.kind == "marker":
        # One that is less active in a type than in the rest marks another type.
        leaders = leaders[scores.score[leaders] > 0]
    if scores.support is not None:
        # Knocking down a regulator of the cell cycle stops division whatever the cause, which shows nothing.
        leaders = leaders[~scores.support.cell_cycle[leaders] | (np.arange(len(leaders)) == 0)]
    least = _LEAST_UNTESTED if contrast.untested else _LEAST_SELECTED
    leaders = leaders[np.abs(scores.score[leaders]) >= least * np.abs(scores.score[leaders[:1]])]
    rows = leaders[:_MOST_SHORTLISTED]
    reasons = [" ".join(filter(None, _reason(targets, contrast, scores, evidence, row))) for row in rows.tolist()]
    return {
        "regulator": texts(targets.regulators, rows),
        "score": scores.score[rows],
        "selected": selected[rows],
        "reason": np.array(reasons, dtype=object),
    }


def _reason(targets: Targets, contrast: ContrastSummary, scores: Scores, evidence: Evidence, row: int) -> list[str]:
    kinds = agreeing_kinds(targets, scores, np.array([row]))[0]
    readout = [targets.labels[gene] for gene in evidence.leading[row][:3]]
    members = [other for other in scores.order.tolist() if evidence.group[other] == row != other]
    rivals = [targets.regulators[one] for one in members if abs(scores.score[one]) >= _CLOSE * abs(scores.score[row])]
    named = [*rivals[:3], *[counted(len(rivals) - 3, "other")] * (len(rivals) > 3)]
    return [
        _expectation(contrast, scores, row),
        f"Read out {joined(readout)}." if readout else "",
        f"It stands out by {joined(kinds)}." if kinds else "",
        "There is no error rate." if contrast.untested else "The replicates agree.",
        _own_gene(scores, row),
        f"The data cannot tell it from {joined(named)}, which should be tested beside it." if rivals else "",
        "Much of its evidence is the cell cycle, which many drivers move."
        * bool(scores.support and scores.support.cell_cycle[row]),
    ]


def _expectation(contrast: ContrastSummary, scores: Scores, row: int) -> str:
    if not scores.changes.directed:
        return "Its targets are enriched in the list, so knocking it down should move them."
    if contrast.kind == "marker":
        return f"It is specific to {contrast.name}, so knocking it down there should weaken that identity."
    rises = scores.score[row] > 0
    if contrast.kind == "interaction":
        return (
            f"Its change in activity is more {'positive' if rises else 'negative'} for {contrast.case} than for "
            f"{contrast.control}, so knocking it down in both should make the two responses more alike."
        )
    place = {"slope": "at {}", "time": "at {}", "pseudotime": "{} in pseudotime"}.get(contrast.kind, "in {}")
    case = f" {place.format(contrast.case)}" if contrast.case else ""
    if rises:
        return f"It is more active{case}, so knocking it down should blunt the change."
    control = place.format(contrast.control or "the control")
    return f"It is less active{case}, so knocking it down {control} should mimic the change."


def _own_gene(scores: Scores, row: int) -> str:
    if scores.presence is not None and scores.presence.expressed[row]:
        return "It is expressed."
    return "The data does not show whether it is expressed, or which gene it is: check that first."
