import dataclasses
import gzip
import io
import json
import subprocess
import sys

import anndata
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import regloom
from regloom.cli import main
from regloom.cli.arguments import typed
from regloom.core import codec
from regloom.core.errors import InputError
from regloom.core.validation import validated
from regloom.io import limits, reading
from regloom.io.containers.source import DamagedFile
from regloom.io.options import ReadOptions
from support import fuzzing
from support.readers import (
    read_expression,
    read_gene_sets,
    read_gene_table,
    read_interactions,
    read_reference,
    read_regulators,
    read_samples,
)
from support.specimens import GENES, PAIRS, SAMPLES, SPECIMENS, VALUES, hdf5, tarred, tenx_files, zipped

EVERY = [(kind, name) for kind, files in SPECIMENS.items() for name in files]
MATRICES = SPECIMENS["expression"]


def plain_values(value):
    if dataclasses.is_dataclass(value) or isinstance(value, dict):
        return {name: plain_values(part) for name, part in getattr(value, "__dict__", value).items()}
    return value.toarray() if sparse.issparse(value) else value


@pytest.mark.parametrize(("kind", "name"), EVERY)
def test_each_kind_is_recognised_and_survives_the_cache(kind, name, tmp_path):
    (tmp_path / "file").write_bytes(SPECIMENS[kind][name])
    # Only its use tells a table of evidence from a ranking.
    assert reading.recognise(tmp_path / "file") == ("edges" if (kind, name) == ("evidence", "table") else kind)
    table = reading.read(tmp_path / "file", kind)
    codec.save(table, tmp_path / "cache")
    loaded = codec.load(type(table), tmp_path / "cache")
    np.testing.assert_equal(plain_values(loaded), plain_values(table))


def test_damaged_files_are_read_or_clearly_refused():
    assert {fuzzing.outcome(seed) for seed in range(600)} == {"read", "refused"}


def test_a_broken_heap_in_hdf5_is_refused_before_the_library_loops_on_it():
    data = bytearray(MATRICES["h5ad"])
    first_object = data.index(b"GCOL") + 16
    data[first_object : first_object + 16] = bytes(16)
    with pytest.raises(DamagedFile, match="heap of text is broken"):
        read_expression(bytes(data))


@pytest.mark.parametrize("name", ["gzip", "bzip2", "xz", "zip", "xlsx", "10x tar", "h5ad"])
def test_a_cut_off_file_says_so(name):
    with pytest.raises(InputError, match=r"^counts: .*cut off"):
        read_expression(MATRICES[name][: len(MATRICES[name]) // 2], name="counts")


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"x": data})])
def test_the_size_limit_applies_after_decompression(pack, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 10_000)
    with pytest.raises(InputError, match="larger than the limit"):
        read_interactions(pack(b"A\tB\n" * 5000))


@pytest.mark.parametrize(
    ("limit", "name"),
    [
        ("MAX_NAMES", "tsv"),
        ("MAX_VALUES", "tsv"),
        ("MAX_VALUES", "h5ad"),
        ("MAX_WORKBOOK_CELLS", "ods"),
        ("MAX_WORKBOOK_CELLS", "xls"),
        ("MAX_VALUES", "10x zip"),
        ("MAX_LINE", "tsv"),
    ],
)
def test_other_limits(limit, name, monkeypatch):
    monkeypatch.setattr(limits, limit, 6)
    with pytest.raises(InputError, match="more than the limit of 6"):
        read_expression(MATRICES[name])


def test_archives_in_an_archive_share_the_size_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 50_000)
    inner = gzip.compress(tarred({"counts": MATRICES["tsv"]}))
    assert read_expression(zipped({"a": inner, "b": inner}), ReadOptions(sheet="1")).genes == GENES
    with pytest.raises(InputError, match="larger than the limit"):
        read_expression(zipped(dict.fromkeys("abcdef", inner)))


def test_endless_blank_lines_are_refused():
    with pytest.raises(InputError, match="blank and comment lines"):
        read_interactions(gzip.compress(b"A\tB\n" * 300 + b"\n" * 5_000_000, 1))


def test_deep_nesting_is_refused():
    data = MATRICES["tsv"]
    for _ in range(limits.MAX_NESTING + 1):
        data = gzip.compress(data)
    with pytest.raises(InputError, match="levels of compression"):
        read_expression(data)


def test_a_10x_folder_or_its_matrix_file(tmp_path):
    for name, content in tenx_files().items():
        (tmp_path / name).write_bytes(content)
    for path in (tmp_path, tmp_path / "matrix.mtx"):
        assert read_expression(path).identifiers["gene_name"][0] == "TP53s"
    (tmp_path / "barcodes.tsv").unlink()
    with pytest.raises(InputError, match=r"no barcodes\.tsv"):
        read_expression(tmp_path)


@pytest.mark.parametrize("saved", [False, True])
def test_anndata_layers(saved, tmp_path):
    obs = pd.DataFrame({"type": pd.Categorical(["a", "b", None, "a"]), "n": pd.array([1, None, 3, 4])}, index=SAMPLES)
    data = anndata.AnnData(
        sparse.csc_matrix(VALUES.T), obs=obs, var=pd.DataFrame({"gene_ids": list("abcdefg")}, index=GENES)
    )
    data.raw = data
    data = data[:, :3].copy()
    data.layers["counts"] = data.X * 4
    data.X = data.X.toarray() - VALUES.max()
    if saved:
        data.write_h5ad(tmp_path / "cells.h5ad")
        data = tmp_path / "cells.h5ad"
    found = read_expression(data, ReadOptions(layer="X"))
    assert found.annotations == {"type": ("a", "b", "", "a"), "n": ("1", "", "3", "4")}
    assert (found.choices.layers, found.notices[0].level) == (("X", "raw", "counts"), "warning")
    np.testing.assert_array_equal(found.values, VALUES[:3] - VALUES.max())
    np.testing.assert_array_equal(read_expression(data).values.toarray(), VALUES)
    counts = read_expression(data, ReadOptions(layer="counts", id_column="gene_ids"))
    assert counts.genes == ("a", "b", "c")
    np.testing.assert_array_equal(counts.values.toarray(), VALUES[:3] * 4)
    with pytest.raises(InputError, match=r"no layer 'spliced'\. It has 'X', 'raw', 'counts'"):
        read_expression(data, ReadOptions(layer="spliced"))


def test_anndata_that_keeps_its_names_in_arrays():
    """As `write_h5ad(compat="0.14")` lays it out."""
    datasets = {"X": VALUES.T, "layers/item_0": 4 * VALUES.T, "layers/keys": ("counts/raw",)}
    datasets |= {"obs/columns": ("", "a/b"), "obs/column_0": SAMPLES, "obs/column_1": [1, 2, 3, 4]}
    datasets |= {"var/columns": ("symbol",), "var/column_0": GENES}
    attributes = {"layers": {"encoding-version": "0.2.0"}, "obs": {"df:index": 0}, "var": {"df:index": 0}}
    found = read_expression(hdf5(datasets, attributes), ReadOptions(layer="counts/raw"))
    assert (found.genes, found.samples, found.annotations) == (GENES, SAMPLES, {"a/b": ("1", "2", "3", "4")})
    np.testing.assert_array_equal(found.values, 4 * VALUES)


def test_the_rna_part_of_mudata_goes_by_its_usual_names():
    def mudata(*parts):
        one = {"X": VALUES.T, "obs/_index": SAMPLES, "var/_index": GENES}
        return hdf5(
            {f"mod/{part}/{path}": value for part in parts for path, value in one.items()} | {"obs/a": 0, "var/a": 0}
        )

    for parts in (("ADT", "RNA"), ("atac", "GEX"), ("mine",)):
        assert read_expression(mudata(*parts)).genes == GENES
    with pytest.raises(InputError, match="it has 'ADT', 'atac'"):
        read_expression(mudata("ADT", "atac"))


def test_data_frames():
    frame = pd.DataFrame(VALUES, index=GENES, columns=SAMPLES)
    for given in (frame, frame.T, frame.reset_index(names="gene"), frame.astype(object), frame.astype("Float64")):
        found = read_expression(given)
        assert (found.genes, found.samples) == (GENES, SAMPLES)
        np.testing.assert_array_equal(found.values, VALUES)
    assert read_expression(frame.T.reset_index(drop=True)).genes == GENES
    assert read_expression(frame.join((frame / 2).add_suffix("_TPM"))).samples == SAMPLES
    with pytest.raises(InputError, match="'MYC' in sample 'ctrl_1' is infinite"):
        read_expression(frame.assign(ctrl_1=[1, np.inf, *[1] * 5]))
    with pytest.raises(InputError, match="Row 'MYC', column 'ctrl_1': 'x' is not a number"):
        read_expression(frame.assign(ctrl_1=[1, "x", *[1] * 5]))
    with pytest.raises(InputError, match="not ndarray"):
        read_expression(VALUES)


def test_other_kinds_from_memory():
    for names in (["TF", "a b", "NA"], pd.Series(["TF", "a b", "NA"]), np.array(["TF", "a b", "NA"])):
        assert read_regulators(names).genes == ("TF", "a b", "NA")
    for pairs in (PAIRS, pd.DataFrame(PAIRS), pd.DataFrame(PAIRS, columns=["one", "other"])):
        assert read_reference(pairs).targets == tuple(target for _, target in PAIRS)
    assert read_gene_sets({"one": ["A", "B"]}).sets == {"one": ("A", "B")}
    assert read_samples(pd.DataFrame({"time": [0, 5]}, index=["a", "b"])).columns == {"time": ("0", "5")}


def test_a_frame_is_not_searched_for_separators_or_decimal_marks():
    changes = pd.DataFrame({"gene": [f"G{n}" for n in range(30)], "size": [12.0, *np.arange(1001, 1030) / 1000]})
    assert read_gene_table(changes.assign(size=changes["size"].round(3))).columns["size"][:2] == ("12", "1.001")
    pairs = pd.DataFrame({"a": ['x"y', "p\tq"], "b": ["m;n", "r"], "score": np.float32([0.1, 1])})
    found = read_interactions(pairs)
    assert (set(found.proteins), sorted(found.score)) == ({'x"y', "p\tq", "m;n", "r"}, [0.1, 1])


def test_inspect_prints_any_name_whatever_the_output_can_encode(tmp_path, monkeypatch):
    (tmp_path / "a.csv").write_text("gene,TGFβ_1,TGFβ_2\nA,1,2\nB,3,4\n", encoding="utf-8")
    for flags in ([], ["--json"]):
        monkeypatch.setattr(sys, "stdout", output := io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
        assert main(["inspect", str(tmp_path / "a.csv"), *flags]) == 0
        assert rb"TGF\u03b2_1" in output.buffer.getvalue()


def test_options_from_text():
    flags = typed(ReadOptions, {"set-aside": "a, b", "header": "false"})
    assert validated(ReadOptions, flags, "reading") == ReadOptions(set_aside=("a", "b"), header=False)
    with pytest.raises(InputError, match="Did you mean 'sheet'"):
        validated(ReadOptions, {"shet": "1"}, "reading")
    with pytest.raises(InputError, match="decimal=dot is not valid"):
        validated(ReadOptions, {"decimal": "dot"}, "reading")


def test_inspect_command(tmp_path, capsys):
    path = tmp_path / "counts.csv"
    path.write_text("gene,symbol,a,b\nE1,A,1.5,\nE2,B,3,4\n")
    assert main(["inspect", str(path), "--json", "--id-column", "symbol"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert [report[key] for key in ("kind", "genes", "samples", "missing")] == ["expression", 2, 2, 1]
    assert report["preview"] == {"genes": ["A", "B"], "samples": ["a", "b"], "values": [[1.5, None], [3, 4]]}
    assert main(["inspect", str(path)]) == 0
    assert "E1  1.5  NA" in capsys.readouterr().out
    assert main(["inspect", str(tmp_path / "absent")]) == 2
    assert "absent: There is no such file" in capsys.readouterr().err


def test_inspect_and_infer_take_the_same_reading_flags(tmp_path, capsys):
    path = tmp_path / "counts.txt"
    rows = np.random.default_rng(0).integers(1001, 9999, (3, 12)).tolist()
    path.write_text(
        "".join(f"{name}\t" + "\t".join(f"{n:,}" for n in row) + "\n" for name, row in zip("ABC", rows, strict=True))
    )
    flags = ["--decimal", "Point", "--header", "false", "--read", "expression.set-aside=C"]
    assert main(["inspect", str(path), "--json", *flags]) == 0
    assert json.loads(capsys.readouterr().out)["preview"]["values"] == [row[:10] for row in rows[:2]]
    assert main(["infer", str(path), "--method", "correlation", "--dry-run", *flags]) == 0
    assert "2 x 12" in capsys.readouterr().out


def test_every_container_gives_the_same_network():
    networks = {
        name: regloom.infer(data, "correlation", threads=1).edges[["regulator", "target", "score", "selected"]]
        for name, data in MATRICES.items()
    }
    assert len(networks["tsv"]) == 21
    for name, edges in networks.items():
        pd.testing.assert_frame_equal(edges, networks["tsv"], obj=name)


def test_only_damage_is_called_damage():
    with pytest.raises(DamagedFile):
        read_expression(MATRICES["gzip"][:-9])
    with pytest.raises(InputError) as refusal:
        read_expression(b"gene,a\n")
    assert not isinstance(refusal.value, DamagedFile)


def test_inspect_does_not_wait_for_pandas(tmp_path):
    (tmp_path / "counts").write_bytes(MATRICES["tsv"])
    code = "import sys; from regloom.cli import main; sys.exit(main(sys.argv[1:]) or 'pandas' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", code, "inspect", tmp_path / "counts"], capture_output=True).returncode
        == 0
    )


@pytest.mark.parametrize("kind", SPECIMENS)
def test_every_kind_can_be_inspected(kind, tmp_path, capsys):
    (tmp_path / "file").write_bytes(next(iter(SPECIMENS[kind].values())))
    assert main(["inspect", str(tmp_path / "file"), "--kind", kind]) == 0
    assert len(capsys.readouterr().out.splitlines()) > 2
