"""Checking a password, with a limit on guesses that holds across processes and restarts."""

from datetime import timedelta

from fastapi import HTTPException
from sqlalchemy import ColumnElement, and_, delete, func, select

from regloom.server.accounts.users import find_user, password_matches, plain_name
from regloom.server.db import now
from regloom.server.installation import Installation
from regloom.server.models import LoginAttempt, User

WINDOW = timedelta(minutes=15)
MAX_GUESSES = 10
"""For one name from one address. A name or an address alone gets more, so that no one person locks another out."""
_MAX_FOR_A_NAME = 5 * MAX_GUESSES
_MAX_FOR_AN_ADDRESS = 10 * MAX_GUESSES


def verified_user(here: Installation, name: str, password: str, address: str) -> User | None:
    same_name, same_address = LoginAttempt.name == plain_name(name), LoginAttempt.address == address
    both = and_(same_name, same_address)
    limits: list[tuple[ColumnElement[bool], int]] = [
        (both, MAX_GUESSES),
        (same_name, _MAX_FOR_A_NAME),
        (same_address, _MAX_FOR_AN_ADDRESS),
    ]
    here.store.use_reserve()  # On a full disk, someone must be able to sign in and delete something.
    # The attempt is counted before it is judged, so that guesses sent at once all count.
    with here.sessions.begin() as session:
        session.add(LoginAttempt(name=plain_name(name), address=address))
        recent = select(func.count(LoginAttempt.id)).where(LoginAttempt.created_at > now() - WINDOW)
        if any((session.scalar(recent.where(which)) or 0) > most for which, most in limits):
            wait = {"Retry-After": str(WINDOW.seconds)}
            raise HTTPException(429, f"Too many wrong passwords. Try again in {WINDOW.seconds // 60} minutes.", wait)
        user = find_user(session, name)
    if not password_matches(user, password) or user is None or user.disabled:
        return None
    with here.sessions.begin() as session:
        session.execute(delete(LoginAttempt).where(both))
    return user
