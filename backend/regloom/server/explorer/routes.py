"""The explorer's requests."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Path, Query

from regloom.analysis import profiles
from regloom.analysis.filtering import EdgeFilter
from regloom.analysis.graph import Gene
from regloom.analysis.subnetwork import SubgraphRequest, subnetwork
from regloom.server import access
from regloom.server.accounts.callers import CurrentCaller, CurrentUser
from regloom.server.datasets.tables import dataset_table
from regloom.server.dependencies import Db, Here
from regloom.server.errors import not_found
from regloom.server.explorer import cards, counts, listing, lookup, subgraph
from regloom.server.explorer.opening import Opening, opening
from regloom.server.networks.service import InQuery, Opened
from regloom.server.networks.views.schemas import OwnValues
from regloom.server.paging import Page

router = APIRouter(prefix="/networks/{network_id}", tags=["networks"])


class NetworkDetail(Opening):
    id: str
    name: str
    project: str
    run: str | None
    """None for a network that was uploaded or combined."""
    created_at: datetime
    may_edit: bool


@router.get("")
def get_network(stored: access.ReadableNetwork, network: Opened, session: Db, caller: CurrentCaller) -> NetworkDetail:
    """The verdict, the record, the leading regulators and a small opening view."""
    return NetworkDetail(
        **dict(opening(network)),
        id=stored.id,
        name=stored.name,
        project=stored.project_id,
        run=stored.run_id,
        created_at=stored.created_at,
        may_edit=access.may_edit(session, caller.user, stored.project_id),
    )


@router.get("/counts")
def count_edges(network: Opened, where: InQuery[EdgeFilter]) -> counts.EdgeCounts:
    """How many edges the filter keeps, and how many each change to it would."""
    return counts.count(network, where)


@router.get("/edges")
def list_edges(network: Opened, query: InQuery[listing.EdgeQuery]) -> Page[listing.Edge]:
    """A page of the ranking, best first unless sorted otherwise."""
    return listing.edge_page(network, query)


@router.get("/edges/{rank}")
def get_edge_card(network: Opened, rank: Annotated[int, Path(ge=1, le=10**9)]) -> cards.EdgeCard:
    """An edge in plain words, with its data and the gene that best explains it away."""
    if rank > len(network.network.edges):
        raise not_found("edge")
    return cards.edge_card(network, rank - 1)


@router.get("/genes")
def list_genes(network: Opened, query: InQuery[listing.GeneQuery]) -> Page[Gene]:
    """A page of genes, with their degrees in the filtered network."""
    return listing.gene_page(network, query)


@router.get("/gene")
def get_gene_card(network: Opened, query: InQuery[cards.GeneCardQuery]) -> cards.GeneCard:
    """A gene's expression, regulators and targets."""
    return cards.gene_card(network, query)


@router.get("/search")
def search_genes(
    network: Opened, q: Annotated[str, Query(max_length=1000)], limit: Annotated[int, Query(ge=1, le=200)] = 20
) -> lookup.SearchResult:
    """Genes by part of an id, symbol or alias, including those that preparation left out."""
    return lookup.search(network, q, limit)


@router.post("/match")
def match_genes(network: Opened, pasted: lookup.PastedList) -> lookup.MatchedList:
    """The genes in a pasted list."""
    return lookup.match_list(network, pasted.text)


@router.post("/subgraph")
def get_subgraph(network: Opened, request: SubgraphRequest) -> subgraph.Subgraph:
    """Genes to draw, and the filtered edges among them."""
    return subgraph.drawn(subnetwork(network, request))


@router.get("/paths")
def find_paths(network: Opened, query: InQuery[subgraph.PathQuery]) -> subgraph.Paths:
    """The shortest paths from one gene to another."""
    return subgraph.paths(network, query)


@router.get("/regulators")
def list_regulators(network: Opened, query: InQuery[listing.PageQuery]) -> listing.RegulatorPage:
    """Regulators ranked by their number of targets, by default among the selected edges."""
    return listing.regulator_page(network, query)


@router.post("/heatmap")
def get_heatmap(network: Opened, request: profiles.HeatmapRequest) -> profiles.Heatmap:
    """The expression of some genes, such as a module's."""
    return profiles.heatmap(network, request)


@router.get("/gene-table")
def match_gene_table(
    user: CurrentUser, network: Opened, session: Db, here: Here, dataset: Annotated[str, Query(max_length=100)]
) -> lookup.MatchedTable:
    """An uploaded table, such as fold changes, matched to the network's genes."""
    table = dataset_table(session, here.store, user, dataset, "gene_table")
    return lookup.match_table(network, table)


@router.get("/fold-changes")
def get_fold_changes(network: Opened, column: Annotated[list[str] | None, Query(max_length=500)] = None) -> OwnValues:
    """The run's own log2 fold changes, if it compared groups of samples: the columns that are named, or else all."""
    return lookup.fold_changes(network, column or ())
