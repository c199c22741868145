"""Inference with evidence of which three quarters are false."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.metrics import average_precision_score

import regloom
from regloom.core.context import Context
from regloom.core.problem import standardise
from regloom.stats.evidence_model import EvidenceFeatures
from regloom.stats.prior_features import Similarity

N_REGULATORS, N_TARGETS, N_IDLE = 30, 15, 400
REGULATORS = [f"TF{number:02}" for number in range(N_REGULATORS)]
TARGETS = [f"{regulator}_target{number:02}" for regulator in REGULATORS for number in range(N_TARGETS)]
GENES = [*TARGETS, *(f"idle{number:03}" for number in range(N_IDLE))]
TRUTH = pd.DataFrame({"regulator": np.repeat(REGULATORS, N_TARGETS), "target": TARGETS})


def simulate(n_samples=60):
    """A regulator's transcript follows its activity only loosely."""
    rng = np.random.default_rng(0)
    activities = rng.normal(size=(N_REGULATORS, n_samples))
    own = 0.3 * activities + rng.normal(size=activities.shape)
    targets = np.repeat(activities, N_TARGETS, axis=0) + rng.normal(0, 0.7, (len(TARGETS), n_samples))
    values = np.vstack([own, targets, rng.normal(size=(N_IDLE, n_samples))]) + 8
    return pd.DataFrame(values, [*REGULATORS, *GENES], [f"sample{number}" for number in range(n_samples)])


def motifs():
    rng = np.random.default_rng(1)
    false = pd.DataFrame({"regulator": np.repeat(REGULATORS, 30), "target": rng.choice(GENES, 30 * N_REGULATORS)})
    return pd.concat([TRUTH[TRUTH.index % 3 > 0], false], ignore_index=True)


def infer(evidence, **options):
    return regloom.infer(simulate(), evidence=evidence, **{"threads": 1} | options)


def is_true(edges):
    return edges.target.str.startswith("TF") & (edges.target.str[:11] == edges.regulator + "_target")


def accuracy(result):
    return average_precision_score(is_true(result.edges), result.edges.score) * is_true(result.edges).sum() / len(TRUTH)


@pytest.fixture(scope="module")
def plain():
    return infer(None, regulators=REGULATORS)


def test_evidence_improves_the_ranking_and_leaves_the_tests_alone(plain):
    result = infer(motifs())
    assert result.record.regulators == N_REGULATORS
    assert accuracy(result) > max(0.8, 2 * accuracy(plain))
    predicted = result.edges[result.edges.predicted]
    assert is_true(predicted).mean() > 0.5
    assert is_true(predicted).sum() > len(TRUTH) / 2
    assert (predicted.evidence > 0).all()
    # True targets that the evidence lacks are found through their neighbours.
    assert (is_true(result.edges) & (result.edges.evidence == 0))[: len(TRUTH)].sum() > 20
    both = plain.edges.merge(result.edges, on=["regulator", "target"])
    both = both[both.directed_x]
    pd.testing.assert_series_equal(both.p_value_x, both.p_value_y, check_names=False)
    assert (both.selected_x == both.selected_y).all()
    assert result.record.selected == plain.record.selected
    assert f"With the evidence, {len(predicted):,} edges are predicted." in result.record.verdict.headline
    assert "did not enter the p-values" in result.methods


@pytest.mark.parametrize("shuffled", ["target", "regulators' names"])
def test_shuffled_evidence_changes_no_rank_and_predicts_nothing(plain, shuffled):
    rng, table = np.random.default_rng(2), motifs()
    if shuffled == "target":
        table["target"] = rng.permutation(table.target)
    else:
        table["regulator"] = table.regulator.map(dict(zip(REGULATORS, np.roll(REGULATORS, 1), strict=True)))
    result = infer(table)
    assert result.edges.drop(columns="evidence").equals(plain.edges)
    assert "only marks the edges" in result.record.verdict.detail


def test_a_false_library_is_left_out_beside_a_true_one_and_a_prior():
    false = motifs().assign(target=lambda table: np.random.default_rng(3).permutation(table.target))
    result = infer([motifs(), false], prior=TRUTH[TRUTH.index % 3 == 0], threads=2)
    assert [library["used"] for library in result.record.fitted["evidence"]["libraries"]] == [True, False]
    assert np.allclose(result.edges.evidence, result.edges.evidence_1 + result.edges.evidence_2)
    assert is_true(result.edges[~result.edges.known][:200]).mean() > 0.9
    assert "from expression and evidence" in result.record.verdict.detail


def test_another_method_marks_the_edges_and_says_so():
    result = infer(motifs(), method="correlation")
    assert (result.edges.evidence > 0).any()
    assert "unused_evidence" in [notice.code for notice in result.record.notices]


def test_a_regulator_whose_candidates_are_idle_is_marked_down():
    candidates = [*TARGETS[: 2 * N_TARGETS], *GENES[-N_TARGETS:]]
    cells = np.array([N_REGULATORS + GENES.index(gene) for gene in candidates]), np.repeat(range(3), N_TARGETS)
    evidence = sparse.csr_array((np.ones(len(candidates), np.float32), cells), (N_REGULATORS + len(GENES), 4))
    similarity = Similarity.of(standardise(simulate().to_numpy()), Context())
    *active, idle, without_evidence = EvidenceFeatures(similarity, evidence)(np.array([0]))[-1, 0]
    assert idle < min(active) - 1
    assert without_evidence == 0
