"""Data in which some or all genes are unrelated, though they may not look it."""

import numpy as np
import pandas as pd

from support.problems import make_problem, planted
from support.tables import independent_counts


def count_frame(n_genes, n_samples, seed=0):
    counts = independent_counts(n_genes, n_samples, seed)
    return pd.DataFrame(counts, [f"G{gene}" for gene in range(n_genes)], [f"S{sample}" for sample in range(n_samples)])


def separate_components(n_parts, size, n_samples, seed=0):
    """Planted networks that share no gene: the problem, and each gene's network."""
    parts = [planted(size, n_samples, seed=seed * n_parts + part)[0].values for part in range(n_parts)]
    return make_problem(np.concatenate(parts)), np.repeat(np.arange(n_parts), size)
