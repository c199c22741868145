"""Edges whose correlation differs between two sets of samples by more than sampling noise.

The test compares Fisher's z = atanh(r) of the two sets, with four changes that keep it honest on real data.
Factors with few groups, such as batches, are removed on each side. Correlations are of normal scores, so that outliers
weigh little. Each pair's sample sizes shrink with replicates, time courses and the jackknife variance of z, for which
donors and series are left out whole. And the tail is that of z itself, whose density falls like cosh(z) ** -n, far
more slowly than a normal one when n is small.
"""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd
from pydantic import Field
from scipy.special import chdtrc, digamma, ndtri

from regloom.analysis.comparison import union
from regloom.analysis.filtering import Name, describe, named
from regloom.analysis.indexed import IndexedNetwork
from regloom.analysis.structure import ListingRequest, nonempty_graph
from regloom.core.arrays import Floats, Ints
from regloom.core.context import blocks
from regloom.core.errors import InputError
from regloom.core.problem import Design, Problem, standardise
from regloom.core.record import Model, Notice
from regloom.core.words import counted, examples
from regloom.prepare.study import Study
from regloom.stats.design import factors_of, indicators, standardised_residuals, unit_factors, with_missing
from regloom.stats.effective_samples import EffectiveSamples
from regloom.stats.fdr import benjamini_hochberg
from regloom.stats.projection import Projection
from regloom.stats.subsampling import subsample_units

FEWEST_SAMPLES = 5
"""Fisher's z has n - 3 degrees of freedom, and the jackknife leaves out one more sample."""
_BISECTIONS = 30
"""They narrow a range of z to a billionth of it."""
MAX_ROWS = 2_000
"""Of a page. A download has them all."""
_LOW_POWER_SAMPLES = 20
"""With fewer on a side, the verdict warns that only a near reversal could show."""


class DifferentialRequest(ListingRequest):
    """Give `other` to compare two runs, or `column`, `first` and `second` to compare two conditions of one."""

    kind: Literal["differential"]
    other: Name | None = None
    column: Name = "condition"
    first: Name | None = None
    second: Name | None = None
    max_q: float = Field(default=0.05, gt=0, lt=1)


class DifferingEdge(Model):
    regulator: str
    target: str
    regulator_label: str
    target_label: str
    directed: bool
    first_correlation: float
    second_correlation: float
    p_value: float
    q_value: float
    differs: bool


class Differential(Model):
    kind: Literal["differential"] = "differential"
    description: str
    verdict: str
    first_samples: int
    second_samples: int
    tested: int
    differing: int
    edges: list[DifferingEdge]
    """Smallest p-value first."""
    notices: list[Notice]


@dataclass(frozen=True)
class SampleSide:
    """One set of samples, with where the two genes of each tested edge are in it."""

    problem: Problem
    regulator: Ints
    target: Ints


def differential(
    indexed: IndexedNetwork, request: DifferentialRequest, other: IndexedNetwork | None = None
) -> Differential:
    """The edges that differ most, for a page."""
    found, table = _tested(indexed, request, other, MAX_ROWS)
    return found.model_copy(update={"edges": [DifferingEdge.model_validate(row) for row in table.to_dict("records")]})


def differential_table(
    indexed: IndexedNetwork, request: DifferentialRequest, other: IndexedNetwork | None = None
) -> pd.DataFrame:
    """Every tested edge."""
    found, table = _tested(indexed, request, other, None)
    table.attrs = {"verdict": found.verdict, "notices": [notice.message for notice in found.notices]}
    return table


def _tested(
    indexed: IndexedNetwork, request: DifferentialRequest, other: IndexedNetwork | None, most: int | None
) -> tuple[Differential, pd.DataFrame]:
    study, notices = indexed.data("a test of differing edges"), []
    if other is None:
        graph = nonempty_graph(indexed, request.filter)
        regulator, target, directed = graph.regulator, graph.target, graph.directed
        first, second = (SampleSide(part.problem, regulator, target) for part in _conditions(study, request))
        # These edges were chosen from both conditions together, blind to any difference between them.
        n_tests = len(regulator)
        description = (
            f"{request.first or 'no value'} against {request.second or 'no value'}, on {describe(request.filter)}"
        )
    else:
        their_study, both = other.data("a test of differing edges"), union(indexed, other, request.filter)
        theirs = np.full(len(both.aligned.genes), -1)
        theirs[both.aligned.places[1]] = np.arange(other.n_genes)
        theirs[indexed.n_genes :] = -1
        measured = (theirs[both.regulator] >= 0) & (theirs[both.target] >= 0)
        if not measured.any():
            raise InputError(f"Among {describe(request.filter)}, none joins two genes that both runs analysed.")
        regulator, target, directed = both.regulator[measured], both.target[measured], both.directed[measured]
        first = SampleSide(study.problem, regulator, target)
        second = SampleSide(their_study.problem, theirs[regulator], theirs[target])
        # An edge chosen for being strong in one run is weaker in the other by luck alone, so every pair that could
        # have been chosen counts as a test.
        n_tests = max(len(regulator), *(len(each.network.regulators) * (each.n_genes - 1) for each in (indexed, other)))
        description = f"the two runs, on {describe(request.filter)} of either"
        notices += [*both.aligned.notices, *_run_notices(study, their_study, int(np.count_nonzero(~measured)))]

    correlations, p_values = difference_test(first, second)
    # Edges share genes, so their tests are dependent. Benjamini and Yekutieli's factor allows for any dependence.
    q_values = np.minimum(benjamini_hochberg(p_values, n_tests) * (digamma(n_tests + 1) + np.euler_gamma), 1)
    differing = int(np.count_nonzero(q_values <= request.max_q))
    sizes = [side.problem.n_samples for side in (first, second)]
    shown = np.argsort(p_values, stable=True)[:most]
    if len(p_values) > len(shown):
        message = f"The {len(shown):,} smallest p-values of {len(p_values):,} are listed. The download has them all."
        notices.append(Notice(code="rows_capped", message=message))
    fewest = min(sizes)
    weak = (
        f" With {fewest} samples on one side, only a near reversal could show." if fewest < _LOW_POWER_SAMPLES else ""
    )
    found = Differential(
        description=description,
        verdict=f"Of {counted(len(p_values), 'edge')} tested, {differing or 'none'} differed beyond sampling noise "
        f"at a false discovery rate of {request.max_q:g}.{weak}",
        first_samples=sizes[0],
        second_samples=sizes[1],
        tested=len(p_values),
        differing=differing,
        edges=[],
        notices=notices,
    )
    genes, labels = (np.array(names, dtype=object) for names in (indexed.network.genes, indexed.network.labels))
    columns = {
        "regulator": genes[regulator],
        "target": genes[target],
        "regulator_label": labels[regulator],
        "target_label": labels[target],
        "directed": directed,
        "first_correlation": correlations[0],
        "second_correlation": correlations[1],
        "p_value": p_values,
        "q_value": q_values,
        "differs": q_values <= request.max_q,
    }
    return found, pd.DataFrame({name: column[shown] for name, column in columns.items()})


def difference_test(first: SampleSide, second: SampleSide) -> tuple[Floats, Floats]:
    """The (2, n_edges) correlations, and the p-value of each difference.

    With w = n - 3, the likelihood ratio 2 min_c sum(w log cosh(z - c)) is chi-square on one degree of freedom.
    """
    for side in (first, second):
        if side.problem.n_samples < FEWEST_SAMPLES:
            raise InputError(f"Each side needs {FEWEST_SAMPLES} samples or more, and one has {side.problem.n_samples}.")
    if _one_course_at_the_same_times(first.problem.design, second.problem.design):
        # Time is then fixed by design, and the only noise is that between replicates.
        first, second = (_as_independent(side) for side in (first, second))
    correlation, effective_size, observed, spread = np.stack([_correlations(first), _correlations(second)], axis=1)
    inflation = np.maximum((spread * observed).sum(axis=0) / np.maximum(observed.sum(axis=0), 1), 1)
    weight = np.maximum(np.minimum(effective_size - 3, (observed - 3) / inflation), 0)
    z = np.arctanh(correlation)
    low, high = z.min(axis=0), z.max(axis=0)
    for _ in range(_BISECTIONS):  # For the z that the two sides would share, if they did not differ.
        centre = (low + high) / 2
        above = (weight * np.tanh(z - centre)).sum(axis=0) > 0
        low, high = np.where(above, centre, low), np.where(above, high, centre)
    return correlation, chdtrc(1, 2 * (weight * np.log(np.cosh(z - centre))).sum(axis=0))


def _correlations(side: SampleSide) -> Floats:
    """(4, n_edges): r, its effective and its observed sample size, and its variance over that of normal data."""
    genes, ends = np.unique([side.regulator, side.target], return_inverse=True)
    problem, lost = _without_few_groups(replace(side.problem, values=side.problem.values[genes]))
    units = indicators(subsample_units(problem.design)[1])
    scores = np.concatenate([_normal_scores(problem.values[block]) for block in blocks(len(genes), 256)])
    present = (~np.isnan(problem.values) & scores.any(axis=1, keepdims=True)).astype(np.float32)
    result = np.empty((4, ends.shape[1]))
    result[1] = EffectiveSamples(problem, scores)(ends[0], ends[1])
    for block in blocks(ends.shape[1], max(1, 2**18 // problem.n_samples)):
        complete = present[ends[0, block]] * present[ends[1, block]]
        observed = complete.sum(axis=1, keepdims=True)
        pair, count = scores[ends[:, block]] * complete, np.maximum(observed, 1)
        pair -= pair.sum(axis=2, keepdims=True) / count * complete
        x, y = pair / np.sqrt(np.maximum(np.square(pair).sum(axis=2, keepdims=True) / count, 1e-12))
        # Ranks often agree perfectly among a few samples. The limit is about what swapping two neighbours leaves.
        limit = 1 - np.maximum(12 / (count + 2) ** 3, 1e-4)
        r = np.clip((x * y).sum(axis=1, keepdims=True) / count, -limit, limit)
        # The jackknife: how far z moves when each sample is left out. It is 0 for a sample that is not there.
        left_out = (count * r - x * y) / np.sqrt(np.maximum((count - x * x) * (count - y * y), 1e-12))
        moves = np.arctanh(np.clip(left_out, -limit, limit)) - np.arctanh(r)
        by_unit = np.square(moves @ units).sum(axis=1, keepdims=True) / (1 - 1 / units.shape[1]) ** 2
        spread = np.maximum(np.square(moves).sum(axis=1, keepdims=True), by_unit * (units.shape[1] < units.shape[0]))
        result[[0, 2, 3], block] = np.hstack([r, observed, spread * count]).T
    result[1:3] *= 1 - lost / problem.n_samples
    return result


def _without_few_groups(problem: Problem) -> tuple[Problem, int]:
    """The residuals from the factors that have too few groups to count as units, and the degrees of freedom lost."""
    units = unit_factors(problem.design)
    fixed = [factor for factor in factors_of(problem.design) if not any(factor is unit for unit in units)]
    projection = Projection(fixed, problem.n_samples)
    if not (lost := problem.n_samples - 1 - projection.degrees_of_freedom):
        return problem, 0
    residuals = standardised_residuals(projection(with_missing(problem)))
    return replace(problem, values=np.where(np.isnan(problem.values), np.float32(np.nan), residuals)), lost


def _normal_scores(values: Floats) -> Floats:
    ranks = pd.DataFrame(values.T).rank()
    return standardise(ndtri((ranks / (ranks.count() + 1)).to_numpy().T))


def _one_course_at_the_same_times(*designs: Design) -> bool:
    times = [np.unique(design.time) for design in designs]
    single = all(np.ptp(design.series) == 0 and design.series[0] >= 0 for design in designs)
    return (
        single
        and np.array_equal(times[0], times[1])
        and all(len(design.time) > 1.5 * len(times[0]) for design in designs)
    )


def _as_independent(side: SampleSide) -> SampleSide:
    return replace(side, problem=replace(side.problem, design=Design.independent(side.problem.n_samples)))


def _conditions(study: Study, request: DifferentialRequest) -> list[Study]:
    labels = np.array(named(study.annotations, request.column, "sample column"), dtype=object)
    values = sorted(set(labels))
    if request.first == request.second or request.first not in values or request.second not in values:
        raise InputError(
            f"Give as first and second two different values of {request.column}: {examples(filter(None, values))}."
        )
    return [study.subset(np.flatnonzero(labels == value)) for value in (request.first, request.second)]


def _run_notices(first: Study, second: Study, unmeasured: int) -> list[Notice]:
    notices = []
    if unmeasured:
        message = f"{counted(unmeasured, 'edge')} with a gene that only one run analysed could not be tested."
        notices.append(Notice(code="edges_not_tested", message=message))
    if shared := len(set(first.samples) & set(second.samples)):
        message = (
            f"The runs have {counted(shared, 'sample name')} in common. The test is of the data and not of the "
            "method, so samples that are in both runs hide differences."
        )
        notices.append(Notice(code="shared_samples", level="warning", message=message))
    return notices
