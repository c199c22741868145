"""Every method, one line each. The API's schema, the browser's form and `--help` derive from this list."""

from collections import UserDict
from importlib import import_module
from typing import Any

from regloom.engines.base import Engine

_MODULES = {
    "consensus": "regloom.engines.consensus",
    "pmi": "regloom.engines.pmi",
    "ggm": "regloom.engines.ggm",
    "boost": "regloom.engines.boost",
    "correlation": "regloom.engines.relevance.correlation",
    "mi": "regloom.engines.relevance.mi",
    "bayes": "regloom.engines.bayes.engine",
    "statespace": "regloom.engines.statespace",
}
"""Each method's name, and the module that holds its `ENGINE`."""


class _Registry(UserDict[str, Any]):
    """Imports an engine when it is first looked up. Listing the names imports nothing."""

    def __getitem__(self, name: str) -> Engine[Any]:
        entry = self.data[name]
        if isinstance(entry, str):
            module = import_module(entry)
            # The consensus is given the methods that it may combine, so that it need not import this list.
            entry = self.data[name] = module.engine(self) if name == "consensus" else module.ENGINE
        engine: Engine[Any] = entry
        return engine


ENGINES = _Registry(_MODULES)
DEFAULT_METHOD = "consensus"
