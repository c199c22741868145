"""Filling the templates, which all extend `frame.html`."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from regloom.figures.marks import short

_TEMPLATES = Environment(
    loader=PackageLoader("regloom.report"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)
_TEMPLATES.filters["count"] = "{:,}".format
_TEMPLATES.filters["number"] = short


def render(template: str, **values: object) -> str:
    """The page, with every value escaped. The frame needs a `title` and a `subtitle`."""
    return _TEMPLATES.get_template(template).render(**values)
