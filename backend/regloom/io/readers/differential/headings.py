"""What the headings of a table of results stand for. Patterns are matched against whole plain headings."""

import re
from collections.abc import Iterable, Sequence

from regloom.io.options import ReadOptions
from regloom.io.readers.expression.matrix import describes_genes
from regloom.io.text import names
from regloom.io.text.headings import plain

Measured = dict[str, str]
"""The heading of each measure that a contrast has."""

_MEASURES = {
    "fold_change": rf"{names.FOLD_CHANGE}|log2foldchangeshrunk(en)?",  # log2FoldChange, logFC, avg_log2FC
    "ratio": r"foldchanges?|fc",
    "effect": r"coef(ficient)?s?|estimate|beta|effect(size)?",  # Of a linear model, as in limma's write.fit and MAST.
    "statistic": r"(test|wald|t|z)?stat(istic|s)?|(t|z)(value|score)?|scores|wald|testval",
    "p_value": r"p(val|value)?s?|pr(chisq|t|z|f)",  # pvalue, P.Value, Pr(>Chisq)
    "adjusted": r"padj(ust(ed)?|loc|glb)?|adj(usted)?pval(ue)?|fdr(pvalue)?|pval(ue|s)?adj|q(val|value)",
    "mean": r"basemean|aveexpr|logcpm|meanobs",
}
_OTHER_STATISTICS = re.compile(
    r"pct(1|2|in|out|nzgroup|nzreference)|pts(rest)?|(lfc|logfc|log2fc)?(se|sd|stderr(or)?)|seb|ci(hi|lo|l|r)|auc"
    r"|(final|smooth)?sigmasq|varobs|techvar|results?|[bf]|lr|df[12]?|rss|degreesfree"
)
"""What programs write beside those: Seurat's 'pct.1', sleuth's 'sigma_sq', limma's 'B' and 'Results'."""
_NO_CONTRAST = re.compile(r"se|sd|std(err)?|error|var|min|max|(ci)?(low(er)?|hi(gh)?|upper)|abs(olute)?")
"""What a heading such as 'logFC_SE' leaves of itself."""
SIGNED_STATISTIC = re.compile(r"[tz](stat(istic)?|value|score)?|scores")
"""Unlike 'stat', which may be a likelihood ratio or an F."""
_CHANGES = frozenset({"fold_change", "ratio", "statistic", "effect"})
_TESTS = frozenset({"statistic", "p_value", "adjusted"})
_MOST_NUMERIC_COLUMNS = 8
"""Of a table that is one of results whatever its other headings are."""
_FEWEST_SAMPLES = 4
"""So many columns that are no statistics make a matrix, which may list its fold changes too."""
_MOST_HEADINGS = 2000
"""Four for each of the most contrasts."""
_LETTERS_OF_A_GROUP = 2
"""A word this short may name a group of samples, as in T_1 or B_2, rather than a statistic."""


def is_differential(numeric: Sequence[str]) -> bool:
    """From the headings of the columns of numbers: a change, and too little else for a matrix that lists one."""
    numeric = numeric[:200]
    contrasts = contrast_columns(numeric)
    # Many fold changes without their tests are a matrix of log ratios, unless none is headed as a sample can be.
    used = {heading for found in contrasts.values() for heading in found.values() if len(found) > 1}
    others = [name for name in numeric if name not in used and not describes_genes(name, ReadOptions())]
    has_change = any("fold_change" in found for found in contrasts.values())
    if has_change and (len(numeric) <= _MOST_NUMERIC_COLUMNS or not others):
        return True
    if len(numeric) == 1:  # One column headed 'T' is likelier to be a sample.
        return bool(contrasts) and len(plain(numeric[0])) > 1
    is_tested = any(len(found) > 1 and not _could_be_samples(found) for found in contrasts.values())
    return is_tested and sum(not is_statistic(name) for name in others) < _FEWEST_SAMPLES


def _could_be_samples(found: Measured) -> bool:
    """As 'T' and 'P' could, or 'FC_1' and 'T_1'."""
    return all(len(word) <= _LETTERS_OF_A_GROUP for word, _, _ in filter(None, map(_measure_in, found.values())))


def is_statistic(heading: str) -> bool:
    """Whether it is known to head a column of a test's output, alone or with a contrast's name."""
    words = [plain(word) for word, rest in _cuts(heading) if not rest or len(plain(word)) > _LETTERS_OF_A_GROUP]
    return any(
        re.fullmatch(pattern, word) for word in words for pattern in (*_MEASURES.values(), _OTHER_STATISTICS.pattern)
    )


def contrast_columns(headings: Iterable[str]) -> dict[str, Measured]:
    """The measures of each contrast. Those side by side are named in their headings, as in KO_vs_WT_log2FC."""
    found: dict[str, Measured] = {}
    by_key = {}
    for heading in list(headings)[:_MOST_HEADINGS]:
        by_key[plain(heading)] = heading
        if (parts := _measure_in(heading)) and not _NO_CONTRAST.fullmatch(plain(parts[1])):
            _, contrast, measure = parts
            found.setdefault(contrast, {}).setdefault(measure, heading)
    bare = found.pop("", {})
    if "b" in by_key and by_key.keys() & {"seb", "pval", "qval"}:  # sleuth's. limma's 'B' is a log-odds.
        bare |= {"natural_log_change": by_key["b"]} | ({"error": by_key["seb"]} if "seb" in by_key else {})
    named = {name: each for name, each in found.items() if _is_contrast(each)}
    if bare.keys() & {*_CHANGES, "natural_log_change"}:
        # Beside a whole table, a fold change with no test of its own is the same contrast again, as when shrunken.
        return {"": bare} | {name: each for name, each in named.items() if len(each) > 1}
    return {name: bare | each for name, each in named.items()} if len(named) == 1 else named


def _is_contrast(found: Measured) -> bool:
    is_tested = len(found) > 1 and bool(found.keys() & _TESTS) and not _could_be_samples(found)
    return "fold_change" in found or (is_tested and _has_direction(found))


def _has_direction(found: Measured) -> bool:
    """An 'F_statistic' with its 'F_pvalue' is no contrast named F."""
    parts = _measure_in(found.get("statistic", ""))
    return bool(found.keys() & {"ratio", "effect"}) or bool(parts and plain(parts[1]) not in ("f", "lr", "lrt"))


def _measure_in(heading: str) -> tuple[str, str, str] | None:
    """The longest start or end of the heading that names a measure, the rest of it, and the measure."""
    for word, rest in _cuts(heading):
        for measure, pattern in _MEASURES.items():
            if re.fullmatch(pattern, plain(word)):
                return plain(word), rest.strip("()[]"), measure
    return None


def _cuts(heading: str) -> list[tuple[str, str]]:
    """Each start and each end of the heading, with the rest of it. The longest come first."""
    cuts = [(heading[: gap.start()], heading[gap.end() :]) for gap in re.finditer(r"[\W_]+", heading[:200])]
    return sorted([(heading, ""), *cuts, *(cut[::-1] for cut in cuts)], key=lambda cut: -len(cut[0]))


def has_signed_statistic(found: Measured) -> bool:
    """Whether the statistic's heading says that it has a sign."""
    parts = _measure_in(found.get("statistic", ""))
    return bool(parts and SIGNED_STATISTIC.fullmatch(parts[0]))
