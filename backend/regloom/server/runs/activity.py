"""What is particular to activity runs: starting one from a network, and the files that one gives."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from fastapi import APIRouter, HTTPException
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from sqlalchemy.orm import Session

from regloom.core.errors import InputError
from regloom.core.roles import ROLES
from regloom.io import writers
from regloom.io.readers.priors import prior_rows
from regloom.io.tables import Expression
from regloom.prepare.settings import Preparation
from regloom.regulons.settings import METHOD, PREPARATION_USED
from regloom.server import access
from regloom.server.accounts.callers import CurrentUser
from regloom.server.catalogue import discard
from regloom.server.datasets.schemas import NewDataset
from regloom.server.datasets.service import add_once
from regloom.server.datasets.tables import load_table
from regloom.server.dependencies import Db, Here
from regloom.server.errors import DISK_FULL
from regloom.server.installation import Installation
from regloom.server.jobs.waiting import wait_for
from regloom.server.jobs.workers import live_workers
from regloom.server.models import UNFINISHED, Dataset, Run, RunInput, StoredNetwork, User
from regloom.server.networks.downloads import FILE, download
from regloom.server.networks.service import open_network
from regloom.server.results import load_network
from regloom.server.run_files import shared_input
from regloom.server.runs import service
from regloom.server.runs.routes import RefusalWait
from regloom.server.runs.schemas import RunChanges, RunView

router = APIRouter(prefix="/networks/{network_id}", tags=["activity"])


@router.post("/activity", status_code=202)
async def score_regulators(network_id: str, user: CurrentUser, here: Here, wait: RefusalWait = 4) -> RunView:
    """Queue an activity run on the study behind this network, with its selected edges as the prior.

    The prior is added to the project as a dataset, so other studies can use it too. A refused run adds none.
    """
    run_id, changes, added = await run_in_threadpool(_with_own_prior, here, user, network_id)
    draft = partial(service.draft_clone, user=user, run_id=run_id, changes=changes)

    def is_awaited(session: Session) -> bool:
        prior = session.get(Dataset, added) if added else None
        return prior is not None and prior.reading.job.state in UNFINISHED and bool(live_workers(session))

    # A run is refused at once only if its files are read.
    await wait_for(here, is_awaited, lambda awaited: not awaited, wait)
    try:
        return await service.submit(here, user, changes, draft, None, wait)
    except (InputError, HTTPException):
        if added:
            await run_in_threadpool(_withdraw, here, added)
        raise


def _withdraw(here: Installation, dataset_id: str) -> None:
    with here.sessions() as session:
        if dataset := session.get(Dataset, dataset_id):
            discard(session, here, dataset)


def _with_own_prior(here: Installation, user: User, network_id: str) -> tuple[str, RunChanges, str | None]:
    """The run to clone, the changes to it, and the prior's id if it had to be added."""
    with here.sessions() as session:
        stored = access.find(session, user, StoredNetwork, network_id, "editor")
        if stored.run_id is None:
            raise InputError("This network was uploaded or combined, so it has no study of its own to score.")
        network, options = load_network(session, stored), session.get_one(Run, stored.run_id).options
    edges = b"".join(writers.stream(network, "tsv", prior_rows(network)))
    about = NewDataset(kind="prior", name=f"Regulons of {stored.name[:180]}", project=stored.project_id)
    prior, is_new = add_once(here, user, edges, "regulons.tsv", about)
    # What concerns inference alone goes back to its default.
    preparation = Preparation().model_dump() | {
        name: value for name, value in options["preparation"].items() if name in PREPARATION_USED
    }
    changes = {
        "method": METHOD,
        "prior": prior.id,
        "preparation": preparation,
        "name": f"{stored.name[:180]}: activity",
    }
    unused = {role.name: None for role in ROLES.values() if "activity" not in role.goals}
    return stored.run_id, RunChanges.model_validate(changes | unused), prior.id if is_new else None


@router.get("/anndata", response_class=StreamingResponse, responses=FILE)
def export_anndata(network_id: str, user: CurrentUser, session: Db, here: Here) -> StreamingResponse:
    """The run's matrix as h5ad, with `obsm["regloom_activity"]`, and the tables and record under `uns`.

    It keeps everything in an uploaded h5ad file, so it is only for those who may read that file, and not for a link.
    """
    from regloom.io.writers import anndata  # Late, so that the server starts without h5py.

    stored = access.find(session, user, StoredNetwork, network_id)
    network = open_network(session, here.store, stored).network
    if stored.run_id is None or "per_sample" not in network.tables:
        raise InputError("Only an activity run on samples or cells can be written as AnnData.")
    given = session.get_one(RunInput, (stored.run_id, "expression"))
    shared_input(session, user, session.get_one(Run, stored.run_id), given)
    matrix = load_table(here.store, given.reading)
    assert isinstance(matrix, Expression)
    if here.store.free_bytes() - 2 * (given.reading.size + stored.size) < here.settings.min_free_disk:
        raise HTTPException(507, DISK_FULL)
    uploaded = matrix.layout.format == "h5ad" and given.reading.source_file
    with ExitStack() as stack:
        path = stack.enter_context(here.store.scratch()) / "activity.h5ad"
        anndata.write(network, here.store.path(uploaded) if uploaded else matrix, path)
        response = download(stored, "", "h5ad", _chunks(path, stack.pop_all()))
    response.headers["Content-Length"] = str(path.stat().st_size)
    return response


def _chunks(path: Path, scratch: ExitStack) -> Iterator[bytes]:
    with scratch, path.open("rb") as file:
        yield from iter(partial(file.read, 2**22), b"")
