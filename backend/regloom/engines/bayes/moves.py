"""Score every change of one parent of one gene."""

from typing import NamedTuple

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.kernels import kernel
from regloom.engines.bayes.likelihood import LINEAR_VARIANCES, NONLINEAR_VARIANCES, log_marginal_likelihood

_VECTOR = 8
"""Arrays are padded to multiples of this, so that the compiled loops vectorise with no remainder."""


class Regressions(NamedTuple):
    """The data of one search, in the form that the kernels take. A node is a gene or a complex that may be a parent."""

    features: Floats
    """(n_nodes, width, n_padded) float32, zero beyond the last sample so that sums need no scalar tail."""
    moments: Floats
    """(n_nodes, width, width + 1): each node's cross-products with itself, then its sums."""
    members: Ints
    """(n_nodes, largest) genes, padded with -1."""
    targets: Floats
    """(n_targets, n_samples) float32, NaN where a sample is left out of that gene's regression."""
    weight: float
    """What one sample is worth, as a share of an independent one."""


def regressions(features: Floats, members: Ints, targets: Floats, weight: float) -> Regressions:
    """Lay out (n_nodes, width, n_samples) `features` and (n_targets, n_samples) `targets` for the kernels."""
    padded = np.pad(features, ((0, 0), (0, 0), (0, -features.shape[2] % (4 * _VECTOR))))
    moments = np.concatenate([padded @ padded.mT, padded.sum(axis=2, keepdims=True)], axis=2, dtype=np.float64)
    return Regressions(padded, moments, np.ascontiguousarray(members), np.ascontiguousarray(targets), weight)


@kernel
def overlap(members: Ints, first: int, second: int) -> bool:
    """Whether two nodes share a gene."""
    for a in range(members.shape[1]):
        if members[first, a] < 0:
            break
        for b in range(members.shape[1]):
            if members[first, a] == members[second, b]:
                return True
    return False


@kernel
def score_moves(data: Regressions, target: int, nodes: Ints, prior: Floats, parents: Ints, gains: Floats) -> None:
    """Fill `gains` with the change in log posterior from toggling each of `nodes`; `parents` are positions in `nodes`.

    A parent is removed. Any other node is added, and displaces the parents with which it shares a gene: that one rule
    forms, grows and dissolves complexes.
    """
    width, count = data.features.shape[1], len(parents)
    left, missing = _centred_columns(data, target, nodes, parents)
    n_observed = max(data.targets.shape[1] - len(missing), 1)
    n_nodes = 0
    while n_nodes < len(nodes) and nodes[n_nodes] >= 0:
        n_nodes += 1
    # The sets past the last node change nothing, and so give the present score.
    n_sets = (n_nodes // _VECTOR + 1) * _VECTOR
    size = (count + 1) * width + 1
    place = _gram_places(count + 1, width)
    added, rows = place[count * width :], place[: len(left)].copy()
    rows[-1] = size - 1

    # Each move makes one set of parents. `kept` is 0 for the columns that the move removes from it.
    kept = np.ones((len(left), n_sets))
    gram = np.zeros((size, size, n_sets), dtype=np.float32)
    sums = np.empty(width)
    for s in range(n_nodes):
        node, gains[s], is_parent = nodes[s], 0, False
        for slot in range(count):
            if overlap(data.members, node, nodes[parents[slot]]):
                for k in range(width):
                    kept[slot * width + k, s] = 0
                gains[s] -= prior[parents[slot]]
                is_parent |= parents[slot] == s
        if is_parent:
            continue
        # The products of the new node's columns with those that stay, and with each other.
        gains[s] += prior[s]
        columns = data.features[node]
        for k in range(width):
            for i in range(len(left)):
                product = _dot(left, i, columns, k) * kept[i, s]
                gram[max(rows[i], added[k]), min(rows[i], added[k]), s] = data.weight * product
            sums[k] = data.moments[node, k, width]
            for sample in missing:
                sums[k] -= columns[k, sample]
            for j in range(k + 1):
                product = data.moments[node, k, j] - sums[k] * sums[j] / n_observed
                for sample in missing:
                    product -= columns[k, sample] * columns[j, sample]
                gram[max(added[j], added[k]), min(added[j], added[k]), s] = data.weight * product
    # The products among the present parents and the target, which all the sets share.
    for i in range(len(left)):
        for j in range(i + 1):
            product, cell = data.weight * _dot(left, i, left, j), gram[max(rows[i], rows[j]), min(rows[i], rows[j])]
            for s in range(n_sets):
                cell[s] = product * kept[i, s] * kept[j, s]

    nonlinear_variances = NONLINEAR_VARIANCES[: len(NONLINEAR_VARIANCES) if width > 1 else 1]
    evidence = log_marginal_likelihood(
        gram, count + 1, max(data.weight * n_observed, 2.0), LINEAR_VARIANCES, nonlinear_variances
    )
    for s in range(n_nodes):
        gains[s] += evidence[s] - evidence[-1]


@kernel
def _gram_places(n_parents: int, width: int) -> Ints:
    """Where each parent's `width` columns go in the Gram matrix: nonlinear ones first, then linear, then the target."""
    place = np.empty(n_parents * width + 1, dtype=np.int64)
    for slot in range(n_parents):
        place[slot * width] = n_parents * (width - 1) + slot
        for k in range(1, width):
            place[slot * width + k] = slot * (width - 1) + k - 1
    place[-1] = len(place) - 1
    return place


@kernel
def _centred_columns(data: Regressions, target: int, nodes: Ints, parents: Ints) -> tuple[Floats, Ints]:
    """The parents' columns and then the target, centred on the target's samples and 0 in the others, which it lists.

    Centring one side of a product centres the product, so the many candidates are read where they lie.
    """
    _, width, n_padded = data.features.shape
    values = data.targets[target]
    missing, n_missing = np.empty(len(values), dtype=np.int64), 0
    for sample in range(len(values)):
        if np.isnan(values[sample]):
            missing[n_missing] = sample
            n_missing += 1
    left = np.zeros((len(parents) * width + 1, n_padded), dtype=np.float32)
    for i in range(len(left)):
        source = values if i == len(left) - 1 else data.features[nodes[parents[i // width]], i % width]
        total = np.float32(0)
        for sample in range(len(values)):
            total += np.float32(0) if np.isnan(values[sample]) else source[sample]
        mean = np.float32(total / max(len(values) - n_missing, 1))
        for sample in range(len(values)):
            left[i, sample] = np.float32(0) if np.isnan(values[sample]) else source[sample] - mean
    return left, missing[:n_missing]


@kernel
def _dot(first: Floats, i: int, second: Floats, j: int) -> float:
    total = np.float32(0)
    for sample in range(first.shape[1]):
        total += first[i, sample] * second[j, sample]
    return float(total)
