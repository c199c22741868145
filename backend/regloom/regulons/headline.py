"""The contrast and the names in an activity run's headline. The names follow the ranking of the table."""

from collections.abc import Sequence

import numpy as np

from regloom.core.arrays import Ints
from regloom.core.words import counted, joined, shortened
from regloom.io.tables import Names
from regloom.regulons.outcome import ContrastSummary
from regloom.regulons.scoring import Scores

_MOST_FINDINGS, _MOST_MEMBERS, _MOST_TYPES = 3, 2, 12
_CLEARLY_FARTHER = 1.5
"""Two genotypes that respond alike move about equally far, and the control's must then stay first."""


def leading_contrast(contrasts: Sequence[ContrastSummary], scores: Sequence[Scores], fdr: float) -> int:
    """The first that selects a regulator, or else the one with the most samples.

    Over time, the control's course comes first. An untreated control only drifts, though, so a course in which the
    genes move clearly farther takes its place.
    """
    selecting = [place for place, one in enumerate(scores) if one.selected(fdr).any()]
    if not selecting:
        return int(np.argmax([one.n_case for one in contrasts]))
    if contrasts[selecting[0]].kind != "time":
        return selecting[0]
    firsts: dict[str, int] = {}
    moved: dict[str, float] = {}
    for place in (place for place in selecting if contrasts[place].kind == "time"):
        course = contrasts[place].level
        firsts.setdefault(course, place)
        moved[course] = max(moved.get(course, 0), float(np.sqrt(np.nanmean(scores[place].changes.fold_change ** 2))))
    control, farthest = next(iter(moved)), max(moved, key=moved.__getitem__)
    return firsts[farthest if moved[farthest] >= _CLEARLY_FARTHER * moved[control] else control]


def led_by(names: Names, scores: Scores, group: Ints, contrast: str, fdr: float) -> str:
    """The first row, and then the first findings that are at least half as strong."""
    order, selected = scores.order[scores.eligible[scores.order]].tolist(), scores.selected(fdr)
    leaders = [row for row in order if row == order[0] or group[row] == row][:_MOST_FINDINGS]
    phrases = []
    for row in (row for row in leaders if 2 * abs(scores.score[row]) >= abs(scores.score[leaders[0]])):
        others = [shortened(names[other]) for other in order if group[other] == row != other]
        rest = len(others) - _MOST_MEMBERS
        notes = [
            ("up" if scores.score[row] > 0 else "down") * scores.changes.directed,
            "though not selected" * bool(selected.any() and not selected[row]),
            f"with {joined([*others[:_MOST_MEMBERS], *[counted(rest, 'other')] * (rest > 0)])} on the same targets"
            if others
            else "",
        ]
        said = ", ".join(filter(None, notes))
        phrases.append(shortened(names[row]) + (f" ({said})" if said else ""))
    return f"Strongest in {shortened(contrast)}: {joined(phrases)}." if phrases else ""


def best_of_each_type(names: Names, contrasts: Sequence[ContrastSummary], scores: Sequence[Scores]) -> str:
    """For the levels that were each set against the rest."""
    firsts = [
        f"{shortened(names[row])} in {shortened(contrast.name)}"
        for contrast, own in zip(contrasts, scores, strict=True)
        if contrast.kind == "marker"
        for row in own.order[own.eligible[own.order] & (own.score[own.order] > 0)][:1].tolist()
    ]
    rest = len(firsts) - _MOST_TYPES
    return f"Best of each: {joined([*firsts[:_MOST_TYPES], *[f'{rest:,} more'] * (rest > 0)])}." if firsts else ""
