"""The sample columns as categories, and what their headings and labels say of the design."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np
import pandas as pd

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.errors import InputError
from regloom.core.words import examples, quoted
from regloom.io.readers.samples import CONDITION_PARTS, label, standard_columns
from regloom.io.tables import Columns, Names
from regloom.io.text import numbers
from regloom.io.text.headings import heading_key
from regloom.prepare.columns import is_control, measurements
from regloom.prepare.samples import heading_of
from regloom.prepare.times import parse_times
from regloom.stats.design import indicators

Meaning = Literal["donor", "library", "batch", "condition", "cell_type", "cluster", "time", "pseudotime", "label", ""]

_ID = r"(id|ids|name|no|number|code)?"
_HEADINGS: dict[Meaning, str] = {
    "donor": rf"(\w*(donor|patient|subject|individual|participant)|indiv|ind|animal|mouse|rat|person|pair|series){_ID}",
    "library": rf"(sample|library|specimen|biosample|(cell)?line|clone|litter|cage|family|replicate){_ID}|origident",
    "batch": (
        r"(seq|sequencing|library|prep|processing|extraction)?"
        rf"(batch|plate|lane|flowcell|chip|run|site|centre|center|date){_ID}"
    ),
    "condition": (
        rf"condition|{CONDITION_PARTS}|(stim|disease)\w*|diagnosis|infection|drug|perturbation|phenotype|s[ih]rna"
        r"|knockdown|transfection|construct|compound|ligand|diet|exposure|dos(e|age)\w{0,5}|conc(entration)?([munp]m)?"
    ),
    "cell_type": r"\w*cell(type|class|label|ontologyclass|identity)s?\w{0,8}|(seurat)?annotations?|bulklabels|idents?",
    "cluster": r"(leiden|louvain|kmeans|rnasnnres|sctsnnres)\w*|(seurat|sample)?clusters?(id)?",
    "time": "time",
    "pseudotime": r"\w*pseudotime\w{0,3}|dpt|latenttime",
    "label": r"deletedgenes|overexpressedgenes|perturbationon",
}
_UNTREATED = (
    r"(si|sh|sg)?(ctr|cntrl|cont?|nc|ntc?|luc|gfp)s?|non?(treatment|targeting)|un(irradiated|affected)"
    r"|ethanol|naive|basal|resting|pre|before|reference|ref|empty|ev|vector|ut|hc"
)
"""Besides the words of `is_control`, those that mean a control only among the levels of a condition."""
_UNCHANGED = (
    r"wt|wildtype|wild|parental|non?|none|nonrespon\w+|false|neg|negative|absent|minus|0|norm|young|sensitive|undiff\w*"
    r"|(si|sh|sg)?(aavs1?|rosa|lacz|gl2)|igg|isotype|water|h2o|oil|media|bsa|air|chow|nc?d|fed"
)
"""Weaker hints, which give way to any of those."""
_CHANGED = r"\w*(ko|kd|oe)|null|mut|mutant|knockout|knockdown|treated|trt|stim|stimulated|infected|tumou?r|case|post"


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    codes: Ints
    """(n_samples,) indices of `levels`, with -1 where the cell is empty."""
    levels: Names
    """As first spelled, in natural order."""
    amounts: Floats | None = None
    """(n_levels,) standardised, if the column is a measurement that is adjusted for by a straight line."""

    @classmethod
    def of(cls, name: str, cells: Sequence[str]) -> Self:
        places, spellings = pd.factorize(np.array(cells, dtype=object))
        first: dict[str, str] = {}
        for spelling in sorted(spellings, key=_natural):
            first.setdefault(_key(spelling), spelling)
        first.pop("", None)
        code = {key: number for number, key in enumerate(first)}
        recoded = np.array([code.get(_key(spelling), -1) for spelling in spellings], dtype=np.int64)
        return cls(name, recoded[places], tuple(first.values()))

    @cached_property
    def meaning(self) -> Meaning:
        """Times in words, such as pre and post, are conditions."""
        meaning = meaning_of(self.name)
        try:
            if meaning == "time":
                parse_times(self.levels, self.levels)
        except InputError:
            return "condition"
        return meaning

    def take(self, samples: Ints) -> Self:
        return replace(self, codes=self.codes[samples])

    def as_block(self) -> Self:
        """As a measurement, if its heading is not that of groups and it holds over three numbers."""
        amounts = None if self.meaning else measurements(self.levels)
        return self if amounts is None else replace(self, amounts=(amounts - amounts.mean()) / amounts.std())

    def terms(self, samples: Ints | Bools) -> Floats:
        """(len(samples), k) its columns in a linear model. The samples without a value share a level."""
        codes = self.codes[samples]
        if self.amounts is None:
            return np.asarray(indicators(codes).toarray())
        return np.column_stack([np.append(self.amounts, 0)[codes], codes < 0])

    def level(self, written: str) -> int | None:
        """Spaces do not matter, and nor does the unit that the reader added to a time."""
        keys, wanted = [_key(level).replace(" ", "") for level in self.levels], _key(written).replace(" ", "")
        bare = [level.partition(" ")[0] for level in self.levels] if self.meaning == "time" else []
        return next((among.index(wanted) for among in (keys, bare) if wanted in among), None)

    def present(self, among: Bools) -> list[int]:
        """The levels that some of these samples have."""
        return [code for code in np.unique(self.codes[among]).tolist() if code >= 0]


def _key(cell: str) -> str:
    """Elsewhere 'null' is an empty cell, but here it is usually a genotype."""
    return "null" if cell in ("null", "Null") else label(cell)


def meaning_of(heading: str) -> Meaning:
    key = heading_key(heading)
    return next((meaning for meaning, pattern in _HEADINGS.items() if re.fullmatch(pattern, key)), "")


def variable_named(columns: Columns, name: str, purpose: str) -> Variable:
    """The column that the user means, which the reader may have given a standard heading: 'Day' is 'time'."""
    known = any(heading.casefold() == name.casefold() for heading in columns)
    standard = next(iter(standard_columns({name: ()})[0]))
    heading = heading_of(columns, standard if not known and standard in columns else name, purpose)
    variable = Variable.of(heading, columns[heading])
    if not variable.levels:
        raise InputError(f"The sample column {quoted(name)} is empty.")
    return variable


def as_numbers(cells: Names) -> Floats:
    """(n_samples,) with NaN for a cell that is no finite number."""
    values = np.asarray(pd.to_numeric(pd.Series(cells).str.replace(",", "."), errors="coerce"), dtype=float)
    return np.where(np.isfinite(values), values, np.nan)


def categorical(columns: Columns, names: Iterable[str]) -> list[Variable]:
    """Those of the named columns that sort the samples into groups: not constants, and not measurements such as age."""
    found = []
    for name in sorted(names):
        start = [cell for cell in columns[name][:1000] if cell]
        many = len(set(start)) > max(4, len(start) / 2)
        measured = numbers.all_numbers(start) and (many or any(map(numbers.is_fraction, start)))
        if meaning_of(name) != "pseudotime" and (meaning_of(name) or not measured):
            found.append(Variable.of(name, columns[name]))
    return [variable for variable in found if variable.levels]


def control_of(variable: Variable, among: Sequence[int]) -> tuple[int, bool]:
    """The level that reads most like a control, or else the first; and whether its name gave it away."""
    likeness = [_control_likeness(variable.levels[code]) for code in among]
    best = [code for code, own in zip(among, likeness, strict=True) if own == max(likeness)]
    # Of WT and WT_LPS, the control is the one to which nothing was added.
    words = {code: set(re.split(r"[ _+-]+", variable.levels[code])) for code in best}
    plain = min(best, key=lambda code: len(words[code]))
    recognised = all(words[plain] < words[code] for code in best if code != plain)
    return plain if recognised else best[0], recognised


def _control_likeness(level: str) -> int:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)|(?<=\d)(?=[A-Za-z])", " ", level)
    words = {*re.findall(r"[a-z]+|[\d.]*\d", spaced.lower()), *re.findall(r"[a-z]+", level.lower()), heading_key(level)}
    untreated, unchanged, changed = (
        any(re.fullmatch(pattern, word) for word in words) for pattern in (_UNTREATED, _UNCHANGED, _CHANGED)
    )
    untreated = untreated or is_control(re.sub(r"(?i)wt|wild.?type|parental", "", f"{level} {spaced}"))
    unchanged = unchanged or bool(re.search(r"\+/\+|^-$|^-[A-Za-z]|\w-$", level))
    return 3 * untreated + 2 * unchanged - (changed or bool(re.search(r"-/-|^\+\w|\w\+$", level)))


def _natural(level: str) -> tuple[list[float | str], str]:
    """So that 'dose 2' comes before 'dose 10'."""
    parts = re.split(r"(\d{1,15}(?:\.\d+)?)", level.casefold())
    return [float(part) if place % 2 else part for place, part in enumerate(parts)], level


def level_error(variable: Variable, written: str) -> InputError:
    return InputError(
        f"No sample has {quoted(written)} in the column {quoted(variable.name)}. It holds "
        f"{examples(variable.levels, 20)}."
    )
