"""Speed of pmi, ggm, correlation and mi: python benchmarks/classic.py peers|shapes|scaling|screening"""

import argparse
import time
import tracemalloc
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Literal
from unittest.mock import patch

import numpy as np

from harness import SHAPES, Measurement, Row, Shape, generate, load_problem, measure, print_table, run_engine, run_peer
from regloom.core.errors import InputError
from regloom.core.network import Edges
from regloom.core.problem import Problem
from regloom.engines.registry import ENGINES

Variant = tuple[str, dict[str, object]]

VARIANTS: list[Variant] = [
    ("ggm", {}),
    ("ggm", {"given": "all"}),
    ("ggm", {"estimator": "glasso"}),
    ("pmi", {}),
    ("pmi", {"estimator": "binned"}),
    ("correlation", {}),
    ("correlation", {"measure": "spearman", "correction": "clr"}),
    ("mi", {"correction": "clr"}),
    ("mi", {"correction": "aracne"}),
]


@dataclass(frozen=True)
class Peer:
    name: str
    language: Literal["r", "python"]
    setup: str
    code: str
    genes: int = 1000
    timed_genes: int | None = None
    """Time it on this many genes, and scale by the number of pairs."""


GENENET = Peer(
    "GeneNet",
    "r",
    "suppressMessages(library(GeneNet))",
    "network.test.edges(ggm.estimate.pcor(x, verbose = FALSE), plot = FALSE, verbose = FALSE)",
)
PC = Peer(
    "causal-learn PC",
    "python",
    "from causallearn.search.ConstraintBased.PC import pc",
    "pc(x, show_progress=False)",
    100,
)
GLASSO = Peer("glasso", "r", "library(glasso)", "glasso(cor(x), 0.1, thr = 1e-4, penalize.diagonal = FALSE)")
PARMIGENE = Peer("parmigene, MI alone", "r", "library(parmigene)", "knnmi.all(t(x))", timed_genes=200)
RACES: list[tuple[Variant, Peer]] = [
    (("ggm", {}), GENENET),
    (("pmi", {}), GENENET),
    (("mi", {"correction": "clr"}), PARMIGENE),
    (("mi", {"correction": "aracne"}), PARMIGENE),
    (("ggm", {"estimator": "glasso", "penalty": 0.1}), GLASSO),
    (("pmi", {}), PC),
]


def label(variant: Variant) -> str:
    return " ".join([f"`{variant[0]}`", *(f"{name}={value}" for name, value in variant[1].items())])


def warm(variant: Variant) -> None:
    run_engine(ENGINES[variant[0]], generate(Shape(30, 100)), **variant[1])


def timed(variant: Variant, problem: Problem, threads: int = 1, **options: Any) -> Measurement:
    """Each call gets a fresh problem, so that standardising is timed too."""
    warm(variant)
    return measure(lambda: run_engine(ENGINES[variant[0]], replace(problem), threads, **variant[1]), **options)


def sliced(problem: Problem, n_genes: int, n_samples: int) -> Problem:
    rng = np.random.default_rng(0)
    rows, columns = rng.permutation(problem.n_genes)[:n_genes], rng.permutation(problem.n_samples)[:n_samples]
    return replace(generate(Shape(len(rows), len(columns))), values=problem.values[np.ix_(rows, columns)])


def peers(source: Problem, timeout: float) -> Iterator[Row]:
    @cache
    def time_peer(peer: Peer) -> Measurement:
        genes = peer.timed_genes or peer.genes
        spent = run_peer(peer.language, peer.code, sliced(source, genes, 500), setup=peer.setup, timeout=timeout)
        return replace(spent, cpu=spent.cpu * peer.genes * (peer.genes - 1) / (genes * (genes - 1)))

    for variant, peer in RACES:
        ours, theirs = timed(variant, sliced(source, peer.genes, 500), repeats=2).cpu, time_peer(peer)
        bound = "over " if theirs.timed_out else ""
        yield (
            label(variant),
            peer.genes,
            ours,
            peer.name,
            f"{bound}{theirs.cpu:.1f}",
            f"{bound}{theirs.cpu / ours:.0f}x",
        )


def shapes(variants: list[Variant]) -> Iterator[Row]:
    for shape in SHAPES:
        problem = generate(shape)
        for name, settings in variants:
            try:
                plan = ENGINES[name].plan(problem, ENGINES[name].settings(**settings))
            except InputError:
                yield shape, label((name, settings)), "refused", "", "", ""
                continue
            warm((name, settings))
            tracemalloc.start()
            spent, peak = timed((name, settings), problem), tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            yield shape, label((name, settings)), spent.cpu, plan.seconds, peak / 1e6, plan.memory / 1e6


def scaling(variants: list[Variant]) -> Iterator[Row]:
    """The last column is Amdahl's bound, from the calling thread's share of CPU time, so it suits a busy machine."""
    sizes = Shape(2_000, 500, 400), Shape(20_000, 500, 400), Shape(2_000, 5_000, 400), Shape(20_000, 500, 1_600)
    *problems, large = map(generate, sizes)
    for variant in variants:
        if variant[1].get("estimator") != "glasso":
            base, targets, samples = (timed(variant, problem).cpu for problem in problems)
            one, start = timed(variant, large), time.thread_time()
            two = timed(variant, large, threads=2)
            serial = time.thread_time() - start
            yield label(variant), targets / base, samples / base, one.wall / two.wall, 2 * two.cpu / (two.cpu + serial)


def screening(problem: Problem) -> Iterator[Row]:
    """How much of the result changes when a shortcut is widened or lifted."""

    def shared(first: Edges, second: Edges) -> str:
        keys = [edges.regulator * problem.n_genes + edges.target for edges in (first, second)]
        return f"{np.isin(*keys).mean():.1%}"

    def row(name: str, short: Measurement, full: Measurement) -> Row:
        both = short.value.edges, full.value.edges
        selected, best = [edges.take(edges.selected) for edges in both], [edges.best(10_000) for edges in both]
        return name, shared(*selected), shared(*selected[::-1]), shared(*best), full.cpu / short.cpu

    default = timed(("pmi", {}), problem)
    yield row("`pmi`: 100 neighbours, or all", default, timed(("pmi", {"neighbours": 2000}), problem))
    with patch("regloom.engines.pmi.gaussian.POOL", 30):
        yield row("`pmi`: sets from 12 regulators, or 30", default, timed(("pmi", {}), problem))
    binned = "pmi", {"estimator": "binned"}
    default = timed(binned, problem)
    with patch.multiple("regloom.engines.pmi.binned", POOL=100, CONFOUNDERS=100):
        yield row("binned `pmi`: 16 confounders, or all", default, timed(binned, problem))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topic", choices=["peers", "shapes", "scaling", "screening"])
    parser.add_argument("--data", type=Path, help="a benchmark folder for peers and screening, not generated genes")
    parser.add_argument("--only", default="", help="time only the engines whose label holds this text")
    parser.add_argument("--timeout", type=float, default=900, help="seconds to allow a peer")
    args = parser.parse_args()
    variants = [variant for variant in VARIANTS if args.only in label(variant)]
    source = load_problem(args.data) if args.data else generate(Shape(2_000, 500, 300))
    match args.topic:
        case "peers":
            print_table(["Engine", "Genes", "CPU s", "Peer", "Its CPU s", "Speed-up"], peers(source, args.timeout))
        case "shapes":
            print_table(["Shape", "Engine", "CPU s", "Estimate", "Peak MB", "Estimate"], shapes(variants))
        case "scaling":
            print_table(["Engine", "10x targets", "10x samples", "Two threads", "Bound"], scaling(variants))
        case "screening":
            header = ["Shortcut", "Its selection confirmed", "Full selection found", "Best 10,000 shared", "Time saved"]
            print_table(header, screening(source))


if __name__ == "__main__":
    main()
