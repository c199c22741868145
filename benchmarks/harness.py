"""What every benchmark needs: timing, generated and public inputs, peers, and a table."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np

from regloom.core.context import Context
from regloom.core.problem import Design, Problem
from regloom.engines.base import Engine, Result
from regloom.engines.execution import execute
from regloom.pipeline.goals import parse_options
from regloom.pipeline.running import prepare_files

PEERS = Path(__file__).parent / ".peers"
Row = tuple[object, ...]
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


@dataclass(frozen=True)
class Shape:
    genes: int
    samples: int
    regulators: int | None = None
    sparse: bool = False

    def __str__(self) -> str:
        return f"{self.genes:,} x {self.samples:,}" + (f", {self.regulators:,}" if self.regulators else "")


SHAPES = (
    Shape(100, 100),
    Shape(2_000, 300, 200),
    Shape(20_000, 24, 1_600),
    Shape(20_000, 500, 1_600),
    Shape(20_000, 100),
    Shape(3_000, 30_000, 300, sparse=True),
)


@dataclass(frozen=True)
class Measurement:
    cpu: float
    wall: float
    peak_bytes: int = 0
    value: Any = None
    timed_out: bool = False
    """The times are then those spent until it was stopped."""


def measure(function: Callable[[], Any], *, repeats: int = 1, memory: bool = False) -> Measurement:
    """The least time of some calls. `memory` adds a traced call, for the peak of what Python and NumPy allocate."""
    cpu = wall = float("inf")
    for _ in range(repeats):
        cpu_start, wall_start = time.process_time(), time.perf_counter()
        value = function()
        cpu, wall = min(cpu, time.process_time() - cpu_start), min(wall, time.perf_counter() - wall_start)
    peak = 0
    if memory:
        tracemalloc.start()
        function()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return Measurement(cpu, wall, peak, value)


_MEASURED = """
import resource, subprocess, sys
seconds = int(sys.argv[1])
limit = lambda: resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
code = subprocess.run(sys.argv[2:], stdout=sys.stderr, preexec_fn=limit).returncode
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(code, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""
"""A child's peak memory starts at its parent's, so a small process stands between."""


def run_regloom(
    python: str | Path, *arguments: object, most_cpu: int = 600, environment: Mapping[str, str] | None = None
) -> Measurement:
    """The whole process of a command, in the release that this Python has. The value is its error, or ""."""
    command = [python, "-c", "import sys; from regloom.cli import main; sys.exit(main())", *arguments]
    variables = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | dict(environment or {})
    started = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", _MEASURED, str(most_cpu), *map(str, command)],
        env=variables,
        capture_output=True,
        text=True,
        check=True,
    )
    code, cpu, kilobytes = map(float, done.stdout.split())
    error = (done.stderr.strip().splitlines() or ["stopped"])[-1] if code else ""
    return Measurement(cpu, time.perf_counter() - started, int(kilobytes) * 1024, error, cpu >= most_cpu - 1)


def run_engine(engine: Engine[Any], problem: Problem, threads: int = 1, **settings: Any) -> Result:
    return execute(engine.plan(problem, engine.settings(**settings)), Context(threads=threads))


def generate(shape: Shape, seed: int = 0) -> Problem:
    """Genes that follow two regulators each and a few global factors, as real expression does."""
    rng = np.random.default_rng(seed)
    n_drivers = shape.regulators or max(shape.genes // 10, 2)
    values = rng.standard_normal((shape.genes, shape.samples), dtype=np.float32)
    loadings = 0.6 * rng.standard_normal((shape.genes, 10)) / np.arange(1, 11)
    values += loadings.astype(np.float32) @ rng.standard_normal((10, shape.samples), dtype=np.float32)
    for gene in range(1, shape.genes):
        parents = rng.integers(min(gene, n_drivers), size=2)
        values[gene] += (rng.choice([-1, 1], 2) * rng.uniform(0.3, 0.8, 2)) @ values[parents]
        values[gene] /= values[gene].std()
    if shape.sparse:
        for row in values:
            row[:] = np.log1p(rng.poisson(np.exp(row - 2.5)))
    order = rng.permutation(shape.genes)
    regulators = np.flatnonzero(order < (shape.regulators or shape.genes))
    genes = tuple(f"G{gene:05d}" for gene in range(shape.genes))
    return Problem(values[order], genes, regulators, Design.independent(shape.samples))


def load_problem(folder: Path, *, sheet: bool = True) -> Problem:
    """Prepare a folder's expression.tsv.gz as a default run would, with regulators.txt and samples.tsv if present."""
    files = {"expression": "expression.tsv.gz", "regulators": "regulators.txt"}
    files |= {"samples": "samples.tsv"} if sheet else {}
    sources = {role: folder / name for role, name in files.items() if (folder / name).exists()}
    study = prepare_files(sources, {}, parse_options()).study
    assert study
    return study.problem


_PEER_SCRIPTS = {
    "r": """
x <- matrix(readBin("values", "double", {samples} * {genes}), {samples}, {genes})
colnames(x) <- paste0("G", seq_len({genes}))
regulators <- scan("regulators", quiet = TRUE) + 1
result <- 0
{setup}
spent <- system.time({{ {code} }})
writeLines(paste0("[", spent[[1]] + spent[[2]], ",", spent[[3]], "]"), "times")
writeBin(as.double(result), "result")
""",
    "python": """
import pathlib, time, numpy as np
x = np.fromfile("values").reshape({genes}, {samples}).T
regulators = np.loadtxt("regulators", dtype=int, ndmin=1)
result = 0
{setup}
_start = time.process_time(), time.perf_counter()
{code}
pathlib.Path("times").write_text(str([time.process_time() - _start[0], time.perf_counter() - _start[1]]))
np.asarray(result, dtype=float).tofile("result")
""",
}
_PEER_SCRIPTS["inferelator"] = _PEER_SCRIPTS["python"]
_PEER_PROGRAMS = {
    "r": PEERS / "r/bin/Rscript",
    **{name: PEERS / name / "bin/python" for name in ("python", "inferelator")},
}


def run_peer(
    language: Literal["r", "python", "inferelator"],
    code: str,
    problem: Problem,
    *,
    setup: str = "",
    timeout: float = 300,
) -> Measurement:
    """Time `code` on one thread, after the untimed `setup`.

    Both see `x` (samples x genes) and `regulators` (its columns, as the language counts them). Numbers assigned to
    `result` come back, flattened, as the measurement's value.
    """
    program = _PEER_PROGRAMS[language]
    if not program.exists():
        raise SystemExit("The peers are not installed: run benchmarks/peers/install.sh")
    script = _PEER_SCRIPTS[language].format(genes=problem.n_genes, samples=problem.n_samples, setup=setup, code=code)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        problem.values.astype(np.float64).tofile(folder / "values")
        np.savetxt(folder / "regulators", problem.regulators, fmt="%d")
        (folder / "script").write_text(script)
        before = os.times()
        try:
            subprocess.run(
                [program.absolute(), "script"],
                cwd=folder,
                env=os.environ | ONE_THREAD,
                stdout=subprocess.DEVNULL,
                timeout=timeout,
                check=True,
            )
        except subprocess.TimeoutExpired:
            return Measurement(os.times().children_user - before.children_user, timeout, timed_out=True)
        cpu, wall = json.loads((folder / "times").read_text())
        return Measurement(cpu, wall, value=np.fromfile(folder / "result"))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print Markdown, each row as soon as it is measured."""
    print(f"\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(map(_cell, row))} |", flush=True)


def print_parts(
    description: str | None,
    parts: Mapping[str, tuple[Callable[..., Iterable[Row]], Sequence[str]]],
    arguments: Callable[[Path, Path], Sequence[object]] = lambda data, resources: (data, resources),
) -> None:
    """The command line of a script that takes DATA RESOURCES [PART ...]. A part is a table's rows and its header."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("resources", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    args = parser.parse_args()
    for name in args.parts or parts:
        part, header = parts[name]
        print_table(header, part(*arguments(args.data, args.resources)))


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return str(value)
