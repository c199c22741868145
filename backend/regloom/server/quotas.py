"""How much each user stores."""

from fastapi import HTTPException
from sqlalchemy import String, cast, func, select, union
from sqlalchemy.orm import Session

from regloom.server.errors import DISK_FULL
from regloom.server.installation import Installation
from regloom.server.models import Analysis, File, ParsedUpload, SavedView, StoredNetwork, User


def bytes_used(session: Session, user_id: str) -> int:
    """A file counts in full for everyone who brought it, so the figure says nothing of what others hold."""
    files = union(
        select(ParsedUpload.source_file).filter_by(user_id=user_id),
        select(ParsedUpload.table_file).filter_by(user_id=user_id),
        select(StoredNetwork.study_file).filter_by(user_id=user_id),
        select(Analysis.result_file).filter_by(user_id=user_id),
    )
    in_files = select(func.sum(File.size)).where(File.sha256.in_(files))
    in_networks = select(func.sum(StoredNetwork.size)).filter_by(user_id=user_id)
    in_views = select(func.sum(func.length(cast(SavedView.state, String)))).where(SavedView.user_id == user_id)
    return sum(int(session.scalar(query) or 0) for query in (in_files, in_networks, in_views))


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
    unit, name = next((unit for unit in ((1e9, "GB"), (1e6, "MB")) if size >= unit[0]), (1e3, "kB"))
    return f"{size / unit:,.1f} {name}"
