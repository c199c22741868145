"""Pooled screens: each guide against the guides that target nothing."""

import anndata
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import regloom
from regloom.prepare.sample_table import Column
from regloom.regulons import screens
from regloom.regulons.design.guides import find_screen, genes_in, is_control_guide

GENES = [f"G{number}" for number in range(900)]
PRIOR = pd.DataFrame({"regulator": np.repeat(GENES[:20], 30), "target": GENES[300:], "sign": 1})
KNOCKED_DOWN = ("G3", "G7")


def screen(n_controls=12, seed=0):
    """Two guides for each of 15 genes, of uneven size, in lanes that differ."""
    rng = np.random.default_rng(seed)
    labels = [f"{gene}_{number}" for gene in GENES[:15] for number in (1, 2)]
    labels += [f"Non-Targeting-{number}" for number in range(n_controls)]
    guides = np.append(np.repeat(labels, rng.integers(15, 90, len(labels))), ["G1_1|G2_1"] * 3 + ["unassigned"] * 40)
    lanes = rng.integers(4, size=len(guides))
    means = rng.lognormal(-0.5, 1, len(GENES)) * rng.lognormal(0, 0.2, (4, len(GENES)))[lanes]
    for gene in KNOCKED_DOWN:
        moved = np.isin(GENES, [gene, *PRIOR["target"][PRIOR["regulator"] == gene]])
        means[np.ix_(np.char.startswith(guides, f"{gene}_"), moved)] *= 0.4
    columns = {"feature_call": guides, "gene": [label.split("_")[0].rstrip("-0123456789") or label for label in guides]}
    obs = pd.DataFrame(columns | {"lane": lanes}, index=[f"cell{row}" for row in range(len(guides))])
    return anndata.AnnData(sparse.csr_matrix(rng.poisson(means).astype(np.float32)), obs, pd.DataFrame(index=GENES))


@pytest.fixture(scope="module")
def result():
    return regloom.activity(screen(), PRIOR, settings={"unit": "cells"})


def test_only_the_planted_knockdowns_are_selected_and_they_come_first(result):
    planted = {(f"{gene}_{number} vs non-targeting", gene) for gene in KNOCKED_DOWN for number in (1, 2)}
    assert set(zip(result.selected["contrast"], result.selected["regulator"], strict=True)) == planted
    assert (result.selected["score"] < 0).all()
    contrasts = result.tables["contrasts"]
    assert contrasts["selected"].tolist() == [1] * 4 + [0] * 26
    assert set(zip(contrasts["n_case"], contrasts["n_control"], contrasts["tested"], strict=True)) == {(1, 12, True)}
    assert "For 4 guides, the first regulator is the guide's own gene" in result.record.verdict.headline
    assert "estimated from the control guides" in result.methods
    assert "2 labels" in next(one.message for one in result.record.notices if one.code == "guides_left_out")


def test_the_recorded_design_and_the_named_column_give_the_same_result(result):
    for asked in ({"spec": result.record.design.spec}, {"contrasts": ["feature_call"]}):
        again = regloom.activity(screen(), PRIOR, settings={"unit": "cells", **asked})
        pd.testing.assert_frame_equal(again.table, result.table)


def test_with_one_control_the_guides_are_ranked_with_no_error_rate(monkeypatch):
    monkeypatch.setattr(screens, "MOST_LISTED", 5)
    result = regloom.activity(screen(n_controls=1), PRIOR, settings={"unit": "cells"})
    firsts = result.table.drop_duplicates("contrast").head(4)
    assert sorted(firsts["regulator"]) == sorted(KNOCKED_DOWN * 2)
    assert result.table["q_value"].isna().all()
    assert set(result.table.groupby("contrast").size()) == {5}


@pytest.mark.parametrize(
    "label",
    [
        *("non-targeting", "Non-Targeting-5", "NTg5", "sgNT_1", "NTC", "CTRL00018", "NO_SITE_1", "scrambled_1"),
        *("NegCtrl10_NegCtrl0__NegCtrl10_NegCtrl0", "non-targeting_00001|non-targeting_00002", "p_INTERGENIC393453"),
        *("NonTargetingControlGuideForHuman_0001", "ONE_NON-GENE_SITE_3", "neg_ctrl_ACGGAGGCTAAGCGTCGCAA", "control"),
    ],
)
def test_controls_are_known_as_real_screens_label_them(label):
    assert is_control_guide(label)


@pytest.mark.parametrize(
    "label", ["NT5E_1", "NT5C2", "NTS-1", "NCL", "KLF1+ctrl", "KLF1_NegCtrl0", "SCRIB", "LUC7L2", "SCRG1_2", "12"]
)
def test_a_label_that_names_a_gene_is_no_control(label):
    assert not is_control_guide(label, {"SCRG1"})


@pytest.mark.parametrize(
    "label", ["NKX2-1", "NKX2-1-2", "sgNKX2-1_3", "NKX2-1g2", "NKX2-1_+_36989.23-P1", "NKX2-1+ctrl"]
)
def test_a_guide_s_gene_is_among_its_words(label):
    assert "NKX2-1" in genes_in(label)


@pytest.mark.parametrize(
    ("heading", "labels", "expected"),
    [
        ("sgRNA", ["NT", "a", "b"], True),
        ("perturbation", ["control", *GENES[:1], *(f"{gene}X" for gene in GENES[:12])], True),
        ("target", ["non-targeting", *"ABCDEFGHIJKL"], True),
        ("perturbation", ["control", *(f"drug {letter}" for letter in "ABCDEFGHIJKL")], False),
        ("origin", [f"{group}_{number}" for group in ("ctrl", "SLE") for number in range(12)], False),
        ("origin", [f"{group}_{number}" for group in ("NT", "G1") for number in range(6)], False),
        ("guide", [*"ABCDEFGHIJKL"], False),
    ],
)
def test_a_screen_is_told_from_an_ordinary_study(heading, labels, expected):
    genes = {*GENES, *(f"{gene}X" for gene in GENES)}
    assert bool(find_screen([Column.of(heading, labels * 10)], genes)) is expected
