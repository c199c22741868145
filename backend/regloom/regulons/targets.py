"""Match the prior and the evidence to the analysed genes, and to each other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from regloom.core.arrays import Bools, Ints
from regloom.core.errors import InputError
from regloom.core.logos import Logo
from regloom.core.problem import ProteinPairs
from regloom.core.words import counted, joined
from regloom.io.tables import Columns, EvidenceLibrary, Expression, Interactions, Names, Prior
from regloom.prepare.genes import names_of, protein_pairs
from regloom.prepare.history import History
from regloom.prepare.id_map import regulator_symbols
from regloom.prepare.inputs import Inputs
from regloom.prepare.libraries import as_prior, titles
from regloom.prepare.matching import GeneIndex
from regloom.prepare.orthologs import translated
from regloom.prepare.priors import Regulons, check_priors, codes_in, match_priors, unmatched_targets
from regloom.prepare.settings import Preparation
from regloom.regulons import libraries
from regloom.regulons.background import Backgrounds, backgrounds
from regloom.regulons.gene_sets import Collection, match_collections
from regloom.regulons.libraries import Library, LibraryKind
from regloom.regulons.presence import covers_genome, is_small_rna
from regloom.regulons.settings import ActivitySettings
from regloom.stats.activity import Weights

_FEWEST_GENES = 4000
"""Fewer are a panel, whose genes were chosen, so that the lack of one says nothing."""


@dataclass(frozen=True)
class Targets:
    """The analysed genes, and the regulators that have enough targets among them."""

    genes: Names
    symbols: Names
    identifiers: Columns
    regulators: Names
    own_rows: Ints
    """(n_regulators,) each regulator's own gene among the analysed genes and then those filtered out, or -1."""
    sources: tuple[Library, ...]
    """The prior first, if there is one, and then the evidence."""
    unlisted: Bools
    """(n_regulators,) genes that the input lacks, though it is no small panel. A complex is no gene."""
    whole_genome: bool
    """Whether the input is a matrix that has every gene with reads."""
    collections: tuple[Collection, ...] = ()
    """The pathways and other gene sets, over the same genes."""
    interactions: ProteinPairs | None = None
    """Among the `nodes`."""
    logos: Mapping[str, tuple[Logo, ...]] = field(default_factory=dict)
    """The motifs of the regulators whose evidence came with any."""

    @property
    def libraries(self) -> list[Weights]:
        """The regulators' weights, and then each collection's."""
        return [self.joined, *(collection.weights for collection in self.collections)]

    @cached_property
    def own_genes(self) -> Ints:
        """(n_regulators,) each regulator's own gene if that is analysed, or -1."""
        return np.where(self.own_rows < len(self.genes), self.own_rows, -1)

    @cached_property
    def joined(self) -> Weights:
        """(n_regulators, n_genes) the targets in the prior and in the evidence of binding."""
        return libraries.joined_weights(self.sources)

    @cached_property
    def weights(self) -> Weights:
        """(n_regulators, n_genes) the prior's targets, and the evidence's only for regulators that the prior lacks."""
        return libraries.known_or_bound(self.sources, self.joined)

    @cached_property
    def backgrounds(self) -> Backgrounds:
        return backgrounds(self.sources, self.labels)

    @cached_property
    def nodes(self) -> tuple[Names, Names, Ints]:
        """The genes and then the regulators that are not among them, their symbols, and each regulator's place."""
        place = {gene: row for row, gene in enumerate(self.genes)}
        own = zip(self.regulators, self.own_genes.tolist(), strict=True)
        regulators = np.array([gene if gene >= 0 else place.setdefault(name, len(place)) for name, gene in own])
        return tuple(place), (*self.symbols, *[""] * (len(place) - len(self.genes))), regulators

    @cached_property
    def labels(self) -> Names:
        return tuple(symbol or gene for gene, symbol in zip(self.genes, self.symbols, strict=True))


@dataclass(frozen=True)
class _Matched:
    title: str
    kind: LibraryKind
    files: Sequence[Prior]
    regulons: Regulons
    keys: list[int | str] = field(default_factory=list)
    """For each of its regulators, its own row or, if it has none, its name."""

    @property
    def sizes(self) -> Ints:
        edges = self.regulons.edges
        return np.bincount(edges.regulator[~edges.both_ways], minlength=len(self.keys))

    def library(self, place: Mapping[int | str, int], shape: tuple[int, int], min_targets: int) -> Library:
        rows = np.array([place.get(key, -1) for key in self.keys])
        return libraries.library_of(self.title, self.kind, self.regulons, rows, shape, min_targets)


def match_targets(
    genes: Names,
    expression: Expression,
    inputs: Inputs,
    settings: ActivitySettings,
    preparation: Preparation,
    history: History,
    *,
    unlisted_too: bool = False,
    filtered_out: Names | None = None,
) -> Targets:
    """With `unlisted_too`, targets that match no gene are added as genes.

    `filtered_out` has the other genes of a matrix of samples, among which may be regulators.
    """
    all_identifiers, all_symbols = names_of(genes + (filtered_out or ()), expression, inputs, history)
    count = len(genes)
    symbols, identifiers = all_symbols[:count], {name: cells[:count] for name, cells in all_identifiers.items()}
    index = GeneIndex(genes, identifiers)
    inputs = translated(inputs, index, history)
    others = GeneIndex(filtered_out or (), {name: cells[count:] for name, cells in all_identifiers.items()})
    check_priors(inputs, index, history, ignore_case=preparation.prior_ignore_case, filtered_out=others)
    if unlisted_too:
        added = unmatched_targets([*inputs.prior, *inputs.evidence, *map(as_prior, inputs.gene_sets)], index)
        genes, symbols = genes + added, symbols + ("",) * len(added)
        identifiers = {column: cells + ("",) * len(added) for column, cells in identifiers.items()}
        index = GeneIndex(genes, identifiers)
    sources = _sources(inputs, index, identifiers, others)
    names = _regulators(sources, symbols + all_symbols[count:], len(genes), settings.min_targets)
    place, shape = {key: row for row, key in enumerate(names)}, (len(names), len(genes))
    matched = [one.library(place, shape, settings.min_targets) for one in sources]
    _report(sources, matched, settings.min_targets, history)
    regulators, own_rows = tuple(names.values()), np.array([key if isinstance(key, int) else -1 for key in names])
    listed = [_target_names(file) for source in sources for file in source.files]
    is_gene = np.array([any(name in own for own in listed) and not is_small_rna(name) for name in regulators])
    unlisted = is_gene & (own_rows < 0) & (len(all_symbols) >= _FEWEST_GENES)
    whole = filtered_out is not None and _covers_genome(listed[0], own_rows, index, others)
    collections = tuple(match_collections(inputs, index, settings.min_targets, history))
    reconciled = libraries.reconciled(matched)
    targets = Targets(genes, symbols, identifiers, regulators, own_rows, reconciled, unlisted, whole, collections)
    targets = replace(targets, logos=_logos(sources, names))
    return replace(targets, interactions=_interactions(inputs.ppi, targets, history)) if inputs.ppi else targets


def _logos(sources: Sequence[_Matched], names: Mapping[int | str, str]) -> dict[str, tuple[Logo, ...]]:
    found: dict[str, tuple[Logo, ...]] = {}
    for source in sources:
        logos = source.files[0].logos if isinstance(source.files[0], EvidenceLibrary) else {}
        for key, written in zip(source.keys, source.regulons.names, strict=True):
            if key in names and written in logos:
                found[names[key]] = tuple(dict.fromkeys((*found.get(names[key], ()), *logos[written])))
    return found


def _interactions(ppi: Interactions, targets: Targets, history: History) -> ProteinPairs:
    """A regulator need not be measured to bind another."""
    nodes = targets.nodes[0]
    blanks = ("",) * (len(nodes) - len(targets.genes))
    index = GeneIndex(nodes, {column: cells + blanks for column, cells in targets.identifiers.items()})
    match = index.require(ppi.proteins, "ppi", ppi.identifiers)
    history.matched(match.summary, match.notices)
    return protein_pairs(ppi, index, history)


def _sources(inputs: Inputs, index: GeneIndex, identifiers: Columns, others: GeneIndex) -> list[_Matched]:
    """The priors as one, and each library of evidence by itself."""
    sources = []
    if inputs.prior:
        title = " + ".join(titles(inputs, "prior"))
        known = match_priors(inputs.prior, index)
        known = replace(known, names=regulator_symbols(known.names, known.genes, identifiers, inputs.id_map))
        sources.append(_Matched(title, "known targets", inputs.prior, known))
    for title, library in zip(titles(inputs, "evidence"), inputs.evidence, strict=True):
        sources.append(_Matched(title, libraries.kind_of_evidence(library), [library], match_priors([library], index)))
    for source in sources:
        names, rows = source.regulons.names, source.regulons.genes.copy()
        taken: set[int] = set()
        unmatched = np.flatnonzero(rows < 0)
        filtered = others.match([names[row] for row in unmatched], "prior").index
        rows[unmatched] = np.where(filtered >= 0, filtered + len(index.genes), -1)
        for name, row in zip(names, rows.tolist(), strict=True):
            source.keys.append(row if row >= 0 and row not in taken else name)
            taken.add(row)
    return sources


def _regulators(sources: Sequence[_Matched], symbols: Names, n_genes: int, min_targets: int) -> dict[int | str, str]:
    """The name of each regulator that can be scored, by its key and in order of name.

    The prior's name is kept. Evidence is often written in a genome's accessions, so it gives way to a symbol.
    """
    naming = [one for one in sources if one.kind != "co-expression"] or sources
    names: dict[int | str, str] = {}
    taken: set[str] = set()
    for source in naming:
        own_symbols = dict(zip(source.files[0].names, source.files[0].identifiers.get("symbol", ()), strict=False))
        for key, name, size in zip(source.keys, source.regulons.names, source.sizes.tolist(), strict=True):
            if size < min_targets or key in names:
                continue
            symbol = (symbols[key] if isinstance(key, int) else "") or own_symbols.get(name)
            spellings = [name] if source.kind == "known targets" else [symbol, name]
            free = (one for one in spellings if one and one not in taken)
            names[key] = next(free, f"{name} ({source.title})")
            taken.add(names[key])
    if not names:
        given = "prior" if sources[0].kind == "known targets" else "evidence"
        most = max(source.sizes.max() for source in naming)
        raise InputError(
            f"No regulator of the {given} has {min_targets} targets among the {counted(n_genes, 'gene')} "
            f"analysed: the most is {most}. Give the whole matrix or a larger prior, or lower min_targets."
        )
    return dict(sorted(names.items(), key=lambda item: item[1]))


def _report(sources: Sequence[_Matched], matched: Sequence[Library], min_targets: int, history: History) -> None:
    used = []
    for source, library in zip(sources, matched, strict=True):
        scored = int(np.count_nonzero(library.sizes))
        if source.kind == "known targets":
            history.tell(
                "regulators_scored",
                f"{scored:,} of the prior's {counted(len(source.keys), 'regulator')} have at least {min_targets} "
                "measured targets.",
            )
        else:
            genes = counted(int(np.count_nonzero(np.bincount(library.weights.indices))), "measured gene")
            kind = "" if library.kind in library.title else f" as {library.kind}"
            used.append(f"{library.title}{kind} ({counted(scored, 'regulator')}, {genes})")
    if used:
        supporting = len(libraries.naming_targets(matched)) < len(matched)
        history.tell(
            "evidence_used",
            f"Evidence is joined to the score: {joined(used)}."
            + " Co-expression only supports regulators that have known or bound targets." * supporting,
        )


def _target_names(file: Prior) -> set[str]:
    """A regulator is known to be a gene if it is among some file's targets."""
    return {file.names[code] for code in codes_in(file.edges.target).tolist()}


def _covers_genome(targets: set[str], own_rows: Ints, index: GeneIndex, others: GeneIndex) -> bool:
    names = sorted(targets)
    found = (index.match(names, "prior").index >= 0) | (others.match(names, "prior").index >= 0)
    return covers_genome(len(index.genes) + len(others.genes), float(found.mean()), float(np.mean(own_rows >= 0)))
