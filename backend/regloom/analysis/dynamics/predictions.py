"""What a fitted state-space model predicts for a clamped gene, by which path, and how surely."""

from typing import Literal

import numpy as np
from pydantic import Field, FiniteFloat
from scipy import sparse
from scipy.sparse import csgraph

from regloom.analysis.dynamics.curves import fitted_model, gene_index, series_nodes
from regloom.core.arrays import Bools, Floats, Ints, ordered_keys, places_in
from regloom.core.context import Context
from regloom.core.errors import InputError
from regloom.core.network import Network
from regloom.core.problem import Problem
from regloom.core.record import Model, Notice
from regloom.core.words import examples
from regloom.engines.statespace.em import FASTEST_RATE, SLOWEST_RATE, respond
from regloom.engines.statespace.report import held_out_verdict, predicts_better
from regloom.engines.statespace.stored import StoredModel

MARGIN = 2.0
"""How many standard deviations a prediction may stray beyond the levels that a gene was seen at."""
FARTHEST = 1e6
"""Standard deviations. A clamp beyond them would change nothing, and could overflow."""
SMALLEST_RESPONSE = 0.01
"""A gene that is predicted to move by less is not listed as affected."""
PREDICTION_LABEL = "Predicted by the fitted model, not measured."
REPLAYS = 200
"""Models drawn around the fitted one, whose spread gives a prediction its band."""


class Clamp(Model):
    """A gene held at one level throughout a series."""

    gene: str
    kind: Literal["knockout", "overexpression"] = "knockout"
    level: FiniteFloat | None = None
    """In the units of the analysed matrix. Default: the lowest or the highest level that the gene reached."""
    series: str | None = None
    """The series whose start and treatment are replayed. Default: the longest."""
    max_genes: int = Field(12, ge=1, le=1000)


class PathStep(Model):
    """A link of the fitted dynamics, on the way from the clamped gene to one that responds."""

    gene: str
    label: str
    """With `gene`, where the link ends. It starts at the previous step's gene, or at the clamped one."""
    effect: float
    """The change in this gene over a typical interval for each unit of the previous, both in standard deviations."""
    selected: bool
    """The link is a selected edge of the network."""


class PredictedResponse(Model):
    gene: str
    label: str
    unclamped: list[float]
    clamped: list[float]
    lower: list[float]
    upper: list[float]
    """With `lower`, the 95% band of `clamped` over replays with redrawn weights, in which an unselected link may be
    absent. It takes the model's form as right."""
    change: float
    """The largest difference between `clamped` and `unclamped`, in standard deviations of the gene."""
    change_lower: float
    change_upper: float
    """With `change_lower`, the band at the time of that difference."""
    path: list[PathStep]
    """The route that carries most of the response. It ends at this gene."""
    supported: bool
    """Every step of the path is a selected edge."""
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


def what_if(network: Network, problem: Problem, clamp: Clamp) -> Prediction:
    """Replay a series with and without a gene clamped, and compare."""
    model, gene = fitted_model(network), gene_index(network, clamp.gene)
    courses = {name: nodes for name, nodes in series_nodes(model, problem).items() if len(nodes) > 1}
    series, level = _chosen_series(courses, clamp.series), _chosen_level(model, gene, clamp)
    replay, everyone = _Replay(model, courses[series], gene, level), np.arange(len(network.genes))

    shift = replay.shifts(everyone, model.rate[None], model.weights[None])[0]
    peak = np.abs(shift).argmax(axis=1)
    change = np.where(everyone == gene, 0, shift[everyone, peak])
    affected = np.argsort(-np.abs(change), kind="stable")[: np.count_nonzero(np.abs(change) >= SMALLEST_RESPONSE)]
    shown = affected[: clamp.max_genes]

    selected, flows = _selected_links(network, model), replay.flows(shift)
    previous = csgraph.dijkstra(flows, indices=gene, return_predecessors=True)[1]
    upstream = np.flatnonzero(np.isfinite(csgraph.dijkstra(flows.T, indices=[gene, *shown], min_only=True)))
    redrawn = _redrawn(model, upstream, selected[upstream], Context(network.record.seed).rng("what if"))
    low, high = np.quantile(replay.shifts(upstream, *redrawn)[:, np.searchsorted(upstream, shown)], [0.025, 0.975], 0)
    # Few replays keep every link of a long unselected path, as the fit does.
    bands = np.minimum(low, shift[shown]), np.maximum(high, shift[shown])

    def path(end: int) -> list[PathStep]:
        steps = []
        while (start := previous[end]) >= 0:
            slots = model.sources[end] == start
            effect, known = model.weights[end, slots].sum(), selected[end, slots].any()
            steps.append(PathStep(gene=network.genes[end], label=network.labels[end], effect=effect, selected=known))
            end = start
        return steps[::-1]

    responses = [
        PredictedResponse(
            gene=network.genes[other],
            label=network.labels[other],
            unclamped=model.expression(other, replay.free[other]).tolist(),
            clamped=model.expression(other, replay.free[other] + shift[other]).tolist(),
            lower=model.expression(other, replay.free[other] + lower).tolist(),
            upper=model.expression(other, replay.free[other] + upper).tolist(),
            change=change[other],
            change_lower=lower[peak[other]],
            change_upper=upper[peak[other]],
            path=(steps := path(other)),
            supported=all(step.selected for step in steps),
            direct=bool(model.weights[other, model.sources[other] == gene].any()),
            selected=bool(selected[other, model.sources[other] == gene].any()),
        )
        for other, lower, upper in zip(shown.tolist(), *bands, strict=True)
    ]
    return Prediction(
        gene=network.genes[gene],
        gene_label=network.labels[gene],
        kind=clamp.kind,
        level=model.centre[gene] + model.scale[gene] * level,
        series=series,
        all_series=list(courses),
        time_unit=problem.design.time_unit,
        times=model.time[courses[series]].tolist(),
        responses=responses,
        affected=len(affected),
        notices=_cautions(network, replay, responses, capped=replay.reaches_bounds(shift)),
    )


def _chosen_series(courses: dict[str, Ints], wanted: str | None) -> str:
    if wanted is None:
        return max(courses, key=lambda name: len(courses[name]))
    alike = [name for name in courses if name.casefold() == wanted.strip().casefold()]
    if not alike:
        raise InputError(f"There is no series {wanted!r} with two or more times. Choose from: {examples(courses, 30)}.")
    return wanted if wanted in courses else alike[0]


def _chosen_level(model: StoredModel, gene: int, clamp: Clamp) -> float:
    if clamp.level is None:
        return float(model.mean[gene].min() if clamp.kind == "knockout" else model.mean[gene].max())
    return float(np.clip((clamp.level - float(model.centre[gene])) / float(model.scale[gene]), -FARTHEST, FARTHEST))


class _Replay:
    """One series without noise, from its smoothed start. Levels are standardised."""

    def __init__(self, model: StoredModel, nodes: Ints, gene: int, level: float) -> None:
        self.model, self.gene, self.level, self._steps = model, gene, level, model.step[nodes]
        seen = model.mean.astype(np.float32)
        self._lowest, self._highest = seen.min(axis=1) - MARGIN, seen.max(axis=1) + MARGIN
        self.free = np.empty((len(seen), len(nodes)))
        """(n_genes, n_times) with nothing clamped."""
        now = seen[:, nodes[0]]
        for time, node in enumerate(nodes):
            self.free[:, time] = now = np.clip(now, self._lowest, self._highest)
            drivers = np.append(self._respond(now), model.inputs[:, node])
            now = now + model.step[node] * (model.rate * now + np.vecdot(model.weights, drivers[model.sources]))

    def _respond(self, level: Floats) -> Floats:
        return respond(level, bool(self.model.sigmoid))

    def shifts(self, genes: Ints, rate: Floats, weights: Floats) -> Floats:
        """(n_draws, len(genes), n_times) distances d from the free path x, under each draw of the parameters.

        d' = d + h (rate d + sum_k weight_k (f(x_k + d_k) - f(x_k))). `rate` is (n_draws, len(genes)) and `weights` is
        (n_draws, len(genes), n_sources). `genes` holds the clamped one, and those that it does not hold stay at x.
        """
        places = places_in(genes, len(self.free) + len(self.model.inputs))
        sources, clamped = places[self.model.sources[genes]], places[self.gene]
        weights = np.where(sources >= 0, weights, 0)
        shifts, now = np.empty((*rate.shape, len(self._steps)), dtype=np.float32), np.zeros(rate.shape)
        for time, (step, free) in enumerate(zip(self._steps, self.free[genes].T, strict=True)):
            now = np.clip(now, self._lowest[genes] - free, self._highest[genes] - free)
            now[:, clamped] = self.level - free[clamped]
            shifts[..., time] = now
            drive = self._respond(free + now) - self._respond(free)
            now = now + step * (rate * now + np.vecdot(weights, drive[:, sources]))
        return shifts

    def flows(self, shift: Floats) -> sparse.csr_array:
        """(regulator, target) costs of the links that a shift passes: -ln of the link's share of its target's drive.

        The cheapest path from the clamped gene is then the one that carries the largest share of a response.
        """
        drive = np.abs(self._respond(self.free + shift) - self._respond(self.free)) @ self._steps
        carried = np.abs(self.model.weights) * np.pad(drive, (0, len(self.model.inputs)))[self.model.sources]
        carried[self.gene] = 0
        targets, slots = np.nonzero(carried)
        # A sparse graph has no edge where the cost is 0.
        costs = 1e-6 + np.log(carried.sum(axis=1)[targets] / carried[targets, slots])
        return sparse.csr_array((costs, (self.model.sources[targets, slots], targets)), shape=(len(shift),) * 2)

    def reaches_bounds(self, shift: Floats) -> bool:
        paths = np.hstack([self.free, self.free + shift])
        at_bound = (paths.min(axis=1) < self._lowest + 1e-4) | (paths.max(axis=1) > self._highest - 1e-4)
        return bool(np.delete(at_bound, self.gene).any())


def _selected_links(network: Network, model: StoredModel) -> Bools:
    """(n_genes, n_sources) whether each link of the model is a selected edge. An undirected edge counts both ways."""
    links = ordered_keys(model.sources, np.arange(len(network.genes))[:, None])
    return np.isin(links, network.edges.both_ways(network.edges.selected).keys)


def _redrawn(model: StoredModel, genes: Ints, selected: Bools, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """(REPLAYS, len(genes)) rates and (REPLAYS, len(genes), n_sources) weights that the data also allow.

    A gene's rate and non-zero weights are drawn from N(fitted, s2 (I + sum_t h z z')^-1), where z is its level and its
    drivers and s2 the sum of its two noises. The lasso chose the unselected links from the same data, and they may well
    be chance, so each is left out of half of the draws.
    """
    levels = model.mean.astype(np.float32)
    drivers = np.vstack([respond(levels, bool(model.sigmoid)), model.inputs])
    fitted = np.column_stack([model.rate[genes], model.weights[genes]])
    terms = np.concatenate([levels[genes, None], drivers[model.sources[genes]]], axis=1) * (fitted != 0)[..., None]
    root = np.linalg.cholesky(np.linalg.inv((terms * model.step) @ terms.mT + np.eye(fitted.shape[1])))
    spread = np.sqrt(model.process_noise + model.measurement_noise)[genes, None] * (fitted != 0)
    draws = fitted + spread * np.moveaxis(root @ rng.standard_normal((*fitted.shape, REPLAYS)), 2, 0)
    present = selected | (rng.random((REPLAYS, *selected.shape)) < 0.5)
    return np.clip(draws[..., 0], FASTEST_RATE, SLOWEST_RATE), draws[..., 1:] * present


def _cautions(network: Network, replay: _Replay, responses: list[PredictedResponse], *, capped: bool) -> list[Notice]:
    name, (error, baseline) = network.labels[replay.gene], replay.model.held_out_errors
    seen, unsupported = replay.model.mean[replay.gene], sum(not response.supported for response in responses)
    cautions = {
        "what_if_no_response": not responses
        and (
            f"{name} moves no other gene in the fitted model."
            if replay.gene in network.regulators
            else f"{name} is not in the list of regulators, so the model never let it act on another gene."
        ),
        "what_if_unsupported": bool(unsupported)
        and f"For {unsupported:,} of these {len(responses):,} responses, the path from {name} has a link that is not "
        "a selected edge and may be chance.",
        "what_if_no_gain": not predicts_better(error, baseline) and held_out_verdict(error, baseline),
        "what_if_extrapolated": not float(seen.min()) <= replay.level <= float(seen.max())
        and f"{name} was never seen at this level, so the prediction is an extrapolation.",
        "what_if_capped": capped
        and f"Some predictions were held to {MARGIN:g} standard deviations beyond the levels that were seen.",
    }
    return [Notice(code=code, message=text, level="warning") for code, text in cautions.items() if text]
