"""How much a file may hold. Sizes apply after decompression too."""

from regloom.core.errors import InputError

MAX_BYTES = 4 * 2**30
MAX_WORKBOOK_BYTES = 2**30
MAX_WORKBOOK_CELLS = 30_000_000
"""Lower than for text, since a workbook is held in memory whole."""
MAX_NESTING = 3
"""Layers of packing, as of gzipped files in a gzipped tar."""
MAX_MEMBERS = 10_000
"""Files in an archive or folder, which may have one for each sample."""
MAX_LINE = 32 * 2**20
"""A heading for each of a million cells fits."""
MAX_CONTRASTS = 5000
"""From one column or table: as many as the guides of a large screen."""
MAX_NAMES = 2_000_000
"""Of genes, of samples, or of columns."""
MAX_VALUES = 400_000_000
"""Of a dense matrix, or the non-zero values of a sparse one."""
MAX_HDF5_BYTES = 200 * 2**30
MAX_STREAMED_VALUES = 20_000_000_000
"""These two hold for an h5ad file with a row for each cell, which is read in blocks."""
MAX_MAGNITUDE = 1e15
"""Sums of squares of larger values overflow single precision."""
MAX_INTERACTION_ROWS = 40_000_000
"""STRING's human file has 14 million."""
MAX_ROWS = 20_000_000
"""Of any other table."""
MAX_IDLE_LINES = 2_000_000
"""Blank lines and comments among the rows."""


def check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"It holds more than the limit of {limit:,} {what}. Use a part of it.")


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(
            f"It is larger than the limit of {limit / 2**30:.3g} GB, which applies after decompression too."
        )
