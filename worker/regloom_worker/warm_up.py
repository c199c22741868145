"""Paying ahead of time for what a process's first job would wait for: imports, kernels and libraries' first use.

The supervisor imports this module and needs no numerics, so those are imported where they are used.
"""

import gc
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Literal

WarmUp = Literal["imports", "default method", "every method"]


def warm_up(extent: WarmUp) -> None:
    from regloom.pipeline import warming
    from regloom.pipeline.goals import GOALS

    import_module("regloom_worker.handlers")
    list(GOALS.values())  # A goal is imported when it is first looked up.
    if extent != "imports":
        warming.warm_up(everything=extent == "every method")
    if extent == "default method":
        _run_example()
    gc.collect()
    gc.freeze()  # What is loaded stays, so later collections need not walk it.


def _run_example() -> None:
    from regloom.io.inspection import summarise
    from regloom.pipeline.goals import parse_options
    from regloom.pipeline.loading import load_inputs
    from regloom.pipeline.running import prepare_inputs, run
    from regloom.prepare.overview import overview
    from regloom.resources.example import write_example

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        files = write_example(Path(folder))
        inputs = load_inputs({"expression": files["expression"], "regulators": files["regulators"]}, {})
    summarise(inputs.expression)
    options = parse_options()
    prepared = prepare_inputs(inputs, options)
    if prepared.study:
        overview(prepared.study)
    run(prepared.plan(), options)
