"""Sharing a worker's memory among the jobs that it does at once."""

from threading import Lock
from typing import Self

from regloom.server.jobs.job_table import Claim
from regloom.server.memory_limit import usable_memory
from regloom.server.settings import Settings


class MemoryBudget:
    """A job starts only if its estimate fits beside the others. One that is alone is bound only by its own limit."""

    def __init__(self, total: int) -> None:
        self.total = total
        self._used: dict[Claim, int] = {}
        """The bytes that each running job holds, oldest first."""
        self._lock = Lock()

    @classmethod
    def of(cls, settings: Settings, slots: int) -> Self:
        return cls(min(slots * settings.job_memory, usable_memory()))

    def claims(self) -> set[Claim]:
        with self._lock:
            return set(self._used)

    def has_room(self, expected: int) -> bool:
        with self._lock:
            promised = sum(max(claim.memory, used) for claim, used in self._used.items())
            return not self._used or promised + expected <= self.total

    def add(self, claim: Claim) -> None:
        with self._lock:
            self._used[claim] = 0

    def remove(self, claim: Claim) -> None:
        with self._lock:
            del self._used[claim]

    def must_yield(self, claim: Claim, used: int) -> bool:
        """Note what a job holds. When all together hold too much, the newest gives way, since it has least to lose."""
        with self._lock:
            self._used[claim] = used
            *older, newest = self._used
            return bool(older) and claim == newest and sum(self._used.values()) > self.total
