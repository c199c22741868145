"""The base of the values that are stored or sent."""

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """A frozen value that crosses a boundary. Unknown fields are errors."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", use_attribute_docstrings=True, json_schema_serialization_defaults_required=True
    )
