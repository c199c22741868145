"""Which views a caller may open: under a link that link's own, and otherwise those of the project."""

from fastapi import HTTPException
from sqlalchemy import Select, select
from sqlalchemy.orm import Session, defer

from regloom.server import access
from regloom.server.accounts.callers import Caller
from regloom.server.errors import not_found
from regloom.server.models import LinkedView, SavedView, StoredNetwork
from regloom.server.networks.views.schemas import ViewEntry, ViewState


def listed_views(caller: Caller, stored: StoredNetwork) -> Select[SavedView] | Select[LinkedView]:
    """The views of a network that the caller may read, without their states."""
    if link := caller.link_to(stored.id):
        copies = select(LinkedView).filter_by(link_id=link.id).options(defer(LinkedView.state))
        return copies.order_by(LinkedView.name, LinkedView.id)
    saved = select(SavedView).filter_by(network_id=stored.id).options(defer(SavedView.state))
    return saved.order_by(SavedView.updated_at.desc())


def find_view(session: Session, caller: Caller, view_id: str) -> tuple[SavedView | LinkedView, StoredNetwork]:
    """A view, and the network that it is of."""
    try:
        if caller.link and (copy := session.get(LinkedView, (caller.link.id, view_id))):
            return copy, access.find_network(session, caller, caller.link.network_id)
        view = session.get(SavedView, view_id)
        if view and not caller.link_to(view.network_id):
            return view, access.find(session, caller.user, StoredNetwork, view.network_id)
    except HTTPException:
        pass  # "No such network" would tell that the view exists.
    raise not_found("view")


def saved_state(session: Session, caller: Caller, stored: StoredNetwork, view_id: str) -> ViewState:
    view, network = find_view(session, caller, view_id)
    if network.id != stored.id:
        raise not_found("view")
    return ViewState.model_validate(view.state)


def entry(view: SavedView | LinkedView, network_id: str) -> ViewEntry:
    changed = view.updated_at if isinstance(view, SavedView) else view.created_at
    return ViewEntry(id=view.id, network=network_id, name=view.name, created_at=view.created_at, updated_at=changed)
