"""The scan that makes a dataset's file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from regloom.cistrome.settings import BindingSettings
from regloom.cistrome.workflow import BindingInputs, File, make
from regloom.core.context import Context
from regloom.core.errors import InputError
from regloom.core.record import Model, Notice
from regloom.io.output_files import write_file
from regloom.io.tables import Kind
from regloom.server.datasets.tables import check_reading, load_table
from regloom.server.jobs.work import Work
from regloom.server.models import ParsedUpload

_SCANNING = 0.9
"""Of the job's time. The rest is for reading the table."""
KINDS: Mapping[str, Kind] = {
    "motifs": "motifs",
    "promoters": "sequences",
    "genome": "sequences",
    "annotation": "annotation",
    "regions": "peaks",
    "peaks": "peaks",
    "id_map": "id_map",
    "orthologs": "orthologs",
}
"""The kind of dataset that each input takes."""
PAYLOAD_KEY = "binding"


class Source(Model):
    role: str
    id: str
    """A dataset's in a request, and its reading's in the job."""
    regulator: str = ""


class BindingJob(Model):
    sources: list[Source]
    settings: BindingSettings


def is_binding(work: Work) -> bool:
    return PAYLOAD_KEY in work.job.payload


def write_evidence(work: Work, path: Path) -> tuple[Notice, ...]:
    """Write the table, and give what there is to say of it."""
    job, store = BindingJob.model_validate(work.job.payload[PAYLOAD_KEY]), work.here.store
    inputs: dict[str, Any] = {"motifs": [], "peaks": []}
    for source in job.sources:
        with work.here.sessions() as session:
            reading = session.get(ParsedUpload, source.id)
        if reading is not None:
            check_reading(reading, KINDS[source.role])
        if reading is None or reading.source_file is None:
            raise InputError(f"The file given as {source.role} has been deleted or read anew. Start again.")
        file = File(store.path(reading.source_file), reading.filename)
        if source.role in ("motifs", "peaks"):
            inputs[source.role].append((source.regulator, file) if source.regulator else file)
        else:
            inputs[source.role] = load_table(store, reading) if source.role in ("id_map", "orthologs") else file
    context = Context(threads=work.threads, progress=work.progress).span(0, _SCANNING)
    table = make(BindingInputs(**inputs), job.settings, context)
    write_file(path, table.text())
    return Notice(code="binding", message=table.summary), *table.notices
