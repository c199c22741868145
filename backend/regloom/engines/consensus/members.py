"""Which methods take part in a run, and how one that has its own plan, such as `bayes`, runs inside the consensus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from regloom.core.arrays import Arrays, LazyMapping
from regloom.core.codec import pack
from regloom.core.context import Context
from regloom.core.errors import InputError
from regloom.core.problem import Problem
from regloom.core.record import Notice
from regloom.engines import boost
from regloom.engines.base import Done, Engine, Plan, Task
from regloom.engines.consensus import perturbations
from regloom.engines.consensus.perturbations import Experiment
from regloom.engines.consensus.settings import CommonSettings
from regloom.stats.pairs import pairs_to_keep
from regloom.stats.shortlists import SHORTEST

Methods = Mapping[str, Engine[Any]]

SCORERS = ("ggm", "boost")
"""The members that score the whitened profiles, in place of running by their own plan."""


@dataclass(frozen=True)
class Members:
    scorers: tuple[str, ...]
    """Those that score the whitened profiles."""
    plans: Mapping[str, Plan]
    """Of the others, which run with their default settings on the data as given."""
    memory: int
    """The most bytes that any of those needs, with a standardised copy of the matrix."""
    experiments: Sequence[Experiment]
    notices: tuple[Notice, ...]

    @classmethod
    def of(cls, problem: Problem, settings: CommonSettings, methods: Methods) -> Self:
        """Raises InputError if a method that was asked for does not suit the problem."""
        # A prior network may change the ranking afterwards, but no member's test.
        plans, notices, unaided = {}, [], problem if problem.prior is None else replace(problem, prior=None)
        for name in settings.engines or _suited(problem):
            try:
                plans[name] = methods[name].plan(unaided, methods[name].settings())
            except InputError as error:
                if settings.engines:
                    raise
                notices.append(Notice(code="member_left_out", message=f"The consensus leaves out {name}. {error}"))
        scorers = tuple(name for name in SCORERS if name in plans)
        plans = {name: plan for name, plan in plans.items() if name not in SCORERS}
        memory = max((plan.memory + problem.values.nbytes for plan in plans.values()), default=0)
        notices += [notice for plan in plans.values() for notice in plan.notices]
        experiments = perturbations.experiments(problem)
        if len(problem.design.perturbed):
            notices += perturbations.check(problem, experiments, trusted=settings.trust_perturbations)
        if "boost" in scorers:
            notices += boost.shortcuts(problem, boost.BoostSettings(shortlist=SHORTEST))
        members = cls(scorers, plans, memory, experiments, ())
        combined = Notice(code="consensus_members", message=f"The consensus combines {', '.join(members.names)}.")
        return replace(members, notices=(combined, *notices))

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.scorers, *["perturbation"] * bool(self.experiments), *self.plans)


def _suited(problem: Problem) -> list[str]:
    """The methods that take part unless the user names others."""
    names = list(SCORERS)
    if problem.ppi is not None:
        names.append("bayes")
    if problem.design.n_transitions:
        names.append("statespace")
    return names


def member_tasks(name: str, plan: Plan) -> list[Task]:
    """The plan's tasks, then one called `name` that packs its Result, with the best edges last."""
    prefix = f"{name}-"

    def uncut(context: Context) -> Context:
        """Asking for a shorter table must not change what a member contributes."""
        return replace(context, max_edges=pairs_to_keep(context))

    def own(done: Done) -> Done:
        """The member's finished tasks, under the names that it gave them."""
        keys = (key for key in done if key.startswith(prefix))
        return LazyMapping({key.removeprefix(prefix): partial(done.__getitem__, key) for key in keys})

    def run(task: Task, context: Context, done: Done) -> Arrays:
        return task.run(uncut(context), own(done))

    def finish(context: Context, done: Done) -> Arrays:
        result = plan.finish(uncut(context), own(done))
        return pack(replace(result, edges=result.edges.best(len(result.edges)).take(slice(None, None, -1))))

    tasks = [
        Task(prefix + task.name, partial(run, task), task.seconds, tuple(prefix + other for other in task.after))
        for task in plan.tasks
    ]
    return [*tasks, Task(name, finish, plan.seconds, tuple(task.name for task in tasks))]
