"""Inference with a prior: half of a known network is given, and the other half is scored.

prior.py accuracy DATA     random halves, harder splits, and priors that are partly or wholly false
prior.py constants DATA    the three constants of the likeness, on sets that did not choose them
prior.py peer DATA         Inferelator's BBSR with activities, on the same random half
prior.py cost              what a prior adds to the time and memory of a run
"""

import argparse
import re
import resource
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score

import regloom
from harness import Row, Shape, generate, measure, print_table, run_engine, run_peer
from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.context import DEFAULT_MAX_EDGES, Context
from regloom.core.network import Edges
from regloom.core.problem import KnownEdges, Problem
from regloom.engines.base import Result
from regloom.engines.registry import ENGINES
from regloom.pipeline.inference import with_knowledge

TUNED = ("bsubtilis", "dream5-3", "leukemia")
UNSEEN = ("dream5-1", "spellman", "beeline-mDC", "scode-mESC")

INFERELATOR = """
import pandas as pd
from inferelator import MPControl, inferelator_workflow
MPControl.set_multiprocess_engine("local")
genes = np.array([f"G{{gene}}" for gene in range(x.shape[1])])
pd.DataFrame(x.T, genes, [f"S{{sample}}" for sample in range(len(x))]).to_csv("expression.tsv", sep="\\t")
pd.Series(genes[regulators]).to_csv("tfs.tsv", index=False, header=False)
prior = pd.DataFrame(0, genes, genes[regulators])
for regulator, target in {pairs}:
    prior.loc[genes[target], genes[regulator]] = 1
prior.to_csv("prior.tsv", sep="\\t")
workflow = inferelator_workflow(regression="bbsr", workflow="tfa")
workflow.set_file_paths(input_dir=".", output_dir="out", tf_names_file="tfs.tsv", priors_file="prior.tsv",
                        gold_standard_file="prior.tsv", expression_matrix_file="expression.tsv")
workflow.set_file_properties(expression_matrix_columns_are_genes=False)
workflow.set_run_parameters(num_bootstraps={bootstraps}, random_seed=0)
"""
_INFERELATOR_RUN = "result = workflow.run().combined_confidences.reindex(genes, columns=genes[regulators]).fillna(0)"


def known_edges(pairs: Ints) -> KnownEdges:
    regulator, target = np.unique(pairs[:, pairs[0] != pairs[1]], axis=1)
    return KnownEdges(regulator, target, np.ones(len(target), dtype=np.float32), np.zeros(len(target), dtype=bool))


@dataclass(frozen=True)
class Benchmark:
    name: str
    problem: Problem
    edges: Edges
    """The default's, with no prior."""
    seconds: float
    gold: Ints
    """(2, n_edges)."""

    @classmethod
    def load(cls, folder: Path) -> "Benchmark":
        files = {"expression": folder / "expression.tsv.gz", "regulators": folder / "regulators.txt"}
        run = measure(lambda: regloom.infer(**files, threads=1))
        problem, gold = run.value.study.problem, pd.read_csv(folder / "gold.tsv", sep="\t", dtype=str)
        pairs = np.array([pd.Index(problem.genes).get_indexer(gold[end]) for end in ("regulator", "target")])
        kept = (pairs >= 0).all(axis=0) & (pairs[0] != pairs[1]) & np.isin(pairs[0], problem.regulators)
        return cls(folder.name, problem, run.value.network.edges, run.cpu, pairs[:, kept])

    def half(self, seed: int = 0) -> Bools:
        return np.random.default_rng(seed).random(self.gold.shape[1]) < 0.5

    def with_prior(self, pairs: Ints) -> Edges:
        problem = replace(self.problem, prior=known_edges(pairs))
        return with_knowledge(problem, Result(self.edges, {}), 0.05, Context(), ranks=True).edges.best(
            DEFAULT_MAX_EDGES
        )

    def grid(self, edges: Edges) -> Floats:
        """(n_genes, n_regulators) ranks, higher for better, with the pairs that are not listed in random order."""
        grid = -np.random.default_rng(0).random((self.problem.n_genes, len(self.problem.regulators)))
        places, ranks = self.problem.regulators.searchsorted, np.arange(len(edges), 0, -1)
        both = ~edges.directed
        grid[edges.regulator[both], places(edges.target[both])] = ranks[both]
        grid[edges.target, places(edges.regulator)] = ranks
        return grid

    def aupr(self, grid: Floats, given: Ints) -> float:
        """Over known regulators and the genes of the known network, as in DREAM5, without the pairs that were given."""
        places, truth, scored = self.problem.regulators.searchsorted, *np.zeros((2, *grid.shape), dtype=bool)
        truth[self.gold[1], places(self.gold[0])] = True
        scored[np.ix_(np.unique(self.gold), places(np.unique(self.gold[0])))] = True
        scored[given[1], places(given[0])] = scored[self.problem.regulators, np.arange(grid.shape[1])] = False
        return float(average_precision_score(truth[scored], grid[scored]))

    def score(self, given: Ints) -> tuple[float, float, int]:
        edges = self.with_prior(given)
        return (
            self.aupr(self.grid(self.edges), given),
            self.aupr(self.grid(edges), given),
            edges.extra["predicted"].sum(),
        )


def operons(benchmark: Benchmark) -> Ints | None:
    """Runs of neighbouring locus tags, such as BSU00010 and BSU00020, among the known targets. They contain operons."""
    tags = [re.fullmatch(r"BSU(\d{5})", gene) for gene in benchmark.problem.genes]
    if sum(map(bool, tags)) < len(tags) / 2:
        return None
    targets = np.unique(benchmark.gold[1])
    places = np.array([int(tags[gene][1]) if tags[gene] else 100 * gene for gene in targets])
    return np.cumsum(np.abs(np.diff(places, prepend=-100)) > 20)[targets.searchsorted(benchmark.gold[1])]


def accuracy(data: Path) -> Iterator[Row]:
    for benchmark in (Benchmark.load(data / name) for name in TUNED):
        gold, n_genes, rng = benchmark.gold, benchmark.problem.n_genes, np.random.default_rng(1)
        halves = [benchmark.score(gold[:, benchmark.half(seed)]) for seed in range(3)]
        yield benchmark.name, "a random half, mean of 3", *np.mean(halves, axis=0)
        half = gold[:, benchmark.half()]
        scattered = np.array([half[0], rng.integers(n_genes, size=half.shape[1])])
        priors = {
            "half of the targets": gold[:, (rng.random(n_genes) < 0.5)[gold[1]]],
            "a half, and as many false edges": np.hstack([half, scattered]),
            "random targets": scattered,
            "rewired, with the same degrees": np.array([half[0], rng.permutation(half[1])]),
        }
        if (runs := operons(benchmark)) is not None:
            priors["half of the operons"] = gold[:, (rng.random(runs.max() + 1) < 0.5)[runs]]
        for name, given in priors.items():
            yield benchmark.name, name, *benchmark.score(given)


def constants(data: Path) -> Iterator[Row]:
    benchmarks = [Benchmark.load(data / name) for name in UNSEEN]
    halves = [benchmark.gold[:, benchmark.half()] for benchmark in benchmarks]
    yield "no prior", *(each.aupr(each.grid(each.edges), half) for each, half in zip(benchmarks, halves, strict=True))
    for name, value in (("POWER", 4), ("POWER", 2), ("POWER", 8), ("NEIGHBOURS", 20), ("RIDGE", 5), ("RIDGE", 1e4)):
        with patch(f"regloom.stats.prior_features.{name}", value):
            yield f"{name} = {value}", *(each.score(half)[1] for each, half in zip(benchmarks, halves, strict=True))


def peer(data: Path, names: list[str], bootstraps: int) -> Iterator[Row]:
    for benchmark in (Benchmark.load(data / name) for name in names):
        given = benchmark.gold[:, benchmark.half()]
        ours = measure(lambda: benchmark.with_prior(given), repeats=2)  # noqa: B023
        setup = INFERELATOR.format(pairs=given.T.tolist(), bootstraps=bootstraps)
        theirs = run_peer("inferelator", _INFERELATOR_RUN, benchmark.problem, setup=setup, timeout=7200)
        grids = benchmark.grid(ours.value), theirs.value.reshape(benchmark.problem.n_genes, -1)
        yield benchmark.name, *(benchmark.aupr(grid, given) for grid in grids), benchmark.seconds + ours.cpu, theirs.cpu


def cost() -> Iterator[Row]:
    for shape, n_edges in (
        (Shape(4_000, 300, 300), 3_000),
        (Shape(20_000, 24, 1_600), 40_000),
        (Shape(20_000, 500, 1_600), 40_000),
        (Shape(20_000, 500, 1_600), 2_000_000),
    ):
        problem, rng = generate(shape), np.random.default_rng(0)
        run = measure(lambda: run_engine(ENGINES["consensus"], problem))  # noqa: B023
        # The best edges make the prior fit, so that all its work is done.
        best = run.value.edges.best(n_edges // 2)
        n_more = n_edges - len(best)
        pairs = [
            [best.regulator, rng.choice(problem.regulators, n_more)],
            [best.target, rng.choice(shape.genes, n_more)],
        ]
        problem = replace(problem, prior=known_edges(np.array(list(map(np.concatenate, pairs)))))
        added = measure(lambda: with_knowledge(problem, run.value, 0.05, Context(), ranks=True))  # noqa: B023
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
        yield str(shape), f"{n_edges:,}", run.cpu, added.cpu, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("accuracy", "constants", "peer", "cost"))
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--sets", nargs="+", default=TUNED[:2], help="for the peer")
    parser.add_argument("--bootstraps", type=int, default=2, help="Inferelator's; 2 is its default")
    args = parser.parse_args()
    if args.what == "accuracy":
        print_table(("Set", "Prior", "AUPR without", "AUPR with", "Predicted"), accuracy(args.data))
    elif args.what == "constants":
        print_table(("Likeness", *UNSEEN), constants(args.data))
    elif args.what == "peer":
        header = "Set", "AUPR", "Inferelator's", "CPU s", "Inferelator's"
        print_table(header, peer(args.data, args.sets, args.bootstraps))
    else:
        print_table(("Shape", "Prior edges", "CPU s without", "CPU s added", "Peak GB so far"), cost())


if __name__ == "__main__":
    main()
