"""`regloom worker`."""

from argparse import ArgumentParser, Namespace

from regloom.cli.installation import add_data_dir, opened
from regloom.core.errors import InputError
from regloom.server.migrate import migrate
from regloom.server.operations.logs import start_logging
from regloom_worker.celery_worker import run_worker


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="long jobs to do at once (default: 1)")
    parser.add_argument("--threads", type=int, metavar="N", help="of each job (default: the cores, shared among jobs)")
    add_data_dir(parser)


def run(args: Namespace) -> None:
    if not 1 <= args.jobs <= 64:
        raise InputError("--jobs must be from 1 to 64.")
    with opened(args, threads=args.threads) as here:
        if not here.settings.broker_url:
            raise InputError("A worker needs REGLOOM_BROKER_URL. Without it, `regloom serve` does its own jobs.")
        start_logging(here.settings)
        migrate(here)
        run_worker(here, here.settings.broker_url, args.jobs)
