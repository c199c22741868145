"""The jobs of a run: prepare the data, do batches of the method's tasks, and finish the network."""

import time
from collections.abc import Callable
from dataclasses import replace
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
from regloom.engines.base import Done
from regloom.io.tables import Expression
from regloom.pipeline.activity import ActivityPlan, plan_activity, run_activity
from regloom.pipeline.options import RunOptions
from regloom.pipeline.questions import answerable
from regloom.pipeline.running import Outline, outline, run, run_tasks
from regloom.prepare.overview import overview
from regloom.prepare.sheet import design_sheet
from regloom.prepare.study import Study
from regloom.prepare.workflow import prepare
from regloom.server.jobs import job_table
from regloom.server.jobs.queue import enqueue
from regloom.server.jobs.work import Commit, Work
from regloom.server.jobs.workers import live_workers
from regloom.server.models import Job, Run
from regloom.server.quotas import size_text
from regloom.server.results import Placement, keep_tables, save_network, stage_tables
from regloom.server.runs.inputs import job_inputs
from regloom.server.runs.schemas import Check, Estimate
from regloom.server.runs.splitting import split
from regloom.server.store import Staged

_QUICK_SECONDS = 2
_JOB_SECONDS = 0.03
"""To start a job and store its network."""
_SERIAL_SHARE = 0.1
"""Of a run's time, the part that more threads do not shorten."""
_REDUCE = {
    "infer": "Give a regulator list, keep fewer genes (variable_genes), cells (max_cells) or edges (max_edges), "
    "or choose a lighter method.",
    "activity": "Keep some of the samples (subset), or score fewer regulators (min_targets).",
}


def check_run(work: Work) -> Commit:
    """A dry run. A refusal is part of its answer, beside whatever was worked out before it."""
    options, found = RunOptions.model_validate(work.job.payload["options"]), dict[str, Any]()
    try:
        inputs, options, notices = job_inputs(work, options)
        found |= {"method": options.method, "questions": answerable(inputs, options.preparation)}
        if isinstance(inputs.expression, Expression):
            found["sheet"] = design_sheet(inputs, options.preparation)
        planned: ActivityPlan | Outline
        if options.goal == "activity":
            planned = plan_activity(inputs, options)
            found |= {"overview": planned.study and overview(planned.study), "contrasts": planned.contrasts}
            found |= {"steps": planned.steps, "matches": planned.matches, "notices": notices}
        else:
            study = prepare(inputs, options.preparation, options.seed)
            found |= {"overview": overview(study), "steps": study.steps, "matches": study.matches}
            found["notices"] = study.notices
            planned = outline(study, options)
        found |= {"estimate": _estimate(work, planned), "notices": (*found["notices"], *planned.notices)}
        _check_fit(found["estimate"], options)
    except InputError as error:
        found["refusal"] = str(error)

    def commit(session: Session) -> None:
        session.execute(update(Job).filter_by(id=work.job.id).values(result=Check(**found).model_dump(mode="json")))

    return commit


def prepare_run(work: Work) -> Commit:
    """Prepare and store the study, and queue the jobs that infer from it. Or else score activity."""
    start, store = time.perf_counter(), work.here.store
    with work.here.sessions() as session:
        asked = RunOptions.model_validate(session.get_one(Run, work.job.run_id).options)
        places = sum(worker.slots for worker in live_workers(session))
    inputs, options, notices = job_inputs(work, asked)
    if options != asked:
        with work.here.sessions.begin() as session:
            session.execute(update(Run).filter_by(id=work.job.run_id).values(options=options.model_dump(mode="json")))
    if options.goal == "activity":
        plan = plan_activity(inputs, options)
        return _score_activity(work, replace(plan, notices=(*notices, *plan.notices)), start)
    study = prepare(inputs, options.preparation, options.seed)
    planned = outline(study, options)
    estimate = _estimate(work, planned)
    _check_fit(estimate, options)
    staged = _stage_study(work, study)
    batches = split(planned, places, work.threads)
    timings = {"prepare": round(time.perf_counter() - start, 3)}

    def commit(session: Session) -> None:
        row = session.get_one(Run, work.job.run_id)
        row.study_file, row.estimate = store.keep(session, staged), estimate.model_dump()
        shared = {"user_id": row.user_id, "run_id": row.id, "memory": planned.memory}
        ids: list[str] = []
        for batch in batches:
            payload = {"tasks": batch.tasks, "version": __version__}
            job = Job(kind="tasks", payload=payload, seconds=batch.seconds, quick=False, **shared)
            ids.append(enqueue(session, job, after=[ids[earlier] for earlier in batch.after]).id)
        rest, quick = planned.seconds - sum(batch.seconds for batch in batches), planned.seconds < _QUICK_SECONDS
        enqueue(session, Job(kind="finish", payload=timings, seconds=max(rest, 1e-3), quick=quick, **shared), after=ids)

    return commit


def _score_activity(work: Work, plan: ActivityPlan, start: float) -> Commit:
    """A short run ends in the job that plans it. A long one takes its turn, and is planned again from its files."""
    estimate = _estimate(work, plan)
    _check_fit(estimate, plan.options)
    if work.job.kind == "finish" or plan.seconds < _QUICK_SECONDS:
        timings = {"prepare": time.perf_counter() - start}
        network = run_activity(plan, threads=work.threads, progress=work.progress)
        return _succeed(work, network.with_timings(timings), plan.study)

    def commit(session: Session) -> None:
        row = session.get_one(Run, work.job.run_id)
        row.estimate = estimate.model_dump()
        job = Job(kind="finish", user_id=row.user_id, run_id=row.id, payload=work.job.payload, quick=False)
        job.seconds, job.memory = plan.seconds, plan.memory
        enqueue(session, job)

    return commit


def do_tasks(work: Work) -> Commit:
    """Do one batch of the plan's tasks, and store their results in one file."""
    study, options, done, _ = _resume(work)
    # After an upgrade the plan may differ, so the finishing job does everything afresh.
    names = work.job.payload["tasks"] if work.job.payload["version"] == __version__ else []
    arrays = dict[str, Any]()
    for number, result in enumerate(
        run_tasks(study, options, names, done, threads=work.threads, progress=work.progress)
    ):
        arrays |= prefixed(str(number), result)
    save_arrays(work.scratch / "results", arrays)
    staged = work.here.store.stage(work.scratch / "results")

    def commit(session: Session) -> None:
        session.execute(update(Job).filter_by(id=work.job.id).values(result_file=work.here.store.keep(session, staged)))

    return commit


def finish_run(work: Work) -> Commit:
    """Do what the other jobs left, and store the network. An activity run starts again from its files."""
    if "readings" in work.job.payload:
        return prepare_run(work)
    study, options, done, seconds = _resume(work)
    network = run(study, options, done, threads=work.threads, progress=work.progress)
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


def _resume(work: Work) -> tuple[Study, RunOptions, Done, float]:
    """The run's study and options, and the results of its finished tasks with the seconds that they took."""
    loaders, seconds = dict[str, Callable[[], Arrays]](), 0.0
    with work.here.sessions() as session:
        row = session.get_one(Run, work.job.run_id)
        query = select(Job).filter_by(run_id=row.id, kind="tasks", state="succeeded")
        for job in session.scalars(query.options(undefer(Job.payload))):
            if job.payload["version"] == __version__ and job.result_file and job.started_at and job.finished_at:
                path = work.here.store.path(job.result_file)
                loaders |= {name: partial(_task_result, path, place) for place, name in enumerate(job.payload["tasks"])}
                seconds += (job.finished_at - job.started_at).total_seconds()
    if row.study_file is None:
        raise InputError("The run has already ended.")
    study = Study.load(work.here.store.path(row.study_file))
    return study, RunOptions.model_validate(row.options), LazyMapping(loaders), seconds


def _stage_study(work: Work, study: Study) -> Staged:
    study.save(work.scratch / "study")
    return work.here.store.stage(work.scratch / "study")


def _estimate(work: Work, planned: Outline | ActivityPlan) -> Estimate:
    seconds = _JOB_SECONDS + planned.seconds * (_SERIAL_SHARE + (1 - _SERIAL_SHARE) / work.threads)
    return Estimate(seconds=seconds, memory=planned.memory, memory_limit=work.here.settings.job_memory)


def _check_fit(estimate: Estimate, options: RunOptions) -> None:
    if estimate.memory > estimate.memory_limit:
        needed, limit = size_text(estimate.memory), size_text(estimate.memory_limit)
        raise InputError(
            f"This run needs about {needed} of memory, and the limit here is {limit}. {_REDUCE[options.goal]}"
        )
