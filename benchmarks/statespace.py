"""Speed and accuracy of statespace: python benchmarks/statespace.py [DATA] [--only peers|accuracy|shapes]"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import regloom
from harness import Row, Shape, generate, load_problem, measure, print_table, run_engine, run_peer
from regloom.core.context import Context
from regloom.core.problem import Design, Problem
from regloom.engines.statespace import ENGINE
from regloom.engines.statespace.em import Dynamics, maximise
from regloom.engines.statespace.engine import prepare_course
from regloom.engines.statespace.fitting import choose_candidates
from regloom.engines.statespace.joint import JointSmoother

COURSES = (
    *(f"dream4-ts{size}-{index}" for size in (100, 10) for index in (1, 2, 3)),
    *("irma-on", "sos-ronen", "arth800", "spellman-800", "spellman"),
)
SHAPES = (
    (Shape(20, 180), 12),
    (Shape(100, 210), 10),
    (Shape(1_000, 600, 100), 20),
    (Shape(5_000, 24), 2),
    (Shape(20_000, 12, 1_600), 2),
)
"""Each with its number of series."""
TIMED_TARGETS = 3

PYKALMAN = """
from pykalman import KalmanFilter
x = (x - x.mean(0)) / x.std(0)
fitted = ["transition_matrices", "transition_covariance", "observation_covariance"]
model = KalmanFilter(n_dim_state=x.shape[1], n_dim_obs=x.shape[1], em_vars=fitted)
"""
FOREST = f"""
for target in range({TIMED_TARGETS}):
    RandomForestRegressor(1000, max_features="sqrt").fit(x[now], x[later, target] - 0.5 * x[now, target])
"""


def as_course(shape: Shape, n_series: int) -> Problem:
    series, time = np.divmod(np.arange(shape.samples), shape.samples // n_series)
    return replace(generate(shape), design=replace(Design.independent(shape.samples), series=series, time=1.0 * time))


def iteration_seconds(problem: Problem) -> float:
    """One E step and one M step of the joint filter, over the candidates that a default run would choose."""
    course, genes = prepare_course(problem, ENGINE.settings()), np.arange(problem.n_genes)
    candidates = choose_candidates(course, genes, course.edge_odds(genes, course.learn_prior(Context()), Context()))
    smoother = JointSmoother(course.timeline, course.data, problem.regulators, sigmoid=False)
    start, penalties = Dynamics.unregulated(candidates.sources), candidates.penalties(course, 1)
    return measure(lambda: maximise(smoother, start, smoother.smooth(start), penalties), repeats=10).cpu


def peers(problem: Problem) -> Iterator[Row]:
    ours = iteration_seconds(problem)
    theirs = run_peer("python", "model.em(x, n_iter=2)", problem, setup=PYKALMAN).cpu / 2
    yield "an EM iteration", ours, "pykalman", theirs, theirs / ours

    order = np.lexsort((problem.design.time, problem.design.series))
    moves = np.diff(problem.design.series[order]) == 0
    setup = "from sklearn.ensemble import RandomForestRegressor\n"
    setup += f"now, later = {order[:-1][moves].tolist()}, {order[1:][moves].tolist()}"
    ours = measure(partial(run_engine, ENGINE, problem), repeats=2).cpu
    theirs = run_peer("python", FOREST, problem, setup=setup).cpu * problem.n_genes / TIMED_TARGETS
    yield "a default run", ours, f"dynGENIE3's forests, scaled from {TIMED_TARGETS} targets", theirs, theirs / ours


def accuracy(data: Path) -> Iterator[Row]:
    for name in COURSES:
        folder = data / name
        listed = folder / "regulators.txt"
        inputs: dict[str, Any] = {"samples": folder / "samples.tsv", "regulators": listed if listed.exists() else None}
        run = measure(partial(regloom.infer, folder / "expression.tsv.gz", "statespace", threads=1, **inputs))
        record, scores = run.value.record, ("", "")
        if (folder / "gold.tsv").exists():
            found = run.value.evaluate(folder / "gold.tsv", pairs="all" if name.startswith("dream4") else "known")
            scores = f"{found.aupr:.3f}", f"{found.chance:.3f}"
        yield name, *scores, record.selected, record.fitted["held_out_error"], record.fitted["baseline_error"], run.cpu


def shapes() -> Iterator[Row]:
    for shape, n_series in SHAPES:
        problem = as_course(shape, n_series)
        plan = ENGINE.plan(problem, ENGINE.settings())
        yield shape, n_series, measure(partial(run_engine, ENGINE, problem)).cpu, plan.total_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="the folder of public data sets")
    parser.add_argument("--only", choices=["peers", "accuracy", "shapes"])
    args = parser.parse_args()
    run_engine(ENGINE, as_course(Shape(5, 20), 2))
    if args.only in (None, "peers"):
        problem = load_problem(args.data / COURSES[0]) if args.data else as_course(*SHAPES[1])
        print_table(["100 genes, 10 series of 21", "CPU s", "peer", "its CPU s", "times as fast"], peers(problem))
    if args.only in (None, "accuracy") and args.data:
        header = ["course", "AUPR", "chance", "selected", "held-out error", "without regulation", "CPU s"]
        print_table(header, accuracy(args.data))
    if args.only in (None, "shapes"):
        print_table(["genes x samples, regulators", "series", "CPU s", "estimate"], shapes())


if __name__ == "__main__":
    main()
