"""Choosing one set of values from a file that holds several."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from regloom.core.errors import InputError
from regloom.core.record import Notice
from regloom.core.words import listed, quoted
from regloom.io.options import ReadOptions
from regloom.io.readers.expression import measures
from regloom.io.readers.expression.matrix import Grid, Side

_UNSCALED = ("^raw$", "count|umi", "log|norm|^data$")
"""Layers that may stand in for a scaled X, best first: 'raw', 'counts', 'lognorm'."""


def choose_layer(layers: Sequence[str], options: ReadOptions) -> str:
    if not layers:
        raise InputError("It holds no matrix of values.")
    wanted = (options.layer or layers[0]).removeprefix("layers/").removesuffix("/X").removesuffix(".X")
    for layer in sorted(layers, key=lambda layer: layer != wanted):
        if layer.lower() == wanted.lower():
            return layer
    raise InputError(f"It has no layer {quoted(wanted)}. It has {listed(layers, 12)}.")


def choose_unscaled_layer(layers: Sequence[str], options: ReadOptions, peek: Callable[[str], Any]) -> str:
    """As `choose_layer`, but by default `raw` or a layer of counts or logs stands in for an X that was scaled.

    Scaling loses the zeros and the depth, and usually most genes. `peek` gives some stored values of a layer.
    """
    first = choose_layer(layers, options)
    others = [layer for pattern in _UNSCALED for layer in layers if re.search(pattern, layer, re.IGNORECASE)]
    if options.layer or not others or np.count_nonzero((values := np.asarray(peek(first))) < 0) <= values.size / 4:
        return first
    return next((layer for layer in others if not (np.asarray(peek(layer)) < 0).any()), first)


def one_measure(grid: Grid, options: ReadOptions) -> tuple[Grid, ReadOptions]:
    """The measure is part of each heading or, as in TCGA's files, in a row below it."""
    names = grid.columns.names
    under = (list(map(" ".join, zip(names, row, strict=True))) for row in grid.columns.labels.values())
    found = next(filter(None, map(measures.by_measure, (names, *under))), None)
    if not found and options.layer:
        message = f"The table holds one set of values, so the layer {quoted(options.layer)} was not looked for."
        unused = Notice(code="layer_unused", message=message, level="warning")
        return replace(grid, notices=(*grid.notices, unused)), options
    if not found or any(names[index] in options.keep for columns in found.values() for index in columns):
        return grid, options
    chosen = choose_layer(list(found), options)
    kept = found[chosen]
    message = (
        f"Each sample is given in several measures, of which {quoted(chosen)} was read. "
        f"The option 'layer' can pick {listed(name for name in found if name != chosen)} instead."
    )
    labels = {name: tuple(cells[index] for index in kept) for name, cells in grid.columns.labels.items()}
    narrowed = replace(
        grid,
        values=grid.values[:, list(kept)],
        columns=Side(tuple(kept.values()), labels),
        orientation="genes_in_rows",
        set_aside=(*grid.set_aside, *(name for index, name in enumerate(names) if index not in kept)),
        notices=(*grid.notices, Notice(code="layer", message=message)),
        choices=grid.choices.model_copy(update={"layers": tuple(found)}),
    )
    return narrowed, options.model_copy(update={"layer": chosen})
