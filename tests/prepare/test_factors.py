"""Related samples and unequal loading give no false network, and cost no strong edge."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

import regloom
from regloom import InputError
from regloom.io.tables import Layout
from regloom.prepare import selection
from regloom.prepare.columns import column_roles
from regloom.prepare.description import describe_design
from regloom.prepare.inputs import Inputs
from regloom.prepare.loading import sample_offsets
from regloom.prepare.sample_names import name_parts
from regloom.prepare.settings import Preparation
from regloom.prepare.study import Study
from regloom.prepare.workflow import prepare
from regloom.resources.simulator import random_cell, steady_states
from regloom.stats.stratified import StratifiedTest
from support.designs import LAYOUTS, N_PLANTED, planted_and_false, study
from support.problems import notice_codes
from support.tables import expression, independent_counts, logged, sheet


def grouped(codes, n_genes=100, effect=2.0):
    codes = np.asarray(codes)
    return logged(n_genes, len(codes)) + effect * (logged(n_genes, codes.max() + 1, seed=1) - 8)[:, codes]


def factors(values, samples=None, settings=None, **columns):
    matrix = expression(values, samples=samples, annotations={k: tuple(map(str, v)) for k, v in columns.items()})
    found = describe_design(prepare(Inputs(matrix), Preparation(**settings or {})))
    return [(factor.name, factor.groups) for factor in found.factors]


@pytest.mark.parametrize("name", LAYOUTS)
def test_only_the_planted_edges_are_selected(name):
    matrix, samples = study(name, correlation=0.95)
    network = regloom.infer(matrix, "correlation", samples=samples, threads=1, max_edges=2000).network
    planted, false = planted_and_false(network)
    assert planted == N_PLANTED
    assert false <= 3


def test_depth_links_no_genes_by_their_zeros():
    matrix, _ = study("normalised cells", n_genes=200)
    assert regloom.infer(matrix, "mi", regulators=list(matrix.index[:20]), threads=1).selected.empty


def test_any_column_that_explains_expression_is_a_factor_and_no_other():
    samples, rng = np.arange(60), np.random.default_rng(0)
    ages = rng.uniform(20, 80, 60).round(1)
    values = (
        grouped(samples // 3, effect=1) + grouped(samples % 4, effect=0.5)[::-1] + np.outer(np.arange(100) < 9, ages)
    )
    found = factors(values, Tier=101 + samples // 3, kit=samples % 4, age=ages, colour=rng.integers(3, size=60))
    assert sorted(found) == [("Tier", 20), ("age", None), ("kit", 4)]


def test_a_response_to_dose_gets_as_fine_a_trend_as_it_needs():
    matrix, samples = study("doses")
    for related_by in ("auto", ["dose"]):
        result = regloom.infer(matrix, "correlation", samples=samples, preparation={"related_by": related_by})
        assert [factor.name for factor in result.network.record.design.factors] == ["dose"]
        assert result.selected.empty


def test_replicates_in_a_time_course_are_worth_as_much_as_in_groups():
    times, pair = np.arange(24) // 3, (np.array([0]), np.array([1]))
    values = grouped(times, effect=4)
    values[1] += 4 * logged(100, 24)[0]
    timed, plain = (
        StratifiedTest(prepare(Inputs(expression(values, annotations={name: tuple(map(str, times))}))).problem)(*pair)
        for name in ("time", "litter")
    )
    assert timed < 3 * plain < 1e-6


def test_the_depth_of_cells_is_allowed_for_beside_the_columns_that_the_user_names():
    counts, donors = independent_counts(60, 200, 0, 0.3), np.arange(200) % 2
    assert factors(counts, settings={"related_by": ["donor"]}, donor=donors) == [("donor", 2), ("depth", None)]
    assert factors(counts, settings={"related_by": "none"}, donor=donors) == []


def test_a_plain_table_holds_cells_if_it_is_sparse_or_has_a_pseudotime():
    ordered = {"dpt_pseudotime": tuple(map(str, range(60)))}
    tables = expression(independent_counts(50, 100, 0, 0.3)), expression(logged(20, 60), annotations=ordered)
    assert [prepare(Inputs(table)).single_cell for table in (*tables, expression(logged(20, 60)))] == [1, 1, 0]


def test_a_treatment_that_acts_in_one_cell_type_is_an_interaction():
    kind, treated = np.arange(80) // 40, np.arange(80) % 2
    assert ("kind with treated", 4) in factors(grouped(kind * treated, effect=0.5), kind=kind, treated=treated)


@pytest.mark.parametrize("pattern", ["WT{group}_{copy}", "{letter}{copy}", "line {group} rep{copy}", "{copy}-{letter}"])
def test_groups_are_read_from_names(pattern):
    names = [pattern.format(group=row // 3, letter="ABCD"[row // 3], copy=row % 3 + 1) for row in range(12)]
    assert [groups for _, groups in factors(grouped(np.arange(12) // 3, n_genes=20), names)] == [4]


def test_no_group_is_found_in_the_rounding_error_of_copies():
    copies = np.tile(np.arange(60), 5)
    values = logged(200, 60)[:, copies] * (1 + 1e-7 * grouped(np.arange(300) // 7 % 2, 200))
    assert factors(values, cell=[f"c{code}" for code in copies]) == [("cell", 60)]


def test_names_of_unlike_forms_are_not_matched_part_by_part():
    assert ("15", "15", "30", "30") in name_parts(("heat_15_a", "salt_15_a", "heat_30_a", "salt_30_a"))
    assert not any(labels[0] == "15" for labels in name_parts(("heat_15_a", "salt_15", "cold_2", "acid_pH_5_a")))


def test_groups_are_read_from_titles():
    titles = [f"A375 cells {drug} rep{copy}" for drug in ("Control", "Vemurafenib") for copy in (1, 2, 3)]
    assert factors(grouped([0, 0, 0, 1, 1, 1]), title=titles) == [("condition", 2)]


@pytest.mark.parametrize(("n_genes", "n_samples"), [(100, 12), (100, 120), (300, 60)])
def test_a_network_alone_makes_no_groups(n_genes, n_samples):
    rng = np.random.default_rng(0)
    assert factors(steady_states(random_cell(n_genes, n_genes // 12, rng), n_samples, rng)) == []


def test_a_handful_of_genes_among_stronger_programmes_show_sex():
    values = logged(600, 80) + 0.5 * (logged(600, 12, seed=1) - 8) @ (logged(12, 80, seed=2) - 8)
    values[:8] = logged(8, 80, seed=3) + 6 * (np.arange(80) % 2)
    assert factors(values) == [("data", 2)]


def test_the_user_can_overrule_what_relates_the_samples():
    donors = np.arange(24) // 4
    values, columns = grouped(donors), {"donor": donors, "shelf": np.arange(24) % 2}
    assert factors(values, **columns) == [("donor", 6)]
    assert factors(values, settings={"related_by": "none"}, **columns) == []
    assert factors(values, settings={"related_by": "Shelf"}, **columns) == [("shelf", 2)]
    assert factors(values, settings={"related_by": ["shelf", "data"]}, **columns) == [("shelf", 2), ("data", 6)]
    with pytest.raises(InputError, match="no sample column 'plate'"):
        factors(values, settings={"related_by": ["plate"]}, **columns)


CELLS = st.sampled_from(["", "a", "b", "WT", "1", "2", "3", "4.5", "1e3", "NA"])


@settings(max_examples=25)
@given(st.data(), st.integers(4, 45), st.sampled_from([2, 35, 210]), st.sampled_from(["logs", "gaps", "zeros", "big"]))
def test_any_sheet_and_values_give_rates_between_zero_and_one(data, n_samples, n_genes, kind):
    headings = data.draw(st.sets(st.sampled_from(["condition", "donor", "x", "series", "deleted_genes"]), max_size=4))
    columns = {
        name: tuple(data.draw(st.lists(CELLS, min_size=n_samples, max_size=n_samples))) for name in sorted(headings)
    }
    values = grouped(np.arange(n_samples) // data.draw(st.integers(1, 5)), n_genes) + logged(1, n_samples, seed=3)
    hidden = (logged(n_genes, n_samples, seed=4) > 8.5) & (np.arange(n_genes) > 1)[:, None]
    values = np.where(
        hidden & (kind != "logs"), np.nan if kind == "gaps" else 0, values * (100 if kind == "big" else 1)
    )
    problem = prepare(Inputs(expression(values, annotations=columns))).problem
    p_values = StratifiedTest(problem)(np.zeros(problem.n_genes - 1, dtype=int), np.arange(1, problem.n_genes))
    assert not np.isinf(problem.values).any()
    assert np.all((p_values >= 0) & (p_values <= 1))


def test_own_headings_are_understood_and_recorded_sample_by_sample(tmp_path):
    samples, rows = [f"s{row:02}" for row in range(12)], np.arange(12)
    design = sheet(samples, dex=["trt", "untrt"] * 6, source=np.repeat(list("ABCDEF"), 2))
    prepare(Inputs(expression(grouped(rows // 2), samples=samples), samples=design)).save(tmp_path / "study")
    found = Study.load(tmp_path / "study")
    assert column_roles(found.annotations) == {"dex": "restates", "source": "block", "condition": "condition"}
    record = describe_design(found)
    assert record.sentence == (
        "The 12 samples are related by source (6 pairs), so an edge is selected only if it holds within groups; "
        "dex (2 groups) explains no more of the expression than chance."
    )
    assert (record.samples, record.columns["dex"]) == (tuple(samples), design.columns["dex"])


@pytest.mark.parametrize("share", [0, 0.2, 0.45])
def test_offsets_are_those_of_the_typical_gene_and_a_programme_is_none(share):
    values, offsets = logged(300, 60) / 2, logged(1, 60, seed=1)[0] - 8
    values[: int(300 * share)] += logged(1, 60, seed=2)
    assert sample_offsets(values) is None
    assert np.std(sample_offsets(values + offsets) - offsets) < 0.07


@pytest.mark.parametrize(("n_genes", "transform", "corrected"), [(200, "auto", 1), (199, "auto", 0), (200, "none", 0)])
def test_loading_is_corrected_from_200_genes_unless_refused(n_genes, transform, corrected):
    values = logged(n_genes, 12) + 2 * logged(1, 12, seed=1)
    found = prepare(Inputs(expression(values)), Preparation(transform=transform))
    assert ("loading_corrected" in notice_codes(found)) == corrected
    assert np.allclose(found.problem.values, values) != corrected


def test_intensities_are_not_counts():
    matrix, _ = study("raw intensities")
    assert prepare(Inputs(expression(matrix.to_numpy()))).scale == "abundances"


def test_a_failed_library_is_left_out_and_named():
    counts = independent_counts(200, 12)
    counts[:, 7] = np.random.default_rng(0).binomial(counts[:, 7].astype(int), 0.001)
    found = prepare(Inputs(expression(counts)))
    assert "s0007" not in found.samples
    assert any(notice.code == "failed_libraries" and "s0007" in notice.message for notice in found.notices)
    assert "s0007" in prepare(Inputs(expression(counts)), Preparation(min_depth=0)).samples


@pytest.mark.parametrize(("values", "cells"), [(logged(50, 100), False), (independent_counts(50, 100, 0, 0.3), True)])
def test_anndata_holds_cells_only_if_its_values_look_so(values, cells):
    assert prepare(Inputs(expression(values, layout=Layout(format="h5ad", single_cell=True)))).single_cell == cells


def test_very_many_cells_are_sampled_evenly_across_types(monkeypatch):
    monkeypatch.setattr(selection, "MOST_CELLS", 230)
    types = ("T",) * 700 + ("B",) * 270 + ("rare",) * 30
    matrix = expression(sparse.csr_array(independent_counts(60, 1000, typical=2)), annotations={"cell_type": types})
    found = prepare(Inputs(matrix))
    assert [found.annotations["cell_type"].count(name) for name in ("T", "B", "rare")] == [100, 100, 30]
    assert "cells_sampled" in notice_codes(found)
    assert len(prepare(Inputs(matrix), Preparation(max_cells=1000)).samples) == 1000
