"""Naming, tagging, finding and moving what a project holds."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Query
from sqlalchemy import Select, String, cast, or_, select, update
from sqlalchemy.orm import Session

from regloom.core.errors import InputError
from regloom.core.record import Model
from regloom.server import access
from regloom.server.accounts.callers import CurrentUser
from regloom.server.db import json_text
from regloom.server.fields import Identifier, Name, Tags
from regloom.server.installation import Installation
from regloom.server.models import Analysis, Base, Dataset, Run, ShareLink, StoredNetwork, User
from regloom.server.run_files import bring_files


class Renaming(Model):
    """Only the fields that are given change."""

    name: Name | None = None
    project: Identifier | None = None
    """Move it to this project. Only an owner of the project that it is in may do so."""
    with_files: bool = False
    """For a run or its network: copy the files that it read into its project, so that members can clone it."""


class Labelling(Renaming):
    tags: Tags | None = None


@dataclass(frozen=True)
class Search:
    user: CurrentUser
    project: Identifier | None = None
    search: Annotated[str, Query(max_length=200, description="Part of a name or a tag")] = ""
    tag: Annotated[str, Query(max_length=50)] = ""

    def of(self, model: type[access.Item]) -> Select[access.Item]:
        """What the user may read and asks for, newest first."""
        query = select(model).where(access.visible(model, self.user)).order_by(model.created_at.desc(), model.id)
        tags = cast(getattr(model, "tags", ""), String)
        if self.project:
            query = query.where(model.project_id == self.project)
        if text := self.search.strip():
            query = query.where(or_(*(field.icontains(text, autoescape=True) for field in (model.name, tags))))
        return query.where(tags.icontains(json_text(self.tag), autoescape=True)) if self.tag else query


Searched = Annotated[Search, Depends()]


def relabel(session: Session, user: User, item: Dataset | Run | StoredNetwork, change: Renaming) -> None:
    """A run and its network keep one name and one project."""
    together: list[Dataset | Run | StoredNetwork] = [item]
    if isinstance(item, Run):
        # The lock keeps a run that ends at this moment from storing its network under the old project.
        session.execute(update(Run).filter_by(id=item.id).values(name=Run.name))
        together += session.scalars(select(StoredNetwork).filter_by(run_id=item.id))
    elif isinstance(item, StoredNetwork) and item.run_id:
        together.append(session.get_one(Run, item.run_id))
    project_id = access.destination(session, user, change.project) if change.project else item.project_id
    if project_id != item.project_id:
        access.require_right_to_take(session, user, item.project_id)
    for each in together:
        each.name, each.project_id = change.name or each.name, project_id
        session.execute(update(Analysis).filter_by(network_id=each.id).values(project_id=project_id))
        access.end_links(session, ShareLink.network_id == each.id)
    if change.with_files:
        run = next((each for each in together if isinstance(each, Run)), None)
        if run is None:
            raise InputError("with_files is for a run, or the network of one. Nothing else has files of its own.")
        bring_files(session, user, run)
    if isinstance(change, Labelling) and change.tags is not None and not isinstance(item, StoredNetwork):
        item.tags = list(dict.fromkeys(change.tags))


def discard(session: Session, here: Installation, item: Base) -> None:
    """Delete something with all that it holds, and free the files that nothing else needs."""
    session.delete(item)
    session.commit()
    here.store.collect()
