"""Submitting, cloning and checking runs."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from regloom import __version__
from regloom.core.errors import InputError
from regloom.core.record import Notice
from regloom.core.roles import GoalName, by_role, role_of, slots
from regloom.engines.registry import DEFAULT_METHOD, ENGINES
from regloom.pipeline.goals import METHODS, parse_options
from regloom.pipeline.options import RunOptions
from regloom.regulons.settings import METHOD as ACTIVITY
from regloom.regulons.settings import ActivitySettings
from regloom.resources.catalogue import RESOURCES
from regloom.server import access
from regloom.server.accounts.credentials import digest
from regloom.server.datasets.tables import usable_dataset
from regloom.server.installation import Installation
from regloom.server.jobs.queue import enqueue
from regloom.server.jobs.waiting import transact, wait_for
from regloom.server.jobs.workers import live_workers
from regloom.server.models import LIBRARY, UNFINISHED, Dataset, Job, Run, RunInput, User
from regloom.server.quotas import check_quota
from regloom.server.resources.service import resource_inputs
from regloom.server.run_files import shared_input
from regloom.server.runs.schemas import Check, RunChanges, RunRequest, RunView
from regloom.server.runs.views import describe_run


@dataclass(frozen=True)
class Draft:
    """A run whose options are valid and whose inputs the user may use."""

    options: RunOptions
    inputs: dict[str, RunInput]
    name: str
    project_id: str
    parent_id: str | None = None
    if_few_samples: RunOptions | None = None
    """Takes the place of `options` if the data turns out too small for inference."""
    notices: Sequence[Notice] = ()

    @property
    def payload(self) -> dict[str, Any]:
        """What the job that checks or prepares it is told."""
        return {
            "readings": {slot: given.reading.id for slot, given in self.inputs.items()},
            "if_few_samples": self.if_few_samples and self.if_few_samples.model_dump(mode="json"),
            "resources": {
                slot: given.dataset_id for slot, given in self.inputs.items() if given.dataset_id in RESOURCES
            },
            "notices": [notice.model_dump() for notice in self.notices],
        }

    @property
    def reading_jobs(self) -> set[str]:
        return {given.reading.job.id for given in self.inputs.values()}


def draft_run(session: Session, user: User, request: RunRequest) -> Draft:
    notices: list[Notice] = []
    if request.resources:
        found = access.find(session, user, Dataset, request.expression).reading
        goals = {METHODS.get(request.method, "infer")} if request.method else set(METHODS.values())
        added, notices = resource_inputs(session, user, request.resources, goals, found, request.datasets())
        request = request.model_copy(update=added)
    options, if_few = _options(request)
    inputs = _named_inputs(session, user, request, METHODS[(if_few or options).method])
    matrix = session.get_one(Dataset, request.expression)
    project_id = _project(session, user, request.project, matrix.project_id)
    name = request.name or matrix.name[:170] + ("" if if_few else f" ({options.method})")
    return Draft(options, inputs, name, project_id, if_few_samples=if_few, notices=notices)


def _options(request: RunRequest) -> tuple[RunOptions, RunOptions | None]:
    """With a prior or evidence and no method, the settings decide between inference and activity, or else the data."""
    given = request.options()
    named = set(request.settings or ())
    has_targets = bool({"prior", "evidence"} & request.datasets().keys())
    if request.method or not has_targets or not named <= ActivitySettings.model_fields.keys():
        return parse_options(**given), None
    activity = parse_options(**request.model_copy(update={"method": ACTIVITY}).options())
    if named <= ENGINES[DEFAULT_METHOD].settings.model_fields.keys():
        return parse_options(**given), activity
    return activity, None


def draft_clone(session: Session, user: User, run_id: str, changes: RunChanges) -> Draft:
    run = access.find(session, user, Run, run_id)
    options = parse_options(**_changed(run.options, changes.options()))
    goal = METHODS[options.method]
    inputs = _named_inputs(session, user, changes, goal)
    for old in session.scalars(select(RunInput).filter_by(run_id=run.id)):
        if role_of(old.role).name in changes.model_fields_set:
            continue
        now_in = shared_input(session, user, run, old)
        inputs[old.role] = RunInput(role=old.role, reading=old.reading, dataset_id=old.dataset_id, project_id=now_in)
    if "expression" not in inputs:
        raise InputError("A run needs an expression matrix.")
    notices: list[Notice] = []
    if changes.resources:
        given = by_role({slot: each.dataset_id or "" for slot, each in inputs.items()})
        added, notices = resource_inputs(session, user, changes.resources, [goal], inputs["expression"].reading, given)
        inputs = {slot: each for slot, each in inputs.items() if role_of(slot).name not in added}
        inputs |= _named_inputs(session, user, RunChanges.model_validate(added), goal)
    project_id = _project(session, user, changes.project, run.project_id)
    return Draft(options, inputs, changes.name or f"{run.name[:190]} (clone)", project_id, run.id, notices=notices)


async def submit(
    here: Installation,
    user: User,
    request: RunChanges,
    draft: Callable[[Session], Draft],
    key: str | None,
    wait: float,
) -> RunView:
    """Queue a run. If its preparation refuses it within `wait` seconds, the caller gets that and no run remains."""

    def add(session: Session) -> tuple[str, bool]:
        return _add(session, here, user, request, draft(session), key)

    try:
        run_id, worth_waiting = await transact(here, add)
    except IntegrityError:
        # The same key, sent twice at once. This time the other request's run is found.
        run_id, worth_waiting = await transact(here, add)

    def preparation(session: Session) -> Job | None:
        """The job that prepares the data, until the run has passed its checks and so has an estimate."""
        jobs = select(Job).where(Job.run_id == run_id, Job.state != "succeeded")
        run = session.get(Run, run_id)
        return session.scalar(jobs.limit(1)) if run and not run.estimate else None

    job = await wait_for(
        here, preparation, lambda job: not job or job.state not in UNFINISHED, wait if worth_waiting else 0
    )
    if worth_waiting and job and job.refused:
        await transact(here, lambda session: session.execute(delete(Run).filter_by(id=run_id)))
        raise InputError(job.error)
    return await transact(here, lambda session: describe_run(session, access.find(session, user, Run, run_id)))


def start_check(session: Session, user: User, request: RunRequest) -> str:
    """The id of the job that answers this dry run, which may have been asked for before."""
    draft = draft_run(session, user, request)
    payload = draft.payload | {"options": draft.options.model_dump(mode="json")}
    key = _fingerprint(__version__, user.id, payload)
    earlier = select(Job.id).where(Job.key == key, Job.state.in_((*UNFINISHED, "succeeded")))
    job = Job(kind="check", user_id=user.id, reading_id=payload["readings"]["expression"], payload=payload, key=key)
    return session.scalar(earlier.limit(1)) or enqueue(session, job, after=draft.reading_jobs).id


def check_answer(session: Session, job_id: str) -> Check:
    job = session.get(Job, job_id)
    if job is None or job.state in UNFINISHED:
        return Check(ready=False)
    return Check.model_validate(job.result or {"refusal": job.error})


def _add(
    session: Session, here: Installation, user: User, request: RunChanges, draft: Draft, key: str | None
) -> tuple[str, bool]:
    """The run's id, and whether its preparation can be expected to start now."""
    fingerprint = _fingerprint(draft.parent_id, request.model_dump(mode="json", exclude_unset=True))
    if key and (earlier := session.scalar(select(Run).filter_by(user_id=user.id, idempotency_key=key))):
        if earlier.request_digest != fingerprint:
            raise InputError("This Idempotency-Key was already used for a different run.")
        return earlier.id, False
    check_quota(session, here, user.id)
    run = Run(
        project_id=draft.project_id,
        user_id=user.id,
        name=draft.name,
        tags=request.tags,
        options=draft.options.model_dump(mode="json"),
        parent_id=draft.parent_id,
        idempotency_key=key,
        request_digest=fingerprint,
    )
    session.add(run)
    session.flush()
    for given in draft.inputs.values():
        given.run_id = run.id
        session.add(given)
    job = Job(kind="prepare", user_id=user.id, run_id=run.id, payload=draft.payload)
    enqueue(session, job, after=draft.reading_jobs)
    return run.id, all(given.reading.table_file for given in draft.inputs.values()) and bool(live_workers(session))


def _named_inputs(session: Session, user: User, request: RunChanges, goal: GoalName) -> dict[str, RunInput]:
    inputs = {}
    for slot, role, dataset_id in slots(request.datasets()):
        found = usable_dataset(session, user, dataset_id, *role.kinds(goal))
        inputs[slot] = RunInput(role=slot, reading=found.reading, dataset_id=found.id, project_id=found.project_id)
    return inputs


def _project(session: Session, user: User, named: str | None, beside: str) -> str:
    if named is None and beside != LIBRARY and access.may_edit(session, user, beside):
        return beside
    return access.destination(session, user, named)


def _changed(old: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Settings change one by one, except that another method starts from its own defaults."""
    same_method = changes.get("method") in (None, old["method"])
    new = old | {name: value for name, value in changes.items() if value is not None}
    new["settings"] = (old["settings"] if same_method else {}) | (changes.get("settings") or {})
    new["preparation"] = old["preparation"] | (changes.get("preparation") or {})
    return new


def _fingerprint(*parts: object) -> str:
    return digest(json.dumps(parts, sort_keys=True))
