"""What every kind of input comes to: genes matched to regulons, and scores."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context
from regloom.core.errors import InputError
from regloom.core.fitted import ActivityFacts
from regloom.core.problem import ProteinPairs
from regloom.core.record import Model
from regloom.core.words import counted
from regloom.io.tables import Columns, Expression, Interactions, Names
from regloom.prepare.genes import names_of, protein_pairs
from regloom.prepare.history import History
from regloom.prepare.id_map import regulator_symbols
from regloom.prepare.inputs import Inputs
from regloom.prepare.libraries import as_prior
from regloom.prepare.matching import GeneIndex
from regloom.prepare.orthologs import translated
from regloom.prepare.priors import check_priors, match_priors, unmatched_targets
from regloom.prepare.settings import Preparation
from regloom.prepare.study import Study
from regloom.quality.result import SampleQuality
from regloom.regulons.comparisons import ContrastModel
from regloom.regulons.contrasts import Kind
from regloom.regulons.pathways.collections import Collection, match_collections
from regloom.regulons.scoring import Scores, regulon_weights
from regloom.regulons.settings import ActivitySettings
from regloom.regulons.timing import ActivityCourse
from regloom.regulons.variables import Variable
from regloom.stats.activity import Weights

Unit = Literal["samples", "cells", "signatures"]
_MOST_IN_FULL_PRECISION = 2**29


def activity_type(count: int) -> type[np.floating]:
    """Beyond 2 GB, activities are held to three significant digits, which is still far finer than their noise."""
    return np.float32 if count <= _MOST_IN_FULL_PRECISION else np.float16


class ContrastSummary(Model):
    """A contrast as it will be made."""

    name: str
    kind: Kind
    column: str = ""
    case: str = ""
    control: str = ""
    level: str = ""
    within: str = ""
    """The column of which that is a level."""
    n_case: int = 0
    """Replicates; likewise `n_control`. Cells count by donor, or themselves where there is no error rate."""
    n_control: int = 0
    blocks: tuple[str, ...] = ()
    untested: str = ""
    """Why it has no error rate. Empty if it has one."""
    directed: bool = True
    """False for a list of genes without a direction, where a score says how involved a regulator is, but not how."""

    @classmethod
    def of(cls, comparison: ContrastModel, cells: Ints | None = None) -> "ContrastSummary":
        words = {
            name: getattr(comparison.contrast, name)
            for name in ("name", "kind", "column", "case", "control", "level", "within")
        }
        n_case, n_control = comparison.sizes
        if cells is not None and comparison.untested:
            n_case, n_control = (int(cells[comparison.contrast.side(sign)].sum()) for sign in (1, -1))
        return cls(**words, n_case=n_case, n_control=n_control, blocks=comparison.blocks, untested=comparison.untested)


@dataclass(frozen=True)
class Targets:
    """The analysed genes, and the regulators that have enough targets among them."""

    genes: Names
    symbols: Names
    identifiers: Columns
    regulators: Names
    own_genes: Ints
    """(n_regulators,) each regulator's own gene, or -1."""
    weights: Weights
    collections: tuple[Collection, ...] = ()
    """The pathways and other gene sets, over the same genes."""
    interactions: ProteinPairs | None = None
    """Among the `nodes`."""

    @property
    def libraries(self) -> list[Weights]:
        """The regulators' weights, and then each collection's."""
        return [self.weights, *(collection.weights for collection in self.collections)]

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


def match_targets(
    genes: Names,
    expression: Expression,
    inputs: Inputs,
    settings: ActivitySettings,
    preparation: Preparation,
    history: History,
    *,
    unlisted_too: bool = False,
) -> Targets:
    """With `unlisted_too`, the priors' targets that match no gene are added as genes."""
    identifiers, symbols = names_of(genes, expression, inputs, history)
    index = GeneIndex(genes, identifiers)
    inputs = translated(inputs, index, history)
    check_priors(inputs.prior, index, history, ignore_case=preparation.prior_ignore_case)
    if unlisted_too:
        added = unmatched_targets([*inputs.prior, *map(as_prior, inputs.gene_sets)], index)
        genes, symbols = genes + added, symbols + ("",) * len(added)
        identifiers = {column: cells + ("",) * len(added) for column, cells in identifiers.items()}
        index = GeneIndex(genes, identifiers)
    regulons = match_priors(inputs.prior, index)
    weights = regulon_weights(regulons, len(genes))
    sizes = np.diff(weights.indptr)
    kept = np.flatnonzero(sizes >= settings.min_targets)
    if not len(kept):
        raise InputError(
            f"No regulator of the prior has {settings.min_targets} targets among the {counted(len(genes), 'gene')} "
            f"analysed: the most is {sizes.max()}. Give the whole matrix or a larger prior, or lower min_targets."
        )
    history.tell(
        "regulators_scored",
        f"{len(kept):,} of the prior's {counted(len(sizes), 'regulator')} have at least {settings.min_targets} "
        "measured targets.",
    )
    names = tuple(regulons.names[row] for row in kept.tolist())
    names = regulator_symbols(names, regulons.genes[kept], identifiers, inputs.id_map)
    collections = tuple(match_collections(inputs, index, settings.min_targets, history))
    targets = Targets(genes, symbols, identifiers, names, regulons.genes[kept], weights[kept], collections)
    return replace(targets, interactions=_interactions(inputs.ppi, targets, history)) if inputs.ppi else targets


def _interactions(ppi: Interactions, targets: Targets, history: History) -> ProteinPairs:
    """A regulator need not be measured to bind another."""
    nodes = targets.nodes[0]
    blanks = ("",) * (len(nodes) - len(targets.genes))
    index = GeneIndex(nodes, {column: cells + blanks for column, cells in targets.identifiers.items()})
    match = index.require(ppi.proteins, "ppi", ppi.identifiers)
    history.matched(match.summary, match.notices)
    return protein_pairs(ppi, index, history)


@dataclass(frozen=True)
class PerSample:
    """Each sample's own activities, in the order of the file."""

    names: Names
    columns: Columns
    regulators: Ints
    activities: Floats
    """(len(regulators), n_samples) of `activity_type`."""
    shown_by: Variable | None
    embedding: tuple[str, Floats] | None = None
    """Its name, and (n_samples, 2) coordinates."""


@dataclass(frozen=True)
class Outcome:
    scores: Sequence[Scores]
    """For each contrast."""
    samples: PerSample | None = None
    courses: Sequence[ActivityCourse] = ()
    collections: Sequence["Outcome"] = ()
    """The same for each collection of gene sets, whose sets stand where the regulators do."""


@dataclass(frozen=True)
class PlannedScoring:
    """A run that has passed every check."""

    unit: Unit
    n_samples: int
    targets: Targets
    contrasts: Sequence[ContrastSummary]
    compute: Callable[[Context], Outcome]
    columns: Columns = field(default_factory=dict)
    study: Study | None = None
    n_values: int = 0
    """How many values it reads."""
    facts: ActivityFacts = field(default_factory=ActivityFacts)
    """What the methods paragraph needs to know."""
    quality: SampleQuality | None = None
