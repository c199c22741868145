"""The words that go with a consensus: its columns, what it chose, and its paragraph for a paper."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import cast

from pydantic import JsonValue

from regloom.core.problem import Problem
from regloom.core.words import joined
from regloom.engines.base import Result
from regloom.engines.consensus.lineup import Lineup
from regloom.engines.consensus.settings import ConsensusSettings
from regloom.engines.consensus.stability import BEST_PER_GENE, resampled_units
from regloom.engines.consensus.table import PASSED_ON, Findings
from regloom.stats.permutation import Shuffler

_MEMBERS = {
    "pmi": "part mutual information",
    "ggm": "partial correlation",
    "boost": "boosted regression",
    "perturbation": "the effects of deletions and overexpressions",
    "bayes": "a Bayesian network",
    "statespace": "a state-space model",
    "mi": "mutual information",
}


def columns(
    settings: ConsensusSettings, lineup: Lineup, found: Findings, guests: Mapping[str, Result]
) -> dict[str, str]:
    score = "Fisher's statistic over the members' ranks"
    if settings.recipe == "adaptive":
        score += ", with weights and priors suited to the data"
    meanings = {
        "score": f"{score}.",
        "selected": f"The q-value is at most {settings.fdr:g} and the stability at least {settings.min_stability:g}.",
        "sign": "1 where the target rises with the regulator, -1 where it falls, with the other regulators held fixed.",
        "directed": "The regulator list or the scores favour this direction. Without a time course or perturbations, "
        "the direction between two regulators is only a lean.",
        "p_value": f"Fisher's test over {joined(lineup.testers)}: how often a pair in shuffled data does as well.",
        "q_value": "The false discovery rate against data shuffled within its design. It measures dependence between "
        "the two genes, not regulation.",
        "stability": f"The share of resamples in which the edge is among the best, at {BEST_PER_GENE} edges a gene.",
    }
    others = [f"the shuffles of {found.second_test}"] * bool(found.second_test)
    others += ["a t test of each replicated perturbation"] * bool(found.effects)
    if others:
        for name in "p_value", "q_value":
            meanings[name] += f" Lower where {' or '.join(others)} give less; corrected for the choice of tests."
    for name in (*lineup.scorers, *guests):
        meanings[f"rank_{name}"] = f"The rank by {_MEMBERS.get(name, name)} alone; empty where it is not shortlisted."
    for member, guest in guests.items():
        meanings |= {name: f"From {member}: {guest.columns[name]}" for name in PASSED_ON if name in guest.columns}
    return meanings


def fitted(
    problem: Problem, settings: ConsensusSettings, lineup: Lineup, found: Findings, guests: Mapping[str, Result]
) -> dict[str, JsonValue]:
    total, traits = sum(found.weights.values()), lineup.traits
    return {
        "members": list(found.weights),
        "weights": {name: round(weight / total, 3) for name, weight in found.weights.items()},
        **asdict(traits),
        "directness": round(traits.directness, 3),
        "recipe": {name: round(value, 3) for name, value in vars(lineup.recipe).items() if name != "weights"},
        "perturbations_tested": found.effects is not None,
        "shuffled_genes": lineup.n_copies,
        "shuffled_freely": Shuffler(problem.design, problem.standardised).free,
        "resampled_units": resampled_units(problem.design)[0],
        "dependent_pairs": int((found.test.q_values.values <= settings.fdr).sum()),
        **{name: dict(guest.fitted) for name, guest in guests.items()},
    }


def describe(settings: ConsensusSettings, fitted: Mapping[str, JsonValue]) -> str:
    weights = cast(dict[str, float], fitted["weights"])
    members = joined(tuple(f"{_MEMBERS.get(name, name)} (weight {weight:.2f})" for name, weight in weights.items()))
    sentences = [f"Edges were ranked by Fisher's combination of their ranks under {members}."]
    if settings.recipe == "adaptive":
        sentences.append(
            "The weights, the damping of broad expression programmes and the priors (on regulators' mean expression "
            "and out-degree, and on the regulators of co-expressed genes) were set from the size of those programmes "
            f"({fitted['programme_size']:,.0f} genes), the enrichment of regulators among genes' closest partners "
            f"({fitted['regulator_enrichment']:.2f}-fold) and the share of noise ({fitted['noise']:.0%})."
        )
    how = "freely" if fitted["shuffled_freely"] else "within the experimental design"
    sentences.append(
        f"Edges were selected if they passed a false discovery rate of {settings.fdr:g}, estimated by shuffling each "
        f"gene's samples {how}, and ranked among the best {BEST_PER_GENE} per gene in at least "
        f"{settings.min_stability:.0%} of {settings.resamples} subsamples of two thirds of the "
        f"{fitted['resampled_units']}."
    )
    if fitted.get("perturbations_tested"):
        sentences.append("An edge could also pass by a t test of its target's shift in a replicated perturbation.")
    return " ".join(sentences)
