"""The sequence to scan for each gene: promoters as given, or promoters or open regions cut from a genome."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from regloom.cistrome import places, scanner
from regloom.cistrome.places import Chromosomes, Intervals, Links
from regloom.cistrome.scanner import Sequences
from regloom.cistrome.settings import MAX_PROMOTER, BindingSettings
from regloom.core.arrays import Ints
from regloom.core.errors import InputError
from regloom.core.record import Notice
from regloom.core.words import counted, examples, quoted
from regloom.io import limits
from regloom.io.readers.genomic.annotation import Annotation, Genes
from regloom.io.readers.genomic.fasta import Piece

MAX_BASES = 400_000_000
"""Each takes three bytes during the scan."""
_COMPACT = 3_000
"""Bases a gene. Yeasts and bacteria have fewer, and their annotations start a gene at its first codon."""
_REGION_HALVINGS = 5
_MOST_BEYOND_END = 0.002
"""The share of start sites that may lie past their chromosome's end, as on a circle, before the builds must differ."""
_COORDINATES = re.compile(r"::\S+:\d+-\d+(\([-+.]\))?$|\([-+.]\)$")
"""bedtools getfasta writes >TP53::chr17:7687490-7688490(-)."""
_STATED = re.compile(r" (gene|gene_symbol):(\S+)")


@dataclass(frozen=True)
class Promoters:
    genes: Genes
    sequences: Sequences
    links: Links
    """Which sequences count for which gene."""
    description: str


def from_fasta(pieces: Iterable[Piece], settings: BindingSettings) -> Promoters:
    """A record is named by its gene, and a gene may have several."""
    encoding, codes = scanner.encoding(skip_masked=settings.skip_masked), bytearray()
    headers: list[str] = []
    starts: list[int] = []
    for piece in pieces:
        if piece.offset == 0:
            codes += bytes([scanner.UNKNOWN] * bool(headers))
            headers.append(piece.header)
            starts.append(len(codes))
        if piece.offset + len(piece.letters) > 2 * MAX_PROMOTER:
            raise InputError(
                f"The sequence {quoted(piece.header)} is too long for a promoter. Give a genome as the genome, with "
                "its annotation."
            )
        codes += piece.letters.translate(encoding)
        limits.check_count(len(codes), MAX_BASES, "bases")
        limits.check_count(len(headers), limits.MAX_NAMES, "sequences")
    codes.append(scanner.UNKNOWN)
    named = [_gene_and_symbol(header) for header in headers]
    symbols = dict(sorted(named))
    if "" in symbols:
        raise InputError("A sequence has no name. Each needs its gene's after the >.")
    number = {id_: place for place, id_ in enumerate(symbols)}
    gene = np.array([number[id_] for id_, _ in named])
    order = np.argsort(gene, kind="stable")
    return Promoters(
        Genes(tuple(symbols), tuple(symbols.values()), ("",) * len(symbols)),
        Sequences(np.frombuffer(codes, dtype=np.uint8), np.array([*starts, len(codes)])),
        Links(gene[order], order, np.ones(len(order))),
        "the promoters given",
    )


def _gene_and_symbol(header: str) -> tuple[str, str]:
    """BioMart and RSAT write >ENSG00000141510|TP53, and Ensembl >ENST... gene:ENSG... gene_symbol:TP53."""
    id_, _, others = _COORDINATES.sub("", [*header.split(), ""][0]).partition("|")
    stated = dict(_STATED.findall(header))
    return stated.get("gene", id_), stated.get("gene_symbol", others.rpartition("|")[2])


def from_genome(
    pieces: Iterable[Piece],
    annotation: Annotation,
    regions: Intervals | None,
    settings: BindingSettings,
    notices: list[Notice],
) -> Promoters:
    if regions is None:
        start, end, links, description = _around_starts(annotation, settings)
    else:
        start, end, links, description = _open_regions(regions, annotation, settings)
    bounds = np.append(0, np.cumsum(end - start + 1))
    if bounds[-1] > MAX_BASES:
        raise InputError(f"There are over {MAX_BASES:,} bases to scan. Use shorter promoters, or fewer regions.")
    sequences = Sequences(np.full(bounds[-1], scanner.UNKNOWN, dtype=np.uint8), bounds)
    lengths = _fill(sequences, start, end, pieces, Chromosomes(annotation), settings)
    _check_lengths(lengths, annotation, settings, notices)
    return Promoters(annotation, sequences, links, description)


def _around_starts(annotation: Annotation, settings: BindingSettings) -> tuple[Ints, Ints, Links, str]:
    """Both strands are scanned alike, so a promoter on the reverse strand need not be turned round."""
    usual = (500, 0) if places.gene_spacing(annotation) < _COMPACT else (1_000, 200)
    upstream = usual[0] if settings.upstream is None else settings.upstream
    downstream = usual[1] if settings.downstream is None else settings.downstream
    if upstream + downstream < 10:
        raise InputError("Together, upstream and downstream must leave at least 10 bases of promoter.")
    firsts = places.start_sites(annotation) - np.where(annotation.forward, upstream, downstream - 1)
    # A base that lies in the promoters of two transcripts counts once for their gene.
    order = np.lexsort((firsts, annotation.gene))
    gene, firsts = annotation.gene[order], firsts[order]
    is_new = np.append(True, (np.diff(gene) != 0) | (np.diff(firsts) >= upstream + downstream))
    start, end = firsts[is_new], firsts[np.append(is_new[1:], True)] + upstream + downstream
    description = f"{upstream:,} bases before" + f" and {downstream:,} after" * bool(downstream) + " each start site"
    return start, end, Links(gene[is_new], np.arange(len(start)), np.ones(len(start))), description


def _open_regions(
    regions: Intervals, annotation: Annotation, settings: BindingSettings
) -> tuple[Ints, Ints, Links, str]:
    start, end = places.merged(regions.start, regions.end)
    half_distance = settings.half_distance or places.usual_half_distance(annotation)
    links = places.nearby(start, end, annotation, half_distance, _REGION_HALVINGS)
    if not len(links.gene):
        raise InputError(f"No region is within {_REGION_HALVINGS * half_distance:,} bases of a gene's start.")
    used, interval = np.unique(links.interval, return_inverse=True)
    description = (
        f"{counted(len(used), 'open region')}, each halved for every {half_distance:,} bases from a start site"
    )
    return start[used], end[used], Links(links.gene, interval, links.weight), description


def _fill(
    sequences: Sequences,
    start: Ints,
    end: Ints,
    pieces: Iterable[Piece],
    chromosomes: Chromosomes,
    settings: BindingSettings,
) -> Ints:
    """Copy the intervals as the genome goes by. What lies beyond a chromosome's ends stays unknown.

    Gives the length of each of the annotation's chromosomes, or 0 if the genome lacks it.
    """
    encoding = scanner.encoding(skip_masked=settings.skip_masked)
    order = np.argsort(start, kind="stable")
    starts, reach = start[order], np.maximum.accumulate(end[order])
    lengths = np.zeros(len(chromosomes.names), dtype=np.int64)
    seen: list[str] = []
    number = -1
    for piece in pieces:
        if piece.offset == 0:
            number = chromosomes.number(piece.header)
            seen += piece.header.split()[: len(seen) < 10]
            if number >= 0 and lengths[number]:
                raise InputError(f"The genome has the chromosome {quoted(chromosomes.names[number])} twice.")
        if number < 0:
            continue
        lengths[number] = piece.offset + len(piece.letters)
        first = places.chromosome_origin(number) + piece.offset
        last = first + len(piece.letters)
        for interval in order[np.searchsorted(reach, first, "right") : np.searchsorted(starts, last)].tolist():
            low, high = max(start[interval], first), min(end[interval], last)
            if low < high:
                codes = piece.letters[low - first : high - first].translate(encoding)
                place = sequences.bounds[interval] + low - start[interval]
                sequences.codes[place : place + len(codes)] = np.frombuffer(codes, dtype=np.uint8)
    if not lengths.any():
        raise chromosomes.none_shared("The genome", seen)
    return lengths


def _check_lengths(lengths: Ints, annotation: Annotation, settings: BindingSettings, notices: list[Notice]) -> None:
    length = lengths[annotation.chromosome]
    if absent := len(annotation.ids) - len(np.unique(annotation.gene[length > 0])):
        names = examples(name for name, bases in zip(annotation.chromosomes, lengths, strict=True) if not bases)
        message = f"Left out {counted(absent, 'gene')} on chromosomes that the genome lacks ({names})."
        notice = Notice(code="missing_chromosomes", message=message)
        notices.append(notice.model_copy(update={"level": "warning"}) if absent > len(annotation.ids) / 20 else notice)
    beyond = (length > 0) & (annotation.position >= length)
    if not beyond.any():
        return
    site = int(np.argmax(beyond))
    message = (
        f"The annotation has {counted(int(beyond.sum()), 'start site')} beyond the end of a chromosome: "
        f"{annotation.ids[annotation.gene[site]]} is at {annotation.position[site] + 1:,} on "
        f"{annotation.chromosomes[annotation.chromosome[site]]}, which has {length[site]:,} bases. The genome is "
        "probably of another build, or cut off."
    )
    if beyond.sum() > max(1, _MOST_BEYOND_END * len(beyond)) and not settings.force:
        raise InputError(f"{message} Take both files from one release. To use them anyway, set force.")
    notices.append(Notice(code="other_build", message=message, level="warning"))
