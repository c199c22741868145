"""The tables and options that a run's job starts from."""

from collections.abc import Mapping
from dataclasses import replace

from regloom.core.errors import InputError
from regloom.core.record import Notice
from regloom.core.roles import by_role, slots
from regloom.io.tables import Expression
from regloom.pipeline.choosing import FEW_SAMPLES, too_few_to_infer
from regloom.pipeline.goals import METHODS, goal_of
from regloom.pipeline.loading import gathered
from regloom.pipeline.options import RunOptions
from regloom.prepare.inputs import Inputs
from regloom.resources import bundles
from regloom.resources.catalogue import RESOURCES, Resource
from regloom.server.datasets.tables import check_reading, described, load_table
from regloom.server.jobs.work import Work
from regloom.server.models import ParsedUpload

_CHOSE_ACTIVITY = Notice(
    code="activity_by_default",
    message=f"Fewer than {FEW_SAMPLES} samples can seldom show which gene drives which, so the run scores the "
    "regulators' activity. Choose a method to infer a network all the same.",
)


def job_inputs(work: Work, options: RunOptions) -> tuple[Inputs, RunOptions]:
    """The inputs, and the options that suit them if the request left the method open."""
    payload = work.job.payload
    with work.here.sessions() as session:
        readings = {slot: session.get(ParsedUpload, name) for slot, name in payload["readings"].items()}
    if_few = RunOptions.model_validate(payload["if_few_samples"]) if payload.get("if_few_samples") else None
    readings, notices = _without_lost_resources(readings, payload.get("resources", {}))
    notices += [Notice.model_validate(notice) for notice in payload.get("notices", ())]
    tables = []
    for _, role, reading in slots(by_role(readings)):
        if reading is None:
            raise InputError(f"The {role.name} dataset has been deleted.")
        check_reading(reading, *role.kinds(METHODS[(if_few or options).method]))
        tables.append((role, described(role.name, reading), load_table(work.here.store, reading)))
    every = gathered([(file, table) for _, file, table in tables])
    if if_few and too_few_to_infer(every, options.preparation):
        options = if_few
        notices += [_CHOSE_ACTIVITY] if isinstance(every.expression, Expression) else []
    goal = goal_of(options.method)
    for role, file, _ in tables:
        if goal.name not in role.goals and not (file.resource and RESOURCES[file.resource.name].optional):
            notices.append(Notice(code=f"unused_{role.name}", message=f"{goal.stage} does not use {file.name}."))
    used = [(file, table) for role, file, table in tables if goal.name in role.goals]
    inputs = gathered(used)
    return replace(inputs, notices=(*notices, *inputs.notices)), options


def _without_lost_resources(
    readings: Mapping[str, ParsedUpload | None], resources: Mapping[str, str]
) -> tuple[dict[str, ParsedUpload | None], list[Notice]]:
    """Leave out the resources whose downloads failed, where the run can, and substitutes that are not needed."""
    reading_of = {name: readings[slot] for slot, name in resources.items()}

    def obstacle(resource: Resource) -> str:
        reading = reading_of[resource.name]
        if reading is None:
            return f"{resource.name} has been deleted from the library."
        return (reading.job.error or "Its download was cancelled.") if reading.job.state != "succeeded" else ""

    used, notices = bundles.usable([RESOURCES[name] for name in reading_of], obstacle)
    lost = reading_of.keys() - {each.name for each in used}
    return {slot: reading for slot, reading in readings.items() if resources.get(slot) not in lost}, notices
