"""Several methods combined by Fisher's statistic, tested against shuffled data and checked by resampling."""

from regloom.engines.base import Engine
from regloom.engines.consensus.report import describe
from regloom.engines.consensus.run import plan
from regloom.engines.consensus.settings import ConsensusSettings

__all__ = ["ENGINE", "ConsensusSettings"]

ENGINE = Engine(
    name="consensus",
    title="Consensus",
    summary="Combines the methods that suit your files, and selects only the edges that beat shuffled data and "
    "survive resampling. The most accurate choice on real organisms: start here.",
    settings=ConsensusSettings,
    plan=plan,
    describe=describe,
    citations=(
        "Fisher RA (1932). Statistical Methods for Research Workers, 4th edition. Oliver and Boyd.",
        "Marbach D et al. (2012). Wisdom of crowds for robust gene network inference. Nature Methods 9:796-804.",
    ),
)
