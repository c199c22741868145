"""The files that a run read, which need not be in the run's project. Seeing a run gives no right to them."""

from collections.abc import Sequence

from fastapi import APIRouter, HTTPException
from sqlalchemy import select
from sqlalchemy.orm import Session

from regloom.core.record import Model
from regloom.core.roles import role_of
from regloom.server import access
from regloom.server.accounts.callers import CurrentUser
from regloom.server.dependencies import Db
from regloom.server.models import LIBRARY, Dataset, Run, RunInput, User

router = APIRouter(prefix="/runs", tags=["runs"])


class RunFile(Model):
    role: str
    filename: str
    usable: bool
    """You may read it, as cloning the run needs. The run's h5ad file needs that of the matrix."""
    shared: bool
    """Every member of the run's project may, because it is in that project or in the lab library."""
    project: str | None
    """Where it is, if you can see that project."""


@router.get("/{run_id}/files")
def list_run_files(run_id: str, user: CurrentUser, session: Db) -> list[RunFile]:
    """Who can use the files that the run read. `PATCH` the run with `with_files` to add them to its project."""
    run = access.find(session, user, Run, run_id)

    def describe(given: RunInput) -> RunFile:
        project = _project_of(session, given)
        return RunFile(
            role=role_of(given.role).name,
            filename=given.reading.filename,
            usable=_is_usable(session, user, run, project),
            shared=project in (run.project_id, LIBRARY),
            project=project if project and access.role_in(session, user, project) else None,
        )

    return [describe(given) for given in _inputs(session, run)]


def shared_input(session: Session, user: User, run: Run, given: RunInput) -> str | None:
    """The project that an input's file is in. A user who may not read the file is refused."""
    project = _project_of(session, given)
    if not _is_usable(session, user, run, project):
        raise HTTPException(
            403,
            f"This run's {given.role} file, {given.reading.filename}, is not shared with you. "
            "Whoever started the run can add its files to the project.",
        )
    return project


def bring_files(session: Session, user: User, run: Run) -> None:
    """Copy into the run's project the files that it lacks. The originals stay, since other runs may use them."""
    for given in _inputs(session, run):
        project = shared_input(session, user, run, given)
        if project in (run.project_id, LIBRARY):
            continue
        # Having started the run is enough to clone it, but only an owner takes a file out of a project.
        if project and access.role_in(session, user, project) != "owner":
            raise HTTPException(403, f"Only an owner of its project can copy {given.reading.filename} out of it.")
        copy = session.scalar(select(Dataset).filter_by(project_id=run.project_id, reading_id=given.reading_id))
        if copy is None:
            name = session.scalar(select(Dataset.name).filter_by(id=given.dataset_id)) or given.reading.filename
            copy = Dataset(project_id=run.project_id, user_id=user.id, name=name, reading=given.reading)
            session.add(copy)
            session.flush()
        given.dataset_id, given.project_id = copy.id, run.project_id


def _inputs(session: Session, run: Run) -> Sequence[RunInput]:
    return session.scalars(select(RunInput).filter_by(run_id=run.id).order_by(RunInput.role)).all()


def _project_of(session: Session, given: RunInput) -> str | None:
    """Where its dataset is now or, once that is deleted, where it was."""
    return session.scalar(select(Dataset.project_id).filter_by(id=given.dataset_id)) or given.project_id


def _is_usable(session: Session, user: User, run: Run, project: str | None) -> bool:
    return run.user_id == user.id or bool(project and access.role_in(session, user, project))
