"""Say in plain words what a run shows, and what that has been worth on data of the same kind."""

from typing import Literal

import numpy as np

from regloom.core.levels import coverage_level, lowest
from regloom.core.network import Edges
from regloom.core.problem import Problem
from regloom.core.record import Level, Verdict
from regloom.core.words import counted
from regloom.engines.registry import DEFAULT_METHOD
from regloom.stats.design import Projection, factors_of, groups_of, n_levels, unit_factors
from regloom.stats.effective_samples import EffectiveSamples
from regloom.stats.pairs import count_pairs
from regloom.stats.significance import critical_square
from regloom.stats.subsampling import FEWEST_UNITS

Kind = Literal["few samples", "cells", "few series", "many samples"]

_FEW_SAMPLES = 30
_STRONG_FROM = 100
_PROBED_GENES = 500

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


def verdict(problem: Problem, edges: Edges, method: str, *, single_cell: bool) -> Verdict:
    """The level is the lower of what the selected edges cover and what this kind and amount of data allows."""
    n_pairs, n_groups = count_pairs(problem, symmetric=True), _count_groups(problem)
    effective = effective_samples(problem)
    # Replicates sharpen a group's mean, but add less than a new group does.
    worth = (n_groups + (effective if problem.design.n_transitions else problem.n_samples)) / 2
    kind = "cells" if single_cell else _kind(problem, worth)
    allowed: Level = "weak" if kind != "many samples" else "moderate" if worth < _STRONG_FROM else "strong"
    level = lowest(allowed, coverage_level(edges, problem.n_genes, len(problem.regulators)))

    data = counted(problem.n_samples, "cell" if single_cell else "sample")
    data += f" in {counted(n_groups, 'group')}" if n_groups < problem.n_samples and not single_cell else ""
    chance = f"{chance_correlation(round(effective), n_pairs):.2f}".replace("1.00", "over 0.99")
    sentences = [
        f"With {data} and {counted(n_pairs, 'candidate pair')}, unrelated genes can reach a correlation of {chance} "
        "by chance."
    ]
    n_selected, n_tested = int(edges.selected.sum()), int((edges.selected & edges.flag("by_perturbation")).sum())
    n_between = int(edges.flag("between_groups").sum())
    if not n_selected and n_between:
        headline = "No edge passes the cut-off, though some genes go together between groups of samples."
    elif not n_selected:
        # A test of direct links can find nothing in data that holds plenty of dependence.
        by, others = ("", "") if method == DEFAULT_METHOD else (f" by {method}", ", and so may another method")
        headline = f"No edge passes the cut-off: this data does not support a network{by}."
        sentences.append(
            "The ranking lists the best candidates, but they may all be chance. More samples under more conditions, a "
            f"regulator list or fewer genes would help{others}."
        )
    elif n_tested:
        headline = f"{counted(n_selected, 'edge')} selected. Perturbed genes give the direction of {n_tested:,}."
        sentences.append(
            "In those edges the target changed when the regulator was deleted or overexpressed, so the direction is "
            "known, though the effect may pass through other genes."
        )
        sentences += [f"The others show dependence only. {_MEASURED[kind]}"] if n_tested < n_selected else []
    else:
        extent = _EXTENT[level] if kind == "many samples" else ""
        headline = f"{counted(n_selected, 'edge')} selected. This data {_SHOWS[kind]}{extent}."
        sentences += ["An edge shows dependence between two genes; only an experiment shows regulation."]
        sentences += [_MEASURED[kind]]
    if n_between:
        trends = any(factor.values is not None for factor in factors_of(problem.design))
        sentences.append(
            f"{counted(n_between, 'listed edge holds', 'listed edges hold')} only between groups of samples"
            f"{' or along a trend' * trends}. Such an edge may be real: it is marked between_groups, and is not "
            "selected."
        )
    if kind in ("few samples", "cells"):
        sentences.append(_ACTIVITY)
    return Verdict(level=level, headline=headline, detail=" ".join(sentences))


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
    if taken := problem.n_samples - 1 - projection.freedom:
        left = np.square(projection(problem.standardised[:: -(-problem.n_genes // _PROBED_GENES)])).mean()
        effective = min(effective, 1 + 1 / float((1 - left) ** 2 / taken + left**2 / max(projection.freedom, 1)))
    return effective


def _count_groups(problem: Problem) -> int:
    """The replicate groups, or the donors and the like if they are fewer. One label on every sample ties none."""
    groupings = [problem.design.group, *(groups_of(factor.codes) for factor in unit_factors(problem.design))]
    return min((count for codes in groupings if (count := n_levels(codes)) > 1), default=problem.n_samples)


def _kind(problem: Problem, worth: float) -> Kind:
    series = problem.design.series
    mostly_timed = problem.design.n_transitions > 0 and np.mean(series >= 0) > 0.5
    if mostly_timed and n_levels(series) < FEWEST_UNITS and problem.n_samples >= _FEW_SAMPLES:
        return "few series"
    return "few samples" if worth < _FEW_SAMPLES else "many samples"
