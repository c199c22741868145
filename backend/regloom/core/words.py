"""Counts, names and lists as they appear in messages."""

from collections.abc import Iterable, Sequence
from itertools import islice

_LONGEST_NAME = 60
"""Characters. A cell that holds a whole line of a misread file must not swamp the message about it."""


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def printable(text: str) -> str:
    """Without line breaks and control characters, which a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def shortened(name: str) -> str:
    return printable(name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 3] + "...")


def quoted(name: str) -> str:
    return f"'{shortened(name)}'"


def examples(names: Iterable[str], most: int = 5) -> str:
    """A taste of a list: a, b and others. It may end a sentence."""
    first = [shortened(name) for name in islice(names, most + 1)]
    return ", ".join(first[:most]) + (" and others" if len(first) > most else "")


def listed(names: Iterable[str], most: int = 5) -> str:
    """Names to be copied exactly, or counted: 'a', 'b' and 7 more."""
    every = list(names)
    text = ", ".join(map(quoted, every[:most]))
    return text if len(every) <= most else f"{text} and {len(every) - most:,} more"


def joined(phrases: Sequence[str]) -> str:
    """All of them: a, b and c."""
    return f"{', '.join(phrases[:-1])} and {phrases[-1]}" if len(phrases) > 1 else phrases[0]
