"""A list of likely edges, such as protein interactions or known targets, as a prior whose strength the data decide.

A listed edge with confidence c gains s c in prior log odds, up to even odds, so the expression data always have the
last word. The strength s is fitted by empirical Bayes.
"""

import numpy as np
from scipy import sparse

from regloom.core.arrays import Floats, Ints
from regloom.core.problem import Problem
from regloom.core.record import Notice

NEEDS_PRIOR_MEANING = "A known edge that is selected, and would not be without the prior network."
_STRENGTHS = np.arange(0, 10.1, 0.25)
_LEAST_SUPPORT = 2.0
"""The log Bayes factor by which a list must prove itself before it is used."""


def known_edges(problem: Problem) -> sparse.csr_array:
    """(target, regulator) confidence of the prior network's edges from the regulators, up to 1. Signs play no part."""
    shape, prior = (problem.n_genes,) * 2, problem.prior
    if prior is None:
        return sparse.csr_array(shape)
    allowed = np.isin(prior.regulator, problem.regulators)
    confidence = np.clip(np.abs(prior.weight[allowed]), 1e-3, 1)
    return sparse.csr_array((confidence, (prior.target[allowed], prior.regulator[allowed])), shape)


def raised(log_odds: Floats, gain: Floats) -> Floats:
    """Prior log odds plus a gain, which can at most make an edge as likely as not."""
    return np.asarray(np.minimum(log_odds + gain, np.maximum(log_odds, 0)))


def fit_strength(evidence: Floats, log_odds: Floats, confidence: Floats, n_directions: Ints | int = 1) -> float:
    """The strength under which the listed pairs' evidence is most probable, or 0 if the list hardly helps.

    Arrays are (n_listed,): the log Bayes factor ln B, which is minus infinity for a pair that was not scored, and the
    prior log odds without the list. A pair with prior odds o contributes (1 + o B) / (1 + o). The divisor is the
    normalising constant, without which the greatest strength would always win.
    """
    scored, support = np.flatnonzero(evidence > -np.inf), np.empty(len(_STRENGTHS))
    for index, strength in enumerate(_STRENGTHS):
        odds = n_directions * np.exp(raised(log_odds, strength * confidence))
        support[index] = np.logaddexp(0, np.log(odds[scored]) + evidence[scored]).sum() - np.log1p(odds).sum()
    best = int(np.argmax(support))
    return float(_STRENGTHS[best]) if support[best] - support[0] > _LEAST_SUPPORT else 0.0


def prior_notice(strength: float, *, fitted: bool) -> Notice:
    """Say whether a prior network changed the selection. `fitted` is false if the user set the strength."""
    if strength:
        message = (
            f"The prior network raises a known edge's prior log odds by up to {strength:g}, so it changes which edges "
            "are selected. A known edge that is found again is no independent confirmation: see the column needs_prior."
        )
        return Notice(code="prior_changes_selection", message=message)
    why = "Known edges are not found in these data more often than other pairs" if fitted else "prior_strength is 0"
    return Notice(code="prior_unhelpful", message=f"{why}, so the prior network favours no edge.")


def describe_prior(strength: object, *, fitted: bool) -> str:
    """The sentence for a methods section."""
    if not strength:
        return "A prior network was given, but favoured no edge."
    source = "estimated by empirical Bayes" if fitted else "set in advance"
    return (
        f"An edge of the prior network gained up to {strength} in prior log odds ({source}), in the real and the "
        "permuted data alike, so the selection depends on that network."
    )
