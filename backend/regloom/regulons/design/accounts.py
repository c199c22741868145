"""An account of every sample column: what it holds, what was done with it, and why."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from regloom.core.design_spec import ColumnAccount, DesignSpec, Role
from regloom.core.record import Notice
from regloom.core.words import counted, joined, quoted, shortened
from regloom.prepare.column_types import stray_labels
from regloom.prepare.sample_table import Column, SampleTable
from regloom.regulons.design.search import Findings

_MOST_ODD_NAMED = 5
_MOST_UNUSED_LINES = 3
"""Further unused columns share a note with those that have the same reason."""
_BY_TYPE = {
    "constant": "It is the same in every sample.",
    "identifiers": "Each sample has a label of its own.",
    "text": "It holds free text.",
}
_COMPARED = {"times": "Its times are compared in their order.", "doses": "Its doses are compared in their order."}
_SLOPED = {"doses": "The trend with its doses is tested."}
_ROLES: dict[Role, str] = {
    "contrast": "compared",
    "by": "the contrasts are made within each level",
    "replicate": "names the replicates",
    "block": "adjusted for, as a block",
    "covariate": "adjusted for, as a straight line",
    "pseudotime": "orders the cells",
    "unused": "not used",
}


def roles_in(spec: DesignSpec, table: SampleTable) -> dict[str, Role]:
    """Of the sheet's columns that the design uses. Of several roles, the first in `_ROLES` is given."""
    uses: list[tuple[Role, str]] = [("pseudotime", spec.pseudotime)] if spec.pseudotime else []
    uses += [("block", name) for name in spec.pseudotime_blocks]
    for model in spec.models:
        uses += [("contrast", name) for name in (*model.factors, model.slope) if name]
        uses += [("by", name) for name in model.where]
        uses += [("replicate", model.replicate)] if model.replicate else []
        uses += [("block", name) for name in (*model.blocks, *(name for term in model.interactions for name in term))]
        uses += [("covariate", name) for name in model.covariates]
    roles: dict[str, Role] = {spec.pseudotime: "pseudotime"}
    for role, name in sorted(set(uses), key=lambda use: (list(_ROLES).index(use[0]), use[1])):
        sources = table.sources_of(name)
        # Of 'mouse within genotype', only the mouse names the replicates.
        for source in sources if role == "contrast" else sources[:1]:
            roles.setdefault(source, role)
    return roles


def accounts(
    spec: DesignSpec, table: SampleTable, searched: SampleTable, chosen: Mapping[str, Role], findings: Findings
) -> tuple[ColumnAccount, ...]:
    """`table` has every sample or cell, and `searched` the columns that the proposal derived."""
    roles = roles_in(spec, searched)
    paired = {searched.sources_of(model.replicate)[0] for model in spec.models if model.replicate in model.blocks}
    sloped = {searched.sources_of(model.slope)[-1] for model in spec.models if model.slope}
    unnamed = [searched[name] for name, recipe in searched.derived.items() if not recipe.sources]
    made = []
    for column in (*(one for one in table.given if one.name not in table.made), *unnamed):
        name, role = column.name, roles.get(column.name, "unused")
        sentences = [_reason(column, role, chosen.get(name), findings, compares=bool(spec.contrasts))]
        if role == "contrast" and name in sloped:
            sentences = [_SLOPED.get(column.type, "The change with each unit of it is tested.")]
        if role == "replicate":
            lacking = searched.get(name, column).codes.min() < 0 and len(searched.samples) == len(table.samples)
            sentences += _as_replicates(findings.readings.get(name), paired=name in paired, lacking=bool(lacking))
        odd = [f"{quoted(cell)} ({shortened(table.samples[row])})" for row, cell in column.odd[:_MOST_ODD_NAMED]]
        if strays := stray_labels(column.levels) if column.type == "groups" and role != "unused" else []:
            sentences.append(f"It is read as groups, since it holds {joined(list(map(quoted, strays)))} among amounts.")
        made.append(
            ColumnAccount(
                name=name,
                type=column.type,
                role=role,
                reason=" ".join(sentences),
                chosen=name in chosen,
                from_values=role != "unused" and name in findings.from_values,
                levels=len(column.levels),
                missing=int(np.count_nonzero(column.codes < 0)),
                odd_cells=tuple(odd),
                caution=findings.cautions.get(name, ""),
            )
        )
    return tuple(made)


def _as_replicates(reading: str | None, *, paired: bool, lacking: bool) -> list[str]:
    """What it means that a column names the replicates. `reading` says how numbers that restart were read."""
    sentences = (
        "Samples that share its value within a group count as one.",
        "Each that is on both sides is compared with itself." if paired else None,
        "A sample without a value is a replicate of its own." if lacking else None,
        reading,
    )
    return [sentence for sentence in sentences if sentence is not None]


def brought_up_to_date(spec: DesignSpec, table: SampleTable) -> tuple[ColumnAccount, ...]:
    """The accounts of a given design. Its own reasons stand for the columns that still have the same role."""
    earlier, made = {one.name: one for one in spec.columns}, []
    for account in accounts(spec, table, table, {}, Findings()):
        old = earlier.get(account.name)
        words = {"reason": "As the given design has it."}
        if old and old.role == account.role:
            words = old.model_dump(include={"reason", "caution", "from_values"})
        made.append(account.model_copy(update=words))
    return tuple(made)


def _reason(column: Column, role: Role, chosen: Role | None, findings: Findings, *, compares: bool) -> str:
    if role == "contrast":
        return _COMPARED.get(column.type, "Its levels are the groups that are compared.")
    if chosen == role or (chosen and role != "unused"):
        return "As asked."
    if role in ("by", "pseudotime"):
        return "Its heading says that it holds " + (
            "pseudotime." if role == "pseudotime" else "tissues, lines or types."
        )
    if role != "unused":
        return findings.reasons.get(column.name, "Its heading says that it is a donor or a batch.")
    if column.type in _BY_TYPE:
        return _BY_TYPE[column.type]
    if not compares:
        return "No groups are compared."
    if chosen or column.name in findings.tried:
        return "It adds nothing to the model, varies within a replicate, or would leave no degree of freedom."
    return findings.reasons.get(column.name, "It adds nothing to the model.")


def notices(columns: Sequence[ColumnAccount]) -> Iterator[Notice]:
    """A note on each column, and a warning for what the user should check."""
    unused = [one for one in columns if one.role == "unused" and not one.caution and not one.odd_cells]
    shared: dict[str, list[ColumnAccount]] = {}
    for one in unused if len(unused) > _MOST_UNUSED_LINES else ():
        shared.setdefault(one.reason, []).append(one)
    for one in columns:
        if not shared or one not in unused:
            yield Notice(code="column", message=f"Column {_described(one)}: {_ROLES[one.role]}. {one.reason}")
        if one.odd_cells:
            effect = {"contrast": ", so no contrast uses such a sample", "covariate": ", and is given the mean"}
            message = (
                f"In {quoted(one.name)}, which holds {one.type}, {joined(one.odd_cells)} cannot be read as one of them "
                f"and counts as missing{effect.get(one.role, '')}. Correct it in the sheet."
            )
            yield Notice(code="odd_cells", message=message, level="info" if one.role == "unused" else "warning")
        if one.caution:
            yield Notice(code="column_caution", message=one.caution, level="warning")
    for reason, alike in shared.items():
        yield Notice(code="column", message=f"Not used: {joined(list(map(_described, alike)))}. {reason}")


def _described(account: ColumnAccount) -> str:
    kind = counted(account.levels, "group") if account.type == "groups" else account.type
    return f"{quoted(account.name)} ({kind}{f', {account.missing:,} missing' if account.missing else ''})"
