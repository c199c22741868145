"""Activity in single cells, and its way back into AnnData."""

import json

import anndata
import h5py
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import regloom
from regloom.core import codec
from regloom.core.errors import InputError
from regloom.io import cell_rows, frames, writers
from regloom.io.inspection import summarise
from regloom.io.readers.expression import hdf5
from regloom.io.reading import read
from regloom.io.tables import Expression
from regloom.regulons import outcome
from regloom.stats.activity import ulm, weight_matrix
from support.responses import DRIVER, GENOME, PRIOR, cells

TREATMENT = {"contrast": "condition:stim:ctrl", "by": "cell_type"}


@pytest.fixture(scope="module")
def counted():
    return cells()


@pytest.fixture(scope="module")
def result(counted):
    return regloom.activity(counted, PRIOR, **TREATMENT)


def logged(data):
    values = data.X.toarray()
    return np.log1p(values / values.sum(axis=1, keepdims=True) * 1e4)


def scaled(values):
    return np.minimum((values - values.mean(axis=0)) / np.maximum(values.std(axis=0), 1e-9), 10)


def test_a_cell_s_activity_is_ulm_on_its_scaled_genes(counted, result):
    values, known = logged(counted).astype(float), result.tables["regulons"]
    rows, columns = (
        result.per_sample.columns.get_indexer(known["regulator"]),
        counted.var_names.get_indexer(known["target"]),
    )
    weights = weight_matrix(rows, columns, known["weight"].to_numpy(), (16, 600))
    expected = ulm(weights, np.where((values > 0).sum(axis=0) >= 3, scaled(values), np.nan).T)
    assert result.per_sample.to_numpy() == pytest.approx(expected.T, abs=2e-3)


def test_a_regulator_s_own_expression_never_enters_its_activity(counted, result):
    loops = pd.DataFrame({"regulator": GENOME.genes[:16], "target": GENOME.genes[:16], "sign": 1})
    pd.testing.assert_frame_equal(regloom.activity(counted, pd.concat([PRIOR, loops])).per_sample, result.per_sample)


@pytest.mark.parametrize(
    "form", ["logged", "logged to base 2", "scaled with raw", "scaled with counts", "dense", "by gene"]
)
def test_every_form_of_the_values_gives_the_same_answer(form, counted, result):
    data = counted.copy()
    if form in ("dense", "by gene"):
        data.X = data.X.toarray() if form == "dense" else data.X.tocsc()
    else:
        data.X = sparse.csr_matrix(logged(data) / (np.log(2) if "2" in form else 1), dtype=np.float32)
    if form == "scaled with raw":
        data.raw = data.copy()
    if form == "scaled with counts":
        data.layers["counts"] = counted.X
    if form.startswith("scaled"):
        data.X = scaled(logged(counted))
    found = regloom.activity(data, PRIOR, **TREATMENT)
    pd.testing.assert_frame_equal(found.per_sample, result.per_sample, atol=1e-3)
    assert found.table["score"].to_numpy() == pytest.approx(result.table["score"].to_numpy(), abs=0.3)


def test_scaled_values_alone_still_find_the_driver(counted):
    data = anndata.AnnData(scaled(logged(counted)), counted.obs, counted.var)
    assert regloom.activity(data, PRIOR, **TREATMENT).table["regulator"][0] == DRIVER


def test_contrasts_within_cell_types_count_donors(result):
    assert result.tables["contrasts"][["contrast", "n_case", "blocks"]].iloc[0].tolist() == [
        "A: stim vs ctrl",
        3,
        "donor",
    ]
    assert result.selected[["contrast", "regulator"]].iloc[0].tolist() == ["A: stim vs ctrl", DRIVER]
    assert set(result.selected["contrast"]) == {"A: stim vs ctrl"}


def test_donors_with_no_treatment_effect_select_nothing():
    assert sum(len(regloom.activity(cells(0, seed), PRIOR, **TREATMENT).selected) > 0 for seed in range(10)) <= 1


@pytest.mark.parametrize("design", ["no donors", "one donor", "one donor a side", "one batch a side"])
def test_without_replicates_cells_are_ranked_with_no_error_rate(design, counted):
    data = counted.copy()
    donor, treated = data.obs["donor"], data.obs["condition"] == "stim"
    if design == "no donors":
        del data.obs["donor"]
    elif design == "one batch a side":
        data.obs["batch"] = np.where(treated, "b2", "b1")
    else:
        data = data[donor == np.where(treated & ("side" in design), "1", "0")].copy()
    table = regloom.activity(data, PRIOR, **TREATMENT).table
    assert table["regulator"][0] == DRIVER
    assert table[["p_value", "q_value"]].isna().all(axis=None)
    assert not table["selected"].any()


def test_each_cell_type_is_led_by_its_regulator(counted):
    table = regloom.activity(counted, PRIOR, by="cell_type").table
    best = table.groupby("contrast").head(1)
    assert best[["contrast", "regulator", "selected"]].to_numpy().tolist() == [
        ["A", "TF07", True],
        ["B", "TF08", True],
        ["C", "TF09", True],
    ]
    assert table["score"].to_numpy() == pytest.approx(
        (table["activity"] + table["own_expression"].fillna(0)).to_numpy()
    )
    alone = regloom.activity(counted, PRIOR, by="cell_type", preparation={"subset": {"donor": "0"}}).table
    assert alone["regulator"][0] == "TF07"
    assert alone["q_value"].isna().all()


def test_activity_along_pseudotime(counted, result):
    data = counted.copy()
    time = result.per_sample[DRIVER].rank(pct=True).to_numpy()
    data.obs = pd.DataFrame({"dpt_pseudotime": np.where(np.arange(600) < 5, np.inf, time)}, data.obs_names)
    found = regloom.activity(data, PRIOR)
    curve = found.tables["time_course"].query("regulator == @DRIVER")
    assert found.table[["contrast", "regulator"]].iloc[0].tolist() == ["dpt_pseudotime: late vs early", DRIVER]
    assert curve["activity"].is_monotonic_increasing
    assert found.tables["timing"].set_index("regulator")["peak"][DRIVER] == curve["time"].max()


def drifting(seed):
    """Cells whose depth falls along a pseudotime, as their donors change. TF01's targets are the commonest."""
    rng = np.random.default_rng(seed)
    time, common = rng.random(900), np.isin(GENOME.genes, PRIOR["target"][PRIOR["regulator"] == "TF01"])
    donor = np.clip((6 * (time + rng.normal(0, 0.25, 900))).astype(int), 0, 5)
    means = rng.lognormal(-1, 1, 600) * (1 + 10 * common) * rng.lognormal(0, 0.3, (6, 600))[donor]
    values = rng.poisson(means * (rng.lognormal(0, 0.3, 900) * (1 - 0.7 * time))[:, None])
    obs = pd.DataFrame({"pseudotime": time, "donor": donor}).rename(index=str)
    return anndata.AnnData(sparse.csr_matrix(values, dtype=np.float32), obs, pd.DataFrame(index=list(GENOME.genes)))


def test_depth_and_donors_that_drift_along_pseudotime_time_nothing():
    found = [regloom.activity(drifting(seed), PRIOR) for seed in range(4)]
    assert sum(len(one.tables["timing"]) for one in found) <= 1
    assert "adjusted for donor and the number of genes detected" in found[0].methods


def test_scaled_values_of_shallower_cells_select_nothing():
    rng = np.random.default_rng(0)
    common, donor = np.isin(GENOME.genes, PRIOR["target"][PRIOR["regulator"] == "TF01"]), np.arange(1200) % 12
    values = rng.poisson(rng.lognormal(-1, 1, 600) * (1 + 5 * common) / (1 + 3 * (donor % 2))[:, None])
    obs = pd.DataFrame({"condition": donor % 2, "donor": donor}).rename(index=str)
    data = anndata.AnnData(sparse.csr_matrix(values), obs, pd.DataFrame(index=list(GENOME.genes)))
    data.X = scaled(logged(data))
    assert not len(regloom.activity(data, PRIOR).selected)


def test_very_many_activities_are_held_in_half_precision(stored, result, tmp_path, monkeypatch):
    monkeypatch.setattr(outcome, "_MOST_IN_FULL_PRECISION", 0)
    found = regloom.activity(stored, PRIOR, **TREATMENT)
    table = found.network.tables["per_sample"]
    assert table.data[DRIVER].nbytes == 2 * 600
    found.write(tmp_path / "out.h5ad")
    writers.save_table(table.read_only_frame, tmp_path / "out.tsv")
    written = anndata.read_h5ad(tmp_path / "out.h5ad").obsm["regloom_activity"]
    for frame in (found.per_sample, written, pd.read_csv(tmp_path / "out.tsv", sep="\t", index_col=0)):
        assert frame.to_numpy() == pytest.approx(result.per_sample.to_numpy(), rel=1e-3, abs=1e-6)
    assert json.dumps(table.take(table.rows({}, DRIVER)[:1]).data.to_pylist())


def test_the_embedding_is_the_file_s_own_or_else_pca(counted, result):
    placed = result.tables["samples"]
    centres = placed.groupby("cell_type")[["embedding_1", "embedding_2"]].transform("mean")
    assert result.record.fitted["embedding"] == "PCA"
    assert centres.var().sum() > 0.6 * placed[list(centres)].var().sum()
    data = counted.copy()
    data.obsm.update({"X_pca": np.ones((600, 20)), "X_umap": np.arange(1200.0).reshape(600, 2)})
    own = regloom.activity(data, PRIOR)
    assert own.record.fitted["embedding"] == "X_umap"
    assert own.tables["samples"]["embedding_2"].tolist() == list(range(1, 1200, 2))


@pytest.fixture
def stored(counted, tmp_path):
    data = counted.copy()
    data.obsm["X_umap"], data.layers["spliced"], data.uns["note"] = np.zeros((600, 2)), data.X * 2, {"kept": 1}
    data.write_h5ad(tmp_path / "cells.h5ad", compression="gzip")
    return tmp_path / "cells.h5ad"


def test_h5ad_keeps_everything_and_gains_the_results(stored, result, tmp_path):
    regloom.activity(stored, PRIOR, **TREATMENT).write(tmp_path / "once.h5ad")
    regloom.activity(tmp_path / "once.h5ad", PRIOR, **TREATMENT).write(tmp_path / "twice.h5ad")
    before, after = anndata.read_h5ad(stored), anndata.read_h5ad(tmp_path / "twice.h5ad")
    pd.testing.assert_frame_equal(after.obs, before.obs)
    assert (after.layers["spliced"] != before.layers["spliced"]).nnz == 0
    assert (after.uns["note"], list(after.obsm)) == ({"kept": 1}, ["X_umap", "regloom_activity"])
    assert after.obsm["regloom_activity"].to_numpy() == pytest.approx(result.per_sample.to_numpy())
    assert list(after.obsm["regloom_activity"].columns) == list(result.per_sample.columns)
    assert after.uns["regloom"]["activity"]["regulator"].tolist() == result.table["regulator"].tolist()
    assert json.loads(after.uns["regloom"]["record"])["method"] == "activity"
    after.write_h5ad(tmp_path / "again.h5ad")


def test_cells_left_out_get_no_activity(stored, counted, tmp_path):
    found = regloom.activity(stored, PRIOR, preparation={"subset": {"cell_type": "A"}})
    found.write(tmp_path / "out.h5ad")
    found.add_to(in_place := counted.copy())
    for data in (anndata.read_h5ad(tmp_path / "out.h5ad"), in_place):
        assert data.obsm["regloom_activity"][DRIVER].notna().equals(data.obs["cell_type"] == "A")
    in_place.write_h5ad(tmp_path / "in_place.h5ad")


@pytest.mark.parametrize("how", ["link", "link by way of another", "values"])
def test_writing_neither_reads_nor_changes_a_file_that_the_input_names(stored, tmp_path, how):
    other = tmp_path / "other.h5"
    with h5py.File(other, "w") as file:
        file.create_group("uns")
    before = other.read_bytes()
    with h5py.File(stored, "r+") as file:
        del file["uns"]
        file["elsewhere"] = h5py.ExternalLink(str(other), "uns")
        if how == "values":
            file.create_dataset("uns", (8,), [("bytes", "u1")], external=[(str(other), 0, 8)])
        else:
            file["uns"] = h5py.ExternalLink(str(other), "uns") if how == "link" else h5py.SoftLink("/elsewhere")
    found = regloom.activity(stored, PRIOR, contrast="none")
    with pytest.raises(InputError, match="Save it as one file"):
        found.write(tmp_path / "out.h5ad")
    assert other.read_bytes() == before


def test_any_other_matrix_becomes_an_h5ad(counted, tmp_path):
    regloom.activity(counted.to_df().T, PRIOR, samples=counted.obs, contrast="none").write(tmp_path / "out.h5ad")
    data = anndata.read_h5ad(tmp_path / "out.h5ad")
    assert (counted.X.toarray() == data.X).all()
    assert data.obs["cell_type"].tolist() == counted.obs["cell_type"].tolist()
    assert list(data.obsm) == ["X_pca", "regloom_activity"]


@pytest.mark.filterwarnings("ignore")
def test_scanpy_plots_the_result(stored, tmp_path, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    scanpy = pytest.importorskip("scanpy")
    regloom.activity(stored, PRIOR).write(tmp_path / "out.h5ad")
    data = scanpy.read_h5ad(tmp_path / "out.h5ad")
    activities = anndata.AnnData(data.obsm["regloom_activity"], obs=data.obs, obsm={"X_umap": data.obsm["X_umap"]})
    assert len(scanpy.pl.umap(activities, color=DRIVER, show=False).collections[0].get_offsets()) == 600
    assert (
        scanpy.pl.matrixplot(activities, ["TF07", "TF08"], "cell_type", return_fig=True).values_df["TF07"].idxmax()
        == "A"
    )


@pytest.fixture
def in_small_blocks(monkeypatch):
    for module in (hdf5, frames):
        monkeypatch.setattr(module, "LEFT_IN_PLACE_FROM", 0)
    monkeypatch.setattr(cell_rows, "_BLOCK_VALUES", 20_000)


def test_a_file_read_in_blocks_gives_the_same_results(stored, counted, result, tmp_path, request):
    options = {
        "method": "correlation",
        "preparation": {"max_cells": 100, "subset": {"donor": ["0", "2"]}},
        "threads": 1,
    }
    whole, summary = regloom.infer(stored, **options).edges, summarise(read(stored, "expression"))
    request.getfixturevalue("in_small_blocks")
    codec.save(read(stored, "expression"), tmp_path / "table")
    unread = codec.load(Expression, tmp_path / "table")
    assert isinstance(unread.values, cell_rows.CellRows)
    assert summarise(unread).preview == summary.preview
    pd.testing.assert_frame_equal(regloom.infer(stored, **options).edges, whole)
    for source in (stored, counted, anndata.read_h5ad(stored, backed="r")):
        found = regloom.activity(source, PRIOR, **TREATMENT, threads=2)
        pd.testing.assert_frame_equal(found.per_sample, result.per_sample)
        pd.testing.assert_frame_equal(found.table, result.table)


@pytest.mark.usefixtures("in_small_blocks")
def test_an_infinite_value_in_a_late_block_is_refused(counted):
    data = counted.copy()
    data.X.data[-1] = np.inf
    with pytest.raises(regloom.InputError, match="Cell number 600"):
        regloom.activity(data, PRIOR)


def test_evidence_that_cells_do_not_use_is_said_to_be_unused(counted):
    bound = {DRIVER: list(GENOME.genes[-40:]), "OTHER": list(GENOME.genes[-80:-40])}
    joined, alone = (regloom.activity(counted, PRIOR, contrast="none", evidence=given) for given in (bound, None))
    np.testing.assert_allclose(joined.per_sample[DRIVER], alone.per_sample[DRIVER], atol=1e-4)
    assert "evidence_not_per_cell" in [notice.code for notice in joined.record.notices]
    assert "from the prior alone" in joined.methods
    assert f"Scored {joined.per_sample.shape[1]} regulators" in joined.record.verdict.headline
