"""A table on disk as it was read, so that a large file is parsed once. Fields added later take their defaults."""

import json
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, cast

import numpy as np
from pydantic import TypeAdapter
from pydantic_core import to_json

from regloom.core.arrays import array_text, load_arrays, save_arrays, text_array
from regloom.io.tables import TYPES, Table, kind_of

_SPARSE_PARTS = ("data", "indices", "indptr")


def save(table: Table, path: Path) -> None:
    arrays: dict[str, Any] = {}
    stored: dict[str, Any] = {"kind": kind_of(table), "plain": {}, "sparse": {}, "mappings": {}}
    for field in fields(table):
        name, value = field.name, getattr(table, field.name)
        if isinstance(value, np.ndarray):
            arrays[name] = value
        elif hasattr(value, "indptr"):
            stored["sparse"][name] = value.shape
            arrays |= {f"{name}.{part}": getattr(value, part) for part in _SPARSE_PARTS}
        elif isinstance(value, Mapping) and any(isinstance(item, np.ndarray) for item in value.values()):
            stored["mappings"][name] = list(value)
            arrays |= {f"{name}.{place}": item for place, item in enumerate(value.values())}
        else:
            stored["plain"][name] = value
    save_arrays(path, {"table": text_array(to_json(stored).decode()), **arrays})


def load(path: Path) -> Table:
    arrays = load_arrays(path)
    stored = json.loads(array_text(arrays["table"]))
    type_ = TYPES[stored["kind"]]
    values: dict[str, Any] = {}
    for field in fields(type_):
        name = field.name
        if name in arrays:
            values[name] = arrays[name]
        elif name in stored["sparse"]:
            from scipy import sparse

            parts = tuple(arrays[f"{name}.{part}"] for part in _SPARSE_PARTS)
            values[name] = sparse.csr_array(parts, shape=stored["sparse"][name])
        elif name in stored["mappings"]:
            values[name] = {key: arrays[f"{name}.{place}"] for place, key in enumerate(stored["mappings"][name])}
        elif name in stored["plain"]:
            value = stored["plain"][name]
            values[name] = None if value is None else TypeAdapter(cast(Any, field.type)).validate_python(value)
    return type_(**values)
