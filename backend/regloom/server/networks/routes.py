"""Analyses that are answered at once."""

from functools import partial

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from regloom.analysis import comparison, filtering, regulators
from regloom.analysis.evaluation import Evaluation, evaluate
from regloom.io.writers import stream_table
from regloom.server import access
from regloom.server.accounts.callers import CurrentUser
from regloom.server.datasets.tables import dataset_table
from regloom.server.dependencies import Db, Here
from regloom.server.models import StoredNetwork
from regloom.server.networks.downloads import FILE, download
from regloom.server.networks.schemas import EvaluationQuery
from regloom.server.networks.service import InQuery, Opened, open_network

router = APIRouter(prefix="/networks/{network_id}", tags=["networks"])


@router.get("/degrees")
def get_degrees(network: Opened, where: InQuery[filtering.EdgeFilter]) -> regulators.Degrees:
    """The degree distribution and the hubs, by default of the selected edges."""
    return regulators.degree_distribution(network, where)


@router.post("/closeness")
def rank_by_closeness(network: Opened, request: regulators.ClosenessRequest) -> regulators.Closeness:
    """Genes ranked by a random walk from a list."""
    return regulators.closeness(network, request)


@router.get("/evaluation")
def evaluate_network(
    user: CurrentUser, network: Opened, session: Db, here: Here, query: InQuery[EvaluationQuery]
) -> Evaluation:
    """Accuracy against an uploaded reference, with each member method beside the whole."""
    table = partial(dataset_table, session, here.store, user)
    reference = table(query.reference, "reference")
    exclude = None if query.exclude is None else table(query.exclude, "reference", "prior")
    return evaluate(network, reference, query, exclude)


@router.get("/comparison")
def compare_networks(
    user: CurrentUser, network: Opened, session: Db, here: Here, query: InQuery[comparison.ComparisonQuery]
) -> comparison.Comparison:
    """The edges that this network shares with another, and those that only one has."""
    other = open_network(session, here.store, access.find(session, user, StoredNetwork, query.other))
    return comparison.compare(network, other, query)


@router.get("/comparison/export", response_class=StreamingResponse, responses=FILE)
def export_comparison(
    user: CurrentUser,
    stored: access.ReadableNetwork,
    network: Opened,
    session: Db,
    here: Here,
    query: InQuery[comparison.ComparisonQuery],
) -> StreamingResponse:
    """Every shared and specific edge, with its ranks and signs, as TSV."""
    other = open_network(session, here.store, access.find(session, user, StoredNetwork, query.other))
    table = comparison.compared_edges(network, other, comparison.union(network, other, query))
    return download(stored, "-comparison", "tsv", stream_table(table))
