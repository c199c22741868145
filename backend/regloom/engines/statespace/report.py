"""What the user is told about the design and the fit."""

from collections.abc import Iterator

from regloom.core import fitted as facts
from regloom.core.record import Notice
from regloom.engines.statespace.course import TimeCourse
from regloom.engines.statespace.fitting import Fitted
from regloom.engines.statespace.settings import StateSpaceSettings
from regloom.engines.statespace.timeline import LONGEST_STEP, MOST_STEPS_IN_A_GAP
from regloom.stats.edge_prior import describe_prior

FEW_TRANSITIONS = 30
"""Under this, an edge is seldom selected, and the run warns of that."""
WORTHWHILE_GAIN = 0.02
"""The share by which regulation must lower the held-out error to count as a gain."""


def design_notices(course: TimeCourse) -> Iterator[Notice]:
    """What the design and the size of the data will limit."""
    problem, timeline, sizes = course.problem, course.timeline, course.sizes
    n_transitions, n_regulators = len(timeline.arrivals), len(problem.regulators)
    if untimed := int((timeline.sample_nodes < 0).sum()):
        yield Notice(
            code="statespace_untimed_samples",
            message=f"The state-space model leaves out the {untimed:,} of {problem.n_samples:,} samples with no time.",
        )
    if n_transitions < FEW_TRANSITIONS:
        yield Notice(
            code="statespace_few_transitions",
            level="warning",
            message=f"The series hold only {n_transitions} transitions from one time to the next, against "
            f"{n_regulators:,} possible regulators. That is enough to smooth each gene, but seldom to tell who drives "
            "whom, so read the ranking as leads to test. More times or more series help; more replicates hardly do.",
        )
    if course.switch is not None:
        when = f"{course.switch:g} {problem.design.time_unit}".strip()
        yield Notice(
            code="statespace_switch",
            message=f"At time {when}, many genes turn sharply against their first response, so the state-space model "
            "assumes a treatment that lasts until then. A `perturbation_on` column in the sample sheet overrides "
            "this, as does the `find_switch` setting.",
        )
    if timeline.shortened_gaps:
        yield Notice(
            code="statespace_long_gaps",
            message=f"{timeline.shortened_gaps:,} of the gaps between times are over "
            f"{LONGEST_STEP * MOST_STEPS_IN_A_GAP:g} times the typical one. The state-space model treats them as that "
            "long, by when most genes have settled.",
        )
    if len(sizes.state) < problem.n_genes:
        held = (
            f"The {n_regulators:,} regulators share one Kalman filter, and each other gene is regressed on their paths."
            if len(sizes.state)
            else "One Kalman filter over all the regulators would be too large, so each gene has its own, driven by "
            "the regulators' measured paths. Its bands leave out the uncertainty in those."
        )
        yield Notice(code="statespace_reduced_state", message=held)
    if sizes.sampler.regulators < n_regulators:
        yield Notice(
            code="statespace_shortlist",
            message=f"The state-space model ranks the {sizes.sampler.regulators} most promising of the "
            f"{n_regulators:,} possible regulators of each gene. The `candidates` setting widens that.",
        )


def held_out_verdict(error: float, baseline: float) -> str:
    """A sentence on the held-out mean squared error, against that of the model without regulation."""
    if not baseline > 0:
        return "There were too few times to hold any out, so the model's predictions are untested."
    errors = f"(mean squared error {error:.3g} against {baseline:.3g}, in units of each gene's variance)"
    if not predicts_better(error, baseline):
        return f"Over all genes, the model predicts held-out data hardly better than one without regulation {errors}."
    return f"The model's error on held-out data is {1 - error / baseline:.0%} lower than without regulation {errors}."


def predicts_better(error: float, baseline: float) -> bool:
    """Whether regulation lowers the held-out error by a worthwhile share."""
    return error < (1 - WORTHWHILE_GAIN) * baseline


def fit_notices(fitted: Fitted, error: float, baseline: float) -> Iterator[Notice]:
    """How well the fit predicts, and whether it converged."""
    if predicts_better(error, baseline):
        yield Notice(code="statespace_held_out", message=held_out_verdict(error, baseline))
    else:
        yield Notice(code="statespace_no_gain", level="warning", message=held_out_verdict(error, baseline))
    if not fitted.converged:
        yield Notice(
            code="statespace_not_converged",
            level="warning",
            message=f"EM was still improving the state-space model after {fitted.iterations} iterations, so the "
            "smoothed curves and effects are provisional. Raise the `iterations` setting.",
        )


def describe(settings: StateSpaceSettings, fitted: facts.Fitted) -> str:
    """The sentences for a methods section."""
    penalty = "fixed in advance" if settings.penalty is not None else "chosen by one-step prediction of held-out data"
    switch = fitted["switch_time"]
    found = "" if switch is None else f"A treatment ending at time {switch} was inferred from the data and modelled. "
    strength = fitted.get("prior_strength")
    prior = "" if strength is None else " " + describe_prior(strength, fitted=settings.prior_strength is None)
    return (
        f"A {settings.model} state-space model was fitted to {fitted['transitions']} transitions in {fitted['series']} "
        f"series by expectation-maximisation, with a Kalman smoother and an adaptive lasso penalty {penalty}. "
        f"{found}Edges were ranked by their posterior probability in a Bayesian regression of each gene's Kalman "
        "innovations on the regulators' earlier levels. They were selected at a false discovery rate of "
        f"{settings.fdr:g} against permuted series, if at least {settings.min_stability:.0%} of "
        f"{settings.resamples} subsets of the data supported them and the lasso kept them.{prior}"
    )
