"""Health, readiness, and the administrator's view of the server."""

from contextlib import suppress
from typing import Literal

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from sqlalchemy.exc import OperationalError

from regloom import __version__
from regloom.core.record import Model
from regloom.server.accounts.callers import administrator, current_user
from regloom.server.dependencies import Db, Here
from regloom.server.operations.status import Status, problems, status

router = APIRouter(tags=["administration"])


class Health(Model):
    status: Literal["ok"] = "ok"
    version: str = __version__
    auth: Literal["local", "accounts"]


@router.get("/health")
def get_health(here: Here) -> Health:
    """Answers as soon as the server takes requests."""
    with suppress(OperationalError), here.sessions() as session:
        here.needs_login(session)
    return Health(auth=here.settings.auth)


@router.get("/health/ready")
def get_readiness(request: Request, session: Db, here: Here) -> Health:
    """503 with the cause unless the database, the queue, a worker and the disk can all take a run."""
    if found := problems(session, here, request.app.state.dispatcher):
        raise HTTPException(503, " ".join(found))
    return Health(auth=here.settings.auth)


@router.get("/problems", dependencies=[Depends(current_user)])
def list_problems(request: Request, session: Db, here: Here) -> list[str]:
    """Why uploads and runs cannot go on, in words for any user. Empty when they can."""
    return problems(session, here, request.app.state.dispatcher)


@router.get("/admin/status", dependencies=[Depends(administrator)])
def get_status(session: Db, here: Here) -> Status:
    return status(session, here)


@router.get("/metrics", dependencies=[Depends(administrator)], response_class=PlainTextResponse)
def get_metrics(request: Request) -> PlainTextResponse:
    """For Prometheus, with an administrator's token."""
    return PlainTextResponse(generate_latest(request.app.state.metrics.registry), media_type=CONTENT_TYPE_LATEST)
