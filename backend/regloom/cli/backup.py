"""`regloom backup`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from regloom.cli.installation import add_data_dir, opened
from regloom.cli.progress import progress_bar
from regloom.core.errors import InputError
from regloom.server.operations.backup import back_up


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("archive", type=Path, metavar="ARCHIVE.tar", help="the file to write; it must not exist")
    add_data_dir(parser)


def run(args: Namespace) -> None:
    if args.archive.exists():
        raise InputError(f"{args.archive} already exists. Choose another name.")
    with opened(args) as here:
        with progress_bar("backup", stage="Copying the database"):
            back_up(here, args.archive)
        print(f"Backed up {here.engine.url} and {here.store.folder} to {args.archive}")
