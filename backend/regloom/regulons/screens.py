"""The results of a pooled screen: its guides in order of effect, their leading regulators, and its verdict."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from regloom.core.record import Verdict
from regloom.core.words import counted, examples
from regloom.regulons.design.guides import genes_in
from regloom.regulons.evidence import Evidence
from regloom.regulons.headline import led_by
from regloom.regulons.outcome import Outcome, PlannedScoring
from regloom.regulons.scoring import Scores

MOST_LISTED = 50
"""Regulators or pathways a guide, besides those selected. With all of them, 2,000 guides would fill 2 million rows."""


def strongest_first(work: PlannedScoring, outcome: Outcome, fdr: float) -> tuple[PlannedScoring, Outcome]:
    """Tables, figures and the report all open on the first contrasts, and nobody reads thousands."""

    def strength(place: int) -> tuple[bool, float]:
        scores = outcome.scores[place]
        selected = scores.selected(fdr)
        best = np.abs(scores.score[selected if selected.any() else scores.eligible]).max(initial=0)
        return bool(selected.any()), best

    order = sorted(range(len(outcome.scores)), key=strength, reverse=True)

    def listed(whole: Outcome) -> Outcome:
        return replace(whole, scores=[_leading(whole.scores[place], fdr) for place in order])

    return (
        replace(work, contrasts=[work.contrasts[place] for place in order]),
        replace(listed(outcome), collections=list(map(listed, outcome.collections))),
    )


def _leading(scores: Scores, fdr: float) -> Scores:
    kept = scores.selected(fdr)
    kept[scores.order[:MOST_LISTED]] = True
    return replace(scores, scored=kept)


def verdict(
    usual: Verdict, work: PlannedScoring, scores: Sequence[Scores], evidence: Sequence[Evidence], fdr: float
) -> Verdict:
    """For contrasts that are `strongest_first`. A guide whose first regulator is its own gene is a positive control."""
    names, count = work.targets.regulators, sum(bool(one.selected(fdr).any()) for one in scores)
    if usual.level == "none":
        return usual
    own = [
        contrast.case
        for contrast, one in zip(work.contrasts[: count or None], scores, strict=False)
        if any(names[row] in genes_in(contrast.case) for row in one.order[:1].tolist())
    ]
    confirmed = f" For {counted(len(own), 'guide')}, the first regulator is the guide's own gene ({examples(own)})."
    listing = f"The guides are listed strongest first, each with its best {MOST_LISTED} regulators and any selected."
    opening = "The guides' regulators are ranked, with no error rate."
    if count:
        opening = f"A regulator is selected in {count:,} of {len(scores):,} contrasts of a guide with the controls."
    led = led_by(names, scores[0], evidence[0].group, work.contrasts[0].name, fdr)
    return Verdict(
        level="moderate" if count else "weak",
        headline=f"{opening} {led}{confirmed * bool(own)}",
        detail=f"{listing} {usual.detail}",
    )
