"""Projects and their members."""

from datetime import datetime
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query
from pydantic import Field
from sqlalchemy import func, or_, select
from sqlalchemy.orm import Session

from regloom.core.record import Model
from regloom.server import access
from regloom.server.accounts.callers import CurrentUser
from regloom.server.accounts.users import named_user
from regloom.server.catalogue import discard
from regloom.server.dependencies import Db, Here
from regloom.server.errors import not_found
from regloom.server.fields import Name
from regloom.server.library import is_failed_fetch
from regloom.server.models import LIBRARY, Dataset, Member, Project, Role, Run, User
from regloom.server.paging import Page, Paged
from regloom.server.projects.members import set_role

router = APIRouter(prefix="/projects", tags=["projects"])


class NewProject(Model):
    name: Name
    description: str = Field("", max_length=2000)


class ProjectChange(Model):
    name: Name | None = None
    description: str | None = Field(None, max_length=2000)


class Membership(Model):
    user: Name
    """The user's name."""
    role: Role
    """A viewer reads. An editor also adds, changes, deletes and makes read-only links. An owner also manages the
    members, moves things out of the project and deletes it."""


class MemberView(Membership):
    user_id: str
    disabled: bool


class ProjectView(Model):
    id: str
    name: str
    description: str
    kind: Literal["home", "project", "library"]
    """Your home project is always private. Everyone reads the library, and administrators fill it."""
    role: Role
    members: list[MemberView]
    datasets: int
    runs: int
    created_at: datetime


@router.get("")
def list_projects(
    user: CurrentUser, window: Paged, session: Db, search: Annotated[str, Query(max_length=200)] = ""
) -> Page[ProjectView]:
    mine = or_(Project.id.in_(select(Member.project_id).filter_by(user_id=user.id)), Project.id == LIBRARY)
    query = select(Project).where(mine, Project.name.icontains(search, autoescape=True))
    query = query.order_by(Project.kind, Project.name, Project.id)
    return window.page(session, query, lambda projects: [_describe(session, user, each.id) for each in projects])


@router.post("", status_code=201)
def create_project(new: NewProject, user: CurrentUser, session: Db) -> ProjectView:
    project = Project(**new.model_dump())
    session.add(project)
    session.flush()
    session.add(Member(project_id=project.id, user_id=user.id, role="owner"))
    return _describe(session, user, project.id)


@router.get("/{project_id}")
def get_project(project_id: str, user: CurrentUser, session: Db) -> ProjectView:
    return _describe(session, user, project_id)


@router.patch("/{project_id}")
def change_project(project_id: str, change: ProjectChange, user: CurrentUser, session: Db) -> ProjectView:
    project = _owned(session, user, project_id)
    for name, value in change.model_dump(exclude_none=True).items():
        setattr(project, name, value)
    return _describe(session, user, project_id)


@router.delete("/{project_id}", status_code=204)
def delete_project(project_id: str, user: CurrentUser, session: Db, here: Here) -> None:
    """Delete a project and everything in it."""
    project = _owned(session, user, project_id)
    if project.kind == "home":
        raise HTTPException(409, "Your home project cannot be deleted.")
    discard(session, here, project)


@router.post("/{project_id}/members", status_code=201)
def add_member(project_id: str, membership: Membership, user: CurrentUser, session: Db) -> ProjectView:
    """Share the project with a user who is not yet in it."""
    access.require(session, user, project_id, "owner")
    new = named_user(session, membership.user)
    if role := access.role_in(session, new, project_id):
        raise HTTPException(409, f"{new.name} is already in this project, as {role}. Change their role instead.")
    return set_member(project_id, membership, user, session)


@router.put("/{project_id}/members")
def set_member(project_id: str, membership: Membership, user: CurrentUser, session: Db) -> ProjectView:
    """Give a user this role, whether or not they are in the project."""
    if _owned(session, user, project_id).kind == "home":
        raise HTTPException(409, "Your home project is always private. Make a project, and move things into it.")
    set_role(session, project_id, named_user(session, membership.user), membership.role)
    return _describe(session, user, project_id)


@router.delete("/{project_id}/members/{user_id}", status_code=204)
def remove_member(project_id: str, user_id: str, user: CurrentUser, session: Db) -> None:
    """An owner removes anyone, and anyone may leave. Their work stays in the project, and their links to it end."""
    access.require(session, user, project_id, "viewer" if user_id == user.id else "owner")
    if session.get(Member, (project_id, user_id)) is None:
        raise not_found("member")
    set_role(session, project_id, session.get_one(User, user_id), None)


def members_of(session: Session, project_id: str) -> list[MemberView]:
    query = select(User, Member.role).join(Member).filter_by(project_id=project_id).order_by(User.name)
    return [
        MemberView(user_id=user.id, user=user.name, role=role, disabled=user.disabled)
        for user, role in session.execute(query)
    ]


def _owned(session: Session, user: User, project_id: str) -> Project:
    access.require(session, user, project_id, "owner")
    return session.get_one(Project, project_id)


def _describe(session: Session, user: User, project_id: str) -> ProjectView:
    role = access.require(session, user, project_id, "viewer")
    project = session.get_one(Project, project_id)
    datasets = session.scalar(select(func.count(Dataset.id)).filter_by(project_id=project_id).where(~is_failed_fetch()))
    runs = session.scalar(select(func.count(Run.id)).filter_by(project_id=project_id))
    return ProjectView(
        id=project.id,
        name=project.name,
        description=project.description,
        kind=project.kind,
        role=role,
        members=members_of(session, project_id),
        datasets=datasets or 0,
        runs=runs or 0,
        created_at=project.created_at,
    )
