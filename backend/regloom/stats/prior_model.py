"""Learn from a prior network how to find the edges that it lacks, and measure how well that works.

The known edges are cut into five parts. The first is kept for the measurement and takes no part in the fit. Each of the
others is hidden in turn, and a logistic regression learns to tell its edges from unlisted pairs by the features that
the remaining three give. So no weight is set by hand.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import expit

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.context import Context
from regloom.core.record import Model
from regloom.stats.activity import Weights
from regloom.stats.prior_features import ALL, DATA, EXPRESSION, SHAPE, Features, Similarity

PARTS = 5
"""One to measure on, and four that are hidden in turn to learn from."""
FEWEST_EDGES = 25
"""Five for each part. A smaller prior only marks its edges."""
LEAST_GAIN = 2
"""To be predicted, the expression must multiply an edge's odds by this much beyond what the prior's shape gives."""
_PERMUTATIONS = 999
"""So the least p-value is 0.001."""
_SIGNIFICANCE = 0.005
"""For a prior to fit. It is strict, since a prior that is wrongly trusted reorders the whole network."""
_MOST_PAIRS = 1_500_000
"""Whose features are held at once, in about 50 MB."""
_NEGATIVES = 10_000
"""About so many unlisted pairs of each part are enough to fit ten weights."""


class Recovery(Model):
    """How well the hidden part of a prior is found again. True edges outside the prior count as false."""

    hidden: int
    """The known edges that were measured on."""
    chance: float
    """The average precision of a random ranking."""
    expression: float
    shape: float
    both: float
    p_value: float
    """That the expression would point this well to the hidden edges if their targets were permuted."""
    fits: bool
    recall: float
    """The share of the hidden edges that pass the cut-off for `predicted`."""
    precision: float
    """The share of hidden edges among the pairs that pass it: a lower bound on the true precision."""


@dataclass(frozen=True)
class Logistic:
    columns: slice
    weights: Floats
    intercept: float

    @classmethod
    def fit(cls, features: Floats, positive: Bools, counts: Floats, columns: slice) -> Self:
        """By Newton's method on (n_features, n) rows that each stand for `counts` pairs, with a unit ridge penalty."""
        rows = np.vstack([features[columns], np.ones(len(counts))])
        penalty = np.append(np.ones(len(rows) - 1), 1e-9)
        signs = np.where(positive, 1, -1)

        def loss(weights: Floats) -> float:
            return float(counts @ np.logaddexp(0, -signs * (weights @ rows)) + penalty @ weights**2 / 2)

        weights = np.append(np.zeros(len(rows) - 1), np.log(counts[positive].sum() / counts.sum()))
        best = loss(weights)
        for _ in range(50):
            chances = expit(weights @ rows)
            gradient = rows @ (counts * (chances - positive)) + penalty * weights
            step = np.linalg.solve((rows * (counts * chances * (1 - chances))) @ rows.T + np.diag(penalty), gradient)
            if gradient @ step < 1e-3:
                break
            while (tried := loss(weights - step)) > best:
                step /= 2
            weights, best = weights - step, tried
        return cls(columns, weights[:-1].astype(np.float32), float(weights[-1]))

    def __call__(self, features: Floats) -> Floats:
        """Log odds."""
        return np.tensordot(self.weights, features[self.columns], 1) + np.float32(self.intercept)


@dataclass(frozen=True)
class PriorModel:
    both: Logistic
    shape: Logistic
    expression: Logistic
    """For the regulators with no known target, on the same scale of odds."""
    cut_off: float

    def __call__(self, features: Floats) -> tuple[Floats, Bools]:
        """Each pair's log odds, and whether it is predicted."""
        odds = self.both(features)
        passes = odds >= self.cut_off
        passes[passes] = odds[passes] - self.shape(features[:, passes]) >= np.log(LEAST_GAIN)
        return odds, passes


@dataclass(frozen=True)
class _Split:
    """The pairs of some targets, with one part of the prior hidden. Arrays end in (n_targets, n_regulators)."""

    features: Floats
    hidden: Bools
    counts: Floats
    """How many pairs each stands for, as only some targets are looked at. 0 for the other known edges."""

    def sample(self, rng: np.random.Generator) -> tuple[Floats, Bools, Floats]:
        """The hidden edges and some other pairs, weighted. Pairs that look like edges are drawn more often."""
        telling = [self.features[row] for row in (0, 1, -1)]
        shares = np.sum([values / max(values.sum(), 1e-9) for values in telling], axis=0)
        rates = _NEGATIVES * (1 / self.counts.size + shares / 2)
        rates[self.hidden] = _NEGATIVES / max(self.hidden.sum(), 1)
        drawn = (rng.random(rates.shape, dtype=np.float32) < rates) & (self.counts > 0)
        return self.features[:, drawn], self.hidden[drawn], self.counts[drawn] / np.minimum(rates[drawn], 1)


def learn(
    similarity: Similarity, weights: Weights, expression: sparse.csr_array, regulators: Ints, context: Context
) -> tuple[PriorModel, Recovery]:
    """`weights` is the prior, `regulators` the genes of its rows, and `expression` as `Features` takes it."""
    known = weights.tocoo()
    part = context.rng("hidden").permutation(known.nnz) % PARTS

    def edges(chosen: Bools) -> Weights:
        return sparse.csr_array((known.data[chosen], (known.row[chosen], known.col[chosen])), known.shape)

    def split(number: int, most_pairs: int) -> _Split:
        hidden = edges(part == number).T.tocsr()
        targets, counts = _some_targets(hidden, most_pairs, context.rng("targets", number))
        visible = (part != 0) & (part != number)
        features = Features(similarity, edges(visible), expression, float(visible.mean()))(targets)
        is_hidden = hidden[targets].toarray() != 0
        # The part that is kept for the measurement must not be taught as a non-edge either.
        scored = (is_hidden | (weights[:, targets].T.toarray() == 0)) & (targets[:, None] != regulators)
        return _Split(features, is_hidden, scored * counts[:, None].astype(np.float32))

    def training(number: int) -> tuple[Floats, Bools, Floats]:
        return split(number, _MOST_PAIRS // 2).sample(context.rng("negatives", number))

    samples = zip(*context.map(training, range(1, PARTS)), strict=True)
    features, positive, counts = (np.concatenate(parts, axis=-1) for parts in samples)
    both, shape, alone = (Logistic.fit(features, positive, counts, columns) for columns in (ALL, SHAPE, EXPRESSION))
    odds, eligible = PriorModel(both, shape, alone, -np.inf)(features)
    model = PriorModel(both, shape, alone, _best_cut_off(np.where(eligible, odds, -np.inf), positive, counts))
    recovery = _measure(model, split(0, _MOST_PAIRS), context.rng("other targets"))
    # A cut-off that recovers none of the edges that it never saw has nothing to stand on.
    return model if recovery.recall else replace(model, cut_off=np.inf), recovery


def _some_targets(hidden: sparse.csr_array, most_pairs: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """Genes, and how many each stands for. Half of the room goes to those with a hidden edge."""
    room, has_edge = max(most_pairs // hidden.shape[1], 200), np.diff(hidden.indptr) > 0
    first = rng.permutation(np.flatnonzero(has_edge))[: max(room // 2, room - (~has_edge).sum())]
    second = rng.permutation(np.flatnonzero(~has_edge))[: room - len(first)]
    shares = np.where(has_edge, has_edge.sum() / len(first), (~has_edge).sum() / max(len(second), 1))
    targets = np.sort(np.concatenate([first, second]))
    return targets, shares[targets]


def _curve(scores: Floats, positive: Bools, counts: Floats) -> tuple[Floats, Floats, Floats]:
    """At each score that a positive has, highest first: that score, and the positives and all pairs that reach it."""
    levels = np.unique(scores[positive])
    bins = np.searchsorted(levels, scores, side="right")

    def reaching(chosen: Bools | slice) -> Floats:
        return np.cumsum(np.bincount(bins[chosen], counts[chosen], len(levels) + 1)[:0:-1])

    return levels[::-1], reaching(positive), reaching(slice(None))


def _best_cut_off(odds: Floats, positive: Bools, counts: Floats) -> float:
    """The one with the highest F1 on the hidden edges."""
    levels, found, called = _curve(odds, positive, counts)
    best = levels[np.argmax(np.isfinite(levels) * found / (called + found[-1]))]
    return float(best) if np.isfinite(best) else np.inf


def _measure(model: PriorModel, test: _Split, rng: np.random.Generator) -> Recovery:
    features, positive, counts = test.features, test.hidden.ravel(), test.counts.ravel()

    def average_precision(score: Callable[[Floats], Floats]) -> float:
        _, found, called = _curve(score(features).ravel(), positive, counts)
        return round(float(np.diff(found, prepend=0) @ (found / called) / found[-1]), 4)

    from_data = np.tensordot(model.both.weights[DATA], features[DATA], 1)
    p_value = _permutation_p_value(from_data, test, rng)
    predicted, n_hidden = model(features)[1].ravel(), counts[positive].sum()
    found = counts[predicted & positive].sum()
    return Recovery(
        hidden=int(positive.sum()),
        chance=float(f"{n_hidden / counts.sum(dtype=np.float64):.3g}"),
        expression=average_precision(lambda features: features[0]),
        shape=average_precision(model.shape),
        both=average_precision(model.both),
        p_value=p_value,
        fits=p_value <= _SIGNIFICANCE,
        recall=round(float(found / n_hidden), 3),
        precision=round(float(found / max(counts[predicted].sum(), 1)), 4),
    )


def _permutation_p_value(scores: Floats, test: _Split, rng: np.random.Generator) -> float:
    """Permute the targets among the hidden edges, or among all genes if those edges have a single regulator.

    A prior's shape predicts its own hidden edges even if it is wired at random, so `scores` are of the expression only.
    """
    targets, regulators = np.nonzero(test.hidden)
    pool = targets if len(np.unique(regulators)) > 1 else np.arange(len(scores))
    scored = test.counts > 0
    # Draws that land on a visible edge are left out. They favour hubs, whose scores are higher, so those are centred.
    uses = np.bincount(pool, minlength=len(scores)).astype(np.float32)
    scores = (scores - uses @ (scores * scored) / np.maximum(uses @ scored, 1)) * scored
    observed, as_high = scores[targets, regulators].mean(), 0
    for _ in range(_PERMUTATIONS):
        cells = rng.permutation(pool)[: len(targets)], regulators
        as_high += scores[cells].sum() >= observed * scored[cells].sum()
    return (1 + int(as_high)) / (1 + _PERMUTATIONS)
