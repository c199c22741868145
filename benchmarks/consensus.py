"""Speed of the default run and of boost: python benchmarks/consensus.py [--data FOLDER] [PART...]"""

import argparse
import resource
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from harness import SHAPES, Shape, generate, load_problem, measure, print_table, run_engine, run_peer
from regloom.core.context import Context
from regloom.core.problem import Design, Problem
from regloom.engines import boost
from regloom.engines.execution import execute
from regloom.engines.registry import ENGINES

Row = tuple[object, ...]

DEFAULT = ENGINES["consensus"]
GENOME = Shape(20_000, 500, 1_600)
ARBORETO = """
from arboreto.core import RF_KWARGS, SGBM_KWARGS, infer_partial_network
names, matrix = [str(gene) for gene in regulators], x[:, regulators]
targets = np.random.default_rng(0).choice(x.shape[1], {n_targets}, replace=False)
"""
FIT = "for gene in targets: infer_partial_network({model}, matrix, names, str(gene), x[:, gene], seed=0)"
PEERS = {"GRNBoost2": ("'GBM', SGBM_KWARGS", 40), "GENIE3": ("'RF', RF_KWARGS", 3)}
"""Each one's model, and how many random targets it is timed on."""


def warm_up() -> None:
    run_engine(DEFAULT, generate(Shape(60, 40, 10)))


def peer_seconds(problem: Problem, model: str, n_targets: int) -> float:
    timed = run_peer(
        "python", FIT.format(model=model), problem, setup=ARBORETO.format(n_targets=n_targets), timeout=900
    )
    return timed.cpu * problem.n_genes / n_targets


def steady_states(folder: Path) -> Problem:
    """Without the sample sheet, which the peers cannot use."""
    problem = load_problem(folder)
    return replace(problem, design=Design.independent(problem.n_samples))


def peers(data: Path | None) -> Iterator[Row]:
    real = {name: partial(steady_states, data / name) for name in ("bsubtilis", "dream5-3")} if data else {}
    for name, load in (real | {str(GENOME): partial(generate, GENOME)}).items():
        problem = load()
        grnboost, genie = (peer_seconds(problem, *peer) for peer in PEERS.values())
        for engine in boost.ENGINE, DEFAULT:
            seconds = measure(partial(run_engine, engine, problem)).cpu
            yield name, engine.name, seconds, grnboost, grnboost / seconds, genie, genie / seconds


def time_shape(shape: Shape) -> Row:
    problem = generate(shape)
    plan = DEFAULT.plan(problem, DEFAULT.settings())
    parts = [plan.seconds, *(task.seconds for task in plan.tasks)]
    timed = measure(partial(run_engine, DEFAULT, problem))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return shape, timed.cpu, sum(parts), peak, max(parts) / sum(parts)


def shapes(_: Path | None) -> Iterator[Row]:
    for shape in SHAPES:
        # A process of its own gives each shape its own peak memory.
        with ProcessPoolExecutor(1) as pool:
            yield pool.submit(time_shape, shape).result()


def scaling(_: Path | None) -> Iterator[Row]:
    base, *larger = Shape(2_000, 300, 200), Shape(20_000, 300, 200), Shape(2_000, 3_000, 200)
    seconds = {shape: measure(partial(run_engine, DEFAULT, generate(shape))).cpu for shape in (base, *larger)}
    for shape in larger:
        yield f"{shape} against {base}", seconds[shape], seconds[base], seconds[shape] / seconds[base]


def threads(_: Path | None) -> Iterator[Row]:
    shape = Shape(10_000, 300, 800)
    problem = generate(shape)
    one, two = (measure(partial(run_engine, DEFAULT, problem, count)).wall for count in (1, 2))
    yield shape, one, two, one / two


def screening(_: Path | None) -> Iterator[Row]:
    problem = generate(Shape(3_000, 300, 400))
    plan = DEFAULT.plan(problem, DEFAULT.settings())
    everything = problem.n_genes * len(problem.regulators)
    shortcuts = {
        "boost's shortlist": [partial(run_engine, boost.ENGINE, problem, **each) for each in ({}, {"shortlist": 400})],
        "The members' lists": [partial(execute, plan, each) for each in (Context(), Context(max_edges=everything))],
    }
    for name, runs in shortcuts.items():
        timed = [measure(run) for run in runs]
        best = [each.value.edges.best(problem.n_genes) for each in timed]
        shared = np.intersect1d(*(edges.regulator * problem.n_genes + edges.target for edges in best))
        yield name, timed[0].cpu, timed[1].cpu, len(shared) / problem.n_genes


PARTS = {
    peers: ("Data", "Method", "CPU s", "GRNBoost2 CPU s", "Ratio", "GENIE3 CPU s", "Ratio"),
    shapes: ("Genes x samples, regulators", "CPU s", "Estimate", "Peak GB", "Largest task's share"),
    scaling: ("Shape", "CPU s", "Base CPU s", "Ratio"),
    threads: ("Shape", "One thread, wall s", "Two threads", "Ratio"),
    screening: ("Shortcut", "CPU s", "Without it", "Share of the best edges in common"),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(part.__name__ for part in PARTS)}; default: all")
    parser.add_argument("--data", type=Path, help="the folder of public data sets")
    options = parser.parse_args()
    warm_up()
    for part, header in PARTS.items():
        if part.__name__ in options.parts or not options.parts:
            print_table(header, part(options.data))
