"""`regloom combine`: one ranking from several edge tables."""

import argparse
import hashlib
import sys
from pathlib import Path

from regloom.analysis.combining import CombiningSettings, Source, combine
from regloom.analysis.importing import imported
from regloom.cli.arguments import add_flags, check_output, description, given_flags, typed
from regloom.core.errors import InputError
from regloom.core.record import InputFile
from regloom.formats import exports
from regloom.formats.reading import read_edges
from regloom.pipeline.options import validated

_FLAGS = ("by", "max_q", "max_edges")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("networks", type=Path, nargs="+", metavar="EDGES.tsv", help="two or more rankings, from regloom or other tools")
    add("-o", "--output", type=Path, required=True, metavar="OUT.tsv", help="the combined table, or - to print it")
    add("--independent", action="store_true", help=description(CombiningSettings.model_fields["independent"]))
    add_flags(parser, CombiningSettings, _FLAGS)
    add("--record", type=Path, metavar="RUN.json", help="write the inputs, the rule and the notices here")


def run(args: argparse.Namespace) -> None:
    flags = typed(CombiningSettings, given_flags(args, _FLAGS)) | {"independent": args.independent}
    settings = validated(CombiningSettings, flags, "combine")
    if len({path.resolve() for path in args.networks}) < len(args.networks):
        raise InputError("A network is named twice, which would count its evidence twice.")
    if args.record and args.record.resolve() == args.output.resolve():
        raise InputError("The edges and the record each need a file of their own.")
    for path in filter(None, (args.output, args.record)):
        check_output(path, args.networks)
    network = combine([_source(path) for path in args.networks], settings)
    if str(args.output) == "-":
        exports.write(network, "tsv", sys.stdout.buffer)
    else:
        exports.save(network, args.output)
    record = network.record
    if args.record:
        args.record.write_text(record.model_dump_json(indent=2) + "\n", encoding="utf-8")
    notices = (f"{notice.level}: {notice.message}" for notice in record.notices)
    print(*notices, record.verdict.headline, record.verdict.detail, sep="\n", file=sys.stderr)


def _source(path: Path) -> Source:
    table = read_edges(path)
    with path.open("rb") as file:
        origin = InputFile(role="edges", name=path.name, sha256=hashlib.file_digest(file, "sha256").hexdigest())
    return Source(path.name, imported(table, [origin]))
