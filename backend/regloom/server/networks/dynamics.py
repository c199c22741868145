"""What a network with a fitted state-space model adds: smoothed trajectories and what-if predictions."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from regloom.analysis import dynamics
from regloom.analysis.filtering import Name
from regloom.io.writers.delimited import table_text
from regloom.server.access import ReadableNetwork
from regloom.server.networks.downloads import FILE, download
from regloom.server.networks.service import Opened

router = APIRouter(prefix="/networks/{network_id}", tags=["dynamics"])


@router.get("/trajectories")
def get_trajectories(
    network: Opened, gene: Annotated[list[Name], Query(min_length=1, max_length=50)]
) -> dynamics.Trajectories:
    """The measured points, the smoothed curve and its band, for each gene."""
    ids = [network.network.genes[index] for index in network.genes(gene)]
    return dynamics.trajectories(network.network, network.data("trajectories").problem, ids)


@router.get("/trajectories/export", response_class=StreamingResponse, responses=FILE)
def export_trajectories(stored: ReadableNetwork, network: Opened) -> StreamingResponse:
    """The denoised level of every gene at every measured time, as TSV."""
    table = dynamics.trajectory_table(network.network, network.data("trajectories").problem)
    return download(stored, "-trajectories", "tsv", table_text(table))


@router.post("/what-if")
def predict_what_if(network: Opened, clamp: dynamics.Clamp) -> dynamics.Prediction:
    """The model's prediction of how other genes respond when one is knocked out or overexpressed."""
    by_id = clamp.model_copy(update={"gene": network.network.genes[network.gene(clamp.gene)]})
    return dynamics.what_if(network.network, network.data("a prediction").problem, by_id)
