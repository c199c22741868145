"""The steps of preparation, in their order."""

from regloom.core.context import DEFAULT_SEED, Context, one_blas_thread
from regloom.prepare.batches import remove_batches
from regloom.prepare.columns import name_odd_cells
from regloom.prepare.factors import with_factors
from regloom.prepare.genes import build_problem, match_names, merge_repeated_genes
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.prepare.normalising import choose_transform, normalise_for_network
from regloom.prepare.orientation import oriented
from regloom.prepare.outliers import advise
from regloom.prepare.pooling import pool_cells
from regloom.prepare.scale import survey
from regloom.prepare.selection import (
    choose_samples,
    read_matrix,
    without_failed_libraries,
)
from regloom.prepare.settings import Preparation
from regloom.prepare.study import Study
from regloom.prepare.units import holds_cells


@one_blas_thread()
def prepare(inputs: Inputs, settings: Preparation | None = None, seed: int = DEFAULT_SEED) -> Study:
    """The study that a method is run on, with a record of every step."""
    settings, history, context = settings or Preparation(), History(notices=list(inputs.notices)), Context(seed)
    expression = oriented(inputs, history)
    matrix = read_matrix(expression, inputs, settings, history)
    matrix = choose_samples(matrix, settings, context, history)
    as_read = survey(matrix)
    single_cell = not settings.pool_by and holds_cells(matrix, expression, as_read)
    transform = choose_transform(as_read, settings, history)
    if is_counts := transform == "counts":
        matrix = without_failed_libraries(matrix, as_read, settings, history)
    matrix = merge_repeated_genes(matrix, history, add=is_counts)
    if pooled := bool(settings.pool_size or settings.pool_by):
        matrix = pool_cells(matrix, settings, context.rng("pool"), history, add=is_counts)
    names, inputs = match_names(matrix.genes, expression, inputs, settings, history)
    found = survey(matrix) if pooled else as_read
    matrix = normalise_for_network(matrix, transform, names.regulators, settings, history, found)
    if settings.remove_batch:
        matrix = remove_batches(matrix, settings.remove_batch, history)
    kept = names.without(history.removed)
    problem = build_problem(matrix, kept, inputs, history)
    name_odd_cells(matrix.columns, matrix.samples, history)
    problem = with_factors(problem, matrix, settings, shallow=found.shallow or found.sparse)
    advise(problem, matrix, settings, history, single_cell=single_cell)
    return Study(
        problem=problem,
        samples=matrix.samples,
        symbols=kept.symbols,
        annotations=matrix.columns,
        identifiers=kept.identifiers,
        removed=history.removed,
        removed_symbols=names.symbols_of(history.removed),
        scale=as_read.scale,
        raw_quantiles=tuple(as_read.quantiles.tolist()),
        single_cell=single_cell,
        steps=tuple(history.steps),
        matches=tuple(history.matches),
        notices=tuple(history.notices),
        inputs=inputs.files,
    )
