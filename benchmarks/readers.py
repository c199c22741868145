"""Reading speed and memory beside pandas.read_csv, on generated files.

python benchmarks/readers.py [--only WORD]

Each reading is a fresh process on one thread. Time is CPU time without imports; memory is the process's peak.
"""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from harness import ONE_THREAD, print_table

_TIMED = """
import json, re, sys, time
{setup}
path, start = sys.argv[1], time.process_time()
{code}
peak = re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
print(json.dumps([time.process_time() - start, int(peak) / 1024]))
"""


def matrix(genes: int, samples: int, *, counts: bool = False, r_style: bool = False) -> Iterator[str]:
    """A few hundred distinct rows, repeated under new names, which parse as slowly as all different ones."""
    rng = np.random.default_rng(0)
    values = rng.lognormal(3, 2, (200, samples))
    mark, quote = (",", '"') if r_style else ("\t", "")
    rows = [mark.join(f"{value:.0f}" if counts else f"{value:.4f}" for value in row) for row in values.tolist()]
    yield mark.join(f"{quote}{name}{quote}" for name in ("gene", *(f"sample_{n}" for n in range(samples)))) + "\n"
    for gene in range(genes):
        yield f"{quote}ENSG{gene:011d}{quote}{mark}{rows[gene % len(rows)]}\n"


def string_links(rows: int, proteins: int = 20_000) -> Iterator[str]:
    """As in STRING, rows are grouped by their first protein, and each pair comes twice."""
    rng = np.random.default_rng(0)
    names = np.array([f"9606.ENSP{number:011d} " for number in rng.permutation(proteins)], dtype=object)
    steps = rng.choice(np.arange(1, proteins // 2), rows // proteins // 2, replace=False)
    scores = np.array([f"{score}\n" for score in 150 + rng.geometric(0.008, len(steps)) % 850] * 2, dtype=object)
    yield "protein1 protein2 combined_score\n"
    for first, name in enumerate(names):
        partners = names[(first + np.concatenate([steps, -steps])) % proteins]
        yield name + name.join(partners + scores)


@dataclass(frozen=True)
class Case:
    title: str
    lines: Callable[[], Iterator[str]]
    kind: str = "expression"
    pandas_options: str = "sep='\\t', index_col=0"
    compressed: bool = False


CASES = (
    Case("TSV, 20,000 x 100", partial(matrix, 20_000, 100)),
    Case("TSV, 20,000 x 1,000", partial(matrix, 20_000, 1_000)),
    Case("TSV, 200,000 x 1,000", partial(matrix, 200_000, 1_000)),
    Case("Counts, gzip, 60,000 x 24", partial(matrix, 60_000, 24, counts=True), compressed=True),
    Case("Counts, 20,000 x 1,000", partial(matrix, 20_000, 1_000, counts=True)),
    Case("R's quoted CSV, 20,000 x 200", partial(matrix, 20_000, 200, r_style=True), pandas_options="index_col=0"),
    Case("Wide, 500 x 30,000", partial(matrix, 500, 30_000, counts=True)),
    Case("STRING, 1.4 million rows", partial(string_links, 1_400_000), "ppi", "sep=' '"),
    Case("STRING, 14 million rows", partial(string_links, 14_000_000), "ppi", "sep=' '"),
)


def timed(setup: str, code: str, path: Path) -> list[float]:
    """CPU seconds and peak megabytes."""
    command = [sys.executable, "-c", _TIMED.format(setup=setup, code=code), str(path)]
    done = subprocess.run(command, env=os.environ | ONE_THREAD, stdout=subprocess.PIPE, check=True)
    return list(json.loads(done.stdout))


def compare(case: Case) -> list[object]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / ("table.gz" if case.compressed else "table.txt")
        with gzip.open(path, "wt") if case.compressed else path.open("w") as file:
            file.writelines(case.lines())
        seconds, peak = timed("from regloom.io.reading import read", f"read(path, '{case.kind}')", path)
        theirs, their_peak = timed("import pandas", f"pandas.read_csv(path, {case.pandas_options})", path)
        return [case.title, path.stat().st_size / 2**20, seconds, theirs, seconds / theirs, peak, their_peak]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", default=[""], metavar="WORD", help="the cases with this in their title")
    words = parser.parse_args().only
    print_table(
        ("File", "MB", "regloom (s)", "pandas (s)", "Ratio", "regloom (MB)", "pandas (MB)"),
        (compare(case) for case in CASES if any(word in case.title for word in words)),
    )


if __name__ == "__main__":
    main()
