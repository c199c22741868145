"""The sample columns as a user would edit them."""

import re
from collections import Counter

from regloom.core.record import Model
from regloom.io.readers.samples import CONDITION_PARTS
from regloom.io.text.headings import heading_key
from regloom.prepare.column_types import natural_key
from regloom.prepare.columns import treatment_column
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.prepare.orientation import oriented
from regloom.prepare.sample_table import condition_sources
from regloom.prepare.samples import sample_columns
from regloom.prepare.settings import Preparation

MAX_EDITED_SAMPLES = 2000
"""Rows of the browser's editor."""
_MAX_LEVELS = 200
"""Labels of a column that the editor offers."""


class DesignSheet(Model):
    """Every sample of the matrix in the file's order, those that preparation leaves out included."""

    total: int
    samples: tuple[str, ...]
    """At most the first 2,000."""
    columns: dict[str, tuple[str, ...]]
    levels: dict[str, dict[str, int]] = {}  # noqa: RUF012
    """For each column of groups, how many of all the samples have each label."""


def design_sheet(inputs: Inputs, settings: Preparation) -> DesignSheet:
    """It needs none of the later steps, so a design that they refuse can still be shown and corrected.

    A condition that was made from other columns, such as the genotype, is left out: it is made again from the edits.
    """
    expression = oriented(inputs, History())
    columns = dict(sample_columns(expression, inputs.samples, settings, History()))
    counts = {name: Counter(cells) for name, cells in columns.items()}
    sources = condition_sources(columns)
    others = {name: cells for name, cells in columns.items() if name != "condition"}
    if any(re.fullmatch(CONDITION_PARTS, heading_key(name)) for name in sources) or treatment_column(others) in sources:
        columns = others
    return DesignSheet(
        total=len(expression.samples),
        samples=expression.samples[:MAX_EDITED_SAMPLES],
        columns={name: cells[:MAX_EDITED_SAMPLES] for name, cells in columns.items()},
        levels={
            name: {label: one[label] for label in sorted(one, key=natural_key)}
            for name, one in counts.items()
            if len(one) <= _MAX_LEVELS
        },
    )
