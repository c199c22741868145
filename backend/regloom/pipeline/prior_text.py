"""What a run with a prior says of it: in the verdict, the methods paragraph and the meanings of columns."""

from pydantic import Field

from regloom.core.fitted import Fitted
from regloom.core.record import Model, Verdict
from regloom.core.result_tables import Row
from regloom.core.words import counted
from regloom.stats.prior_model import FEWEST_EDGES, LEAST_GAIN, Recovery

_SUPPORT = (
    "For a known edge: supported, contradicted in sign, or not seen in this data. The target is compared with the "
    "regulator's activity, computed from its other known targets."
)
_CLEAR_GAIN = 1.2
"""In average precision. With less, the expression has added little to what the prior's shape says alone."""


class KnownEdgeRow(Row):
    """Each edge of the prior, and whether this data shows it."""

    regulator: str
    target: str
    prior_sign: float | None
    """1 for activation and -1 for repression, where the prior says."""
    correlation: float | None
    """Of the target with the activity from the regulator's other known targets, allowing for the design."""
    q_value: float | None
    """The false discovery rate of that correlation, over the known edges."""
    support: str = Field(description=_SUPPORT)


class PriorSummary(Model):
    edges: int
    """The known edges between two analysed genes."""
    supported: int
    contradicted: int
    ranks: bool
    """Whether the method lets a prior reorder its edges afterwards."""
    predicted: int
    recovery: Recovery | None
    weights: dict[str, float] | None
    """The coefficient of each feature, where the prior was used for the ranking."""
    after_evidence: bool = False
    """Whether evidence had already reordered the edges."""


def columns(summary: PriorSummary) -> dict[str, str]:
    meanings = {
        "known": "The prior lists this edge. The others are new.",
        "support": _SUPPORT,
    }
    if summary.weights or not summary.after_evidence:
        meanings["predicted"] = (
            "A new edge that the prior and the expression together rank high, by a cut-off set on hidden known edges. "
            "It has no error rate, and is apart from `selected`."
        )
    if summary.weights:
        meanings["score"] = (
            "The chance that such a pair is a known edge that was hidden, learned from the prior. True edges outside "
            "the prior count as false, so it orders the edges and understates their chance of being real."
        )
    return meanings


def _summary(fitted: Fitted) -> PriorSummary | None:
    return PriorSummary.model_validate(fitted["known_edges"]) if "known_edges" in fitted else None


def extend_verdict(verdict: Verdict, fitted: Fitted) -> Verdict:
    if not (summary := _summary(fitted)):
        return verdict
    predicted = f" With the prior, {counted(summary.predicted, 'new edge is', 'new edges are')} predicted."
    return Verdict(
        level=verdict.level,
        headline=verdict.headline + predicted if summary.predicted else verdict.headline,
        detail=" ".join([verdict.detail, *_findings(summary)]),
    )


def _findings(summary: PriorSummary) -> list[str]:
    opposed = f" and {summary.contradicted:,} contradicted in sign" if summary.contradicted else ""
    sentences = [f"Of {counted(summary.edges, 'known edge')}, {summary.supported:,} are supported here{opposed}."]
    if not (found := summary.recovery):
        few = f"The prior has too few edges to learn from (under {FEWEST_EDGES}), so it did not change the ranking."
        return [*sentences, few] if summary.ranks else sentences
    without_prior = "expression and evidence" if summary.after_evidence else "expression alone"
    sentences.append(
        f"On {counted(found.hidden, 'hidden known edge')}, the average precision is {found.expression:.3f} from "
        f"{without_prior}, {found.shape:.3f} from the prior's shape alone and {found.both:.3f} from both (chance "
        f"{found.chance:.2g})."
    )
    if not found.fits:
        sentences.append(
            "The prior did not fit this data: the expression points to its hidden targets no better than in a random "
            "network. So it did not change the ranking, and predicts no edge."
        )
    elif summary.predicted:
        sentences.append(
            "The cut-off for predicted edges recovers "
            f"{found.recall:.0%} of the hidden edges, {found.precision / found.chance:,.0f} times as many as chance. "
            f"Its precision of {found.precision:.2f} is a lower bound, since true edges outside the prior count "
            "as false."
        )
    if found.fits and found.both < _CLEAR_GAIN * found.shape:
        sentences.append("Most of the ranking comes from the prior's shape, which favours well-studied genes.")
    return sentences


def methods_sentences(fitted: Fitted) -> list[str]:
    if not (summary := _summary(fitted)):
        return []
    sentences = [
        f"Each of {counted(summary.edges, 'known edge')} was checked by correlating its target with the weighted sum "
        "of the regulator's other known targets."
    ]
    if summary.weights:
        sentences.append(
            "Edges were then ranked by a logistic regression, trained to recover hidden fifths of the known edges from "
            "the rank without the prior, the target's likeness to known targets, its correlation with the regulator's "
            "activity, and the degrees and shared targets in the known network. New edges were called predicted above "
            f"the cut-off with the best F1 on hidden edges, if expression raised their odds {LEAST_GAIN}-fold or more. "
            "The known network did not enter the p-values or the selection."
        )
    elif summary.ranks:
        sentences.append("The known network was not used to rank or select edges.")
    return sentences
