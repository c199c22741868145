"""Several sets of named arrays in one task result."""

from typing import Any

from numpy.typing import NDArray

from regloom.core.arrays import Arrays


def prefixed(name: str, arrays: Arrays) -> dict[str, NDArray[Any]]:
    return {f"{name}.{key}": array for key, array in arrays.items()}


def section(name: str, arrays: Arrays) -> dict[str, NDArray[Any]]:
    return {key.removeprefix(f"{name}."): arrays[key] for key in arrays if key.startswith(f"{name}.")}
