"""Analyses that are answered at once."""

from fastapi import APIRouter

from regloom.analysis import comparison, filtering, regulators
from regloom.analysis.evaluation import Evaluation, evaluate
from regloom.io.tables import Reference
from regloom.server import access
from regloom.server.accounts.callers import CurrentUser
from regloom.server.datasets.tables import load_table, usable_dataset
from regloom.server.dependencies import Db, Here
from regloom.server.models import StoredNetwork
from regloom.server.networks.schemas import EvaluationQuery
from regloom.server.networks.service import InQuery, Opened, open_network

router = APIRouter(prefix="/networks/{network_id}", tags=["networks"])


@router.get("/degrees")
def get_degrees(network: Opened, where: InQuery[filtering.EdgeFilter]) -> regulators.Degrees:
    """The degree distribution and the hubs."""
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
