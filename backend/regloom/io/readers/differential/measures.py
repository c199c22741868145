"""From the numbers that a program wrote for one contrast to log2 fold changes and signed statistics.

A heading only suggests what a column holds. 'FoldChange' may hold logarithms and 'stat' a likelihood ratio, so the
values are checked against each other.
"""

from collections.abc import Callable, Mapping

import numpy as np

from regloom.core.arrays import Floats
from regloom.core.errors import InputError
from regloom.core.words import quoted
from regloom.io import limits
from regloom.io.readers.differential.headings import Measured, has_signed_statistic
from regloom.io.text.headings import plain

Tell = Callable[[str, str], None]
"""Takes a notice's code and message."""
_INFINITE_RATIO = 1e300
"""Cuffdiff writes infinity as the largest number there is, 1.79769e+308."""
_FEWEST_TO_JUDGE = 20
"""With fewer values between 0 and 1, the heading is believed."""
_CLEAR_TREND = 0.3
"""A rank correlation between the size of a change and its p-value that few real tables fall short of."""
_RARE = 0.02
"""So few negative values among ratios may be placeholders, such as -1 for untested."""


def standard_measures(
    written: Mapping[str, Floats], headings: Measured, direction: Floats | None, tell: Tell
) -> dict[str, Floats]:
    """`fold_change` (log2), a signed `statistic`, `p_value`, `adjusted` and `mean` (log2), NaN where not known.

    `direction` is 1 or -1 for each row, from a column that says 'up' or 'down'.
    """
    unknown = np.full(len(next(iter(written.values()))), np.nan)
    p_value, adjusted = (_probabilities(written, headings, name, unknown) for name in ("p_value", "adjusted"))
    statistic = _finite(written.get("statistic", unknown))
    if "error" in written:
        statistic = _finite(written["natural_log_change"] / np.where(written["error"] > 0, written["error"], np.nan))
    significance = adjusted if np.isnan(p_value).all() else p_value
    change = _finite(_log2_change(written, headings, statistic, significance, tell))
    is_signed = (statistic < 0).any() or "error" in written
    if not (change < 0).any() and (is_signed or direction is not None):
        change = change * (np.sign(statistic) if is_signed or direction is None else direction)  # It was a size.
    if not is_signed and not _only_rises(statistic, change, headings):
        signs = direction if np.isnan(change).all() else np.sign(change)
        if signs is None and not np.isnan(statistic).all():
            raise InputError(
                f"{quoted(headings['statistic'])} is never negative, as a likelihood ratio or an F is not, and there "
                "is no fold change. So the table does not say which genes go up and which down. Export a comparison "
                "of two groups, with its log fold changes."
            )
        statistic = unknown if signs is None else _z_values(p_value) * signs
    missing = np.isnan(statistic) & ~np.isnan(change) & ~np.isnan(p_value)
    if missing.any():  # Cuffdiff has no statistic for a gene that is absent on one side.
        statistic = np.where(missing, _z_values(p_value) * np.sign(change), statistic)
    mean = _log2_mean(written["mean"], headings["mean"]) if "mean" in written else unknown
    return {"fold_change": change, "statistic": statistic, "p_value": p_value, "adjusted": adjusted, "mean": mean}


def _only_rises(statistic: Floats, change: Floats, headings: Measured) -> bool:
    """Whether a t or z without negative values is that of a table cut to its rising genes, and not an absolute one."""
    if not has_signed_statistic(headings) or (change < 0).any() or np.isnan(statistic).all():
        return False
    return bool(not np.isnan(change).all() or np.nanmin(statistic) > 1)


def _probabilities(written: Mapping[str, Floats], headings: Measured, name: str, unknown: Floats) -> Floats:
    values = written.get(name, unknown)
    if (outside := values[(values < 0) | (values > 1)]).size:
        raise InputError(
            f"{quoted(headings[name])} should hold p-values, from 0 to 1, but holds {outside[0]:g}. If those are "
            "logarithms, say so in the heading (-log10 p)."
        )
    return values


def _log2_change(
    written: Mapping[str, Floats], headings: Measured, statistic: Floats, significance: Floats, tell: Tell
) -> Floats:
    measure = next((name for name in ("fold_change", "ratio", "natural_log_change", "effect") if name in written), None)
    if measure is None:
        return np.full(len(statistic), np.nan)
    values, heading = written[measure], quoted(headings[measure])
    if measure in ("natural_log_change", "effect"):
        return values if measure == "effect" else values / np.log(2)
    are_ratios = _are_ratios(values, statistic, significance, heading, headed_so=measure == "ratio")
    if are_ratios != (measure == "ratio"):
        held = "ratios, which were logged" if are_ratios else "logarithms already, which were not logged again"
        tell("fold_change_scale", f"Despite its heading, {heading} holds {held}.")
    if not are_ratios:
        return values
    with np.errstate(divide="ignore"):
        sizes = np.log2(np.where(np.abs(values) >= _INFINITE_RATIO, np.inf, np.abs(values)))
    return np.asarray(np.where(values < 0, -sizes, sizes))  # A halving is 0.5 to some programs, and -2 to others.


def _are_ratios(values: Floats, statistic: Floats, significance: Floats, heading: str, *, headed_so: bool) -> bool:
    """The values between 0 and 1 tell: they are falls if they are ratios, and small rises if they are logarithms."""
    small, negative = (values > 0) & (values < 1), values < 0
    if negative.any():
        if headed_so and negative.sum() < _RARE * small.sum() and (values[negative] <= -1).all():
            raise InputError(
                f"{heading} looks like ratios, but has negative values too, such as {values[negative][0]:g}. Leave "
                "those cells empty, or head the column log2FC if it holds logarithms."
            )
        return headed_so and not (small.any() or (values[negative] > -1).any())
    if (statistic < 0).any():
        falls = statistic < 0
        return bool(small.any() and np.mean(values[falls] < 1) > 0.9 and np.mean(values[statistic > 0] >= 1) > 0.9)
    judged = small & ~np.isnan(significance)
    if judged.sum() < _FEWEST_TO_JUDGE or np.ptp(significance[judged]) == 0 or np.ptp(values[judged]) == 0:
        return headed_so
    # Ratios are least significant near 1, and logarithms near 0.
    ranks = [np.searchsorted(np.sort(column[judged]), column[judged]) for column in (values, significance)]
    trend = np.corrcoef(ranks[0], ranks[1])[0, 1]
    return bool(trend > 0) if abs(trend) > max(_CLEAR_TREND, 4 / np.sqrt(judged.sum())) else headed_so


def _finite(values: Floats) -> Floats:
    """An infinite value, of a gene that is absent on one side, becomes the largest finite one."""
    largest = np.abs(values[np.abs(values) < limits.MAX_MAGNITUDE]).max(initial=1)
    return np.asarray(np.clip(values, -largest, largest))


def _z_values(p_value: Floats) -> Floats:
    from scipy.special import ndtri  # Late, since recognising a file does not need it.

    return np.asarray(-ndtri(np.clip(p_value, 1e-300, 1) / 2))


def _log2_mean(values: Floats, heading: str) -> Floats:
    if "basemean" in plain(heading):
        return np.asarray(np.log2(np.maximum(values, 0) + 1))
    return values / np.log(2) if "meanobs" in plain(heading) else values
