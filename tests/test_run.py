"""`run.py`, which must find a Python that will do, or say plainly that there is none."""

import ast
import runpy
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / "run.py"


@pytest.fixture
def script(tmp_path):
    names = runpy.run_path(str(SCRIPT))["install"].__globals__
    names |= {"VENV": tmp_path / ".venv", "PYTHON": tmp_path / ".venv" / "python"}
    return names


def test_an_old_python_can_read_it():
    assert ast.parse(SCRIPT.read_text(), feature_version=(3, 7))


def test_with_only_an_old_python_it_says_what_to_install_and_makes_nothing(script):
    script["version_of"] = lambda *_: "3.9"
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 to .* this is 3\.9\. Install"):
        script["install"]("")
    assert not script["VENV"].exists()


def test_an_environment_of_an_old_python_is_made_again_with_a_newer_one(script, monkeypatch):
    commands = []
    script["VENV"].mkdir()
    (script["VENV"] / "left over").touch()
    script["version_of"] = lambda *python: "3.12" if python[-1] in ("python3.12", "-3.12") else "3.9"
    monkeypatch.setattr(
        "subprocess.call", lambda words, **_: commands.append(words) or script["VENV"].mkdir(exist_ok=True)
    )
    script["install"]("")
    assert "3.12" in " ".join(commands[0])
    assert [path.name for path in script["VENV"].iterdir()] == ["app"]
