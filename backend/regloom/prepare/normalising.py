"""Choose the genes and normalise their values. Networks and activity share the steps, each under its own rules."""

from collections.abc import Container
from dataclasses import dataclass, replace

import numpy as np

from regloom.core.arrays import Bools, Floats
from regloom.core.errors import InputError
from regloom.core.words import counted
from regloom.prepare import counts
from regloom.prepare.history import History
from regloom.prepare.loading import correct_loading
from regloom.prepare.matrix import Matrix
from regloom.prepare.scale import DESCRIPTIONS, Survey
from regloom.prepare.settings import Preparation

MAX_VALUES = 150_000_000
"""Beyond this many values, only the most variable genes are kept unless the user says how many."""
_FEW_GENES_FOR_DEPTH = 50
"""Among fewer, the genes' own changes move the estimate of depth."""


def choose_transform(found: Survey, settings: Preparation, history: History) -> str:
    """counts, log or none: what the user asked for, or what suits the values."""
    automatic = {"counts": "counts", "abundances": "log"}.get(found.scale, "none")
    transform = automatic if settings.transform == "auto" else settings.transform
    action = {"counts": "filtered, corrected for depth and logged", "log": "logged", "none": "kept on that scale"}
    asked = "" if settings.transform == "auto" else ", as asked"
    history.tell(
        f"values_{found.scale}",
        f"The values look like {DESCRIPTIONS[found.scale]}. They are {action[transform]}{asked}.",
    )
    return transform


@dataclass(frozen=True)
class Rules:
    """What a goal asks of the genes and of their values."""

    fewest_present: int
    """Values that a gene must have, whatever share may be missing."""
    samples_needed: int
    """In how many samples a gene must be expressed."""
    any_level: bool = False
    """Whether any value above zero counts as expressed, as it must in shallow data."""
    fewest_reads: int = 0
    """In a library so shallow that its share of the usual count would be fewer."""
    fewest_genes: int = 1
    most_genes: int | None = None
    """Beyond these, only the most variable are kept."""
    always_kept: Container[str] = ()
    """However little they vary."""
    removes_depth_trend: bool = False
    """A network must, or weak genes look co-expressed. A contrast's model has to see what it adjusts for."""


@dataclass(frozen=True)
class _GeneFacts:
    observed: Floats
    varies: Bools
    expressed: Bools
    variance: Floats


def normalise_for_network(
    matrix: Matrix, transform: str, regulators: set[str] | None, settings: Preparation, history: History, found: Survey
) -> Matrix:
    n_samples, any_level = len(matrix.samples), found.shallow or transform == "log"
    rules = Rules(
        fewest_present=4,
        samples_needed=counts.samples_needed(n_samples, shallow=any_level),
        any_level=any_level,
        fewest_genes=2,
        most_genes=settings.variable_genes or max(2, MAX_VALUES // n_samples),
        always_kept=regulators or (),
        removes_depth_trend=True,
    )
    matrix = normalise(matrix, transform, found, rules, settings, history)
    if transform == "counts" and len(matrix.genes) < _FEW_GENES_FOR_DEPTH:
        history.warn(
            "depth_from_few_genes",
            f"Depth was estimated from only {len(matrix.genes)} genes, which can hide or invent links among them. "
            "Give the whole count table, or normalise it first and set transform=log.",
        )
    if missing := sum(int(np.count_nonzero(np.isnan(part))) for _, part in matrix.parts()):
        history.tell(
            "missing_values",
            f"{counted(missing, 'value')} ({missing / matrix.values.size:.1%}) are missing. They are not filled in "
            "here: each method deals with them in its own way.",
        )
    return matrix


def normalise(
    matrix: Matrix, transform: str, found: Survey, rules: Rules, settings: Preparation, history: History
) -> Matrix:
    """A dense matrix of the genes that pass every filter, in the precision of the given one."""
    if transform != "none":
        _refuse_negative(matrix, transform)
    units = np.full(len(matrix.samples), found.unit, matrix.values.dtype)
    factors, divisor = counts.depth_estimates(matrix) if transform == "counts" else (units, "")
    genes = np.flatnonzero(_passing_genes(matrix, transform, factors, rules, settings, history))
    values = np.empty((len(genes), len(matrix.samples)), dtype=matrix.values.dtype)
    for rows, part in matrix.parts(genes):
        values[np.searchsorted(genes, rows)] = _transformed(part, transform, factors)
    kept = replace(matrix, values=values, genes=tuple(matrix.genes[gene] for gene in genes.tolist()))
    if transform == "counts":
        done = " and took log2(count + 1)"
        if rules.removes_depth_trend:
            counts.remove_depth_trend(values, factors)
            done = ", took log2(count + 1) and removed the remaining trend with depth"
        history.step("depth", f"Divided the counts by {divisor} ({_span(factors)}){done}.", kept.shape)
        return replace(kept, depths=factors)
    if transform == "log":
        value = "value" if found.unit == 1 else f"value / {found.unit:g}"
        history.step("log", f"Took log2({value} + 1).", kept.shape)
    corrects = settings.transform != "none" and (rules.removes_depth_trend or not found.sparse)
    if (loads := correct_loading(values, found) if corrects else None) is not None:
        what = "each gene's trend with the cells' depth" if found.sparse else "the samples' unequal loading"
        done = f"Removed {what} ({_span(loads)} times the typical one)."
        history.step("loading", done, kept.shape)
        history.tell("loading_corrected", f"{done} Set transform=none if the data was normalised to spike-ins.")
    return replace(kept, depths=loads)


def _span(factors: Floats) -> str:
    return f"{factors.min():.2g} to {factors.max():.2g}"


def _passing_genes(
    matrix: Matrix, transform: str, factors: Floats, rules: Rules, settings: Preparation, history: History
) -> Bools:
    n_samples = len(matrix.samples)
    least, seen = _expressed_from(transform, factors, rules)
    facts = _measure(matrix, transform, factors, least, rules.samples_needed)
    keep = np.ones(len(matrix.genes), dtype=bool)

    def keep_only(passing: Bools, code: str, reason: str) -> None:
        failing = [matrix.genes[row] for row in np.flatnonzero(keep & ~passing).tolist()]
        np.logical_and(keep, passing, out=keep)
        history.remove_genes(code, failing, reason, (int(keep.sum()), n_samples))
        if keep.sum() < rules.fewest_genes:
            raise InputError(
                f"The run needs at least {counted(rules.fewest_genes, 'gene')}, but {counted(int(keep.sum()), 'gene')} "
                f"would remain after leaving out {counted(len(failing), 'gene')} {reason}."
            )

    present = max(rules.fewest_present, np.ceil((1 - settings.max_missing) * n_samples - 1e-9))
    keep_only(
        facts.observed >= present, "missing_genes", f"with fewer than {present:.0f} of {n_samples:,} values present"
    )
    keep_only(facts.expressed, "low_expression", f"{seen} in fewer than {counted(rules.samples_needed, 'sample')}")
    keep_only(facts.varies, "constant_genes", "with the same value in every sample")
    if rules.most_genes and keep.sum() > rules.most_genes:
        chosen = np.array([gene in rules.always_kept for gene in matrix.genes])
        chosen[np.argsort(-np.where(keep, facts.variance, -1), kind="stable")[: rules.most_genes]] = True
        why = "" if settings.variable_genes else ", to bound memory (variable_genes changes this)"
        keep_only(chosen, "less_variable", f"outside the {rules.most_genes:,} most variable{why}")
    return keep


def _expressed_from(transform: str, factors: Floats, rules: Rules) -> tuple[Floats, str]:
    """(n_samples,) the least value at which a gene is expressed, and that in words."""
    if rules.any_level:
        return np.full_like(factors, np.finfo(factors.dtype).tiny), "detected"
    if transform == "counts":
        return counts.enough_counts(factors, rules.fewest_reads), f"reaching {counts.MIN_COUNT} counts"
    return factors, f"reaching {factors[0]:g}"


def _transformed(part: Floats, transform: str, factors: Floats) -> Floats:
    return part if transform == "none" else counts.logged(part, factors)


def _measure(matrix: Matrix, transform: str, factors: Floats, least: Floats, samples_needed: int) -> _GeneFacts:
    """Only the expressed genes are transformed and measured further, since the others are left out anyway."""
    n_genes, n_samples = matrix.shape
    nowhere = np.zeros(n_genes, dtype=bool)
    facts = _GeneFacts(np.full(n_genes, float(n_samples)), nowhere, nowhere.copy(), np.zeros(n_genes))
    for rows, part in matrix.parts(matrix.stored_in(0 if transform == "none" else samples_needed)):
        if np.isnan(part).any():
            facts.observed[rows] -= np.isnan(part).sum(axis=1)
        # Values that are logged already have no zero to measure from.
        expressed = (transform == "none") | (
            np.array([np.count_nonzero(row) for row in part >= least]) >= samples_needed
        )
        rows, raw = rows[expressed], part[expressed]
        values = _transformed(raw, transform, factors)
        facts.expressed[rows], facts.varies[rows] = True, _varies(raw) & _varies(values)
        present, values = np.maximum(facts.observed[rows], 1), values.astype(np.float64)
        values[np.isnan(values)] = 0
        facts.variance[rows] = np.einsum("ij,ij->i", values, values) / present - (values.sum(axis=1) / present) ** 2
    return facts


def _varies(rows: Floats) -> Bools:
    return np.asarray(np.fmax.reduce(rows, axis=1) > np.fmin.reduce(rows, axis=1))


def _refuse_negative(matrix: Matrix, transform: str) -> None:
    if matrix.least >= 0:
        return
    for rows, part in matrix.parts():
        if (part < 0).any():
            row, sample = np.argwhere(part < 0)[0]
            raise InputError(
                f"transform={transform} needs values of zero or more, but gene {matrix.genes[rows[row]]} is "
                f"{part[row, sample]:g} in sample {matrix.samples[sample]}. The data may be logged already."
            )
