"""All of a run's result tables: those that it made, and those that follow from its fitted model."""

from collections.abc import Mapping
from functools import partial

from regloom.analysis.dynamics import has_dynamics, trajectory_table
from regloom.core.arrays import LazyMapping
from regloom.core.network import Network
from regloom.core.result_tables import ResultTable, Row
from regloom.prepare.study import Study


class TrajectoryRow(Row):
    """Each gene at each measured time."""

    gene: str
    series: str
    time: float
    smoothed: float
    """The denoised level."""
    sd: float
    """Its standard deviation, taking the fitted model as right."""


def result_tables(network: Network, study: Study | None) -> Mapping[str, ResultTable]:
    loaders = {name: partial(network.tables.__getitem__, name) for name in network.tables}
    if study and has_dynamics(network):
        loaders["trajectories"] = partial(_trajectories, network, study)
    return LazyMapping(loaders)


def _trajectories(network: Network, study: Study) -> ResultTable:
    return ResultTable.typed(TrajectoryRow, dict(trajectory_table(network, study.problem)))
