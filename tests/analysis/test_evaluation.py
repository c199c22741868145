from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, roc_auc_score

from regloom.analysis.evaluation import EvaluationSettings, evaluate
from regloom.core.errors import InputError
from regloom.core.problem import KnownEdges
from regloom.io.tables import Reference
from support.networks import indexed_of, random_pairs, written
from support.problems import noise


def evaluated(network, known, **settings):
    return evaluate(network, Reference(*zip(*known, strict=True)), EvaluationSettings(**settings))


@given(st.integers(0, 1000), st.sampled_from(["known", "all"]))
def test_a_full_ranking_with_ties_scores_as_in_scikit_learn(seed, rule):
    pairs, known = random_pairs(seed, 10, 90), random_pairs(seed + 1, 10, 8, n_regulators=4)
    scores = np.sort(np.random.default_rng(seed).integers(0, 30, 90))[::-1].astype(float)
    result = evaluated(indexed_of(pairs, score=scores), known, pairs=rule)
    regulators, named = {regulator for regulator, _ in known}, {gene for pair in known for gene in pair}
    scored = np.array([rule == "all" or (regulator in regulators and target in named) for regulator, target in pairs])
    truth = np.array([pair in known for pair in pairs])[scored]
    assert result.aupr == pytest.approx(average_precision_score(truth, scores[scored]))
    assert result.auroc == pytest.approx(roc_auc_score(truth, scores[scored]))
    assert (result.chance, result.scored.pairs) == (truth.mean(), len(truth))
    assert (result.curves.recall[-1], result.curves.precision[-1]) == pytest.approx((1, result.chance), abs=1e-6)


def test_unranked_pairs_score_their_mean_over_every_order():
    result = evaluated(indexed_of(written("ab ba"), genes="abc"), written("ab bc ca"), pairs="all")
    orders = set(permutations([1, 1, 0, 0]))
    assert result.aupr == pytest.approx(np.mean([average_precision_score([1, 0, *o], range(6, 0, -1)) for o in orders]))
    assert (result.early_precision, result.scored.ranked) == (0.5, 2)


def test_an_undirected_edge_counts_both_ways_and_repeats_count_once():
    network = indexed_of(written("ba ab cb"), directed=[False, True, True], selected=[True, True, False])
    result = evaluated(network, written("ab ab aa cb"), pairs="all")
    assert (result.scored.ranked, result.scored.known_edges) == (3, 2)
    assert result.aupr == pytest.approx((1 / 2 + 2 / 3) / 2)
    assert (result.selected.pairs, result.selected.precision) == (2, 0.5)


@pytest.mark.parametrize(
    ("known", "regulators", "rule"), [("ab ac cd", "abcd", "all"), ("ab ac", "abcd", "known"), ("ab cd", "ac", "known")]
)
def test_all_pairs_count_only_when_the_network_is_fully_known(known, regulators, rule):
    assert evaluated(indexed_of(written("ab cd"), regulators=regulators), written(known)).scored.rule == rule


def test_members_are_scored_by_their_own_ranks():
    network = indexed_of(written("ab ac ad"), rank_good=[3, 2, 1], rank_bad=[1, 2, 3])
    result = evaluated(network, written("ad bc"), pairs="known")
    good, bad = result.members
    assert good.aupr > bad.aupr == result.aupr


def test_known_edges_of_absent_genes_count_against_the_network():
    result = evaluated(indexed_of(written("ab")), written("ab az ya"))
    assert result.aupr < 1
    assert "2 known edges" in result.notices[-1].message


@given(st.integers(0, 1000), st.sampled_from(["known", "all"]))
def test_excluded_pairs_are_neither_right_nor_wrong(seed, rule):
    pairs, known = random_pairs(seed, 10, 90), random_pairs(seed + 1, 10, 20, n_regulators=4)
    excluded = known[:5] + [pair for pair in pairs if pair not in known][:20]
    settings, reference = EvaluationSettings(pairs=rule), Reference(*zip(*known, strict=True))
    result = evaluate(indexed_of(pairs), reference, settings, Reference(*zip(*excluded, strict=True)))
    regulators, named = {regulator for regulator, _ in known}, {gene for pair in known for gene in pair}
    scored = [
        (a, b) for a, b in pairs if (a, b) not in excluded and (rule == "all" or (a in regulators and b in named))
    ]
    truth = [pair in known for pair in scored]
    assert result.aupr == pytest.approx(average_precision_score(truth, range(len(truth), 0, -1)))
    assert result.chance == pytest.approx(np.mean(truth))
    assert (
        evaluated(indexed_of(pairs, known=[pair in excluded for pair in pairs]), known, pairs=rule).aupr == result.aupr
    )


def test_a_runs_prior_is_left_out_even_where_it_is_not_ranked():
    prior = KnownEdges(np.array([0, 0]), np.array([1, 4]), np.ones(2), np.ones(2, dtype=bool))
    problem = replace(noise(5, 10), prior=prior)
    a, b, c, d, e = problem.genes
    network = indexed_of([(a, b), (a, c), (a, d)], problem, known=[True, False, False])
    result = evaluated(network, [(a, b), (a, d), (a, e)], pairs="all")
    assert (result.aupr, result.scored.known_edges, result.scored.excluded) == (0.5, 1, 2)
    circular = evaluated(network, [(a, b)], keep_prior=True)
    assert (circular.aupr, circular.notices[-1].level) == (1, "warning")
    with pytest.raises(InputError, match="nothing is left to score"):
        evaluated(network, [(a, b)])
