"""Relevance networks: score each pair on its own, then correct by CLR or ARACNE."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from pydantic import Field, model_validator

from regloom.core.arrays import Arrays, Floats, Ints
from regloom.core.context import DEFAULT_MAX_EDGES, Context
from regloom.core.kernels import kernel
from regloom.core.problem import Problem
from regloom.core.record import Model, Notice
from regloom.engines.base import Result
from regloom.engines.relevance import aracne
from regloom.stats.effective_samples import testing_seconds
from regloom.stats.fdr import Q_VALUE_MEANING, FalseDiscoveryRate
from regloom.stats.pairs import Pairs, count_pairs, map_pairs, pairs_to_keep, regulator_positions, target_blocks
from regloom.stats.significance import symmetric_edges
from regloom.stats.top_k import best_pairs

ARACNE_PAIRS = 2_000_000
"""The strongest pairs that are examined. Only stronger pairs can remove a pair, so their outcome is exact."""
CITATIONS = {
    "clr": "Faith JJ et al. (2007). Large-scale mapping and validation of Escherichia coli transcriptional regulation "
    "from a compendium of expression profiles. PLoS Biology 5:e8.",
    "aracne": "Margolin AA et al. (2006). ARACNE: an algorithm for the reconstruction of gene regulatory networks in "
    "a mammalian cellular context. BMC Bioinformatics 7(Suppl 1):S7.",
}


class RelevanceSettings(Model):
    correction: Literal["none", "clr", "aracne"] = "none"
    """CLR ranks a pair by how far it stands out for both its genes. ARACNE drops the weakest side of each triangle."""
    tolerance: float = Field(0.0, ge=0, lt=1)
    """ARACNE only: keep a triangle's weakest side if it is within this share of the next."""
    fdr: FalseDiscoveryRate = 0.05

    @model_validator(mode="after")
    def _suit_the_correction(self) -> Self:
        if self.tolerance and self.correction != "aracne":
            raise ValueError("tolerance belongs to ARACNE: set correction=aracne too, or leave tolerance out")
        return self


@dataclass(frozen=True)
class Measure:
    """A symmetric measure of dependence, with its test."""

    name: str
    test: str
    values: Callable[[slice], Floats]
    """(n_targets, n_regulators) float32, whose size is the strength. Pairs carry theirs in the column `value`."""
    p_values: Callable[[Pairs], Floats]
    signs: Callable[[Pairs], Floats]
    notices: tuple[Notice, ...]


def cost(problem: Problem, settings: RelevanceSettings, pair_seconds: float) -> tuple[float, int]:
    """Expected seconds and bytes, given the time that the measure takes for one pair."""
    cells, n_pairs = problem.n_genes * len(problem.regulators), count_pairs(problem, symmetric=True)
    kept = min(n_pairs, ARACNE_PAIRS if settings.correction == "aracne" else DEFAULT_MAX_EDGES)
    per_cell = 2 * pair_seconds + 5e-9 if settings.correction == "clr" else pair_seconds
    return 0.005 + cells * (per_cell + 2e-9) + testing_seconds(problem, kept), 120 * kept + 30 * min(cells, 2**20)


def relevance_network(problem: Problem, measure: Measure, settings: RelevanceSettings, context: Context) -> Result:
    """Rank the pairs by the measure, as the settings correct it, and select them by its test."""
    notices = measure.notices
    scoring = context.span(0, 0.85)
    extra: Arrays = {}
    columns = {
        "score": f"The {measure.name}.",
        "selected": f"The q-value is at most {settings.fdr:g}. The link may well be indirect.",
        "p_value": f"The {measure.test} that the two genes are unrelated.",
        "q_value": Q_VALUE_MEANING,
    }
    if settings.correction == "clr":
        pairs = _clr(problem, measure, scoring)
        columns["score"] = f"How far the {measure.name} stands out among those of both genes (CLR)."
    elif settings.correction == "aracne":
        examined = max(ARACNE_PAIRS, context.max_edges)
        strongest = _strongest(problem, measure, scoring.span(0, 0.7), examined, ordered=False)
        pairs = aracne.prune(problem, strongest, settings.tolerance, scoring.span(0.7, 1))
        extra = {"rival": pairs["rival"]}
        columns["score"] = f"The {measure.name}; below zero, how far it falls short of the path through its rival."
        columns["selected"] = f"The q-value is at most {settings.fdr:g}, and ARACNE keeps the edge."
        columns["rival"] = "The regulator that is more strongly linked to both genes than they are to each other."
        if count_pairs(problem, symmetric=True) > examined:
            message = f"ARACNE examined the {examined:,} strongest pairs. Weaker ones are not listed."
            notices += (Notice(code="weak_pairs_left_out", message=message),)
    else:
        pairs = _strongest(problem, measure, scoring, pairs_to_keep(context))
    edges = symmetric_edges(
        problem,
        pairs,
        sign=map_pairs(context.span(0.85, 0.9), measure.signs, pairs),
        p_values=map_pairs(context.span(0.9, 1), measure.p_values, pairs),
        fdr=settings.fdr,
        eligible=pairs["score"] >= 0,
        extra=extra,
    )
    if len(edges) < count_pairs(problem, symmetric=True) and edges.selected[-100:].any():
        message = (
            f"Pairs are still significant at the end of the {len(edges):,} listed, so the list's length limits the "
            "selection. Most such links are indirect: ggm and pmi tell them apart."
        )
        notices += (Notice(code="selection_truncated", message=message),)
    return Result(edges, columns, notices=notices)


def describe(measure: str, test: str, settings: RelevanceSettings) -> str:
    """The sentences for a methods section, from the names of the measure and its test."""
    correction = {
        "none": "",
        "clr": ", standardised against the background of both genes (CLR)",
        "aracne": f", and the weakest side of each triangle was removed (ARACNE, tolerance {settings.tolerance:g})",
    }[settings.correction]
    return (
        f"Pairs were ranked by their {measure}{correction}. Edges were selected by a {test} at a Benjamini-Hochberg "
        f"false discovery rate of {settings.fdr:g}."
    )


def cite(settings: RelevanceSettings, _: object) -> tuple[str, ...]:
    """The paper of the correction that ran, if any."""
    return tuple(paper for correction, paper in CITATIONS.items() if correction == settings.correction)


def _strongest(problem: Problem, measure: Measure, context: Context, count: int, *, ordered: bool = True) -> Pairs:
    def score_block(targets: slice) -> Arrays:
        values = measure.values(targets)
        return {"score": np.abs(values), "value": values}

    return best_pairs(problem, context, score_block, symmetric=True, count=count, ordered=ordered)


def _clr(problem: Problem, measure: Measure, context: Context) -> Pairs:
    """A regulator's background is every other gene; another gene's is the regulators."""
    positions, regulators = regulator_positions(problem), problem.regulators

    def moments(targets: slice) -> tuple[Floats, Floats]:
        return _moments(measure.values(targets), positions[targets])

    of_genes, of_regulators = [], np.zeros((2, len(regulators)))
    for rows, columns in context.span(0, 0.5).map(moments, target_blocks(problem)):
        of_genes.append(rows)
        of_regulators += columns
    background = np.concatenate(of_genes, axis=1) / len(regulators)
    background[:, regulators] = of_regulators / (problem.n_genes - 1)
    mean, variance = background[0].astype(np.float32), background[1] - background[0] ** 2
    scale = np.where(variance > 1e-12, 1 / np.sqrt(np.maximum(variance, 1e-12)), 0).astype(np.float32)

    def score_block(targets: slice) -> Arrays:
        values = measure.values(targets)
        score = _joint_z(values, mean[targets], scale[targets], mean[regulators], scale[regulators])
        return {"score": score, "value": values}

    return best_pairs(problem, context.span(0.5, 1), score_block, symmetric=True)


@kernel
def _moments(values: Floats, own: Ints) -> tuple[Floats, Floats]:
    """The sums of the strengths and of their squares, by row and by column, without each gene's own."""
    rows, columns = np.zeros((2, len(values))), np.zeros((2, values.shape[1]))
    for row in range(len(values)):
        total = squares = 0.0
        for column in range(values.shape[1]):
            strength = abs(values[row, column]) * (1.0 if column != own[row] else 0.0)
            total += strength
            squares += strength * strength
            columns[0, column] += strength
            columns[1, column] += strength * strength
        rows[0, row], rows[1, row] = total, squares
    return rows, columns


@kernel
def _joint_z(values: Floats, row_mean: Floats, row_scale: Floats, mean: Floats, scale: Floats) -> Floats:
    score = np.empty_like(values)
    for row in range(len(values)):
        for column in range(values.shape[1]):
            strength = abs(values[row, column])
            first = max(strength - row_mean[row], np.float32(0)) * row_scale[row]
            second = max(strength - mean[column], np.float32(0)) * scale[column]
            score[row, column] = np.sqrt(first * first + second * second)
    return score
