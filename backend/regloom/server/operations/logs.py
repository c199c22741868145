"""Logs: one JSON object a line for a collector, or plain lines for a terminal."""

import logging
import sys

from pythonjsonlogger.json import JsonFormatter

from regloom.server.settings import Settings


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    plain = settings.log_format == "text" or (settings.log_format is None and sys.stderr.isatty())
    if plain:
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
    else:
        names = {"levelname": "level", "name": "logger"}
        handler.setFormatter(JsonFormatter("%(levelname)s %(name)s %(message)s", rename_fields=names, timestamp=True))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    # A person at a terminal wants the address and any trouble, and not a line a request.
    for name in ("regloom", "regloom_worker"):
        logging.getLogger(name).setLevel(logging.WARNING if plain and settings.auth == "local" else logging.INFO)
