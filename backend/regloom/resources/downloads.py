"""The folder of downloaded resources. A file is fetched only on request, and kept only if it is whole and readable."""

import codecs
import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

import platformdirs
from tqdm import tqdm

from regloom.core.errors import InputError
from regloom.core.record import ResourceUse
from regloom.io.inspection import summarise
from regloom.io.output_files import replacing
from regloom.io.reading import read
from regloom.io.tables import GenomicFile
from regloom.resources.catalogue import NOT_FOR_COMMERCIAL_USE, RESOURCES, Resource
from regloom.resources.transfer import Progress, copy

_FEWEST_ENTRIES = 3
_PAGE_START = 4096
"""Bytes within which a web page has its first tag, even after the blank lines that templates leave."""


@dataclass(frozen=True)
class Downloads:
    folder: Path
    mirror: str | None = None
    """An address or a folder that holds each resource under its `file` name. No publisher is then asked."""
    allowed: bool = True
    commercial: bool = False
    """The work is commercial, so resources that forbid that are refused, even if they are here."""

    @classmethod
    def configured(cls, data_dir: Path | None = None) -> Self:
        """As the environment says. The command line and a server on the same machine share the folder."""
        data_dir = data_dir or Path(os.environ.get("REGLOOM_DATA_DIR") or platformdirs.user_data_path("regloom"))
        return cls(
            data_dir.expanduser() / "resources",
            mirror=os.environ.get("REGLOOM_RESOURCES_URL") or None,
            allowed=_is_on("REGLOOM_RESOURCES_DOWNLOADS", "true"),
            commercial=_is_on("REGLOOM_RESOURCES_COMMERCIAL", "false"),
        )

    def forbids(self, resource: Resource) -> bool:
        return self.commercial and resource.noncommercial

    def obstacle(self, resource: Resource) -> str:
        """Fetch the resource if it is not here yet. Why that failed, or "" if it did not."""
        try:
            self.get(resource)
        except InputError as error:
            return str(error)
        return ""

    def path(self, resource: Resource) -> Path:
        return self.folder / resource.file

    def get(self, resource: Resource, progress: Progress | None = None, *, again: bool = False) -> Path:
        """The resource's file, fetched if it is not here yet. Without `progress`, a terminal shows a bar."""
        path = self.path(resource)
        if self.forbids(resource):
            raise InputError(NOT_FOR_COMMERCIAL_USE)
        # Release 0.2.0 kept some web pages in place of their files.
        if path.is_file() and not again and not _is_web_page(path):
            return path
        if resource.made_from:
            from regloom.resources import scanning  # It brings numba, and a scan is done only once.

            with _shown(resource, progress) as report:
                scanning.scan(resource.made_from, self.get, path, lambda share: report(round(100 * share), 100))
            return path
        address = f"{self.mirror.rstrip('/')}/{resource.file}" if self.mirror else resource.url
        try:
            if not self.allowed:
                raise InputError("Downloads are turned off here.")
            self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.folder.mkdir(exist_ok=True)
            with replacing(path) as draft, _shown(resource, progress) as report:
                copy(address, draft, report)
                # A mirror's keeper chooses what it holds. The record has the checksum either way.
                _check(draft, resource, None if self.mirror else resource.md5)
        except InputError as error:
            raise InputError(
                f"Could not get {resource.name} from {_without_password(address)}. {error} You can download "
                f"{resource.url} yourself, and give that file as an input."
            ) from None
        return path

    def provenance(self, path: Path) -> ResourceUse | None:
        """What the record says of a file, if it is one of this folder's."""
        for resource in RESOURCES.values():
            if path.name == resource.file and path.is_file() and path.resolve() == self.path(resource).resolve():
                about = resource.model_dump(include=set(ResourceUse.model_fields))
                return ResourceUse(**about, date=datetime.fromtimestamp(path.stat().st_mtime, UTC).date().isoformat())
        return None


def _is_on(setting: str, default: str) -> bool:
    return (os.environ.get(setting) or default).lower() in ("true", "1", "yes", "on")


def located(source: Any) -> Any:
    """The file of the resource that an input names, unless a file has that name. Any other input as it is."""
    if isinstance(source, str | os.PathLike) and str(source) in RESOURCES and not Path(source).exists():
        return Downloads.configured().get(RESOURCES[str(source)])
    return source


@contextmanager
def _shown(resource: Resource, progress: Progress | None) -> Iterator[Progress]:
    unit = "%" if resource.made_from else "B"
    with tqdm(desc=resource.name, unit=unit, unit_scale=True, leave=False, disable=bool(progress) or None) as bar:

        def advance(done: int, total: int | None) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield progress or advance


def _is_web_page(path: Path) -> bool:
    """No resource is markup, and a page may open with a doctype, a comment or any tag."""
    with path.open("rb") as file:
        return file.read(_PAGE_START).removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"<")


def _check(path: Path, resource: Resource, md5: str | None) -> None:
    if md5 and hashlib.md5(path.read_bytes(), usedforsecurity=False).hexdigest() != md5:
        raise InputError("What came does not have the checksum that its publisher states.")
    if _is_web_page(path):
        raise InputError("What came is a web page, not the file.")
    table = read(path, resource.kind, name="What came cannot be read")
    if isinstance(table, GenomicFile):  # No message can pass for one of these.
        return
    summary = summarise(table)
    # A server's apology could pass for a few names, but has spaces between them.
    spaced = b" " in path.read_bytes()[:20] if resource.kind == "regulators" else table.understood.separator == "space"
    if spaced or (summary.edges or summary.rows or summary.genes or 0) < _FEWEST_ENTRIES:
        raise InputError("What came is a message, not the table.")


def _without_password(address: str) -> str:
    parts = urlsplit(address)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl() if "@" in parts.netloc else address
