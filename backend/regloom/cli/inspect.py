"""`regloom inspect`: show how a file is read."""

import argparse
import json
import textwrap
from collections.abc import Iterator, Sequence
from typing import get_args

from regloom.cli.arguments import add_reading_flags, given_reading
from regloom.cli.progress import progress_bar
from regloom.core.validation import validated
from regloom.core.words import printable
from regloom.io.inspection import Summary, summarise
from regloom.io.options import ReadOptions
from regloom.io.reading import read, recognise
from regloom.io.tables import Kind
from regloom.resources import organisms

_TITLES: dict[Kind, str] = {
    "motifs": "Motifs",
    "sequences": "DNA sequences",
    "annotation": "Gene annotation",
    "peaks": "Peaks",
    "expression": "Expression matrix",
    "ppi": "Protein interactions",
    "samples": "Sample sheet",
    "regulators": "Regulator list",
    "id_map": "Identifier map",
    "reference": "Reference network",
    "gene_sets": "Gene sets",
    "gene_table": "Gene table",
    "down_genes": "Genes that went down",
    "background": "Background genes",
    "edges": "Ranked edges",
    "prior": "Prior network",
    "evidence": "Evidence of regulation",
    "orthologs": "Orthologs",
}
_COUNTS = ("sets", "edges", "regulators", "genes", "samples", "missing", "rows", "pairs", "pairs_used", "proteins")
_WIDTH = 110


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a file, or a folder of 10x or per-sample files")
    parser.add_argument(
        "--kind",
        choices=get_args(Kind),
        type=lambda kind: kind.replace("-", "_"),
        help="what the file is (default: recognised from its content)",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_reading_flags(parser, "Each corrects one part of what was understood. `infer` takes the same flags.")


def run(args: argparse.Namespace) -> None:
    flags = {name: value for given in given_reading(args).values() for name, value in given.items()}
    options = validated(ReadOptions, flags, "reading")
    with progress_bar("inspect", stage="Reading the file"):
        table = read(args.file, args.kind or recognise(args.file, options=options), options)
        summary, organism = summarise(table), organisms.recognise(table)
    if args.json:
        found = summary.model_dump(mode="json", exclude_none=True) | ({"organism": organism} if organism else {})
        print(json.dumps(found, indent=2))
    else:
        print(*_report(summary, args.kind is None), sep="\n")
        if organism:
            print(f"\n{organisms.hint(organism)}")


def _report(summary: Summary, recognised: bool) -> Iterator[str]:
    title = _TITLES[summary.kind] + (f" ({summary.format})" if summary.format else "")
    yield title + (", recognised from its content (--kind changes it)" if recognised else "")
    yield from (f"  {name:<15}{_cut(value, _WIDTH - 17)}" for name, value in _facts(summary).items() if value)
    yield ""
    if preview := summary.preview:
        cells = [["NA" if value is None else f"{value:.6g}" for value in row] for row in preview.values]
        yield from _aligned(
            [["", *preview.samples], *([gene, *row] for gene, row in zip(preview.genes, cells, strict=True))], ">"
        )
    if summary.table:
        yield from _aligned([summary.table.columns, *summary.table.rows], "<")
    if summary.notices:
        yield ""
    for notice in summary.notices:
        label = "Warning" if notice.level == "warning" else "Note"
        yield textwrap.fill(_cut(f"{label}: {notice.message}", 2000), _WIDTH, subsequent_indent="  ")


def _facts(summary: Summary) -> dict[str, str]:
    facts = {name.replace("_", " "): f"{count:,}" for name in _COUNTS if (count := getattr(summary, name)) is not None}
    if summary.layout:
        doubt = "" if summary.layout.orientation_certain else " (uncertain)"
        facts["orientation"] = summary.layout.orientation.replace("_", " ") + doubt
    understood, choices = summary.understood, summary.choices
    return facts | {
        "names from": understood.id_column or " and ".join(understood.pair_columns),
        "other names": ", ".join(summary.identifiers or ()),
        "sample columns": ", ".join(summary.annotations or ()),
        "sheets": _marked(choices.sheets, understood.sheet),
        "layers": _marked(choices.layers, understood.layer),
        "organisms": ", ".join(choices.organisms),
    }


def _marked(names: Sequence[str], used: str | None) -> str:
    return ", ".join(f"{name} (read)" if name == used else name for name in names)


def _cut(text: str, width: int) -> str:
    text = printable(text)
    return text if len(text) <= width else f"{text[: width // 2 - 2]}...{text[-(width // 2 - 1) :]}"


def _aligned(rows: Sequence[Sequence[str]], alignment: str) -> list[str]:
    """As many columns as fit."""
    lines = [""] * len(rows)
    for place, column in enumerate(zip(*rows, strict=True)):
        cells = [_cut(cell, 28) for cell in column]
        width = max(map(len, cells))
        if len(lines[0]) + width + 2 > _WIDTH:
            lines[0] += "  ..."
            break
        lines = [
            f"{line}  {cell:{alignment if place else '<'}{width}}" for line, cell in zip(lines, cells, strict=True)
        ]
    return [line.rstrip() for line in lines]
