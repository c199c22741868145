"""The tasks of a consensus run, and the step that joins their results."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regloom.core.arrays import Arrays, Floats, Ints, prefixed, section
from regloom.core.context import Context, blocks
from regloom.core.problem import Problem
from regloom.engines.base import Done, Plan, Result, Task
from regloom.engines.boost.regression import can_lag
from regloom.engines.consensus import priors, ranking, report, stability
from regloom.engines.consensus.costs import Costs
from regloom.engines.consensus.fisher_test import FisherTest
from regloom.engines.consensus.guests import guest_result, guest_tasks
from regloom.engines.consensus.lineup import Lineup
from regloom.engines.consensus.ranking import Evidence
from regloom.engines.consensus.replicated_effects import ReplicatedEffects
from regloom.engines.consensus.settings import ConsensusSettings
from regloom.engines.consensus.sources import Data, score_sources, scorer
from regloom.engines.consensus.table import Findings, edge_table
from regloom.engines.consensus.views import Components, View, induced
from regloom.stats.calibration import copied_genes
from regloom.stats.pairs import pairs_to_keep
from regloom.stats.permutation import Shuffler
from regloom.stats.shortlists import Shortlists, score_copies

_RESAMPLES_IN_A_TASK = 2
"""They run side by side, since ranking one is a single thread's work."""


def plan(problem: Problem, settings: ConsensusSettings) -> Plan:
    lineup = Lineup.of(problem, settings)
    run, costs, first = _Run(problem, settings, lineup), Costs(problem, lineup), ("components",)
    tasks = [Task("components", run.components, costs.components)]
    for name, guest in lineup.guests.items():
        tasks += guest_tasks(name, guest)
    tasks.append(Task("priors", run.priors, costs.priors, first))
    tasks += [Task(name, partial(run.member, name), costs.member(name), first) for name in lineup.scored]
    tasks += [
        Task(f"shuffled-{name}", partial(run.shuffled, name), costs.shuffled(name), first) for name in lineup.testers
    ]
    tasks += [
        Task(name, partial(run.resamples, draws), len(draws) * costs.resample, (*first, "priors"))
        for name, draws in run.batches.items()
    ]
    uses = frozenset().union(*(guest.uses for guest in lineup.guests.values()))
    if run.lagged:
        uses |= {"time"}
    if len(problem.design.perturbed):
        uses |= {"perturbations"}
    return Plan(run.finish, costs.finish, costs.memory, tuple(tasks), lineup.notices, uses)


@dataclass(frozen=True)
class _Run:
    problem: Problem
    settings: ConsensusSettings
    lineup: Lineup
    _data: dict[int, Data] = field(default_factory=dict)
    """By seed, so that tasks in one process damp the matrix once."""

    @property
    def batches(self) -> dict[str, range]:
        cuts = blocks(self.settings.resamples, _RESAMPLES_IN_A_TASK)
        return {f"resamples-{cut.start + 1}-{cut.stop}": range(cut.start, cut.stop) for cut in cuts}

    @property
    def lagged(self) -> bool:
        return can_lag(self.problem.design) and ("boost" in self.lineup.testers or "statespace" in self.lineup.guests)

    def components(self, context: Context, _: Done) -> Arrays:
        stored: dict[str, NDArray[Any]] = {}
        for name in self._views:
            stored |= prefixed(name, vars(Components.of(self._profiles(name), self.lineup.recipe.levelling, context)))
        return stored

    def priors(self, context: Context, done: Done) -> Arrays:
        components = Components(**section("levels", done["components"]))
        whitened = components.damp(self.problem.standardised, self.lineup.recipe.neighbour_damping, context)
        return {"abundance": priors.abundance(self.problem), **priors.neighbours(whitened, context)}

    def member(self, name: str, context: Context, done: Done) -> Arrays:
        sources = score_sources(self.lineup.scored[name], self._seen(context, done), context)
        return {key: array for name, lists in sources.items() for key, array in prefixed(name, vars(lists)).items()}

    def shuffled(self, name: str, context: Context, done: Done) -> Arrays:
        data = self._seen(context, done)
        shuffler = Shuffler(self.problem.design, data.view.values)
        genes = copied_genes(self.problem.n_genes, self.lineup.n_copies, context)
        return vars(score_copies(data.view, scorer(name, data, context), shuffler, genes, context))

    def resamples(self, draws: range, context: Context, done: Done) -> Arrays:
        problem, recipe = self.problem, self.lineup.recipe
        whole, known = self._seen(context, done), dict(done["priors"])

        def best_edges(draw: int) -> Ints:
            data = whole.subset(stability.draw(problem.design, draw, context))
            own = Context(int(context.rng("refit", draw).integers(2**31)), -(-context.threads // len(draws)))
            lists = score_sources(self.lineup.resampled, data, own)
            terms = ranking.from_lists(problem, lists, recipe, stability.DEPTH * problem.n_genes)
            combined = ranking.combine(problem, [terms], recipe, known, lists.get("perturbation"))
            return stability.best_edges(problem, combined)

        return dict(zip(map(str, draws), context.map(best_edges, draws), strict=True))

    def finish(self, context: Context, done: Done) -> Result:
        self._data.clear()
        problem, lineup, recipe = self.problem, self.lineup, self.lineup.recipe
        lists = {
            name: {source: Shortlists(**section(source, done[name])) for source in sources}
            for name, sources in lineup.scored.items()
        }
        guests = {name: guest_result(done[name]) for name in lineup.guests}
        weights = {name: sum(map(recipe.weight, lists.get(name, [name]))) for name in (*lineup.scorers, *guests)}
        shuffled, known = [Shortlists(**done[f"shuffled-{name}"]) for name in lineup.testers], dict(done["priors"])

        def part(name: str) -> Evidence:
            if name in guests:
                return ranking.fisher_term(problem, ranking.from_edges(problem, guests[name].edges), weights[name])
            return ranking.from_lists(problem, lists[name], recipe)

        def rank() -> tuple[dict[str, Evidence], Evidence]:
            parts, effects = {name: part(name) for name in weights}, lists.get("perturbation", {}).get("perturbation")
            return parts, ranking.combine(problem, parts.values(), recipe, known, effects)

        with ThreadPoolExecutor(context.threads) as pool:
            ranked = pool.submit(rank)
            test = pool.submit(FisherTest.of, problem, [lists[name][name] for name in lineup.testers], shuffled)
        parts, combined = ranked.result()
        context.progress(0.6)
        resamples = [keys for name in self.batches for keys in done[name].values()]
        guest_edges = {name: guest.edges for name, guest in guests.items()}
        replicated = ReplicatedEffects.of(problem) if "perturbation" in lists else None
        found = Findings(combined, parts, test.result(), resamples, guest_edges, weights, replicated)
        edges = edge_table(
            problem, found, self.settings, pairs_to_keep(context), lagged=self.lagged and not lineup.traits.settled
        )
        context.progress(1)
        return Result(
            edges,
            report.columns(self.settings, lineup, found, guests),
            report.fitted(problem, self.settings, lineup, found, guests),
            tuple(notice for guest in guests.values() for notice in guest.notices),
            tuple(group for guest in guests.values() for group in guest.complexes),
            {name: array for guest in guests.values() for name, array in guest.model.items()},
        )

    @property
    def _views(self) -> tuple[str, ...]:
        return ("levels", "induced") if "induced" in self.lineup.scored.get("ggm", ()) else ("levels",)

    def _profiles(self, view: str) -> Floats:
        return induced(self.problem.standardised) if view == "induced" else self.problem.standardised

    def _seen(self, context: Context, done: Done) -> Data:
        if context.seed not in self._data:
            problem, recipe, seen = self.problem, self.lineup.recipe, {}
            for name in self._views:
                components = Components(**section(name, done["components"]))
                seen[name] = View.of(problem, components.damp(self._profiles(name), recipe.damping, context))
            scales = np.nanstd(problem.values, axis=1) if "perturbation" in self.lineup.scorers else np.empty(0)
            self._data[context.seed] = Data(
                seen["levels"], seen.get("induced"), scales, recipe.ridge, self.lineup.boosting
            )
        return self._data[context.seed]
