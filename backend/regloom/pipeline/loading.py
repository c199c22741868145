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
from regloom.io.tables import GeneList, Kind, Table
from regloom.prepare.inputs import Inputs
from regloom.resources import bundles, organisms
from regloom.resources.downloads import Downloads, located

Sources = Mapping[str, Any]
"""By role: a path, a resource's name or a table in memory, or a list of those for a role that takes several.

Under `resources`, an organism, whose resources fill the roles that are not given.
"""
ReadingOptions = Mapping[str, Mapping[str, Any]]
"""By role, or by slot (such as `prior_2`) for one of several files."""


def load_inputs(sources: Sources, reading: ReadingOptions, goal: GoalName = "infer") -> Inputs:
    """Read every input of a run."""
    known = [role.name for role in roles_for(goal)]
    given = {name: source for name, source in sources.items() if source is not None}
    organism = str(given.pop("resources", ""))
    if unknown := [name for name in given if name not in known]:
        raise InputError(f"There is no input {quoted(unknown[0])} for {goal}. Its inputs are {', '.join(known)}.")
    if "expression" not in given:
        raise InputError("A run needs an expression matrix: a path, a DataFrame or an AnnData object.")
    listed = {name: _files(ROLES[name], source) for name, source in given.items()}
    named = {role: [str(each) for each in own if isinstance(each, str | os.PathLike)] for role, own in listed.items()}
    files, wanted = list(slots(listed)), bundles.for_run(organism, [goal], named) if organism else []
    for name in reading.keys() - given.keys() - {slot for slot, _, _ in files} - {each.kind for each in wanted}:
        raise InputError(f"There are reading options for '{name}', but no such input. Inputs: {', '.join(known)}.")

    def loaded(slot: str, role: InputRole, source: Any) -> tuple[InputFile, Table]:
        source = located(source)
        chosen = {**reading.get(role.name, {}), **reading.get(slot, {})} if slot else {}
        options = validated(ReadOptions, chosen, f"reading {slot}")
        if role.kind == "prior" and isinstance(network := getattr(source, "network", source), Network):
            table: Table = from_network(network, getattr(getattr(source, "study", None), "raw_quantiles", ()))
        elif isinstance(made := getattr(source, "evidence", None), BindingTable):
            table = read(b"".join(made.text()), cast(Kind, role.kind), options)
        else:
            table = read(source, _kind(source, role.kinds(goal), options), options)
        return described(role.name, source, options, table), table

    tables = [loaded(*files[0])]
    if organism:  # The matrix comes first, so nothing has been fetched yet.
        organisms.check(organisms.recognise(tables[0][1]), organism)
    tables += [loaded(*file) for file in files[1:]]
    downloads = Downloads.configured()
    used, notices = bundles.usable(wanted, downloads.obstacle)
    # Reading options for a role concern the user's own files, where there are any.
    fetched = [loaded("" if each.kind in given else each.kind, ROLES[each.kind], downloads.path(each)) for each in used]
    return replace(gathered(fetched + tables), notices=tuple(notices))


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
    # A list of pairs is one table, not several.
    if not (role.several and isinstance(source, list | tuple)) or any(isinstance(x, list | tuple) for x in source[:1]):
        return [source]
    if len(source) > MAX_FILES:
        raise InputError(f"{role.name} takes at most {MAX_FILES} files, and was given {len(source):,}.")
    return list(source)


def _kind(source: Any, kinds: Sequence[str], options: ReadOptions) -> Kind:
    """The content decides, where a role takes several kinds."""
    if not kinds[1:]:
        return cast(Kind, kinds[0])
    found = recognise(source, options=options) if isinstance(source, str | os.PathLike) else kind_of_object(source)
    return cast(Kind, found if found in kinds else kinds[0])


def described(role: str, source: object, options: ReadOptions, table: Table | None = None) -> InputFile:
    """The input's entry in the record.

    Something in memory has the checksum of the table that it was read into, unless it is so large that it stays unread.
    """
    chosen = options.model_dump(mode="json", exclude_defaults=True)
    if not isinstance(source, str | os.PathLike):
        return InputFile(
            role=role,
            name=f"({type(source).__name__} in memory)",
            sha256=_table_checksum(table) if table and not isinstance(getattr(table, "values", 0), CellRows) else "",
            options=chosen,
        )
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
        for rows in blocks(len(array), max(1, 2**20 // max(1, array[:1].size))):
            digest.update(array[rows].tobytes())
    return digest.hexdigest()
