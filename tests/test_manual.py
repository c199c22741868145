"""The manual's examples run, and its links lead somewhere."""

import argparse
import gzip
import re
import shlex
from importlib import import_module
from pathlib import Path

import pandas as pd
import pytest

import regloom
from regloom.cli import main
from regloom.engines.registry import ENGINES
from regloom.resources.example import write_example

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(text, language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL))


def examples(page, language):
    return blocks((ROOT / "docs" / page).read_text(), language)


def links(page):
    return re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text())


REAL_STUDY, SIMULATED = (ROOT / "docs/tutorial.md").read_text().split("\n## Simulated studies")


def test_the_tutorials_real_study_names_its_driver(tmp_path, monkeypatch, shared):
    """Counts by symbol and a local prior stand in for the resources that a reader fetches."""
    monkeypatch.chdir(tmp_path)
    counts = gzip.decompress((shared / "data/airway/expression.tsv.gz").read_bytes())
    Path("airway_rawcounts.csv").write_bytes(counts.replace(b"\t", b","))
    Path("samples.csv").write_text(blocks(REAL_STUDY, "csv"))
    prior = shlex.join(["--prior", str(shared / "resources/collectri/human.tsv.gz")])
    for line in blocks(REAL_STUDY, "sh").splitlines():
        assert main(shlex.split(line.replace("--resources human", prior))[1:]) == 0, line
    assert pd.read_excel("results.xlsx", engine="openpyxl").regulator[0] == "NR3C1"
    assert "Dexamethasone in airway cells" in Path("report.html").read_text()


def test_the_tutorials_simulated_studies_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for line in filter(None, blocks(SIMULATED, "sh").splitlines()):
        assert main(shlex.split(line)[1:]) == 0, line
    exec(blocks(SIMULATED, "python"), {})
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


@every_page
def test_every_command_has_flags_that_exist(page):
    """Many examples name files of the reader's own, and so cannot be run."""
    code = "".join(re.findall(r"```\w*\n(.*?)```", page.read_text(), re.DOTALL)).replace("\\\n", " ")
    for command, arguments in re.findall(r"^regloom (\w+)(.*)", code, re.MULTILINE):
        parser = argparse.ArgumentParser(allow_abbrev=False)
        import_module(f"regloom.cli.{command}").configure(parser)
        assert parser.parse_known_args(shlex.split(arguments, comments=True))[1] == []


@every_page
def test_links_lead_to_a_page_and_a_heading(page):
    for name, anchor in links(page):
        target = page.parent / name if name else page
        assert target.exists(), name
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else [""]
        anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
        assert anchor in anchors, f"{name}#{anchor}"


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    readme, *others = PAGES
    assert set(others) <= {ROOT / name for name, _ in links(readme)}
    linked = {(page.parent / name).resolve() for page in PAGES for name, _ in links(page)}
    assert {picture.resolve() for picture in ROOT.glob("docs/images/*")} <= linked
