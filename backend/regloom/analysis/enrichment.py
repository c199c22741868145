"""Over-representation of gene sets in modules, in regulators' targets, or in a list."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from pydantic import Field
from scipy import sparse

from regloom.analysis.filtering import GeneNames, Name, Share
from regloom.analysis.graph import AnalysedEdges, Graph
from regloom.analysis.indexed import GeneName, IndexedNetwork
from regloom.analysis.structure import ListingRequest, ModulesRequest, modules, nonempty_graph
from regloom.core.arrays import Floats, Ints
from regloom.core.context import blocks
from regloom.core.errors import InputError
from regloom.core.record import Model, Notice
from regloom.core.words import counted
from regloom.io.tables import GeneSets
from regloom.stats.fdr import benjamini_hochberg

MAX_ROWS = 2_000
"""Of a page. A download has them all."""
_NAMED_GENES = 200
"""Of one overlap on a page, which keeps the page small where the sets are large."""


class EnrichmentRequest(ListingRequest):
    kind: Literal["enrichment"]
    gene_sets: Name
    """The id of an uploaded GMT file."""
    of: Literal["modules", "targets", "genes"] = "modules"
    """The groups to test: each module, each regulator's targets, or the list in `genes`."""
    genes: GeneNames = ()
    resolution: float = Field(default=1, ge=0.05, le=20)
    """Of the modules."""
    min_size: int = Field(default=3, ge=2, le=1000)
    """Smaller groups and sets, counting analysed genes only, are not tested."""
    max_q: Share = 1


class Enriched(Model):
    group: str
    """A module's number, a regulator's id, or "list"."""
    group_label: str
    gene_set: str
    overlap: int
    group_size: int
    set_size: int
    fold: float
    p_value: float
    q_value: float
    genes: list[GeneName]
    """The overlap, or its first 200 genes."""


class Enrichment(Model):
    kind: Literal["enrichment"] = "enrichment"
    scope: AnalysedEdges
    background: int
    """Every analysed gene, whether or not it has an edge."""
    groups: int
    sets: int
    significant: int
    """Overlaps with a q-value of at most 0.05, over all groups and sets."""
    rows: list[Enriched]
    notices: list[Notice]


def enrichment(indexed: IndexedNetwork, request: EnrichmentRequest, gene_sets: GeneSets) -> Enrichment:
    """The best overlaps, for a page."""
    found, table = _tested(indexed, request, gene_sets, MAX_ROWS)
    rows = [row | {"genes": list(map(indexed.name, row["genes"][:_NAMED_GENES]))} for row in table.to_dict("records")]
    return found.model_copy(update={"rows": list(map(Enriched.model_validate, rows))})


def enrichment_table(indexed: IndexedNetwork, request: EnrichmentRequest, gene_sets: GeneSets) -> pd.DataFrame:
    """Every overlap, with the labels of all its genes."""
    found, table = _tested(indexed, request, gene_sets, None)
    labels = np.array(indexed.network.labels, dtype=object)
    table["genes"] = [", ".join(labels[genes]) for genes in table["genes"]]
    table.attrs = {"notices": [notice.message for notice in found.notices]}
    return table


def _tested(
    indexed: IndexedNetwork, request: EnrichmentRequest, gene_sets: GeneSets, most: int | None
) -> tuple[Enrichment, pd.DataFrame]:
    """The hypergeometric tail, then Benjamini-Hochberg over every pair of a group and a set.

    The rows are given apart, as a table whose `genes` are places in the network.
    """
    names = list(dict.fromkeys(name for members in gene_sets.sets.values() for name in members))
    match = indexed.names.require(names, "gene sets")
    gene_of = dict(zip(names, match.index.tolist(), strict=True))
    matched = {
        name: np.setdiff1d([gene_of[gene] for gene in members], [-1]) for name, members in gene_sets.sets.items()
    }
    sets = {name: genes for name, genes in matched.items() if len(genes) >= request.min_size}
    graph = Graph(indexed, request.filter) if request.of == "genes" else nonempty_graph(indexed, request.filter)
    groups = [group for group in _groups(graph, request) if len(group.genes) >= request.min_size]
    if not sets or not groups:
        lacking = "gene set" if groups else {"modules": "module", "targets": "target set", "genes": "list"}[request.of]
        raise InputError(f"No {lacking} has {request.min_size} or more analysed genes, so there is nothing to test.")

    total = indexed.n_genes
    in_group, in_set = _membership([group.genes for group in groups], total), _membership(list(sets.values()), total)
    overlaps = (in_group @ in_set.T).tocoo()
    overlap, group_size, set_size = overlaps.data, in_group.sum(axis=1)[overlaps.row], in_set.sum(axis=1)[overlaps.col]
    p_values = _hypergeometric_tails(overlap, set_size, group_size, total)
    q_values = benjamini_hochberg(p_values, len(groups) * len(sets))
    passing = np.lexsort((overlaps.col, overlaps.row, p_values))[: np.count_nonzero(q_values <= request.max_q)]
    shown = passing[:most]
    group, gene_set = overlaps.row[shown], overlaps.col[shown]
    columns = {
        "group": np.array([one.key for one in groups], dtype=object)[group],
        "group_label": np.array([one.label for one in groups], dtype=object)[group],
        "gene_set": np.array(list(sets), dtype=object)[gene_set],
        "overlap": overlap[shown],
        "group_size": group_size[shown],
        "set_size": set_size[shown],
        "fold": (overlap * total / (group_size * set_size))[shown],
        "p_value": p_values[shown],
        "q_value": q_values[shown],
        "genes": pd.Series(_shared_genes(in_group, group, in_set, gene_set), dtype=object),
    }
    table = pd.DataFrame(columns)

    notices = [*gene_sets.notices, *match.notices]
    if small := len(matched) - len(sets):
        message = f"{counted(small, 'set')} with fewer than {request.min_size} analysed genes could not be tested."
        notices.append(Notice(code="small_sets", message=message))
    if len(passing) > len(shown):
        message = f"The best {len(shown):,} of {len(passing):,} overlaps are listed. The download has them all."
        notices.append(Notice(code="rows_capped", message=message))
    if indexed.study is None:
        message = "The background is the genes that the network names, which may be fewer than were measured."
        notices.append(Notice(code="background_unknown", level="warning", message=message))
    found = Enrichment(
        scope=graph.scope,
        background=total,
        groups=len(groups),
        sets=len(sets),
        significant=np.count_nonzero(q_values <= 0.05),
        rows=[],
        notices=notices,
    )
    return found, table


def _hypergeometric_tails(overlap: Ints, set_size: Ints, group_size: Ints, total: int) -> Floats:
    """The chance of at least each overlap. The tail is slow, and most pairs repeat a few small tables."""
    from scipy.stats import hypergeom  # Late, since it is slow to load and only this job needs it.

    shape = (total + 1,) * 3
    tables, table_of = np.unique(np.ravel_multi_index((overlap, set_size, group_size), shape), return_inverse=True)
    drawn, marked, draws = np.unravel_index(tables, shape)
    return np.asarray(hypergeom.sf(drawn - 1, total, marked, draws)[table_of])


def _shared_genes(in_group: sparse.csr_array, group: Ints, in_set: sparse.csr_array, gene_set: Ints) -> list[Ints]:
    """For each pair of a group and a set, the genes that are in both."""
    genes: list[Ints] = []
    for block in blocks(len(group), 10_000):
        shared = in_group[group[block]].multiply(in_set[gene_set[block]]).tocsr().sorted_indices()
        genes += np.split(shared.indices, shared.indptr[1:-1])
    return genes


class _Group(NamedTuple):
    key: str
    label: str
    genes: Ints


def _groups(graph: Graph, request: EnrichmentRequest) -> list[_Group]:
    indexed, network = graph.indexed, graph.indexed.network
    if request.of == "genes":
        return [_Group("list", "Your list", np.unique(indexed.genes(request.genes)))]
    if request.of == "modules":
        settings = request.model_dump(include={"filter", "seed", "resolution", "min_size"})
        found = modules(indexed, ModulesRequest(kind="modules", **settings)).modules
        return [_Group(str(module.number), f"Module {module.number}", indexed.genes(module.genes)) for module in found]
    links = graph.arcs("targets").matrix(indexed.n_genes)
    targets = np.split(links.indices, links.indptr[1:-1])
    return [_Group(network.genes[gene], network.labels[gene], targets[gene]) for gene in graph.ranked_regulators]


def _membership(groups: Sequence[Ints], n_genes: int) -> sparse.csr_array:
    members, bounds = np.concatenate(groups), np.cumsum([0, *map(len, groups)])
    return sparse.csr_array((np.ones(len(members), dtype=np.int64), members, bounds), shape=(len(groups), n_genes))
