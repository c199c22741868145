"""A subnetwork as a figure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import rustworkx

from regloom.analysis.subnetwork import Subnetwork
from regloom.core.arrays import Floats, Ints, places_in
from regloom.figures.figure import Svg
from regloom.figures.style import DOWN, MUTED, UP
from regloom.report.svg import document, element

MAX_LAID_OUT = 300
"""A figure with more genes than this needs their positions given."""
_SIZE, _MARGIN = np.array([900, 640]), np.array([50, 30])
_NEUTRAL = "#7c8591"
_COLOURS = {1: UP, -1: DOWN, 0: _NEUTRAL}
_SIGNS = {1: "positive", -1: "negative", 0: "no sign"}
_SAMPLE = "M0 0h26"
_REGULATOR, _OTHER = "#33415c", "#cfd8e3"
_KNOWN = "#009e73"
_DASHES = {"below the cut-off": "4 3", "predicted": "1 3", "between groups only": "9 3 2 3"}


@dataclass(frozen=True)
class Look:
    """What a user has chosen for a figure, by gene id."""

    positions: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    colours: Mapping[str, str] = field(default_factory=dict)
    colour_key: Sequence[tuple[str, str]] = ()


def network_figure(drawn: Subnetwork, look: Look) -> Svg:
    """Genes go to their positions if all have one, and otherwise where a force layout puts them."""
    graph, network = drawn.graph, drawn.graph.indexed.network
    edges, genes = network.edges.take(drawn.rows), drawn.genes
    ends = places_in(genes, len(network.genes))[np.column_stack([edges.regulator, edges.target])]
    given = [look.positions.get(network.genes[gene]) for gene in genes]
    size = _SIZE * max(1, np.sqrt(len(genes) / 80))
    points = np.array(given, dtype=float) if all(given) else _layout(len(genes), ends) * size
    points -= (points.max(axis=0) + points.min(axis=0)) / 2
    points *= min(((size - 2 * _MARGIN) / np.maximum(np.ptp(points, axis=0), 1e-9)).min(), 100)
    size[1] = np.ptp(points[:, 1]) + 2 * _MARGIN[1] + 10
    points += size / 2

    is_regulator = graph.indexed.is_regulator[genes]
    is_hub = is_regulator & (graph.degree > graph.in_degree + 1)[genes]
    radii, pairs = np.where(is_hub, 9, 5.5), set(map(tuple, ends.tolist()))
    paths = [_path(points[a], points[b], radii[b] + 2, bent=(b, a) in pairs) for a, b in ends.tolist()]
    flags, none = {name: column[drawn.rows] for name, column in graph.indexed.flags.items()}, np.zeros(len(edges), bool)
    standing = np.select(
        [
            edges.selected | (not graph.indexed.has_cut_off),
            flags.get("predicted", none),
            flags.get("between_groups", none),
        ],
        ["selected", "predicted", "between groups only"],
        "below the cut-off",
    )
    is_known = flags.get("known", none)
    lines = [_band(path) for path, known in zip(paths, is_known, strict=True) if known]
    lines += map(_line, paths, edges.sign, edges.directed, map(_DASHES.get, standing))
    fills = np.where(is_regulator, _REGULATOR, _OTHER)
    dots = [
        element("circle", cx=x, cy=y, r=radius, fill=look.colours.get(network.genes[gene], fill), stroke=_NEUTRAL)
        for gene, (x, y), radius, fill in zip(genes, points, radii, fills, strict=True)
    ]
    labels = [
        element("text", network.labels[gene], x=x, y=y + radius + 11, font_weight="bold" if hub else None)
        for gene, (x, y), radius, hub in zip(genes, points, radii, is_hub, strict=True)
    ]
    roles = [("candidate regulator", _REGULATOR), ("other gene", _OTHER)]
    key = {words: element("circle", cx=20, r=6, fill=fill) for words, fill in look.colour_key or roles}
    key |= {_SIGNS[sign]: _line(_SAMPLE, sign, bool(edges.directed.any())) for sign in np.unique(edges.sign)[::-1]}
    key |= {} if edges.directed.all() else {"no head: direction unknown": _line(_SAMPLE)}
    key |= {words: _line(_SAMPLE, dashes=dashes) for words, dashes in _DASHES.items() if words in standing}
    key |= {"known (the others are new)": _band(_SAMPLE)} if is_known.any() else {}
    legend, legend_height = _legend(key, size[0] - 48)
    halo = {"stroke": "#fff", "stroke_width": "3", "stroke_linejoin": "round", "paint_order": "stroke"}
    return document(
        size[0],
        size[1] + 16 + legend_height,
        "The network",
        element("defs", *map(_arrowhead, _COLOURS)),
        *lines,
        *dots,
        element("g", *labels, text_anchor="middle", **halo),
        element("g", *legend, transform=f"translate(24 {size[1] + 14:.0f})", fill=MUTED),
    )


def _layout(count: int, ends: Ints) -> Floats:
    """(count, 2) by Fruchterman-Reingold. An unseen node that pulls weakly on all keeps separate parts together."""
    graph: rustworkx.PyGraph[int, float] = rustworkx.PyGraph(multigraph=False)
    graph.add_nodes_from(range(count + 1))
    # Weaker springs in dense parts keep labels apart.
    springs = np.bincount(ends.ravel(), minlength=count)[ends].min(axis=1) ** -0.5
    graph.add_edges_from([(*pair, spring) for pair, spring in zip(ends.tolist(), springs, strict=True)])
    graph.add_edges_from([(count, node, 0.04) for node in range(count)])
    places = rustworkx.spring_layout(graph, weight_fn=float, repulsive_exponent=3, num_iter=500, seed=0)
    return np.asarray(np.array([places[node] for node in range(count)]) * min(1, np.sqrt(count / 60)))


def _path(start: Floats, end: Floats, gap: float, *, bent: bool) -> str:
    """It stops short of the target, to leave room for the arrow, and bends away from an edge that runs back."""
    control = (start + end) / 2 + bent * 0.15 * (end - start)[::-1] * [1, -1]
    tip = end - gap * (end - control) / max(float(np.linalg.norm(end - control)), 1e-9)
    return "M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}".format(*start, *control, *tip)


def _line(path: str, sign: int = 0, directed: bool = False, dashes: str | None = None) -> Svg:
    return element(
        "path",
        d=path,
        fill="none",
        stroke=_COLOURS[sign],
        stroke_width=1.3,
        stroke_opacity=0.7,
        stroke_dasharray=dashes,
        marker_end=f"url(#end{sign})" if directed else None,
    )


def _band(path: str) -> Svg:
    return element("path", d=path, fill="none", stroke=_KNOWN, stroke_width=6, stroke_opacity=0.25)


def _arrowhead(sign: int) -> Svg:
    head = element("path", d="M7 0h3v10H7z" if sign < 0 else "M0 1l10 4-10 4z", fill=_COLOURS[sign])
    size = {"viewBox": "0 0 10 10", "refX": "9", "refY": "5", "markerWidth": "6", "markerHeight": "6"}
    return element("marker", head, id=f"end{sign}", orient="auto", **size)


def _legend(key: Mapping[str, Svg], width: float) -> tuple[list[Svg], float]:
    """The marks with their meanings, in rows of at most this width, and the height that they take."""
    entries, x, y = [], 0.0, 0.0
    for words, mark in key.items():
        needed = 50 + 5.6 * len(words)
        if x and x + needed > width:
            x, y = 0, y + 20
        entries.append(element("g", mark, element("text", words, x=32, y=4), transform=f"translate({x:.0f} {y:.0f})"))
        x += needed
    return entries, y + 20
