"""Mutual information between genes cut into bins of equal frequency, and its test."""

from dataclasses import replace

import numpy as np
from scipy.special import chdtrc, xlogy

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context
from regloom.core.kernels import kernel
from regloom.core.problem import Problem, standardise
from regloom.core.record import Notice
from regloom.stats.effective_samples import EffectiveSamples
from regloom.stats.pairs import pair_products
from regloom.stats.ranking import gene_quantiles

MAX_BINS = 12
"""A pair's table has the square of this many cells, each of which needs several samples."""


def cut(places: Floats, n_bins: int) -> Ints:
    """Quantiles as uint8 bin numbers. Tied values stay together, so some bins may be empty."""
    codes = np.multiply(places, n_bins, out=np.empty(places.shape, dtype=np.uint8), casting="unsafe")
    return np.minimum(codes, n_bins - 1, out=codes)


def count_bins(codes: Ints, n_bins: int) -> Ints:
    """How many bins of each row hold a sample."""
    return np.asarray(np.sum([(codes == code).any(axis=1) for code in range(n_bins)], axis=0))


def binning_cost(problem: Problem, n_bins: int) -> tuple[float, float, int]:
    """Expected seconds for one pair's information, and the seconds and bytes to bin the genes."""
    return n_bins**2 * (6e-10 + problem.n_samples * 2.2e-12), problem.values.size * 2.5e-8, 11 * problem.values.size


class BinnedGenes:
    """A problem's genes in bins, with what is needed to score and test their pairs."""

    def __init__(self, problem: Problem, n_bins: int, context: Context) -> None:
        self.n_bins = n_bins
        self.places = gene_quantiles(problem, context)
        # In one bin, the samples that two genes both lack would look like a dependence.
        missing = np.isnan(self.places)
        self.places[missing] = context.rng("bins").random(np.count_nonzero(missing))
        self.codes = cut(self.places, n_bins)
        self._ranks = standardise(self.places)
        # Values drawn at random are as independent as real ones, so the tests may count them.
        self.samples = EffectiveSamples(replace(problem, values=self.places), self._ranks)
        self.notices = self.samples.notices + _few_samples(problem.n_samples, n_bins)
        self.used_bins = count_bins(self.codes, n_bins)
        counts = np.arange(problem.n_samples + 1) / problem.n_samples
        self._entropy_terms = -xlogy(counts, counts)
        self._regulator_masks, self._regulator_entropies = self._masks(self.codes[problem.regulators])
        self._by_word = np.ascontiguousarray(self._regulator_masks.transpose(1, 2, 0))

    def information(self, codes: Ints) -> Floats:
        """(n_targets, n_regulators) mutual information in nats, from the targets' (n_targets, n_samples) bins."""
        return _information(*self._masks(codes), self._by_word, self._regulator_entropies, self._entropy_terms)

    def information_among(self, rows: Ints, columns: Ints) -> Floats:
        """The same between two lists of places among the regulators."""
        masks, entropies = self._regulator_masks, self._regulator_entropies
        by_word = np.ascontiguousarray(masks[columns].transpose(1, 2, 0))
        return _information(masks[rows], entropies[rows], by_word, entropies[columns], self._entropy_terms)

    def statistics(self, first: Ints, second: Ints, information: Floats) -> Floats:
        """The lesser of the likelihood-ratio and Pearson statistics, as each runs high on some sparse tables."""
        pearson = _pearson_statistics(self.codes, first, second, self.n_bins)
        return np.asarray(np.minimum(pearson, 2 * self.samples.n_samples * information))

    def p_values(self, first: Ints, second: Ints, statistics: Floats) -> Floats:
        """Of chi-square statistics, scaled down to the samples that each pair is worth (Rao and Scott)."""
        degrees_of_freedom = np.maximum((self.used_bins[first] - 1) * (self.used_bins[second] - 1), 1)
        return np.asarray(chdtrc(degrees_of_freedom, statistics * self.samples.worth(first, second)))

    def trends(self, first: Ints, second: Ints, information: Floats) -> Floats:
        """The rank correlation, or 0 where it accounts for under a quarter of the information, as in a U shape."""
        correlation = pair_products(self._ranks, first, second) / self.samples.n_samples
        return np.where(correlation**2 >= -np.expm1(-information / 2), correlation, 0)

    def _masks(self, codes: Ints) -> tuple[Ints, Floats]:
        """(n_genes, n_bins, n_words) bits that mark each bin's samples, and (n_genes,) entropies."""
        padded = np.pad(codes, ((0, 0), (0, -codes.shape[1] % 64)), constant_values=self.n_bins)
        masks = np.stack([np.packbits(padded == code, axis=1) for code in range(self.n_bins)], axis=1).view(np.uint64)
        return masks, self._entropy_terms[np.bitwise_count(masks).sum(axis=2)].sum(axis=1)


def _few_samples(n_samples: int, n_bins: int) -> tuple[Notice, ...]:
    if n_samples >= max(50, 5 * n_bins**2):
        return ()
    message = (
        f"{n_samples} samples are too few to count in {n_bins} levels a gene: only very strong links can be found, and "
        "many pairs tie, which leaves them in the order of their names. Correlation and ggm make more of few samples."
    )
    return (Notice(code="few_samples_for_bins", message=message, level="warning"),)


@kernel
def count_bits(word: np.uint64) -> np.uint64:
    """The compiler recognises this as one instruction."""
    word -= (word >> np.uint64(1)) & np.uint64(0x5555555555555555)
    word = (word & np.uint64(0x3333333333333333)) + ((word >> np.uint64(2)) & np.uint64(0x3333333333333333))
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return (word * np.uint64(0x0101010101010101)) >> np.uint64(56)


@kernel
def _information(masks: Ints, entropies: Floats, others: Ints, other_entropies: Floats, terms: Floats) -> Floats:
    """H(x) + H(y) - H(x, y). A cell's count is the bits that two bins share, found for all regulators at once."""
    n_bins, n_words, n_regulators = others.shape
    information = np.empty((len(masks), n_regulators), dtype=np.float32)
    counts, joint = np.zeros(n_regulators, dtype=np.uint64), np.empty(n_regulators)
    for target in range(len(masks)):
        joint[:] = 0
        for other_code in range(n_bins):
            for code in range(n_bins):
                for word in range(n_words):
                    mask, row = masks[target, code, word], others[other_code, word]
                    if mask:
                        for regulator in range(n_regulators):
                            counts[regulator] += count_bits(mask & row[regulator])
                for regulator in range(n_regulators):
                    joint[regulator] += terms[counts[regulator]]
                    counts[regulator] = 0
        for regulator in range(n_regulators):
            information[target, regulator] = max(entropies[target] + other_entropies[regulator] - joint[regulator], 0)
    return information


@kernel
def _pearson_statistics(codes: Ints, first: Ints, second: Ints, n_bins: int) -> Floats:
    n_samples = codes.shape[1]
    statistics = np.empty(len(first))
    # Yates's correction, as a table of four cells takes few distinct values.
    slack = 0.5 if n_bins == 2 else 0.0
    # The last row and column hold the margins.
    table = np.empty((n_bins + 1, n_bins + 1), dtype=np.int64)
    for pair in range(len(first)):
        left, right = codes[first[pair]], codes[second[pair]]
        table[:] = 0
        for sample in range(n_samples):
            table[left[sample], right[sample]] += 1
        for row in range(n_bins):
            for column in range(n_bins):
                table[row, n_bins] += table[row, column]
                table[n_bins, column] += table[row, column]
        total = 0.0
        for row in range(n_bins):
            for column in range(n_bins):
                expected = table[row, n_bins] * table[n_bins, column] / n_samples
                if expected > 0:
                    total += max(abs(table[row, column] - expected) - slack, 0) ** 2 / expected
        statistics[pair] = total * (n_samples - 1) / n_samples
    return statistics
