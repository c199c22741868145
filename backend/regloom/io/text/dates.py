"""Gene names that a spreadsheet turned into dates."""

import re
from collections.abc import Sequence

from regloom.core.record import Notice
from regloom.core.words import listed

_MONTH = "(jan|feb|mar|mär|mrz|apr|may|jun|jul|aug|sep|sept|oct|okt|nov|dec|dez)"
"""In English and German."""
_DATE = re.compile(
    rf"\d\d?[-/. ]+{_MONTH}([-/. ]\d{{2,4}})?|(?-i:Mar|Sep|Dec)-\d\d|\d{{4}}-\d\d-\d\d([ T][\d:]+)?"
    r"|\d\d?[/.]\d\d?[/.]\d{4}|\d\d?/\d\d?/\d\d|\d\.\d+E\+\d\d",
    re.IGNORECASE,
)
"""SEPT2 as 2-Sep, Sep-02, 2024-09-02 or 02.09.2024; and the RIKEN id 2310009E13 as 2.31E+19."""


def date_notices(genes: Sequence[str]) -> tuple[Notice, ...]:
    dates = [gene for gene in genes if _DATE.fullmatch(gene)]
    message = (
        f"A spreadsheet seems to have turned gene names into dates or numbers: {listed(dates)}. They are kept as "
        "written, and will match no other file. SEPT2 and MARCH1 are typical: restore them from the original."
    )
    return (Notice(code="date_names", message=message, level="warning"),) if dates else ()
