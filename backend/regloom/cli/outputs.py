"""What the commands write: a network's files, and the lines that sum it up."""

import sys
from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np

from regloom.core.errors import InputError
from regloom.core.network import Network
from regloom.core.record import Notice
from regloom.core.words import shortened
from regloom.io import writers

_LEADERS = 5
OUTPUT_HELP = f"the edge table, or - to print it; the suffix picks {', '.join(writers.SUFFIXES)}, and .gz compresses"


def check_outputs(outputs: Iterable[Path | None], inputs: Collection[Path]) -> None:
    paths = [path for path in outputs if path is not None]
    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError("Two outputs have the same name. Each needs a file of its own.")
    for path in paths:
        _check_output(path, inputs)


def _check_output(path: Path, inputs: Iterable[Path]) -> None:
    """Refuse, before any work, a path that cannot be written or that would destroy an input."""
    if path.is_dir():
        raise InputError(f"Cannot write {path}: it is a folder.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: the folder {path.parent} does not exist.")
    if path.is_file() and any(source.exists() and path.samefile(source) for source in inputs):
        raise InputError(f"Writing {path} would overwrite an input file. Choose another name.")


def write_network(network: Network, edges: Path, record: Path | None) -> None:
    if str(edges) == "-":
        sys.stdout.buffer.writelines(writers.stream(network, "tsv"))
    else:
        writers.save(network, edges)
    if record:
        record.write_text(network.record.model_dump_json(indent=2) + "\n", encoding="utf-8")


def print_summary(network: Network, edges: Path) -> None:
    record = network.record
    lines = [*map(notice_line, record.notices), record.verdict.headline, record.verdict.detail, *_leaders(network)]
    lines.append(f"Wrote {record.edges:,} ranked edges" + ("." if str(edges) == "-" else f" to {edges}."))
    print(*lines, sep="\n", file=sys.stderr)


def _leaders(network: Network) -> list[str]:
    selected = network.edges.take(network.edges.selected)
    counts = np.bincount(np.append(selected.regulator, selected.target[~selected.directed]))
    best = np.argsort(-counts, kind="stable")[: min(_LEADERS, np.count_nonzero(counts))]
    names = ", ".join(f"{shortened(network.labels[gene])} ({counts[gene]:,})" for gene in best)
    return [f"Most selected targets: {names}."] if names else []


def notice_line(notice: Notice) -> str:
    return f"{'warning' if notice.level == 'warning' else 'note'}: {notice.message}"
