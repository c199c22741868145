"""The inputs that a run can take. Each one's flag, Python argument, REST field and upload slot follow from its row."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, TypeVar

from regloom.core.record import Model

GoalName = Literal["infer", "activity"]
"""What a run is for: inferring a network, or scoring the activity of regulators. Each is also a command."""
File = TypeVar("File")

MAX_FILES = 20
"""Of one role."""


class InputRole(Model):
    name: str
    kind: str
    """The kind of file that it takes."""
    title: str
    help: str
    several: bool = False
    """It takes any number of files."""
    goals: tuple[GoalName, ...] = ("infer", "activity")
    reading_flags: tuple[str, ...] = ()
    """The reading options that on the command line concern this input, and not the matrix."""
    activity_kinds: tuple[str, ...] = ()
    """Further kinds of file that it takes for regulator activity. The content decides."""

    def kinds(self, goal: GoalName) -> tuple[str, ...]:
        return (self.kind, *(self.activity_kinds if goal == "activity" else ()))


_ROWS = (
    InputRole(
        name="expression",
        kind="expression",
        title="Expression matrix",
        help="the matrix, in any supported format",
        activity_kinds=("gene_table", "regulators"),
    ),
    InputRole(
        name="regulators",
        kind="regulators",
        title="Regulator list",
        help="the genes that may regulate (default: all)",
        goals=("infer",),
    ),
    InputRole(
        name="samples",
        kind="samples",
        title="Sample sheet",
        help="a sample sheet with conditions, times or perturbed genes",
    ),
    InputRole(
        name="ppi",
        kind="ppi",
        title="Protein interactions",
        help="protein interactions",
        reading_flags=("pair_columns", "score_column", "organism", "min_score", "physical_only"),
    ),
    InputRole(name="id_map", kind="id_map", title="Identifier map", help="a table that links kinds of gene identifier"),
    InputRole(
        name="groups",
        kind="gene_sets",
        title="Gene groups",
        help="groups of genes, such as phases, for bayes to fit one by one",
        goals=("infer",),
        reading_flags=("group_column",),
    ),
    InputRole(
        name="prior",
        kind="prior",
        title="Known targets",
        help="known targets of regulators, such as CollecTRI, a GMT file or a regloom network",
        several=True,
        reading_flags=("pair_columns", "score_column", "sign_column"),
    ),
    InputRole(
        name="evidence",
        kind="evidence",
        title="Evidence",
        help="possible targets of regulators, from binding, motifs or co-expression elsewhere, as a table or GMT",
        several=True,
    ),
    InputRole(
        name="gene_sets",
        kind="gene_sets",
        title="Pathways and gene sets",
        help="pathways or other gene sets to score beside the regulators, as GMT or a table with weights",
        several=True,
        goals=("activity",),
    ),
    InputRole(
        name="orthologs",
        kind="orthologs",
        title="Orthologs",
        help="a table of orthologs, through which another species' prior, evidence and gene sets are used",
    ),
    InputRole(
        name="down",
        kind="down_genes",
        title="Genes that went down",
        help="genes that went down, if the input is a list of those that went up",
        goals=("activity",),
        activity_kinds=("regulators",),
    ),
    InputRole(
        name="background",
        kind="background",
        title="Background genes",
        help="all the genes that could have been in a list of genes (default: all known targets)",
        goals=("activity",),
        activity_kinds=("regulators",),
    ),
)
ROLES = {role.name: role for role in _ROWS}


def roles_for(goal: GoalName) -> list[InputRole]:
    return [role for role in _ROWS if goal in role.goals]


def slots(files: Mapping[str, Sequence[File]]) -> Iterator[tuple[str, InputRole, File]]:
    """Each file, in the table's order, with its role and a name of its own: `ppi`, or `prior_1` and `prior_2`."""
    for role in _ROWS:
        given = files.get(role.name, ())
        for number, file in enumerate(given, 1):
            yield f"{role.name}_{number}" if len(given) > 1 else role.name, role, file


def role_of(slot: str) -> InputRole:
    """The role of a slot, such as `prior` for `prior_2`."""
    return ROLES.get(slot) or ROLES[slot.rpartition("_")[0]]


def by_role(files: Mapping[str, File]) -> dict[str, list[File]]:
    """Undo `slots`, for files that are keyed by slot in any order."""
    grouped: dict[str, list[File]] = {}
    for slot in sorted(files, key=lambda slot: (len(slot), slot)):
        grouped.setdefault(role_of(slot).name, []).append(files[slot])
    return grouped
