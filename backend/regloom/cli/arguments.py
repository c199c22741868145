"""Command-line flags and NAME=VALUE pairs, derived from the settings models."""

import argparse
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from regloom.core.errors import InputError
from regloom.core.record import Model
from regloom.core.roles import ROLES, GoalName, roles_for
from regloom.io.options import ReadOptions
from regloom.prepare.settings import Preparation

_REPEATED = ("subset", "leave_out")
"""The settings of preparation whose flags may be given several times."""


def add_input_flags(parser: argparse.ArgumentParser, goal: GoalName) -> None:
    """A flag for each input but the matrix, which is a positional argument named `expression`."""
    for role in (role for role in roles_for(goal) if role.name != "expression"):
        flag = f"--{role.name.replace('_', '-')}"
        text = f"{role.help}; repeat it for several" if role.several else role.help
        parser.add_argument(flag, type=Path, action="append" if role.several else "store", metavar="FILE", help=text)
    parser.add_argument(
        "--resources",
        metavar="ORGANISM",
        help="fetch and use public files for human, mouse or another organism, for every input that is not given",
    )


def add_threads_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--threads", type=int, metavar="N", help="default: one a core; it never changes the result")


def given_inputs(args: argparse.Namespace, goal: GoalName) -> dict[str, Any]:
    """By role: a path, or a list of paths where the role takes several. Under `resources`, an organism."""
    return given_flags(args, (*(role.name for role in roles_for(goal)), "resources"))


def input_paths(args: argparse.Namespace) -> list[Path]:
    """Every file that a command reads, which none of its outputs may replace."""
    files = given_flags(args, (name for name in ROLES if name in args)).values()
    return [Path(path) for given in files for path in (given if isinstance(given, list) else [given])]


def add_flags(parser: argparse._ActionsContainer, model: type[Model], names: Iterable[str]) -> None:
    for name in names:
        field = model.model_fields[name]
        words = ["true", "false"] if bool in _types(field) else choices(field)
        shown = "|".join(words) or ("N" if {int, float} & set(_types(field)) else "NAME")
        parser.add_argument(f"--{name.replace('_', '-')}", metavar=shown, help=description(field).replace("%", "%%"))


def add_preparation_flags(parser: argparse.ArgumentParser, names: Iterable[str]) -> None:
    group = parser.add_argument_group("preparation")
    add_flags(group, Preparation, (name for name in names if name not in _REPEATED))
    group.add_argument(
        "--subset",
        action="append",
        default=[],
        metavar="COLUMN=VALUE",
        help="keep the samples with this value in a sample column; repeat it to keep several",
    )
    group.add_argument(
        "--leave-out",
        action="append",
        default=[],
        metavar="SAMPLE",
        help="leave out this sample; repeat it for several",
    )


def given_preparation(args: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    subset: dict[str, list[str]] = {}
    for column, value in (split_pair(pair, "--subset") for pair in args.subset):
        subset.setdefault(column, []).append(value)
    single = typed(Preparation, given_flags(args, (name for name in names if name not in _REPEATED)))
    return single | {"subset": subset, "leave_out": args.leave_out}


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
        texts.setdefault(role or _concerned(option, args), {})[option] = value
    return {role: typed(ReadOptions, options) for role, options in texts.items()}


def _concerned(option: str, args: argparse.Namespace) -> str:
    """The input that a reading flag is for: of those that it may concern, one that is given."""
    roles = [role.name for role in ROLES.values() if option in role.reading_flags]
    given = [name for name in roles if getattr(args, name, None) is not None]
    accepted = [name for name in roles if name in args]
    return next(iter(given or accepted or roles), "expression")


def given_flags(args: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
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
