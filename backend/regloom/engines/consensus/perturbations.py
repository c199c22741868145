"""What deleting or overexpressing a regulator does to each gene, against controls of the same condition."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context
from regloom.core.problem import Problem
from regloom.stats.pairs import regulator_positions
from regloom.stats.permutation import codes
from regloom.stats.shortlists import Shortlists, score_genes

_LARGEST_USUAL_SHIFT = 5
_PRIOR_EXPERIMENTS = 20
NORMAL_MAD = 0.6745


@dataclass(frozen=True)
class Experiments:
    """An experiment is the samples of one condition and time in which the same genes were perturbed."""

    contrasts: Floats
    """(n_samples, n_experiments) weights that give the mean of its samples less the mean of its controls."""
    blame: Floats
    """(n_experiments, n_regulators), shared equally among the genes perturbed together."""
    directions: Ints
    """(n_experiments,) -1 where the genes were deleted, and else 1."""
    n_unmatched: int
    """Experiments with no control of their own condition and time, which all other controls stand in for."""

    @classmethod
    def of(cls, problem: Problem) -> Self:
        design, positions = problem.design, regulator_positions(problem)
        strains: dict[int, set[int]] = {}
        for sample, gene in design.perturbed.tolist():
            strains.setdefault(sample, set()).add(gene)
        setting = codes(design.condition, np.nan_to_num(design.time, nan=-np.inf))
        members: dict[tuple[int, tuple[int, ...]], list[int]] = {}
        for sample, strain in sorted(strains.items()):
            if (positions[list(strain)] >= 0).any():
                members.setdefault((setting[sample], tuple(sorted(strain))), []).append(sample)
        untouched = ~np.isin(np.arange(problem.n_samples), list(strains))
        contrasts = np.zeros((problem.n_samples, len(members)), dtype=np.float32)
        blame, n_unmatched = np.zeros((len(members), len(problem.regulators)), dtype=np.float32), 0
        for experiment, ((code, genes), samples) in enumerate(members.items()):
            controls = untouched & (setting == code)
            if not controls.any():
                n_unmatched += 1
                controls = untouched if untouched.any() else ~np.isin(np.arange(problem.n_samples), samples)
            if controls.any():
                contrasts[controls, experiment], contrasts[samples, experiment] = -1 / controls.sum(), 1 / len(samples)
            places = positions[list(genes)]
            blame[experiment, places[places >= 0]] = 1 / len(genes)
        deletions = set(design.deleted[:, 0].tolist())
        directions = np.array([-1 if samples[0] in deletions else 1 for samples in members.values()], dtype=np.int64)
        return cls(contrasts, blame, directions, n_unmatched)


def effects(problem: Problem, scales: Floats, context: Context) -> Shortlists:
    """Squared robust z-scores of each gene's shift. `scales` (n_genes,) turn standardised values into measured ones."""
    experiments, positions = Experiments.of(problem), regulator_positions(problem)
    shifts = (problem.standardised @ experiments.contrasts) * scales[:, None]
    shifts -= np.median(shifts, axis=0)
    shifts /= np.maximum(np.median(np.abs(shifts), axis=0) / NORMAL_MAD, 1e-3 * np.median(scales))
    # A gene that shifts in every experiment is noisy, and no more a target of one regulator than of another.
    usual = np.minimum(np.square(shifts), _LARGEST_USUAL_SHIFT**2).sum(axis=1, keepdims=True)
    shifts /= np.sqrt((usual + _PRIOR_EXPERIMENTS) / (shifts.shape[1] + _PRIOR_EXPERIMENTS))
    blame = experiments.blame / np.sqrt(np.maximum(np.count_nonzero(experiments.blame, axis=0), 1), dtype=np.float32)

    def score(rows: Floats, genes: Ints) -> Floats:
        return np.asarray(np.square(rows @ blame) * (positions[genes, None] != np.arange(blame.shape[1])))

    return score_genes(problem, score, shifts, context)
