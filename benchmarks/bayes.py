"""Speed and accuracy of bayes: python benchmarks/bayes.py peer|shapes|planted|genome"""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import regloom
from harness import SHAPES, Row, Shape, generate, measure, print_table, run_engine, run_peer
from regloom.core.problem import Problem, ProteinPairs
from regloom.engines.base import Result
from regloom.engines.bayes.engine import ENGINE

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.curved import CURVES, interactions, planted_complexes, planted_curves, random_pairs
from support.problems import planted, recovery

PEER_SECONDS = 240
# The limit is on CPU time, so that a busy machine does not cut the peer short.
HILL_CLIMBING = f"try({{ setTimeLimit(cpu = {PEER_SECONDS}, transient = TRUE); hc(frame) }}, silent = TRUE)"
LINKS_A_GENE = 45
"""About what human STRING holds at its usual score floor."""
GENERATORS = {
    "non-monotone": planted_curves,
    "non-monotone, little noise": partial(planted_curves, noise=0.2),
    "squares only": partial(planted_curves, curves=(np.square,)),
    "mixed": partial(planted_curves, curves=(*CURVES, np.tanh, np.positive)),
    "linear": planted,
}

search = partial(run_engine, ENGINE, resamples=0)


def peer() -> Iterator[Row]:
    problem, setup = generate(Shape(300, 500)), "suppressMessages(library(bnlearn)); frame <- as.data.frame(x)"
    theirs = run_peer("r", HILL_CLIMBING, problem, setup=setup, timeout=20 * PEER_SECONDS).cpu
    bound = "over " if theirs > 0.99 * PEER_SECONDS else ""
    for model in "linear", "spline":
        ours = measure(partial(search, problem, model=model), repeats=3).cpu
        yield model, ours, f"{bound}{theirs:.0f}", f"{bound}{theirs / ours:.0f}x"


def with_interactions(problem: Problem) -> Problem:
    """A quarter of the genes lie in co-expressed cliques of five, among many random pairs."""
    rng, values = np.random.default_rng(0), problem.values.copy()
    cliques = rng.permutation(problem.n_genes)[: problem.n_genes // 20 * 5].reshape(-1, 5)
    values[cliques[:, 1:]] += values[cliques[:, :1]]
    inside = cliques[:, np.column_stack(np.triu_indices(5, 1))].reshape(-1, 2)
    others = rng.integers(problem.n_genes, size=(min(LINKS_A_GENE, problem.n_genes // 50) * problem.n_genes, 2))
    ends = np.sort(np.vstack([inside, others]), axis=1)
    first, second = np.divmod(np.unique(ends[ends[:, 0] < ends[:, 1]] @ [problem.n_genes, 1]), problem.n_genes)
    return replace(problem, values=values, ppi=ProteinPairs(first, second, rng.uniform(0.4, 1, len(first))))


def shapes() -> Iterator[Row]:
    for shape in SHAPES:
        plain = generate(shape)
        for problem in plain, with_interactions(plain):
            plan = ENGINE.plan(problem, ENGINE.settings())
            spent = measure(partial(run_engine, ENGINE, problem), memory=True)
            pairs = len(problem.ppi.first) if problem.ppi else 0
            yield shape, pairs, spent.cpu, plan.total_seconds, spent.peak_bytes / 1e6, plan.memory / 1e6


def f1(result: Result, truth: set[tuple[int, int]]) -> float:
    precision, recall = recovery(result.edges, truth)
    return 2 * precision * recall / max(precision + recall, 1e-9)


def planted_graphs(seeds: range) -> Iterator[Row]:
    for name, generator in GENERATORS.items():
        scores = []
        for seed in seeds:
            (many, all_edges), (few, truth) = generator(40, 300, seed=seed), generator(40, 30, seed=seed)
            half = sorted(truth)[::2]
            lists = None, interactions(half), interactions(random_pairs(40, len(half), np.random.default_rng(seed)))
            alone, true, random = (f1(search(replace(few, ppi=pairs)), truth) for pairs in lists)
            scores.append((f1(search(many), all_edges), alone, true - alone, random - alone))
        means = np.mean(scores, axis=0).round(3).tolist()
        yield name, means[0], float(np.min(scores, axis=0)[0]), *means[1:]


def planted_members(seeds: range) -> Iterator[Row]:
    for n_samples in 30, 100, 300:
        counts = np.zeros(4, dtype=int)
        for seed in seeds:
            problem, truth = planted_complexes(n_samples=n_samples, seed=seed)
            found = [set(map(problem.genes.index, one.members)) for one in search(problem).complexes]
            meet = np.array([[len(one & set(members)) > 1 for members in truth] for one in found]).reshape(-1, 3)
            whole = sum(set(members) in found for members in truth)
            counts += len(truth), meet.any(axis=0).sum(), whole, (~meet.any(axis=1)).sum()
        yield n_samples, *counts.tolist()


def genome(folder: Path) -> Iterator[Row]:
    files: dict[str, Any] = {"ppi": folder / "ppi.tsv", "samples": folder / "samples.tsv"}
    infer = partial(regloom.infer, folder / "expression.tsv.gz", "bayes", threads=1, **files)
    spent = measure(infer, memory=True)
    record = spent.value.record
    yield record.genes, record.selected, len(record.complexes), spent.cpu, spent.peak_bytes / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topic", choices=["peer", "shapes", "planted", "genome"])
    parser.add_argument(
        "--data", type=Path, help="for genome: a folder with expression.tsv.gz, samples.tsv and ppi.tsv"
    )
    parser.add_argument("--seeds", type=int, default=5, help="for planted: how many networks of each kind")
    args = parser.parse_args()
    if args.topic == "genome" and not args.data:
        parser.error("genome needs --data")
    search(planted_complexes()[0])
    if args.topic == "peer":
        print_table(["Model", "CPU s", "bnlearn hc, CPU s", "Speed-up"], peer())
    elif args.topic == "shapes":
        print_table(["Shape", "Interactions", "CPU s", "Estimate", "Peak MB", "Estimate"], shapes())
    elif args.topic == "genome":
        print_table(["Genes", "Selected", "Complexes", "CPU s", "Peak MB"], genome(args.data))
    else:
        seeds = range(100, 100 + args.seeds)
        header = ["Links", "F1, 300 samples", "Worst", "F1, 30 samples", "With half the edges", "With a random list"]
        print_table(header, planted_graphs(seeds))
        print_table(["Samples", "Complexes planted", "Found", "Found whole", "False"], planted_members(seeds))


if __name__ == "__main__":
    main()
