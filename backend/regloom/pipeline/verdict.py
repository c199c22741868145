"""Say in plain words what a run shows, and what that has been worth on data of the same kind."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from regloom.core.levels import coverage_level, lowest
from regloom.core.network import Edges
from regloom.core.problem import Problem, standardise
from regloom.core.record import Level, Verdict
from regloom.core.words import counted
from regloom.engines.registry import DEFAULT_METHOD
from regloom.pipeline.choosing import FEW_SAMPLES
from regloom.stats.design import factors_of, groups_of, n_levels, unit_factors
from regloom.stats.effective_samples import EffectiveSamples
from regloom.stats.pairs import count_pairs
from regloom.stats.projection import Projection
from regloom.stats.significance import critical_square
from regloom.stats.subsampling import FEWEST_UNITS

Kind = Literal["few samples", "cells", "few series", "many samples"]

_STRONG_FROM = 100
"""Independent samples. Fewer allow a moderate verdict at best."""
_PROBED_GENES = 500
"""Enough to tell what share of a typical gene's variance the design takes."""

_SHOWS: dict[Kind, str] = {
    "few samples": "shows which genes move together, but not which drives which",
    "cells": "shows which genes vary together from cell to cell, but not which drives which",
    "few series": "shows which genes move together or follow each other in time, but not which drives which",
    "many samples": "shows dependence",
}
_EXTENT: dict[Level, str] = {
    "weak": " between a few genes only",
    "moderate": " between its most strongly linked genes",
    "strong": " among many genes",
}
# The figures are those of the default method in docs/performance.md.
_MEASURED: dict[Kind, str] = {
    "few samples": "So few samples cannot tell a direct link from a shared response.",
    "cells": "On public single-cell data, the best edges were known regulation at most about twice as often as chance, "
    "and in some sets no more often.",
    "few series": "On public time courses of a few series, selected edges were known regulation at most about three "
    "times as often as chance, and in some sets less often.",
    "many samples": "On public sets of hundreds of samples, the best edges were known regulation about 20 times as "
    "often as chance in bacteria, but only about twice as often in human.",
}
_ACTIVITY = "To learn which regulators matter here, run `regloom activity` with a prior network, such as CollecTRI."


@dataclass(frozen=True)
class _Finding:
    headline: str
    sentences: list[str]


def verdict(problem: Problem, edges: Edges, method: str, *, single_cell: bool) -> Verdict:
    """The level is the lower of what the selected edges cover and what this kind and amount of data allows."""
    n_groups, effective = _count_groups(problem), effective_samples(problem)
    # Replicates sharpen a group's mean, but add less than a new group does.
    n_independent = (n_groups + (effective if problem.design.n_transitions else problem.n_samples)) / 2
    kind = "cells" if single_cell else _kind(problem, n_independent)
    level = lowest(_best_level(kind, n_independent), coverage_level(edges, problem.n_genes, len(problem.regulators)))
    found = _some_selected(edges, kind, level) if edges.selected.any() else _none_selected(edges, method)
    sentences = [_chance_sentence(problem, n_groups, effective, single_cell=single_cell), *found.sentences]
    if n_between := int(edges.flag("between_groups").sum()):
        has_trend = any(factor.values is not None for factor in factors_of(problem.design))
        sentences.append(
            f"{counted(n_between, 'listed edge holds', 'listed edges hold')} only between groups of samples"
            f"{' or along a trend' if has_trend else ''}. Such an edge may be real: it is marked between_groups, and "
            "is not selected."
        )
    if kind in ("few samples", "cells"):
        sentences.append(_ACTIVITY)
    return Verdict(level=level, headline=found.headline, detail=" ".join(sentences))


def _best_level(kind: Kind, n_independent: float) -> Level:
    if kind != "many samples":
        return "weak"
    return "moderate" if n_independent < _STRONG_FROM else "strong"


def _chance_sentence(problem: Problem, n_groups: int, effective: float, *, single_cell: bool) -> str:
    data = counted(problem.n_samples, "cell" if single_cell else "sample")
    if n_groups < problem.n_samples and not single_cell:
        data += f" in {counted(n_groups, 'group')}"
    n_pairs = count_pairs(problem, symmetric=True)
    chance = f"{chance_correlation(round(effective), n_pairs):.2f}".replace("1.00", "over 0.99")
    return (
        f"With {data} and {counted(n_pairs, 'candidate pair')}, unrelated genes can reach a correlation of {chance} "
        "by chance."
    )


def _none_selected(edges: Edges, method: str) -> _Finding:
    if edges.flag("between_groups").any():
        return _Finding("No edge passes the cut-off, though some genes go together between groups of samples.", [])
    # A test of direct links can find nothing in data that holds plenty of dependence.
    by, others = ("", "") if method == DEFAULT_METHOD else (f" by {method}", ", and so may another method")
    advice = (
        "The ranking lists the best candidates, but they may all be chance. More samples under more conditions, a "
        f"regulator list or fewer genes would help{others}."
    )
    return _Finding(f"No edge passes the cut-off: this data does not support a network{by}.", [advice])


def _some_selected(edges: Edges, kind: Kind, level: Level) -> _Finding:
    n_selected, n_perturbed = int(edges.selected.sum()), int((edges.selected & edges.flag("by_perturbation")).sum())
    selected = f"{counted(n_selected, 'edge')} selected."
    if not n_perturbed:
        extent = _EXTENT[level] if kind == "many samples" else ""
        limit = "An edge shows dependence between two genes; only an experiment shows regulation."
        return _Finding(f"{selected} This data {_SHOWS[kind]}{extent}.", [limit, _MEASURED[kind]])
    sentences = [
        "In those edges the target changed when the regulator was deleted or overexpressed, so the direction is "
        "known, though the effect may pass through other genes."
    ]
    if n_perturbed < n_selected:
        sentences.append(f"The others show dependence only. {_MEASURED[kind]}")
    return _Finding(f"{selected} Perturbed genes give the direction of {n_perturbed:,}.", sentences)


def chance_correlation(n_samples: int, n_pairs: int) -> float:
    """The absolute correlation that one of `n_pairs` unrelated pairs is expected to reach."""
    return float(np.sqrt(critical_square(max(n_samples - 2, 1), 1 / max(n_pairs, 2))))


def effective_samples(problem: Problem) -> float:
    """How many independent samples give chance correlations as large as those of two typical genes in this design.

    If the factors take d of the dimensions and a share s of the variance, and f dimensions remain, the correlation of
    unrelated genes has variance s^2 / d + (1 - s)^2 / f.
    """
    design, effective = problem.design, float(problem.n_samples)
    if design.n_transitions:
        effective = EffectiveSamples(problem, problem.standardised).typical
    projection = Projection(factors_of(design), problem.n_samples)
    if dimensions := problem.n_samples - 1 - projection.degrees_of_freedom:
        probed = standardise(problem.values[:: math.ceil(problem.n_genes / _PROBED_GENES)])
        unexplained = np.square(projection(probed)).mean()
        variance = (1 - unexplained) ** 2 / dimensions + unexplained**2 / max(projection.degrees_of_freedom, 1)
        effective = min(effective, 1 + 1 / float(variance))
    return effective


def _count_groups(problem: Problem) -> int:
    """The replicate groups, or the donors and the like if they are fewer. One label on every sample ties none."""
    groupings = [problem.design.group, *(groups_of(factor.codes) for factor in unit_factors(problem.design))]
    return min((count for codes in groupings if (count := n_levels(codes)) > 1), default=problem.n_samples)


def _kind(problem: Problem, n_independent: float) -> Kind:
    series = problem.design.series
    mostly_timed = problem.design.n_transitions > 0 and np.mean(series >= 0) > 0.5
    if mostly_timed and n_levels(series) < FEWEST_UNITS and problem.n_samples >= FEW_SAMPLES:
        return "few series"
    return "few samples" if n_independent < FEW_SAMPLES else "many samples"
