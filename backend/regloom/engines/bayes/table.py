"""Turn the candidate edges of every vertex into one row for each pair of genes."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from regloom.core.arrays import Bools, Floats, Ints, pair_keys
from regloom.core.context import Context
from regloom.core.network import Edges
from regloom.engines.bayes.fit import GraphFit
from regloom.engines.bayes.links import compelled, curves
from regloom.engines.bayes.nodes import Nodes
from regloom.engines.bayes.vertices import Vertices
from regloom.stats.pairs import Pairs, join_pairs, pairs_to_keep, take_pairs

LEAST_STABILITY = 0.5
"""An edge takes its direction from the data only if most resamples have it."""
LEAST_DIRECTION_SUPPORT = 0.75
"""And only if this share of those point the same way."""
_DIRECTION_Z = 2.4
"""Against the toss of a coin, which asks for more agreement of few resamples than of many."""
_HALF_BELIEF = 5.0
"""The evidence that scores 0.5. It brings scores between 0 and 1, and changes no rank."""


@dataclass(frozen=True)
class ResampleMeans:
    """Means over the resamples, for each candidate edge."""

    resamples: int
    count: Floats
    belief: Floats


def edge_table(
    vertices: Vertices,
    nodes: Nodes,
    fit: GraphFit,
    support: ResampleMeans | None,
    complex_of: Ints,
    *,
    compare: bool,
    context: Context,
) -> Edges:
    """`complex_of` is each node's place among the reported complexes, or -1."""
    rows = _vertex_pairs(vertices, nodes, fit, support, compare)
    regulator, target = vertices.genes[rows["regulator"]], vertices.genes[rows["target"]]
    keys = pair_keys(regulator, target)
    rows["in_expression_only"] = np.isin(keys, pair_keys(*vertices.genes[fit.expression_only].T))
    rows["in_ppi_only"] = _entries(vertices.interactions, rows["regulator"], rows["target"])
    rows["score"] = rows["selected"] + rows["belief"] / (rows["belief"] + _HALF_BELIEF)

    # Uniting the groups: a pair that lies in several keeps its best row.
    best_first = np.lexsort((target, regulator, -rows["score"]))
    united = best_first[np.sort(np.unique(keys[best_first], return_index=True)[1])]
    if compare:
        compared = (rows["selected"] | rows["in_expression_only"] | rows["in_ppi_only"])[united]
        united = united[np.argsort(~compared, kind="stable")]
    rows = take_pairs(rows, united[: pairs_to_keep(context)])

    directed = ~vertices.listed[rows["target"]] | _entries(vertices.required, rows["target"], rows["regulator"])
    directed |= _entries(vertices.forbidden, rows["regulator"], rows["target"])
    extra, shapes = {}, curves(vertices, nodes, fit, rows, context)
    if support:
        extra = {name: rows[name] for name in ("stability", "direction_support")}
        chance = 0.5 + _DIRECTION_Z / 2 / np.sqrt(np.maximum(rows["stability"] * support.resamples, 1))
        steady = rows["direction_support"] >= np.maximum(chance, LEAST_DIRECTION_SUPPORT)
        steady &= rows["stability"] >= LEAST_STABILITY
        perturbed = vertices.perturbed[rows["regulator"]] | vertices.perturbed[rows["target"]]
        decided = directed | steady & (shapes.curved | perturbed | (complex_of[rows["node"]] >= 0))
        directed |= rows["selected"] & steady & compelled(vertices, rows, decided)
    if vertices.interactions.nnz:
        extra["complex"] = np.where(rows["selected"], complex_of[rows["node"]], -1)
        helped = (rows["in_ppi_only"] & (fit.strengths.ppi > 0)) | (extra["complex"] >= 0)
        extra["needs_ppi"] = rows["selected"] & helped & ~rows["in_expression_only"]
    if vertices.known.nnz:
        known = _entries(vertices.known, rows["target"], rows["regulator"]) & (fit.strengths.known > 0)
        extra["needs_prior"] = rows["selected"] & known & ~rows["in_expression_only"]
    if compare:
        extra |= {name: rows[name] for name in ("in_expression_only", "in_ppi_only")} | {"in_both": rows["selected"]}
    empty = np.full(len(directed), np.nan)
    ends = vertices.genes[rows["regulator"]], vertices.genes[rows["target"]]
    return Edges(*ends, rows["score"], shapes.signs, directed, rows["selected"], empty, empty, extra)


def _vertex_pairs(
    vertices: Vertices, nodes: Nodes, fit: GraphFit, support: ResampleMeans | None, compare: bool
) -> Pairs:
    """A complex gives a row to each member that may regulate. A pair faces as in the best graph, or as believed."""
    member_rows = sparse.csr_array(nodes.membership(len(vertices)).T * vertices.listed[:-1])
    targets, slots = np.nonzero(fit.nodes >= 0)
    edge, regulator = member_rows[fit.nodes[targets, slots]].nonzero()
    cell = targets[edge], slots[edge]
    rows: Pairs = {
        "regulator": regulator,
        "target": cell[0],
        "node": fit.nodes[cell],
        "chosen": fit.chosen[cell],
        "selected": fit.selected[cell],
        "belief": (support or fit).belief[cell],
        "count": (support.count if support else fit.chosen)[cell],
    }
    if compare:
        rows = join_pairs([rows, _interaction_rows(vertices, rows)])
    _, pair = np.unique(pair_keys(rows["regulator"], rows["target"]), return_inverse=True)
    ascending = rows["regulator"] < rows["target"]
    order = np.lexsort((-rows["belief"], ~rows["chosen"], pair))
    leading = order[np.flatnonzero(np.diff(pair[order], prepend=-1))]
    # One graph holds a pair at most once, so the shares of its directions and of its complexes add up.
    stability = np.bincount(pair, rows["count"])
    agreeing = np.bincount(pair, rows["count"] * (ascending == ascending[leading][pair]))
    return take_pairs(rows, leading) | {
        "belief": np.bincount(pair, rows["belief"]),
        "stability": stability.round(6),
        "direction_support": (agreeing / np.where(stability > 0, stability, np.nan)).round(6),
    }


def _interaction_rows(vertices: Vertices, like: Pairs) -> Pairs:
    """Rows with no evidence, so that the table holds the interactions that no shortlist does."""
    regulator, target = vertices.interactions.nonzero()
    allowed = vertices.listed[regulator] & ~_entries(vertices.forbidden, target, regulator)
    empty = {name: np.zeros(allowed.sum(), dtype=column.dtype) for name, column in like.items()}
    node = np.searchsorted(vertices.regulators, regulator[allowed])
    return empty | {"regulator": regulator[allowed], "target": target[allowed], "node": node}


def _entries(links: sparse.csr_array, rows: Ints, columns: Ints) -> Bools:
    return np.asarray(links[rows, columns] > 0) if len(rows) else np.zeros(0, dtype=bool)
