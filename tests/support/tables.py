"""Tables as the readers return them, made in memory."""

import numpy as np

from regloom.io.tables import Expression, Layout, SampleSheet


def expression(values, genes=None, samples=None, layout=None, **more):
    n_genes, n_samples = values.shape
    return Expression(
        values,
        tuple(genes or (f"g{row:04}" for row in range(n_genes))),
        tuple(samples or (f"s{column:04}" for column in range(n_samples))),
        layout or Layout(format="table"),
        **more,
    )


def sheet(samples, **columns):
    return SampleSheet(tuple(samples), {name: tuple(map(str, cells)) for name, cells in columns.items()})


def logged(n_genes, n_samples, seed=0):
    return np.random.default_rng(seed).normal(8, 1, (n_genes, n_samples))


def independent_counts(n_genes, n_samples, seed=0, typical=60):
    """Negative binomial counts of unrelated genes, with a tenfold spread in library size."""
    rng = np.random.default_rng(seed)
    depth = rng.permutation(np.geomspace(0.3, 3, n_samples))
    means = rng.lognormal(np.log(typical), 1.5, (n_genes, 1)) * depth
    return rng.poisson(means * rng.gamma(10, 0.1, means.shape)).astype(float)
