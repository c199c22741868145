"""`regloom.binding` and its result."""

import io
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from regloom.cistrome import workflow
from regloom.cistrome.settings import BindingSettings
from regloom.cistrome.table import BindingTable
from regloom.cistrome.workflow import BindingInputs, File
from regloom.core.context import Context, Progress, ignore_progress
from regloom.core.errors import InputError
from regloom.core.record import Notice
from regloom.core.validation import thread_count, validated
from regloom.io.output_files import format_of, write_file
from regloom.io.reading import read
from regloom.io.tables import IdMap, Kind, Orthologs
from regloom.resources.downloads import located

if TYPE_CHECKING:
    import pandas as pd

FilePath = str | os.PathLike[str]
SUFFIXES = ("tsv", "csv")


@dataclass(frozen=True, repr=False)
class Binding:
    """The likely targets of regulators. Give it as `evidence` to `regloom.activity` or `regloom.infer`."""

    evidence: BindingTable

    @property
    def summary(self) -> str:
        return self.evidence.summary

    @property
    def notices(self) -> tuple[Notice, ...]:
        return self.evidence.notices

    @cached_property
    def table(self) -> "pd.DataFrame":
        """A row for each regulator and target, as `write` has them."""
        import pandas as pd

        text = io.BytesIO(bytes(self))
        return pd.read_csv(text, sep="\t", dtype=str, keep_default_na=False).astype({"weight": float})

    def write(self, path: FilePath) -> None:
        """As .tsv or .csv, and compressed if .gz follows."""
        path = Path(path).expanduser()
        write_file(path, self.evidence.text("," if format_of(path, SUFFIXES) == "csv" else "\t"))

    def __bytes__(self) -> bytes:
        return b"".join(self.evidence.text())

    def __repr__(self) -> str:
        return f"<Binding: {len(self.evidence):,} pairs of {len(self.evidence.regulons):,} regulators>"


def binding(
    *,
    motifs: FilePath | Sequence[FilePath] = (),
    promoters: FilePath | None = None,
    genome: FilePath | None = None,
    annotation: FilePath | None = None,
    regions: FilePath | None = None,
    peaks: Mapping[str, FilePath | Sequence[FilePath]] | None = None,
    id_map: Any = None,
    orthologs: Any = None,
    threads: int | None = None,
    progress: Progress = ignore_progress,
    **settings: Any,
) -> Binding:
    """Find the likely targets of regulators, from their motifs or from their ChIP-seq peaks.

    Give `motifs` with `promoters`, or with a `genome` and its `annotation` and perhaps open `regions`. Or give `peaks`,
    as one or several files for each regulator, with an `annotation`. A file is a path or the name of a resource.
    `id_map` and `orthologs` help to credit motifs to the organism's genes. The `settings` are `upstream`, `downstream`,
    `targets`, `skip_masked`, `half_distance` and `force`.
    """
    chosen = validated(BindingSettings, settings, "binding")
    if not isinstance(peaks, Mapping | None):
        raise InputError("peaks gives each regulator's file, as in {'NR3C1': 'peaks.bed'}.")
    single = {"promoters": promoters, "genome": genome, "annotation": annotation, "regions": regions}
    given = single | {"motifs": motifs, "peaks": peaks}
    workflow.check_combination((name for name, files in given.items() if files), chosen)  # Before any download.
    inputs = BindingInputs(
        motifs=_files(motifs),
        peaks=[(regulator, file) for regulator, files in (peaks or {}).items() for file in _files(files)],
        id_map=cast(IdMap | None, _table(id_map, "id_map")),
        orthologs=cast(Orthologs | None, _table(orthologs, "orthologs")),
        **{name: _file(path) for name, path in single.items() if path},
    )
    return Binding(workflow.make(inputs, chosen, Context(threads=thread_count(threads), progress=progress)))


def _file(path: FilePath) -> File:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"Motifs, sequences, annotations and peaks are given as paths, not as {type(path).__name__}.")
    found = Path(located(path))
    return File(found, found.name or str(path))


def _files(paths: FilePath | Sequence[FilePath]) -> list[File]:
    return [_file(path) for path in (paths if isinstance(paths, list | tuple) else [cast(FilePath, paths)])]


def _table(source: Any, kind: Kind) -> object:
    return None if source is None else read(located(source), kind)
