"""Each motif's likeliest targets, from the odds that a gene's promoter holds a site."""

from collections.abc import Sequence
from dataclasses import dataclass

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
_GC_STEP, _CPG_STEP = 0.01, 0.1
"""Compositions are rounded to these, so that a few hundred stand for all promoters."""
_GC_TOLERANCE, _CPG_TOLERANCE = 0.03, 0.2
"""Chance and the sites themselves move a promoter's composition this far, so only what lies beyond is allowed for."""
_PRIOR_BASES, _PRIOR_CPGS = 50, 20
"""A short sequence is a poor measure of its composition, so this much of the usual one is added to each."""


def odds_of(motif: Motif, background: Floats) -> Floats:
    """(width, 4). A motif made from a few sites gets one more, of the background's composition."""
    share = max(_LEAST_PSEUDOCOUNT, 1 / (1 + (motif.sites or np.inf)))
    return (1 - share) * motif.frequencies / background + share


@dataclass(frozen=True)
class Compositions:
    """The distinct compositions of promoters."""

    frequencies: Floats
    """(4, n_compositions) of A, C, G and T."""
    cpg_ratio: Floats
    """(n_compositions,) how often C is followed by G, over how often it would be by chance."""
    of_gene: Ints

    def expected_odds(self, odds: Floats) -> Floats:
        """(n_genes,) the mean odds of a window in sequence of each gene's composition, without any site."""
        by_position = odds @ self.frequencies
        # Where the motif has C and then G, its chance matches are as scarce as that pair is.
        usual_pair = self.frequencies[1] * self.frequencies[2]
        pair = (odds[:-1, 1] * odds[1:, 2])[:, None] * usual_pair / (by_position[:-1] * by_position[1:])
        for_cpg = (1 + (self.cpg_ratio - 1) * pair) / (1 + (self.cpg_ratio - 1) * usual_pair)
        return np.asarray((by_position.prod(axis=0) * for_cpg.prod(axis=0)).take(self.of_gene))


def compositions(counts: Floats) -> Compositions:
    """From the (5, n_genes) counts of A, C, G, T and CpG."""
    bases, strong, pairs = counts[:4].sum(axis=0), counts[1] + counts[2], counts[4]
    usual_gc = _gc_content(counts)
    gc = (strong + _PRIOR_BASES * usual_gc) / (bases + _PRIOR_BASES)
    by_chance = bases * (gc / 2) ** 2
    usual_ratio = (pairs.sum() + 1) / (by_chance.sum() + 1)
    ratio = (pairs + _PRIOR_CPGS * usual_ratio) / (by_chance + _PRIOR_CPGS)
    gc -= (gc - usual_gc).clip(-_GC_TOLERANCE, _GC_TOLERANCE)
    ratio -= (ratio - usual_ratio).clip(-_CPG_TOLERANCE, _CPG_TOLERANCE)
    steps = np.rint([gc.clip(0.1, 0.9) / _GC_STEP, ratio.clip(_CPG_STEP, 2) / _CPG_STEP])
    distinct, of_gene = np.unique(steps, axis=1, return_inverse=True)
    return Compositions(_frequencies(distinct[0] * _GC_STEP), distinct[1] * _CPG_STEP, of_gene.ravel())


def _gc_content(counts: Floats) -> float:
    return float((counts[1].sum() + counts[2].sum() + 1) / (counts[:4].sum() + 2))


def _frequencies(gc: Floats | float) -> Floats:
    return np.array([1 - gc, gc, gc, 1 - gc], dtype=np.float64) / 2


def best_targets(motifs: Sequence[Motif], promoters: Promoters, count: int, context: Context) -> list[Targets]:
    """A gene's weight is log2(1 + R), where R is its windows' summed odds over what its own composition would give.

    R is the likelihood ratio of one site anywhere in the promoter against none, so it compares between motifs. Against
    one background for all genes, every motif that is rich in G and C would pick the same CpG islands.
    """
    links = promoters.links
    genes, firsts = np.unique(links.gene, return_index=True)

    def by_gene(values: Floats | Ints) -> Floats:
        """From a value for each sequence."""
        linked = values.take(links.interval) * links.weight
        return np.asarray(linked if len(firsts) == len(linked) else np.add.reduceat(linked, firsts))

    counts = np.array([by_gene(column) for column in scanner.composition(promoters.sequences).T])
    bases = counts[:4].sum(axis=0)
    if not bases.any():
        raise InputError("There is no sequence to scan: every base is unknown or masked.")
    # A promoter that is cut short, or a region far away, has fewer chances of a site. It does not have better ones.
    windows = 2 * np.maximum(bases, np.median(bases[bases > 0]))
    own = compositions(counts)
    background = _frequencies(_gc_content(counts))
    odds = [odds_of(motif, background) for motif in motifs]

    def best(motif: int, sums: Floats) -> Targets:
        return _highest(by_gene(sums) / (windows * own.expected_odds(odds[motif])), genes, count)

    return scanner.summed_odds(odds, promoters.sequences, best, context)


def _highest(ratios: Floats, genes: Ints, count: int) -> Targets:
    least = np.partition(ratios, -count)[-count] if count < len(ratios) else 0
    candidates = np.flatnonzero(ratios >= max(least, 2**LEAST_WEIGHT - 1))
    chosen = candidates[np.argsort(-ratios[candidates], kind="stable")[:count]]
    return Targets(genes[chosen], np.log2(1 + ratios[chosen]))
