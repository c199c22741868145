"""Simulated input files, with the network that made them."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from regloom.core.errors import InputError
from regloom.io.tables import Kind
from regloom.resources.simulator import Cell, random_cell, steady_states, time_courses

EXAMPLES = {
    "steady": "100 genes in 100 conditions, with 12 regulators",
    "timecourse": "30 genes in 8 cultures, each followed over 12 time points",
    "complexes": "100 genes in 100 conditions, with protein interactions and 3 regulator complexes",
}
DEFAULT_EXAMPLE = "steady"


def write_example(folder: Path, name: str = DEFAULT_EXAMPLE) -> dict[Kind, Path]:
    """Write an example's files, and return them by kind. `reference` is the true network."""
    if name not in EXAMPLES:
        raise InputError(f"Unknown example '{name}'. The examples are {', '.join(EXAMPLES)}.")
    rng = np.random.default_rng(0)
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
    folder.mkdir(parents=True, exist_ok=True)
    paths = {kind: folder / f"{kind}.{'txt' if kind == 'regulators' else 'tsv'}" for kind in tables}
    for kind, table in tables.items():
        table.to_csv(paths[kind], sep="\t", index=False, header=kind != "regulators", lineterminator="\n")
    return paths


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
