"""Find a pooled screen among the columns of cells: the column of guides, and the guides that target nothing."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np

from regloom.core.words import counted, examples, quoted
from regloom.io.limits import MAX_CONTRASTS
from regloom.io.text.headings import heading_key
from regloom.prepare.history import History
from regloom.prepare.sample_table import Column, SampleTable
from regloom.regulons.comparisons import FEWEST_CONTROL_GUIDES, MIN_CELLS, UnsupportedContrast
from regloom.regulons.design.contrasts import two_groups
from regloom.regulons.design.groups import Question

_HEADING = re.compile(r"\w*(guide|grna|protospacer|crispr)\w*|sgid\w*|featurecall")
"""As in guide_identity, sgRNA, sgID_AB and Cell Ranger's feature_call."""
_OF_SCREENS = r"non?[\W_]?target(?:ing)?|ntc?|neg(?:ative)?[\W_]?(?:ctrl|control)|scr(?:ambled?)?|intergenic"
_OF_SCREENS += r"|safe(?:[\W_]?(?:harbou?r|targeting))?|no[\W_]site|(?:one[\W_])?non[\W_]gene[\W_]site|aavs1|rosa26"
_OF_ANY_STUDY = r"control|ctrl|nc|lacz|luc(?:iferase)?|e?gfp|random"
_FILLER = r"[acgt]{15,}|sg(?:rna)?|guide|grna|for|human|mouse|[gp]|[\W\d_]"
"""What else a control's label may hold: a protospacer, a number, or the rest of NonTargetingControlGuideForHuman_01."""
_CONTROL_WORD, _SCREEN_WORD = re.compile(f"{_OF_SCREENS}|{_OF_ANY_STUDY}"), re.compile(_OF_SCREENS)
_NOTHING_ELSE = re.compile(f"(?>{_FILLER})*")
_UNASSIGNED = re.compile(
    r"(?i)\W*|none|nan?|negative|unassigned|unknown|ambiguous|doublet|multi\w*|no[\W_]?(guide|call)"
)
_BETWEEN_WORDS = re.compile(r"[^A-Za-z\d-]+")
_BEFORE_GENE, _AFTER_GENE = re.compile(r"^sg-?"), re.compile(r"(?:-(?:sg|g)?|sg|g)\d+$")
"""As in sgTP53, TP53-2 and TP53g2."""
_NUMBER = re.compile(r"[\W_]*(?:sg|g)?\d+$")
"""What tells one target's guides apart, as in TP53_2."""
_FEWEST_TARGETS = 10
"""Under another heading, fewer may be the samples of an ordinary study: siNT_1, siNT_2, siTP53_1 and so on."""


@dataclass(frozen=True)
class Screen:
    guides: Column
    controls: Sequence[str]
    """The labels of the guides that target nothing."""
    compared: Sequence[str]
    """The other labels that have enough cells."""
    replicated: bool
    """Whether enough control guides have enough cells to show how much guides differ by chance."""


def is_control_guide(label: str, genes: Container[str] = ()) -> bool:
    """Whether it names controls and nothing else, as NTg5 and NegCtrl0_NegCtrl1 do, but not NT5E or KLF1+ctrl."""
    rest, found = _CONTROL_WORD.subn(" ", label.lower())
    if not found or not _NOTHING_ELSE.fullmatch(rest):
        return False
    # SCRG1 is a gene. So is CTRL, but a label means it far less often.
    return not any(word in genes and not word.isalpha() for word in genes_in(label))


def genes_in(label: str) -> set[str]:
    """The words of a guide's label that could be its gene."""
    words = [_BEFORE_GENE.sub("", word) for word in _BETWEEN_WORDS.split(label) if word[:1].isalpha()]
    return {*words, *(_AFTER_GENE.sub("", word) for word in words)}


def find_screen(columns: Sequence[Column], genes: Container[str]) -> Screen | None:
    """A file often has a column of guides and one of their genes. The one with more controls gives a better test."""
    fits = [one for one in columns if one.type == "groups" and one.hint in ("", "condition")]
    screens = [screen for column in fits if (screen := _as_screen(column, genes))]

    def merit(screen: Screen) -> tuple[bool, bool, int]:
        return len(screen.compared) <= MAX_CONTRASTS, screen.replicated, len(screen.compared)

    return max(screens, key=merit, default=None)


def _as_screen(column: Column, genes: Container[str]) -> Screen | None:
    sizes = dict(zip(column.levels, np.bincount(column.codes + 1, minlength=len(column.levels) + 1)[1:], strict=True))
    controls = {label: sizes[label] for label in column.levels if is_control_guide(label, genes)}
    usable = [label for label, size in sizes.items() if size >= MIN_CELLS and not _UNASSIGNED.fullmatch(label)]
    compared = [label for label in usable if label not in controls]
    if sum(controls.values()) < MIN_CELLS or len(compared) < 2:
        return None
    if not _HEADING.fullmatch(heading_key(column.name)):
        named = sum(any(word in genes for word in genes_in(label)) for label in compared)
        words = _CONTROL_WORD.findall(" ".join(controls).lower())
        reads_like_screen = 2 * named > len(compared) or any(map(_SCREEN_WORD.fullmatch, words))
        if len({_NUMBER.sub("", label) for label in compared}) < _FEWEST_TARGETS or not reads_like_screen:
            return None
    return Screen(column, list(controls), compared, len(usable) - len(compared) >= FEWEST_CONTROL_GUIDES)


def against_controls(table: SampleTable, screen: Screen, history: History) -> list[Question]:
    """Each guide against all of the control guides together."""
    heading, controls = screen.guides.name, screen.controls
    if len(screen.compared) > MAX_CONTRASTS:
        raise UnsupportedContrast(
            f"A run compares at most {MAX_CONTRASTS:,} guides, but {quoted(heading)} has "
            f"{len(screen.compared):,}. Keep some of them with the controls (subset)."
        )
    control = "non-targeting" if controls[1:] else controls[0]
    labels = {label: label for label in screen.compared} | dict.fromkeys(controls, control)
    groups = table.derive(f"{heading} or control", [heading], labels)
    history.tell(
        "screen",
        f"{quoted(heading)} was read as the guides of a pooled screen. Each of {len(screen.compared):,} guides "
        f"is compared with the cells of {counted(len(controls), 'control')} ({examples(controls)}).",
    )
    if unused := [label for label in screen.guides.levels if label not in labels]:
        history.tell(
            "guides_left_out",
            f"Not compared, since they name no guide or have fewer than {MIN_CELLS} cells: "
            f"{counted(len(unused), 'label')} ({examples(unused)}).",
        )
    reference = groups.level(control)
    every = (two_groups(groups, code, reference) for code in range(len(groups.levels)) if code != reference)
    return [one._replace(contrast=one.contrast.model_copy(update={"column": heading})) for one in every]
