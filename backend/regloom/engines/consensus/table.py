"""The edge table of a consensus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.network import Edges
from regloom.core.problem import Problem
from regloom.engines.boost.regression import Regression
from regloom.engines.consensus.fisher_test import FisherTest
from regloom.engines.consensus.ranking import Evidence, edge_rows
from regloom.engines.consensus.replicated_effects import ReplicatedEffects
from regloom.engines.consensus.settings import ConsensusSettings
from regloom.engines.consensus.stability import recurrence
from regloom.stats.pairs import regulator_positions

UNDIRECTED_RATIO = 0.9
"""Two directions of a pair whose scores are closer than this are one undirected edge."""
_VOUCHING_SHARE = 1 / 3
PASSED_ON = {"complex": -1, "needs_ppi": False}
"""A guest's columns that the consensus carries, with their values where it has no such edge."""


@dataclass(frozen=True)
class Rows:
    """The pairs that are listed."""

    keys: Ints
    reverses: Ints
    """The key of the other direction where the row stands for both, and else -1."""
    scores: Floats

    @classmethod
    def of(cls, problem: Problem, ranking: Evidence, count: int) -> Self:
        n_regulators, best = len(problem.regulators), ranking.best(2 * count)
        targets, places = np.divmod(best.keys, n_regulators)
        own = regulator_positions(problem)[targets]
        reverses = np.where(own >= 0, problem.regulators[places] * n_regulators + own, -1)
        opposed = np.where(own >= 0, ranking.at(reverses), 0)
        undirected = np.minimum(opposed, best.values) >= UNDIRECTED_RATIO * np.maximum(opposed, best.values)
        listed = ~undirected | (best.values > opposed) | ((best.values == opposed) & (places < own))
        return cls(best.keys[listed], np.where(undirected, reverses, -1)[listed], best.values[listed])

    @property
    def directed(self) -> Bools:
        return self.reverses < 0

    def least(self, evidence: Evidence, absent: float) -> Floats:
        """Of a row's one or two directions."""
        values = evidence.at(self.keys, absent)
        values[~self.directed] = np.fmin(values[~self.directed], evidence.at(self.reverses[~self.directed], absent))
        return values

    def column(self, problem: Problem, edges: Edges, name: str, absent: float) -> NDArray[Any]:
        """A column of a guest's table, whose rows come best first."""
        keys, rows = edge_rows(problem, edges)
        found = self.least(Evidence(keys, rows.astype(np.float64)), len(edges)).astype(np.int64)
        return np.append(edges.columns[name], absent)[found]


@dataclass(frozen=True)
class Findings:
    ranking: Evidence
    members: Mapping[str, Evidence]
    """Each member's own part of the statistic."""
    test: FisherTest
    resamples: Sequence[Ints]
    guests: Mapping[str, Edges]
    weights: Mapping[str, float]
    effects: ReplicatedEffects | None

    @property
    def second_test(self) -> str | None:
        """The state-space model where it leads the ranking. Its own shuffles then find far more than the others'."""
        leads = self.weights.get("statespace", 0) > sum(self.weights.values()) / 2
        return "statespace" if leads else None


def edge_table(problem: Problem, found: Findings, settings: ConsensusSettings, count: int, *, lagged: bool) -> Edges:
    rows = Rows.of(problem, found.ranking, count)
    targets, places = np.divmod(rows.keys, len(problem.regulators))
    stability, signs = _stability(problem, found, rows), Regression.of(problem, lagged=lagged).signs(places, targets)
    p_values, q_values = _error_rates(problem, found, rows)
    if found.effects:
        measured = found.effects.q_values.at(rows.keys, 1) <= settings.fdr
        signs[measured] = found.effects.signs.at(rows.keys[measured])
    extra: dict[str, NDArray[Any]] = {"stability": stability}
    extra |= {f"rank_{name}": rows.least(part.ranks(), np.nan) for name, part in found.members.items()}
    for edges in found.guests.values():
        for name in sorted(PASSED_ON.keys() & edges.extra.keys()):
            extra[name] = rows.column(problem, edges, name, PASSED_ON[name])
    return Edges(
        regulator=problem.regulators[places],
        target=targets,
        score=rows.scores,
        sign=signs,
        directed=rows.directed,
        selected=(q_values <= settings.fdr) & (stability >= settings.min_stability),
        p_value=p_values,
        q_value=q_values,
        extra=extra,
    )


def _error_rates(problem: Problem, found: Findings, rows: Rows) -> Floats:
    """(2, n_rows) p- and q-values. Where an edge has several tests to pass by, they are Bonferroni's of the best."""
    tests = [
        [rows.least(test.p_values, 1), rows.least(test.q_values, 1)] for test in (found.test, found.effects) if test
    ]
    if found.second_test:
        tests.append(
            [rows.column(problem, found.guests[found.second_test], name, 1) for name in ("p_value", "q_value")]
        )
    return np.asarray(np.minimum(len(tests) * np.fmin.reduce(tests, axis=0), 1))


def _stability(problem: Problem, found: Findings, rows: Rows) -> Floats:
    """Guests are not refitted here. One that weighs much and resamples itself can vouch for an edge alone."""
    shares = [recurrence(found.resamples, rows.keys, rows.reverses)]
    for name, edges in found.guests.items():
        if "stability" in edges.extra and found.weights[name] >= _VOUCHING_SHARE * sum(found.weights.values()):
            shares.append(rows.column(problem, edges, "stability", 0))
    return np.asarray(np.round(np.fmax.reduce(shares, axis=0), 3))
