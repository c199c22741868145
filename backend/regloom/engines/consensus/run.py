"""The tasks of a consensus run, and the step that joins their results."""

from dataclasses import dataclass, field
from functools import partial

import numpy as np

from regloom.core.arrays import Arrays, Ints
from regloom.core.context import Context, blocks
from regloom.core.problem import Problem
from regloom.engines.base import Done, Plan, Result, Task
from regloom.engines.boost.regression import can_lag, perturbed
from regloom.engines.consensus import priors, ranking, report, stability, views
from regloom.engines.consensus.costs import Costs
from regloom.engines.consensus.fisher_test import FisherTest
from regloom.engines.consensus.guests import guest_result, guest_tasks
from regloom.engines.consensus.lineup import Lineup
from regloom.engines.consensus.ranking import Evidence
from regloom.engines.consensus.recipe import PLAIN, Recipe, adapt
from regloom.engines.consensus.sections import prefixed, section
from regloom.engines.consensus.settings import ConsensusSettings
from regloom.engines.consensus.sources import SOURCES, Data, score_member, scorer
from regloom.engines.consensus.table import Findings, edge_table
from regloom.engines.consensus.views import Components, View
from regloom.engines.pairs import pairs_to_keep
from regloom.engines.shortlists import Shortlists, score_copies
from regloom.engines.shuffling import Shuffler

_RESAMPLES_IN_A_TASK = 2
"""They run side by side, since ranking one is a single thread's work."""


def plan(problem: Problem, settings: ConsensusSettings) -> Plan:
    lineup, costs = Lineup.of(problem, settings), Costs(problem)
    run, first = _Run(problem, settings, lineup), ("components",)
    tasks = [Task("components", run.components, costs.components)]
    for name, guest in lineup.guests.items():
        tasks += guest_tasks(name, guest)
    tasks.append(Task("priors", run.priors, costs.priors, first))
    tasks += [Task(name, partial(run.member, name), costs.member(name), first) for name in lineup.resampled]
    tasks += [
        Task(f"shuffled-{name}", partial(run.shuffled, name), costs.shuffled(name, lineup.n_shuffles), first)
        for name in lineup.testers
    ]
    tasks += [
        Task(name, partial(run.resamples, draws), len(draws) * costs.resample(lineup.resampled), (*first, "priors"))
        for name, draws in run.batches.items()
    ]
    uses = frozenset().union(*(guest.uses for guest in lineup.guests.values()))
    if run.lagged:
        uses |= {"time"}
    if len(perturbed(problem.design)):
        uses |= {"perturbations"}
    memory = max([costs.memory(lineup.n_shuffles), *(guest.memory for guest in lineup.guests.values())])
    return Plan(
        run.finish, costs.finish(lineup.resampled, lineup.n_shuffles), memory, tuple(tasks), lineup.notices, uses
    )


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
        profiles, coupling = self.problem.standardised, views.coupling(self.problem, context)
        levelling = self._recipe(coupling).levelling
        return {
            "coupling": np.array(coupling),
            **prefixed("levels", vars(Components.of(profiles, levelling, context))),
            **prefixed("induced", vars(Components.of(views.induced(profiles), levelling, context))),
        }

    def priors(self, context: Context, done: Done) -> Arrays:
        components = Components(**section("levels", done["components"]))
        whitened = components.damp(self.problem.standardised, priors.NEIGHBOUR_DAMPING, context)
        return {"abundance": priors.abundance(self.problem), **priors.neighbours(whitened, context)}

    def member(self, name: str, context: Context, done: Done) -> Arrays:
        sources = score_member(name, self._seen(context, done), context)
        return {key: array for name, lists in sources.items() for key, array in prefixed(name, vars(lists)).items()}

    def shuffled(self, name: str, context: Context, done: Done) -> Arrays:
        data = self._seen(context, done)
        shuffler = Shuffler(self.problem.design, data.view.values)
        genes = np.tile(np.arange(self.problem.n_genes), self.lineup.n_shuffles)
        return vars(score_copies(data.view, scorer(name, data, context), shuffler, genes, context, "shuffle"))

    def resamples(self, draws: range, context: Context, done: Done) -> Arrays:
        whole, known = self._seen(context, done), dict(done["priors"])

        def best_edges(draw: int) -> Ints:
            rng = context.rng("resample", draw)
            data = whole.subset(stability.draw(self.problem.design, rng))
            own = Context(int(rng.integers(2**31)), -(-context.threads // len(draws)))
            parts = [self._part(score_member(name, data, own), data.recipe) for name in self.lineup.resampled]
            return stability.best_edges(self.problem, ranking.combine(self.problem, parts, data.recipe, known))

        return dict(zip(map(str, draws), context.map(best_edges, draws), strict=True))

    def finish(self, context: Context, done: Done) -> Result:
        self._data.clear()
        problem, lineup, coupling = self.problem, self.lineup, float(done["components"]["coupling"])
        recipe = self._recipe(coupling)
        lists = {
            name: {source: Shortlists(**arrays) for source in SOURCES[name] if (arrays := section(source, done[name]))}
            for name in lineup.resampled
        }
        guests = {name: guest_result(done[name]) for name in lineup.guests}
        weights = {name: sum(map(recipe.weight, lists.get(name, [name]))) for name in (*lineup.scorers, *guests)}

        def rank() -> tuple[dict[str, Evidence], Evidence]:
            parts = {name: self._part(lists[name], recipe) for name in lineup.scorers}
            for name, guest in guests.items():
                parts[name] = ranking.fisher_term(problem, ranking.from_edges(problem, guest.edges), weights[name])
            return parts, ranking.combine(problem, parts.values(), recipe, done["priors"])

        parts, combined = rank()
        context.progress(0.3)
        shuffled = [Shortlists(**done[f"shuffled-{name}"]) for name in lineup.testers]
        test = FisherTest.of(problem, [lists[name][name] for name in lineup.testers], shuffled)
        context.progress(0.6)
        resamples = [keys for name in self.batches for keys in done[name].values()]
        found = Findings(
            combined, parts, test, resamples, {name: guest.edges for name, guest in guests.items()}, weights
        )
        edges = edge_table(problem, found, self.settings, pairs_to_keep(context), lagged=self.lagged)
        context.progress(1)
        return Result(
            edges,
            report.columns(self.settings, lineup, guests),
            report.fitted(problem, self.settings, lineup, coupling, recipe, found, guests),
            tuple(notice for guest in guests.values() for notice in guest.notices),
            tuple(group for guest in guests.values() for group in guest.complexes),
            {name: array for guest in guests.values() for name, array in guest.model.items()},
        )

    def _recipe(self, coupling: float) -> Recipe:
        return PLAIN if self.settings.recipe == "plain" else adapt(self.problem, coupling)

    def _part(self, sources: dict[str, Shortlists], recipe: Recipe) -> Evidence:
        """A member's terms of the statistic."""
        terms = []
        for source, lists in sources.items():
            # A perturbation's effect is measured, so it needs no prior on who causes it.
            applied = PLAIN if source == "perturbation" else recipe
            scores = ranking.from_lists(lists, applied.competition, applied.hub)
            terms.append(ranking.fisher_term(self.problem, scores, recipe.weight(source)))
        return Evidence.total(terms)

    def _seen(self, context: Context, done: Done) -> Data:
        if context.seed not in self._data:
            problem, stored = self.problem, done["components"]
            recipe = self._recipe(float(stored["coupling"]))

            def view(name: str, profiles: np.ndarray) -> View:
                return View.of(problem, Components(**section(name, stored)).damp(profiles, recipe.damping, context))

            induced = view("induced", views.induced(problem.standardised)) if recipe.induced else None
            scales = np.nanstd(problem.values, axis=1) if "perturbation" in self.lineup.scorers else np.empty(0)
            self._data[context.seed] = Data(view("levels", problem.standardised), induced, scales, recipe)
        return self._data[context.seed]
