"""Sheets with columns that were only observed, headings that mislead, and cells that nobody filled in."""

import numpy as np
import pytest

import regloom
from regloom.prepare.history import History
from regloom.prepare.sample_table import SampleTable
from regloom.regulons.design.planning import plan_design
from regloom.regulons.design.probe import Probe
from regloom.regulons.settings import ActivitySettings
from support.study_designs import simulate

PATIENT = np.arange(24) // 4
GROUP = np.repeat(["control", "case"], 12)


def planned(shared=None, genes=300, **columns):
    """The samples that share a code are alike in so many of 300 genes."""
    cells = {name: tuple(map(str, own.split() if isinstance(own, str) else own)) for name, own in columns.items()}
    rng, n_samples = np.random.default_rng(0), len(next(iter(cells.values())))
    values = rng.normal(size=(300, n_samples))
    if shared is not None:
        values[:genes] += rng.normal(0, 2, (genes, n_samples))[:, shared]
    table = SampleTable.of(tuple(f"s{row}" for row in range(n_samples)), cells)
    return plan_design(table, Probe(lambda _: values, unlogged=False), ActivitySettings(), History(), of_cells=False)


def sizes(design):
    return {one.contrast.name: one.sizes for one in design.comparisons}


def account(design, name):
    return next(one for one in design.spec.columns if one.name == name)


def test_a_condition_that_was_only_observed_does_not_divide_the_replicates():
    group, diet = "control case " * 8, np.array(list("VVVVOOVOOOOOOOOO"))
    assert sizes(planned(group=group, diet=diet)) == {"case vs control": (8, 8)}
    assert len(sizes(planned((diet == "V") * 1, group=group, diet=diet))) == 4
    assert len(sizes(planned(group=group, diet="V V O O " * 4))) == 4


def test_a_mark_on_some_aliquots_is_no_factor_within_patients():
    design = planned(PATIENT, group=GROUP, patient=PATIENT, frozen="yes no no no yes yes no no " * 3)
    assert sizes(design) == {"case vs control": (3, 3)}


@pytest.mark.parametrize("other", ["Ute Max Max Max Max Ute Ute Ute Ute Ute Max", "E1 E2 E3 E1 E2 E3 E1 E2 E1 E2 E3"])
def test_a_further_column_leaves_a_time_course_whole(other):
    design = planned(time="0h 0h 0h 1h 1h 1h 2h 2h 8h 8h 8h", xq=other)
    assert sizes(design) == {"1h vs 0h": (3, 3), "2h vs 0h": (2, 3), "8h vs 0h": (3, 3)}


@pytest.mark.parametrize(
    "column",
    [
        {"tissue": [f"T{one + 1}" for one in PATIENT]},
        {"cluster": PATIENT},
        {"age": np.array([21, 35, 61, 44, 57, 29])[PATIENT]},
        {"bmi": np.array([21.1, 25.2, 31.3, 22.1, 27.2, 29.3])[PATIENT]},
    ],
    ids=lambda column: next(iter(column)),
)
def test_aliquots_count_once_whatever_marks_them(column):
    assert sizes(planned(PATIENT, group=GROUP, **column)) == {"case vs control": (3, 3)}


def test_conditions_within_the_groups_are_no_replicates_but_are_named():
    design = planned(PATIENT, group=GROUP, tissue=np.array(["gut", "lung", "skin", "bone", "eye", "fat"])[PATIENT])
    assert sizes(design) == {"case vs control": (12, 12)}
    assert "count one by one" in account(design, "tissue").caution


def test_subjects_that_differ_in_a_few_genes_count_once_however_many_samples_they_give():
    subject = np.arange(48) // 8
    design = planned(subject, 15, group=np.repeat(["control", "case"], 24), xq=[f"K{one}" for one in subject])
    assert sizes(design) == {"case vs control": (3, 3)}


def test_pairs_outlast_missing_labels_and_those_are_no_pair():
    design = planned(group="control case " * 6, donor="NA a b NA c c d d e e f f")
    (only,) = design.comparisons
    assert (only.blocks, only.model.least_squares.degrees_of_freedom) == (("donor",), 3)
    assert "replicate of its own" in account(design, "donor").reason


@pytest.mark.parametrize(("labels", "is_named"), [("A C", True), ("1 2", True), ("C K", False)])
def test_the_same_split_is_named_unless_it_only_shortens_the_labels(labels, is_named):
    design = planned(group="control12 knockout12 " * 3, xq=f"{labels} " * 3)
    assert bool(account(design, "xq").caution) == is_named


@pytest.mark.parametrize(("control", "case"), [("témoin", "malade"), ("对照", "处理"), ("silvestre", "mutante")])
def test_an_outcome_gives_way_to_a_control_in_any_place(control, case):
    design = planned(statut="0 0 1 1 0 1", groupe=f"{control} {case} " * 3)
    assert sizes(design) == {f"{case} vs {control}": (3, 3)}


def test_named_donors_of_cells_are_paired_only_if_their_cells_differ():
    inputs = simulate("cells of 4 paired donors", 0, effect=2)[1]
    sheet, names = inputs["samples"], {"Q1": "Anna", "Q2": "Bert", "Q3": "Carl", "Q4": "Dora"}
    donors = sheet["Probe"].map(names).to_numpy()
    for labels, is_tested in ((donors, True), (np.random.default_rng(0).permutation(donors), False)):
        result = regloom.activity(**inputs | {"samples": sheet.assign(Probe=labels)})
        assert result.tables["contrasts"]["tested"].tolist() == [is_tested] * 2


@pytest.mark.parametrize(
    "column",
    [
        {"concentration": "101 88 140 95 77 120 133 90"},
        {"input": "100ng 100ng 200ng 100ng 200ng 100ng 500ng 100ng"},
        {"ischemia": "10min 25min 30min 15min 45min 20min 35min 10min"},
        {"storage": "1d 1d 2d 3d 2d 1d 3d 3d"},
        {"Alter": "8weeks 8weeks 9weeks 9weeks 8weeks 8weeks 10weeks 10weeks"},
    ],
    ids=lambda column: next(iter(column)),
)
def test_a_measured_amount_is_no_series_of_doses_or_times(column):
    design = planned(group="control treated " * 4, **column)
    assert sizes(design) == {"treated vs control": (4, 4)}


@pytest.mark.parametrize("steps", ["1h 2h 8h", "1nM 10nM 100nM"])
def test_the_same_steps_in_each_group_are_a_series(steps):
    design = planned(group=["control"] * 6 + ["treated"] * 6, xq=f"{steps} " * 4)
    assert account(design, "xq").role in ("contrast", "by")


@pytest.mark.parametrize(
    "written",
    [
        lambda purity: (100 * purity).round().astype(int).astype(str) + "%",
        lambda purity: 10 * (10 * purity).round().astype(int),
        lambda purity: purity.where(purity.index % 7 > 0, "<0.3"),
    ],
    ids=["per cent", "rounded", "many bounds"],
)
def test_a_confounder_is_adjusted_for_however_it_is_written(written):
    inputs = simulate("a confounder, 20 against 20", 0)[1]
    inputs["samples"]["pureza"] = written(inputs["samples"]["pureza"].astype(float))
    result = regloom.activity(**inputs)
    assert result.record.design.spec.columns[1].role in ("covariate", "block")
    assert result.tables["contrasts"]["n_case"].tolist() == [20]


def test_the_vehicle_is_the_control_whatever_its_dose():
    design = planned(treatment="DMSO drug drug " * 2, dose="0.1% 10uM 30uM " * 2)
    assert {one.contrast.control for one in design.comparisons} == {"DMSO 0.1%"}


def test_the_order_of_the_columns_changes_no_contrast():
    inputs = simulate("two biopsies a patient, numbered in each disease", 0, effect=2)[1]
    sheet = inputs["samples"].rename(columns={"Nr": "patient"})
    orders = (sheet, sheet[["sample", "biopsy", "patient", "disease"]])
    first, second = (regloom.activity(**inputs | {"samples": one}).tables["contrasts"]["contrast"] for one in orders)
    assert first.tolist() == second.tolist()
    assert "AD: lesional vs non_lesional" in first.tolist()


def test_numbered_stages_of_any_size_are_no_subjects():
    stage = np.repeat(np.arange(6), [3, 14, 7, 12, 4, 8])
    design = planned(stage, 15, group=np.repeat(["control", "case"], 24), xq=[f"K{one}" for one in stage])
    assert sizes(design) == {"case vs control": (24, 24)}
    assert "subtypes" in account(design, "xq").caution
