"""Match prior networks to the genes of the matrix, and join them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from regloom.core.arrays import Ints
from regloom.core.errors import InputError
from regloom.core.problem import KnownEdges
from regloom.core.record import Notice
from regloom.core.regulons import Claims
from regloom.core.words import counted, examples
from regloom.io.tables import Names, Prior, kind_of
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.prepare.libraries import titles
from regloom.prepare.matching import GeneIndex, Match

_LEAST_SHARE = 0.05
"""Of the targets that could have matched. Names of two kinds, or of distant species, coincide less often than this."""


@dataclass(frozen=True)
class Regulons:
    """The known targets among the analysed genes. A regulator itself need not be measured, or even be a gene."""

    names: Names
    """(n_regulators,) sorted."""
    genes: Ints
    """(n_regulators,) each regulator's own gene, or -1."""
    edges: Claims
    """Distinct and sorted. `regulator` indexes `names`, and `target` the genes. No gene is its own target."""


def codes_in(ends: Ints) -> Ints:
    """The names that are at these ends of a prior's edges, sorted. Counting them is far quicker than sorting."""
    return np.flatnonzero(np.bincount(ends))


def check_priors(
    inputs: Inputs, index: GeneIndex, history: History, *, ignore_case: bool, filtered_out: GeneIndex | None = None
) -> None:
    """Report how the targets of each prior and library of evidence matched, and refuse a file that cannot be meant.

    `filtered_out` has the input's genes that are not analysed.
    """
    for title, prior in zip(titles(inputs, "prior"), inputs.prior, strict=True):
        named, match = _checked(prior, index, ignore_case=ignore_case)
        others = [one for one in match.notices if one.code != "unmatched_names"]
        notices = (*prior.notices, *_unmatched(named, match, filtered_out), *others)
        history.matched(match.summary.model_copy(update={"name": title}), notices)
    for title, library in zip(titles(inputs, "evidence"), inputs.evidence, strict=True):
        _, match = _checked(library, index, ignore_case=ignore_case)
        # A later note says how much of each library is used.
        warnings = [one for one in match.notices if one.level == "warning" and one.code != "unmatched_names"]
        history.matched(
            match.summary.model_copy(update={"name": title}),
            (one.model_copy(update={"message": f"{title}: {one.message}"}) for one in (*library.notices, *warnings)),
        )


def _checked(prior: Prior, index: GeneIndex, *, ignore_case: bool) -> tuple[Names, Match]:
    """Its targets and their match. Refuses a file that fits almost nothing, or seems to be another species'."""
    role, targets = kind_of(prior), codes_in(prior.edges.target)
    match = _match(prior, targets, index)
    named, matched = tuple(prior.names[row] for row in targets.tolist()), match.summary.matched
    if matched < max(1, _LEAST_SHARE * min(len(named), len(index.genes))):
        raise InputError(
            f"Only {matched:,} of the {counted(len(named), 'target')} in the {role} match a gene of the matrix. "
            f"The {role} has names such as {examples(named)}; the matrix has {examples(index.genes)}. Check the "
            "organism, or add an identifier map that links the two kinds of name (--id-map or --resources)."
        )
    caseless = index.differing_in_case(named, match)
    if 2 * len(caseless) > matched and not ignore_case:
        raise InputError(
            f"The {role} is probably for another species: {len(caseless):,} of its {matched:,} matching "
            f"targets match only when letter case is ignored ({examples(caseless)}). Use one for the "
            "species of the matrix, or add a table of orthologs (--orthologs). To use this one as it is, set "
            "prior_ignore_case (--prior-ignore-case true)."
        )
    return named, match


def _unmatched(targets: Names, match: Match, filtered_out: GeneIndex | None) -> list[Notice]:
    """Most of a database's targets are silent in any one tissue, so a low share is no cause for alarm."""
    missed = [targets[row] for row in np.flatnonzero(match.index < 0).tolist()]
    if not missed:
        return []
    rows = filtered_out.match(missed, "prior").index.tolist() if filtered_out else [-1] * len(missed)
    absent = [name for name, row in zip(missed, rows, strict=True) if row < 0]
    n_filtered = len(missed) - len(absent)
    message = f"The input has {len(targets) - len(absent):,} of the prior's {counted(len(targets), 'target')}"
    message += f", and {n_filtered:,} of those did not pass the gene filter." if n_filtered else "."
    message += f" It lacks {examples(absent)}." if absent else ""
    return [Notice(code="unmatched_names", message=message)]


def match_priors(priors: Sequence[Prior], index: GeneIndex) -> Regulons:
    """Join the priors. Each one's strengths are first scaled to a mean of 1, so that its units do not matter."""
    parts = []
    named: dict[int | str, str] = {}
    for prior in priors:
        target = np.full(len(prior.names), -1)
        targets, regulators = codes_in(prior.edges.target), codes_in(prior.edges.regulator)
        target[targets] = _match(prior, targets, index).index
        # Two spellings of one gene are one regulator, known by the first in sorted order.
        keys: dict[int, int | str] = {}
        for row, gene in zip(regulators.tolist(), _match(prior, regulators, index).index.tolist(), strict=True):
            keys[row] = key = gene if gene >= 0 else prior.names[row]
            named[key] = min(named.get(key, prior.names[row]), prior.names[row])
        strength = prior.edges.strength / np.float32(prior.edges.strength.mean(dtype=np.float64))
        parts.append((keys, replace(prior.edges, target=target[prior.edges.target], strength=strength)))
    order = sorted(named, key=named.__getitem__)
    place = {key: position for position, key in enumerate(order)}
    genes = np.array([key if isinstance(key, int) else -1 for key in order], dtype=np.int64)
    matched = []
    for keys, edges in parts:
        renumbered = np.zeros(max(keys) + 1, dtype=np.int64)
        renumbered[list(keys)] = [place[key] for key in keys.values()]
        regulator = renumbered[edges.regulator]
        matched.append(
            replace(edges, regulator=regulator).take((edges.target >= 0) & (edges.target != genes[regulator]))
        )
    return Regulons(tuple(named[key] for key in order), genes, Claims.stacked(matched).distinct())


def unmatched_targets(priors: Sequence[Prior], index: GeneIndex) -> Names:
    """The priors' targets that are no gene of the matrix, sorted."""
    names: set[str] = set()
    for prior in priors:
        targets = codes_in(prior.edges.target)
        names |= {prior.names[row] for row in targets[_match(prior, targets, index).index < 0].tolist()}
    return tuple(sorted(names))


def regulator_genes(priors: Sequence[Prior], index: GeneIndex) -> set[str]:
    """The genes that the priors name as regulators."""
    matches = (_match(prior, codes_in(prior.edges.regulator), index) for prior in priors)
    found = {index.genes[gene] for match in matches for gene in match.genes}
    if not found:
        names = [prior.names[row] for prior in priors for row in codes_in(prior.edges.regulator)[:6].tolist()]
        raise InputError(
            f"No regulator of the {kind_of(priors[0])} ({examples(names)}) is a gene of the matrix. Inference needs "
            "the regulators' own expression, but `regloom activity` does not."
        )
    return found


def known_edges(priors: Sequence[Prior], index: GeneIndex, history: History, title: str | None = None) -> KnownEdges:
    """The edges that inference can use: those between two analysed genes. A library of evidence has a `title`."""
    regulons = match_priors(priors, index)
    edges = replace(regulons.edges, regulator=regulons.genes[regulons.edges.regulator])
    edges = edges.take(edges.regulator >= 0).distinct()
    found = counted(len(edges), "known edge") if title is None else f"{title}: {counted(len(edges), 'pair')}"
    message = f"{found} of {sum(len(p.edges) for p in priors):,} join two analysed genes."
    if absent := [name for name, gene in zip(regulons.names, regulons.genes, strict=True) if gene < 0]:
        message += f" Not analysed genes, and so left out: {counted(len(absent), 'regulator')} ({examples(absent)})."
    (history.tell if len(edges) else history.warn)(f"{kind_of(priors[0])}_edges", message)
    return KnownEdges(edges.regulator, edges.target, edges.weight, edges.sign != 0)


def _match(prior: Prior, rows: Ints, index: GeneIndex) -> Match:
    chosen = rows.tolist()
    aliases = {column: tuple(cells[row] for row in chosen) for column, cells in prior.identifiers.items()}
    return index.match([prior.names[row] for row in chosen], kind_of(prior), aliases)
