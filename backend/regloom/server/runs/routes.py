"""Starting, following and ending runs."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Header, Query, Response
from sqlalchemy.orm import Session

from regloom.server import access
from regloom.server.accounts.callers import CurrentUser
from regloom.server.catalogue import Labelling, Searched, discard, relabel
from regloom.server.dependencies import Db, Here
from regloom.server.jobs import job_table
from regloom.server.jobs.waiting import Wait, transact, wait_for
from regloom.server.models import UNFINISHED, Run, State
from regloom.server.paging import Page, Paged
from regloom.server.runs import service
from regloom.server.runs.schemas import Check, RunChanges, RunRequest, RunView
from regloom.server.runs.views import describe_run, describe_runs

router = APIRouter(prefix="/runs", tags=["runs"])

Key = Annotated[
    str | None,
    Header(alias="Idempotency-Key", max_length=200, description="Sending a request again with its key adds no run"),
]
RefusalWait = Annotated[
    float, Query(ge=0, le=120, description="Seconds to wait for the data to be prepared, so as to refuse a bad run")
]


@router.post("", status_code=202)
async def submit_run(
    request: RunRequest, user: CurrentUser, here: Here, key: Key = None, wait: RefusalWait = 4
) -> RunView:
    """Queue a run. It may name datasets that are still being read, and then waits for them."""
    return await service.submit(here, user, request, partial(service.draft_run, user=user, request=request), key, wait)


@router.post("/check", responses={202: {"model": Check, "description": "Not worked out yet"}})
async def check_run(request: RunRequest, user: CurrentUser, here: Here, response: Response, wait: Wait = 30) -> Check:
    """A dry run: the prepared data, every notice known beforehand, and the expected time and memory."""
    job_id = await transact(here, lambda session: service.start_check(session, user, request))
    check = await wait_for(here, partial(service.check_answer, job_id=job_id), lambda check: check.ready, wait)
    response.status_code = 200 if check.ready else 202
    return check


@router.get("")
def list_runs(search: Searched, window: Paged, session: Db, state: State | None = None) -> Page[RunView]:
    query = search.of(Run)
    return window.page(session, query.filter_by(state=state) if state else query, partial(describe_runs, session))


@router.get("/{run_id}")
async def get_run(run_id: str, user: CurrentUser, here: Here, wait: Wait = 0) -> RunView:
    def look(session: Session) -> Run:
        return access.find(session, user, Run, run_id)

    if wait:
        await wait_for(here, look, lambda run: run.state not in UNFINISHED, wait)
    return await transact(here, lambda session: describe_run(session, look(session)))


@router.post("/{run_id}/cancel")
def cancel_run(run_id: str, user: CurrentUser, session: Db) -> RunView:
    """A run that has already ended stays as it is."""
    run = access.find(session, user, Run, run_id, "editor")
    job_table.end_run(session, run.id, "cancelled")
    session.refresh(run)
    return describe_run(session, run)


@router.post("/{run_id}/clone", status_code=202)
async def clone_run(
    run_id: str, changes: RunChanges, user: CurrentUser, here: Here, key: Key = None, wait: RefusalWait = 4
) -> RunView:
    """Run again on the very same files, changing only what is given. An input given as null is left out."""
    draft = partial(service.draft_clone, user=user, run_id=run_id, changes=changes)
    return await service.submit(here, user, changes, draft, key, wait)


@router.patch("/{run_id}")
def change_run(run_id: str, change: Labelling, user: CurrentUser, session: Db) -> RunView:
    run = access.find(session, user, Run, run_id, "editor")
    relabel(session, user, run, change)
    return describe_run(session, run)


@router.delete("/{run_id}", status_code=204)
def delete_run(run_id: str, user: CurrentUser, session: Db, here: Here) -> None:
    """Stop the run if it is going, and delete it with its network, views and links."""
    discard(session, here, access.find(session, user, Run, run_id, "editor"))
