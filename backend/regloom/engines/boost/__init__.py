"""Boosted regression of each gene on the regulators, the job of GENIE3 and GRNBoost2 (Moerman et al. 2019).

It departs from them in using one-split trees at random cuts that all genes share, which is what makes it fast, and in
selecting edges against shuffled data.
"""

from functools import partial

import numpy as np

from regloom.core.context import Context
from regloom.core.fitted import Fitted
from regloom.core.network import Edges
from regloom.core.problem import Problem
from regloom.core.record import Notice
from regloom.engines.base import Done, Engine, Plan, Result
from regloom.engines.boost import scoring
from regloom.engines.boost.regression import Regression, can_lag
from regloom.engines.boost.scoring import scorer
from regloom.engines.boost.settings import BoostSettings
from regloom.stats.calibration import EXTRAPOLATED_MEANING, Null, genes_to_permute, usual_permuted
from regloom.stats.pairs import count_pairs, regulator_positions
from regloom.stats.permutation import Shuffler
from regloom.stats.shortlists import count_listed, score_genes, score_permuted

__all__ = ["ENGINE", "BoostSettings", "scorer"]

LEAST_IMPORTANCE = 0.1
"""A regulator with a smaller share of what is explained often only resembles a better one, however significant."""


def _plan(problem: Problem, settings: BoostSettings) -> Plan:
    n_regulators, n_samples = len(problem.regulators), problem.n_samples
    listed = count_listed(problem)
    seconds = scoring.seconds(settings, problem.n_genes + usual_permuted(problem.n_genes), n_regulators, n_samples)
    given = {"time": settings.lagged and can_lag(problem.design), "perturbations": len(problem.design.perturbed)}
    return Plan(
        partial(_infer, problem, settings),
        seconds + 5e-7 * listed + 2e-8 * problem.values.size,
        scoring.memory(settings, n_regulators, n_samples) + 60 * listed + problem.values.nbytes,
        notices=shortcuts(problem, settings),
        uses=frozenset(use for use in ("time", "perturbations") if given[use]),
    )


def shortcuts(problem: Problem, settings: BoostSettings) -> tuple[Notice, ...]:
    """Notices of where a large problem is cut down: to a shortlist of regulators, or to smaller bags."""
    notices = []
    if len(problem.regulators) > settings.shortlist:
        message = (
            f"In the boosted regression, a gene's {settings.shortlist:,} most related regulators of "
            f"{len(problem.regulators):,} compete to explain it."
        )
        notices.append(Notice(code="boost_shortlisted", message=message))
    if scoring.BAG_SHARE * problem.n_samples > scoring.LARGEST_BAG:
        message = f"Each bag of the boosted regression draws {scoring.LARGEST_BAG:,} of {problem.n_samples:,} samples."
        notices.append(Notice(code="boost_bags_limited", message=message))
    return tuple(notices)


def _infer(problem: Problem, settings: BoostSettings, context: Context, _: Done) -> Result:
    score = scorer(problem, problem.standardised[problem.regulators], settings, context)
    n_permuted = usual_permuted(problem.n_genes)
    halfway = problem.n_genes / (problem.n_genes + n_permuted)
    real = score_genes(problem, score, problem.standardised, context.span(0, halfway))
    sources = genes_to_permute(problem.n_genes, n_permuted, context)
    shuffler = Shuffler(problem.design, problem.standardised)
    shuffled = score_permuted(problem, score, shuffler, sources, context.span(halfway, 1))

    n_pairs = count_pairs(problem, symmetric=False)
    null = Null.of(shuffled.scores.ravel(), n_pairs * n_permuted / problem.n_genes)
    targets, slots = np.nonzero(real.places != regulator_positions(problem)[:, None])
    places, importance = real.places[targets, slots].astype(np.int64), real.shares[targets, slots]
    p_values, q_values = null.test(real.scores[targets, slots], n_pairs)
    regression = Regression.of(problem, lagged=settings.lagged)
    edges = Edges(
        regulator=problem.regulators[places],
        target=targets,
        score=importance * (real.reach / (real.reach.max() or 1))[places] ** settings.hub_prior,
        sign=regression.signs(places, targets),
        directed=np.ones(len(targets), dtype=bool),
        selected=(q_values <= settings.fdr) & (importance >= LEAST_IMPORTANCE),
        p_value=p_values,
        q_value=q_values,
        extra={
            "variance_explained": real.scores[targets, slots],
            "extrapolated": null.extrapolated(real.scores[targets, slots]),
        },
    )
    columns = {
        "score": "The regulator's share of all that the regulators explain of the target"
        + (", times the hub prior." if settings.hub_prior else "."),
        "selected": f"The q-value is at most {settings.fdr:g} and the share at least {LEAST_IMPORTANCE:.0%}.",
        "p_value": "How often a shuffled copy of a gene has as much of its variance explained by one regulator.",
        "q_value": "The false discovery rate against shuffled data. It measures dependence, not regulation.",
        "directed": "The regulator helps to predict the target. Between two regulators at steady state, that does not "
        "show which one acts.",
        "extrapolated": EXTRAPOLATED_MEANING,
        "variance_explained": "The share of the target's variance that this regulator explains.",
    }
    return Result(edges.take(edges.score > 0), columns, {"lagged": regression.state is not None})


def _describe(settings: BoostSettings, fitted: Fitted) -> str:
    response, when = ("change between time points", "earlier ") if fitted["lagged"] else ("level", "")
    return (
        f"Each gene's {response} was regressed on the regulators' {when}levels by gradient boosting of one-split trees "
        f"({settings.steps} steps at a learning rate of {settings.learning_rate:g}, averaged over {settings.bags} "
        "subsamples), and regulators were ranked by their share of the explained variance. Edges with a share of at "
        f"least {LEAST_IMPORTANCE:.0%} were selected at a false discovery rate of {settings.fdr:g} against data "
        "shuffled within the experimental design."
    )


ENGINE = Engine(
    name="boost",
    title="Boosted regression",
    summary="Predicts each gene from the regulators with many small decision trees, as GENIE3 and GRNBoost2 do. Finds "
    "thresholds and saturation, and uses the order of a time course.",
    settings=BoostSettings,
    plan=_plan,
    describe=_describe,
    citations=(
        "Huynh-Thu VA, Irrthum A, Wehenkel L, Geurts P (2010). Inferring regulatory networks from expression data "
        "using tree-based methods. PLoS ONE 5:e12776.",
        "Moerman T et al. (2019). GRNBoost2 and Arboreto: efficient and scalable inference of gene regulatory "
        "networks. Bioinformatics 35:2159-2161.",
    ),
)
