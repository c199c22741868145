"""Starting, following and cancelling analyses."""

from fastapi import APIRouter
from fastapi.responses import FileResponse
from sqlalchemy.orm import Session

from regloom.core.errors import InputError
from regloom.io.writers import FORMATS
from regloom.server import access
from regloom.server.accounts.callers import Caller, CurrentCaller, CurrentUser
from regloom.server.analyses import service
from regloom.server.analyses.schemas import AnalysisParameters, AnalysisStatus, CombineRequest
from regloom.server.dependencies import Db, Here
from regloom.server.jobs import job_table
from regloom.server.jobs.waiting import Wait, wait_for
from regloom.server.models import UNFINISHED, Job

router = APIRouter(tags=["analyses"])


@router.post("/networks/combine", status_code=202)
def combine_networks(user: CurrentUser, session: Db, here: Here, request: CombineRequest) -> AnalysisStatus:
    """Make one network from finished networks and uploaded edge tables."""
    return service.status(here, service.start_combining(session, here, user, request))


@router.post("/networks/{network_id}/analyses", status_code=202)
def start_analysis(
    stored: access.ReadableNetwork, caller: CurrentCaller, session: Db, here: Here, request: AnalysisParameters
) -> AnalysisStatus:
    """Start an analysis, or return the one that has already been asked for."""
    return service.status(here, service.start(session, here, caller, stored, request))


@router.get("/analyses/{analysis_id}")
async def get_analysis(caller: CurrentCaller, here: Here, analysis_id: str, wait: Wait = 0) -> AnalysisStatus:
    def look(session: Session) -> AnalysisStatus:
        return service.status(here, service.find_analysis(session, caller, analysis_id))

    return await wait_for(here, look, lambda status: status.state not in UNFINISHED, wait)


@router.get("/analyses/{analysis_id}/export", response_class=FileResponse)
def export_analysis(caller: CurrentCaller, session: Db, here: Here, analysis_id: str) -> FileResponse:
    """Every row, as TSV, of an analysis that was asked for with `whole`."""
    analysis = service.find_analysis(session, caller, analysis_id)
    if not service.is_whole(analysis) or analysis.result_file is None:
        raise InputError("Only an analysis that was started with whole=true, and has succeeded, has a file.")
    path = here.store.path(analysis.result_file)
    return FileResponse(path, media_type=FORMATS["tsv"].media_type, filename=f"{analysis.kind}.tsv")


@router.post("/analyses/{analysis_id}/cancel")
def cancel_analysis(user: CurrentUser, session: Db, here: Here, analysis_id: str) -> AnalysisStatus:
    analysis = service.find_analysis(session, Caller(user), analysis_id)
    if analysis.user_id != user.id:
        access.require(session, user, analysis.project_id, "editor", "analysis")
    job_table.cancel(session, Job.analysis_id == analysis.id)
    session.expire_all()
    return service.status(here, analysis)
