"""Resources as they were read, kept beside the downloads so that each is parsed once and not in every run."""

import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from regloom import __version__, io
from regloom.core import codec
from regloom.io.output_files import replacing
from regloom.io.reading import read
from regloom.io.tables import TYPES, Kind, Table

FOLDER = ".parsed"


def read_resource(path: Path, kind: Kind, checksum: str) -> Table:
    """What `read` gives for a file with this checksum. A copy that cannot be loaded or kept only costs time."""
    key = hashlib.sha256(f"{checksum} {_readers()}".encode()).hexdigest()[:32]
    copy = path.parent / FOLDER / f"{path.name}.{kind}.{key}"
    with suppress(Exception):  # The archive checks its own sums, and damage can raise almost anything.
        return codec.load(TYPES[kind], copy)
    table = read(path, kind)
    with suppress(OSError):
        copy.parent.mkdir(exist_ok=True)
        for outdated in copy.parent.glob(f"{path.name}.{kind}.*"):
            outdated.unlink(missing_ok=True)
        with replacing(copy) as draft:
            codec.save(table, draft)
    return table


@cache
def _readers() -> str:
    """The release, and when its readers last changed, since a checkout changes them between releases."""
    changed = max((file.stat().st_mtime_ns for file in Path(io.__file__).parent.rglob("*.py")), default=0)
    return f"{__version__} {changed}"
