"""An activity run's figures, as Python and the report draw them."""

import io
import re
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regloom
from regloom.core.errors import InputError
from regloom.core.result_tables import ResultTable
from regloom.figures.activity.catalogue import OF_ACTIVITY
from regloom.figures.activity.results import ActivityResults, best
from regloom.figures.choice import Choice
from regloom.figures.levels import in_order
from regloom.figures.style import DOWN, UP
from support.responses import DRIVER, PRIOR, bulk, cells

AWKWARD = ["constructor", "__proto__", "a.b[0]\\\"'+alert(1)+'<img/src=x>"]
"""Names that mean something to JavaScript, to a field's path, to an expression or to markup."""


def words_of(svg):
    return set(ElementTree.fromstring(svg).itertext())


@pytest.fixture(scope="module")
def course():
    """Two genotypes over three times. The driver is named `sample`, and rises in the control's genotype."""
    genotypes = ["control"] * 9 + [AWKWARD[2]] * 9
    inputs = bulk([0, 1, 2] * 3 + [0, -1, -2] * 3, genotype=" ".join(genotypes), time="0h 30min 24h " * 6)
    sets = {
        name: PRIOR.iloc[:, 1][PRIOR.iloc[:, 0] == own].tolist()
        for name, own in zip(AWKWARD, (DRIVER, "TF01", "TF02"), strict=True)
    }
    return regloom.activity(**inputs | {"prior": PRIOR.replace(DRIVER, "sample")}, gene_sets=sets)


@pytest.fixture(scope="module")
def simple():
    return regloom.activity(**bulk([0, 1.5] * 3, condition="control treated " * 3, donor="a a b b c c", note="x " * 6))


@pytest.mark.parametrize("name", sorted(OF_ACTIVITY.keys() - {"logo"}))
def test_every_figure_draws_names_as_text_and_fits_a_phone(course, name):
    figure = course.figures.draw(name, width=340, pathway=AWKWARD[0], course=AWKWARD[2])
    picture = ElementTree.fromstring(figure)
    assert not [element for element in picture.iter() if element.tag.endswith(("}img", "}script", "}image"))]
    assert int(picture.get("width")) <= 340
    assert len(figure.table)
    code = re.findall(r"'(?:field|expr|test|labelExpr|signal|url)': ('.*?'|\".*?\")", str(figure.specification))
    assert not [text for text in code if "alert" in text or "constructor" in text]


@pytest.mark.parametrize("group", AWKWARD[:2])
def test_a_group_may_have_a_name_that_javascript_has_taken(group):
    result = regloom.activity(**bulk([0, 1.5] * 3, condition=f"control {group} " * 3))
    for name in ("by_group", "heat_map", "components", "depth"):
        assert group in map(str.strip, words_of(result.figures.draw(name)))


def test_a_regulator_named_sample_is_drawn_and_reported(course):
    assert "Activity of sample" in words_of(course.figures.by_group("sample"))
    assert "sample" in words_of(course.figures.heat_map())
    page = course.report()
    assert ("<h3>sample is " in page, "<img" in page) == (True, False)


def test_up_is_red_and_down_is_blue(course):
    for contrast, colour in zip(("control: 24h vs 0h", f"{AWKWARD[2]}: 24h vs 0h"), (UP, DOWN), strict=True):
        bars = ElementTree.fromstring(course.figures.bars(contrast, count=1))
        assert {path.get("fill") for path in bars.iter()} & {UP, DOWN} == {colour}
    assert int(UP[1:3], 16) > int(UP[5:], 16)


def test_a_course_opens_on_the_control_with_its_times_in_order_and_in_one_unit(course):
    events = course.figures.draw("events").table
    assert (set(events["course"]), events["regulator"].iloc[0], set(events["unit"])) == ({"control"}, "sample", {"h"})
    assert course.figures.curves().table["time"].unique().tolist() == [0, 0.5, 24]
    groups = course.figures.heat_map().table["group"].unique().tolist()
    assert groups[:3] == ["control, 0h", "control, 30min", "control, 24h"]
    assert in_order(["10uM", "No value", "500nM", "mock"], ["mock"]) == ["mock", "500nM", "10uM", "No value"]


@pytest.mark.parametrize(("control", "leading"), [([0, 0.7, 0.7], "dex"), ([0, 3, 3], "control")])
def test_the_headline_and_the_first_figure_pass_over_a_control_that_only_drifts(control, leading):
    result = regloom.activity(
        **bulk(control * 3 + [0, 3, 3] * 3, condition="control " * 9 + "dex " * 9, time="0h 1h 2h " * 6)
    )
    assert result.selected["contrast"].iloc[0].startswith("control: ")
    assert f"{leading}: 1h vs 0h" in result.record.verdict.headline
    assert set(result.figures.bars().table["contrast"]) == {f"{leading}: 1h vs 0h"}


def test_a_run_without_contrasts_draws_its_samples_and_nothing_else():
    run = ActivityResults(regloom.activity(**bulk([0, 3] * 3)).network)
    drawn = {name: figure for name, draw in OF_ACTIVITY.items() if (figure := draw(run, Choice()))}
    assert drawn.keys() == {"by_group", "heat_map", "components", "correlations", "depth", "genes_detected"}
    assert drawn["by_group"].title == f"Activity of {DRIVER} by group"


def test_grouping_by_a_column_that_the_samples_lack_is_refused():
    result = regloom.activity(**bulk([0, 3] * 3))
    with pytest.raises(InputError, match="no column 'tissue'"):
        result.figures.by_group(DRIVER, column="tissue")


def test_a_slope_is_drawn_against_its_numbers():
    ages = range(20, 80, 5)
    result = regloom.activity(**bulk(np.linspace(0, 2, 12), age=" ".join(map(str, ages))), contrast="age")
    assert result.figures.by_group(DRIVER).table["age"].tolist() == list(ages)
    assert "log2 fold change per unit of age" in words_of(result.figures.volcano())


def test_a_figure_saves_as_pictures_and_as_its_numbers(simple, tmp_path):
    figure = simple.figures.bars()
    for suffix, start in {"svg": b"<svg", "pdf": b"%PDF", "png": b"\x89PNG", "tsv": b"contrast\t"}.items():
        figure.save(tmp_path / f"bars.{suffix}")
        assert (tmp_path / f"bars.{suffix}").read_bytes().startswith(start)
    text = " ".join(ElementTree.fromstring(figure).itertext())
    assert all(words in text for words in ("treated vs control", "more active in treated", "Activity score"))
    assert pd.read_csv(tmp_path / "bars.tsv", sep="\t")["score"][0] == pytest.approx(simple.table["score"][0])
    with pytest.raises(InputError, match="no contrast 'other'"):
        simple.figures.bars("other")


def test_bars_follow_the_table_and_mark_regulators_that_cannot_be_believed(simple):
    table = simple.table.assign(selected=False, group="")
    table.loc[1, "expressed"], table.loc[2, "rests_on"] = False, "G007"
    tables = dict(simple.network.tables, activity=ResultTable.of("", table))
    figure = OF_ACTIVITY["bars"](ActivityResults(replace(simple.network, tables=tables)), Choice())
    assert figure.table["regulator"].tolist() == table["regulator"].tolist()[:10]
    assert {"not expressed", "rests on G007 alone"} <= words_of(figure.svg())


@given(st.lists(st.booleans(), max_size=12), st.integers(1, 12))
@settings(max_examples=40, derandomize=True, deadline=None)
def test_no_selected_row_gives_way_to_another_and_the_order_stays(selected, count):
    rows = best(pd.DataFrame({"selected": np.array(selected, dtype=bool)}), count)
    assert (len(rows), rows["selected"].sum()) == (min(count, len(selected)), min(count, sum(selected)))
    assert rows.index.is_monotonic_increasing


def test_the_dot_plot_can_show_every_selected_regulator(course):
    assert set(course.figures.dot_plot(all_selected=True).table["regulator"]) == set(course.selected["regulator"])


def test_a_dot_counts_the_cells_above_the_regulators_average_even_in_an_older_run():
    data = cells()
    result = regloom.activity(data, PRIOR, by="cell_type")
    each = result.per_sample
    expected = (each > each.mean()).groupby(data.obs["cell_type"].to_numpy()).mean().stack()
    older = {
        "activity": ResultTable.of("", result.table.drop(columns="expressed")),
        "group_activity": ResultTable.of("", result.tables["group_activity"].assign(share_active=0.0)),
    }
    for tables in (result.network.tables, dict(result.network.tables) | older):
        table = OF_ACTIVITY["dot_plot"](ActivityResults(replace(result.network, tables=tables)), Choice()).table
        shares = table.set_index(["level", "regulator"])["share_active"]
        assert shares.to_numpy() == pytest.approx(expected[shares.index].to_numpy())


def test_a_logo_has_a_letter_for_each_base_that_carries_information(simple):
    shares = pd.DataFrame([[1, 0, 0, 0], [0.25] * 4, [0, 0.5, 0.5, 0]], columns=list("ACGT"))
    motifs = ResultTable.of("", shares.assign(regulator=DRIVER, motif="MA0001", position=[1, 2, 3]))
    run = ActivityResults(replace(simple.network, tables=dict(simple.network.tables, motifs=motifs)))
    letters = OF_ACTIVITY["logo"](run, Choice(regulator=DRIVER)).layers[0]["data"]["values"]
    assert letters[["position", "bits"]].to_numpy().tolist() == [[1, 1], [3, 0.25], [3, 0.75]]
    assert OF_ACTIVITY["logo"](run, Choice(regulator="TF01")) is None


def headings(page):
    return re.findall("<h2>(.*?)</h2>", page)


def test_the_report_reads_in_the_investigators_order_and_needs_nothing_else(simple):
    page = simple.report("Dex & <airway>")
    assert "<h1>Dex &amp; &lt;airway&gt;</h1>" in page
    assert headings(page)[:6] == ["Samples", "Design", "Genes", "Regulators", "Shortlist for a knockdown", "Methods"]
    assert all(f'<th scope="row">{column}</th>' in page for column in ("condition", "donor", "note"))
    genes = simple.tables["genes"].query("q_value <= 0.05")["log2_fold_change"]
    assert f"{(genes > 0).sum()} are higher and {(genes < 0).sum()} lower in treated than in control" in page
    listed = pd.read_csv(
        io.StringIO(re.search(r'<pre class="genes".*?>(.*?)</pre>', page, re.S)[1]), sep=r"\s\s+", engine="python"
    )
    assert set(listed["Gene"]) == set(simple.tables["genes"]["gene"])
    assert not re.search(r'<script|(?:src|href)="(?!data:)', page)
    ids = re.findall(r' id="(.*?)"', page)
    assert len(ids) == len(set(ids)) > 0


def test_many_contrasts_open_on_one_overview(course):
    page = course.report()
    assert headings(page)[:6] == ["Overview", "Samples", "Design", "Genes", "Pathways", "Regulators"]
    assert page.count("<strong>Regulator activity in") == 1 < len(course.tables["contrasts"])


def test_a_run_that_draws_nothing_does_not_load_the_library(tmp_path):
    inputs = bulk([0, 1.5] * 3, condition="control treated " * 3)
    for role, frame in inputs.items():
        frame.to_csv(tmp_path / f"{role}.tsv", sep="\t", index=role == "expression")
    words = ["activity", "expression.tsv", "--prior", "prior.tsv", "--samples", "samples.tsv", "-o", "out.tsv", "-q"]
    script = f"import sys, regloom.cli; regloom.cli.main({words}); print('vl_convert' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).strip() == "False"
