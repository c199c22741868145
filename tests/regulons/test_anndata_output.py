"""What is written back into AnnData loses nothing, and opens wherever the input does."""

import anndata
import h5py
import numpy as np
import pandas as pd
import pytest

import regloom
from regloom.io import cell_rows
from regloom.io.readers.expression import hdf5
from support.responses import PRIOR, cells


@pytest.fixture
def data():
    return cells(n_cells=120)


def written(source, folder, **options):
    regloom.activity(source, PRIOR, contrast="none", **options).write(folder / "out.h5ad")
    return folder / "out.h5ad"


def test_an_index_of_nullable_strings(data, tmp_path):
    data.obs.index = data.obs.index.astype("string")
    with anndata.settings.override(allow_write_nullable_strings=True):
        data.write_h5ad(tmp_path / "in.h5ad")
    assert anndata.read_h5ad(written(tmp_path / "in.h5ad", tmp_path)).obsm["regloom_activity"].shape == (120, 16)


def test_keys_with_a_slash_keep_it(data, tmp_path):
    data.write_h5ad(tmp_path / "in.h5ad")
    with h5py.File(tmp_path / "in.h5ad", "r+") as file:
        file["uns"].attrs["encoding-version"] = "0.2.0"
        file["uns"].update({"keys": np.array(["CD4/CD8"], dtype=h5py.string_dtype()), "item_0": [7]})
    with h5py.File(written(tmp_path / "in.h5ad", tmp_path)) as file:
        members = hdf5.members(file["uns"])
        assert (list(members), members["CD4/CD8"][0]) == (["CD4/CD8", "regloom"], 7)
    sheet = pd.DataFrame({"CD4/CD8": ["low", "high"] * 60}, data.obs_names)
    assert "CD4/CD8" in anndata.read_h5ad(written(data.to_df().T, tmp_path, samples=sheet)).obs


@pytest.mark.parametrize("streamed", [False, True])
def test_a_cell_with_no_counts_gets_no_activities(data, streamed, tmp_path, monkeypatch):
    data.X.data[: data.X.indptr[1]] = 0
    if streamed:
        monkeypatch.setattr(cell_rows, "LEFT_IN_PLACE_FROM", 0)
        data.X.eliminate_zeros()
    data.write_h5ad(tmp_path / "in.h5ad")
    activities = anndata.read_h5ad(written(tmp_path / "in.h5ad", tmp_path)).obsm["regloom_activity"]
    assert activities.iloc[0].isna().all()
    expected = regloom.activity(data[1:].copy(), PRIOR, contrast="none").per_sample
    assert activities.iloc[1:].to_numpy() == pytest.approx(expected.to_numpy())
