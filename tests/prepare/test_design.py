from dataclasses import replace

import numpy as np
import pytest

from regloom import InputError
from regloom.prepare.inputs import Inputs
from regloom.prepare.workflow import prepare
from support.problems import notice_codes
from support.tables import expression, logged, sheet

SAMPLES = tuple("abcdefgh")


def design(**columns):
    return prepare(Inputs(expression(logged(3, 8), samples=SAMPLES), samples=sheet(SAMPLES, **columns))).problem.design


def test_without_series_a_condition_is_one_course_and_replicate_labels_do_not_matter():
    found = design(condition=["WT", "wt"] * 2 + ["ko"] * 4, time=["0", "0", "1h", "60min"] * 2, replicate=range(8))
    assert found.series.tolist() == [0] * 4 + [1] * 4
    assert found.group.tolist() == [0, 0, 1, 1, 2, 2, 3, 3]
    assert found.n_transitions == 2


def test_genotypes_that_differ_only_in_case_are_not_replicates():
    found = design(condition=["AA", "Aa", "aa", "aa", "Aa Drug", "Aa drug", "AaBb", "aabb"])
    assert found.condition.tolist() == [0, 1, 2, 2, 3, 3, 4, 5]


def test_a_part_of_a_design_keeps_each_samples_batch_and_deletion():
    whole = replace(design(deleted_genes=["", "g0001", "", "g0002", *[""] * 4]), removed_batch=np.arange(8) // 2)
    part = whole.take(np.array([0, 3, 7]))
    assert (part.removed_batch.tolist(), part.deleted.tolist()) == ([0, 1, 3], [[1, 2]])


def test_a_series_label_reused_in_two_conditions_is_two_cultures():
    found = design(condition="AAAABBBB", series="11221122", time="01010101")
    assert found.series.tolist() == [0, 0, 1, 1, 2, 2, 3, 3]
    assert found.series_names == ("1 A", "2 A", "1 B", "2 B")


def test_a_culture_may_change_condition():
    assert design(condition="AABBAABB", series="11112222", time="01230123").series.tolist() == [0] * 4 + [1] * 4


def test_perturbed_samples_are_not_replicates_of_their_controls():
    found = design(condition="AAAABBBB", deleted_genes=["", "WT", "g0001", "g0001", "g0000, g0002", "", "", "nope"])
    assert found.deleted.tolist() == [[2, 1], [3, 1], [4, 0], [4, 2]]
    assert found.group.tolist() == [0, 0, 1, 1, 2, 3, 3, 4]


def test_the_perturbation_column_takes_words_and_doses():
    assert design(perturbation_on=["yes", "No", "TRUE", "", "1", "0", "0,5", "off"]).perturbation_on.tolist() == [
        *(1, 0, 1, 0, 1, 0, 0.5, 0)
    ]
    with pytest.raises(InputError, match="sample a is 'm'"):
        design(perturbation_on="maybeyes")


def test_sheet_names_match_names_that_r_or_an_aligner_changed():
    matrix = expression(logged(3, 4), samples=["X1.a", "X2.a", "X3.a", "X4.a"])
    study = prepare(Inputs(matrix, samples=sheet(["4-a", "3-a", "2-a", "lost"], condition="wxyz")))
    assert study.annotations["condition"] == ("", "y", "x", "w")
    assert {"samples_not_in_matrix", "samples_not_in_sheet"} <= notice_codes(study)
    matrix = expression(logged(3, 4), samples=[f"/data/{name}.sorted.bam" for name in "abcd"])
    assert prepare(Inputs(matrix, samples=sheet("abcd", condition="wxyz"))).annotations["condition"] == tuple("wxyz")


def test_a_sheet_for_other_samples_is_refused():
    with pytest.raises(InputError, match=r"sheet has x, y.*matrix has s0000"):
        prepare(Inputs(expression(logged(3, 8)), samples=sheet("xy", condition="AB")))


def test_a_sheet_matches_by_whichever_column_names_the_samples():
    runs = [f"SRR{number}" for number in range(8)]
    listed = sheet(runs, accession=SAMPLES[::-1], condition="AAABBBBB")
    study = prepare(Inputs(expression(logged(3, 8), samples=SAMPLES), samples=listed))
    assert "".join(study.annotations["condition"]) == "BBBBBAAA"


@pytest.mark.parametrize(
    ("samples", "groups"),
    [
        (("KO_rep1", "KO_rep2", "WT r1", "WT r2"), [0, 0, 1, 1]),
        (("KO_R1", "WT_R1", "OE_R1", "KD_R1"), [0, 1, 2, 3]),
        (("rep1", "rep2", "rep3", "rep4"), [0, 1, 2, 3]),
    ],
)
def test_replicate_labels_in_names_make_groups(samples, groups):
    assert prepare(Inputs(expression(logged(3, 4), samples=samples))).problem.design.group.tolist() == groups


@pytest.mark.parametrize(("n_copies", "n_groups"), [(30, [30]), (1, [])])
def test_many_copied_samples_count_as_replicates(n_copies, n_groups):
    values = logged(60, 30)
    copies = values[:, :n_copies] + (logged(60, n_copies, seed=1) - 8) / 20
    study = prepare(Inputs(expression(np.hstack([values, copies]))))
    assert "copied_samples" in notice_codes(study)
    assert [len(set(factor.codes)) for factor in study.problem.design.factors] == n_groups
