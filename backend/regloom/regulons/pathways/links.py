"""Which findings carry a selected pathway's genes."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import gammaln, logsumexp

from regloom.core.arrays import Floats, Ints
from regloom.core.result_tables import ResultTable
from regloom.regulons.gene_sets import Collection
from regloom.regulons.outcome import Outcome, PlannedScoring
from regloom.regulons.pathways.leading import leading_pathways
from regloom.regulons.pathways.rows import PathwayLinkRow
from regloom.regulons.targets import Targets
from regloom.stats.activity import Weights
from regloom.stats.fdr import benjamini_hochberg

FEWEST_SHARED = 3
"""One or two genes are an anecdote, however unlikely by chance."""
MOST_LINKS = 5
"""Of one pathway in one contrast, so that a broad response stays readable."""
_MOST_NAMED = 10


@dataclass(frozen=True)
class Link:
    contrast: int
    collection: Collection
    pathway: str
    finding: str
    regulator: int
    genes: Ints
    """Those that support both, by how much they add to the pathway."""
    share: float
    q_value: float


def pathway_links(
    work: PlannedScoring, outcome: Outcome, selected: pd.DataFrame, pathways: pd.DataFrame, fdr: float
) -> list[Link]:
    """From the regulators that are put forward and the `pathways` table. A leading set stands for its group."""
    leaders = leading_pathways(pathways)
    links: list[Link] = []
    of_regulators, of_sets = selected.groupby("contrast").indices, leaders.groupby(["contrast", "collection"]).indices
    for number, contrast in enumerate(work.contrasts):
        for collection, own in zip(work.targets.collections, outcome.collections, strict=True):
            if contrast.name in of_regulators and (key := (contrast.name, collection.title)) in of_sets:
                found, chosen = selected.iloc[of_regulators[contrast.name]], leaders.iloc[of_sets[key]]
                signature = own.scores[number].changes.signature
                links += _links(number, work.targets, found, collection, chosen, signature, fdr)
    return links


def _links(
    contrast: int,
    targets: Targets,
    found: pd.DataFrame,
    collection: Collection,
    chosen: pd.DataFrame,
    signature: Floats,
    fdr: float,
) -> Iterator[Link]:
    """The overlap is judged among the genes that clearly changed, since any two large sets share some of those."""
    changed = np.flatnonzero(np.abs(signature) >= np.sqrt(np.nanmean(signature**2)))
    rows = pd.Index(targets.regulators).get_indexer(pd.Index(found["regulator"]))
    sets = pd.Index(collection.names).get_indexer(pd.Index(chosen["pathway"]))
    of_regulators = _support(targets.weights[rows][:, changed], signature[changed], found["score"].to_numpy()).sign()
    of_sets = _support(collection.weights[sets][:, changed], signature[changed], chosen["score"].to_numpy())
    shared = (of_sets.sign() @ of_regulators.T).toarray().astype(np.int64)
    shares = (of_sets @ of_regulators.T).toarray() / np.maximum(of_sets.sum(axis=1), 1e-300)[:, None]
    p_values = np.ones(shared.shape)
    for place, member in np.argwhere(shared >= FEWEST_SHARED).tolist():
        sizes = np.diff(of_sets.indptr)[place], np.diff(of_regulators.indptr)[member]
        p_values[place, member] = _overlap_p_value(shared[place, member], *sizes, len(changed))
    q_values = benjamini_hochberg(p_values.ravel(), p_values.size).reshape(shared.shape)
    names, groups = found["regulator"].to_numpy(), found["group"].to_numpy()
    for place, pathway in enumerate(chosen["pathway"]):
        # A finding's leader speaks for it if it can, and else the member with the clearest overlap.
        passing = np.flatnonzero(q_values[place] <= fdr)
        speakers: dict[str, int] = {}
        for member in passing[np.lexsort((p_values[place, passing], names[passing] != groups[passing]))].tolist():
            speakers.setdefault(groups[member], member)
        for member in sorted(speakers.values(), key=p_values[place].__getitem__)[:MOST_LINKS]:
            both = sparse.csr_array(of_sets[[place]] * of_regulators[[member]])
            genes = changed[both.indices[np.argsort(-both.data, kind="stable")]]
            share, q_value = float(shares[place, member]), float(q_values[place, member])
            yield Link(contrast, collection, pathway, groups[member], int(rows[member]), genes, share, q_value)


def _support(weights: Weights, signature: Floats, scores: Floats) -> Weights:
    """What each gene adds to each row's score, without the genes that go against it."""
    support = sparse.csr_array(weights * signature * np.sign(scores)[:, None])
    support.data = np.maximum(support.data, 0)
    support.eliminate_zeros()
    return support


def _overlap_p_value(shared: int, first: int, second: int, total: int) -> float:
    """The hypergeometric upper tail. scipy.stats has it, but takes longer to import than a bulk study to score."""
    counts = np.arange(shared, min(first, second) + 1)
    ways = _log_choose(first, counts) + _log_choose(total - first, second - counts)
    return float(min(1, np.exp(logsumexp(ways) - _log_choose(total, second))))


def _log_choose(n: int, k: Ints | int) -> Floats:
    return np.asarray(gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1))


def link_table(work: PlannedScoring, links: list[Link]) -> ResultTable:
    targets = work.targets
    return ResultTable.from_rows(
        PathwayLinkRow,
        [
            PathwayLinkRow(
                contrast=work.contrasts[link.contrast].name,
                collection=link.collection.title,
                pathway=link.pathway,
                finding=link.finding,
                regulator=targets.regulators[link.regulator],
                shared=len(link.genes),
                share=link.share,
                q_value=link.q_value,
                genes=",".join(targets.labels[gene] for gene in link.genes[:_MOST_NAMED].tolist()),
            )
            for link in links
        ],
    )
