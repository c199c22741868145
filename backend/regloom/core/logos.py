"""A motif's matrix as it travels in one cell of an evidence table, so that its logo can be drawn."""

import re
from collections.abc import Iterable, Sequence

from regloom.core.record import Model

_POSITION = r"\d{1,3}:\d{1,3}:\d{1,3}:\d{1,3}"
_MATRIX = re.compile(rf"{_POSITION}( {_POSITION}){{0,99}}")
"""The percentages of A, C, G and T at each position: 97:1:1:1 0:50:50:0"""


class Logo(Model):
    motif: str
    """Its id, such as MA0341.1."""
    matrix: str

    @property
    def frequencies(self) -> list[list[float]]:
        """Of A, C, G and T at each position."""
        rows = [[int(cell) for cell in position.split(":")] for position in self.matrix.split()]
        return [[cell / sum(row) if any(row) else 0.25 for cell in row] for row in rows]


def matrix_text(frequencies: Iterable[Sequence[float]]) -> str:
    return " ".join(":".join(str(round(100 * share)) for share in position) for position in frequencies)


def is_matrix(text: str) -> bool:
    return bool(_MATRIX.fullmatch(text))
