"""Which of the genomic formats a file is in, from its first bytes."""

import io
import re
from collections.abc import Iterator, Mapping

from regloom.core.errors import InputError
from regloom.io import limits
from regloom.io.containers.source import Source
from regloom.io.tables import GenomicKind

TITLES: Mapping[GenomicKind, str] = {
    "motifs": "motifs",
    "sequences": "sequences in FASTA",
    "annotation": "a gene annotation in GTF or GFF3",
    "peaks": "peaks in BED",
}
_HEAD = 2**18
"""Bytes. A GFF3 file starts with a line for each of its thousands of contigs."""
_PATTERNS: Mapping[GenomicKind, str] = {
    # chrI  SGD  gene  335  649  .  +  .  ID=YAL069W
    "annotation": r"^[^#\t\n]+\t[^\t\n]*\t[^\t\n]+\t\d+\t\d+\t[^\t\n]+\t[-+.?]\t[.012]\t|\A##gff-version",
    # MEME's first lines, TRANSFAC's and CIS-BP's 'P0 A C G T', or '>name' above a row of numbers.
    "motifs": r"^MEME version|^letter-probability matrix|^(P[0O]|Pos)\s+A\s+C\s+G\s+T\s"
    r"|\A(#.*\n|\s)*>(\S.*| [\w.-]+)\n\s*(A[ \t:|\[]+)?-?[\d.]+([eE]-?\d+)?([ \t]+-?[\d.]+([eE]-?\d+)?){3}",
    "sequences": r"\A([#;].*\n|\s)*(>\S.*\n\s*)+[A-Za-z*-]{10}",
    # chr1  1813434  1814386
    "peaks": r'\A(.*\n){0,40}?("?[\w.-]+"?[\t ,;]+\d+[\t ,;]+\d+([\t ,;].*)?(\n|\Z))',
}
_CHROMOSOME_ROW = re.compile(
    r'"?(chr\w+|\d{1,2}|[IVX]+|[XY]|[23][LR]|NC_\d+\.\d+|scaffold\w+)"?[\s,;]+(\d{1,12})[\s,;]+(\d{1,12})([\s,;]|$)',
    re.I,
)


def head(source: Source) -> str:
    with source.open() as stream:
        text = stream.read(_HEAD).decode("utf-8-sig", "replace")
    return "\n".join(line[:2000] for line in text.splitlines()[:5000]) + "\n"


def kind_of(start: str) -> GenomicKind | None:
    """The likeliest format of a file that is known to be genomic."""
    return next((kind for kind, pattern in _PATTERNS.items() if re.search(pattern, start, re.MULTILINE)), None)


def certain_kind_of(start: str) -> GenomicKind | None:
    """The format of any file. Counts also start with a name and two numbers, so peaks must look like nothing else."""
    kind = kind_of(start)
    if kind != "peaks":
        return kind
    lines = [
        line for line in start.splitlines()[:200] if line.strip() and not line.startswith(("#", "track", "browser"))
    ]
    spans = [(row[1].lower(), int(row[2]), int(row[3])) for row in map(_CHROMOSOME_ROW.match, lines) if row]
    if len(spans) < max(1, 0.9 * (len(lines) - 1)) or any(start >= end for _, start, end in spans):
        return None
    names = {name for name, _, _ in spans}
    are_chromosomes = all(name.startswith("chr") for name in names) or 2 * len(names) <= len(spans)
    return kind if are_chromosomes and max(end for _, _, end in spans) > 1000 else None


def require(source: Source, kind: GenomicKind) -> None:
    """Refuse a file that is plainly of another format."""
    start = head(source)
    if not start.strip():
        raise InputError("It is empty.")
    if "\0" in start:
        raise InputError(f"It is not text, but {TITLES[kind]} should be. Convert a 2bit, bigBed or bigWig file first.")
    if (found := certain_kind_of(start)) not in (kind, None):
        raise InputError(f"It holds {TITLES[found]}, not {TITLES[kind]}.")


def lines(source: Source) -> Iterator[tuple[int, str]]:
    """Each line with its number. No name in these formats is outside ASCII, so other bytes need not be understood."""
    with source.open() as stream, io.TextIOWrapper(stream, "utf-8-sig", "replace") as text:
        for number, line in enumerate(iter(lambda: text.readline(limits.MAX_LINE), ""), 1):
            yield number, line.rstrip()
