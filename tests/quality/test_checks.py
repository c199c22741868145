"""Faults planted in simulated studies are named, and sound studies are left alone."""

import numpy as np
import pandas as pd
import pytest

import regloom
from regloom.cli import main
from regloom.quality import swaps
from regloom.quality.design import Projection
from support.responses import DRIVER, PRIOR, bulk

GROUPS = {"condition": "control " * 4 + "treated " * 4}
PAIRED = GROUPS | {"donor": "a b c d " * 2}


def study(seed=0, effect=3, **columns):
    return bulk([0] * 4 + [effect] * 4, seed, **(columns or GROUPS))


def with_values(inputs, **columns):
    return inputs | {"expression": inputs["expression"].assign(**columns)}


def degraded(inputs, sample="s05x"):
    rng, counts = np.random.default_rng(0), inputs["expression"][sample]
    return with_values(inputs, **{sample: rng.poisson(counts * 3 * 2 ** -rng.uniform(0, 5, len(counts)))})


def exchanged(inputs, first, second):
    return with_values(inputs, **{first: inputs["expression"][second], second: inputs["expression"][first]})


def quality(result):
    return result.tables["quality"].set_index("sample")


def flags(result):
    return {sample: said for sample, said in quality(result)["flags"].items() if said}


def notice(result, code):
    return next((one.message for one in result.record.notices if one.code == code), "")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("effect", "columns"), [(0, GROUPS), (3, GROUPS), (3, PAIRED)])
def test_a_sound_study_has_no_flag_and_equal_weights(seed, effect, columns):
    result = regloom.activity(**study(seed, effect, **columns))
    assert not flags(result)
    assert (quality(result)["weight"] == 1).all()
    assert notice(result, "samples_sound")


def test_the_table_holds_what_was_measured():
    inputs = study()
    result = regloom.activity(**inputs)
    table, counts = quality(result), inputs["expression"]
    assert table["depth"].tolist() == counts.sum().tolist()
    assert table["genes_detected"].tolist() == (counts > 0).sum().tolist()
    assert table["group"].tolist() == GROUPS["condition"].split()
    assert abs(np.corrcoef(table["PC1"], table["group"] == "treated")[0, 1]) > 0.95
    pairs = result.tables["sample_correlations"].pivot(index="sample", columns="other", values="correlation")
    assert pairs.to_numpy() == pytest.approx(np.log2(counts + 1).corr().to_numpy(), abs=0.02)


@pytest.mark.parametrize(("columns", "second"), [(GROUPS, "s06x"), (PAIRED, "s05x"), (PAIRED, "s06x")])
def test_a_swap_is_named_and_changes_nothing(columns, second):
    result = regloom.activity(**exchanged(study(**columns), "s01x", second))
    assert flags(result) == {"s01x": "swap", second: "swap"}
    assert quality(result).loc["s01x", ["group", "weight"]].tolist() == ["control", 1]
    assert result.selected.empty
    assert f"The likely cause is the labels: s01x and {second} are probably swapped" in result.record.verdict.detail


def test_one_wrong_label_is_named_with_the_group_that_it_fits():
    result = regloom.activity(**study(condition="control " * 3 + "treated " * 5))
    assert flags(result) == {"s03x": "swap"}
    assert "listed as 'treated', but looks like 'control'" in notice(result, "probable_swap")


@pytest.mark.parametrize("seed", range(5))
def test_the_gain_of_a_new_label_is_what_refitting_would_give(seed):
    rng = np.random.default_rng(seed)
    terms = np.column_stack([np.eye(3)[np.arange(12) % 3], rng.normal(size=12)])
    profiles, (sample, other) = rng.normal(size=(30, 12)), rng.choice(12, 2)
    moved = np.where(np.arange(12)[:, None] == sample, terms[other], terms)
    before, after = ((Projection.of(each).residuals(profiles) ** 2).sum() for each in (terms, moved))
    assert swaps._gains(profiles, terms, terms)[sample, other] == pytest.approx((before - after) / (before / 8))


@pytest.mark.parametrize("columns", [GROUPS, PAIRED])
def test_a_degraded_library_counts_for_little_unless_asked(columns):
    inputs = degraded(study(effect=1.5, **columns))
    result, equal = regloom.activity(**inputs), regloom.activity(**inputs, settings={"sample_weights": "equal"})
    assert flags(result) == flags(equal) == {"s05x": "degraded"}
    assert quality(result).loc["s05x", "weight"] < 0.2
    assert (quality(equal)["weight"] == 1).all()
    assert result.selected["regulator"].iloc[0] == DRIVER
    assert "s05x" in result.methods
    assert "s05x" not in equal.methods
    clean = regloom.activity(**study(effect=1.5, **columns)).tables["genes"].set_index("gene")["log2_fold_change"]
    weighted, unweighted = (
        (one.tables["genes"].set_index("gene")["log2_fold_change"] - clean).std() for one in (result, equal)
    )
    assert weighted < unweighted / 2


def test_a_shallow_library_counts_for_less_and_an_empty_one_keeps_its_row():
    inputs = bulk([0] * 5 + [3] * 5, condition="control " * 5 + "treated " * 5)
    counts = inputs["expression"]
    result = regloom.activity(
        **with_values(inputs, s02x=np.random.default_rng(0).binomial(counts["s02x"], 0.08), s07x=0)
    )
    assert flags(result) == {"s02x": "shallow", "s07x": "shallow"}
    assert 0 == quality(result).loc["s07x", "weight"] < quality(result).loc["s02x", "weight"] < 0.6


@pytest.mark.parametrize("kind", ["copied", "logged", "sequenced twice"])
def test_a_duplicate_is_named(kind):
    inputs = study()
    counts = inputs["expression"]["s01x"]
    half = np.random.default_rng(0).binomial(counts, 0.5)
    inputs = with_values(
        inputs, **({"s01x": half, "s02x": counts - half} if kind == "sequenced twice" else {"s02x": counts})
    )
    if kind == "logged":
        inputs["expression"] = np.log2(inputs["expression"] + 1)
    assert flags(regloom.activity(**inputs)) == {"s01x": "duplicate", "s02x": "duplicate"}


def with_sexes(inputs, sexes, genes=("Ddx3y", "Xist")):
    male = np.array([sex == "m" for sex in sexes])
    rows = pd.DataFrame(np.where([male, ~male], 900, 1), list(genes), inputs["expression"].columns)
    return inputs | {"expression": pd.concat([inputs["expression"], rows])}


@pytest.mark.parametrize(
    ("heading", "female", "male"), [("sex", "F", "M"), ("x7", "female", "Male"), ("Gender", "2", "1")]
)
def test_a_sex_that_disagrees_with_the_sheet_is_named(heading, female, male):
    inputs = with_sexes(study(**GROUPS, **{heading: f"{female} {male} " * 4}), "fmfmfmmm")
    assert flags(regloom.activity(**inputs)) == {"s06x": "sex"}


def test_a_sex_that_follows_the_contrast_is_in_the_verdict_unless_it_is_the_contrast():
    inputs = with_sexes(study(), "ffffmmmm", ("ENSG00000067048.17", "ENSG00000229807.13"))
    assert (
        "the males are 0 of 4 in 'control' and 4 of 4 in 'treated'" in regloom.activity(**inputs).record.verdict.detail
    )
    assert not notice(regloom.activity(**with_sexes(study(), "fmfmfmmm")), "sex_follows_contrast")
    by_sex = regloom.activity(**with_sexes(study(sex="F " * 4 + "M " * 4), "ffffmmmm"), contrast="sex:M:F")
    assert not notice(by_sex, "sex_follows_contrast")


def test_with_sound_samples_the_verdict_tells_no_response_from_a_response_that_the_prior_misses():
    assert "the samples differ little" in regloom.activity(**study(effect=0)).record.verdict.detail
    inputs = study(effect=0)
    unknown = inputs["expression"].index.difference(PRIOR["target"])[:80]
    inputs["expression"].loc[unknown, "s04x":] *= 5
    assert "The likely cause is the prior" in regloom.activity(**inputs).record.verdict.detail


def test_the_checks_do_not_depend_on_the_order_of_samples_or_genes():
    inputs = degraded(exchanged(study(), "s01x", "s06x"))
    shuffled = inputs | {"expression": inputs["expression"].sample(frac=1, random_state=0).iloc[:, ::-1]}
    first, second = (quality(regloom.activity(**each)).sort_index() for each in (inputs, shuffled))
    pd.testing.assert_frame_equal(
        first.drop(columns=["note", "PC1", "PC2", "PC3"]), second.drop(columns=["note", "PC1", "PC2", "PC3"])
    )


def test_leaving_samples_out_is_like_never_having_them(tmp_path, capsys):
    inputs = degraded(study())
    inputs["expression"].to_csv(tmp_path / "counts.csv")
    inputs["samples"].to_csv(tmp_path / "sheet.csv", index=False)
    PRIOR.to_csv(tmp_path / "prior.csv", index=False)
    words = (
        "activity {0}/counts.csv --samples {0}/sheet.csv --prior {0}/prior.csv -o {0}/out.csv --quality {0}/quality.csv"
    )
    command = [word.format(tmp_path) for word in words.split()]
    assert main([*command, "--dry-run"]) == 0
    assert "s05x looks degraded" in capsys.readouterr().out
    assert main([*command, "--leave-out", "S05X", "--leave-out", "s00x,s01x"]) == 0
    without = inputs | {"expression": inputs["expression"].drop(columns=["s00x", "s01x", "s05x"])}
    assert pd.read_csv(tmp_path / "out.csv")["score"].tolist() == pytest.approx(
        regloom.activity(**without).table["score"].tolist(), rel=1e-4
    )
    assert pd.read_csv(tmp_path / "quality.csv")["flags"].isna().tolist() == [True] * 5
    assert main([*command, "--leave-out", "s99x"]) != 0
    assert "There is no sample 's99x' to leave out" in capsys.readouterr().err
    network = regloom.infer(inputs["expression"][:30], method="correlation", preparation={"leave_out": "s05x"})
    assert network.record.samples == 7


def test_replicates_that_all_lack_an_effect_in_one_block_are_not_mislabelled():
    """The mutant differs from the control under two of three stresses."""
    columns = {"condition": "control " * 9 + "mutant " * 9, "batch": "a a a b b b c c c " * 2}
    assert not flags(regloom.activity(**bulk([0] * 12 + [4] * 6, **columns), settings={"blocks": ["batch"]}))
