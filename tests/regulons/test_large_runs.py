"""What a large run does to save time and memory changes none of its results."""

import anndata
import numpy as np
import pytest
from scipy import sparse

import regloom
from regloom.core import memory
from regloom.regulons import scoring
from regloom.regulons.evidence import MOST_LEADING, evidence
from support.responses import bulk


@pytest.mark.parametrize("seed", range(5))
def test_leading_targets_are_those_that_a_full_sort_gives(seed):
    rng = np.random.default_rng(seed)
    weights = rng.choice([-1.0, 1.0], (40, 300)) * (rng.random((40, 300)) < rng.random((40, 1)) ** 3)
    changes = scoring.Changes.of(rng.integers(-9, 10, 300).astype(float))  # With many ties.
    scores = scoring.score_changes(sparse.csr_array(weights), changes, 1)
    found = evidence(sparse.csr_array(weights), scores, np.zeros(40, dtype=bool))
    for row, own in enumerate(weights * changes.signature * np.sign(scores.score)[:, None]):
        best = np.argsort(-own, kind="stable")[:MOST_LEADING]
        assert found.leading[row] == best[own[best] > 0].tolist()


def test_a_matrix_in_single_precision_and_on_disk_gives_the_same_h5ad(tmp_path, monkeypatch):
    study = bulk([0, 1.5, 1] * 3, condition="control first second " * 3)
    matrix = study.pop("expression")
    matrix.to_csv(path := tmp_path / "counts.csv")
    exact = regloom.activity(path, **study)
    monkeypatch.setattr(scoring, "_MOST_IN_DOUBLE_PRECISION", 0)
    monkeypatch.setattr(memory, "_LARGE_BYTES", 0)
    regloom.activity(path, **study).write(tmp_path / "out.h5ad")
    written = anndata.read_h5ad(tmp_path / "out.h5ad")
    assert written.X.dtype == np.float32
    np.testing.assert_allclose(written.X, matrix.T, rtol=1e-6)
    genes, expected = written.uns["regloom"]["genes"], exact.tables["genes"]
    assert expected["contrast"].nunique() > 1
    assert genes[["contrast", "gene"]].to_numpy().tolist() == expected[["contrast", "gene"]].to_numpy().tolist()
    np.testing.assert_allclose(genes["t"], expected["t"], atol=1e-3)


def test_a_value_beyond_single_precision_is_refused_as_it_was_written(tmp_path, monkeypatch):
    study = bulk([0, 1.5] * 3, condition="control treated " * 3)
    matrix = study.pop("expression").astype(float)
    matrix.iloc[5, 2] = 1e99
    matrix.to_csv(path := tmp_path / "counts.csv")
    monkeypatch.setattr(scoring, "_MOST_IN_DOUBLE_PRECISION", 0)
    with pytest.raises(regloom.InputError, match=r"is 1e\+99 in sample"):
        regloom.activity(path, **study)
