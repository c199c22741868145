"""Random secrets that stand for a user or open a link. They are long enough for a plain hash to protect them."""

import hashlib
import secrets
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, or_, select
from sqlalchemy.orm import Session

from regloom.server.db import now
from regloom.server.models import Credential, CredentialKind, ShareLink, User

LIFETIMES: dict[CredentialKind, timedelta] = {"session": timedelta(days=14), "invitation": timedelta(days=7)}


def new_secret() -> str:
    return f"rgl_{secrets.token_urlsafe(32)}"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def unexpired(model: type[Credential | ShareLink]) -> ColumnElement[bool]:
    return or_(model.expires_at.is_(None), model.expires_at > now())


def issue(
    session: Session, user: User, kind: CredentialKind, name: str = "", lifetime: timedelta | None = None
) -> tuple[Credential, str]:
    secret, lifetime = new_secret(), lifetime or LIFETIMES.get(kind)
    credential = Credential(
        user_id=user.id, kind=kind, digest=digest(secret), name=name, expires_at=lifetime and now() + lifetime
    )
    session.add(credential)
    session.flush()
    return credential, secret


def holder(session: Session, kind: CredentialKind, secret: str) -> User | None:
    query = select(User, Credential).join(Credential).filter_by(kind=kind, digest=digest(secret))
    found = session.execute(query.where(unexpired(Credential), ~User.disabled)).first()
    if found is None:
        return None
    user, credential = found
    # Coarse, so that reading does not turn into writing.
    if kind == "token" and (not credential.last_used_at or now() - credential.last_used_at > timedelta(hours=1)):
        credential.last_used_at = now()
    return user


def revoke(session: Session, user: User, *kinds: CredentialKind) -> None:
    session.execute(delete(Credential).where(Credential.user_id == user.id, Credential.kind.in_(kinds)))
