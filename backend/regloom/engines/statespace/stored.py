"""The fitted model as it is kept with a network. The arrays' names and meanings are a stored format."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from regloom.core.arrays import Arrays, Bools, Floats, Ints, prefixed, section

_NAME = "statespace"


@dataclass(frozen=True)
class StoredModel:
    """Levels are standardised: a gene's expression is `centre + scale * level`. See `em` for the equation."""

    series: Ints
    """(n_nodes,), as are `time`, `step` and `measured`."""
    time: Floats
    step: Floats
    """The length of the step to the next node; 0 at the end of a series."""
    measured: Bools
    inputs: Floats
    """(n_inputs, n_nodes)."""
    centre: Floats
    """(n_genes,), as are `scale`, `rate` and both noises."""
    scale: Floats
    rate: Floats
    process_noise: Floats
    measurement_noise: Floats
    sources: Ints
    """(n_genes, n_sources) a gene's index, or `n_genes` plus an input's."""
    weights: Floats
    mean: Floats
    """(n_genes, n_nodes) float16 smoothed levels, and their standard `deviation`."""
    deviation: Floats
    sigmoid: Bools
    """A single value."""
    held_out_errors: Floats
    """The mean squared errors of the model and of the baseline without regulation. NaN if none could be held out."""

    def expression(self, genes: Ints | int, levels: Floats) -> Floats:
        """Standardised levels in the units of the analysed matrix."""
        return np.asarray(self.centre[genes] + self.scale[genes] * levels.astype(np.float64))

    def to_arrays(self) -> Arrays:
        """The arrays of a network's `model`."""
        return prefixed(_NAME, vars(self))

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self | None:
        """The model among a network's arrays, or None if it has none."""
        own = section(_NAME, arrays)
        return cls(**own) if own else None
