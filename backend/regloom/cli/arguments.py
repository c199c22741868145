"""Command-line flags and NAME=VALUE pairs, derived from the settings models."""

import argparse
from collections.abc import Iterable, Mapping
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from regloom.core.errors import InputError
from regloom.core.record import Model
from regloom.io.options import ReadOptions

_READING_ROLES = dict.fromkeys(("pair_columns", "score_column", "organism", "min_score", "physical_only"), "ppi") | {
    "group_column": "groups"
}
"""The input of a run that a reading flag concerns, where that is not the expression matrix."""


def add_flags(parser: argparse._ActionsContainer, model: type[Model], names: Iterable[str]) -> None:
    for name in names:
        field = model.model_fields[name]
        words = ["true", "false"] if bool in _types(field) else choices(field)
        shown = "|".join(words) or ("N" if {int, float} & set(_types(field)) else "NAME")
        parser.add_argument(f"--{name.replace('_', '-')}", metavar=shown, help=description(field).replace("%", "%%"))


def add_reading_flags(parser: argparse.ArgumentParser, summary: str) -> None:
    group = parser.add_argument_group("reading", summary)
    add_flags(group, ReadOptions, ReadOptions.model_fields)
    group.add_argument(
        "--read",
        action="append",
        default=[],
        metavar="FILE.NAME=VALUE",
        help="any of these for any input, such as samples.sheet=Design or ppi.separator=comma",
    )


def given_reading(args: argparse.Namespace) -> dict[str, dict[str, Any]]:
    """The reading options of each input."""
    texts: dict[str, dict[str, str]] = {}
    given = [*given_flags(args, ReadOptions.model_fields).items(), *(split_pair(pair, "--read") for pair in args.read)]
    for name, value in given:
        role, _, option = name.replace("-", "_").rpartition(".")
        texts.setdefault(role or _READING_ROLES.get(option, "expression"), {})[option] = value
    return {role: typed(ReadOptions, options) for role, options in texts.items()}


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


def _types(field: FieldInfo) -> tuple[Any, ...]:
    return (field.annotation, *get_args(field.annotation))
