"""Gaussian graphical models: two genes are linked if they stay correlated when the others are held fixed."""

from regloom.core.fitted import Fitted
from regloom.core.problem import Problem
from regloom.engines.base import Engine, Plan
from regloom.engines.ggm import lasso, shrinkage
from regloom.engines.ggm.settings import GgmSettings
from regloom.engines.within_groups import also_within_groups

__all__ = ["ENGINE", "GgmSettings"]

_CITATIONS = {
    "shrinkage": "Schäfer J, Strimmer K (2005). A shrinkage approach to large-scale covariance matrix estimation and "
    "implications for functional genomics. Statistical Applications in Genetics and Molecular Biology 4:32.",
    "glasso": "Friedman J, Hastie T, Tibshirani R (2008). Sparse inverse covariance estimation with the graphical "
    "lasso. Biostatistics 9:432-441.",
}


def _plan(problem: Problem, settings: GgmSettings) -> Plan:
    plan = lasso.plan if settings.estimator == "glasso" else shrinkage.plan
    return plan(problem, settings)


def _describe(settings: GgmSettings, fitted: Fitted) -> str:
    if settings.estimator == "glasso":
        fit = f"A Gaussian graphical model was fitted by the graphical lasso with the penalty {fitted['penalty']:.3g}"
        if settings.penalty is not None:
            return f"{fit}, and its non-zero partial correlations were selected."
        why = "raised until the connected genes fitted in memory" if fitted.get("raised") else "the level of chance"
        return (
            f"{fit}, {why}. Its edges were refitted without the penalty, and selected at a "
            f"nominal false discovery rate of {settings.fdr:g}."
        )
    others = "regulators" if settings.given == "regulators" else "genes"
    test = "the unshrunk partial correlation" if fitted["unshrunk_test"] else "the correlation of ridge residuals"
    return (
        f"Pairs were ranked by their partial correlation given the other {others}, with the correlation matrix "
        f"shrunk towards the identity by {fitted['shrinkage']:.3g}. Edges were selected by a t test of {test}, at a "
        f"Benjamini-Hochberg false discovery rate of {settings.fdr:g}."
    )


ENGINE = Engine(
    name="ggm",
    title="Gaussian graphical model",
    summary="Links genes that stay correlated when the other regulators are held fixed, which removes most indirect "
    "links. Very fast, and at its best with a regulator list and many samples.",
    settings=GgmSettings,
    plan=also_within_groups(_plan),
    describe=_describe,
    citations=tuple(_CITATIONS.values()),
    cite=lambda settings, _: (_CITATIONS[settings.estimator],),
)
