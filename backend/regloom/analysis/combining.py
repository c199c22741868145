"""One ranking from several finished networks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import Field

from regloom.analysis.alignment import Alignment, align, rows_of
from regloom.analysis.importing import derived_record
from regloom.core.arrays import Floats, Ints, ordered_keys, pair_ends
from regloom.core.context import DEFAULT_MAX_EDGES
from regloom.core.errors import InputError
from regloom.core.levels import RATED, coverage_level, lowest
from regloom.core.network import Edges, Network
from regloom.core.record import Level, Model, Notice, Record, Verdict
from regloom.core.words import counted
from regloom.stats.combining import fisher_p_values, fisher_terms, resolution
from regloom.stats.fdr import benjamini_hochberg

MAX_SOURCES = 30
"""Each adds a column of ranks, and a row to arrays as long as all the pairs."""
Rule = Literal["fisher", "brown", "ranks"]

_SUFFIXES = re.compile(r"(\.(tsv|csv|txt|sif|xlsx|gz|zip))+$", re.IGNORECASE)
"""As in genie3.tsv.gz."""
_RULE_WORDS: dict[str, str] = {
    "fisher": "Fisher's inverse chi-square test, as they come from independent data",
    "brown": "Fisher's inverse chi-square test with Brown's correction for their dependence",
    "ranks": "their mean rank, which gives an order and no error rate",
}
CITATIONS: dict[str, tuple[str, ...]] = {
    "fisher": ("Fisher RA (1932). Statistical Methods for Research Workers, 4th edition. Oliver and Boyd.",),
    "brown": ("Brown MB (1975). A method for combining non-independent, one-sided tests. Biometrics 31:987-992.",),
    "ranks": ("Marbach D et al. (2012). Wisdom of crowds for robust gene network inference. Nat Methods 9:796-804.",),
}


class CombiningSettings(Model):
    by: Literal["auto", "p_values", "ranks"] = "auto"
    """`auto` takes p-values when every network has them, and ranks otherwise."""
    independent: bool = False
    """The networks come from separate samples, so their p-values need no correction for dependence."""
    max_q: float = Field(default=0.05, gt=0, lt=1)
    """The false discovery rate at which combined p-values are selected."""
    max_edges: int = Field(default=DEFAULT_MAX_EDGES, ge=1, le=10**7)


@dataclass(frozen=True)
class NamedNetwork:
    name: str
    network: Network


@dataclass(frozen=True)
class _Union:
    """Every ordered pair that some network lists."""

    networks: Sequence[Network]
    keys: Ints
    rows: Sequence[Ints]
    """For each network, the row of each pair, or -1."""

    def gathered(self, column: str, missing: float) -> NDArray[Any]:
        """(n_networks, n_pairs) a column of the edges, with `missing` where a network does not list the pair."""
        columns = (network.edges.columns[column] for network in self.networks)
        return np.array([np.where(at >= 0, values[at], missing) for values, at in zip(columns, self.rows, strict=True)])


def combine(sources: Sequence[NamedNetwork], settings: CombiningSettings) -> Network:
    """Combine over ordered pairs. A pair that no source orients is listed once, undirected."""
    _check(sources)
    networks, names = [source.network for source in sources], _column_names(sources)
    aligned = align(networks, [source.name for source in sources])
    listed = [aligned.pairs(which, network, np.arange(len(network.edges))) for which, network in enumerate(networks)]
    keys = pd.unique(np.concatenate([pairs.index for pairs in listed]))
    union = _Union(networks, keys, [rows_of(pairs, keys) for pairs in listed])
    regulator, target = pair_ends(keys)
    directed = union.gathered("directed", False).any(axis=0)
    directed |= np.isin(ordered_keys(target, regulator), keys[directed])
    regulators = np.unique(np.concatenate([at[n.regulators] for at, n in zip(aligned.places, networks, strict=True)]))
    n_pairs = max(len(regulators) * (len(aligned.genes) - 1), len(keys))
    ranks = pd.DataFrame(union.gathered("score", np.nan).T).rank(ascending=False).to_numpy().T

    rule, notices = _choose_rule(sources, settings)
    fitted: dict[str, Any] = {"rule": rule, "sources": [source.name for source in sources], "pairs": n_pairs}
    if rule == "ranks":
        combined = _by_ranks(union, ranks, unlisted_rank=max(map(len, listed)) + 1)
    else:
        fitted["covariance"] = _covariance(ranks, n_pairs) if rule == "brown" else 0
        combined = _by_p_values(union, fitted["covariance"], n_pairs, settings.max_q)
    ends = {"regulator": regulator.astype(np.int32), "target": target.astype(np.int32), "directed": directed}
    sign = np.sign(union.gathered("sign", 0).sum(axis=0)).astype(np.int8)
    own_ranks = {f"rank_{name}": np.where(at >= 0, at + 1, np.nan) for name, at in zip(names, union.rows, strict=True)}
    ranked = _ranked(
        Edges.from_columns(ends | combined | {"sign": sign} | own_ranks),
        np.flatnonzero(directed | (regulator < target)),
        aligned,
        np.nan_to_num(ranks, nan=len(keys)).sum(axis=0),
    )
    edges = ranked.cut(settings.max_edges)
    verdict = _verdict(rule, edges, networks, len(aligned.genes), len(regulators))
    record = derived_record("combined", edges, len(aligned.genes), regulators, verdict)
    details = {
        "settings": settings.model_dump(),
        "max_edges": settings.max_edges,
        "fitted": fitted,
        "inputs": tuple({file.sha256 or file.name: file for n in networks for file in n.record.inputs}.values()),
        "notices": (*_source_notices(sources), *aligned.notices, *notices, *_cut_notices(ranked, edges)),
        "columns": _columns(rule, settings, dict(zip(names, sources, strict=True))),
    }
    return Network(aligned.genes, aligned.symbols, regulators, edges, record.model_copy(update=details))


def _check(sources: Sequence[NamedNetwork]) -> None:
    if not 2 <= len(sources) <= MAX_SOURCES:
        raise InputError(f"Give from 2 to {MAX_SOURCES} networks to combine, not {len(sources)}.")
    for source in sources:
        if not len(source.network.edges):
            raise InputError(f"{source.name} has no edges to combine.")


def _by_ranks(union: _Union, ranks: Floats, unlisted_rank: int) -> dict[str, NDArray[Any]]:
    """The mean rank, from 1 for the best to 0. An edge is selected if most networks that select any select it."""
    score = 1 - (np.nan_to_num(ranks, nan=unlisted_rank).mean(axis=0) - 1) / (unlisted_rank - 1)
    voters = sum(bool(network.edges.selected.any()) for network in union.networks)
    selected, unknown = 2 * union.gathered("selected", False).sum(axis=0) > voters, np.full(len(score), np.nan)
    return {"score": score, "selected": selected, "p_value": unknown, "q_value": unknown}


def _by_p_values(union: _Union, covariance: float, n_pairs: int, max_q: float) -> dict[str, NDArray[Any]]:
    p_values = np.nan_to_num(union.gathered("p_value", 1), nan=1).astype(np.float64)
    p_values = np.maximum(p_values, [[_least_exact(network.edges)] for network in union.networks])
    score = fisher_terms(p_values).sum(axis=0)
    p_value = fisher_p_values(score, len(union.networks), covariance)
    q_value = benjamini_hochberg(p_value, n_pairs)
    return {"score": score, "selected": q_value <= max_q, "p_value": p_value, "q_value": q_value}


def _cut_notices(ranked: Edges, kept: Edges) -> list[Notice]:
    rest = "and no other" if kept.selected.all() else "and the best of the rest"
    message = f"Of {len(ranked):,} edges, {len(kept):,} are kept: every selected one, {rest}."
    return [Notice(code="ranking_cut", message=message)] if len(kept) < len(ranked) else []


def combining_paragraph(record: Record) -> str:
    sources, rule = record.fitted["sources"], record.fitted["rule"]
    raised = "".join(f" {notice.message}" for notice in record.notices if notice.code == "extrapolated_p_values")
    return (
        f"The networks {', '.join(sources)} were combined with regloom {record.version} by "
        f"{_RULE_WORDS[rule]}.{raised} {record.columns['selected']} Of {counted(record.edges, 'ranked edge')}, "
        f"{record.selected:,} were selected."
    )


def _choose_rule(sources: Sequence[NamedNetwork], settings: CombiningSettings) -> tuple[Rule, list[Notice]]:
    lacking = ", ".join(source.name for source in sources if np.isnan(source.network.edges.p_value).all())
    if lacking and settings.by == "p_values":
        raise InputError(f"There are no p-values in {lacking}, so the networks can only be combined by ranks.")
    if settings.by == "ranks":
        return "ranks", []
    if lacking:
        message = f"There are no p-values in {lacking}, so ranks were combined, and the result has none."
        return "ranks", [Notice(code="combined_by_ranks", message=message)]
    message = (
        "A pair that a network does not list, or gives no p-value, counts as p = 1 there. The q-values allow for "
        "every pair of a regulator and a gene that the networks name, and are too low if more were tested."
    )
    notices = [Notice(code="unlisted_pairs", message=message)]
    if raised := ", ".join(source.name for source in sources if _least_exact(source.network.edges)):
        message = (
            f"Some p-values of {raised} are extrapolated beyond what permutations can show. Each counts as the least "
            "p-value of its network that is not."
        )
        notices.append(Notice(code="extrapolated_p_values", message=message))
    return "fisher" if settings.independent else "brown", notices


def _least_exact(edges: Edges) -> float:
    return resolution(edges.p_value, edges.extra["extrapolated"] == 1) if "extrapolated" in edges.extra else 0


def _covariance(ranks: Floats, n_pairs: int) -> float:
    """The sum of Cov(-2 ln p_i, -2 ln p_j) over i < j, from the ranks (Poole et al. 2016).

    Unlisted pairs share the last ranks. That lowers each variance from 4, so correlations are scaled back up to it.
    True edges raise the estimate, which errs towards larger p-values.
    """
    last = (np.count_nonzero(~np.isnan(ranks), axis=1, keepdims=True) + 1 + n_pairs) / 2
    # Relative to an unlisted pair's value, so that the pairs which no network lists add nothing to the sums.
    evidence = np.nan_to_num(np.log(last / ranks))
    mean = evidence.sum(axis=1) / n_pairs
    covariance = evidence @ evidence.T / n_pairs - np.outer(mean, mean)
    spread = np.sqrt(np.maximum(np.diag(covariance), 1e-30))
    return float(4 * np.triu(covariance / np.outer(spread, spread), 1).clip(0, 1).sum())


def _ranked(edges: Edges, rows: Ints, aligned: Alignment, rank_sum: Floats) -> Edges:
    """Ranks, then names, break ties, so that the order of the sources does not matter."""
    alphabet = np.argsort(np.argsort(np.array(aligned.genes, dtype=object)))
    first, second = alphabet[edges.regulator[rows]], alphabet[edges.target[rows]]
    swapped = ~edges.directed[rows] & (first > second)
    first, second = np.where(swapped, second, first), np.where(swapped, first, second)
    order = np.lexsort((second, first, rank_sum[rows], -edges.score[rows]))
    by_name = np.argsort(alphabet).astype(np.int32)
    ends = {"regulator": by_name[first[order]], "target": by_name[second[order]]}
    return Edges.from_columns(edges.take(rows[order]).columns | ends)


def _column_names(sources: Sequence[NamedNetwork]) -> list[str]:
    names: list[str] = []
    for source in sources:
        name = stem = re.sub(r"\W+", "_", _SUFFIXES.sub("", source.name)).strip("_")[:40] or "network"
        while name in names:
            name = f"{stem}_{len(names) + 1}" if name == stem else f"{name}_"
        names.append(name)
    return names


def _source_notices(sources: Sequence[NamedNetwork]) -> list[Notice]:
    """What reading a file changed, which no other record holds."""
    return [
        notice.model_copy(update={"message": f"{source.name}: {notice.message}"})
        for source in sources
        if source.network.record.method == "imported"
        for notice in source.network.record.notices
    ]


def _columns(rule: Rule, settings: CombiningSettings, sources: dict[str, NamedNetwork]) -> dict[str, str]:
    ranks = {f"rank_{name}": f"The edge's rank in {source.name}." for name, source in sources.items()}
    if rule == "ranks":
        return {
            "score": "The mean rank, scaled so that 1 is first in every network and 0 is listed by none.",
            "selected": "Edges were selected if most of the networks that have a selection select them.",
        } | ranks
    return {
        "score": "Fisher's statistic: -2 times the sum of the logarithms of the p-values.",
        "selected": f"Edges were selected at a false discovery rate of {settings.max_q:g}.",
        "p_value": "Small when at least one of the networks finds the pair dependent.",
        "q_value": "The Benjamini-Hochberg false discovery rate over all pairs of a regulator and a gene.",
    } | ranks


def _verdict(rule: Rule, edges: Edges, networks: Sequence[Network], n_genes: int, n_regulators: int) -> Verdict:
    """No higher than that of the best source, nor than the selected edges cover."""
    rated = [network.record.verdict.level for network in networks if network.record.method != "imported"]
    best = max((level for level in rated if level in RATED), key=RATED.index, default=None)
    level: Level = "unrated"
    if best is None:
        soundness = "Without their expression data, regloom cannot judge them or the result."
    else:
        level = lowest("weak" if best == "none" else best, coverage_level(edges, n_genes, n_regulators))
        soundness = f"The result is only as sound as they are, and the best verdict among them is {best}."
    if rule == "ranks" and not any(network.edges.selected.any() for network in networks):
        soundness += " None of them selects an edge, so the result is a ranking only."
    return Verdict(
        level=level,
        headline=f"{len(networks)} networks were combined, and {counted(int(edges.selected.sum()), 'edge')} selected.",
        detail=f"They were combined by {_RULE_WORDS[rule]}. {soundness}",
    )
