"""Cytoscape's two JSON formats: CX2 (also NDEx's) and Cytoscape JSON."""

from collections.abc import Iterable, Iterator
from typing import Any

import orjson
import pandas as pd

from regloom.io.writers.cells import cells, column_type, lines
from regloom.io.writers.excerpt import Excerpt

_ARROWS = {"activates": "triangle", "regulates": "triangle", "represses": "tee"}
_STYLE = {
    "default": {
        "network": {"NETWORK_BACKGROUND_COLOR": "#FFFFFF"},
        "node": {"NODE_SHAPE": "ellipse", "NODE_BACKGROUND_COLOR": "#C6DBEF"},
        "edge": {"EDGE_LINE_COLOR": "#777777", "EDGE_TARGET_ARROW_SHAPE": "none"},
    },
    "nodeMapping": {"NODE_LABEL": {"type": "PASSTHROUGH", "definition": {"attribute": "label", "type": "string"}}},
    "edgeMapping": {
        "EDGE_TARGET_ARROW_SHAPE": {
            "type": "DISCRETE",
            "definition": {
                "attribute": "interaction",
                "type": "string",
                "map": [{"v": word, "vp": shape} for word, shape in _ARROWS.items()],
            },
        }
    },
}


def cx2(excerpt: Excerpt) -> Iterator[bytes]:
    """CX2 needs integer node ids, so a gene's id is its node's `name`."""
    edges = excerpt.network.edges
    genes = excerpt.genes.drop(columns=["x", "y"], errors="ignore")
    about = _about(excerpt)
    declarations = {
        "networkAttributes": {name: {"d": "string"} for name in about},
        "nodes": _declared(genes),
        "edges": _declared(excerpt.attributes(excerpt.rows[:0])),
    }
    sizes = {"attributeDeclarations": 1, "networkAttributes": 1, "nodes": len(genes), "edges": len(excerpt.rows)}
    metadata = [{"name": name, "elementCount": size} for name, size in (sizes | {"visualProperties": 1}).items()]
    nodes = [
        {"id": index, "v": values} | _position(excerpt, index)
        for index, values in zip(genes.index.tolist(), _records(genes), strict=True)
    ]
    opening = [
        {"CXVersion": "2.0", "hasFragments": False},
        {"metaData": metadata},
        {"attributeDeclarations": [declarations]},
        {"networkAttributes": [about]},
        {"nodes": nodes},
    ]
    yield orjson.dumps(opening)[:-1] + b',{"edges":['
    yield from _items(
        lines(
            [
                cells(pd.Series(rows + 1), _json, '{"id":'),
                cells(pd.Series(edges.regulator[rows]), _json, ',"s":'),
                cells(pd.Series(edges.target[rows]), _json, ',"t":'),
                *_members(excerpt.attributes(rows), ',"v":{'),
            ],
            start=",",
            end="}}\n",
        )
        for rows in excerpt.row_blocks()
    )
    yield b"]}," + orjson.dumps([{"visualProperties": [_STYLE]}, {"status": [{"error": "", "success": True}]}])[1:]


def cyjs(excerpt: Excerpt) -> Iterator[bytes]:
    """Edges have no id of their own, since any that we chose might also be a gene's. networkx reads `value`."""
    genes = excerpt.genes.drop(columns=["x", "y"], errors="ignore")
    nodes = [
        {"data": dict.fromkeys(("id", "value"), values["name"]) | values}
        | ({"position": place} if (place := _position(excerpt, index)) else {})
        for index, values in zip(genes.index.tolist(), _records(genes), strict=True)
    ]
    opening = {"data": _about(excerpt), "directed": True, "elements": {"nodes": nodes}}
    yield orjson.dumps(opening)[:-2] + b',"edges":['
    tables = (excerpt.attributes(rows).rename(columns={"regulator": "source"}) for rows in excerpt.row_blocks())
    yield from _items(lines(_members(table, '{"data":{'), start=",", end="}}\n") for table in tables)
    yield b"]}}\n"


def _records(genes: pd.DataFrame) -> list[dict[Any, Any]]:
    """A missing value is left out, since Cytoscape refuses a null."""
    return [{name: value for name, value in gene.items() if pd.notna(value)} for gene in genes.to_dict("records")]


def _about(excerpt: Excerpt) -> dict[str, str]:
    record = excerpt.network.record
    return {"name": f"regloom {record.method} network", "description": record.verdict.headline}


def _declared(table: pd.DataFrame) -> dict[str, Any]:
    return {name: {"d": column_type(table[name])} for name in table.columns}


def _position(excerpt: Excerpt, gene: int) -> dict[str, Any]:
    return dict(zip("xy", excerpt.positions.get(gene, ()), strict=False))


def _members(table: pd.DataFrame, opening: str) -> list[list[str]]:
    """The members of each row's object. The first column is never empty, so every other one brings its comma."""
    return [
        cells(table[name], _json, f"{',' if place else opening}{_json(name)}:")
        for place, name in enumerate(table.columns)
    ]


def _items(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Every item starts with a comma, which the very first must lose."""
    for place, chunk in enumerate(chunks):
        yield chunk if place else chunk[1:]


def _json(text: str) -> str:
    return orjson.dumps(text).decode()
