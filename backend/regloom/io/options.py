"""What a user can say about a file, to correct the way that it was read."""

from typing import Literal

from pydantic import Field

from regloom.core.record import Model

Orientation = Literal["genes_in_rows", "samples_in_rows"]
Separator = Literal["tab", "comma", "semicolon", "space", "pipe"]


class ReadOptions(Model):
    """Whatever is left unset is worked out from the file. Options that do not concern a kind of file are not used."""

    orientation: Orientation | None = None
    """Whether a row of the matrix is a gene or a sample."""
    id_column: str | None = None
    """The column that names the rows, by its heading or its number from 1."""
    header: bool | None = None
    """Whether the table has a row of headings."""
    skip_lines: int | None = Field(default=None, ge=0, le=10_000)
    """How many lines lie above the table."""
    set_aside: tuple[str, ...] = ()
    """Columns or rows of the matrix that are not data."""
    keep: tuple[str, ...] = ()
    """Columns or rows of the matrix that are data, although they would be set aside."""
    sheet: str | None = None
    """The sheet of a workbook, or the file in an archive."""
    layer: str | None = None
    """Which values to read: X, raw or a layer of a single-cell file, or one of a table's measures, such as tpm."""
    separator: Separator | None = None
    """What separates the cells of a line."""
    decimal: Literal["point", "comma"] | None = None
    """The decimal mark."""
    pair_columns: tuple[str, ...] = Field(default=(), max_length=2)
    """The two columns that name the ends of an edge or an interaction, the regulator first."""
    score_column: str | None = None
    """The column that scores an edge or an interaction."""
    sign_column: str | None = None
    """The column that says whether an edge of a prior activates or represses."""
    regulators_in: Literal["rows", "columns"] | None = None
    """Where the regulators are, in a network that is written as a matrix."""
    organism: str | None = None
    """Keep only interactions within this organism, by NCBI taxon id or name."""
    min_score: float | None = Field(default=None, ge=0, le=1000)
    """Drop interactions below this score, from 0 to 1 (or STRING's 0 to 1000). Unset, it is 0.4 for STRING files."""
    physical_only: bool = True
    """Leave out genetic, protein-DNA and other interactions that the file does not mark as physical."""
    group_column: str | None = None
    """The column that names the group of each gene, in a table of gene groups."""
