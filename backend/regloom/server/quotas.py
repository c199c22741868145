"""How much each user stores."""

from functools import partial

from fastapi import HTTPException
from sqlalchemy import ColumnElement, String, and_, cast, exists, func, or_, select, union
from sqlalchemy.orm import Mapped, Session

from regloom.resources.catalogue import RESOURCES
from regloom.server.errors import DISK_FULL
from regloom.server.installation import Installation
from regloom.server.models import (
    LIBRARY,
    Analysis,
    Dataset,
    File,
    LinkedView,
    Member,
    ParsedUpload,
    Run,
    RunInput,
    SavedView,
    ShareLink,
    StoredNetwork,
    User,
)


def bytes_used(session: Session, user_id: str) -> int:
    """A file counts in full for everyone who is charged for it, so the figure says nothing of what others hold."""
    charged = partial(_is_charged, user_id)
    in_datasets = select(Dataset.reading_id).join(ParsedUpload).where(charged(ParsedUpload.user_id, Dataset.project_id))
    in_datasets = in_datasets.where(Dataset.id.not_in(RESOURCES))  # Anyone may ask for these, so no one is charged.
    kept_by_runs = select(RunInput.reading_id).join(Run).where(charged(Run.user_id, Run.project_id))
    uploads = union(in_datasets, kept_by_runs.where(RunInput.reading_id.not_in(select(Dataset.reading_id))))
    networks = charged(StoredNetwork.user_id, StoredNetwork.project_id)
    files = union(
        select(ParsedUpload.source_file).where(ParsedUpload.id.in_(uploads)),
        select(ParsedUpload.table_file).where(ParsedUpload.id.in_(uploads)),
        select(StoredNetwork.study_file).where(networks),
        select(Analysis.result_file).where(charged(Analysis.user_id, Analysis.project_id)),
    )
    in_files = select(func.sum(File.size)).where(File.sha256.in_(files))
    in_networks = select(func.sum(StoredNetwork.size)).where(networks)
    in_views = select(func.sum(func.length(cast(SavedView.state, String)))).join_from(SavedView, StoredNetwork)
    in_views = in_views.where(charged(SavedView.user_id, StoredNetwork.project_id))
    in_links = select(func.sum(func.length(cast(LinkedView.state, String)))).join_from(LinkedView, ShareLink)
    in_links = in_links.join(StoredNetwork).where(charged(ShareLink.user_id, StoredNetwork.project_id))
    return sum(int(session.scalar(query) or 0) for query in (in_files, in_networks, in_views, in_links))


def _is_charged(user_id: str, maker: Mapped[str], project: Mapped[str]) -> ColumnElement[bool]:
    """Whoever made a thing is charged while they are in its project. Afterwards the project's owners are."""
    is_member = exists().where(Member.project_id == project, Member.user_id == maker).correlate_except(Member)
    owned = select(Member.project_id).filter_by(user_id=user_id, role="owner")
    return or_(and_(maker == user_id, or_(project == LIBRARY, is_member)), and_(project.in_(owned), ~is_member))


def quota_of(here: Installation, user: User) -> int | None:
    return here.settings.quota if user.quota is None else user.quota


def check_quota(session: Session, here: Installation, user_id: str, adding: int = 0) -> None:
    quota = quota_of(here, session.get_one(User, user_id))
    if quota is not None and (used := bytes_used(session, user_id)) + adding >= quota:
        raise HTTPException(
            413,
            f"This would pass your quota of {size_text(quota)}, of which you use {size_text(used)}. "
            "Delete datasets or runs, or ask the administrator for more.",
        )
    # An upload lies on the disk twice for a moment.
    if here.store.free_bytes() - 2 * adding < here.settings.min_free_disk:
        raise HTTPException(507, DISK_FULL)


def size_text(size: float) -> str:
    for unit, name in ((1e9, "GB"), (1e6, "MB")):
        if size >= unit:
            return f"{size / unit:,.1f} {name}"
    return f"{size / 1e3:,.1f} kB"
