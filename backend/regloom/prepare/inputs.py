"""The tables that go into a run."""

from dataclasses import dataclass

from regloom.core.record import InputFile, Notice
from regloom.io.tables import (
    EvidenceLibrary,
    Expression,
    GeneList,
    GeneSets,
    IdMap,
    Interactions,
    Orthologs,
    Prior,
    SampleSheet,
)


@dataclass(frozen=True)
class Inputs:
    expression: Expression
    regulators: GeneList | None = None
    samples: SampleSheet | None = None
    ppi: Interactions | None = None
    id_map: IdMap | None = None
    groups: GeneSets | None = None
    prior: tuple[Prior, ...] = ()
    evidence: tuple[EvidenceLibrary, ...] = ()
    gene_sets: tuple[GeneSets, ...] = ()
    orthologs: Orthologs | None = None
    down: GeneList | None = None
    background: GeneList | None = None
    files: tuple[InputFile, ...] = ()
    notices: tuple[Notice, ...] = ()
    """About the choice of the files, such as a resource that could not be had."""
