"""What a run can be for. Python, the command line, `rerun` and the server's jobs all go through this registry."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from typing import Any, cast

from regloom.core.arrays import LazyMapping
from regloom.core.design_spec import DesignSpec
from regloom.core.errors import InputError
from regloom.core.network import Network
from regloom.core.record import Model, NameMatch, Notice, Record, Step
from regloom.core.roles import GoalName
from regloom.core.validation import validated
from regloom.core.words import quoted
from regloom.engines.base import Plan
from regloom.engines.registry import DEFAULT_METHOD, ENGINES
from regloom.pipeline.options import RunOptions
from regloom.prepare.inputs import Inputs
from regloom.prepare.settings import Preparation
from regloom.prepare.study import Study
from regloom.quality.result import SampleQuality
from regloom.regulons.outcome import ContrastSummary

INTERPRETER_BYTES = 250_000_000
"""What Python and the libraries take before any data is read."""


@dataclass(frozen=True)
class Prepared:
    """Data that has passed a goal's preparation. A dry run shows this, with the plan's cost."""

    plan: Callable[[], Plan[Network]]
    """Raises InputError if the method does not suit the data. The plan's `memory` is the whole process's."""
    steps: tuple[Step, ...]
    matches: tuple[NameMatch, ...]
    notices: tuple[Notice, ...]
    study: Study | None = None
    """The prepared values, unless they are streamed, as cells are for activity."""
    contrasts: tuple[ContrastSummary, ...] = ()
    design: DesignSpec | None = None
    """Of an activity run on samples or cells."""
    quality: SampleQuality | None = None
    """Of bulk samples whose activity is scored."""
    timings: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Cost:
    seconds: float = 0
    """On one core."""
    memory: int = 0
    """Peak bytes."""


@dataclass(frozen=True)
class Goal:
    """A kind of run. Its inputs are the roles in core/roles.py that name it."""

    name: GoalName
    settings: Callable[[str], type[Model]]
    """The settings of one of its methods."""
    prepare: Callable[[Inputs, RunOptions], Prepared]
    describe: Callable[[Record], list[str]]
    """The sentences for a paper's methods section that follow the preparation."""
    cite: Callable[[Record], list[str]]
    arguments: Callable[[Record], list[str]]
    """What its command needs to repeat a run, besides the files, the preparation and the seed."""
    stage: str
    """What a run is doing once the data is prepared, for the progress bar."""
    timing: str
    """The name of that stage among the record's timings."""
    to_save_memory: str
    """Advice for a run that would not fit."""
    resume: Callable[[Study, RunOptions], Plan[Network]] | None = None
    """The plan from a stored study, so that workers can share its tasks. Without it, one job does the whole run."""
    whole_cost: Callable[[Inputs, RunOptions], Cost] = lambda *_: Cost()
    """Of that one job, from the inputs' sizes alone, so that a long run can wait its turn before it is prepared."""


_GOALS: dict[GoalName, tuple[str, Collection[str]]] = {
    "infer": ("regloom.pipeline.inference", ENGINES),
    "activity": ("regloom.pipeline.activity", ("activity",)),
}
"""The module whose `GOAL` it is, and its methods. A run imports only its own goal."""


def _load(module: str) -> Goal:
    return cast(Goal, import_module(module).GOAL)


GOALS: Mapping[str, Goal] = LazyMapping({name: partial(_load, module) for name, (module, _) in _GOALS.items()})


class _Methods(Mapping[str, GoalName]):
    """A view rather than a copy, so that it has an engine that is registered after this module is imported."""

    def __getitem__(self, method: str) -> GoalName:
        for name, (_, methods) in _GOALS.items():
            if method in methods:
                return name
        raise KeyError(method)

    def __iter__(self) -> Iterator[str]:
        return (method for _, methods in _GOALS.values() for method in methods)

    def __len__(self) -> int:
        return sum(len(methods) for _, methods in _GOALS.values())


METHODS: Mapping[str, GoalName] = _Methods()
"""Each method's goal. A network that was imported or combined has a method that is not among them."""


def goal_of(method: str) -> Goal:
    """A stored network whose method this release lacks was inferred."""
    return GOALS[METHODS.get(method, "infer")]


def parse_options(
    *,
    method: str | None = None,
    settings: Mapping[str, Any] | None = None,
    preparation: Preparation | Mapping[str, Any] | None = None,
    seed: int | None = None,
    max_edges: int | None = None,
) -> RunOptions:
    """Check what a user typed, and fill in every default."""
    name = (method or DEFAULT_METHOD).strip().lower()
    if name not in METHODS:
        raise InputError(f"Unknown method {quoted(name)}. The methods are {', '.join(ENGINES)}.")
    if not isinstance(preparation, Preparation):
        preparation = validated(Preparation, preparation or {}, "preparation")
    if name in ENGINES and ENGINES[name].needs == "time" and preparation.times_from_names == "auto":
        preparation = preparation.model_copy(update={"times_from_names": "always"})
    given = {
        "method": name,
        "settings": validated(goal_of(name).settings(name), settings or {}, name).model_dump(mode="json"),
        "preparation": preparation,
        "seed": seed,
        "max_edges": max_edges,
    }
    return validated(RunOptions, {key: value for key, value in given.items() if value is not None}, "the run")
