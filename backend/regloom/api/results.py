"""What the results of all goals share, and the one way in which Python starts a run."""

import os
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Self

from regloom.core.context import Progress
from regloom.core.network import Network
from regloom.core.record import Record
from regloom.core.validation import thread_count
from regloom.pipeline.goals import Prepared
from regloom.pipeline.loading import ReadingOptions, Sources
from regloom.pipeline.methods_text import citations, methods_paragraph
from regloom.pipeline.options import RunOptions
from regloom.pipeline.running import prepare_inputs, read_files, run
from regloom.prepare.inputs import Inputs


@dataclass(frozen=True, repr=False)
class RunResult(ABC):
    network: Network
    """The ranked edges. It carries the tables and the record."""

    suffixes: ClassVar[tuple[str, ...]]
    """Of the files that `write` can make."""

    @classmethod
    def run(
        cls, sources: Sources, reading: ReadingOptions, options: RunOptions, threads: int | None, progress: Progress
    ) -> Self:
        threads, started = thread_count(threads), time.perf_counter()
        inputs = cls._held(read_files(sources, reading, options), sources, options)
        reading_time = {"read": time.perf_counter() - started}
        prepared, kept = prepare_inputs(inputs, options), cls._kept_input(sources, inputs)
        del inputs  # The matrix as read can be as large as the prepared one.
        network = run(prepared.plan(), options, threads=threads, progress=progress)
        return cls._of(network.with_timings({**reading_time, **prepared.timings}), prepared, kept)

    @staticmethod
    def _held(inputs: Inputs, sources: Sources, options: RunOptions) -> Inputs:
        """The inputs in the form in which the run holds them."""
        return inputs

    @staticmethod
    def _kept_input(sources: Sources, inputs: Inputs) -> object:
        """What the result needs of the data as it was read."""
        return None

    @classmethod
    @abstractmethod
    def _of(cls, network: Network, prepared: Prepared, kept_input: object) -> Self: ...

    @property
    def record(self) -> Record:
        return self.network.record

    @property
    def methods(self) -> str:
        """A paragraph for a paper, followed by its references."""
        return "\n".join([methods_paragraph(self.record), "", *citations(self.record)])

    @abstractmethod
    def report(self) -> str: ...

    @abstractmethod
    def write(self, path: str | os.PathLike[str]) -> None: ...
