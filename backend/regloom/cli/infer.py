"""`regloom infer`: from files to an edge table."""

import argparse
import sys
import textwrap
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from regloom.api.inference import infer, read_gene_sets
from regloom.cli.arguments import (
    add_input_flags,
    add_preparation_flags,
    add_reading_flags,
    add_threads_flag,
    choices,
    description,
    given_inputs,
    given_preparation,
    given_reading,
    input_paths,
    split_pair,
    typed,
)
from regloom.cli.outputs import OUTPUT_HELP, add_edge_flags, dry_run, print_summary, write_network
from regloom.cli.progress import progress_bar, tell_beside_bar, writing_bar
from regloom.cli.resources import print_offer
from regloom.core.errors import InputError
from regloom.core.kernels import on_compiling
from regloom.engines.registry import DEFAULT_METHOD, ENGINES
from regloom.io import writers
from regloom.io.output_files import check_outputs, write_file
from regloom.pipeline.goals import parse_options
from regloom.prepare.settings import Preparation
from regloom.resources import organisms
from regloom.resources.catalogue import RESOURCES

_COMPILING = "Compiling for this machine, which takes some seconds. Later runs skip this."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s EXPRESSION -o EDGES.tsv [options]"
    # Listing the methods' settings imports every engine, which only --help should wait for.
    parser.format_help = partial(_help, parser.format_help)  # type: ignore[method-assign]
    add = parser.add_argument
    add("expression", type=Path, metavar="EXPRESSION", help="the matrix, in any supported format")
    add("-o", "--output", type=Path, metavar="EDGES.tsv", help=OUTPUT_HELP)
    add_edge_flags(parser)
    add("--method", metavar="NAME", help=f"{', '.join(ENGINES)} (default: {DEFAULT_METHOD})")
    add_input_flags(parser, "infer")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="a setting of the method (listed below)")
    add("--seed", type=int, metavar="N", help="the random seed (default: 0)")
    add_threads_flag(parser)
    add("--max-edges", type=int, metavar="N", help="how many edges to rank (default: 100,000)")
    add("--record", type=Path, metavar="RUN.json", help="write inputs, steps, settings and notices here")
    add("--report", type=Path, metavar="FILE.html", help="write a page with the figure, regulons, modules and methods")
    add("--gene-sets", metavar="FILE", help="for the report's enrichment: a GMT file, or a name such as human-hallmark")
    add("--trajectories", type=Path, metavar="FILE", help="write the denoised time courses here")
    add("--dry-run", action="store_true", help="show the preparation and an estimate, and stop")
    add("-q", "--quiet", action="store_true", help="print only errors")
    add_reading_flags(parser, "For the matrix, unless a flag concerns interactions or groups. Try them with `inspect`.")
    add_preparation_flags(parser, Preparation.model_fields)


def run(args: argparse.Namespace) -> None:
    sources = given_inputs(args, "infer")
    method = parse_options(method=args.method).method
    if method not in ENGINES:
        raise InputError(f"{method} is no method of inference. Use the command `regloom {method}`.")
    request: dict[str, Any] = {
        "method": method,
        "settings": typed(ENGINES[method].settings, dict(split_pair(pair, "--set") for pair in args.set)),
        "preparation": given_preparation(args, Preparation.model_fields),
        "seed": args.seed,
        "max_edges": args.max_edges,
    }
    if args.dry_run:
        dry_run(sources, given_reading(args), parse_options(**request), quiet=args.quiet)
        return
    if args.output is None:
        raise InputError("Say where to write the edges: -o EDGES.tsv, or -o - to print them.")
    outputs = [(args.output, writers.SUFFIXES), (args.record, ()), (args.report, ("html",))]
    outputs.append((args.trajectories, writers.TABLE_SUFFIXES))
    check_outputs(outputs, input_paths(args))
    gene_sets = _gene_sets(args)
    tell_once = cache(lambda: None if args.quiet else tell_beside_bar(_COMPILING))
    with progress_bar(method, quiet=args.quiet) as progress, on_compiling(tell_once):
        result = infer(
            **sources,
            **request,
            reading=given_reading(args),
            threads=args.threads,
            progress=progress,
        )
    with writing_bar(method, args.output, quiet=args.quiet):
        written = write_network(result.network, args.output, args.record, args.selected_only, input_paths(args))
    if not args.quiet:
        print_summary(result.network, args.output, written)
        if not sources.keys() & {"regulators", "prior", "resources"}:
            print_offer(organisms.organism_of(result.network.genes, result.network.symbols), sys.stderr)
    if args.report:
        with progress_bar(method, quiet=args.quiet):
            write_file(args.report, [result.report(f"The network of {args.expression.name}", gene_sets).encode()])
    if args.trajectories:
        with writing_bar(method, args.trajectories, quiet=args.quiet):
            writers.save_table(result.trajectories, args.trajectories)


def _gene_sets(args: argparse.Namespace) -> str | None:
    """Those given, read before the run so that a fault costs no wait, or else the organism's own."""
    if args.gene_sets and not args.report:
        raise InputError("--gene-sets is for the report's enrichment. Add --report FILE.html.")
    if args.gene_sets:
        read_gene_sets(args.gene_sets)
        return str(args.gene_sets)
    hallmark = f"{args.resources}-hallmark".lower()
    return hallmark if hallmark in RESOURCES else None


def _help(flags: Callable[[], str]) -> str:
    lines = [flags(), "methods, and their settings for --set:"]
    for engine in ENGINES.values():
        lines += [
            "",
            *textwrap.wrap(f"{engine.name}: {engine.summary}", 100, initial_indent="  ", subsequent_indent="  "),
        ]
        for name, default in engine.settings().model_dump(mode="json").items():
            field = engine.settings.model_fields[name]
            others = [choice for choice in choices(field) if choice != default]
            shown = "|".join([str(default).lower() if default not in (None, []) else "...", *others])
            entry = f"{name}={shown}  {description(field)}"
            lines += textwrap.wrap(entry, 100, initial_indent="    ", subsequent_indent="        ")
    return "\n".join([*lines, ""])
