"""Networks as things that a project holds: listed, renamed, deleted and shared by link."""

from datetime import datetime, timedelta
from typing import Literal, Self

from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import exists, select

from regloom.core.record import Model, Verdict
from regloom.regulons.settings import METHOD as ACTIVITY
from regloom.server.access import EditableNetwork
from regloom.server.accounts.callers import CurrentUser
from regloom.server.accounts.credentials import digest, new_secret
from regloom.server.catalogue import Renaming, Searched, discard, relabel
from regloom.server.db import now
from regloom.server.dependencies import Db, Here
from regloom.server.errors import not_found
from regloom.server.fields import Name
from regloom.server.models import Run, ShareLink, StoredNetwork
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


class NewLink(Model):
    name: Name = "Link"
    """Whom it is for, so that you can tell your links apart."""
    days: int | None = Field(None, ge=1, le=3650)
    """How long it lasts. By default, until it is revoked."""


class LinkView(Model):
    id: str
    name: str
    maker: str
    """The name of the user who made it."""
    state: Literal["live", "expired", "ended"]
    """A link ends for good when its maker is disabled, or can no longer edit the network."""
    created_at: datetime
    expires_at: datetime | None


class CreatedLink(LinkView):
    secret: str
    """Shown only now. Pass it to the network's routes as `?share=`."""
    path: str
    """The page to send, after the server's address."""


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


@router.post("/{network_id}/links", status_code=201)
def create_link(network: EditableNetwork, new: NewLink, user: CurrentUser, session: Db) -> CreatedLink:
    """Let anyone who holds the link explore and export this network, and see the expression behind it."""
    secret, expiry = new_secret(), now() + timedelta(days=new.days) if new.days else None
    link = ShareLink(network_id=network.id, user_id=user.id, digest=digest(secret), name=new.name, expires_at=expiry)
    session.add(link)
    session.flush()
    return CreatedLink(secret=secret, path=f"/networks/{network.id}?share={secret}", **dict(_describe(link)))


@router.get("/{network_id}/links")
def list_links(network: EditableNetwork, window: Paged, session: Db) -> Page[LinkView]:
    query = select(ShareLink).filter_by(network_id=network.id).order_by(ShareLink.created_at.desc())
    return window.page(session, query, lambda links: [_describe(link) for link in links])


@router.delete("/{network_id}/links/{link_id}", status_code=204)
def revoke_link(network: EditableNetwork, link_id: str, session: Db) -> None:
    link = session.get(ShareLink, link_id)
    if link is None or link.network_id != network.id:
        raise not_found("link")
    session.delete(link)


def _describe(link: ShareLink) -> LinkView:
    has_expired = link.expires_at is not None and link.expires_at <= now()
    return LinkView(
        id=link.id,
        name=link.name,
        maker=link.maker.name,
        state="ended" if link.ended_at else "expired" if has_expired else "live",
        created_at=link.created_at,
        expires_at=link.expires_at,
    )
