"""What a data set can answer, judged from its size and its sample columns before anything runs."""

from typing import Literal

from pydantic import JsonValue

from regloom.core.errors import InputError
from regloom.core.record import Model
from regloom.core.words import counted, shortened
from regloom.io.tables import GeneTable
from regloom.pipeline.choosing import FEW_SAMPLES
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.prepare.matrix import Matrix
from regloom.prepare.orientation import oriented
from regloom.prepare.sample_table import SampleTable
from regloom.prepare.samples import sample_columns
from regloom.prepare.scale import survey
from regloom.prepare.settings import Preparation
from regloom.prepare.units import holds_cells, probed
from regloom.regulons.comparisons import Contrast
from regloom.regulons.design.planning import plan_design
from regloom.regulons.design.probe import NO_VALUES
from regloom.regulons.naming import with_design_in_names
from regloom.regulons.settings import ActivitySettings

_REFUSED = "The samples have groups, but their design needs a correction first."
_NOTHING_COMPARED = "The samples show nothing obvious to compare. Say what to compare, in the design."


class Answerable(Model):
    """A question that the data suits."""

    name: Literal["response", "cell_types", "network", "dynamics"]
    """The first two are answered by regulator activity, which needs a prior, and the others by inference."""
    reason: str
    settings: dict[str, JsonValue] = {}  # noqa: RUF012
    """Of the activity run that answers it."""


def answerable(inputs: Inputs, preparation: Preparation) -> tuple[Answerable, ...]:
    """The best suited comes first."""
    if isinstance(inputs.expression, GeneTable):
        return (Answerable(name="response", reason="Ranks regulators by the changes in your table."),)
    expression = oriented(inputs, History())
    columns, count = sample_columns(expression, inputs.samples, preparation, History()), len(expression.samples)
    matrix = probed(Matrix(expression.values, expression.genes, expression.samples, columns))
    if count >= FEW_SAMPLES and holds_cells(matrix, expression, survey(matrix)):
        network = Answerable(name="network", reason="Links the genes that vary together from cell to cell.")
        return (*_of_cells(SampleTable.of(expression.samples, columns)), network)
    columns = with_design_in_names(columns, expression.samples, inputs, History())
    contrasts = _contrasts(SampleTable.of(expression.samples, columns), of_cells=False)
    reason = _REFUSED if contrasts is None else _compares(contrasts) if contrasts else _NOTHING_COMPARED
    response = Answerable(name="response", reason=reason)
    name: Literal["network", "dynamics"] = "dynamics" if len(set(columns.get("time", ())) - {""}) > 2 else "network"
    if count < FEW_SAMPLES:
        few = f"{counted(count, 'sample')} can show which genes move together, but seldom which drives which."
        network = Answerable(name=name, reason=few)
        return (network, response) if contrasts == [] else (response, network)
    return (Answerable(name=name, reason=f"Infers the links from your {counted(count, 'sample')}."), response)


def _of_cells(table: SampleTable) -> list[Answerable]:
    contrasts = _contrasts(table, of_cells=True) or []
    shown = plan_design(table, NO_VALUES, ActivitySettings(contrasts=("none",)), History(), of_cells=True).shown_by
    by = shown.name if shown and shown.hint in ("cell_type", "cluster") else None
    found = []
    if by:
        reason = f"Compares each level of {by} with the rest."
        found.append(Answerable(name="cell_types", reason=reason, settings={"by": by}))
    others = [contrast for contrast in contrasts if contrast.kind != "marker"]
    if responses := [contrast for contrast in others if contrast.kind != "pseudotime"]:
        # One column's levels are named, so that the form shows them. Any richer design is left to the run.
        first = responses[0]
        plain = all((one.kind, one.column, one.within) == ("groups", first.column, by or "") for one in responses)
        named = (
            plain
            and len({one.control for one in responses}) == 1
            and first.column in table
            and first.control in table[first.column].levels
        )
        settings: dict[str, JsonValue] = {"contrasts": [first.column], "by": by} if named else {}
        found.insert(0, Answerable(name="response", reason=_compares(responses), settings=settings))
    elif others:
        found.append(Answerable(name="response", reason=_compares(others)))
    return found


def _contrasts(table: SampleTable, *, of_cells: bool) -> list[Contrast] | None:
    """None if the design is refused."""
    try:
        return [
            one.contrast
            for one in plan_design(table, NO_VALUES, ActivitySettings(), History(), of_cells=of_cells).comparisons
        ]
    except InputError:
        return None


def _compares(contrasts: list[Contrast]) -> str:
    more = f", and {len(contrasts) - 1:,} more" if len(contrasts) > 1 else ""
    return f"Compares {shortened(contrasts[0].name)}{more}."
