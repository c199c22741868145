"""Real downloads, where a folder of them lies beside the checkout."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from regloom.cli import main
from regloom.core.errors import InputError
from regloom.io import reading
from regloom.io.inspection import summarise
from regloom.io.options import ReadOptions
from support.readers import (
    read_expression,
    read_gene_sets,
    read_id_map,
    read_interactions,
    read_reference,
    read_regulators,
    read_samples,
)

AS_TEXT = {"sep": "\t", "dtype": str, "keep_default_na": False}


def check_matrix(table, row):
    summary = summarise(table)
    values = table.values.toarray() if sparse.issparse(table.values) else table.values
    counts = [summary.genes, summary.samples, summary.missing, len(table.genes) - len(set(table.genes))]
    assert counts == list(map(int, (row.genes, row.samples, row.missing_cells, row.repeated_gene_ids)))
    assert (table.genes[0], summary.preview.values[0][0]) == (row.first_gene, float(row.first_value))
    assert table.samples[0].startswith(row.first_sample) or row.first_sample == "(none)"
    assert np.nansum(values, dtype=float) == pytest.approx(float(row.sum_of_values), rel=1e-6)


def test_each_download_reads_as_its_index_says(shared, subtests):
    for row in pd.read_csv(shared / "files/INDEX.tsv", **AS_TEXT).itertuples():
        with subtests.test(row.file):
            path, kind = shared / "files" / row.file, row.kind.replace("idmap", "id_map")
            assert reading.recognise(path) == kind
            if row.genes == "0":
                with pytest.raises(InputError, match="supplementary counts"):
                    reading.read(path, kind)
                continue
            layer = "X" if "reading is of X" in row.note else None
            table = reading.read(path, kind, ReadOptions(physical_only=False, min_score=0, layer=layer))
            summary = summarise(table)
            if kind == "expression":
                check_matrix(table, row)
            elif kind == "ppi":
                assert (summary.rows, summary.pairs) == (int(row.ppi_rows), int(row.distinct_pairs))
                assert table.proteins[0] in row.first_pair.split()
            elif kind == "regulators":
                assert (summary.genes, table.genes[0]) == (int(row.genes), row.first_gene)
            elif kind == "samples":
                assert f"{summary.samples} distinct samples" in row.note


@pytest.mark.parametrize(("name", "pairs"), [("biogrid_tab3.txt", 24), ("sif_galFiltered.sif", 251)])
def test_only_physical_pairs_count_by_default(shared, name, pairs):
    assert summarise(read_interactions(shared / "files" / name)).pairs == pairs


def test_each_benchmark_file_reads_as_pandas_reads_it(shared, subtests):
    for path in sorted((shared / "data").glob("*/*.t*")):
        with subtests.test(f"{path.parent.name}/{path.name}"):
            if path.name == "expression.tsv.gz":
                found, expected = read_expression(path), pd.read_csv(path, sep="\t", index_col=0)
                assert (found.genes, found.samples) == (tuple(expected.index), tuple(expected.columns))
                np.testing.assert_allclose(found.values, expected, rtol=1e-12)
            elif path.name == "regulators.txt":
                assert read_regulators(path).genes == tuple(path.read_text().split())
            else:
                check_table(path, pd.read_csv(path, **AS_TEXT))


def check_table(path, expected):
    rows = set(zip(expected.iloc[:, 0], expected.iloc[:, 1], strict=True))
    if path.name == "samples.tsv":
        sheet = read_samples(path)
        assert sheet.samples == tuple(expected.pop("sample"))
        # A column headed 'hours' becomes the time.
        kept = expected.replace("NA", "").drop(columns="hours", errors="ignore")
        assert all(sheet.columns[name] == tuple(cells) for name, cells in kept.items())
    elif path.name.startswith("gold"):
        gold = read_reference(path)
        assert set(zip(gold.regulators, gold.targets, strict=True)) == rows
    elif path.name.startswith("ppi"):
        found = read_interactions(path)
        pairs = {
            frozenset((found.proteins[a], found.proteins[b])) for a, b in zip(found.first, found.second, strict=True)
        }
        assert pairs == {frozenset(row) for row in rows if row[0] != row[1]}
    elif path.name in ("gene_ids.tsv", "orf_to_symbol.tsv"):
        assert set(read_id_map(path).columns[expected.columns[0]]) == set(expected.iloc[:, 0])
    elif "gene" in expected and path.suffix == ".tsv":
        assert set().union(*read_gene_sets(path).sets.values()) == set(expected["gene"])


def infer(shared, tmp_path, expression, **inputs):
    flags = [word for role, name in inputs.items() for word in (f"--{role}", str(shared / "files" / name))]
    outputs = ["-o", str(tmp_path / "edges.tsv"), "--record", str(tmp_path / "run.json"), "--max-edges", "5000"]
    assert main(["infer", str(shared / "files" / expression), "--method", "correlation", *flags, *outputs]) == 0
    matches = json.loads((tmp_path / "run.json").read_text())["matches"]
    return {match["role"]: match["matched"] for match in matches}


def test_the_bacillus_downloads_work_together(shared, tmp_path):
    inputs = {
        "samples": "bsubtilis_meta_data.tsv",
        "regulators": "bsubtilis_tf_names.tsv",
        "ppi": "bsubtilis_224308.protein.physical.links.full.v12.0.txt.gz",
        "id-map": "bsubtilis_224308.protein.info.v12.0.txt.gz",
    }
    matched = infer(shared, tmp_path, "bsubtilis_expression.tsv.gz", **inputs)
    assert matched == {"samples": 266, "id_map": 1080, "regulators": 223, "ppi": 399}
    assert main(["evaluate", str(tmp_path / "edges.tsv"), str(shared / "files/bsubtilis_gold_standard.tsv.gz")]) == 0


def test_the_human_downloads_work_together(shared, tmp_path):
    matched = infer(
        shared, tmp_path, "salmon_nfcore_human.tsv", ppi="huri.tsv.gz", regulators="tfs_human_lambert2018.txt"
    )
    assert matched == {"regulators": 1223, "ppi": 6786}
