"""Model formulas as DESeq2 and limma users write them. They are parsed, and their text is never run as code."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from regloom.core.arrays import Floats
from regloom.core.design_spec import ModelSpec
from regloom.core.errors import InputError
from regloom.core.words import printable, quoted
from regloom.io.text.headings import plain
from regloom.prepare.history import History
from regloom.prepare.sample_table import Column, SampleTable
from regloom.prepare.vocabulary import NUISANCES
from regloom.regulons.design import contrasts
from regloom.regulons.design.adjustments import Adjustment, is_linear
from regloom.regulons.design.asked import of_column
from regloom.regulons.design.groups import Question

_MOST_CROSSINGS = 5
"""Each star can double the number of terms."""
_RANDOM = re.compile(r"\(\s*1\s*\|\s*([\w.]+)\s*\)")  # (1 | donor)
_CALL = re.compile(r"([\w.]+)\(\s*([\w.]+)\s*(?:\+\s*(\d*\.?\d+)\s*)?\)")  # factor(plate) or log2(dose + 1)
_POWER = re.compile(r"I\(\s*([\w.]+)\s*(?:\^|\*\*)\s*([23])\s*\)")  # I(age^2)
_IN_R_CODE = re.compile(r"\s*(?:\w+\s*(?:=|<-)\s*)?(?:model\.matrix\(\s*(~.*?)(?:,[\w\s=.]+)?\)|(~.*))\s*", re.DOTALL)
"""As in 'design = ~ group' or 'design <- model.matrix(~ 0 + group, data = targets)'."""
_AS_GROUPS, _AS_NUMBERS = ("factor", "as_factor", "C"), ("as_numeric", "I", "scale")
_TRANSFORMS: dict[str, Callable[[Floats], Floats]] = {
    "log": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "log1p": np.log1p,
    "sqrt": np.sqrt,
}
_NEVER_COMPARED = tuple(hint for hint in NUISANCES if hint != "sex")
_EXAMPLE = "Write it as in R, such as ~ donor + age + group."


@dataclass(frozen=True)
class Factor:
    column: Column
    linear: bool


Term = tuple[Factor, ...]


@dataclass(frozen=True)
class Formula:
    terms: Sequence[Term]
    has_intercept: bool
    replicate: Column | None
    """The column of a term such as (1 | donor)."""

    def adjustments(self, compared: Sequence[str]) -> list[Adjustment]:
        """For the terms that hold any column but these."""
        others = [term for term in self.terms if any(one.column.name not in compared for one in term)]
        lines = [
            (one,) for term in others if term[1:] for one in term if one.linear and one.column.name not in compared
        ]
        return list(
            dict.fromkeys(
                Adjustment(tuple(one.column.name for one in term), term[0].linear and not term[1:], insisted=True)
                for term in sorted((*lines, *others), key=len)
            )
        )


def parse(text: str, table: SampleTable) -> Formula:
    from formulaic.errors import FormulaicError
    from formulaic.parser import DefaultFormulaParser

    names: dict[str, str] = {}
    written = re.sub(r"`([^`]*)`", lambda found: names.setdefault(found[1], f"quoted_{len(names)}_"), text)
    headings, written = {token: name for name, token in names.items()}, _bare(written)
    random = [_column(table, headings.get(name, name)) for name in _RANDOM.findall(written)]
    written = _RANDOM.sub("1", written)
    if (
        random[1:]
        or len(re.findall(r"[*^/]", written)) > _MOST_CROSSINGS
        or re.search(r"(\^|\*\*)(?!\s*[23]\b)", written)
    ):
        raise InputError(
            f"The design {quoted(text)} is too complex: it may have one term such as (1 | donor), "
            f"{_MOST_CROSSINGS} crossings, and powers up to 3."
        )
    try:
        parsed = list(DefaultFormulaParser(feature_flags=set()).get_terms(written).root)
    except (FormulaicError, SyntaxError, RecursionError) as error:
        cause = printable(str(error).partition("\n")[0].partition(" This ")[0])[:150]
        raise InputError(f"Cannot read the design {quoted(text)}. {_EXAMPLE} {cause}") from None
    expressions = [[factor.expr for factor in term.factors] for term in parsed]
    terms = [tuple(_factor(one, table, headings) for one in term) for term in expressions if term != ["1"]]
    if not terms:
        raise InputError(f"The design {quoted(text)} names no column to test. {_EXAMPLE}")
    return Formula(terms, ["1"] in expressions, random[0] if random else None)


def _bare(text: str) -> str:
    """Without the R code around it, or the table in targets$group. The parser takes `as` for a keyword."""
    if code := _IN_R_CODE.fullmatch(text):
        text = code[1] or code[2]
    return re.sub(r"\bas\.(?=\w+\s*\()", "as_", re.sub(r"(?<![\w.])[\w.]+\$", "", text))


def _column(table: SampleTable, name: str) -> Column:
    """R reads the heading 'cell type' as cell.type."""
    alike = [heading for heading in table if plain(heading) == plain(name)]
    return table.named(alike[0] if len(alike) == 1 else name, "put in the design")


def _factor(expression: str, table: SampleTable, headings: dict[str, str]) -> Factor:
    if re.fullmatch(r"[\w.]+", expression):
        column = _column(table, headings.get(expression, expression))
        return Factor(column, column.type == "doses" or is_linear(column))
    if power := _POWER.fullmatch(expression):
        column = _column(table, headings.get(power[1], power[1]))
        return _transformed(table, column, f"I({column.name}^{power[2]})", _amounts(column) ** int(power[2]))
    call = _CALL.fullmatch(expression)
    if not call or call[1] not in (*_AS_GROUPS, *_AS_NUMBERS, *_TRANSFORMS):
        raise InputError(
            f"The design cannot hold {quoted(expression)}. A term is a column, or one in "
            f"{', '.join(f'{name}()' for name in ('factor', 'as.numeric', 'scale', *_TRANSFORMS))}. "
            "For a curve, write age + I(age^2). "
            "To choose the reference level, give a contrast."
        )
    column = _column(table, headings.get(call[2], call[2]))
    if call[1] in _AS_GROUPS:
        return Factor(column, False)
    values = _amounts(column)
    if call[1] in _AS_NUMBERS:
        return Factor(column, True)
    with np.errstate(all="ignore"):
        changed = _TRANSFORMS[call[1]](values + float(call[3] or 0))
    if not np.isfinite(changed).all():
        raise InputError(
            f"The design takes {call[1]} of {quoted(column.name)}, which holds "
            f"{quoted(column.levels[int(np.argmin(np.isfinite(changed)))])}. Add a number, as in log(dose + 1)."
        )
    return _transformed(table, column, f"{call[1]}({column.name}{f' + {call[3]}' if call[3] else ''})", changed)


def _amounts(column: Column) -> Floats:
    """(n_levels,) Raises InputError, through `values`, if the column holds words."""
    return column.values if column.amounts is None else column.amounts


def _transformed(table: SampleTable, column: Column, name: str, amounts: Floats) -> Factor:
    labels = {level: f"{amount:.12g}" for level, amount in zip(column.levels, amounts, strict=True)}
    return Factor(table.derive(name, [column.name], labels), True)


def _is_nuisance(term: Term) -> bool:
    """Sex is usually adjusted for, but nobody writes its interaction except to test it."""
    return any(one.column.hint in (_NEVER_COMPARED if term[1:] else NUISANCES) for one in term)


def tested_by(formula: Formula, table: SampleTable, history: History) -> list[Question]:
    """DESeq2 tests a formula's last term, and limma's users write the groups first. So the last term is tested unless
    it is a nuisance such as a batch, and so is the last that holds conditions."""
    terms = [term for term in formula.terms if not _is_nuisance(term)]
    terms = terms or list(formula.terms)
    # An interaction is tested with its parts, wherever they stand.
    terms = [term for term in terms if not any(set(term) < set(other) for other in terms)]
    conditions = [term for term in terms if any(one.column.is_set for one in term)]
    last = terms[-1] if formula.has_intercept else next((term for term in terms[::-1] if term[1:]), terms[0])
    tested = [last, *conditions[-1:]] if last not in conditions else [last]
    return [question for term in tested for question in _questions(term, table, history)]


def _questions(term: Term, table: SampleTable, history: History) -> list[Question]:
    first, *others = sorted(term, key=lambda one: (not one.linear, one.column.type != "times"))
    if others[1:] or (others and others[0].linear):
        name = quoted(":".join(one.column.name for one in term))
        raise InputError(f"The design ends in {name}, which has no one test. Give the contrasts as well.")
    if first.linear:
        trend = [contrasts.slope(first.column)]
        return contrasts.across(table, trend, others[0].column, history) if others else trend
    if first.column.type == "times" and not others:
        return contrasts.time_course(table, first.column, None, history)
    if not others:
        return contrasts.against_control(first.column, history)
    return contrasts.factorial(table, term[1].column, term[0].column, history)


def asked_in(
    formula: Formula, column: Column, table: SampleTable, others: Sequence[Column], history: History
) -> list[Question]:
    """What a column is asked, in the form that the formula gives it."""
    for factor in (one for term in formula.terms for one in term):
        if table.sources_of(factor.column.name) == [column.name]:
            return _questions((factor,), table, history)
    return of_column(table, column, others, history)


def at_interacting_levels(formula: Formula, questions: Sequence[Question], table: SampleTable) -> Iterator[Question]:
    """A column that interacts with another has no one effect, so its contrasts are made at each level of that one."""
    for question in questions:
        own = set(question.frame.columns)
        crossing = (
            term for term in formula.terms if len(term) == 2 and sum(one.column.name in own for one in term) == 1
        )
        partners = [one for term in crossing for one in term if one.column.name not in own and not one.linear]
        other = next((one.column for one in partners if one.column.hint not in _NEVER_COMPARED), None)
        if other is None or len(own) > 1:
            yield question
            continue
        every = [contrasts.at_level(question, other, code) for code in range(len(other.levels))]
        yield from (one for one, fits in zip(every, contrasts.possible(table, every), strict=True) if fits)


def written(model: ModelSpec, table: SampleTable) -> str:
    """A model as R would write it, with what is tested last."""

    def name(heading: str, *, linear: bool) -> str:
        recipe = table.derived.get(heading)
        if recipe and recipe.sources and not linear and not heading.startswith("sets of "):
            return ":".join(name(source, linear=False) for source in recipe.sources)
        text = (
            heading
            if re.fullmatch(r"[^\W\d_][\w.]*", heading)
            or (recipe and (_CALL.fullmatch(heading) or _POWER.fullmatch(heading)))
            else f"`{heading}`"
        )
        return f"factor({text})" if not linear and table[heading].amounts is not None else text

    tested = [*dict.fromkeys(name(one, linear=False) for one in model.factors[::-1])]
    tested += [name(model.slope, linear=True)] if model.slope else []
    terms = [name(one, linear=one in model.covariates) for one in (*model.blocks, *model.covariates)]
    terms += [":".join(name(one, linear=one in model.covariates) for one in term) for term in model.interactions]
    return "~ " + " + ".join([*terms, " * ".join(tested)])
