"""The one way that a function is compiled."""

import hashlib
import pickle
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, ParamSpec, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, event
from numba.core.runtime import rtsys

Arguments = ParamSpec("Arguments")
Outcome = TypeVar("Outcome")

_CONSTANTS = (int, float, complex, str, bytes, tuple, np.generic, np.ndarray)


def kernel(function: Callable[Arguments, Outcome]) -> Callable[Arguments, Outcome]:
    """Compile without the GIL. Sums may be reordered so that loops vectorise; NaN and infinity keep their meaning.

    A kernel compiles in about half the time if its caller allocates the arrays.
    """
    fastmath = {"reassoc", "contract", "nsz", "arcp"}
    compiled = numba.njit(nogil=True, error_model="numpy", fastmath=fastmath, no_cfunc_wrapper=True)(function)
    compiled._cache = _ContentCache(function)
    return cast(Callable[Arguments, Outcome], compiled)


def on_compiling(tell: Callable[[], object]) -> AbstractContextManager[object]:
    """Within this context, call `tell` before each kernel that is not in the cache, since those take seconds."""

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            tell()

        def on_end(self, _: object) -> None:
            pass

    return cast(AbstractContextManager[object], event.install_listener("numba:compile", Listener()))


class _ContentCache(caching.FunctionCache):  # type: ignore[misc]
    """A cache keyed by all that is compiled into a kernel.

    numba's own looks only at the kernel's file, so it would keep an old copy of a callee or constant from another.
    """

    def load_overload(self, signature: object, context: object) -> object:
        """Machine code needs only numba's runtime. numba's own method first imports all of its compiler."""
        rtsys.initialize(context)
        try:
            with self._guard_against_spurious_io_errors():
                return self._load_overload(signature, context)
        except (AttributeError, ImportError, EOFError, pickle.UnpicklingError):
            # numba unpickles an index before it checks its age, and an old one may name a class that has since gone.
            self.flush()
        return None

    def _index_key(self, signature: object, codegen: object) -> tuple[object, ...]:
        content = hashlib.sha256(Path(__file__).read_bytes())  # It holds the compiler's options.
        for part in _compiled_in(self._py_func, set()):
            content.update(part)
        return (*super()._index_key(signature, codegen), content.hexdigest())


def _compiled_in(function: FunctionType, seen: set[FunctionType]) -> Iterator[bytes]:
    """The function's file, the constants that it reads, and the same for each function of its package that it calls."""
    seen.add(function)
    yield Path(function.__code__.co_filename).read_bytes()
    package, names = function.__module__.partition(".")[0], sorted(_names(function.__code__))

    def named_in(scope: dict[str, Any]) -> list[Any]:
        return [scope[name] for name in names if name in scope]

    used = [*named_in(function.__globals__), *(function.__defaults__ or ())]
    modules = [each for each in used if isinstance(each, ModuleType) and each.__name__.startswith(package)]
    for value in [*used, *(value for module in modules for value in named_in(vars(module)))]:
        callee = getattr(value, "__wrapped__", value)
        if isinstance(value, _CONSTANTS):
            yield pickle.dumps(value)
        elif isinstance(callee, FunctionType) and callee.__module__.startswith(package) and callee not in seen:
            yield from _compiled_in(callee, seen)


def _names(code: CodeType) -> set[str]:
    """The globals and attributes that code names, with those of the functions and comprehensions within it."""
    return set(code.co_names).union(*(_names(inner) for inner in code.co_consts if isinstance(inner, CodeType)))
