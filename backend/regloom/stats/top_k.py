"""Keep the highest scores without sorting or holding them all: of each row, or of all the pairs of genes."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from regloom.core.arrays import Arrays, Floats, Ints
from regloom.core.context import Context
from regloom.core.kernels import kernel
from regloom.core.problem import Problem
from regloom.stats.pairs import Pairs, join_pairs, pairs_to_keep, regulator_positions, take_pairs, target_blocks


def top_columns(scores: Floats, count: int) -> NDArray[np.int32]:
    """(n_rows, min(count, n_columns)) columns of each row's highest scores, in ascending order.

    Scores are compared in float32 and may not be NaN. Ties go to the first column.
    """
    columns = np.empty((len(scores), min(count, scores.shape[1])), dtype=np.int32)
    bits = np.ascontiguousarray(scores, dtype=np.float32).view(np.int32)
    _top_columns(bits, np.empty(scores.shape[1], dtype=np.int32), columns)
    return columns


def ranked_columns(scores: Floats, count: int) -> Ints:
    """`top_columns`, with the highest score first."""
    top = top_columns(scores, count).astype(np.int64)
    return np.take_along_axis(top, np.argsort(-np.take_along_axis(scores, top, axis=1), axis=1, kind="stable"), axis=1)


@kernel
def _top_columns(bits: NDArray[np.int32], keys: NDArray[np.int32], columns: NDArray[np.int32]) -> None:
    """Floats order as their bits do, once those of the negative ones are flipped. Bisecting takes only counts."""
    count = columns.shape[1]
    for row in range(len(bits)):
        for column in range(len(keys)):
            keys[column] = bits[row, column] ^ ((bits[row, column] >> 31) & 0x7FFFFFFF)
        low, high, floor, above = -(2**31) - 1, 0x7FFFFFFF, np.int32(0), 0
        while high > low + 1 and above < count:
            found = np.int32(0)
            for column in range(len(keys)):
                found = np.int32(found + (keys[column] > floor))
            if found > count:
                low = int(floor)
            else:
                high, above = int(floor), int(found)
            # Sparse scores tie at zero, which one more count then settles.
            floor = np.int32(-1 if high == 0 else (low + high) // 2)
        ties, filled, column = count - above, 0, 0
        while filled < count:
            tied = ties > 0 and keys[column] <= high and keys[column] > low
            columns[row, filled] = column
            filled += (keys[column] > high) | tied
            ties -= tied
            column += 1


class BestPairs:
    """The best `count` of all the pairs added, in whatever order they come. Ties go to the lower gene indices."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.floor = float(np.finfo(np.float32).min)
        """No lower score can still be among the best, so callers need not add it."""
        self._parts: list[Pairs] = []

    def add(self, pairs: Pairs) -> None:
        """Offer some pairs. At most twice `count` are held between calls."""
        self._parts.append(pairs)
        if sum(len(part["score"]) for part in self._parts) > 2 * self.count:
            self._trim()

    def result(self) -> Pairs:
        """Best first."""
        pairs = self.unordered()
        order = np.argsort(-pairs["score"])
        # Sorting again on one nearly ordered key settles the ties, several times faster than a lexsort.
        score, width = pairs["score"][order], 1 + int(pairs["target"].max(initial=0))
        names = pairs["regulator"] * width + pairs["target"]
        keys = np.cumsum(score != np.roll(score, 1)) * (1 + names.max(initial=0)) + names[order]
        return take_pairs(pairs, order[np.argsort(keys, kind="stable")])

    def unordered(self) -> Pairs:
        """The same pairs as `result`, without the cost of sorting them."""
        self._trim()
        return join_pairs(self._parts)

    def _trim(self) -> None:
        score = np.concatenate([part["score"] for part in self._parts])
        if len(score) <= self.count:
            return
        score.partition(-self.count)
        self.floor = floor = float(score[-self.count])
        above = [take_pairs(part, np.flatnonzero(part["score"] > floor)) for part in self._parts]
        tied = join_pairs([take_pairs(part, np.flatnonzero(part["score"] == floor)) for part in self._parts])
        room = self.count - sum(len(part["score"]) for part in above)
        self._parts = [*above, take_pairs(tied, np.lexsort((tied["target"], tied["regulator"]))[:room])]


def best_pairs(
    problem: Problem,
    context: Context,
    score_block: Callable[[slice], Arrays],
    *,
    symmetric: bool,
    count: int | None = None,
    ordered: bool = True,
) -> Pairs:
    """Score all targets, in blocks on the context's threads, and return the best pairs: if `ordered`, best first.

    `score_block` takes a slice of the genes and returns (n_targets, n_regulators) arrays: `score`, and any others
    whose values should follow the pairs that are kept. A score of NaN or minus infinity drops its pair.
    """
    best = BestPairs(pairs_to_keep(context) if count is None else count)
    positions = regulator_positions(problem)

    def candidates(targets: slice) -> Pairs:
        block = score_block(targets)
        width = block["score"].shape[1]
        rows, columns = np.divmod(np.flatnonzero(block["score"] >= best.floor), max(width, 1))
        own = positions[targets][rows]
        allowed = (own < 0) | (columns < own if symmetric else columns != own)
        rows, columns = rows[allowed], columns[allowed]
        values = {name: array[rows, columns] for name, array in block.items()}
        return {"regulator": problem.regulators[columns], "target": rows + targets.start, **values}

    for pairs in context.map(candidates, target_blocks(problem)):
        best.add(pairs)
    return best.result() if ordered else best.unordered()
