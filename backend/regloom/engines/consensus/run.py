"""The tasks of a consensus run, and the step that joins their results."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from regloom.core.arrays import Arrays, Rows
from regloom.core.codec import pack, unpack
from regloom.core.context import Context, blocks
from regloom.core.network import Edges
from regloom.core.problem import Problem
from regloom.engines import boost
from regloom.engines.base import Done, Plan, Result, Task
from regloom.engines.boost.regression import can_lag
from regloom.engines.consensus import ranking, report, scoring
from regloom.engines.consensus.costs import Costs
from regloom.engines.consensus.members import Members, Methods, member_tasks
from regloom.engines.consensus.perturbations import Shifts
from regloom.engines.consensus.ranking import Neighbours
from regloom.engines.consensus.recipe import (
    ADAPTIVE,
    FEWEST_GENES,
    PLAIN,
    SMALL_PANEL,
    DataProperties,
    Recipe,
    member_weight,
)
from regloom.engines.consensus.selection import shuffled_null
from regloom.engines.consensus.settings import CommonSettings
from regloom.engines.consensus.table import Findings, edge_table
from regloom.engines.consensus.whitening import Whitened, Whitening
from regloom.stats.calibration import Null
from regloom.stats.shortlists import SHORTEST, Shortlists, target_blocks

_BLOCKS_IN_A_TASK = 32
"""Boosting is the longest step, so workers share it. This many blocks still keep 32 threads busy within a task."""


@dataclass(frozen=True)
class Prepared:
    """What every member needs to know of the data."""

    data: DataProperties
    whitening: Whitening


@dataclass(frozen=True)
class ConsensusRun:
    """One consensus of one problem. Its methods that take `done` read the results of `plan`'s tasks."""

    problem: Problem
    settings: CommonSettings
    recipe: Recipe
    members: Members
    _whitened: list[Rows] = field(default_factory=list)
    """So that the tasks in one process whiten the matrix once."""

    @classmethod
    def of(cls, problem: Problem, settings: CommonSettings, methods: Methods) -> "ConsensusRun":
        """Choose the recipe and the members that the settings and the problem call for."""
        recipe = PLAIN if settings.recipe == "plain" else ADAPTIVE if problem.n_genes >= FEWEST_GENES else SMALL_PANEL
        return cls(problem, settings, recipe, Members.of(problem, settings, methods))

    def plan(self) -> Plan:
        """A task to whiten, then tasks for each member and for the genes' neighbours, with their expected costs."""
        problem, members, recipe, first = self.problem, self.members, self.recipe, ("whitening",)
        costs = Costs.of(problem)
        tasks = [Task("whitening", self._prepare, costs.whitening)]
        for name, plan in members.plans.items():
            tasks += member_tasks(name, plan)
        if recipe.neighbours:
            tasks.append(Task("neighbours", self._neighbours, costs.neighbours, first))
        if "boost" in members.scorers:
            tasks += self._boost_tasks(after=first)
        if "ggm" in members.scorers:
            tasks.append(Task("ggm", self._ggm, costs.view * (1 + ("activities" in recipe.views)), first))
            if "rectified" in recipe.views:
                tasks.append(Task("ggm-rectified", self._rectified, costs.whitening + costs.view, first))
        if shuffles := self.settings.shuffles:
            seconds = shuffles * (costs.view + problem.values.size * 3e-8)
            tasks.append(Task("shuffles", lambda context, _: pack(shuffled_null(problem, shuffles, context)), seconds))

        uses = frozenset().union(*(plan.uses for plan in members.plans.values()))
        if "boost" in members.scorers and can_lag(problem.design):
            uses |= {"time"}
        if len(problem.design.perturbed):
            uses |= {"perturbations"}
        return Plan(self.finish, costs.finish, costs.memory + members.memory, tuple(tasks), members.notices, uses)

    def whitened(self, context: Context, done: Done) -> Rows:
        """(n_genes, n_samples) the standardised profiles that the members score."""
        if not self._whitened:
            whitening = unpack(Prepared, done["whitening"]).whitening
            self._whitened.append(Whitened(self.problem.values, whitening).held_if_small(context))
        return self._whitened[0]

    def weights(self, data: DataProperties) -> dict[str, float]:
        """Each member's weight in Fisher's statistic."""
        return {name: member_weight(name, self.problem, self.recipe, data) for name in self.members.names}

    def findings(self, context: Context, done: Done) -> Findings:
        """The ranking from the expression data, and what else the members found."""
        problem, recipe, data = self.problem, self._recipe(done), self._data(done)
        weights, networks = self.weights(data), {name: result.edges for name, result in self._results(done).items()}
        shifts = Shifts.of(problem, self.members.experiments) if self.members.experiments else None
        sources: list[tuple[str, Shortlists | Edges]] = [*networks.items(), *self._shortlists(done)]
        effects = shifts.shortlists(context.span(0, 0)) if shifts else None
        if effects:
            sources.append(("perturbation", effects))

        def term(source: tuple[str, Shortlists | Edges]) -> csr_array:
            name, found = source
            if isinstance(found, Edges):
                scores = ranking.edge_rows(problem, found)
                scores.data = found.score[scores.data - 1]
            elif name == "perturbation":
                # An effect is measured, so it needs no prior on who causes it.
                scores = ranking.pair_table(found.places, found.scores, len(problem.regulators))
            else:
                scores = ranking.normalised(found, recipe, data.directness)
            return ranking.fisher_table(problem, scores, weights[name] / (len(recipe.views) if name == "ggm" else 1))

        terms = dict.fromkeys(weights, csr_array((problem.n_genes, len(problem.regulators)), dtype=np.float32))
        for (name, _), table in zip(sources, context.span(0, 0.3).map(term, sources), strict=True):
            terms[name] = terms[name] + table
        neighbours = unpack(Neighbours, done["neighbours"]) if recipe.neighbours else None
        smoothed, added = ([terms[name] for name in terms if (name in networks) == own] for own in (False, True))
        return Findings(
            self.whitened(context, done),
            data.directness,
            ranking.combine(problem, smoothed, added, neighbours, effects, recipe, context.span(0.3, 1)),
            terms,
            networks,
            shifts.test() if shifts else None,
            unpack(Null, done["shuffles"]) if self.settings.shuffles else None,
            dynamic=weights.get("statespace", 0) > sum(weights.values()) / 2,
        )

    def finish(self, context: Context, done: Done) -> Result:
        """Join the members into one ranking, test its edges, and describe the result."""
        found = self.findings(context.span(0, 0.5), done)
        recipe, data, results = self._recipe(done), self._data(done), self._results(done)
        edges = edge_table(self.problem, found, self.settings, recipe, context.span(0.5, 1))
        context.progress(1)
        return Result(
            edges,
            report.columns(self.settings, recipe, edges, found, results),
            report.fitted(self.problem, recipe, data, self.weights(data), found, results),
            tuple(notice for result in results.values() for notice in result.notices),
            tuple(group for result in results.values() for group in result.complexes),
            {name: array for result in results.values() for name, array in result.model.items()},
        )

    def _shortlists(self, done: Done) -> Iterator[tuple[str, Shortlists]]:
        """What the members that score whitened profiles found. `ggm` has a list for each view."""
        if "ggm" in self.members.scorers:
            views = [unpack(dict[str, Shortlists], done[task]) for task in ("ggm", "ggm-rectified") if task in done]
            wanted = self._recipe(done).views
            yield from (("ggm", found) for lists in views for view, found in lists.items() if view in wanted)
        if "boost" in self.members.scorers:
            parts = [part for task in self._boost_shares for part in unpack(tuple[Shortlists, ...], done[task])]
            yield "boost", Shortlists.joined(parts)

    def _data(self, done: Done) -> DataProperties:
        return unpack(Prepared, done["whitening"]).data

    def _recipe(self, done: Done) -> Recipe:
        return self.recipe.suited_to(self._data(done))

    def _results(self, done: Done) -> dict[str, Result]:
        return {name: unpack(Result, done[name]) for name in self.members.plans}

    def _prepare(self, context: Context, _: Done) -> Arrays:
        data = DataProperties.of(self.problem, self.recipe, context.span(0, 0))
        recipe = self.recipe.suited_to(data)
        return pack(Prepared(data, Whitening.fit(self.problem, recipe, data.directness, context)))

    def _neighbours(self, context: Context, done: Done) -> Arrays:
        if not (count := self._recipe(done).neighbours):
            return {}
        found = Neighbours.of(self.whitened(context, done), count, context)
        return pack(replace(found, weights=found.weights * np.float32(1 - self._data(done).directness)))

    @property
    def _boost_shares(self) -> dict[str, list[slice]]:
        """The blocks of targets in each task of the boosted regression."""
        targets = target_blocks(self.problem.n_genes)
        shares = blocks(len(targets), _BLOCKS_IN_A_TASK)
        return {f"boost-{number}": targets[share] for number, share in enumerate(shares, 1)}

    def _boost_tasks(self, after: tuple[str, ...]) -> Iterator[Task]:
        problem, usual = self.problem, boost.BoostSettings(bags=4, shortlist=SHORTEST)
        for name, targets in self._boost_shares.items():
            n_targets = targets[-1].stop - targets[0].start
            seconds = boost.scoring.seconds(usual, n_targets, len(problem.regulators), problem.n_samples)
            yield Task(name, partial(self._boost, targets), seconds, after)

    def _boost(self, targets: list[slice], context: Context, done: Done) -> Arrays:
        data = self._data(done)
        weights = self.weights(data)
        share = weights["boost"] / sum(weights[name] for name in self.members.scorers)
        settings = scoring.boost_settings(share, self.problem.n_genes, data)
        return pack(tuple(scoring.boosted(self.problem, self.whitened(context, done), settings, targets, context)))

    def _ggm(self, context: Context, done: Done) -> Arrays:
        profiles, recipe = self.whitened(context, done), self._recipe(done)
        score = partial(scoring.partial_correlations, self.problem, profiles, recipe)
        lists = {"levels": score(context.span(0, 0.4))}
        if "activities" in recipe.views:
            activities = scoring.regulator_activities(
                self.problem, profiles, lists["levels"], recipe, context.span(0.4, 0.6)
            )
            lists["activities"] = score(context.span(0.6, 1), activities)
        return pack(lists)

    def _rectified(self, context: Context, done: Done) -> Arrays:
        recipe, lists = self._recipe(done), {}
        if "rectified" in recipe.views:
            whitening = Whitening.fit(self.problem, recipe, self._data(done).directness, context, rectified=True)
            profiles = Whitened(self.problem.values, whitening)
            lists["rectified"] = scoring.partial_correlations(self.problem, profiles, recipe, context)
        return pack(lists)
