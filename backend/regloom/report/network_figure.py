"""A subnetwork as a figure."""

from collections.abc import Mapping

import numpy as np
import rustworkx

from regloom.analysis.subnetwork import Subnetwork
from regloom.core.arrays import Floats, Ints, places_in
from regloom.report.svg import NEGATIVE, NEUTRAL, POSITIVE, SOFT, Svg, document, element

Positions = Mapping[str, tuple[float, float]]

MAX_LAID_OUT = 300
"""A figure with more genes than this needs their positions given."""
_SIZE, _MARGIN = np.array([900, 640]), np.array([50, 30])
_COLOURS = {1: POSITIVE, -1: NEGATIVE, 0: NEUTRAL}
_REGULATOR, _OTHER = "#33415c", "#cfd8e3"


def network_figure(drawn: Subnetwork, positions: Positions) -> Svg:
    """Genes go to their `positions` if all have one, and otherwise where a force layout puts them."""
    graph, network = drawn.graph, drawn.graph.indexed.network
    edges, genes = network.edges.take(drawn.rows), drawn.genes
    ends = places_in(genes, len(network.genes))[np.column_stack([edges.regulator, edges.target])]
    given = [positions.get(network.genes[gene]) for gene in genes]
    size = _SIZE * max(1, np.sqrt(len(genes) / 80))
    points = np.array(given, dtype=float) if all(given) else _layout(len(genes), ends) * size
    points -= (points.max(axis=0) + points.min(axis=0)) / 2
    points *= min(((size - 2 * _MARGIN) / np.maximum(np.ptp(points, axis=0), 1e-9)).min(), 100)
    size[1] = np.ptp(points[:, 1]) + 2 * _MARGIN[1] + 10
    points += size / 2

    is_regulator = graph.indexed.is_regulator[genes]
    is_hub = is_regulator & (graph.degree > graph.in_degree + 1)[genes]
    radii, pairs = np.where(is_hub, 9, 5.5), set(map(tuple, ends.tolist()))
    lines = [
        _line(
            _path(points[first], points[second], radii[second] + 2, bent=(second, first) in pairs),
            edges.sign[row],
            directed=edges.directed[row],
            dashed=not edges.selected[row],
        )
        for row, (first, second) in enumerate(ends.tolist())
    ]
    dots = [
        element("circle", cx=x, cy=y, r=radius, fill=_REGULATOR if regulates else _OTHER, stroke="#fff")
        for (x, y), radius, regulates in zip(points, radii, is_regulator, strict=True)
    ]
    labels = [
        element("text", network.labels[gene], x=x, y=y + radius + 11, font_weight="bold" if hub else None)
        for gene, (x, y), radius, hub in zip(genes, points, radii, is_hub, strict=True)
    ]
    halo = {"stroke": "#fff", "stroke_width": "3", "stroke_linejoin": "round", "paint_order": "stroke"}
    return document(
        size[0],
        size[1] + 36,
        "The network",
        element("defs", *map(_arrowhead, _COLOURS)),
        *lines,
        *dots,
        element("g", *labels, text_anchor="middle", **halo),
        element("g", *_legend(), transform=f"translate(24 {size[1] + 14:.0f})", fill=SOFT),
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


def _line(path: str, sign: int = 0, *, directed: bool = True, dashed: bool = False) -> Svg:
    return element(
        "path",
        d=path,
        fill="none",
        stroke=_COLOURS[sign],
        stroke_width=1.3,
        stroke_opacity=0.7,
        stroke_dasharray="4 3" if dashed else None,
        marker_end=f"url(#end{sign})" if directed else None,
    )


def _arrowhead(sign: int) -> Svg:
    head = element("path", d="M7 0h3v10H7z" if sign < 0 else "M0 1l10 4-10 4z", fill=_COLOURS[sign])
    size = {"viewBox": "0 0 10 10", "refX": "9", "refY": "5", "markerWidth": "6", "markerHeight": "6"}
    return element("marker", head, id=f"end{sign}", orient="auto", **size)


def _legend() -> list[Svg]:
    marks = {
        "candidate regulator": element("circle", cx=20, r=6, fill=_REGULATOR),
        "other gene": element("circle", cx=20, r=6, fill=_OTHER),
        "positive": _line("M0 0h26", 1),
        "negative": _line("M0 0h26", -1),
        "no sign": _line("M0 0h26"),
        "direction unknown": _line("M0 0h26", directed=False),
        "below the cut-off": _line("M0 0h26", directed=False, dashed=True),
    }
    starts = np.cumsum([0, *(50 + 5.4 * len(words) for words in marks)])
    return [
        element("g", mark, element("text", words, x=32, y=4), transform=f"translate({start:.0f})")
        for (words, mark), start in zip(marks.items(), starts, strict=False)
    ]
