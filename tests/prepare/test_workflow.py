from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats

from regloom import InputError
from regloom.io.tables import GeneList, GeneSets, Interactions, Layout
from regloom.prepare.inputs import Inputs
from regloom.prepare.overview import overview
from regloom.prepare.settings import Preparation
from regloom.prepare.study import Study
from regloom.prepare.workflow import prepare
from support.problems import notice_codes
from support.tables import expression, independent_counts, logged


def prepared(matrix, **settings):
    return prepare(Inputs(matrix), Preparation(**settings))


@pytest.mark.parametrize(
    ("values", "scale"),
    [
        (independent_counts(300, 12), "counts"),
        (independent_counts(300, 12) * 1.013, "counts"),
        (independent_counts(300, 200, typical=0.3), "counts"),
        (2 ** (logged(300, 12) + logged(300, 1, seed=1) * 2 - 18), "abundances"),
        (logged(300, 12), "logged"),
        (logged(300, 12) / 3 - 2.5, "logged"),
        (stats.zscore(logged(300, 12), axis=1), "z_scaled"),
        (logged(300, 12) * 100, "other"),
        (np.round(logged(300, 12)), "other"),
    ],
)
def test_the_kind_of_values_decides_the_transform(values, scale):
    study = prepared(expression(values))
    assert study.scale == scale
    if scale == "abundances":
        np.testing.assert_allclose(study.problem.values, np.log2(values + 1), rtol=1e-5)
    elif scale != "counts":
        np.testing.assert_allclose(study.problem.values, values, rtol=1e-6)


@pytest.mark.parametrize(("n_samples", "typical"), [(12, 60), (40, 20), (600, 0.5)])
def test_depth_leaves_no_correlation_between_independent_genes(n_samples, typical):
    scores = prepared(expression(independent_counts(600, n_samples, typical=typical))).problem.standardised
    correlations = (scores @ scores.T / n_samples)[np.triu_indices(len(scores), 1)]
    assert abs(correlations.mean()) < 0.005
    assert correlations.std() * np.sqrt(n_samples - 1) < 1.06


def test_depth_correction_keeps_real_co_expression():
    counts = independent_counts(400, 16)
    depth = np.median(counts / counts.mean(axis=1, keepdims=True).clip(1), axis=0)
    counts[:2] = np.random.default_rng(1).poisson(500 * depth * 2 ** (logged(1, 16) - 8), (2, 16))
    assert np.corrcoef(prepared(expression(counts)).problem.values[:2])[0, 1] > 0.97


@given(st.integers(0, 1000), st.booleans())
def test_order_and_sparseness_change_nothing(seed, pooled):
    rng = np.random.default_rng(seed)
    matrix = expression(independent_counts(40, 20, seed), genes=[f"g{row % 37}" for row in range(40)])
    rows, columns = rng.permutation(40), rng.permutation(20)
    shuffled = expression(
        sparse.csr_array(matrix.values[np.ix_(rows, columns)]),
        [matrix.genes[row] for row in rows],
        [matrix.samples[column] for column in columns],
    )
    settings = {"max_cells": 18, "pool_size": 2 if pooled else None}
    first, second = prepared(matrix, **settings), prepared(shuffled, **settings)
    assert first.problem.genes == second.problem.genes
    np.testing.assert_array_equal(first.problem.values, second.problem.values)


def test_missing_constant_and_duplicate_genes_follow_their_rules():
    values = logged(6, 8)
    values[0], values[1, :5], values[2, 0], values[4, 1] = 3.5, np.nan, np.nan, np.nan
    study = prepared(expression(values, ["flat", "gappy", "ok", "twice", "twice", "z"]))
    assert study.problem.genes == ("ok", "twice", "z")
    np.testing.assert_allclose(study.problem.values[1], np.nanmean(values[3:5], axis=0), rtol=1e-6)
    assert {"constant_genes", "missing_genes", "missing_values", "duplicate_genes"} <= notice_codes(study)
    assert "same value" in study.removed["flat"]


@pytest.mark.parametrize(
    ("matrix", "settings", "cause"),
    [
        (expression(logged(5, 3)), {}, "at least 4, and the matrix has 3"),
        (expression(np.ones((5, 6))), {}, "5 genes with the same value"),
        (expression(np.zeros((5, 6))), {}, "5 genes with the same value"),
        (expression(np.full((5, 6), np.nan)), {}, "6 samples with no values"),
        (expression(logged(5, 6) - 8), {"transform": "log"}, "gene g0000 is -0.13"),
        (expression(logged(5, 6)), {"subset": {"type": ["B"]}}, "no sample column 'type'"),
        (expression(logged(5, 6), annotations={"type": tuple("BBBTTT")}), {"subset": {"type": ["NK"]}}, "holds B, T"),
        (expression(logged(5, 6), annotations={"type": tuple("BBBTTT")}), {"subset": {"type": ["b"]}}, "has 3"),
    ],
)
def test_unusable_data_is_refused_with_its_cause(matrix, settings, cause):
    with pytest.raises(InputError, match=cause):
        prepared(matrix, **settings)


def test_the_variable_gene_filter_keeps_regulators():
    values = (logged(10, 30) - 8) * np.geomspace(0.01, 5, 10)[:, None]
    study = prepare(Inputs(expression(values), GeneList(("g0000",))), Preparation(variable_genes=2))
    assert study.problem.genes == ("g0000", "g0008", "g0009")
    assert study.problem.regulators.tolist() == [0]


def test_batch_removal_keeps_the_condition_and_refuses_confounding():
    condition, batch = np.repeat([0, 1], 6), np.array([0, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 1])
    values = 0.01 * logged(4, 12) + 2 * condition + 5 * batch
    columns = {"condition": tuple(map(str, condition)), "batch": tuple(map(str, batch))}
    matrix = expression(values, annotations=columns)
    cleaned = prepared(matrix, remove_batch="batch").problem.values
    np.testing.assert_allclose(cleaned - cleaned[:, :1], np.tile(2 * condition, (4, 1)), atol=0.05)
    with pytest.raises(InputError, match="confounded"):
        prepared(replace(matrix, annotations=columns | {"batch": columns["condition"]}), remove_batch="batch")


def test_pooling_by_a_column_averages_its_cells():
    values, donors = logged(3, 12), tuple("aaabbbcccddd")
    study = prepared(expression(values, annotations={"donor": donors, "n": tuple("0123456789ab")}), pool_by="donor")
    np.testing.assert_allclose(study.problem.values, values.reshape(3, 4, 3).mean(axis=2), rtol=1e-6)
    assert study.annotations == {"donor": tuple("abcd")}


def test_random_pools_mix_neither_donors_nor_cell_types():
    columns = {"donor": tuple("ab" * 12), "Cell type": tuple("TTB" * 8)}
    study = prepared(expression(logged(3, 24), annotations=columns), pool_size=4)
    assert sorted(map("".join, zip(*study.annotations.values(), strict=True))) == ["aB", "aT", "aT", "bB", "bT", "bT"]


def test_the_regulator_list_settles_an_uncertain_orientation():
    layout = Layout(format="table", orientation_certain=False)
    matrix = expression(logged(6, 5), list("uvwxyz"), list("ABCDE"), layout)
    study = prepare(Inputs(matrix, GeneList(("B", "C"))))
    assert study.problem.genes == tuple("ABCDE")
    assert "orientation_from_other_files" in notice_codes(study)


@pytest.fixture
def full_study():
    matrix = expression(
        logged(5, 6),
        samples=["0", "10min", "20min", "30min", "1h", "2h"],
        identifiers={"symbol": ("A", "B", "C", "D", "E")},
    )
    ppi = Interactions(
        ("E", "A", "B", "X", "g0000"), np.array([0, 1, 2, 0]), np.array([1, 2, 3, 4]), np.arange(4) / 4, 4
    )
    return prepare(Inputs(matrix, GeneList(("A", "D")), ppi=ppi, groups=GeneSets({"early": ("B", "E", "X")})))


def test_interactions_become_sorted_gene_pairs_with_their_best_score(full_study):
    ppi = full_study.problem.ppi
    assert (ppi.first.tolist(), ppi.second.tolist(), ppi.score.tolist()) == ([0, 0], [1, 4], [0.25, 0.75])


def test_a_filtered_gene_is_not_an_unmatched_name():
    values = logged(4, 6)
    values[3] = 8
    ppi = Interactions(("g0000", "g0001", "g0003"), np.array([0, 1]), np.array([1, 2]), None, 2)
    study = prepare(Inputs(expression(values), ppi=ppi, groups=GeneSets({"late": ("g0002", "g0003")})))
    assert "unmatched_names" not in notice_codes(study)
    assert len(study.problem.ppi.first) == 1


@pytest.mark.parametrize("container", [np.asarray, sparse.csr_array])
def test_a_value_that_would_overflow_is_refused_with_its_place(container):
    values = logged(4, 6)
    values[1, 2] = -1e300
    with pytest.raises(InputError, match=r"g0001 is -1e\+300 in sample s0002"):
        prepared(expression(container(values)))


def test_a_subset_takes_one_value_or_numbers():
    assert Preparation(subset={"type": "B", "day": [0, 1]}).subset == {"type": ("B",), "day": ("0", "1")}


def test_a_study_survives_saving(full_study, tmp_path):
    full_study.save(tmp_path / "study")
    loaded = Study.load(tmp_path / "study")
    assert overview(loaded) == overview(full_study)
    assert loaded.problem.groups["early"].tolist() == [1, 4]
    assert loaded.identifiers == full_study.identifiers


def test_a_subset_of_samples_keeps_their_values_and_times(full_study):
    problem = full_study.subset(np.arange(4)).problem
    assert np.array_equal(problem.values, full_study.problem.values[:, :4])
    assert problem.design.time.tolist() == [0, 10, 60, 20]
    assert problem.design.group.tolist() == [0, 1, 2, 3]


def test_the_overview_separates_groups_and_flags_an_outlier():
    values = logged(200, 20)
    values[:100, :10] += 3
    values[:, 19] += 4 * (logged(200, 1, seed=2)[:, 0] - 8)
    shown = overview(prepared(expression(values))).shown_samples
    assert [sample.name for sample in shown if sample.outlier] == ["s0019"]
    first = np.array([sample.components[0] for sample in shown[:19]])
    assert abs(np.corrcoef(first, np.arange(19) < 10)[0, 1]) > 0.95


@pytest.mark.parametrize("shift", [10, 20])
def test_small_relative_quantities_are_logged(shift):
    logs = logged(30, 40) * 2 - 10 - shift
    study = prepared(expression(2**logs))
    assert study.scale == "abundances"
    assert np.corrcoef(study.problem.values.ravel(), logs.ravel())[0, 1] > 0.99
