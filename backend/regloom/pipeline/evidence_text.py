"""What an inference run with evidence says of it: in the verdict, the methods paragraph and the meanings of columns."""

from regloom.core.fitted import Fitted
from regloom.core.record import Model, Verdict
from regloom.core.words import counted, joined
from regloom.stats.evidence_model import LEAST_ENRICHMENT, SIGNIFICANCE

_STRENGTH = "1 is usual among the regulator's candidates, and 0 means none."


class LibraryFit(Model):
    name: str
    edges: int
    """Its pairs of a regulator and an analysed gene."""
    p_value: float | None
    """That its regulators follow their candidates no more than other genes do. None if it could only mark edges."""
    used: bool
    """Whether it entered the ranking."""


class EvidenceSummary(Model):
    libraries: list[LibraryFit]
    predicted: int
    expression_weight: float | None
    """The weight of the ranking from expression alone, where evidence changed the ranking."""

    def names(self, *, used: bool) -> list[str]:
        return [each.name for each in self.libraries if each.used == used and each.p_value is not None]


def columns(summary: EvidenceSummary) -> dict[str, str]:
    names = [each.name for each in summary.libraries]
    summed = ", summed" if len(names) > 1 else ""
    meanings = {"evidence": f"The strength of the evidence for this pair in {joined(names)}{summed}. {_STRENGTH}"}
    meanings |= {f"evidence_{number}": f"The evidence in {name}. {_STRENGTH}" for number, name in enumerate(names, 1)}
    if summary.expression_weight is not None:
        meanings["predicted"] = (
            "The pair has evidence, and the target is co-expressed with the regulator's other candidates. It has no "
            "error rate, and is apart from `selected`."
        )
        meanings["score"] = (
            "From the pair's evidence, that of the genes that are co-expressed with the target, and the pair's rank by "
            "expression alone. It orders the edges, and is no probability."
        )
    return meanings


def evidence_summary(fitted: Fitted) -> EvidenceSummary | None:
    return EvidenceSummary.model_validate(fitted["evidence"]) if "evidence" in fitted else None


def predicts(fitted: Fitted) -> bool:
    """Whether the evidence decides what is predicted. Where a prior ranks as well, the prior does."""
    return "evidence" in fitted and not fitted.get("known_edges", {}).get("weights")


def extend_verdict(verdict: Verdict, fitted: Fitted) -> Verdict:
    if not (summary := evidence_summary(fitted)):
        return verdict
    predicted = summary.predicted if predicts(fitted) else 0
    sentences = []
    if used := summary.names(used=True):
        sentences.append(
            f"The expression agrees with the evidence in {joined(used)}, which therefore reordered the edges."
        )
    if predicted:
        sentences.append(
            f"A predicted edge has evidence, and a target that behaves like the regulator's other candidates, to a "
            f"degree that is {LEAST_ENRICHMENT} times as common with evidence as without. It has no error rate."
        )
    if unused := summary.names(used=False):
        sentences.append(
            f"The regulators of {joined(unused)} do not clearly follow their candidate targets here, so that evidence "
            "only marks the edges. It may be from another tissue, or the samples may be too few to tell."
        )
    headline = f" With the evidence, {counted(predicted, 'edge is', 'edges are')} predicted."
    return Verdict(
        level=verdict.level,
        headline=verdict.headline + headline * (predicted > 0),
        detail=" ".join([verdict.detail, *sentences]),
    )


def methods_sentences(fitted: Fitted) -> list[str]:
    if not (summary := evidence_summary(fitted)):
        return []
    if not (used := summary.names(used=True)):
        return ["That evidence was not used to rank or select edges."]
    return [
        f"In {joined(used)}, regulators correlated with their candidate targets more than other genes did (permutation "
        f"p ≤ {SIGNIFICANCE}). Edges were therefore ranked by a weighted sum of their own evidence there, that of the "
        "target's co-expressed neighbours, the target's correlation with the regulator's other candidates, how far "
        "those candidates moved together, and their rank by expression alone. The evidence did not enter the p-values "
        "or the selection."
    ]
