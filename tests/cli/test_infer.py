import hashlib
import json
import shlex
import subprocess
import sys

import pandas as pd
import pytest

import regloom
from regloom.cli import main
from regloom.core.record import Record
from regloom.pipeline.methods_text import command_line


@pytest.fixture
def folder(tmp_path, monkeypatch):
    assert main(["example", str(tmp_path), "--name", "complexes"]) == 0
    monkeypatch.chdir(tmp_path)
    return tmp_path


def infer(options):
    return main(["infer", "expression.tsv", *shlex.split(options)])


def test_a_default_run_finds_the_example_network_and_records_its_inputs(folder, capsys):
    assert infer("-o edges.tsv --regulators regulators.txt --ppi ppi.tsv --record run.json") == 0
    edges = pd.read_csv("edges.tsv", sep="\t")
    assert " ".join(edges.columns[:8]) == "regulator target score sign directed selected p_value q_value"
    assert edges.score.is_monotonic_decreasing
    true = {frozenset(pair) for pair in pd.read_csv("reference.tsv", sep="\t").to_numpy()}
    selected = [frozenset(pair) for pair in edges[edges.selected][["regulator", "target"]].to_numpy()]
    assert sum(pair in true for pair in selected) > 0.7 * max(len(selected), len(true))
    listed = {frozenset(pair) for pair in pd.read_csv("ppi.tsv", sep="\t").to_numpy()}
    assert edges.ppi.tolist() == [frozenset(pair) in listed for pair in edges[["regulator", "target"]].to_numpy()]
    record = json.loads((folder / "run.json").read_text())
    assert record["inputs"][0]["sha256"] == hashlib.sha256((folder / "expression.tsv").read_bytes()).hexdigest()
    assert record["selected"] == len(selected)
    summary = capsys.readouterr().err
    assert record["verdict"]["headline"] in summary
    assert f"Most selected targets: {edges[edges.selected].regulator.value_counts().idxmax()} (" in summary


def test_the_recorded_command_repeats_the_run(folder):
    options = "--method PMI --set measure=CMI --variable-genes 40 --seed 3 --max-edges 99 --orientation genes_in_rows"
    assert infer(f"-o first.tsv --record run.json --regulators regulators.txt {options}") == 0
    command = command_line(Record.model_validate_json((folder / "run.json").read_text()))
    assert main(shlex.split(command)[1:]) == 0
    assert (folder / "edges.tsv").read_bytes() == (folder / "first.tsv").read_bytes()


def test_flags_pick_the_selected_edges_or_all(folder, capsys):
    def lines(options):
        assert infer(f"--method correlation --max-edges 2000 --record run.json -o {options}") == 0
        return (folder / options.split()[0]).read_text().count("\n")

    assert (
        lines("e.sif")
        == lines("e.tsv --selected-only") - 1
        == json.loads((folder / "run.json").read_text())["selected"]
    )
    assert "selected edges to e.sif. --all-edges writes all 2,000" in capsys.readouterr().err
    assert lines("e.sif --all-edges") == 2000


def test_python_gives_the_same_edges_from_a_shuffled_frame(folder):
    assert infer("-o edges.tsv --regulators regulators.txt --threads 1") == 0
    frame = pd.read_csv("expression.tsv", sep="\t", index_col=0).sample(frac=1, random_state=0).iloc[:, ::-1]
    result = regloom.infer(frame, regulators=(folder / "regulators.txt").read_text().split(), threads=2)
    result.write("python.tsv")
    assert (folder / "python.tsv").read_bytes() == (folder / "edges.tsv").read_bytes()
    assert len(result.selected) == result.record.selected
    assert f"regloom {regloom.__version__}" in result.methods


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-o e.tsv --method genie3", "Unknown method 'genie3'"),
        ("-o e.tsv --method pmi --set mesure=cmi", "Did you mean 'measure'?"),
        ("-o e.tsv --method pmi --set measure=big", "measure=big is not valid"),
        ("-o e.tsv --set measure", "NAME=VALUE"),
        ("-o e.tsv --seed -1", "seed=-1"),
        ("-o e.tsv --threads 0", "threads must be"),
        ("-o e.tsv --regulators absent.txt", "absent.txt"),
        ("-o e.tsv --organism 9606", "no such input"),
        ("-o e.tsv --method statespace --times-from-names never", "time"),
        ("-o e.png", "suffix must name the format"),
        ("-o absent/e.tsv", "folder absent does not exist"),
        ("-o expression.tsv", "would overwrite an input"),
        ("-o e.tsv --record e.tsv", "a file of its own"),
        ("", "Say where to write"),
    ],
)
def test_bad_input_gives_one_message_and_writes_nothing(folder, capsys, options, cause):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert infer(options) == 2
    message = capsys.readouterr().err
    assert cause in message
    assert message.count("\n") == 1
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("name", "separator"), [("e.csv", ","), ("e.tsv.gz", "\t"), ("E.CSV.GZ", ","), ("e.txt", "\t")]
)
def test_the_suffix_picks_the_separator_and_compression(folder, name, separator):
    assert infer("-o plain.tsv --method correlation") == infer(f"-o {name} --method correlation") == 0
    pd.testing.assert_frame_equal(pd.read_csv(name, sep=separator), pd.read_csv("plain.tsv", sep="\t"))


def test_a_time_course_gives_trajectories_predictions_and_an_evaluation(tmp_path, monkeypatch):
    main(["example", str(tmp_path), "--name", "timecourse"])
    monkeypatch.chdir(tmp_path)
    assert infer("-o e.tsv --samples samples.tsv --regulators regulators.txt --trajectories smooth.tsv") == 0
    result = regloom.infer("expression.tsv", samples="samples.tsv", regulators="regulators.txt")
    assert pd.read_csv("smooth.tsv", sep="\t").smoothed.tolist() == pytest.approx(result.trajectories.smoothed.tolist())
    best = result.selected.query("directed and sign == 1").iloc[0]
    change = {response.gene: response.change for response in result.what_if(best.regulator, max_genes=30).responses}
    assert change[best.target] < 0
    scores = result.evaluate("reference.tsv")
    assert scores.aupr > 3 * scores.chance


def test_a_dry_run_shows_matches_and_an_estimate(folder, capsys):
    assert infer("--regulators regulators.txt --dry-run") == 0
    shown = capsys.readouterr().out
    assert "regulators: 12 of 12 matched" in shown
    assert "GB of memory" in shown


def test_an_example_never_overwrites_files(folder):
    assert main(["example", str(folder)]) == 2


def test_help_lists_every_setting(capsys):
    with pytest.raises(SystemExit):
        main(["infer", "--help"])
    assert "measure=pmi|cmi" in capsys.readouterr().out


def test_the_top_level_help_loads_no_numerics():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "regloom", "--help"], capture_output=True, text=True
    )
    assert "infer" in run.stdout
    assert "numpy" not in run.stderr
    assert "pydantic" not in run.stderr
