"""Connections to SQLite or PostgreSQL, and the few things that the two spell differently."""

import json
import sqlite3
from datetime import UTC, datetime
from typing import Any

from pydantic_core import to_json
from sqlalchemy import (
    URL,
    DateTime,
    Delete,
    Dialect,
    Engine,
    Float,
    TypeDecorator,
    Update,
    create_engine,
    event,
    make_url,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.orm import Session
from sqlalchemy.sql.functions import FunctionElement

from regloom.core.errors import InputError
from regloom.server.settings import Settings

_SQLITE_PRAGMAS = (
    "journal_mode=WAL",  # Pages are read while a job writes.
    "journal_size_limit=4194304",  # The log shrinks again after a large network has passed through it.
    "foreign_keys=ON",
)


def connect(settings: Settings) -> Engine:
    url = _database_url(settings)
    is_sqlite = url.get_backend_name() == "sqlite"
    if is_sqlite and sqlite3.sqlite_version_info < (3, 24):
        raise InputError(f"This Python has SQLite {sqlite3.sqlite_version}. Use one with 3.24 or later, or PostgreSQL.")
    engine = create_engine(
        url,
        connect_args={"timeout": 30} if is_sqlite else {"connect_timeout": 5},
        pool_size=20,
        max_overflow=10,
        pool_pre_ping=not is_sqlite,
        hide_parameters=True,
        json_serializer=json_text,
        json_deserializer=json.loads,
    )
    if is_sqlite:
        event.listen(engine, "connect", _configure_sqlite)
    return engine


def json_text(value: object) -> str:
    return to_json(value, inf_nan_mode="null").decode()


def _database_url(settings: Settings) -> URL:
    if settings.database_url is None:
        return URL.create("sqlite", database=str(settings.data_dir / "regloom.sqlite"))
    try:
        url = make_url(settings.database_url)
    except ArgumentError as error:
        raise InputError("REGLOOM_DATABASE_URL should look like postgresql://user:password@host/name.") from error
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise InputError("REGLOOM_DATABASE_URL must name a PostgreSQL or SQLite database.")
    return url


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # This gives a deleted network's space back to the disk. It takes the write lock, and only works before any table.
    if connection.execute("PRAGMA page_count").fetchone()[0] == 0:
        connection.execute("PRAGMA auto_vacuum=FULL")
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def upsert(session: Session, model: type[Any]) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that takes an ON CONFLICT clause."""
    return sqlite.insert(model) if session.get_bind().dialect.name == "sqlite" else postgresql.insert(model)


def changes_rows(session: Session, statement: Update | Delete) -> bool:
    """Run it, and say whether it found a row. RETURNING would need SQLite 3.35, which many Linux systems lack."""
    session.flush()
    return session.connection().execute(statement).rowcount > 0


def now() -> datetime:
    return datetime.now(UTC)


class UtcDateTime(TypeDecorator[datetime]):
    """A time in UTC. SQLite would hand it back without its zone."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=value.tzinfo or UTC).astimezone(UTC)


class DatabaseClock(FunctionElement[float]):
    """Seconds since 1970 by the database, so that leases do not depend on the workers' clocks agreeing."""

    type = Float()
    inherit_cache = True


@compiles(DatabaseClock, "sqlite")
def _sqlite_clock(*_: object, **__: object) -> str:
    # 2440587.5 is the Julian day on which 1970 began.
    return "((julianday('now') - 2440587.5) * 86400.0)"


@compiles(DatabaseClock, "postgresql")
def _postgresql_clock(*_: object, **__: object) -> str:
    return "date_part('epoch', clock_timestamp())"
