"""Carry priors, evidence and gene sets over to the species of the matrix, through a table of orthologs.

No species is named or guessed. A file is from the species of the table that has most of its names, the matrix likewise,
and the file is translated if the two differ and more of its genes then match.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from scipy import sparse

from regloom.core.arrays import Ints
from regloom.core.words import counted, examples
from regloom.io.tables import GeneSets, Names, OrthologGenes, Orthologs, Prior
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.prepare.libraries import titles
from regloom.prepare.matching import GeneIndex
from regloom.prepare.priors import codes_in

Edges = TypeVar("Edges", bound=Prior)
Counterparts = Mapping[str, Names]
"""For each gene of one species, its orthologs in another."""


def translated(inputs: Inputs, index: GeneIndex, history: History) -> Inputs:
    """The inputs, with each file of another species in the names of the matrix's. Without orthologs, as they are."""
    if inputs.orthologs is None:
        return inputs
    translator = _Translator(inputs.orthologs, index, history)
    changed = replace(
        inputs,
        prior=tuple(map(translator.edges, inputs.prior, titles(inputs, "prior"))),
        evidence=tuple(map(translator.edges, inputs.evidence, titles(inputs, "evidence"))),
        gene_sets=tuple(map(translator.sets, inputs.gene_sets, titles(inputs, "gene_sets"))),
        orthologs=None,
    )
    if translator.species is None:
        history.warn(
            "orthologs_unused",
            f"No gene of the matrix ({examples(index.genes)}) is in the table of orthologs, so nothing was translated. "
            "If its genes go by another kind of name, add an identifier map.",
        )
    elif not translator.used:
        history.tell("orthologs_unused", "No file needed the orthologs: each is of the matrix's own species.")
    return changed


def counterparts(source: OrthologGenes, destination: OrthologGenes) -> Counterparts:
    n_groups = 1 + max(int(source.group.max()), int(destination.group.max()))

    def membership(genes: OrthologGenes) -> sparse.csr_array:
        return sparse.csr_array((np.ones(len(genes.gene)), (genes.gene, genes.group)), (len(genes.names), n_groups))

    shared = sparse.csr_array(membership(source) @ membership(destination).T)
    shared.sort_indices()
    found, starts = [destination.names[gene] for gene in shared.indices.tolist()], shared.indptr.tolist()
    rows = zip(source.names, starts, starts[1:], strict=False)
    return {name: tuple(found[start:stop]) for name, start, stop in rows if stop > start}


@dataclass(frozen=True)
class _Translation:
    source: str
    counterparts: Counterparts


class _Translator:
    def __init__(self, orthologs: Orthologs, index: GeneIndex, history: History) -> None:
        self._orthologs, self._index, self._history = orthologs, index, history
        self._measured = index.names()
        self._genes = {species: set(own.names) for species, own in orthologs.species.items()}
        self._counterparts: dict[str, Counterparts] = {}
        self.species = self._species_of(self._measured)
        self.used = False

    def edges(self, prior: Edges, title: str) -> Edges:
        """A target shares its weight among its orthologs. Each ortholog of a regulator has all its targets."""
        targets, regulators = (_names_at(prior, end) for end in (prior.edges.target, prior.edges.regulator))
        translation = self._translation(targets, title)
        if translation is None:
            return prior
        as_target = [translation.counterparts.get(name, ()) for name in prior.names]
        as_regulator = list(as_target)
        for code, name in self._kept_as_they_are(prior, regulators, targets, translation):
            as_regulator[code] = (name,)
        number: dict[str, int] = {}
        rows, target = _expanded(prior.edges.target, as_target, number)
        copies = np.bincount(rows)[rows].astype(np.float32)
        edges = prior.edges.take(rows)
        edges = replace(edges, target=target, strength=edges.strength / copies)
        rows, regulator = _expanded(edges.regulator, as_regulator, number)
        edges = replace(edges.take(rows), regulator=regulator)
        return replace(prior, names=tuple(number), edges=edges.distinct(), identifiers={})

    def sets(self, gene_sets: GeneSets, title: str) -> GeneSets:
        translation = self._translation({gene for members in gene_sets.sets.values() for gene in members}, title)
        if translation is None:
            return gene_sets
        found: dict[str, dict[str, float]] = {}
        for name, members in gene_sets.sets.items():
            for gene, weight in zip(members, gene_sets.weights.get(name) or [1.0] * len(members), strict=True):
                orthologs = translation.counterparts.get(gene, ())
                for ortholog in orthologs:
                    found.setdefault(name, {}).setdefault(ortholog, weight / len(orthologs))
        weights = {name: tuple(own.values()) for name, own in found.items() if gene_sets.weights}
        return replace(gene_sets, sets={name: tuple(own) for name, own in found.items()}, weights=weights)

    def _species_of(self, names: set[str]) -> str | None:
        shared = {species: len(names & own) for species, own in self._genes.items()}
        best = max(shared, key=shared.__getitem__)
        return best if shared[best] else None

    def _translation(self, genes: set[str], title: str) -> _Translation | None:
        """How to translate a file with these genes, or None if it is better as it is. The record is told."""
        source = self._species_of(genes)
        if source is None or self.species is None or source == self.species:
            return None
        if source not in self._counterparts:
            species = self._orthologs.species
            self._counterparts[source] = counterparts(species[source], species[self.species])
        found = [orthologs for gene in genes if (orthologs := self._counterparts[source].get(gene))]
        if sum(not self._measured.isdisjoint(orthologs) for orthologs in found) <= len(genes & self._measured):
            return None
        self.used = True
        several = sum(len(orthologs) > 1 for orthologs in found)
        self._history.tell(
            "translated",
            f"{title} was translated from {source} to {self.species}: {len(found):,} of its "
            f"{counted(len(genes), 'gene')} have an ortholog, and {several:,} of those have several.",
        )
        return _Translation(source, self._counterparts[source])

    def _kept_as_they_are(
        self, prior: Prior, regulators: set[str], targets: set[str], translation: _Translation
    ) -> Iterable[tuple[int, str]]:
        """Regulators that the table lacks, but that are no gene, as AP1 is not, or are measured under a like name."""
        lacking = sorted(regulators - translation.counterparts.keys())
        code = {name: place for place, name in enumerate(prior.names)}
        for name, gene in zip(lacking, self._index.match(lacking, "prior").index.tolist(), strict=True):
            if gene >= 0:
                yield code[name], self._history.symbols.get(self._index.genes[gene]) or self._index.genes[gene]
            elif name not in targets:
                yield code[name], name


def _names_at(prior: Prior, codes: Ints) -> set[str]:
    return {prior.names[code] for code in codes_in(codes).tolist()}


def _expanded(codes: Ints, new_names: Sequence[Names], number: dict[str, int]) -> tuple[Ints, Ints]:
    """Each row once for each new name of its code, and that name's `number`, which grows as names appear."""
    counts = np.array([len(names) for names in new_names])
    flat = np.array([number.setdefault(name, len(number)) for names in new_names for name in names], dtype=np.int32)
    # A sparse matrix with a row for each code holds its new numbers, so taking rows does the rest.
    by_code = sparse.csr_array(
        (np.ones(len(flat), dtype=bool), flat, np.append(0, np.cumsum(counts))), (len(counts), max(len(number), 1))
    )
    taken = by_code[codes]
    return np.repeat(np.arange(len(codes)), np.diff(taken.indptr)), taken.indices.astype(np.int32, copy=False)
