"""Choose the genes, and put their values on a scale where dependence can be measured."""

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
_MIN_OBSERVED = 4
_FEW_GENES_FOR_DEPTH = 50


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
class _GeneFacts:
    observed: Floats
    varies: Bools
    expressed: Bools
    variance: Floats


def normalise(
    matrix: Matrix, transform: str, regulators: set[str] | None, settings: Preparation, history: History, found: Survey
) -> Matrix:
    """Return a dense matrix of the genes that pass every filter."""
    n_samples, shallow = len(matrix.samples), found.shallow
    if transform != "none":
        _refuse_negative(matrix, transform)
    units = np.full(n_samples, found.unit, np.float32)
    factors, divisor = counts.depth_estimates(matrix) if transform == "counts" else (units, "")
    facts = _measure(matrix, transform, factors, shallow=shallow)
    keep = np.ones(len(matrix.genes), dtype=bool)

    def keep_only(passing: Bools, code: str, reason: str) -> None:
        failing = [matrix.genes[row] for row in np.flatnonzero(keep & ~passing)]
        np.logical_and(keep, passing, out=keep)
        history.remove_genes(code, failing, reason, (int(keep.sum()), n_samples))
        if keep.sum() < 2:
            raise InputError(
                f"A network needs at least 2 genes, but {counted(int(keep.sum()), 'gene')} would remain after leaving "
                f"out {counted(len(failing), 'gene')} {reason}."
            )

    enough = max(_MIN_OBSERVED, np.ceil((1 - settings.max_missing) * n_samples - 1e-9))
    keep_only(
        facts.observed >= enough, "missing_genes", f"with fewer than {enough:.0f} of {n_samples:,} values present"
    )
    keep_only(facts.varies, "constant_genes", "with the same value in every sample")
    seen = f"reaching {counts.MIN_COUNT} counts" if transform == "counts" and not shallow else "detected"
    needed = counts.samples_needed(n_samples, shallow=shallow or transform == "log")
    keep_only(facts.expressed, "low_expression", f"{seen} in fewer than {needed:,} samples")
    most = settings.variable_genes or max(2, MAX_VALUES // n_samples)
    if keep.sum() > most:
        chosen = np.array([gene in (regulators or ()) for gene in matrix.genes])
        chosen[np.argsort(-np.where(keep, facts.variance, -1), kind="stable")[:most]] = True
        why = "" if settings.variable_genes else ", to bound memory (variable_genes changes this)"
        keep_only(chosen, "less_variable", f"outside the {most:,} most variable{why}")

    kept = matrix.with_genes(np.flatnonzero(keep))
    values, start = np.empty(kept.shape, dtype=np.float32), 0
    for part in kept.parts():
        values[start : start + len(part)] = _transformed(part, transform, factors)
        start += len(part)
    if transform == "counts":
        counts.remove_depth_trend(values, factors)
        _report_depth(kept, factors, divisor, history)
    elif transform == "log":
        value = "value" if found.unit == 1 else f"value / {found.unit:g}"
        history.step("log", f"Took log2({value} + 1).", kept.shape)
    depths = factors if transform == "counts" else None
    if depths is None and settings.transform != "none" and (depths := correct_loading(values, found)) is not None:
        what = "each gene's trend with the cells' depth" if found.sparse else "the samples' unequal loading"
        done = f"Removed {what} ({depths.min():.2g} to {depths.max():.2g} times the typical one)."
        history.step("loading", done, kept.shape)
        history.tell("loading_corrected", f"{done} Set transform=none if the data was normalised to spike-ins.")
    if missing := int((n_samples - facts.observed[keep]).sum()):
        history.tell(
            "missing_values",
            f"{counted(missing, 'value')} ({missing / values.size:.1%}) are missing. They are not filled in here: "
            "each method deals with them in its own way.",
        )
    return replace(kept, values=values, depths=depths)


def _transformed(part: Floats, transform: str, factors: Floats) -> Floats:
    return part if transform == "none" else np.log2(part / factors + 1)


def _measure(matrix: Matrix, transform: str, factors: Floats, *, shallow: bool) -> _GeneFacts:
    observed, varies, expressed, variance = [], [], [], []
    for part in matrix.parts():
        missing = np.isnan(part)
        observed.append(part.shape[1] - missing.sum(axis=1))
        values = _transformed(part, transform, factors)
        varies.append(_varies(part) & _varies(values))
        if transform == "none":
            expressed.append(np.ones(len(part), dtype=bool))
        else:
            expressed.append(counts.expressed(part, factors, shallow=shallow or transform == "log"))
        present = np.maximum(observed[-1], 1)
        values = np.where(missing, 0, values).astype(np.float64)
        variance.append(np.einsum("ij,ij->i", values, values) / present - (values.sum(axis=1) / present) ** 2)
    return _GeneFacts(*map(np.concatenate, (observed, varies, expressed, variance)))


def _varies(rows: Floats) -> Bools:
    return np.asarray(np.fmax.reduce(rows, axis=1) > np.fmin.reduce(rows, axis=1))


def _refuse_negative(matrix: Matrix, transform: str) -> None:
    start = 0
    for part in matrix.parts():
        if (part < 0).any():
            row, sample = np.argwhere(part < 0)[0]
            raise InputError(
                f"transform={transform} needs values of zero or more, but gene {matrix.genes[start + row]} is "
                f"{part[row, sample]:g} in sample {matrix.samples[sample]}. The data may be logged already."
            )
        start += len(part)


def _report_depth(matrix: Matrix, factors: Floats, divisor: str, history: History) -> None:
    history.step(
        "depth",
        f"Divided the counts by {divisor} ({factors.min():.2g} to {factors.max():.2g}), took log2(count + 1) and "
        "removed the remaining trend with depth.",
        matrix.shape,
    )
    if len(matrix.genes) < _FEW_GENES_FOR_DEPTH:
        history.warn(
            "depth_from_few_genes",
            f"Depth was estimated from only {len(matrix.genes)} genes, which can hide or invent links among them. "
            "Give the whole count table, or normalise it first and set transform=log.",
        )
