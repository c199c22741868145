"""Repeating a run from its record."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from regloom import __version__
from regloom.api.activity import Activity
from regloom.api.inference import Inference
from regloom.core.context import Progress, ignore_progress
from regloom.core.digest import differences
from regloom.core.errors import InputError
from regloom.core.record import InputFile, Notice, Record
from regloom.core.roles import ROLES, GoalName, by_role, slots
from regloom.core.words import listed, quoted
from regloom.pipeline.goals import METHODS, parse_options
from regloom.pipeline.loading import checksum
from regloom.pipeline.options import RunOptions
from regloom.pipeline.running import read_files
from regloom.regulons.settings import DESIGN_SETTINGS
from regloom.resources.downloads import located

Place = str | os.PathLike[str]
RESULTS: dict[GoalName, type[Inference | Activity]] = {"infer": Inference, "activity": Activity}


def rerun(
    record: Record | Place,
    *,
    folders: Sequence[Place] = (),
    threads: int | None = None,
    progress: Progress = ignore_progress,
    **inputs: Any,
) -> Inference | Activity:
    """Repeat a run of `infer` or `activity` with its recorded settings and seed.

    Each file is looked for by its name in `folders`, beside the record, in the current folder and where it was. One
    that was renamed, or was in memory, is given under its role, as in `expression=frame` or `prior_2="peaks.tsv"`.

    If the result is not the recorded one, within rounding, its record starts with the warning `other_result`.

    Raises InputError if an input is missing or its checksum is not the recorded one.
    """
    earlier = record if isinstance(record, Record) else read_record(Path(record).expanduser())
    usual = [Path()] if isinstance(record, Record) else usual_folders(earlier, Path(record).expanduser())
    files, sources = recorded_inputs(earlier), find_inputs(earlier, [*map(Path, folders), *usual], inputs)
    given: dict[str, Any] = {
        role: found if ROLES[role].several else found[0] for role, found in by_role(sources).items()
    }
    reading = {slot: file.options for slot, file in files.items()}
    options = parse_options(**earlier.model_dump(include=set(RunOptions.model_fields)))
    if earlier.design and earlier.design.spec and is_other_release(earlier):
        # This release might propose another design, so the recorded one is run as it stands.
        others = {name: value for name, value in options.settings.items() if name not in DESIGN_SETTINGS}
        options = options.model_copy(
            update={"settings": others | {"spec": earlier.design.spec.model_dump(mode="json")}}
        )
    if not all(isinstance(source, Path) for source in sources.values()):
        # What is in memory has a checksum only once it is read.
        read = read_files(given, reading, options).files
        for (slot, file), again in zip(files.items(), read, strict=True):
            if file.sha256 not in ("", again.sha256):
                raise InputError(
                    f"What was given as {slot} is not what the run read, {file.name}: its checksum differs."
                )
    result = RESULTS[METHODS[earlier.method]].run(given, reading, options, threads, progress)
    return replace(result, network=result.network.with_notices(_differences(earlier, result.record)))


def read_record(path: Path) -> Record:
    """A record, from its JSON file."""
    try:
        return Record.model_validate(json.loads(path.read_bytes()))
    except ValidationError as error:
        fault = error.errors()[0]
        cause = f"{'.'.join(map(str, fault['loc'])) or 'its content'}: {fault['msg']}"
    except (ValueError, RecursionError):
        cause = "it is not JSON"
    raise InputError(f"{path} is not a record as --record or the Record page writes it ({cause[:200]}).")


def read_design(path: Path) -> Any:
    """The design in a record's JSON file, or in a file that holds nothing else. It is not yet validated."""
    try:
        content = json.loads(path.read_bytes())
        return dict(content["design"]["spec"] if "design" in content else content)
    except (ValueError, RecursionError, TypeError, KeyError):
        raise InputError(f"{path} holds no design: give the record of an activity run, or its design.spec.") from None


def usual_folders(record: Record, path: Path) -> list[Path]:
    """Beside the record's file, the current folder, and where the inputs were."""
    return [path.parent, Path(), *(path.parent / folder for folder in record.folders)]


def recorded_inputs(record: Record) -> dict[str, InputFile]:
    """By slot, such as `expression` or `prior_2`."""
    by_name = {name: [file for file in record.inputs if file.role == name] for name in ROLES}
    return {slot: file for slot, _, file in slots(by_name)}


def find_inputs(record: Record, folders: Sequence[Path], given: dict[str, Any]) -> dict[str, Any]:
    """Each slot's source. A file has been checked against its checksum."""
    if record.method not in METHODS:
        raise InputError(f"This is the record of a network that was {record.method}, and not of a run.")
    files = recorded_inputs(record)
    if unknown := given.keys() - files.keys():
        raise InputError(f"The run had no input {quoted(min(unknown))}. It had {listed(list(files))}.")
    return {slot: _found(slot, file, folders, given.get(slot)) for slot, file in files.items()}


def _found(slot: str, file: InputFile, folders: Sequence[Path], given: Any) -> Any:
    if given is not None and not isinstance(given, str | os.PathLike):
        return given
    if file.name.endswith(" in memory)"):
        raise InputError(f"The run's {slot} was no file. Repeat it in Python, with regloom.rerun(record, {slot}=...).")
    places = [Path(given).expanduser()] if given else [folder / Path(file.name).name for folder in folders]
    present = [path for path in places if path.exists()]
    if match := next((path for path in present if not file.sha256 or checksum(path) == file.sha256), None):
        return match
    if file.resource and not given:
        return _found(slot, file, (), located(file.resource.name))
    if present:
        raise InputError(
            f"{present[0]} is not the {slot} file that the run read: its SHA-256 is {checksum(present[0])[:12]}..., "
            f"and the record has {file.sha256[:12]}.... Restore the original, or start a new run on this one."
        )
    raise InputError(
        f"Cannot find the run's {slot} file, {given or file.name}. Name its folder with --folder, or the file with "
        f"--input {slot}=FILE."
    )


def is_other_release(record: Record) -> bool:
    """Then a result may differ by design. Only earlier releases wrote no digest."""
    return record.version != __version__ or not record.digest


def _differences(earlier: Record, again: Record) -> Iterator[Notice]:
    if unchecked := [file.name for file in earlier.inputs if not file.sha256]:
        message = f"The record has no checksum for {listed(unchecked)}, so that could not be checked."
        yield Notice(code="unchecked_input", message=message, level="warning")
    if is_other_release(earlier):
        message = f"The record is from regloom {earlier.version}. The changelog says which results have changed since."
        yield Notice(code="other_version", message=message, level="warning")
    causes = [
        f"{name} differs by about {100 * share:.2g}%"
        for name, share in differences(earlier.digest, again.digest).items()
    ]
    if (earlier.selected, earlier.edges) != (again.selected, again.edges):
        causes.append(
            f"{again.selected:,} of {again.edges:,} edges are selected, where {earlier.selected:,} of "
            f"{earlier.edges:,} were"
        )
    if causes:
        message = f"The result is not the recorded one: {'; '.join(causes)}."
        yield Notice(code="other_result", message=message, level="warning")
    elif not earlier.digest:
        message = "The record has no digest of its result, so only the numbers of edges were compared, not the scores."
        yield Notice(code="unchecked_result", message=message, level="warning")
