"""What the verdict says of the samples, and of why nothing was selected."""

from collections.abc import Sequence

import numpy as np

from regloom.core.words import counted, examples, joined
from regloom.quality.result import Flag
from regloom.regulons.outcome import PlannedScoring
from regloom.regulons.scoring import Scores

_FAULTS: dict[Flag, str] = {
    "swap": "probably swapped or mislabelled",
    "degraded": "probably degraded",
    "shallow": "shallow",
    "duplicate": "probably one library",
    "sex": "of another sex than the sheet says",
}
"""The most harmful first."""
_MANY_GENES = 50
"""So many changed genes are a response, even if no regulator accounts for it."""
_FEW_REPLICATES = 5


def sample_faults(work: PlannedScoring) -> list[str]:
    """For the verdict of a run that selects regulators all the same."""
    faults = _faults(work)
    sex = [one.message for one in (work.quality.notices if work.quality else ()) if one.code == "sex_follows_contrast"]
    return [f"Check the samples: {joined(faults)}.", *sex] if faults else sex


def likely_cause(work: PlannedScoring, scores: Sequence[Scores], fdr: float) -> str:
    """Why a run with replicates selected nothing."""
    if work.quality and work.quality.flagged("swap"):
        return (
            f"The likely cause is the labels: {joined(_faults(work))}. Correct the sample sheet, or leave those "
            "samples out, and run again."
        )
    changed = max(int(np.sum(one.changes.q_value <= fdr)) for one in scores)
    if changed >= _MANY_GENES:
        return (
            f"The likely cause is the prior: {counted(changed, 'gene')} changed, but not as the known targets of any "
            "one regulator. A larger prior, or one for this organism and tissue, may explain them."
        )
    genes = f"only {counted(changed, 'gene')}" if changed else "no gene"
    if faults := _faults(work):
        return f"The likely cause is the samples: {joined(faults)}, and {genes} changed beyond chance."
    fewest = min(min(one.n_case, one.n_control or one.n_case) for one in work.contrasts if not one.untested)
    advice = "More replicates would help." if fewest < _FEW_REPLICATES else "Any effect is small beside their spread."
    return f"The likely cause is that the samples differ little: {genes} changed beyond chance. {advice}"


def _faults(work: PlannedScoring) -> list[str]:
    phrases = []
    for flag, fault in _FAULTS.items():
        if names := work.quality.flagged(flag) if work.quality else ():
            named = joined([examples([name]) for name in names]) if len(names) <= 4 else counted(len(names), "sample")
            phrases.append(f"{named} {'is' if len(names) == 1 else 'are'} {fault}")
    return phrases
