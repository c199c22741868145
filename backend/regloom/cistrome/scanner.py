"""The summed odds of motifs over sequences, on both strands.

A window's odds are the product, over the motif's positions, of each base's frequency in the motif over its frequency in
the background. The products of four positions are looked up at once, in a table with a row for each four-letter word.
A row holds eight motifs on two strands, which the processor multiplies as one vector.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context, blocks
from regloom.core.kernels import kernel

Outcome = TypeVar("Outcome")
Codes = NDArray[np.uint8]
"""Bases as 0 to 3 for A, C, G and T, or UNKNOWN."""

UNKNOWN = 4
_WORD = 4
_LANES = 16
_MOTIFS_AT_ONCE = _LANES // 2
_BEST_LOG_ODDS = 60.0
"""Each motif is scaled so that its best window has odds of e^60. Single precision then neither overflows nor, for any
window that matters, underflows."""

_SPELLINGS = np.indices((UNKNOWN + 1,) * _WORD).reshape(_WORD, -1).T
# Words without an unknown base come first, so that the rows that are nearly always used lie together in the cache.
_ORDER = np.argsort((_SPELLINGS == UNKNOWN).any(axis=1), kind="stable")
_WORDS = _SPELLINGS[_ORDER]
_ROW_STARTS = (np.argsort(_ORDER) * _LANES).astype(np.uint16)
_TABLE_SIZE = len(_WORDS) * _LANES
_OVERHANG = 128
"""Unknown bases after the last sequence, more than the widest motif reads."""


@dataclass(frozen=True)
class Sequences:
    codes: Codes
    """All of them, each followed by an unknown base so that no window spans two."""
    bounds: Ints
    """(n_sequences + 1,) where each starts in `codes`."""


def encoding(*, skip_masked: bool) -> bytes:
    """The table with which `bytes.translate` makes codes of letters."""
    known = dict(zip(b"ACGTU", (0, 1, 2, 3, 3), strict=True))
    lower = {} if skip_masked else {letter + ord("a") - ord("A"): code for letter, code in known.items()}
    return bytes((known | lower).get(letter, UNKNOWN) for letter in range(256))


def summed_odds(
    odds: Sequence[Floats], sequences: Sequences, then: Callable[[int, Floats], Outcome], context: Context
) -> list[Outcome]:
    """Scan with each (width, 4) matrix of odds. A window with an unknown base has odds of 0.

    `then` takes a motif's place and its (n_sequences,) sums, and keeps what it wants: the sums of all motifs at once
    could fill the memory.
    """
    rows = np.empty(len(sequences.codes) + _OVERHANG, dtype=np.uint16)
    _find_rows(sequences.codes, _ROW_STARTS, rows)
    by_width = sorted(range(len(odds)), key=lambda motif: len(odds[motif]))
    groups = [by_width[block] for block in blocks(len(odds), _MOTIFS_AT_ONCE)]

    def scan(group: list[int]) -> Sequence[Outcome]:
        tables, log_scales = _tables([odds[motif] for motif in group])
        sums = np.empty((len(sequences.bounds) - 1, 2, _MOTIFS_AT_ONCE), dtype=np.float32)
        _scan(tables, rows, sequences.bounds, sums.reshape(-1))
        both_strands = np.add(sums[:, 0].T, sums[:, 1].T, order="C")
        return [then(motif, both_strands[lane] * np.exp(-log_scales[lane])) for lane, motif in enumerate(group)]

    outcomes = dict(zip(by_width, chain.from_iterable(context.map(scan, groups)), strict=True))
    return [outcomes[motif] for motif in range(len(odds))]


def composition(sequences: Sequences) -> Ints:
    """(n_sequences, 5) how often A, C, G, T and the pair CG occur."""
    counts = np.zeros((len(sequences.bounds) - 1, 5), dtype=np.int64)
    _count(sequences.codes, sequences.bounds, counts)
    return counts


def _tables(odds: Sequence[Floats]) -> tuple[Floats, Floats]:
    """The flat (n_words_across, n_spellings, n_lanes) odds of each word, and the log of each motif's scale."""
    across = -(-max(map(len, odds)) // _WORD)
    # Beyond a motif's end every base, known or not, has odds of 1.
    padded = np.ones((across * _WORD, UNKNOWN + 1, _LANES))
    log_scales = np.array([_BEST_LOG_ODDS - np.log(matrix.max(axis=1)).sum() for matrix in odds])
    for motif, matrix in enumerate(odds):
        for lane, strand in ((motif, matrix), (motif + _MOTIFS_AT_ONCE, matrix[::-1, ::-1])):
            padded[: len(strand), :UNKNOWN, lane] = strand / strand.max(axis=1, keepdims=True)
            padded[: len(strand), UNKNOWN, lane] = 0
    padded[0] *= np.exp(_BEST_LOG_ODDS)
    words = np.prod([padded[place::_WORD, _WORDS[:, place]] for place in range(_WORD)], axis=0)
    # A row that lies across two cache lines takes twice as long to load.
    spare = np.empty(words.size + _LANES, dtype=np.float32)
    tables = spare[-spare.ctypes.data // spare.itemsize % _LANES :][: words.size]
    tables[:] = words.ravel()
    return tables, log_scales


@kernel
def _find_rows(codes: Codes, row_starts: Ints, rows: Ints) -> None:
    """Where in a table the row starts of the word at each place."""
    for place in range(len(rows)):
        spelling = 0
        for letter in range(place, place + _WORD):
            spelling = spelling * (UNKNOWN + 1) + (codes[letter] if letter < len(codes) else UNKNOWN)
        rows[place] = row_starts[spelling]


@kernel
def _count(codes: Codes, bounds: Ints, counts: Ints) -> None:
    for sequence in range(len(counts)):
        bases = codes[bounds[sequence] : bounds[sequence + 1]]
        a = c = g = t = cg = 0
        for place in range(len(bases) - 1):
            base = bases[place]
            a, c, g, t = a + (base == 0), c + (base == 1), g + (base == 2), t + (base == 3)
            cg += (base == 1) & (bases[place + 1] == 2)
        for column, count in enumerate((a, c, g, t, cg)):
            counts[sequence, column] = count


@kernel
def _scan(tables: Floats, rows: Ints, bounds: Ints, sums: Floats) -> None:
    """Four neighbouring windows are multiplied side by side, which keeps the processor from waiting on one."""
    across = len(tables) // _TABLE_SIZE
    for sequence in range(len(bounds) - 1):
        total = _zeros()
        start, end = bounds[sequence], bounds[sequence + 1]
        rest = end - (end - start) % 4
        for place in range(start, rest, 4):
            first, second = _row(tables, 0, rows, place), _row(tables, 0, rows, place + 1)
            third, fourth = _row(tables, 0, rows, place + 2), _row(tables, 0, rows, place + 3)
            for word in range(1, across):
                at = place + word * _WORD
                first = _times(first, _row(tables, word, rows, at))
                second = _times(second, _row(tables, word, rows, at + 1))
                third = _times(third, _row(tables, word, rows, at + 2))
                fourth = _times(fourth, _row(tables, word, rows, at + 3))
            total = _plus(total, _plus(_plus(first, second), _plus(third, fourth)))
        for place in range(rest, end):
            window = _row(tables, 0, rows, place)
            for word in range(1, across):
                window = _times(window, _row(tables, word, rows, place + word * _WORD))
            total = _plus(total, window)
        _store(total, sums, sequence * _LANES)


# numba keeps no array in registers, so a row is given to it as a vector of LLVM's, which suits any processor.
_VECTOR = ir.VectorType(ir.FloatType(), _LANES)


class _RowType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="MotifLanes")


@register_model(_RowType)
class _RowModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, type_: Any) -> None:
        super().__init__(manager, type_, _VECTOR)


_ROW = _RowType()
_operation: Callable[[Callable[..., Any]], Callable[..., Any]] = intrinsic


def _address(context: Any, builder: Any, type_: Any, array: Any, index: Any) -> Any:
    return builder.gep(context.make_array(type_)(context, builder, array).data, [index])


@_operation
def _row(_: Any, tables: Any, word: Any, rows: Any, place: Any) -> Any:
    """The vector at tables[word * _TABLE_SIZE + rows[place]]."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        table = _address(context, builder, tables, values[0], builder.mul(values[1], values[1].type(_TABLE_SIZE)))
        start = builder.zext(builder.load(_address(context, builder, rows, values[2], values[3])), values[3].type)
        return builder.load(builder.bitcast(builder.gep(table, [start]), _VECTOR.as_pointer()), align=4)

    return _ROW(tables, types.intp, rows, types.intp), build


@_operation
def _store(_: Any, row: Any, array: Any, index: Any) -> Any:
    def build(context: Any, builder: Any, _: Any, values: Any) -> None:
        address = _address(context, builder, array, values[1], values[2])
        builder.store(values[0], builder.bitcast(address, _VECTOR.as_pointer()), align=4)

    return types.none(row, array, types.intp), build


@_operation
def _zeros(_: Any) -> Any:
    return _ROW(), lambda *_: _VECTOR([0.0] * _LANES)


@_operation
def _times(_: Any, left: Any, right: Any) -> Any:
    return _ROW(left, right), lambda _, builder, __, values: builder.fmul(*values)


@_operation
def _plus(_: Any, left: Any, right: Any) -> Any:
    return _ROW(left, right), lambda _, builder, __, values: builder.fadd(*values)
