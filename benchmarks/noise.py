"""Whether the default's rule for noisy regulators holds on data that did not choose it: python benchmarks/noise.py DATA

The rule was chosen on the dendritic cells, against STRING. Here it is switched off and on for those cells against
ChIP, for blood cells against CollecTRI, and for bacterial arrays with added noise. Cells are judged by their early
precision over chance, and arrays by their average precision.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from ablation import Case, known_pairs
from harness import Row, print_table
from regloom.core.context import Context
from regloom.engines.consensus.recipe import ADAPTIVE, DataProperties
from regloom.pipeline.goals import parse_options
from regloom.pipeline.running import prepare_files

WITHOUT = {f"noisy_{name}": getattr(ADAPTIVE, name) for name in ("shrinkage", "whitening", "between_regulators")}
WITHOUT["noise_for_one_view"] = np.inf
NOISE = 1.1
"""In standard deviations of each gene. It leaves the regulators about as noisy as those of the cells."""


def cases(data: Path) -> Iterator[tuple[str, Case]]:
    for name in ("kang-ifnb", "pbmc3k"):
        files = {"expression": data / name / "expression.tsv.gz", "regulators": data / "leukemia/regulators.txt"}
        study = prepare_files(files, {}, parse_options(preparation={"variable_genes": 2000})).study
        assert study
        yield name, Case(name, study.problem, *known_pairs(study.problem, data / "leukemia/gold.tsv"))
    cells = Case.load(data, "beeline-mDC")
    for gold in ("gold_nonspecific_chip", "gold_celltype_chip"):
        known, scored = known_pairs(cells.problem, data / cells.name / f"{gold}.tsv")
        yield f"{cells.name}, {gold}", replace(cells, known=known, scored=scored, figures={})
    for name in ("bsubtilis", "dream5-3"):
        case = Case.load(data, name)
        values = case.problem.values
        noise = np.random.default_rng(0).standard_normal(values.shape, dtype=np.float32)
        noisy = values + NOISE * values.std(axis=1, keepdims=True) * noise
        yield f"{name} with noise", replace(case, problem=replace(case.problem, values=noisy))


def rows(data: Path) -> Iterator[Row]:
    for title, case in cases(data):
        yield title, DataProperties.of(case.problem, ADAPTIVE, Context()).noise, case.figure(WITHOUT), case.figure({})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data sets")
    print_table(("Set", "Noise", "Without the rule", "With it"), rows(parser.parse_args().data))
