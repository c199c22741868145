"""Several methods combined by Fisher's statistic, with edges selected by a test that allows for the study's design.

`recipe` holds the constants; `whitening`, `scoring` and `ranking` make the ranking; `selection` and `table` test it.
"""

from functools import partial

from regloom.engines.base import Engine
from regloom.engines.consensus import report
from regloom.engines.consensus.members import Methods
from regloom.engines.consensus.run import ConsensusRun
from regloom.engines.consensus.settings import CommonSettings, settings_with


def engine(methods: Methods) -> Engine[CommonSettings]:
    """The consensus that may combine these methods."""
    return Engine(
        name="consensus",
        title="Consensus",
        summary="Combines the methods that suit your files, and selects only the edges that neither chance nor the "
        "study's design explains. The most accurate choice on real organisms: start here.",
        settings=settings_with(methods),
        plan=lambda problem, settings: ConsensusRun.of(problem, settings, methods).plan(),
        describe=report.describe,
        citations=report.CITATIONS,
        cite=partial(report.cite, methods),
    )
