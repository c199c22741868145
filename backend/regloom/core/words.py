"""Counts and lists as they appear in messages."""

from collections.abc import Iterable
from itertools import islice


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def examples(names: Iterable[str], most: int = 5) -> str:
    first = [name if len(name) <= 60 else name[:57] + "..." for name in islice(names, most + 1)]
    return ", ".join(first[:most]) + (", ..." if len(first) > most else "")
