"""`regloom serve`."""

import os
import sys
import webbrowser
from argparse import ArgumentParser, Namespace
from threading import Thread

from regloom.cli.installation import add_data_dir, opened
from regloom.core.errors import InputError
from regloom.server.accounts.users import find_user
from regloom.server.guards import is_loopback
from regloom.server.installation import Installation
from regloom.server.migrate import migrate
from regloom.server.models import LOCAL_NAME
from regloom.server.operations.logs import start_logging
from regloom.server.serving import listen, serve


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="any but the default needs REGLOOM_AUTH=accounts")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes a free one")
    parser.add_argument("--no-browser", action="store_true", help="do not open the page, as is done on a desktop")
    add_data_dir(parser)


def run(args: Namespace) -> None:
    with opened(args) as here:
        if not is_loopback(args.host):
            _require_login(here, args.host)
        # First, so that a server which is still running on this port does not have its database migrated.
        with listen(args.host, args.port) as listener:
            migrate(here)
            start_logging(here.settings)
            host = f"[{args.host}]" if ":" in args.host else args.host
            address = f"http://{host}:{listener.getsockname()[1]}"
            print(f"regloom is at {address}, with its data in {here.settings.data_dir}", flush=True)
            with here.sessions() as session:
                if here.settings.auth == "accounts" and find_user(session, LOCAL_NAME):
                    print("There is no administrator yet. Run: regloom users add NAME --admin", flush=True)
            if not args.no_browser and is_loopback(args.host) and _is_at_a_desktop():
                # The port is already open, so the browser waits for the first answer.
                Thread(target=webbrowser.open, args=[address], daemon=True).start()
            serve(here, listener)


def _is_at_a_desktop() -> bool:
    """Whether a person started this from a terminal on the machine's own screen."""
    has_screen = sys.platform in ("darwin", "win32") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    return has_screen and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ


def _require_login(here: Installation, host: str) -> None:
    if here.settings.auth == "local":
        migrate(here)  # It turns login on if there are accounts.
    if here.settings.auth == "local":
        raise InputError(f"On {host}, others could reach a server with no login. Set REGLOOM_AUTH=accounts.")
