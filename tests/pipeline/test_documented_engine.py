import re
from pathlib import Path

import regloom
from regloom.engines.registry import ENGINES
from regloom.pipeline.example import write_example


def test_the_engine_in_the_manual_runs_from_one_registry_line(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/adding-an-engine.md").read_text()
    module = {"__name__": __name__}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], module)
    monkeypatch.setitem(ENGINES, "nearest", module["ENGINE"])
    files = write_example(tmp_path)
    result = regloom.infer(files["expression"], "nearest", regulators=files["regulators"], settings={"least": 0.5})
    assert result.evaluate(files["reference"]).selected.precision > 0.7
    assert "most correlated regulator" in result.methods
