"""A genomic file as a person checks it. It is read through, so that a fault shows at once, but not kept in memory."""

from collections.abc import Iterable, Mapping, Sequence

from regloom.core.errors import InputError
from regloom.core.words import examples
from regloom.io.containers.source import Source
from regloom.io.readers.genomic import annotation, fasta, formats, motifs, peaks
from regloom.io.tables import Columns, GenomicFile, GenomicKind, Kind

_SHOWN = 10
_THEN = "and give the table that it makes as evidence"
_WHAT_TO_DO: Mapping[GenomicKind, str] = {
    "motifs": f"Run `regloom binding` (in the browser, Targets from motifs or peaks) on it with a genome, {_THEN}.",
    "peaks": f"Run `regloom binding` (in the browser, Targets from motifs or peaks) on it with an annotation, {_THEN}.",
    "sequences": f"Run `regloom binding` on it with motifs, {_THEN}.",
    "annotation": f"Run `regloom binding` on it with peaks, or with motifs and a genome, {_THEN}.",
}


def recognised(file: Source) -> GenomicKind | None:
    return formats.certain_kind_of(formats.head(file))


def refuse_as(wanted: Kind, file: Source) -> None:
    """Say what to do with a genomic file that is given in a table's place.

    Counts in peaks can be a matrix, and the text readers have their own advice on a matrix and an identifier map.
    """
    kind = recognised(file)
    if kind and (kind == "motifs" or wanted not in ("expression", "id_map", "gene_table")):
        raise InputError(f"It holds {formats.TITLES[kind]}, not a table of genes. {_WHAT_TO_DO[kind]}")


def of_kind(files: Sequence[Source], kind: GenomicKind) -> Sequence[Source]:
    """Those of an archive's or a folder's files that are to be read. Motifs and chromosomes may have one each."""
    if len(files) > 1 and kind != "motifs":
        files = [file for file in files if formats.kind_of(formats.head(file)) == kind]
    if not files or files[0].rows:
        raise InputError(f"It holds no text file of {formats.TITLES[kind]}. Save a workbook's sheet as text first.")
    if len(files) > 1 and kind in ("annotation", "peaks"):
        raise InputError(f"It holds several files that could be meant ({examples(f.name for f in files)}). Give one.")
    return files


def read(files: Sequence[Source], kind: GenomicKind, name: str) -> GenomicFile:
    files = of_kind(files, kind)
    return {"motifs": _motifs, "sequences": _sequences, "annotation": _annotation, "peaks": _peaks}[kind](files, name)


def _motifs(files: Sequence[Source], name: str) -> GenomicFile:
    found = motifs.read(files, name)
    rows = [
        (motif.id, motif.name, "".join("ACGT"[base] for base in motif.frequencies.argmax(axis=1)))
        for motif in found.motifs[:_SHOWN]
    ]
    first = _columns(("motif", "regulator", "consensus"), rows)
    return GenomicFile("motifs", found.format, len(found.motifs), first, found.notices)


def _sequences(files: Sequence[Source], _: str) -> GenomicFile:
    count = 0
    lengths: dict[int, tuple[str, int]] = {}
    for piece in (piece for file in files for piece in fasta.pieces(file)):
        count += piece.offset == 0
        if count <= _SHOWN:
            lengths[count] = piece.header[:60], piece.offset + len(piece.letters)
    return GenomicFile("sequences", "FASTA", count, _columns(("sequence", "bases"), lengths.values()))


def _annotation(files: Sequence[Source], _: str) -> GenomicFile:
    genes = annotation.read(files[0])
    rows = [
        (genes.ids[gene], genes.symbols[gene], genes.chromosomes[chromosome], position + 1, "+" if forward else "-")
        for gene, chromosome, position, forward in zip(
            genes.gene[:_SHOWN], genes.chromosome, genes.position, genes.forward, strict=False
        )
    ]
    first = _columns(("gene", "symbol", "chromosome", "start site", "strand"), rows)
    return GenomicFile("annotation", "GTF or GFF3", len(genes.ids), first)


def _peaks(files: Sequence[Source], _: str) -> GenomicFile:
    found = peaks.read(files[0])
    rows = zip((found.chromosomes[each] for each in found.chromosome[:_SHOWN]), found.start, found.end, strict=False)
    return GenomicFile("peaks", "BED", len(found.start), _columns(("chromosome", "start", "end"), rows))


def _columns(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Columns:
    return {heading: tuple(map(str, cells)) for heading, cells in zip(headings, zip(*rows, strict=True), strict=True)}
