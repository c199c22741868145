"""A few numbers that stand for a result, so that a rerun can tell by how much its own differs.

A checksum would change with the last bit of any score, as it may on another machine. Instead, each column is summed
with random signs that follow from the rows' names. The root mean square difference between two results' sums estimates
the distance between their columns (Alon, Matias and Szegedy 1999), whatever the order of the rows.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regloom.core.arrays import Floats
from regloom.core.network import Network
from regloom.core.record import ColumnDigest
from regloom.core.result_tables import ResultTable

TOLERANCE = 1e-4
"""Of a column's length. It is far above the rounding of single precision, and below what a reader would notice."""
_SUMS = 6
_COMPARED = ("score", "q_value", "selected")
_MOST_SAMPLES = 500
"""Of the activities in each sample, which for an atlas are gigabytes."""
_ROWS_AT_ONCE = 100_000
Keys = NDArray[np.uint64]


def digest(network: Network) -> dict[str, ColumnDigest]:
    """By table and column, such as `activity.score`."""
    totals: dict[str, Floats] = {}
    for name, keys, values in _columns(network):
        totals[name] = totals.get(name, 0) + _summed(keys, values)
    return {
        name: ColumnDigest(length=_rounded(np.sqrt(squares)), sums=tuple(map(_rounded, sums)))
        for name, (squares, *sums) in totals.items()
    }


def differences(earlier: Mapping[str, ColumnDigest], again: Mapping[str, ColumnDigest]) -> dict[str, float]:
    """The recorded columns that differ beyond the tolerance, each with the distance as a share of its length."""
    found = {}
    for name, old in earlier.items():
        new = again.get(name, ColumnDigest(length=0, sums=()))
        if len(new.sums) != len(old.sums):
            found[name] = 1.0
            continue
        distance, length = np.sqrt(np.mean(np.subtract(old.sums, new.sums) ** 2)), max(old.length, new.length)
        if distance > TOLERANCE * length:
            found[name] = float(distance / length) if length else 1.0
    return found


def _columns(network: Network) -> Iterator[tuple[str, Keys, Floats]]:
    """A long column comes in parts."""
    edges, genes = network.edges, _hashed(network.genes)
    keys = _joined(genes[edges.regulator], genes[edges.target])
    # Rounding may decide which edges are the last of a ranking that was cut, so those count for next to nothing.
    last = edges.score.min() if len(edges) == network.record.max_edges else 0
    yield "edges.score", keys, edges.score - last
    yield "edges.selected", keys, edges.selected.astype(np.float64)
    for name, table in network.tables.items():
        if name.endswith("per_sample"):
            yield name, *_cells(table)
        elif compared := [column for column in _COMPARED if column in table.names]:
            for start in range(0, len(table) or 1, _ROWS_AT_ONCE):
                part = ResultTable(table.data.slice(start, _ROWS_AT_ONCE))
                keys = _row_keys(part)
                yield from ((f"{name}.{column}", keys, part[column].astype(np.float64)) for column in compared)


def _row_keys(table: ResultTable) -> Keys:
    """From the text columns with which the table starts, such as the contrast and the regulator."""
    keys = np.zeros(len(table), dtype=np.uint64)
    for column in takewhile(lambda column: column.type == "text", table.columns):
        keys = _joined(keys, pd.util.hash_array(table.data[column.name].to_pandas().array))
    return keys


def _cells(table: ResultTable) -> tuple[Keys, Floats]:
    rows = table.take(np.arange(0, len(table), 1 + len(table) // _MOST_SAMPLES))
    label, *names = rows.names
    keys = _joined(_hashed(names)[:, None], _hashed(rows[label])[None, :])
    return keys.ravel(), np.array([column.to_numpy() for column in rows.data.columns[1:]], dtype=np.float64).ravel()


def _hashed(names: Sequence[str] | NDArray[np.object_]) -> Keys:
    return np.asarray(pd.util.hash_array(np.asarray(names, dtype=object)), dtype=np.uint64)


def _joined(first: Keys, second: Keys) -> Keys:
    """A hash of each ordered pair."""
    mixed = 3 * first + second
    return np.asarray(pd.util.hash_array(mixed.ravel()), dtype=np.uint64).reshape(mixed.shape)


def _summed(keys: Keys, values: Floats) -> Floats:
    """The sum of the squares, and then the sums with random signs."""
    finite = np.where(np.isfinite(values), values, 0).astype(np.float64)
    sums = (finite.sum() - 2 * (finite @ (keys & np.uint64(1 << bit) == 0)) for bit in range(_SUMS))
    return np.array([finite @ finite, *sums])


def _rounded(value: float) -> float:
    return float(f"{value:.8g}")
