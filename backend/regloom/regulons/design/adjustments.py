"""Which columns a model adjusts for.

A batch or a set condition that crosses the contrast always is a block. Any other column must explain expression within
the compared groups. One that only differs between them would take the contrast's effect with it, and is named instead.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import betainc

from regloom.core.arrays import Bools, Floats
from regloom.core.words import examples, quoted
from regloom.io.text.headings import plain
from regloom.prepare.sample_table import Column
from regloom.regulons.comparisons import LinearModel
from regloom.regulons.design.groups import renumbered
from regloom.regulons.design.probe import Trial
from regloom.regulons.design.resolution import averaging, indicator_terms, linear_terms, slope_terms
from regloom.regulons.design.search import LEVEL, Search
from regloom.stats.design import groups_of, n_levels, nested

_TRACKING_LEVEL = 0.05
_CLOSE_INFLATION = 2.0
"""A column tracks a contrast if the two are associated at that level, or if adjusting for it would double the
contrast's variance."""
_LEAST_INFLATION = 1.1
"""Adjusting for a column that raises the variance by less cannot explain a regulator away."""
_FEWEST_LEFT = 4
"""Degrees of freedom that must remain beside a column that tracks the contrast. Half of them must, too."""


@dataclass(frozen=True)
class Adjustment:
    columns: tuple[str, ...]
    """One, or those of an interaction."""
    linear: bool = False
    insisted: bool = False
    """The user named it, so it is not second-guessed."""
    tracking: bool = False


def is_linear(column: Column) -> bool:
    """Whether a column is adjusted for by a straight line: it holds over three numbers, and they label no groups."""
    if column.amounts is None or column.type == "times":
        return column.type == "times" and not column.repeats
    return column.type == "numbers" or (len(column.levels) > 3 and (not column.hint or not column.repeats))


@dataclass(frozen=True, eq=False)
class _Candidate:
    column: Column
    linear: bool
    search: Search
    plain: LinearModel
    """The sides alone, with a row for each replicate."""

    @cached_property
    def terms(self) -> Floats:
        return linear_terms(self.column.values) if self.linear else indicator_terms(self.column.codes)

    @cached_property
    def _with_it(self) -> LinearModel:
        plain = self.plain
        terms = np.hstack([plain.terms, averaging(plain.units) @ self.terms])
        return LinearModel(plain.units, plain.groups, plain.n_groups, terms, plain.sloped)

    @cached_property
    def inflation(self) -> Floats:
        """(n_contrasts,) by what factor it raises each one's variance, or NaN where the two are confounded."""
        before, after = (
            model.least_squares.unit_variances(model.vectors(self.search.contrasts))
            for model in (self.plain, self._with_it)
        )
        return np.where(np.isnan(before), 1, after / before)

    @property
    def confounded(self) -> Bools:
        return np.isnan(self.inflation)

    @property
    def n_terms(self) -> int:
        return self.plain.least_squares.degrees_of_freedom - self._with_it.least_squares.degrees_of_freedom

    @cached_property
    def tracks(self) -> bool:
        """One over the inflation is the share of the contrast that the column leaves, which has a beta distribution."""
        most, left = np.nan_to_num(self.inflation, nan=1).max(), self._with_it.least_squares.degrees_of_freedom
        chance = betainc((left + 1) / 2, self.n_terms / 2, min(1 / most, 1)) if self.n_terms else 1
        return bool(most >= _CLOSE_INFLATION or chance * len(self.inflation) <= _TRACKING_LEVEL)

    def adjustment(self, *, insisted: bool = False) -> Adjustment:
        tracking = np.nan_to_num(self.inflation, nan=1).max() >= _LEAST_INFLATION
        return Adjustment((self.column.name,), self.linear, insisted, bool(tracking))


def _plain_model(search: Search, replicate: Column | None) -> LinearModel:
    sides = search.sides
    units = search.resolver.units(sides, replicate.name if replicate else "")
    firsts = np.unique(units, return_index=True)[1][int(units.min() < 0) :]
    return LinearModel(units, sides.codes[firsts], sides.count, slope_terms(sides, firsts), sides.along is not None)


def find_adjustments(
    search: Search, replicate: Column | None, named: Sequence[Adjustment], *, automatic: bool
) -> tuple[list[Adjustment], Trial]:
    """Those that the user `named`, and then any that the design or the values call for; and the model with them all."""
    plain, trial = _plain_model(search, replicate), search.trial(replicate)
    chosen = []
    for one in named:
        candidate = _Candidate(search.table[one.columns[0]], one.linear, search, plain)
        chosen.append(one if one.columns[1:] else candidate.adjustment(insisted=True))
        trial = trial.with_terms(candidate.terms)
    certain, doubtful = _candidates(search, replicate, plain, trial, automatic=automatic)
    trial = trial.with_terms(np.hstack([trial.terms[:, :0], *(one.terms for one in certain)]))
    explaining, trial = _explaining(search, doubtful, trial, replicate) if automatic else ([], trial)
    for candidate in (one for one in doubtful if one not in explaining):
        _note_unused(candidate, automatic=automatic)
    chosen += [one.adjustment() for one in (*certain, *explaining)]
    search.findings.from_values |= {one.column.name for one in explaining}
    search.findings.tried |= {one.columns[0] for one in chosen}
    return chosen, trial


def _candidates(
    search: Search, replicate: Column | None, plain: LinearModel, trial: Trial, *, automatic: bool
) -> tuple[list[_Candidate], list[_Candidate]]:
    """The columns that are blocks whatever the values, batches first; and those that the values must speak for."""
    owners = search.table.sources_of(replicate.name)[:1] if replicate else []
    columns = [one for one in search.columns if one.name not in owners and _may_adjust(search, one, trial)]
    certain, doubtful = [], []
    for column in sorted(columns if len(plain.groups) else [], key=lambda one: one.hint != "batch"):
        candidate = _Candidate(column, _is_measured(column), search, plain)
        if automatic and column.hint == "batch" and not candidate.linear:
            search.findings.reasons[column.name] = "Its heading says that it is a batch."
            certain.append(candidate)
        elif candidate.confounded.all() or not candidate.n_terms:
            _note_confounding(candidate)
        elif automatic and column.is_set and not candidate.tracks:
            search.findings.reasons[column.name] = "It is a condition that crosses the contrast."
            certain.append(candidate)
        elif not search.of_cell_types:
            doubtful.append(candidate)
    return certain, doubtful


def _is_measured(column: Column) -> bool:
    return column.type == "numbers" or (column.type == "doses" and not column.repeats)


def _may_adjust(search: Search, column: Column, trial: Trial) -> bool:
    reasons = search.findings.reasons
    if column.type in ("identifiers", "text", "constant") or not (column.repeats or _is_measured(column)):
        return False
    if column.hint in ("cluster", "label", "pseudotime") or (search.of_cells and column.hint == "cell_type"):
        reasons[column.name] = "It describes the samples' state, which is a result and no part of the design."
    elif len(column.present(search.used)) < 2 and not (column.codes[search.used] < 0).any():
        reasons[column.name] = "It is the same in all the compared samples."
    elif not search.is_constant_in(trial.units, column) and (search.of_cells or not _is_measured(column)):
        reasons[column.name] = "It varies within a replicate, over which it is averaged."
    else:
        return True
    return False


def _explaining(
    search: Search, candidates: Sequence[_Candidate], trial: Trial, replicate: Column | None
) -> tuple[list[_Candidate], Trial]:
    """Forward selection. A column that is balanced goes first, and a weak one may show only beside a strong."""
    waiting = sorted(candidates, key=lambda one: (one.tracks, one.n_terms, one.column.name))
    level, chosen, most = LEVEL / max(len(waiting), 1), list[_Candidate](), trial.least_squares.degrees_of_freedom
    between = _between_subjects(search, replicate)
    for _ in range(2):
        before = len(chosen)
        for candidate in [one for one in waiting if one not in chosen]:
            of_subjects = between is not None and search.is_constant_in(between.units, candidate.column)
            current = between if between is not None and of_subjects else trial
            larger = current.with_terms(candidate.terms)
            fewest = max(_FEWEST_LEFT, 0 if of_subjects else most / 2) if candidate.tracks else 1 + candidate.linear
            if larger.least_squares.degrees_of_freedom < fewest:
                search.findings.reasons[candidate.column.name] = "Too few degrees of freedom would remain."
            elif current.is_improved_by(larger, level, closely=candidate.tracks):
                chosen.append(candidate)
                between, trial = (larger, trial) if of_subjects else (between, larger)
                search.findings.reasons[candidate.column.name] = (
                    "It differs between the compared groups, and explains expression within them."
                    if candidate.tracks
                    else "It crosses the contrast, and explains expression."
                )
        if len(chosen) in (before, len(waiting)):
            break
    return chosen, trial


def _between_subjects(search: Search, replicate: Column | None) -> Trial | None:
    """Where subjects are blocks, what is constant in each, such as age, can be judged only among their means."""
    if replicate is None or not search.spans(replicate, search.groups.settings):
        return None
    units = renumbered(search.used, groups_of(replicate.codes))
    lowest = np.full(units.max() + 2, search.sides.count)
    np.minimum.at(lowest, units, search.sides.codes)
    firsts = np.unique(units, return_index=True)[1][units]
    terms = (
        np.nan_to_num(search.sides.along)[firsts, None] if search.sides.along is not None else np.empty((len(units), 0))
    )
    return Trial(search.probe, renumbered(search.used, lowest[units]), units, terms)


def _note_unused(candidate: _Candidate, *, automatic: bool) -> None:
    name, findings = candidate.column.name, candidate.search.findings
    idle = "It explains no more of the expression within the compared groups than chance would."
    reason = findings.reasons.setdefault(name, idle if automatic else "It is not among the blocks that were given.")
    if candidate.tracks and name not in findings.cautions:
        findings.cautions[name] = (
            f"{quoted(name)} differs between the compared groups too, so it may account for what was found. It is "
            f"not adjusted for: {reason[0].lower()}{reason[1:]}"
        )


def _note_confounding(candidate: _Candidate) -> None:
    """Of a column that cannot be adjusted for, because it is constant in each group or has its levels within them."""
    column, search = candidate.column, candidate.search
    reasons, sides, own = search.findings.reasons, search.sides.settings[search.used], column.codes[search.used]
    affected = [one.name for one, is_so in zip(search.contrasts, candidate.confounded, strict=True) if is_so]
    if not nested(sides, own):
        lacking = any(not column.present(search.contrasts[0].side(sign)) for sign in (1, -1))
        kind = (
            "It is a condition that divides the groups further." if column.is_set else "It divides the groups further."
        )
        reasons.setdefault(column.name, "It has values on one side only." if lacking else kind)
        if column.is_set and not lacking and not search.of_cells and _has_unlike_levels(search, column):
            search.findings.cautions[column.name] = (
                f"The levels of {quoted(column.name)} differ within the compared groups. They were taken for "
                "conditions, whose samples count one by one. If each is one subject, give it the role replicate."
            )
        return
    same = n_levels(groups_of(own)) == n_levels(sides) or len(np.unique(own)) == n_levels(sides)
    if not affected or (_restates_labels(search, column) if same else column.is_set or column.control[1]):
        reasons[column.name] = "It only describes the compared groups."
        return
    reasons[column.name] = "It is the same split as the contrast." if same else "It is the same throughout each group."
    what = quoted(search.contrasts[0].column) if same else f"the contrast in {examples(affected, 3)}"
    search.findings.cautions[column.name] = (
        f"{quoted(column.name)} and {what} divide the samples alike, so their effects cannot be told apart."
    )


def _has_unlike_levels(search: Search, column: Column) -> bool:
    trial = search.trial(None)
    return column.type == "groups" and trial.is_improved_by(trial.divided_by(column.codes), LEVEL)


def _restates_labels(search: Search, column: Column) -> bool:
    """Whether each group's label in a column of the same split holds, or is part of, its label in the contrast."""
    rows = np.unique(search.sides.settings, return_index=True)[1][int(search.sides.settings.min() < 0) :]
    compared = [search.table[name].take(rows).cells for name in search.frame.columns]
    return all(
        any(_is_part(label, own) or _is_part(own, label) for label in labels)
        for own, *labels in zip(column.take(rows).cells, *compared, strict=True)
    )


def _is_part(short: str, long: str) -> bool:
    """As T is of tumour and KO of p53KO. Elsewhere a letter or a digit is part of a label by chance."""
    part, whole = plain(short), plain(long)
    if len(part) > 1 and not part.isdigit():
        return part in whole
    return bool(part) and (part in re.findall(r"\d+", long) if part.isdigit() else whole.startswith(part))
