"""A figure: its specification, its words and its numbers, and the files that it saves as."""

import hashlib
import os
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Self
from xml.etree import ElementTree

import orjson
import pandas as pd

from regloom.core.words import printable
from regloom.figures.style import CONFIG, LETTER
from regloom.io import writers
from regloom.io.output_files import write_file

Spec = dict[str, Any]
"""A part of a Vega-Lite specification. A DataFrame may stand where it takes a list of rows."""
FileFormat = Literal["svg", "pdf", "png", "tsv"]
MEDIA_TYPES: dict[FileFormat, str] = {
    "svg": "image/svg+xml",
    "pdf": "application/pdf",
    "png": "image/png",
    "tsv": "text/tab-separated-values; charset=utf-8",
}
PAGE_WIDTH = 680
"""In pixels: the text of an A4 page."""
_SCREEN_PPI, _PRINT_PPI = 72, 300
_MOST_PIXELS = 40e6
"""Of a PNG. A dot plot of 400 rows would otherwise take a gigabyte to draw."""
_OF_EVERY_OBJECT = frozenset(
    {"constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString", "toString", "valueOf"}
    | {"__proto__", "__defineGetter__", "__defineSetter__", "__lookupGetter__", "__lookupSetter__"}
)
"""Vega looks values up in JavaScript objects, which all have these keys. A space after one cannot be seen."""
_DEFINED = re.compile(r'(?<=id=")(?:gradient_|clip)\d+(?=")|(?<=="url\(#)(?:gradient_|clip)\d+(?=\)")')
"""A name that Vega gives to a definition, where it is given (id="gradient_0") or used (fill="url(#gradient_0)")."""


@dataclass(frozen=True)
class Figure:
    """Layers of marks in one frame. Users' names go in data, titles and domains: never in a field or an expression."""

    title: str
    caption: str
    """How to read it."""
    layers: Sequence[Spec]
    width: int
    """Of the whole figure, in pixels."""
    height: int
    """Of the frame, without the axes and legends."""
    table: pd.DataFrame
    """The numbers that are drawn."""
    resolve: Spec = field(default_factory=dict)
    """The scales that the layers do not share."""
    chosen: dict[str, str] = field(default_factory=dict)
    """The defaults that it took and that a page's controls must show, such as the `course`."""

    def specification(self, *, titled: bool = True) -> Spec:
        """Plain JSON that holds its own data. A page has the title and caption beside the figure, and a file in it."""
        whole = {
            "$schema": "https://vega.github.io/schema/vega-lite/v6.json",
            "width": self.width,
            "height": self.height,
            "autosize": {"type": "fit-x", "contains": "padding"},
            "padding": 10 if titled else 2,
            "background": "white" if titled else None,
            # A page sets this to the `pick` of the row that is open.
            "params": [{"name": "current", "value": None}],
            "layer": [each for each in self.layers if len(each["data"]["values"])],
            "resolve": {"scale": self.resolve},
            "config": CONFIG,
        }
        if titled:
            letters = int(self.width / LETTER)
            title, caption = textwrap.wrap(self.title, int(0.85 * letters)), textwrap.wrap(self.caption, letters)
            whole["title"] = {"text": title, "subtitle": caption}
        plain: Spec = orjson.loads(orjson.dumps(_plain(whole), option=orjson.OPT_SERIALIZE_NUMPY))
        return plain

    def svg(self, *, titled: bool = True) -> "Svg":
        import vl_convert

        text = vl_convert.vegalite_to_svg(self.specification(titled=titled), allowed_base_urls=[])
        return Svg.of(_with_own_ids(text), self)

    def file(self, format: FileFormat) -> bytes:
        return b"".join(writers.stream_table(self.table)) if format == "tsv" else self.svg().file(format)


class Svg(str):
    """Markup that is already escaped. A notebook shows it as a picture."""

    figure: Figure | None = None
    """What it was drawn from, unless it is a network."""

    @classmethod
    def of(cls, text: str, figure: Figure) -> Self:
        svg = cls(text)
        svg.figure = figure
        return svg

    @property
    def table(self) -> pd.DataFrame:
        """The numbers that are drawn."""
        return self._drawn_from().table

    @property
    def specification(self) -> Spec:
        """As Vega-Lite, which Altair and the Vega editor can restyle."""
        return self._drawn_from().specification()

    def save(self, path: str | os.PathLike[str]) -> None:
        """By the suffix: the picture (.svg, .pdf, .png) or its numbers (.tsv, .csv, .xlsx). Any other gets SVG."""
        path = Path(path).expanduser()
        suffix = path.suffix.lower()[1:]
        if suffix in writers.TABLE_SUFFIXES:
            writers.save_table(self.table, path)
        else:
            write_file(path, [self.file(suffix)])

    def file(self, format: str) -> bytes:
        if format not in ("pdf", "png"):
            return self.encode()
        import vl_convert

        if format == "pdf":
            return vl_convert.svg_to_pdf(self)
        size = ElementTree.fromstring(self).attrib
        square_inches = float(size["width"]) * float(size["height"]) / _SCREEN_PPI**2
        return vl_convert.svg_to_png(self, ppi=min(_PRINT_PPI, (_MOST_PIXELS / square_inches) ** 0.5))

    def _drawn_from(self) -> Figure:
        if self.figure is None:
            raise AttributeError("A network's figure has no table or specification. Write its edges instead.")
        return self.figure

    def __html__(self) -> str:
        return self

    def _repr_svg_(self) -> str:
        return str(self)


def _plain(part: Any) -> Any:
    """With tables as lists of rows, and without control characters, which XML cannot hold even escaped."""
    if isinstance(part, str):
        return f"{part} " if part in _OF_EVERY_OBJECT else part if part.isprintable() else printable(part)
    if isinstance(part, pd.DataFrame):
        columns = [column.tolist() if name == "pick" else _plain(column.tolist()) for name, column in part.items()]
        return [dict(zip(part.columns, row, strict=True)) for row in zip(*columns, strict=True)]
    if isinstance(part, dict):
        return {key: _plain(value) for key, value in part.items()}
    return [_plain(item) for item in part] if isinstance(part, list | tuple) else part


def _with_own_ids(svg: str) -> str:
    """Vega numbers the gradients of every figure from 0, and figures that share a page must not share ids."""
    mark = hashlib.sha256(svg.encode()).hexdigest()[:8]
    return _DEFINED.sub(lambda found: f"{found[0]}_{mark}", svg)
