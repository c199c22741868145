"""Which contrasts a design gives, which way round they are, and what they are adjusted for."""

import numpy as np
import pandas as pd
import pytest

import regloom
from regloom.core.errors import InputError
from regloom.prepare.history import History
from regloom.prepare.sample_table import SampleTable
from regloom.regulons.design.planning import plan_design
from regloom.regulons.design.probe import NO_VALUES
from regloom.regulons.settings import ActivitySettings
from support.responses import GENOME, PRIOR


def compared(settings=None, **columns):
    cells = {name: tuple(words.split()) for name, words in columns.items()}
    history = History()
    table = SampleTable.of(tuple(f"s{row}" for row in range(len(next(iter(cells.values()))))), cells)
    design = plan_design(table, NO_VALUES, ActivitySettings(**settings or {}), history, of_cells=False)
    return {one.contrast.name: one for one in design.comparisons}, {notice.code for notice in history.notices}


@pytest.mark.parametrize(
    ("case", "control"),
    [
        ("dex", "untreated"),
        ("Drug", "DMSO"),
        ("KO", "WT"),
        ("PANC1.FOXA2KO", "PANC1.WT"),
        ("siMYC", "siNT"),
        ("E2", "EtOH"),
        ("hypoxia", "normoxia"),
        ("10nM", "0nM"),
        ("trt", "untrt"),
        ("p53-/-", "p53+/+"),
        ("TRUE", "FALSE"),
        ("post", "pre"),
        ("AKO", "flox"),
        ("Colon_tumor", "Colon_normal"),
        ("Dox+", "Dox-"),
        ("sgPten", "sgRosa"),
        ("aPD1", "IgG"),
        ("old", "young"),
        ("Ctrl_LPS", "Ctrl"),
    ],
)
def test_the_control_is_recognised(case, control):
    found, codes = compared(condition=f"{case} {case} {control} {control}")
    assert list(found) == [f"{case} vs {control}"]
    assert "control_guessed" not in codes


def test_a_guessed_control_is_announced_and_does_not_depend_on_the_order():
    for order in ("T T B B", "B B T T"):
        found, codes = compared(condition=order)
        assert list(found) == ["T vs B"]
        assert "control_guessed" in codes


def test_each_group_meets_the_control_and_a_lone_sample_is_left_out():
    found, codes = compared(condition="a a mock mock b b c")
    assert list(found) == ["a vs mock", "b vs mock"]
    assert "contrasts_left_out" in codes


def test_donors_and_batches_are_blocks_but_no_other_column_is():
    found, _ = compared(
        condition="ctrl dex " * 4,
        donor="a a b b c c d d",
        restated="x y " * 4,
        geo="1a 2a 3a 4a 5a 6a 7a 8a",
        leiden="0 0 0 1 1 1 1 0",
        rin="7.1 8.2 9.0 7.7 8.8 9.1 7.9 8.0",
    )
    assert found["dex vs ctrl"].blocks == ("donor",)
    assert compared(condition="ctrl dex " * 4, batch="1 1 1 2 2 2 2 2")[0]["dex vs ctrl"].blocks == ("batch",)


def test_samples_of_one_donor_are_one_replicate():
    found, _ = compared(condition="ctrl " * 4 + "dex " * 4, donor="a a b b c c d d")
    assert (found["dex vs ctrl"].sizes, found["dex vs ctrl"].blocks) == ((2, 2), ())
    found, codes = compared(condition="ctrl ctrl dex dex", donor="a a b b")
    assert found["dex vs ctrl"].untested
    assert "no_error_rate" in codes


def test_runs_of_one_library_are_one_replicate_and_replicate_numbers_are_no_pairs():
    assert compared(condition="ctrl " * 4 + "dex " * 4, BioSample="a a b b c c d d")[0]["dex vs ctrl"].sizes == (2, 2)
    assert compared(condition="ctrl ctrl dex dex", cell_line="a a b b")[0]["dex vs ctrl"].sizes == (2, 2)
    assert compared(condition="ctrl dex " * 3, replicate="1 1 2 2 3 3")[0]["dex vs ctrl"].blocks == ()


def test_a_column_goes_by_the_heading_and_the_values_that_the_user_wrote():
    history, columns = History(), {"time": ("0 day", "0 day", "2 day", "2 day")}
    assert plan_design(
        SampleTable.of(tuple("abcd"), columns),
        NO_VALUES,
        ActivitySettings(contrasts=["Day:2:0"]),
        history,
        of_cells=False,
    ).comparisons
    assert list(compared(genotype="null null WT WT")[0]) == ["null vs WT"]


def test_a_column_that_nearly_restates_the_contrast_is_no_block():
    assert compared(condition="ctrl dex " * 4, looks="ill well " * 3 + "ill ill")[0]["dex vs ctrl"].blocks == ()


def test_a_named_measurement_takes_one_degree_of_freedom():
    columns = {"condition": "ctrl dex " * 4, "rin": "7.1 8.2 9.0 7.7 8.8 9.1 7.9 8.0", "geo": "a b c d e f g h"}
    found, codes = compared({"blocks": ["rin", "geo"]}, **columns)
    assert found["dex vs ctrl"].blocks == ("rin",)
    assert found["dex vs ctrl"].model.least_squares.degrees_of_freedom == 5
    assert "blocks_unused" in codes


FACTORIAL = ["WT: IR vs mock", "KO: IR vs mock", "mock: KO vs WT", "interaction of IR vs mock with KO vs WT"]


def test_a_factorial_design_gives_its_simple_effects_and_its_interaction():
    found, _ = compared(genotype="WT " * 4 + "KO " * 4, treatment="mock mock IR IR " * 2)
    assert list(found) == FACTORIAL
    interaction = found[FACTORIAL[-1]].contrast
    assert (1 * interaction.side(1) - interaction.side(-1)).tolist() == [1, 1, -1, -1, -1, -1, 1, 1]
    labelled, _ = compared(condition="WT_mock WT_IR KO_mock KO_IR " * 2)
    assert list(labelled) == ["WT_IR vs WT_mock", "KO_IR vs KO_mock", "KO_mock vs WT_mock", FACTORIAL[-1]]


def test_asked_contrasts():
    columns = {"genotype": "WT " * 4 + "KO " * 4, "dose": "1:1 1:1 1:10 1:10 " * 2}
    asked = ["Genotype:ko:wt", "dose:1:10:1:1", "dose:1:10:1:1*genotype"]
    found, _ = compared({"contrasts": asked}, **columns)
    assert list(found) == ["KO vs WT", "1:10 vs 1:1", "interaction of 1:10 vs 1:1 with KO vs WT"]
    assert found["KO vs WT"].blocks == ("dose",)
    assert list(compared({"contrasts": asked[:1], "by": "dose"}, **columns)[0]) == ["1:1: KO vs WT", "1:10: KO vs WT"]
    assert list(compared({"by": "genotype"}, **columns)[0]) == ["KO", "WT"]
    assert not compared({"contrasts": ["none"]}, **columns)[0]


def test_each_time_meets_the_first_even_a_shared_one():
    found, _ = compared(time="0h 0h 30min 30min 2h 2h 2h 2h", condition="ctrl ctrl lps lps lps lps ctrl ctrl")
    assert list(found) == ["ctrl: 2h vs 0h", "lps: 30min vs 0h", "lps: 2h vs 0h", "2h: lps vs ctrl"]
    assert found["lps: 30min vs 0h"].contrast.times == (0, 30)


def test_repeated_measures_are_paired_over_time_but_not_between_genotypes():
    found, _ = compared(time="0 1 " * 4, condition="WT " * 4 + "KO " * 4, mouse="a a b b c c d d")
    assert found["KO: 1 vs 0"].blocks == ("mouse",)
    assert (found["1: KO vs WT"].blocks, len(found["1: KO vs WT"].model.groups)) == ((), 4)


@pytest.mark.parametrize(
    ("settings", "columns", "cause"),
    [
        ({}, {"condition": "ctrl dex"}, "has 1 sample against 1.*at least 2"),
        ({}, {"condition": "ctrl ctrl ctrl dex"}, "has 1 sample against 3"),
        ({}, {"condition": "ctrl ctrl dex dex", "batch": "1 1 2 2"}, "confounded with 'batch'"),
        ({}, {"condition": "ctrl ctrl ctrl dex dex", "plate": "1 1 2 3 3"}, "confounded with 'plate'"),
        ({"contrasts": ["condition:dex:mock"]}, {"condition": "ctrl ctrl dex dex"}, "No sample has 'mock'.*ctrl, dex"),
        ({"contrasts": ["drug:dex:ctrl"]}, {"condition": "ctrl ctrl dex dex"}, "no sample column 'drug'"),
        ({"contrasts": ["condition:dex"]}, {"condition": "ctrl ctrl dex dex"}, "COLUMN:CASE:CONTROL"),
        ({"contrasts": ["condition:dex:DEX"]}, {"condition": "ctrl ctrl dex dex"}, "with itself"),
        ({"by": "condition"}, {"condition": "a a a"}, "needs 2 to"),
    ],
)
def test_refusals_name_the_cause(settings, columns, cause):
    with pytest.raises(InputError, match=cause):
        compared(settings, **columns)


def test_confounding_can_be_overruled_and_several_batches_a_side_are_replicates():
    assert compared({"blocks": ["none"]}, condition="ctrl ctrl dex dex", batch="1 1 2 2")[0]["dex vs ctrl"].sizes == (
        2,
        2,
    )
    assert compared(condition="ctrl " * 4 + "dex " * 4, batch="1 1 2 2 3 3 4 4")[0]["dex vs ctrl"].sizes == (2, 2)


def test_a_confounded_contrast_that_nobody_asked_for_leaves_the_others():
    found, codes = compared(genotype="WT " * 4 + "KO " * 4, treatment="mock IR " * 4, batch="1 " * 4 + "2 " * 4)
    assert list(found) == [name for name in FACTORIAL if name != "mock: KO vs WT"]
    assert "contrasts_left_out" in codes


def test_lanes_of_one_replicate_are_no_replicates():
    columns = {"condition": "ctrl " * 4 + "dex " * 4, "replicate": "1 1 2 2 " * 2}
    assert compared(**columns, lane="1 2 " * 4)[0]["dex vs ctrl"].sizes == (2, 2)
    assert compared(**columns, batch="1 2 " * 4)[0]["dex vs ctrl"].sizes == (4, 4)


@pytest.mark.parametrize(
    ("columns", "names"),
    [
        ({"condition": "ctrl dex " * 4, "cell_line": "A " * 4 + "B " * 4}, ["A: dex vs ctrl", "B: dex vs ctrl"]),
        ({"condition": "ctrl dex " * 2, "cell_line": "A A B B"}, ["dex vs ctrl"]),
        ({"condition": "ctrl LPS_2h LPS_30min " * 2}, ["LPS_30min vs ctrl", "LPS_2h vs ctrl"]),
        ({"cell_type": "B T " * 2}, ["B", "T"]),
        ({"treatment": "DMSO drug drug " * 2, "dose": "NA 1 10 " * 2}, ["drug 1 vs DMSO", "drug 10 vs DMSO"]),
        ({"condition": "ctrl dex dex " * 2, "time": "NA 2h 8h " * 2}, ["dex 2h vs ctrl", "dex 8h vs ctrl"]),
        ({"condition": "ctrl dex dex " * 2, "time": "8 2 8 " * 2}, ["dex: 8 vs 2", "8: dex vs ctrl"]),
        (
            {"condition": "WT WT_IR KO KO_IR " * 2},
            ["WT_IR vs WT", "KO_IR vs KO", "KO vs WT", "interaction of IR vs untreated with KO vs WT"],
        ),
        (
            {"condition": "WT_F KO_F WT_M KO_M " * 2},
            ["KO_F vs WT_F", "KO_M vs WT_M", "WT_M vs WT_F", "interaction of KO vs WT with M vs F"],
        ),
    ],
)
def test_the_obvious_contrasts(columns, names):
    assert list(compared(**columns)[0]) == names


def test_without_replicates_the_times_are_blocks():
    found = compared(condition="ctrl dex " * 3, time="1 1 2 2 3 3")[0]["dex vs ctrl"]
    assert (found.blocks, found.untested) == (("time",), "")


def run(names, **columns):
    counts = np.random.default_rng(0).poisson(200, (len(GENOME.genes), len(names)))
    sheet = pd.DataFrame({"sample": names} | {name: words.split() for name, words in columns.items()})
    return regloom.activity(pd.DataFrame(counts, GENOME.genes, names), PRIOR, samples=sheet if columns else None)


@pytest.mark.parametrize(
    ("names", "contrast", "blocks"),
    [
        ("WT_1_S1 WT_2_S2 KO_1_S3 KO_2_S4", "KO vs WT", ""),
        ("/a/WT_1.sorted.bam /a/WT_2.sorted.bam /a/KO_1.sorted.bam /a/KO_2.sorted.bam", "KO vs WT", ""),
        ("WT_m1 WT_m2 KO_m1 KO_m2", "KO vs WT", ""),
        ("WT1 WT2 KO3 KO4", "KO vs WT", ""),
        (" ".join(f"{name}_L00{lane}" for name in ("WT_1", "WT_2", "KO_1", "KO_2") for lane in "12"), "KO vs WT", ""),
        ("ctrl_donor1 ctrl_donor2 dex_donor1 dex_donor2", "dex vs ctrl", "donor"),
        ("P1_pre P1_post P2_pre P2_post", "post vs pre", "donor"),
        ("D1_0h D1_2h D1_8h D2_0h D2_2h D2_8h", "2h vs 0h", "donor"),
        ("D0_1 D0_2 D3_1 D3_2", "D3 vs D0", ""),
    ],
)
def test_the_design_is_read_from_the_names(names, contrast, blocks):
    first = run(names.split()).tables["contrasts"].iloc[0]
    assert first[["contrast", "n_case", "n_control", "blocks"]].tolist() == [contrast, 2, 2, blocks]


def test_times_in_words_are_conditions_and_a_course_may_start_from_its_control():
    result = run(list("abcdef"), timepoint="baseline week4 week12 " * 2, patient="1 1 1 2 2 2")
    assert result.tables["contrasts"]["contrast"].tolist() == ["week4 vs baseline", "week12 vs baseline"]
    assert sorted(set(result.tables["time_course"]["time"] / 10080)) == [0, 4, 12]


def test_the_methods_say_when_samples_were_averaged():
    result = run(list("abcdefgh"), condition="ctrl dex " * 4, donor="1 1 1 1 2 2 2 2")
    assert "Samples of one group and donor were averaged" in result.methods
    assert "<svg" in result._repr_html_()


def test_changed_genes_outside_the_prior_do_not_lower_the_scores_of_a_filtered_table():
    targets = PRIOR["target"][(PRIOR["regulator"] == "TF01") & (PRIOR["sign"] > 0)].tolist()
    tables = [
        pd.DataFrame({"avg_log2FC": 1.0, "p_val": 1e-5}, [*targets, *(f"X{n}" for n in range(extra))])
        for extra in (0, 500)
    ]
    plain, padded = (regloom.activity(table, PRIOR).table for table in tables)
    assert plain["regulator"][0] == "TF01"
    assert padded["score"].to_numpy() == pytest.approx(plain["score"].to_numpy())
