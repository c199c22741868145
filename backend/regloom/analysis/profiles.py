"""Expression values in the shapes that plots need: points, curves over time and heat maps."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
import pandas as pd
from pydantic import Field

from regloom.analysis.filtering import Name, named
from regloom.analysis.indexed import GeneName, IndexedNetwork, plain
from regloom.core.arrays import Floats, Ints
from regloom.core.errors import InputError
from regloom.core.problem import standardise
from regloom.core.record import Model, Notice
from regloom.prepare.study import Study

MAX_POINTS = 2_000
"""Of a scatter plot, beyond which points only cover each other."""
MAX_SERIES = 50
"""Time courses in one plot."""
MAX_HEAT_ROWS, MAX_HEAT_COLUMNS = 2_000, 200
"""More cells than these would be smaller than a pixel."""


class SampleSet(Model):
    samples: list[str]
    annotations: dict[str, list[str]]
    total: int
    """More than there are `samples` when they were thinned for drawing."""


class Course(Model):
    """One gene in one series."""

    gene: str
    series: str
    times: list[float]
    values: list[float | None]
    """Every measurement, replicates included."""
    mean_times: list[float]
    means: list[float | None]


class Courses(Model):
    time_unit: str
    courses: list[Course]
    total_series: int


class HeatmapRequest(Model):
    genes: Annotated[tuple[Name, ...], Field(min_length=1, max_length=MAX_HEAT_ROWS)]
    group_by: Name | None = None
    """A sample column whose values are kept together."""


class Heatmap(Model):
    genes: list[GeneName]
    columns: list[str]
    groups: list[str] | None
    """Each column's value in `group_by`."""
    values: list[list[float]]
    """A row a gene, in standard deviations from its mean."""
    notices: list[Notice]


def shown_samples(study: Study) -> tuple[Ints, SampleSet]:
    """The same random samples for every gene, if there are too many to draw."""
    total = len(study.samples)
    shown = np.sort(np.random.default_rng(0).permutation(total)[:MAX_POINTS])
    picked = shown.tolist()
    return shown, SampleSet(
        samples=[study.samples[sample] for sample in picked],
        annotations={name: [values[sample] for sample in picked] for name, values in study.annotations.items()},
        total=total,
    )


def courses(study: Study, genes: Sequence[int]) -> Courses | None:
    problem, design = study.problem, study.problem.design
    if not design.n_transitions:
        return None
    codes = np.unique(design.series[design.series >= 0])
    found = []
    for code in codes[:MAX_SERIES].tolist():
        samples = np.flatnonzero(design.series == code)
        samples = samples[np.argsort(design.time[samples], stable=True)]
        drawn = samples[:: -(-len(samples) * len(codes[:MAX_SERIES]) // (2 * MAX_POINTS))]
        for gene in genes:
            means = pd.Series(problem.values[gene, samples]).groupby(design.time[samples]).mean()
            course = Course(
                gene=problem.genes[gene],
                series=design.series_names[code] if design.series_names else str(code + 1),
                times=design.time[drawn].tolist(),
                values=plain(problem.values[gene, drawn]),
                mean_times=means.index.tolist(),
                means=plain(means.to_numpy()),
            )
            found.append(course)
    return Courses(time_unit=design.time_unit, courses=found, total_series=len(codes))


def heatmap(indexed: IndexedNetwork, request: HeatmapRequest) -> Heatmap:
    """Genes and samples go by the genes' first principal component; the samples of a time course go by time."""
    study = indexed.data("a heat map")
    genes, design = pd.unique(indexed.genes(request.genes)), study.problem.design
    values = standardise(study.problem.values[genes])
    loadings = _leading_loadings(values)
    labels = named(study.annotations, request.group_by, "sample column") if request.group_by else None
    group, group_names = pd.factorize(np.array(labels or ("",) * len(study.samples), dtype=object), sort=True)
    if len(group_names) > MAX_HEAT_COLUMNS:
        raise InputError(f"{request.group_by} has {len(group_names):,} values, too many to group samples by.")
    samples = np.lexsort((loadings @ values, np.nan_to_num(design.time), design.series, group))
    width = -(-len(samples) // MAX_HEAT_COLUMNS)
    within_group = np.arange(len(samples)) - np.searchsorted(group[samples], group[samples])
    starts = np.flatnonzero(within_group % width == 0)
    sizes = np.diff(starts, append=len(samples))
    rows = np.argsort(-loadings, stable=True)
    means = np.add.reduceat(values[np.ix_(rows, samples)], starts, axis=1) / sizes
    message = f"Each column is the mean of up to {width:,} neighbouring samples, of {len(samples):,} in all."
    return Heatmap(
        genes=[indexed.name(gene) for gene in genes[rows]],
        columns=[
            study.samples[first] + (f" and {size - 1:,} more" if size > 1 else "")
            for first, size in zip(samples[starts], sizes, strict=True)
        ],
        groups=[labels[first] for first in samples[starts]] if labels else None,
        values=means.round(2).tolist(),
        notices=[Notice(code="samples_averaged", message=message)] if width > 1 else [],
    )


def _leading_loadings(values: Floats) -> Floats:
    """By power iteration, which is exact enough to order rows by."""
    loadings = values @ values[0]
    for _ in range(15):
        loadings = values @ ((loadings / np.linalg.norm(loadings)) @ values)
    return np.asarray(loadings if loadings.sum() >= 0 else -loadings)
