"""Places in a genome: whose chromosome is which, and which intervals lie near a gene."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regloom.core.arrays import Floats, Ints, ordered_keys
from regloom.core.errors import InputError
from regloom.core.record import Notice
from regloom.core.words import counted, examples
from regloom.io.readers.genomic.annotation import Annotation
from regloom.io.readers.genomic.peaks import Peaks

_PREFIX = re.compile(r"^chr(om(osome)?)?[_-]?0*(?=.)")
_ORGANELLES = dict.fromkeys(("mt", "mito", "mtdna", "mitochondrion_genome"), "m") | {"pt": "c"}
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi".split()  # noqa: SIM905
_NCBI_HEADER = re.compile(r"NC_\S+ .*chromosome (\w+)(,|$| sequence)")
"""NC_000001.11 Homo sapiens chromosome 1, GRCh38.p14 Primary Assembly"""
_HALF_DISTANCE = 10_000
_HALVINGS_BETWEEN_GENES = 5
"""In a compact genome, 10 kb spans several genes. This many halvings from one to the next give 10 kb in a mammal."""
_ORIGIN = 2**33
"""Chromosomes are laid on one line this far apart, so that nothing on one is near anything on another."""
_MAX_LINKS = 50_000_000


class Chromosomes:
    """Finds the annotation's chromosomes under other files' names for them: chr1, 1 and Chr01, or chrM and MT."""

    def __init__(self, annotation: Annotation) -> None:
        self.names = annotation.chromosomes
        self._exact = {name: number for number, name in enumerate(self.names)}
        aliases = annotation.chromosome_aliases
        self._plain = {_plain(aliases.get(name, name)): number for number, name in enumerate(self.names)}
        if "ii" in self._plain:  # Otherwise X is no numeral.
            arabic = {str(count): self._plain[name] for count, name in enumerate(_ROMAN, 1) if name in self._plain}
            self._plain = arabic | self._plain

    def number(self, header: str) -> int:
        """The chromosome that a name or a FASTA header stands for, or -1."""
        name = [*header.split(), ""][0]
        if name in self._exact:
            return self._exact[name]
        described = _NCBI_HEADER.match(header)
        return self._plain.get(_plain(described[1] if described else name), -1)

    def none_shared(self, title: str, names: Sequence[str]) -> InputError:
        return InputError(
            f"{title} and the annotation share no chromosome. It has {examples(names)}; the annotation has "
            f"{examples(self.names)}. Take both from one organism, genome build and publisher."
        )


def _plain(name: str) -> str:
    bare = _PREFIX.sub("", name.lower())
    return _ORGANELLES.get(bare, bare)


def on_line(chromosome: Ints, position: Ints) -> Ints:
    """One coordinate for a chromosome and a position, which may be a little below 0."""
    return np.asarray((chromosome.astype(np.int64) + 1) * _ORIGIN + position)


def chromosome_origin(chromosome: int) -> int:
    return (chromosome + 1) * _ORIGIN


def start_sites(annotation: Annotation) -> Ints:
    return on_line(annotation.chromosome, annotation.position)


def gene_spacing(annotation: Annotation) -> float:
    """Bases of genome for each gene."""
    first, last = np.full(len(annotation.chromosomes), _ORIGIN), np.zeros(len(annotation.chromosomes), dtype=np.int64)
    np.minimum.at(first, annotation.chromosome, annotation.position)
    np.maximum.at(last, annotation.chromosome, annotation.position)
    gaps = len(annotation.ids) - len(annotation.chromosomes)
    return float((last - first).sum() / gaps) if gaps > 0 else float("inf")


def usual_half_distance(annotation: Annotation) -> int:
    distance = min(_HALF_DISTANCE, gene_spacing(annotation) / _HALVINGS_BETWEEN_GENES)
    return max(200, round(distance / 100) * 100)


@dataclass(frozen=True)
class Intervals:
    """On the one line of `on_line`."""

    start: Ints
    end: Ints
    summit: Ints


def placed(peaks: Peaks, annotation: Annotation, title: str, notices: list[Notice]) -> Intervals:
    """The peaks that are on the annotation's chromosomes."""
    chromosomes = Chromosomes(annotation)
    numbers = np.array([chromosomes.number(name) for name in peaks.chromosomes])
    chromosome = numbers[peaks.chromosome]
    kept = chromosome >= 0
    if not kept.any():
        raise chromosomes.none_shared(title, peaks.chromosomes)
    if not kept.all():
        others = examples(name for name, number in zip(peaks.chromosomes, numbers, strict=True) if number < 0)
        message = (
            f"{title}: left out {counted(int((~kept).sum()), 'peak')} of {len(kept):,}, on chromosomes where the "
            f"annotation has no gene ({others})."
        )
        level = "warning" if kept.mean() < 0.9 else "info"
        notices.append(Notice.model_validate({"code": "unknown_chromosomes", "message": message, "level": level}))
    return Intervals(*(on_line(chromosome[kept], each[kept]) for each in (peaks.start, peaks.end, peaks.summit)))


def merged(start: Ints, end: Ints) -> tuple[Ints, Ints]:
    """Intervals in order, with those that overlap joined."""
    order = np.argsort(start, kind="stable")
    start, reach = start[order], np.maximum.accumulate(end[order])
    is_first = np.append(True, start[1:] >= reach[:-1])
    return start[is_first], reach[np.append(is_first[1:], True)]


@dataclass(frozen=True)
class Links:
    """What counts for each gene. The arrays are (n_links,), sorted by gene."""

    gene: Ints
    interval: Ints
    weight: Floats


def nearby(start: Ints, end: Ints, annotation: Annotation, half_distance: int, halvings: int) -> Links:
    """Link intervals to the genes around them, with a weight that halves with distance from the nearest start site."""
    sites = start_sites(annotation)
    order = np.argsort(sites, kind="stable")
    reach = halvings * half_distance
    first, last = np.searchsorted(sites[order], start - reach), np.searchsorted(sites[order], end + reach, "right")
    counts = last - first
    if counts.sum() > _MAX_LINKS:
        raise InputError(f"There are over {_MAX_LINKS:,} pairs of a peak and a gene near it. Lower half_distance.")
    interval = np.repeat(np.arange(len(start)), counts)
    site = order[np.arange(len(interval)) + np.repeat(first - np.cumsum(counts) + counts, counts)]
    distance = np.maximum(0, np.maximum(start[interval] - sites[site], sites[site] - end[interval]))
    keys = ordered_keys(annotation.gene[site], interval)
    nearest_first = np.lexsort((distance, keys))
    kept = nearest_first[np.diff(keys[nearest_first], prepend=-1) > 0]
    return Links(annotation.gene[site[kept]], interval[kept], 0.5 ** (distance[kept] / half_distance))
