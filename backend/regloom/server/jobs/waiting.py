"""Long polls, which hold neither a thread nor a connection while they wait."""

import time
from collections.abc import Callable
from typing import Annotated, TypeVar

import anyio
from fastapi import Query
from fastapi.concurrency import run_in_threadpool
from sqlalchemy.orm import Session

from regloom.server.installation import Installation

Value = TypeVar("Value")
Wait = Annotated[float, Query(ge=0, le=120, description="Seconds to hold the answer back while the work is unfinished")]
_FIRST_PAUSE = 0.03
_LONGEST_PAUSE = 0.5
_PAUSE_SHARE = 0.05
"""Pauses grow with the wait so far, so a short job is seen to end at once and a long one costs few queries."""


async def transact(here: Installation, action: Callable[[Session], Value]) -> Value:
    def act() -> Value:
        with here.sessions.begin() as session:
            return action(session)

    return await run_in_threadpool(act)


async def wait_for(
    here: Installation, look: Callable[[Session], Value], ended: Callable[[Value], bool], seconds: float
) -> Value:
    """What `look` last saw, once it has ended or the time is up."""
    start = time.monotonic()
    while not ended(seen := await transact(here, look)) and (waited := time.monotonic() - start) < seconds:
        pause = min(_FIRST_PAUSE + _PAUSE_SHARE * waited, _LONGEST_PAUSE)
        await anyio.sleep(min(pause, seconds - waited))
    return seen
