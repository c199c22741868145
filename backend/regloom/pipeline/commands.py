"""A record's files and settings as the words of a command."""

from collections.abc import Iterator, Mapping

from pydantic import JsonValue

from regloom.core.record import InputFile, Model, Record
from regloom.core.roles import ROLES, slots


def input_words(record: Record) -> list[str]:
    """The matrix, the other inputs' flags, and the reading options."""
    files = list(slots({name: [file for file in record.inputs if file.role == name] for name in ROLES}))
    words = []
    for _, role, file in files:
        words += [_path(file)] if role.name == "expression" else [flag(role.name), _path(file)]
    for slot, _, file in files:
        for name, value in file.options.items():
            words += ["--read", f"{slot}.{name}={as_typed(value)}"]
    return words


def preparation_words(changes: Mapping[str, JsonValue]) -> Iterator[str]:
    for name, value in changes.items():
        if not isinstance(value, dict):
            yield f"{flag(name)}={as_typed(value)}"
            continue
        for column, values in value.items():
            for wanted in values if isinstance(values, list) else [values]:
                yield from (flag(name), f"{column}={wanted}")


def changed(model: type[Model], values: Mapping[str, JsonValue]) -> dict[str, JsonValue]:
    """The settings that are not at their defaults."""
    defaults = model().model_dump(mode="json")
    return {name: value for name, value in values.items() if value != defaults.get(name)}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def as_typed(value: JsonValue) -> str:
    if isinstance(value, list):
        return ",".join(map(as_typed, value))
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def _path(file: InputFile) -> str:
    if file.resource:
        return file.resource.name
    return f"./{file.name}" if file.name.startswith("-") else file.name
