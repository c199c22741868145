import io
import sys
import time

from regloom.cli import main
from regloom.cli.progress import progress_bar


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
