"""Names as they appear in messages, and headings as they are compared."""

import re
from collections.abc import Iterable, Sequence

SHOWN = 5


def quoted(name: str) -> str:
    return f"'{name if len(name) <= 60 else name[:57] + '...'}'".replace("\n", " ")


def listed(names: Iterable[str], shown: int = SHOWN) -> str:
    every = list(names)
    text = ", ".join(map(quoted, every[:shown]))
    return text if len(every) <= shown else f"{text} and {len(every) - shown:,} more"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def plain(heading: str) -> str:
    """A heading without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", heading.lower())


def heading_key(heading: str) -> str:
    """Plain, and without what RegulonDB ('1)regulatorId') and ArrayExpress ('Factor Value[time]') put before it."""
    return plain(re.sub(r"(?i)^(\d+\)|factor ?value ?\[)", "", heading))


def shared_start(names: Sequence[str]) -> str:
    first, last = min(names), max(names)
    return first[: next((place for place, letter in enumerate(first) if letter != last[place]), len(first))]


def numbered(names: Sequence[str]) -> tuple[str, ...]:
    """The names made distinct: the second 'a' becomes 'a_2'."""
    taken = set(names)
    if len(taken) == len(names):
        return tuple(names)
    last: dict[str, int] = {}
    result = []
    for name in names:
        fresh = name
        if name in last:
            while fresh in taken:
                last[name] += 1
                fresh = f"{name}_{last[name]}"
            taken.add(fresh)
        last.setdefault(name, 1)
        result.append(fresh)
    return tuple(result)
