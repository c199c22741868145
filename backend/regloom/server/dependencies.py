"""What a route is given besides its caller: the installation and a transaction."""

from collections.abc import AsyncIterator
from typing import Annotated

from anyio import CancelScope
from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool
from sqlalchemy.orm import Session

from regloom.server.installation import Installation

MAX_TRANSACTIONS = 16
"""Fewer than the connections and the threads, so that requests never hold one while waiting for the other."""


async def _installation(request: Request) -> Installation:
    installation: Installation = request.app.state.installation
    return installation


Here = Annotated[Installation, Depends(_installation)]


async def _transaction(request: Request, here: Here) -> AsyncIterator[Session]:
    async with request.app.state.transactions:
        if request.method == "DELETE":
            await run_in_threadpool(here.store.use_reserve)
        session = here.sessions()
        try:
            yield session
            await run_in_threadpool(session.commit)
        finally:
            with CancelScope(shield=True):
                await run_in_threadpool(session.close)


Db = Annotated[Session, Depends(_transaction, scope="function")]
"""Commits when the route returns, before the response is sent, and rolls back if it raises."""
