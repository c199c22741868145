"""Inference with a prior, on regulators whose activity is hidden from their own transcripts."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import regloom
from regloom.core.context import Context
from regloom.engines.base import Result
from regloom.pipeline.goals import parse_options
from regloom.pipeline.inference import with_knowledge
from regloom.pipeline.running import prepare_files

N_REGULATORS, N_TARGETS, N_IDLE = 12, 20, 160
REGULATORS = [f"TF{number:02}" for number in range(N_REGULATORS)]
TRUTH = pd.DataFrame(
    [(tf, f"{tf}_target{number:02}", 1) for tf in REGULATORS for number in range(N_TARGETS)],
    columns=["regulator", "target", "sign"],
)
GIVEN = TRUTH[(TRUTH.index % 2 == 0) & (TRUTH.regulator != "TF00")]
"""Half of each regulon, and none of the first."""


def simulate(n_samples=60):
    """Only the first two regulators' transcripts follow their activities."""
    rng = np.random.default_rng(0)
    activities = rng.normal(size=(N_REGULATORS, n_samples))
    own = np.vstack([activities[:2], rng.normal(size=(N_REGULATORS - 2, n_samples))])
    targets = np.repeat(activities, N_TARGETS, axis=0) + rng.normal(0, 0.6, (len(TRUTH), n_samples))
    genes = [*REGULATORS, *TRUTH.target, *(f"idle{number:03}" for number in range(N_IDLE))]
    values = np.vstack([own, targets, rng.normal(size=(N_IDLE, n_samples))]) + 8
    return pd.DataFrame(values, genes, [f"sample{number}" for number in range(n_samples)])


def infer(prior, values=None, **options):
    values = simulate() if values is None else values
    return regloom.infer(values, **{"regulators": REGULATORS, "prior": prior, "threads": 1} | options)


def pairs(edges):
    return set(zip(edges.regulator, edges.target, strict=True))


@pytest.fixture(scope="module")
def plain():
    return infer(None)


@pytest.fixture(scope="module")
def informed():
    return infer(GIVEN)


def test_hidden_edges_come_first_among_the_new_and_are_predicted(plain, informed):
    hidden = pairs(TRUTH) - pairs(GIVEN)
    new = informed.edges[~informed.edges.known]
    assert (
        len(pairs(new.head(len(hidden))) & hidden) > 0.9 * len(hidden) > 2 * len(pairs(plain.edges.head(240)) & hidden)
    )
    predicted = pairs(informed.edges[informed.edges.predicted])
    assert len(predicted & hidden) > max(50, 0.95 * len(predicted))
    assert pairs(informed.edges[informed.edges.known]) == pairs(GIVEN)
    assert not informed.edges.duplicated(["regulator", "target"]).any()
    assert "lower bound" in informed.record.verdict.detail
    assert "logistic regression" in informed.methods


def test_a_regulator_with_no_known_target_still_competes(informed):
    new = informed.edges[~informed.edges.known].head(160)
    assert len(pairs(new) & pairs(TRUTH[TRUTH.regulator == "TF00"])) >= 18


def test_the_prior_changes_no_test_and_no_selection(plain, informed):
    assert pairs(informed.selected) == pairs(plain.selected) != set()
    both = plain.edges.merge(informed.edges, on=["regulator", "target"])
    for column in ("p_value", "q_value", "selected"):
        np.testing.assert_array_equal(both[f"{column}_x"], both[f"{column}_y"])


def test_a_short_table_keeps_the_selected_edges(plain):
    short = infer(GIVEN, max_edges=len(plain.selected) + 5)
    assert pairs(short.selected) == pairs(plain.selected)
    assert short.edges.score.is_monotonic_decreasing
    assert "max_edges_reached" not in {notice.code for notice in short.record.notices}


def test_a_predicted_edge_takes_no_sign_from_noise(informed):
    signs = informed.edges[informed.edges.predicted].sign
    assert (signs == 1).any()
    assert (signs == -1).sum() < 0.1 * len(signs)


def test_the_edges_of_a_complex_stay_in_a_full_table():
    values = simulate()
    edges = infer(None, regulators=list(values.index)).network.edges
    edges = replace(edges, extra={"complex": np.where(np.arange(len(edges)) < len(edges) - 500, -1, 0)})
    study = prepare_files(
        {"expression": values, "regulators": list(values.index), "prior": GIVEN}, {}, parse_options()
    ).study
    kept = with_knowledge(study.problem, Result(edges, {}), 0.05, Context(), ranks=True).edges
    assert kept.extra["predicted"].any()
    assert (kept.extra["complex"] == 0).sum() == 500


def test_blas_keeps_to_one_thread_to_the_end_of_a_run():
    seen = set()

    def look(_):
        seen.update(pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas")

    infer(GIVEN)  # So that every BLAS is loaded.
    with threadpool_limits(2):
        infer(GIVEN, progress=look)
    assert seen <= {1}


def test_threads_and_the_order_of_the_prior_change_nothing(informed):
    pd.testing.assert_frame_equal(infer(GIVEN[::-1], threads=2).edges, informed.edges)


@pytest.mark.parametrize("seed", range(3))
def test_a_rewired_prior_is_not_used(plain, seed):
    result = infer(GIVEN.assign(target=np.random.default_rng(seed).permutation(GIVEN.target)))
    assert not result.edges.predicted.any()
    assert "did not fit" in result.record.verdict.detail
    columns = ["regulator", "target", "score"]
    pd.testing.assert_frame_equal(result.edges.head(500)[columns], plain.edges.head(500)[columns])


def test_known_edges_are_judged_without_their_own_target():
    wrong = pd.DataFrame([("TF03", "TF03_target01", -1), ("TF03", "idle000", 1)], columns=GIVEN.columns)
    result = infer(pd.concat([GIVEN, wrong]), method="correlation")
    judged = result.tables["known_edges"].set_index("target").support
    assert judged[wrong.target].tolist() == ["contradicted", "not_seen"]
    assert (judged[GIVEN.target] == "supported").all()
    assert set(result.edges[~result.edges.known].support.dropna()) == set()

    values = simulate()
    shuffled = pd.DataFrame(np.random.default_rng(1).permuted(values, axis=1), values.index, values.columns)
    result = infer(GIVEN.groupby("regulator").head(3), shuffled)
    assert set(result.tables["known_edges"]["support"]) == {"not_seen"}
    assert not result.edges.predicted.any()


def test_a_prior_too_small_to_learn_from_only_marks_its_edges():
    result = infer(GIVEN.head(5))
    assert pairs(result.edges[result.edges.known]) == pairs(GIVEN.head(5))
    assert "too few edges" in result.record.verdict.detail


def test_the_priors_regulators_are_the_list_unless_one_is_given():
    result = infer([GIVEN.head(30), GIVEN.tail(30)], regulators=None, method="correlation")
    assert set(result.edges.regulator) == {*GIVEN.head(30).regulator, *GIVEN.tail(30).regulator}
    assert "unused_prior" in {notice.code for notice in result.record.notices}


def test_the_state_space_member_does_not_see_the_prior():
    values = simulate(36)
    sheet = pd.DataFrame({"sample": values.columns, "series": np.arange(36) // 12, "time": np.arange(36) % 12})
    options = {"samples": sheet, "settings": {"engines": ["ggm", "statespace"]}}
    values = values.iloc[:100].cumsum(axis=1)
    without, informed = (infer(prior, values, **options).edges for prior in (None, GIVEN.head(40)))
    both = without.merge(informed, on=["regulator", "target"])
    for column in ("p_value", "selected", "rank_statespace"):
        pd.testing.assert_series_equal(both[f"{column}_x"], both[f"{column}_y"], check_names=False)
