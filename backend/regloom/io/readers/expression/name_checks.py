"""Names that deserve a look: genes that a spreadsheet turned into dates, and samples that repeat."""

from dataclasses import replace

from regloom.core.record import Notice
from regloom.core.words import listed
from regloom.io.tables import Expression
from regloom.io.text.dates import date_notices
from regloom.io.text.headings import numbered

NAME_NOTICES = ("orientation_uncertain", "samples_renamed", "date_names")


def with_name_checks(expression: Expression) -> Expression:
    """Number repeated sample names, and report the names that deserve a look."""
    notices = [*expression.notices, *date_notices(expression.genes)]
    for other_names in expression.identifiers.values():
        if not any(notice.code == "date_names" for notice in notices):
            notices += date_notices(other_names)
    samples = numbered(expression.samples)
    if renamed := [new for new, old in zip(samples, expression.samples, strict=True) if new != old]:
        message = f"Sample names repeat. All are kept, and the repeats are numbered: {listed(renamed)}."
        notices.append(Notice(code="samples_renamed", message=message, level="warning"))
    if not expression.layout.orientation_certain:
        message = (
            f"The names do not settle which way round the matrix is. It was read with {listed(expression.genes, 3)} "
            f"as genes and {listed(samples, 3)} as samples. If that is wrong, set the option 'orientation'."
        )
        notices.append(Notice(code="orientation_uncertain", message=message, level="warning"))
    written = expression.samples if renamed else ()
    return replace(expression, samples=samples, written_samples=written, notices=tuple(notices))
