"""`regloom example`: files to try the other commands on."""

import argparse
from pathlib import Path

from regloom.core.errors import InputError
from regloom.resources.example import DEFAULT_EXAMPLE, EXAMPLES, write_example


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="a new or empty folder")
    described = "; ".join(f"{name}: {summary}" for name, summary in EXAMPLES.items())
    parser.add_argument("--name", choices=EXAMPLES, default=DEFAULT_EXAMPLE, help=described)


def run(args: argparse.Namespace) -> None:
    if args.folder.exists() and any(args.folder.iterdir()):
        raise InputError(f"The folder {args.folder} is not empty. Name a new one, so that nothing is overwritten.")
    for path in write_example(args.folder, args.name).values():
        print(path)
