"""Which contrasts a design gives, which way round they are, and what they are adjusted for."""

import numpy as np
import pytest

from regloom.core.errors import InputError
from regloom.prepare.history import History
from regloom.regulons.layout import lay_out
from regloom.regulons.settings import ActivitySettings


def compared(settings=None, **columns):
    cells = {name: tuple(words.split()) for name, words in columns.items()}
    history = History()
    layout = lay_out(
        cells, len(next(iter(cells.values()))), ActivitySettings(**settings or {}), history, of_cells=False
    )
    return {one.contrast.name: one for one in layout.comparisons}, {notice.code for notice in history.notices}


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
    assert compared(condition="ctrl dex " * 3, cell="a a b b c c")[0]["dex vs ctrl"].blocks == ("cell",)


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
    assert lay_out(columns, 4, ActivitySettings(contrasts=["Day:2:0"]), history, of_cells=False).comparisons
    assert list(compared(genotype="null null WT WT")[0]) == ["null vs WT"]


def test_a_column_that_nearly_restates_the_contrast_is_no_block():
    assert compared(condition="ctrl dex " * 4, looks="ill well " * 3 + "ill ill")[0]["dex vs ctrl"].blocks == ()


def test_a_named_measurement_takes_one_degree_of_freedom():
    columns = {"condition": "ctrl dex " * 4, "rin": "7.1 8.2 9.0 7.7 8.8 9.1 7.9 8.0", "geo": "a b c d e f g h"}
    found, codes = compared({"blocks": ["rin", "geo"]}, **columns)
    assert found["dex vs ctrl"].blocks == ("rin",)
    assert np.linalg.matrix_rank(found["dex vs ctrl"].design) == 3
    assert "blocks_unused" in codes


FACTORIAL = ["WT: IR vs mock", "KO: IR vs mock", "mock: KO vs WT", "interaction of IR vs mock with KO vs WT"]


def test_a_factorial_design_gives_its_simple_effects_and_its_interaction():
    found, _ = compared(genotype="WT " * 4 + "KO " * 4, treatment="mock mock IR IR " * 2)
    assert list(found) == FACTORIAL
    interaction = found[FACTORIAL[-1]].contrast
    assert interaction.weights[interaction.groups].tolist() == [1, 1, -1, -1, -1, -1, 1, 1]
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
    assert (found["1: KO vs WT"].blocks, len(found["1: KO vs WT"].design)) == ((), 4)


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
