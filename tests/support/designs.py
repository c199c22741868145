"""Studies whose genes are unrelated, or joined by a few planted edges, though their samples are related."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

N_PLANTED = 10


@dataclass(frozen=True)
class Layout:
    n_samples: int
    factors: dict = field(default_factory=dict)
    """Each heading's (codes, standard deviation of its effects, share of the genes that it affects)."""
    names: str = "GSM{sample}"
    """May hold a factor's heading, and `{replicate}`."""
    labelled: bool = True
    values: str = "logs"
    hidden: tuple = ()
    """The headings that the sheet lacks."""


def blocks(n_groups, size):
    return np.repeat(np.arange(n_groups), size)


LAYOUTS = {
    "independent": Layout(100),
    "24 samples": Layout(24),
    "donors": Layout(120, {"donor": (blocks(30, 4), 2, 1)}),
    "unlabelled donors": Layout(120, {"donor": (blocks(30, 4), 2, 1)}, labelled=False),
    "pairs": Layout(60, {"patient": (blocks(30, 2), 2, 1), "drug": (np.arange(60) % 2, 3, 0.2)}),
    "visits": Layout(120, {"subject": (blocks(40, 3), 2, 1), "visit": (np.arange(120) % 3, 1, 0.5)}),
    "batches": Layout(180, {"run": (blocks(12, 15), 1, 1)}),
    "unlabelled batches": Layout(180, {"run": (blocks(12, 15), 0.6, 1)}, labelled=False),
    "donors across plates": Layout(120, {"donor": (blocks(30, 4), 1.5, 1), "plate": (np.arange(120) % 7, 1.5, 1)}),
    "unlabelled donors across plates": Layout(
        120, {"donor": (blocks(30, 4), 1.5, 1), "plate": (np.arange(120) % 5, 1.5, 1)}, labelled=False
    ),
    "unlabelled runs across treatments": Layout(
        120, {"run": (blocks(6, 20), 1.5, 0.5), "drug": (np.arange(120) % 4, 1.5, 0.5)}, labelled=False
    ),
    "donors of two sexes": Layout(120, {"donor": (blocks(40, 3), 1.5, 1), "sex": (blocks(2, 60), 8, 0.07)}),
    "unlabelled sex": Layout(100, {"sex": (blocks(2, 50), 4, 0.07)}, labelled=False),
    "unlabelled batches in time": Layout(
        120, {"time": (np.arange(120) % 5, 1.5, 0.5), "run": (blocks(8, 15), 1, 1)}, hidden=("run",)
    ),
    "age": Layout(100, {"age": (np.linspace(20, 80, 100).round(1), 1.5, 0.3)}),
    "doses": Layout(60, {"dose": (np.geomspace(1, 1e4, 60).round(2), 6, 0.5)}),
    "replicated time course": Layout(24, {"time": (blocks(8, 3), 1, 0.5)}),
    "numbered replicates": Layout(120, {"line": (blocks(40, 3), 2, 1)}, "Line{line}_{replicate}", labelled=False),
    "unlabelled triplicates": Layout(36, {"line": (blocks(12, 3), 3, 1)}, labelled=False),
    "sample offsets": Layout(100, values="offsets"),
    "raw intensities": Layout(100, values="intensities"),
    "dominated TPM": Layout(100, values="tpm"),
    "counts": Layout(48, {"group": (blocks(4, 12), 2, 0.3)}, values="counts"),
    "cells of donors": Layout(800, {"donor": (blocks(4, 200), 0.7, 1)}, values="cells"),
    "unlabelled cell types": Layout(800, {"type": (blocks(2, 400), 2, 0.3)}, labelled=False, values="cells"),
    "normalised cells": Layout(800, values="normalised cells"),
}


def study(name, seed=0, n_genes=300, correlation=0.0):
    """The matrix and the sample sheet, or None. With `correlation`, gene i drives gene 100 + i for the first ten.

    A target follows all of its regulator's variation, and has group effects of its own besides.
    """
    layout, rng = LAYOUTS[name], np.random.default_rng(seed)
    logs = rng.normal(size=(n_genes, layout.n_samples))
    for heading, (codes, spread, share) in layout.factors.items():
        sizes = spread * rng.uniform(0.3, 1.4, (n_genes, 1)) * (rng.random((n_genes, 1)) < share)
        if heading == "dose":
            logs += sizes * rng.normal(size=(n_genes, 1)) / (1 + (rng.choice(codes, (n_genes, 1)) / codes) ** 1.5)
        elif codes.dtype.kind == "f":
            logs += sizes * rng.normal(size=(n_genes, 1)) * (codes - codes.mean()) / codes.std()
        else:
            logs += sizes * rng.normal(size=(n_genes, codes.max() + 1))[:, codes]
    targets = slice(100, 100 + N_PLANTED)
    logs[targets] = correlation * logs[:N_PLANTED] + np.sqrt(1 - correlation**2) * logs[targets]
    columns = pd.DataFrame({heading: codes for heading, (codes, _, _) in layout.factors.items()}, range(logs.shape[1]))
    accessions = rng.permutation(layout.n_samples) + 1000
    names = [
        layout.names.format(sample=accessions[row], replicate=row % 3 + 1, **columns.iloc[row]) for row in columns.index
    ]
    matrix = pd.DataFrame(_measured(logs / 2, layout.values, rng), [f"G{gene:03}" for gene in range(n_genes)], names)
    sheet = columns.drop(columns=list(layout.hidden)).assign(sample=names)
    return matrix, sheet if layout.labelled and layout.factors else None


def _measured(logs, kind, rng):
    loading, levels = rng.normal(scale=0.7, size=logs.shape[1]), rng.normal(scale=1.5, size=(len(logs), 1))
    if kind in ("logs", "offsets"):
        return 9 + levels + logs + loading * (kind == "offsets")
    if kind == "intensities":
        return 2 ** (9 + levels + logs + loading)
    if kind == "tpm":
        amounts = 2 ** (levels + logs)
        amounts[-3:] *= 60 * 4 ** rng.normal(scale=0.7, size=(3, logs.shape[1]))
        return 1e6 * amounts / amounts.sum(axis=0)
    if kind == "counts":
        return rng.poisson(2 ** (8 + levels + logs + loading))
    # The planted genes are well expressed, as counting noise would otherwise hide their edges.
    levels[:N_PLANTED] = levels[100 : 100 + N_PLANTED] = 3.5
    counts = rng.poisson(2 ** (levels + logs + loading - 1))
    return counts if kind == "cells" else np.log1p(1e4 * counts / counts.sum(axis=0))


def planted_and_false(network):
    """How many of the selected edges were planted, and how many were not."""
    edges, numbers = network.edges, np.array([int(gene[1:]) for gene in network.genes])
    low, high = np.sort(numbers[[edges.regulator[edges.selected], edges.target[edges.selected]]], axis=0)
    planted = (low < N_PLANTED) & (high == low + 100)
    return len(set(low[planted])), int(np.sum(~planted))
