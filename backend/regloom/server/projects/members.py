"""Changing what a user may do. A project keeps an owner who can sign in, and a link ends with its maker's right."""

from fastapi import HTTPException
from sqlalchemy import ColumnElement, Select, and_, select, update
from sqlalchemy.orm import Session

from regloom.server.access import end_links
from regloom.server.accounts.credentials import revoke
from regloom.server.accounts.users import require_enabled
from regloom.server.models import Member, Project, Role, ShareLink, User


def set_role(session: Session, project_id: str, user: User, role: Role | None) -> None:
    """Add a member or change their role. None removes them."""
    # The write is a lock, so that two owners cannot both leave at once.
    session.execute(update(Project).filter_by(id=project_id).values(name=Project.name))
    member = session.get(Member, (project_id, user.id))
    was_owner = member is not None and member.role == "owner"
    if role is None:
        session.delete(member)
    else:
        if member is None or role == "owner":
            require_enabled(user)
        session.merge(Member(project_id=project_id, user_id=user.id, role=role))
    if was_owner and not session.scalar(_owned_projects().filter(Member.project_id == project_id)):
        raise HTTPException(409, "A project needs an owner. Make someone else one first.")
    end_links(session, ShareLink.user_id == user.id)


def set_rights(session: Session, user: User, *, disabled: bool | None = None, is_admin: bool | None = None) -> None:
    """Change what is not None, and end the links that the user could no longer make."""
    # Enabling does so too, for an account that was disabled with its credentials left in place.
    if disabled not in (None, user.disabled):
        revoke(session, user, "session", "invitation", "token")
    user.disabled = user.disabled if disabled is None else disabled
    user.is_admin = user.is_admin if is_admin is None else is_admin
    end_links(session, ShareLink.user_id == user.id)


def is_ownerless() -> ColumnElement[bool]:
    """The condition for a project whose owners are all disabled. A home project stays private even then."""
    return and_(Project.kind == "project", Project.id.not_in(_owned_projects()))


def _owned_projects() -> Select[str]:
    return select(Member.project_id).join(User).where(Member.role == "owner", ~User.disabled)
