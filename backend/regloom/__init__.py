"""Gene regulatory networks from expression data and protein interactions."""

from importlib import import_module
from typing import TYPE_CHECKING

from regloom.core.errors import InputError

if TYPE_CHECKING:
    from regloom.api import Inference, infer

__all__ = ["Inference", "InputError", "__version__", "infer"]
__version__ = "0.2.0"


def __getattr__(name: str) -> object:
    # The numerics take a second to load, which `regloom --help` should not pay.
    if name in __all__:
        return getattr(import_module("regloom.api"), name)
    raise AttributeError(f"module 'regloom' has no attribute {name!r}")
