"""What an analysis job does."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import pandas as pd
from sqlalchemy.orm import Session

from regloom.analysis.combining import CombiningSettings, NamedNetwork, combine
from regloom.analysis.differential import DifferentialRequest, differential, differential_table
from regloom.analysis.enrichment import EnrichmentRequest, enrichment, enrichment_table
from regloom.analysis.importing import imported
from regloom.analysis.indexed import IndexedNetwork
from regloom.analysis.motifs import MotifsRequest, motifs
from regloom.analysis.structure import CentralityRequest, ModulesRequest, centrality, modules
from regloom.core.errors import InputError
from regloom.core.record import InputFile
from regloom.io.tables import EdgeList, GeneSets, Kind, Table
from regloom.io.writers import save_table
from regloom.server.analyses.schemas import PARAMETERS, AnalysisParameters, Answer, CombineRequest
from regloom.server.datasets.tables import check_reading, load_table
from regloom.server.jobs.work import Commit, Work
from regloom.server.models import Analysis, ParsedUpload, StoredNetwork
from regloom.server.networks.service import open_network
from regloom.server.results import Placement, load_network, load_study, save_network

Row = TypeVar("Row", ParsedUpload, StoredNetwork)


def compute(work: Work) -> Commit:
    with work.here.sessions() as session:
        analysis = session.get_one(Analysis, work.job.analysis_id)
        readings = [_still_there(session, ParsedUpload, reading) for reading in analysis.parameters["readings"]]
        ids = [analysis.network_id, analysis.other_network_id, *analysis.parameters["request"].get("networks", ())]
        stored = [_still_there(session, StoredNetwork, network) for network in ids if network]
        if analysis.kind == "combine":
            networks = [IndexedNetwork(load_network(session, network)) for network in stored]
        else:
            networks = [open_network(session, work.here.store, network) for network in stored]
    if analysis.kind == "combine":
        return _combine(work, analysis, networks, readings, {network.study_file for network in stored} - {None})
    request = PARAMETERS.validate_python(analysis.parameters["request"])
    tables = [_table(work, reading, "gene_sets") for reading in readings]
    answer, path = _answer(request, networks, tables, work.progress), work.scratch / "result"
    if isinstance(answer, pd.DataFrame):
        save_table(answer, path)
    else:
        path.write_text(answer.model_dump_json(), encoding="utf-8")
    staged = work.here.store.stage(path)

    def commit(session: Session) -> None:
        file = work.here.store.keep(session, staged)
        session.get_one(Analysis, analysis.id).result_file = file

    return commit


def _answer(
    request: AnalysisParameters,
    networks: Sequence[IndexedNetwork],
    tables: Sequence[Table],
    progress: Callable[[float], None],
) -> Answer | pd.DataFrame:
    match request:
        case CentralityRequest():
            return centrality(networks[0], request, progress)
        case ModulesRequest():
            return modules(networks[0], request)
        case MotifsRequest():
            return motifs(networks[0], request, progress)
        case EnrichmentRequest():
            assert isinstance(tables[0], GeneSets)
            return (enrichment_table if request.whole else enrichment)(networks[0], request, tables[0])
        case DifferentialRequest():
            return (differential_table if request.whole else differential)(networks[0], request, *networks[1:])


def _combine(
    work: Work, analysis: Analysis, opened: list[IndexedNetwork], readings: list[ParsedUpload], studies: set[str | None]
) -> Commit:
    request, names = CombineRequest.model_validate(analysis.parameters["request"]), analysis.parameters["names"]
    networks = [each.network for each in opened]
    for reading in readings:
        table = _table(work, reading, "edges")
        assert isinstance(table, EdgeList)
        networks.append(imported(table, [InputFile(role="edges", name=reading.filename, sha256=reading.source_file)]))
    settings = CombiningSettings(**request.model_dump(include=set(CombiningSettings.model_fields)))
    sources = [NamedNetwork(name, network) for name, network in zip(names, networks, strict=True)]
    network = combine(sources, settings) if len(sources) > 1 else networks[0]
    # Plots can show the expression data only if every run used the same, and it covers the genes.
    study_file = studies.pop() if len(studies) == 1 else None
    if study_file and load_study(work.here.store, study_file).problem.genes != network.genes:
        study_file = None
    placement = Placement(analysis.project_id, analysis.user_id, request.name or " + ".join(names)[:200], study_file)

    def commit(session: Session) -> None:
        made = save_network(session, network, placement)
        session.get_one(Analysis, analysis.id).result_network_id = made.id

    return commit


def _still_there(session: Session, model: type[Row], key: str) -> Row:
    row = session.get(model, key)
    if row is None:
        raise InputError("A network or file that this needs was deleted or read again before the work began.")
    return row


def _table(work: Work, reading: ParsedUpload, kind: Kind) -> Table:
    check_reading(reading, kind)
    return load_table(work.here.store, reading)
