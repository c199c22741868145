"""An activity run's results as named tables."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context
from regloom.core.design_spec import ContrastLabels
from regloom.core.memory import release_freed_memory
from regloom.core.result_tables import ResultTable
from regloom.io.tables import Names
from regloom.io.text import numbers
from regloom.io.text.headings import numbered
from regloom.prepare.sample_table import as_numbers
from regloom.regulons.columns import Part, group_columns, name_lists, stacked, texts
from regloom.regulons.courses import course_tables
from regloom.regulons.evidence import Evidence
from regloom.regulons.evidence import evidence as evidence_of
from regloom.regulons.logos import motif_table
from regloom.regulons.outcome import ContrastSummary, Outcome, PerSample, PlannedScoring
from regloom.regulons.presence import Presence
from regloom.regulons.reasons import agreeing_kinds, reason_tables
from regloom.regulons.rows import (
    ActivityRow,
    ContrastRow,
    GeneChangeRow,
    GroupActivityRow,
    RegulonRow,
)
from regloom.regulons.scoring import Changes, Scores, score_changes
from regloom.regulons.targets import Targets

_MOST_GENE_ROWS = 5_000_000
_GENE_COLUMNS = ["contrast", "gene", "symbol", "log2_fold_change", "t", "p_value", "q_value", "mean_expression"]
_MOST_LABELS = 100
_SPECIFICITY = ("activity", "own_expression")
"""The columns that only the markers of cell types have."""


def result_tables(
    work: PlannedScoring, outcome: Outcome, evidence: Sequence[Evidence], fdr: float, context: Context
) -> dict[str, ResultTable]:
    targets, contrasts = work.targets, work.contrasts
    activity = _activity_table(work, outcome, evidence, fdr, context.span(0, 0.4))
    release_freed_memory()  # The lists of targets were held twice before they became codes.
    tables = {
        "activity": activity,
        "contrasts": _contrasts(contrasts, outcome.scores, fdr),
        "regulons": _regulons(targets, learned=work.facts.get("learned_regulons", False)),
        **reason_tables(targets, contrasts, outcome.scores, evidence, fdr),
    }
    # Before the longest table is there, so that what is needed only to make these has gone by then.
    of_samples = _per_sample(outcome.samples, targets.regulators) if outcome.samples else {}
    release_freed_memory()
    if 0 < len(contrasts) * len(targets.genes) <= _MOST_GENE_ROWS or work.unit != "signatures":
        tables["genes"] = _genes(targets, contrasts, outcome.scores)
    if targets.logos:
        tables["motifs"] = motif_table(targets.logos)
    tables |= of_samples
    if outcome.courses:
        tables |= course_tables(outcome, evidence, targets.regulators, context)
    return tables


def _activity_table(
    work: PlannedScoring, outcome: Outcome, evidence: Sequence[Evidence], fdr: float, context: Context
) -> ResultTable:
    targets, each = work.targets, list(zip(work.contrasts, outcome.scores, evidence, strict=True))
    if not each:  # A contrast that scores nothing gives the columns their types.
        nothing = score_changes(targets.weights, Changes.of(np.full(len(targets.genes), np.nan)), 1)
        each = [
            (ContrastSummary(name="", kind="given"), nothing, evidence_of(targets.weights, nothing, nothing.scored))
        ]
    has_markers = any(one.own_expression is not None for one in outcome.scores)
    names = [name for name in ActivityRow.model_fields if has_markers or name not in _SPECIFICITY]
    columns = stacked(list(context.map(lambda one: _activity(targets, *one, fdr), each)), names)
    release_freed_memory()  # The parts' lists of targets, before the whole is copied into codes.
    columns["expressed"] = pa.array(columns["expressed"] > 0, mask=columns["expressed"] == 0)
    return ResultTable.typed(ActivityRow, columns)


def _activity(targets: Targets, contrast: ContrastSummary, scores: Scores, evidence: Evidence, fdr: float) -> Part:
    rows = scores.order
    unknown = np.full(len(scores.score), np.nan)
    tested = not contrast.untested and scores.difference is not None
    presence, support = scores.presence or Presence.unknown(len(unknown)), scores.support
    measured = {
        "expressed": presence.expressed.astype(np.int8) - presence.silent,
        "expression": presence.expression,
        "cell_cycle": support.cell_cycle if support else np.zeros(len(unknown), dtype=bool),
        "score": scores.score,
        "p_value": scores.p_value,
        "q_value": unknown if scores.q_value is None else scores.q_value,
        "selected": scores.selected(fdr),
        "targets": scores.targets,
        "log2_fold_change": np.append(scores.changes.fold_change, np.nan)[targets.own_genes],
        "p_targets": scores.p_targets if tested else unknown,
        "p_replicates": scores.difference.p_value if scores.difference else unknown,
        "activity": unknown if scores.own_expression is None else scores.activity,
        "own_expression": unknown if scores.own_expression is None else scores.own_expression,
    }
    return {name: column[rows] for name, column in measured.items()} | {
        "contrast": texts([contrast.name], rows * 0),
        "regulator": texts(targets.regulators, rows),
        "leading_targets": name_lists(evidence.leading, targets.labels, rows),
        "opposing_targets": name_lists(evidence.opposing, targets.labels, rows),
        "rests_on": texts(targets.labels, support.rests_on[rows] if support else rows * 0 - 1),
        "evidence": np.array(list(map(",".join, agreeing_kinds(targets, scores, rows))), dtype=object),
        "group": texts(targets.regulators, evidence.group[rows]),
        "shares_with": name_lists(evidence.sharing, targets.regulators, rows),
    }


def _contrasts(contrasts: Sequence[ContrastSummary], scores: Sequence[Scores], fdr: float) -> ResultTable:
    words = [name for name in ContrastLabels.model_fields if name != "name"]
    columns = {
        "contrast": [one.name for one in contrasts],
        **{name: [getattr(one, name) for one in contrasts] for name in words},
        **{name: np.array([getattr(one, name) for one in contrasts], dtype=int) for name in ("n_case", "n_control")},
        "blocks": [",".join(one.blocks) for one in contrasts],
        "directed": np.array([one.directed for one in contrasts], dtype=bool),
        "tested": np.array([not one.untested for one in contrasts], dtype=bool),
        "selected": np.array([one.selected(fdr).sum() for one in scores], dtype=int),
    }
    counts = np.array([_changed_genes(one.changes, fdr) for one in scores]).reshape(-1, 3)
    for name, column in zip(("genes_tested", "genes_up", "genes_down"), counts.T, strict=True):
        columns[name] = pa.array(column, pa.int64(), mask=counts[:, 0] == 0)
    return ResultTable.typed(ContrastRow, columns)


def _changed_genes(changes: Changes, fdr: float) -> tuple[int, int, int]:
    """How many were tested, and how many of those went up and down."""
    q_values = changes.q_value
    change = np.where(np.isnan(changes.fold_change), changes.t, changes.fold_change)[q_values <= fdr]
    return int(np.sum(~np.isnan(q_values))), int(np.sum(change > 0)), int(np.sum(change < 0))


def _regulons(targets: Targets, *, learned: bool) -> ResultTable:
    edges = targets.weights.tocoo()
    columns = {
        "regulator": _coded(targets.regulators, edges.row),
        "target": _coded(targets.genes, edges.col),
        "weight": edges.data,
    }
    return ResultTable.typed(RegulonRow, columns | ({"learned": np.ones(edges.nnz, dtype=bool)} if learned else {}))


def _coded(names: Sequence[str], rows: Ints) -> pa.Array:
    return pa.array(names, pa.string()).take(rows)


def _genes(targets: Targets, contrasts: Sequence[ContrastSummary], scores: Sequence[Scores]) -> ResultTable:
    """With hundreds of contrasts it has millions of rows, so it copies only what it must of the `scores`."""
    names = pa.array([one.name for one in contrasts], pa.string())
    genes, symbols = (pa.array(cells, pa.string()).dictionary_encode() for cells in (targets.genes, targets.symbols))
    parts, known_before = [], np.empty(0, dtype=bool)
    mean_before: Floats | None = None
    for number, changes in enumerate(one.changes for one in scores):
        known = ~np.isnan(changes.fold_change) | ~np.isnan(changes.t)
        rows = slice(None) if known.all() else known
        # The contrasts of one model have the same genes and means.
        if changes.mean is not mean_before or not np.array_equal(known, known_before):
            shared = genes.filter(known), symbols.filter(known), changes.mean[rows]
            known_before, mean_before = known, changes.mean
        name = pa.DictionaryArray.from_arrays(np.full(known.sum(), number, np.min_scalar_type(-len(scores))), names)
        own = (changes.fold_change, changes.t, changes.p_value, changes.q_value)
        parts.append(pa.table([name, *shared[:2], *(column[rows] for column in own), shared[2]], _GENE_COLUMNS))
    if not parts:
        return ResultTable.from_rows(GeneChangeRow, [])
    whole = pa.concat_tables(parts, promote_options="permissive")
    return ResultTable.typed(GeneChangeRow, dict(zip(_GENE_COLUMNS, whole.columns, strict=True)))


def _typed(cells: Names) -> Any:
    """A measurement, such as pseudotime, as numbers. Numbers that label a few groups stay text."""
    start = cells[:5000]
    if not numbers.all_numbers(start) or (len(set(start)) <= _MOST_LABELS and not any(map(numbers.is_fraction, start))):
        return cells
    return as_numbers(cells)


def _per_sample(samples: PerSample, regulators: Names) -> dict[str, ResultTable]:
    names = [regulators[row] for row in samples.regulators.tolist()]
    placed: dict[str, Floats] = {}
    if samples.embedding:
        placed = {f"embedding_{axis + 1}": np.ascontiguousarray(samples.embedding[1][:, axis]) for axis in range(2)}
    headings = numbered(["sample", *placed, *samples.columns])
    described = dict(
        zip(headings, (samples.names, *placed.values(), *map(_typed, samples.columns.values())), strict=True)
    )
    tables = {
        "samples": ResultTable.of("What is known of each sample.", described),
        "per_sample": ResultTable.wide(
            "Each regulator's activity in each sample, against the average sample.",
            "sample",
            samples.names,
            numbered(["sample", *names])[1:],
            samples.activities,
        ),
    }
    if group := samples.shown_by:
        columns = group_columns(samples, regulators)
        tables["group_activity"] = ResultTable.typed(
            GroupActivityRow, columns, f"Activity in each level of {group.name}."
        )
    return tables
