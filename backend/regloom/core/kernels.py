"""The one way that a function is compiled."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

import numba

Arguments = ParamSpec("Arguments")
Outcome = TypeVar("Outcome")


def kernel(function: Callable[Arguments, Outcome]) -> Callable[Arguments, Outcome]:
    """Compile without the GIL. Sums may be reordered so that loops vectorise; NaN and infinity keep their meaning."""
    flags = {"reassoc", "contract", "nsz", "arcp"}
    compiled = numba.njit(nogil=True, cache=True, error_model="numpy", fastmath=flags)(function)
    return cast(Callable[Arguments, Outcome], compiled)
