"""The rows of an activity run's tables. A docstring is the table's description, or the meaning of a column.

The frontend's types are generated from these. A column with a default is not in every run's table.
"""

from regloom.core.design_spec import Kind
from regloom.core.record import Model
from regloom.core.result_tables import Row
from regloom.quality.result import ComponentRow, CorrelationRow, QualityRow
from regloom.regulons.course_rows import PathwayTimeCourseRow, PathwayTimingRow, TimeCourseRow, TimingRow
from regloom.regulons.libraries import LibraryKind
from regloom.regulons.pathways import rows as of_pathways


class ActivityRow(Row):
    """Each regulator in each contrast, strongest first. Those that are not expressed come last."""

    contrast: str
    """The comparison."""
    regulator: str
    """As the prior names it."""
    score: float
    """Positive if it is more active in the case. For a cell type: its specificity, activity + own_expression."""
    p_value: float | None
    """The larger of p_targets and p_replicates. Empty without replicates."""
    q_value: float | None
    """The false discovery rate at which it is selected, within its contrast and over all of them."""
    selected: bool
    """Its targets move more than other genes, the replicates agree, and it is neither silent nor rests on one gene."""
    targets: int
    """How many of its known targets are measured or, if the prior lacks it, of those in the evidence."""
    leading_targets: str
    """The targets that add most to its score, strongest first."""
    opposing_targets: str
    """The targets that clearly go against it."""
    log2_fold_change: float | None
    """The change in the regulator's own expression. Its activity can change without one."""
    group: str
    """The best supported of the regulators that rest on the same targets. They are one finding."""
    shares_with: str
    """The regulators whose evidence is most like its own."""
    p_targets: float | None
    """Whether its targets move more than other genes. Alone it takes genes for replicates."""
    p_replicates: float | None
    """Whether the weighted sum of its targets differs between the replicates."""
    expressed: bool | None = None
    """False if its own gene is silent, so that it cannot be the cause. Empty if the data cannot tell."""
    expression: float | None = None
    """Its own level on the side where that is higher: in normalised counts, per million for cells, or as given."""
    rests_on: str = ""
    """The one gene without which it would not stand out. It is then no finding."""
    evidence: str = ""
    """The kinds of evidence that each speak for it: known targets, binding, co-expression."""
    cell_cycle: bool = False
    """Much of its evidence is the cell cycle, so it may follow the driver and not be it."""
    activity: float | None = None
    """How much more active it is in these cells than in the rest, in standard deviations."""
    own_expression: float | None = None
    """How much more it is expressed in these cells than in the rest, in standard deviations."""


class SupportRow(Row):
    """What each library says of the findings, and of each contrast's best 20 regulators."""

    contrast: str
    regulator: str
    library: str
    kind: LibraryKind
    targets: int
    """How many of its targets in this library are measured."""
    signed: float
    """How far they say up or down, in standard deviations of the library's regulators."""
    unsigned: float
    """How far they change at all, likewise."""
    contribution: float
    """The library's part in the size of the score."""
    agrees: bool
    """This library alone speaks for the regulator."""


class LeadingTargetRow(Row):
    """The targets that add most to the scores of the findings, and of each contrast's best 20, strongest first."""

    contrast: str
    regulator: str
    target: str
    symbol: str
    log2_fold_change: float | None
    sign: int
    """1 if the regulator is taken to activate it, -1 if to repress it."""
    libraries: str
    """Those that list it as a target."""
    sources: str
    """The databases that the prior names for it."""
    pubmed_ids: str


class ShortlistRow(Row):
    """The regulators that are worth knocking down, best first."""

    contrast: str
    regulator: str
    score: float
    selected: bool
    reason: str


class ContrastRow(Row):
    """The comparisons that were made."""

    contrast: str
    kind: Kind
    column: str
    case: str
    control: str
    level: str
    within: str
    n_case: int
    """Replicates, which for cells are donors; or cells, where there is no error rate."""
    n_control: int
    blocks: str
    tested: bool
    """Whether it has an error rate."""
    selected: int
    directed: bool = True
    """False for a list of genes that does not say which way they changed."""
    genes_tested: int | None = None
    """Empty where the genes have no p-values."""
    genes_up: int | None = None
    """At the run's false discovery rate; likewise genes_down."""
    genes_down: int | None = None


class RegulonRow(Row):
    """The known targets that were used."""

    regulator: str
    target: str
    weight: float
    """Negative for repression, and smaller for a target that has many regulators."""
    learned: bool | None = None
    """Present if the regulons were inferred from expression. For the same samples they give no error rate."""


class GeneChangeRow(Row):
    """Each gene in each contrast."""

    contrast: str
    gene: str
    symbol: str
    log2_fold_change: float | None
    """The case less the control."""
    t: float | None
    """The moderated t value. Empty without replicates."""
    p_value: float | None
    q_value: float | None
    """Benjamini and Hochberg's, within the contrast. A table that lists only changed genes keeps its own."""
    mean_expression: float | None
    """On the log2 scale."""


class GroupActivityRow(Row):
    """Activity in each level of a sample column."""

    level: str
    regulator: str
    mean: float
    sd: float
    share_active: float
    """The share of the level's samples in which it is above its average."""
    n: int


class MotifRow(Row):
    """The motifs that the evidence was made from: how often each base is at each position."""

    regulator: str
    motif: str
    """Its id. A regulator may have several."""
    position: int
    A: float
    C: float
    G: float
    T: float


class ActivityTables(Model):
    """The row of each table, by the table's name. The last three take their columns from the data."""

    activity: ActivityRow
    support: SupportRow
    leading_targets: LeadingTargetRow
    shortlist: ShortlistRow
    contrasts: ContrastRow
    regulons: RegulonRow
    motifs: MotifRow
    genes: GeneChangeRow
    group_activity: GroupActivityRow
    time_course: TimeCourseRow
    timing: TimingRow
    quality: QualityRow
    quality_components: ComponentRow
    sample_correlations: CorrelationRow
    pathways: of_pathways.PathwayRow
    pathway_links: of_pathways.PathwayLinkRow
    pathway_group_activity: of_pathways.PathwayGroupActivityRow
    pathway_time_course: PathwayTimeCourseRow
    pathway_timing: PathwayTimingRow
    interactions: of_pathways.InteractionRow
    complexes: of_pathways.ComplexRow
    pathway_per_sample: dict[str, str | float | None]
    samples: dict[str, str | float | None]
    per_sample: dict[str, str | float | None]
