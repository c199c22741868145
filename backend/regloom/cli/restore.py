"""`regloom restore`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from regloom.cli.installation import add_data_dir, opened
from regloom.cli.progress import progress_bar
from regloom.server.operations.backup import restore


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("archive", type=Path, metavar="ARCHIVE.tar", help="what `regloom backup` wrote")
    add_data_dir(parser)


def run(args: Namespace) -> None:
    with opened(args) as here:
        with progress_bar("restore", stage="Checking the archive"):
            restore(here, args.archive)
        print(f"Restored {args.archive} into {here.engine.url} and {here.store.folder}")
