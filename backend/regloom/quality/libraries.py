"""A study's values, in the forms that the checks take."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.context import row_blocks
from regloom.io.tables import Columns, Names
from regloom.prepare.counts import size_factors
from regloom.prepare.matrix import Matrix
from regloom.quality.sex import SexGenes, infer_sex

_GENES, _VARIABLE_GENES = 2000, 500
"""How many genes the checks look at: an even draw of them all, and the most variable."""
_GENES_PER_BAND = 100
_COUNTING_VARIANCE = 1 / np.log(2) ** 2
"""That of the log2 of a Poisson count, times its mean."""
_SHALLOW_BELOW, _SURELY_SHALLOW = 0.2, 0.08
"""Shares of the median depth. Between them, a library is shallow only if it is out of the others' spread."""
_SPREADS = 6.0
"""Median absolute deviations of the logged depths, which is four standard deviations."""
_LEAST_NOISE = 1.5
"""In a deep study, even a tenth of the usual depth may add little to the differences between replicates."""


@dataclass(frozen=True)
class Libraries:
    samples: Names
    columns: Columns
    raw: Floats
    """(n_genes, n_samples) as read, before any gene is filtered out."""
    sex_genes: SexGenes
    transform: str
    """counts, log or none: how `raw` became `logged`."""
    analysed: Ints
    """The rows of `raw` that `logged` has."""
    logged: Floats
    """(len(analysed), n_samples) normalised, with NaN where missing."""

    @cached_property
    def depths(self) -> Floats | None:
        if self.transform != "counts":
            return None
        return np.asarray(self.raw.sum(axis=0, dtype=np.float64, where=~np.isnan(self.raw)))

    @cached_property
    def genes_detected(self) -> Ints:
        return np.asarray((~np.isnan(self.raw) if self.transform == "none" else self.raw > 0).sum(axis=0))

    def _by_gene(self, statistic: Callable[..., Floats]) -> Floats:
        """In blocks, since NumPy's functions that pass over NaN copy their input."""
        return np.concatenate([statistic(self.logged[rows], axis=1) for rows in row_blocks(self.logged.shape)])

    @cached_property
    def _levels(self) -> Floats:
        return self._by_gene(np.nanmean)

    @cached_property
    def _usable(self) -> Ints:
        """Rows of `logged` from the weakest to the strongest. Sex is checked apart, and would pass for a swap."""
        rows = np.argsort(self._levels, kind="stable")
        return rows[~np.isin(self.analysed[rows], [*self.sex_genes.y, *self.sex_genes.xist])]

    @cached_property
    def _drawn(self) -> Ints:
        return self._usable[:: 1 + len(self._usable) // _GENES]

    def _filled(self, rows: Ints) -> Floats:
        values = self.logged[rows].astype(np.float64)
        return np.where(np.isnan(values), self._levels[rows, None], values)

    @cached_property
    def typical(self) -> Floats:
        """(n_genes, n_samples) the logged values of an even draw of the genes."""
        return self._filled(self._drawn)

    @cached_property
    def counts(self) -> Floats | None:
        """The counts of those genes."""
        return None if self.depths is None else np.nan_to_num(self.raw[self.analysed[self._drawn]].astype(np.float64))

    @cached_property
    def _spreads(self) -> tuple[Floats, Floats]:
        """For each row of `logged`, its variance, and the median variance of the genes of like expression."""
        variances, usual = self._by_gene(np.nanvar), np.ones(len(self.logged))
        for band in np.array_split(self._usable, max(1, len(self._usable) // _GENES_PER_BAND)):
            usual[band] = np.median(variances[band]) or 1
        return variances, usual

    def _profiles(self, rows: Ints) -> Floats:
        """Centred, and scaled so that weak genes, with their counting noise, have no more say than strong ones."""
        profiles = self._filled(rows) - self._levels[rows, None]
        if self.transform == "none":
            profiles -= np.median(self.typical - self._levels[self._drawn, None], axis=0)
        return np.asarray(profiles / np.sqrt(self._spreads[1][rows, None]))

    @cached_property
    def typical_profiles(self) -> Floats:
        return self._profiles(self._drawn)

    @cached_property
    def variable_profiles(self) -> Floats:
        """Of the genes that vary most for their expression, which tell groups apart if any do."""
        variances, usual = self._spreads
        ranked = self._usable[np.argsort(-(variances / usual)[self._usable], kind="stable")]
        return self._profiles(ranked[: min(_VARIABLE_GENES, max(len(ranked) // 10, 50))])

    def noise_from_depth(self, residual_variances: Floats) -> Floats:
        """(n_samples,) the variance that counting alone would give each, over that at the median depth.

        `residual_variances` is of the genes of `typical`.
        """
        if self.counts is None:
            return np.ones(len(self.samples))
        # A few genes may take most of a library's reads, and leave it shallow for the rest.
        factors = size_factors(Matrix(self.counts, ("",) * len(self.counts), self.samples, {}))
        shallowness = np.median(factors) / factors
        means = np.maximum(np.median(self.counts * shallowness, axis=1), 1)
        counting = _COUNTING_VARIANCE / means
        share = np.mean(counting / np.maximum(residual_variances, counting))
        return np.asarray(1 + share * (shallowness - 1))

    def sexes(self) -> Ints:
        y, xist = self.raw[self.sex_genes.y], self.raw[self.sex_genes.xist]
        if self.transform == "none":
            return infer_sex(y, xist, None)
        scale = 1 if self.depths is None else np.exp(np.log(self.depths).mean()) / self.depths
        return infer_sex(np.log2(y * scale + 1), np.log2(xist * scale + 1), float(np.quantile(self._levels, 0.25)))

    def shallow(self, from_depth: Floats) -> Bools:
        """Far below the other libraries' depths, and noisier for it."""
        if self.depths is None:
            return np.zeros(len(self.samples), dtype=bool)
        logged = np.log(self.depths / np.median(self.depths))
        limit = np.clip(_SPREADS * np.median(np.abs(logged)), -np.log(_SHALLOW_BELOW), -np.log(_SURELY_SHALLOW))
        return np.asarray((logged < -limit) & (from_depth >= _LEAST_NOISE))
