"""How noisy each library is, beside the typical one, and how much of that its depth explains."""

from dataclasses import dataclass

import numpy as np

from regloom.core.arrays import Bools, Floats
from regloom.quality.design import Projection, SampleDesign

DEGRADED_FROM = 4.0
"""Times the typical variance, after allowing for depth. See benchmarks/quality.py."""
_FEW_REPLICATES = 3
"""Few replicates may agree unusually well, so that limit is doubled at this many degrees of freedom."""
_DEVIATIONS = 4.0
"""Where sound samples differ in noise, as patients do, a degraded one must also stand this far out of their spread."""
_MAD_TO_DEVIATION = 1.4826
_MOST_SET_ASIDE = 40
_MOST_EFFECTS = 8
_QUANTILE = 0.75
_MANY_SAMPLES = 20
_TIE = 0.98


@dataclass(frozen=True)
class Noise:
    relative: Floats
    """(n_samples,) each one's variance over the typical sample's. NaN for one that has no replicate."""
    degraded: Bools


def measure_noise(profiles: Floats, design: SampleDesign, expected: Floats) -> Noise:
    """`profiles` is (n_genes, n_samples), and `expected` the relative variance that each sample's depth would give.

    A noisy sample inflates the residuals of its replicates too. So the worst few are set aside one by one, and each is
    then measured against the rest, which also keeps two bad libraries from hiding each other.
    """
    terms, count = design.terms(), profiles.shape[1]
    kept, aside = np.ones(count, dtype=bool), list[int]()
    most = min(_MOST_SET_ASIDE, max(2, count // 4))
    while len(aside) < most and (worst := _worst(profiles, terms, design, kept)) is not None:
        kept[worst] = False
        aside.append(worst)
    while True:
        relative = _relative_variances(profiles, terms, kept)
        # A sample that only looks wrong within its donor or batch has a wrong label there, and a sound library.
        unblocked = _relative_variances(profiles, design.group_terms(), kept)
        excess = relative / np.maximum(expected, 1)
        limits = _limits(excess, design, kept, Projection.of(terms[kept]).degrees_of_freedom)
        degraded = ~kept & (excess > limits) & (unblocked > np.sqrt(DEGRADED_FROM))
        if (kept | degraded).all():
            return Noise(relative, degraded)
        kept = ~degraded


def _variances(residuals: Floats) -> Floats:
    """From an upper quantile of the residuals' sizes, which genes that differ for a biological reason move little."""
    place = int(_QUANTILE * len(residuals))
    return np.asarray(np.partition(np.abs(residuals.T, order="C"), place)[:, place] ** 2)


def _own_variances(profiles: Floats, terms: Floats) -> Floats:
    projection = Projection.of(terms)
    return _variances(projection.residuals(profiles)) / projection.residual_shares


def _worst(profiles: Floats, terms: Floats, design: SampleDesign, kept: Bools) -> int | None:
    """The noisiest of the kept samples, if it stands out at all and the rest still have replicates."""
    rows, values = np.flatnonzero(kept), profiles[:, kept]
    if Projection.of(terms[kept]).degrees_of_freedom < 2:
        return None
    variances = _own_variances(values, terms[kept])
    # Among few samples, a bad one raises the median too.
    usual = np.nanmedian(variances) * DEGRADED_FROM / 2 if len(rows) >= _MANY_SAMPLES else 1.5 * np.nanmin(variances)
    if np.nanmax(variances) < usual:
        return None
    # The two samples of a pair have the same residual. The one that is further from everything else is at fault.
    tied = np.flatnonzero(variances >= _TIE * np.nanmax(variances))
    overall = _variances(values[:, tied] - np.median(values, axis=1, keepdims=True)) if len(tied) > 1 else 0
    in_group = np.nan_to_num(_own_variances(values, design.group_terms()[kept]))[tied] if len(tied) > 1 else 0
    return int(rows[tied[np.argmax(overall + in_group)]])


def _relative_variances(profiles: Floats, terms: Floats, kept: Bools) -> Floats:
    """A sample that is set aside is predicted from the kept ones, less the variance of that prediction.

    One that responds more strongly than its replicates, or less, is not noisy. So differences along the main effects
    of the design do not count.
    """
    projection, variances = Projection.of(terms[kept]), np.full(len(kept), np.nan)
    if not projection.degrees_of_freedom:
        return variances
    fitted = (profiles[:, kept] - profiles[:, kept].mean(axis=1, keepdims=True)) @ projection.basis
    sizes, axes = np.linalg.eigh(fitted.T @ fitted)
    main = np.flatnonzero(sizes > 1e-9 * profiles.size)[-_MOST_EFFECTS:]
    effects = fitted @ axes[:, main] / np.sqrt(sizes[main])
    profiles = profiles - effects @ (effects.T @ profiles)
    variances[kept] = _variances(projection.residuals(profiles[:, kept])) / projection.residual_shares
    typical = float(np.nanmedian(variances)) or np.nan
    rows = terms[~kept] @ projection.to_basis
    errors = profiles[:, ~kept] - profiles[:, kept] @ projection.basis @ rows.T
    variances[~kept] = _variances(errors) - typical * (rows**2).sum(axis=1)
    return np.asarray(variances / typical)


def _limits(excess: Floats, design: SampleDesign, kept: Bools, degrees_of_freedom: int) -> Floats:
    """(n_samples,) the noise above which each is degraded. It is higher in a group that varies more, as tumours do."""
    known = kept & (excess > 0)
    if not known.any():
        return np.full(len(excess), np.inf)
    logged, centres = np.log(np.where(known, excess, 1)), np.zeros(len(excess))
    for group in np.unique(design.groups[known]):
        members = design.groups == group
        centres[members] = np.median(logged[members & known])
    spread = _MAD_TO_DEVIATION * np.median(np.abs(logged - centres)[known])
    least = DEGRADED_FROM * (1 + _FEW_REPLICATES / degrees_of_freedom)
    return np.asarray(np.exp(np.maximum(centres, 0) + max(np.log(least), _DEVIATIONS * spread)))
