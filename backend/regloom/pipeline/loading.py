"""Read a run's inputs, and note where each came from."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from regloom.cistrome.table import BindingTable
from regloom.core.codec import pack
from regloom.core.context import blocks
from regloom.core.errors import InputError
from regloom.core.memory import release_freed_memory
from regloom.core.network import Network
from regloom.core.record import InputFile
from regloom.core.roles import MAX_FILES, ROLES, GoalName, InputRole, roles_for, slots
from regloom.core.validation import validated
from regloom.core.words import quoted
from regloom.io.cell_rows import CellRows
from regloom.io.frames import kind_of_object
from regloom.io.options import ReadOptions
from regloom.io.readers import gene_lists
from regloom.io.readers.priors import from_network
from regloom.io.reading import read, recognise
from regloom.io.tables import Expression, GeneList, Kind, Table
from regloom.prepare.inputs import Inputs
from regloom.resources import bundles, organisms
from regloom.resources.downloads import Downloads, located
from regloom.resources.parsed import read_resource

Sources = Mapping[str, Any]
"""By role: a path, a resource's name or a table in memory, or a list of those for a role that takes several.

Under `resources`, an organism, whose resources fill the roles that are not given.
"""
ReadingOptions = Mapping[str, Mapping[str, Any]]
"""By role, or by slot (such as `prior_2`) for one of several files."""
_VALUES_AT_ONCE = 2**20


def load_inputs(sources: Sources, reading: ReadingOptions, goal: GoalName = "infer") -> Inputs:
    """Read every input of a run."""
    given = {name: source for name, source in sources.items() if source is not None}
    organism = str(given.pop("resources", ""))
    _check_roles(given, goal)
    by_role = {name: _files(ROLES[name], source) for name, source in given.items()}
    files = list(slots(by_role))
    paths = {role: [str(one) for one in own if isinstance(one, str | os.PathLike)] for role, own in by_role.items()}
    wanted = bundles.for_run(organism, [goal], paths) if organism else []
    _check_reading(reading, {*given, *(slot for slot, _, _ in files), *(resource.kind for resource in wanted)}, goal)

    tables = []
    for slot, role, source in files:
        file, table = _loaded(role, source, _options(reading, role.name, slot), goal)
        if organism and role.name == "expression":  # It comes first, so nothing has been fetched yet.
            organisms.check(organisms.recognise(table), organism)
        tables.append((file, table))
    downloads = Downloads.configured()
    usable, notices = bundles.usable(wanted, downloads.obstacle)
    fetched = []
    for resource in usable:
        # Reading options for a role concern the user's own files, where there are any.
        options = ReadOptions() if resource.kind in given else _options(reading, resource.kind, resource.kind)
        fetched.append(_loaded(ROLES[resource.kind], downloads.path(resource), options, goal))
    release_freed_memory()  # Arrow would keep what the text took, about the size of the files.
    return replace(gathered(fetched + tables), notices=tuple(notices))


def _check_roles(given: Sources, goal: GoalName) -> None:
    known = [role.name for role in roles_for(goal)]
    if unknown := [name for name in given if name not in known]:
        raise InputError(f"There is no input {quoted(unknown[0])} for {goal}. Its inputs are {', '.join(known)}.")
    if "expression" not in given:
        raise InputError("A run needs an expression matrix: a path, a DataFrame or an AnnData object.")


def _check_reading(reading: ReadingOptions, present: set[str], goal: GoalName) -> None:
    if absent := sorted(reading.keys() - present):
        known = ", ".join(role.name for role in roles_for(goal))
        raise InputError(f"There are reading options for '{absent[0]}', but no such input. Inputs: {known}.")


def _options(reading: ReadingOptions, role: str, slot: str) -> ReadOptions:
    """Those for the whole role, and over them those for this one file."""
    return validated(ReadOptions, {**reading.get(role, {}), **reading.get(slot, {})}, f"reading {slot}")


def _loaded(role: InputRole, source: Any, options: ReadOptions, goal: GoalName) -> tuple[InputFile, Table]:
    """The source may also be a result of `regloom.infer` or `regloom.binding`."""
    source = located(source)
    if role.kind == "prior" and isinstance(network := getattr(source, "network", source), Network):
        study = getattr(source, "study", None)
        table: Table = from_network(network, study.raw_quantiles if study else ())
    elif isinstance(binding := getattr(source, "evidence", None), BindingTable):
        table = read(b"".join(binding.text()), cast(Kind, role.kind), options)
    elif options == ReadOptions() and _is_resource(source):
        file = described(role.name, source, options)
        return file, read_resource(Path(source).expanduser(), _kind(source, role.kinds(goal), options), file.sha256)
    else:
        table = read(source, _kind(source, role.kinds(goal), options), options)
    return described(role.name, source, options, table), table


def _is_resource(source: Any) -> bool:
    return isinstance(source, str | os.PathLike) and bool(Downloads.configured().provenance(Path(source).expanduser()))


def gathered(tables: Sequence[tuple[InputFile, Table]]) -> Inputs:
    """Each table under its role, in a tuple where the role takes several."""
    tables = sorted(tables, key=lambda each: list(ROLES).index(each[0].role))
    fields: dict[str, Any] = {"files": tuple(file for file, _ in tables)}
    for file, table in tables:
        if file.role == "expression" and isinstance(table, GeneList):
            table = gene_lists.from_list(table)
        fields[file.role] = (*fields.get(file.role, ()), table) if ROLES[file.role].several else table
    return Inputs(**fields)


def _files(role: InputRole, source: Any) -> list[Any]:
    if not (role.several and isinstance(source, list | tuple)):
        return [source]
    if source and isinstance(source[0], list | tuple):  # A list of pairs is one table, not several.
        return [source]
    if len(source) > MAX_FILES:
        raise InputError(f"{role.name} takes at most {MAX_FILES} files, and was given {len(source):,}.")
    return list(source)


def _kind(source: Any, kinds: Sequence[str], options: ReadOptions) -> Kind:
    """The content decides, where a role takes several kinds."""
    if len(kinds) == 1:
        return cast(Kind, kinds[0])
    found = recognise(source, options=options) if isinstance(source, str | os.PathLike) else kind_of_object(source)
    return cast(Kind, found if found in kinds else kinds[0])


def described(role: str, source: object, options: ReadOptions, table: Table | None = None) -> InputFile:
    """The input's entry in the record.

    Something in memory has the checksum of the table that it was read into, unless it is so large that it stays unread.
    """
    chosen = options.model_dump(mode="json", exclude_defaults=True)
    if not isinstance(source, str | os.PathLike):
        is_streamed = isinstance(table, Expression) and isinstance(table.values, CellRows)
        sha256 = _table_checksum(table) if table and not is_streamed else ""
        return InputFile(role=role, name=f"({type(source).__name__} in memory)", sha256=sha256, options=chosen)
    path = Path(source).expanduser()
    resource = Downloads.configured().provenance(path)
    return InputFile(role=role, name=path.name, sha256=checksum(path), options=chosen, resource=resource)


def checksum(path: Path) -> str:
    """The SHA-256 of a file, or of all a folder's files. A pipe, which cannot be read again, has none."""
    files = [file for file in (sorted(path.rglob("*")) if path.is_dir() else [path]) if file.is_file()]
    digest = hashlib.sha256()
    for file in files:
        with file.open("rb") as stream:
            hashlib.file_digest(stream, lambda: digest)
    return digest.hexdigest() if files else ""


def _table_checksum(table: Table) -> str:
    digest = hashlib.sha256()
    for name, array in sorted(pack(replace(table, notices=())).items()):
        digest.update(f"{name} {array.dtype} {array.shape}".encode())
        # A few rows at a time, since the bytes are a copy.
        row_size = max(1, array[:1].size)
        for rows in blocks(len(array), max(1, _VALUES_AT_ONCE // row_size)):
            digest.update(array[rows].tobytes())
    return digest.hexdigest()
