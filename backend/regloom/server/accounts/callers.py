"""Who is calling: the one local user, a signed-in browser, a script with a token, or the holder of a link."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException
from fastapi.security import APIKeyCookie, APIKeyQuery, HTTPAuthorizationCredentials, HTTPBearer
from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from regloom.server.accounts.credentials import digest, holder, unexpired
from regloom.server.dependencies import Here
from regloom.server.models import FIRST_USER, ShareLink, User

COOKIE = "regloom_session"

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(scheme_name="token", auto_error=False))]
SessionCookie = Annotated[str | None, Depends(APIKeyCookie(name=COOKIE, scheme_name="session", auto_error=False))]
_Share = Annotated[str | None, Depends(APIKeyQuery(name="share", scheme_name="link", auto_error=False))]


@dataclass(frozen=True)
class Caller:
    user: User | None
    link: ShareLink | None = None

    @property
    def user_id(self) -> str:
        """Whom work is charged to: for the holder of a link, the user who made it. It grants no access."""
        charged = self.user.id if self.user else self.link and self.link.user_id
        assert charged
        return charged

    def link_to(self, network_id: str) -> ShareLink | None:
        return self.link if self.link and self.link.network_id == network_id else None


def unauthorised(detail: str = "Sign in, or send a valid API token.") -> HTTPException:
    return HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})


def _identify(here: Here, bearer: Bearer, cookie: SessionCookie) -> User | None:
    # A transaction of its own, so that an upload or a wait holds no connection.
    with here.sessions() as session:
        if not here.needs_login(session):
            return session.get(User, FIRST_USER)
        if not bearer:
            return holder(session, "session", cookie) if cookie else None
        if user := holder(session, "token", bearer.credentials):
            session.expunge(user)
            # Results must stay readable on a disk that is too full to note the token's use.
            with suppress(OperationalError):
                session.commit()
        return user


_Identified = Annotated[User | None, Depends(_identify)]


async def current_user(user: _Identified) -> User:
    if user is None:
        raise unauthorised()
    return user


CurrentUser = Annotated[User, Depends(current_user)]


async def administrator(user: CurrentUser) -> User:
    if not user.is_admin:
        raise HTTPException(403, "Only an administrator can do this.")
    return user


def current_caller(here: Here, user: _Identified, share: _Share) -> Caller:
    """For the routes that a read-only link opens. Every other route takes `current_user`."""
    link = None
    if share:
        with here.sessions() as session:
            query = select(ShareLink).filter_by(digest=digest(share), ended_at=None)
            link = session.scalar(query.where(unexpired(ShareLink)))
    if user is None and link is None:
        raise unauthorised("This link has expired or was revoked.") if share else unauthorised()
    return Caller(user, link)


Administrator = Annotated[User, Depends(administrator)]
CurrentCaller = Annotated[Caller, Depends(current_caller)]
