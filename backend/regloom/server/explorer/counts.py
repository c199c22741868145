"""How many edges a filter keeps, and how many each change to it would."""

import numpy as np

from regloom.analysis.filtering import EdgeFilter, filter_masks, member_agreement, number_agreeing, passing
from regloom.analysis.indexed import IndexedNetwork, plain
from regloom.core.arrays import Bools, Floats
from regloom.core.record import Model

_Q_BOUNDS = np.array([0, 1e-12, 1e-9, 1e-6, 1e-5, 1e-4, 1e-3, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1])
"""Q-values span many powers of ten, so their bins follow the cut-offs that people choose."""
_SCORE_BINS, _STABILITY_BINS = 40, 20
_KNOWN_OR_NEW = {"flag known", "support"}


class EdgeHistogram(Model):
    bounds: list[float]
    """One more than there are counts."""
    counts: list[int]


class EdgeCounts(Model):
    """`edges` and `genes` pass the whole filter. The rest are counted with their own condition lifted."""

    edges: int
    genes: int
    total: int
    selected: int
    positive: int
    negative: int
    flags: dict[str, int]
    without: dict[str, int]
    unselected: dict[str, int]
    """For each true-or-false column, the edges that naming it in `include` adds to the selected ones."""
    support: dict[str, int]
    methods: dict[str, int]
    agreeing: list[int]
    """The edges on which exactly 0, 1, 2... methods agree."""
    histograms: dict[str, EdgeHistogram]
    """For `score`, and for `q_value` and `stability` where the method gives them."""


def count(indexed: IndexedNetwork, where: EdgeFilter) -> EdgeCounts:
    edges, conditions = indexed.network.edges, filter_masks(indexed, where)
    kept = passing(indexed, conditions)

    def lifted(name: str) -> Bools:
        """The edges that pass every condition but this one."""
        # Being known, new or supported is one choice.
        names = _KNOWN_OR_NEW if name in _KNOWN_OR_NEW else {name}
        if not names & conditions.keys():
            return kept
        return passing(indexed, {key: mask for key, mask in conditions.items() if key not in names})

    def number(name: str, mask: Bools) -> int:
        return int(np.count_nonzero(lifted(name) & mask))

    agreement = member_agreement(indexed, where)
    agreeing = number_agreeing(indexed, agreement)
    return EdgeCounts(
        edges=int(np.count_nonzero(kept)),
        genes=int(np.count_nonzero(indexed.links(kept))),
        total=len(edges),
        selected=number("selected", edges.selected),
        positive=number("sign", edges.sign > 0),
        negative=number("sign", edges.sign < 0),
        flags={name: number(f"flag {name}", column) for name, column in indexed.flags.items()},
        without={name: number(f"flag {name}", ~column) for name, column in indexed.flags.items()},
        unselected={name: number("selected", column & ~edges.selected) for name, column in indexed.flags.items()},
        support={word: number("support", has) for word, has in indexed.support.items()},
        methods={name: number(f"method {name}", agrees) for name, agrees in agreement.items()},
        agreeing=[number("min_methods", agreeing == size) for size in range(len(agreement) + 1)],
        histograms={
            name: _histogram(edges.columns[name][lifted(name)], bounds) for name, bounds in _bounds(indexed).items()
        },
    )


def _bounds(indexed: IndexedNetwork) -> dict[str, Floats]:
    """Bins come from the whole ranking, so that a slider keeps its scale while the filter changes."""
    edges = indexed.network.edges
    if not len(edges):
        return {}
    bounds = {
        "score": np.linspace(edges.score[-1], edges.score[0], _SCORE_BINS + 1),
        "q_value": _Q_BOUNDS,
        "stability": np.arange(_STABILITY_BINS + 1) / _STABILITY_BINS,
    }
    columns = edges.columns
    return {name: bins for name, bins in bounds.items() if name in columns and not np.isnan(columns[name]).all()}


def _histogram(values: Floats, bounds: Floats) -> EdgeHistogram:
    counts, _ = np.histogram(values, bounds.astype(np.result_type(values, np.float32)))
    return EdgeHistogram(bounds=plain(bounds), counts=counts.tolist())
