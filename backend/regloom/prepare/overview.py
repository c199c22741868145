"""What a user sees of prepared data before running anything."""

import numpy as np

from regloom.core.arrays import Floats
from regloom.core.record import DesignRecord, Model, NameMatch, Notice, Step
from regloom.prepare.description import describe_design, unlabelled_columns
from regloom.prepare.outliers import outlying_samples
from regloom.prepare.study import Study
from regloom.stats.components import principal_components

MAX_SHOWN_SAMPLES = 2000
"""More points would only overlap."""
_PCA_GENES = 1000
_MAX_LEVELS = 200
"""A column with more labels cannot colour the samples."""


class ValueHistogram(Model):
    edges: list[float]
    shares: list[float]
    """The share of values between each edge and the next. The outer bins hold the tails."""


class SampleView(Model):
    name: str
    components: list[float]
    """The sample's place on the leading principal components."""
    quartiles: list[float]
    """The 5th, 25th, 50th, 75th and 95th percentile of its prepared values."""
    outlier: bool
    series: str | None
    time: float | None
    replicate_group: int
    columns: dict[str, str]


class Overview(Model):
    genes: int
    """Those with values. The study of an activity run also has empty rows, for regulators that are not measured."""
    samples: int
    regulators: int
    interactions: int | None
    scale: str
    """counts, abundances, logged, z_scaled or other."""
    steps: tuple[Step, ...]
    matches: tuple[NameMatch, ...]
    notices: tuple[Notice, ...]
    before: ValueHistogram
    after: ValueHistogram
    variance_explained: list[float]
    shown_samples: list[SampleView]
    """Every sample, or an even choice of 2,000."""
    levels: dict[str, dict[str, int]]
    """The number of samples with each value, for the sample columns that have at most 200 values."""
    design: DesignRecord
    """How the samples were understood. Its columns are left empty, since `shown_samples` has them."""
    series: int
    transitions: int
    time_unit: str


def overview(study: Study) -> Overview:
    """The steps, the values before and after, and the samples on their principal components."""
    problem, design = study.problem, study.problem.design
    shown = np.unique(np.linspace(0, problem.n_samples - 1, MAX_SHOWN_SAMPLES).round().astype(np.int64))
    places, shares = principal_components(problem.values[:, shown])
    probe = problem.values[:: max(1, problem.n_genes // _PCA_GENES), shown]
    probe = np.where(np.isnan(probe).all(axis=0), 0, probe)
    quartiles = np.nanquantile(probe, [0.05, 0.25, 0.5, 0.75, 0.95], axis=0).T
    outliers = outlying_samples(problem)
    columns = {**study.annotations, **unlabelled_columns(design)}
    levels = {name: np.unique(cells, return_counts=True) for name, cells in study.annotations.items()}
    return Overview(
        genes=int((~np.isnan(problem.values).all(axis=1)).sum()),
        samples=problem.n_samples,
        regulators=len(problem.regulators),
        interactions=None if problem.ppi is None else len(problem.ppi.first),
        scale=study.scale,
        steps=study.steps,
        matches=study.matches,
        notices=study.notices,
        before=_histogram(np.array(study.raw_quantiles or (0.0,))),
        after=_histogram(probe[~np.isnan(probe)]),
        variance_explained=shares.tolist(),
        shown_samples=[
            SampleView(
                name=study.samples[sample],
                components=places[row].round(4).tolist(),
                quartiles=quartiles[row].astype(np.float64).round(4).tolist(),
                outlier=bool(outliers[sample]),
                series=design.series_names[design.series[sample]] if design.series[sample] >= 0 else None,
                time=float(design.time[sample]) if design.series[sample] >= 0 else None,
                replicate_group=int(design.group[sample]),
                columns={name: cells[sample] for name, cells in columns.items()},
            )
            for row, sample in enumerate(shown.tolist())
        ],
        levels={
            name: dict(zip(values.tolist(), counts.tolist(), strict=True))
            for name, (values, counts) in levels.items()
            if len(values) <= _MAX_LEVELS
        },
        design=describe_design(study).model_copy(update={"samples": (), "columns": {}}),
        series=len(design.series_names),
        transitions=design.n_transitions,
        time_unit=design.time_unit,
    )


def _histogram(values: Floats) -> ValueHistogram:
    low, high = np.quantile(values, [0.005, 0.995])
    counts, edges = np.histogram(np.clip(values, low, high).astype(np.float64), bins=40)
    return ValueHistogram(edges=edges.tolist(), shares=(counts / counts.sum()).tolist())
