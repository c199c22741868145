"""A link has its own copies of views, and no longer opens those of the project. Priors are read again."""

import secrets
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_LONGEST_GAP = timedelta(minutes=1)
"""Share saved a view, and made its link in the very next request."""
_NAME_LENGTH = 200


def _table(name: str, *columns: str) -> sa.TableClause:
    return sa.table(name, sa.column("created_at", sa.DateTime(timezone=True)), *map(sa.column, columns))


_LINKS = _table("links", "id", "network_id", "user_id", "name")
_VIEWS = _table("views", "id", "network_id", "user_id", "name", "state")
_COPIES = _table("link_views", "link_id", "id", "name", "state")


def upgrade() -> None:
    op.create_table(
        "link_views",
        sa.Column("link_id", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("state", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["link_id"], ["links.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("link_id", "id"),
    )
    op.create_index("ix_link_views_link_id", "link_views", ["link_id"])
    _give_links_their_own_views()
    _read_priors_again()


def _give_links_their_own_views() -> None:
    """A link's own view is the last "Shared with LABEL" that its maker saved just before making it."""
    connection, views, taken = op.get_bind(), _VIEWS.c, set()
    for link in connection.execute(sa.select(_LINKS).order_by(_LINKS.c.created_at)).all():
        just_before = sa.select(views.id, views.name).where(
            views.network_id == link.network_id,
            views.user_id == link.user_id,
            views.created_at.between(link.created_at - _LONGEST_GAP, link.created_at),
        )
        label = f"Shared with {link.name}"[:_NAME_LENGTH].split()
        candidates = connection.execute(just_before.order_by(views.created_at.desc())).all()
        own = next((view.id for view in candidates if view.name.split() == label), None)
        if own is not None and own not in taken:
            taken.add(own)
            copy = sa.select(views.created_at, sa.literal(link.id), views.id, sa.literal("Shared view"), views.state)
            connection.execute(sa.insert(_COPIES).from_select(list(_COPIES.c), copy.where(views.id == own)))


def _read_priors_again() -> None:
    """Earlier releases misread some priors, taking a strand for a sign. A run keeps the reading that it used."""
    connection, tables = op.get_bind(), sa.MetaData()
    datasets, readings, jobs = (
        sa.Table(name, tables, autoload_with=connection) for name in ("datasets", "readings", "jobs")
    )
    in_use = readings.c.id.in_(sa.select(datasets.c.reading_id))
    priors = sa.select(readings).where(in_use, readings.c.kind == "prior", readings.c.table_file.is_not(None))
    for old in connection.execute(priors).mappings().all():
        new = secrets.token_hex(8)
        same = {name: old[name] for name in ("user_id", "filename", "size", "source_file", "kind", "options")}
        connection.execute(sa.insert(readings).values(id=new, **same))
        job = {"id": secrets.token_hex(8), "kind": "read", "user_id": old["user_id"], "reading_id": new, "payload": {}}
        unstarted = {"state": "queued", "seconds": 0, "attempt": 0, "losses": 0, "progress": 0, "refused": False}
        connection.execute(sa.insert(jobs).values(**job, **unstarted, quick=True, created_at=datetime.now(UTC)))
        connection.execute(sa.update(datasets).where(datasets.c.reading_id == old["id"]).values(reading_id=new))
