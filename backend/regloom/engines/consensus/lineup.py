"""Which members take part in a run, and how often the data is shuffled."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from regloom.core.errors import InputError
from regloom.core.problem import Problem
from regloom.core.record import Notice
from regloom.core.words import counted
from regloom.engines import boost
from regloom.engines.base import Plan
from regloom.engines.boost.regression import perturbed
from regloom.engines.consensus.perturbations import Experiments
from regloom.engines.consensus.settings import ConsensusSettings, available
from regloom.engines.consensus.sources import BOOST, SCORERS
from regloom.engines.pairs import count_pairs

FEWEST_SHUFFLED_PAIRS = 400


@dataclass(frozen=True)
class Lineup:
    scorers: tuple[str, ...]
    """Members that are refitted on every resample."""
    guests: Mapping[str, Plan]
    testers: tuple[str, ...]
    """Those that are also run on shuffled data. With no such member, `boost` is borrowed for this and for stability."""
    n_shuffles: int
    notices: tuple[Notice, ...]

    @classmethod
    def of(cls, problem: Problem, settings: ConsensusSettings) -> Self:
        names, notices, guests = settings.engines or _suited(problem), [], {}
        for name in (name for name in names if name not in SCORERS):
            engine = available()[name]
            try:
                guests[name] = engine.plan(problem, engine.settings())
            except InputError as error:
                if settings.engines:
                    raise
                notices.append(Notice(code="member_left_out", message=f"The consensus leaves out {name}. {error}"))
            else:
                notices += guests[name].notices
        scorers = tuple(name for name in SCORERS if name in names)
        testers = scorers or ("boost",)
        if not scorers:
            message = "None of these methods can be rerun cheaply on shuffled data, so p- and q-values come from boost."
            notices.append(Notice(code="borrowed_test", message=message))
        elif len(perturbed(problem.design)):
            experiments = Experiments.of(problem)
            scorers += ("perturbation",) * bool(len(experiments.blame))
            notices += _perturbation_notices(experiments)
        if "boost" in testers:
            notices += boost.shortcuts(problem, BOOST)
        message = f"The consensus combines {', '.join((*scorers, *guests))}."
        notices.insert(0, Notice(code="consensus_members", message=message))
        return cls(scorers, guests, testers, settings.shuffles or _n_shuffles(problem), tuple(notices))

    @property
    def resampled(self) -> tuple[str, ...]:
        return self.scorers or self.testers


def _suited(problem: Problem) -> tuple[str, ...]:
    return SCORERS + ("bayes",) * (problem.ppi is not None) + ("statespace",) * (problem.design.n_transitions > 0)


def _n_shuffles(problem: Problem) -> int:
    usual = 4 if problem.n_genes <= 1000 else 2 if problem.n_genes <= 10_000 else 1
    return max(usual, FEWEST_SHUFFLED_PAIRS // count_pairs(problem, symmetric=False))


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
