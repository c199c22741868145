"""Command-line flags and NAME=VALUE pairs, derived from the settings models."""

import argparse
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from regloom.core.errors import InputError
from regloom.core.record import Model


def add_flags(parser: argparse._ActionsContainer, model: type[Model], names: Iterable[str]) -> None:
    for name in names:
        field = model.model_fields[name]
        shown = "|".join(choices(field)) or ("N" if {int, float} & set(_types(field)) else "NAME")
        parser.add_argument(f"--{name.replace('_', '-')}", metavar=shown, help=description(field).replace("%", "%%"))


def given_flags(args: argparse.Namespace, names: Iterable[str]) -> dict[str, str]:
    return {name: getattr(args, name) for name in names if getattr(args, name) is not None}


def split_pair(pair: str, flag: str) -> tuple[str, str]:
    name, equals, value = pair.partition("=")
    if not equals or not name.strip():
        raise InputError(f"{flag} takes NAME=VALUE, but was given '{pair}'.")
    return name.strip(), value.strip()


def typed(model: type[Model], texts: Mapping[str, str]) -> dict[str, Any]:
    """Undo what typing does to values: lists lose their brackets, None is a word, and choices come in any case."""
    values: dict[str, Any] = {}
    for written, text in texts.items():
        name = written.lower().replace("-", "_")
        field = model.model_fields.get(name)
        if field is None:
            values[written] = text
        elif text.lower() in choices(field):
            values[name] = text.lower()
        elif text.lower() in ("none", "auto", "") and type(None) in _types(field):
            values[name] = None
        elif any(get_origin(kind) in (tuple, list) for kind in _types(field)):
            values[name] = [item.strip() for item in text.split(",") if item.strip()]
        else:
            values[name] = text
    return values


def choices(field: FieldInfo) -> list[str]:
    return [str(choice) for kind in _types(field) if get_origin(kind) is Literal for choice in get_args(kind)]


def description(field: FieldInfo) -> str:
    return " ".join((field.description or "").split())


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    """Refuse, before any work, a path that cannot be written or that would destroy an input."""
    if path.is_dir():
        raise InputError(f"Cannot write {path}: it is a folder.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: the folder {path.parent} does not exist.")
    if path.is_file() and any(source.exists() and path.samefile(source) for source in inputs):
        raise InputError(f"Writing {path} would overwrite an input file. Choose another name.")


def _types(field: FieldInfo) -> tuple[Any, ...]:
    return (field.annotation, *get_args(field.annotation))
