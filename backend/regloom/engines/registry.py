"""Every method, one line each. The API's schema, the browser's form and `--help` derive from this list."""

from typing import Any

from regloom.engines import boost, consensus, correlation, ggm, mi, pmi, statespace
from regloom.engines.base import Engine
from regloom.engines.bayes.engine import ENGINE as BAYES

_ENGINES: list[Engine[Any]] = [
    consensus.ENGINE,
    pmi.ENGINE,
    ggm.ENGINE,
    boost.ENGINE,
    correlation.ENGINE,
    mi.ENGINE,
    BAYES,
    statespace.ENGINE,
]

ENGINES = {engine.name: engine for engine in _ENGINES}
DEFAULT_METHOD = "consensus"
