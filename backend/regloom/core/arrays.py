"""Array types, and the one way that named arrays go to disk."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Arrays = Mapping[str, NDArray[Any]]
Item = TypeVar("Item")


class LazyMapping(Mapping[str, Item]):
    """Each item is loaded whenever it is asked for, and none is kept."""

    def __init__(self, loaders: Mapping[str, Callable[[], Item]]) -> None:
        self._loaders = loaders

    def __getitem__(self, name: str) -> Item:
        return self._loaders[name]()

    def __contains__(self, name: object) -> bool:
        return name in self._loaders

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaders)

    def __len__(self) -> int:
        return len(self._loaders)


class LazyRows:
    """A matrix too large to copy. Rows are computed whenever they are asked for, and none is kept."""

    def __init__(self, shape: tuple[int, ...], compute: Callable[[Ints], Floats]) -> None:
        self.shape, self._compute = shape, compute

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, index: slice | Ints | tuple[slice | Ints, slice]) -> Floats:
        rows, columns = index if isinstance(index, tuple) else (index, slice(None))
        return self._compute(np.arange(*rows.indices(len(self))) if isinstance(rows, slice) else rows)[:, columns]


Rows = Floats | LazyRows


class ParallelArrays:
    """For a dataclass whose fields are all arrays, with a row for each of the same things."""

    def take(self, rows: Ints | Bools) -> Self:
        return type(self)(*(column[rows] for column in vars(self).values()))

    @classmethod
    def stacked(cls, parts: Iterable[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))


def save_arrays(path: Path, arrays: Arrays) -> None:
    with path.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays)


def load_arrays(path: Path) -> Arrays:
    with path.open("rb") as file, np.load(file) as archive:  # NumPy would leave a damaged archive open.
        return dict(archive)


def text_array(text: str) -> NDArray[np.uint8]:
    """Text (usually JSON) in a form that can be saved among arrays."""
    return np.frombuffer(text.encode(), dtype=np.uint8)


def array_text(array: NDArray[np.uint8]) -> str:
    return array.tobytes().decode()


def prefixed(name: str, arrays: Arrays) -> dict[str, NDArray[Any]]:
    """So that several sets of arrays can be saved as one. `section` takes a set out again."""
    return {f"{name}.{key}": array for key, array in arrays.items()}


def section(name: str, arrays: Arrays) -> dict[str, NDArray[Any]]:
    return {key.removeprefix(f"{name}."): arrays[key] for key in arrays if key.startswith(f"{name}.")}


def places_in(kept: Ints, count: int) -> Ints:
    """(count,) each index's place among those kept, or -1."""
    places = np.full(count, -1)
    places[kept] = np.arange(len(kept))
    return places


def ordered_keys(first: Ints, second: Ints) -> Ints:
    """One number for each ordered pair, which sorts by its first end and then by its second."""
    return np.asarray(first.astype(np.int64) << 32 | second)


def pair_keys(first: Ints, second: Ints) -> Ints:
    """One number for each unordered pair, which sorts by its lower end and then by its higher."""
    return ordered_keys(np.minimum(first, second), np.maximum(first, second))


def pair_ends(keys: Ints) -> tuple[Ints, Ints]:
    """The two ends of `ordered_keys` or `pair_keys`."""
    return keys >> 32, keys & 0xFFFFFFFF


def find_keys(keys: Ints, wanted: Ints) -> Ints:
    """The first place of each wanted key among `keys`, or -1."""
    distinct, first = np.unique(keys, return_index=True)
    places = np.searchsorted(distinct, wanted)
    return np.where(np.append(distinct, -1)[places] == wanted, np.append(first, -1)[places], -1)


def factorise(keys: Iterable[Hashable | None]) -> Ints:
    """Number the keys in order of first appearance, so that their spelling cannot matter. None is -1."""
    numbers: dict[Any, int] = {}
    return np.array([-1 if key is None else numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.int64)
