"""The designs of activity runs: false findings, power, renamed columns, agreement with limma, and many groups.

python benchmarks/designs.py [errors renaming limma scale] [--runs N] [--seed N] [--level P] [--only TEXT]

limma comes from the Rscript on the path (Debian: r-bioc-limma).
"""

import argparse
import io
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import regloom
from harness import Row, print_table
from regloom.core.context import Context
from regloom.io.reading import read
from regloom.pipeline.activity import plan_scoring
from regloom.pipeline.goals import parse_options
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.prepare.sample_table import SampleTable
from regloom.regulons.comparisons import fit_contrasts, sharing_models
from regloom.regulons.design import adjustments, replicates
from regloom.regulons.design.planning import plan_design
from regloom.regulons.design.probe import Probe
from regloom.regulons.settings import ActivitySettings

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.study_designs import DESIGNS, DRIVER, PRIOR, simulate, with_truth

_PRIOR = read(PRIOR, "prior")
_LIMMA = """
arguments <- commandArgs(TRUE)
x <- read.delim(arguments[1], row.names = 1); s <- read.delim(arguments[2], stringsAsFactors = TRUE)
steady <- log(x[apply(x > 0, 1, all), ])
logged <- log2(t(t(x) / exp(apply(steady - rowMeans(steady), 2, median))) + 1)
design <- model.matrix(as.formula(arguments[3]), s)
fit <- limma::eBayes(limma::lmFit(logged, design, weights = s$weight), trend = TRUE)
write.csv(limma::topTable(fit, ncol(design), Inf, sort.by = "none"), stdout())
"""
_AGAINST_LIMMA = {
    "a slope": "a slope with age",
    "a block": "3 experiments, each with both groups",
    "uneven blocks": "uneven batches",
    "a covariate": "a confounder, 20 against 20",
    "a weighted library": "a degraded library",
}


def _names(options: argparse.Namespace) -> list[str]:
    return [name for name in DESIGNS if options.only in name]


def _selected(inputs: dict[str, Any]) -> set[str]:
    """By a run's own steps, without reading the prior again or making the tables."""
    given: Any = {"prior": (_PRIOR,)} | {role: read(inputs[role], role) for role in ("expression", "samples")}
    work = plan_scoring(Inputs(**given), parse_options(method="activity", settings=inputs["settings"]), History())
    chosen = np.any([one.selected(ActivitySettings().fdr) for one in work.compute(Context()).scores], axis=0)
    return {work.targets.regulators[row] for row in np.flatnonzero(chosen)}


def errors(options: argparse.Namespace) -> Iterator[Row]:
    """With no effect, the runs that select anything. With one, in a quarter as many, those that find the driver."""
    seeds, totals = range(options.seed, options.seed + options.runs), np.zeros(3, dtype=int)
    for name in _names(options):
        false = sum(bool(_selected(simulate(name, seed)[1])) for seed in seeds)
        studies = [simulate(name, seed, effect=1) for seed in seeds[::4]]
        found = sum(DRIVER in _selected(inputs) for _, inputs in studies)
        told = sum(DRIVER in _selected(with_truth(design, inputs)) for design, inputs in studies)
        totals += false, found, told
        yield name, f"{false} of {len(seeds)}", f"{found} of {len(studies)}", told
    yield (
        "All",
        f"{totals[0] / len(seeds) / len(_names(options)):.1%}",
        f"{totals[1] / totals[2]:.1%} of that",
        totals[2],
    )


def renaming(options: argparse.Namespace) -> Iterator[Row]:
    """Each column of groups gets a heading that means nothing, in studies with an effect and without."""
    tried = gained = silent = 0
    for name in _names(options):
        for effect in (0, 1):
            inputs = simulate(name, options.seed, effect)[1]
            before = regloom.activity(**inputs)
            for column in before.record.design.spec.columns:
                asked = column.name in inputs["settings"].get("contrasts", ())
                if column.type == "groups" and column.name in inputs["samples"] and not asked:
                    sheet = inputs["samples"].rename(columns={column.name: "qwxz"})
                    after = regloom.activity(**inputs | {"samples": sheet})
                    adds = bool(set(after.selected["regulator"]) - set(before.selected["regulator"]))
                    named = any("'qwxz'" in notice.message for notice in after.record.notices)
                    tried, gained, silent = tried + 1, gained + adds, silent + (adds and not named)
    yield tried, gained, silent


def limma(options: argparse.Namespace) -> Iterator[Row]:
    """limma is given the counts, the record's formula and the weights."""
    for what, name in _AGAINST_LIMMA.items():
        inputs = simulate(name, options.seed, effect=1)[1]
        result = regloom.activity(**inputs)
        ours, formula = result.tables["genes"].set_index("gene"), result.record.design.spec.models[0].formula
        sheet = inputs["samples"].assign(weight=result.tables["quality"]["weight"].to_numpy())
        with tempfile.TemporaryDirectory() as scratch:
            script, counts, samples = (Path(scratch, file) for file in ("limma.R", "counts.tsv", "samples.tsv"))
            script.write_text(_LIMMA)
            inputs["expression"].loc[ours.index].to_csv(counts, sep="\t", index_label="gene")
            sheet.to_csv(samples, sep="\t", index=False)
            done = subprocess.run(["Rscript", script, counts, samples, formula], capture_output=True, check=True)
        theirs = pd.read_csv(io.BytesIO(done.stdout), index_col=0)
        gaps = (ours["log2_fold_change"] - theirs["logFC"]).abs().max(), (ours["t"] - theirs["t"]).abs().max()
        yield what, formula, sheet["weight"].min(), *(f"{gap:.1g}" for gap in gaps)


def scale(_: argparse.Namespace) -> Iterator[Row]:
    """CPU seconds to propose and resolve a design, and to fit 1,000 genes in all of its contrasts."""
    rng = np.random.default_rng(0)

    def coded(prefix: str, codes: Any) -> tuple[str, ...]:
        return tuple(f"{prefix}{code}" if code or prefix != "g" else "control" for code in codes.tolist())

    def guides(n_groups: int, n_cells: int) -> dict[str, tuple[str, ...]]:
        return {
            "condition": coded("g", rng.integers(0, n_groups, n_cells)),
            "donor": coded("d", rng.integers(0, 4, n_cells)),
        }

    typed = guides(2, 200_000) | {"cell_type": coded("t", rng.integers(0, 500, 200_000))}
    bulk = {"condition": coded("g", np.arange(1200) % 500), "batch": coded("b", np.arange(1200) // 500)}
    for what, columns, of_cells in (
        ("1,200 samples in 500 groups", bulk, False),
        ("200,000 cells, 1,000 guides", guides(1000, 200_000), True),
        ("200,000 cells, 2,000 guides", guides(2000, 200_000), True),
        ("200,000 cells, a contrast in each of 500 types", typed, True),
    ):
        count = len(columns["condition"])
        probe = Probe(lambda _, count=count: rng.normal(size=(2000, count)), unlogged=False)
        started, table = time.process_time(), SampleTable.of(tuple(map(str, range(count))), columns)
        comparisons = plan_design(table, probe, ActivitySettings(), History(), of_cells=of_cells).comparisons
        planned, models = time.process_time(), sharing_models(comparisons)
        for alike in models:
            fit_contrasts(rng.normal(size=(1000, len(alike[0].model.groups))), alike)
        yield what, len(comparisons), len(models), planned - started, time.process_time() - planned


PARTS = {
    "errors": (errors, ("Design", "No effect: select anything", "Find the driver", "With the true design given")),
    "renaming": (renaming, ("Columns renamed", "Gain a regulator", "With no notice that names the column")),
    "limma": (limma, ("Model", "Formula", "Least weight", "Largest difference in effect", "In t")),
    "scale": (scale, ("Study", "Contrasts", "Models", "Design, CPU s", "Fit, CPU s")),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--runs", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1000, help="of the first study")
    parser.add_argument("--level", type=float, help="try another level for the searches of columns")
    parser.add_argument("--only", default="", help="the designs whose names hold this")
    options = parser.parse_args()
    for module in (adjustments, replicates) if options.level else ():
        vars(module)["LEVEL"] = options.level
    for name in options.parts or PARTS:
        part, header = PARTS[name]
        print_table(header, part(options))


if __name__ == "__main__":
    main()
