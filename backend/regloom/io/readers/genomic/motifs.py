"""Motifs in JASPAR, MEME, HOMER, HOCOMOCO, TRANSFAC and CIS-BP formats.

Biopython parses the matrices. Files are cut into records here, because it drops the regulator's name from several
formats, rounds MEME's probabilities to counts, and passes over a damaged record in silence.
"""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import PurePosixPath

import numpy as np

from regloom.core.arrays import Floats
from regloom.core.errors import InputError
from regloom.core.record import Notice
from regloom.core.words import counted, examples, quoted
from regloom.io import limits
from regloom.io.containers.source import Source
from regloom.io.readers.genomic import formats

MAX_MOTIFS = 20_000
MAX_WIDTH = 100
_MAX_BYTES = 2**28
_NUMBERS = re.compile(r"[-+]?[\d.]")
_HOMER_HEADER = re.compile(r"[A-Z]+\t[^\t]+\t-?[\d.]")
"""A consensus, a name and a threshold."""
_NOT_MOTIFS = "It holds no motif in JASPAR, MEME, HOMER, TRANSFAC or CIS-BP format."


@dataclass(frozen=True)
class Motif:
    id: str
    name: str
    """Of its regulator, or regulators as in FOS::JUN. The id, if the file gives no other name."""
    frequencies: Floats
    """(width, 4) of A, C, G and T. Each row sums to 1."""
    sites: float | None = None
    """How many sequences it was made from, if the file tells."""
    genes: tuple[str, ...] = ()
    """Further names or ids of its regulators."""


@dataclass(frozen=True)
class Motifs:
    motifs: tuple[Motif, ...]
    format: str
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class _Record:
    id: str
    name: str
    rows: Sequence[str]
    layout: str = "pfm-four-columns"
    """Biopython's name for it."""
    sites: float | None = None
    width: int | None = None
    genes: tuple[str, ...] = ()


def read(files: Sequence[Source], name: str) -> Motifs:
    """One file, or a folder or archive with a file for each motif, as JASPAR and CIS-BP publish them."""
    if len(files) == 1:
        formats.require(files[0], "motifs")
    records: list[_Record] = []
    format_ = ""
    for file in files:
        if len(files) == 1 or formats.kind_of(formats.head(file)) == "motifs":
            format_, found = _records(_text(file), PurePosixPath((file.name or name).removesuffix(".gz")).stem)
            records += found
            limits.check_count(len(records), MAX_MOTIFS, "motifs")
    # CIS-BP has files without a matrix in the place of TRANSFAC's, which it may not pass on.
    empty = [record.id for record in records if not record.rows and format_ == "CIS-BP"]
    motifs = [_motif(record) for record in records if record.rows or format_ != "CIS-BP"]
    if not motifs:
        raise InputError(_NOT_MOTIFS)
    message = f"Left out {counted(len(empty), 'motif')} without a matrix ({examples(empty)})."
    notices = (Notice(code="empty_motifs", message=message),) if empty else ()
    return Motifs(tuple(_named_by_cisbp(motifs, files)), format_, notices)


def _text(file: Source) -> str:
    with file.open() as stream:
        data = stream.read(_MAX_BYTES + 1)
    limits.check_size(len(data), _MAX_BYTES)
    return "\n".join(filter(None, map(str.strip, data.decode("utf-8-sig", "replace").splitlines()))) + "\n"


def _records(text: str, stem: str) -> tuple[str, list[_Record]]:
    if re.search(r"^MOTIF\s", text, re.MULTILINE):
        return "MEME", list(_meme(text))
    if re.search(r"^Pos\s+A\s", text, re.MULTILINE):
        return "CIS-BP", list(_cisbp(text, stem))
    if re.search(r"^P[0O]\s+A\s", text, re.MULTILINE):
        return "TRANSFAC", list(_transfac(text, stem))
    entries = [_without_comments(entry) for entry in re.split(r"^>", text, flags=re.MULTILINE)[1:] if entry]
    if _has_row_for_each_base([rows for _, *rows in entries]):
        return "JASPAR", [_Record(*_id_and_name(header), rows, "jaspar") for header, *rows in entries]
    if any(_HOMER_HEADER.match(header) for header, *_ in entries):
        return "HOMER", [_Record(*_homer_names(header), rows) for header, *rows in entries]
    return "HOCOMOCO", [_Record(*_id_and_name(header), rows) for header, *rows in entries]


def _without_comments(entry: str) -> list[str]:
    header, *rows = entry.splitlines()
    return [header, *(row for row in rows if not row.startswith("#"))]


def _has_row_for_each_base(matrices: Sequence[Sequence[str]]) -> bool:
    """The rows say so by starting with their base, or by being four where the columns are not."""
    if any(rows and rows[0][0] in "Aa" for rows in matrices):
        return True
    return all(len(rows) == 4 for rows in matrices) and any(len(rows[0].split()) != 4 for rows in matrices)


def _id_and_name(header: str) -> tuple[str, str]:
    words = header.split() or ["motif"]
    return words[0], words[1] if len(words) > 1 else words[0]


def _homer_names(header: str) -> tuple[str, str]:
    """The second field is 'Atf3(bZIP)/GBM-ATF3-ChIP-Seq/Homer', or '1-TGACTCA,BestGuess:Atf3(bZIP)/...'."""
    title = [*header.split("\t"), header][1]
    name = re.split(r"[(/]", title.rpartition("BestGuess:")[2])[0]
    return title.partition(",BestGuess")[0], name or title


def _leading_numbers(lines: Sequence[str]) -> Sequence[str]:
    return lines[: next((place for place, line in enumerate(lines) if not _NUMBERS.match(line)), len(lines))]


def _meme(text: str) -> Iterator[_Record]:
    for entry in re.split(r"^MOTIF\s+", text, flags=re.MULTILINE)[1:]:
        id_, name = _id_and_name(entry.partition("\n")[0])
        found = re.search(r"^letter-probability matrix(.*)\n", entry, re.MULTILINE)
        if found is None:
            raise InputError(f"The motif {quoted(id_)} has no letter-probability matrix.")
        stated = dict(re.findall(r"(alength|w|nsites)\s*=\s*(\d+)", found[1]))
        if stated.get("alength", "4") != "4":
            raise InputError(
                f"The motif {quoted(id_)} has {stated['alength']} letters, as a protein's does. DNA has 4."
            )
        # MEME's own results have its name, or MEME-1, where a database has the regulator's.
        name = id_ if re.fullmatch(r"(MEME|STREME|DREME)(-\d+)?|width", name) else name.removeprefix(f"{id_}.")
        rows = _leading_numbers(entry[found.end() :].splitlines())
        yield _Record(
            id_, name, rows, sites=int(stated.get("nsites", 0)) or None, width=int(stated.get("w", 0)) or None
        )


def _cisbp(text: str, stem: str) -> Iterator[_Record]:
    parts = re.split(r"^Pos\s+A\s.*\n", text, flags=re.MULTILINE)
    for above, below in pairwise(parts):
        fields = dict(re.findall(r"^(TF Name|Gene|Motif)\s+(\S+)", above, re.MULTILINE))
        id_ = fields.get("Motif", stem)
        genes = (fields["Gene"].removesuffix("-TAIR-G"),) if "Gene" in fields else ()
        yield _Record(id_, fields.get("TF Name", id_), _leading_numbers(below.splitlines()), genes=genes)


def _transfac(text: str, stem: str) -> Iterator[_Record]:
    for entry in re.split(r"^//.*\n", text, flags=re.MULTILINE):
        fields = dict(re.findall(r"^(AC|ID|NA)[ \t]+(\S+)", entry, re.MULTILINE))
        matrices = re.split(r"^P[0O]\s+A\s.*\n", entry, flags=re.MULTILINE)[1:]
        id_ = fields.get("AC") or fields.get("ID") or fields.get("NA", stem)
        if len(matrices) > 1:
            raise InputError(f"The motif {quoted(id_)} has several matrices. A line of // must end each motif.")
        for matrix in matrices:
            rows = [" ".join(row.split()[:5]) for row in _leading_numbers(matrix.splitlines())]
            yield _Record(id_, fields.get("NA") or fields.get("ID", id_), rows)


def _motif(record: _Record) -> Motif:
    values = _matrix(record)
    if (values < 0).any():  # Natural logs of odds, as in HOCOMOCO's .pwm files.
        values = np.exp(values - values.max(axis=1, keepdims=True))
        values /= values.sum(axis=1, keepdims=True)
    totals = values.sum(axis=1, keepdims=True)
    if not totals.any():
        raise InputError(f"The matrix of the motif {quoted(record.id)} is all zeros.")
    depth = float(totals.max())
    frequencies = np.divide(values, totals, out=np.full(values.shape, 0.25), where=totals > 0)
    return Motif(record.id, record.name, frequencies, record.sites or (depth if depth > 1.5 else None), record.genes)


def _matrix(record: _Record) -> Floats:
    """(width, 4) as written."""
    from Bio import motifs  # Slow to import, and only this needs it.

    limits.check_count(len(record.rows), MAX_WIDTH, f"positions in the motif {quoted(record.id)}")
    by_base = record.layout == "jaspar"
    try:
        (parsed,) = motifs.parse(io.StringIO("\n".join([">motif", *record.rows])), record.layout)
        values = np.array([parsed.counts[base] for base in "ACGT"], dtype=np.float64).T
        is_whole = len(record.rows) == (4 if by_base else len(values)) and record.width in (None, len(values))
    except Exception:  # Biopython raises bare exceptions for some faults.
        is_whole = False
    if not is_whole or not np.isfinite(values).all():
        shape = "four rows of numbers, equally long" if by_base else "a row of four numbers for each position"
        raise InputError(f"The matrix of the motif {quoted(record.id)} is cut off or damaged. It should have {shape}.")
    limits.check_count(len(values), MAX_WIDTH, f"positions in the motif {quoted(record.id)}")
    return values


def _named_by_cisbp(motifs: Sequence[Motif], files: Sequence[Source]) -> Iterator[Motif]:
    """CIS-BP's download says whose each motif is in a table of its own, TF_Information.txt."""
    tables = [file for file in files if file.start.startswith(b"TF_ID\t")]
    regulators: dict[str, dict[str, str]] = {}
    for table in sorted(tables, key=lambda file: len(file.name))[:1]:
        for row in csv.DictReader((line for _, line in formats.lines(table)), delimiter="\t", quoting=csv.QUOTE_NONE):
            regulators.setdefault(row.get("Motif_ID") or "", {})[row.get("TF_Name") or ""] = row.get("DBID") or ""
    for motif in motifs:
        named = regulators.get(motif.id, {})
        yield replace(motif, name="::".join(named), genes=tuple(named.values())) if named else motif
