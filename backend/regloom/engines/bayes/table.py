"""Turn the candidate edges of every vertex into one row for each pair of genes."""

import numpy as np
from scipy import sparse

from regloom.core.arrays import Arrays, Bools, Floats, Ints
from regloom.core.context import blocks
from regloom.core.network import Edges
from regloom.engines.bayes.fit import Fit
from regloom.engines.bayes.nodes import Nodes
from regloom.engines.bayes.scope import Scope
from regloom.engines.pairs import Pairs, join_pairs, take_pairs

LEAST_STABILITY = 0.5
LEAST_DIRECTION_SUPPORT = 0.9
_HALF_BELIEF = 5.0
_MONOTONE_SHARE = 0.5


def edge_table(
    scope: Scope, nodes: Nodes, fit: Fit, support: Arrays, complex_of: Ints, *, compare: bool, max_edges: int
) -> Edges:
    """`support` holds the resamples' mean `count` and `belief`, if any. `complex_of` is each node's index, or -1."""
    rows = _vertex_pairs(scope, nodes, fit, support, compare)
    regulator, target = scope.genes[rows["regulator"]], scope.genes[rows["target"]]
    keys = _keys(regulator, target)
    rows["in_expression_only"] = np.isin(keys, _keys(*scope.genes[fit.expression_only].T))
    rows["in_ppi_only"] = _entries(scope.interactions, rows["regulator"], rows["target"])
    rows["score"] = rows["selected"] + rows["belief"] / (rows["belief"] + _HALF_BELIEF)

    # Uniting the groups: a pair that lies in several keeps its best row.
    best_first = np.lexsort((target, regulator, -rows["score"]))
    united = best_first[np.sort(np.unique(keys[best_first], return_index=True)[1])]
    if compare:
        compared = (rows["selected"] | rows["in_expression_only"] | rows["in_ppi_only"])[united]
        united = united[np.argsort(~compared, kind="stable")]
    rows = take_pairs(rows, united[:max_edges])

    directed = ~scope.listed[rows["target"]] | _entries(scope.required, rows["target"], rows["regulator"])
    directed |= _entries(scope.forbidden, rows["regulator"], rows["target"])
    extra = {}
    if support:
        extra = {name: rows[name] for name in ("stability", "direction_support")}
        steady = (rows["stability"] >= LEAST_STABILITY) & (rows["direction_support"] >= LEAST_DIRECTION_SUPPORT)
        directed |= rows["selected"] & steady
    if scope.interactions.nnz:
        extra["complex"] = np.where(rows["selected"], complex_of[rows["node"]], -1)
        helped = (rows["in_ppi_only"] & (fit.ppi_strength > 0)) | (extra["complex"] >= 0)
        extra["needs_ppi"] = rows["selected"] & helped & ~rows["in_expression_only"]
    if compare:
        extra |= {name: rows[name] for name in ("in_expression_only", "in_ppi_only")} | {"in_both": rows["selected"]}
    empty = np.full(len(directed), np.nan)
    ends = scope.genes[rows["regulator"]], scope.genes[rows["target"]]
    return Edges(*ends, rows["score"], _signs(scope, nodes, fit, rows), directed, rows["selected"], empty, empty, extra)


def _vertex_pairs(scope: Scope, nodes: Nodes, fit: Fit, support: Arrays, compare: bool) -> Pairs:
    """A complex gives a row to each member that may regulate. A pair faces as in the best graph, or as believed."""
    member_rows = sparse.csr_array(nodes.membership(len(scope)).T * scope.listed[:-1])
    targets, slots = np.nonzero(fit.nodes >= 0)
    edge, regulator = member_rows[fit.nodes[targets, slots]].nonzero()
    cell = targets[edge], slots[edge]
    rows: Pairs = {
        "regulator": regulator,
        "target": cell[0],
        "node": fit.nodes[cell],
        "chosen": fit.chosen[cell],
        "selected": fit.selected[cell],
        "belief": support.get("belief", fit.belief)[cell],
        "count": support.get("count", fit.chosen)[cell],
    }
    if compare:
        rows = join_pairs([rows, _interaction_rows(scope, rows)])
    _, pair = np.unique(_keys(rows["regulator"], rows["target"]), return_inverse=True)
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


def _interaction_rows(scope: Scope, like: Pairs) -> Pairs:
    """Rows with no evidence, so that the table holds the interactions that no shortlist does."""
    regulator, target = scope.interactions.nonzero()
    allowed = scope.listed[regulator] & ~_entries(scope.forbidden, target, regulator)
    empty = {name: np.zeros(allowed.sum(), dtype=column.dtype) for name, column in like.items()}
    node = np.searchsorted(scope.regulators, regulator[allowed])
    return empty | {"regulator": regulator[allowed], "target": target[allowed], "node": node}


def _keys(first: Ints, second: Ints) -> Ints:
    return np.minimum(first, second).astype(np.int64) << 32 | np.maximum(first, second)


def _entries(links: sparse.csr_array, rows: Ints, columns: Ints) -> Bools:
    return np.asarray(links[rows, columns] > 0) if len(rows) else np.zeros(0, dtype=bool)


def _signs(scope: Scope, nodes: Nodes, fit: Fit, rows: Pairs) -> Ints:
    """The slope of the fitted curve, given the other parents for an edge of the best graph; 0 if it mostly bends."""
    signs = np.zeros(len(rows["node"]), dtype=np.int8)
    n_parents = np.where(rows["chosen"], fit.chosen.sum(axis=1)[rows["target"]], 1)
    for count in np.unique(n_parents):
        alike = np.flatnonzero(n_parents == count)
        for block in blocks(len(alike), max(1, 2**20 // (count * nodes.features[0].size))):
            these = alike[block]
            targets, parents = rows["target"][these], rows["node"][these, None]
            if count > 1:
                others = fit.chosen[targets] & (fit.nodes[targets] != parents)
                parents = np.hstack([parents, fit.nodes[targets][others].reshape(len(these), -1)])
            signs[these] = _first_slope(nodes.features[parents], scope.targets[targets])
    return signs


def _first_slope(features: Floats, targets: Floats) -> Ints:
    """Ridge fits of (n, n_samples) targets on (n, n_parents, width, n_samples) features."""
    width = features.shape[2]
    columns = features.reshape(len(features), -1, features.shape[3])
    gram = (columns @ columns.mT).astype(np.float64)
    weights = np.linalg.solve(gram + np.eye(gram.shape[1]), columns @ np.nan_to_num(targets)[..., None])[:, :width, 0]
    variance = np.square(weights) * np.diagonal(gram, axis1=1, axis2=2)[:, :width]
    return np.where(variance[:, 0] > _MONOTONE_SHARE * variance.sum(axis=1), np.sign(weights[:, 0]), 0).astype(np.int8)
