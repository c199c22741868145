"""Say in plain words what this much data can support."""

from typing import Literal

import numpy as np

from regloom.core.network import Edges
from regloom.core.problem import Problem
from regloom.core.record import Verdict
from regloom.core.words import counted
from regloom.engines.registry import DEFAULT_METHOD
from regloom.stats.effective_samples import EffectiveSamples
from regloom.stats.pairs import count_pairs
from regloom.stats.significance import critical_square

_WEAK_BELOW = 30
_STRONG_FROM = 100
_GENES_PER_EDGE = 50


def chance_correlation(n_samples: int, n_pairs: int) -> float:
    """The absolute correlation that one of `n_pairs` unrelated pairs is expected to reach."""
    return float(np.sqrt(critical_square(max(n_samples - 2, 1), 1 / max(n_pairs, 2))))


def _related(problem: Problem) -> bool:
    design = problem.design
    return design.n_transitions > 0 or design.group.max() + 1 < problem.n_samples or design.removed_batch is not None


def verdict(problem: Problem, edges: Edges, method: str, *, single_cell: bool) -> Verdict:
    n_pairs = count_pairs(problem, symmetric=True)
    n_selected, n_states = int(edges.selected.sum()), len(np.unique(problem.design.group))
    if n_states == 1:
        # One label on every sample ties none of them together more than the rest.
        n_states = problem.n_samples
    data = counted(problem.n_samples, "cell" if single_cell else "sample")
    if n_states < problem.n_samples and not single_cell:
        data += f" in {counted(n_states, 'replicate group')}"
    # Replicates and neighbouring times make chance correlations larger than their number suggests.
    effective = EffectiveSamples(problem, problem.standardised).typical if _related(problem) else problem.n_samples
    scale = (
        f"With {data} and {counted(n_pairs, 'candidate pair')}, unrelated genes can reach a correlation of "
        f"{chance_correlation(round(effective), n_pairs):.2f} by chance."
    )
    if not n_selected:
        # A test of direct links can find nothing in data that holds plenty of dependence.
        by, others = ("", "") if method == DEFAULT_METHOD else (f" by {method}", ", and so may another method")
        return Verdict(
            level="none",
            headline=f"No edge passes the cut-off: this data does not support a network{by}.",
            detail=f"{scale} The ranking lists the best candidates, but they may all be chance. More samples under "
            f"more conditions, a regulator list or fewer genes would help{others}.",
        )
    # Replicates sharpen a condition's mean, but add less than a new condition does.
    worth = problem.n_samples if single_cell else (problem.n_samples + n_states) / 2
    if problem.design.n_transitions and not single_cell:
        worth = min(worth, (n_states + effective) / 2)
    level: Literal["weak", "moderate", "strong"]
    if worth < _WEAK_BELOW:
        level, support = "weak", "shows which genes move together, but not which drives which"
        advice = "So few samples cannot tell a direct link from a shared response. Treat the top regulators as leads."
    elif n_selected < min(problem.n_genes / _GENES_PER_EDGE, len(problem.regulators), len(edges)):
        level, support = "weak", "supports a few links, but not a network"
        advice = "Most genes have no selected edge, and so few links can come from a technical effect."
    elif worth < _STRONG_FROM or n_selected < min(problem.n_genes / 2, len(problem.regulators), len(edges)):
        level, support = "moderate", "supports its strongest links and regulators"
        advice = "Weaker links are missed, and some selected ones will be indirect."
    else:
        level, support = "strong", "supports a detailed network"
        advice = "Some selected links will still be indirect."
    return Verdict(
        level=level,
        headline=f"{counted(n_selected, 'edge')} selected. This data {support}.",
        detail=f"{scale} {advice} An edge shows dependence between two genes; only an experiment shows regulation.",
    )
