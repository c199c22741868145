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
    here = Installation(read_settings())
    start_logging(here.settings)
    supervisor = Supervisor(here, slots=1)
    try:
        supervisor.poll(quick_only=False)
        for _ in range(QUICK_SLOTS):
            supervisor.poll(quick_only=True)
        while os.read(sys.stdin.fileno(), 4096):
            supervisor.wake()
    finally:
        supervisor.close()


if __name__ == "__main__":
    main()
