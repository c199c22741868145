"""Networks to and from the database, a row a column, with their tables and studies in the file store."""

import io
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray
from sqlalchemy import select
from sqlalchemy.orm import Session

from regloom.core.arrays import LazyMapping, array_text, text_array
from regloom.core.network import Edges, Network
from regloom.core.record import Record
from regloom.core.result_tables import ResultTable
from regloom.prepare.study import Study
from regloom.server.errors import not_found
from regloom.server.models import NetworkArray, StoredNetwork, StoredTable
from regloom.server.store import Staged, Store

CACHE_BYTES = 512 * 2**20
"""For networks, and as much again for studies."""
_GENE_BYTES_IN_NETWORK = 200
_GENE_BYTES_IN_STUDY = 500
"""Roughly, for a gene's names as Python strings. A study also keeps its aliases."""


@dataclass(frozen=True)
class Placement:
    """Whose a new network is, and what it came from."""

    project_id: str
    user_id: str
    name: str
    study_file: str | None = None
    run_id: str | None = None


def save_network(session: Session, network: Network, placement: Placement) -> StoredNetwork:
    """Add the network's row, and a row for each of its arrays. Its tables go through `keep_tables`."""
    names = text_array(json.dumps({"genes": network.genes, "symbols": network.symbols}))
    parts = {"genes": {"names": names, "regulators": network.regulators}, "edges": network.edges.columns}
    arrays = [
        NetworkArray(part=part, name=name, data=_to_bytes(array))
        for part, named in (parts | {"model": network.model}).items()
        for name, array in named.items()
    ]
    stored = StoredNetwork(
        **vars(placement),
        record=network.record.model_dump(mode="json"),
        size=sum(len(array.data) for array in arrays),
        edges=network.record.edges,
        selected=network.record.selected,
        verdict=network.record.verdict.model_dump(),
    )
    session.add(stored)
    session.flush()
    for position, array in enumerate(arrays):
        array.network_id, array.position = stored.id, position
    session.add_all(arrays)
    return stored


def stage_tables(store: Store, scratch: Path, network: Network) -> dict[str, Staged]:
    """The slow part of storing a network's tables, for before the transaction that calls `keep_tables`."""
    for name, table in network.tables.items():
        table.save(scratch / f"{name}.arrow")
    return {name: store.stage(scratch / f"{name}.arrow") for name in network.tables}


def keep_tables(session: Session, store: Store, stored: StoredNetwork, tables: Mapping[str, Staged]) -> None:
    """Move staged tables into the store, and count them towards the network's size."""
    for name, staged in tables.items():
        session.add(StoredTable(network_id=stored.id, name=name, file=store.keep(session, staged)))
        stored.size += staged.size


def load_tables(session: Session, store: Store, stored: StoredNetwork) -> Mapping[str, ResultTable]:
    """The network's tables. Each is mapped from its file when it is asked for."""
    rows = session.scalars(select(StoredTable).filter_by(network_id=stored.id).order_by(StoredTable.name))
    return LazyMapping({row.name: partial(ResultTable.open, store.path(row.file)) for row in rows})


def _network_bytes(network: Network) -> int:
    arrays = (*network.edges.columns.values(), *network.model.values())
    return _cache_share(sum(array.nbytes for array in arrays) + _GENE_BYTES_IN_NETWORK * len(network.genes))


def _study_bytes(study: Study) -> int:
    """The matrix counts twice, since a standardised copy is kept beside it."""
    return _cache_share(2 * study.problem.values.nbytes + _GENE_BYTES_IN_STUDY * study.problem.n_genes)


def _cache_share(size: int) -> int:
    """What is too large for the cache takes all of it, since reloading it for every request would be worse."""
    return min(size, CACHE_BYTES)


@cached(LRUCache(CACHE_BYTES, _network_bytes), key=lambda _, stored: stored.id, lock=Lock())
def load_network(session: Session, stored: StoredNetwork) -> Network:
    """The network, shared between requests: its arrays are read-only."""
    query = select(NetworkArray.part, NetworkArray.name, NetworkArray.data).filter_by(network_id=stored.id)
    parts: dict[str, dict[str, NDArray[Any]]] = {"genes": {}, "edges": {}, "model": {}}
    record = session.scalar(select(StoredNetwork.record).filter_by(id=stored.id))
    for part, name, data in session.execute(query.order_by(NetworkArray.position)):
        parts[part][name] = _from_bytes(data)
    if not parts["genes"]:
        raise not_found("network")
    names = json.loads(array_text(parts["genes"]["names"]))
    return Network(
        genes=tuple(names["genes"]),
        symbols=tuple(names["symbols"]),
        regulators=parts["genes"]["regulators"],
        edges=Edges.from_columns(parts["edges"]),
        record=Record.model_validate(record),
        model=parts["model"],
    )


@cached(LRUCache(CACHE_BYTES, _study_bytes), key=lambda _, study_file: study_file, lock=Lock())
def load_study(store: Store, study_file: str) -> Study:
    return Study.load(store.path(study_file))


def _to_bytes(array: NDArray[Any]) -> bytes:
    buffer = io.BytesIO()
    np.lib.format.write_array(buffer, np.asarray(array), version=(1, 0), allow_pickle=False)
    return buffer.getvalue()


def _from_bytes(data: bytes) -> NDArray[Any]:
    """A read-only view of the bytes, where `np.load` would copy them."""
    file = io.BytesIO(data)
    np.lib.format.read_magic(file)
    shape, by_column, dtype = np.lib.format.read_array_header_1_0(file)
    return np.ndarray(shape, dtype, data, file.tell(), order="F" if by_column else "C")
