"""An activity run as a network: its selected regulators with their leading targets."""

from collections.abc import Sequence

import numpy as np

from regloom.core.arrays import Bools, Ints
from regloom.core.network import Edges
from regloom.regulons.evidence import Evidence
from regloom.regulons.scoring import Scores
from regloom.regulons.targets import Targets

_SHOWN_UNSELECTED, _ALWAYS_SHOWN = 20, 10
EDGE_COLUMNS = {
    "score": "The size of the regulator's score, in the contrast where it is largest; less for its lesser targets.",
    "sign": "1 where the prior says that the regulator activates the target or does not say, -1 where it represses.",
    "directed": "Always true: the prior names the regulator.",
    "selected": "The regulator is selected. The edge itself comes from the prior or the evidence, and is not tested.",
    "p_value": "The regulator's.",
    "q_value": "The regulator's.",
    "activity": "The regulator's score, with its sign.",
    "log2_fold_change": "The target's, in the same contrast.",
}


def findings(scores: Scores, fdr: float) -> Bools:
    """The selected regulators or, if there are none, the strongest few."""
    chosen = scores.selected(fdr)
    if not chosen.any():
        chosen[_best(scores, _SHOWN_UNSELECTED)] = True
    return chosen


def _best(scores: Scores, count: int) -> Ints:
    return scores.order[scores.eligible[scores.order]][:count]


def leading_edges(targets: Targets, scores: Sequence[Scores], evidence: Sequence[Evidence], fdr: float) -> Edges:
    """Each edge once, from the contrast in which its regulator is selected and strongest."""
    parts = [np.empty((0, 8))]
    for one, found in zip(scores, evidence, strict=True):
        chosen = np.union1d(np.flatnonzero(found.group >= 0), _best(one, _ALWAYS_SHOWN)).tolist()
        pairs = [(row, gene, rank) for row in chosen for rank, gene in enumerate(found.leading[row])]
        row, gene, rank = np.array(pairs, dtype=np.int64).reshape(-1, 3).T
        q_value = one.p_value if one.q_value is None else one.q_value
        of_regulator = (one.score, one.selected(fdr), one.p_value, q_value)
        parts.append(
            np.column_stack([row, gene, rank, *(part[row] for part in of_regulator), one.changes.fold_change[gene]])
        )
    table = np.concatenate(parts)
    table = table[np.lexsort((-np.abs(table[:, 3]), -table[:, 4]))]
    row, gene, rank, activity, selected, p_value, q_value, fold_change = table[
        np.unique(table[:, 0] * len(targets.genes) + table[:, 1], return_index=True)[1]
    ].T
    regulator, target = row.astype(np.int32), gene.astype(np.int32)
    return Edges(
        regulator=targets.nodes[2][regulator].astype(np.int32),
        target=target,
        score=np.abs(activity) * (1 - rank / 100),
        sign=np.sign(targets.joined[regulator, target] if len(row) else row).astype(np.int8),
        directed=np.ones(len(row), dtype=bool),
        selected=selected > 0,
        p_value=p_value,
        q_value=q_value,
        extra={"activity": activity, "log2_fold_change": fold_change},
    )
