"""What the verdict and the methods say of a run's design."""

from collections.abc import Sequence

from regloom.core.design_spec import DesignSpec
from regloom.core.record import Notice, Record, Verdict
from regloom.core.words import counted, examples, joined, quoted, shortened
from regloom.io.tables import Names
from regloom.regulons.design.search import UNNAMED
from regloom.regulons.explained_away import ExplainedAway
from regloom.regulons.outcome import ContrastSummary

_MOST_SENTENCES = 3
_MOST_LISTED = 20


def explained_notices(explained: Sequence[ExplainedAway], regulators: Names) -> list[Notice]:
    notices = []
    for one in explained:
        names = [regulators[row] for row in one.regulators.tolist()]
        message = (
            f"In {shortened(one.contrast)}, {counted(len(names), 'regulator is', 'regulators are')} explained by "
            f"{joined([quoted(name) for name in one.columns])}, and would be selected without adjusting for "
            f"{'them' if one.columns[1:] else 'it'}: {examples(names, _MOST_LISTED)}."
        )
        notices.append(Notice(code="explained_away", message=message))
    return notices


def with_design(verdict: Verdict, spec: DesignSpec | None, explained: Sequence[Notice]) -> Verdict:
    """With the regulators that a column explains away, and the columns that limit what the result can mean."""
    cautioned = [one for one in (spec.columns if spec else ()) if one.caution]
    sentences = [one.message for one in explained[:_MOST_SENTENCES]]
    sentences += [one.caution for one in cautioned[:_MOST_SENTENCES]]
    if rest := [quoted(one.name) for one in cautioned[_MOST_SENTENCES:]]:
        sentences.append(f"See also the notes on {joined(rest)}.")
    # If all that differs is explained away, no other cause need be sought.
    own = [] if explained and verdict.level == "none" else [verdict.detail]
    return verdict.model_copy(update={"detail": " ".join([*own, *sentences])})


def model_sentences(record: Record, contrasts: Sequence[ContrastSummary]) -> list[str]:
    """For the methods: the linear model, and how its terms were chosen. A record of 0.2.0 has no `spec`."""
    spec = (record.design.spec if record.design else None) or DesignSpec()
    terms, formulas = _terms(spec, contrasts), list(dict.fromkeys(one.formula for one in contrasts if one.formula))
    measure = "Slopes of log expression" if all(one.kind == "slope" for one in contrasts) else "Log fold changes"
    tested = any(not one.untested for one in contrasts)
    return [
        f"{measure} ({examples((one.name for one in contrasts), 8)}) came from a linear model"
        + (f" ({'; '.join(formulas[:_MOST_SENTENCES])})" if formulas else "")
        + (f" with {joined(terms)}" if terms else "")
        + (", and moderated t values from a mean-variance trend." if tested else "."),
        *_how_chosen(spec),
    ]


def _terms(spec: DesignSpec, contrasts: Sequence[ContrastSummary]) -> list[str]:
    lines = dict.fromkeys(name for model in spec.models for name in model.covariates)
    blocks = dict.fromkeys(name for one in contrasts for name in one.blocks if name not in lines)
    return [
        f"{joined(list(names))} as {kind + 's' if len(names) > 1 else 'a ' + kind}"
        for names, kind in ((blocks, "block"), (lines, "linear covariate"))
        if names
    ]


def _how_chosen(spec: DesignSpec) -> list[str]:
    sentences = []
    if found := [one.name for one in spec.columns if one.from_values]:
        sentences.append(
            f"The model allowed for {joined(found)} because {'they' if found[1:] else 'it'} explained expression "
            "within the compared groups."
        )
    if spec.is_screen:
        sentences.append(
            "In this pooled screen, each sum of cells was corrected for its trend with the genes' mean expression"
            + (", and weighted by its number of cells." if any(model.replicate for model in spec.models) else ".")
        )
    if any(model.replicate and model.factors == (f"{model.replicate} or control",) for model in spec.models):
        sentences.append("The variance between guides was estimated from the control guides.")
    if any(model.replicate == UNNAMED for model in spec.models):
        sentences.append("The unnamed groups were found by clustering the residuals within the compared groups.")
    return sentences
