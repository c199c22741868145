"""What the user decided about the design, as columns of the table."""

from collections.abc import Sequence
from dataclasses import dataclass

from regloom.core.design_spec import Role
from regloom.core.errors import InputError
from regloom.core.words import listed, quoted
from regloom.prepare.sample_table import Column, SampleTable
from regloom.regulons.design import formulas
from regloom.regulons.design.adjustments import Adjustment, is_linear
from regloom.regulons.design.asked import asked_columns
from regloom.regulons.design.formulas import Formula
from regloom.regulons.design.search import UNNAMED
from regloom.regulons.settings import ActivitySettings


@dataclass(frozen=True)
class Choices:
    roles: dict[str, Role]
    """Of every column that a setting names."""
    contrasts: tuple[str, ...] | None
    """As written. None if the design is to decide, and empty for no contrast."""
    compared: Sequence[Column]
    """Columns that were given the role of a contrast, besides those."""
    by: Column | None
    replicate: Column | None
    adjustments: Sequence[Adjustment]
    finds_blocks: bool
    pseudotime: Column | None
    formula: Formula | None
    leaves_contrasts_open: bool
    """The setting `by` alone asks for markers. The role of that name leaves the obvious contrasts in place."""

    @property
    def has_random_term(self) -> bool:
        return self.formula is not None and self.formula.replicate is not None

    def adjustments_beside(self, compared: Sequence[str]) -> list[Adjustment]:
        named = [one for one in self.adjustments if one.columns[0] not in compared]
        return named + (self.formula.adjustments(compared) if self.formula else [])

    @classmethod
    def of(cls, settings: ActivitySettings, table: SampleTable) -> "Choices":
        if settings.design and settings.blocks:
            raise InputError("Give either a design or blocks: the design's formula already says what to adjust for.")
        given = _Given(table, {_heading(table, name): role for name, role in settings.roles.items()})
        formula = formulas.parse(settings.design, table) if settings.design else None
        singles: dict[Role, Column | None] = {
            "by": given.only("by", settings.by, "compare by"),
            "replicate": given.only(
                "replicate", settings.donor, "take replicates from", formula.replicate if formula else None
            ),
            "pseudotime": given.only("pseudotime", settings.pseudotime, "order the cells by"),
        }
        blocks = () if _is_none(settings.blocks, table) else settings.blocks
        lines = {column: is_linear(column) for column in (table.named(name, "adjust for") for name in blocks)}
        lines |= dict.fromkeys(given.having("block"), False) | dict.fromkeys(given.having("covariate"), True)
        contrasts = () if _is_none(settings.contrasts, table) else settings.contrasts or None
        roles = _adjusting(table, lines, formula)
        roles |= {one.name: "contrast" for one in asked_columns(contrasts or (), table)}
        roles |= {one.name: role for role, one in singles.items() if one}
        return cls(
            given.with_roles(roles),
            contrasts,
            given.having("contrast"),
            singles["by"],
            singles["replicate"],
            [Adjustment((one.name,), linear, insisted=True) for one, linear in lines.items()],
            not (settings.blocks or formula),
            singles["pseudotime"],
            formula,
            not (settings.contrasts or formula or settings.by),
        )


@dataclass(frozen=True)
class _Given:
    """The setting `roles`."""

    table: SampleTable
    roles: dict[str, Role]

    def having(self, role: Role) -> list[Column]:
        return [self.table[name] for name, own in self.roles.items() if own == role and name != UNNAMED]

    def only(self, role: Role, name: str | None, purpose: str, other: Column | None = None) -> Column | None:
        """The one column that has a role, here or by the `name` in another setting."""
        named = self.table.named(name, purpose) if name else None
        fits = list(dict.fromkeys(filter(None, (named, *self.having(role), other))))
        if fits[1:]:
            raise InputError(f"Only one column can have the role {role}, but {listed(one.name for one in fits)} do.")
        return fits[0] if fits else None

    def with_roles(self, others: dict[str, Role]) -> dict[str, Role]:
        if clash := next((name for name, role in self.roles.items() if role == "unused" and name in others), None):
            raise InputError(f"{quoted(clash)} has the role unused, but another setting uses it.")
        if self.roles.get(UNNAMED, "unused") not in ("unused", "replicate"):
            raise InputError(f"The {UNNAMED} can only be replicates, or unused. For more, add them to the sheet.")
        return others | self.roles


def _heading(table: SampleTable, name: str) -> str:
    return name if name == UNNAMED else table.named(name, "give a role to").name


def _adjusting(table: SampleTable, lines: dict[Column, bool], formula: Formula | None) -> dict[str, Role]:
    """The roles of the columns that are named as blocks or covariates, or in the formula."""
    every = [*lines.items(), *((one.column, one.linear) for term in (formula.terms if formula else ()) for one in term)]
    return {
        (table.derived[column.name].sources[0] if column.name in table.derived else column.name): "covariate"
        if linear
        else "block"
        for column, linear in every
    }


def _is_none(texts: Sequence[str], table: SampleTable) -> bool:
    return tuple(text.lower() for text in texts) == ("none",) and texts[0] not in table
