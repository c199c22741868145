"""What the options of a run mean for contrasts that were made elsewhere. Each is applied or refused."""

from typing import Literal

import numpy as np

from regloom.core.arrays import Bools, Ints
from regloom.core.errors import InputError
from regloom.core.words import examples, joined, listed, quoted
from regloom.io.options import ReadOptions
from regloom.io.tables import Columns, GeneTable, Names
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.prepare.samples import in_subset
from regloom.prepare.settings import Preparation
from regloom.regulons.settings import PREPARATION_USED, ActivitySettings

Form = Literal["table", "signatures", "list"]
_FOR_ALL = ("min_targets", "fdr", "prior_ignore_case", "prior_learned_from")
_APPLIED: dict[Form, tuple[str, ...]] = {
    "table": (*_FOR_ALL, "signatures", "subset", "leave_out", "by"),
    "signatures": (*_FOR_ALL, "signatures", "subset", "leave_out"),
    "list": _FOR_ALL,
}
"""Any other setting needs samples."""
_NOT_FOR_TABLES = ("layer", "pair_columns", "regulators_in", "organism", "min_score", "physical_only")
"""Reading options of other kinds of file."""


def check_options(
    form: Form, inputs: Inputs, settings: ActivitySettings, preparation: Preparation, history: History
) -> None:
    given = [name for name, value in settings if value != getattr(ActivitySettings(), name)]
    given += [name for name in PREPARATION_USED if getattr(preparation, name) != getattr(Preparation(), name)]
    refused = [name for name in given if name not in _APPLIED[form]]
    if inputs.samples is not None and not (form == "signatures" and preparation.subset):
        refused.append("sample sheet")
    if form != "list":
        refuse_list_inputs(inputs)
    held = "is a list of genes" if form == "list" else "holds finished contrasts"
    if refused:
        raise InputError(f"The input {held}, so it takes no {joined(refused)}. That needs a matrix of samples.")
    if form != "signatures":
        options = inputs.expression.understood
        refused = [name for name in _NOT_FOR_TABLES if getattr(options, name) != getattr(ReadOptions(), name)]
        if refused := refused + ["orientation"] * (options.orientation == "samples_in_rows"):
            raise InputError(f"The input {held}, with a row for each gene, so it is read with no {joined(refused)}.")
    if "fdr" in given:
        history.warn("unused_fdr", "The false discovery rate selects nothing here, since there are no p-values.")


def refuse_list_inputs(inputs: Inputs) -> None:
    if inputs.down is not None or inputs.background is not None:
        raise InputError("A background and a list of genes that went down go with a list of genes, and this is none.")


def contrast_column(table: GeneTable, settings: ActivitySettings) -> str | None:
    """The column that the user says names the contrasts."""
    name = settings.by or table.understood.group_column
    heading = None if name is None else _heading(table, name)
    if name is not None and heading is None:
        raise InputError(
            f"The input holds finished contrasts, and has no column {quoted(name)} to tell them apart by. Its columns "
            f"are {listed(table.columns, 12)}."
        )
    return heading


def wanted_rows(table: GeneTable, preparation: Preparation) -> tuple[Bools | None, Preparation]:
    """The rows in the subset, and the preparation with what is left of it: a choice among the contrasts by name."""
    own = {name: values for name, values in preparation.subset.items() if _heading(table, name)}
    rest = {name: values for name, values in preparation.subset.items() if name not in own}
    if unknown := [name for name in rest if name.casefold() != "contrast"]:
        raise InputError(
            f"The table has no column {listed(unknown)} for the subset. It has {listed(table.columns, 12)}."
        )
    if not own:
        return None, preparation
    wanted = np.zeros(len(table.genes), dtype=bool)
    wanted[in_subset(table.columns, own, len(wanted))] = True
    if not wanted.any():
        raise InputError(f"No row of the table has the wanted values under all of {listed(own)}.")
    return wanted, preparation.model_copy(update={"subset": rest})


def wanted_contrasts(names: Names, columns: Columns, preparation: Preparation, n_genes: int, history: History) -> Ints:
    """Those in the subset, in which the column `contrast` is their name, less those that are left out."""
    if unknown := [name for name in preparation.leave_out if name not in names]:
        raise InputError(f"There is no contrast {listed(unknown)} to leave out. They are {examples(names, 12)}.")
    kept = in_subset({"contrast": names, **columns}, preparation.subset, len(names))
    kept = kept[[names[place] not in preparation.leave_out for place in kept.tolist()]]
    if not len(kept):
        raise InputError("No contrast is left to score.")
    if preparation.subset or preparation.leave_out:
        history.step("subset", f"Kept the contrasts {examples(names[place] for place in kept)}.", (n_genes, len(kept)))
    return kept


def _heading(table: GeneTable, name: str) -> str | None:
    return name if name in table.columns else {h.casefold(): h for h in table.columns}.get(name.casefold())
