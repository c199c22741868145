"""Any dataclass as named arrays, and back. Its annotations say how to read it, so a new field needs no code.

A field may hold an array, a sparse matrix (which comes back as CSR), another dataclass, a mapping or tuple of one of
those, or anything that pydantic writes as JSON. An array is named by its path, such as `problem.design.time`, and the
rest is one JSON text. This is a stored format: a field added later needs a default, and none may be renamed.
"""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter
from pydantic_core import to_json

from regloom.core.arrays import Arrays, array_text, load_arrays, save_arrays, text_array

Value = TypeVar("Value")
Contents = dict[str, dict[str, Any]]
"""By path: `plain` values, the shapes of `sparse` matrices, the keys of `mappings` and the lengths of `tuples`."""

_CONTENTS = "table"
_SPARSE_PARTS = ("data", "indices", "indptr")


def save(value: object, path: Path) -> None:
    save_arrays(path, pack(value))


def load(type_: type[Value], path: Path) -> Value:
    return unpack(type_, load_arrays(path))


def pack(value: object) -> dict[str, NDArray[Any]]:
    arrays: dict[str, NDArray[Any]] = {}
    contents: Contents = {"plain": {}, "sparse": {}, "mappings": {}, "tuples": {}, "objects": {}}

    def put(path: str, value: Any) -> None:
        parts: Mapping[Any, Any] = {}
        if isinstance(value, np.ndarray):
            arrays[path] = value
        elif hasattr(value, "tocsr"):
            contents["sparse"][path], rows = value.shape, value.tocsr()
            parts = {part: getattr(rows, part) for part in _SPARSE_PARTS}
        elif is_dataclass(value):
            contents["objects"][path] = True
            parts = {field.name: getattr(value, field.name) for field in fields(value)}
        elif not _may_hold_arrays(value):
            contents["plain"][path] = value.item() if isinstance(value, np.generic) else value
        elif isinstance(value, Mapping):
            contents["mappings"][path], parts = list(value), dict(enumerate(value.values()))
        else:
            contents["tuples"][path], parts = len(value), dict(enumerate(value))
        for name, part in parts.items():
            put(_below(path, name), part)

    put("", value)
    return with_contents(arrays, contents)


def with_contents(arrays: Arrays, contents: Contents) -> dict[str, NDArray[Any]]:
    return {_CONTENTS: text_array(to_json(contents).decode()), **arrays}


def unpack(type_: type[Value], arrays: Arrays) -> Value:
    contents = json.loads(array_text(arrays[_CONTENTS]))
    plain, matrices, mappings, tuples, _ = groups = [
        contents.get(group, {}) for group in ("plain", "sparse", "mappings", "tuples", "objects")
    ]

    def get(path: str, annotation: Any) -> Any:
        if path in plain:
            return None if plain[path] is None else _adapter(annotation).validate_python(plain[path])
        if path in arrays:
            return arrays[path]
        if path in matrices:
            from scipy import sparse

            return sparse.csr_array(tuple(arrays[f"{path}.{part}"] for part in _SPARSE_PARTS), shape=matrices[path])
        annotation = _without_none(annotation)
        if path in mappings:
            return {key: get(_below(path, place), get_args(annotation)[1]) for place, key in enumerate(mappings[path])}
        if path in tuples:
            return tuple(get(_below(path, place), get_args(annotation)[0]) for place in range(tuples[path]))
        hints = {_below(path, name): (name, hint) for name, hint in get_type_hints(annotation).items()}
        stored = [below for below in hints if any(below in group for group in (arrays, *groups))]
        return annotation(**{hints[below][0]: get(below, hints[below][1]) for below in stored})

    return cast(Value, get("", type_))


def _below(path: str, name: object) -> str:
    return f"{path}.{name}" if path else str(name)


def _may_hold_arrays(value: object) -> bool:
    """A collection is judged by its first item, since a tuple of names can be long."""
    if isinstance(value, Mapping | tuple):
        items = value.values() if isinstance(value, Mapping) else value
        return not items or _is_structured(next(iter(items)))
    return False


def _is_structured(item: Any) -> bool:
    is_array = isinstance(item, np.ndarray) or hasattr(item, "tocsr")
    return is_array or is_dataclass(item) or (_may_hold_arrays(item) and len(item) > 0)


def _without_none(annotation: Any) -> Any:
    if get_origin(annotation) in (Union, UnionType):
        return next(member for member in get_args(annotation) if member is not NoneType)
    return annotation


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)
