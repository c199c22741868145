"""What the expression values say of a design: which columns explain them, and which samples are alike."""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from regloom.core.arrays import Floats, Ints
from regloom.prepare.clusters import FEWEST_GENES, tight_groups
from regloom.regulons.design.groups import renumbered
from regloom.regulons.design.resolution import averaging
from regloom.stats.activity import Weights
from regloom.stats.design import groups_of
from regloom.stats.explained import Residuals, p_explains, typical_correlation
from regloom.stats.linear_models import LeastSquares

_WELL_EXPRESSED = 8000
_PROBE_VALUES, _FEWEST_PROBED, _MOST_PROBED = 1_000_000, 500, 2000
"""So many genes are taken evenly from the well expressed ones: fewer where there are many samples."""
_LEAST_MEAN = 5
"""Counts. Below it, a gene shows little but its depth."""


@dataclass(frozen=True, eq=False)
class Probe:
    """A look at the values, which are read only if the design raises a question that they can answer."""

    load: Callable[[Ints | None], Floats]
    """(n_genes, n_samples) as they were given, with NaN where missing; or their sums over some pools of cells."""
    unlogged: bool
    regulons: Callable[[], Weights] | None = None
    """(n_regulators, n_genes) the weights of their targets."""
    pools: Ints | None = None
    gene_names: Container[str] = ()

    def summed_by(self, pools: Ints) -> Self:
        return self if self is NO_VALUES else replace(self, pools=pools)

    @cached_property
    def _values(self) -> Floats:
        return self.load(self.pools)

    @cached_property
    def _expressed(self) -> Ints:
        """The strongest first."""
        means = np.nansum(self._values, axis=1) / self._values.shape[1]
        varying = np.fmax.reduce(self._values, axis=1) > np.fmin.reduce(self._values, axis=1)
        floor = min(_LEAST_MEAN, np.median(means[varying])) if self.unlogged and varying.any() else -np.inf
        rows = np.flatnonzero(varying & (means >= floor))
        return rows[np.argsort(-means[rows], kind="stable")]

    @cached_property
    def _weights(self) -> Weights | None:
        return sparse.csr_array(self.regulons()[:, self._expressed]) if self.regulons else None

    def genes(self, units: Ints) -> Floats:
        """(n_probed, n_units) logged, less each gene's mean and each unit's median."""
        count = np.clip(_PROBE_VALUES // (units.max() + 1), _FEWEST_PROBED, _MOST_PROBED)
        strong = self._expressed[:_WELL_EXPRESSED]
        return self._profiles(np.sort(strong[:: max(1, -(-len(strong) // count))]), units)

    def regulators(self, units: Ints) -> Floats:
        """(n_regulators, n_units) the weighted sums of their targets."""
        if self._weights is None:
            return np.empty((0, units.max() + 1))
        return np.asarray(self._weights @ self._profiles(self._expressed, units))

    def _profiles(self, rows: Ints, units: Ints) -> Floats:
        values = self._values[rows].astype(np.float64)
        missing = np.isnan(values)
        if missing.any():
            values = np.where(missing, np.nanmean(values, axis=1, keepdims=True), values)
        profiles = (averaging(units) @ values.T).T
        if self.pools is not None:
            profiles /= averaging(units) @ np.bincount(self.pools)
        if self.unlogged and len(rows):
            depths = np.maximum(profiles.mean(axis=0), 1e-9)
            profiles = np.log2(np.maximum(profiles, 0) / depths + 1 / np.median(depths))
        profiles -= profiles.mean(axis=1, keepdims=True)
        return np.asarray(profiles - np.median(profiles, axis=0) if len(rows) else profiles)


NO_VALUES = Probe(lambda _: np.empty((0, 1)), unlogged=False)
"""For a first look at the columns alone. No column explains it."""


@dataclass(frozen=True, eq=False)
class Trial:
    """A linear model that is tried on the probe. Its arrays have a row for each sample."""

    probe: Probe
    groups: Ints
    """-1 for a sample that is left out."""
    units: Ints
    """The replicates, each within one group."""
    terms: Floats

    def with_terms(self, terms: Floats) -> Self:
        return self._with_same_units(replace(self, terms=np.hstack([self.terms, terms])))

    def divided_by(self, codes: Ints) -> Self:
        """With a mean for each of these levels within each group. No replicate may span two of them."""
        return self._with_same_units(replace(self, groups=renumbered(self.groups >= 0, self.groups, groups_of(codes))))

    def _with_same_units(self, other: Self) -> Self:
        vars(other)["_profiles"] = self._profiles
        return other

    @cached_property
    def _profiles(self) -> dict[str, Floats]:
        return {}

    @cached_property
    def firsts(self) -> Ints:
        """(n_units,) a sample of each."""
        units, firsts = np.unique(self.units, return_index=True)
        return firsts[units >= 0]

    @cached_property
    def least_squares(self) -> LeastSquares:
        return LeastSquares(averaging(self.units) @ self.terms, self.groups[self.firsts], self.groups.max() + 1)

    def _left_of(self, name: str, read: Callable[[Ints], Floats]) -> Residuals:
        if self.probe is NO_VALUES:
            return Residuals(np.empty((0, len(self.firsts))), self.least_squares.degrees_of_freedom)
        if name not in self._profiles:
            self._profiles[name] = read(self.units)
        return Residuals(self.least_squares.residuals(self._profiles[name]), self.least_squares.degrees_of_freedom)

    @cached_property
    def genes(self) -> Residuals:
        return self._left_of("genes", self.probe.genes)

    @cached_property
    def regulators(self) -> Residuals:
        return self._left_of("regulators", self.probe.regulators)

    def is_improved_by(self, larger: "Trial", level: float, *, closely: bool = False) -> bool:
        """Whether a larger model explains more than chance would. `closely` also looks at each regulator's targets
        together, which shows an effect on one regulon that no single gene gives away."""
        if not 0 < larger.least_squares.degrees_of_freedom < self.least_squares.degrees_of_freedom:
            return False
        if not closely:
            return p_explains(self.genes, larger.genes) <= level
        in_genes = p_explains(self.genes, larger.genes) <= level / 2
        return in_genes or p_explains(self.regulators, larger.regulators, fewest=1) <= level / 2

    def correlation_within(self, larger: "Trial", n_levels: int) -> float:
        """The median gene's, between replicates that share one of the levels that a larger model adds."""
        return typical_correlation(self.genes, larger.genes, len(self.firsts) / n_levels)

    def tight_groups(self) -> Ints | None:
        """(n_samples,) groups of replicates whose residuals are alike, with -1 for a replicate that is in none."""
        left = self.genes
        if len(left.varying) < FEWEST_GENES:
            return None
        informative = np.flatnonzero(np.abs(left.values).max(axis=0) > 1e-9)
        found = tight_groups((left.values[left.varying] / np.sqrt(left.squares[left.varying])[:, None])[:, informative])
        if found is None:
            return None
        codes = np.full(len(self.firsts) + 1, -1)
        codes[informative] = found
        return codes[self.units]
