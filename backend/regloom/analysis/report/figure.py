"""Where the marks of a network figure go."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from regloom.analysis.listing import Edge, Gene
from regloom.analysis.subgraph import Subgraph
from regloom.core.arrays import Floats, Ints

Positions = Mapping[str, tuple[float, float]]

MAX_LAID_OUT = 300
"""A figure with more genes than this needs their positions given."""
_SIZE, _MARGIN = np.array([900, 600]), np.array([50, 30])
_STEPS = 300


@dataclass(frozen=True)
class Dot:
    gene: Gene
    x: float
    y: float
    radius: float


@dataclass(frozen=True)
class Line:
    edge: Edge
    path: str


@dataclass(frozen=True)
class Figure:
    width: float
    height: float
    dots: list[Dot]
    lines: list[Line]


def figure(drawn: Subgraph, positions: Positions) -> Figure:
    place = {gene.id: node for node, gene in enumerate(drawn.genes)}
    ends = np.array([(place[edge.regulator], place[edge.target]) for edge in drawn.edges], dtype=int).reshape(-1, 2)
    size = _SIZE * max(1, np.sqrt(len(place) / 80))
    if place.keys() <= positions.keys():
        points = np.array([positions[gene] for gene in place])
    else:
        points = _layout(len(place), ends)
    points = points - (points.max(axis=0) + points.min(axis=0)) / 2
    points *= min(((size - 2 * _MARGIN) / np.maximum(np.ptp(points, axis=0), 1e-9)).min(), 100)
    size[1] = np.ptp(points[:, 1]) + 2 * _MARGIN[1] + 10
    points += size / 2
    radii = np.array([9 if gene.is_regulator and gene.degree > gene.in_degree + 1 else 5.5 for gene in drawn.genes])
    pairs = {(first, second) for first, second in ends.tolist()}
    return Figure(
        width=round(size[0]),
        height=round(size[1]),
        dots=[
            Dot(gene, x, y, radius) for gene, (x, y), radius in zip(drawn.genes, points.round(1), radii, strict=True)
        ],
        lines=[
            Line(edge, _path(points[first], points[second], radii[second] + 2, bent=(second, first) in pairs))
            for edge, (first, second) in zip(drawn.edges, ends, strict=True)
        ],
    )


def _path(start: Floats, end: Floats, gap: float, *, bent: bool) -> str:
    """It stops short of the target, to leave room for the arrow, and bends away from an edge that runs back."""
    control = (start + end) / 2 + bent * 0.15 * (end - start)[::-1] * [1, -1]
    tip = end - gap * (end - control) / max(float(np.linalg.norm(end - control)), 1e-9)
    return "M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}".format(*start, *control, *tip)


def _layout(count: int, ends: Ints) -> Floats:
    """Fruchterman-Reingold, with a pull to the centre that packs separate parts into a landscape page."""
    linked = np.zeros((count, count))
    linked[ends[:, 0], ends[:, 1]] = linked[ends[:, 1], ends[:, 0]] = 1
    # Weaker springs in dense parts keep labels apart.
    linked /= np.sqrt(np.maximum(np.minimum.outer(linked.sum(axis=0), linked.sum(axis=0)), 1))
    points = np.random.default_rng(0).normal(size=(count, 2)) * np.sqrt(count)
    for step in np.geomspace(np.sqrt(count), 0.01, _STEPS):
        squared = np.square(points[:, None] - points).sum(axis=2) + 1e-4
        push = 1 / squared + 2 / squared**2 - linked * np.sqrt(squared)
        np.fill_diagonal(push, 0)
        force = push.sum(axis=1, keepdims=True) * points - push @ points - points * [0.45, 0.75]
        points += force * np.minimum(1, step / (np.linalg.norm(force, axis=1, keepdims=True) + 1e-12))
    return np.asarray(points)
