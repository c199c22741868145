"""Signing in and out, passwords and API tokens."""

from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from regloom.server.accounts import credentials
from regloom.server.accounts.attempts import verified_user
from regloom.server.accounts.callers import COOKIE, Bearer, CurrentUser, SessionCookie, current_user, unauthorised
from regloom.server.accounts.schemas import (
    Account,
    CreatedToken,
    FirstPassword,
    Login,
    NewToken,
    PasswordChange,
    TokenView,
)
from regloom.server.accounts.users import set_password
from regloom.server.dependencies import Db, Here
from regloom.server.errors import not_found
from regloom.server.models import Credential, User
from regloom.server.paging import Page, Paged

router = APIRouter(tags=["accounts"])


def _invited(bearer: Bearer, session: Db) -> User:
    user = credentials.holder(session, "invitation", bearer.credentials) if bearer else None
    if user is None:
        raise unauthorised("This invitation has expired or was already used. Ask an administrator for a new one.")
    return user


Invited = Annotated[User, Depends(_invited)]


@router.post("/auth/login")
def log_in(login: Login, request: Request, response: Response, here: Here) -> Account:
    user = verified_user(here, login.name, login.password, _address(request))
    if user is None:
        raise unauthorised("The name or the password is wrong.")
    with here.sessions.begin() as session:
        _start_session(session, user, request, response)
        return Account.of(session, here, user)


@router.post("/auth/logout", status_code=204, dependencies=[Depends(current_user)])
def log_out(cookie: SessionCookie, response: Response, session: Db) -> None:
    session.execute(delete(Credential).filter_by(kind="session", digest=credentials.digest(cookie or "")))
    response.delete_cookie(COOKIE)


@router.get("/auth/me")
def get_account(user: CurrentUser, session: Db, here: Here) -> Account:
    return Account.of(session, here, user)


@router.post("/auth/password", status_code=204)
def change_password(
    change: PasswordChange, user: CurrentUser, request: Request, response: Response, here: Here
) -> None:
    """Every other browser is signed out. API tokens go on working."""
    if verified_user(here, user.name, change.current, _address(request)) is None:
        raise HTTPException(403, "The current password is wrong.")
    with here.sessions.begin() as session:
        set_password(session, session.get_one(User, user.id), change.password)
        _start_session(session, user, request, response)


@router.get("/auth/invitation")
def get_invitation(user: Invited, session: Db, here: Here) -> Account:
    """Whom an invitation is for. Send its secret as the bearer token."""
    return Account.of(session, here, user)


@router.post("/auth/invitation")
def accept_invitation(
    first: FirstPassword, user: Invited, request: Request, response: Response, session: Db, here: Here
) -> Account:
    """Choose a password and sign in. Send the invitation's secret as the bearer token."""
    set_password(session, user, first.password)
    _start_session(session, user, request, response)
    return Account.of(session, here, user)


@router.post("/tokens", status_code=201)
def create_token(new: NewToken, user: CurrentUser, bearer: Bearer, session: Db) -> CreatedToken:
    if bearer:
        raise HTTPException(403, "A token cannot make another, which would outlive its revocation. Sign in.")
    token, secret = credentials.issue(session, user, "token", new.name, timedelta(days=new.days) if new.days else None)
    return CreatedToken(secret=secret, **dict(_describe(token)))


@router.get("/tokens")
def list_tokens(user: CurrentUser, window: Paged, session: Db) -> Page[TokenView]:
    query = select(Credential).filter_by(user_id=user.id, kind="token").order_by(Credential.created_at.desc())
    return window.page(session, query, lambda tokens: [_describe(token) for token in tokens])


@router.delete("/tokens/{token_id}", status_code=204)
def revoke_token(token_id: str, user: CurrentUser, session: Db) -> None:
    token = session.scalar(select(Credential).filter_by(id=token_id, user_id=user.id, kind="token"))
    if token is None:
        raise not_found("token")
    session.delete(token)


def _describe(token: Credential) -> TokenView:
    return TokenView.model_validate(token, from_attributes=True)


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


def _start_session(session: Session, user: User, request: Request, response: Response) -> None:
    # The page's own origin tells of TLS even when the proxy does not.
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    seconds = int(credentials.LIFETIMES["session"].total_seconds())
    secret = credentials.issue(session, user, "session")[1]
    response.set_cookie(COOKIE, secret, max_age=seconds, secure=secure, httponly=True, samesite="lax")
