"""Where genes start, from GTF or GFF3."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from urllib.parse import unquote

import numpy as np

from regloom.core.arrays import Bools, Ints
from regloom.core.errors import InputError
from regloom.io import limits
from regloom.io.containers.source import Source
from regloom.io.readers.genomic import formats
from regloom.io.tables import Names

MAX_POSITION = 2**32 - 1
_GENE = re.compile(r"(\w+_)?(pseudo)?gene")
_TRANSCRIPT = re.compile(r"(\w+_)?transcript|\w*RNA")
_PARTS = ("exon", "CDS")
_GTF_ATTRIBUTE = re.compile(r'(\w+)\s+"*([^";]*)')
_GFF_ATTRIBUTE = re.compile(r"(\w+)=([^;]*)")
_IS_GFF = re.compile(r'\s*"?\w+=')
_TYPE_PREFIX = re.compile(r"^[Gg]ene[:-]")
"""Ensembl writes ID=gene:ENSG00000141510, and NCBI ID=gene-b0001."""
_SYMBOL = ("gene_name", "gene_symbol", "gene", "symbol", "Name")
_SYNONYMS = ("gene_synonym", "Alias", "locus_tag", "Name")


@dataclass(frozen=True)
class Genes:
    ids: Names
    """(n_genes,) sorted."""
    symbols: Names
    """(n_genes,) or "" where a gene has none."""
    synonyms: Names
    """(n_genes,) joined by |."""


@dataclass(frozen=True)
class Annotation(Genes):
    chromosomes: Names
    gene: Ints
    """(n_starts,) like the next three: each distinct transcription start site."""
    chromosome: Ints
    position: Ints
    """Of the first transcribed base, from 0."""
    forward: Bools
    chromosome_aliases: Mapping[str, str] = field(default_factory=dict)
    """The usual names of chromosomes that go by accessions, such as 1 for NC_000001.11."""


@dataclass
class _Feature:
    gene: str
    """Or in GFF3 its parent, which may be a transcript."""
    chromosome: str
    start: int
    end: int
    forward: bool


@dataclass
class _Collected:
    genes: list[_Feature] = field(default_factory=list)
    transcripts: list[_Feature] = field(default_factory=list)
    parts: dict[tuple[str, str], _Feature] = field(default_factory=dict)
    """The span of each transcript's exons, for files that have no line for the transcript."""
    parents: dict[str, str] = field(default_factory=dict)
    names: dict[str, tuple[str, str]] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)


def read(source: Source) -> Annotation:
    """A gene starts where its transcripts do. Without those, its own line tells, or else its exons."""
    formats.require(source, "annotation")
    found = _Collected()
    wanted: dict[str, bool] = {}
    for number, cells in _rows(source):
        type_ = cells[2]
        if type_ not in wanted:
            wanted[type_] = bool(_GENE.fullmatch(type_) or _TRANSCRIPT.fullmatch(type_))
        if type_ == "region" and (name := re.search(r"chromosome=(\w+);.*genome=chromosome", cells[8])):
            found.aliases[cells[0]] = name[1]
        # Exons are nine tenths of a file, and say nothing new once their gene has a line.
        if cells[6] in ("+", "-") and (wanted[type_] or (type_ in _PARTS and not _is_known(cells[8], found))):
            _collect(found, cells, number)
    return _annotation(found)


def _rows(source: Source) -> Iterator[tuple[int, list[str]]]:
    rows = 0
    for number, line in formats.lines(source):
        if line.startswith(("##FASTA", ">")):
            return
        cells = line.split("\t", 8)
        if len(cells) == 9 and not line.startswith("#"):
            rows += 1
            yield number, cells
        elif rows and line and not line.startswith(("#", "track ")):
            raise InputError(f"Line {number:,} does not have the nine columns of GTF or GFF3, with tabs between them.")
        limits.check_count(number, limits.MAX_INTERACTION_ROWS, "lines")


def _is_known(attributes: str, found: _Collected) -> bool:
    owner = re.search(r'(?:transcript_id "|Parent=)([^";,]+)', attributes)
    return owner is not None and owner[1] in found.parents


def _collect(found: _Collected, cells: list[str], number: int) -> None:
    about = dict((_GFF_ATTRIBUTE if _IS_GFF.match(cells[8]) else _GTF_ATTRIBUTE).findall(cells[8]))
    is_gene = bool(_GENE.fullmatch(cells[2]))
    gene = _gene_id(about, found.parents, is_gene=is_gene)
    if not gene:
        if is_gene:
            raise InputError(f"The gene on line {number:,} has no gene_id or ID in its last column.")
        return
    feature = _feature(gene, cells, number)
    if is_gene or gene not in found.names:
        found.names[gene] = _names(about, is_gene=is_gene)
    if cells[2] in _PARTS:
        transcript = about.get("transcript_id") or about.get("Parent") or gene
        span = found.parts.setdefault((transcript, feature.chromosome), feature)
        span.start, span.end = min(span.start, feature.start), max(span.end, feature.end)
    else:
        found.parents[_own_id(about)] = gene
        (found.genes if is_gene else found.transcripts).append(feature)


def _feature(gene: str, cells: list[str], number: int) -> _Feature:
    if not (cells[3].isdecimal() and cells[4].isdecimal() and 0 < int(cells[3]) <= int(cells[4]) <= MAX_POSITION):
        raise InputError(f"Line {number:,} does not have a start and a later end in its fourth and fifth columns.")
    return _Feature(gene, cells[0].strip(), int(cells[3]) - 1, int(cells[4]), cells[6] == "+")


def _own_id(about: Mapping[str, str]) -> str:
    return about.get("ID") or about.get("transcript_id", "")


def _gene_id(about: Mapping[str, str], parents: Mapping[str, str], *, is_gene: bool) -> str:
    """GTF states it on every line. In GFF3 it is a gene's own id, or is found through a line's parents."""
    owner = _own_id(about)
    if not is_gene:
        parent = about.get("Parent", "").partition(",")[0]
        owner = parents.get(parent, parent) if parent else about.get("locus_tag", owner)
    stated = unquote(about.get("gene_id") or _TYPE_PREFIX.sub("", owner)).strip()
    return stated or about.get("gene_name") or about.get("Name", "")


def _names(about: Mapping[str, str], *, is_gene: bool) -> tuple[str, str]:
    """A gene's symbol and synonyms. On any other line, Name is not the gene's."""
    symbol = next((about[key] for key in _SYMBOL if key in about and (is_gene or key != "Name")), "")
    synonyms = "|".join(about[key] for key in _SYNONYMS if key in about and is_gene).replace(",", "|")
    return unquote(symbol).strip(), unquote(synonyms)


def _annotation(found: _Collected) -> Annotation:
    starts: set[tuple[str, str, int, bool]] = set()
    for features in (found.transcripts, found.genes, found.parts.values()):
        placed = {start[0] for start in starts}
        for each in features:
            # In GFF3, a line may come before that of its parent.
            if (gene := found.parents.get(each.gene, each.gene)) not in placed:
                starts.add((gene, each.chromosome, each.start if each.forward else each.end - 1, each.forward))
    if not starts:
        raise InputError(
            "It holds no gene. An annotation in GTF or GFF3 has nine columns with tabs between them, and lines for "
            "genes, transcripts or exons, each with a strand and a gene_id or ID."
        )
    gene_of, chromosome_of, position, forward = zip(*sorted(starts), strict=True)
    genes, numbers = np.unique(np.array(gene_of, dtype=object), return_inverse=True)
    chromosomes, chromosome = np.unique(np.array(chromosome_of, dtype=object), return_inverse=True)
    names = [found.names.get(id_, ("", "")) for id_ in genes]
    return Annotation(
        ids=tuple(genes),
        symbols=tuple("" if symbol == id_ else symbol for id_, (symbol, _) in zip(genes, names, strict=True)),
        synonyms=tuple(synonyms for _, synonyms in names),
        chromosomes=tuple(chromosomes),
        gene=numbers,
        chromosome=chromosome,
        position=np.array(position, dtype=np.int64),
        forward=np.array(forward),
        chromosome_aliases=found.aliases,
    )
