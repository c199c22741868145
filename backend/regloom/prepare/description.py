"""How the samples were understood, in one sentence and sample by sample."""

import numpy as np

from regloom.core.problem import Design, Factor
from regloom.core.record import DesignRecord, FactorRecord
from regloom.core.words import counted, joined
from regloom.io.tables import Columns, Names
from regloom.prepare.study import Study
from regloom.stats.design import factors_of, n_levels, unit_factors

MOST_LISTED_SAMPLES = 5000
_MOST_NAMED_FACTORS = 6


def describe_design(study: Study) -> DesignRecord:
    """The sentence, the factors, and each sample's columns and groups."""
    design, listed = study.problem.design, len(study.samples) <= MOST_LISTED_SAMPLES
    return DesignRecord(
        sentence=design_sentence(design, single_cell=study.single_cell),
        factors=tuple(
            FactorRecord(name=factor.name, origin=factor.origin, groups=_count_groups(factor))
            for factor in factors_of(design)
        ),
        samples=study.samples if listed else (),
        columns={**study.annotations, **unlabelled_columns(design)} if listed else {},
    )


def unlabelled_columns(design: Design) -> Columns:
    """A column for each factor that was found in the names or in the values."""
    columns: dict[str, Names] = {}
    for factor in factors_of(design):
        if factor.name in ("names", "data") and factor.origin != "column":
            heading = f"group in the {factor.name}"
            earlier = sum(name.startswith(heading) for name in columns)
            numbers = {-1: ""}
            cells = tuple(numbers.setdefault(code, str(len(numbers))) for code in factor.codes.tolist())
            columns[f"{heading} {earlier + 1}" if earlier else heading] = cells
    return columns


def design_sentence(design: Design, *, single_cell: bool) -> str:
    """Such as: The 120 samples are related by donor (30 groups), so an edge is selected only if it holds ..."""
    factors, n_series = factors_of(design), n_levels(design.series)
    subject = f"The {counted(len(design.group), 'cell' if single_cell else 'sample')}"
    courses = f"lie on {counted(n_series, 'time course')}" if design.n_transitions else ""
    if courses and (untimed := np.count_nonzero(design.series < 0)):
        courses += f" (all but {untimed:,})"
    if not factors:
        return f"{subject} {courses}, and the tests allow for that." if courses else f"{subject} count as independent."
    phrases = list(map(_phrase, factors[:_MOST_NAMED_FACTORS]))
    phrases += [f"{len(factors) - len(phrases)} more"] * (len(factors) > len(phrases))
    grouped = any(factor.values is None for factor in factors)
    evidence = "within groups" if grouped else "apart from that"
    evidence += ", or across many groups each counted once" if unit_factors(design) else ""
    related = f"{courses + ' and ' if courses else ''}are related by {joined(phrases)}"
    return f"{subject} {related}, so an edge is selected only if it holds {evidence}."


def _count_groups(factor: Factor) -> int | None:
    return n_levels(factor.codes) if factor.values is None else None


def _phrase(factor: Factor) -> str:
    if factor.values is not None:
        return f"a trend with {factor.name}"
    groups = counted(n_levels(factor.codes), "group")
    if factor.origin == "data":
        return f"{groups} seen in the data"
    return f"{groups} in their names" if factor.name == "names" else f"{factor.name} ({groups})"
