"""Every table. A change here needs a migration in `alembic/versions`."""

import secrets
from datetime import datetime
from typing import Annotated, Any, Literal

from sqlalchemy import JSON, BigInteger, Double, ForeignKey, MetaData, String, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from regloom.io.tables import Kind
from regloom.server.db import UtcDateTime, now

State = Literal["queued", "running", "succeeded", "failed", "cancelled"]
UNFINISHED: tuple[State, ...] = ("queued", "running")
Role = Literal["viewer", "editor", "owner"]
JobKind = Literal["read", "check", "prepare", "tasks", "finish", "analysis"]
ENGINE_JOBS: tuple[JobKind, ...] = ("tasks", "finish")
CredentialKind = Literal["session", "token", "invitation"]
Json = dict[str, Any]

LIBRARY = "library"
"""The id of the project that everyone reads and administrators fill."""
FIRST_USER = "first"
"""The id of the user of local mode, whom the first administrator takes over."""
LOCAL_NAME = "local user"
"""That user's name until then. The space keeps anyone from taking it."""


def new_id() -> str:
    return secrets.token_hex(8)


Id = Annotated[str, mapped_column(primary_key=True, default=new_id)]
Created = Annotated[datetime, mapped_column(default=now)]


def _reference(target: str, on_delete: Literal["CASCADE", "SET NULL"] | None = None, **options: Any) -> Any:
    return mapped_column(ForeignKey(target, ondelete=on_delete), index=True, **options)


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map = {  # noqa: RUF012
        datetime: UtcDateTime,
        int: BigInteger,
        float: Double,
        Json: JSON(none_as_null=True),
        list[str]: JSON,
        # Plain text, so that a new value needs no migration.
        Literal: String,
    }


class User(Base):
    __tablename__ = "users"

    id: Mapped[Id]
    name: Mapped[str] = mapped_column(unique=True)
    password_hash: Mapped[str | None]
    is_admin: Mapped[bool] = mapped_column(default=False)
    disabled: Mapped[bool] = mapped_column(default=False)
    quota: Mapped[int | None]
    home_id: Mapped[str] = _reference("projects.id")
    """The private project that takes whatever names no other."""
    served: Mapped[float] = mapped_column(default=0)
    """When an engine last started for this user, by the database's clock. The longest wait goes next."""
    created_at: Mapped[Created]


class Credential(Base):
    """A secret that stands for a user. Only its SHA-256 is kept."""

    __tablename__ = "credentials"

    id: Mapped[Id]
    user_id: Mapped[str] = _reference("users.id", "CASCADE")
    kind: Mapped[CredentialKind]
    digest: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str] = mapped_column(default="")
    created_at: Mapped[Created]
    expires_at: Mapped[datetime | None]
    last_used_at: Mapped[datetime | None]


class LoginAttempt(Base):
    __tablename__ = "login_attempts"

    id: Mapped[Id]
    name: Mapped[str] = mapped_column(index=True)
    address: Mapped[str] = mapped_column(index=True)
    created_at: Mapped[Created]


class Project(Base):
    __tablename__ = "projects"

    id: Mapped[Id]
    name: Mapped[str]
    kind: Mapped[Literal["home", "project", "library"]] = mapped_column(default="project")
    description: Mapped[str] = mapped_column(default="")
    created_at: Mapped[Created]


class Member(Base):
    __tablename__ = "members"

    project_id: Mapped[str] = _reference("projects.id", "CASCADE", primary_key=True)
    user_id: Mapped[str] = _reference("users.id", "CASCADE", primary_key=True)
    role: Mapped[Role]


class File(Base):
    """A file in the store. It goes when no foreign key names it."""

    __tablename__ = "files"

    sha256: Mapped[str] = mapped_column(primary_key=True)
    size: Mapped[int]


class ParsedUpload(Base):
    """An upload, read in one way. Runs name readings, so correcting or deleting a dataset never changes a run."""

    __tablename__ = "readings"

    id: Mapped[Id]
    user_id: Mapped[str] = _reference("users.id")
    filename: Mapped[str]
    size: Mapped[int]
    source_file: Mapped[str | None] = _reference("files.sha256")
    """None once the upload has proved corrupt."""
    kind: Mapped[Kind | None]
    options: Mapped[Json]
    table_file: Mapped[str | None] = _reference("files.sha256")
    summary: Mapped[Json | None]

    job: Mapped["Job"] = relationship(
        primaryjoin="and_(Job.reading_id == ParsedUpload.id, Job.kind == 'read')", lazy="joined", viewonly=True
    )


class InProject:
    id: Mapped[Id]
    project_id: Mapped[str] = mapped_column(ForeignKey("projects.id", ondelete="CASCADE"), index=True)
    user_id: Mapped[str] = mapped_column(ForeignKey("users.id"), index=True)
    name: Mapped[str]
    created_at: Mapped[Created]


class Dataset(InProject, Base):
    __tablename__ = "datasets"

    tags: Mapped[list[str]] = mapped_column(default=list)
    reading_id: Mapped[str] = _reference("readings.id")

    reading: Mapped[ParsedUpload] = relationship(lazy="joined")


class Run(InProject, Base):
    __tablename__ = "runs"
    __table_args__ = (UniqueConstraint("user_id", "idempotency_key"),)

    tags: Mapped[list[str]] = mapped_column(default=list)
    options: Mapped[Json]
    state: Mapped[State] = mapped_column(default="queued")
    error: Mapped[str | None]
    estimate: Mapped[Json | None]
    study_file: Mapped[str | None] = _reference("files.sha256")
    """Held while the run lasts. Its network holds it afterwards."""
    parent_id: Mapped[str | None] = _reference("runs.id", "SET NULL")
    idempotency_key: Mapped[str | None]
    request_digest: Mapped[str | None]
    started_at: Mapped[datetime | None]
    finished_at: Mapped[datetime | None]


class RunInput(Base):
    __tablename__ = "run_inputs"

    run_id: Mapped[str] = _reference("runs.id", "CASCADE", primary_key=True)
    role: Mapped[str] = mapped_column(primary_key=True)
    """Numbered where the role has several files, as `core.roles.slots` does it."""
    reading_id: Mapped[str] = _reference("readings.id")
    dataset_id: Mapped[str | None] = _reference("datasets.id", "SET NULL")
    project_id: Mapped[str | None] = _reference("projects.id", "SET NULL")
    """Where the dataset was. Seeing a run gives no right to reuse its inputs; a role there does."""

    reading: Mapped[ParsedUpload] = relationship(lazy="joined")


class StoredNetwork(InProject, Base):
    """A finished network. Apart from its name, it never changes."""

    __tablename__ = "networks"

    run_id: Mapped[str | None] = _reference("runs.id", "CASCADE", unique=True)
    record: Mapped[Json] = mapped_column(deferred=True)
    study_file: Mapped[str | None] = _reference("files.sha256")
    size: Mapped[int]
    edges: Mapped[int]
    selected: Mapped[int]
    verdict: Mapped[Json]


class NetworkArray(Base):
    """One column of a network's genes or edges, or one fitted array, as the bytes of a .npy file."""

    __tablename__ = "network_arrays"

    network_id: Mapped[str] = _reference("networks.id", "CASCADE", primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    part: Mapped[Literal["genes", "edges", "model"]]
    name: Mapped[str]
    data: Mapped[bytes]


class StoredTable(Base):
    """One of a network's named result tables, as an Arrow file."""

    __tablename__ = "result_tables"

    network_id: Mapped[str] = _reference("networks.id", "CASCADE", primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    file: Mapped[str] = _reference("files.sha256")


class Analysis(Base):
    """Slow work on a network. Its state, progress and error are its job's."""

    __tablename__ = "analyses"

    id: Mapped[Id]
    project_id: Mapped[str] = _reference("projects.id", "CASCADE")
    network_id: Mapped[str | None] = _reference("networks.id", "CASCADE")
    """None when the work makes a new network out of others."""
    other_network_id: Mapped[str | None] = _reference("networks.id", "CASCADE")
    """Whoever reads the result must be able to read this network too."""
    user_id: Mapped[str] = _reference("users.id")
    kind: Mapped[str]
    parameters: Mapped[Json]
    key: Mapped[str] = mapped_column(index=True)
    """The same for requests that have the same answer."""
    result_file: Mapped[str | None] = _reference("files.sha256")
    result_network_id: Mapped[str | None] = _reference("networks.id", "SET NULL")
    created_at: Mapped[Created]

    job: Mapped["Job"] = relationship(lazy="joined", viewonly=True)


class SavedView(Base):
    __tablename__ = "views"

    id: Mapped[Id]
    network_id: Mapped[str] = _reference("networks.id", "CASCADE")
    user_id: Mapped[str] = _reference("users.id")
    name: Mapped[str]
    state: Mapped[Json]
    created_at: Mapped[Created]
    updated_at: Mapped[datetime] = mapped_column(default=now, onupdate=now)


class ShareLink(Base):
    __tablename__ = "links"

    id: Mapped[Id]
    network_id: Mapped[str] = _reference("networks.id", "CASCADE")
    user_id: Mapped[str] = _reference("users.id")
    digest: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    created_at: Mapped[Created]
    expires_at: Mapped[datetime | None]
    ended_at: Mapped[datetime | None]
    """When its maker was disabled or lost the right to edit the network. It never opens again."""

    maker: Mapped[User] = relationship(lazy="joined", viewonly=True)


class LinkedView(Base):
    """A view that one link shows. It is a copy, so nothing that is saved later reaches the link's readers."""

    __tablename__ = "link_views"

    link_id: Mapped[str] = _reference("links.id", "CASCADE", primary_key=True)
    id: Mapped[Id]
    """That of the saved view that it copies, if any, so that an address which names that view opens the copy."""
    name: Mapped[str]
    state: Mapped[Json]
    created_at: Mapped[Created]


class Job(Base):
    __tablename__ = "jobs"

    id: Mapped[Id]
    kind: Mapped[JobKind]
    user_id: Mapped[str] = _reference("users.id")
    reading_id: Mapped[str | None] = _reference("readings.id", "CASCADE")
    run_id: Mapped[str | None] = _reference("runs.id", "CASCADE")
    analysis_id: Mapped[str | None] = _reference("analyses.id", "CASCADE")
    payload: Mapped[Json] = mapped_column(default=dict, deferred=True)
    seconds: Mapped[float] = mapped_column(default=0)
    """Expected time on one core, which weighs the job in its run's progress."""
    memory: Mapped[int] = mapped_column(default=0, server_default="0")
    """Expected peak bytes, or 0 if unknown. A worker starts it only when that much is free."""
    quick: Mapped[bool] = mapped_column(default=True)
    """Someone is waiting at the screen for it, so it may pass the long jobs."""
    state: Mapped[State] = mapped_column(default="queued", index=True)
    attempt: Mapped[int] = mapped_column(default=0)
    losses: Mapped[int] = mapped_column(default=0)
    """How often its worker vanished."""
    worker: Mapped[str | None]
    lease_until: Mapped[float | None]
    progress: Mapped[float] = mapped_column(default=0)
    error: Mapped[str | None]
    refused: Mapped[bool] = mapped_column(default=False)
    """It failed on its input, so trying again would not help."""
    key: Mapped[str | None] = mapped_column(index=True)
    """The same for dry runs that have the same answer."""
    result: Mapped[Json | None] = mapped_column(deferred=True)
    result_file: Mapped[str | None] = _reference("files.sha256")
    created_at: Mapped[Created]
    started_at: Mapped[datetime | None]
    finished_at: Mapped[datetime | None]


class JobOrder(Base):
    """`job_id` waits until `after_id` has ended."""

    __tablename__ = "job_order"

    job_id: Mapped[str] = _reference("jobs.id", "CASCADE", primary_key=True)
    after_id: Mapped[str] = _reference("jobs.id", "CASCADE", primary_key=True)


class Worker(Base):
    __tablename__ = "workers"

    name: Mapped[str] = mapped_column(primary_key=True)
    slots: Mapped[int]
    threads: Mapped[int]
    memory: Mapped[int]
    warm: Mapped[bool]
    problem: Mapped[str | None]
    """Why it takes no jobs, in words that follow "it"."""
    seen: Mapped[float]
    """By the database's clock."""


class FolderMark(Base):
    """The name of an empty file in the web server's data folder. A worker that lacks it has another folder."""

    __tablename__ = "folder_marks"

    name: Mapped[str] = mapped_column(primary_key=True)
