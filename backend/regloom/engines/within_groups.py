"""Give a one-step method a second pass, for the links that differences between groups hide.

Where each donor or batch shifts each gene by an amount of its own, two genes that are tied closely within every group
may hardly correlate over all samples. The design's test can only remove edges, so the method must also look there.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from regloom.core.arrays import Ints, pair_keys
from regloom.core.context import Context
from regloom.core.network import Edges
from regloom.core.problem import Problem
from regloom.engines.base import Done, Plan, Result, Settings
from regloom.stats.design import factors_of, levels_of
from regloom.stats.projection import Projection, within_groups

_MEANING = "The method finds the edge only within the groups of related samples. Its rank and tests come from there."
_FEWEST_DIMENSIONS = 8
"""With fewer degrees of freedom left within the groups, a second pass could select next to nothing."""


def also_within_groups(plan: Callable[[Problem, Settings], Plan]) -> Callable[[Problem, Settings], Plan]:
    """Run `plan` on the residuals from the design's factors too, and add the edges that only that pass selects."""

    def both(problem: Problem, settings: Settings) -> Plan:
        whole, factors = plan(problem, settings), factors_of(problem.design)
        groupings = [levels_of(factor) for factor in factors if factor.values is None]
        if not groupings:
            return whole
        projection = Projection(factors, problem.n_samples)
        if projection.degrees_of_freedom < _FEWEST_DIMENSIONS:
            return whole

        def finish(context: Context, done: Done) -> Result:
            result = whole.finish(context.span(0, 0.5), done)
            # A list that is mostly selected has no room for more.
            if result.edges.selected.mean() > 0.5:
                return result
            residuals = _residuals(problem, max(groupings, key=np.max), projection.varying)
            inside = plan(residuals, settings).finish(context.span(0.5, 1), done).edges
            edges = _united(result.edges, inside)
            return replace(result, edges=edges, columns={**result.columns, "within_groups": _MEANING})

        return replace(whole, finish=finish, seconds=2 * whole.seconds, memory=whole.memory + 3 * problem.values.nbytes)

    return both


def _residuals(problem: Problem, groups: Ints, samples: Ints) -> Problem:
    """The factor with most groups stands as a removed batch, so that tests allow for the dimensions that it took."""
    values = np.where(np.isnan(problem.values), np.float32(np.nan), within_groups(problem)).take(samples, axis=1)
    design = replace(problem.design, factors=(), removed_batch=groups)
    alone = np.where(design.series >= 0, design.group, design.group.max() + 1 + np.arange(problem.n_samples))
    return replace(problem, values=values, design=replace(design, group=alone).take(samples))


def _united(edges: Edges, inside: Edges) -> Edges:
    """The scores of the two passes may differ in scale, so an added edge gets the first's score at its own rank."""
    inside = inside.best(len(edges))
    inside = replace(inside, score=np.sort(edges.score)[::-1][: len(inside)]).take(inside.selected)
    keys, inside_keys = pair_keys(edges.regulator, edges.target), pair_keys(inside.regulator, inside.target)
    new = ~np.isin(inside_keys, keys[edges.selected])
    kept, added = edges.take(~np.isin(keys, inside_keys[new])), inside.take(new).columns
    columns = {name: np.append(column, added[name]) for name, column in kept.columns.items()}
    return Edges.from_columns(columns | {"within_groups": np.arange(len(columns["score"])) >= len(kept)})
