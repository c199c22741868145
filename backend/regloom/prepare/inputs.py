"""The tables that go into a run."""

from dataclasses import dataclass

from regloom.core.record import InputFile
from regloom.io.tables import Expression, GeneList, GeneSets, IdMap, Interactions, Prior, SampleSheet


@dataclass(frozen=True)
class Inputs:
    expression: Expression
    regulators: GeneList | None = None
    samples: SampleSheet | None = None
    ppi: Interactions | None = None
    id_map: IdMap | None = None
    groups: GeneSets | None = None
    prior: tuple[Prior, ...] = ()
    files: tuple[InputFile, ...] = ()
