"""The runner that `regloom serve` starts when there is no broker. It lasts as long as its input is open."""

import os
import signal
import sys

from regloom.server.installation import Installation
from regloom.server.operations.logs import start_logging
from regloom.server.settings import read_settings
from regloom_worker.supervisor import QUICK_SLOTS, Supervisor


def main() -> None:
    # Ctrl-C reaches the whole process group. The server decides when its runner stops.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    wakings = _take_input()
    here = Installation(read_settings())
    start_logging(here.settings)
    supervisor = Supervisor(here, slots=1)
    try:
        supervisor.poll(quick_only=False)
        for _ in range(QUICK_SLOTS):
            supervisor.poll(quick_only=True)
        while os.read(wakings, 4096):
            supervisor.wake()
    finally:
        supervisor.close()


def _take_input() -> int:
    """Move standard input aside. On Windows, a child that inherits a pipe hangs while its parent reads that pipe."""
    private, empty = os.dup(0), os.open(os.devnull, os.O_RDONLY)
    os.dup2(empty, 0)
    os.close(empty)
    return private


if __name__ == "__main__":
    main()
