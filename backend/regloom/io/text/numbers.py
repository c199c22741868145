"""Cells to numbers, exactly, in whichever way the decimal mark and missing values are written."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regloom.core.arrays import Floats
from regloom.core.errors import InputError
from regloom.core.missing import MISSING, is_missing
from regloom.core.words import quoted
from regloom.io.options import ReadOptions
from regloom.io.text import arrow
from regloom.io.text.arrow import Cells
from regloom.io.text.tokenizer import Block
from regloom.io.text.typed import TypedNumber

Decimal = Literal["point", "comma"]
_NUMERAL = re.compile(
    r"[-+\u2212]?(([0-9]+([.,' ][0-9]{3})*([.,][0-9]*)?|[.,][0-9]+)(e[-+]?[0-9]+)?|inf(inity)?)", re.I
)
"""A number in any convention: 1e-5, 1,5, 1'234.5, -Inf."""
_NUMBER = r"(?i)^[-+]?(([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?|inf|infinity)$"
"""One that Arrow can convert: -1.5e3."""
_GROUPED = r"^[-+]?[1-9][0-9]{0,2}([,' ][0-9]{3})+(\.[0-9]*)?$"
"""With marks between thousands: 1,234,567.8."""
_EITHER = re.compile(r"[-+\u2212]?[1-9][0-9]{0,2}[.,][0-9]{3}")
"""1,234 or 1.234, where the mark could be either kind."""
INFINITE_ADVICE = "The logarithm of zero is the usual cause: give the values before the logarithm, or use log(x + 1)."


def is_number(cell: str) -> bool:
    return len(cell) < 400 and bool(_NUMERAL.fullmatch(cell))


def is_fraction(cell: str) -> bool:
    return is_number(cell) and ("." in cell or "," in cell)


def is_error(cell: str) -> bool:
    """As a spreadsheet writes one, such as #DIV/0!."""
    return bool(re.fullmatch("#[A-Za-z/0]+[!?]", cell))


def is_word(cell: str) -> bool:
    return not is_number(cell) and not is_missing(cell)


def mostly_words(cells: Sequence[str]) -> bool:
    others = [cell for cell in cells if not is_number(cell)]
    return len(others) - sum(map(is_missing, others)) > len(cells) - len(others)


def all_numbers(cells: Sequence[str]) -> bool:
    return any(map(is_number, cells)) and not any(map(is_word, cells))


def decimal_mark(columns: Iterable[Sequence[str]], options: ReadOptions) -> Decimal:
    """The mark that the cells of these columns use. '1,234' alone does not tell."""
    if options.decimal:
        return options.decimal
    written = [[cell for cell in cells if is_number(cell) and not isinstance(cell, TypedNumber)] for cells in columns]
    # A few columns of whole numbers, such as ages, are another kind of thing than the rest.
    unwhole = [cells for cells in written if not all(map(str.isdecimal, cells))]
    numbers = [cell for cells in (unwhole if len(unwhole) >= 0.8 * len(written) else written) for cell in cells]
    marked = [cell for cell in numbers if "," in cell or "." in cell]
    votes = sum(map(_vote_for_comma, marked))
    if votes or not marked:
        return "comma" if votes > 0 else "point"
    return _mark_by_context(numbers, marked, semicolons=options.separator == "semicolon")


def _vote_for_comma(cell: str) -> int:
    """1 if the cell shows a decimal comma, -1 a point, and 0 neither. A mark that repeats separates thousands."""
    if _EITHER.fullmatch(cell):
        return 0
    last = max(".,", key=cell.rfind)
    return 1 if (last == ",") == (cell.count(last) == 1) else -1


def _mark_by_context(numbers: Sequence[str], marked: Sequence[str], *, semicolons: bool) -> Decimal:
    """Where no cell tells by itself, since the `marked` ones among the numbers are all like 1,234."""
    has_comma = any("," in cell for cell in marked)
    if has_comma and (semicolons or len(marked) == len(numbers) >= 20):
        return "comma"
    # Counts with points between thousands have whole numbers beside them, all below a thousand.
    whole = max((len(cell) for cell in numbers if cell.isdecimal()), default=0)
    grouped = whole in (2, 3) and (len(marked) >= 20 or any(cell.endswith("0") for cell in marked))
    if not has_comma and not grouped and (not semicolons or len(marked) == len(numbers)):
        return "point"
    raise InputError(
        f"The mark in {quoted(marked[0])} could start the decimals or separate thousands. "
        "Set the option 'decimal' to point or comma."
    )


def parse(block: Block, columns: Sequence[int], headings: Sequence[str], decimal: Decimal) -> Floats:
    """(rows, columns) with NaN where missing. Anything else that is not a finite number is refused."""
    typed, cells = block.numbers_and_text(columns)

    def refusal(index: int, cause: str) -> InputError:
        row, column = divmod(index, len(columns))
        place = f"Line {block.lines[row]:,}, column {quoted(headings[columns[column]])}"
        return InputError(f"{place}: {quoted(block.take(columns)[index].as_py())} {cause}")

    if decimal == "comma":
        cells = pc.replace_substring(pc.replace_substring(cells, ".", "'"), ",", ".")
    values = _floats(cells)
    if values is None:
        cells = arrow.replaced(pc.ascii_lower(cells), tuple(MISSING), pa.nulls(len(cells), pa.string()))
        values = _floats(cells)
    if values is None:
        cells = pc.replace_substring(cells, "\u2212", "-")
        cells = pc.if_else(
            pc.match_substring_regex(cells, _GROUPED), pc.replace_substring_regex(cells, "[,' ]", ""), cells
        )
        values = _floats(cells)
    if values is None:
        index = pc.index(pc.match_substring_regex(cells, _NUMBER), False).as_py()
        if is_number(block.take(columns)[index].as_py()):
            raise refusal(
                index, f"does not fit the decimal {decimal} of this file. Correct it, or set the option 'decimal'."
            )
        raise refusal(index, "is not a number. Correct it, or leave the cell empty if the value is missing.")
    if typed is not None:
        values = np.where(np.isnan(typed), values, typed)
    if (infinite := np.isinf(values)).any():
        raise refusal(int(infinite.argmax()), f"is infinite. {INFINITE_ADVICE}")
    return values.reshape(len(block), len(columns))


def _floats(cells: Cells) -> Floats | None:
    try:
        # A failed cast is slow for each cell that fails, so the first few are tried alone.
        arrow.floats(cells.slice(0, 1000))
        return arrow.floats(cells)
    except pa.ArrowInvalid:
        return None
