"""Networks by this checkout against another release: python benchmarks/releases.py PYTHON DATA REGULATORS [CASE...]

PYTHON is the interpreter in which the other release is installed. DATA has the folder pbmc3k, and REGULATORS lists the
human transcription factors. Each case is one process on one thread, from files to the table of edges. The two
releases take turns, and each counts with its quickest run.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
from scipy import sparse

from activity import Files, write_copies
from harness import ONE_THREAD, Row, Shape, generate, print_table, run_regloom

CASES = ("cells", "redrawn", "genome", "hidden", "small")
SHAPES = {"genome": Shape(20_000, 500, 1_600), "hidden": Shape(20_000, 500, 1_600), "small": Shape(20_000, 24, 1_600)}
KNOWN_EDGES = 40_000


def write_genome(shape: Shape, folder: Path, *, hidden: bool = False) -> None:
    """A generated matrix, its regulators, and edges that fit it: a gene's closest regulator, and one at random.

    With `hidden`, the list names other genes than the drivers. The default then takes the steps that an organism needs.
    """
    problem, rng = generate(shape), np.random.default_rng(0)
    if hidden:
        problem = replace(problem, regulators=np.sort(rng.permutation(shape.genes)[: len(problem.regulators)]))
    genes, samples = pd.Index(problem.genes, name="gene"), [f"S{sample:05}" for sample in range(shape.samples)]
    pd.DataFrame((8 + problem.values).round(3), genes, samples).to_csv(folder / "expression.tsv", sep="\t")
    (folder / "regulators.txt").write_text("\n".join(genes[problem.regulators]))
    correlations = problem.standardised @ problem.standardised[problem.regulators].T
    correlations[problem.regulators, np.arange(len(problem.regulators))] = 0
    places = np.append(correlations.argmax(axis=1), rng.integers(len(problem.regulators), size=KNOWN_EDGES // 2))
    edges = {"regulator": genes[problem.regulators[places]], "target": np.resize(genes, len(places))}
    pd.DataFrame(edges).to_csv(folder / "known.tsv", sep="\t", index=False)


def redraw(path: Path) -> None:
    """Give copies of cells their own barcodes and Poisson noise, so that no factor takes them for replicates."""
    cells, rng = anndata.read_h5ad(path), np.random.default_rng(0)
    counts = rng.poisson(cells.X.data).astype(np.float32)
    cells.X = sparse.csr_matrix((counts, cells.X.indices, cells.X.indptr), cells.shape)
    cells.X.eliminate_zeros()
    cells.obs_names = ["".join(bases) for bases in rng.choice(list("ACGT"), (len(cells), 16))]
    cells.write_h5ad(path)


def infer(python: Path | str, folder: Path, *words: object) -> tuple[float, float]:
    """CPU seconds and peak MB."""
    done = run_regloom(python, "infer", *words, "--threads", 1, "-q", "-o", folder / "out.tsv", environment=ONE_THREAD)
    if done.value:
        raise SystemExit(done.value)
    return done.cpu, done.peak_bytes / 1e6


def compare(options: argparse.Namespace, folder: Path) -> Iterator[Row]:
    def both(title: str, *words: object) -> tuple[str, float, float, float, float, float]:
        turns = [
            [infer(each, folder, *words) for each in (options.python, sys.executable)] for _ in range(options.runs)
        ]
        (theirs, their_peak), (ours, our_peak) = map(min, zip(*turns, strict=True))
        return title, theirs, ours, theirs / ours, their_peak, our_peak

    files = folder / "expression.tsv", "--regulators", folder / "regulators.txt"
    known = folder / "known.tsv"
    # Neither release should be timed while it compiles its kernels.
    write_genome(Shape(300, 40, 30), folder)
    both("", *files, "--prior", known)
    for case in options.cases:
        if case in ("cells", "redrawn"):
            write_copies(Files(options.data, options.data), folder / "cells.h5ad", 10)
            if case == "redrawn":
                redraw(folder / "cells.h5ad")
            yield both(f"{case}: 27,000 cells", folder / "cells.h5ad", "--regulators", options.regulators)
            continue
        write_genome(SHAPES[case], folder, hidden=case == "hidden")
        yield (alone := both(f"{case}: {SHAPES[case]}", *files))
        title, theirs, ours, *rest = both("With a prior", *files, "--prior", known)
        yield title, _added(theirs, alone[1]), _added(ours, alone[2]), *rest
        ours, peak = min(infer(sys.executable, folder, *files, "--evidence", known) for _ in range(options.runs))
        yield "With evidence", "", _added(ours, alone[2]), "", "", peak


def _added(seconds: float, alone: float) -> str:
    return f"{seconds:.1f} ({seconds / alone - 1:+.0%})"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", type=Path, help="the other release's interpreter")
    parser.add_argument("data", type=Path, help="the folder of public data sets")
    parser.add_argument("regulators", type=Path, help="a list of human transcription factors")
    parser.add_argument("cases", nargs="*", default=CASES, help=f"any of {', '.join(CASES)}; default: all")
    parser.add_argument("--runs", type=int, default=3)
    with tempfile.TemporaryDirectory() as scratch:
        header = ("Network", "Other release, CPU s", "This one", "Ratio", "Other release, peak MB", "This one")
        print_table(header, compare(parser.parse_args(), Path(scratch)))
