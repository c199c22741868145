"""The recipes for other tools run as the manual gives them."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from ndex2.cx2 import RawCX2NetworkFactory

from regloom.cli import main
from regloom.resources.example import write_example

BLOCKS = re.findall(r"```(\w+)\n(.*?)```", (Path(__file__).parents[1] / "docs/recipes.md").read_text(), re.DOTALL)
RECIPES = {wanted: "".join(code for language, code in BLOCKS if language == wanted) for wanted, _ in BLOCKS}


@pytest.fixture(autouse=True)
def in_the_example(tmp_path, monkeypatch):
    write_example(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


def printed_by(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    return subprocess.run([program, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def test_r():
    Path("recipe.R").write_text(RECIPES["r"])
    printed = printed_by("Rscript", "recipe.R")
    assert " vs 0h" in printed
    assert "TF01" in printed


def test_snakemake():
    Path("Snakefile").write_text(RECIPES["snakemake"])
    printed_by("snakemake", "--cores", "1")
    assert {path.name for path in Path("results").iterdir()} == {"edges.tsv", "run.json", "report.html"}


@pytest.mark.filterwarnings("default")
def test_decoupler():
    pytest.importorskip("decoupler")
    exec(RECIPES["python"], names := {})
    assert names["scores"]["TF01"].corr(names["samples"]["TF01"]) > 0.5


def test_cytoscape():
    assert main(shlex.split(RECIPES["sh"])[1:]) == 0
    edges = RawCX2NetworkFactory().get_cx2network("network.cx2").get_edges()
    assert {edge["v"]["is_selected"] for edge in edges.values()} == {True}
