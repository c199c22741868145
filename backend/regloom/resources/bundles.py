"""What asking for an organism's resources brings to a run, and how the run goes on when some cannot be had."""

from collections.abc import Callable, Collection, Mapping, Sequence

from regloom.core.errors import InputError
from regloom.core.record import Notice
from regloom.core.roles import ROLES, GoalName
from regloom.core.words import joined
from regloom.resources import catalogue
from regloom.resources.catalogue import Resource

Obstacle = Callable[[Resource], str]
"""Why a resource cannot be had, or "" if it can. Asking may fetch it."""


def for_run(organism: str, goals: Collection[GoalName], given: Mapping[str, Sequence[str]]) -> list[Resource]:
    """The organism's resources for the inputs that are not given. Each fills the role that is named as its kind.

    Collections of gene sets are scored apart, so those come whatever else is given, unless they are named already.
    """

    def is_wanted(each: Resource) -> bool:
        is_open = each.kind not in given or (each.kind == "gene_sets" and each.name not in given[each.kind])
        return each.in_runs and is_open and not set(goals).isdisjoint(ROLES[each.kind].goals)

    return list(filter(is_wanted, catalogue.defaults(organism)))


def usable(wanted: Sequence[Resource], obstacle: Obstacle) -> tuple[list[Resource], list[Notice]]:
    """Those that the run uses, and what it should say. Raises InputError if it cannot do without one.

    Where the orthologs are wanted, the resources of their organism serve only through them. Where such a resource
    cannot serve, its substitute does, such as the translation that its publisher made.
    """
    orthologs = next((each for each in wanted if each.kind == "orthologs"), None)
    without_orthologs = orthologs is not None and obstacle(orthologs)
    replaceable = {each.substitute_for for each in wanted}
    used: list[Resource] = []
    left_out: dict[str, list[Resource]] = {}
    for each in sorted(wanted, key=lambda each: each.substitute_for is not None):
        if any(other.name == each.substitute_for for other in used):
            continue
        stranded = orthologs is not None and each.organism == orthologs.organism and without_orthologs
        if not (reason := stranded or (each is not orthologs and obstacle(each))):
            used.append(each)
        elif each.optional or each.name in replaceable:
            left_out.setdefault(reason, []).append(each)
        else:
            raise InputError(reason)
    notices = [_left_out(resources, reason, used) for reason, resources in left_out.items()]
    return [each for each in wanted if each in used], notices + _licence_notices(used)


def _left_out(resources: Sequence[Resource], reason: str, used: Sequence[Resource]) -> Notice:
    lost = [each.name for each in resources]
    instead = "".join(
        f" {each.name} takes the place of {each.substitute_for}." for each in used if each.substitute_for in lost
    )
    by_choice = reason == catalogue.NOT_FOR_COMMERCIAL_USE
    return Notice(
        code="resource_left_out",
        message=f"The run went on without {joined(lost)}.{instead} {reason}",
        level="info" if by_choice else "warning",
    )


def _licence_notices(used: Sequence[Resource]) -> list[Notice]:
    restricted = [f"{each.title} ({each.licence})" for each in used if each.noncommercial]
    message = (
        f"Not licensed for commercial use: {joined(restricted or [''])}. "
        "The setting REGLOOM_RESOURCES_COMMERCIAL=true leaves such resources out."
    )
    return [Notice(code="noncommercial_resources", message=message)] if restricted else []
