"""Networks as things that a project holds: listed, renamed and deleted."""

from datetime import datetime
from typing import Self

from fastapi import APIRouter
from sqlalchemy import exists

from regloom.core.record import Model, Verdict
from regloom.regulons.settings import METHOD as ACTIVITY
from regloom.server.access import EditableNetwork
from regloom.server.accounts.callers import CurrentUser
from regloom.server.catalogue import Renaming, Searched, discard, relabel
from regloom.server.dependencies import Db, Here
from regloom.server.models import Run, StoredNetwork
from regloom.server.paging import Page, Paged

router = APIRouter(prefix="/networks", tags=["projects"])


class NetworkEntry(Model):
    id: str
    name: str
    project: str
    run: str | None
    """None for a network that was imported or combined."""
    edges: int
    selected: int
    verdict: Verdict
    created_at: datetime

    @classmethod
    def of(cls, row: StoredNetwork) -> Self:
        same = {name: getattr(row, name) for name in cls.model_fields.keys() - {"project", "run"}}
        return cls(project=row.project_id, run=row.run_id, **same)


@router.get("")
def list_networks(
    search: Searched, window: Paged, session: Db, without_run: bool = False, without_activity: bool = False
) -> Page[NetworkEntry]:
    """`without_run` keeps only the networks that were imported or combined, and `without_activity` only those that
    can be combined."""
    query = search.of(StoredNetwork).filter_by(run_id=None) if without_run else search.of(StoredNetwork)
    if without_activity:
        scored = exists().where(Run.id == StoredNetwork.run_id, Run.options["method"].as_string() == ACTIVITY)
        query = query.where(~scored)
    return window.page(session, query, lambda rows: [NetworkEntry.of(row) for row in rows])


@router.patch("/{network_id}")
def change_network(network: EditableNetwork, change: Renaming, user: CurrentUser, session: Db) -> NetworkEntry:
    relabel(session, user, network, change)
    return NetworkEntry.of(network)


@router.delete("/{network_id}", status_code=204)
def delete_network(network: EditableNetwork, session: Db, here: Here) -> None:
    """Its run, views, analyses and links go with it."""
    discard(session, here, session.get_one(Run, network.run_id) if network.run_id else network)
