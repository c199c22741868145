"""How an administrator gives a new owner to a project whose owners are all disabled."""

from fastapi import APIRouter, Depends
from sqlalchemy import select

from regloom.core.record import Model
from regloom.server.accounts.callers import administrator
from regloom.server.accounts.users import named_user
from regloom.server.dependencies import Db
from regloom.server.errors import not_found
from regloom.server.fields import Name
from regloom.server.models import Project
from regloom.server.paging import Page, Paged
from regloom.server.projects.members import is_ownerless, set_role
from regloom.server.projects.routes import MemberView, members_of

router = APIRouter(prefix="/admin/projects", tags=["administration"], dependencies=[Depends(administrator)])


class OwnerlessProject(Model):
    id: str
    name: str
    members: list[MemberView]


class NewOwner(Model):
    user: Name
    """The user's name."""


@router.get("")
def list_ownerless_projects(window: Paged, session: Db) -> Page[OwnerlessProject]:
    """The projects whose owners are all disabled. An administrator sees no others, and nothing that they hold."""

    def describe(project: Project) -> OwnerlessProject:
        return OwnerlessProject(id=project.id, name=project.name, members=members_of(session, project.id))

    query = select(Project).where(is_ownerless()).order_by(Project.name, Project.id)
    return window.page(session, query, lambda projects: list(map(describe, projects)))


@router.post("/{project_id}/owner", status_code=204)
def hand_over_project(project_id: str, owner: NewOwner, session: Db) -> None:
    if not session.scalar(select(Project.id).filter_by(id=project_id).where(is_ownerless())):
        raise not_found("project without an owner")
    set_role(session, project_id, named_user(session, owner.user), "owner")
