"""The kinds of text that requests hold."""

from typing import Annotated

from pydantic import Field, StringConstraints

_PRINTABLE = r"^[^\x00-\x1f]*$"
"""Text with no control character, such as a line break."""
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=_PRINTABLE)]
Tag = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=50, pattern=_PRINTABLE)]
Tags = Annotated[list[Tag], Field(max_length=50)]
Identifier = Annotated[str, StringConstraints(min_length=1, max_length=64)]
