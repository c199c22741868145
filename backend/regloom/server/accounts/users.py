"""Making and renaming users, and their passwords."""

import re
from threading import BoundedSemaphore

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from regloom.core.errors import InputError
from regloom.server.accounts.credentials import issue, revoke
from regloom.server.models import FIRST_USER, LOCAL_NAME, LoginAttempt, Member, Project, User, new_id

MIN_PASSWORD = 10
MAX_PASSWORD = 1024
_USER_NAME = re.compile(r"\w[\w.@+-]{0,99}")
"""Such as "ann" or "ann.lee@example.org"."""

_hasher = PasswordHasher()
# Each hash takes 64 MB.
_hashing = BoundedSemaphore(2)


def find_user(session: Session, name: str) -> User | None:
    return session.scalar(select(User).filter_by(name=plain_name(name)))


def named_user(session: Session, name: str) -> User:
    user = find_user(session, name)
    if user is None:
        raise InputError(f"There is no user named {name}. An administrator can invite them.")
    return user


def require_enabled(user: User) -> None:
    if user.disabled:
        raise InputError(f"The account of {user.name} is disabled. An administrator must enable it first.")


def plain_name(name: str) -> str:
    return name.strip().lower()


def new_user(session: Session, name: str, *, is_admin: bool, user_id: str | None = None) -> User:
    home = Project(name="My work", kind="home")
    session.add(home)
    session.flush()
    user = User(id=user_id or new_id(), name=name, is_admin=is_admin, home_id=home.id)
    session.add(user)
    session.flush()
    session.add(Member(project_id=home.id, user_id=user.id, role="owner"))
    session.flush()
    return user


def add_user(session: Session, name: str, *, is_admin: bool) -> User:
    """The first administrator takes over the local user, and with it all that was done before accounts."""
    name, first = _free_name(session, name), session.get_one(User, FIRST_USER)
    if is_admin and first.name == LOCAL_NAME:
        first.name = name
        return first
    return new_user(session, name, is_admin=is_admin)


def rename(session: Session, user: User, name: str) -> None:
    if user.name == LOCAL_NAME:
        raise InputError(
            "The local user gets a name by becoming the first administrator: regloom users add NAME --admin"
        )
    if plain_name(name) != user.name:
        user.name = _free_name(session, name)


def set_password(session: Session, user: User, password: str) -> None:
    """It also signs the user out everywhere."""
    if not MIN_PASSWORD <= len(password) <= MAX_PASSWORD:
        raise InputError(f"A password needs at least {MIN_PASSWORD} characters, and at most {MAX_PASSWORD:,}.")
    with _hashing:
        user.password_hash = _hasher.hash(password)
    revoke(session, user, "session", "invitation")
    _end_lockout(session, user)


def password_matches(user: User | None, password: str) -> bool:
    with _hashing:
        if user is None or user.password_hash is None:
            # The same work as for a real user, so that timing does not tell which names exist.
            _hasher.hash(password)
            return False
        try:
            return _hasher.verify(user.password_hash, password)
        except VerificationError:
            return False


def invite(session: Session, user: User) -> str:
    """A secret that sets the user's password once. Whatever let anyone in as this user stops working."""
    require_enabled(user)
    user.password_hash = None
    _end_lockout(session, user)
    revoke(session, user, "session", "invitation", "token")
    return issue(session, user, "invitation")[1]


def _free_name(session: Session, name: str) -> str:
    if not _USER_NAME.fullmatch(plain_name(name)):
        raise InputError("A user name has up to 100 letters, digits and the signs . _ @ + -, and no spaces.")
    if find_user(session, name):
        raise InputError(f"There is already a user named {plain_name(name)}.")
    return plain_name(name)


def _end_lockout(session: Session, user: User) -> None:
    session.execute(delete(LoginAttempt).filter_by(name=user.name))
