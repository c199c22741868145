"""Run by `regloom.server.migrate`, which passes its connection, or by `alembic` with the REGLOOM_ settings."""

from alembic import context
from sqlalchemy import Connection

from regloom.server.db import connect
from regloom.server.models import Base
from regloom.server.settings import read_settings


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=Base.metadata, transactional_ddl=True)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    run(given)
else:
    with connect(read_settings()).begin() as own:
        run(own)
