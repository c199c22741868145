"""`regloom worker`."""

import socket
from argparse import ArgumentParser, Namespace

from sqlalchemy.exc import DBAPIError

from regloom.cli.installation import add_data_dir, opened
from regloom.core.errors import InputError
from regloom.server.installation import Installation
from regloom.server.jobs.workers import reporting_workers
from regloom.server.migrate import migrate
from regloom.server.operations.logs import start_logging
from regloom_worker.celery_worker import run_worker


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="long jobs to do at once (default: 1)")
    parser.add_argument("--threads", type=int, metavar="N", help="of each job (default: the cores, shared among jobs)")
    parser.add_argument(
        "--check", action="store_true", help="start nothing, and fail unless a worker runs on this host"
    )
    add_data_dir(parser)


def run(args: Namespace) -> None:
    if not 1 <= args.jobs <= 64:
        raise InputError("--jobs must be from 1 to 64.")
    with opened(args, threads=args.threads) as here:
        if args.check:
            return _check(here)
        if not here.settings.broker_url:
            raise InputError("A worker needs REGLOOM_BROKER_URL. Without it, `regloom serve` does its own jobs.")
        start_logging(here.settings)
        migrate(here)
        return run_worker(here, here.settings.broker_url, args.jobs)


def _check(here: Installation) -> None:
    host = socket.gethostname()
    try:
        with here.sessions() as session:
            workers = [each for each in reporting_workers(session) if each.name.partition(":")[0] == host]
    except DBAPIError as error:
        raise InputError(f"The database {here.engine.url} cannot be used: {error.orig}") from error
    if not workers:
        raise InputError(f"No worker is running on {host}.")
    if all(worker.problem for worker in workers):
        raise InputError(f"The worker on {host} {workers[0].problem}.")
