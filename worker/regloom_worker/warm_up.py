"""A job's first use of a library costs more than a small job itself, so the nursery pays it once for every child."""

import tempfile
from pathlib import Path

from regloom.io.inspection import summarise
from regloom.pipeline.loading import load_inputs
from regloom.pipeline.options import RunOptions
from regloom.pipeline.running import run
from regloom.prepare.overview import overview
from regloom.prepare.workflow import prepare
from regloom.resources.example import write_example


def rehearse() -> None:
    """Read, prepare and run the example, and keep nothing of it."""
    with tempfile.TemporaryDirectory() as folder:
        files = write_example(Path(folder))
        inputs = load_inputs({"expression": files["expression"], "regulators": files["regulators"]}, {})
    summarise(inputs.expression)
    study = prepare(inputs)
    overview(study)
    run(study, RunOptions.parse())
