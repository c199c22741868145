"""Starting analyses, and finding them again."""

import hashlib
import json

from fastapi import HTTPException
from sqlalchemy import select
from sqlalchemy.orm import Session

from regloom import __version__
from regloom.analysis.differential import DifferentialRequest
from regloom.analysis.enrichment import EnrichmentRequest
from regloom.analysis.filtering import matching_rows
from regloom.core.errors import InputError
from regloom.regulons.settings import METHOD as ACTIVITY
from regloom.server import access
from regloom.server.accounts.callers import Caller
from regloom.server.analyses.schemas import ANSWERS, AnalysisParameters, AnalysisStatus, CombineRequest
from regloom.server.datasets.tables import usable_dataset
from regloom.server.errors import not_found
from regloom.server.installation import Installation
from regloom.server.jobs.queue import enqueue
from regloom.server.models import Analysis, Dataset, Job, ParsedUpload, StoredNetwork, User
from regloom.server.networks.service import open_network
from regloom.server.quotas import check_quota

KEPT_ANALYSES = 100
"""For each network. Older results go, and asking again recomputes them."""


def start(
    session: Session, here: Installation, caller: Caller, stored: StoredNetwork, request: AnalysisParameters
) -> Analysis:
    """A network never changes, so the same question gets the stored answer, or the job that is working on it."""
    # A fault in the filter is refused now, and not by the job.
    matching_rows(open_network(session, here.store, stored), request.filter)
    other, readings = None, []
    if isinstance(request, DifferentialRequest) and request.other is not None:
        other = access.find(session, caller.user, StoredNetwork, request.other).id
    if isinstance(request, EnrichmentRequest):
        readings = [usable_dataset(session, caller.user, request.gene_sets, "gene_sets").reading]
    parameters = {"request": request.model_dump(mode="json"), "readings": [reading.id for reading in readings]}
    key = hashlib.sha256(json.dumps([__version__, parameters], sort_keys=True).encode()).hexdigest()

    earlier = select(Analysis).filter_by(network_id=stored.id).order_by(Analysis.created_at.desc())
    for analysis in session.scalars(earlier.filter_by(key=key)).all():
        if analysis.job.state not in ("failed", "cancelled"):
            return analysis
        session.delete(analysis)
    check_quota(session, here, caller.user_id)
    for analysis in session.scalars(earlier.offset(KEPT_ANALYSES - 1)).all():
        if analysis.job.finished_at:
            session.delete(analysis)
    analysis = Analysis(project_id=stored.project_id, network_id=stored.id, other_network_id=other, key=key)
    analysis.user_id, analysis.kind, analysis.parameters = caller.user_id, request.kind, parameters
    return _submit(session, analysis, readings)


def start_combining(session: Session, here: Installation, user: User, request: CombineRequest) -> Analysis:
    project = access.destination(session, user, request.project)
    networks = [access.find(session, user, StoredNetwork, network) for network in request.networks]
    datasets = [usable_dataset(session, user, dataset, "edges") for dataset in request.datasets]
    if len(networks) < 2 and not datasets:
        raise InputError("Name two or more networks or uploaded edge tables to combine, or one table to open as it is.")
    for network in networks:
        if network.record["method"] == ACTIVITY:
            raise InputError(
                f"{network.name} is an activity run: its edges are the prior's, and no evidence to combine."
            )
    if len({*request.networks, *request.datasets}) < len(networks) + len(datasets):
        raise InputError("A network is named twice, which would count its evidence twice.")
    check_quota(session, here, user.id)
    parameters = {
        "request": request.model_dump(mode="json"),
        "readings": [dataset.reading_id for dataset in datasets],
        "names": [source.name for source in networks] + [dataset.name for dataset in datasets],
    }
    analysis = Analysis(project_id=project, user_id=user.id, kind="combine", parameters=parameters, key="")
    return _submit(session, analysis, [dataset.reading for dataset in datasets])


def find_analysis(session: Session, caller: Caller, analysis_id: str) -> Analysis:
    """Its reader must be able to read everything that went into it."""
    analysis = session.get(Analysis, analysis_id)
    if analysis is None or (analysis.network_id is None and caller.user is None):
        raise not_found("analysis")
    try:
        if analysis.network_id is not None:
            access.find_network(session, caller, analysis.network_id)
        elif caller.user is not None:
            access.require(session, caller.user, analysis.project_id, "viewer")
        if analysis.other_network_id is not None:
            access.find(session, caller.user, StoredNetwork, analysis.other_network_id)
        if analysis.kind == "enrichment":
            access.find(session, caller.user, Dataset, analysis.parameters["request"]["gene_sets"])
    except HTTPException:
        raise not_found("analysis") from None
    return analysis


def status(here: Installation, analysis: Analysis) -> AnalysisStatus:
    job, file = analysis.job, analysis.result_file
    return AnalysisStatus(
        id=analysis.id,
        kind=analysis.kind,
        state=job.state,
        progress=job.progress,
        error=job.error,
        network=analysis.network_id or analysis.result_network_id,
        result=ANSWERS.validate_json(here.store.path(file).read_bytes()) if file and not is_whole(analysis) else None,
    )


def is_whole(analysis: Analysis) -> bool:
    """Whether its result is a table to download."""
    return bool(analysis.parameters["request"].get("whole"))


def _submit(session: Session, analysis: Analysis, readings: list[ParsedUpload]) -> Analysis:
    session.add(analysis)
    session.flush()
    job = Job(kind="analysis", user_id=analysis.user_id, analysis_id=analysis.id)
    enqueue(session, job, after={reading.job.id for reading in readings})
    session.refresh(analysis)
    return analysis
