"""GraphML, for networkx, igraph, Gephi and Cytoscape."""

import re
from collections.abc import Iterator
from xml.sax.saxutils import escape

import pandas as pd

from regloom.io.writers.cells import cells, column_type, lines
from regloom.io.writers.excerpt import Excerpt

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
"""Control characters, which XML 1.0 cannot hold even as entities."""
_ENTITIES = {'"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
_ENDS = ["regulator", "target"]


def graphml(excerpt: Excerpt) -> Iterator[bytes]:
    """Few readers accept a mixed graph, so one directed edge makes all directed; the `directed` attribute tells."""
    genes = excerpt.genes
    kind = "directed" if excerpt.network.edges.directed[excerpt.rows].any() else "undirected"
    yield (
        '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
        + _keys(genes, "node")
        + _keys(excerpt.attributes(excerpt.rows[:0]).drop(columns=_ENDS), "edge")
        + f'<graph edgedefault="{kind}">\n'
    ).encode()
    yield lines([cells(genes["name"], _text, '<node id="', '">'), *_data(genes, "node")], end="</node>\n")
    for rows in excerpt.row_blocks():
        table = excerpt.attributes(rows)
        source = cells(table["regulator"], _text, '<edge source="', '"')
        target = cells(table["target"], _text, ' target="', '">')
        yield lines([source, target, *_data(table.drop(columns=_ENDS), "edge")], end="</edge>\n")
    yield b"</graph>\n</graphml>\n"


def _keys(table: pd.DataFrame, owner: str) -> str:
    return "".join(
        f'<key id="{owner[0]}{key}" for="{owner}" attr.name="{_text(name)}" attr.type="{column_type(table[name])}"/>\n'
        for key, name in enumerate(table.columns)
    )


def _data(table: pd.DataFrame, owner: str) -> list[list[str]]:
    return [
        cells(table[name], _text, f'<data key="{owner[0]}{key}">', "</data>") for key, name in enumerate(table.columns)
    ]


def _text(name: str) -> str:
    # XML cannot hold most control characters even as entities. Spelling them out keeps such names distinct.
    return escape(_NOT_XML.sub(lambda found: ascii(found[0])[1:-1], name), _ENTITIES)
