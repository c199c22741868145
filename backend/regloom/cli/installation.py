"""What the commands that work on a server's data share."""

from argparse import ArgumentParser, Namespace
from contextlib import AbstractContextManager, closing
from pathlib import Path

from regloom.server.installation import Installation
from regloom.server.settings import read_settings


def add_data_dir(parser: ArgumentParser) -> None:
    words = "where files are kept (default: REGLOOM_DATA_DIR, or your user data folder)"
    parser.add_argument("--data-dir", type=Path, metavar="DIR", help=words)


def opened(args: Namespace, **settings: object) -> AbstractContextManager[Installation]:
    return closing(Installation(read_settings(data_dir=args.data_dir, **settings)))
