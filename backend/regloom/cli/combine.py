"""`regloom combine`: one ranking from several edge tables."""

import argparse
from pathlib import Path

from regloom.analysis.combining import CombiningSettings, NamedNetwork, combine
from regloom.analysis.importing import imported
from regloom.cli.arguments import add_flags, description, given_flags, typed
from regloom.cli.outputs import OUTPUT_HELP, add_edge_flags, print_summary, write_network
from regloom.cli.progress import progress_bar, writing_bar
from regloom.core.errors import InputError
from regloom.core.stages import READING, begin_stage
from regloom.core.validation import validated
from regloom.io import writers
from regloom.io.options import ReadOptions
from regloom.io.output_files import check_outputs
from regloom.io.reading import read_edges
from regloom.pipeline.loading import described

_FLAGS = ("by", "max_q", "max_edges")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("networks", type=Path, nargs="+", metavar="EDGES.tsv", help="two or more rankings, from regloom or other tools")
    add("-o", "--output", type=Path, required=True, metavar="OUT.tsv", help=OUTPUT_HELP)
    add_edge_flags(parser)
    add("--independent", action="store_true", help=description(CombiningSettings.model_fields["independent"]))
    add_flags(parser, CombiningSettings, _FLAGS)
    add("--record", type=Path, metavar="RUN.json", help="write the inputs, the rule and the notices here")


def run(args: argparse.Namespace) -> None:
    flags = typed(CombiningSettings, given_flags(args, _FLAGS)) | {"independent": args.independent}
    settings = validated(CombiningSettings, flags, "combine")
    if len({path.resolve() for path in args.networks}) < len(args.networks):
        raise InputError("A network is named twice, which would count its evidence twice.")
    check_outputs([(args.output, writers.SUFFIXES), (args.record, ())], args.networks)
    with progress_bar("combine", stage=READING):
        sources = [_source(path) for path in args.networks]
        begin_stage("Ranking the edges")
        network = combine(sources, settings)
    with writing_bar("combine", args.output):
        written = write_network(network, args.output, args.record, args.selected_only)
    print_summary(network, args.output, written)


def _source(path: Path) -> NamedNetwork:
    return NamedNetwork(path.name, imported(read_edges(path), [described("edges", path, ReadOptions())]))
