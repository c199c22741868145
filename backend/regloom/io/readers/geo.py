"""What the lines above the table of a GEO series matrix say."""

from regloom.io.tables import Columns, Names
from regloom.io.text.tokenizer import Text, split

_DESCRIBING = ("title", "source_name_ch1", "source_name_ch2", "organism_ch1", "description", "platform_id")


def is_series_matrix(text: Text) -> bool:
    return any(
        line.lstrip('"').startswith(("!Series_", "!Sample_", "!series_matrix")) for line in text.comments.values()
    )


def _fields(text: Text, prefix: str) -> list[tuple[str, Names]]:
    separator = text.separator()
    rows = (split(line, separator).row(0) for line in text.comments.values() if line.lstrip('"').startswith(prefix))
    return [(row[0].removeprefix(prefix), tuple(row[1:])) for row in rows]


def accessions(text: Text) -> Names:
    return tuple(filter(None, dict(_fields(text, "!Sample_")).get("geo_accession", ())))


def annotations(text: Text, n_samples: int) -> Columns:
    """Titles and characteristics. Samples may list their characteristics in different orders."""
    columns: dict[str, list[str]] = {}
    for field, cells in _fields(text, "!Sample_"):
        for index, cell in enumerate(cells[:n_samples]):
            name, value = field.removesuffix("_ch1"), cell
            if field.startswith("characteristics") and ":" in cell:
                name, value = (part.strip() for part in cell.split(":", 1))
                name += " (channel 2)" * field.endswith("ch2")
            elif not field.startswith("characteristics") and field not in _DESCRIBING:
                continue
            if value:
                column = columns.setdefault(name, [""] * n_samples)
                column[index] = f"{column[index]}; {value}" if column[index] else value
    return {name: tuple(cells) for name, cells in columns.items()}


def why_empty(text: Text) -> str:
    files = [cells[0].rsplit("/", 1)[-1] for field, cells in _fields(text, "!Series_supplementary_file") if cells]
    return (
        "This GEO series matrix describes its samples but holds no values, as is usual for sequencing. Use the "
        f"series' supplementary counts file{' (' + ', '.join(files[:3]) + ')' if files else ''} as the expression "
        "matrix. This file can serve as its sample sheet."
    )
