"""What a job's function is given, and what it hands back."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy.orm import Session

from regloom.server.installation import Installation
from regloom.server.models import Job

Commit = Callable[[Session], None]
"""Writes a job's result, in the transaction that marks it done. It is called again if the database drops out."""


@dataclass(frozen=True)
class Work:
    here: Installation
    job: Job
    scratch: Path
    """An empty folder, removed when the job ends, from which `store.stage` takes files."""
    threads: int
    progress: Callable[[float], None]
