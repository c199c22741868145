"""Simulated input files, with the network that made them."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from regloom.core.arrays import Ints
from regloom.core.errors import InputError
from regloom.io.tables import Kind
from regloom.resources.responses import Genome, counts, random_genome
from regloom.resources.simulator import Cell, random_cell, steady_states, time_courses

EXAMPLES = {
    "steady": "100 genes in 100 conditions, with 12 regulators",
    "timecourse": "30 genes in 8 cultures, each followed over 12 time points",
    "complexes": "100 genes in 100 conditions, with protein interactions and 3 regulator complexes",
    "activity": "counts from 3 donors, untreated and at 4 times after a treatment, with a prior of 40 regulators",
    "cells": "1,600 cells of 4 types from 4 donors, untreated and treated, with a prior of 24 regulators",
}
DEFAULT_EXAMPLE = "steady"


def write_example(folder: Path, name: str = DEFAULT_EXAMPLE) -> dict[Kind, Path]:
    """Write an example's files, and return them by kind. `reference` is the true network, where there is one."""
    if name not in EXAMPLES:
        raise InputError(f"Unknown example '{name}'. The examples are {', '.join(EXAMPLES)}.")
    rng = np.random.default_rng(0)
    tables = {"activity": _treated_donors, "cells": _treated_cells}.get(name, partial(_steady_or_timed, name))(rng)
    folder.mkdir(parents=True, exist_ok=True)
    paths = {kind: folder / f"{kind}.{'txt' if kind == 'regulators' else 'tsv'}" for kind in tables}
    for kind, table in tables.items():
        table.to_csv(paths[kind], sep="\t", index=False, header=kind != "regulators", lineterminator="\n")
    return paths


def _steady_or_timed(name: str, rng: np.random.Generator) -> dict[Kind, pd.DataFrame]:
    tables: dict[Kind, pd.DataFrame] = {}
    if name == "timecourse":
        cell = random_cell(30, 6, rng)
        values = time_courses(cell, 8, 12, rng)
        rows = [(f"C{c}_{t}min", f"C{c}", f"{t}min") for c in range(1, 9) for t in range(0, 180, 15)]
        tables["samples"] = pd.DataFrame(rows, columns=["sample", "series", "time"])
        samples = [row[0] for row in rows]
    else:
        cell = random_cell(100, 12, rng)
        if name == "complexes":
            cell, pairs = _with_complexes(cell, rng)
            tables["ppi"] = _named_pairs(cell, pairs, ("protein_a", "protein_b"))
        values = steady_states(cell, 100, rng)
        samples = [f"S{number:03}" for number in range(1, 101)]
    tables["expression"] = pd.DataFrame(values.round(3), pd.Index(cell.genes, name="gene"), samples).reset_index()
    tables["regulators"] = pd.DataFrame({"regulator": cell.genes[: cell.n_regulators]})
    tables["reference"] = _named_pairs(cell, cell.edges.tolist(), ("regulator", "target"))
    return tables


def _treated_donors(rng: np.random.Generator) -> dict[Kind, pd.DataFrame]:
    """TF01 rises first, and TF02 and TF03 only share its targets. Then TF04 rises, TF05 falls, and last TF06 rises."""
    genome, hours = random_genome(3000, 40, rng), (0, 1, 2, 4, 8)
    curves = np.zeros((40, len(hours)))
    curves[[0, 3, 4, 5]] = [
        [0, 1.6, 2, 1.2, 0.5],
        [0, 0.2, 1.1, 1.6, 1.2],
        [0, 0, -0.3, -1.2, -1.5],
        [0, 0, 0, 0.3, 1.5],
    ]
    time, donor = np.divmod(np.arange(3 * len(hours)), 3)
    sheet = pd.DataFrame({"time": [f"{hours[step]}h" for step in time], "donor": [f"D{code + 1}" for code in donor]})
    sheet.insert(0, "sample", sheet["donor"] + "_" + sheet["time"])
    return _with_prior(genome, counts(genome, curves[:, time], donor, rng.uniform(1e6, 3e6, len(time)), rng), sheet)


def _treated_cells(rng: np.random.Generator) -> dict[Kind, pd.DataFrame]:
    """TF04 to TF11 mark the four types, two each. The treatment raises TF01 in all of them, and TF12 in type A."""
    genome, n_cells = random_genome(800, 24, rng), 1600
    library, kind = np.arange(n_cells) % 8, rng.choice(4, n_cells, p=[0.35, 0.3, 0.2, 0.15])
    donor, treated = np.divmod(library, 2)
    activity = rng.normal(0, 0.25, (24, n_cells))
    activity[3:11] += 2.2 * (np.arange(8)[:, None] // 2 == kind)
    activity[[0, 11]] += [1.5 * treated, 1.5 * treated * (kind == 0)]
    sheet = pd.DataFrame(
        {
            "sample": [f"cell{number + 1:04}" for number in range(n_cells)],
            "cell_type": [f"type {'ABCD'[code]}" for code in kind],
            "condition": np.where(treated, "treated", "control"),
            "donor": [f"D{code + 1}" for code in donor],
        }
    )
    return _with_prior(genome, counts(genome, activity, donor, rng.lognormal(6.5, 0.3, n_cells), rng, library), sheet)


def _with_prior(genome: Genome, values: Ints, sheet: pd.DataFrame) -> dict[Kind, pd.DataFrame]:
    return {
        "expression": pd.DataFrame(values, pd.Index(genome.genes, name="gene"), list(sheet["sample"])).reset_index(),
        "samples": sheet,
        "prior": genome.prior,
    }


def _with_complexes(cell: Cell, rng: np.random.Generator) -> tuple[Cell, list[list[int]]]:
    """Make three pairs of regulators move and act together, and list them among some idle interactions."""
    weights, pairs = cell.weights.copy(), [[2, 3], [4, 5], [6, 7]]
    for first, second in pairs:
        targets = weights[cell.n_regulators :]
        targets[:, [first, second]] = 0.6 * (targets[:, [first]] + targets[:, [second]])
        weights[second] = 0
        weights[second, first] = 0.8
    idle = [sorted(rng.choice(len(cell.genes), 2, replace=False).tolist()) for _ in range(30)]
    return Cell(cell.genes, cell.n_regulators, weights, cell.baseline), pairs + idle


def _named_pairs(cell: Cell, pairs: Iterable[list[int]], header: tuple[str, str]) -> pd.DataFrame:
    return pd.DataFrame([[cell.genes[gene] for gene in pair] for pair in pairs], columns=list(header))
