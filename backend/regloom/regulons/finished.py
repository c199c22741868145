"""Activity in contrasts that were made elsewhere. They come without their replicates, so they get no error rate."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import ndtri

from regloom.core.arrays import Floats
from regloom.core.context import Context
from regloom.core.errors import InputError
from regloom.core.words import counted
from regloom.io.readers.differential import DifferentialTable, from_gene_table
from regloom.io.tables import Expression, GeneTable, Layout, Names
from regloom.prepare.genes import merge_repeated_genes
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.prepare.matrix import Matrix, name_order
from regloom.prepare.settings import Preparation
from regloom.regulons.outcome import ContrastSummary, Outcome, PlannedScoring, Targets, match_targets
from regloom.regulons.scoring import Changes, score_changes
from regloom.regulons.settings import ActivitySettings

_UNTESTED = "a finished contrast has no replicates"
_MOST_CONTRASTS = 500
_FILTERED_FROM = 0.95
"""A table in which this share of the rows has p < 0.05 has lost the genes that did not change."""


def plan_signatures(
    matrix: Matrix, inputs: Inputs, settings: ActivitySettings, preparation: Preparation, history: History
) -> PlannedScoring:
    matrix = replace(matrix, values=matrix.dense(slice(None))).with_genes(name_order(matrix.genes))
    matrix = merge_repeated_genes(matrix, history, add=False)
    if not (matrix.values < 0).any():
        history.warn(
            "signatures_not_signed",
            "No value is negative, which is odd for contrasts. If the columns are samples, leave out --signatures.",
        )
    targets = match_targets(matrix.genes, inputs.expression, inputs, settings, preparation, history)
    changes = [Changes.of(column) for column in matrix.values.T]
    return _work(matrix.samples, changes, targets, settings, history)


def plan_table(
    table: GeneTable, name: str, inputs: Inputs, settings: ActivitySettings, preparation: Preparation, history: History
) -> PlannedScoring:
    found = from_gene_table(table)
    history.notices.extend(table.notices)
    measures = _measures(found)
    rows = pd.DataFrame({"gene": found.genes, "contrast": found.contrasts or name, **measures})
    contrasts: Names = tuple(dict.fromkeys(rows["contrast"]))
    if len(contrasts) > _MOST_CONTRASTS:
        raise InputError(f"The table holds {len(contrasts):,} contrasts, and the limit is {_MOST_CONTRASTS}.")
    genes: Names = tuple(sorted(set(found.genes)))
    source = f" ({found.program})" if found.program else ""
    history.step("read", f"Read the table of differential expression{source}.", (len(genes), len(contrasts)))
    if repeats := int(rows.duplicated(["gene", "contrast"]).sum()):
        history.tell("duplicate_genes", f"Averaged {counted(repeats, 'repeated row')} with the others of their genes.")
    described = Expression(None, found.genes, contrasts, Layout(format=found.program), found.identifiers)
    p_values = found.measures.get("p_value", found.measures.get("adjusted"))
    filtered = p_values is not None and np.mean(p_values < 0.05) >= _FILTERED_FROM
    targets = match_targets(genes, described, inputs, settings, preparation, history, unlisted_too=bool(filtered))
    if filtered:
        history.warn(
            "table_filtered",
            "The table lists only genes that changed, so the prior's other targets are taken as unchanged. "
            "The unfiltered table would rank better.",
        )
    means = rows.groupby(["contrast", "gene"]).mean()
    changes = []
    for contrast in contrasts:
        own = means.loc[contrast].reindex(targets.genes)
        own = own.fillna({part: 0 for part in ("fold_change", "t") if filtered and own[part].notna().any()})
        change = Changes(*(own[part].to_numpy(dtype=float) for part in measures))
        if filtered:
            # Outside the prior, only genes that changed are known, and beside those every regulon would look quiet.
            targeted = np.isin(np.arange(len(own)), targets.weights.indices)
            change = replace(change, scored_as=np.where(targeted, change.signature, np.nan))
        changes.append(change)
    return replace(_work(contrasts, changes, targets, settings, history), facts={"program": found.program})


def _measures(found: DifferentialTable) -> Mapping[str, Floats]:
    """The fields of `Changes`. An F or a likelihood ratio has no sign, so z comes from the p-value then."""
    unknown = np.full(len(found.genes), np.nan)
    fold_change, t, p_value, mean = (
        found.measures.get(part, unknown) for part in ("fold_change", "statistic", "p_value", "mean")
    )
    if not (t < 0).any() and ((fold_change < 0).any() or np.isnan(t).all()):
        t = -ndtri(np.clip(p_value, 1e-300, 1) / 2) * np.sign(fold_change)
    return {"fold_change": fold_change, "t": t, "p_value": p_value, "mean": mean}


def _work(
    names: Names, changes: Sequence[Changes], targets: Targets, settings: ActivitySettings, history: History
) -> PlannedScoring:
    if settings.by or settings.contrasts:
        raise InputError(
            "The input holds finished contrasts, so it takes no --contrast or --by. Those need a matrix of samples."
        )
    history.warn(
        "no_error_rate", f"Ranked with no error rate, because {_UNTESTED}. The samples' counts would give one."
    )

    def compute(context: Context) -> Outcome:
        return Outcome(
            list(context.map(lambda one: score_changes(targets.weights, one, settings.min_targets), changes))
        )

    contrasts = [ContrastSummary(name=name, kind="given", untested=_UNTESTED) for name in names]
    return PlannedScoring(
        "signatures", len(names), targets, contrasts, compute, n_values=len(names) * len(targets.genes)
    )
