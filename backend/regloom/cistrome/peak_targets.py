"""A regulator's targets from its ChIP-seq peaks, and whether peaks belong to the annotation's genome build."""

from collections.abc import Sequence

import numpy as np

from regloom.cistrome import places
from regloom.cistrome.places import Intervals
from regloom.cistrome.table import LEAST_WEIGHT, Targets
from regloom.core.arrays import Ints
from regloom.core.errors import InputError
from regloom.core.record import Notice
from regloom.io.readers.genomic.annotation import Annotation

_HALVINGS = 10
_BROAD = 2_000
"""A wider peak is a domain, whose distance is measured from its edge. A narrower one's is from its summit."""
_NEAR, _FAR = 500, 5_000
_WRONG_BUILD, _RIGHT_BUILD = 2, 3
"""Peaks near start sites, for each one in as wide a band further away. benchmarks/binding.py shows both builds."""
_FEWEST_TO_REFUSE = 40
_LEAST_SHARE_NEAR = 0.005
"""Even factors that keep to enhancers have four times this share of their peaks at start sites."""
_LEAST_OVER_SHIFTED = 1.2


def targets(replicates: Sequence[Intervals], annotation: Annotation, half_distance: int) -> Targets:
    """A gene's weight is the sum of its peaks, each halved with distance, as a mean over the files."""
    weights = np.zeros(len(annotation.ids))
    for peaks in replicates:
        is_broad = peaks.end - peaks.start > _BROAD
        start, end = np.where(is_broad, peaks.start, peaks.summit), np.where(is_broad, peaks.end - 1, peaks.summit)
        links = places.nearby(start, end, annotation, half_distance, _HALVINGS)
        weights += np.bincount(links.gene, links.weight, len(weights)) / len(replicates)
    best = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights >= LEAST_WEIGHT)]
    return Targets(best, weights[best])


def start_site_counts(peaks: Intervals, annotation: Annotation) -> tuple[int, int]:
    """How many peaks are within 500 bases of a start site, and how many are 5,000 to 5,500 from the nearest."""
    distance = _to_nearest(peaks.summit, annotation)
    return int((distance <= _NEAR).sum()), int(((distance > _FAR) & (distance <= _FAR + _NEAR)).sum())


def check_build(peaks: Intervals, annotation: Annotation, title: str, *, force: bool) -> list[Notice]:
    """Binding and open chromatin gather at start sites. With another build's coordinates, they no longer seem to."""
    near, far = start_site_counts(peaks, annotation)
    count = len(peaks.summit)
    seen = f"{near:,} of its {count:,} peaks are within {_NEAR} bases of a gene's start"
    band = f"{seen}, and {far:,} in as wide a band {_FAR:,} bases away"
    # The middle of a broad domain says little of where it lies.
    is_narrow = np.median(peaks.end - peaks.start) <= _BROAD
    about_genes = int((_to_nearest(peaks.summit, annotation) <= _FAR).sum())
    is_astray = near + 1 < _LEAST_SHARE_NEAR * count and about_genes < count / 4
    is_enough = near + far >= _FEWEST_TO_REFUSE or is_astray
    if is_narrow and is_enough and near < _WRONG_BUILD * max(far, 1):
        message = (
            f"{title} seems to be of another genome build than the annotation, as hg19 is to hg38: {band}. With the "
            f"right build, the first is {_WRONG_BUILD} to 30 times the second."
        )
        if not force:
            raise InputError(f"{message} Use that build's annotation, or set force to go on anyway.")
        return [Notice(code="other_build", message=message, level="warning")]
    # In a compact genome nothing is far from a gene, so the peaks are also compared with themselves, moved along.
    by_chance = np.mean([(_to_nearest(peaks.summit + shift, annotation) <= _NEAR).sum() for shift in (-_FAR, _FAR)])
    if near < _RIGHT_BUILD * max(far, 1):
        doubt = band
    elif near < _LEAST_OVER_SHIFTED * by_chance:
        doubt = f"{seen}, as about {by_chance:,.0f} would be by chance"
    else:
        return []
    message = f"It is unclear whether {title} is of the annotation's genome build: {doubt}. Check that it is."
    return [Notice(code="unclear_build", message=message, level="warning")]


def _to_nearest(positions: Ints, annotation: Annotation) -> Ints:
    sites = np.unique(places.start_sites(annotation))
    after = np.searchsorted(sites, positions).clip(max=len(sites) - 1)
    return np.asarray(np.minimum(abs(sites[after] - positions), abs(sites[(after - 1).clip(min=0)] - positions)))
