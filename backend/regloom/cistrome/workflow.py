"""From the files of `regloom binding` to its table. Every interface calls this."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from regloom.cistrome import motif_targets, peak_targets, places, promoters
from regloom.cistrome.crediting import GeneFinder
from regloom.cistrome.promoters import Promoters
from regloom.cistrome.settings import BindingSettings
from regloom.cistrome.table import BindingTable, Regulon, Targets, motif_regulon
from regloom.core.context import Context, one_blas_thread
from regloom.core.errors import InputError
from regloom.core.logos import Logo, matrix_text
from regloom.core.record import Notice
from regloom.core.words import counted, examples, joined, printable
from regloom.io.containers import source
from regloom.io.containers.source import Scratch, Source
from regloom.io.readers.genomic import annotation as annotation_reader
from regloom.io.readers.genomic import fasta
from regloom.io.readers.genomic import motifs as motif_reader
from regloom.io.readers.genomic import peaks as peak_reader
from regloom.io.readers.genomic.annotation import Annotation
from regloom.io.readers.genomic.description import of_kind
from regloom.io.readers.genomic.motifs import Motif
from regloom.io.reading import explained
from regloom.io.tables import GenomicKind, IdMap, Orthologs

MAX_PEAK_FILES = 2_000
_READING = 0.6
"""About the share of a scan's time that reading the genome takes."""
_USAGE = "Give motifs with promoters, or motifs with a genome and its annotation, or peaks with an annotation."


@dataclass(frozen=True)
class File:
    path: Path
    name: str
    """As messages call it."""


@dataclass(frozen=True)
class BindingInputs:
    motifs: Sequence[File] = ()
    promoters: File | None = None
    genome: File | None = None
    annotation: File | None = None
    regions: File | None = None
    peaks: Sequence[tuple[str, File]] = ()
    """Each with its regulator. Files of one regulator are replicates."""
    id_map: IdMap | None = None
    orthologs: Orthologs | None = None


def check_combination(given: Iterable[str], settings: BindingSettings) -> None:
    """Refuse inputs and settings that would be left unused, or that lack a partner."""
    names = {*given, *settings.model_dump(exclude_defaults=True)}
    if "peaks" in names:
        way, needed, allowed = "peaks", {"peaks", "annotation"}, {"half_distance", "force"}
    elif "promoters" in names:
        way, needed, allowed = "promoters", {"motifs", "promoters"}, {"annotation", "targets", "skip_masked"}
    else:
        way, needed = "open regions" if "regions" in names else "a genome", {"motifs", "genome", "annotation"}
        reach = {"regions", "half_distance"} if "regions" in names else {"upstream", "downstream"}
        allowed = {"targets", "skip_masked", "force", *reach}
    if missing := sorted(needed - names):
        raise InputError(f"{_USAGE} Missing here: {joined(missing)}.")
    if unused := sorted(names - needed - allowed - {"id_map", "orthologs"}):
        both = " To use both motifs and peaks, make a table of each, and give both as evidence." * ("motifs" in unused)
        raise InputError(f"With {way}, {joined(unused)} would not be used.{both or ' ' + _USAGE}")


def make(inputs: BindingInputs, settings: BindingSettings, context: Context) -> BindingTable:
    check_combination((name for name, value in vars(inputs).items() if value), settings)
    annotation = None
    if inputs.annotation is not None:
        with _opened(inputs.annotation, "annotation") as files:
            annotation = annotation_reader.read(files[0])
    with one_blas_thread():
        if inputs.peaks and annotation:
            return _from_peaks(inputs, annotation, settings, context)
        return _from_motifs(inputs, annotation, settings, context)


@contextmanager
def _opened(file: File, kind: GenomicKind) -> Iterator[Sequence[Source]]:
    with explained(file.name), Scratch() as stack:
        yield of_kind(source.from_path(file.path.expanduser(), stack), kind)


def _intervals(file: File, annotation: Annotation, notices: list[Notice], *, force: bool) -> places.Intervals:
    with _opened(file, "peaks") as files:
        peaks = peak_reader.read(files[0])
    intervals = places.placed(peaks, annotation, file.name, notices)
    notices += peak_targets.check_build(intervals, annotation, file.name, force=force)
    return intervals


def _from_peaks(
    inputs: BindingInputs, annotation: Annotation, settings: BindingSettings, context: Context
) -> BindingTable:
    if len(inputs.peaks) > MAX_PEAK_FILES:
        raise InputError(f"There are more than {MAX_PEAK_FILES:,} files of peaks.")
    finder = GeneFinder(annotation, inputs.id_map, inputs.orthologs)
    half_distance = settings.half_distance or places.usual_half_distance(annotation)
    files: dict[tuple[str, str], list[File]] = {}
    strangers: dict[str, None] = {}
    for written, file in inputs.peaks:
        if not (name := printable(written).strip()):
            raise InputError(f"{file.name}: Say which regulator these peaks are of.")
        genes = finder.genes(name)
        strangers |= {} if genes else {name: None}
        for regulator in [(annotation.ids[gene], finder.symbols[gene]) for gene in genes] or [(name, "")]:
            files.setdefault(regulator, []).append(file)
    notices = list(finder.notices)
    regulons = []
    for done, (regulator, replicates) in enumerate(sorted(files.items())):
        context.progress(done / len(files))
        peaks = [_intervals(file, annotation, notices, force=settings.force) for file in replicates]
        targets = peak_targets.targets(peaks, annotation, half_distance)
        if not len(targets.gene):
            raise InputError(f"{replicates[0].name}: No peak is near a gene. Check the organism and the genome build.")
        regulons.append(Regulon(*regulator, targets))
    if strangers:
        message = f"No gene of the annotation is called {examples(strangers)}, so the name is kept as it was given."
        notices.append(Notice(code="unknown_regulators", message=message, level="warning"))
    summary = (
        f"Weighted the peaks of {counted(len(regulons), 'regulator')} for {counted(len(annotation.ids), 'gene')}, "
        f"halving each peak for every {half_distance:,} bases from a gene's nearest start site."
    )
    return BindingTable(annotation.ids, finder.symbols, tuple(regulons), summary, tuple(notices))


def _from_motifs(
    inputs: BindingInputs, annotation: Annotation | None, settings: BindingSettings, context: Context
) -> BindingTable:
    notices: list[Notice] = []
    motifs: list[Motif] = []
    for file in inputs.motifs:
        with _opened(file, "motifs") as files:
            found = motif_reader.read(files, file.name)
        motifs += found.motifs
        notices += found.notices
    scanned = _promoters(inputs, annotation, settings, notices, context.span(0, _READING))
    targets = motif_targets.best_targets(motifs, scanned, settings.targets, context.span(_READING, 1))
    genes = annotation or scanned.genes
    finder = GeneFinder(genes, inputs.id_map, inputs.orthologs)
    notices += finder.notices
    regulons = _credited(motifs, targets, genes.ids, finder, notices)
    symbols = dict(zip(genes.ids, finder.symbols, strict=True))
    named = tuple(symbols.get(id_) or own for id_, own in zip(scanned.genes.ids, scanned.genes.symbols, strict=True))
    summary = (
        f"Scanned {counted(len(scanned.genes.ids), 'gene')} ({scanned.description}) for "
        f"{counted(len(motifs), 'motif')}, on both strands, and kept each motif's best {settings.targets:,} at most."
    )
    return BindingTable(scanned.genes.ids, named, regulons, summary, tuple(notices))


def _promoters(
    inputs: BindingInputs,
    annotation: Annotation | None,
    settings: BindingSettings,
    notices: list[Notice],
    context: Context,
) -> Promoters:
    # Regions may be enhancers alone, which look like another build's. So they get a warning and no refusal.
    regions = _intervals(inputs.regions, annotation, notices, force=True) if inputs.regions and annotation else None
    sequences = inputs.promoters or inputs.genome
    assert sequences is not None
    with _opened(sequences, "sequences") as files:
        pieces: Iterable[fasta.Piece] = (piece for file in files for piece in fasta.pieces(file))
        if inputs.genome and annotation:
            pieces = _with_progress(pieces, places.gene_spacing(annotation) * len(annotation.ids), context)
            return promoters.from_genome(pieces, annotation, regions, settings, notices)
        return promoters.from_fasta(pieces, settings)


def _with_progress(pieces: Iterable[fasta.Piece], expected: float, context: Context) -> Iterator[fasta.Piece]:
    done = 0
    for piece in pieces:
        yield piece
        done += len(piece.letters)
        context.progress(min(1, done / max(1, expected)))


def _credited(
    motifs: Sequence[Motif], targets: Sequence[Targets], ids: Sequence[str], finder: GeneFinder, notices: list[Notice]
) -> tuple[Regulon, ...]:
    """A motif without a gene is marked as one, unless the genes' symbols are unknown: a run may yet match its name."""
    found: dict[tuple[str, str], list[tuple[Logo, Targets]]] = {}
    orphans: dict[str, None] = {}
    for motif, best in zip(motifs, targets, strict=True):
        regulators = [(ids[gene], finder.symbols[gene]) for gene in finder.regulators(motif)]
        name = f"motif {motif.name}" if motif.name.isdecimal() else motif.name
        orphans |= {} if regulators else {name: None}
        logo = Logo(motif=motif.id, matrix=matrix_text(motif.frequencies.tolist()))
        for regulator in regulators or [(name, "")]:
            found.setdefault(regulator, []).append((logo, best))
    genes = len(found) - len(orphans)
    notices += [_orphans_notice(list(orphans), genes)] if orphans else []
    genes_first = sorted(found, key=lambda regulator: (regulator[0] in orphans, regulator))
    regulons = [motif_regulon(*regulator, found[regulator]) for regulator in genes_first]
    if any(finder.symbols) or genes > len(orphans):
        regulons = [replace(r, regulator=f"{r.regulator} (motif)") if r.regulator in orphans else r for r in regulons]
    if not any(len(regulon.targets.gene) for regulon in regulons):
        raise InputError("No motif has a site in these sequences. Check that they are longer than the motifs.")
    return tuple(regulon for regulon in regulons if len(regulon.targets.gene))


def _orphans_notice(orphans: Sequence[str], genes: int) -> Notice:
    is_most = len(orphans) > 2 * genes
    message = (
        f"Motifs were credited to {counted(genes, 'gene')}. Reported as motifs, since no gene here has the name: "
        f"{len(orphans):,} ({examples(orphans)})."
    ) + is_most * " An identifier map, or orthologs of the motifs' species, would credit more."
    return Notice(code="motifs_without_gene", message=message, level="warning" if is_most else "info")
