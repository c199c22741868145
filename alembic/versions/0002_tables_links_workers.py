"""Named result tables, links that have ended, the memory that a job needs, and whether a worker can do jobs."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_END_LINKS = """
UPDATE links SET ended_at = :now WHERE NOT EXISTS (
    SELECT 1 FROM users, networks
    WHERE users.id = links.user_id AND networks.id = links.network_id AND NOT users.disabled AND (
        (networks.project_id = 'library' AND users.is_admin) OR EXISTS (
            SELECT 1 FROM members
            WHERE members.project_id = networks.project_id AND members.user_id = users.id AND members.role <> 'viewer'
        )
    )
)
"""


def upgrade() -> None:
    op.create_table(
        "result_tables",
        sa.Column("network_id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("file", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["file"], ["files.sha256"]),
        sa.ForeignKeyConstraint(["network_id"], ["networks.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("network_id", "name"),
    )
    op.create_index("ix_result_tables_file", "result_tables", ["file"])
    op.create_index("ix_result_tables_network_id", "result_tables", ["network_id"])
    op.add_column("links", sa.Column("ended_at", sa.DateTime(timezone=True), nullable=True))
    op.execute(sa.text(_END_LINKS).bindparams(sa.bindparam("now", datetime.now(UTC), sa.DateTime(timezone=True))))
    op.add_column("jobs", sa.Column("memory", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("workers", sa.Column("problem", sa.String(), nullable=True))
    op.create_table("folder_marks", sa.Column("name", sa.String(), nullable=False), sa.PrimaryKeyConstraint("name"))
