"""Which samples are compared with which: the contrasts that a user asks for, or else the obvious ones."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.errors import InputError
from regloom.core.words import examples, quoted
from regloom.io.tables import Columns
from regloom.io.text.headings import heading_key
from regloom.prepare.history import History
from regloom.prepare.times import columns_from_names, parse_times
from regloom.regulons.variables import Variable, control_of, level_error, variable_named
from regloom.stats.design import nested, same_groups
from regloom.stats.permutation import codes

Kind = Literal["groups", "interaction", "time", "marker", "pseudotime", "given"]

_MOST_LEVELS = 500
_BACKGROUND = r"genotype|strain|disease\w*|diagnosis|phenotype|s[ih]rna|knockdown"
"""Of two crossed factors, these are what the other one is applied to."""


@dataclass(frozen=True, eq=False)
class Contrast:
    """A weighted sum of the means of some groups of samples."""

    name: str
    kind: Kind
    column: str
    case: str
    control: str
    groups: Ints
    """(n_samples,) indices of `weights`, with -1 for the samples that are left out."""
    weights: Floats
    """(n_groups,) summing to 0. A group with no weight only adds to the estimate of the variance."""
    level: str = ""
    """The level of another column within which it is made. In a time course, that is the course."""
    within: str = ""
    """That column."""
    times: tuple[float, float] | None = None
    """Of the control and of the case, in a time course."""

    def side(self, sign: int) -> Bools:
        """(n_samples,) the samples of the case (1) or of the control (-1)."""
        return np.asarray(np.sign(np.append(self.weights, 0))[self.groups] == sign)


def two_groups(variable: Variable, case: int, control: int) -> Contrast:
    weights = np.zeros(len(variable.levels))
    weights[[case, control]] = 1, -1
    names = variable.levels[case], variable.levels[control]
    return Contrast(" vs ".join(names), "groups", variable.name, *names, variable.codes, weights)


def _among(groups: Ints, case: Bools, control: Bools) -> Floats:
    """The weights that compare the group of some samples with the group of some others."""
    weights = np.zeros(groups.max() + 1)
    weights[groups[case]], weights[groups[control]] = 1, -1
    return weights


def _crossed(*variables: Variable) -> Ints:
    known = np.all([variable.codes >= 0 for variable in variables], axis=0)
    return np.where(known, codes(*(variable.codes for variable in variables)), -1)


def markers(variable: Variable) -> list[Contrast]:
    """Each level against the mean of the others, which count alike however many samples they have."""
    count = len(_levels(variable))
    return [
        Contrast(level, "marker", variable.name, level, "the rest", variable.codes, (count * own - 1) / (count - 1))
        for level, own in zip(variable.levels, np.eye(count), strict=True)
    ]


def _levels(variable: Variable) -> list[int]:
    if not 2 <= len(variable.levels) <= _MOST_LEVELS:
        raise InputError(
            f"A column to compare by needs 2 to {_MOST_LEVELS} levels, but {quoted(variable.name)} has "
            f"{len(variable.levels):,} ({examples(variable.levels)})."
        )
    return list(range(len(variable.levels)))


def within(contrasts: Sequence[Contrast], variable: Variable, history: History) -> list[Contrast]:
    """The contrasts within each level. Each level is fitted alone, since cell types differ in their variance."""
    made, lacking = [], []
    for code in _levels(variable) if len(variable.levels) > 1 else [0]:
        level = variable.levels[code]
        for contrast in contrasts:
            groups = np.where(variable.codes == code, contrast.groups, -1)
            inner = f"{level}, {contrast.level}" if contrast.level else level
            narrowed = replace(
                contrast, name=f"{level}: {contrast.name}", groups=groups, level=inner, within=variable.name
            )
            if np.isin(np.flatnonzero(contrast.weights), groups).all():
                made.append(narrowed)
            else:
                lacking.append(narrowed.name)
    if not made:
        raise InputError(
            f"No level of {quoted(variable.name)} has samples on both sides of {quoted(contrasts[0].name)}."
        )
    if lacking:
        history.warn("contrasts_left_out", f"Left out, because one side has no sample: {examples(lacking)}.")
    return made


def named_columns(texts: Sequence[str], columns: Columns) -> list[Variable]:
    """The sample columns that the written contrasts speak of."""
    return [_split(part, columns)[0] for text in texts for part in _parts(text, columns)]


def _parts(text: str, columns: Columns) -> list[str]:
    """One contrast, or the two of an interaction. A star elsewhere belongs to a label, as in HLA-B*27."""
    headings = {heading.casefold() for heading in columns}
    for star in re.finditer(r"\*", text):
        if text[star.end() :].partition(":")[0].strip().casefold() in headings:
            return [text[: star.start()].strip(), text[star.end() :].strip()]
    return [text.strip()]


def _split(text: str, columns: Columns) -> tuple[Variable, str]:
    """The column, whose heading may hold a colon, and what follows it."""
    starts = [name for name in columns if f"{text}:".casefold().startswith(f"{name.casefold()}:")]
    name = text[: max(map(len, starts))] if starts else text.partition(":")[0]
    return variable_named(columns, name.strip(), "make a contrast from"), text[len(name) + 1 :]


def _sides(variable: Variable, text: str) -> tuple[int, int]:
    """The levels in CASE:CONTROL, which may hold colons themselves."""
    cuts = [(text[: colon.start()], text[colon.end() :]) for colon in re.finditer(":", text)]
    if not cuts:
        raise InputError(
            f"Write a contrast as COLUMN:CASE:CONTROL. The column {quoted(variable.name)} holds "
            f"{examples(variable.levels, 20)}."
        )
    for written in cuts:
        case, control = map(variable.level, written)
        if case is not None and control is not None:
            if case == control:
                raise InputError(f"The contrast {quoted(text)} compares a group with itself.")
            return case, control
    raise level_error(variable, next(side for side in cuts[0] if variable.level(side) is None))


def asked_for(
    texts: Sequence[str], columns: Columns, variables: Sequence[Variable], history: History
) -> list[Contrast]:
    contrasts: list[Contrast] = []
    for text in dict.fromkeys(texts):
        parts = [_split(part, columns) for part in _parts(text, columns)]
        variable, levels = parts[0]
        if len(parts) == 2:
            sides = [_sides(one, rest) if rest else _only_pair(one) for one, rest in parts]
            contrasts.append(_interaction(variable, sides[0], parts[1][0], sides[1]))
        elif levels:
            contrasts.append(two_groups(variable, *_sides(variable, levels)))
        elif variable.meaning == "time":
            contrasts += _time_course(variable, _courses(variable, variables), history)
        else:
            contrasts += _against_control(variable, history)
    names = [contrast.name for contrast in contrasts]
    return [replace(c, name=f"{c.name} ({c.column})") if names.count(c.name) > 1 else c for c in contrasts]


def _only_pair(variable: Variable) -> tuple[int, int]:
    if len(variable.levels) != 2:
        return _sides(variable, "")
    control = control_of(variable, [0, 1])[0]
    return 1 - control, control


def _interaction(first: Variable, sides: tuple[int, int], second: Variable, across: tuple[int, int]) -> Contrast:
    """How much larger the first contrast is in the second's case than in its control."""
    groups, inner, outer = _crossed(first, second), two_groups(first, *sides), two_groups(second, *across)
    weights = np.zeros(groups.max() + 1)
    for sign, other in zip((1, -1), across, strict=True):
        case, control = ((first.codes == code) & (second.codes == other) for code in sides)
        if not case.any() or not control.any():
            raise InputError(
                f"The interaction needs both {quoted(inner.case)} and {quoted(inner.control)} among the samples with "
                f"{quoted(second.levels[other])}."
            )
        weights += sign * _among(groups, case, control)
    return Contrast(
        f"interaction of {inner.name} with {outer.name}",
        "interaction",
        f"{first.name} * {second.name}",
        f"{inner.name} in {outer.case}",
        f"{inner.name} in {outer.control}",
        groups,
        weights,
    )


def obvious(variables: Sequence[Variable], history: History) -> list[Contrast]:
    """A time course, a factorial design or groups against their control: the first that the columns show."""
    conditions = _conditions(variables)
    time = next((variable for variable in variables if variable.meaning == "time" and len(variable.levels) > 1), None)
    whole = _condition(conditions)
    if time is not None:
        return _time_course(time, _courses(time, variables), history)
    if whole is None:
        return []
    named = whole if whole in conditions else None
    factors = _crossed_pair(conditions, whole) or _crossed_pair(_factors_in_labels(whole), whole)
    return list(_factorial(*factors, named, history)) if factors else _against_control(whole, history)


def _conditions(variables: Sequence[Variable]) -> list[Variable]:
    """The columns that say what was done, without those that only restate another."""
    grouping = [one for one in variables if len(one.levels) > 1 and one.meaning in ("condition", "")]
    repeated = [one for one in grouping if len(one.levels) < np.count_nonzero(one.codes >= 0)]
    found = [one for one in grouping if one.meaning == "condition"]
    found = found or [one for one in repeated if control_of(one, range(len(one.levels)))[1]][:2]
    found = found or (repeated if len(repeated) == 1 else [])
    # The reader joins several columns into `condition`, whose own labels are the better names.
    found = [one for one in found if len(found) == 1 or not all(" / " in level for level in one.levels)] or found
    distinct: list[Variable] = []
    for one in sorted(found, key=lambda one: (not control_of(one, range(len(one.levels)))[1], one.name == "condition")):
        if not any(same_groups(one.codes, kept.codes) for kept in distinct):
            distinct.append(one)
    return distinct


def _condition(conditions: Sequence[Variable]) -> Variable | None:
    """One variable for all of them: the column that is finer than the rest, or else their combinations."""
    if not conditions:
        return None
    for one in conditions:
        if all(nested(one.codes, other.codes) and (one.codes >= 0)[other.codes >= 0].all() for other in conditions):
            return one
    cells = zip(*(np.array([*one.levels, ""], dtype=object)[one.codes] for one in conditions), strict=True)
    return Variable.of("condition", [" ".join(filter(None, row)) for row in cells])


def _factors_in_labels(variable: Variable) -> list[Variable]:
    """The two factors in labels such as WT_mock, WT_IR, KO_mock and KO_IR, or WT, WT_IR, KO and KO_IR."""
    parts = [re.findall(r"(.+)[_. +-](.+)", level) or [(level, "untreated")] for level in variable.levels]
    halves = (np.array([*(part[0][half] for part in parts), ""], dtype=object) for half in (0, 1))
    return [Variable.of(variable.name, cells[variable.codes].tolist()) for cells in halves]


def _crossed_pair(factors: Sequence[Variable], whole: Variable) -> tuple[Variable, Variable] | None:
    """The treatment and its background, if every combination of two factors occurs and they make up the design."""
    for pair in combinations(factors, 2):
        sizes = [len(one.levels) for one in pair]
        groups = _crossed(*pair)
        full = min(sizes) > 1 and len(np.unique(groups[groups >= 0])) == sizes[0] * sizes[1]
        if full and nested(groups, whole.codes):
            background, treatment = sorted(pair, key=_background_likeness, reverse=True)
            return treatment, background
    return None


def _background_likeness(variable: Variable) -> tuple[bool, bool]:
    """A factor with no control, such as sex or the cell line, is more of a background than even a genotype."""
    genetic = any(re.search(r"(?i)\bwt\b|wild|ko\b|null|mut|[-+]/[-+]", level) for level in variable.levels)
    by_heading = re.fullmatch(_BACKGROUND, heading_key(variable.name))
    treatment = variable.meaning == "condition" and variable.name != "condition" and not by_heading
    return not treatment and not control_of(variable, range(len(variable.levels)))[1], genetic or bool(by_heading)


def _control(variable: Variable, history: History) -> int:
    control, recognised = control_of(variable, _levels(variable))
    if not recognised:
        history.warn(
            "control_guessed",
            f"No level of {quoted(variable.name)} is clearly the control, so {quoted(variable.levels[control])} is "
            "taken for it. To choose, give a contrast as COLUMN:CASE:CONTROL.",
        )
    return control


def _against_control(variable: Variable, history: History) -> list[Contrast]:
    control = _control(variable, history)
    contrasts = [two_groups(variable, case, control) for case in _levels(variable) if case != control]
    # Labels such as ctrl, LPS_2h and LPS_6h are a time course that starts from the control.
    timed = columns_from_names(("0", *(contrast.case for contrast in contrasts)), insist=False)
    if "condition" not in timed or columns_from_names((variable.levels[control], *timed["time"]), insist=False):
        return contrasts
    steps = zip(contrasts, timed["condition"][1:], parse_times(timed["time"], timed["time"]).values[1:], strict=True)
    in_order = sorted(steps, key=lambda step: step[1:])
    return [replace(one, kind="time", level=course, times=(0.0, float(time))) for one, course, time in in_order]


def _at(contrast: Contrast, groups: Ints, other: Variable, code: int) -> Contrast:
    """A contrast at one level of another column, in a model of all the groups."""
    among, level = other.codes == code, other.levels[code]
    weights = _among(groups, contrast.side(1) & among, contrast.side(-1) & among)
    return replace(
        contrast, name=f"{level}: {contrast.name}", groups=groups, weights=weights, level=level, within=other.name
    )


def _factorial(
    treatment: Variable, background: Variable, named: Variable | None, history: History
) -> Iterator[Contrast]:
    """The treatment in each background, the backgrounds without it, and how the response differs between them."""
    groups, untreated, usual = (
        _crossed(treatment, background),
        _control(treatment, history),
        _control(background, history),
    )
    treated, unusual = (
        [c for c in _levels(one) if c != first] for one, first in ((treatment, untreated), (background, usual))
    )
    simple = [
        _at(two_groups(treatment, case, untreated), groups, background, code)
        for code in (usual, *unusual)
        for case in treated
    ]
    simple += [_at(two_groups(background, case, usual), groups, treatment, untreated) for case in unusual]
    for contrast in simple:
        # A column that labels each combination has the user's own names for them.
        sides = (int(named.codes[contrast.side(sign)][0]) for sign in (1, -1)) if named else None
        yield two_groups(named, *sides) if named and sides else contrast
    yield from (
        _interaction(treatment, (case, untreated), background, (other, usual)) for other in unusual for case in treated
    )


def _courses(time: Variable, variables: Sequence[Variable]) -> Variable | None:
    """The conditions; or else the series, if those follow schedules of their own and so are no replicates."""
    condition, series = (
        _condition(_conditions(variables)),
        next((one for one in variables if one.name == "series"), None),
    )
    if condition is not None or series is None:
        return condition
    measured = _crossed(time, series)
    count = len(np.unique(measured[measured >= 0]))
    return series if 3 * len(series.levels) <= count < len(series.levels) * len(time.levels) / 2 else None


def _time_course(time: Variable, condition: Variable | None, history: History) -> list[Contrast]:
    """In each condition, each time against the first; then the conditions against each other at each time."""
    values = parse_times(time.levels, time.levels).values
    distinct, firsts, places = np.unique(values, return_index=True, return_inverse=True)
    timed = np.append(~np.isnan(values), False)[time.codes]
    if condition is not None and (untimed := set(condition.present(~timed)) - set(condition.present(timed))):
        control, recognised = control_of(condition, _levels(condition))
        if recognised and control in untimed:
            # A control that has no time of its own serves for all of them.
            labels = zip(*(np.array([*one.levels, ""])[one.codes] for one in (condition, time)), strict=True)
            return _against_control(Variable.of(condition.name, [" ".join(pair).strip() for pair in labels]), history)
    time = Variable(time.name, np.where(timed, places[time.codes], -1), tuple(time.levels[row] for row in firsts))
    if condition is None or nested(time.codes, condition.codes):
        condition = Variable("", np.zeros(len(timed), dtype=np.int64), ("",))
    groups = np.where(timed, codes(time.codes, condition.codes), -1)
    at_start = condition.present(time.codes == 0) or [-1]
    shared_start = (time.codes == 0) & (
        condition.codes == (control_of(condition, at_start)[0] if at_start[1:] else at_start[0])
    )
    control, recognised = control_of(condition, range(len(condition.levels)))
    untreated = (distinct[0] <= 0 or control in at_start or not recognised) and len(at_start) == 1
    lends = untreated or (len(at_start) > 1 and control_of(condition, at_start)[1])
    contrasts = []
    for code, course in enumerate(condition.levels):
        own = condition.codes == code
        times = time.present(own)
        # Treated cultures often have no time 0 of their own, because the untreated one serves for all.
        borrows = bool(times) and times[0] > 0 and lends
        first = 0 if borrows or not times else times[0]
        start = shared_start if borrows else own & (time.codes == first)
        for later in (later for later in times if later > first):
            plain = replace(two_groups(time, later, first), within="" if borrows else condition.name)
            weights = _among(groups, own & (time.codes == later), start)
            name = f"{course}: {plain.name}" if course else plain.name
            span = float(distinct[first]), float(distinct[later])
            contrasts.append(
                replace(plain, name=name, kind="time", groups=groups, weights=weights, level=course, times=span)
            )
    if condition.name in ("", "series") or not (recognised or len(condition.levels) == 2):
        return contrasts
    overall = _against_control(condition, history)
    if np.bincount(groups[timed]).max() == 1:
        # Without replicates at any one time, the times are the blocks of one comparison.
        return contrasts + overall
    for code in range(len(time.levels)):
        present = condition.present(time.codes == code)
        cases = [case for case in present if case != control and control in present]
        contrasts += [_at(two_groups(condition, case, control), groups, time, code) for case in cases]
    return contrasts
