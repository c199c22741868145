"""Compile every kernel ahead of the first real run, by running each method on a tiny simulated study."""

from dataclasses import replace
from typing import Literal, get_args, get_origin

import numpy as np

from regloom.core.errors import InputError
from regloom.core.problem import Design, Problem, ProteinPairs
from regloom.engines.registry import ENGINES
from regloom.pipeline.options import RunOptions
from regloom.pipeline.running import run
from regloom.pipeline.simulator import random_cell, time_courses
from regloom.prepare.study import Study

_GENES, _SERIES, _TIMES = 8, 4, 12


def warm_up(*, everything: bool = True) -> None:
    """Without `everything`, load only what a default run needs."""
    study = _tiny_study()
    run(study, RunOptions.parse())
    for name, engine in ENGINES.items() if everything else ():
        choices = [
            {setting: value}
            for setting, field in engine.settings.model_fields.items()
            if get_origin(field.annotation) is Literal
            for value in get_args(field.annotation)
            if value != field.default
        ]
        for settings in ({}, *choices):
            try:
                run(study, RunOptions.parse(method=name, settings=settings))
            except InputError:
                continue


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
