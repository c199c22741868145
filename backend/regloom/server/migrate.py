"""Bring the database up to this release."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from regloom.core.errors import InputError
from regloom.server.accounts.users import new_user
from regloom.server.installation import Installation
from regloom.server.models import FIRST_USER, LIBRARY, LOCAL_NAME, Project, User

_HERE = Path(__file__).parent
MIGRATIONS = _HERE / "migrations" if (_HERE / "migrations").is_dir() else _HERE.parents[2] / "alembic"
"""An installed package holds them. A checkout has them at its top."""
_LOCK_KEY = 7341001
"""Any number would do, so long as every release locks the same one."""


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def migrate(here: Installation) -> None:
    """One transaction under a lock, so the server and its workers may all start at once."""
    try:
        with here.engine.begin() as connection, Session(connection) as session:
            is_sqlite = connection.dialect.name == "sqlite"
            connection.exec_driver_sql("BEGIN IMMEDIATE" if is_sqlite else f"SELECT pg_advisory_xact_lock({_LOCK_KEY})")
            command.upgrade(alembic_config(connection), "head")
            if session.get(User, FIRST_USER) is None:
                session.add(Project(id=LIBRARY, name="Lab library", kind="library"))
                new_user(session, LOCAL_NAME, is_admin=True, user_id=FIRST_USER)
            here.needs_login(session)
    except OperationalError as error:
        raise InputError(f"The database {here.engine.url} cannot be used: {error.orig}") from error
    except CommandError as error:
        raise InputError(f"The database was written by a later release of regloom; upgrade. ({error})") from error
