"""Write a file beside its place and move it there, so that a failure leaves the previous one whole."""

import gzip
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which becomes `path` if the block succeeds. A pipe or a device is written to directly."""
    if path.exists() and not path.is_file():
        yield path
        return
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(6)}.{target.name[-100:]}")
    try:
        if target.exists():
            target.open("ab").close()  # Moving a file into place would get round a write protection.
            draft.touch(0o600)
        yield draft
        with draft.open("ab") as file:
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def write_file(path: Path, chunks: Iterable[bytes]) -> None:
    """Replace a file with these bytes, compressed if its name ends in .gz."""
    with replacing(path) as draft, draft.open("wb") as file:
        if path.suffix.lower() == ".gz":
            # Without a name or a time in its header, the same table gives the same compressed bytes.
            with gzip.GzipFile("", "wb", 3, file, mtime=0) as compressed:
                compressed.writelines(chunks)
        else:
            file.writelines(chunks)
