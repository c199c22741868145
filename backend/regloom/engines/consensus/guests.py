"""Members that fit a whole network by their own plan. They run once, on the data as given."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from pydantic import JsonValue

from regloom.core.arrays import Arrays, array_text, prefixed, section, text_array
from regloom.core.context import Context
from regloom.core.network import Edges
from regloom.core.record import Complex, Model, Notice
from regloom.engines.base import Done, Plan, Result, Task
from regloom.stats.pairs import pairs_to_keep


class _Words(Model):
    columns: dict[str, str]
    fitted: dict[str, JsonValue]
    notices: tuple[Notice, ...]
    complexes: tuple[Complex, ...]


@dataclass(frozen=True)
class _Own(Mapping[str, Arrays]):
    """A guest's finished tasks, under the names that it gave them."""

    done: Done
    prefix: str

    def __getitem__(self, name: str) -> Arrays:
        return self.done[self.prefix + name]

    def __iter__(self) -> Iterator[str]:
        return (name.removeprefix(self.prefix) for name in self.done if name.startswith(self.prefix))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _uncut(context: Context) -> Context:
    """Asking for a shorter table must not change what a guest contributes."""
    return replace(context, max_edges=pairs_to_keep(context))


def guest_tasks(name: str, plan: Plan) -> list[Task]:
    """The plan's tasks, then one called `name` that stores its result."""
    prefix = f"{name}-"

    def run(task: Task, context: Context, done: Done) -> Arrays:
        return task.run(_uncut(context), _Own(done, prefix))

    def finish(context: Context, done: Done) -> Arrays:
        result = plan.finish(_uncut(context), _Own(done, prefix))
        words = _Words.model_validate({field: getattr(result, field) for field in _Words.model_fields})
        stored = {"words": text_array(words.model_dump_json())}
        return (
            stored | prefixed("edges", result.edges.best(len(result.edges)).columns) | prefixed("model", result.model)
        )

    tasks = [
        Task(prefix + task.name, partial(run, task), task.seconds, tuple(prefix + other for other in task.after))
        for task in plan.tasks
    ]
    return [*tasks, Task(name, finish, plan.seconds, tuple(task.name for task in tasks))]


def guest_result(arrays: Arrays) -> Result:
    words = _Words.model_validate_json(array_text(arrays["words"]))
    return Result(Edges.from_columns(section("edges", arrays)), model=section("model", arrays), **dict(words))
