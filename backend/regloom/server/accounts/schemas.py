"""Accounts as the API shows and takes them."""

from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import Field
from sqlalchemy.orm import Session

from regloom.core.record import Model
from regloom.server.accounts.users import MAX_PASSWORD
from regloom.server.fields import Name
from regloom.server.installation import Installation
from regloom.server.models import User
from regloom.server.quotas import bytes_used, quota_of

Password = Annotated[str, Field(max_length=MAX_PASSWORD, json_schema_extra={"format": "password"})]


class Login(Model):
    name: Name
    password: Password


class FirstPassword(Model):
    password: Password
    """At least 10 characters."""


class PasswordChange(FirstPassword):
    current: Password


class Account(Model):
    id: str
    name: str
    is_admin: bool
    state: Literal["active", "invited", "disabled"]
    home: str
    """The id of the user's private project."""
    bytes_used: int
    quota: int | None
    created_at: datetime

    @classmethod
    def of(cls, session: Session, here: Installation, user: User) -> Self:
        can_enter = user.password_hash or here.settings.auth == "local"
        return cls(
            id=user.id,
            name=user.name,
            is_admin=user.is_admin,
            state="disabled" if user.disabled else "active" if can_enter else "invited",
            home=user.home_id,
            bytes_used=bytes_used(session, user.id),
            quota=quota_of(here, user),
            created_at=user.created_at,
        )


class NewToken(Model):
    name: Name
    days: int | None = Field(None, ge=1, le=3650)
    """How long it lasts. By default, until it is revoked."""


class TokenView(Model):
    id: str
    name: str
    created_at: datetime
    expires_at: datetime | None
    last_used_at: datetime | None
    """To the hour."""


class CreatedToken(TokenView):
    secret: str
    """Shown only now. Send it as `Authorization: Bearer SECRET`."""


class NewUser(Model):
    name: Name
    is_admin: bool = False


class UserChange(Model):
    name: Name | None = None
    is_admin: bool | None = None
    disabled: bool | None = None
    quota: int | None = Field(None, ge=0, le=2**53)
    """Bytes. Null goes back to the server's default."""


class Invitation(Model):
    user: Account
    secret: str
    """Shown only now. It sets the user's password once, within 7 days."""
    path: str
    """The page to send, after the server's address."""
