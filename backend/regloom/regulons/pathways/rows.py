"""The rows of the tables about pathways, and about interactions among the selected regulators."""

from regloom.core.result_tables import Row


class PathwayRow(Row):
    """Each pathway or gene set in each contrast: by collection, and then strongest first."""

    contrast: str
    collection: str
    """The resource or file that it is from."""
    pathway: str
    """As its collection names it."""
    score: float
    """Positive if it is more active in the case. For a cell type: how much more, in standard deviations."""
    p_value: float | None
    """The larger of p_genes and p_replicates. Empty without replicates."""
    q_value: float | None
    """The false discovery rate at which it is selected, within its collection and over all collections."""
    selected: bool
    """Its genes move more than other genes, and the replicates agree."""
    genes: int
    """How many of its genes are measured."""
    leading_genes: str
    """The genes that add most to its score, strongest first."""
    group: str
    """The strongest of the collection's sets that rest on the same genes. Read them as one."""
    p_genes: float | None
    """Whether its genes move more than other genes. Alone it takes genes for replicates."""
    p_replicates: float | None
    """Whether the weighted sum of its genes differs between the replicates."""


class PathwayLinkRow(Row):
    """The findings whose targets carry a selected pathway's genes. A link says nothing of which causes which."""

    contrast: str
    collection: str
    pathway: str
    finding: str
    regulator: str
    """The member of the finding whose targets these are."""
    shared: int
    """How many genes clearly support both the pathway and the regulator."""
    share: float
    """Their part of all that supports the pathway, from 0 to 1."""
    q_value: float
    """For an overlap this large by chance among the genes that clearly changed. It takes genes as independent."""
    genes: str
    """The shared genes that add most to the pathway, strongest first."""


class InteractionRow(Row):
    """The listed protein interactions among a contrast's selected regulators or, with no error rate, its best."""

    contrast: str
    regulator: str
    partner: str
    score: float | None
    """In the interaction file, from 0 to 1."""
    complex: str
    """The complex that both belong to, if any."""


class ComplexRow(Row):
    """Members of one finding that bind each other, and so may act as one complex."""

    contrast: str
    finding: str
    complex: str
    members: str


class PathwayGroupActivityRow(Row):
    """Each pathway's activity in each level of a sample column."""

    level: str
    collection: str
    pathway: str
    mean: float
    sd: float
    share_active: float
    n: int
