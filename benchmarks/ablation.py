"""What each piece of the consensus is worth: python benchmarks/ablation.py FOLDER [PIECE...]

FOLDER has a folder for each set, as for accuracy.py. The first table gives each variant's change in accuracy on each
set. In the second, every set in turn is left out, each constant takes the value that does best on the others, and that
recipe is scored on the set that had no say. A piece is switched off there unless it adds 1% on average, among the
organisms or among the simulators. Sets that are tiny, or on which every variant is near chance, have no say.
"""

import argparse
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from harness import Row, load_problem, print_table
from regloom.core.arrays import Arrays, Bools
from regloom.core.context import DEFAULT_MAX_EDGES, Context
from regloom.core.problem import Problem
from regloom.engines.consensus.ranking import Ranking
from regloom.engines.consensus.recipe import ADAPTIVE, DataProperties, Recipe
from regloom.engines.consensus.run import ConsensusRun
from regloom.engines.registry import ENGINES

VARIANTS: dict[str, tuple[Any, ...]] = {
    "members": (("ggm",), ("boost",), ("ggm", "boost", "pmi")),
    "views": (("levels",), ("levels", "activities"), ("levels", "rectified")),
    "equalise_samples": (False,),
    "whitening": (0, 50, 200),
    "smallest_programme": (0,),
    "shrinkage": (0.33, 0.67),
    "regulon_size": (10, 40),
    "least_weight": (0.03, 0.3),
    "hub_hidden": (0, -0.35, -1),
    "hub_direct": (0, 0.8, 2.4),
    "hub_without_list": (0, 0.5, 2),
    "neighbours": (0, 4, 16),
    "smoothing_power": (1, 2, 5),
    "abundance": (0, 0.12, 0.4),
    "between_regulators": (1, 0.7),
    "noisy_shrinkage": (0.5, 0.8),
    "noisy_whitening": (100, 30),
    "noisy_between_regulators": (0.85, 1.15),
    "noise_for_one_view": (2,),
    "directness_for_one_view": (2,),
    "halfway_programme": (1e-9, 1e9, 8, 30, 50),
    "enrichment_power": (0, 4),
    "prior_partners": (1e-9,),
    "perturbation_weight": (1e-9, 0.25, 1),
    "unmoved": (0, 0.6),
    "statespace_weight": (0, 3, 30),
    "slow_sampling": (1e9, 1),
}
"""The values to try. For most pieces, the first switches it off."""
_SHORTCUTS = {"noise_for_one_view", "directness_for_one_view"}
OPTIONAL = VARIANTS.keys() - {"members", "shrinkage", "regulon_size", "least_weight", *_SHORTCUTS}
LEAST_GAIN = 0.01

_WHITENING = ("equalise_samples", "whitening", "noisy_whitening", "smallest_programme")
_READS = {
    "whitening": _WHITENING,
    "neighbours": (*_WHITENING, "neighbours"),
    "ggm": (*_WHITENING, "shrinkage", "noisy_shrinkage", "regulon_size"),
    "ggm-rectified": (*_WHITENING, "shrinkage", "noisy_shrinkage"),
    "boost": (*_WHITENING, "least_weight"),
}
"""The constants that each task depends on besides the data's properties, so that variants share most of the work."""

SETS = {
    "E. coli": ("dream5-3", "dream5-3 with its sheet", "dream5-3 24 samples", "dream5-3 500 genes"),
    "B. subtilis": ("bsubtilis", "bsubtilis 24 samples", "bsubtilis 500 genes"),
    "Leukaemia": ("leukemia", "leukemia 24 samples", "leukemia 500 genes"),
    "Dendritic cells": ("beeline-mDC",),
    "Stem cells": ("scode-mESC",),
    "Yeast": ("spellman-800 with its sheet",),
    "DREAM5 simulated": ("dream5-1", "dream5-1 with its sheet"),
    "DREAM4": (*(f"dream4-mf-{i}" for i in "123"), *(f"dream4-ts100-{i} with its sheet" for i in "123")),
    "Small circuits": ("sachs", "irma-on with its sheet", "sos-ronen with its sheet", "beeline-GSD", "beeline-HSC"),
}
"""Each set's cases, which count equally. Parts of a set stand for the smaller studies that users bring."""
JUDGES = (("E. coli", "B. subtilis", "Leukaemia", "Dendritic cells"), ("DREAM5 simulated", "DREAM4"))
EARLY_PRECISION = ("leukemia", "beeline-mDC", "scode-mESC", "pbmc3k", "kang-ifnb")
"""Their known networks are so incomplete that only the top of a ranking differs from chance."""


def known_pairs(problem: Problem, path: Path, *, complete: bool = False) -> tuple[Bools, Bools]:
    """(n_genes, n_regulators) the known edges, and the pairs that count: all of them if the network is `complete`."""
    gold = pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False)
    ends = np.array([pd.Index(problem.genes).get_indexer(gold[end]) for end in ("target", "regulator")])
    ends = ends[:, (ends >= 0).all(axis=0) & np.isin(ends[1], problem.regulators)]
    known = np.zeros((problem.n_genes, len(problem.regulators)), dtype=bool)
    known[ends[0], np.searchsorted(problem.regulators, ends[1])] = True
    scored = np.arange(problem.n_genes)[:, None] != problem.regulators
    if not complete:
        scored &= known.any(axis=0) & np.isin(np.arange(problem.n_genes), ends)[:, None]
    return known & scored, scored


@dataclass
class Case:
    name: str
    problem: Problem
    known: Bools
    """(n_genes, n_regulators)"""
    scored: Bools
    tasks: dict[object, Arrays] = field(default_factory=dict)
    figures: dict[object, float] = field(default_factory=dict)

    @classmethod
    def load(cls, data: Path, name: str) -> "Case":
        folder, _, part = name.partition(" ")
        problem = load_problem(data / folder, sheet=part == "with its sheet")
        known, scored = known_pairs(problem, data / folder / "gold.tsv", complete=folder.startswith("dream4"))
        rng = np.random.default_rng(0)
        if part.endswith("samples"):
            samples = np.sort(rng.permutation(problem.n_samples)[: int(part.split()[0])])
            problem = replace(problem, values=problem.values[:, samples], design=problem.design.take(samples))
        if part.endswith("genes"):
            genes = np.sort(np.argsort(np.nanvar(problem.values, axis=1))[-int(part.split()[0]) :])
            genes = np.union1d(genes, rng.choice(problem.regulators[known[genes].any(axis=0)], 50, replace=False))
            listed = np.ix_(genes, np.isin(problem.regulators, genes))
            regulators, names = np.flatnonzero(np.isin(genes, problem.regulators)), np.array(problem.genes)[genes]
            problem = replace(problem, values=problem.values[genes], genes=tuple(names), regulators=regulators)
            known, scored = known[listed], scored[listed]
        return cls(name, problem, known, scored)

    def figure(self, changes: Mapping[str, Any]) -> float:
        """The accuracy of the ranking with some constants changed."""
        asked = tuple(changes.items())
        if asked not in self.figures:
            self.figures[asked] = self._figure(changes)
        return self.figures[asked]

    def _figure(self, changes: Mapping[str, Any]) -> float:
        run = ConsensusRun.of(self.problem, ENGINES["consensus"].settings(), ENGINES)
        if "members" in changes:
            members = (*changes["members"], *run.members.plans)
            run = ConsensusRun.of(self.problem, ENGINES["consensus"].settings(engines=members), ENGINES)
        recipe = replace(run.recipe, **{name: value for name, value in changes.items() if name != "members"})
        data, key = self._properties(recipe), (changes.get("members"), self._bearing(recipe))
        if (key, data) not in self.figures:
            run, done = replace(run, recipe=recipe), {}
            for task in run.plan().tasks:
                reads = _READS.get(task.name)
                own = task.name, reads and (data, *(getattr(recipe, name) for name in reads))
                own += (recipe.suited_to(data).views,) * task.name.startswith("ggm")
                done[task.name] = self.tasks[own] = self.tasks.get(own) or task.run(Context(), done)
            self.figures[key, data] = self._accuracy(run.findings(Context(), done).ranking)
        return self.figures[key, data]

    def _properties(self, recipe: Recipe) -> DataProperties:
        data = DataProperties.of(self.problem, recipe, Context())
        return replace(data, regulator_enrichment=0, directness=round(data.directness, 2))

    def _bearing(self, recipe: Recipe) -> Recipe:
        """The recipe without the changes that cannot matter here, or that act through the data's properties alone."""
        idle = ["halfway_programme", "enrichment_power", "prior_partners", "slow_sampling"]
        idle += ["perturbation_weight", "unmoved"] * (not len(self.problem.design.perturbed))
        idle += ["statespace_weight"] * (not self.problem.design.n_transitions)
        return replace(recipe, **{name: getattr(ADAPTIVE, name) for name in idle})

    def _accuracy(self, ranking: Ranking) -> float:
        """Average precision, or early precision over chance. Pairs that are not listed follow in random order."""
        best = np.argsort(-ranking.scores, axis=None)[: min(DEFAULT_MAX_EDGES, np.count_nonzero(ranking.scores))]
        pairs = best // ranking.places.shape[1], ranking.places.ravel()[best]
        listed, n_known, n_scored = self.known[pairs][self.scored[pairs]], self.known.sum(), self.scored.sum()
        missed = n_known - listed.sum()
        rest = len(listed) + np.arange(1, missed + 1) * (n_scored - len(listed)) / max(missed, 1)
        ranks = np.append(np.flatnonzero(listed) + 1, rest)
        if self.name.startswith(EARLY_PRECISION):
            return float(np.sum(ranks <= n_known) * n_scored / n_known**2)
        return float(np.mean(np.arange(1, n_known + 1) / ranks))


def gain(cases: list[Case], changes: Mapping[str, Any]) -> float:
    """The mean logarithm of a set's accuracy over the default's, in the cases that the changes bear on. Else NaN."""
    ratios = np.log([case.figure(changes) / case.figure({}) for case in cases])
    return float(ratios[ratios != 0].mean()) if ratios.any() else np.nan


def mean_gains(sets: Mapping[str, list[Case]], changes: Mapping[str, Any], left_out: str = "") -> list[float]:
    """Among the organisms, and among the simulators."""
    gains = ([gain(sets[name], changes) for name in kind if name != left_out] for kind in JUDGES)
    return [0 if np.isnan(each).all() else float(np.nanmean(each)) for each in gains]


def variants(sets: Mapping[str, list[Case]], pieces: list[str]) -> Iterator[Row]:
    for piece in pieces:
        for value in VARIANTS[piece]:
            gains = [gain(cases, {piece: value}) for cases in sets.values()]
            yield piece, value, *map(_percent, (*gains, *mean_gains(sets, {piece: value})))


def chosen_without(sets: Mapping[str, list[Case]], left_out: str, pieces: list[str]) -> dict[str, Any]:
    """The changes that the other sets ask for, each constant on its own."""
    changes = {}
    for piece in pieces:
        gains = np.array([mean_gains(sets, {piece: value}, left_out) for value in VARIANTS[piece]])
        totals = gains.sum(axis=1)
        if piece in OPTIONAL and gains[0].min() > -LEAST_GAIN:
            changes[piece] = VARIANTS[piece][0]
        elif totals.max() > 0:
            changes[piece] = VARIANTS[piece][totals.argmax()]
    return changes


def held_out(sets: Mapping[str, list[Case]], pieces: list[str]) -> Iterator[Row]:
    for name, cases in sets.items():
        changes = chosen_without(sets, name, pieces)
        words = ", ".join(f"{piece} {value}" for piece, value in changes.items())
        yield name, cases[0].figure({}), cases[0].figure(changes), _percent(gain(cases, changes)), words


def _percent(log_ratio: float) -> str:
    return "" if np.isnan(log_ratio) else f"{np.expm1(log_ratio):+.1%}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data sets")
    parser.add_argument("pieces", nargs="*", default=list(VARIANTS), help=f"any of {', '.join(VARIANTS)}")
    parser.add_argument("--quick", action="store_true", help="use only the last case of each set")
    options = parser.parse_args()
    used = slice(-1 if options.quick else 0, None)
    loaded = {name: [Case.load(options.data, case) for case in cases[used]] for name, cases in SETS.items()}
    print_table(("Constant", "Value", *loaded, "Organisms", "Simulators"), variants(loaded, options.pieces))
    header = ("Left out", "First case, as shipped", "As the others choose", "All its cases", "The others' choice")
    print_table(header, held_out(loaded, options.pieces))
