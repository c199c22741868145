"""What a computation may use besides its data: randomness, threads and a way to report progress."""

import os
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Self, TypeVar

import numpy as np
from threadpoolctl import threadpool_limits

from regloom.core import accelerate

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
Progress = Callable[[float], None]
"""Takes the share of some work that is done."""

DEFAULT_SEED = 0
DEFAULT_MAX_EDGES = 100_000
"""The length at which the DREAM5 challenge cut its rankings."""


def ignore_progress(_: float) -> None:
    pass


def available_cores() -> int:
    """The cores that this process may use, which in a container can be fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Every step of a run is done within this, because the sums of BLAS depend on its thread count."""
    with threadpool_limits(1, user_api="blas"), accelerate.single_threaded():
        yield


@dataclass(frozen=True)
class Context:
    """All parallel work goes through `map`."""

    seed: int = DEFAULT_SEED
    threads: int = 1
    max_edges: int = DEFAULT_MAX_EDGES
    progress: Progress = ignore_progress

    def rng(self, *key: str | int) -> np.random.Generator:
        """A generator that depends on the seed and the key alone, and not on what was drawn before."""
        return np.random.default_rng([self.seed, *(zlib.crc32(str(part).encode()) for part in key)])

    def span(self, start: float, stop: float) -> Self:
        """A context for the part of the work that lies between two shares of the whole."""
        return replace(self, progress=lambda done: self.progress(start + done * (stop - start)))

    def map(self, function: Callable[[Item], Outcome], items: Sequence[Item]) -> Iterator[Outcome]:
        """Yield results in order, reporting progress and holding only a few in memory.

        Results are reproducible as long as the items are not cut according to `threads`.
        """
        function = accelerate.single_threaded()(function)
        alone = min(self.threads, len(items)) <= 1
        for count, outcome in enumerate(map(function, items) if alone else self._threaded(function, items), 1):
            self.progress(count / len(items))
            yield outcome

    def _threaded(self, function: Callable[[Item], Outcome], items: Sequence[Item]) -> Iterator[Outcome]:
        with ThreadPoolExecutor(self.threads) as pool:
            ahead = 2 * self.threads
            pending: deque[Future[Outcome]] = deque(pool.submit(function, item) for item in items[:ahead])
            for index in range(len(items)):
                outcome = pending.popleft().result()
                if index + ahead < len(items):
                    pending.append(pool.submit(function, items[index + ahead]))
                yield outcome


def row_blocks(shape: tuple[int, ...]) -> list[slice]:
    """Blocks of a matrix's rows that stay in the processor's cache through several passes."""
    return blocks(shape[0], max(16, 2**18 // max(shape[1], 1)))


def spaced(count: int, most: int) -> slice:
    """Evenly spaced items, at most `most` of `count`."""
    return slice(None, None, -(-count // most))


def blocks(count: int, size: int) -> list[slice]:
    """Consecutive slices of at most `size`, which together cover `count` items."""
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]
