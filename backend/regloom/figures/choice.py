"""What a reader chooses to see in a run's figure."""

from abc import abstractmethod
from typing import Annotated, Self

from pydantic import Field, model_validator

from regloom.core.record import Model
from regloom.figures.figure import PAGE_WIDTH, Figure

Text = Annotated[str, Field(max_length=1000)]
Width = Annotated[int, Field(ge=200, le=2400)]
_SMALLEST, _LARGEST = 1e-100, 1e18
"""Beyond these, a scale's arithmetic overflows."""


class Choice(Model):
    """Each figure reads the choices that it needs, and has a default for most."""

    width: Width = PAGE_WIDTH
    """In pixels. The height follows."""
    contrast: Text = ""
    regulator: Text = ""
    course: Text = ""
    """A condition's time course, or a network's series."""
    column: Text | None = None
    """The sample column to group or colour by. Empty for none."""
    collection: Text = ""
    """Of pathways."""
    pathway: Text = ""
    count: int | None = Field(None, ge=1, le=200)
    """How many rows, or in a dot plot how many for each column."""
    all_selected: bool = False
    """In a dot plot, every selected regulator."""
    one_by_one: bool = False
    """A row for each regulator, rather than for each finding."""
    gene: list[Text] = Field(default_factory=list, max_length=60)
    """A network's genes. For an edge, the regulator and then the target."""


class Plot(Model):
    """Numbers that no stored run holds, such as a dry run's, with the way to draw them."""

    width: Width = PAGE_WIDTH

    @model_validator(mode="after")
    def _has_drawable_numbers(self) -> Self:
        if not _is_drawable(self.model_dump()):
            raise ValueError(f"Every number must be 0, or between {_SMALLEST:g} and {_LARGEST:g} in size")
        return self

    @abstractmethod
    def draw(self) -> Figure | None: ...


def _is_drawable(part: object) -> bool:
    if isinstance(part, int | float):
        return part == 0 or _SMALLEST <= abs(part) <= _LARGEST
    parts = part.values() if isinstance(part, dict) else part if isinstance(part, list | tuple) else ()
    return all(map(_is_drawable, parts))
