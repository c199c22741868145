"""Saving, listing and deleting views."""

from typing import Annotated

from fastapi import APIRouter, Depends
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from regloom.core.errors import InputError
from regloom.server import access
from regloom.server.accounts.callers import Caller, CurrentCaller, CurrentUser
from regloom.server.dependencies import Db, Here
from regloom.server.models import SavedView, StoredNetwork
from regloom.server.networks.service import open_network
from regloom.server.networks.views.finding import entry, find_view, listed_views
from regloom.server.networks.views.schemas import MAX_VIEWS, View, ViewEntry, ViewRequest, ViewState
from regloom.server.networks.views.service import checked_state
from regloom.server.paging import Page, Paged
from regloom.server.quotas import check_quota

router = APIRouter(tags=["views"])


def _editable(user: CurrentUser, session: Db, view_id: str) -> SavedView:
    _, stored = find_view(session, Caller(user), view_id)
    access.require(session, user, stored.project_id, "editor")
    return session.get_one(SavedView, view_id)


EditableView = Annotated[SavedView, Depends(_editable)]


@router.get("/networks/{network_id}/views")
def list_views(stored: access.ReadableNetwork, caller: CurrentCaller, session: Db, window: Paged) -> Page[ViewEntry]:
    """The project's views, most recently changed first. Under a link, only those that were given to that link."""
    return window.page(session, listed_views(caller, stored), lambda views: [entry(view, stored.id) for view in views])


@router.post("/networks/{network_id}/views", status_code=201)
def save_view(stored: access.EditableNetwork, user: CurrentUser, session: Db, here: Here, request: ViewRequest) -> View:
    if (session.scalar(select(func.count()).where(SavedView.network_id == stored.id)) or 0) >= MAX_VIEWS:
        raise InputError(f"A network can have {MAX_VIEWS} saved views. Delete one first.")
    return _store(session, here, SavedView(network_id=stored.id, user_id=user.id), request)


@router.get("/views/{view_id}")
def get_view(view_id: str, caller: CurrentCaller, session: Db) -> View:
    view, stored = find_view(session, caller, view_id)
    return View(**dict(entry(view, stored.id)), state=ViewState.model_validate(view.state))


@router.put("/views/{view_id}")
def replace_view(view: EditableView, session: Db, here: Here, request: ViewRequest) -> View:
    return _store(session, here, view, request)


@router.delete("/views/{view_id}", status_code=204)
def delete_view(view: EditableView, session: Db) -> None:
    session.delete(view)


def _store(session: Session, here: Here, view: SavedView, request: ViewRequest) -> View:
    check_quota(session, here, view.user_id)
    network = open_network(session, here.store, session.get_one(StoredNetwork, view.network_id))
    view.name, view.state = request.name, checked_state(network, request.state)
    session.add(view)
    session.flush()
    return View(**dict(entry(view, view.network_id)), state=request.state)
