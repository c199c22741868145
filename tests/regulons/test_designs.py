"""Designs that rest on the columns' structure and on the values, under headings that no word list has."""

import json

import numpy as np
import pandas as pd
import pytest

import regloom
from regloom.cli import main
from regloom.core.errors import InputError
from regloom.prepare.history import History
from regloom.prepare.sample_table import Column, SampleTable
from regloom.regulons.design.planning import plan_design
from regloom.regulons.design.probe import NO_VALUES, Probe
from regloom.regulons.settings import ActivitySettings
from support.study_designs import DRIVER, simulate


def planned(name, renamed=None, **settings):
    design, inputs = simulate(name, 0, effect=2)
    sheet, values = inputs["samples"].set_index("sample").rename(columns=renamed or {}), inputs["expression"].to_numpy()
    table = SampleTable.of(tuple(sheet.index), {heading: tuple(sheet[heading]) for heading in sheet})
    probe = Probe(lambda _: values.astype(float), unlogged=True)
    return plan_design(table, probe, ActivitySettings(**design.asked | settings), History(), of_cells=False)


def of_columns(settings=None, **columns):
    cells = {name: tuple(words.split()) for name, words in columns.items()}
    table = SampleTable.of(tuple(f"s{row}" for row in range(len(next(iter(cells.values()))))), cells)
    return plan_design(table, NO_VALUES, ActivitySettings(**settings or {}), History(), of_cells=False)


def names(design):
    return [one.contrast.name for one in design.comparisons]


@pytest.mark.parametrize(
    ("name", "sizes", "blocks"),
    [
        ("6 patients x 4 aliquots", (3, 3), ()),
        ("10 patients x 2 aliquots, weakly alike", (5, 5), ()),
        ("aliquots, 7 irrelevant columns", (4, 4), ()),
        ("unlabelled aliquots", (3, 3), ()),
        ("mice numbered in each genotype", (4, 4), ()),
        ("the same in Spanish", (4, 4), ()),
        ("cages with no effect", (6, 6), ()),
        ("subtypes of the tumours", (8, 8), ()),
        ("subtypes on both sides", (8, 8), ()),
        ("unlabelled subtypes", (8, 8), ()),
        ("3 experiments, each with both groups", (3, 3), ("replicate",)),
        ("4 pairs x 3 aliquots", (4, 4), ("zzq",)),
        ("uneven batches", (8, 8), ("Charge",)),
        ("two biopsies a patient, numbered in each disease", (5, 5), ("Nr within disease",)),
        ("mice followed over time", (3, 3), ("Tier",)),
        ("a slope with age, 3 aliquots each", (8, 0), ()),
        ("survival times", (15, 15), ()),
    ],
)
def test_replicates_and_blocks_follow_from_the_structure(name, sizes, blocks):
    first = planned(name).comparisons[0]
    assert (first.sizes, first.blocks) == (sizes, blocks)


def test_set_conditions_are_no_replicates_though_their_samples_are_alike():
    rng, cell = np.random.default_rng(0), np.arange(24) // 3
    values = rng.normal(size=(300, 8))[:, cell] + rng.normal(0, 0.3, (300, 24))
    columns = {name: tuple(np.where(cell >> bit & 1, "yes", "no")) for bit, name in enumerate(("heat", "salt", "dark"))}
    for extra in ({}, {"Ansatz": tuple(f"mix {'abcdefgh'[one]}" for one in cell)}):
        table = SampleTable.of(tuple(map(str, range(24))), columns | extra)
        settings = ActivitySettings(contrasts=["heat"])
        design = plan_design(table, Probe(lambda _: values, unlogged=False), settings, History(), of_cells=False)
        assert design.comparisons[0].sizes == (12, 12)


def test_a_role_overrules_one_column():
    assert planned("6 patients x 4 aliquots", roles={"case_id": "unused"}).comparisons[0].sizes == (12, 12)
    assert planned("unlabelled aliquots", roles={"unnamed groups": "unused"}).comparisons[0].sizes == (12, 12)
    assert planned("cages with no effect", roles={"Kaefig": "replicate"}).comparisons[0].sizes == (2, 2)
    assert planned("mice numbered in each genotype", roles={"mouse": "block"}).comparisons[0].blocks == ("mouse",)
    assert names(planned("uneven batches", roles={"Charge": "contrast", "group": "block"})) == ["C2 vs C1"]
    biopsies = "two biopsies a patient, numbered in each disease"
    assert names(planned(biopsies, donor="Nr")) == names(planned(biopsies))
    assert names(planned("uneven batches", roles={"Charge": "by"}))[0] == "C1: treated vs control"


@pytest.mark.parametrize("name", ["6 patients x 4 aliquots", "mice numbered in each genotype", "uneven batches"])
@pytest.mark.parametrize("seed", range(2))
def test_renaming_a_column_adds_no_regulator_and_is_noted(name, seed):
    inputs = simulate(name, seed, effect=seed)[1]
    before = set(regloom.activity(**inputs).selected["regulator"])
    after = regloom.activity(**inputs | {"samples": inputs["samples"].set_axis(["sample", "qa", "qb"], axis=1)})
    assert set(after.selected["regulator"]) <= before
    assert all(any(heading in notice.message for notice in after.record.notices) for heading in ("'qa'", "'qb'"))


def test_a_confounder_is_adjusted_for_and_what_it_explains_is_listed():
    result = regloom.activity(**simulate("a confounder, 20 against 20", 0, effect=2)[1])
    assert set(result.selected["regulator"]) & {DRIVER, "TF09"} == {DRIVER}
    assert result.record.fitted["explained_away"] == {"tumour vs normal": ["TF09"]}
    assert "explained by 'pureza'" in result.record.verdict.detail
    assert "(~ pureza + group) with pureza as a linear covariate" in result.methods


def test_a_column_that_only_differs_or_is_the_same_split_is_named_and_changes_nothing():
    inputs = simulate("3 against 3", 0, effect=2)[1]
    sheet = inputs["samples"].assign(viability=[95, 92, 94, 71, 75, 69], machine=list("XXXYYY"))
    result = regloom.activity(**inputs | {"samples": sheet})
    pd.testing.assert_frame_equal(result.table, regloom.activity(**inputs).table)
    assert "'viability' differs between the compared groups" in result.record.verdict.detail
    assert "'machine' and 'group' divide the samples alike" in result.record.verdict.detail


@pytest.mark.parametrize(("name", "n_case"), [("cells of 8 donors", 4), ("cells of 4 paired donors", 4)])
def test_cells_are_summed_by_donor_under_any_heading(name, n_case):
    result = regloom.activity(**simulate(name, 0, effect=2)[1])
    assert result.tables["contrasts"][["n_case", "tested"]].to_numpy().tolist() == [[n_case, True]] * 2
    assert DRIVER in set(result.selected["regulator"])


@pytest.mark.parametrize(
    ("heading", "cells", "kind", "levels", "odd"),
    [
        ("time", "24h 30min 0 2h 120min", "times", "0 30min 120min 24h", ""),
        ("Zeit", "1d 6h 0h 6h", "times", "0h 6h 1d", ""),
        ("time", "0h 30min 2h 2 8h", "times", "0h 30min 2h 8h", "2"),
        ("time", "pre post pre", "groups", "post pre", ""),
        ("x", "1uM DMSO 100nM 10nM", "doses", "DMSO 10nM 100nM 1uM", ""),
        ("x", "0 100 1 10", "doses", "0 1 10 100", ""),
        ("x", "51 >60 33,5 NA 28 40", "numbers", "28 33,5 40 51", ">60"),
        ("x", "75% 8% 100% 61%", "numbers", "8% 61% 75% 100%", ""),
        ("age", "54y 8y 61y 33y 90+", "numbers", "8y 33y 54y 61y", "90+"),
        ("time", "31months 4months 18months 7months", "numbers", "4months 7months 18months 31months", ""),
        ("x", "1T 2T 3T 4T", "identifiers", "1T 2T 3T 4T", ""),
        ("x", "dex_1uM DMSO dex_10nM dex_100nM", "doses", "DMSO dex_10nM dex_100nM dex_1uM", ""),
        ("x", "1 2 3 4 1 2 3 4", "groups", "1 2 3 4", ""),
        ("x", "LPS_2h LPS_30min LPS_2h", "groups", "LPS_30min LPS_2h", ""),
        ("x", "GSM2 GSM10 GSM1", "identifiers", "GSM1 GSM2 GSM10", ""),
        ("x", "a A", "constant", "A", ""),
    ],
)
def test_a_column_is_typed_and_ordered_by_its_cells(heading, cells, kind, levels, odd):
    column = Column.of(heading, cells.split())
    assert (column.type, " ".join(column.levels), " ".join(cell for _, cell in column.odd)) == (kind, levels, odd)


def test_every_column_is_accounted_for_and_a_slip_is_named():
    design = of_columns({"contrasts": ["age"]}, age="50 >60 42 36 55 NA 61", geo="a b c d e f g", lab="x " * 7)
    age, geo, lab = design.spec.columns
    assert (age.role, age.missing, age.odd_cells) == ("contrast", 2, ("'>60' (s1)",))
    assert (geo.type, geo.role, lab.type) == ("identifiers", "unused", "constant")
    assert (names(design), design.comparisons[0].sizes) == (["trend with age"], (5, 0))
    assert of_columns({"blocks": ["age"]}, group="a b " * 4, age="50 >60 42 36 55 31 61 20").spec.models[0].covariates


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"dose": "0 1 10 100"}, ["trend with dose"]),
        ({"dose": "0 1 10 " * 2}, ["trend with dose", "1 vs 0", "10 vs 0"]),
        ({"drug": "DMSO A A A B B B", "dose": "NA 1 10 100 2 4 8"}, ["A: trend with dose", "B: trend with dose"]),
        ({"Haut": "befallen unbefallen " * 2}, ["befallen vs unbefallen"]),
        ({"treatment": "+dox -dox " * 2}, ["treatment +dox vs -dox"]),
    ],
)
def test_doses_get_a_trend_and_no_name_looks_like_a_spreadsheet_formula(columns, expected):
    assert names(of_columns(**columns)) == expected


def test_numbers_in_even_steps_are_groups_as_well_as_a_scale():
    assert names(of_columns({"contrasts": ["x"]}, x="1 2 3 4 " * 2)) == ["trend with x", "2 vs 1", "3 vs 1", "4 vs 1"]
    assert names(of_columns({"contrasts": ["x"]}, x="31 45 52 68 " * 2)) == ["trend with x"]


COHORT = {
    "donor": "1 1 2 2 3 3 4 4 5 5 6 6",
    "rin": "7.1 8.2 9.0 7.7 8.8 9.1 7.9 8.0 6.5 7.0 9.5 8.4",
    "genotype": "WT " * 6 + "KO " * 6,
    "cell line": "a b b a " * 3,
    "treatment": "mock IR " * 6,
}


@pytest.mark.parametrize(
    ("formula", "first", "blocks"),
    [
        ("~ donor + rin + treatment", "IR vs mock", ("donor", "rin")),
        ("~0+treatment+`cell line`", "IR vs mock", ("cell line",)),
        ("treatment + cell.line + factor(donor)", "IR vs mock", ("cell line", "donor")),
        ("~ genotype * treatment", "WT: IR vs mock", ()),
        ("~ genotype + genotype:donor + genotype:treatment", "WT: IR vs mock", ("genotype:donor",)),
        ("~ treatment + (1|donor)", "IR vs mock", ("donor",)),
        ("~ genotype * rin", "WT: trend with rin", ()),
        ("~ donor + log2(rin)", "trend with log2(rin)", ("donor",)),
        ("~ as.factor(donor) + as.numeric(rin) + treatment", "IR vs mock", ("donor", "rin")),
        ("design <- model.matrix(~0 + t$treatment + t$donor, data = t)", "IR vs mock", ("donor",)),
        ("design = ~ rin + I(rin^2) + treatment", "IR vs mock", ("rin", "I(rin^2)")),
        ("~ (genotype + treatment)^2", "WT: IR vs mock", ()),
    ],
)
def test_a_formula_gives_the_model(formula, first, blocks):
    made = of_columns({"design": formula}, **COHORT).comparisons[0]
    assert (made.contrast.name, set(made.blocks)) == (first, set(blocks))


def test_a_recorded_formula_gives_the_same_model_again():
    default = of_columns(**COHORT).comparisons[0]
    again = of_columns({"design": default.formula}, **COHORT).comparisons[0]
    assert (again.contrast.name, again.formula) == (default.contrast.name, default.formula)


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("~ batch + treatment", "no sample column 'batch'"),
        ("~ treatment +", "Cannot read the design"),
        ("~ print(rin) + treatment", "cannot hold 'print"),
        ("~ poly(rin, 2)", "cannot hold"),
        ("~ log(treatment)", "must hold numbers"),
        ("~ 1", "names no column"),
        ("~ (donor + rin)^9", "too complex"),
    ],
)
def test_a_bad_formula_is_refused_by_its_cause(formula, cause):
    with pytest.raises(InputError, match=cause):
        of_columns({"design": formula}, **COHORT)


def test_many_contrasts_share_one_model():
    guides = " ".join(f"g{number}" if number else "control" for number in range(600))
    design = of_columns(condition=f"{guides} {guides}", batch="1 " * 600 + "2 " * 600)
    assert (len(design.comparisons), len({one.model for one in design.comparisons})) == (599, 1)
    assert design.comparisons[0].model.terms.shape == (1200, 2)


def test_a_recorded_design_is_run_again_and_can_be_edited(tmp_path):
    inputs = simulate("unlabelled aliquots", 0, effect=2)[1]
    for name in ("expression", "samples", "prior"):
        inputs[name].to_csv(tmp_path / f"{name}.tsv", sep="\t", index=name == "expression")

    def run(*flags):
        files = [f"--{name}={tmp_path / name}.tsv" for name in ("samples", "prior")]
        outputs = ["-o", str(tmp_path / "out.tsv"), "--record", str(tmp_path / "run.json")]
        assert not main(["activity", str(tmp_path / "expression.tsv"), *files, *outputs, "-q", *flags])
        return pd.read_csv(tmp_path / "out.tsv", sep="\t"), json.loads((tmp_path / "run.json").read_text())

    table, record = run()
    (tmp_path / "spec.json").write_text(json.dumps(record))
    pd.testing.assert_frame_equal(run("--spec", str(tmp_path / "spec.json"))[0], table)
    record["design"]["spec"]["models"][0]["replicate"] = ""
    (tmp_path / "spec.json").write_text(json.dumps(record["design"]["spec"]))
    edited, record = run("--spec", str(tmp_path / "spec.json"))
    assert record["design"]["spec"]["columns"][-1]["role"] == "unused"
    pd.testing.assert_frame_equal(run("--role", "unnamed groups=unused", "--design", "~ group")[0], edited)


def test_exported_times_are_in_order_and_state_their_unit():
    tables = regloom.activity(**simulate("mice followed over time", 0, effect=3)[1]).tables
    assert list(tables["group_activity"]["level"].unique()) == ["0h", "30min", "2h", "1d"]
    assert np.unique(tables["time_course"]["time"]).tolist() == [0, 30, 120, 1440]
    assert {*tables["time_course"]["time_unit"], *tables["timing"]["time_unit"]} == {"min"}


def test_a_recorded_design_stands_when_another_release_would_propose_another():
    inputs = simulate("6 patients x 4 aliquots", 0, effect=2)[1]
    files = {role: inputs[role] for role in ("expression", "samples", "prior")}
    earlier = regloom.activity(**inputs | {"settings": {"roles": {"case_id": "unused"}}})
    record = earlier.record.model_copy(update={"version": "0.2.9", "settings": earlier.record.settings | {"roles": {}}})
    again = regloom.rerun(record, **files)
    pd.testing.assert_frame_equal(again.table, earlier.table)
    assert again.tables["contrasts"]["n_case"].tolist() == [12]
    assert {notice.code for notice in again.record.notices} & {"other_version", "other_result"} == {"other_version"}
    pd.testing.assert_frame_equal(regloom.rerun(again.record, **files).table, earlier.table)
