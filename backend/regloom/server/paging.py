"""The shape that every list shares."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends, Query
from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from regloom.core.record import Model

Item = TypeVar("Item")


class Page(Model, Generic[Item]):
    items: list[Item]
    total: int
    offset: int
    limit: int


class Window(Model):
    offset: int
    limit: int

    def page(self, session: Session, query: Select[Any], describe: Callable[[Sequence[Any]], list[Item]]) -> Page[Item]:
        total = session.scalar(select(func.count()).select_from(query.order_by(None).subquery())) or 0
        rows = session.scalars(query.offset(self.offset).limit(self.limit)).all()
        return Page(items=describe(rows), total=total, offset=self.offset, limit=self.limit)


async def _window(
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0, limit: Annotated[int, Query(ge=1, le=500)] = 50
) -> Window:
    return Window(offset=offset, limit=limit)


Paged = Annotated[Window, Depends(_window)]
