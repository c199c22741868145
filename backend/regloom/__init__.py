"""Gene regulatory networks from expression data and protein interactions."""

import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING

from regloom.core.errors import InputError

if TYPE_CHECKING:
    from regloom.api.activity import Activity, activity
    from regloom.api.binding import Binding, binding
    from regloom.api.inference import Inference, infer
    from regloom.api.reruns import rerun

__all__ = ["Activity", "Binding", "Inference", "InputError", "__version__", "activity", "binding", "infer", "rerun"]
__version__ = "0.3.0"

if sys.platform == "darwin":
    # Sums in BLAS depend on its number of threads, and Apple's takes a limit only before NumPy loads it.
    os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")


def __getattr__(name: str) -> object:
    # The numerics take a second to load, which `regloom --help` should not pay.
    if name in __all__:
        module = {"activity": "activity", "binding": "binding", "rerun": "reruns"}.get(name.lower(), "inference")
        return getattr(import_module(f"regloom.api.{module}"), name)
    raise AttributeError(f"module 'regloom' has no attribute {name!r}")
