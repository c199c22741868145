import io
import sys
import time

import pytest

from regloom.cli import main
from regloom.cli.progress import progress_bar
from regloom.resources.example import write_example


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_the_clock_is_drawn_again_while_no_progress_is_reported(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with progress_bar("work", quiet=False):
        deadline = time.monotonic() + 30
        while terminal.getvalue().count("spent") < 2 and time.monotonic() < deadline:
            time.sleep(0.05)
    assert terminal.getvalue().count("spent") >= 2
    assert "%" not in terminal.getvalue()


def test_a_run_names_its_stages_in_order_unless_it_is_quiet(monkeypatch, tmp_path):
    changes, prior = tmp_path / "changes.tsv", tmp_path / "prior.tsv"
    changes.write_text("gene\tlog2FoldChange\n" + "".join(f"G{gene}\t{gene / 10 - 3:.1f}\n" for gene in range(60)))
    prior.write_text("source\ttarget\n" + "".join(f"R{gene // 20}\tG{gene}\n" for gene in range(60)))
    words = ["activity", str(changes), "--prior", str(prior), "-o", str(tmp_path / "activity.tsv")]
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    assert main([*words, "-q"]) == 0
    assert terminal.getvalue() == ""
    assert main(words) == 0
    stages = ("reading the files", "preparing the data", "scoring the regulators", "writing the results")
    places = [terminal.getvalue().index(f"activity: {stage}") for stage in stages]
    assert places == sorted(places)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("progress")
    write_example(folder, "steady")
    for method in ("correlation", "mi"):
        outputs = [f"--output={folder / method}.tsv", f"--record={folder / method}.json"]
        assert main(["infer", str(folder / "expression.tsv"), f"--method={method}", "-q", *outputs]) == 0
    return folder


@pytest.mark.parametrize(
    ("words", "stages"),
    [
        (
            "infer expression.tsv --method mi -o a.tsv --report a.html",
            ["writing the results", "drawing the report"],
        ),
        ("infer expression.tsv --dry-run", ["reading the files", "preparing the data"]),
        (
            "rerun mi.json -o b.tsv --report b.html",
            ["finding the inputs", "writing the results", "drawing the report"],
        ),
        (
            "combine mi.tsv correlation.tsv -o c.tsv",
            ["reading the files", "ranking the edges", "writing the results"],
        ),
        ("evaluate mi.tsv reference.tsv", ["reading the files", "scoring the ranking"]),
        ("inspect expression.tsv", ["reading the file"]),
    ],
)
def test_every_command_that_can_take_long_names_its_stages(words, stages, folder, monkeypatch):
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    assert main(words.split()) == 0
    places = [terminal.getvalue().index(f": {stage}, ") for stage in stages]
    assert places == sorted(places)


def test_no_bar_runs_into_printed_edges(folder, monkeypatch, capfd):
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    assert main(["combine", "mi.tsv", "correlation.tsv", "-o", "-"]) == 0
    assert capfd.readouterr().out.startswith("regulator\t")
    assert "writing" not in terminal.getvalue()
