"""How well a ranking finds the edges of a known network."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
from pydantic import Field
from scipy.special import digamma

from regloom.analysis.filtering import Rank
from regloom.analysis.indexed import IndexedNetwork
from regloom.core.arrays import Bools, Floats, Ints, ordered_keys, pair_ends
from regloom.core.context import DEFAULT_MAX_EDGES
from regloom.core.errors import InputError
from regloom.core.record import Model, Notice
from regloom.core.words import counted
from regloom.io.tables import Prior, Reference

_CURVE_POINTS = 100
"""Enough for a smooth figure. The areas are computed from the whole ranking."""


class EvaluationSettings(Model):
    pairs: Literal["auto", "known", "all"] = "auto"
    """`known` scores the reference's regulators against the reference's genes, which suits a partly known network.
    `all` scores every ordered pair of genes. `auto` takes `all` only if the reference names every gene of the network
    and the network lets most genes regulate."""
    top: Rank = Field(default=DEFAULT_MAX_EDGES)
    """How many of the best edges count as ranked."""
    keep_prior: bool = False
    """Also score the edges that the run was given as its prior. That is circular, and flatters the run."""


class Accuracy(Model):
    aupr: float
    """Average precision."""
    auroc: float
    early_precision: float
    """The precision of as many best pairs as there are known edges."""


class Curves(Model):
    """Points of the precision-recall curve and of the ROC curve, whose true positive rate is `recall`."""

    recall: list[float]
    precision: list[float]
    false_positive_rate: list[float]


class MemberAccuracy(Accuracy):
    method: str
    curves: Curves


class ScoredPairs(Model):
    rule: Literal["known", "all"]
    description: str
    regulators: int
    targets: int
    pairs: int
    known_edges: int
    excluded: int
    """The pairs that were left out, as the run's prior or by request."""
    ranked: int
    """The pairs that the network ranks. The others follow in random order."""


class Selection(Model):
    pairs: int
    correct: int
    precision: float
    recall: float


class Evaluation(Accuracy):
    chance: float
    """The AUPR and early precision of a random ranking. Its AUROC is 0.5."""
    scored: ScoredPairs
    other_rule: Accuracy
    """The same ranking, scored by the rule that was not chosen."""
    selected: Selection | None
    """The selected edges that lie among the scored pairs, if any do."""
    members: list[MemberAccuracy]
    curves: Curves
    notices: list[Notice]


@dataclass(frozen=True)
class _Grid:
    """The scored pairs, over the network's genes followed by those that only the reference has."""

    regulators: Bools
    targets: Bools
    known: Ints
    excluded: Ints
    """Like `known`, distinct pairs as `ordered_keys`."""

    @cached_property
    def n_excluded(self) -> int:
        regulator, target = pair_ends(self.excluded)
        return int(np.count_nonzero(self.regulators[regulator] & self.targets[target]))

    @property
    def size(self) -> int:
        return int(self.regulators.sum()) * (int(self.targets.sum()) - 1) - self.n_excluded

    def ranking(self, indexed: IndexedNetwork, rows: Ints, scores: Floats) -> "_Ranking":
        """An undirected edge counts in both directions, and a repeated pair once, at its best."""
        edges = indexed.network.edges
        order = np.argsort(-scores, stable=True)
        listed, scores = edges.both_ways(rows[order]), scores[order].repeat(2 - edges.directed[rows[order]])
        scored = np.flatnonzero(self.regulators[listed.regulator] & self.targets[listed.target])
        pairs = pd.Index(listed.keys[scored])
        new = ~pairs.duplicated() & ~pairs.isin(self.excluded)
        scores = scores[scored[new]]
        ends_a_tie = np.flatnonzero(np.append(scores[1:] != scores[:-1], len(scores) > 0)[: len(scores)])
        found = np.cumsum(pairs[new].isin(self.known))[ends_a_tie]
        return _Ranking(np.r_[0, ends_a_tie + 1, self.size], np.r_[0, found, len(self.known)])


@dataclass(frozen=True)
class _Ranking:
    """Pairs and known edges, counted from none to all at the end of each run of ties. The last run is unranked."""

    pairs: Ints
    found: Ints

    def accuracy(self) -> Accuracy:
        ranked = (np.diff(self.found[:-1]) * self.found[1:-1] / self.pairs[1:-1]).sum()
        total, wrong = self.found[-1], self.pairs - self.found
        return Accuracy(
            aupr=(ranked + self._unranked_precision()) / total,
            auroc=np.trapezoid(self.found, wrong) / (total * wrong[-1]) if wrong[-1] else 0.5,
            early_precision=np.interp(total, self.pairs, self.found) / total,
        )

    def curves(self) -> Curves:
        total, wrong = self.found[-1], max(self.pairs[-1] - self.found[-1], 1)
        by_recall = np.interp(np.linspace(0, total, _CURVE_POINTS + 1)[1:], self.found, self.pairs)
        depth = np.unique(np.r_[np.geomspace(1, self.pairs[-1], _CURVE_POINTS), by_recall].round().clip(1))
        found = np.interp(depth, self.pairs, self.found)
        return Curves(
            recall=(found / total).round(6).tolist(),
            precision=(found / depth).round(6).tolist(),
            false_positive_rate=((depth - found) / wrong).round(6).tolist(),
        )

    @property
    def n_ranked(self) -> int:
        return int(self.pairs[-2])

    @property
    def n_found(self) -> int:
        """The known edges among the ranked pairs."""
        return int(self.found[-2])

    def _unranked_precision(self) -> float:
        """The precisions at the r known edges among m unranked pairs, summed and averaged over all their orders.

        Place j holds a known edge with chance r / m, and then has (j - 1) (r - 1) / (m - 1) others before it.
        """
        pairs, found = self.n_ranked, self.n_found
        m, r = self.pairs[-1] - pairs, self.found[-1] - found
        if not r:
            return 0
        rate = (r - 1) / max(m - 1, 1)
        harmonic = digamma(pairs + m + 1) - digamma(pairs + 1)
        return float(r / m * (rate * m + (found + 1 - rate * (pairs + 1)) * harmonic))


def evaluate(
    indexed: IndexedNetwork,
    reference: Reference,
    settings: EvaluationSettings,
    exclude: Prior | Reference | None = None,
) -> Evaluation:
    """The ranking's accuracy. The pairs in `exclude` and in the run's prior count neither as right nor as wrong."""
    network, edges = indexed.network, indexed.network.edges
    (regulator, target), names, notices = _known_edges(indexed, reference)
    size = len(names)
    is_regulator, is_named = np.isin(np.arange(size), regulator), np.isin(np.arange(size), np.r_[regulator, target])
    known = np.unique(ordered_keys(regulator, target)[regulator != target])
    if not len(known):
        raise InputError("The reference has no edge between two different genes.")
    prior = _prior_edges(indexed)
    left_out = _excluded_edges(indexed, exclude, names)
    if not settings.keep_prior:
        left_out = np.hstack([prior, left_out])
    excluded = np.unique(ordered_keys(*left_out)[left_out[0] != left_out[1]])
    if prior.size:
        notices.append(_prior_notice(indexed, known[np.isin(known, ordered_keys(*prior))], settings))
    known = np.setdiff1d(known, excluded)
    if not len(known):
        raise InputError(
            "Every edge of the reference is in the run's prior or is excluded, so nothing is left to score. "
            "Use a reference with edges that the run was not given."
        )
    every = np.ones(size, dtype=bool)
    grids = {"known": _Grid(is_regulator, is_named, known, excluded), "all": _Grid(every, every, known, excluded)}
    fully_known = is_named.all() and 2 * len(network.regulators) > indexed.n_genes
    rule = settings.pairs if settings.pairs != "auto" else "all" if fully_known else "known"
    grid, other_grid = grids[rule], grids["all" if rule == "known" else "known"]
    rows = np.arange(min(settings.top, len(edges)))
    ranking = grid.ranking(indexed, rows, edges.score[rows])

    members = []
    for method, ranks in indexed.ranks.items():
        best = np.argsort(ranks, stable=True)[: min(settings.top, np.count_nonzero(~np.isnan(ranks)))]
        own = grid.ranking(indexed, best, -ranks[best].astype(np.float64))
        members.append(MemberAccuracy(method=method, **dict(own.accuracy()), curves=own.curves()))
    if members:
        message = "Each member is scored on the edges of this table, in its own order. Run alone, it may rank others."
        notices.append(Notice(code="members_on_shared_edges", message=message))
    if len(rows) < len(edges):
        message = f"Only the best {len(rows):,} of the {len(edges):,} edges count as ranked."
        notices.append(Notice(code="ranking_cut", message=message))

    chosen = np.flatnonzero(edges.selected)
    selection = grid.ranking(indexed, chosen, edges.score[chosen])
    pairs, correct = selection.n_ranked, selection.n_found
    return Evaluation(
        **dict(ranking.accuracy()),
        chance=len(known) / grid.size,
        scored=_scored_pairs(rule, grid, ranking.n_ranked),
        other_rule=other_grid.ranking(indexed, rows, edges.score[rows]).accuracy(),
        selected=Selection(pairs=pairs, correct=correct, precision=correct / pairs, recall=correct / len(known))
        if pairs
        else None,
        members=members,
        curves=ranking.curves(),
        notices=notices,
    )


def _known_edges(indexed: IndexedNetwork, reference: Reference) -> tuple[Ints, list[str], list[Notice]]:
    """(2, n) the ends of each known edge, and the genes: the network's, followed by those that it lacks."""
    codes, names = pd.factorize(np.array(reference.regulators + reference.targets, dtype=object))
    match = indexed.names.require(names.tolist(), "reference")
    absent = match.index < 0
    genes = np.where(absent, indexed.n_genes + np.cumsum(absent) - 1, match.index)
    notices = [*reference.notices, *match.notices]
    if lost := int(absent[codes].reshape(2, -1).any(axis=0).sum()):
        message = f"{counted(lost, 'known edge')} with a gene that the network lacks counted as unranked."
        notices.append(Notice(code="known_edges_out_of_reach", message=message))
    return genes[codes].reshape(2, -1), [*indexed.network.genes, *names[absent]], notices


def _prior_edges(indexed: IndexedNetwork) -> Ints:
    """(2, n) the edges that the run was given. Without its data, those that the table marks as `known`."""
    if "known" not in indexed.flags:
        return np.empty((2, 0), dtype=np.int64)
    if indexed.study and (prior := indexed.study.problem.prior):
        return np.array([prior.regulator, prior.target], dtype=np.int64)
    pairs = indexed.network.edges.both_ways(indexed.flags["known"])
    return np.array([pairs.regulator, pairs.target], dtype=np.int64)


def _prior_notice(indexed: IndexedNetwork, in_both: Ints, settings: EvaluationSettings) -> Notice:
    message = f"The run's prior holds {len(in_both):,} of the reference's edges."
    if settings.keep_prior:
        return Notice(code="prior_scored", level="warning", message=f"{message} Scoring them is circular.")
    message += " Its edges were left out, since scoring them would be circular."
    if indexed.study is None:
        message += " They are those that the table marks as known: exclude the prior's file to leave out the rest."
    return Notice(code="prior_left_out", message=message)


def _excluded_edges(indexed: IndexedNetwork, exclude: Prior | Reference | None, genes: list[str]) -> Ints:
    """(2, n) the ends of the edges to exclude, among `genes`. An edge with any other gene is not scored anyway."""
    if exclude is None:
        return np.empty((2, 0), dtype=np.int64)
    if isinstance(exclude, Prior):
        codes, names = np.r_[exclude.edges.regulator, exclude.edges.target], np.array(exclude.names, dtype=object)
    else:
        codes, names = pd.factorize(np.array(exclude.regulators + exclude.targets, dtype=object))
    place = {gene: index for index, gene in enumerate(genes)}
    match = indexed.names.require(
        names.tolist(), "excluded edges", exclude.identifiers if isinstance(exclude, Prior) else None
    )
    ends = np.where(match.index < 0, [place.get(name, -1) for name in names], match.index)[codes].reshape(2, -1)
    return np.asarray(ends[:, (ends >= 0).all(axis=0)], dtype=np.int64)


def _scored_pairs(rule: Literal["known", "all"], grid: _Grid, ranked: int) -> ScoredPairs:
    regulators, targets = int(grid.regulators.sum()), int(grid.targets.sum())
    words = {
        "known": f"The reference's {counted(regulators, 'regulator')} against its {targets:,} genes; "
        "nothing is assumed about other pairs",
        "all": f"Every ordered pair of the {targets:,} genes; a pair that the reference lacks counts as false",
    }
    excluded = counted(grid.n_excluded, "pair")
    left_out = f" {excluded} of the prior or the excluded list took no part." if grid.n_excluded else ""
    return ScoredPairs(
        rule=rule,
        description=f"{words[rule]}. Of these {grid.size:,} pairs, {len(grid.known):,} are known edges and "
        f"{ranked:,} are ranked. The rest follow in random order.{left_out}",
        regulators=regulators,
        targets=targets,
        pairs=grid.size,
        known_edges=len(grid.known),
        excluded=grid.n_excluded,
        ranked=ranked,
    )
