"""The names of the genes, and what the regulator list, groups, interactions and priors say of them."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from regloom.core.arrays import factorise, pair_ends, pair_keys
from regloom.core.errors import InputError
from regloom.core.problem import Problem, ProteinPairs
from regloom.core.words import counted, examples
from regloom.io.tables import Columns, Expression, GeneSets, Interactions, Names
from regloom.prepare.design import build_design
from regloom.prepare.history import History
from regloom.prepare.id_map import apply_map
from regloom.prepare.inputs import Inputs
from regloom.prepare.libraries import titles
from regloom.prepare.matching import GeneIndex, gene_symbols
from regloom.prepare.matrix import Matrix, merge_rows
from regloom.prepare.orthologs import translated
from regloom.prepare.priors import check_priors, known_edges, regulator_genes
from regloom.prepare.samples import take
from regloom.prepare.settings import Preparation


@dataclass(frozen=True)
class GeneNames:
    """Matched before any filter, so that a weakly expressed gene is not mistaken for a name that does not fit."""

    genes: Names
    identifiers: Columns
    symbols: Names
    regulators: set[str] | None
    """None without a list."""

    def without(self, removed: Container[str]) -> Self:
        rows = np.flatnonzero([gene not in removed for gene in self.genes])
        genes, symbols = (tuple(names[row] for row in rows) for names in (self.genes, self.symbols))
        return replace(self, genes=genes, identifiers=take(self.identifiers, rows), symbols=symbols)

    def symbols_of(self, genes: Container[str]) -> dict[str, str]:
        return {gene: symbol for gene, symbol in zip(self.genes, self.symbols, strict=True) if symbol and gene in genes}


def merge_repeated_genes(matrix: Matrix, history: History, *, add: bool) -> Matrix:
    """One row for each gene id: the sum of its rows if `add`, and else their mean."""
    genes = tuple(dict.fromkeys(matrix.genes))
    if len(genes) == len(matrix.genes):
        return matrix
    owners = factorise(matrix.genes)
    repeated = [genes[owner] for owner in np.flatnonzero(np.bincount(owners) > 1)]
    merged = replace(matrix, values=merge_rows(matrix.values, owners, add=add), genes=genes)
    description = f"{'Summed' if add else 'Averaged'} the rows of {counted(len(repeated), 'duplicate gene id')}"
    history.step("duplicate_genes", f"{description}.", merged.shape)
    history.tell("duplicate_genes", f"{description} ({examples(repeated)}).")
    return merged


def names_of(genes: Names, expression: Expression, inputs: Inputs, history: History) -> tuple[Columns, Names]:
    """Each gene's other identifiers and its symbol, from the matrix and the map."""
    identifiers = {}
    for column, cells in expression.identifiers.items():
        found: dict[str, set[str]] = {}
        for gene, cell in zip(expression.genes, cells, strict=True):
            found.setdefault(gene, set()).add(cell)
        identifiers[column] = tuple("|".join(sorted(found[gene] - {""})) for gene in genes)
    mapped = None if inputs.id_map is None else apply_map(genes, identifiers, inputs.id_map)
    symbols = gene_symbols(genes, identifiers, mapped.symbols if mapped else None)
    if mapped:
        history.matched(mapped.summary, mapped.notices)
        identifiers |= dict(mapped.identifiers)
    history.symbols = dict(zip(genes, symbols, strict=True))
    return identifiers, symbols


def match_names(
    genes: Names, expression: Expression, inputs: Inputs, settings: Preparation, history: History
) -> tuple[GeneNames, Inputs]:
    """Match every other file's names, report how they matched, and refuse a file that fits nothing.

    The inputs come back in the names of the matrix's species.
    """
    identifiers, symbols = names_of(genes, expression, inputs, history)
    index, regulators = GeneIndex(genes, identifiers), None
    inputs = translated(inputs, index, history)
    check_priors(inputs, index, history, ignore_case=settings.prior_ignore_case)
    if inputs.regulators is not None:
        match = index.require(inputs.regulators.genes, "regulators")
        history.matched(match.summary, match.notices)
        regulators = {genes[gene] for gene in match.genes}
    elif inputs.prior or inputs.evidence:
        regulators = regulator_genes((*inputs.prior, *inputs.evidence), index)
    if inputs.groups is not None:
        match = index.require(_members(inputs.groups), "groups")
        history.matched(match.summary, match.notices)
    if inputs.ppi is not None:
        match = index.require(inputs.ppi.proteins, "ppi", inputs.ppi.identifiers)
        history.matched(match.summary, match.notices)
    return GeneNames(genes, identifiers, symbols, regulators), inputs


def _members(groups: GeneSets) -> list[str]:
    return sorted({name for members in groups.sets.values() for name in members})


def build_problem(matrix: Matrix, kept: GeneNames, inputs: Inputs, history: History) -> Problem:
    """The prepared matrix with its design, and with the other files as indices of its genes."""
    index, listed = GeneIndex(kept.genes, kept.identifiers), kept.regulators
    regulators = np.flatnonzero([listed is None or gene in listed for gene in matrix.genes])
    if lost := sorted((listed or set()) & history.removed.keys()):
        some = history.some_genes(lost)
        if not len(regulators):
            raise InputError(f"No regulator is left after filtering ({some}). {history.removed[lost[0]]}")
        history.tell(
            "regulators_filtered",
            f"The filters left out {counted(len(lost), 'regulator')} ({some}); {len(regulators):,} remain.",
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
    design = build_design(matrix.samples, matrix.columns, index, history)
    design = replace(design, removed_batch=matrix.removed_batch)
    ppi = None if inputs.ppi is None else protein_pairs(inputs.ppi, index, history)
    prior = known_edges(inputs.prior, index, history) if inputs.prior else None
    libraries = zip(titles(inputs, "evidence"), inputs.evidence, strict=True)
    evidence = {title: known_edges([library], index, history, title) for title, library in libraries}
    return Problem(matrix.values, matrix.genes, regulators, design, ppi, groups, prior, matrix.samples, evidence)


def protein_pairs(interactions: Interactions, index: GeneIndex, history: History) -> ProteinPairs:
    match = index.match(interactions.proteins, "ppi", interactions.identifiers)
    first, second = match.index[interactions.first], match.index[interactions.second]
    inside = np.flatnonzero((first >= 0) & (second >= 0) & (first != second))
    if interactions.score is not None:
        # Proteins of one gene may repeat a pair, and `unique` keeps the first: make that the best.
        inside = inside[np.argsort(-interactions.score[inside], kind="stable")]
    keys, rows = np.unique(pair_keys(first[inside], second[inside]), return_index=True)
    report = history.tell if len(keys) else history.warn
    report("ppi_pairs", f"{len(keys):,} of {counted(len(first), 'interaction')} join two analysed genes.")
    score = None if interactions.score is None else interactions.score[inside[rows]]
    return ProteinPairs(*pair_ends(keys), score)
