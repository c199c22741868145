"""What a fitted state-space model shows: smoothed trajectories, and predictions for a clamped gene."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd
from pydantic import Field, FiniteFloat

from regloom.core.arrays import Floats, Ints
from regloom.core.errors import InputError
from regloom.core.network import Network
from regloom.core.problem import Problem
from regloom.core.record import Model, Notice
from regloom.core.words import examples
from regloom.engines.statespace.em import respond
from regloom.engines.statespace.report import held_out_verdict, predicts_better
from regloom.engines.statespace.stored import StoredModel

BAND = 1.96
"""Standard deviations on each side of a 95% band."""
MARGIN = 2.0
"""How many standard deviations a prediction may stray beyond the levels that a gene was seen at."""
FARTHEST = 1e6
"""Standard deviations. A clamp beyond them would change nothing, and could overflow."""
SMALLEST_RESPONSE = 0.01
PREDICTION_LABEL = "Predicted by the fitted model, not measured."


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


class Clamp(Model):
    """A gene held at one level throughout a series."""

    gene: str
    kind: Literal["knockout", "overexpression"] = "knockout"
    level: FiniteFloat | None = None
    """In the units of the analysed matrix. Default: the lowest or the highest level that the gene reached."""
    series: str | None = None
    """The series whose start and treatment are replayed. Default: the longest."""
    max_genes: int = Field(12, ge=1, le=1000)


class PredictedResponse(Model):
    gene: str
    label: str
    unclamped: list[float]
    clamped: list[float]
    change: float
    """The largest difference between the two, in standard deviations of the gene."""
    direct: bool
    """The clamped gene acts on this one directly in the model."""
    selected: bool
    """The network has a selected edge between them in that direction."""


class Prediction(Model):
    label: str = PREDICTION_LABEL
    gene: str
    gene_label: str
    kind: Literal["knockout", "overexpression"]
    level: float
    series: str
    all_series: list[str]
    """Those that can be replayed."""
    time_unit: str
    times: list[float]
    responses: list[PredictedResponse]
    """The most affected genes first."""
    affected: int
    """How many genes respond at all."""
    notices: list[Notice]


def has_dynamics(network: Network) -> bool:
    return StoredModel.from_arrays(network.model) is not None


def trajectories(network: Network, problem: Problem, genes: Sequence[str]) -> Trajectories:
    """The measured points, the smoothed curve and its band, for genes given by id."""
    model, design = _model(network), problem.design
    courses = _courses(model, problem)
    found = []
    for gene in (_find(network, name) for name in genes):
        mean, margin = _expression(model, gene, model.mean[gene]), BAND * model.scale[gene] * model.deviation[gene]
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
    model = _model(network)
    nodes = np.flatnonzero(model.measured)
    genes = np.arange(len(network.genes))
    return pd.DataFrame(
        {
            "gene": pd.Categorical.from_codes(np.repeat(genes, len(nodes)), pd.Index(network.genes)),
            "series": pd.Categorical.from_codes(
                np.tile(model.series[nodes], len(genes)), pd.Index(problem.design.series_names)
            ),
            "time": np.tile(model.time[nodes], len(genes)),
            "smoothed": _expression(model, genes[:, None], model.mean[:, nodes]).astype(np.float32).ravel(),
            "sd": (model.scale[:, None] * model.deviation[:, nodes]).astype(np.float32).ravel(),
        }
    )


def what_if(network: Network, problem: Problem, clamp: Clamp) -> Prediction:
    """Replay a series with and without a gene clamped, and compare."""
    model, gene = _model(network), _find(network, clamp.gene)
    courses = {name: nodes for name, nodes in _courses(model, problem).items() if len(nodes) > 1}
    series = max(courses, key=lambda name: len(courses[name])) if clamp.series is None else clamp.series
    if series not in courses:
        series = next((name for name in courses if name.casefold() == series.strip().casefold()), series)
    if series not in courses:
        raise InputError(f"There is no series {series!r} with two or more times. Choose from: {examples(courses, 30)}.")
    seen = model.mean[gene].astype(np.float64)
    if clamp.level is not None:
        level = np.clip((clamp.level - float(model.centre[gene])) / float(model.scale[gene]), -FARTHEST, FARTHEST)
    else:
        level = seen.min() if clamp.kind == "knockout" else seen.max()

    free, free_capped = _simulate(model, courses[series], {})
    held, held_capped = _simulate(model, courses[series], {gene: level})
    difference = held - free
    difference[gene] = 0
    change = difference[np.arange(len(difference)), np.abs(difference).argmax(axis=1)]
    affected = np.argsort(-np.abs(change), kind="stable")[: np.count_nonzero(np.abs(change) >= SMALLEST_RESPONSE)]
    edges = network.edges
    supported = set(edges.target[edges.selected & (edges.regulator == gene)].tolist())
    supported |= set(edges.regulator[edges.selected & ~edges.directed & (edges.target == gene)].tolist())
    responses = [
        PredictedResponse(
            gene=network.genes[other],
            label=network.labels[other],
            unclamped=_expression(model, other, free[other]).tolist(),
            clamped=_expression(model, other, held[other]).tolist(),
            change=change[other],
            direct=bool(model.weights[other, model.sources[other] == gene].any()),
            selected=other in supported,
        )
        for other in affected[: clamp.max_genes].tolist()
    ]

    name, (error, baseline) = network.labels[gene], model.held_out_errors
    cautions = {
        "what_if_no_response": not responses
        and (
            f"{name} moves no other gene in the fitted model."
            if gene in network.regulators
            else f"{name} is not in the list of regulators, so the model never let it act on another gene."
        ),
        "what_if_unsupported": bool(responses and not supported)
        and f"No edge from {name} is selected, so these responses rest on links that may be chance.",
        "what_if_no_gain": not predicts_better(error, baseline) and held_out_verdict(error, baseline),
        "what_if_extrapolated": not seen.min() <= level <= seen.max()
        and f"{name} was never seen at this level, so the prediction is an extrapolation.",
        "what_if_capped": (free_capped or held_capped)
        and f"Some predictions were held to {MARGIN:g} standard deviations beyond the levels that were seen.",
    }
    return Prediction(
        gene=network.genes[gene],
        gene_label=name,
        kind=clamp.kind,
        level=model.centre[gene] + model.scale[gene] * level,
        series=series,
        all_series=list(courses),
        time_unit=problem.design.time_unit,
        times=model.time[courses[series]].tolist(),
        responses=responses,
        affected=len(affected),
        notices=[Notice(code=code, message=text, level="warning") for code, text in cautions.items() if text],
    )


def _simulate(model: StoredModel, nodes: Ints, clamped: dict[int, float]) -> tuple[Floats, bool]:
    """The noiseless (n_genes, n_nodes) path from the series' smoothed start, and whether it had to be bounded."""
    seen = model.mean.astype(np.float32)
    lowest, highest = seen.min(axis=1) - MARGIN, seen.max(axis=1) + MARGIN
    path, level, capped = [], seen[:, nodes[0]].astype(np.float64), False
    for node in nodes:
        capped |= bool(np.delete((level < lowest) | (level > highest), list(clamped)).any())
        level = np.clip(level, lowest, highest)
        level[list(clamped)] = list(clamped.values())
        path.append(level)
        drivers = np.append(respond(level, bool(model.sigmoid)), model.inputs[:, node])
        level = level + model.step[node] * (model.rate * level + np.vecdot(model.weights, drivers[model.sources]))
    return np.column_stack(path), capped


def _model(network: Network) -> StoredModel:
    model = StoredModel.from_arrays(network.model)
    if model is None:
        raise InputError(
            "This network has no fitted dynamics. Run the statespace method, or the consensus, on samples with times."
        )
    return model


def _find(network: Network, gene: str) -> int:
    if gene not in network.genes:
        raise InputError(f"There is no gene {gene!r} in this network.")
    return network.genes.index(gene)


def _courses(model: StoredModel, problem: Problem) -> dict[str, Ints]:
    names = problem.design.series_names
    return {names[code]: np.flatnonzero(model.series == code) for code in np.unique(model.series)}


def _expression(model: StoredModel, genes: Ints | int, levels: Floats) -> Floats:
    return np.asarray(model.centre[genes] + model.scale[genes] * levels.astype(np.float64))
