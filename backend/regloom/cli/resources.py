"""`regloom resources`: list the public files that regloom can fetch, and fetch them."""

import argparse
import json
import sys
from typing import TextIO

from regloom.core.errors import InputError
from regloom.core.words import joined
from regloom.resources import catalogue, organisms
from regloom.resources.downloads import Downloads


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [--json]\n       %(prog)s get NAME [NAME ...] [--again]"
    add = parser.add_argument
    add("action", nargs="?", choices=["get"], help="fetch resources, and print where each is")
    add("names", nargs="*", metavar="NAME", help="a resource, or an organism for all its default ones")
    add("--again", action="store_true", help="fetch it even if it is here, to get the publisher's latest")
    add("--json", action="store_true", help="list them as JSON, with addresses, licences and citations")


def run(args: argparse.Namespace) -> None:
    downloads = Downloads.configured()
    if args.action:
        _get(downloads, args.names, again=args.again)
    elif args.json:
        rows = [
            each.model_dump() | {"downloaded": downloads.path(each).is_file()} for each in catalogue.RESOURCES.values()
        ]
        print(json.dumps(rows, indent=2))
    else:
        _list(downloads)


def print_offer(organism: str | None, file: TextIO) -> None:
    if organism:
        print(organisms.hint(organism), file=file)


def _get(downloads: Downloads, names: list[str], *, again: bool) -> None:
    if not names:
        raise InputError("Say what to get: a resource such as human-collectri, or an organism such as mouse.")
    wanted = [resource for name in names for resource in catalogue.wanted(name)]
    for resource in dict.fromkeys(wanted):
        try:
            print(downloads.get(resource, again=again), flush=True)
        except InputError as error:
            is_borrowed = resource.organism not in map(str.lower, names)
            if resource.name in names or not (resource.optional or is_borrowed):
                raise
            print(f"warning: Left out {resource.name}. {error}", file=sys.stderr)


def _list(downloads: Downloads) -> None:
    print(f"{'name':<21}{'kind':<12}{'here':<6}what, and its licence")
    for each in catalogue.RESOURCES.values():
        name, here = f"{each.name}*" if each.default else each.name, "yes" if downloads.path(each).is_file() else ""
        through = f", through {each.orthologs_of} orthologs" if each.orthologs_of else ""
        print(f"{name:<21}{each.kind:<12}{here:<6}{each.title}{through}: {each.licence}")
    print("\n* is what `regloom resources get ORGANISM` fetches.")
    for name, organism in catalogue.ORGANISMS.items():
        if organism.borrows:
            print(f"For {name}, it also fetches {joined(organism.borrows)}.")
    print(f"Files are kept in {downloads.folder}.")
    print("--json gives each one's address and citation.")
