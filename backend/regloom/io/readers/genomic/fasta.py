"""DNA in FASTA, a piece at a time. The libraries hold a whole record, and a chromosome can be a gigabase long."""

import codecs
from collections.abc import Iterator
from dataclasses import dataclass

from regloom.core.errors import InputError
from regloom.core.words import quoted
from regloom.io import limits
from regloom.io.containers.source import Source
from regloom.io.readers.genomic import formats

_BLOCK = 2**22
_SAMPLE = 2**12
"""The letters of each piece that are checked for being DNA."""
_BASES = b"ACGTUNXacgtunx-."
_AMBIGUOUS = b"RYKMSWBDHVrykmswbdhv"


@dataclass(frozen=True)
class Piece:
    header: str
    """Without its >."""
    offset: int
    """Of its first letter within the record. Every record has a piece at 0, even if it is empty."""
    letters: bytes


def pieces(source: Source) -> Iterator[Piece]:
    formats.require(source, "sequences")
    header, letters, offset = None, b"", 0
    for block in _blocks(source):
        continued, *started = block.split(b"\n>")
        if header is not None and (letters := _letters(continued, header)):
            yield Piece(header, offset, letters)
            offset += len(letters)
        if header is None and not all(line[:1] in b"#;" for line in map(bytes.strip, continued.splitlines())):
            break
        for record in started:
            line, _, rest = record.partition(b"\n")
            header = line.decode(errors="replace").strip()
            letters = _letters(rest, header)
            yield Piece(header, 0, letters)
            offset = len(letters)
    if header is None:
        raise InputError("It is not FASTA, which starts with a line such as >chr1.")


def _blocks(source: Source) -> Iterator[bytes]:
    """Blocks that hold whole headers, each after a line break."""
    with source.open() as stream:
        held = b"\n"
        while more := stream.read(_BLOCK):
            block = held + more.removeprefix(codecs.BOM_UTF8).replace(b"\r", b"\n")
            last = block.rfind(b"\n")
            end = last if last >= 0 and block[last + 1 : last + 2] in (b">", b"") else len(block)
            held = block[end:]
            limits.check_count(len(held), limits.MAX_LINE, "characters in a sequence's name")
            yield block[:end]
        yield held


def _letters(lines: bytes, header: str) -> bytes:
    letters = lines.translate(None, b"\n\r\t ")
    sample = letters[:_SAMPLE]
    others = sample.translate(None, _BASES)
    # A third of a protein's residues are written with letters that no base has. A few may stray into DNA.
    if len(others.translate(None, _AMBIGUOUS)) > max(2, len(sample) / 20):
        what = "protein" if others.replace(b"*", b"").isalpha() else "other text"
        raise InputError(f"The sequence {quoted(header)} is {what}, not DNA. Motifs are looked for in genomic DNA.")
    return letters
