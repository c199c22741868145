"""What moves genes in any study, whichever regulator drives it, and so says nothing of which one does.

Genes that many regulators list respond more often than others. Division, and programmes of co-expressed genes such as
those of ribosomes or inflammation, follow many drivers. Signatures are regressed on these before they are scored.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from regloom.core.arrays import Floats
from regloom.io.tables import Names
from regloom.regulons import cell_cycle
from regloom.regulons.libraries import Library
from regloom.stats.activity import unit_rows

PROGRAMMES = 60
"""How many principal components of the co-expression libraries are removed. See benchmarks/drivers.py."""
CELL_CYCLE_WEIGHT = 0.25
"""What a gene of the cell cycle counts in the regression, where others count 1. See benchmarks/drivers.py."""
_SETS_A_PROGRAMME = 20
"""A programme must be common to many sets, or it would be one regulator's own targets."""
_FEWEST_REGULATORS = 50
"""With fewer, the number of a gene's regulators would mostly say whether it is the target of one."""
_GENES_A_TERM = 50
_POWER_STEPS, _SPARE_AXES = 2, 10


@dataclass(frozen=True)
class Background:
    terms: Floats
    """(n_genes, n_terms) with a constant first."""
    gene_weights: Floats
    """(n_genes,) for weighted least squares."""


@dataclass(frozen=True)
class Backgrounds:
    plain: Background
    """Only how many regulators list each gene."""
    adjusted: Background | None
    """Also the cell cycle and the programmes, if either is known."""
    cell_cycle: Floats
    """(n_genes,) from 0 to 1, how much each gene belongs to it."""
    allowed_for: Names
    """In words, for the methods paragraph."""

    @property
    def terms(self) -> list[Floats]:
        """For the test between replicates. A constant alone would change nothing."""
        every = [one.terms for one in (self.plain, self.adjusted) if one]
        return every if every[-1].shape[1] > 1 else []


def backgrounds(libraries: Sequence[Library], labels: Names) -> Backgrounds:
    count = len(labels)
    listed = [
        np.log1p(np.bincount(one.weights.indices, minlength=count))
        for one in libraries
        if one.kind != "co-expression" and np.count_nonzero(one.sizes) >= _FEWEST_REGULATORS
    ]
    plain = Background(np.column_stack([np.ones(count), *listed]), np.ones(count))
    markers = cell_cycle.markers_among(labels)
    alike = cell_cycle.likeness(markers, [one.weights for one in libraries])
    dividing, programmes = np.maximum(markers, alike), _programmes(libraries, count)
    adjusted = None
    if markers.any() or programmes.size:
        terms = np.column_stack([plain.terms, markers, alike, programmes])
        adjusted = Background(terms, (1 - (1 - np.sqrt(CELL_CYCLE_WEIGHT)) * dividing) ** 2)
    words = {
        "how many regulators list each gene": len(listed),
        "the genes of the cell cycle": markers.any(),
        f"{programmes.shape[1]} programmes of co-expressed genes": programmes.size,
    }
    return Backgrounds(plain, adjusted, dividing, tuple(phrase for phrase, used in words.items() if used))


def _programmes(libraries: Sequence[Library], n_genes: int) -> Floats:
    """(n_genes, n_programmes) by randomised subspace iteration (Halko et al. 2011), from a fixed start."""
    parts = [unit_rows(abs(one.weights))[one.sizes > 0] for one in libraries if one.kind == "co-expression"]
    count = min(PROGRAMMES, sum(part.shape[0] for part in parts) // _SETS_A_PROGRAMME, n_genes // _GENES_A_TERM)
    if not count:
        return np.empty((n_genes, 0))
    sets = sparse.vstack(parts, format="csr", dtype=np.float32)

    def across_genes(mixtures: Floats) -> Floats:
        profiles = sets.T @ mixtures
        return np.asarray(profiles - profiles.mean(axis=0))

    mixtures = np.random.default_rng(0).standard_normal((sets.shape[0], count + _SPARE_AXES), dtype=np.float32)
    for _ in range(_POWER_STEPS):
        mixtures = np.linalg.qr(sets @ across_genes(mixtures))[0]
    profiles = across_genes(mixtures)
    return np.asarray(profiles @ np.linalg.eigh(profiles.T @ profiles)[1][:, -count:])
