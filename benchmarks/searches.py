"""Shortlists, prior networks and threads in the searching methods: python benchmarks/searches.py TOPIC DATA"""

import argparse
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import regloom
from harness import Row, Shape, generate, measure, print_table, run_engine
from regloom.engines.registry import ENGINES

SCREENED = (
    ("bayes", "dream4-mf-1"),
    ("statespace", "dream4-ts100-1"),
    ("statespace", "spellman"),
)
WITH_PRIOR = ("spellman", "dream4-ts100-1")
THREADED: tuple[tuple[str, dict[str, Any], Shape], ...] = (
    ("ggm", {"estimator": "glasso"}, Shape(3_000, 300, 300)),
    ("mi", {"correction": "aracne"}, Shape(20_000, 200, 1_600)),
    ("bayes", {"resamples": 0}, Shape(4_000, 300, 400)),
)


def infer(folder: Path, method: str, **options: Any) -> regloom.Inference:
    files = {"regulators": folder / "regulators.txt", "samples": folder / "samples.tsv"}
    given: dict[str, Any] = {role: path for role, path in files.items() if path.exists()}
    return regloom.infer(folder / "expression.tsv.gz", method, threads=1, **given | options)


def pairs(edges: pd.DataFrame, *, directed: bool = True) -> set[tuple[str, ...]]:
    ends = zip(edges.regulator, edges.target, strict=True)
    return {pair if directed else tuple(sorted(pair)) for pair in ends}


def screening(data: Path) -> Iterator[Row]:
    """The default against every regulator as a candidate, and against the default with another seed."""
    for method, name in SCREENED:
        runs = [infer(data / name, method, **other) for other in ({}, {"settings": {"candidates": 200}}, {"seed": 1})]
        count, directed = runs[0].record.genes, method == "statespace"
        short, full, reseeded = (pairs(run.edges[:count], directed=directed) for run in runs)
        chosen, wider, _ = (pairs(run.selected, directed=directed) for run in runs)
        auprs = [f"{run.evaluate(data / name / 'gold.tsv').aupr:.3f}" for run in runs[:2]]
        overlaps = (f"{len(short & other) / count:.0%}" for other in (full, reseeded))
        yield method, name, runs[0].record.regulators, *overlaps, f"{len(chosen & wider)} of {len(wider)}", *auprs


def prior(data: Path) -> Iterator[Row]:
    """Half of the known edges are the prior. The other half is scored, without the prior's pairs."""
    for name in WITH_PRIOR:
        gold = pd.read_csv(data / name / "gold.tsv", sep="\t")[["regulator", "target"]]
        given = np.random.default_rng(0).random(len(gold)) < 0.5
        known, hidden = gold[given], gold[~given]
        for method in "bayes", "statespace":
            # The same regulators in both runs, which the prior would otherwise choose.
            same = {} if (data / name / "regulators.txt").exists() else {"regulators": list({*gold.regulator})}
            runs = infer(data / name, method, **same), infer(data / name, method, prior=known, **same)
            scores = [run.evaluate(hidden, exclude=known) for run in runs]
            found = [f"{len(pairs(run.selected) & pairs(known))} of {len(run.selected)}" for run in runs]
            auprs = (f"{value:.4f}" for value in (scores[0].chance, scores[0].aupr, scores[1].aupr))
            yield method, name, runs[1].record.fitted["prior_strength"], *auprs, *found


def threads() -> Iterator[Row]:
    """The last column is Amdahl's bound, from the calling thread's share of CPU time, so it suits a busy machine."""
    for method, settings, shape in THREADED:
        run_engine(ENGINES[method], generate(Shape(30, 100)), **settings)
        problem = generate(shape)
        one = measure(partial(run_engine, ENGINES[method], problem, 1, **settings))
        start = time.thread_time()
        two = measure(partial(run_engine, ENGINES[method], problem, 2, **settings))
        serial = time.thread_time() - start
        yield method, shape, one.cpu, two.cpu, one.wall / two.wall, 2 * one.cpu / (two.cpu + serial)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topic", choices=["screening", "prior", "threads"])
    parser.add_argument("data", type=Path, nargs="?", help="the folder of public data sets, for screening and prior")
    args = parser.parse_args()
    if args.topic == "threads":
        print_table(["Method", "Shape", "CPU s", "On two threads", "Speed-up", "Bound"], threads())
    elif not args.data:
        parser.error(f"{args.topic} needs the folder of public data sets")
    elif args.topic == "screening":
        header = ["Best edges shared", "With another seed", "Its selection found", "AUPR", "Unscreened"]
        print_table(["Method", "Set", "Regulators", *header], screening(args.data))
    else:
        header = ["Strength", "Chance", "AUPR", "With the prior", "Selected, in the prior", "With the prior"]
        print_table(["Method", "Set", *header], prior(args.data))


if __name__ == "__main__":
    main()
