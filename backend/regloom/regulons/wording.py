"""An activity run in words: its verdict, and its methods for a paper."""

from collections.abc import Sequence

import numpy as np

from regloom.core.arrays import Bools
from regloom.core.fitted import ActivityFacts, Fitted
from regloom.core.record import Record, Verdict
from regloom.core.words import counted, examples, joined, shortened
from regloom.io.tables import Names
from regloom.prepare.counts import MIN_COUNT
from regloom.regulons.causes import likely_cause, sample_faults
from regloom.regulons.design_wording import model_sentences
from regloom.regulons.evidence import Evidence
from regloom.regulons.headline import best_of_each_type, leading_contrast, led_by
from regloom.regulons.outcome import ContrastSummary, Outcome, PlannedScoring
from regloom.regulons.scoring import SHARED_TARGET_POWER, Scores

_ULM = (
    "Badia-i-Mompel P, Velez Santiago J, Braunger J, et al. (2022). decoupleR: ensemble of computational methods to "
    "infer biological activities from omics data. Bioinform Adv 2:vbac016."
)
_MODERATED_T = (
    "Smyth GK (2004). Linear models and empirical Bayes methods for assessing differential expression in microarray "
    "experiments. Stat Appl Genet Mol Biol 3:3."
)
_FDR = (
    "Benjamini Y, Hochberg Y (1995). Controlling the false discovery rate: a practical and powerful approach to "
    "multiple testing. J R Stat Soc B 57:289-300."
)
_CAVEAT = (
    "Activity is read from known or bound targets, so regulators that share them cannot be told apart, and one that "
    "has none cannot be found."
)
_STRONG_FROM = 3
"""Replicates a side."""


def verdict(work: PlannedScoring, outcome: Outcome, evidence: Sequence[Evidence], fdr: float) -> Verdict:
    names, scores = work.targets.regulators, outcome.scores
    if not scores:
        n_scored = len(outcome.samples.regulators if outcome.samples else names)
        return Verdict(
            level="weak",
            headline=(
                f"Scored {counted(n_scored, 'regulator')} in each of {work.n_samples:,} {work.unit}, with no contrast."
            ),
            detail=f"Each activity is relative to the average of these {work.unit}. To compare groups, give a "
            f"contrast, or a sample sheet with a condition. {_CAVEAT}",
        )
    selected = [one.selected(fdr) for one in scores]
    best = leading_contrast(work.contrasts, scores, fdr)
    contrast, group = work.contrasts[best], evidence[best].group
    led = led_by(names, scores[best], group, _called(contrast, work.facts), fdr)
    if contrast.kind == "marker" and sum(one.kind == "marker" for one in work.contrasts) > 1:
        led = best_of_each_type(names, work.contrasts, scores)
    untested = list(dict.fromkeys(one.untested for one in work.contrasts if one.untested))
    if all(one.untested for one in work.contrasts):
        return Verdict(
            level="weak",
            headline=f"Regulators are ranked, with no error rate. {led}".strip(),
            detail=f"None is selected, because {untested[0]}. Treat the top regulators as leads. {_CAVEAT}",
        )
    if not np.any(selected):
        return Verdict(
            level="none",
            headline=f"No regulator is selected at a false discovery rate of {fdr:.3g}.",
            detail=f"{likely_cause(work, scores, fdr)} The ranking lists the best candidates, but they may all be "
            "chance.",
        )
    count, n_groups = int(selected[best].sum()), len(np.unique(group[selected[best]]))
    where = f" in {sum(one.any() for one in selected):,} of {counted(len(scores), 'contrast')}" if scores[1:] else ""
    sentences = [
        f"In {shortened(contrast.name)}, {counted(count, 'regulator is', 'regulators are')} selected, as "
        f"{counted(n_groups, 'finding')} with targets of {'its' if n_groups == 1 else 'their'} own.",
        f"Their targets move more than other genes, and the replicates agree ({contrast.replicates}, "
        f"false discovery rate {fdr:.3g}).",
        *_set_aside(names, scores[best], fdr),
        *sample_faults(work),
        _CAVEAT,
    ]
    return Verdict(
        level="strong"
        if min(contrast.n_case, contrast.n_control or contrast.n_case // 2) >= _STRONG_FROM
        else "moderate",
        headline=f"{_tally(selected, evidence)}{where}. {led}",
        detail=" ".join(sentences),
    )


def _called(contrast: ContrastSummary, facts: ActivityFacts) -> str:
    """A list is named after its file, such as "up", and a table in memory just "contrast". Neither fits a sentence."""
    if "gene_list" in facts:
        return "the list"
    return "the table" if (contrast.kind, contrast.name) == ("given", "contrast") else contrast.name


def _tally(selected: Sequence[Bools], evidence: Sequence[Evidence]) -> str:
    """A finding that several contrasts share counts once."""
    count = int(np.any(selected, axis=0).sum())
    leaders = {leader for own, found in zip(selected, evidence, strict=True) for leader in found.group[own].tolist()}
    regulators = f"{counted(count, 'regulator')} selected"
    return regulators if len(leaders) == count else f"{counted(len(leaders), 'finding')}, from {regulators}"


def _some(names: Sequence[str], most: int = 4) -> str:
    """The first few, and the number of the rest."""
    return joined([*map(shortened, names[:most]), *[f"{len(names) - most:,} more"] * (len(names) > most)])


def _set_aside(names: Names, scores: Scores, fdr: float) -> list[str]:
    """The regulators that a reader might expect among the findings, and why they are not."""
    sentences, order = [], scores.order
    strong = scores.p_targets <= scores.p_targets[scores.selected(fdr)].max()
    if silent := [names[row] for row in order[(strong & ~scores.testable)[order]]]:
        sentences.append(f"Not expressed here, and so set aside: {_some(silent)}.")
    if scores.support is not None and scores.q_value is not None:
        if single := [names[row] for row in order[((scores.q_value <= fdr) & ~scores.eligible)[order]]]:
            sentences.append(f"Set aside because each rests on one gene: {_some(single)}.")
        if dividing := [names[row] for row in order[(scores.selected(fdr) & scores.support.cell_cycle)[order]]]:
            sentences.append(
                f"The cell cycle, which follows many drivers, is much of the evidence for {_some(dividing)}."
            )
    return sentences


def _contrasts(record: Record) -> list[ContrastSummary]:
    return [ContrastSummary.model_validate(one) for one in record.fitted["contrasts"]]


def method_sentences(record: Record) -> list[str]:
    """What followed the preparation."""
    fitted, contrasts = record.fitted, _contrasts(record)
    sentences = [
        f"The activities of {counted(record.regulators, 'regulator')} with at least {record.settings['min_targets']} "
        f"measured targets were estimated with regloom {record.version}.",
        f"Each target's weight was divided by its number of regulators to the power {SHARED_TARGET_POWER}.",
    ]
    cells, markers = fitted["unit"] == "cells", any(one.kind == "marker" for one in contrasts)
    if fitted["unit"] != "signatures":
        scaling = (
            "scaled (capped at 10 standard deviations)" if cells else "divided by the root of its standard deviation"
        )
        sentences.append(
            f"The activity in each {'cell' if cells else 'sample'} is the t value of a univariate linear model "
            "(ULM) of "
            f"the expression, with each gene centred and {scaling}, on the regulator's weights."
        )
    kinds = list(fitted.get("libraries", {}).values())
    if cells and "known targets" in kinds and kinds[1:]:
        sentences.append("For the prior's regulators, those weights came from the prior alone.")
    if contrasts:
        sentences += _contrast_sentences(record, contrasts)
    if cells and markers:
        sentences.append(
            "A regulator's specificity for a level is the standardised difference from the other cells in its "
            "activity, "
            "plus that in its own expression."
        )
    if fitted.get("pseudotime"):
        blocks = fitted["pseudotime_blocks"]
        sentences.append(
            f"Along {fitted['pseudotime']}, activities were averaged in bins of equal size"
            + (f", adjusted for {joined(blocks)}" if blocks else "")
            + ". Regulators were timed if "
            "their bins differed by an F test with Bonferroni's correction, and explained at least 1% as much variance "
            "as remained."
        )
    if fitted["timed"]:
        sentences.append(
            "The onset is the time at which half of the largest change is first reached; intervals of onsets and peaks "
            "are from 1,000 curves drawn around the estimate."
        )
    return sentences


def _contrast_sentences(record: Record, contrasts: Sequence[ContrastSummary]) -> list[str]:
    fitted, tested = record.fitted, [one for one in contrasts if not one.untested]
    sentences = _change_sentences(record, contrasts)
    if fitted["unit"] != "cells" or any(one.kind != "marker" for one in contrasts):
        sentences += _score_sentences(record)
    if tested:
        sentences.append(_test_sentence(record))
    if untested := [one for one in contrasts if one.untested]:
        sentences.append(
            f"No error rate was computed{' for ' + examples(one.name for one in untested) if tested else ''}, "
            f"because {untested[0].untested}."
        )
    return sentences


def _change_sentences(record: Record, contrasts: Sequence[ContrastSummary]) -> list[str]:
    """Where each gene's change came from."""
    fitted = record.fitted
    if "gene_list" in fitted:
        return [
            f"The input was {fitted['gene_list']}. In place of a log fold change, a listed gene had the value 1 (-1 "
            "if listed as down), and any other gene of the background, or without one any other known target, 0."
        ]
    if fitted["unit"] == "signatures":
        names = examples((one.name for one in contrasts), 8)
        program = f" by {fitted['program']}" if fitted.get("program") else ""
        return [f"The contrasts ({names}) were taken as given{program}."]
    tested = any(not one.untested for one in contrasts)
    return [*_pooling_sentences(fitted, tested=tested), *model_sentences(record, contrasts)]


def _test_sentence(record: Record) -> str:
    fitted = record.fitted
    scaled = excluded = ""
    if "libraries" in fitted:
        excluded = " Regulators that were not expressed were not tested."
    if "allowed_for" in fitted:
        kinds = [kind for kind in fitted["libraries"].values() if kind != "co-expression"]
        if len(kinds) > 1:
            scaled = f" (combined over {'known and ' * ('known targets' in kinds)}bound targets)"
        excluded += " Those that stood out through a single target were not selected."
    return (
        f"Its p-value is the larger of that of the ULM{scaled} and that of a moderated t test of the weighted sum "
        f"of its targets between the replicates.{excluded} At a false discovery rate of {record.settings['fdr']}, "
        f"{counted(fitted['selected_regulators'], 'regulator was', 'regulators were')} selected."
    )


def _pooling_sentences(fitted: Fitted, *, tested: bool) -> list[str]:
    """How cells or samples became replicates."""
    if fitted["unit"] != "cells":
        averaged = fitted.get("averaged")
        return [f"Samples of one group and {averaged} were averaged into one replicate."] if averaged else []
    pooled = f"each group{' and ' + fitted['donor'] if tested and 'donor' in fitted else ''}"
    if fitted["summed"] == "values":
        return [
            f"The cells' values were averaged within {pooled}, and each average's trend with the genes' detection "
            "rates was removed."
        ]
    recovered = ", recovered from their logarithms," * (fitted["summed"] != "counts")
    return [
        f"The cells' counts{recovered} were summed within {pooled}, divided by size factors and logged, "
        f"without the genes that reach {MIN_COUNT} counts in too few of those sums."
    ]


def _score_sentences(record: Record) -> list[str]:
    fitted = record.fitted
    signature = "the genes' log fold changes (over the fourth root of their standard errors, where known)"
    if "libraries" not in fitted:  # Stored by 0.2.0.
        return [
            f"A regulator's score is sqrt(T^2 + U^2) tanh(2T), where T is the ULM t value of {signature}, and U that "
            "of their sizes on unsigned weights, limited to the range from 0 to 5."
        ]
    named = joined([title if kind in title else f"{title} ({kind})" for title, kind in fitted["libraries"].items()])
    adjusted = f", allowing for {joined(fitted['allowed_for'])}" if fitted.get("allowed_for") else ""
    return [
        f"For {'each of ' * (len(fitted['libraries']) > 1)}{named}, ULM t values of {signature} and of their sizes "
        f"were computed{adjusted}, and standardised across regulators.",
        "A regulator's score is a weighted sum of these, with weights fitted on experiments that perturbed known "
        "regulators, and is raised where its own gene is among those that changed most.",
    ]


def cited(record: Record) -> list[str]:
    tested = any(not one.untested for one in _contrasts(record))
    return [_ULM, *([_MODERATED_T, _FDR] if tested else [])]
