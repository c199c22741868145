"""The motifs behind a run's evidence, as a table from which their logos are drawn."""

from collections.abc import Mapping, Sequence

from regloom.core.logos import Logo
from regloom.core.result_tables import ResultTable
from regloom.regulons.rows import MotifRow


def motif_table(logos: Mapping[str, Sequence[Logo]]) -> ResultTable:
    rows = [
        (regulator, logo.motif, position, *shares)
        for regulator, own in logos.items()
        for logo in own
        for position, shares in enumerate(logo.frequencies, 1)
    ]
    return ResultTable.typed(
        MotifRow, dict(zip(MotifRow.model_fields, map(list, zip(*rows, strict=True)), strict=True))
    )
