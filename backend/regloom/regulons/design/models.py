"""A model for each contrast: the replicates and blocks of the study, as far as they suit that contrast.

Contrasts are kept together for as long as they agree, so the work grows with the number of models and not with theirs.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from regloom.core.design_spec import ModelSpec
from regloom.core.words import examples, quoted
from regloom.prepare.sample_table import Column
from regloom.regulons.comparisons import Contrast, UnsupportedContrast
from regloom.regulons.design.adjustments import Adjustment
from regloom.regulons.design.groups import Frame, Groups
from regloom.regulons.design.resolution import Resolver
from regloom.regulons.design.search import Findings
from regloom.stats.design import codes as combined
from regloom.stats.design import groups_of, nested


@dataclass(frozen=True)
class Sharing:
    """Some contrasts, and their model so far."""

    spec: ModelSpec
    contrasts: Sequence[Contrast]
    refusal: UnsupportedContrast | None = None

    def changed(self, contrasts: Sequence[Contrast] | None = None, **fields: Any) -> "Sharing":
        return Sharing(self.spec.model_copy(update=fields), self.contrasts if contrasts is None else contrasts)


@dataclass(frozen=True)
class Modeller:
    resolver: Resolver
    findings: Findings
    screen: bool = False

    def models(
        self,
        frame: Frame,
        contrasts: Sequence[Contrast],
        replicate: Column | None,
        adjustments: Sequence[Adjustment],
        *,
        pairs: bool,
    ) -> list[Sharing]:
        """With `pairs`, replicates that are on both sides of a contrast are its blocks too."""
        spec = ModelSpec(factors=frame.factors, slope=frame.slope, where=dict(frame.where), screen=self.screen)
        every = [Sharing(spec, contrasts)]
        if replicate is None and self.resolver.cells is not None:
            return every
        if replicate is not None:
            every = list(self._with_replicates(every[0].changed(replicate=replicate.name), replicate, pairs=pairs))
        for adjustment in adjustments:
            every = [new for one in every for new in self._adjusted(one, adjustment) if new.contrasts]
        return every

    def _determined(self, sharing: Sharing) -> tuple[np.ndarray, int]:
        """(n_contrasts,) whether the model determines each, and its degrees of freedom."""
        model = self.resolver.linear_model(sharing.spec, sharing.contrasts)
        vectors = model.vectors([self.resolver.among_present(one, model) for one in sharing.contrasts])
        return ~np.isnan(model.least_squares.unit_variances(vectors)), model.least_squares.degrees_of_freedom

    def _with_replicates(self, sharing: Sharing, replicate: Column, *, pairs: bool) -> Iterator[Sharing]:
        groups = self.resolver.groups(Frame.of(sharing.spec))
        units = self.resolver.units(groups, replicate.name)
        used = units >= 0
        if nested(groups_of(replicate.codes)[used], groups.settings[used]) if used.any() else True:
            yield sharing
            return
        blocked = sharing.changed(blocks=(replicate.name,))
        paired = _are_paired(groups, units, replicate, sharing.contrasts) & pairs
        paired &= self._determined(blocked)[0] if paired.any() else False
        if paired.any():
            yield blocked.changed([one for one, is_so in zip(sharing.contrasts, paired, strict=True) if is_so])
        # A donor's samples in other groups, such as at other times, would count as new evidence of the variance.
        apart: dict[bytes, list[Contrast]] = {}
        for one in (one for one, is_so in zip(sharing.contrasts, paired, strict=True) if not is_so):
            apart.setdefault(np.sort(one.members).tobytes(), []).append(one)
        yield from (sharing.changed(alike, only_compared=True) for alike in apart.values())

    def _adjusted(self, sharing: Sharing, adjustment: Adjustment) -> Iterator[Sharing]:
        spec, column = sharing.spec, self.resolver.table[adjustment.columns[0]]
        if sharing.refusal or spec.untested or not self._can_be_term(sharing, adjustment):
            yield sharing
            return
        part = "interactions" if adjustment.columns[1:] else "covariates" if adjustment.linear else "blocks"
        term = adjustment.columns if adjustment.columns[1:] else column.name
        larger = sharing.changed(
            **{part: (*getattr(spec, part), term)}, tracking=spec.tracking + adjustment.columns * adjustment.tracking
        )
        (was_determined, before), (determined, degrees_of_freedom) = self._determined(sharing), self._determined(larger)
        lost = was_determined & ~determined
        adds = degrees_of_freedom < before and (degrees_of_freedom > 0 or adjustment.insisted)
        yield (larger if adds else sharing).changed(
            [one for one, is_so in zip(sharing.contrasts, lost, strict=True) if not is_so]
        )
        for contrast in (one for one, is_so in zip(sharing.contrasts, lost, strict=True) if is_so):
            yield self._confounded(sharing.changed([contrast]), adjustment, column)

    def _can_be_term(self, sharing: Sharing, adjustment: Adjustment) -> bool:
        """Groups that vary within a replicate are averaged over, and a label for each sample says nothing."""
        column = self.resolver.table[adjustment.columns[0]]
        if adjustment.linear or adjustment.columns[1:]:
            return True
        units = self.resolver.units(self.resolver.groups(Frame.of(sharing.spec)), sharing.spec.replicate)
        used = units >= 0
        repeats = len(column.present(used)) < used.sum() or self.resolver.cells is not None
        is_replicate = column.name == sharing.spec.replicate
        return bool(used.any() and repeats and not is_replicate and nested(units[used], column.codes[used]))

    def _confounded(self, sharing: Sharing, adjustment: Adjustment, column: Column) -> Sharing:
        """Of one contrast that a term would leave undetermined."""
        contrast, spec, table = sharing.contrasts[0], sharing.spec, self.resolver.table
        case, control = (column.present(contrast.side(sign)) for sign in (1, -1))
        if min(len(case), len(control)) > 1 and not (adjustment.insisted or adjustment.linear or column.is_set):
            # Several batches on each side are themselves replicates.
            if spec.replicate and len(table[spec.replicate].levels) <= len(column.levels):
                return sharing
            return sharing.changed(replicate=column.name, only_compared=True, blocks=(), tracking=())
        if column.hint != "batch" and not adjustment.insisted:
            said = f"{quoted(column.name)} cannot be told apart from the contrast {quoted(contrast.name)}."
            self.findings.cautions.setdefault(column.name, said)
            return sharing
        name = quoted(":".join(adjustment.columns))
        if self.resolver.cells is not None:
            return sharing.changed(untested=f"it is confounded with {name}")
        sides = [examples(column.levels[code] for code in side) for side in (case, control)]
        where = "" if adjustment.columns[1:] else f"the case is in {sides[0]} and the control in {sides[1]}, so "
        remedy = "do not adjust for it" if adjustment.insisted else "set blocks to none"
        message = (
            f"The contrast {quoted(contrast.name)} is confounded with {name}: {where}the effect of one cannot be told "
            f"from that of the other. Add samples that share a {column.name}. To compare the groups anyway, {remedy}."
        )
        return replace(sharing, refusal=UnsupportedContrast(message))


def _are_paired(groups: Groups, units: np.ndarray, donor: Column, contrasts: Sequence[Contrast]) -> np.ndarray:
    """(n_contrasts,) whether most donors are on both sides. A few pairs are ignored: blocks would lose the rest."""
    rows = np.flatnonzero(units >= 0)
    donors = groups_of(donor.codes)
    rows = rows[np.unique(combined(groups.settings[rows], donors[rows]), return_index=True)[1]]
    owners = np.split(donors[rows], np.searchsorted(groups.codes[rows], np.arange(1, groups.count)))
    known: dict[bytes, bool] = {}
    for one in contrasts:
        if (key := one.members.tobytes()) not in known:
            counts = np.unique(np.concatenate([owners[group] for group in one.members]), return_counts=True)[1]
            known[key] = 2 * int(np.count_nonzero(counts > 1)) >= len(counts) > 0
    return np.array([known[one.members.tobytes()] for one in contrasts])
