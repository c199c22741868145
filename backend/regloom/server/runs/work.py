"""The jobs of a run: prepare the data, do batches of the method's tasks, and finish the network."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from sqlalchemy import select, update
from sqlalchemy.orm import Session, undefer

from regloom import __version__
from regloom.core.arrays import Arrays, LazyMapping, prefixed, save_arrays, section
from regloom.core.errors import InputError
from regloom.core.network import Network
from regloom.engines.base import Done, Plan
from regloom.io.tables import Expression
from regloom.pipeline.goals import Cost, Prepared, goal_of
from regloom.pipeline.options import RunOptions
from regloom.pipeline.questions import answerable
from regloom.pipeline.running import prepare_inputs, run, run_tasks
from regloom.prepare.overview import overview
from regloom.prepare.sheet import design_sheet
from regloom.prepare.study import Study
from regloom.server.jobs import job_table
from regloom.server.jobs.queue import enqueue
from regloom.server.jobs.work import Commit, Work
from regloom.server.jobs.workers import live_workers
from regloom.server.models import Job, Run
from regloom.server.quotas import size_text
from regloom.server.results import Placement, keep_tables, save_network, stage_tables
from regloom.server.runs.inputs import job_inputs
from regloom.server.runs.plans import resumed_plan
from regloom.server.runs.schemas import Check, Estimate
from regloom.server.runs.splitting import split
from regloom.server.store import Staged

_QUICK_SECONDS = 2
_JOB_SECONDS = 0.03
"""To start a job and store its network."""
_SERIAL_SHARE = 0.1
"""Of a run's time, the part that more threads do not shorten."""


def check_run(work: Work) -> Commit:
    """A dry run. A refusal is part of its answer, beside whatever was worked out before it."""
    options, found = RunOptions.model_validate(work.job.payload["options"]), dict[str, Any]()
    try:
        inputs, options = job_inputs(work, options)
        found |= {"method": options.method, "questions": answerable(inputs, options.preparation)}
        if isinstance(inputs.expression, Expression):
            found["sheet"] = design_sheet(inputs, options.preparation)
        prepared = prepare_inputs(inputs, options)
        found |= {"overview": prepared.study and overview(prepared.study), "contrasts": prepared.contrasts}
        found |= {"steps": prepared.steps, "matches": prepared.matches, "notices": prepared.notices}
        found["design_spec"] = prepared.design
        found["quality"] = prepared.quality.samples if prepared.quality else ()
        found["correlations"] = prepared.quality and prepared.quality.correlated
        plan = prepared.plan()
        found |= {"estimate": _estimate(work, plan), "notices": (*found["notices"], *plan.notices)}
        _check_fit(found["estimate"], options)
    except InputError as error:
        found["refusal"] = str(error)

    def commit(session: Session) -> None:
        session.execute(update(Job).filter_by(id=work.job.id).values(result=Check(**found).model_dump(mode="json")))

    return commit


def prepare_run(work: Work) -> Commit:
    """Prepare the data. Then queue the jobs that share the plan or, if its goal cannot be shared, finish the run."""
    with work.here.sessions() as session:
        asked = RunOptions.model_validate(session.get_one(Run, work.job.run_id).options)
    inputs, options = job_inputs(work, asked)
    if options != asked:
        _note(work, options=options.model_dump(mode="json"))
    goal = goal_of(options.method)
    if work.job.quick and (cost := goal.whole_cost(inputs, options)).seconds >= _QUICK_SECONDS:
        return _take_turn(work, cost)
    prepared = prepare_inputs(inputs, options)
    plan = prepared.plan()
    estimate = _estimate(work, plan)
    _check_fit(estimate, options)
    if goal.resume:
        return _queue_tasks(work, prepared, plan)
    _note(work, estimate=estimate.model_dump())
    with work.here.sessions.begin() as session:
        job_table.start_run(session, work.job.run_id)
    network = run(plan, options, threads=work.threads, progress=work.progress)
    study = prepared.study and prepared.study.extended(network.genes, network.symbols)
    return _succeed(work, network.with_timings(prepared.timings), study)


def _note(work: Work, **columns: Any) -> None:
    """Show something of the run while its job goes on."""
    with work.here.sessions.begin() as session:
        session.execute(update(Run).filter_by(id=work.job.run_id).values(**columns))


def _take_turn(work: Work, cost: Cost) -> Commit:
    """Leave a long run to a job in the main queue, so that it holds up no quick one."""

    def commit(session: Session) -> None:
        job = Job(kind="finish", user_id=work.job.user_id, run_id=work.job.run_id, payload=work.job.payload)
        job.quick, job.seconds, job.memory = False, cost.seconds, min(cost.memory, int(work.here.settings.job_memory))
        enqueue(session, job)

    return commit


def _queue_tasks(work: Work, prepared: Prepared, plan: Plan[Network]) -> Commit:
    """Store the study, from which each job makes the same plan."""
    assert prepared.study
    staged = _stage_study(work, prepared.study)
    with work.here.sessions() as session:
        batches = split(plan, sum(worker.slots for worker in live_workers(session)), work.threads)

    def commit(session: Session) -> None:
        row = session.get_one(Run, work.job.run_id)
        row.study_file, row.estimate = work.here.store.keep(session, staged), _estimate(work, plan).model_dump()
        shared = {"user_id": row.user_id, "run_id": row.id, "memory": plan.memory}
        ids: list[str] = []
        for batch in batches:
            payload = {"tasks": batch.tasks, "version": __version__}
            job = Job(kind="tasks", payload=payload, seconds=batch.seconds, quick=False, **shared)
            ids.append(enqueue(session, job, after=[ids[earlier] for earlier in batch.after]).id)
        rest = max(plan.total_seconds - sum(batch.seconds for batch in batches), 1e-3)
        quick = plan.total_seconds < _QUICK_SECONDS
        enqueue(session, Job(kind="finish", payload=prepared.timings, seconds=rest, quick=quick, **shared), after=ids)

    return commit


def do_tasks(work: Work) -> Commit:
    """Do one batch of the plan's tasks, and store their results in one file."""
    plan, options, done, _ = _resume(work)
    # After an upgrade the plan may differ, so the finishing job does everything afresh.
    names = work.job.payload["tasks"] if work.job.payload["version"] == __version__ else []
    arrays = dict[str, Any]()
    for number, result in enumerate(
        run_tasks(plan, options, names, done, threads=work.threads, progress=work.progress)
    ):
        arrays |= prefixed(str(number), result)
    save_arrays(work.scratch / "results", arrays)
    staged = work.here.store.stage(work.scratch / "results")

    def commit(session: Session) -> None:
        session.execute(update(Job).filter_by(id=work.job.id).values(result_file=work.here.store.keep(session, staged)))

    return commit


def finish_run(work: Work) -> Commit:
    """Do what the other jobs left, and store the network. A run that waited its turn starts here, from its files."""
    if "readings" in work.job.payload:
        return prepare_run(work)
    plan, options, done, seconds = _resume(work)
    network = run(plan, options, done, threads=work.threads, progress=work.progress)
    return _succeed(work, network.with_timings(work.job.payload | ({"tasks": seconds} if done else {})))


def _succeed(work: Work, network: Network, study: Study | None = None) -> Commit:
    """Store the network, with this study or else with the one that the run already holds."""
    tables, staged = stage_tables(work.here.store, work.scratch, network), study and _stage_study(work, study)

    def commit(session: Session) -> None:
        row = session.get_one(Run, work.job.run_id)
        study_file = work.here.store.keep(session, staged) if staged else row.study_file
        stored = save_network(session, network, Placement(row.project_id, row.user_id, row.name, study_file, row.id))
        keep_tables(session, work.here.store, stored, tables)
        job_table.end_run(session, row.id, "succeeded")

    return commit


def _task_result(path: Path, number: int) -> Arrays:
    with np.load(path) as archive:
        return section(str(number), archive)


def _resume(work: Work) -> tuple[Plan[Network], RunOptions, Done, float]:
    """The run's plan and options, and the results of its finished tasks with the seconds that they took."""
    loaders, seconds = dict[str, Callable[[], Arrays]](), 0.0
    with work.here.sessions() as session:
        row = session.get_one(Run, work.job.run_id)
        query = select(Job).filter_by(run_id=row.id, kind="tasks", state="succeeded")
        for job in session.scalars(query.options(undefer(Job.payload))):
            if job.payload["version"] == __version__ and job.result_file and job.started_at and job.finished_at:
                path = work.here.store.path(job.result_file)
                loaders |= {name: partial(_task_result, path, place) for place, name in enumerate(job.payload["tasks"])}
                seconds += (job.finished_at - job.started_at).total_seconds()
    plan = resumed_plan(work.here.store, row, keep=work.job.kind == "tasks")
    return plan, RunOptions.model_validate(row.options), LazyMapping(loaders), seconds


def _stage_study(work: Work, study: Study) -> Staged:
    study.save(work.scratch / "study")
    return work.here.store.stage(work.scratch / "study")


def _estimate(work: Work, plan: Plan[Network]) -> Estimate:
    seconds = _JOB_SECONDS + plan.total_seconds * (_SERIAL_SHARE + (1 - _SERIAL_SHARE) / work.threads)
    return Estimate(seconds=seconds, memory=plan.memory, memory_limit=work.here.settings.job_memory)


def _check_fit(estimate: Estimate, options: RunOptions) -> None:
    if estimate.memory > estimate.memory_limit:
        needed, limit = size_text(estimate.memory), size_text(estimate.memory_limit)
        advice = goal_of(options.method).to_save_memory
        raise InputError(f"This run needs about {needed} of memory, and the limit here is {limit}. {advice}")
