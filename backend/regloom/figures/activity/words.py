"""What figures and reports say of a contrast and of a regulator."""

from collections.abc import Sequence

from regloom.core.words import counted, joined
from regloom.figures.activity.results import ActivityResults, Row, names_in
from regloom.figures.marks import short

GREY_BARS = "A grey bar could be chance, however long it is."


def dot_colours(run: ActivityResults) -> str:
    kinds = {one["kind"] for one in run.contrasts.values()}
    if kinds == {"marker"}:
        return "Red is more active in the group than in the rest, and blue is less active."
    by_kind = {
        "interaction": " In an interaction, red means that the response is more positive in the group named first.",
        "slope": " For a slope, red rises with the number.",
    }
    notes = [by_kind[kind] for kind in by_kind if kind in kinds]
    if len(run.drawn_contrasts) < len(run.contrasts):
        notes.append(f" Of the {len(run.contrasts):,} contrasts, {len(run.drawn_contrasts)} are drawn.")
    return "In A vs B, red is more active in A, and blue is less active." + "".join(notes)


def is_directed(contrast: Row) -> bool:
    """A plain list of genes does not say which way they moved."""
    return bool(contrast.get("directed", True))


def higher(contrast: Row) -> str:
    """Where a positive value is higher, to follow a word such as "up" or "more active"."""
    by_kind = {
        "marker": f"in {contrast['contrast']} than in the rest",
        "interaction": f"for {contrast['case']} than for {contrast['control']}",
        "pseudotime": "later in pseudotime",
        "slope": f"at {contrast['case']}",
        "given": f"in {contrast['contrast']}",
    }
    place = "at" if contrast["kind"] == "time" else "in"
    within = f" ({contrast['level']})" * bool(contrast["level"] and contrast["kind"] != "marker")
    return by_kind.get(contrast["kind"], f"{place} {contrast['case']} than {place} {contrast['control']}") + within


def change_title(run: ActivityResults, contrast: Row) -> str:
    """A slope's fold change is for one unit of what it was fitted on, which for doses is their logarithm."""
    design = run.network.record.design
    if contrast["kind"] != "slope" or not design or not design.spec:
        return "log2 fold change"
    model = next(one.model for one in design.spec.contrasts if one.name == contrast["contrast"])
    return f"log2 fold change per unit of {design.spec.models[model].slope}"


def explained(contrast: Row, unit: str) -> str:
    """Which way round the contrast is, and what stands behind it."""
    if not is_directed(contrast):
        return "The list gives no direction: a higher score means more of its genes are listed. It has no error rate."
    n_case, n_control, blocks = contrast["n_case"], contrast["n_control"], names_in(contrast["blocks"])
    pooled = "replicate" if n_case == 1 else "donor"  # In a screen, one guide stands against the control guides.
    noun = "sample" if unit != "cells" else pooled if contrast["tested"] else "cell"
    sizes = f", from {n_case:,} against {counted(n_control, noun)}" if n_control else f", from {counted(n_case, noun)}"
    allowing = f", allowing for {joined(blocks)}" if blocks else ""
    rate = "" if contrast["tested"] else " This is a ranking, with no error rate."
    return f"Positive is more active {higher(contrast)}{sizes * bool(n_case)}{allowing}.{rate}"


def company(members: Sequence[str], letters: int) -> str:
    """A finding's other regulators: as many names as fit, and the count of the rest."""

    def naming(count: int) -> str:
        return f"with {', '.join(members[:count])}" + (f" +{len(members) - count}" if members[count:] else "")

    fitting = [count for count in range(1, min(len(members), 12) + 1) if len(naming(count)) <= letters]
    return naming(max(fitting, default=1)) if members else ""


def cautions(score: Row) -> list[str]:
    """Why a regulator is not to be believed, whatever its score."""
    if score.get("expressed") is False:
        return ["not expressed"]
    return [f"rests on {score['rests_on']} alone"] if score.get("rests_on") else []


def tip(name: str, score: float, q_value: float | None) -> str:
    return f"{name}: {short(score)}" + (f", q = {short(q_value, 2)}" if short(q_value) else "")
