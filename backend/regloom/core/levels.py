"""The levels of a verdict, and the highest that a network's selected edges allow, whatever data they came from."""

from regloom.core.network import Edges
from regloom.core.record import Level

RATED: tuple[Level, ...] = ("none", "weak", "moderate", "strong")
"""In rising order. A network whose data regloom has not seen is `unrated`."""
_GENES_PER_EDGE = 50
"""With fewer selected edges than one for this many genes, a network says little of most of them."""


def coverage_level(edges: Edges, n_genes: int, n_regulators: int) -> Level:
    """`strong` with a selected edge for each regulator or for half of the genes; `weak` under one for 50 genes."""
    n_selected, most = int(edges.selected.sum()), min(n_regulators, len(edges))
    if not n_selected:
        return "none"
    if n_selected < min(n_genes / _GENES_PER_EDGE, most):
        return "weak"
    return "moderate" if n_selected < min(n_genes / 2, most) else "strong"


def lowest(*levels: Level) -> Level:
    return min(levels, key=RATED.index)
