"""Compile every kernel ahead of the first real run, by running each method on a tiny simulated study."""

import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal, get_args, get_origin

import numpy as np

from regloom.core.errors import InputError
from regloom.core.problem import Design, Problem, ProteinPairs
from regloom.engines.registry import ENGINES
from regloom.pipeline.goals import parse_options
from regloom.pipeline.inference import plan_inference
from regloom.pipeline.loading import load_inputs
from regloom.pipeline.options import RunOptions
from regloom.pipeline.running import prepare_inputs, run
from regloom.prepare.study import Study
from regloom.regulons.settings import METHOD as ACTIVITY
from regloom.resources.example import write_example
from regloom.resources.simulator import random_cell, time_courses

_GENES, _SERIES, _TIMES = 8, 4, 12
"""A study so small that compiling is all that takes time, yet one that every method accepts."""


def warm_up(*, everything: bool = True) -> None:
    """Without `everything`, load only what a default run needs."""
    study = _tiny_study()
    _infer(study, parse_options())
    for method, settings in variants() if everything else ():
        with suppress(InputError):
            _infer(study, parse_options(method=method, settings=settings))
    if everything:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            cells = load_inputs({str(kind): path for kind, path in write_example(Path(folder), "cells").items()}, {})
        options = parse_options(method=ACTIVITY)
        run(prepare_inputs(cells, options).plan(), options)


def _infer(study: Study, options: RunOptions) -> None:
    run(plan_inference(study, options), options)


def variants() -> Iterator[tuple[str, dict[str, str]]]:
    """Each method with its defaults, and with each other choice of each setting."""
    for method, engine in ENGINES.items():
        yield method, {}
        for name, field in engine.settings.model_fields.items():
            choices = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
            yield from ((method, {name: choice}) for choice in choices if choice != field.default)


def _tiny_study() -> Study:
    rng, n_samples = np.random.default_rng(0), _SERIES * _TIMES
    cell = random_cell(_GENES, 4, rng)
    series, time = np.divmod(np.arange(n_samples), _TIMES)
    design = replace(
        Design.independent(n_samples), series=series, time=time.astype(np.float64), series_names=tuple("abcd")
    )
    values = time_courses(cell, _SERIES, _TIMES, rng).astype(np.float32)
    problem = Problem(values, cell.genes, np.arange(4), design, ProteinPairs(np.array([0, 2]), np.array([1, 3])))
    return Study(problem, tuple(map(str, range(n_samples))), ("",) * _GENES)
