"""Which members take part in a run, under which recipe, and how much is shuffled."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np

from regloom.core.errors import InputError
from regloom.core.problem import Problem
from regloom.core.record import Notice
from regloom.core.words import counted
from regloom.engines import boost
from regloom.engines.base import Plan
from regloom.engines.consensus.perturbations import Experiments
from regloom.engines.consensus.recipe import PLAIN, Recipe, adapt
from regloom.engines.consensus.settings import ConsensusSettings, available
from regloom.engines.consensus.sources import SCORERS, sources_of
from regloom.engines.consensus.traits import Traits
from regloom.stats.calibration import usual_copies

_BAGS = {0.1: 4, 0.5: boost.BoostSettings().bags}
"""By boost's share of the weight."""
_LEAST_SCORED = 0.02
_LEAST_RESAMPLED = 0.12
"""A source with a smaller share of the weight hardly moves the ranking, and is not worth refitting."""


@dataclass(frozen=True)
class Lineup:
    scorers: tuple[str, ...]
    """Members that score any profile against the regulators."""
    guests: Mapping[str, Plan]
    testers: tuple[str, ...]
    """Those that are also run on shuffled data. With none, `boost` is borrowed for this and for stability."""
    n_copies: int
    """Of single genes, each shuffled on its own."""
    traits: Traits
    recipe: Recipe
    memory: int
    """The most bytes that any member needs when it runs alone."""
    notices: tuple[Notice, ...]

    @classmethod
    def of(cls, problem: Problem, settings: ConsensusSettings) -> Self:
        plans, notices = {}, []
        for name in settings.engines or _suited(problem):
            engine = available()[name]
            try:
                plans[name] = engine.plan(problem, engine.settings())
            except InputError as error:
                if settings.engines:
                    raise
                notices.append(Notice(code="member_left_out", message=f"The consensus leaves out {name}. {error}"))
        guests = {name: plan for name, plan in plans.items() if name not in SCORERS}
        notices += [notice for guest in guests.values() for notice in guest.notices]
        scorers = tuple(name for name in SCORERS if name in plans)
        testers = scorers or ("boost",)
        if not scorers:
            message = "None of these methods can be rerun cheaply on shuffled data, so p- and q-values come from boost."
            notices.append(Notice(code="borrowed_test", message=message))
        elif len(problem.design.perturbed):
            experiments = Experiments.of(problem)
            scorers += ("perturbation",) * bool(len(experiments.blame))
            notices += _perturbation_notices(experiments)
        if "boost" in testers:
            notices += boost.shortcuts(problem, boost.BoostSettings())
        message = f"The consensus combines {', '.join((*scorers, *guests))}."
        notices.insert(0, Notice(code="consensus_members", message=message))
        n_copies = settings.shuffles * problem.n_genes if settings.shuffles else usual_copies(problem.n_genes)
        traits = Traits.of(problem)
        recipe = PLAIN if settings.recipe == "plain" else adapt(problem, traits)
        memory = max(plan.memory for plan in plans.values())
        return cls(scorers, guests, testers, n_copies, traits, recipe, memory, tuple(notices))

    @property
    def scored(self) -> dict[str, tuple[str, ...]]:
        """The sources that each member scores on all the samples. The first is named after the member."""
        sources = {name: sources_of(name) for name in self.scorers or self.testers}
        wanted = {*sources, *self.recipe.leading(chain(*sources.values()), _LEAST_SCORED)}
        return {name: tuple(source for source in own if source in wanted) for name, own in sources.items()}

    @property
    def boosting(self) -> boost.BoostSettings:
        share = self.recipe.weight("boost") / sum(map(self.recipe.weight, chain(*self.scored.values())))
        return boost.BoostSettings(
            bags=round(np.interp(share, list(_BAGS), list(_BAGS.values()))), lagged=not self.traits.settled
        )

    @property
    def resampled(self) -> tuple[str, ...]:
        return self.recipe.leading(chain(*self.scored.values()), _LEAST_RESAMPLED)


def _suited(problem: Problem) -> tuple[str, ...]:
    return SCORERS + ("bayes",) * (problem.ppi is not None) + ("statespace",) * (problem.design.n_transitions > 0)


def _perturbation_notices(experiments: Experiments) -> list[Notice]:
    if not len(experiments.blame):
        message = (
            "No deleted or overexpressed gene is on the regulator list, so their effects are not used as evidence."
        )
        return [Notice(code="perturbed_genes_unlisted", message=message, level="warning")]
    if not experiments.n_unmatched:
        return []
    message = (
        f"For {counted(experiments.n_unmatched, 'perturbation')} of {len(experiments.blame):,}, no unperturbed sample "
        "has the same condition and time, so the controls are all unperturbed samples or, failing those, all others."
    )
    return [Notice(code="controls_unmatched", message=message)]
