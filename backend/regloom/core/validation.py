"""Settings from what a user typed, with one plain message where they are wrong."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import ValidationError

from regloom.core.context import available_cores
from regloom.core.errors import InputError
from regloom.core.record import Model
from regloom.core.words import quoted, shortened

Validated = TypeVar("Validated", bound=Model)

MAX_THREADS = 1024


def thread_count(threads: int | None) -> int:
    """The threads that were asked for, or else one for each core."""
    if threads is not None and threads not in range(1, MAX_THREADS + 1):
        raise InputError(f"threads must be from 1 to {MAX_THREADS:,}, but is {threads!r}.")
    return int(threads or available_cores())


def validated(model: type[Validated], values: Mapping[str, Any], owner: str) -> Validated:
    """Build settings, or raise one message about the first that is wrong."""
    for name in values:
        if name not in model.model_fields:
            close = get_close_matches(name[:100].lower(), model.model_fields, n=1)
            hint = f" Did you mean '{close[0]}'?" if close else ""
            raise InputError(
                f"Unknown setting {quoted(name)} for {owner}.{hint} Its settings are {', '.join(model.model_fields)}."
            )
    try:
        return model.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ").replace("Input should", "It should").rstrip(".")
        if not first["loc"]:
            raise InputError(f"The settings for {owner} do not fit together. {cause}.") from None
        raise InputError(
            f"The setting {first['loc'][0]}={shortened(str(first['input']))} is not valid for {owner}. {cause}."
        ) from None
