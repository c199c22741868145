"""Preparation from start to end: orient, choose samples, merge, normalise, then match the other files."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from regloom.core.arrays import Ints, pair_ends, pair_keys
from regloom.core.context import DEFAULT_SEED, Context
from regloom.core.errors import InputError
from regloom.core.problem import Problem, ProteinPairs
from regloom.core.words import counted, examples
from regloom.io.readers.samples import label
from regloom.io.tables import Columns, Expression, GeneSets, Interactions, Names
from regloom.prepare.batches import batch_codes, remove_batches
from regloom.prepare.copies import group_copies
from regloom.prepare.design import build_design, codes
from regloom.prepare.inputs import Inputs
from regloom.prepare.journal import Journal
from regloom.prepare.matching import GeneIndex, apply_map, gene_symbols
from regloom.prepare.matrix import Matrix, merge_rows, name_order
from regloom.prepare.normalising import choose_transform, normalise
from regloom.prepare.orientation import oriented
from regloom.prepare.outliers import outlying_samples, shared_level
from regloom.prepare.pooling import pool_cells
from regloom.prepare.priors import check_priors, known_edges, regulator_genes
from regloom.prepare.samples import in_subset, sample_columns, take
from regloom.prepare.scale import survey
from regloom.prepare.settings import Preparation
from regloom.prepare.study import Study

MIN_SAMPLES = 4
_UNEVEN_SHARE = 0.25
_LARGEST_VALUE = 1e15
"""Sums of squares of larger values overflow single precision."""


def prepare(inputs: Inputs, settings: Preparation | None = None, seed: int = DEFAULT_SEED) -> Study:
    settings, journal, context = settings or Preparation(), Journal(), Context(seed)
    expression = oriented(inputs, journal)
    for table in (expression, inputs.regulators, inputs.samples, inputs.ppi, inputs.id_map, inputs.groups):
        journal.notices.extend(table.notices if table else ())
    _refuse_huge(expression)
    columns = sample_columns(expression, inputs.samples, settings, journal)
    matrix = Matrix(expression.values.astype(np.float32, copy=False), expression.genes, expression.samples, columns)
    journal.step("read", f"Read the matrix ({expression.layout.format}).", matrix.shape)
    matrix = _choose_samples(matrix.with_genes(name_order(matrix.genes)), settings, context, journal)

    found = survey(matrix)
    transform = choose_transform(found, settings, journal)
    if transform == "counts":
        matrix = _without_empty_libraries(matrix, journal)
    matrix = _merge_repeated_genes(matrix, journal, add=transform == "counts")
    if settings.pool_size or settings.pool_by:
        matrix = pool_cells(matrix, settings, context.rng("pool"), journal, add=transform == "counts")
        _require_samples(matrix, journal)
    pooled = survey(matrix) if settings.pool_size or settings.pool_by else found

    all_genes = matrix.genes
    identifiers, symbols = _names_of(all_genes, expression, inputs, journal)
    as_read = GeneIndex(all_genes, identifiers)
    check_priors(inputs.prior, as_read, journal, ignore_case=settings.prior_ignore_case)
    listed = _listed_regulators(as_read, inputs, journal)
    _report_matches(as_read, inputs, journal)
    matrix = normalise(matrix, transform, listed or set(), settings, journal, pooled)
    if settings.remove_batch:
        matrix = remove_batches(matrix, settings.remove_batch, journal)

    kept = np.flatnonzero([gene not in journal.removed for gene in all_genes])
    identifiers = take(identifiers, kept)
    problem = _problem(matrix, GeneIndex(matrix.genes, identifiers), listed, inputs, journal)
    single_cell = expression.layout.single_cell and not settings.pool_by
    if not single_cell:
        problem = group_copies(problem, matrix.samples, journal)
    if settings.remove_batch:
        batches = batch_codes(matrix, settings.remove_batch)
        problem = replace(problem, design=replace(problem.design, removed_batch=batches))
    _advise(problem, matrix, settings, journal, single_cell=single_cell)
    return Study(
        problem=problem,
        samples=matrix.samples,
        symbols=tuple(symbols[row] for row in kept),
        annotations=matrix.columns,
        identifiers=identifiers,
        removed=journal.removed,
        removed_symbols={g: s for g, s in zip(all_genes, symbols, strict=True) if s and g in journal.removed},
        scale=found.scale,
        raw_quantiles=tuple(found.quantiles.tolist()),
        single_cell=single_cell,
        steps=tuple(journal.steps),
        matches=tuple(journal.matches),
        notices=tuple(journal.notices),
        inputs=inputs.files,
    )


def _refuse_huge(expression: Expression) -> None:
    values = expression.values
    stored = values if isinstance(values, np.ndarray) else values.data
    if max(np.fmax.reduce(stored, None, initial=0), -np.fmin.reduce(stored, None, initial=0)) > _LARGEST_VALUE:
        genes, samples = (abs(values) > _LARGEST_VALUE).nonzero()
        raise InputError(
            f"Gene {expression.genes[genes[0]]} is {values[genes[0], samples[0]]:g} in sample "
            f"{expression.samples[samples[0]]}, and values may be at most {_LARGEST_VALUE:g} in size. If it stands "
            "for a missing value, leave the cell empty."
        )


def _choose_samples(matrix: Matrix, settings: Preparation, context: Context, journal: Journal) -> Matrix:
    _require_samples(matrix, journal)
    order = name_order(matrix.samples)
    if settings.subset:
        order = order[np.isin(order, in_subset(matrix.columns, settings.subset, len(order)))]
        wanted = "; ".join(f"{name} {' or '.join(values)}" for name, values in settings.subset.items())
        journal.step("subset", f"Kept the samples with {wanted}.", (len(matrix.genes), len(order)))
    if settings.max_cells and len(order) > settings.max_cells:
        order = order[np.sort(context.rng("subsample").choice(len(order), settings.max_cells, replace=False))]
        journal.step("subsample", f"Drew {len(order):,} samples at random.", (len(matrix.genes), len(order)))
    matrix = matrix.with_samples(order)
    _require_samples(matrix, journal)
    if sparse.issparse(matrix.values):
        return matrix
    return _without_samples(matrix, np.flatnonzero(np.isnan(matrix.values).all(axis=0)), "no values", journal)


def _without_empty_libraries(matrix: Matrix, journal: Journal) -> Matrix:
    seen = np.logical_or.reduce([(part > 0).any(axis=0) for part in matrix.parts()])
    return _without_samples(matrix, np.flatnonzero(~seen), "no counts", journal)


def _without_samples(matrix: Matrix, empty: Ints, reason: str, journal: Journal) -> Matrix:
    if len(empty):
        description = f"Left out {counted(len(empty), 'sample')} with {reason}"
        journal.warn("empty_samples", f"{description} ({examples(matrix.samples[row] for row in empty)}).")
        matrix = matrix.with_samples(np.setdiff1d(np.arange(len(matrix.samples)), empty))
        journal.step("empty_samples", f"{description}.", matrix.shape)
        _require_samples(matrix, journal)
    return matrix


def _require_samples(matrix: Matrix, journal: Journal) -> None:
    if len(matrix.samples) < MIN_SAMPLES:
        names = f" ({examples(matrix.samples)})" if matrix.samples else ""
        after = f" after this step: {journal.steps[-1].description}" if len(journal.steps) > 1 else "."
        raise InputError(
            f"Too few samples: a network needs at least {MIN_SAMPLES}, and the matrix has "
            f"{len(matrix.samples)}{names}{after}"
        )


def _merge_repeated_genes(matrix: Matrix, journal: Journal, *, add: bool) -> Matrix:
    genes = tuple(dict.fromkeys(matrix.genes))
    if len(genes) == len(matrix.genes):
        return matrix
    owners = codes(matrix.genes)
    repeated = [genes[owner] for owner in np.flatnonzero(np.bincount(owners) > 1)]
    merged = replace(matrix, values=merge_rows(matrix.values, owners, add=add), genes=genes)
    description = f"{'Summed' if add else 'Averaged'} the rows of {counted(len(repeated), 'duplicate gene id')}"
    journal.step("duplicate_genes", f"{description}.", merged.shape)
    journal.tell("duplicate_genes", f"{description} ({examples(repeated)}).")
    return merged


def _names_of(genes: Names, expression: Expression, inputs: Inputs, journal: Journal) -> tuple[Columns, Names]:
    """Each gene's other identifiers and its symbol, from the matrix and the map."""
    identifiers = {}
    for column, cells in expression.identifiers.items():
        found: dict[str, set[str]] = {}
        for gene, cell in zip(expression.genes, cells, strict=True):
            found.setdefault(gene, set()).add(cell)
        identifiers[column] = tuple("|".join(sorted(found[gene] - {""})) for gene in genes)
    if inputs.id_map is None:
        return identifiers, gene_symbols(genes, identifiers, None)
    mapped = apply_map(genes, identifiers, inputs.id_map)
    journal.matches.append(mapped.summary)
    return identifiers | dict(mapped.identifiers), gene_symbols(genes, identifiers, mapped.symbols)


def _listed_regulators(index: GeneIndex, inputs: Inputs, journal: Journal) -> set[str] | None:
    if inputs.regulators is None:
        return regulator_genes(inputs.prior, index) if inputs.prior else None
    match = index.require(inputs.regulators.genes, "regulators")
    journal.matched(match.summary, match.notices)
    return {index.genes[gene] for gene in match.genes}


def _report_matches(index: GeneIndex, inputs: Inputs, journal: Journal) -> None:
    """Match before any filter, so that a weakly expressed gene is not mistaken for a name that does not fit."""
    if inputs.groups is not None:
        match = index.require(_members(inputs.groups), "groups")
        journal.matched(match.summary, match.notices)
    if inputs.ppi is not None:
        match = index.require(inputs.ppi.proteins, "ppi", inputs.ppi.identifiers)
        journal.matched(match.summary, match.notices)


def _members(groups: GeneSets) -> list[str]:
    return sorted({name for members in groups.sets.values() for name in members})


def _problem(matrix: Matrix, index: GeneIndex, listed: set[str] | None, inputs: Inputs, journal: Journal) -> Problem:
    regulators = np.flatnonzero([listed is None or gene in listed for gene in matrix.genes])
    if lost := sorted((listed or set()) & journal.removed.keys()):
        if not len(regulators):
            raise InputError(f"No regulator is left after filtering ({examples(lost)}). {journal.removed[lost[0]]}")
        journal.tell(
            "regulators_filtered",
            f"The filters left out {counted(len(lost), 'regulator')} ({examples(lost)}); {len(regulators):,} remain.",
        )
    groups = {}
    if inputs.groups is not None:
        names = _members(inputs.groups)
        match = index.match(names, "groups")
        if not len(match.genes):
            raise InputError(f"No gene of the groups is left after filtering ({examples(names)}).")
        gene_of = dict(zip(names, match.index.tolist(), strict=True))
        for group, members in sorted(inputs.groups.sets.items()):
            groups[group] = np.array(sorted({gene_of[name] for name in members} - {-1}), dtype=np.int64)
    design = build_design(matrix.samples, matrix.columns, index, journal)
    ppi = None if inputs.ppi is None else _protein_pairs(inputs.ppi, index, journal)
    prior = known_edges(inputs.prior, index, journal) if inputs.prior else None
    return Problem(matrix.values, matrix.genes, regulators, design, ppi, groups, prior)


def _protein_pairs(interactions: Interactions, index: GeneIndex, journal: Journal) -> ProteinPairs:
    match = index.match(interactions.proteins, "ppi", interactions.identifiers)
    first, second = match.index[interactions.first], match.index[interactions.second]
    inside = np.flatnonzero((first >= 0) & (second >= 0) & (first != second))
    if interactions.score is not None:
        # Proteins of one gene may repeat a pair, and `unique` keeps the first: make that the best.
        inside = inside[np.argsort(-interactions.score[inside], kind="stable")]
    keys, rows = np.unique(pair_keys(first[inside], second[inside]), return_index=True)
    report = journal.tell if len(keys) else journal.warn
    report("ppi_pairs", f"{len(keys):,} of {counted(len(first), 'interaction')} join two analysed genes.")
    score = None if interactions.score is None else interactions.score[inside[rows]]
    return ProteinPairs(*pair_ends(keys), score)


def _advise(problem: Problem, matrix: Matrix, settings: Preparation, journal: Journal, *, single_cell: bool) -> None:
    if single_cell:
        journal.warn(
            "cells_not_independent",
            "The samples are single cells. Cells from one culture or donor are not independent replicates, so the "
            "error rates describe these cells, and not new cultures or donors.",
        )
    elif len(outliers := np.flatnonzero(outlying_samples(problem))):
        journal.tell(
            "outlying_samples",
            f"Far from the rest, but kept: {counted(len(outliers), 'sample')} "
            f"({examples(matrix.samples[row] for row in outliers)}). A failed sample can create false edges.",
        )
    if (share := shared_level(problem)) > _UNEVEN_SHARE:
        journal.warn(
            "samples_not_level",
            f"Nearly all genes are high in some samples and low in others, which explains {share:.0%} of their "
            "variation and can look like co-expression. If the samples were not normalised, do that first, or give "
            "raw counts.",
        )
    if not settings.remove_batch and len(set(map(label, matrix.columns.get("batch", ())))) > 1:
        journal.warn(
            "batch_not_removed",
            "The samples come from several batches, whose differences can look like co-expression. "
            "Set remove_batch=batch to remove them.",
        )
