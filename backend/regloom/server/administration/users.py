"""What an administrator does with users."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException
from sqlalchemy import select
from sqlalchemy.orm import Session

from regloom.server.accounts.callers import Administrator, administrator
from regloom.server.accounts.schemas import Account, Invitation, NewUser, UserChange
from regloom.server.accounts.users import add_user, invite, rename
from regloom.server.dependencies import Db, Here
from regloom.server.errors import not_found
from regloom.server.installation import Installation
from regloom.server.models import User
from regloom.server.paging import Page, Paged
from regloom.server.projects.members import set_rights

router = APIRouter(prefix="/admin/users", tags=["administration"], dependencies=[Depends(administrator)])


def _named_user(user_id: str, session: Db) -> User:
    user = session.get(User, user_id)
    if user is None:
        raise not_found("user")
    return user


NamedUser = Annotated[User, Depends(_named_user)]


@router.get("")
def list_users(window: Paged, session: Db, here: Here) -> Page[Account]:
    query = select(User).order_by(User.name)
    return window.page(session, query, lambda users: [Account.of(session, here, user) for user in users])


@router.post("", status_code=201)
def invite_user(new: NewUser, session: Db, here: Here) -> Invitation:
    """Make an account. regloom sends no mail, so pass the link on yourself."""
    if not here.needs_login(session):
        raise HTTPException(409, "The first account turns login on. Make it with: regloom users add NAME --admin")
    return _invitation(session, here, add_user(session, new.name, is_admin=new.is_admin))


@router.patch("/{user_id}")
def change_user(user: NamedUser, change: UserChange, admin: Administrator, session: Db, here: Here) -> Account:
    """A disabled user cannot sign in. Their work stays, and their sessions, tokens and links end for good."""
    if user.id == admin.id and (change.disabled or change.is_admin is False):
        raise HTTPException(409, "You cannot lock yourself out. Ask another administrator.")
    if change.name:
        rename(session, user, change.name)
    if "quota" in change.model_fields_set:
        user.quota = change.quota
    set_rights(session, user, disabled=change.disabled, is_admin=change.is_admin)
    return Account.of(session, here, user)


@router.post("/{user_id}/reset", status_code=201)
def reset_password(user: NamedUser, session: Db, here: Here) -> Invitation:
    """End the user's password, sessions, tokens and lockout, and give a link for choosing a new password."""
    return _invitation(session, here, user)


def _invitation(session: Session, here: Installation, user: User) -> Invitation:
    secret = invite(session, user)
    return Invitation(user=Account.of(session, here, user), secret=secret, path=f"/invitation#{secret}")
