"""Questions about a network that are answered at once."""

from typing import Annotated

from fastapi import APIRouter, Path, Query

from regloom.analysis import cards, comparison, filtering, listing, lookup, profiles, regulators, subgraph
from regloom.analysis.evaluation import Evaluation, evaluate
from regloom.analysis.summary import opening
from regloom.io.tables import GeneTable, Reference
from regloom.server import access
from regloom.server.accounts.callers import CurrentCaller, CurrentUser
from regloom.server.datasets.tables import load_table, usable_dataset
from regloom.server.dependencies import Db, Here
from regloom.server.errors import not_found
from regloom.server.models import StoredNetwork
from regloom.server.networks.schemas import EvaluationQuery, NetworkDetail, PastedList
from regloom.server.networks.service import InQuery, Opened, open_network

router = APIRouter(prefix="/networks/{network_id}", tags=["networks"])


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
def count_edges(network: Opened, where: InQuery[filtering.EdgeFilter]) -> filtering.EdgeCounts:
    """How many edges the filter keeps, and how many each change to it would."""
    return filtering.count(network, where)


@router.get("/edges")
def list_edges(network: Opened, query: InQuery[listing.EdgeQuery]) -> listing.EdgePage:
    """A page of the ranking, best first unless sorted otherwise."""
    return listing.edge_page(network, query)


@router.get("/edges/{rank}")
def get_edge_card(network: Opened, rank: Annotated[int, Path(ge=1, le=10**9)]) -> cards.EdgeCard:
    """An edge in plain words, with its data and the gene that best explains it away."""
    if rank > len(network.network.edges):
        raise not_found("edge")
    return cards.edge_card(network, rank - 1)


@router.get("/genes")
def list_genes(network: Opened, query: InQuery[listing.GeneQuery]) -> listing.GenePage:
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
def match_genes(network: Opened, pasted: PastedList) -> lookup.MatchedList:
    """The genes in a pasted list."""
    return lookup.match_list(network, pasted.text)


@router.post("/subgraph")
def get_subgraph(network: Opened, request: subgraph.SubgraphRequest) -> subgraph.Subgraph:
    """Genes to draw, and the filtered edges among them."""
    return subgraph.subgraph(network, request)


@router.get("/paths")
def find_paths(network: Opened, query: InQuery[subgraph.PathQuery]) -> subgraph.Paths:
    """The shortest paths from one gene to another."""
    return subgraph.shortest_paths(network, query)


@router.get("/regulators")
def list_regulators(network: Opened, query: InQuery[listing.PageQuery]) -> regulators.RegulatorPage:
    """Regulators ranked by their number of targets."""
    return regulators.regulator_page(network, query)


@router.get("/degrees")
def get_degrees(network: Opened, where: InQuery[filtering.EdgeFilter]) -> regulators.Degrees:
    """The degree distribution and the hubs."""
    return regulators.degree_distribution(network, where)


@router.post("/closeness")
def rank_by_closeness(network: Opened, request: regulators.ClosenessRequest) -> regulators.Closeness:
    """Genes ranked by a random walk from a list."""
    return regulators.closeness(network, request)


@router.post("/heatmap")
def get_heatmap(network: Opened, request: profiles.HeatmapRequest) -> profiles.Heatmap:
    """The expression of some genes, such as a module's."""
    return profiles.heatmap(network, request)


@router.get("/gene-table")
def match_gene_table(
    user: CurrentUser, network: Opened, session: Db, here: Here, dataset: Annotated[str, Query(max_length=100)]
) -> lookup.MatchedTable:
    """An uploaded table, such as fold changes, matched to the network's genes."""
    table = load_table(here.store, usable_dataset(session, user, dataset, "gene_table").reading)
    assert isinstance(table, GeneTable)
    return lookup.match_table(network, table)


@router.get("/evaluation")
def evaluate_network(
    user: CurrentUser, network: Opened, session: Db, here: Here, query: InQuery[EvaluationQuery]
) -> Evaluation:
    """Accuracy against an uploaded reference, with each member method beside the whole."""
    reference = load_table(here.store, usable_dataset(session, user, query.reference, "reference").reading)
    assert isinstance(reference, Reference)
    return evaluate(network, reference, query)


@router.get("/comparison")
def compare_networks(
    user: CurrentUser, network: Opened, session: Db, here: Here, query: InQuery[comparison.ComparisonQuery]
) -> comparison.Comparison:
    """The edges that this network shares with another, and those that only one has."""
    other = open_network(session, here.store, access.find(session, user, StoredNetwork, query.other))
    return comparison.compare(network, other, query)
