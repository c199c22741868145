"""The words that go with a consensus: its columns, what it chose, and its paragraph and citations for a paper."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, cast

from regloom.core.fitted import Fitted
from regloom.core.network import Edges
from regloom.core.problem import Problem
from regloom.core.words import joined
from regloom.engines.base import Result
from regloom.engines.boost.regression import can_lag
from regloom.engines.consensus.members import Methods
from regloom.engines.consensus.recipe import DataProperties, Recipe
from regloom.engines.consensus.settings import CommonSettings
from regloom.engines.consensus.table import PASSED_ON, Findings
from regloom.stats.calibration import EXTRAPOLATED_MEANING
from regloom.stats.stratified import BETWEEN_GROUPS_MEANING
from regloom.stats.subsampling import subsample_units

CITATIONS = (
    "Fisher RA (1932). Statistical Methods for Research Workers, 4th edition. Oliver and Boyd.",
    "Marbach D et al. (2012). Wisdom of crowds for robust gene network inference. Nature Methods 9:796-804.",
    "Benjamini Y, Hochberg Y (1995). Controlling the false discovery rate: a practical and powerful approach to "
    "multiple testing. Journal of the Royal Statistical Society B 57:289-300.",
)
_MEMBERS = {
    "pmi": "part mutual information",
    "ggm": "shrunk partial correlation",
    "boost": "boosted regression",
    "perturbation": "the effects of deletions and overexpressions",
    "bayes": "a Bayesian network",
    "statespace": "a state-space model",
    "mi": "mutual information",
    "correlation": "Pearson correlation",
}
_VIEWS = {
    "levels": "the regulators' expression",
    "activities": "their activities, each estimated from its own and its {regulon_size} best targets' expression",
    "rectified": "rectified expression, the part of each gene above its mean",
}


def columns(
    settings: CommonSettings, recipe: Recipe, edges: Edges, found: Findings, results: Mapping[str, Result]
) -> dict[str, str]:
    """A sentence for each column of the edges."""
    others = ["the state-space model's test"] * found.dynamic
    others += ["the t test of a replicated perturbation"] * _tested(found)
    either = f" An edge may pass by {' or '.join(others)} instead, which is corrected for." if others else ""
    meanings = {
        "score": "Fisher's statistic over the members' ranks"
        + ", with weights and priors suited to the data" * recipe.adaptive
        + ". No selected edge ranks below one that is probably chance, unless that holds between groups.",
        "selected": f"The q-value is at most {settings.fdr:g}, the stability at least {settings.min_stability:g}, "
        f"and the edge is not indirect. The best such edges are selected, up to {recipe.selected_per_gene:g} times as "
        f"many as there are genes, each in its better direction, while that rate holds among them.{either}",
        "indirect": "The genes depend on each other, but not clearly once broad programmes are whitened "
        f"and the target's better-ranked regulators (up to {recipe.conditioning_set}) are held fixed.",
        "sign": "1 where the target rises with the regulator, and -1 where it falls: by their correlation"
        + ", or in a time course by the target's next change" * found.dynamic
        + (". Where by_perturbation is true, it is by that experiment." if _tested(found) else "."),
        "directed": "The regulator list or the scores favour this direction. Without a time course or perturbations, "
        "the direction between two regulators is only a lean.",
        "p_value": "The t test of the target's correlation with the regulator, or with its distance from its mean or "
        f"its earlier level, allowing for the study's design.{either}",
        "q_value": "The false discovery rate (Benjamini-Hochberg, over all candidate pairs). It measures dependence "
        "between the two genes, not regulation.",
        "stability": "The share of subsamples in which the genes keep at least half of their squared correlation"
        + ", or the state-space model's stability where its test passes" * found.dynamic
        + ". Empty for edges far below the cut-off.",
        "between_groups": BETWEEN_GROUPS_MEANING,
        "extrapolated": EXTRAPOLATED_MEANING,
        "by_perturbation": "The target moved when the regulator was deleted or overexpressed in replicate. The edge's "
        "direction and sign come from that experiment, and the effect may be indirect.",
        "perturbation_effect": "The target's mean where the regulator alone was perturbed, less that of the controls, "
        "in the units of the prepared data. Of several experiments, it is the clearest.",
    }
    for name in found.terms:
        meanings[f"rank_{name}"] = f"The rank by {_MEMBERS.get(name, name)} alone; empty where it is not shortlisted."
    for member, result in results.items():
        meanings |= {name: f"From {member}: {result.columns[name]}" for name in PASSED_ON if name in result.columns}
    return {name: meaning for name, meaning in meanings.items() if name in edges.columns}


def _tested(found: Findings) -> bool:
    return found.perturbations is not None and found.perturbations.replicated


def fitted(
    problem: Problem,
    recipe: Recipe,
    data: DataProperties,
    weights: Mapping[str, float],
    found: Findings,
    results: Mapping[str, Result],
) -> Fitted:
    """All that `describe` needs, so that a stored run keeps its words when the recipe changes."""
    facts: Fitted = {
        "members": list(weights),
        "weights": {name: round(weight / sum(weights.values()), 3) for name, weight in weights.items()},
        "programme_size": data.programme_size,
        "regulator_enrichment": data.regulator_enrichment,
        "directness": data.directness,
        "regulator_noise": data.noise,
        "simultaneity": data.simultaneity,
        "lagged": data.lagged,
        "recipe": asdict(recipe) | {"views": list(recipe.views)},
        "delay_tested": can_lag(problem.design),
        "statespace_tested": found.dynamic,
        "perturbations_tested": _tested(found),
        "resampled_units": subsample_units(problem.design)[0],
    }
    return facts | cast(Fitted, {name: result.fitted for name, result in results.items()})


def describe(settings: CommonSettings, fitted: Fitted) -> str:
    """The sentences for a paper's methods section."""
    weights = fitted["weights"]
    members = joined([f"{_MEMBERS.get(name, name)} (weight {weight:.2f})" for name, weight in weights.items()])
    combined = f"Edges were ranked by Fisher's combination of their ranks under {members}."
    if "lagged" not in fitted:
        return f"{combined} {_released(settings, fitted)}"
    return " ".join([combined, *_ranking(fitted), *_selection(settings, fitted)])


def _ranking(fitted: Fitted) -> list[str]:
    recipe, members, directness, sentences = fitted["recipe"], fitted["members"], fitted["directness"], []
    if "ggm" in members:
        *others, last = (_VIEWS[view].format(**recipe) for view in recipe["views"])
        views = f"{'; with '.join(others)}; and with {last}, at equal weight" if others else last
        sentences.append(
            f"Partial correlations, given the other regulators and shrunk by {recipe['shrinkage']:g}, were taken with "
            f"{views}."
        )
    if "boost" in members and fitted["lagged"]:
        sentences.append("Boosting explained each gene's change by the regulators' levels at the time before.")
    if recipe["adaptive"]:
        sentences.append(
            f"The weights followed from the data's directness ({directness:.2f}, on a scale from 0 to 1), as set by "
            f"the size of its expression programmes ({fitted['programme_size']:,.0f} genes) and the enrichment of "
            f"regulators among genes' closest partners ({fitted['regulator_enrichment']:.2f}-fold)."
        )
    if recipe["adaptive"] and (noise := fitted.get("regulator_noise")):
        sentences.append(
            f"The regulators' expression was noisy ({noise:.2f}, on a scale from 0 to 1), so partial correlations were "
            "shrunk more, and principal components less, than in precise data."
        )
    scorers = [_MEMBERS[name] for name in ("ggm", "boost") if name in members]
    if recipe["adaptive"] and scorers:
        sentences.append(f"For {joined(scorers)}, {_adjustments(recipe, directness)}.")
    return sentences


def _adjustments(recipe: Mapping[str, Any], directness: float) -> str:
    """What was done to the scores, leaving out the steps that the data's directness switched off."""
    hub = recipe["hub_hidden"] + directness * (recipe["hub_direct"] - recipe["hub_hidden"])
    whitened = "the leading principal components were shrunk first, " if recipe["whitening"] and directness < 1 else ""
    scaled = f" and scaled by each regulator's total to the power {hub:.2f}" if round(hub, 2) else ""
    averaged = ""
    if recipe["neighbours"] and directness < 1:
        averaged = f"averaged over each target's {recipe['neighbours']} most correlated genes and "
    return (
        f"{whitened}scores were taken as shares of each target's total{scaled}, and the combined statistic was "
        f"{averaged}weighted towards well-expressed regulators"
    )


def _selection(settings: CommonSettings, fitted: Fitted) -> list[str]:
    recipe = fitted["recipe"]
    shapes = ["level", "distance from its mean", *["level at the time before"] * fitted["delay_tested"]]
    sentences = [
        f"Each edge was tested by t tests of the target's correlation with the regulator's {joined(shapes)}, alone "
        "and "
        f"{'in the whitened data ' * (recipe['whitening'] * (1 - fitted['directness']) > 0)}given up to "
        f"{recipe['conditioning_set']} better-ranked regulators"
        + (f", and against {settings.shuffles} shuffled copies of every gene." if settings.shuffles else "."),
        f"The best edges, up to {recipe['selected_per_gene']:g} times as many as there were genes, were selected at a "
        f"Benjamini-Hochberg false discovery rate of {settings.fdr:g}, provided that some pair passed at "
        f"{settings.fdr / recipe['any_edge_margin']:g}, if they kept half of their squared correlation in at least "
        f"{settings.min_stability:.0%} of {settings.resamples} subsamples of two thirds of the "
        f"{fitted['resampled_units']}.",
    ]
    others = ["the state-space model's permutation test"] * fitted["statespace_tested"]
    others += ["a t test of its target's shift in a replicated perturbation"] * fitted["perturbations_tested"]
    if others:
        sentences.append(
            f"An edge could also pass by {' or '.join(others)}, with Bonferroni's correction for the choice."
        )
    return sentences


def _released(settings: CommonSettings, fitted: Fitted) -> str:
    """What ran in a network that version 0.1 stored."""
    return (
        "The partial correlations included those with estimated regulator activities and of rectified expression, and "
        "the weights, whitening and priors were set from the data. "
        * (settings.recipe == "adaptive")
        + f"Edges were selected if they passed a false discovery rate of {settings.fdr:g}, estimated by shuffling each "
        f"gene's samples, and ranked among the best 3 per gene in at least {settings.min_stability:.0%} of "
        f"{settings.resamples} subsamples of two thirds of the {fitted['resampled_units']}."
        + " An edge could also pass by a t test of its target's shift in a replicated perturbation."
        * bool(fitted.get("perturbations_tested"))
    )


def cite(methods: Methods, _: CommonSettings, fitted: Fitted) -> tuple[str, ...]:
    """The papers of the consensus, and of each member as it ran."""
    members = [name for name in fitted["members"] if name in methods]
    by_member = cast(Mapping[str, Fitted], fitted)
    own = (
        paper for name in members for paper in methods[name].cited(methods[name].settings(), by_member.get(name, {}))
    )
    return (*CITATIONS, *own)
