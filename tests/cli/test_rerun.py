import json
import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import regloom
from regloom.cli import main
from regloom.core.digest import differences, digest
from regloom.resources.example import write_example


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_example(tmp_path / "data")


def test_a_run_is_repeated_only_on_its_own_inputs(files, tmp_path, capsys):
    options = "--method ggm --set fdr=0.2 --variable-genes 60 --seed 3 --max-edges 300 --orientation genes_in_rows"
    first = ["infer", str(files["expression"]), "--regulators", str(files["regulators"]), *options.split()]
    assert main([*first, "-qo", "first.tsv", "--record", "run.json"]) == 0

    def refusal(*flags):
        assert main(["rerun", "run.json", *flags]) == 2
        return capsys.readouterr().err

    (tmp_path / "data").rename("moved")
    assert "Cannot find the run's expression file, expression.tsv" in refusal()
    assert main(["rerun", "run.json", "--folder", "moved", "-q"]) == 0
    (tmp_path / "moved").rename("data")
    assert "overwrite an input" in refusal("--folder", "data", "-o", str(files["expression"]))
    assert "is not a record" in (main(["rerun", "first.tsv"]) and capsys.readouterr().err)
    shutil.copy(files["regulators"], "renamed.txt")
    files["regulators"].write_text("TF01\n")
    assert "is not the regulators file that the run read" in refusal("--folder", "data")
    assert main(["rerun", "run.json", "--folder", "data", "--input", "regulators=renamed.txt", "-o", "again.tsv"]) == 0
    assert (tmp_path / "again.tsv").read_bytes() == (tmp_path / "first.tsv").read_bytes()
    assert "after checking 2 inputs" in capsys.readouterr().err

    record = json.loads((tmp_path / "run.json").read_text())
    (tmp_path / "data/run.json").write_text(json.dumps(record | {"version": "0.1.0", "selected": 1}))
    notices = regloom.rerun("data/run.json", regulators="renamed.txt").record.notices
    assert [notice.code for notice in notices[:2]] == ["other_version", "other_result"]


def test_an_activity_run_is_repeated(files, tmp_path, capsys):
    samples = pd.read_csv(files["expression"], sep="\t", index_col=0).columns
    pd.DataFrame({"sample": samples, "group": ["a", "b"] * (len(samples) // 2)}).to_csv("sheet.csv", index=False)
    priors = ["--prior", str(files["reference"]), "--prior", str(shutil.copy(files["reference"], "more.tsv"))]
    first = ["activity", str(files["expression"]), *priors, "--samples", "sheet.csv", "--contrast", "group:b:a"]
    assert main([*first, "-qo", "first.tsv", "--record", "run.json"]) == 0
    assert main(["rerun", "run.json", "-qo", "again.tsv", "--report", "report.html"]) == 0
    assert (tmp_path / "again.tsv").read_bytes() == (tmp_path / "first.tsv").read_bytes()

    # With the groups exchanged behind the record's back, as many edges are selected, but every score changes its sign.
    pd.DataFrame({"sample": samples, "group": ["b", "a"] * (len(samples) // 2)}).to_csv("sheet.csv", index=False)
    record = json.loads((tmp_path / "run.json").read_text())
    next(file for file in record["inputs"] if file["role"] == "samples")["sha256"] = ""
    for changes, status in (({}, 1), ({"version": "0.1.0"}, 0), ({"digest": {}}, 0)):
        (tmp_path / "other.json").write_text(json.dumps(record | changes))
        capsys.readouterr()
        assert main(["rerun", "other.json"]) == status
        said = capsys.readouterr().err
        assert ("activity.score differs" in said) == ("digest" not in changes)
        assert ("The record is from regloom" in said) == bool(changes)
        assert "The result is the recorded one" not in said


def test_a_digest_passes_rounding_and_measures_a_change(files):
    network = regloom.infer(files["expression"], "correlation", max_edges=2000).network
    edges, rng = network.edges, np.random.default_rng(0)

    def differing(other):
        return differences(network.record.digest, digest(replace(network, edges=other)))

    rounded = replace(edges, score=edges.score * (1 + 1e-6 * rng.standard_normal(len(edges))))
    assert differing(rounded.take(rng.permutation(len(edges)))) == {}
    assert differing(replace(edges, score=edges.score * 1.02))["edges.score"] == pytest.approx(0.02, abs=0.015)
    assert "edges.score" in differing(replace(edges, target=np.append(edges.target[1::-1], edges.target[2:])))


@pytest.mark.parametrize("command", ["infer", "activity"])
def test_a_negative_number_of_threads_is_refused(files, capsys, command):
    flags = ["--prior", str(files["reference"]), "-o", "out.tsv", "--threads", "-3"]
    assert main([command, str(files["expression"]), *flags]) == 2
    assert "threads must be from 1" in capsys.readouterr().err


def test_a_table_in_memory_has_a_checksum_of_its_content(files):
    frame, names = pd.read_csv(files["expression"], sep="\t", index_col=0), ["TF01", "TF02"]
    first = regloom.infer(frame, "correlation", regulators=names)
    assert [len(file.sha256) for file in first.record.inputs] == [64, 64]
    assert regloom.rerun(first.record, expression=frame.copy(), regulators=names).edges.equals(first.edges)
    with pytest.raises(regloom.InputError, match="regulators was no file"):
        regloom.rerun(first.record, expression=frame)
    changed = frame.copy()
    changed.iloc[-1, -1] += 0.01
    for other in (changed, frame.rename(index={"G001": "X"})):
        with pytest.raises(regloom.InputError, match="checksum differs"):
            regloom.rerun(first.record, expression=other, regulators=names)
