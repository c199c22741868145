"""Tables that give each sample several times: as counts and as TPM, say, or beside means and test statistics."""

import re
from collections.abc import Sequence

from regloom.io.text.headings import plain

_MEASURES = {
    "counts": r"(raw|read|expected|gene)?[._ ]?counts?|(num)?reads|raw",
    "tpm": "tpm",
    "fpkm": "fpkm",
    "rpkm": "rpkm",
    "cpm": "cpm",
    "normalised": r"norm(ali[sz]ed)?([._ ]?counts?)?",
    "signal": r"avg_signal",
    "bead statistics": r"detection([._ ]pval(ue)?)?|bead_std\w+|avg_nbeads|array_stdev|(min|max)_signal|narrays",
}
_ANY = "|".join(f"(?P<m{place}>{pattern})" for place, pattern in enumerate(_MEASURES.values()))
_MARK = re.compile(rf"(?:^|[-._ :(\[]+)(?:{_ANY})(?:[-._ :()\[\]]+|$)", re.IGNORECASE)
"""A measure within a heading, as in 'WT1_TPM' or 'WT1 (raw counts)'. The group that matched says which."""
_UNMARKED = "unmarked"
_AVERAGE = re.compile(r"(^|[\W_])(mean|average|avg|median|stdd?ev)([\W_]|$)", re.IGNORECASE)
"""As in 'mean_WT' or 'KO.avg'."""


def by_measure(headings: Sequence[str]) -> dict[str, dict[int, str]]:
    """Each measure's columns with their samples, counts first. Empty unless a sample has more than one measure."""
    found: dict[str, dict[int, str]] = {name: {} for name in ("counts", _UNMARKED, *_MEASURES)}
    for index, heading in enumerate(headings):
        mark = _MARK.search(heading)
        if mark and mark.lastgroup:
            sample = "_".join(filter(None, (heading[: mark.start()], heading[mark.end() :].rstrip(")]"))))
            found[list(_MEASURES)[int(mark.lastgroup[1:])]][index] = sample
        else:
            found[_UNMARKED][index] = heading
    marked = {sample for name, columns in found.items() if name != _UNMARKED for sample in columns.values()}
    found[_UNMARKED] = {index: sample for index, sample in found[_UNMARKED].items() if sample in marked}
    samples = {name: set(columns.values()) for name, columns in found.items() if columns and all(columns.values())}
    # 'raw_1' beside 'norm_1' may be two conditions, so a bare number is not taken for a sample.
    named = {name: some for name, some in samples.items() if not all(map(str.isdigit, some))}
    shared = [name for name, some in named.items() if sum(some == other for other in named.values()) > 1]
    return {name: found[name] for name in shared}


def averages(headings: Sequence[str]) -> set[str]:
    """Averages of groups that stand beside the samples. A table of nothing but averages is data."""
    found = {heading for heading in headings if _AVERAGE.search(heading)}
    return found if 2 * len(found) <= len(headings) else set()


def statistics(headings: Sequence[str]) -> set[str]:
    """The headings that limma and edgeR use, which in any other table could name samples."""
    is_result = any(plain(heading) == "logfc" for heading in headings)
    return {"t", "B", "F", "LR"} & set(headings) if is_result else set()
