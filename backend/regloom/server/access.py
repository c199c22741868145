"""Who may read and change what. Everything stored is in a project, and a user's role there decides."""

from typing import Annotated, TypeVar, get_args

from fastapi import Depends, HTTPException
from sqlalchemy import ColumnElement, or_, select
from sqlalchemy.orm import Session

from regloom.server.accounts.callers import Caller, CurrentCaller, CurrentUser
from regloom.server.db import now
from regloom.server.dependencies import Db
from regloom.server.errors import not_found
from regloom.server.models import LIBRARY, Dataset, InProject, Member, Role, Run, ShareLink, StoredNetwork, User

Item = TypeVar("Item", Dataset, Run, StoredNetwork)
_ROLES = get_args(Role)
_NOUNS = {Dataset: "dataset", Run: "run", StoredNetwork: "network"}


def role_in(session: Session, user: User, project_id: str) -> Role | None:
    """An administrator has no more right to other people's projects than anyone else."""
    if project_id == LIBRARY:
        return "editor" if user.is_admin else "viewer"
    return session.scalar(select(Member.role).filter_by(project_id=project_id, user_id=user.id))


def require(session: Session, user: User, project_id: str, needed: Role, what: str = "project") -> Role:
    role = role_in(session, user, project_id)
    if role is None:
        raise not_found(what)
    if _ROLES.index(role) < _ROLES.index(needed):
        raise HTTPException(403, f"Only an {needed} of the project can do this, and your role is {role}.")
    return role


def find(session: Session, user: User | None, model: type[Item], item_id: str, needed: Role = "viewer") -> Item:
    item = session.get(model, item_id)
    if item is None or user is None:
        raise not_found(_NOUNS[model])
    require(session, user, item.project_id, needed, _NOUNS[model])
    return item


def destination(session: Session, user: User, project_id: str | None) -> str:
    """The project that something new goes into."""
    require(session, user, project_id or user.home_id, "editor")
    return project_id or user.home_id


def visible(model: type[InProject], user: User) -> ColumnElement[bool]:
    """The condition for listing only what the user may read."""
    projects = select(Member.project_id).filter_by(user_id=user.id)
    return or_(model.project_id.in_(projects), model.project_id == LIBRARY)


def find_network(session: Session, caller: Caller, network_id: str) -> StoredNetwork:
    """A network that the caller may read, by membership or by a link to it."""
    link = caller.link_to(network_id)
    network = session.get(StoredNetwork, network_id) if link else None
    # A link made at the very moment that its maker lost the right is not marked as ended.
    if link and network and may_edit(session, link.maker, network.project_id):
        return network
    return find(session, caller.user, StoredNetwork, network_id)


def may_edit(session: Session, user: User | None, project_id: str) -> bool:
    return user is not None and not user.disabled and role_in(session, user, project_id) in ("editor", "owner")


def require_right_to_take(session: Session, user: User, project_id: str) -> None:
    """What is moved out of a project is lost to its members, so only an owner may do it."""
    if project_id != LIBRARY and role_in(session, user, project_id) != "owner":
        raise HTTPException(403, "Only an owner of the project can move something out of it.")


def end_links(session: Session, which: ColumnElement[bool]) -> None:
    """Among these links, end for good those whose maker could no longer make them."""
    query = select(ShareLink, StoredNetwork.project_id).join(StoredNetwork).where(which, ShareLink.ended_at.is_(None))
    for link, project_id in session.execute(query).all():
        if not may_edit(session, link.maker, project_id):
            link.ended_at = now()


def _readable_network(caller: CurrentCaller, session: Db, network_id: str) -> StoredNetwork:
    return find_network(session, caller, network_id)


def _editable_network(user: CurrentUser, session: Db, network_id: str) -> StoredNetwork:
    return find(session, user, StoredNetwork, network_id, "editor")


ReadableNetwork = Annotated[StoredNetwork, Depends(_readable_network)]
EditableNetwork = Annotated[StoredNetwork, Depends(_editable_network)]
