"""Regulons as gene sets."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from regloom.core.regulons import GMT_KNOWN, GMT_REPRESSED
from regloom.io.writers.excerpt import Excerpt

_BREAKS = re.compile(r"[\t\r\n]")


def gmt(excerpt: Excerpt) -> Iterator[bytes]:
    """Each regulator with its targets: for an activity run, all the known ones that were used.

    An edge without a direction is listed under both its ends.
    """
    network = excerpt.network
    if known := network.tables.get("regulons"):
        label = dict(zip(network.genes, network.labels, strict=True))
        rows = zip(known["regulator"], map(label.__getitem__, known["target"]), known["weight"], strict=True)
        return _lines(rows, "" if network.record.fitted.get("learned_regulons", True) else GMT_KNOWN)
    edges, labels = network.edges.take(excerpt.rows), np.array(network.labels, dtype=object)
    back = edges.take(~edges.directed)
    ends = np.append(edges.regulator, back.target), np.append(edges.target, back.regulator)
    return _lines(zip(labels[ends[0]], labels[ends[1]], np.append(edges.sign, back.sign), strict=True))


def _lines(edges: Iterable[tuple[str, str, float]], origin: str = "") -> Iterator[bytes]:
    """GMT has no signs, so the repressed targets are also named in the description, from which a prior reads them."""
    regulons: dict[str, dict[str, float]] = {}
    for regulator, target, sign in edges:
        regulons.setdefault(regulator, {}).setdefault(target, sign)
    for regulator, targets in sorted(regulons.items()):
        repressed = GMT_REPRESSED + ";".join(target for target, sign in targets.items() if sign < 0) + origin
        yield ("\t".join(_BREAKS.sub(" ", cell) for cell in (regulator, repressed, *targets)) + "\n").encode()
