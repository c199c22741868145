"""The one way that a function is compiled."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import ParamSpec, TypeVar, cast

import numba
from numba.core import event

Arguments = ParamSpec("Arguments")
Outcome = TypeVar("Outcome")


def kernel(function: Callable[Arguments, Outcome]) -> Callable[Arguments, Outcome]:
    """Compile without the GIL. Sums may be reordered so that loops vectorise; NaN and infinity keep their meaning."""
    flags = {"reassoc", "contract", "nsz", "arcp"}
    compiled = numba.njit(nogil=True, cache=True, error_model="numpy", fastmath=flags)(function)
    return cast(Callable[Arguments, Outcome], compiled)


def on_compiling(tell: Callable[[], object]) -> AbstractContextManager[object]:
    """Within this context, call `tell` before each kernel that is not in the cache, since those take seconds."""

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            tell()

        def on_end(self, _: object) -> None:
            pass

    return cast(AbstractContextManager[object], event.install_listener("numba:compile", Listener()))
