"""Each motif's likeliest targets, from the odds that a gene's promoter holds a site."""

from collections.abc import Sequence

import numpy as np

from regloom.cistrome import scanner
from regloom.cistrome.promoters import Promoters
from regloom.cistrome.table import LEAST_WEIGHT, Targets
from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context
from regloom.core.errors import InputError
from regloom.io.readers.genomic.motifs import Motif

_LEAST_PSEUDOCOUNT = 0.01
"""The share of background in a motif's frequencies, so that one mismatch never rules a site out."""
_FEWEST_TO_ADJUST = 200
"""Genes. With fewer, a fit to their base composition would take away real sites."""


def odds_of(motif: Motif, background: Floats) -> Floats:
    """(width, 4). A motif made from a few sites gets one more, of the background's composition."""
    share = max(_LEAST_PSEUDOCOUNT, 1 / (1 + (motif.sites or np.inf)))
    return (1 - share) * motif.frequencies / background + share


def best_targets(motifs: Sequence[Motif], promoters: Promoters, count: int, context: Context) -> list[Targets]:
    """A gene's weight is log2(1 + R), where R is the mean odds of its windows, less what its composition predicts.

    R is the likelihood ratio of one site anywhere in the promoter against none, so it compares between motifs.
    """
    links = promoters.links
    genes, firsts = np.unique(links.gene, return_index=True)
    is_one_each = len(genes) == len(links.gene) and np.array_equal(links.interval, np.arange(len(genes)))

    def by_gene(values: Floats | Ints) -> Floats:
        """(n, n_sequences) to (n, n_genes)."""
        if is_one_each:
            return values * links.weight
        return np.asarray(np.add.reduceat(values[:, links.interval] * links.weight, firsts, axis=1))

    counts = by_gene(scanner.composition(promoters.sequences).T)
    bases = counts[:4].sum(axis=0)
    if not bases.any():
        raise InputError("There is no sequence to scan: every base is unknown or masked.")
    scanned = np.flatnonzero(bases)
    strong = (counts[1].sum() + counts[2].sum() + 1) / (bases.sum() + 2)
    background = np.array([1 - strong, strong, strong, 1 - strong]) / 2
    # A promoter that is cut short, or a region far away, has fewer chances of a site. It does not have better ones.
    windows = 2 * np.maximum(bases[scanned], np.median(bases[scanned]))
    trends = _composition_trends(counts[:, scanned])

    def best(sums: Floats) -> list[Targets]:
        weights = np.log2(1 + by_gene(sums).take(scanned, axis=1) / windows)
        weights -= (weights @ trends) @ trends.T
        return [_highest(row, genes[scanned], count) for row in weights]

    odds = [odds_of(motif, background) for motif in motifs]
    found = dict(scanner.summed_odds(odds, promoters.sequences, best, context))
    return [found[place] for place in range(len(motifs))]


def _composition_trends(counts: Floats) -> Floats:
    """(n_genes, n_trends) orthonormal and centred: GC content, its square, and the frequency of CpG.

    Without them, every motif that is rich in G and C would pick the same CpG islands.
    """
    bases = counts[:4].sum(axis=0)
    if len(bases) < _FEWEST_TO_ADJUST:
        return np.zeros((len(bases), 0))
    # A few bases are no measure of composition, so each share is drawn toward that of all promoters.
    strong, cpg = ((part + 20 * part.sum() / bases.sum()) / (bases + 20) for part in (counts[1] + counts[2], counts[4]))
    features = np.column_stack([strong, strong**2, cpg])
    directions, sizes, _ = np.linalg.svd(features - features.mean(axis=0), full_matrices=False)
    return np.asarray(directions[:, sizes > 1e-8])


def _highest(weights: Floats, genes: Ints, count: int) -> Targets:
    least = np.partition(weights, -count)[-count] if count < len(weights) else 0
    candidates = np.flatnonzero(weights >= max(least, LEAST_WEIGHT))
    chosen = candidates[np.argsort(-weights[candidates], kind="stable")[:count]]
    return Targets(genes[chosen], weights[chosen])
