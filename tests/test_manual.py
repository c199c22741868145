"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

import regloom
from regloom.cli import main
from regloom.engines.registry import ENGINES
from regloom.resources.example import write_example

ROOT = Path(__file__).parents[1]


def examples(page, language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL))


def test_the_tutorial_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for line in filter(None, examples("tutorial.md", "sh").splitlines()):
        assert main(shlex.split(line)[1:]) == 0, line
    exec(examples("tutorial.md", "python"), {})
    assert "the model moves" in capsys.readouterr().out


def test_the_activity_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for line in (examples("activity.md", "sh") + examples("single-cells.md", "sh")).splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
    exec(examples("activity.md", "python"), {})
    assert "Strongest in 1h vs 0h: TF01" in capsys.readouterr().err


def test_the_example_engine_runs_from_one_registry_line(tmp_path, monkeypatch):
    module = {"__name__": __name__}
    exec(examples("adding-an-engine.md", "python"), module)
    monkeypatch.setitem(ENGINES, "nearest", module["ENGINE"])
    files = write_example(tmp_path)
    result = regloom.infer(files["expression"], "nearest", regulators=files["regulators"], settings={"least": 0.5})
    assert result.evaluate(files["reference"]).selected.precision > 0.7
    assert "most correlated regulator" in result.methods


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda page: page.name)
def test_links_lead_to_a_page_and_a_heading(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings], name
