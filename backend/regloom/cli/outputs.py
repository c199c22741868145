"""What the commands write: a network's files, and the lines that sum it up."""

import argparse
import os
import sys
import time
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from regloom.cli.notes import warnings_last
from regloom.cli.progress import progress_bar
from regloom.core.network import Network
from regloom.core.record import Record
from regloom.core.words import counted, shortened
from regloom.io import writers
from regloom.io.output_files import write_file
from regloom.pipeline.loading import ReadingOptions, Sources
from regloom.pipeline.options import RunOptions
from regloom.pipeline.running import prepare_files
from regloom.quality.result import SampleQuality

_SHOWN_SAMPLES = 24
_LEADERS = 5
OUTPUT_HELP = f"the edge table, or - to print it; the suffix picks {', '.join(writers.SUFFIXES)}, and .gz compresses"

_KERNEL_SECONDS = 0.5
"""To load the compiled kernels, which a dry run does not."""


def add_edge_flags(parser: argparse.ArgumentParser) -> None:
    """--selected-only and --all-edges, which set `selected_only`."""
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--selected-only",
        action="store_const",
        const=True,
        help="write only the selected edges (default for SIF and GMT)",
    )
    add("--all-edges", action="store_const", const=False, dest="selected_only", help="write the whole ranking")


def write_network(
    network: Network, edges: Path, record: Path | None, selected_only: bool | None = None, inputs: Iterable[Path] = ()
) -> int:
    """Write the edges, to standard output if their path is -, and the record. Gives the number of edges written."""
    if str(edges) == "-":
        rows = writers.rows_to_write(network, "tsv", selected_only)
        sys.stdout.buffer.writelines(writers.stream(network, "tsv", rows))
        count = len(rows)
    else:
        count = writers.save(network, edges, selected_only)
    if record:
        write_record(network.record, record, inputs)
    return count


def write_record(record: Record, path: Path, inputs: Iterable[Path]) -> None:
    here, parents = path.parent.resolve(), (file.parent.resolve() for file in inputs if file.exists())
    folders = {os.path.relpath(one, here) if one.drive == here.drive else str(one) for one in parents}
    placed = record.model_copy(update={"folders": tuple(sorted(Path(one).as_posix() for one in folders))})
    write_file(path, [placed.model_dump_json(indent=2).encode() + b"\n"])


def print_summary(network: Network, edges: Path, written: int) -> None:
    record = network.record
    lines = [*warnings_last(record.notices), record.verdict.headline, record.verdict.detail, *_leaders(network)]
    place = "" if str(edges) == "-" else f" to {edges}"
    if written == record.edges:
        lines.append(f"Wrote {counted(written, 'ranked edge')}{place}.")
    else:
        lines.append(
            f"Wrote {counted(written, 'selected edge')}{place}. --all-edges writes all {record.edges:,} ranked."
        )
    print(*lines, sep="\n", file=sys.stderr)


def dry_run(sources: Sources, reading: ReadingOptions, options: RunOptions, *, quiet: bool) -> None:
    """Print the preparation, the notices, any contrasts, and the expected time and memory."""
    with progress_bar("dry run", quiet=quiet):
        prepared = prepare_files(sources, reading, options)
        plan = prepared.plan()
    for step in prepared.steps:
        print(f"{step.genes:>9,} x {step.samples:<7,} {step.description}")
    for match in prepared.matches:
        which = f"{match.role} ({shortened(match.name)})" if match.name not in ("", match.role) else match.role
        print(f"{which}: {match.matched:,} of {match.total:,} matched ({match.rule})")
    for line in warnings_last((*prepared.notices, *plan.notices)):
        print(line)
    if prepared.quality:
        print(*_quality_lines(prepared.quality), sep="\n")
    for contrast in prepared.contrasts:
        sizes = f": {contrast.replicates}" if contrast.n_case else ""
        print(f"contrast {shortened(contrast.name)}{sizes}")
    # A real run would also start, read and prepare, as this one just has.
    seconds = time.process_time() + _KERNEL_SECONDS + plan.total_seconds
    print(f"Expect about {max(1, seconds):,.0f} s on one core and {plan.memory / 1e9:.1f} GB of memory.")


def _quality_lines(quality: SampleQuality) -> list[str]:
    """A table of the samples. Of many, it has the flagged ones and then the least like their groups."""
    rows = quality.tables()["quality"].frame
    if len(rows) > _SHOWN_SAMPLES:
        rows = rows.sort_values(["flags", "correlation"], ascending=[False, True]).head(_SHOWN_SAMPLES)
    shown = ["sample", "group", "depth", "genes_detected", "correlation", "PC1", "PC2", "sex", "flags"]
    whole, decimal = "{:,.0f}".format, "{:.3f}".format
    formats = {"sample": shortened, "group": shortened, "depth": whole, "genes_detected": whole, "correlation": decimal}
    filled = rows.filter(shown).loc[:, lambda table: (table.notna() & (table != "")).any()]
    return str(filled.to_string(index=False, formatters=formats, float_format="{:.1f}".format, na_rep="")).splitlines()


def _leaders(network: Network) -> list[str]:
    counts = np.bincount(network.edges.both_ways(network.edges.selected).regulator)
    best = np.argsort(-counts, kind="stable")[: min(_LEADERS, np.count_nonzero(counts))]
    names = ", ".join(f"{shortened(network.labels[gene])} ({counts[gene]:,})" for gene in best)
    return [f"Most selected targets: {names}."] if names else []
