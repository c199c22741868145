"""A resource that is made here: an organism's targets, from a scan of its genome for JASPAR's motifs."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from regloom.cistrome.settings import BindingSettings
from regloom.cistrome.workflow import BindingInputs, File, make
from regloom.core.context import Context, available_cores
from regloom.core.errors import InputError
from regloom.io.output_files import write_file
from regloom.io.reading import read
from regloom.resources.catalogue import RESOURCES, Resource, ScanInputs

Fetch = Callable[[Resource, Callable[[int, int | None], None]], Path]
"""Gets a resource, telling the bytes so far and their total."""

_SPANS = {"motifs": (0, 0.01), "annotation": (0.01, 0.1), "genome": (0.1, 0.5), "id_map": (0.5, 0.53)}
_LAST_SPAN = (0.53, 0.55)
"""The part of the progress bar that each download takes. The scan has the rest."""


def scan(made_from: ScanInputs, fetch: Fetch, path: Path, progress: Callable[[float], None]) -> None:
    resources = made_from.model_dump(exclude_none=True)
    context = Context(threads=available_cores(), progress=progress)

    def fetched(role: str) -> Path:
        advance = context.span(*_SPANS.get(role, _LAST_SPAN)).progress
        return fetch(RESOURCES[resources[role]], lambda done, total: advance(min(1, done / (total or 2**30))))

    files = {role: File(fetched(role), resources[role]) for role in ("motifs", "annotation", "genome")}
    names: dict[str, Any] = {}
    for role in ("id_map", "orthologs"):
        if role in resources:
            with suppress(InputError):  # They only credit a few more motifs to genes, and a run tells of their absence.
                names[role] = read(fetched(role), role)
    inputs = BindingInputs([files["motifs"]], genome=files["genome"], annotation=files["annotation"], **names)
    write_file(path, make(inputs, BindingSettings(), context.span(_LAST_SPAN[1], 1)).text())
