"""How much memory this process may use: the machine's, or less in a container or a service with a limit."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

_USABLE_SHARE = 0.85
"""The rest is for the system, the web server and the worker itself."""


def usable_memory(root: Path = Path("/")) -> int:
    """Bytes that jobs may take."""
    return int(_USABLE_SHARE * min([psutil.virtual_memory().total, *_control_group_limits(root)]))


def _control_group_limits(root: Path) -> Iterator[int]:
    """Linux's limits on this process's control group and on those above it, any of which would kill a job."""
    try:
        memberships = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:
        return
    # A line is "0::/system.slice/regloom.service" in version 2, and "4:memory:/docker/3f9a" in version 1.
    for _, controllers, group in (line.split(":", 2) for line in memberships):
        if not controllers:
            mount, name = root / "sys/fs/cgroup", "memory.max"
        elif "memory" in controllers.split(","):
            mount, name = root / "sys/fs/cgroup/memory", "memory.limit_in_bytes"
        else:
            continue
        own = Path(group.lstrip("/"))
        for folder in (own, *own.parents):
            # A container sees only its own group, as the root. A group with no limit says "max".
            with suppress(OSError, ValueError):
                yield int((mount / folder / name).read_text())
