"""Preparation from start to end: orient, choose samples, merge, normalise, then match the other files."""

from dataclasses import replace

import numpy as np

from regloom.core.context import DEFAULT_SEED, Context
from regloom.prepare.batches import batch_codes, remove_batches
from regloom.prepare.factors import with_factors
from regloom.prepare.genes import build_problem, match_names, merge_repeated_genes
from regloom.prepare.inputs import Inputs
from regloom.prepare.journal import Journal
from regloom.prepare.matching import GeneIndex
from regloom.prepare.normalising import choose_transform, normalise
from regloom.prepare.orientation import oriented
from regloom.prepare.outliers import advise
from regloom.prepare.pooling import pool_cells
from regloom.prepare.samples import take
from regloom.prepare.scale import survey
from regloom.prepare.selection import (
    choose_samples,
    holds_cells,
    read_matrix,
    require_samples,
    without_failed_libraries,
)
from regloom.prepare.settings import Preparation
from regloom.prepare.study import Study


def prepare(inputs: Inputs, settings: Preparation | None = None, seed: int = DEFAULT_SEED) -> Study:
    settings, journal, context = settings or Preparation(), Journal(), Context(seed)
    expression = oriented(inputs, journal)
    matrix = choose_samples(read_matrix(expression, inputs, settings, journal), settings, context, journal)

    found = survey(matrix)
    transform = choose_transform(found, settings, journal)
    if transform == "counts":
        matrix = without_failed_libraries(matrix, found, settings, journal)
    matrix = merge_repeated_genes(matrix, journal, add=transform == "counts")
    if settings.pool_size or settings.pool_by:
        matrix = pool_cells(matrix, settings, context.rng("pool"), journal, add=transform == "counts")
        require_samples(matrix, journal)
    pooled = survey(matrix) if settings.pool_size or settings.pool_by else found

    names = match_names(matrix.genes, expression, inputs, settings, journal)
    matrix = normalise(matrix, transform, names.regulators or set(), settings, journal, pooled)
    if settings.remove_batch:
        matrix = remove_batches(matrix, settings.remove_batch, journal)

    kept = np.flatnonzero([gene not in journal.removed for gene in names.genes])
    identifiers = take(names.identifiers, kept)
    problem = build_problem(matrix, GeneIndex(matrix.genes, identifiers), names.regulators, inputs, journal)
    if settings.remove_batch:
        batches = batch_codes(matrix, settings.remove_batch)
        problem = replace(problem, design=replace(problem.design, removed_batch=batches))
    problem = with_factors(problem, matrix, settings)
    single_cell = holds_cells(expression, found) and not settings.pool_by
    advise(problem, matrix, settings, journal, single_cell=single_cell)
    return Study(
        problem=problem,
        samples=matrix.samples,
        symbols=tuple(names.symbols[row] for row in kept),
        annotations=matrix.columns,
        identifiers=identifiers,
        removed=journal.removed,
        removed_symbols={g: s for g, s in zip(names.genes, names.symbols, strict=True) if s and g in journal.removed},
        scale=found.scale,
        raw_quantiles=tuple(found.quantiles.tolist()),
        single_cell=single_cell,
        steps=tuple(journal.steps),
        matches=tuple(journal.matches),
        notices=tuple(journal.notices),
        inputs=inputs.files,
    )
