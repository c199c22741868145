"""Text that stays text when a table is opened in a spreadsheet."""

import re

# A name that already starts with apostrophes gains one too, so that a reader can always take exactly one off.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NEEDS_QUOTES = {separator: re.compile(f'[{separator}\r\n"]') for separator in "\t,"}


def cell_text(name: str, separator: str) -> str:
    text = "'" + name if _FORMULA.match(name) else name
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES[separator].search(text) else text
