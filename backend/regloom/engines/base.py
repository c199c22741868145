"""What an engine is: settings, a plan of pure functions, and the words that describe it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, Literal

from typing_extensions import TypeVar

from regloom.core.arrays import Arrays
from regloom.core.context import Context
from regloom.core.fitted import Fitted
from regloom.core.network import Edges
from regloom.core.problem import Problem
from regloom.core.record import Complex, Model, Notice
from regloom.core.result_tables import ResultTable

Settings = TypeVar("Settings", bound=Model)

Done = Mapping[str, Arrays]
"""The results of finished tasks, by task name. A lookup may read from disk."""


@dataclass(frozen=True)
class Result:
    """What a plan's last step returns."""

    edges: Edges
    """At least the best `context.max_edges`, in any order."""
    columns: Mapping[str, str]
    """A plain sentence for `score`, `selected`, the p- and q-values if given, and each extra column."""
    fitted: Fitted = field(default_factory=Fitted)
    notices: tuple[Notice, ...] = ()
    complexes: tuple[Complex, ...] = ()
    model: Arrays = field(default_factory=dict)
    tables: Mapping[str, ResultTable] = field(default_factory=dict)


Finished = TypeVar("Finished", default=Result, covariant=True)
"""What a plan ends in: a `Result` for an engine, and a `Network` for a whole run."""


@dataclass(frozen=True)
class Task:
    """A share of a run that any worker can do."""

    name: str
    run: Callable[[Context, Done], Arrays]
    seconds: float
    """Expected time on one core."""
    after: tuple[str, ...] = ()
    """The tasks whose results it reads. They come earlier in the plan."""


@dataclass(frozen=True)
class Plan(Generic[Finished]):
    """A run, as tasks and a last step, with what they are expected to cost."""

    finish: Callable[[Context, Done], Finished]
    seconds: float
    """Expected time of `finish` on one core."""
    memory: int
    """Expected peak bytes of any one task or of `finish`, beyond the problem itself."""
    tasks: tuple[Task, ...] = ()
    notices: tuple[Notice, ...] = ()
    """What is known before the run, such as which members join a consensus."""
    uses: frozenset[Literal["ppi", "prior", "groups", "time", "perturbations"]] = frozenset()
    """The optional inputs that shape the result. The pipeline reports the others as unused."""

    @property
    def total_seconds(self) -> float:
        return self.seconds + sum(task.seconds for task in self.tasks)


@dataclass(frozen=True)
class Engine(Generic[Settings]):
    """A method, as the registry lists it."""

    name: str
    title: str
    summary: str
    """A sentence or two that help a biologist choose."""
    settings: type[Settings]
    plan: Callable[[Problem, Settings], Plan]
    """Cheap, and the same in every process. Raises InputError when the problem does not suit the method."""
    describe: Callable[[Settings, Fitted], str]
    """The sentences for a paper's methods section, from the settings and what was fitted."""
    citations: tuple[str, ...]
    """Every paper that the method can rest on."""
    needs: Literal["time"] | None = None
    cite: Callable[[Settings, Fitted], tuple[str, ...]] | None = None
    """The papers behind one run, from its settings and what was fitted. Without it, a run cites all of `citations`."""

    def cited(self, settings: Settings, fitted: Fitted) -> tuple[str, ...]:
        """The papers that a run with these settings and this fit should cite."""
        return self.cite(settings, fitted) if self.cite else self.citations
