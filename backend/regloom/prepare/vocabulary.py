"""The words in headings and labels that hint at a design, for networks and for activity alike.

No list of words is complete, so a hint only suggests. What keeps a result right rests on the columns' structure and
on the expression values.
"""

import re
from collections.abc import Sequence
from typing import Literal

from regloom.io.readers.samples import CONDITION_PARTS
from regloom.io.text.headings import heading_key, plain

Hint = Literal[
    "donor",
    "library",
    "batch",
    "sex",
    "nuisance",
    "condition",
    "dose",
    "time",
    "age",
    "tissue",
    "cell_type",
    "cluster",
    "pseudotime",
    "label",
    "",
]
NUISANCES: tuple[Hint, ...] = ("donor", "library", "batch", "sex", "nuisance")

_ID = r"(id|ids|name|no|number|code)?"
_HEADINGS: dict[Hint, str] = {
    "donor": rf"(\w*(donor|patient|subject|individual|participant)|indiv|ind|animal|mouse|rat|person|pair|series){_ID}",
    "library": rf"(sample|library|specimen|biosample|(cell)?line|clone|litter|cage|family|replicate){_ID}|origident",
    "batch": (
        r"(seq|sequencing|library|prep|processing|extraction)?"
        rf"(batch|plate|lane|flowcell|chip|run|site|centre|center|date){_ID}"
    ),
    "sex": r"sex|gender",
    "condition": (
        rf"condition|{CONDITION_PARTS}|(stim|disease)\w*|diagnosis|infection|drug|perturbation|phenotype|s[ih]rna"
        r"|knockdown|transfection|construct|compound|ligand|diet|exposure"
    ),
    "dose": r"dos(e|age|is)\w{0,5}|conc(entration)?([munp]m)?",
    "time": "time",
    "age": r"age(at\w+|(in)?(years|yrs|months|weeks|days))?",
    "tissue": r"tissue|organ",
    "cell_type": r"\w*cell(type|class|label|ontologyclass|identity)\w{0,9}|\w*annotations?|\w*labels|idents?",
    "cluster": r"\w*(leiden|louvain|kmeans|snnres|cluster)\w*",
    "pseudotime": r"\w*pseudotime\w{0,3}|dpt|latenttime",
    "label": r"deletedgenes|overexpressedgenes|perturbationon|(cellcycle)?phase",
    "nuisance": (
        r"(\w*(donor|subject|patient|person|animal|mouse|litter|cage|family|pair|block|batch|plate|lane|run|flowcell"
        rf"|chip|slide|library|site|cent(er|re)|lab|operator|date|replicate|series|line|clone)s?|cell){_ID}"
    ),
}
"""The first that fits a heading counts, so `prep_batch` is a batch and `shipping_batch` only a nuisance."""
_INNATE_HEADING = r"genotype|strain|disease\w*|diagnosis|phenotype|sex|gender"
_INNATE_LABEL = r"(?i)(?<![a-z])(wt|wild|null|mut|healthy|hc)|ko\b|[-+]/[-+]"
_SEXES = r"(?i)m|f|male|female"
_EVENTS = r"(?i)[012]|yes|no|true|false|dead|deceased|died|alive|living|censored|event|\d:\w+"
"""The last is cBioPortal's 1:DECEASED."""

_CONTROL = re.compile(
    r"(?<![a-z])(?:(?:si|sh|sg)?(?:[ck]ontr[oô]l{1,2}[eoi]?[sn]?|ctrl|ctl|scr|scrambled?)|(?:si|sh|sg)(?:nc|nt|luc|gfp)"
    r"|t[ée]moins?|testigos?|对照组?|對照組?|対照群?|대조군|контроль"
    r"|mock|veh|vehicle|dmso|pbs|saline|etoh|placebo|sham|baseline|normal|healthy|normoxia"
    r"|(?:un|non|not) ?(?:trt|treated|stim|stimulated|infected|induced|exposed|lesional))(?![a-z])"
)
_WILD_TYPE = re.compile(r"(?<![a-z])(?:wt|wild ?type?|sauvage|silvestre|野生型|parental)(?![a-z])")
_UNTREATED = (
    r"(si|sh|sg)?(ctr|cntrl|cont?|nc|ntc?|luc|gfp)s?|non?(treatment|targeting)|un(irradiated|affected|involved)"
    r"|ethanol|naive|basal|resting|pre|before|reference|ref|empty|ev|vector|ut|hc|hd"
)
"""These mean a control only among labels that are known to be conditions: 'naive' and 'basal' are cell types too."""
_UNCHANGED = (
    r"wild|non?|none|nonrespon\w+|false|neg|negative|absent|minus|0|norm|young|sensitive|undiff\w*"
    r"|(si|sh|sg)?(aavs1?|rosa|lacz|gl2)|igg|isotype|water|h2o|oil|media|bsa|air|chow|nc?d|fed|adjacent"
)
"""Weaker hints, which give way to any of those."""
_NEGATIONS = ("un", "on", "no", "non", "not", "nicht", "niet", "ohne", "sans", "sin", "\u672a", "\u975e")
"""Of two labels such as behandelt and unbehandelt, the one that negates the other is the control."""
_CHANGED = r"\w*(ko|kd|oe)|null|mut|mutant|knockout|knockdown|treated|trt|stim|stimulated|infected|tumou?r|case|post"


def heading_hint(heading: str) -> Hint:
    key = heading_key(heading)
    return next((hint for hint, pattern in _HEADINGS.items() if re.fullmatch(pattern, key)), "")


def are_sexes(labels: Sequence[str]) -> bool:
    return len(labels) == 2 and all(re.fullmatch(_SEXES, label) for label in labels)


def are_events(labels: Sequence[str]) -> bool:
    """Whether they could say if a patient's follow-up ended in an event."""
    return len(labels) == 2 and all(re.fullmatch(_EVENTS, label) for label in labels)


def is_innate(heading: str, labels: Sequence[str]) -> bool:
    """Whether a column reads like something that a subject is, such as its genotype, and so cannot be twice."""
    by_labels = are_sexes(labels) or any(re.search(_INNATE_LABEL, label) for label in labels)
    return by_labels or bool(re.fullmatch(_INNATE_HEADING, heading_key(heading)))


def _spaced(label: str) -> str:
    return re.sub(r"[_-]", " ", label.casefold())


def is_control(label: str) -> bool:
    """Whether a label names a control under any heading, as WT, DMSO and untreated do."""
    return bool(_CONTROL.search(_spaced(label)) or _WILD_TYPE.search(_spaced(label)))


def has_control(labels: Sequence[str]) -> bool:
    """Whether some labels name a control, and others do not."""
    return len({is_control(label) for label in labels if label}) == 2


def find_control(labels: Sequence[str]) -> tuple[int, bool]:
    """Among conditions, the one that reads most like a control, or else the first; and whether its name told."""
    keys = {plain(label) for label in labels} - {""}
    negated = [any(key.startswith(no) and key[len(no) :] in keys for no in _NEGATIONS) for key in map(plain, labels)]
    likeness = [_control_likeness(label) + 2 * is_so for label, is_so in zip(labels, negated, strict=True)]
    highest = max(likeness)
    best = [place for place, own in enumerate(likeness) if own == highest]
    # Of WT and WT_LPS, the control is the one to which nothing was added.
    words = {place: set(re.split(r"[ _+-]+", labels[place])) for place in best}
    simplest = min(best, key=lambda place: len(words[place]))
    recognised = all(words[simplest] < words[place] for place in best if place != simplest)
    return simplest if recognised else best[0], recognised


def _control_likeness(label: str) -> int:
    """An untreated sample outranks an unchanged one, so that of WT_LPS and KO_mock the second is the control."""
    split = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)|(?<=\d)(?=[A-Za-z])", " ", label)
    words = {*re.findall(r"[a-z]+|[\d.]*\d", split.lower()), *re.findall(r"[a-z]+", label.lower()), heading_key(label)}

    def has(pattern: str) -> bool:
        return any(re.fullmatch(pattern, word) for word in words)

    untreated = has(_UNTREATED) or bool(_CONTROL.search(_spaced(f"{label} {split}")))
    signed_unchanged = re.search(r"\+/\+|^-$|^-[A-Za-z]|\w-$", label)  # p53+/+, -Dox or Cre-
    unchanged = has(f"{_WILD_TYPE.pattern}|{_UNCHANGED}") or bool(signed_unchanged)
    changed = has(_CHANGED) or bool(re.search(r"-/-|^\+\w|\w\+$", label))  # p53-/-, +Dox or Cre+
    return (3 if untreated else 0) + (2 if unchanged else 0) - (1 if changed else 0)
