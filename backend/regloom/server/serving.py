"""Running the web server, with its runner or its broker."""

import gc
import signal
import socket
import tempfile
from contextlib import closing, suppress

import uvicorn

from regloom.core.errors import InputError
from regloom.server.installation import Installation
from regloom.server.jobs.dispatch import Broker, Dispatcher, Runner
from regloom.server.jobs.queue import announce_jobs


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on {host}:{port} ({error}). Choose another --port or --host.") from error


def serve(here: Installation, listener: socket.socket) -> None:
    settings = here.settings
    # Uploads wait in nameless temporary files. The system's folder for those is often small, or is memory.
    tempfile.tempdir = str(here.store.scratch_folder)
    # Otherwise each answer on a connection that is kept alive waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # uvicorn stops gracefully and then raises the signal again, which must still let the runner be closed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    here.store.mark()
    here.store.keep_reserve(settings.min_free_disk)
    dispatcher: Dispatcher = Broker(settings.broker_url) if settings.broker_url else Runner(settings)
    with closing(dispatcher), suppress(KeyboardInterrupt):
        from regloom.server.app import create_app  # Slow, so the runner starts first.

        announce_jobs(here.sessions, dispatcher.wake)
        config = uvicorn.Config(
            create_app(here, dispatcher),
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=settings.auth == "accounts",
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
        )
        config.load()
        gc.freeze()  # Otherwise full collections, which stall every request, would walk all that was imported.
        uvicorn.Server(config).run([listener])
