"""What each kind of file becomes once it is read. Names are always text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from regloom.core.arrays import Floats, Ints
from regloom.core.errors import InputError
from regloom.core.logos import Logo
from regloom.core.record import Model, Notice
from regloom.core.regulons import Claims, LearnedFrom
from regloom.io.cell_rows import CellRows
from regloom.io.options import Orientation, ReadOptions

Kind = Literal[
    "expression",
    "ppi",
    "samples",
    "regulators",
    "id_map",
    "reference",
    "gene_sets",
    "gene_table",
    "edges",
    "prior",
    "evidence",
    "orthologs",
    "down_genes",
    "background",
    "motifs",
    "sequences",
    "annotation",
    "peaks",
]
GenomicKind = Literal["motifs", "sequences", "annotation", "peaks"]
GENOMIC_KINDS: tuple[GenomicKind, ...] = get_args(GenomicKind)
Names = tuple[str, ...]
Columns = Mapping[str, Names]
"""Text columns of equal length, with "" where a cell is empty."""


class Choices(Model):
    """The values that the reading options can take for this file."""

    sheets: Names = ()
    layers: Names = ()
    id_columns: Names = ()
    columns: Names = ()
    organisms: Names = ()
    samples: Names = ()


class ChoiceNeeded(InputError):
    """A refusal that one of these choices resolves."""

    choices = Choices()


def offered(names: Names) -> Names:
    """Of very many names, those at both ends, which is where a matrix has what is not data."""
    return names if len(names) <= 1000 else (*names[:900], *names[-100:])


@dataclass(frozen=True, kw_only=True)
class Parsed:
    understood: ReadOptions = field(default_factory=ReadOptions)
    """The reading options, with what the reader worked out filled in."""
    choices: Choices = field(default_factory=Choices)


class Layout(Model):
    """What the reader understood of an expression file."""

    format: str
    orientation: Orientation = "genes_in_rows"
    orientation_certain: bool = True
    """False when neither the format, the names nor the user settled it, so that other files may."""
    id_column: str = "gene"
    set_aside: tuple[str, ...] = ()
    """Columns and rows that are not data."""
    single_cell: bool = False


@dataclass(frozen=True)
class Expression(Parsed):
    values: CellRows | Any
    """(n_genes, n_samples): a float ndarray with NaN where missing, a scipy.sparse.csr_array, or many cells unread."""
    genes: Names
    """In file order. They may repeat."""
    samples: Names
    """Distinct, in file order."""
    layout: Layout
    identifiers: Columns = field(default_factory=dict)
    """The other names of each gene, by column."""
    annotations: Columns = field(default_factory=dict)
    """What the file says of each sample, such as GEO characteristics, `obs`, or a DREAM file's `series` and `time`."""
    notices: tuple[Notice, ...] = ()
    written_samples: Names = ()
    """The sample names as the file has them, if repeated ones had to be numbered."""
    embeddings: Mapping[str, Floats] = field(default_factory=dict)
    """(n_samples, 2) coordinates from an AnnData's `obsm`, by name."""


@dataclass(frozen=True)
class Interactions(Parsed):
    """Distinct undirected pairs, without self pairs."""

    proteins: Names
    first: Ints
    second: Ints
    score: Floats | None
    """From 0 to 1."""
    rows: int
    identifiers: Columns = field(default_factory=dict)
    """The other names of each protein, by column."""
    notices: tuple[Notice, ...] = ()
    below_floor: int = 0
    """How many more pairs there were before the score floor."""
    format: str = "pairs"


@dataclass(frozen=True)
class SampleSheet(Parsed):
    samples: Names
    columns: Columns
    """Standard columns go by their standard names. Times stay as they were written."""
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class GeneList(Parsed):
    genes: Names
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class DownGenes(GeneList):
    """The genes that went down, beside a list of those that went up."""


@dataclass(frozen=True)
class Background(GeneList):
    """The genes that could have been in a list, such as all that are expressed."""


@dataclass(frozen=True)
class IdMap(Parsed):
    """Each row holds names of one gene. A gene may take several rows."""

    columns: Columns
    symbol_column: str | None = None
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class Reference(Parsed):
    """The distinct known edges of a reference network."""

    regulators: Names
    targets: Names
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class GeneSets(Parsed):
    sets: Mapping[str, Names]
    notices: tuple[Notice, ...] = ()
    weights: Mapping[str, tuple[float, ...]] = field(default_factory=dict)
    """For each member of each set, if the file has them. A gene that falls as its pathway rises is negative."""


@dataclass(frozen=True)
class GeneTable(Parsed):
    """Anything known of each gene, such as a fold change or a cell-cycle phase."""

    genes: Names
    columns: Columns
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class EdgeList(Parsed):
    """A ranked network from regloom or another tool."""

    regulators: Names
    targets: Names
    columns: Mapping[str, Floats]
    """Always `score` and `directed` (1 or 0), then any other numeric or boolean column, with NaN where empty."""
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class Prior(Parsed):
    """Known targets of regulators. The edges are distinct, and their ends index `names`."""

    names: Names
    edges: Claims
    format: str = "pairs"
    identifiers: Columns = field(default_factory=dict)
    """The other names of each entry of `names`, by column."""
    notices: tuple[Notice, ...] = ()
    learned_by: str = ""
    """The program that inferred the edges from expression, if the file shows that one did."""
    learned_from: LearnedFrom | None = None
    """From which samples, if its record came with it."""


@dataclass(frozen=True)
class EvidenceLibrary(Prior):
    """Possible targets of regulators, from binding, motifs or co-expression. Most are false, and few have a sign."""

    logos: Mapping[str, tuple[Logo, ...]] = field(default_factory=dict)
    """The motifs of each regulator, where `regloom binding` made the table from motifs."""


@dataclass(frozen=True)
class OrthologGenes:
    """One species' genes, and the groups of orthologs that they are in. A gene may be in several."""

    names: Names
    gene: Ints
    """(n_memberships,) indexes `names`."""
    group: Ints
    """(n_memberships,) numbered alike for every species."""


@dataclass(frozen=True)
class Orthologs(Parsed):
    species: Mapping[str, OrthologGenes]
    """By the name of the species, or the heading of the column."""
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class GenomicFile(Parsed):
    """What a file for `regloom binding` holds. The scan reads the file itself, since a genome is too large to keep."""

    kind: GenomicKind
    format: str
    count: int
    """Of motifs, sequences, genes or peaks."""
    first: Columns
    notices: tuple[Notice, ...] = ()


Table = (
    Expression
    | Interactions
    | SampleSheet
    | GeneList
    | IdMap
    | Reference
    | GeneSets
    | GeneTable
    | EdgeList
    | Prior
    | Orthologs
    | GenomicFile
)
TYPES: Mapping[Kind, type[Table]] = {
    "expression": Expression,
    "ppi": Interactions,
    "samples": SampleSheet,
    "regulators": GeneList,
    "down_genes": DownGenes,
    "background": Background,
    "id_map": IdMap,
    "reference": Reference,
    "gene_sets": GeneSets,
    "gene_table": GeneTable,
    "edges": EdgeList,
    "prior": Prior,
    "evidence": EvidenceLibrary,
    "orthologs": Orthologs,
    **dict.fromkeys(GENOMIC_KINDS, GenomicFile),
}


def kind_of(table: Table) -> Kind:
    if isinstance(table, GenomicFile):
        return table.kind
    return next(kind for kind, type_ in TYPES.items() if type(table) is type_)
