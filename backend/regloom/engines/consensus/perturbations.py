"""What deleting or overexpressing a regulator does to each gene, against controls of the same condition and time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import stdtr

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context
from regloom.core.errors import InputError
from regloom.core.problem import Problem
from regloom.core.record import Notice
from regloom.core.words import counted, listed, quoted
from regloom.stats.design import codes
from regloom.stats.fdr import q_values_of_tested
from regloom.stats.pairs import regulator_positions
from regloom.stats.shortlists import Shortlists, score_genes

_NORMAL_MAD = 0.6745
"""The median absolute value of a standard normal variable."""
_CLEAR_P = 0.01
"""A perturbed gene must move the wrong way this clearly before its labels are doubted."""
_CLEAR_DEVIATIONS = 2
"""A perturbed gene moved the wrong way if its t test has that p-value, and clearly so beyond this many standard
deviations of its unperturbed samples."""


@dataclass(frozen=True)
class Experiment:
    """The samples of one condition and time in which the same genes were perturbed."""

    genes: tuple[int, ...]
    deleted: bool
    samples: Ints
    controls: Ints
    matched: bool
    """The controls have the same condition and time. Otherwise all unperturbed samples, or all others, stand in."""


def experiments(problem: Problem) -> list[Experiment]:
    """Every experiment that perturbs a regulator and has controls."""
    design, positions = problem.design, regulator_positions(problem)
    strains: dict[int, set[int]] = {}
    for sample, gene in design.perturbed.tolist():
        strains.setdefault(sample, set()).add(gene)
    setting = codes(design.condition, np.nan_to_num(design.time, nan=-np.inf))
    deletions, everyone = set(design.deleted[:, 0].tolist()), np.arange(problem.n_samples)
    members: dict[tuple[int, tuple[int, ...], bool], list[int]] = {}
    for sample, strain in sorted(strains.items()):
        if (positions[list(strain)] >= 0).any():
            members.setdefault((setting[sample], tuple(sorted(strain)), sample in deletions), []).append(sample)
    unperturbed, found = np.setdiff1d(everyone, list(strains)), []
    for (code, genes, deleted), samples in members.items():
        matching = unperturbed[setting[unperturbed] == code]
        controls = matching if len(matching) else unperturbed if len(unperturbed) else np.setdiff1d(everyone, samples)
        if len(controls):
            found.append(Experiment(genes, deleted, np.array(samples), controls, len(matching) > 0))
    return found


def check(problem: Problem, found: Sequence[Experiment], *, trusted: bool) -> list[Notice]:
    """Notices on how the perturbations are used. Raises InputError where labels look swapped, unless `trusted`."""
    if not found:
        message = (
            "No deleted or overexpressed gene is on the regulator list, so their effects are not used as evidence."
        )
        return [Notice(code="perturbed_genes_unlisted", message=message, level="warning")]
    notices = []
    if n_unmatched := sum(not experiment.matched for experiment in found):
        message = (
            f"For {counted(n_unmatched, 'perturbation')} of {len(found):,}, no unperturbed sample has the same "
            "condition and time, so the controls are all unperturbed samples or, failing those, all others."
        )
        notices.append(Notice(code="controls_unmatched", message=message))
    contrary = _contrary(problem, found)
    if not trusted and (clear := [sentence for sentence, is_clear in contrary if is_clear]):
        raise InputError(
            f"{_some(clear)} If the labels are swapped, every sign would be inverted: check the sample sheet. If they "
            "are right, as when a broken repressor no longer represses itself, set trust_perturbations to true."
        )
    if contrary:
        message = f"{_some([sentence for sentence, _ in contrary])} The labels are used as given."
        notices.append(Notice(code="perturbation_contrary", message=message, level="warning"))
    return notices


def _some(sentences: list[str]) -> str:
    """The first five, and a count of the rest."""
    shown, rest = " ".join(sentences[:5]), len(sentences) - 5
    return f"{shown} So it is in {counted(rest, 'more case')}." if rest > 0 else shown


def _contrary(problem: Problem, found: Sequence[Experiment]) -> list[tuple[str, bool]]:
    """A sentence for each gene that rose when deleted or fell when overexpressed, and whether it clearly did."""
    unperturbed = np.setdiff1d(np.arange(problem.n_samples), problem.design.perturbed[:, 0])
    deletions = set(map(tuple, problem.design.deleted.tolist()))
    sentences = []
    for experiment in found:
        degrees_of_freedom = len(experiment.samples) + len(experiment.controls) - 2
        for gene in experiment.genes if degrees_of_freedom else ():
            values, deleted = problem.standardised[gene], (experiment.samples[0], gene) in deletions
            treated, controls = values[experiment.samples], values[experiment.controls]
            shift = float(treated.mean() - controls.mean()) * (1 if deleted else -1)
            variance = (len(treated) * treated.var() + len(controls) * controls.var()) / degrees_of_freedom
            error = np.sqrt(variance * (1 / len(treated) + 1 / len(controls))) + 1e-6
            if stdtr(degrees_of_freedom, -shift / error) < _CLEAR_P:
                where = f" ({listed(problem.samples[each] for each in experiment.samples)})" if problem.samples else ""
                way, label = ("higher", "deleted") if deleted else ("lower", "overexpressed")
                sentence = f"{quoted(problem.genes[gene])} is {way} where it is marked as {label}{where}."
                usual = values[np.union1d(unperturbed, experiment.controls)].std()
                sentences.append((sentence, bool(shift > _CLEAR_DEVIATIONS * usual)))
    return sentences


@dataclass(frozen=True)
class Shifts:
    """Each gene's response in each experiment."""

    problem: Problem
    experiments: Sequence[Experiment]
    effects: Floats
    """(n_genes, n_experiments) the mean of the perturbed samples less that of the controls, in the data's units."""
    scatter: Floats
    """(2, n_genes, n_experiments) the sums of squares within the perturbed samples, and within the controls."""

    @classmethod
    def of(cls, problem: Problem, found: Sequence[Experiment]) -> Self:
        """Compare each experiment's samples with its controls. A missing value is the gene's mean."""
        values = problem.standardised * np.nanstd(problem.values, axis=1, keepdims=True, dtype=np.float64)
        groups = np.zeros((2, problem.n_samples, len(found)))
        for column, experiment in enumerate(found):
            groups[0, experiment.samples, column] = groups[1, experiment.controls, column] = 1
        sizes = groups.sum(axis=1, keepdims=True)
        means = values @ groups / sizes
        return cls(problem, found, means[0] - means[1], np.square(values) @ groups - sizes * np.square(means))

    def shortlists(self, context: Context) -> Shortlists:
        """Squared robust z-scores of the shifts, summed over a regulator's experiments and shared within a strain."""
        problem, positions = self.problem, regulator_positions(self.problem)
        # A gene that varies much is noisy, and no more a target of one regulator than of another.
        spreads = np.nanstd(problem.values, axis=1, keepdims=True, dtype=np.float64)
        z_scores = self.effects / (spreads + np.median(spreads))
        z_scores -= np.median(z_scores, axis=0)
        z_scores /= np.maximum(np.median(np.abs(z_scores), axis=0) / _NORMAL_MAD, 1e-3)
        # Each experiment's shift is credited to its perturbed regulators, with the sign of raising them.
        blame = np.zeros((len(self.experiments), len(problem.regulators)), dtype=np.float32)
        for row, experiment in enumerate(self.experiments):
            places = positions[list(experiment.genes)]
            blame[row, places[places >= 0]] = (-1 if experiment.deleted else 1) / len(places)
        blame /= np.sqrt(np.maximum(np.count_nonzero(blame, axis=0), 1), dtype=np.float32)

        def score(rows: Floats, genes: Ints) -> Floats:
            return np.asarray(np.square(rows @ blame) * (positions[genes, None] != np.arange(blame.shape[1])))

        return score_genes(problem, score, z_scores.astype(np.float32), context)

    def test(self) -> "PerturbationTest | None":
        """None unless some regulator was perturbed alone."""
        alone = np.flatnonzero([len(experiment.genes) == 1 for experiment in self.experiments])
        if not len(alone):
            return None
        facts = np.array(
            [(each.genes[0], each.deleted, len(each.samples), len(each.controls)) for each in self.experiments]
        )
        (genes, deleted), sizes = facts[alone, :2].T, facts[alone, 2:].T
        p_values = np.full((self.problem.n_genes, len(alone)), np.nan)
        replicated = (sizes > 1).all(axis=0)
        if replicated.any():
            p_values[:, replicated] = self._p_values(alone[replicated], sizes[:, replicated])
            p_values[genes, np.arange(len(alone))] = np.nan
        # Each pair keeps its regulator's clearest experiment: by the p-value, or by the effect where there is none.
        effects, regulators = self.effects[:, alone], np.unique(genes)
        unclear = np.where(np.isnan(p_values), 1 + 1 / (1 + np.abs(effects)), p_values)
        clearest = np.column_stack(
            [np.flatnonzero(genes == gene)[unclear[:, genes == gene].argmin(axis=1)] for gene in regulators]
        )
        columns = p_values, q_values_of_tested(p_values), effects, np.sign(effects) * (1 - 2 * deleted)
        return PerturbationTest(regulators, *(np.take_along_axis(column, clearest, axis=1) for column in columns))

    def _p_values(self, columns: Ints, sizes: Ints) -> Floats:
        """(n_genes, n_columns) two-sided t tests, given (2, n_columns) counts of perturbed samples and controls."""
        # The replicates of every experiment tell how noisy a gene is.
        degrees_of_freedom = np.sum(sizes[0] - 1.0) + sizes[1] - 1
        variances = (
            self.scatter[0][:, columns].sum(axis=1, keepdims=True) + self.scatter[1][:, columns]
        ) / degrees_of_freedom
        # A few replicates often agree by chance, so no gene counts as steadier than the typical one.
        least = 1e-6 * np.nanvar(self.problem.values, axis=1, keepdims=True, dtype=np.float64)
        variances = np.maximum(variances, np.maximum(np.median(variances, axis=0), least))
        t = self.effects[:, columns] / np.sqrt(variances * (1 / sizes).sum(axis=0))
        # Most genes are no targets. If they shift too, the strain or the batch differs, and the bar rises to match.
        t -= np.median(t, axis=0)
        return np.asarray(
            2 * stdtr(degrees_of_freedom, -np.abs(t) / np.maximum(np.median(np.abs(t), axis=0) / _NORMAL_MAD, 1))
        )


@dataclass(frozen=True)
class PerturbationTest:
    """The effects of the regulators that were perturbed alone. The other arrays are (n_genes, n_perturbed).

    Such an effect rests on one condition, but that was made on purpose, so its replicates are evidence enough.
    """

    regulators: Ints
    """(n_perturbed,) ascending genes."""
    p_values: Floats
    """NaN without two perturbed samples and two controls."""
    q_values: Floats
    effects: Floats
    signs: Floats
    """1 where the target follows the regulator: it falls with a deletion, or rises with an overexpression."""

    @property
    def replicated(self) -> bool:
        return not np.isnan(self.p_values).all()

    def at(self, values: Floats, regulators: Ints, targets: Ints) -> Floats:
        """(n_pairs,) one of those arrays for some pairs of genes, and NaN where the regulator was not perturbed."""
        columns = np.minimum(np.searchsorted(self.regulators, regulators), len(self.regulators) - 1)
        return np.where(self.regulators[columns] == regulators, values[targets, columns], np.nan)
