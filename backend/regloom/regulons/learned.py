"""Regulons that were learned from the samples under test give no error rate.

Genes are linked because they vary together in these samples, by chance too. Any split of the same samples then moves
each regulon as one, so that both tests pass where nothing has changed.
"""

from dataclasses import replace

import numpy as np

from regloom.core.context import Context
from regloom.core.regulons import LearnedFrom
from regloom.core.words import joined
from regloom.io.tables import Expression, Prior
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.regulons.outcome import Outcome, PlannedScoring
from regloom.regulons.scoring import Scores
from regloom.regulons.settings import ActivitySettings

_LEARNED = "the regulons were learned from the samples that are compared"
_TAKEN_AS_LEARNED = "the regulons come from an inferred network, and are taken as learned from these samples"


def guard_against_circularity(
    work: PlannedScoring, expression: Expression, inputs: Inputs, settings: ActivitySettings, history: History
) -> PlannedScoring:
    """The same work, with no error rate if its regulons may have been learned from its samples."""
    libraries, stated = (*inputs.prior, *inputs.evidence), settings.prior_learned_from
    if stated == "other_samples":
        history.tell("prior_independent", "As stated, the regulons were not learned from these samples.")
        return work
    ours = [one.learned_from for one in libraries if _is_ours(one)]
    suspect = [origin for origin in ours if origin is None or not _is_other_data(origin, work, expression, inputs)]
    is_tested = any(not contrast.untested for contrast in work.contrasts)
    if stated == "auto" and not suspect:
        if ours:
            history.tell("prior_independent", "The network's record shows that it was learned from other samples.")
        if is_tested and (programs := sorted({one.learned_by for one in libraries} - {"", "regloom"})):
            history.warn(
                "prior_inferred",
                f"The regulons seem to be inferred by {joined(programs)}. If that was from these samples, the error "
                "rate does not hold: set prior_learned_from to these_samples.",
            )
        return work
    reason = _TAKEN_AS_LEARNED if stated == "auto" else _LEARNED
    if is_tested:
        advice = " If they were learned from others, set prior_learned_from to other_samples." * (stated == "auto")
        history.warn("no_error_rate", f"Ranked with no error rate, because {reason}.{advice}")

    def compute(context: Context) -> Outcome:
        outcome = work.compute(context)
        return replace(outcome, scores=list(map(_untested, outcome.scores)))

    contrasts = [one.model_copy(update={"untested": one.untested or reason}) for one in work.contrasts]
    return replace(work, contrasts=contrasts, compute=compute)


def with_origin(work: PlannedScoring, inputs: Inputs, settings: ActivitySettings) -> PlannedScoring:
    """Note whether the regulons were learned from expression, so that they still say so once exported."""
    libraries = (*inputs.prior, *inputs.evidence)
    learned = settings.prior_learned_from == "these_samples" or any(map(_is_ours, libraries))
    return replace(work, facts=work.facts | {"learned_regulons": learned})


def _is_ours(prior: Prior) -> bool:
    """One that a server read and stored before priors said who learned them has only its format to tell."""
    return prior.learned_by == "regloom" or prior.format == "regloom network"


def _untested(scores: Scores) -> Scores:
    return replace(scores, p_targets=np.full(len(scores.score), np.nan), difference=None, q_value=None)


def _is_other_data(origin: LearnedFrom, work: PlannedScoring, expression: Expression, inputs: Inputs) -> bool:
    """Whether the network's samples are none of those that are compared, and are not those under other names."""
    tested = work.study.samples if work.study else expression.samples
    if not origin.samples or not set(origin.samples).isdisjoint(tested):
        return False
    if set(origin.samples) <= set(expression.samples):  # Another part of this matrix.
        return True
    if origin.checksum and any(file.sha256 == origin.checksum for file in inputs.files):
        return False
    if work.study and len(origin.quantiles) == len(work.study.raw_quantiles) > 0:
        return not np.allclose(origin.quantiles, work.study.raw_quantiles)
    return origin.shape != (len(expression.genes), len(expression.samples))
