"""Speed of pmi, ggm, correlation and mi: python benchmarks/classic.py peers|shapes|scaling"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from harness import SHAPES, Shape, generate, load_problem, measure, print_table, run_engine, run_peer

from regloom.core.errors import InputError
from regloom.core.problem import Problem
from regloom.engines.registry import ENGINES

Row = tuple[object, ...]
Variant = tuple[str, dict[str, object]]

VARIANTS: list[Variant] = [
    ("ggm", {}),
    ("ggm", {"estimator": "glasso"}),
    ("pmi", {}),
    ("pmi", {"estimator": "binned"}),
    ("correlation", {}),
    ("correlation", {"measure": "spearman", "correction": "clr"}),
    ("mi", {"correction": "clr"}),
    ("mi", {"correction": "aracne"}),
]
GENENET = "network.test.edges(ggm.estimate.pcor(x, verbose = FALSE), plot = FALSE, verbose = FALSE)"
RACES = [
    (("ggm", {}), 1000, "GeneNet", "r", "suppressMessages(library(GeneNet))", GENENET),
    (("pmi", {}), 1000, "GeneNet", "r", "suppressMessages(library(GeneNet))", GENENET),
    (
        ("pmi", {}),
        100,
        "causal-learn PC",
        "python",
        "from causallearn.search.ConstraintBased.PC import pc",
        "pc(x, show_progress=False)",
    ),
    (
        ("ggm", {"estimator": "glasso", "penalty": 0.1}),
        1000,
        "glasso",
        "r",
        "library(glasso)",
        "glasso(cor(x), 0.1, thr = 1e-4, penalize.diagonal = FALSE)",
    ),
    (("mi", {"correction": "clr"}), 1000, "parmigene", "r", "library(parmigene)", "clr(knnmi.all(t(x)))"),
    (("mi", {"correction": "aracne"}), 1000, "parmigene", "r", "library(parmigene)", "aracne.m(knnmi.all(t(x)), 0)"),
]


def label(variant: Variant) -> str:
    return " ".join([f"`{variant[0]}`", *(f"{name}={value}" for name, value in variant[1].items())])


def timed(variant: Variant, problem: Problem, threads: int = 1, **options):
    """Each call gets a fresh problem, so that standardising is timed too."""
    engine = partial(run_engine, ENGINES[variant[0]], threads=threads, **variant[1])
    engine(generate(Shape(30, 100)))
    return measure(lambda: engine(replace(problem)), **options)


def sliced(problem: Problem, n_genes: int, n_samples: int) -> Problem:
    rng = np.random.default_rng(0)
    rows, columns = rng.permutation(problem.n_genes)[:n_genes], rng.permutation(problem.n_samples)[:n_samples]
    return replace(generate(Shape(len(rows), len(columns))), values=problem.values[np.ix_(rows, columns)])


def peers(source: Problem, timeout: float) -> Iterator[Row]:
    for variant, n_genes, peer, language, setup, code in RACES:
        problem = sliced(source, n_genes, 500)
        ours = timed(variant, problem, repeats=3).cpu
        theirs = run_peer(language, code, problem, setup=setup, timeout=timeout)
        bound = "over " * theirs.timed_out
        yield label(variant), n_genes, ours, peer, f"{bound}{theirs.cpu:.1f}", f"{bound}{theirs.cpu / ours:.0f}x"


def shapes() -> Iterator[Row]:
    for shape in SHAPES:
        problem = generate(shape)
        for name, settings in VARIANTS:
            try:
                plan = ENGINES[name].plan(problem, ENGINES[name].settings(**settings))
            except InputError:
                yield shape, label((name, settings)), "refused", "", "", ""
                continue
            spent = timed((name, settings), problem, memory=True)
            yield shape, label((name, settings)), spent.cpu, plan.seconds, spent.peak_bytes / 1e6, plan.memory / 1e6


def scaling() -> Iterator[Row]:
    sizes = Shape(2_000, 500, 400), Shape(20_000, 500, 400), Shape(2_000, 5_000, 400), Shape(20_000, 500, 1_600)
    *problems, large = map(generate, sizes)
    for variant in VARIANTS:
        if variant[1].get("estimator") != "glasso":
            base, targets, samples = (timed(variant, problem).cpu for problem in problems)
            one, two = (timed(variant, large, threads).wall for threads in (1, 2))
            yield label(variant), targets / base, samples / base, one / two


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topic", choices=["peers", "shapes", "scaling"])
    parser.add_argument("--data", type=Path, help="a benchmark folder to slice for the peers, not generated genes")
    parser.add_argument("--timeout", type=float, default=600, help="seconds to allow a peer")
    args = parser.parse_args()
    if args.topic == "peers":
        source = load_problem(args.data) if args.data else generate(Shape(1000, 500))
        print_table(["Engine", "Genes", "CPU s", "Peer", "Its CPU s", "Speed-up"], peers(source, args.timeout))
    elif args.topic == "shapes":
        print_table(["Shape", "Engine", "CPU s", "Estimate", "Peak MB", "Estimate"], shapes())
    else:
        print_table(["Engine", "Time, 10x targets", "Time, 10x samples", "Speed-up, two threads"], scaling())


if __name__ == "__main__":
    main()
