"""The false-selection rate and the power in each design: python benchmarks/calibration.py [CASE...] [--data FOLDER]"""

import argparse
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pandas as pd

import regloom
from harness import load_problem, print_table
from regloom.analysis.differential import DifferentialRequest, differential
from regloom.core.network import Edges
from regloom.core.problem import Factor, Problem
from regloom.engines.registry import DEFAULT_METHOD, ENGINES

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.designs import LAYOUTS, N_PLANTED, Layout, blocks, planted_and_false, study
from support.networks import indexed_of
from support.problems import make_problem, planted, recovery, run_engine, series_noise
from support.unrelated import separate_components

Infer = Callable[[Problem], Edges]
Row = tuple[object, ...]
LAYOUTS["cells of faint donors"] = Layout(800, {"donor": (blocks(4, 200), 0.4, 1)}, labelled=False, values="cells")
"""Unlabelled groups at the edge of what can be seen, for which no test promises silence."""
PARTS = {"": (None, None), "-genes": (1000, None), "-samples": (None, 60)}
"""How many of a set's most variable genes, and of its samples, the seeds are compared on."""


def shuffled(real: Problem, n_genes: int, n_samples: int, seed: int) -> Problem:
    """Random genes and samples of real data, with each gene's values permuted on their own."""
    rng = np.random.default_rng(seed)
    values = real.values[np.ix_(rng.permutation(real.n_genes)[:n_genes], rng.permutation(real.n_samples)[:n_samples])]
    return make_problem(rng.permuted(values, axis=1), len(values) // 10)


def null_cases(data: Path | None, n_genes: int) -> dict[str, Callable[..., Problem]]:
    cases: dict[str, Callable[..., Problem]] = {
        f"{n_series} series of {n_times}": partial(series_noise, n_genes, n_series, n_times, n_genes // 10)
        for n_series, n_times in ((10, 10), (1, 30))
    }
    if data:
        real = load_problem(data / "dream5-3")
        cases |= {f"{count} shuffled arrays": partial(shuffled, real, n_genes, count) for count in (8, 24, 100)}
    return cases


def design(name: str, options: argparse.Namespace) -> Row:
    """From the matrix and the sheet, as a user runs it. Power is measured on a third as many runs."""

    def run(seed: int, correlation: float) -> tuple[int, int]:
        matrix, samples = study(name, seed, options.genes, correlation)
        regulators = list(matrix.index[: options.genes // 10])
        result = regloom.infer(matrix, options.method, samples=samples, regulators=regulators, threads=1)
        return planted_and_false(result.network)

    seeds = range(options.seed, options.seed + options.runs)
    found, false = np.sum([run(seed, 0.9) for seed in seeds[::3]], axis=0)
    power = f"{found} of {N_PLANTED * len(seeds[::3])} planted edges, and {false} others"
    return name, false_alarms([sum(run(seed, 0)) for seed in seeds]), power


def false_alarms(selected: list[int]) -> str:
    return f"{np.count_nonzero(selected)} of {len(selected)} runs select any edge, at most {max(selected)}"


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


def differing_edges(n_groups: int, n_runs: int) -> Row:
    """One planted network in two sets of 60 samples, each from groups of its own."""
    groups, flagged = np.arange(120) // (120 // n_groups), []
    sides = {"annotations": {"condition": tuple("a" * 60 + "b" * 60)}}
    for seed in range(n_runs):
        problem, truth = planted(n_samples=120, seed=seed)
        values = problem.values + np.random.default_rng(seed).normal(size=(problem.n_genes, n_groups))[:, groups]
        design = replace(problem.design, factors=(Factor("batch", groups),) if n_groups < len(groups) else ())
        pairs = [(problem.genes[regulator], problem.genes[target]) for regulator, target in truth]
        network = indexed_of(pairs, make_problem(values, design=design), sides)
        flagged.append(differential(network, DifferentialRequest(kind="differential", first="a", second="b")).differing)
    return f"differing edges, {n_groups} groups", false_alarms(flagged), ""


def seed_agreement(folder: Path, n_genes: int | None, n_samples: int | None, method: str) -> Row:
    """The Jaccard index of the selected edges between runs with other seeds and the genes' names dealt out anew."""
    matrix, rng = pd.read_csv(folder / "expression.tsv.gz", sep="\t", index_col=0), np.random.default_rng(0)
    listed = matrix.index.isin((folder / "regulators.txt").read_text().split())
    genes, samples = np.argsort(-matrix.var(axis=1).to_numpy())[:n_genes], rng.permutation(matrix.shape[1])[:n_samples]
    matrix, listed, selections = matrix.iloc[genes, samples], listed[genes], []
    for seed in range(3):
        names = pd.Index([f"G{number}" for number in rng.permutation(len(matrix))])
        edges = regloom.infer(
            matrix.set_axis(names), method, regulators=list(names[listed]), seed=seed, threads=1
        ).selected
        ends = np.column_stack([names.get_indexer(edges[end]) for end in ("regulator", "target")])
        selections.append(set(map(frozenset, ends.tolist())))
    indices = [len(first & second) / max(len(first | second), 1) for first, second in combinations(selections, 2)]
    sizes = ", ".join(f"{len(selection):,}" for selection in selections)
    return (
        f"{folder.name}, {len(genes):,} x {len(samples)}",
        f"Jaccard index {min(indices):.2f} or more",
        f"{sizes} pairs",
    )


def rows(options: argparse.Namespace) -> Iterator[Row]:
    def infer(problem: Problem) -> Edges:
        return run_engine(ENGINES[options.method], problem).edges

    def null(name: str, make: Callable[..., Problem]) -> Row:
        return name, false_alarms([int(infer(make(seed=seed)).selected.sum()) for seed in range(options.runs)]), ""

    cases = {name: partial(design, name, options) for name in LAYOUTS}
    cases |= {name: partial(null, name, make) for name, make in null_cases(options.data, options.genes).items()}
    cases["ten-genes"], cases["components"] = partial(ten_genes, infer, 20), partial(components, infer, 18)
    cases |= {f"differing-{count}": partial(differing_edges, count, 200) for count in (6, 30, 120)}
    for name, (part, size) in product(("bsubtilis", "leukemia") if options.data else (), PARTS.items()):
        cases[f"seeds-{name}{part}"] = partial(seed_agreement, options.data / name, *size, options.method)
    return (cases[name]() for name in options.cases or cases)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder of public data sets, for the shuffled arrays and seeds")
    parser.add_argument("cases", nargs="*", help="default: all")
    parser.add_argument("--method", default=DEFAULT_METHOD, choices=ENGINES)
    parser.add_argument("--runs", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1000, help="of the first simulated study")
    parser.add_argument("--genes", type=int, default=300, help="of which a tenth are regulators")
    print_table(("Data", "Result", "Power"), rows(parser.parse_args()))
