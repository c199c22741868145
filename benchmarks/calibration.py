"""How often the default run selects edges that are not there: python benchmarks/calibration.py FOLDER [CASE...]"""

import argparse
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import regloom
from harness import load_problem, print_table, run_engine
from regloom.core.network import Edges
from regloom.core.problem import Problem
from regloom.engines.registry import DEFAULT_METHOD, ENGINES

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.problems import make_problem, planted, recovery, replicated_noise, series_noise
from support.unrelated import count_frame, separate_components

Infer = Callable[[Problem], Edges]
Row = tuple[object, ...]


def shuffled(real: Problem, n_genes: int, n_samples: int, seed: int) -> Problem:
    """Random genes and samples of real data, with each gene's values permuted on their own."""
    rng = np.random.default_rng(seed)
    values = real.values[np.ix_(rng.permutation(real.n_genes)[:n_genes], rng.permutation(real.n_samples)[:n_samples])]
    return make_problem(rng.permuted(values, axis=1), len(values) // 10)


def null_cases(real: Problem, n_genes: int) -> dict[str, Callable[..., Problem]]:
    listed = {"regulators": n_genes // 10}
    return {
        **{f"shuffled-{count}": partial(shuffled, real, n_genes, count) for count in (8, 24, 100)},
        "series-10x10": partial(series_noise, n_genes, 10, 10, **listed),
        "series-1x30": partial(series_noise, n_genes, 1, 30, **listed),
        "replicates-8x3": partial(replicated_noise, n_genes, 8, 3, **listed),
        "replicates-30x3": partial(replicated_noise, n_genes, 30, 3, **listed),
    }


def from_counts(method: str, n_genes: int, seed: int) -> Edges:
    counts: pd.DataFrame = count_frame(n_genes, 24, seed)
    return regloom.infer(counts, method, regulators=list(counts.index[: n_genes // 10]), threads=1).network.edges


def false_alarms(name: str, run: Callable[[int], Edges], n_runs: int) -> Row:
    selected = np.array([run(seed).selected.sum() for seed in range(n_runs)])
    return name, f"{np.count_nonzero(selected)} of {n_runs} runs select any edge", f"at most {selected.max()} edges"


def ten_genes(infer: Infer, n_runs: int) -> Row:
    problems = (planted(10, 100, seed=seed, n_parents=1) for seed in range(n_runs))
    precision, recall = np.mean([recovery(infer(problem), truth) for problem, truth in problems], axis=0)
    return "ten-genes", f"{recall:.1%} of the planted edges are selected", f"precision {precision:.2f}, {n_runs} runs"


def components(infer: Infer, n_runs: int) -> Row:
    across = total = 0
    for seed in range(n_runs):
        problem, part = separate_components(
            (2, 5, 20)[seed % 3], (10, 40)[seed % 2], (30, 100, 400)[seed // 3 % 3], seed
        )
        edges = infer(problem)
        across += int(np.sum(edges.selected & (part[edges.regulator] != part[edges.target])))
        total += int(edges.selected.sum())
    return "components", f"{across / total:.1%} of the selected edges join two", f"{total:,} edges, {n_runs} runs"


def rows(options: argparse.Namespace) -> Iterator[Row]:
    def infer(problem: Problem) -> Edges:
        return run_engine(ENGINES[options.method], problem).edges

    def null(name: str, make: Callable[..., Problem]) -> Row:
        return false_alarms(name, lambda seed: infer(make(seed=seed)), options.runs)

    real = load_problem(options.data / "dream5-3")
    cases = {name: partial(null, name, make) for name, make in null_cases(real, options.genes).items()}
    cases["counts"] = partial(false_alarms, "counts", partial(from_counts, options.method, options.genes), options.runs)
    cases["ten-genes"], cases["components"] = partial(ten_genes, infer, 20), partial(components, infer, 18)
    return (cases[name]() for name in options.cases or cases)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data sets")
    parser.add_argument("cases", nargs="*", help="default: all")
    parser.add_argument("--method", default=DEFAULT_METHOD, choices=ENGINES)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--genes", type=int, default=200, help="of which a tenth are regulators")
    print_table(("Data", "Result", ""), rows(parser.parse_args()))
