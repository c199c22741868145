"""Headings and other names, as they are compared and told apart."""

import re
from collections.abc import Sequence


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
