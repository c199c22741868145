"""Read a run's inputs, and note where each came from."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from regloom.core.errors import InputError
from regloom.core.record import InputFile
from regloom.core.validation import validated
from regloom.io.options import ReadOptions
from regloom.io.reading import read
from regloom.io.tables import Kind
from regloom.prepare.inputs import Inputs

ROLES: dict[str, Kind] = {
    "expression": "expression",
    "regulators": "regulators",
    "samples": "samples",
    "ppi": "ppi",
    "id_map": "id_map",
    "groups": "gene_sets",
}
"""Each input of a run, and the kind of file that it takes."""


def load_inputs(sources: Mapping[str, Any], reading: Mapping[str, Mapping[str, Any]]) -> Inputs:
    """`sources` holds a path or a table in memory for each role, and `reading` any reading options."""
    if sources.get("expression") is None:
        raise InputError("A run needs an expression matrix: a path, a DataFrame or an AnnData object.")
    for role in reading:
        if sources.get(role) is None:
            raise InputError(f"There are reading options for '{role}', but no such input. Inputs: {', '.join(ROLES)}.")
    options = {role: validated(ReadOptions, reading.get(role, {}), f"reading {role}") for role in ROLES}
    given = {role: sources[role] for role in ROLES if sources.get(role) is not None}
    tables: dict[str, Any] = {role: read(source, ROLES[role], options[role]) for role, source in given.items()}
    return Inputs(**tables, files=tuple(described(role, source, options[role]) for role, source in given.items()))


def described(role: str, source: object, options: ReadOptions) -> InputFile:
    """A folder's digest covers all its files. A table in memory or a pipe, which cannot be read again, has none."""
    chosen = options.model_dump(mode="json", exclude_defaults=True)
    if not isinstance(source, str | os.PathLike):
        return InputFile(role=role, name=f"({type(source).__name__} in memory)", sha256="", options=chosen)
    path = Path(source).expanduser()
    files = [file for file in (sorted(path.rglob("*")) if path.is_dir() else [path]) if file.is_file()]
    digest = hashlib.sha256()
    for file in files:
        with file.open("rb") as stream:
            hashlib.file_digest(stream, lambda: digest)
    return InputFile(role=role, name=path.name, sha256=digest.hexdigest() if files else "", options=chosen)
