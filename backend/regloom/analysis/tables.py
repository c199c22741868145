"""All of a run's result tables: those that it made, and those that follow from its fitted model."""

from collections.abc import Mapping
from functools import partial

from regloom.analysis.dynamics import has_dynamics, trajectory_table
from regloom.core.arrays import LazyMapping
from regloom.core.network import Network
from regloom.core.result_tables import ResultTable
from regloom.prepare.study import Study


def result_tables(network: Network, study: Study | None) -> Mapping[str, ResultTable]:
    loaders = {name: partial(network.tables.__getitem__, name) for name in network.tables}
    if study and has_dynamics(network):
        loaders["trajectories"] = partial(_trajectories, network, study)
    return LazyMapping(loaders)


def _trajectories(network: Network, study: Study) -> ResultTable:
    meanings = {"smoothed": "The denoised level.", "sd": "Its standard deviation, taking the fitted model as right."}
    return ResultTable.of("Each gene at each measured time.", trajectory_table(network, study.problem), meanings)
