"""Saving, listing and deleting views."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException
from sqlalchemy import func, select
from sqlalchemy.orm import Session, defer

from regloom.core.errors import InputError
from regloom.server import access
from regloom.server.accounts.callers import Caller, CurrentCaller, CurrentUser
from regloom.server.dependencies import Db, Here
from regloom.server.errors import not_found
from regloom.server.models import SavedView, StoredNetwork
from regloom.server.networks.service import open_network
from regloom.server.networks.views.schemas import View, ViewEntry, ViewRequest, ViewState
from regloom.server.networks.views.service import view_positions, view_rows
from regloom.server.paging import Page, Paged
from regloom.server.quotas import check_quota

MAX_VIEWS = 200

router = APIRouter(tags=["views"])


def _readable(caller: CurrentCaller, session: Db, view_id: str) -> SavedView:
    view = session.get(SavedView, view_id)
    try:
        if view is not None and access.find_network(session, caller, view.network_id):
            return view
    except HTTPException:
        pass
    raise not_found("view")


def _editable(user: CurrentUser, session: Db, view_id: str) -> SavedView:
    view = _readable(Caller(user), session, view_id)
    access.find(session, user, StoredNetwork, view.network_id, "editor")
    return view


EditableView = Annotated[SavedView, Depends(_editable)]


@router.get("/networks/{network_id}/views")
def list_views(stored: access.ReadableNetwork, session: Db, window: Paged) -> Page[ViewEntry]:
    """Most recently changed first."""
    query = select(SavedView).filter_by(network_id=stored.id).options(defer(SavedView.state))
    return window.page(session, query.order_by(SavedView.updated_at.desc()), lambda views: list(map(_entry, views)))


@router.post("/networks/{network_id}/views", status_code=201)
def save_view(stored: access.EditableNetwork, user: CurrentUser, session: Db, here: Here, request: ViewRequest) -> View:
    if (session.scalar(select(func.count()).where(SavedView.network_id == stored.id)) or 0) >= MAX_VIEWS:
        raise InputError(f"A network can have {MAX_VIEWS} saved views. Delete one first.")
    return _store(session, here, SavedView(network_id=stored.id, user_id=user.id), request)


@router.get("/views/{view_id}")
def get_view(view: Annotated[SavedView, Depends(_readable)]) -> View:
    return View(**dict(_entry(view)), state=ViewState.model_validate(view.state))


@router.put("/views/{view_id}")
def replace_view(view: EditableView, session: Db, here: Here, request: ViewRequest) -> View:
    return _store(session, here, view, request)


@router.delete("/views/{view_id}", status_code=204)
def delete_view(view: EditableView, session: Db) -> None:
    session.delete(view)


def _store(session: Session, here: Here, view: SavedView, request: ViewRequest) -> View:
    check_quota(session, here, view.user_id)
    network = open_network(session, here.store, session.get_one(StoredNetwork, view.network_id))
    # An unknown gene or column is refused now, and not when the view is next opened.
    view_rows(network, request.state)
    view_positions(network, request.state)
    view.name, view.state = request.name, request.state.model_dump(mode="json", exclude_defaults=True)
    session.add(view)
    session.flush()
    return get_view(view)


def _entry(view: SavedView) -> ViewEntry:
    return ViewEntry(
        id=view.id, network=view.network_id, name=view.name, created_at=view.created_at, updated_at=view.updated_at
    )
