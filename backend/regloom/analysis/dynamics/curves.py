"""The smoothed trajectories of a fitted state-space model."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from regloom.core.arrays import Ints
from regloom.core.errors import InputError
from regloom.core.network import Network
from regloom.core.problem import Problem
from regloom.core.record import Model
from regloom.engines.statespace.stored import StoredModel

BAND = 1.96
"""Standard deviations on each side of a 95% band."""


class SeriesCurve(Model):
    """A gene in one series, in the units of the analysed matrix."""

    series: str
    sample_times: list[float]
    sample_values: list[float]
    """The measured points. Replicates share a time, and missing values are left out."""
    times: list[float]
    smoothed: list[float]
    lower: list[float]
    upper: list[float]
    """With `lower`, the 95% band of the true level, taking the fitted model as right."""


class GeneTrajectory(Model):
    gene: str
    label: str
    curves: list[SeriesCurve]


class Trajectories(Model):
    time_unit: str
    genes: list[GeneTrajectory]


def has_dynamics(network: Network) -> bool:
    return StoredModel.from_arrays(network.model) is not None


def trajectories(network: Network, problem: Problem, genes: Sequence[str]) -> Trajectories:
    """The measured points, the smoothed curve and its band, for genes given by id."""
    model, design = fitted_model(network), problem.design
    courses = series_nodes(model, problem)
    found = []
    for gene in (gene_index(network, name) for name in genes):
        mean, margin = model.expression(gene, model.mean[gene]), BAND * model.scale[gene] * model.deviation[gene]
        curves = []
        for name, nodes in courses.items():
            samples = np.flatnonzero((design.series == model.series[nodes[0]]) & ~np.isnan(problem.values[gene]))
            samples = samples[np.argsort(design.time[samples], kind="stable")]
            curves.append(
                SeriesCurve(
                    series=name,
                    sample_times=design.time[samples].tolist(),
                    sample_values=problem.values[gene, samples].tolist(),
                    times=model.time[nodes].tolist(),
                    smoothed=mean[nodes].tolist(),
                    lower=(mean - margin)[nodes].tolist(),
                    upper=(mean + margin)[nodes].tolist(),
                )
            )
        found.append(GeneTrajectory(gene=network.genes[gene], label=network.labels[gene], curves=curves))
    return Trajectories(time_unit=design.time_unit, genes=found)


def trajectory_table(network: Network, problem: Problem) -> pd.DataFrame:
    """The denoised levels: a row for each gene and measured state, with `gene, series, time, smoothed, sd`."""
    model = fitted_model(network)
    nodes = np.flatnonzero(model.measured)
    genes = np.arange(len(network.genes))
    return pd.DataFrame(
        {
            "gene": pd.Categorical.from_codes(np.repeat(genes, len(nodes)), pd.Index(network.genes)),
            "series": pd.Categorical.from_codes(
                np.tile(model.series[nodes], len(genes)), pd.Index(problem.design.series_names)
            ),
            "time": np.tile(model.time[nodes], len(genes)),
            "smoothed": model.expression(genes[:, None], model.mean[:, nodes]).astype(np.float32).ravel(),
            "sd": (model.scale[:, None] * model.deviation[:, nodes]).astype(np.float32).ravel(),
        }
    )


def fitted_model(network: Network) -> StoredModel:
    """The network's state-space model. Raises InputError if it has none."""
    model = StoredModel.from_arrays(network.model)
    if model is None:
        raise InputError(
            "This network has no fitted dynamics. Run the statespace method, or the consensus, on samples with times."
        )
    return model


def gene_index(network: Network, gene: str) -> int:
    """The index of a gene, given by id."""
    if gene not in network.genes:
        raise InputError(f"There is no gene {gene!r} in this network.")
    return network.genes.index(gene)


def series_nodes(model: StoredModel, problem: Problem) -> dict[str, Ints]:
    """The model's nodes in each series, by its name."""
    names = problem.design.series_names
    return {names[code]: np.flatnonzero(model.series == code) for code in np.unique(model.series)}
