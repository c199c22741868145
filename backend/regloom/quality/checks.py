"""Run every check on a study's samples, and say what was found."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from regloom.core.arrays import Floats, Ints, factorise
from regloom.core.record import Notice
from regloom.core.words import counted, examples, quoted, shortened
from regloom.quality import sex
from regloom.quality.design import Projection, SampleDesign
from regloom.quality.duplicates import find_duplicates, nearest_samples
from regloom.quality.libraries import Libraries
from regloom.quality.noise import measure_noise
from regloom.quality.result import Flag, SampleCheck, SampleQuality
from regloom.quality.swaps import Move, find_swaps
from regloom.stats.components import principal_components
from regloom.stats.design import nested

FEWEST_GENES = 200
"""In a smaller panel, most genes may be markers of one process, and a sample that differs in it would seem faulty."""
_FEWEST_SAMPLES = 4
_MOST_DRAWN, _MOST_NOTES, _MOST_COMPARED = 60, 4, 500
_NOTICES: dict[Flag, tuple[str, str]] = {
    "degraded": ("degraded_library", "Check its RNA, or leave it out."),
    "shallow": ("shallow_library", "Sequence it deeper, or leave it out."),
    "swap": ("probable_swap", "Nothing was relabelled. Check the sample sheet, and correct it or leave them out."),
    "duplicate": ("duplicate_samples", "One library that counts twice makes replicates seem to agree. Leave one out."),
    "sex": ("sex_mismatch", "Check whether the sample or the sheet is wrong."),
}
"""For each flag, its notice's code and the advice that ends it."""


@dataclass
class _Findings:
    names: tuple[str, ...]
    notes: dict[Flag, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))

    def add(self, flag: Flag, sample: int, note: str) -> None:
        self.notes[flag][sample] = note

    def name(self, sample: int) -> str:
        return shortened(self.names[sample])

    def of(self, sample: int) -> dict[Flag, str]:
        return {flag: self.notes[flag][sample] for flag in _NOTICES if sample in self.notes[flag]}

    def notices(self) -> list[Notice]:
        found = []
        for flag, (code, advice) in _NOTICES.items():
            if notes := self.notes[flag]:
                said = list(dict.fromkeys(notes.values()))[:_MOST_NOTES]
                if rest := [self.names[sample] for sample, note in notes.items() if note not in said]:
                    said.append(f"Likewise {counted(len(rest), 'other sample')} ({examples(rest, 10)}).")
                found.append(Notice(code=code, message=" ".join([*said, advice]), level="warning"))
        return found


def check_samples(libraries: Libraries, design: SampleDesign, *, weighted: bool = True) -> SampleQuality:
    """Unless `weighted`, a degraded or shallow library is flagged but counts in full."""
    findings, count = _Findings(libraries.samples), len(libraries.samples)
    is_checked = count >= _FEWEST_SAMPLES and len(libraries.logged) >= FEWEST_GENES
    unchecked = np.full(count, np.nan), np.ones(count)
    noise, weights = _check_libraries(libraries, design, findings, weighted=weighted) if is_checked else unchecked
    sexes = libraries.sexes()
    notices = _check_sex(libraries, design, sexes, findings)
    notices = findings.notices() + notices
    if is_checked and not notices:
        told = f"No sample of the {count:,} looks degraded, shallow, swapped or duplicated."
        notices.append(Notice(code="samples_sound", message=told))

    scores = libraries.typical - libraries.typical.mean(axis=0)
    scores /= np.maximum(np.linalg.norm(scores, axis=0), 1e-12)
    nearest, in_group = nearest_samples(scores)[0], _correlations_in_groups(scores, design.groups)
    rows = []
    for sample, name in enumerate(libraries.samples):
        own = findings.of(sample)
        check = SampleCheck(
            sample=name,
            flags=tuple(own),
            note=" ".join(own.values()),
            group=design.labels[sample],
            weight=weights[sample],
            depth=None if libraries.depths is None else libraries.depths[sample],
            genes_detected=libraries.genes_detected[sample],
            correlation=_rounded(in_group[sample]),
            noise=_rounded(noise[sample]),
            nearest=libraries.samples[nearest[sample]],
            sex=sex.WORDS[int(sexes[sample])],
        )
        rows.append(check)
    drawn = _drawn(rows, design.groups)
    correlations = (scores[:, drawn].T @ scores[:, drawn]).round(4)
    return SampleQuality(tuple(rows), tuple(notices), *principal_components(libraries.logged), drawn, correlations)


def _check_libraries(
    libraries: Libraries, design: SampleDesign, findings: _Findings, *, weighted: bool
) -> tuple[Floats, Floats]:
    """Each sample's noise and weight. Duplicates and swaps come first: either would make sound samples seem noisy."""
    count = len(libraries.samples)
    compared = design.groups >= 0 if (design.groups >= 0).any() else np.ones(count, dtype=bool)
    for first, second in find_duplicates(libraries.typical, libraries.counts, design.replicates):
        note = f"{findings.name(first)} and {findings.name(second)} are too alike to be two samples."
        findings.add("duplicate", first, note)
        findings.add("duplicate", second, note)
        # Of a copy under a wrong label, which is the original cannot be assumed.
        compared[[second] if design.groups[first] == design.groups[second] else [first, second]] = False
    noise, rows = np.full(count, np.nan), np.flatnonzero(compared)
    from_depth = libraries.noise_from_depth(_residual_variances(libraries.typical, design))
    shallow, degraded = libraries.shallow(from_depth), np.zeros(count, dtype=bool)
    if len(rows) >= _FEWEST_SAMPLES:
        own = design.take(rows)
        moves = find_swaps(libraries.variable_profiles[:, rows], own)
        fitting = np.arange(len(rows))
        fitting[[move.sample for move in moves]] = [move.fits for move in moves]
        measured = measure_noise(libraries.typical_profiles[:, rows], own.take(fitting), from_depth[rows])
        noise[rows], degraded[rows] = measured.relative, measured.degraded
        sound = [
            Move(int(rows[one.sample]), int(rows[one.fits]), tuple(int(rows[other]) for other in one.or_else))
            for one in moves
            if not measured.degraded[one.sample]
        ]
        _note_swaps(sound, design, findings)
    weights = np.ones(count)
    for sample in np.flatnonzero(shallow | degraded).tolist():
        weights[sample] = float(f"{1 / np.fmax(noise[sample], from_depth[sample]):.2g}") if weighted else 1
        effect = f"It counts as {weights[sample]:g} of a sample." if weighted else "It counts in full."
        if shallow[sample] and libraries.depths is not None:
            depth, share = libraries.depths[sample], libraries.depths[sample] / np.median(libraries.depths)
            said = f"is shallow: it has {depth:,.0f} counts, {100 * share:.2g}% of the median library's."
            findings.add("shallow", sample, f"{findings.name(sample)} {said} {effect}")
        else:
            said = f"looks degraded: it differs from its replicates with {noise[sample]:,.0f} times the usual variance."
            findings.add("degraded", sample, f"{findings.name(sample)} {said} {effect}")
    return noise, weights


def _residual_variances(values: Floats, design: SampleDesign) -> Floats:
    """(n_genes,) from the median residual, which one bad library does not move. Without replicates, about the mean."""
    projection = Projection.of(design.terms())
    if not projection.degrees_of_freedom:
        projection = Projection.of(np.ones((values.shape[1], 1)))
    squares = projection.residuals(values) ** 2 / projection.residual_shares
    median_of_chi_squared = 0.455
    return np.asarray(np.median(squares[:, ~np.isnan(squares[0])], axis=1) / median_of_chi_squared)


def _note_swaps(moves: list[Move], design: SampleDesign, findings: _Findings) -> None:
    terms, partners = design.terms(), dict[int, int]()
    for one in moves:
        for other in moves:
            crossed = np.array_equal(terms[[one.fits, other.fits]], terms[[other.sample, one.sample]])
            if crossed and not {one.sample, other.sample} & partners.keys():
                partners |= {one.sample: other.sample, other.sample: one.sample}
    for move in moves:
        name = findings.name(move.sample)
        if move.sample in partners:
            first, second = map(findings.name, sorted((move.sample, partners[move.sample])))
            note = f"{first} and {second} are probably swapped: each fits the other's labels."
            if move.or_else:
                note += f" A swap of {' and '.join(map(findings.name, move.or_else))} would look the same."
        elif design.groups[move.fits] != design.groups[move.sample]:
            given, fits = (quoted(design.labels[sample]) for sample in (move.sample, move.fits))
            note = f"{name} is probably mislabelled: it is listed as {given}, but looks like {fits}."
        else:
            note = f"{name} fits the donor or batch of {findings.name(move.fits)}, and not its own."
        for sample in (move.sample, *(move.or_else if move.sample in partners else ())):
            findings.add("swap", sample, note)


def _check_sex(libraries: Libraries, design: SampleDesign, sexes: Ints, findings: _Findings) -> list[Notice]:
    """Flags the samples that disagree with the sheet, and returns the warnings of groups that differ in sex."""
    if (sexes == sex.UNKNOWN).all():
        return []
    column, stated = sex.stated_sex(libraries.columns, sexes) or ("", sexes)
    for sample in np.flatnonzero((stated != sexes) & (stated != sex.UNKNOWN) & (sexes != sex.UNKNOWN)).tolist():
        said, seen = sex.WORDS[int(stated[sample])], sex.WORDS[int(sexes[sample])]
        note = f"{findings.name(sample)} is {said} under {quoted(column)}, but its expression of Y genes is {seen}."
        findings.add("sex", sample, note)
    grouped = design.groups >= 0
    compared = {
        name: cells
        for name, cells in libraries.columns.items()
        if name != column and grouped.any() and nested(design.groups[grouped], factorise(cells)[grouped])
    }
    if column and grouped.any() and np.isin(design.labels, libraries.columns[column]).any():
        return []
    counted_once = grouped & np.isin(np.arange(len(sexes)), np.unique(design.replicates, return_index=True)[1])
    found = max(sex.imbalances(compared, sexes, counted_once), key=lambda one: sum(one.totals), default=None)
    if found is None:
        return []
    sides = [
        f"{males:,} of {total:,} in {quoted(level)}"
        for level, males, total in zip(found.levels, found.males, found.totals, strict=True)
    ]
    males = examples((libraries.samples[sample] for sample in np.flatnonzero(sexes == sex.MALE)), 10)
    message = (
        f"Sex follows {quoted(found.column)}: the males are {sides[0]} and {sides[1]}, judged by genes of the Y "
        f"chromosome ({males}). A difference between the two may be one of sex."
    )
    return [Notice(code="sex_follows_contrast", message=message, level="warning")]


def _correlations_in_groups(scores: Floats, groups: Ints) -> Floats:
    medians = np.full(len(groups), np.nan)
    for group in np.unique(groups):
        members = np.flatnonzero(groups == group)
        others = members[:: 1 + len(members) // _MOST_COMPARED]
        if len(members) > 1:
            products = np.where(members[:, None] == others, np.nan, scores[:, members].T @ scores[:, others])
            medians[members] = np.nanmedian(products, axis=1)
    return medians


def _drawn(rows: list[SampleCheck], groups: Ints) -> Ints:
    """The flagged samples and an even draw of the rest, by group."""
    flagged = np.flatnonzero([bool(row.flags) for row in rows])[: _MOST_DRAWN // 2]
    rest = np.setdiff1d(np.argsort(groups, kind="stable"), flagged, assume_unique=True)
    even = np.linspace(0, len(rest) - 1, min(len(rest), _MOST_DRAWN - len(flagged))).round().astype(np.int64)
    chosen = np.sort(np.append(flagged, rest[even]))
    return np.asarray(chosen[np.argsort(groups[chosen], kind="stable")])


def _rounded(value: float) -> float | None:
    return round(float(value), 4) if np.isfinite(value) else None
