"""Regulons that were learned from the samples under test give no error rate."""

import json

import pandas as pd
import pytest

import regloom
from support.responses import DRIVER, GENOME, bulk

GROUPS = "control treated " * 8


@pytest.fixture(scope="module")
def study():
    return {name: given for name, given in bulk([0, 2] * 8, condition=GROUPS).items() if name != "prior"}


@pytest.fixture(scope="module")
def network(study):
    return regloom.infer(study["expression"], "correlation", preparation={"related_by": "none"}, max_edges=500)


def has_error_rate(result):
    rated = result.table[["p_value", "q_value", "p_targets"]].notna().any(axis=None)
    assert rated == result.tables["contrasts"]["tested"].all()
    assert rated or not result.table["selected"].any()
    return rated


def renamed(study):
    return {
        "expression": study["expression"].add_prefix("n"),
        "samples": study["samples"].assign(sample=lambda sheet: "n" + sheet["sample"]),
    }


@pytest.mark.parametrize("suffix", ["tsv", "gmt", "sif"])
def test_a_network_s_files_are_taken_as_learned_unless_the_user_says_otherwise(study, network, suffix, tmp_path):
    network.write(path := tmp_path / f"network.{suffix}")
    guarded = regloom.activity(**study, prior=path)
    stated = regloom.activity(**study, prior=path, settings={"prior_learned_from": "other_samples"})
    assert (has_error_rate(guarded), has_error_rate(stated)) == (False, True)
    assert "learned" in guarded.methods


def test_a_network_s_regulons_say_that_they_were_learned(study, network):
    assert not has_error_rate(regloom.activity(**study, prior=network.regulons().to_csv(index=False).encode()))


def test_the_record_can_show_that_the_samples_are_others(study, network):
    assert not has_error_rate(regloom.activity(**study, prior=network))
    assert not has_error_rate(regloom.activity(**renamed(study), prior=network))
    assert has_error_rate(regloom.activity(**renamed(bulk([0, 2] * 8, seed=1, condition=GROUPS)), prior=network))


def test_exported_regulons_keep_their_origin(study, network, tmp_path):
    for prior, is_known in ((network, False), (GENOME.prior, True)):
        first = regloom.activity(**study, prior=prior)
        first.write(tmp_path / "regulons.gmt")
        for exported in (tmp_path / "regulons.gmt", first.tables["regulons"]):
            assert has_error_rate(regloom.activity(**study, prior=exported)) == is_known


def test_the_user_can_say_that_any_prior_was_learned(study):
    result = regloom.activity(**study, prior=GENOME.prior, settings={"prior_learned_from": "these_samples"})
    assert (has_error_rate(result), result.table["regulator"][0]) == (False, DRIVER)
    inferred = pd.DataFrame({"TF": GENOME.prior["regulator"], "target": GENOME.prior["target"], "importance": 1.0})
    assert "prior_inferred" in {notice.code for notice in regloom.activity(**study, prior=inferred).record.notices}


@pytest.mark.parametrize(
    ("name", "written", "is_warned"),
    [
        (
            "a.gmt",
            lambda sets: "".join(f"{tf}(+)\tscore=3\t" + "\t".join(own) + "\n" for tf, own in sets.items()),
            True,
        ),
        ("a.gmt", lambda sets: "".join(f"{tf}\tknown\t" + "\t".join(own) + "\n" for tf, own in sets.items()), False),
        ("a.json", lambda sets: json.dumps({f"{tf}_extended (25g)": own for tf, own in sets.items()}), True),
        ("a.json", json.dumps, False),
        ("a.sif", lambda sets: "".join(f"{tf}\tpd\t{gene}\n" for tf, own in sets.items() for gene in own), False),
    ],
)
def test_scenic_s_regulons_are_known_by_their_names(study, name, written, is_warned, tmp_path):
    (tmp_path / name).write_text(written(GENOME.prior.groupby("regulator")["target"].agg(list).to_dict()))
    notices = regloom.activity(**study, prior=tmp_path / name).record.notices
    assert any(notice.code == "prior_inferred" for notice in notices) == is_warned


def test_a_sorted_sif_file_in_our_words_gets_a_warning(study, network, tmp_path):
    network.write(path := tmp_path / "network.sif")
    path.write_text("".join(sorted(path.read_text().splitlines(keepends=True))))
    assert "prior_inferred" in {notice.code for notice in regloom.activity(**study, prior=path).record.notices}
