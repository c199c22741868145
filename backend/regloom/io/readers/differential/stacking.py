"""Which columns tell apart the comparisons that are stacked in one table.

A gene has one row in each comparison. So where genes repeat, a column that tells their rows apart names the
comparisons, whatever its heading. Columns that describe a gene or its result are the exceptions.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from regloom.core.arrays import Floats, Ints, factorise, ordered_keys
from regloom.core.errors import InputError
from regloom.io.readers.differential.headings import is_statistic
from regloom.io.readers.expression.matrix import GENE_FACT
from regloom.io.readers.samples import label
from regloom.io.tables import Columns, Names
from regloom.io.text import names, numbers
from regloom.io.text.headings import plain

_CONTRAST = re.compile(r"(contrast|comparison|(seurat)?cluster|group|celltype|coef(ficient)?)s?(id|name)?")
"""Under these headings a column names contrasts even if no gene repeats, as when each cluster has its own markers."""
_ABOUT_GENES = re.compile(rf"{GENE_FACT.pattern}|{names.GENE}|\w*biotype|locus|description")
"""As in 'chr' or 'gene_biotype', which may differ between a gene's copies."""
_ROWS_PER_LEVEL = 10
"""A comparison has at least about this many rows. A column of transcripts or of probes has fewer for each."""
_MOSTLY_SHARED, _SOMEWHAT_SHARED, _ALL_SHARED = 0.5, 0.05, 0.95
"""Shares of a comparison's genes that another has too: in whole tables, in those cut to the significant genes, and
beyond what a column of verdicts on a gene's several probes reaches."""
_HARDLY_SHARED = 0.2
"""Under a heading such as 'group', an Up and a Down that share fewer of their genes than this are verdicts."""
_NEARLY_ALL = 0.9
"""Leaves room for the few symbols that repeat in any table."""
_MOST_CANDIDATES = 12
"""Each is tried against all the others."""
_MOST_VERDICTS = 5
"""Levels of a column such as a volcano plot's Up, Down and NS."""


@dataclass(frozen=True)
class _Candidate:
    heading: str
    codes: Ints
    named: bool
    """Its heading says that it names contrasts."""

    @property
    def in_blocks(self) -> bool:
        """As when tables were pasted one below the other."""
        return _ROWS_PER_LEVEL * (1 + int(np.count_nonzero(np.diff(self.codes)))) <= len(self.codes)


def contrast_headings(genes: Ints, columns: Columns, change: Floats, significance: Floats) -> Names:
    """The headings of the columns that together name each row's contrast, in the order of the file."""
    repeats = len(genes) - _count(genes)
    candidates = []
    for heading, cells in columns.items():
        named = bool(_CONTRAST.fullmatch(plain(heading)))
        if named or (repeats and not (_ABOUT_GENES.fullmatch(plain(heading)) or _is_measure(heading, cells))):
            candidate = _Candidate(heading, factorise(_spelled_alike(cells)), named)
            if _could_name_contrasts(candidate, genes, cells) and not _is_verdict(
                candidate, genes, change, significance
            ):
                candidates.append(candidate)
    # Of two columns that say the same, a named one is kept, and words rather than numbers.
    candidates.sort(key=lambda one: (not one.named, numbers.all_numbers(columns[one.heading][:50])))
    kept = _needed(genes, [one for one in candidates if _shared(genes, one.codes)][:_MOST_CANDIDATES])
    for one in (one for one in candidates if one.named):
        within = _joined(np.zeros_like(genes), kept)
        if not kept or ("group" not in plain(one.heading) and _shared(within, one.codes)):
            kept.append(one)
    chosen = {one.heading for one in kept}
    return tuple(heading for heading in columns if heading in chosen)


def contrast_names(columns: Columns, headings: Names, n_rows: int) -> Names | None:
    """Each row's contrast, such as 'B cells: KO_vs_WT'. None if no column names one."""
    if not headings:
        return None
    parts: dict[str, Iterable[str]] = {h: [cell or f"no {h}" for cell in _spelled_alike(columns[h])] for h in headings}
    by_key = {plain(heading): heading for heading in columns}
    control, case = by_key.get("sample1", ""), by_key.get("sample2", "")
    if control and case and parts.keys() & {control, case}:  # Cuffdiff's fold change is the second over the first.
        parts.pop(control, None)
        parts[case] = [f"{columns[case][row]} vs {columns[control][row]}" for row in range(n_rows)]
    return tuple(map(": ".join, zip(*parts.values(), strict=True)))


def refuse_unnamed_stacks(genes: Ints, values: Floats) -> None:
    """Refuse rows in which the genes start again with other values, and nothing says what the difference is."""
    n_genes = _count(genes)
    if n_genes < _ROWS_PER_LEVEL or len(genes) < (1 + _NEARLY_ALL) * n_genes:
        return
    if _count(genes[:n_genes]) >= _NEARLY_ALL * n_genes and _count(_pairs(genes, _codes(values))) > 1.5 * n_genes:
        raise InputError(
            "Every gene has several rows with different values, as if tables of different comparisons were joined. "
            "Give a row for each gene, or a table of results with a column that names each row's comparison."
        )


def _spelled_alike(cells: Names) -> Iterable[str]:
    """Labels that differ only in case or spacing are one, under its first spelling."""
    first: dict[str, str] = {}
    spelling = {cell: first.setdefault(label(cell), cell) for cell in dict.fromkeys(cells)}
    return map(spelling.__getitem__, cells)


def _is_measure(heading: str, cells: Names) -> bool:
    return is_statistic(heading) and numbers.all_numbers(cells[:50])


def _could_name_contrasts(candidate: _Candidate, genes: Ints, cells: Names) -> bool:
    if candidate.named:
        return True
    sizes = np.bincount(candidate.codes)
    if len(sizes) < 2:
        return False
    if 4 * np.median(sizes) >= _count(genes) > len(sizes):
        return True
    # Doses and times are numbers too, but so is any rounded measurement, whose values are scattered over the rows.
    few = _ROWS_PER_LEVEL * len(sizes) <= len(cells)
    return few and (candidate.in_blocks or not numbers.all_numbers(cells[:50]))


def _is_verdict(candidate: _Candidate, genes: Ints, change: Floats, significance: Floats) -> bool:
    """Whether the levels follow from the results: one only rises and one only falls, or one has the least p-values."""
    codes = candidate.codes
    if not 1 <= codes.max() < _MOST_VERDICTS:
        return False
    shared = _shared(genes, codes)
    if shared >= _ALL_SHARED or (shared >= _MOSTLY_SHARED and _explain_repeats(genes, [candidate])):
        return False
    levels = [codes == level for level in range(codes.max() + 1)]
    directions = [set(np.sign(change[rows & ~np.isnan(change)])) for rows in levels]
    if {1} in directions and {-1} in directions:
        return not candidate.named or shared < _HARDLY_SHARED
    tested = [significance[rows & ~np.isnan(significance)] for rows in levels]
    significant = [bool((p_values < 0.05).all()) for p_values in tested if len(p_values)]
    return not candidate.named and any(significant) and not all(significant) and not candidate.in_blocks


def _needed(genes: Ints, candidates: list[_Candidate]) -> list[_Candidate]:
    """Drop, one at a time, the columns that tell too few rows apart beyond what the others do."""
    explain_repeats = _explain_repeats(genes, candidates)
    kept = list(candidates)
    while kept:
        shares: Mapping[int, float] = {
            place: _shared(_joined(genes, kept[:place] + kept[place + 1 :]), one.codes)
            for place, one in enumerate(kept)
        }
        idle = [place for place, share in shares.items() if not _is_enough(kept[place], share, explain_repeats)]
        if not idle:
            break
        del kept[min(reversed(idle), key=shares.__getitem__)]
    return kept


def _explain_repeats(genes: Ints, candidates: Iterable[_Candidate]) -> bool:
    """Whether these columns together tell nearly all of a gene's rows apart."""
    n_genes = _count(genes)
    return _count(_joined(genes, candidates)) - n_genes >= _NEARLY_ALL * (len(genes) - n_genes)


def _is_enough(candidate: _Candidate, shared: float, explains_repeats: bool) -> bool:
    if shared >= _MOSTLY_SHARED or not shared:
        return bool(shared)
    if candidate.named:
        return True
    return (explains_repeats and candidate.in_blocks) or (
        (explains_repeats or candidate.in_blocks) and shared >= _SOMEWHAT_SHARED
    )


def _shared(keys: Ints, levels: Ints) -> float:
    """Of the different pairs of a key and a level, the share whose key occurs at another level too."""
    n_levels = np.bincount(np.unique(ordered_keys(keys, levels)) >> 32)
    return float(n_levels[n_levels > 1].sum() / n_levels.sum())


def _joined(keys: Ints, candidates: Iterable[_Candidate]) -> Ints:
    for candidate in candidates:
        keys = _pairs(keys, candidate.codes)
    return keys


def _pairs(first: Ints, second: Ints) -> Ints:
    return _codes(ordered_keys(first, second))


def _codes(values: Floats | Ints) -> Ints:
    return np.unique(values, return_inverse=True)[1]


def _count(keys: Ints) -> int:
    return int(np.count_nonzero(np.bincount(keys)))
