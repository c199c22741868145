"""Read-only links to a network."""

from datetime import datetime, timedelta
from typing import Literal

from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import select

from regloom.core.record import Model
from regloom.server.access import EditableNetwork
from regloom.server.accounts.callers import CurrentUser
from regloom.server.accounts.credentials import digest, new_secret
from regloom.server.db import now
from regloom.server.dependencies import Db, Here
from regloom.server.errors import not_found
from regloom.server.fields import Identifier, Name
from regloom.server.models import LinkedView, SavedView, ShareLink, new_id
from regloom.server.networks.service import open_network
from regloom.server.networks.views.schemas import MAX_VIEWS, ViewState
from regloom.server.networks.views.service import checked_state
from regloom.server.paging import Page, Paged
from regloom.server.quotas import check_quota

router = APIRouter(prefix="/networks", tags=["projects"])

OWN_VIEW_NAME = "Shared view"


class NewLink(Model):
    name: Name = "Link"
    """Whom it is for, so that you can tell your links apart. Its readers never see this."""
    days: int | None = Field(None, ge=1, le=3650)
    """How long it lasts. By default, until it is revoked."""
    view: ViewState | None = None
    """The view that it opens on, which no other link shows."""
    views: list[Identifier] = Field(default_factory=list, max_length=MAX_VIEWS)
    """Saved views that its readers may also open, with their names and values as they are now. By default, none."""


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
    view: str | None
    """The id of the view that it opens on."""


@router.post("/{network_id}/links", status_code=201)
def create_link(network: EditableNetwork, new: NewLink, user: CurrentUser, session: Db, here: Here) -> CreatedLink:
    """Let anyone who holds the link explore and export this network, and see the expression behind it."""
    secret, expiry = new_secret(), now() + timedelta(days=new.days) if new.days else None
    link = ShareLink(network_id=network.id, user_id=user.id, digest=digest(secret), name=new.name, expires_at=expiry)
    session.add(link)
    session.flush()
    copies = [_copy(session.get(SavedView, view_id), link) for view_id in dict.fromkeys(new.views)]
    path, own_id = f"/networks/{network.id}?share={secret}", None
    if new.view is not None:
        state, own_id = checked_state(open_network(session, here.store, network), new.view), new_id()
        copies.append(LinkedView(link_id=link.id, id=own_id, name=OWN_VIEW_NAME, state=state))
        path += f"#saved={own_id}"
    if copies:
        check_quota(session, here, user.id)
    session.add_all(copies)
    return CreatedLink(secret=secret, path=path, view=own_id, **dict(_describe(link)))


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


def _copy(view: SavedView | None, link: ShareLink) -> LinkedView:
    if view is None or view.network_id != link.network_id:
        raise not_found("view")
    return LinkedView(link_id=link.id, id=view.id, name=view.name, state=view.state)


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
