"""Projects and their members."""

from datetime import datetime
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query
from pydantic import Field
from sqlalchemy import func, or_, select, update
from sqlalchemy.orm import Session

from regloom.core.errors import InputError
from regloom.core.record import Model
from regloom.server import access
from regloom.server.accounts.callers import CurrentUser
from regloom.server.accounts.users import find_user
from regloom.server.catalogue import Name, discard
from regloom.server.dependencies import Db, Here
from regloom.server.errors import not_found
from regloom.server.models import Dataset, Member, Project, Role, Run, User
from regloom.server.paging import Page, Paged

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
    """A viewer reads. An editor also adds, changes and deletes. An owner also shares and deletes the project."""


class MemberView(Membership):
    user_id: str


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
    mine = or_(Project.id.in_(select(Member.project_id).filter_by(user_id=user.id)), Project.id == access.LIBRARY)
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


@router.put("/{project_id}/members")
def set_member(project_id: str, membership: Membership, user: CurrentUser, session: Db) -> ProjectView:
    """Share the project with a user, or change their role."""
    if _owned(session, user, project_id).kind == "home":
        raise HTTPException(409, "Your home project is always private. Make a project, and move things into it.")
    member = find_user(session, membership.user)
    if member is None:
        raise InputError(f"There is no user named {membership.user}. An administrator can invite them.")
    session.merge(Member(project_id=project_id, user_id=member.id, role=membership.role))
    _keep_an_owner(session, project_id)
    return _describe(session, user, project_id)


@router.delete("/{project_id}/members/{user_id}", status_code=204)
def remove_member(project_id: str, user_id: str, user: CurrentUser, session: Db) -> None:
    """An owner removes anyone, and anyone may leave."""
    access.require(session, user, project_id, "viewer" if user_id == user.id else "owner")
    member = session.get(Member, (project_id, user_id))
    if member is None:
        raise not_found("member")
    session.delete(member)
    _keep_an_owner(session, project_id)


def _owned(session: Session, user: User, project_id: str) -> Project:
    access.require(session, user, project_id, "owner")
    return session.get_one(Project, project_id)


def _keep_an_owner(session: Session, project_id: str) -> None:
    # The write is a lock, so that two owners cannot both leave at once.
    session.execute(update(Project).filter_by(id=project_id).values(name=Project.name))
    if not session.scalar(select(func.count(Member.user_id)).filter_by(project_id=project_id, role="owner")):
        raise HTTPException(409, "A project needs an owner. Make someone else one first.")


def _describe(session: Session, user: User, project_id: str) -> ProjectView:
    role = access.require(session, user, project_id, "viewer")
    project = session.get_one(Project, project_id)
    members = select(User.id, User.name, Member.role).join(Member).filter_by(project_id=project_id).order_by(User.name)
    datasets, runs = (session.scalar(select(func.count(m.id)).filter_by(project_id=project_id)) for m in (Dataset, Run))
    return ProjectView(
        id=project.id,
        name=project.name,
        description=project.description,
        kind=project.kind,
        role=role,
        members=[MemberView(user_id=row.id, user=row.name, role=row.role) for row in session.execute(members)],
        datasets=datasets or 0,
        runs=runs or 0,
        created_at=project.created_at,
    )
