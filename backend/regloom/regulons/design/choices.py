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

    @classmethod
    def of(cls, settings: ActivitySettings, table: SampleTable) -> "Choices":
        given = {
            name if name == UNNAMED else table.named(name, "give a role to").name: role
            for name, role in settings.roles.items()
        }

        def having(role: Role) -> list[Column]:
            return [table[name] for name, own in given.items() if own == role and name != UNNAMED]

        def only(role: Role, name: str | None, purpose: str, *more: Column | None) -> Column | None:
            named = [table.named(name, purpose)] if name else []
            fits = list(dict.fromkeys(filter(None, (*named, *having(role), *more))))
            if fits[1:]:
                raise InputError(
                    f"Only one column can have the role {role}, but {listed(one.name for one in fits)} do."
                )
            return fits[0] if fits else None

        if settings.design and settings.blocks:
            raise InputError("Give either a design or blocks: the design's formula already says what to adjust for.")
        formula = formulas.parse(settings.design, table) if settings.design else None
        replicate = only("replicate", settings.donor, "take replicates from", formula.replicate if formula else None)
        by, pseudotime = (
            only("by", settings.by, "compare by"),
            only("pseudotime", settings.pseudotime, "order the cells by"),
        )
        blocks = (
            [] if _is_none(settings.blocks, table) else [table.named(name, "adjust for") for name in settings.blocks]
        )
        lines = {one: is_linear(one) for one in blocks} | dict.fromkeys(having("block"), False)
        lines |= dict.fromkeys(having("covariate"), True)
        contrasts = () if _is_none(settings.contrasts, table) else settings.contrasts or None
        roles: dict[str, Role] = {one.name: "covariate" if linear else "block" for one, linear in lines.items()}
        for factor in (one for term in (formula.terms if formula else ()) for one in term):
            roles[table.sources_of(factor.column.name)[0]] = "covariate" if factor.linear else "block"
        roles |= {one.name: "contrast" for one in asked_columns(contrasts or (), table)}
        singles: dict[Role, Column | None] = {"by": by, "replicate": replicate, "pseudotime": pseudotime}
        roles |= {one.name: role for role, one in singles.items() if one}
        if clash := next((name for name, role in given.items() if role == "unused" and name in roles), None):
            raise InputError(f"{quoted(clash)} has the role unused, but another setting uses it.")
        adjustments = [Adjustment((one.name,), linear, insisted=True) for one, linear in lines.items()]
        finds_blocks = not (settings.blocks or formula)
        return cls(
            roles | given,
            contrasts,
            having("contrast"),
            by,
            replicate,
            adjustments,
            finds_blocks,
            pseudotime,
            formula,
        )


def _is_none(texts: Sequence[str], table: SampleTable) -> bool:
    return tuple(text.lower() for text in texts) == ("none",) and texts[0] not in table
