"""A stored network, opened for questions."""

from dataclasses import replace
from threading import Lock
from typing import Annotated, Any, TypeVar

from cachetools import LRUCache, cached
from fastapi import Depends, Query
from pydantic import BeforeValidator
from sqlalchemy.orm import Session

from regloom.analysis.indexed import IndexedNetwork
from regloom.server.access import ReadableNetwork
from regloom.server.dependencies import Db, Here
from regloom.server.models import StoredNetwork
from regloom.server.results import load_network, load_study, load_tables
from regloom.server.store import Store

Parameters = TypeVar("Parameters")


@cached(LRUCache(4), key=lambda _session, _store, stored: stored.id, lock=Lock())
def open_network(session: Session, store: Store, stored: StoredNetwork) -> IndexedNetwork:
    """The caller has checked access. Few are kept, since each holds its arrays beyond their own caches."""
    study = load_study(store, stored.study_file) if stored.study_file else None
    return IndexedNetwork(replace(load_network(session, stored), tables=load_tables(session, store, stored)), study)


def _opened(session: Db, here: Here, stored: ReadableNetwork) -> IndexedNetwork:
    return open_network(session, here.store, stored)


def _without_link(parameters: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in parameters.items() if name != "share"}


Opened = Annotated[IndexedNetwork, Depends(_opened)]
InQuery = Annotated[Parameters, BeforeValidator(_without_link), Query()]
"""A model read from the query string. A misspelt filter is refused, since ignoring it would give a wrong answer."""
