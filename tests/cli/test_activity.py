"""`regloom activity`."""

import json
import shlex
from xml.etree import ElementTree

import pandas as pd
import pytest

import regloom
from regloom.cli import main
from regloom.core.record import Record
from regloom.pipeline.methods_text import command_line
from support.responses import DRIVER, bulk

HOSTILE = "=<b>dex</b>"


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    inputs = bulk([0, 1.5] * 3, condition=f"control {HOSTILE} " * 3, donor="a a b b c c")
    for role, frame in inputs.items():
        frame.to_csv(f"{role}.tsv", sep="\t", index=role == "expression")
    return inputs


def run(*words):
    return main(["activity", "expression.tsv", "--prior", "prior.tsv", *words])


def test_every_output(study, tmp_path, capsys):
    outputs = (
        "--per-sample each.csv --genes genes.tsv --network edges.sif --regulons sets.gmt --report page.html "
        "--record run.json"
    )
    assert run("--samples", "samples.tsv", "-o", "out.tsv", *outputs.split()) == 0
    table, expected = pd.read_csv("out.tsv", sep="\t"), regloom.activity(**study)
    assert table["score"].to_numpy() == pytest.approx(expected.table["score"].to_numpy())
    assert table["contrast"][0] == f"condition {HOSTILE} vs control"
    assert pd.read_csv("each.csv", index_col=0).shape == (6, 16)
    assert f"{DRIVER} (+" in capsys.readouterr().err
    assert (tmp_path / "edges.sif").read_text().startswith(DRIVER)
    again = regloom.activity(**study | {"prior": "sets.gmt"}).table
    assert again["score"].to_numpy() == pytest.approx(table["score"].to_numpy())
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "<b>dex" not in page
    assert "moderated t" in page
    assert (
        len(
            [ElementTree.fromstring("<svg" + part.partition("</svg>")[0] + "</svg>") for part in page.split("<svg")[1:]]
        )
        >= 4
    )


@pytest.mark.usefixtures("study")
def test_the_report_takes_a_title(tmp_path, capsys):
    for flag, page in (("-o", "page.html"), ("--report", "alone.html")):
        assert run("--samples", "samples.tsv", flag, page, "--title", "Airway & dex") == 0
        assert "<h1>Airway &amp; dex</h1>" in (tmp_path / page).read_text(encoding="utf-8")
    assert run("--samples", "samples.tsv", "-o", "out.tsv", "--title", "Airway") == 2
    assert "Add --report" in capsys.readouterr().err


@pytest.mark.usefixtures("study")
def test_the_recorded_command_repeats_the_run(tmp_path):
    words = [
        "--samples",
        "samples.tsv",
        "--contrast",
        f"condition:control:{HOSTILE}",
        "--blocks",
        "none",
        "--fdr",
        "0.1",
    ]
    assert run(*words, "-o", "first.tsv", "--record", "run.json", "-q") == 0
    record = Record.model_validate(json.loads((tmp_path / "run.json").read_text()))
    assert main(shlex.split(command_line(record))[1:]) == 0
    assert (tmp_path / "activity.tsv").read_text() == (tmp_path / "first.tsv").read_text()


@pytest.mark.usefixtures("study")
def test_a_dry_run_shows_the_contrasts(capsys):
    assert run("--samples", "samples.tsv", "--dry-run") == 0
    assert "vs control: 3 against 3" in capsys.readouterr().out


@pytest.mark.usefixtures("study")
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("-o out.tsv", "nothing to compare"),
        ("-o prior.tsv", "would overwrite an input"),
        ("-o out.xyz", "suffix must name the format"),
        ("--samples samples.tsv", "Say where to write"),
        ("--samples samples.tsv -o out.tsv --timing t.tsv", "gives no --timing table"),
    ],
)
def test_refusals_write_nothing(words, cause, tmp_path, capsys):
    assert run(*words.split()) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.glob("out*"))


@pytest.mark.usefixtures("study")
def test_a_run_without_targets_names_the_flag_that_fetches_them(capsys):
    assert main(["activity", "expression.tsv", "-o", "out.tsv"]) == 2
    assert "--resources human" in capsys.readouterr().err


@pytest.mark.usefixtures("study")
def test_h5ad_needs_no_contrast(tmp_path):
    assert run("-o", "out.h5ad", "-q") == 0
    assert (tmp_path / "out.h5ad").exists()
