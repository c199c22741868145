"""The order of events: each regulator's activity over time, with its onset and its peak."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import chdtri, fdtrc, stdtrit

from regloom.core.arrays import Bools, Floats, Ints
from regloom.regulons.comparisons import ContrastModel
from regloom.regulons.design.planning import Pseudotime, StudyDesign
from regloom.regulons.design.resolution import linear_terms
from regloom.regulons.scoring import Scores
from regloom.stats.design import indicators

_DRAWS = 1000
_LEVEL = 0.95
_CELLS_A_BIN, _MOST_BINS = 30, 20
_MOST_BLOCK_LEVELS = 500
_LEAST_SHARE = 0.01
"""Of the variance between cells. Among very many cells, even a trace of depth that the model misses is significant."""
MOST_UNTESTED = 30
"""Without an error rate, this many of a course's strongest regulators are timed, down to a quarter of the best."""


@dataclass(frozen=True)
class ActivityCourse:
    name: str
    times: Floats
    """(n_times,) ascending."""
    activity: Floats
    """(n_regulators, n_times) the change since the first time."""
    errors: Floats
    """(n_regulators, n_times) the standard error of each time's own mean, or NaN without replicates."""
    degrees_of_freedom: Floats
    """(n_regulators,) of the errors."""
    timed: Bools
    """(n_regulators,) those that change enough to have an onset."""
    unit: str
    """Of the times."""
    adjusted_for: tuple[str, ...] | None = None
    """Along pseudotime, the covariates."""
    contrasts: tuple[int, ...] = ()
    """The places of those that it is made of."""

    @property
    def margin(self) -> Floats:
        """(n_regulators, n_times) half the 95% interval of the change since the first time."""
        spread = np.hypot(self.errors, self.errors[:, :1]) * (np.arange(len(self.times)) > 0)
        return np.asarray(spread * stdtrit(np.fmax(self.degrees_of_freedom, 1), (1 + _LEVEL) / 2)[:, None])


@dataclass(frozen=True)
class Timing:
    """Of the timed regulators, earliest onset first."""

    regulators: Ints
    direction: Ints
    onset: Floats
    """(n_timed, 3) the estimate, and the ends of its 95% interval; likewise `peak`."""
    peak: Floats


def time_courses(design: StudyDesign, scores: Sequence[Scores], fdr: float) -> list[ActivityCourse]:
    """A course for each condition that has at least three times."""
    steps: dict[str, list[tuple[tuple[float, ...], ContrastModel, Scores]]] = {}
    for comparison, scored in zip(design.comparisons, scores, strict=True):
        if comparison.contrast.times:
            steps.setdefault(comparison.contrast.level, []).append((comparison.contrast.times, comparison, scored))
    courses = []
    for name, course in steps.items():
        differences = [scored.difference for _, _, scored in course if scored.difference]
        if len(differences) < 2:
            continue
        effects, errors = (np.column_stack([getattr(one, part) for one in differences]) for part in ("effect", "error"))
        # A change's variance is that of its own time and that of the first, in proportion to 1 / n of each.
        own, first = np.array([comparison.sizes for _, comparison, _ in course]).T
        at_first = np.fmax.reduce(errors * np.sqrt(own / (own + first)), axis=1)
        timed = np.any([scored.selected(fdr) for _, _, scored in course], axis=0)
        if np.isnan(errors).all():
            timed = strongest(np.max([np.abs(scored.score) * scored.eligible for _, _, scored in course], axis=0))
        courses.append(
            ActivityCourse(
                name or "all samples",
                np.array([course[0][0][0], *(times[1] for times, _, _ in course)]),
                np.column_stack([effects[:, 0] * 0, effects]),
                np.column_stack([at_first, errors * np.sqrt(first / (own + first))]),
                differences[0].degrees_of_freedom,
                timed & ~np.isnan(effects).any(axis=1),
                design.spec.time_unit or "as given",
                contrasts=tuple(design.comparisons.index(comparison) for _, comparison, _ in course),
            )
        )
    return courses


def pseudotime_course(
    along: Pseudotime, activities: Floats, rows: Ints, n_regulators: int, fdr: float, detected: Ints | None = None
) -> ActivityCourse:
    """The mean of (len(rows), n_cells) activities in bins with equally many cells. Its errors describe cells.

    Donors, batches and the number of genes `detected` often drift along a trajectory, and each moves the activities, so
    the means are adjusted for them. A regulator is timed if its means differ by a Bonferroni-corrected F test.
    """
    placed = np.flatnonzero(~np.isnan(along.times))
    times = along.times[placed]
    count = int(np.clip(len(placed) // _CELLS_A_BIN, 3, _MOST_BINS))
    cuts = np.unique(np.quantile(times, np.linspace(0, 1, count + 1)[1:-1]))
    bins = np.unique(np.searchsorted(cuts, times), return_inverse=True)[1]
    sizes = np.bincount(bins)
    (design, covariates), count = _with_covariates(bins, along, placed, detected), len(sizes)
    gram = (design.T @ design).toarray()
    inverse, degrees_of_freedom = np.linalg.pinv(gram, 1e-10, hermitian=True), max(len(placed) - _rank(gram), 1)
    cells = (row[placed].astype(np.float64) for row in activities)
    sums = np.array([np.append(design.T @ row, row @ row) for row in cells])
    effects = sums[:, :-1] @ inverse
    variance = np.maximum(sums[:, -1] - np.sum(effects * sums[:, :-1], axis=1), 1e-12) / degrees_of_freedom
    centring = np.eye(count) - 1 / count
    centred, covariance = effects[:, :count] @ centring, centring @ inverse[:count, :count] @ centring
    between = max(count - 1, 1)
    f = np.sum(centred @ np.linalg.pinv(covariance, 1e-10, hermitian=True) * centred, axis=1) / between / variance
    differs = fdtrc(between, degrees_of_freedom, f) * len(rows) <= fdr
    changing = differs & (centred.var(axis=1) >= _LEAST_SHARE * variance)
    change, errors = np.full((2, n_regulators, count), np.nan)
    change[rows] = centred - centred[:, :1]
    errors[rows] = np.sqrt(np.outer(variance, np.diag(covariance) * count / between))
    strength = np.zeros(n_regulators)
    strength[rows] = changing * np.ptp(centred, axis=1)
    centres = np.bincount(bins, times) / sizes
    of_each = np.full(n_regulators, float(degrees_of_freedom))
    return ActivityCourse(along.name, centres, change, errors, of_each, strongest(strength), "pseudotime", covariates)


def _with_covariates(bins: Ints, along: Pseudotime, placed: Ints, detected: Ints | None) -> tuple[Any, tuple[str, ...]]:
    """(n_placed, n_terms) sparse. A block that would leave the bins' differences undetermined is passed over."""
    terms = {
        block.name: sparse.csr_array(linear_terms(block.values[placed]))
        if block.type == "numbers"
        else indicators(block.codes[placed] % _MOST_BLOCK_LEVELS)
        for block in along.blocks
    }
    if detected is not None and np.ptp(detected[placed]):
        depth = np.log1p(detected[placed])
        terms["the number of genes detected"] = sparse.csr_array(np.vander(depth - depth.mean(), 3)[:, :2])
    design = indicators(bins).astype(np.float64)
    count, used = design.shape[1], []
    for name, term in terms.items():
        wider = sparse.hstack([design, term], format="csr")
        gram = (wider.T @ wider).toarray()
        if _rank(gram) - _rank(gram[count:, count:]) >= count - 1:
            design = wider
            used.append(name)
    return design, tuple(used)


def _rank(gram: Floats) -> int:
    return int(np.linalg.matrix_rank(gram, hermitian=True))


def strongest(sizes: Floats) -> Bools:
    chosen = np.zeros(len(sizes), dtype=bool)
    chosen[np.argsort(-sizes, kind="stable")[:MOST_UNTESTED]] = True
    return np.asarray(chosen & (4 * sizes > sizes.max()))


def timing(course: ActivityCourse, rng: np.random.Generator) -> Timing:
    """The peak is the time of the largest change, and the onset the time at which half of it is first reached.

    Intervals come from curves redrawn around the estimate, with Student's t noise on the mean of each time. Nothing is
    known between two measured times, so a redrawn onset falls anywhere between the two around it, and a redrawn peak
    anywhere nearer to its own time than to another.
    """
    regulators, times = np.flatnonzero(course.timed), course.times
    curves = course.activity[regulators]
    direction = np.sign(curves[np.arange(len(curves)), np.abs(curves).argmax(axis=1)]).astype(np.int8)
    events = np.full((len(regulators), 2, 3), np.nan)
    noise, (shares, places) = rng.normal(size=(_DRAWS, len(times))), rng.random((2, _DRAWS))
    steps = np.arange(len(times))
    for row, regulator in enumerate(regulators):
        curve, errors = direction[row] * curves[row], course.errors[regulator]
        estimates = events[row, :, 0] = np.interp(_onset_and_peak(curve[None])[:, 0], steps, times)
        if not np.isnan(errors).any():
            degrees_of_freedom = course.degrees_of_freedom[regulator]
            drawn = curve + noise * errors * np.sqrt(degrees_of_freedom / chdtri(degrees_of_freedom, shares))[:, None]
            onset, peak = _onset_and_peak(drawn - drawn[:, :1])
            redrawn = np.interp([np.ceil(onset) - places, peak + places - 0.5], steps, times)
            low, high = np.quantile(redrawn, [(1 - _LEVEL) / 2, (1 + _LEVEL) / 2], axis=1)
            events[row, :, 1], events[row, :, 2] = np.minimum(low, estimates), np.maximum(high, estimates)
    order = np.lexsort((events[:, 1, 0], events[:, 0, 0]))
    return Timing(regulators[order], direction[order], events[order, 0], events[order, 1])


def _onset_and_peak(curves: Floats) -> Floats:
    """(2, n_curves) in steps, for (n_curves, n_times) that start at 0 and rise. The onset is interpolated."""
    rows = np.arange(len(curves))
    peak = 1 + curves[:, 1:].argmax(axis=1)
    half = curves[rows, peak] / 2
    after = 1 + (curves[:, 1:] >= half[:, None]).argmax(axis=1)
    low, high = curves[rows, after - 1], curves[rows, after]
    return np.array([after - 1 + np.clip((half - low) / np.maximum(high - low, 1e-12), 0, 1), peak])
