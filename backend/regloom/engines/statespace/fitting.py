"""Fit the dynamics of all genes, and choose the penalty by predicting held-out times."""

from dataclasses import dataclass, replace

import numpy as np

from regloom.core.arrays import Arrays, Floats, Ints
from regloom.core.context import Context, blocks
from regloom.engines.base import Done
from regloom.engines.statespace.course import TimeCourse
from regloom.engines.statespace.em import FORBIDDEN, Dynamics, EmFit, fit, respond
from regloom.engines.statespace.folds import held_out_nodes
from regloom.engines.statespace.joint import JointSmoother
from regloom.engines.statespace.selection import EdgeOdds
from regloom.engines.statespace.separate import SeparateSmoother
from regloom.engines.statespace.sizes import HELD_OUT_GENES
from regloom.stats.top_k import ranked_columns

PENALTIES = (FORBIDDEN, 8.0, 2.5, 0.8, 0.2)
"""Sparsest first. The first allows no regulation, and is the baseline."""
FOLD_ITERATIONS = 6
"""Of EM in a fold, which only compares penalties and need not converge."""
WARMING_ITERATIONS = 15
"""Of the cheap fit with a filter for each gene, from which a joint fit starts."""
MOST_REGULATORS, MOST_INPUTS = 10, 7
"""A gene's likeliest regulators and inputs, which alone get a weight. That keeps each M step small."""
INPUT_PENALTY = 0.5
"""The lasso's penalty on a treatment's effect. It is fixed, so that held-out error chooses only that on regulators."""


@dataclass(frozen=True)
class Candidates:
    """The drivers that may act on some genes. Arrays but `genes` are (n_genes, n_sources), the constant first."""

    genes: Ints
    sources: Ints
    penalty_weights: Floats
    """About minus the log of the driver's probability. It scales the penalty, as in the adaptive lasso."""

    def penalties(self, course: TimeCourse, penalty: float) -> Floats:
        """(n_genes, n_sources) adaptive lasso penalties: `penalty` x weight x sqrt(transitions) for a regulator."""
        regulates = self.sources < len(course.problem.regulators)
        levels = np.where(
            regulates, penalty * self.penalty_weights, INPUT_PENALTY * np.minimum(self.penalty_weights, 2)
        )
        levels *= np.sqrt(len(course.timeline.arrivals))
        levels[:, 0] = 0
        levels[self.sources == course.positions[self.genes, None]] = FORBIDDEN
        return levels


def choose_candidates(course: TimeCourse, genes: Ints, odds: EdgeOdds) -> Candidates:
    """Each gene's likeliest inputs and regulators, weighted by 0.1 - ln(their probability)."""
    n_inputs, log_odds = course.sizes.sampler.inputs, odds.log_odds
    inputs = (
        ranked_columns(log_odds[:, 1:n_inputs], MOST_INPUTS - 1)
        if n_inputs > 1
        else np.empty((len(genes), 0), dtype=int)
    )
    regulators = ranked_columns(log_odds[:, n_inputs:], MOST_REGULATORS)
    kept = np.arange(len(genes))[:, None], np.column_stack([np.zeros_like(genes), 1 + inputs, n_inputs + regulators])
    return Candidates(genes, odds.sources[kept], 0.1 + np.logaddexp(0, -log_odds[kept]))


@dataclass(frozen=True)
class Fitted:
    """Rows follow the candidates' genes. Paths are (n_genes, n_nodes)."""

    dynamics: Dynamics
    mean: Floats
    variance: Floats
    predicted: Floats | None
    """One step ahead on the whole data, when the fit was to a part."""
    iterations: int
    converged: bool


def fit_genes(
    course: TimeCourse,
    candidates: Candidates,
    penalty: float,
    context: Context,
    *,
    iterations: int,
    start: Dynamics | None = None,
    whole: TimeCourse | None = None,
) -> Fitted:
    """Fit the joint state, and then regress the other genes on the regulators' paths.

    The candidates' genes are sorted and include the state.
    """
    timeline, sigmoid, state = course.timeline, course.settings.sigmoid, course.sizes.state
    regulators, genes = course.problem.regulators, candidates.genes
    cold, start = start is None, start or Dynamics.unregulated(candidates.sources)
    penalties = candidates.penalties(course, penalty)
    dynamics = start.take(np.arange(len(genes)))
    mean, variance = np.empty((2, len(genes), timeline.n_nodes), dtype=np.float32)
    predicted = np.empty_like(mean) if whole else None
    outcomes: list[tuple[int, bool]] = []

    def keep(rows: Ints, found: EmFit) -> None:
        for name, array in vars(dynamics).items():
            array[rows] = vars(found.dynamics)[name]
        mean[rows], variance[rows] = found.posterior.mean, found.posterior.variance
        outcomes.append((len(found.objectives) - 1, found.converged))

    in_state = np.isin(genes, state)
    joint_share = 1.0 if in_state.all() else 0.5 if in_state.any() else 0.0
    if in_state.any():
        rows, places = np.flatnonzero(in_state), np.searchsorted(state, regulators)
        joint, first = JointSmoother(timeline, course.data.take(state), places, sigmoid), start.take(rows)
        if cold:
            # Separate filters come close to the answer, at a small part of the cost.
            drivers = np.vstack([respond(course.regulator_paths, sigmoid), timeline.inputs])
            separate = SeparateSmoother(timeline, joint.data, drivers, first.sources)
            first = fit(separate, first, penalties[rows], WARMING_ITERATIONS).dynamics
        found = fit(joint, first, penalties[rows], iterations, context.span(0, joint_share).progress)
        keep(rows, found)
        smoothed = known = found.posterior.mean[places]
        if whole and predicted is not None:
            ahead = JointSmoother(timeline, whole.data.take(state), places, sigmoid).smooth(found.dynamics)
            predicted[rows], known = ahead.predicted, ahead.filtered[places]
    else:
        smoothed = course.regulator_paths
        known = whole.paths(regulators, causal=True) if whole else smoothed
    drivers = np.vstack([respond(smoothed, sigmoid), timeline.inputs])
    known_drivers = np.vstack([respond(known, sigmoid), timeline.inputs]) if whole else drivers
    outside = np.flatnonzero(~in_state)

    def follow(block: slice) -> None:
        rows = outside[block]
        separate = SeparateSmoother(timeline, course.data.take(genes[rows]), drivers, start.sources[rows])
        found = fit(separate, start.take(rows), penalties[rows], iterations)
        keep(rows, found)
        if whole and predicted is not None:
            separate = SeparateSmoother(timeline, whole.data.take(genes[rows]), known_drivers, start.sources[rows])
            predicted[rows] = separate.paths(found.dynamics).predicted

    list(context.span(joint_share, 1).map(follow, blocks(len(outside), 4 + 2**14 // timeline.n_nodes)))
    return Fitted(dynamics, mean, variance, predicted, max(n for n, _ in outcomes), all(done for _, done in outcomes))


def penalties_tried(course: TimeCourse) -> tuple[float, ...]:
    """The penalties to compare on held-out times. The first is the baseline's."""
    return PENALTIES if course.settings.penalty is None else (FORBIDDEN, course.settings.penalty)


def hold_out(course: TimeCourse, fold: int, context: Context, _: Done) -> Arrays:
    """The squared one-step errors at a fold's times, summed for each penalty, and how many values they cover.

    The candidates too are chosen without those times, or the errors would flatter the model.
    """
    (hidden, nodes), penalties = held_out_nodes(course.timeline, fold), penalties_tried(course)
    errors = np.zeros(len(penalties))
    if not len(nodes):
        return {"errors": errors, "count": np.zeros(())}
    replicates = course.replicates.copy()
    replicates[hidden] = 0
    course = replace(course, sizes=course.sizes.for_folds())
    training = replace(course, data=course.data.without(hidden), replicates=replicates)

    outside = np.setdiff1d(np.arange(course.problem.n_genes), course.sizes.state)
    tested = context.rng("statespace", "held out").permutation(outside)[:HELD_OUT_GENES]
    genes = np.union1d(course.sizes.state, tested)
    odds = training.edge_odds(genes, training.learn_prior(context.span(0, 0.05)), context.span(0.05, 0.2))
    candidates = choose_candidates(course, genes, odds)
    held = np.ix_(genes, nodes)
    values, seen = course.data.mean[held], course.data.count[held] > 0
    # Every penalty gets the same start and as many iterations, since EM's own progress changes the error too.
    start = fit_genes(training, candidates, FORBIDDEN, context.span(0.2, 0.3), iterations=FOLD_ITERATIONS // 2).dynamics
    for index, penalty in enumerate(penalties):
        share = context.span(0.3 + 0.7 * index / len(penalties), 0.3 + 0.7 * (index + 1) / len(penalties))
        fitted = fit_genes(training, candidates, penalty, share, iterations=FOLD_ITERATIONS, start=start, whole=course)
        assert fitted.predicted is not None
        errors[index] = np.square(values - fitted.predicted[:, nodes]).sum(where=seen, dtype=np.float64)
    return {"errors": errors, "count": np.array(seen.sum(), dtype=np.float64)}
