"""The donors and conditions in the names of bulk samples that come with no other description."""

import re
from collections import Counter

from regloom.core.words import joined
from regloom.io.tables import Columns, Names
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.prepare.sample_names import bare_names, conditions_from_names, conditions_from_numbering, name_parts
from regloom.prepare.vocabulary import find_control, is_control

_DONOR = re.compile(r"(?<![a-z\d])(?:p|pt|patient|d|donor|sub|subject|pair)[_ -]?\d+(?![\d.])", re.I)
_MOST_UNHINTED = 4
_LANE = re.compile(r"_L00\d(?![a-z\d])", re.I)


def with_design_in_names(columns: Columns, samples: Names, inputs: Inputs, history: History) -> Columns:
    """`columns` has any times and numbered replicates that the names hold. Pairs and looser groups are added."""
    if inputs.samples is not None or inputs.expression.annotations:
        return columns
    libraries = tuple(_LANE.sub("", name) for name in samples)
    distinct = tuple(dict.fromkeys(libraries))
    names = bare_names(distinct)
    merged = len(distinct) < len(samples)
    found = _paired(names, columns) or _two_words(names, columns)
    found = found or ({} if columns and not merged else _grouped(names))
    if not found:
        return columns
    place = {name: row for row, name in enumerate(distinct)}
    found = {heading: tuple(cells[place[name]] for name in libraries) for heading, cells in found.items()}
    found |= {"library": libraries} if merged else {}
    history.tell(
        "design_from_names", f"The {joined(list(found))} came from the samples' names. A sample sheet overrides this."
    )
    return {name: cells for name, cells in columns.items() if name != "condition"} | found


def _paired(names: Names, columns: Columns) -> Columns:
    """P1_pre and P1_post. With replicates besides, D3 and P7 are more often ages than donors."""
    donors = tuple(match[0] for name in names if (match := _DONOR.search(name)))
    if len(donors) < len(names) or not _are_groups(rest := _without_donors(names)):
        return {}
    if "time" not in columns:
        replicated = conditions_from_names(rest) or conditions_from_numbering(rest) or all(map(str.isdigit, rest))
        return {} if replicated else {"condition": rest, "donor": donors}
    conditions = _without_donors(columns.get("condition", ("",) * len(names)))
    cells = set(zip(columns["time"], conditions, strict=True))
    if len(cells) == len(set(rest)) and conditions != columns.get("condition"):
        return {"donor": donors} | ({"condition": conditions} if any(conditions) else {})
    return {}


def _two_words(names: Names, columns: Columns) -> Columns:
    """Any two words of which one names a control: Anna_ctrl and Anna_dex."""
    parts = [re.split(r"[_. -]+", name) for name in names]
    if not columns and set(map(len, parts)) == {2}:
        halves = [tuple(words[half] for words in parts) for half in (0, 1)]
        for condition, other in (halves, halves[::-1]):
            if _has_control(condition) and _are_groups(other) and not all(map(str.isdigit, other)):
                return {"condition": condition, "treatment" if _has_control(other) else "donor": other}
    return {}


def _without_donors(names: Names) -> Names:
    return tuple(re.sub(rf"(?i)[_. -]?{_DONOR.pattern}", "", name, count=1).strip("_. -") for name in names)


def _grouped(names: Names) -> Columns:
    """The finest groups in any part of the names that have a control among them, or else the names less numbers."""
    unnumbered = tuple(re.sub(r"[_. -]*\d+$|(?<=[a-z])[A-H]$", "", name) for name in names)
    fits = list(filter(_has_control, (unnumbered, *name_parts(names))))
    if not fits and _are_groups(unnumbered) and len(set(unnumbered)) <= _MOST_UNHINTED:
        # HC1 to HC6 and SLE7 to SLE12. Many prefixes, or long numbers, are more often those of plates or accessions.
        short = all(len(name) - len(stem) <= 4 for name, stem in zip(names, unnumbered, strict=True))
        stems = sorted(set(unnumbered))
        fits = (
            [unnumbered]
            if short and (find_control(stems)[1] or all(len(stem) > 1 and stem.isalpha() for stem in stems))
            else []
        )
    return {"condition": max(fits, key=lambda labels: len(set(labels)))} if fits else {}


def _are_groups(labels: Names) -> bool:
    sizes = Counter(labels)
    return all(labels) and len(sizes) > 1 and min(sizes.values()) > 1


def _has_control(labels: Names) -> bool:
    return _are_groups(labels) and len(set(map(is_control, labels))) == 2
