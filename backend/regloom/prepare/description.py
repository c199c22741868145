"""How the samples were understood, in one sentence and sample by sample."""

from collections.abc import Sequence

import numpy as np

from regloom.core.arrays import Ints
from regloom.core.problem import Design, Factor
from regloom.core.record import DesignRecord, FactorRecord
from regloom.core.words import counted, joined
from regloom.io.tables import Columns, Names
from regloom.prepare.columns import column_roles, has_groups, label_codes
from regloom.prepare.settings import Preparation
from regloom.prepare.study import Study
from regloom.stats.design import factors_of, n_levels, nested, unit_factors

MOST_LISTED_SAMPLES = 5000
"""More are cells, whose names would be most of the record."""
_MOST_NAMED = 5


def describe_design(study: Study) -> DesignRecord:
    """The sentence, the factors, and each sample's columns and groups."""
    design, listed = study.problem.design, len(study.samples) <= MOST_LISTED_SAMPLES
    said = next((notice.message for notice in study.notices if notice.code == "design"), None)
    return DesignRecord(
        sentence=said or design_sentence(design, {}, Preparation(), single_cell=study.single_cell),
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
        if factor.origin != "column" and factor.values is None:
            heading = f"group in the {factor.origin}"
            earlier = sum(name.startswith(heading) for name in columns)
            numbers = {-1: ""}
            cells = tuple(numbers.setdefault(code, str(len(numbers))) for code in factor.codes.tolist())
            columns[f"{heading} {earlier + 1}" if earlier else heading] = cells
    return columns


def design_sentence(design: Design, columns: Columns, settings: Preparation, *, single_cell: bool) -> str:
    """Such as: The 120 samples are related by donor (30 groups), so an edge is selected only if it holds ..."""
    factors, n_series = factors_of(design), n_levels(design.series)
    clauses = []
    if design.n_transitions:
        untimed = np.count_nonzero(design.series < 0)
        clauses.append(f"lie on {counted(n_series, 'time course')}" + (f" (all but {untimed:,})" if untimed else ""))
    if factors:
        clauses.append(f"are related by {_listed(list(dict.fromkeys(_phrases(factors))))}")
    sentence = f"The {counted(len(design.group), 'cell' if single_cell else 'sample')} "
    sentence += " and ".join(clauses) or "count as independent"
    sentence += "" if settings.related_by == "auto" else ", as asked"
    if factors:
        within = "within groups" if any(factor.values is None for factor in factors) else "apart from that"
        across = ", or across many groups each counted once" if unit_factors(design) else ""
        sentence += f", so an edge is selected only if it holds {within}{across}"
    if settings.related_by == "auto" and (idle := _idle_columns(design, columns)):
        sentence += f"; {_listed(idle)} explain{'s' * (len(idle) == 1)} no more of the expression than chance"
    return f"{sentence}."


def _idle_columns(design: Design, columns: Columns) -> list[str]:
    """The conditions and blocks that the factors do not take in, and that the time courses do not follow."""
    roles, phrases = column_roles(columns), []
    groupings = [factor.codes for factor in factors_of(design) if factor.values is None]
    groupings += [design.series, design.group] if design.n_transitions else []
    for name in sorted(columns, key=lambda name: name == "condition"):
        codes = label_codes(columns[name])
        declared = roles[name] in ("condition", "block", "restates") and has_groups(codes)
        if declared and not any(nested(other, codes) for other in groupings):
            phrases.append(f"{name} ({_groups(codes)})")
            groupings.append(codes)
    return phrases


def _phrases(factors: Sequence[Factor]) -> list[str]:
    phrases = [
        f"{factor.name} ({_groups(factor.codes)})"
        for factor in factors
        if factor.origin == "column" and factor.values is None
    ]
    for origin, where in (("names", "in their names"), ("data", "seen in the data")):
        found = [factor.codes for factor in factors if factor.origin == origin and factor.values is None]
        if found:
            ways = f" (grouped in {len(found)} ways)" if len(found) > 1 else ""
            phrases.append(f"{_groups(max(found, key=n_levels))} {where}{ways}")
    return phrases + [f"a trend with {factor.name}" for factor in factors if factor.values is not None]


def _groups(codes: Ints) -> str:
    return counted(n_levels(codes), "pair" if set(np.bincount(codes[codes >= 0])) <= {0, 2} else "group")


def _listed(phrases: list[str]) -> str:
    rest = len(phrases) - _MOST_NAMED
    return joined([*phrases[:_MOST_NAMED], f"{rest} more"] if rest > 1 else phrases)


def _count_groups(factor: Factor) -> int | None:
    return n_levels(factor.codes) if factor.values is None else None
