"""The protein interactions among selected regulators, and the findings whose members bind each other."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from regloom.core.result_tables import ResultTable
from regloom.regulons.pathways.leading import put_forward
from regloom.regulons.pathways.rows import ComplexRow, InteractionRow
from regloom.regulons.targets import Targets

Partners = Mapping[str, Mapping[str, float | None]]
"""For each regulator, those that it binds, each with the interaction's score if the file has one."""
_MOST_IN_NAME = 4


def interaction_tables(targets: Targets, regulators: pd.DataFrame) -> dict[str, ResultTable]:
    """`regulators` is the `activity` table."""
    partners = _partners(targets)
    interactions: list[InteractionRow] = []
    complexes: list[ComplexRow] = []
    for contrast, selected in put_forward(regulators).groupby("contrast", sort=False):
        complex_of: dict[str, str] = {}
        # The members of a complex act together, so they move the same way.
        for (finding, _), members in selected.groupby(["group", selected["score"] > 0], sort=False):
            for bound in complexes_among(list(members["regulator"]), partners):
                name = _name(bound)
                complex_of |= dict.fromkeys(bound, name)
                complexes.append(
                    ComplexRow(contrast=str(contrast), finding=str(finding), complex=name, members=",".join(bound))
                )
        for first, second in _pairs(list(selected["regulator"]), partners):
            both = complex_of.get(first, "") if complex_of.get(first) == complex_of.get(second) else ""
            score = partners[first][second]
            interactions.append(
                InteractionRow(contrast=str(contrast), regulator=first, partner=second, score=score, complex=both)
            )
    return {
        "interactions": ResultTable.from_rows(InteractionRow, interactions),
        "complexes": ResultTable.from_rows(ComplexRow, complexes),
    }


def _name(members: Sequence[str]) -> str:
    name, rest = "-".join(members[:_MOST_IN_NAME]), len(members) - _MOST_IN_NAME
    return f"{name} and {rest} more" if rest > 0 else name


def complexes_among(members: Sequence[str], partners: Partners) -> Iterator[list[str]]:
    """The groups of two or more in which each member binds at least half of the others. `members` are best first.

    A group starts from the pair with the most partners in common, and grows by whoever binds most of it. No file of
    interactions is complete, so a full clique would ask too much, while a connected set could be a mere chain.
    """
    free = list(members)
    while pairs := list(_pairs(free, partners)):
        bound = list(max(pairs, key=lambda pair: len(partners[pair[0]].keys() & partners[pair[1]].keys() & set(free))))
        while joining := [one for one in free if one not in bound and _holds_together([*bound, one], partners)]:
            bound.append(max(joining, key=lambda one: len(partners[one].keys() & bound)))
        yield [one for one in free if one in bound]
        free = [one for one in free if one not in bound]


def _holds_together(group: Sequence[str], partners: Partners) -> bool:
    return all(2 * len(partners[one].keys() & group) >= len(group) - 1 for one in reversed(group))


def _pairs(names: Sequence[str], partners: Partners) -> Iterator[tuple[str, str]]:
    return ((first, second) for first, second in combinations(names, 2) if second in partners[first])


def _partners(targets: Targets) -> Partners:
    pairs, nodes = targets.interactions, targets.nodes[2]
    assert pairs
    name_of = dict(zip(nodes.tolist(), targets.regulators, strict=True))
    partners: dict[str, dict[str, float | None]] = {name: {} for name in targets.regulators}
    for row in np.flatnonzero(np.isin(pairs.first, nodes) & np.isin(pairs.second, nodes)).tolist():
        first, second = name_of[pairs.first[row]], name_of[pairs.second[row]]
        score = None if pairs.score is None else round(float(pairs.score[row]), 6)
        partners[first][second] = partners[second][first] = score
    return partners
