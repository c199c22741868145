"""Activity in contrasts that were made elsewhere. They come without their replicates, so they get no error rate."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from regloom.core.arrays import Floats, Ints, factorise
from regloom.core.context import Context
from regloom.core.errors import InputError
from regloom.core.words import counted, examples, listed
from regloom.io import limits
from regloom.io.cell_rows import loaded
from regloom.io.readers.differential import DifferentialTable, GivenContrast, from_gene_table
from regloom.io.readers.differential.stacking import refuse_unnamed_stacks
from regloom.io.tables import Expression, GeneTable, Layout, Names
from regloom.prepare.genes import merge_repeated_genes
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.prepare.matrix import Matrix, name_order
from regloom.prepare.samples import sample_columns
from regloom.prepare.settings import Preparation
from regloom.regulons.finished_options import check_options, contrast_column, wanted_contrasts, wanted_rows
from regloom.regulons.outcome import ContrastSummary, Outcome, PlannedScoring
from regloom.regulons.ranking import ranked_finished
from regloom.regulons.scoring import Changes, precision
from regloom.regulons.settings import ActivitySettings
from regloom.regulons.targets import Targets, match_targets

_CUT_FROM = 0.95
"""A table in which this share of the rows has p < 0.05 has lost the genes that did not change."""
_MOST_OF_TARGETS = 0.9
"""A regulon with more than this share of all known targets has next to none to be set against."""
_MOST_CHANGES = 200_000_000
"""Each comparison holds every gene of the table, at 24 bytes."""
_FAR_LESS_EXPRESSED = 2
"""In log2 units. Of a gene's rows, one this far below the best is a probe or a copy that measures little."""


def plan_signatures(
    expression: Expression, inputs: Inputs, settings: ActivitySettings, preparation: Preparation, history: History
) -> PlannedScoring:
    """Each column of the matrix is a contrast."""
    check_options("signatures", inputs, settings, preparation, history)
    history.notices.extend(expression.notices)
    matrix = Matrix(loaded(expression.values), expression.genes, expression.samples, {})
    history.step("read", f"Read the contrasts ({expression.layout.format}).", matrix.shape)
    columns = sample_columns(expression, inputs.samples, preparation, history) if preparation.subset else {}
    matrix = matrix.with_samples(wanted_contrasts(matrix.samples, columns, preparation, len(matrix.genes), history))
    matrix = replace(matrix, values=matrix.dense(slice(None)))
    refuse_unnamed_stacks(factorise(matrix.genes), np.nansum(matrix.values, axis=1))
    matrix = merge_repeated_genes(matrix.with_genes(name_order(matrix.genes)), history, add=False)
    if not (matrix.values < 0).any():
        history.warn(
            "signatures_not_signed",
            "No value is negative, which is odd for contrasts. If the columns are samples, turn off signatures.",
        )
    targets = match_targets(matrix.genes, expression, inputs, settings, preparation, history)
    return planned(matrix.samples, [Changes.of(column) for column in matrix.values.T], targets, settings, history)


def plan_table(
    table: GeneTable, name: str, inputs: Inputs, settings: ActivitySettings, preparation: Preparation, history: History
) -> PlannedScoring:
    """`name` is for a contrast that the table does not name."""
    check_options("table", inputs, settings, preparation, history)
    rows, rest = wanted_rows(table, preparation)
    found = from_gene_table(table, rows, contrast_column(table, settings))
    history.notices.extend((*table.notices, *found.notices))
    names = tuple(one.name or name for one in found.contrasts)
    source = f" ({found.program})" if found.program else ""
    genes = _by_evidence(found)
    history.step("read", f"Read the table of differential expression{source}.", (len(genes), len(names)))
    if rows is not None:
        history.step("subset", f"Kept the {counted(int(rows.sum()), 'row')} of the subset.", (len(genes), len(names)))
    kept = [(names[at], found.contrasts[at]) for at in wanted_contrasts(names, {}, rest, len(genes), history).tolist()]
    contrasts = _with_results(kept, history)
    is_cut = [_is_cut(one) for one in contrasts.values()]
    described = Expression(None, found.genes, names, Layout(format=found.program), found.identifiers)
    targets = match_targets(genes, described, inputs, settings, preparation, history, unlisted_too=any(is_cut))
    if any(is_cut):
        history.warn(
            "table_filtered",
            "The table lists only genes that changed, so the prior's other targets are taken as unchanged. "
            "The unfiltered table would rank better.",
        )
    limits.check_count(len(contrasts) * len(targets.genes), _MOST_CHANGES, "pairs of a comparison and a gene")
    place = {gene: row for row, gene in enumerate(targets.genes)}
    gene_of_row = np.array([place.get(gene, -1) for gene in found.genes])
    changes, stored = [], precision(len(contrasts) * len(place))
    for contrast, cut in zip(contrasts.values(), is_cut, strict=True):
        change = _changes(contrast, gene_of_row[contrast.rows], len(place), stored, cut=cut)
        changes.append(among_targets(change, targets) if cut else change)
    _report_repeats(list(contrasts.values()), gene_of_row, targets.genes, history)
    work = planned((*contrasts,), changes, targets, settings, history, mean_counts=found.program == "DESeq2")
    return replace(work, facts={"program": found.program})


def among_targets(changes: Changes, targets: Targets) -> Changes:
    """Outside the prior, only genes that changed are known, and beside those every regulon would look quiet."""
    among, weights = np.isin(np.arange(len(targets.genes)), targets.joined.indices), targets.joined
    signs_tell = changes.directed and weights.data.min() < 0 < weights.data.max()
    if not signs_tell and np.diff(weights.indptr).min() > _MOST_OF_TARGETS * among.sum():
        raise InputError(
            f"The input has only genes that changed, and the targets of {examples(targets.regulators)} are nearly "
            "all the targets that are known, so no genes are left to compare them with. Give the whole table of "
            "results, or with a list of genes a background (--background), or a prior with more regulators."
        )
    return replace(changes, among=among)


def planned(
    names: Names,
    changes: Sequence[Changes],
    targets: Targets,
    settings: ActivitySettings,
    history: History,
    untested: str = "a finished contrast has no replicates",
    *,
    mean_counts: bool = False,
) -> PlannedScoring:
    history.warn("no_error_rate", f"Ranked with no error rate, because {untested}. The samples' counts would give one.")

    def compute(context: Context) -> Outcome:
        return Outcome(
            ranked_finished(targets, changes, settings.min_targets, context.progress, mean_counts=mean_counts)
        )

    contrasts = [
        ContrastSummary(name=name, kind="given", untested=untested, directed=one.directed)
        for name, one in zip(names, changes, strict=True)
    ]
    return PlannedScoring(
        "signatures", len(names), targets, contrasts, compute, n_values=len(names) * len(targets.genes)
    )


def _by_evidence(found: DifferentialTable) -> Names:
    """The genes, best measured first: a symbol that several ids share is matched to the first of them."""
    rows = np.concatenate([one.rows for one in found.contrasts])
    genes = np.array(found.genes, dtype=object)[rows]
    mean, statistic = (
        np.concatenate([one.measures[name] for one in found.contrasts]) for name in ("mean", "statistic")
    )
    order = np.lexsort((genes.astype(str), -np.abs(statistic), -mean, np.isnan(statistic)))
    return tuple(dict.fromkeys(genes[order].tolist()))


def _with_results(contrasts: Sequence[tuple[str, GivenContrast]], history: History) -> dict[str, GivenContrast]:
    kept = {name: one for name, one in contrasts if not np.isnan(_size(one)).all()}
    if not kept:
        raise InputError("No row of the table has a fold change or a statistic.")
    if empty := [name for name, _ in contrasts if name not in kept]:
        history.warn("empty_contrasts", f"Left out, with no fold change or statistic in any row: {listed(empty)}.")
    return kept


def _size(contrast: GivenContrast) -> Floats:
    """Of each row's statistic or, where the contrast has none, of its fold change."""
    statistic = contrast.measures["statistic"]
    return np.abs(contrast.measures["fold_change"] if np.isnan(statistic).all() else statistic)


def _is_cut(contrast: GivenContrast) -> bool:
    p_values = contrast.measures["p_value"]
    return bool(np.mean((contrast.measures["adjusted"] if np.isnan(p_values).all() else p_values) < 0.05) >= _CUT_FROM)


def _changes(contrast: GivenContrast, genes: Ints, n_genes: int, stored: type[np.floating], *, cut: bool) -> Changes:
    """Of a gene's several rows, the one with the evidence counts: the strongest of those that are well expressed."""
    measures, size = contrast.measures, _size(contrast)
    best_mean = np.full(n_genes, np.nan)
    np.fmax.at(best_mean, genes, np.where(np.isnan(size), np.nan, measures["mean"]))
    faint = measures["mean"] < best_mean[genes] - _FAR_LESS_EXPRESSED
    adjusted = measures["adjusted"] if np.isnan(measures["statistic"]).all() else np.zeros(len(genes))
    order = np.lexsort((measures["fold_change"], -size, adjusted, faint, np.isnan(size)))
    rows = order[np.unique(genes[order], return_index=True)[1]]

    def spread(name: str, *, zero_if_cut: bool = False) -> Floats:
        whole = np.full(n_genes, np.nan)
        whole[genes[rows]] = measures[name][rows]
        return np.nan_to_num(whole) if cut and zero_if_cut and not np.isnan(whole).all() else whole

    fold_change, t = spread("fold_change", zero_if_cut=True), spread("statistic", zero_if_cut=True)
    changes = Changes(fold_change.astype(stored), t.astype(stored), spread("p_value"), spread("mean").astype(stored))
    return replace(changes, adjusted=spread("adjusted")) if cut else changes


def _report_repeats(contrasts: Sequence[GivenContrast], gene_of_row: Ints, genes: Names, history: History) -> None:
    repeated = np.unique(np.concatenate([np.flatnonzero(np.bincount(gene_of_row[one.rows]) > 1) for one in contrasts]))
    if len(repeated):
        some = examples(genes[gene] for gene in repeated)
        history.tell(
            "duplicate_genes",
            f"{counted(len(repeated), 'gene has', 'genes have')} several rows ({some}). "
            "Of each, the well expressed row with the strongest evidence was used.",
        )
